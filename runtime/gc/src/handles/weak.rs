//! Settles weak handles, dependent handles and finalization once a trace has found all that is strongly reachable.

use super::table::{Role, Table};
use crate::object::Address;
use crate::world::World;

/// A trace that has run to completion: a young collection's, or the marker's.
pub(crate) trait Trace {
    /// The object's present address, unless the trace would let it die. Null counts as surviving.
    fn survivor(&self, object: Address) -> Option<Address>;

    /// Makes the object survive, and returns its present address. What it refers to follows in `complete`.
    fn revive(&mut self, object: Address) -> Address;

    fn complete(&mut self);
}

/// Updates or clears the entries of `segments` that are not strong, and queues the objects that need finalizing.
pub(crate) fn settle(table: &mut Table, segments: &[u32], trace: &mut impl Trace, world: &dyn World) {
    let mut dependents = settle_short(table, segments, trace);

    let mut unreachable = Vec::new();
    for (index, _, entry) in table.entries_in(segments).filter(|entry| entry.1 == Role::Finalizable) {
        match trace.survivor(entry.target()) {
            Some(survivor) => entry.set_target(survivor),
            None => unreachable.push((index, world.wants_finalization(entry.target()))),
        }
    }
    unreachable.into_iter().for_each(|(index, is_wanted)| finalize(table, index, is_wanted, trace));
    trace.complete();
    follow_dependents(table, &mut dependents, trace);

    dependents.into_iter().for_each(|index| table.entry(index).clear());
    let mut detached = Vec::new();
    for (index, role, entry) in table.entries_in(segments) {
        if matches!(role, Role::WeakLong | Role::Attached) {
            let survivor = trace.survivor(entry.target());
            entry.set_target(survivor.unwrap_or(0));
            detached.extend((role == Role::Attached && survivor.is_none()).then_some(index));
        }
    }
    detached.into_iter().for_each(|index| table.detach(index));
}

/// Enters the survivors among newly attached objects in the table, and reports the rest dead.
pub(crate) fn settle_attached(table: &mut Table, attached: &mut Vec<(Address, usize)>, trace: &impl Trace) {
    table.dead_tokens.reserve(attached.len());
    for (object, token) in attached.drain(..) {
        match trace.survivor(object) {
            Some(survivor) => table.attach(survivor, token),
            None => table.dead_tokens.push(token),
        }
    }
}

/// All that comes before finalization. Returns the dependent handles whose primaries have not survived so far.
pub(crate) fn settle_short(table: &Table, segments: &[u32], trace: &mut impl Trace) -> Vec<u32> {
    let with_role = |wanted| table.entries_in(segments).filter(move |entry| entry.1 == wanted);
    let mut dependents = with_role(Role::Dependent).map(|entry| entry.0).collect();
    follow_dependents(table, &mut dependents, trace);
    with_role(Role::WeakShort).for_each(|(_, _, entry)| entry.set_target(trace.survivor(entry.target()).unwrap_or(0)));
    dependents
}

/// Revives an unreachable object for its finalizer, or lets it go.
pub(crate) fn finalize(table: &mut Table, index: u32, is_wanted: bool, trace: &mut impl Trace) {
    if is_wanted {
        let entry = table.entry(index);
        entry.set_target(trace.revive(entry.target()));
        table.make_ready(index);
    } else {
        table.release(index);
    }
}

/// Revives the secondaries of surviving primaries until there are no more, leaving the others in `pending`.
fn follow_dependents(table: &Table, pending: &mut Vec<u32>, trace: &mut impl Trace) {
    loop {
        let before = pending.len();
        pending.retain(|&index| {
            let entry = table.entry(index);
            let Some(primary) = trace.survivor(entry.target()).filter(|&primary| primary != 0) else { return true };
            entry.set_target(primary);
            let secondary = trace.survivor(entry.secondary()).unwrap_or_else(|| trace.revive(entry.secondary()));
            entry.set_secondary(secondary);
            trace.complete();
            false
        });
        if pending.len() == before {
            return;
        }
        // A chain of handles made in either order then takes two rounds, not one for each link.
        pending.reverse();
    }
}
