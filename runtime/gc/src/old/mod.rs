//! The old generation's cycle:
//!
//! 1. **In a pause**, choose candidates for compaction. That pause's young collection shades the roots.
//! 2. Mark from the strong handles, from all that is shaded, and last from the cards written meanwhile. Young
//!    collections go on, and add to those.
//! 3. **In a pause** whose young collection leaves little enough to mark: finish, and settle the weak handles. If
//!    there are many finalizable objects, the dead ones are first searched for as in step 2, and this step is repeated.
//! 4. Sweep.
//! 5. **In each following pause**, empty a few candidates.
//!
//! Steps 2 and 4 can be put aside at any moment, and are done by whoever holds the collector's lock.

pub(crate) mod compaction;
mod finalizers;
mod marker;
mod rescan;
pub(crate) mod sweep;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use self::compaction::{Compaction, Eagerness};
use self::finalizers::FinalizerSearch;
use self::marker::{MarkLane, Marker};
use self::rescan::Rescan;
use crate::handles::table::{Role, Table};
use crate::handles::weak::{self, Trace};
use crate::object;
use crate::space::Space;
use crate::space::interior::ObjectFinder;
use crate::space::memory::{Memory, clear_words};
use crate::space::region::{Region, RegionKind};
use crate::workers::{Helpers, Interruption, Worker};
use crate::world::World;
use crate::young::{Stopped, Young};

const CARDS_PER_STEP: usize = 32;
/// Finalizable objects in more segments than this are too many to look at in a pause.
const MOST_FINALIZABLE_SEGMENTS: usize = 64;

/// The state of the cycle. Between cycles it is neither marking nor has regions to sweep.
#[derive(Default)]
pub(crate) struct Old {
    pub marking: bool,
    /// Whether this marking has the world stopped throughout, and so covers generation 1.
    exact: bool,
    lanes: Vec<MarkLane>,
    rescan: Rescan,
    /// Handle segments whose strong entries have yet to be shaded.
    unvisited_segments: std::ops::Range<u32>,
    /// Once all else is marked: the unsettled segments that have yet to be checked.
    unchecked_segments: Option<Vec<u32>>,
    finalizer_search: Option<FinalizerSearch>,
    unswept: Vec<Region>,
    pub compaction: Compaction,
}

impl Old {
    /// Whether there is marking or sweeping that needs no pause.
    pub fn has_work(&self) -> bool {
        self.is_sweeping() || (self.marking && !self.is_marked_out())
    }

    pub fn is_sweeping(&self) -> bool {
        !self.unswept.is_empty()
    }

    /// Whether the marker has run out of work.
    pub fn is_marked_out(&self) -> bool {
        let has_searched = self.finalizer_search.as_ref().is_none_or(FinalizerSearch::is_done);
        let has_traced = || self.lanes[0].stack.is_empty() && self.has_visited_handles() && self.rescan.is_empty();
        self.marking && has_traced() && has_searched
    }

    /// Step 1. The previous cycle must be swept.
    pub fn begin(&mut self, stopped: &mut Stopped, young: &mut Young, eagerness: Eagerness) {
        debug_assert!(!self.marking && !self.is_sweeping());
        self.compaction.choose(stopped.space, eagerness);
        if self.compaction.is_pending() {
            young.forget_holes();
        }
        if self.lanes.is_empty() {
            self.lanes.push(MarkLane::default());
        }
        (self.marking, self.exact) = (true, false);
        self.unvisited_segments = 0..stopped.handles.segment_count();
        self.unchecked_segments = None;
        stopped.handles.near_candidates.take();
    }

    /// Takes over what a young collection saw of the old generation.
    pub fn absorb(&mut self, memory: &Memory, young: &mut Young) {
        for (shaded, remembered) in young.findings() {
            if self.marking {
                self.lanes[0].stack.append(shaded);
            }
            self.compaction.absorb(memory, remembered);
        }
    }

    /// Has the marker look again at the cards that a young collection cleaned. The pause that begins marking needs
    /// none of this: the marker will reach what matters on those cards, and skip the dead.
    pub fn rescan_later(&mut self, memory: &Memory, young: &Young) {
        young.dirty_cards.iter().for_each(|&card| self.rescan.insert(memory, card));
    }

