//! What the collector knows about a type: how big its objects are, and where they hold references.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::object::{Address, MINIMUM_OBJECT_SIZE, Object, WORD};

/// The layout of one type's objects. Every entry of the type arena starts with one.
#[derive(Debug)]
#[repr(C)]
pub struct Shape {
    /// The size of an object, or the offset of an array's first element.
    base_size: u32,
    /// Zero unless this is an array or a string.
    element_size: u32,
    keeper: AtomicUsize,
    references: References,
}

#[derive(Debug)]
#[repr(u8)]
enum References {
    /// Bit `n` is set if word `n` of the object is a reference. Also describes arrays without references.
    Mask(u64),
    /// Offsets from the start of an object that is too big for a mask.
    Fields(Box<[u32]>),
    EveryElement,
    /// Offsets from the start of each element.
    WithinElements(Box<[u32]>),
}

impl Shape {
    /// A class or a box of `size` bytes, with references at `reference_offsets`. Both count the header.
    ///
    /// # Panics
    /// If an offset is misaligned, in the header or outside the object.
    pub fn object(size: u32, reference_offsets: &[u32]) -> Shape {
        let base_size = size.next_multiple_of(WORD as u32).max(MINIMUM_OBJECT_SIZE as u32);
        assert_slots_within(reference_offsets, WORD as u32..base_size);
        let references = if reference_offsets.iter().all(|&offset| offset / 8 < u64::BITS) {
            References::Mask(reference_offsets.iter().fold(0, |mask, offset| mask | 1 << (offset / 8)))
        } else {
            References::Fields(reference_offsets.into())
        };
        Shape { base_size, element_size: 0, keeper: AtomicUsize::new(0), references }
    }

    /// An array or a string whose elements start at `data_offset`. `reference_offsets` count from an element's start.
    ///
    /// # Panics
    /// If elements are empty or overlap the length, or if a reference would be misaligned or outside its element.
    pub fn array(data_offset: u32, element_size: u32, reference_offsets: &[u32]) -> Shape {
        assert!(element_size > 0 && data_offset >= 12, "elements have a size and follow the length");
        assert_slots_within(reference_offsets, 0..element_size);
        assert!(reference_offsets.is_empty() || (data_offset | element_size).is_multiple_of(8), "misaligned elements");
        let references = match reference_offsets.len() {
            0 => References::Mask(0),
            count if count * WORD == element_size as usize => References::EveryElement,
            _ => References::WithinElements(reference_offsets.into()),
        };
        Shape { base_size: data_offset, element_size, keeper: AtomicUsize::new(0), references }
    }

    /// Makes every object of this shape keep `keeper` alive, which is how objects hold on to their load unit.
    ///
    /// # Safety
    /// `keeper` comes from [`Heap::allocate_fixed`](crate::Heap::allocate_fixed), no object has this shape yet, and
    /// none is given it once the keeper has died.
    pub unsafe fn set_keeper(&self, keeper: Address) {
        self.keeper.store(keeper, Relaxed);
    }

    /// The bytes that an object takes. `length` is ignored unless this is an array.
    ///
    /// An array has at least one spare byte, so a pointer just past its last element still points into it.
    #[inline]
    pub fn size(&self, length: u32) -> usize {
        if self.is_array() {
            (self.base_size as usize + length as usize * self.element_size as usize + WORD) & !(WORD - 1)
        } else {
            self.base_size as usize
        }
    }

    /// Whether objects have a length.
    #[inline]
    pub fn is_array(&self) -> bool {
        self.element_size != 0
    }

    /// Whether objects can refer to others.
    #[inline]
    pub fn has_references(&self) -> bool {
        !matches!(self.references, References::Mask(0))
    }

    #[inline]
    pub(crate) fn keeper(&self) -> Address {
        self.keeper.load(Relaxed)
    }

    /// The size of `object`, which has this shape.
    #[inline(always)]
    pub(crate) fn size_of(&self, object: Object) -> usize {
        if self.is_array() { self.size(object.length()) } else { self.base_size as usize }
    }

    /// Visits the address of every reference in `object`, which has this shape.
    #[inline(always)]
    pub(crate) fn for_each_slot(&self, object: Object, mut visit: impl FnMut(Address)) {
        if let References::Mask(mut mask) = self.references {
            while mask != 0 {
                visit(object.address() + mask.trailing_zeros() as usize * WORD);
                mask &= mask - 1;
            }
        } else {
            self.for_each_slot_within(object, 0..usize::MAX, visit);
        }
    }

    /// Visits those references of `object` whose addresses lie in `window`.
    #[inline]
    pub(crate) fn for_each_slot_within(&self, object: Object, window: Range<Address>, mut visit: impl FnMut(Address)) {
        let start = object.address();
        let data = start + self.base_size as usize;
        let stride = self.element_size as usize;
        let data_end = || window.end.min(data + object.length() as usize * stride);
        let mut visit_if_within = |slot| {
            if window.contains(&slot) {
                visit(slot);
            }
        };
        match &self.references {
            &References::Mask(mut mask) => {
                while mask != 0 {
                    visit_if_within(start + mask.trailing_zeros() as usize * WORD);
                    mask &= mask - 1;
                }
            }
            References::Fields(offsets) => offsets.iter().for_each(|&offset| visit_if_within(start + offset as usize)),
            References::EveryElement => (data.max(window.start)..data_end()).step_by(WORD).for_each(visit),
            References::WithinElements(offsets) => {
                let mut element = data + window.start.saturating_sub(data) / stride * stride;
                let end = data_end();
                while element < end {
                    offsets.iter().for_each(|&offset| visit_if_within(element + offset as usize));
                    element += stride;
                }
            }
        }
    }
}

fn assert_slots_within(offsets: &[u32], bounds: Range<u32>) {
    let fits = |&offset: &u32| offset.is_multiple_of(8) && bounds.contains(&offset) && bounds.end - offset >= 8;
    assert!(offsets.iter().all(fits), "a reference is misaligned or out of bounds");
}
