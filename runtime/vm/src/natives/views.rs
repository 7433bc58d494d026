//! Makes Rust references of managed pointers, which promise less.
//!
//! `MemoryMarshal.Cast` can misalign a span, a script can pass one buffer as both source and destination, and a `ref`
//! can be null. In those rare cases the native works on a copy, which is written back when it returns.

use std::ptr::slice_from_raw_parts_mut;

use super::Plain;

/// As many as a native has parameters.
const MOST_VIEWS: usize = 8;

/// The memory that one call of a native sees. It must be dropped before the next safepoint.
#[derive(Default)]
pub(crate) struct Views {
    given: [Extent; MOST_VIEWS],
    count: usize,
    copies: Option<Box<StandIn>>,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    start: usize,
    end: usize,
    is_mutable: bool,
}

struct StandIn {
    original: Extent,
    words: Vec<u64>,
    _earlier: Option<Box<StandIn>>,
}

impl Views {
    /// Returns aligned elements, which no other view of this call changes, nor sees if these are mutable.
    ///
    /// # Safety
    /// `first` is null, or points to `length` elements that stay in place until `self` is dropped.
    #[inline(always)]
    pub unsafe fn of<T: Plain>(&mut self, first: *mut T, length: usize, is_mutable: bool) -> *mut [T] {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        if length == 0 {
            return slice_from_raw_parts_mut(std::ptr::dangling_mut(), 0);
        }
        let extent = Extent { start: first as usize, end: first as usize + length * size_of::<T>(), is_mutable };
        let conflicts =
            |other: &Extent| (is_mutable || other.is_mutable) && extent.start < other.end && other.start < extent.end;
        let needs_copy = first.is_null() || !first.is_aligned() || self.given[..self.count].iter().any(conflicts);
        self.given[self.count] = extent;
        self.count += 1;
        if !needs_copy {
            return slice_from_raw_parts_mut(first, length);
        }
        // SAFETY: the caller's promise.
        let copy = unsafe { StandIn::new(extent, self.copies.take()) };
        slice_from_raw_parts_mut(self.copies.insert(copy).words.as_mut_ptr().cast(), length)
    }
}

impl StandIn {
    /// # Safety
    /// As for [`Views::of`].
    #[cold]
    unsafe fn new(original: Extent, earlier: Option<Box<StandIn>>) -> Box<StandIn> {
        let bytes = original.end - original.start;
        let mut words = vec![0; bytes.div_ceil(8)];
        if original.start != 0 {
            // SAFETY: the caller's promise.
            unsafe { words.as_mut_ptr().cast::<u8>().copy_from(original.start as *const u8, bytes) };
        }
        Box::new(StandIn { original, words, _earlier: earlier })
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        let Extent { start, end, is_mutable } = self.original;
        if is_mutable && start != 0 {
            // SAFETY: the original is still in place, and the native has returned.
            unsafe { (start as *mut u8).copy_from(self.words.as_ptr().cast(), end - start) };
        }
    }
}