    /// Step 2, until it is done or interrupted. Each call makes some progress.
    pub fn mark(&mut self, memory: &Memory, mut handles: Handles, crew: Crew, interrupted: Interruption) {
        let Crew { helpers, workers } = crew;
        while !self.is_marked_out() {
            if !self.lanes[0].stack.is_empty() {
                self.trace(memory, helpers, workers, interrupted);
            } else if !self.has_visited_handles() {
                handles.with(|table| self.visit_handles(memory, table));
            } else if let Some(search) = self.finalizer_search.as_mut().filter(|search| !search.is_done()) {
                let mut marker = Marker::<false> { memory: *memory, lane: &mut self.lanes[0], exact: self.exact };
                handles.with(|table| search.step(table, memory, &mut marker));
            } else {
                let mut marker = Marker::<false> { memory: *memory, lane: &mut self.lanes[0], exact: self.exact };
                std::iter::from_fn(|| self.rescan.pop(memory))
                    .take(CARDS_PER_STEP)
                    .for_each(|card| marker.rescan(card));
            }
            for lane in &mut self.lanes {
                self.compaction.absorb(memory, &mut lane.remembered);
            }
            if interrupted() {
                return;
            }
        }
    }

    /// Begins the search for dead finalizable objects if it is due, in place of step 3, and says whether it did.
    pub fn defer_ending(&mut self, stopped: &mut Stopped, world: &Arc<dyn World + Send + Sync>) -> bool {
        let (memory, table) = (&stopped.space.memory, &mut *stopped.handles);
        let is_due = self.finalizer_search.is_none() && table.finalizable.members().len() > MOST_FINALIZABLE_SEGMENTS;
        if is_due {
            weak::settle_short(table, table.unsettled.members(), &mut self.marker(memory));
            self.finalizer_search = Some(FinalizerSearch::new(table.finalizable.take(), Arc::clone(world)));
        }
        is_due
    }

    /// Step 3. The marker must have run out of work since this pause's young collection.
    pub fn end_marking(&mut self, stopped: &mut Stopped, young: &mut Young) {
        let space = stopped.space;
        let finalizable = stopped.handles.finalizable.take();
        if self.finalizer_search.take().is_none() {
            finalizable.into_iter().for_each(|segment| stopped.handles.unsettled.insert(segment));
        }
        let segments = stopped.handles.unsettled.take();
        let mut marker = self.marker(&space.memory);
        weak::settle(stopped.handles, &segments, &mut marker, stopped.world);
        self.compaction.absorb(&space.memory, &mut self.lanes[0].remembered);
        self.lanes[0].stack = Vec::new();
        self.marking = false;

        young.forget_holes();
        space.forget_holes();
        // Low regions come last, so that they are reused first.
        self.unswept.extend(space.regions().filter(|&region| space.memory.kind(region).is_old()));
        space.old_bytes.store(self.unswept.iter().map(|&region| sweep::schedule(space, region)).sum(), Relaxed);
    }

    /// Step 4, until it is done or interrupted.
    pub fn sweep(&mut self, space: &Space, interrupted: Interruption) {
        while let Some(region) = self.unswept.pop() {
            sweep::sweep_region(space, region);
            if self.unswept.len().is_multiple_of(16) && interrupted() {
                return;
            }
        }
    }

    /// Drops the cycle in progress, wherever it is.
    pub fn abandon(&mut self, space: &Space, handles: &mut Table) {
        self.sweep(space, &|| false);
        self.compaction.cancel(&space.memory);
        if std::mem::take(&mut self.marking) {
            self.lanes[0].stack.clear();
            while self.rescan.pop(&space.memory).is_some() {}
            handles.unsettled.take();
            handles.finalizable.take();
            self.finalizer_search = None;
            for region in space.regions().filter(|&region| space.memory.kind(region).is_old()) {
                clear_words(&space.memory.bitmaps(region).marks);
                space.memory.info(region).marked.store(0, Relaxed);
            }
        }
    }

