//! A young collection, all of it with the world stopped:
//!
//! 1. Condemn the nursery, generation 1, the young large objects and any old regions due for compaction.
//! 2. Resolve interior pointers and pin, while headers are still intact.
//! 3. Copy what the roots, the recently written handles and the dirty cards reach.
//! 4. Settle weak handles and finalization.
//! 5. Free the condemned regions. One with a pinned object joins the old generation instead.
//!
//! While the old generation is being marked, the marker is handed the dirty cards, and every old object that a root or
//! a copied object refers to.

mod cards;
mod evacuator;

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use self::evacuator::{CARD, Evacuator, Lane, admit_to_old};
use crate::handles::table::{Role, Table};
use crate::handles::weak::{self, Trace};
use crate::object::{self, Address, Object};
use crate::old::compaction::Remembered;
use crate::space::Space;
use crate::space::holes::{Bump, HoleAllocator};
use crate::space::interior::ObjectFinder;
use crate::space::memory::{Memory, clear_words};
use crate::space::region::{REGION_SIZE, Region, RegionKind};
use crate::workers::Helpers;
use crate::world::{Roots, World};

/// Which young objects move to the old generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tenuring {
    None,
    Survivors,
    All,
}

/// How one young collection goes about its work.
pub(crate) struct Plan {
    pub tenuring: Tenuring,
    pub workers: usize,
    pub marking: bool,
    /// Whether any region is a candidate for compaction.
    pub compacting: bool,
    /// Old regions to empty. The cards that refer to them have been made dirty.
    pub evacuating: Vec<Region>,
    /// Treats all handles as strong, because an exact marking follows.
    pub defers_weak: bool,
    /// Keeps young large objects, which scripts know as generation 2, when a younger one was asked for.
    pub keeps_large: bool,
}

/// What a young collection found.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome {
    pub promoted_bytes: usize,
    /// The size of generation 1 before, and how much of that survived.
    pub aged_before: usize,
    pub aged_bytes: usize,
    /// Room in regions that became old only because of a pin.
    pub stranded_bytes: usize,
    /// The time taken, and the part of it that grows with the nursery.
    pub duration: Duration,
    pub copying: Duration,
}

/// What a pause gives the collections in it.
pub(crate) struct Stopped<'a> {
    pub space: &'a Space,
    pub roots: &'a mut Roots,
    pub handles: &'a mut Table,
    pub world: &'a dyn World,
}

/// The young generations' state between collections.
#[derive(Default)]
pub(crate) struct Young {
    lanes: Vec<Lane>,
    /// Generation 1; during a collection, all the condemned regions.
    pub regions: Vec<Region>,
    pub survivor_bytes: usize,
    /// The cards that the last collection found dirty.
    pub dirty_cards: Vec<Address>,
}

impl Young {
    pub fn collect(&mut self, stopped: &mut Stopped, plan: &Plan, helpers: &mut Helpers) -> Outcome {
        let began = Instant::now();
        let space = stopped.space;
        if self.lanes.len() < plan.workers {
            self.lanes.resize_with(plan.workers, Lane::default);
        }
        self.condemn(space, plan);
        if !plan.evacuating.is_empty() {
            stopped
                .handles
                .near_candidates
                .take()
                .into_iter()
                .for_each(|segment| stopped.handles.recent.insert(segment));
        }
        let mut segments = stopped.handles.recent.take();
        self.dirty_cards.clear();
        cards::take_dirty(space, |card| self.dirty_cards.push(card));
        self.lanes[0].stack.extend(self.dirty_cards.iter().map(|card| card | CARD));
        self.evacuate_roots(stopped, &segments, plan);

        let copying_began = Instant::now();
        if plan.workers > 1 {
            let lanes = self.lanes[..plan.workers].iter_mut();
            let mut workers: Vec<_> = lanes.map(|lane| Evacuator::<true>::new(space, lane, plan)).collect();
            helpers.run(&mut workers, &|| false);
        }
        let mut evacuator = Evacuator::<false>::new(space, &mut self.lanes[0], plan);
        evacuator.complete();
        if !plan.defers_weak {
            weak::settle(stopped.handles, &segments, &mut evacuator, stopped.world);
            weak::settle_attached(stopped.handles, &mut stopped.roots.attached, &evacuator);
            segments.extend(stopped.handles.recent.take());
        }
        let copying = copying_began.elapsed();

        let outcome = self.release(space, plan);
        segments.into_iter().for_each(|segment| stopped.handles.classify(segment, &space.memory, plan.marking));
        Outcome { duration: began.elapsed(), copying, ..outcome }
    }

    /// The old objects met since the last call, and the references seen into compaction's candidates.
    pub fn findings(&mut self) -> impl Iterator<Item = (&mut Vec<Address>, &mut Remembered)> {
        self.lanes.iter_mut().map(|lane| (&mut lane.shaded, &mut lane.remembered))
    }

