//! Finds the finalizable objects that marking left unmarked, a segment of handles at a time, while scripts run.
//!
//! The search begins once a pause has completed the marking and cleared the short weak handles, so a script can reach
//! an unmarked object only by resurrecting it. All are found before any is revived: one that only another keeps alive
//! is finalized in the same cycle.

use std::sync::Arc;

use crate::handles::table::Table;
use crate::handles::weak::{self, Trace};
use crate::space::memory::Memory;
use crate::world::World;

const QUEUED_PER_STEP: usize = 64;

pub(super) struct FinalizerSearch {
    segments: Vec<u32>,
    /// Entries that nothing else releases meanwhile: to young collections, an old target is alive.
    unreachable: Vec<u32>,
    world: Arc<dyn World + Send + Sync>,
}

impl FinalizerSearch {
    pub fn new(segments: Vec<u32>, world: Arc<dyn World + Send + Sync>) -> FinalizerSearch {
        FinalizerSearch { segments, unreachable: Vec::new(), world }
    }

    pub fn is_done(&self) -> bool {
        self.segments.is_empty() && self.unreachable.is_empty()
    }

    pub fn step(&mut self, table: &mut Table, memory: &Memory, trace: &mut impl Trace) {
        if let Some(segment) = self.segments.pop() {
            for (index, role, entry) in table.entries_of(segment) {
                if role.is_searched_for(memory.kind_at(entry.target())) && trace.survivor(entry.target()).is_none() {
                    self.unreachable.push(index);
                }
            }
        } else {
            for index in self.unreachable.drain(self.unreachable.len().saturating_sub(QUEUED_PER_STEP)..) {
                let is_wanted = self.world.wants_finalization(table.entry(index).target());
                weak::finalize(table, index, is_wanted, trace);
            }
        }
    }
}
