//! The marking loop. It may run while scripts do, but never during a young collection.
//!
//! It follows only references to old objects, which do not move while marking lasts. Young objects are the young
//! collections' business: they hand over the dirty cards, and every old object that a root or a survivor refers to.

use std::sync::atomic::Ordering::Relaxed;

use super::compaction::Remembered;
use crate::handles::weak::Trace;
use crate::object::{self, Address, Object};
use crate::space::cards;
use crate::space::memory::Memory;
use crate::space::region::RegionKind;
use crate::workers::{STEP, Worker};

/// Tags a stack entry as the address from which to go on scanning a big object.
const CONTINUATION: Address = 1;
/// Big objects are scanned in pieces, so that the marker can always stop soon and its stack stays short.
const PIECE: usize = 2048;
/// How many objects are on their way from memory at once.
const PREFETCH_DEPTH: usize = 16;
/// Copying is depth first, so what an object refers to tends to follow it in memory.
const LOOK_AHEAD: usize = 128;

/// One worker's state.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct MarkLane {
    /// Objects that must be marked, and may be already.
    pub stack: Vec<Address>,
    pub remembered: Remembered,
}

pub(crate) struct Marker<'a, const PARALLEL: bool> {
    pub memory: Memory,
    pub lane: &'a mut MarkLane,
    /// Marks generation 1 too, which needs the world to stay stopped.
    pub exact: bool,
}

impl<const PARALLEL: bool> Marker<'_, PARALLEL> {
    #[inline(always)]
    fn traces(&self, kind: RegionKind) -> bool {
        kind.is_old() || (self.exact && kind == RegionKind::Survivor)
    }

    #[inline(always)]
    fn visit(&mut self, slot: Address) {
        let target = object::load(slot);
        let kind = self.memory.kind_at(target);
        if self.traces(kind) {
            self.lane.stack.push(target);
            if kind == RegionKind::Candidate {
                self.lane.remembered.record(&self.memory, slot, target);
            }
        }
    }

    /// Looks again at a card that a script has written. An unmarked object on it is left out: if it is alive it will
    /// be scanned whole, and if it is dead it must keep nothing alive.
    pub fn rescan(&mut self, card: Address) {
        let memory = self.memory;
        cards::for_each_slot(&memory, card, |object| memory.is_marked(object.address()), |slot| self.visit(slot));
    }

    /// Scans a newly marked object, and returns how many entries' worth of work that was.
    #[inline(always)]
    fn scan(&mut self, object: Object) -> usize {
        let memory = self.memory;
        let shape = memory.shape_of(object);
        let size = shape.size_of(object);
        let marked = &memory.info(memory.region_of(object.address())).marked;
        if PARALLEL {
            marked.fetch_add(size, Relaxed);
        } else {
            marked.store(marked.load(Relaxed) + size, Relaxed);
        }
        if shape.keeper() != 0 && !memory.is_marked(shape.keeper()) {
            self.lane.stack.push(shape.keeper());
        }
        if size <= PIECE {
            shape.for_each_slot(
                object,
                #[inline(always)]
                |slot| self.visit(slot),
            );
        } else if shape.has_references() {
            self.lane.stack.push(object.address() | CONTINUATION);
        }
        size.min(PIECE) / 64
    }

    #[inline(never)]
    fn scan_piece(&mut self, from: Address) {
        let memory = self.memory;
        let region = memory.region_of(from);
        let object = match memory.kind(region) {
            RegionKind::Large | RegionKind::LargeTail => Object(memory.start_of(memory.head_of(region))),
            _ => memory.start_at_or_before(from).expect("a marked object has a start bit"),
        };
        if from + PIECE < object.address() + memory.size_of(object) {
            self.lane.stack.push((from + PIECE) | CONTINUATION);
        }
        memory.shape_of(object).for_each_slot_within(object, from..from + PIECE, |slot| self.visit(slot));
    }
}

impl<const PARALLEL: bool> Worker for Marker<'_, PARALLEL> {
    fn stack(&mut self) -> &mut Vec<Address> {
        &mut self.lane.stack
    }

    fn step(&mut self) {
        let mut waiting = [0; PREFETCH_DEPTH];
        let (mut added, mut scanned, mut work) = (0, 0, 0);
        loop {
            let has_room = added - scanned < PREFETCH_DEPTH && work < STEP;
            if let Some(entry) = has_room.then(|| self.lane.stack.pop()).flatten() {
                work += 1;
                if entry & CONTINUATION != 0 {
                    self.scan_piece(entry & !CONTINUATION);
                    work += PIECE / 64;
                } else {
                    object::prefetch(self.memory.marks(entry).as_ptr() as Address);
                    object::prefetch(entry);
                    object::prefetch(entry + LOOK_AHEAD);
                    waiting[added % PREFETCH_DEPTH] = entry;
                    added += 1;
                }
            } else if scanned < added {
                let entry = waiting[scanned % PREFETCH_DEPTH];
                scanned += 1;
                if self.memory.set_mark::<PARALLEL>(entry) {
                    work += self.scan(Object(entry));
                }
            } else {
                return;
            }
        }
    }
}

impl<const PARALLEL: bool> Trace for Marker<'_, PARALLEL> {
    fn survivor(&self, object: Address) -> Option<Address> {
        (!self.traces(self.memory.kind_at(object)) || self.memory.is_marked(object)).then_some(object)
    }

    fn revive(&mut self, object: Address) -> Address {
        if self.traces(self.memory.kind_at(object)) {
            self.lane.stack.push(object);
        }
        object
    }

    fn complete(&mut self) {
        while !self.lane.stack.is_empty() {
            self.step();
        }
    }
}
