//! Counts allocation between pauses, and says when the next collection is due.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use crate::config::NoCollectionError;
use crate::statistics::Cause;

/// How much may be allocated outside the nursery between two pauses.
pub(crate) const SIDE_BUDGET: usize = 8 << 20;

/// Allocating threads add to the counts, and pauses reset them.
#[derive(Default)]
pub(crate) struct Budget {
    nursery_size: AtomicUsize,
    nursery_bytes: AtomicUsize,
    /// What the next pause is expected to copy, or zero if its page faults are not worth taking beforehand.
    expected_survivors: AtomicUsize,
    young_large_bytes: AtomicUsize,
    /// Large and fixed objects, external memory and pressure.
    side_bytes: AtomicUsize,
    /// Nonzero in a region without collections: what may be allocated in all.
    reserved_bytes: AtomicUsize,
    /// Why the latest such region broke, until it is ended.
    broken_by: Mutex<Option<NoCollectionError>>,
    /// All objects ever, except for those still counted as young above.
    earlier_bytes: AtomicU64,
}

/// What was allocated between two pauses.
pub(crate) struct Spent {
    pub young_bytes: usize,
    pub nursery_was_full: bool,
}

impl Budget {
    pub fn is_spent(&self) -> bool {
        let (nursery, side) = (self.nursery_bytes.load(Relaxed), self.side_bytes.load(Relaxed));
        match self.reserved_bytes.load(Relaxed) {
            0 => nursery >= self.nursery_size() || side >= SIDE_BUDGET,
            reserved => nursery.saturating_add(side) >= reserved,
        }
    }

    pub fn nursery_size(&self) -> usize {
        self.nursery_size.load(Relaxed)
    }

    pub fn young_bytes(&self) -> usize {
        self.nursery_bytes.load(Relaxed) + self.young_large_bytes.load(Relaxed)
    }

    pub fn allocated_bytes(&self) -> u64 {
        self.earlier_bytes.load(Relaxed) + self.young_bytes() as u64
    }

    pub fn charge_nursery(&self, bytes: usize) {
        self.nursery_bytes.fetch_add(bytes, Relaxed);
    }

    pub fn charge_young_large(&self, bytes: usize) {
        self.young_large_bytes.fetch_add(bytes, Relaxed);
        self.charge_side(bytes);
    }

    pub fn charge_old(&self, bytes: usize) {
        self.earlier_bytes.fetch_add(bytes as u64, Relaxed);
        self.charge_side(bytes);
    }

    pub fn charge_side(&self, bytes: usize) {
        self.side_bytes.update(Relaxed, Relaxed, |side| side.saturating_add(bytes));
    }

    /// Ends the period at the start of a pause. `unused` is what buffers had left.
    pub fn close(&self, unused: usize, cause: Cause) -> Spent {
        let nursery = self.nursery_bytes.swap(0, Relaxed);
        let young_bytes = nursery.saturating_sub(unused) + self.young_large_bytes.swap(0, Relaxed);
        self.side_bytes.store(0, Relaxed);
        self.earlier_bytes.fetch_add(young_bytes as u64, Relaxed);
        if self.reserved_bytes.swap(0, Relaxed) != 0 {
            let error = if cause == Cause::Induced { NoCollectionError::Induced } else { NoCollectionError::Exceeded };
            *self.broken_by.lock() = Some(error);
        }
        Spent { young_bytes, nursery_was_full: nursery >= self.nursery_size() }
    }

    pub fn open(&self, nursery_size: usize) {
        self.nursery_size.store(nursery_size, Relaxed);
    }

    pub fn expect_survivors(&self, bytes: usize) {
        self.expected_survivors.store(bytes, Relaxed);
    }

    /// The free memory that the rest of the nursery and the next pause will take, if the old generation is growing.
    pub fn coming_demand(&self) -> Option<usize> {
        let survivors = self.expected_survivors.load(Relaxed);
        (survivors > 0).then(|| survivors + self.nursery_size().saturating_sub(self.nursery_bytes.load(Relaxed)))
    }

    pub fn in_no_collection_region(&self) -> bool {
        self.reserved_bytes.load(Relaxed) != 0
    }

    pub fn start_no_collection_region(&self, bytes: usize) {
        *self.broken_by.lock() = None;
        let already = self.nursery_bytes.load(Relaxed).saturating_add(self.side_bytes.load(Relaxed));
        self.reserved_bytes.store(bytes.saturating_add(already), Relaxed);
    }

    pub fn end_no_collection_region(&self) -> Result<(), NoCollectionError> {
        match self.reserved_bytes.swap(0, Relaxed) {
            0 => Err(self.broken_by.lock().take().unwrap_or(NoCollectionError::NotStarted)),
            _ => Ok(()),
        }
    }
}
