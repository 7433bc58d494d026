//! Makes, reads, writes and borrows managed arrays.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use crate::context::{ARRAY_DATA, length_of};
use crate::convert::Room;
use crate::host::SliceLoan;
use crate::types::raw::Raw;
use crate::{Array, Blittable, Context, Error, FromManaged, IntoManaged, Local, ManagedType, Result, Typed, Value};

type RawOf<T> = <<T as Typed>::Managed as ManagedType>::Raw;

impl<'s> Context<'s> {
    /// Makes a `T[]` of converted items: `cx.array::<f32, _>([1.0, 2.0])`.
    pub fn array<T, Items>(&mut self, items: Items) -> Result<Local<'s, Array<T>>>
    where
        T: Typed + ?Sized + 'static,
        Items: IntoIterator<Item: IntoManaged<T::Managed>, IntoIter: ExactSizeIterator>,
    {
        let items = items.into_iter();
        let array = self.zeroed_array::<T>(items.len())?;
        for (index, item) in (0..array.len()).zip(items) {
            // SAFETY: the index is in range, and the array's elements are exactly `T`s.
            unsafe { array.store(self, index, item, T::Managed::BY_NAME)? };
        }
        Ok(array)
    }

    /// Makes a `T[]` of zeros or nulls.
    pub fn zeroed_array<T: Typed + ?Sized + 'static>(&mut self, length: usize) -> Result<Local<'s, Array<T>>> {
        let ty = self.loaded_type::<Array<T::Managed>>()?;
        if T::Managed::BY_NAME {
            self.keep_loaded(ty.unit);
        }
        let array = self.new_array(ty, length)?;
        // SAFETY: it is such an array, and is current.
        Ok(unsafe { Local::new(self.root(array)) })
    }
}

impl<T: Typed + ?Sized + 'static> Local<'_, Array<T>> {
    /// The number of elements.
    #[inline]
    pub fn len(self) -> usize {
        // SAFETY: it is an array, and its address is current.
        unsafe { length_of(self.address()) }
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Reads an element.
    #[inline]
    pub fn get<'c>(self, cx: &mut Context<'c>, index: usize) -> Result<T::Value<'c>>
    where
        T: FromManaged,
    {
        self.check_range(index, 1)?;
        // SAFETY: the index is in range.
        unsafe { self.load(cx, index) }
    }

    /// Writes an element.
    #[inline]
    pub fn set(self, cx: &mut Context<'_>, index: usize, value: impl IntoManaged<T::Managed>) -> Result<()> {
        self.check_range(index, 1)?;
        // SAFETY: the index is in range. An array of references may really be one of a narrower type, so it is checked.
        unsafe { self.store(cx, index, value, T::Managed::BY_NAME || RawOf::<T>::IS_REFERENCE) }
    }

    /// Copies the elements out. It fails if the copies would take more than the runtime's memory limit.
    pub fn to_vec<'c>(self, cx: &mut Context<'c>) -> Result<Vec<T::Value<'c>>>
    where
        T: FromManaged,
    {
        let mut room = Room::new(cx);
        room.take(self.len() * size_of::<T::Value<'c>>())?;
        let mut items = Vec::with_capacity(self.len());
        for index in 0..self.len() {
            // SAFETY: the index is in range.
            room.take(T::held_bytes(items.push_mut(unsafe { self.load(cx, index)? })))?;
        }
        Ok(items)
    }

    #[inline(always)]
    fn element(self, index: usize) -> *mut RawOf<T> {
        self.address().at::<RawOf<T>>(ARRAY_DATA).wrapping_add(index)
    }

    #[inline]
    fn check_range(self, start: usize, count: usize) -> Result<()> {
        if start.checked_add(count).is_some_and(|end| end <= self.len()) {
            return Ok(());
        }
        Err(Error::throw("System.IndexOutOfRangeException", "Index was outside the bounds of the array."))
    }

    /// # Safety
    /// The index is in range.
    #[inline(always)]
    unsafe fn load<'c>(self, cx: &mut Context<'c>, index: usize) -> Result<T::Value<'c>>
    where
        T: FromManaged,
    {
        // SAFETY: the caller's promise.
        unsafe { super::field::load::<T>(self.element(index), cx) }
    }

    /// # Safety
    /// The index is in range, and any `T` fits the array unless it is to be checked.
    #[inline(always)]
    unsafe fn store(
        self,
        cx: &mut Context<'_>,
        index: usize,
        value: impl IntoManaged<T::Managed>,
        check: bool,
    ) -> Result<()> {
        cx.releasing_roots(false, |cx| {
            let value: Value<T::Managed> = value.into_managed(cx)?;
            // SAFETY: the caller's promise. The array's address is read after the last safepoint.
            unsafe {
                if check && let Some(element) = cx.vm().type_of(self.address().object()).element {
                    cx.check_store(&value, element)?;
                }
                value.raw().store(self.element(index), cx);
            }
            Ok(())
        })
    }
}

impl<T: Blittable> Local<'_, Array<T>> {
    /// Borrows the elements. Nothing is copied unless another thread is inside the runtime.
    pub fn as_slice<'a>(self, cx: &'a Context<'_>) -> Cow<'a, [T]> {
        let (first, length) = (self.element(0).cast::<T>(), self.len());
        // SAFETY: while the context is borrowed, this thread neither moves nor writes an object, and it stays alone.
        unsafe {
            match cx.thread.is_alone() {
                true => Cow::Borrowed(std::slice::from_raw_parts(first, length)),
                false => Cow::Owned(crate::host::snapshot(first, length)),
            }
        }
    }

    /// Borrows the elements to change them. If another thread is inside the runtime, they are copied out and back.
    pub fn as_mut_slice<'a>(self, cx: &'a mut Context<'_>) -> SliceMut<'a, T> {
        // SAFETY: the loan ends before the context can be used again, and every access to elements needs that.
        let loan = unsafe { SliceLoan::new(self.element(0).cast(), self.len(), cx.thread.is_alone()) };
        SliceMut { first: self.element(0).cast(), loan, context: PhantomData }
    }

    /// Copies elements out, from `start` until `destination` is full.
    pub fn read(self, _cx: &Context<'_>, start: usize, destination: &mut [T]) -> Result<()> {
        self.check_range(start, destination.len())?;
        // SAFETY: the range is in the array, and any bits are valid.
        unsafe { destination.as_mut_ptr().copy_from_nonoverlapping(self.element(start).cast(), destination.len()) };
        Ok(())
    }

    /// Copies elements in, from `start` on.
    pub fn write(self, _cx: &mut Context<'_>, start: usize, source: &[T]) -> Result<()> {
        self.check_range(start, source.len())?;
        // SAFETY: the range is in the array, which holds no references, and nothing is borrowed from it.
        unsafe { self.element(start).cast::<T>().copy_from_nonoverlapping(source.as_ptr(), source.len()) };
        Ok(())
    }
}

/// The elements of a managed array, borrowed by [`Local::as_mut_slice`].
pub struct SliceMut<'a, T: Blittable> {
    first: *mut T,
    loan: SliceLoan<T>,
    context: PhantomData<&'a mut ()>,
}

impl<T: Blittable> Deref for SliceMut<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the loan is this value's alone.
        unsafe { &*self.loan.elements() }
    }
}

impl<T: Blittable> DerefMut for SliceMut<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: the loan is this value's alone.
        unsafe { &mut *self.loan.elements() }
    }
}

impl<T: Blittable> Drop for SliceMut<'_, T> {
    fn drop(&mut self) {
        // SAFETY: the array has not moved, as the context is still borrowed.
        unsafe { self.loan.copy_back(self.first) };
    }
}
