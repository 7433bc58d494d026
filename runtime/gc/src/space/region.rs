//! Regions: the equal pieces into which the heap's range is cut, and what each can be used for.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize};

use crate::barrier::CARD_SIZE;

pub(crate) const REGION_SHIFT: u32 = 17;
pub(crate) const REGION_SIZE: usize = 1 << REGION_SHIFT;
pub(crate) const CARDS_PER_REGION: usize = REGION_SIZE / CARD_SIZE;

/// A region's position in the heap.
pub(crate) type Region = usize;

/// What a region holds. The order matters: the predicates below compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum RegionKind {
    /// Nothing. Its cards and bitmaps are zero. Addresses outside the heap count as free too.
    Free = 0,
    /// Generation 0: one thread's new objects, end to end. Only some of them have a start bit.
    Nursery,
    /// Generation 1: objects that have survived once.
    Survivor,
    /// In a pause only: an old region that is being emptied.
    Evacuating,
    /// The start of a large object that has not met a collection yet.
    YoungLarge,
    /// In a pause only: receives the next generation 1.
    Arriving,
    /// Generation 2, with holes that promotion fills.
    Old,
    /// An old region chosen for compaction. References into it are being remembered.
    Candidate,
    /// Small objects that never move.
    Fixed,
    /// The start of an old large object.
    Large,
    /// The rest of a large object, young or old.
    LargeTail,
}

impl RegionKind {
    /// Whether a young collection copies the region's objects out.
    #[inline(always)]
    pub fn is_evacuated(self) -> bool {
        (RegionKind::Nursery..=RegionKind::Evacuating).contains(&self)
    }

    /// Whether the region's objects die unless a young collection reaches them.
    #[inline(always)]
    pub fn is_condemned(self) -> bool {
        (RegionKind::Nursery..=RegionKind::YoungLarge).contains(&self)
    }

    /// Whether objects that start in the region are marked and swept.
    #[inline(always)]
    pub fn is_old(self) -> bool {
        (RegionKind::Old..=RegionKind::Large).contains(&self)
    }
}

/// A region's counters. All zeros is the state of a free region.
#[repr(C)]
pub(crate) struct RegionInfo {
    /// The bytes that the last marking found, and those promoted since. Written in pauses.
    pub live: AtomicUsize,
    /// The bytes that the current marking has found. Written under the collector's lock.
    pub marked: AtomicUsize,
    /// A bit for each card that the marker has yet to look at again. Written under the collector's lock.
    pub awaiting_rescan: [AtomicU64; CARDS_PER_REGION / 64],
    /// At a large object's start, how many regions it takes; in its tail, how many regions back it starts.
    pub span: AtomicU32,
    /// Marking has ended, and the region's start bits still include the dead. Written under the collector's lock.
    pub unswept: AtomicBool,
}
