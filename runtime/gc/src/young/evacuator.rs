//! The copying loop of a young collection.
//!
//! The stack holds slots that refer to condemned objects. Copying is depth first, so a list or a subtree ends up
//! contiguous, and later dies as one hole. Parallel workers race to forward an object with a compare-and-swap.

use std::sync::atomic::Ordering::Relaxed;

use super::{Plan, Tenuring};
use crate::barrier::CARD_SIZE;
use crate::handles::weak::Trace;
use crate::object::{self, Address, Header, Object};
use crate::old::compaction::Remembered;
use crate::shape::Shape;
use crate::space::holes::{Bump, HoleAllocator};
use crate::space::memory::{Memory, clear_words};
use crate::space::region::{REGION_SIZE, Region, RegionKind};
use crate::space::{Claimant, Space, cards};
use crate::workers::{STEP, Worker};

/// Tags a stack entry as a dirty card instead of a slot.
pub(super) const CARD: Address = 1;
/// How many entries ahead a card's memory is requested.
const CARD_PREFETCH_DISTANCE: usize = 4;

/// One worker's state, kept between collections. Aligned so that workers share no cache line.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Lane {
    pub stack: Vec<Address>,
    pub survivors: Bump,
    pub old: HoleAllocator,
    /// The regions that `survivors` has filled.
    pub arrivals: Vec<Region>,
    /// Objects that stay where they are, with the headers that forwarding replaced.
    pub retained: Vec<(Object, Header)>,
    /// Old objects for the marker, which may have marked them already: looking would cost a cache miss in the pause.
    pub shaded: Vec<Address>,
    pub remembered: Remembered,
    pub survivor_bytes: usize,
    pub promoted_bytes: usize,
    /// The bytes that came out of generation 1.
    pub aged_bytes: usize,
}

pub(super) struct Evacuator<'a, const PARALLEL: bool> {
    memory: Memory,
    space: &'a Space,
    lane: &'a mut Lane,
    /// Objects in regions of this kind or a later one are promoted.
    promoted_from: RegionKind,
    marking: bool,
    /// Whether references to old objects are of interest, to the marker or for compaction.
    watches_old: bool,
    /// Not during marking, since the marker looks at the dirty cards itself.
    watches_old_on_cards: bool,
}

impl<'a, const PARALLEL: bool> Evacuator<'a, PARALLEL> {
    pub fn new(space: &'a Space, lane: &'a mut Lane, plan: &Plan) -> Self {
        let promoted_from = match plan.tenuring {
            Tenuring::All => RegionKind::Nursery,
            Tenuring::Survivors => RegionKind::Survivor,
            Tenuring::None => RegionKind::Evacuating,
        };
        let watches_old = plan.marking || plan.compacting;
        let watches_old_on_cards = watches_old && !plan.marking;
        let marking = plan.marking;
        Evacuator { memory: space.memory, space, lane, promoted_from, marking, watches_old, watches_old_on_cards }
    }

    /// Keeps an object in place. It must come before anything is copied.
    pub fn pin(&mut self, object: Object) {
        let header = object.header();
        if !self.memory.kind_at(object.address()).is_evacuated() {
            self.revive(object.address());
        } else if header.forwarded().is_none() {
            self.retain(object, header);
        }
    }

    /// Looks at a slot of an object that survives.
    #[inline(always)]
    fn visit(&mut self, slot: Address, watches_old: bool) {
        let target = object::load(slot);
        let kind = self.memory.kind_at(target);
        if kind.is_condemned() {
            self.lane.stack.push(slot);
        } else if watches_old && kind.is_old() {
            self.note_old_target(slot, target, kind);
        }
    }

    #[inline(always)]
    fn note_old_target(&mut self, slot: Address, target: Address, kind: RegionKind) {
        if self.marking {
            self.lane.shaded.push(target);
        }
        if kind == RegionKind::Candidate {
            self.lane.remembered.record(&self.memory, slot, target);
        }
    }

    #[inline(always)]
    fn update(&mut self, slot: Address) {
        let target = object::load(slot);
        let kind = self.memory.kind(self.memory.region_of(target));
        if kind.is_evacuated() {
            let moved = self.evacuate(Object(target), kind);
            object::store(slot, moved);
            if self.memory.kind(self.memory.region_of(moved)) == RegionKind::Arriving {
                self.memory.barrier.dirty(slot);
            }
        } else if kind == RegionKind::YoungLarge {
            self.promote_large(Object(target));
        }
    }

