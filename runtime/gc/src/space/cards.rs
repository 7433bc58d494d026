//! Finds the references in one card of the old generation.

use super::memory::Memory;
use super::region::RegionKind;
use crate::barrier::CARD_SIZE;
use crate::object::{Address, Object};

/// Visits the references that the `wanted` objects hold in the card at `card`.
#[inline(always)]
pub(crate) fn for_each_slot(
    memory: &Memory,
    card: Address,
    wanted: impl Fn(&Object) -> bool,
    mut visit: impl FnMut(Address),
) {
    let region = memory.region_of(card);
    let overlapping = match memory.kind(region) {
        RegionKind::LargeTail => Some(Object(memory.start_of(memory.head_of(region)))),
        _ if card == memory.start_of(region) => None,
        _ => memory.start_at_or_before(card - 1),
    };
    let starting = (memory.kind(region) != RegionKind::LargeTail).then(|| memory.objects_in_card(card));
    for object in overlapping.into_iter().chain(starting.into_iter().flatten()).filter(wanted) {
        memory.shape_of(object).for_each_slot_within(object, card..card + CARD_SIZE, &mut visit);
    }
}
