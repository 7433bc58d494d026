//! Lends managed memory to Rust as a slice.
//!
//! Compiled code ignores Rust's rules, so a slice is the memory itself only while nothing else can reach it: this
//! thread is alone, and comes to no safepoint. Otherwise it is a copy, which is written back afterwards.

use std::mem::MaybeUninit;
use std::ptr::{NonNull, slice_from_raw_parts_mut};

use super::parameters::{Claim, Parameter, Passing};
use crate::call::{ReadOnlySpan, Span};
use crate::types::raw::RawSpan;
use crate::{Blittable, Context, Error, Plain, Result};

pub(crate) enum SliceLoan<T> {
    InPlace(*mut [T]),
    /// It came from a box.
    Copied(*mut [T]),
}

/// # Safety
/// That many elements are readable, and any bits are a valid `T`. A span that a script cast may be misaligned.
pub(crate) unsafe fn snapshot<T>(first: *const T, length: usize) -> Vec<T> {
    let mut copy = Vec::<T>::with_capacity(length);
    // SAFETY: the caller's promise. A racing script can only change which bits are copied.
    unsafe {
        copy.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(first.cast(), length * size_of::<T>());
        copy.set_len(length);
    }
    copy
}

impl<T> SliceLoan<T> {
    /// # Safety
    /// As for [`snapshot`]; and if `is_exclusive`, nothing else reaches or moves the elements while this exists.
    #[inline(always)]
    pub unsafe fn new(first: *mut T, length: usize, is_exclusive: bool) -> Self {
        match length {
            0 => Self::InPlace(slice_from_raw_parts_mut(NonNull::dangling().as_ptr(), 0)),
            _ if is_exclusive && first.is_aligned() => Self::InPlace(slice_from_raw_parts_mut(first, length)),
            // SAFETY: the caller's promise.
            _ => Self::Copied(Box::into_raw(unsafe { snapshot(first, length) }.into_boxed_slice())),
        }
    }

    #[inline(always)]
    pub fn elements(&self) -> *mut [T] {
        let (Self::InPlace(elements) | Self::Copied(elements)) = *self;
        elements
    }

    /// # Safety
    /// `first` is where the elements are now.
    #[inline(always)]
    pub unsafe fn copy_back(&self, first: *mut T) {
        if let Self::Copied(copy) = *self {
            // SAFETY: the caller's promise.
            unsafe { first.cast::<u8>().copy_from_nonoverlapping(copy.cast(), copy.len() * size_of::<T>()) };
        }
    }
}

impl<T> Drop for SliceLoan<T> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Self::Copied(copy) = *self {
            // SAFETY: it came from a box.
            drop(unsafe { Box::from_raw(copy) });
        }
    }
}

/// `&[T]` or `&mut [T]`, which is `ReadOnlySpan<T>` or `Span<T>`.
pub struct Slice<T: Plain, const IS_MUTABLE: bool>(Option<(SliceLoan<MaybeUninit<T>>, *const RawSpan<T>)>);

impl<T: Plain, const IS_MUTABLE: bool> Default for Slice<T, IS_MUTABLE> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Plain, const IS_MUTABLE: bool> Slice<T, IS_MUTABLE> {
    /// # Safety
    /// As for [`Passing::acquire`].
    #[inline(always)]
    unsafe fn lend(&mut self, argument: *const RawSpan<T>, cx: &Context<'_>, is_leaf: bool) -> Result<*mut [T]> {
        // SAFETY: the caller's promise; and the elements are `T`s only once each has been validated.
        unsafe {
            let RawSpan { first, length } = argument.read();
            let loan = SliceLoan::<MaybeUninit<T>>::new(first.cast(), length as usize, is_leaf && cx.thread.is_alone());
            let elements = self.0.insert((loan, argument)).0.elements();
            match (*elements).iter().all(|element| T::is_valid(element.as_ptr())) {
                true => Ok(elements as *mut [T]),
                false => Err(Error::throw("System.ArgumentException", "The span holds a value that is not valid.")),
            }
        }
    }
}

impl<T: Plain, const IS_MUTABLE: bool> Drop for Slice<T, IS_MUTABLE> {
    #[inline(always)]
    fn drop(&mut self) {
        if let (true, Some((loan, argument))) = (IS_MUTABLE, &self.0) {
            // SAFETY: the argument is still current.
            unsafe { loan.copy_back(argument.read().first.cast()) };
        }
    }
}

macro_rules! slices {
    ($($is_mutable:literal => $slot:ident<$bound:ident>, $item:ty, $borrow:ident;)*) => {$(
        impl<'a, T: $bound> Parameter for $item {
            type Passing = Slice<T, $is_mutable>;
        }

        // SAFETY: it only borrows or copies.
        unsafe impl<T: $bound> Passing for Slice<T, $is_mutable> {
            type Slot = $slot<T>;
            type Item<'a, 's> = $item;

            #[inline(always)]
            unsafe fn claim(argument: *const RawSpan<T>) -> Option<Claim> {
                // SAFETY: the caller's promise.
                let RawSpan { first, length } = unsafe { argument.read() };
                Claim::of(first, length as usize, $is_mutable)
            }

            #[inline(always)]
            unsafe fn acquire<'a, 's>(
                &'a mut self,
                argument: *const RawSpan<T>,
                cx: &mut Context<'s>,
                is_leaf: bool,
            ) -> Result<$item> {
                // SAFETY: the caller's promise; and the claims keep other arguments from overlapping a mutable slice.
                unsafe { self.lend(argument, cx, is_leaf).map(|elements| elements.$borrow().unwrap_unchecked()) }
            }
        }
    )*};
}

slices! {
    false => ReadOnlySpan<Plain>, &'a [T], as_ref;
    true => Span<Blittable>, &'a mut [T], as_mut;
}
