//! Finds the dirty cards of the old generation.

use std::sync::atomic::Ordering::Relaxed;

use crate::barrier::{CARD_SIZE, SUMMARY_SHIFT};
use crate::object::Address;
use crate::old::sweep;
use crate::space::Space;
use crate::space::memory::set_bits;
use crate::space::region::{REGION_SHIFT, Region};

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
