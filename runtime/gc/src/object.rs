//! Raw access to objects and to the slots that refer to them.
//!
//! An object starts with a one-word header whose low half is its type's offset in the type arena; an array's length
//! follows. While an object is being moved, its old header holds the new address with the lowest bit set.
//!
//! Nothing here is public, and all of it rests on one invariant: the crate passes in only addresses that came from a
//! root, a handle, a slot named by a shape, or its own tables. The `unsafe` contracts of the public API make those
//! valid. Slots are accessed atomically because the marker reads them while scripts write.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

/// The address of an object, a slot or a byte. Zero is null.
pub type Address = usize;

pub(crate) const WORD: usize = 8;
pub(crate) const MINIMUM_OBJECT_SIZE: usize = 16;
const CACHE_LINE: usize = 64;
/// Aligning an object of this size wastes under 3%.
const SMALLEST_ALIGNED_SIZE: usize = 2 << 10;
const FORWARDED: usize = 1;

const _: () = assert!(size_of::<usize>() == WORD && cfg!(target_endian = "little"));

/// An allocated object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Object(pub Address);

/// An object's first word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header(usize);

impl Header {
    #[inline(always)]
    pub fn type_offset(self) -> u32 {
        self.0 as u32
    }

    /// Where the object is now, if this collection has dealt with it.
    #[inline(always)]
    pub fn forwarded(self) -> Option<Address> {
        (self.0 & FORWARDED != 0).then_some(self.0 & !FORWARDED)
    }
}

impl Object {
    /// Turns zeroed memory into an object. A class is given the length zero, which leaves its first field as it is.
    #[inline]
    pub fn initialize(address: Address, type_offset: u32, length: u32) {
        word(address + WORD).store(length as usize, Relaxed);
        word(address).store(type_offset as usize, Release);
    }

    #[inline(always)]
    pub fn address(self) -> Address {
        self.0
    }

    #[inline(always)]
    pub fn header(self) -> Header {
        Header(word(self.0).load(Acquire))
    }

    #[inline(always)]
    pub fn set_header(self, header: Header) {
        word(self.0).store(header.0, Relaxed);
    }

    #[inline(always)]
    pub fn length(self) -> u32 {
        // SAFETY: by the module's invariant this is an object, so it has an aligned second word.
        unsafe { AtomicU32::from_ptr((self.0 + WORD) as *mut u32) }.load(Relaxed)
    }

    /// Records the object's new address, or returns the one that another worker recorded first.
    #[inline(always)]
    pub fn forward<const PARALLEL: bool>(self, header: Header, to: Address) -> Result<(), Address> {
        if PARALLEL {
            let exchanged = word(self.0).compare_exchange(header.0, to | FORWARDED, AcqRel, Acquire);
            exchanged.map(drop).map_err(|winner| winner & !FORWARDED)
        } else {
            word(self.0).store(to | FORWARDED, Relaxed);
            Ok(())
        }
    }

    /// Copies the object's `size` bytes to free memory. Most objects take two overlapping moves and no call.
    #[inline(always)]
    pub fn copy_to(self, to: Address, header: Header, size: usize) -> Object {
        let copy = |offset: usize, bytes: usize| {
            // SAFETY: both ranges lie within `size` bytes of distinct allocations. Scripts are stopped, and the only
            // word that another worker may write, the header, is left out.
            unsafe { std::ptr::copy_nonoverlapping((self.0 + offset) as *const u8, (to + offset) as *mut u8, bytes) }
        };
        if size == MINIMUM_OBJECT_SIZE {
            copy(WORD, WORD);
        } else if size <= 40 {
            copy(WORD, 16);
            copy(size - 16, 16);
        } else if size <= 72 {
            copy(WORD, 32);
            copy(size - 32, 32);
        } else {
            copy(WORD, size - WORD);
        }
        Object(to).set_header(header);
        Object(to)
    }
}

/// How many more bytes an object of this size is given, so that [`place_in`] can start it on a cache line. Then the
/// elements of two long arrays lie alike in their lines, and a vector loop over both splits no load.
#[inline(always)]
pub(crate) fn slack(size: usize) -> usize {
    if size >= SMALLEST_ALIGNED_SIZE { CACHE_LINE - WORD } else { 0 }
}

/// Where an object of this size starts, in a block that has its [`slack`] too.
#[inline(always)]
pub(crate) fn place_in(block: Address, size: usize) -> Address {
    (block + slack(size)) & !slack(size)
}

/// Reads a reference.
#[inline(always)]
pub(crate) fn load(slot: Address) -> Address {
    word(slot).load(Acquire)
}

/// Writes a reference, without a barrier.
#[inline(always)]
pub(crate) fn store(slot: Address, value: Address) {
    word(slot).store(value, Relaxed);
}

/// Fills heap memory that belongs to the caller and holds no live object.
#[inline]
pub(crate) fn fill(start: Address, bytes: usize, value: u8) {
    // SAFETY: by the module's invariant the range is committed, and nobody else uses it.
    unsafe { std::ptr::write_bytes(start as *mut u8, value, bytes) }
}

/// Hints that `address` will soon be read.
#[inline(always)]
pub(crate) fn prefetch(address: Address) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address as *const i8);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
}

#[inline(always)]
fn word<'a>(address: Address) -> &'a AtomicUsize {
    // SAFETY: by the module's invariant the word is aligned and valid, and the reference is used at once.
    unsafe { AtomicUsize::from_ptr(address as *mut usize) }
}