    /// Steps 1 to 4 in one pause, over generation 1 as well, so that every unreachable object is found. The nursery
    /// must be empty.
    pub fn collect_exactly(&mut self, stopped: &mut Stopped, young: &mut Young, crew: Crew, eagerness: Eagerness) {
        let space = stopped.space;
        let memory = &space.memory;
        self.begin(stopped, young, eagerness);
        self.exact = true;

        let mut finder = ObjectFinder::new(*memory);
        let roots = &*stopped.roots;
        let inner = roots.interior.iter().map(|&slot| object::load(slot)).chain(roots.pinned.iter().copied());
        let bases = inner.filter_map(|address| finder.object_around(address)).map(|object| object.address());
        let mut marker = self.marker(memory);
        for object in roots.exact.iter().map(|&slot| object::load(slot)).chain(bases) {
            marker.revive(object);
        }
        // A conditional root behaves like a dependent handle from its keeper to its value.
        let stand_ins: Vec<u32> = (roots.conditional.iter())
            .map(|&(keeper, slot)| {
                let index = stopped.handles.insert(Role::Dependent, keeper);
                stopped.handles.entry(index).set_secondary(object::load(slot));
                index
            })
            .collect();
        self.unvisited_segments = 0..stopped.handles.segment_count();

        self.mark(memory, Handles::Held(stopped.handles), crew, &|| false);
        self.end_marking(stopped, young);
        for (&(_, slot), index) in stopped.roots.conditional.iter().zip(stand_ins) {
            object::store(slot, stopped.handles.entry(index).secondary());
            stopped.handles.release(index);
        }
        young.survivor_bytes = young.regions.iter().map(|&region| sweep::schedule(space, region)).sum();
        young.regions.retain(|&region| {
            sweep::sweep_region(space, region);
            memory.info(region).live.store(0, Relaxed);
            memory.kind(region) == RegionKind::Survivor
        });
        self.sweep(space, &|| false);
    }

    fn has_visited_handles(&self) -> bool {
        self.unchecked_segments.as_ref().is_some_and(Vec::is_empty)
    }

    fn marker(&mut self, memory: &Memory) -> Marker<'_, false> {
        Marker { memory: *memory, lane: &mut self.lanes[0], exact: self.exact }
    }

    fn trace(&mut self, memory: &Memory, helpers: &mut Helpers, workers: usize, interrupted: Interruption) {
        let mut marker = self.marker(memory);
        // Waking helpers is not worth it for a short trace.
        let mut steps_alone = if workers > 1 { 16 } else { usize::MAX };
        while steps_alone > 0 {
            marker.step();
            if marker.stack().is_empty() || interrupted() {
                return;
            }
            steps_alone -= 1;
        }
        if self.lanes.len() < workers {
            self.lanes.resize_with(workers, MarkLane::default);
        }
        let lanes = self.lanes[..workers].iter_mut();
        let mut markers: Vec<_> =
            lanes.map(|lane| Marker::<true> { memory: *memory, lane, exact: self.exact }).collect();
        helpers.run(&mut markers, interrupted);
    }

    /// Shades one segment's strong handles; after those, rules out one segment whose weak targets are all marked, so
    /// that the last pause need not look at it.
    fn visit_handles(&mut self, memory: &Memory, table: &mut Table) {
        if let Some(segment) = self.unvisited_segments.next() {
            let mut marker = self.marker(memory);
            for (_, _, entry) in table.entries_of(segment).filter(|entry| entry.1.is_strong()) {
                marker.revive(entry.target());
            }
            table.classify(segment, memory, true);
        } else if let Some(segment) = self.unchecked_segments.get_or_insert_with(|| table.unsettled.take()).pop() {
            let mut marker = self.marker(memory);
            let mut settled = true;
            for (_, role, entry) in table.entries_of(segment) {
                if role.is_searched_for(memory.kind_at(entry.target())) {
                    continue;
                }
                if marker.survivor(entry.target()).is_none() || (entry.target() == 0 && entry.secondary() != 0) {
                    settled = false;
                } else {
                    marker.revive(entry.secondary());
                }
            }
            if !settled {
                table.unsettled.insert(segment);
            }
        }
    }
}

/// The threads that may mark.
pub(crate) struct Crew<'a> {
    pub helpers: &'a mut Helpers,
    pub workers: usize,
}

/// The handle table, which a pause holds throughout and the background thread locks for a moment at a time.
pub(crate) enum Handles<'a> {
    Held(&'a mut Table),
    Shared(&'a Mutex<Table>),
}

impl Handles<'_> {
    fn with(&mut self, action: impl FnOnce(&mut Table)) {
        match self {
            Handles::Held(table) => action(table),
            Handles::Shared(table) => action(&mut table.lock()),
        }
    }
}