    /// Gives up the old regions that promotion is filling.
    pub fn forget_holes(&mut self) {
        self.lanes.iter_mut().for_each(|lane| lane.old = HoleAllocator::default());
    }

    fn condemn(&mut self, space: &Space, plan: &Plan) {
        space.drain_young(&mut self.regions);
        for &region in &plan.evacuating {
            space.memory.set_kind(region, RegionKind::Evacuating);
            space.old_bytes.fetch_sub(space.memory.info(region).live.swap(0, Relaxed), Relaxed);
            self.regions.push(region);
        }
    }

    fn evacuate_roots(&mut self, stopped: &mut Stopped, segments: &[u32], plan: &Plan) {
        let memory = stopped.space.memory;
        let roots = &mut *stopped.roots;
        let matters = |address| {
            let kind = memory.kind_at(address);
            let kind = if kind == RegionKind::LargeTail { kind_of_head(&memory, address) } else { kind };
            kind.is_condemned() || (plan.marking && kind.is_old())
        };
        let mut finder = ObjectFinder::new(memory);
        let mut resolve = |address| matters(address).then(|| finder.object_around(address)).flatten();
        roots.interior.sort_unstable_by_key(|&slot| object::load(slot));
        roots.pinned.sort_unstable();
        let interior: Vec<(Address, Object, Address)> = (roots.interior.iter())
            .filter_map(|&slot| Some((slot, resolve(object::load(slot))?, object::load(slot))))
            .collect();
        let pinned: Vec<Object> = roots.pinned.iter().filter_map(|&address| resolve(address)).collect();

        let mut evacuator = Evacuator::<false>::new(stopped.space, &mut self.lanes[0], plan);
        let pinned_handles = (stopped.handles.entries_in(segments))
            .filter(|&(_, role, entry)| role == Role::Pinned && matters(entry.target()))
            .map(|(_, _, entry)| Object(entry.target()));
        pinned.into_iter().chain(pinned_handles).for_each(|object| evacuator.pin(object));

        for (slot, base, address) in interior {
            object::store(slot, evacuator.revive(base.address()) + (address - base.address()));
        }
        for slot in roots.slots() {
            object::store(slot, evacuator.revive(object::load(slot)));
        }
        for (_, role, entry) in stopped.handles.entries_in(segments) {
            if role.is_strong() || plan.defers_weak {
                entry.set_target(evacuator.revive(entry.target()));
                entry.set_secondary(evacuator.revive(entry.secondary()));
            }
        }
        for &region in self.regions.iter().filter(|_| plan.keeps_large) {
            if memory.kind(region) == RegionKind::YoungLarge {
                evacuator.revive(memory.start_of(region));
            }
        }
    }

    fn release(&mut self, space: &Space, plan: &Plan) -> Outcome {
        let memory = &space.memory;
        let mut outcome = Outcome { aged_before: std::mem::take(&mut self.survivor_bytes), ..Outcome::default() };
        for (object, header) in self.lanes.iter_mut().flat_map(|lane| lane.retained.drain(..)) {
            object.set_header(header);
            let region = memory.region_of(object.address());
            if memory.kind(region) != RegionKind::Old {
                clear_words(&memory.bitmaps(region).starts);
                clear_words(memory.card_words(region));
                memory.set_kind(region, RegionKind::Old);
                space.add_recyclable(region);
                outcome.stranded_bytes += REGION_SIZE;
            }
            let size = memory.size_of(object);
            memory.set_start(object.address());
            admit_to_old(memory, object, size, plan.marking);
            if memory.shape_of(object).has_references() {
                memory.barrier.dirty_range(object.address(), size);
            }
            outcome.promoted_bytes += size;
            outcome.stranded_bytes -= size;
        }
        self.regions
            .drain(..)
            .filter(|&region| memory.kind(region).is_condemned())
            .for_each(|region| space.free(region));
        for lane in &mut self.lanes {
            lane.arrivals.iter().for_each(|&region| memory.set_kind(region, RegionKind::Survivor));
            self.regions.append(&mut lane.arrivals);
            lane.survivors = Bump::default();
            self.survivor_bytes += std::mem::take(&mut lane.survivor_bytes);
            outcome.promoted_bytes += std::mem::take(&mut lane.promoted_bytes);
            outcome.aged_bytes += std::mem::take(&mut lane.aged_bytes);
        }
        space.old_bytes.fetch_add(outcome.promoted_bytes, Relaxed);
        outcome
    }
}

fn kind_of_head(memory: &Memory, address: Address) -> RegionKind {
    memory.kind(memory.head_of(memory.region_of(address)))
}
