//! Finds the dirty cards of the old generation, and the references in them.

use std::sync::atomic::Ordering::Relaxed;

use crate::barrier::{CARD_SIZE, SUMMARY_SHIFT};
use crate::object::{Address, Object};
use crate::old::sweep;
use crate::space::Space;
use crate::space::memory::{Memory, set_bits};
use crate::space::region::{REGION_SHIFT, Region, RegionKind};

const REGIONS_PER_SUMMARY_BYTE: usize = 1 << (SUMMARY_SHIFT - REGION_SHIFT);

/// Cleans every dirty card of the old generation, and reports its address.
pub(super) fn take_dirty(space: &Space, mut report: impl FnMut(Address)) {
    for (word_index, word) in space.memory.summary_words(space.regions().end).iter().enumerate() {
        let bytes = word.load(Relaxed);
        if bytes == 0 {
            continue;
        }
        word.store(0, Relaxed);
        for bit in set_bits(bytes) {
            let first = (word_index * 8 + bit / 8) * REGIONS_PER_SUMMARY_BYTE;
            (first..first + REGIONS_PER_SUMMARY_BYTE).for_each(|region| take_from(space, region, &mut report));
        }
    }
}

fn take_from(space: &Space, region: Region, report: &mut impl FnMut(Address)) {
    let memory = &space.memory;
    let head = memory.head_of(region);
    if !memory.kind(head).is_old() {
        return;
    }
    // Dead objects may refer to freed memory, so they must not be scanned. If none is alive, this cleans the cards.
    sweep::sweep_region(space, head);
    for (word_index, word) in memory.card_words(region).iter().enumerate() {
        let bytes = word.load(Relaxed);
        if bytes != 0 {
            word.store(0, Relaxed);
            set_bits(bytes).for_each(|bit| report(memory.start_of(region) + (word_index * 8 + bit / 8) * CARD_SIZE));
        }
    }
}

/// Visits the references stored in the card at `card`.
#[inline(always)]
pub(super) fn for_each_slot(memory: &Memory, card: Address, mut visit: impl FnMut(Address)) {
    let region = memory.region_of(card);
    let overlapping = match memory.kind(region) {
        RegionKind::LargeTail => Some(Object(memory.start_of(memory.head_of(region)))),
        _ if card == memory.start_of(region) => None,
        _ => memory.start_at_or_before(card - 1),
    };
    let starting = (memory.kind(region) != RegionKind::LargeTail).then(|| memory.objects_in_card(card));
    for object in overlapping.into_iter().chain(starting.into_iter().flatten()) {
        memory.shape_of(object).for_each_slot_within(object, card..card + CARD_SIZE, &mut visit);
    }
}
