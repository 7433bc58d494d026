//! A thread's own stretch of the nursery.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::object::{self, Address, WORD};
use crate::space::region::{REGION_SIZE, RegionKind};
use crate::space::{Claimant, Space};

/// Zeroed memory from `cursor` (at offset 0) to `limit` (at offset 8), which compiled code allocates from by adding
/// to `cursor`. A new buffer is empty.
///
/// Only its thread uses it, except in a pause. The thread owns a whole region, but the limit advances through it in
/// steps, so that memory is zeroed just before it is used and is still in the first-level cache then.
#[derive(Debug, Default)]
#[repr(C)]
pub struct AllocationBuffer {
    cursor: AtomicUsize,
    limit: AtomicUsize,
    region_end: AtomicUsize,
    /// All that the thread has allocated, and what is left of the buffer.
    granted_bytes: AtomicU64,
    /// Whether the region beyond `limit` has old contents.
    needs_zeroing: AtomicBool,
}

impl AllocationBuffer {
    /// An empty buffer.
    pub fn new() -> AllocationBuffer {
        AllocationBuffer::default()
    }

    /// The size of all the objects that have been allocated through this buffer.
    pub fn allocated_bytes(&self) -> u64 {
        self.granted_bytes.load(Relaxed) - self.room() as u64
    }

    #[inline]
    pub(super) fn bump(&self, space: &Space, size: usize) -> Option<Address> {
        let cursor = self.cursor.load(Relaxed);
        let address = object::place_in(cursor, size);
        (address + size <= self.limit.load(Relaxed)).then(|| {
            if address != cursor {
                // A walk ends at the gap, which is zeros, and so needs a new start.
                space.memory.set_start(address);
                self.granted_bytes.store(self.granted_bytes.load(Relaxed) - (address - cursor) as u64, Relaxed);
            }
            self.cursor.store(address + size, Relaxed);
            address
        })
    }

    #[inline]
    pub(super) fn room(&self) -> usize {
        self.limit.load(Relaxed) - self.cursor.load(Relaxed)
    }

    /// Whether `size` more bytes need another region.
    pub(super) fn is_exhausted_by(&self, size: usize) -> bool {
        self.cursor.load(Relaxed) + size > self.region_end.load(Relaxed)
    }

    pub(super) fn count(&self, bytes: usize) {
        self.granted_bytes.store(self.granted_bytes.load(Relaxed) + bytes as u64, Relaxed);
    }

    /// Makes room for `size` bytes, and for `step` if the region has them. Returns how many bytes were added.
    pub(super) fn extend(&self, space: &Space, size: usize, step: usize) -> Option<usize> {
        if self.is_exhausted_by(size) {
            let (region, has_contents) = space.take_region(RegionKind::Nursery, Claimant::Script)?;
            self.retire();
            let start = space.memory.start_of(region);
            self.cursor.store(start, Relaxed);
            self.limit.store(start, Relaxed);
            self.region_end.store(start + REGION_SIZE, Relaxed);
            self.needs_zeroing.store(has_contents, Relaxed);
        }
        let (cursor, limit, end) = (self.cursor.load(Relaxed), self.limit.load(Relaxed), self.region_end.load(Relaxed));
        let new_limit = end.min(cursor + size.max(step)).max(limit);
        // Interior pointers are resolved by walking from this bit, up to a zero word.
        space.memory.set_start(cursor);
        if self.needs_zeroing.load(Relaxed) {
            object::fill(limit, end.min(new_limit + WORD) - limit, 0);
        }
        self.limit.store(new_limit, Relaxed);
        self.count(new_limit - limit);
        Some(new_limit - limit)
    }

    /// Empties the buffer. Returns how much was left, unless it had no region.
    pub(crate) fn retire(&self) -> Option<usize> {
        let unused = self.room();
        self.granted_bytes.store(self.allocated_bytes(), Relaxed);
        self.cursor.store(0, Relaxed);
        self.limit.store(0, Relaxed);
        (self.region_end.swap(0, Relaxed) != 0).then_some(unused)
    }
}