    #[inline(always)]
    fn evacuate(&mut self, object: Object, kind: RegionKind) -> Address {
        let header = object.header();
        if let Some(moved) = header.forwarded() {
            return moved;
        }
        let memory = self.memory;
        let shape = memory.shape(header.type_offset());
        let size = shape.size_of(object);
        let promotes = kind >= self.promoted_from;
        let room = size + object::slack(size);
        let block = if promotes {
            self.lane.old.allocate(self.space, RegionKind::Old, room)
        } else {
            self.lane.survivors.allocate(room).or_else(|| self.allocate_in_new_survivor_region(room))
        };
        let Some(block) = block else { return self.retain(object, header) };
        let destination = object::place_in(block, size);
        let copy = object.copy_to(destination, header, size);
        if let Err(winner) = object.forward::<PARALLEL>(header, destination) {
            self.lane.old.undo(block, room);
            self.lane.survivors.undo(block, room);
            return winner;
        }
        memory.set_start(destination);
        if promotes {
            self.lane.promoted_bytes += size;
            admit_to_old(&memory, copy, size, self.marking);
        } else {
            self.lane.survivor_bytes += size;
        }
        self.lane.aged_bytes += if kind == RegionKind::Survivor { size } else { 0 };
        self.scan(copy, shape);
        destination
    }

    #[inline(always)]
    fn scan(&mut self, object: Object, shape: &Shape) {
        if self.marking && shape.keeper() != 0 {
            self.lane.shaded.push(shape.keeper());
        }
        shape.for_each_slot(
            object,
            #[inline(always)]
            |slot| self.visit(slot, self.watches_old),
        );
    }

    #[cold]
    fn allocate_in_new_survivor_region(&mut self, size: usize) -> Option<Address> {
        let (region, _) = self.space.take_region(RegionKind::Arriving, Claimant::Collector)?;
        self.lane.arrivals.push(region);
        let start = self.memory.start_of(region);
        self.lane.survivors = Bump::over(start..start + REGION_SIZE);
        self.lane.survivors.allocate(size)
    }

    /// Forwards an object to itself, because it is pinned or because the system has no memory for a copy.
    #[cold]
    fn retain(&mut self, object: Object, header: Header) -> Address {
        if let Err(winner) = object.forward::<PARALLEL>(header, object.address()) {
            return winner;
        }
        self.lane.retained.push((object, header));
        let memory = self.memory;
        self.scan(object, memory.shape(header.type_offset()));
        object.address()
    }

    #[cold]
    fn promote_large(&mut self, object: Object) {
        let memory = self.memory;
        let head = memory.region_of(object.address());
        if memory.claim(head, RegionKind::YoungLarge, RegionKind::Large) {
            let shape = memory.shape_of(object);
            if shape.has_references() {
                (head..head + memory.span(head)).for_each(|region| clear_words(memory.card_words(region)));
            }
            self.lane.promoted_bytes += shape.size_of(object);
            admit_to_old(&memory, object, shape.size_of(object), self.marking);
            self.scan(object, shape);
        }
    }

    #[inline(never)]
    fn scan_card(&mut self, card: Address) {
        let memory = self.memory;
        let ahead = self.lane.stack.len().checked_sub(CARD_PREFETCH_DISTANCE).map(|index| self.lane.stack[index]);
        if let Some(entry) = ahead.filter(|entry| entry & CARD != 0) {
            (entry..entry + CARD_SIZE).step_by(64).for_each(object::prefetch);
        }
        cards::for_each_slot(&memory, card, |_| true, |slot| self.visit(slot, self.watches_old_on_cards));
    }
}

/// Counts an object into a region that only the caller allocates in. During marking it arrives marked, since the
/// young collection shades all that it refers to.
#[inline(always)]
pub(super) fn admit_to_old(memory: &Memory, object: Object, size: usize, marking: bool) {
    let info = memory.info(memory.region_of(object.address()));
    info.live.store(info.live.load(Relaxed) + size, Relaxed);
    if marking {
        memory.set_mark::<false>(object.address());
        info.marked.store(info.marked.load(Relaxed) + size, Relaxed);
    }
}

impl<const PARALLEL: bool> Worker for Evacuator<'_, PARALLEL> {
    fn stack(&mut self) -> &mut Vec<Address> {
        &mut self.lane.stack
    }

    fn step(&mut self) {
        for _ in 0..STEP {
            match self.lane.stack.pop() {
                Some(slot) if slot & CARD == 0 => self.update(slot),
                Some(card) => self.scan_card(card & !CARD),
                None => return,
            }
        }
    }
}

impl<const PARALLEL: bool> Trace for Evacuator<'_, PARALLEL> {
    fn survivor(&self, object: Address) -> Option<Address> {
        match self.memory.kind_at(object) {
            RegionKind::YoungLarge => None,
            kind if kind.is_evacuated() => Object(object).header().forwarded(),
            _ => Some(object),
        }
    }

    fn revive(&mut self, object: Address) -> Address {
        match self.memory.kind_at(object) {
            kind if kind.is_evacuated() => return self.evacuate(Object(object), kind),
            RegionKind::YoungLarge => self.promote_large(Object(object)),
            kind if kind.is_old() && self.marking => self.lane.shaded.push(object),
            _ => {}
        }
        object
    }

    fn complete(&mut self) {
        while !self.lane.stack.is_empty() {
            self.step();
        }
    }
}
