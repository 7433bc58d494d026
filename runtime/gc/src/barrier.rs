//! The write barrier, which tells the collector where references were stored.
//!
//! It prevents two losses. An old object may be given the only reference to a young one, which a young collection
//! would miss. And a script may hide an object from the marker:
//!
//! ```text
//! marker:  scans A                                 scans B, finds nothing
//! script:            A.field = B.field;  B.field = null
//! ```
//!
//! In both cases the card of the written slot is dirty at the next pause, which looks at the slot again.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::object::Address;

/// A card stands for `1 << CARD_SHIFT` bytes of the heap.
pub const CARD_SHIFT: u32 = 9;
/// A summary byte stands for `1 << SUMMARY_SHIFT` bytes of the heap.
pub const SUMMARY_SHIFT: u32 = 18;
pub(crate) const CARD_SIZE: usize = 1 << CARD_SHIFT;

/// What compiled code needs to inline the barrier. None of it changes while the heap exists.
///
/// After storing a reference at the heap address `a`, and before the next safepoint:
///
/// ```text
/// if cards[a >> CARD_SHIFT] == 0 { cards[a >> CARD_SHIFT] = 1; summary[a >> SUMMARY_SHIFT] = 1 }
/// ```
///
/// The cards of young memory are kept nonzero, so stores into young objects do not take the branch.
#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    /// The card table, biased so that a shifted address indexes it (with wrapping arithmetic).
    pub cards: Address,
    /// The summary table, biased likewise.
    pub summary: Address,
    /// The heap's lowest address.
    pub heap_start: Address,
    /// The size of the heap's range.
    pub heap_size: usize,
}

impl Barrier {
    /// Whether `address` is in the heap's range.
    #[inline(always)]
    pub fn covers(&self, address: Address) -> bool {
        address.wrapping_sub(self.heap_start) < self.heap_size
    }

    /// Records a reference stored at `slot`, which may be outside the heap.
    ///
    /// # Safety
    /// The heap exists, and a slot within it is part of an object.
    #[inline]
    pub unsafe fn record(&self, slot: Address) {
        if self.covers(slot) {
            self.dirty(slot);
        }
    }

    /// Records references stored anywhere in `bytes` bytes from `start`, which may be outside the heap.
    ///
    /// # Safety
    /// The heap exists, and a range within it is part of one object.
    #[inline]
    pub unsafe fn record_range(&self, start: Address, bytes: usize) {
        if bytes != 0 && self.covers(start) {
            self.dirty_range(start, bytes);
        }
    }

    #[inline(always)]
    pub(crate) fn dirty(&self, address: Address) {
        if self.card(address).load(Relaxed) == 0 {
            self.card(address).store(1, Relaxed);
            self.summary_byte(address).store(1, Relaxed);
        }
    }

    #[inline]
    pub(crate) fn dirty_range(&self, start: Address, bytes: usize) {
        (start & !(CARD_SIZE - 1)..start + bytes).step_by(CARD_SIZE).for_each(|card| self.dirty(card));
    }

    #[inline(always)]
    pub(crate) fn card(&self, address: Address) -> &AtomicU8 {
        debug_assert!(self.covers(address));
        // SAFETY: the crate asks only about committed regions, whose cards are committed with them.
        unsafe { AtomicU8::from_ptr(self.cards.wrapping_add(address >> CARD_SHIFT) as *mut u8) }
    }

    #[inline(always)]
    pub(crate) fn summary_byte(&self, address: Address) -> &AtomicU8 {
        debug_assert!(self.covers(address));
        // SAFETY: the summary is committed for the whole range.
        unsafe { AtomicU8::from_ptr(self.summary.wrapping_add(address >> SUMMARY_SHIFT) as *mut u8) }
    }
}
