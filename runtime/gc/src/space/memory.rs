//! The layout of a heap's one reservation, and access to the side tables in it.
//!
//! ```text
//! | kinds, summary, cards.. | region counters.. | bitmaps.. | regions.. |
//! ```
//!
//! Each of the four parts is committed from its start as the heap grows, so a heap has few mappings and is charged
//! only for what it has used. A bitmap has a bit for every word, so one `u64` of it covers one card.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU64};

use claret_os::Reservation;

use super::region::{CARDS_PER_REGION, REGION_SHIFT, REGION_SIZE, Region, RegionInfo, RegionKind};
use crate::barrier::{Barrier, CARD_SHIFT, CARD_SIZE, SUMMARY_SHIFT};
use crate::object::{Address, Object, WORD};
use crate::shape::Shape;

pub(crate) const HUGE_PAGE: usize = 2 << 20;
/// A heap smaller than this keeps to ordinary pages, so that a short script touches little memory.
const HUGE_PAGES_FROM: usize = 2 << 20;

/// One region's bitmaps, which fill a page.
#[repr(C)]
pub(crate) struct Bitmaps {
    /// The first word of each object. Written by whoever allocates in the region, and by the sweeper.
    pub starts: [AtomicU64; CARDS_PER_REGION],
    /// The first word of each marked object. Written under the collector's lock.
    pub marks: [AtomicU64; CARDS_PER_REGION],
}

/// The addresses of a heap's tables. It is copied into hot loops, and never outlives the reservation. The crate asks
/// it only about regions that have been committed, except where a method says otherwise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub barrier: Barrier,
    kinds: Address,
    infos: Address,
    bitmaps: Address,
    type_arena: Address,
}

impl Memory {
    /// Reserves room for `heap_size` bytes of regions, a multiple of [`HUGE_PAGE`].
    pub fn reserve(heap_size: usize, type_arena: Address) -> Option<(Memory, Reservation)> {
        let regions = heap_size / REGION_SIZE;
        let summary = regions.next_multiple_of(64);
        let cards = summary + (heap_size >> SUMMARY_SHIFT).next_multiple_of(64);
        let infos = (cards + regions * CARDS_PER_REGION).next_multiple_of(REGION_SIZE);
        let bitmaps = (infos + regions * size_of::<RegionInfo>()).next_multiple_of(REGION_SIZE);
        let tables = (bitmaps + regions * size_of::<Bitmaps>()).next_multiple_of(REGION_SIZE);
        let reservation = Reservation::new(tables + HUGE_PAGE + heap_size)?;
        let start = reservation.start();
        let heap_start = (start + tables).next_multiple_of(HUGE_PAGE);
        let barrier = Barrier {
            cards: (start + cards).wrapping_sub(heap_start >> CARD_SHIFT),
            summary: (start + summary).wrapping_sub(heap_start >> SUMMARY_SHIFT),
            heap_start,
            heap_size,
        };
        let memory = Memory { barrier, kinds: start, infos: start + infos, bitmaps: start + bitmaps, type_arena };
        reservation.commit(start..start + cards).then_some((memory, reservation))
    }

    /// Commits `regions` and their tables.
    pub fn commit(&self, reservation: &Reservation, regions: Range<Region>) -> bool {
        let table = |start: Address, stride: usize| start + regions.start * stride..start + regions.end * stride;
        let objects = table(self.barrier.heap_start, REGION_SIZE);
        let committed = reservation.commit(table(self.first_card(), CARDS_PER_REGION))
            && reservation.commit(table(self.infos, size_of::<RegionInfo>()))
            && reservation.commit(table(self.bitmaps, size_of::<Bitmaps>()))
            && reservation.commit(objects.clone());
        let huge = objects.start.max(self.barrier.heap_start + HUGE_PAGES_FROM)..objects.end;
        if committed && !huge.is_empty() {
            reservation.prefer_huge_pages(huge);
        }
        committed
    }

    /// Gives back the memory of free regions and of their bitmaps. Returns whether the regions now read as zero.
    ///
    /// # Safety
    /// The regions are free, and cannot be allocated meanwhile.
    pub unsafe fn discard(&self, reservation: &Reservation, regions: Range<Region>) -> bool {
        let table = |start: Address, stride: usize| start + regions.start * stride..start + regions.end * stride;
        // SAFETY: nobody uses free regions, and their bitmaps are zero already.
        unsafe {
            reservation.discard(table(self.bitmaps, size_of::<Bitmaps>()));
            reservation.discard(table(self.barrier.heap_start, REGION_SIZE))
        }
    }

    pub fn region_count(&self) -> usize {
        self.barrier.heap_size / REGION_SIZE
    }

    #[inline(always)]
    pub fn region_of(&self, address: Address) -> Region {
        address.wrapping_sub(self.barrier.heap_start) >> REGION_SHIFT
    }

    #[inline(always)]
    pub fn start_of(&self, region: Region) -> Address {
        self.barrier.heap_start + (region << REGION_SHIFT)
    }

    /// The kind of the region around any address at all.
    #[inline(always)]
    pub fn kind_at(&self, address: Address) -> RegionKind {
        if self.barrier.covers(address) { self.kind(self.region_of(address)) } else { RegionKind::Free }
    }

    #[inline(always)]
    pub fn kind(&self, region: Region) -> RegionKind {
        // SAFETY: the table holds zeros, which are `Free`, and what `set_kind` stored.
        unsafe { std::mem::transmute::<u8, RegionKind>(self.kind_byte(region).load(Relaxed)) }
    }

    pub fn set_kind(&self, region: Region, kind: RegionKind) {
        self.kind_byte(region).store(kind as u8, Relaxed);
    }

