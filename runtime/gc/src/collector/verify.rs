//! The heap verifier. It panics at the first inconsistency, since the program cannot safely go on.

use std::sync::atomic::Ordering::Relaxed;

use crate::barrier::CARD_SIZE;
use crate::object::{self, Address, Object};
use crate::space::Space;
use crate::space::memory::Memory;
use crate::space::region::{REGION_SIZE, RegionKind};
use crate::young::Stopped;

/// Checks that every reference from an old object to a young one has its card, which finds a missing barrier.
pub(super) fn check_cards(space: &Space) {
    let memory = &space.memory;
    for object in living_objects(space, RegionKind::is_old) {
        memory.shape_of(object).for_each_slot(object, |slot| {
            let is_dirty = memory.barrier.card(slot).load(Relaxed) & memory.barrier.summary_byte(slot).load(Relaxed);
            assert!(
                is_dirty != 0 || !memory.kind_at(object::load(slot)).is_condemned(),
                "heap verifier: missing barrier at offset {} of {}",
                slot - object.address(),
                describe(memory, object),
            );
        });
    }
}

/// Checks, after a collection, that roots, handles and living objects refer only to living objects. Just after
/// marking, "living" means marked, so this also shows that the concurrent marker missed nothing reachable.
pub(super) fn check_heap(stopped: &Stopped) {
    let memory = &stopped.space.memory;
    let is_valid = |target: Address| !memory.barrier.covers(target) || is_living(memory, target);
    for slot in stopped.roots.slots() {
        assert!(is_valid(object::load(slot)), "heap verifier: the root at {slot:#x} refers to no object");
    }
    for (index, role, entry) in stopped.handles.all_entries() {
        let holds = is_valid(entry.target()) && is_valid(entry.secondary());
        assert!(holds, "heap verifier: {role:?} handle {index} refers to no object");
    }
    let mut previous_end = 0;
    for object in living_objects(stopped.space, |kind| kind.is_old() || kind == RegionKind::Survivor) {
        assert!(object.header().forwarded().is_none(), "heap verifier: {:#x} is still forwarded", object.address());
        assert!(object.address() >= previous_end, "heap verifier: {} overlaps another", describe(memory, object));
        previous_end = object.address() + memory.size_of(object);
        let shape = memory.shape_of(object);
        assert!(is_valid(shape.keeper()), "heap verifier: {} outlived its keeper", describe(memory, object));
        shape.for_each_slot(object, |slot| {
            assert!(
                is_valid(object::load(slot)),
                "heap verifier: offset {} of {} refers to no object",
                slot - object.address(),
                describe(memory, object),
            );
        });
    }
    check_cards(stopped.space);
}

fn living_objects(space: &Space, wanted: fn(RegionKind) -> bool) -> impl Iterator<Item = Object> {
    let memory = &space.memory;
    (space.regions().filter(move |&region| wanted(memory.kind(region))))
        .flat_map(|region| (memory.start_of(region)..memory.start_of(region) + REGION_SIZE).step_by(CARD_SIZE))
        .flat_map(|card| memory.objects_in_card(card))
        .filter(|object| is_living(memory, object.address()))
}

fn is_living(memory: &Memory, address: Address) -> bool {
    let kind = memory.kind_at(address);
    (kind.is_old() || kind == RegionKind::Survivor)
        && memory.is_start(address)
        && (!memory.info(memory.region_of(address)).unswept.load(Relaxed) || memory.is_marked(address))
}

fn describe(memory: &Memory, object: Object) -> String {
    let (address, type_offset) = (object.address(), object.header().type_offset());
    format!("the object at {address:#x} (type {type_offset:#x}, {:?} region)", memory.kind_at(address))
}
