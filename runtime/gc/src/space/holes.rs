//! Bump allocation in the gaps that sweeping leaves between old objects.
//!
//! There are no free lists. A hole is found when it is needed, from the region's start bits and the size of the one
//! object before it, so sweeping never touches the objects' memory.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::memory::Memory;
use super::region::{REGION_SIZE, RegionKind};
use super::{Claimant, Space};
use crate::barrier::CARD_SIZE;
use crate::object::{Address, Object, WORD};

const SMALLEST_HOLE: usize = 256;

/// Free memory that is handed out from its low end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bump {
    pub cursor: Address,
    pub limit: Address,
}

impl Bump {
    pub fn over(range: Range<Address>) -> Bump {
        Bump { cursor: range.start, limit: range.end }
    }

    #[inline(always)]
    pub fn allocate(&mut self, size: usize) -> Option<Address> {
        let address = self.cursor;
        (address + size <= self.limit).then(|| {
            self.cursor = address + size;
            address
        })
    }

    /// Takes back the latest allocation, if it came from here.
    pub fn undo(&mut self, address: Address, size: usize) {
        if self.cursor == address + size && address / REGION_SIZE == (self.limit - 1) / REGION_SIZE {
            self.cursor = address;
        }
    }
}

/// Allocates in old regions, each of which it owns until it moves on or is replaced.
#[derive(Default)]
pub(crate) struct HoleAllocator {
    hole: Bump,
    /// An empty region for objects too big for the hole at hand, so that they do not make it skip good holes.
    overflow: Bump,
}

impl HoleAllocator {
    /// Finds `size` bytes, with old contents, in a region of `kind`.
    #[inline(always)]
    pub fn allocate(&mut self, space: &Space, kind: RegionKind, size: usize) -> Option<Address> {
        self.hole.allocate(size).or_else(|| self.allocate_elsewhere(space, kind, size))
    }

    pub fn undo(&mut self, address: Address, size: usize) {
        self.hole.undo(address, size);
        self.overflow.undo(address, size);
    }

    #[inline(never)]
    fn allocate_elsewhere(&mut self, space: &Space, kind: RegionKind, size: usize) -> Option<Address> {
        let empty_region = || {
            let claimant = if kind == RegionKind::Fixed { Claimant::Script } else { Claimant::Collector };
            let start = space.memory.start_of(space.take_region(kind, claimant)?.0);
            Some(start..start + REGION_SIZE)
        };
        if self.hole.limit - self.hole.cursor < SMALLEST_HOLE {
            self.hole = Bump::over(self.next_hole(space, kind).or_else(empty_region)?);
        }
        self.hole.allocate(size).or_else(|| self.overflow.allocate(size)).or_else(|| {
            self.overflow = Bump::over(empty_region()?);
            self.overflow.allocate(size)
        })
    }

    fn next_hole(&mut self, space: &Space, kind: RegionKind) -> Option<Range<Address>> {
        let memory = &space.memory;
        let from = std::mem::take(&mut self.hole).limit;
        let in_this_region = if from.is_multiple_of(REGION_SIZE) { None } else { find_hole(memory, from) };
        in_this_region.or_else(|| {
            std::iter::from_fn(|| space.take_recyclable(kind))
                .find_map(|region| find_hole(memory, memory.start_of(region)))
        })
    }
}

/// The first hole at or after `from`, which is the start of a region or of an object. Holes that lie strictly inside
/// one card are not worth the search.
fn find_hole(memory: &Memory, from: Address) -> Option<Range<Address>> {
    let hole_before = |end: Address, previous: Option<Address>| {
        if end - previous.unwrap_or(from) < SMALLEST_HOLE {
            return None;
        }
        let start = previous.map_or(from, |object| object + memory.size_of(Object(object)));
        (end - start >= SMALLEST_HOLE).then_some(start..end)
    };
    let region_end = (from + 1).next_multiple_of(REGION_SIZE);
    let mut previous = None;
    let mut wanted = u64::MAX << (from % CARD_SIZE / WORD);
    for card in (from & !(CARD_SIZE - 1)..region_end).step_by(CARD_SIZE) {
        let bits = memory.starts(card).load(Relaxed) & std::mem::replace(&mut wanted, u64::MAX);
        if bits != 0 {
            if let Some(hole) = hole_before(card + bits.trailing_zeros() as usize * WORD, previous) {
                return Some(hole);
            }
            previous = Some(card + bits.ilog2() as usize * WORD);
        }
    }
    hole_before(region_end, previous)
}