    /// Changes a region's kind unless another worker has done so.
    pub fn claim(&self, region: Region, from: RegionKind, to: RegionKind) -> bool {
        self.kind_byte(region).compare_exchange(from as u8, to as u8, Relaxed, Relaxed).is_ok()
    }

    /// The region in which the large object that covers `region` starts, or else `region` itself.
    #[inline]
    pub fn head_of(&self, region: Region) -> Region {
        if self.kind(region) == RegionKind::LargeTail { region - self.span(region) } else { region }
    }

    #[inline]
    pub fn span(&self, region: Region) -> usize {
        self.info(region).span.load(Relaxed) as usize
    }

    #[inline(always)]
    pub fn info(&self, region: Region) -> &RegionInfo {
        // SAFETY: the entry is committed, and is made of atomics for which zero is valid.
        unsafe { &*(self.infos as *const RegionInfo).add(region) }
    }

    #[inline(always)]
    pub fn bitmaps(&self, region: Region) -> &Bitmaps {
        // SAFETY: as in `info`.
        unsafe { &*(self.bitmaps as *const Bitmaps).add(region) }
    }

    /// A region's cards, eight to a word. For pauses, and for regions in which no script can be writing.
    #[inline]
    pub fn card_words(&self, region: Region) -> &[AtomicU64; CARDS_PER_REGION / 8] {
        // SAFETY: the cards are committed and aligned.
        unsafe { &*((self.first_card() + region * CARDS_PER_REGION) as *const _) }
    }

    /// The summary of the first `regions` regions, eight bytes to a word. For pauses.
    pub fn summary_words(&self, regions: usize) -> &[AtomicU64] {
        let first = self.barrier.summary.wrapping_add(self.barrier.heap_start >> SUMMARY_SHIFT);
        let words = (regions * REGION_SIZE).div_ceil(8 << SUMMARY_SHIFT);
        // SAFETY: the summary is committed and aligned, and padded to whole words.
        unsafe { std::slice::from_raw_parts(first as *const AtomicU64, words) }
    }

    #[inline(always)]
    pub fn shape(&self, type_offset: u32) -> &Shape {
        // SAFETY: `Heap::new` and the allocation functions require a shape at every offset in use.
        unsafe { &*((self.type_arena + type_offset as usize) as *const Shape) }
    }

    /// The shape of an object that has not been forwarded.
    #[inline(always)]
    pub fn shape_of(&self, object: Object) -> &Shape {
        self.shape(object.header().type_offset())
    }

    #[inline(always)]
    pub fn size_of(&self, object: Object) -> usize {
        self.shape_of(object).size_of(object)
    }

    /// The start bits of the card around `address`.
    #[inline(always)]
    pub fn starts(&self, address: Address) -> &AtomicU64 {
        &self.bitmaps(self.region_of(address)).starts[address / CARD_SIZE % CARDS_PER_REGION]
    }

    /// The mark bits of the card around `address`.
    #[inline(always)]
    pub fn marks(&self, address: Address) -> &AtomicU64 {
        &self.bitmaps(self.region_of(address)).marks[address / CARD_SIZE % CARDS_PER_REGION]
    }

    /// Publishes an object in a region in which only the caller allocates.
    #[inline(always)]
    pub fn set_start(&self, address: Address) {
        let word = self.starts(address);
        word.store(word.load(Relaxed) | bit(address), Release);
    }

    /// Marks an object, and says whether it was unmarked.
    #[inline(always)]
    pub fn set_mark<const PARALLEL: bool>(&self, address: Address) -> bool {
        let word = self.marks(address);
        let before = word.load(Relaxed);
        if before & bit(address) != 0 {
            false
        } else if PARALLEL {
            word.fetch_or(bit(address), Relaxed) & bit(address) == 0
        } else {
            word.store(before | bit(address), Relaxed);
            true
        }
    }

    #[inline(always)]
    pub fn is_marked(&self, address: Address) -> bool {
        self.marks(address).load(Relaxed) & bit(address) != 0
    }

    pub fn is_start(&self, address: Address) -> bool {
        address.is_multiple_of(WORD) && self.starts(address).load(Relaxed) & bit(address) != 0
    }

    /// The last start bit at or before `address` in its region.
    #[inline]
    pub fn start_at_or_before(&self, address: Address) -> Option<Object> {
        let mut card = address & !(CARD_SIZE - 1);
        let mut bits = self.starts(card).load(Acquire) & (bit(address) | (bit(address) - 1));
        while bits == 0 {
            if card.is_multiple_of(REGION_SIZE) {
                return None;
            }
            card -= CARD_SIZE;
            bits = self.starts(card).load(Acquire);
        }
        Some(Object(card + bits.ilog2() as usize * WORD))
    }

    /// The objects that start in the card at `card`.
    #[inline(always)]
    pub fn objects_in_card(&self, card: Address) -> impl Iterator<Item = Object> + use<> {
        set_bits(self.starts(card).load(Acquire)).map(move |index| Object(card + index * WORD))
    }

    fn first_card(&self) -> Address {
        self.barrier.cards.wrapping_add(self.barrier.heap_start >> CARD_SHIFT)
    }

    #[inline(always)]
    fn kind_byte(&self, region: Region) -> &AtomicU8 {
        debug_assert!(region < self.region_count());
        // SAFETY: the table is committed for the whole range.
        unsafe { AtomicU8::from_ptr((self.kinds + region) as *mut u8) }
    }
}

/// The positions of the ones in `bits`, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let index = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            index
        })
    })
}

/// Sets words to zero without touching pages that are zero already.
pub(crate) fn clear_words(words: &[AtomicU64]) {
    words.iter().filter(|word| word.load(Relaxed) != 0).for_each(|word| word.store(0, Relaxed));
}

#[inline(always)]
fn bit(address: Address) -> u64 {
    1 << (address / WORD % 64)
}
