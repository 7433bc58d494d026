//! Arrays that stay at one address.

use std::fmt;

use claret_vm::gc::HandleKind;

use super::global::Lasting;
use crate::context::ARRAY_DATA;
use crate::{Array, Blittable, Context, Local, Result};

/// Keeps a managed `T[]` alive and at one address, so that native code can hold a pointer to it between calls.
///
/// Pinning gives no exclusive access: scripts can still write the array. So this hands out copies and a raw pointer,
/// and [`Local::as_slice`] lends a reference for as long as no script can run.
pub struct Pinned<T: Blittable> {
    array: Lasting<Array<T>>,
    first: usize,
    length: usize,
}

impl<T: Blittable> Local<'_, Array<T>> {
    /// Keeps the array in place until the result and its clones are dropped.
    pub fn pin(self, cx: &Context<'_>) -> Pinned<T> {
        Pinned {
            array: Lasting::new(HandleKind::Pinned, self, cx),
            first: self.address().0 + ARRAY_DATA,
            length: self.len(),
        }
    }
}

impl<T: Blittable> Pinned<T> {
    /// The first element. The pointer is valid for as long as both this handle and its runtime exist.
    pub fn as_ptr(&self) -> *mut T {
        self.first as *mut T
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.length
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// A handle for the current scope, to pass to a script. It fails if the array belongs to another runtime.
    pub fn to_local<'s>(&self, cx: &Context<'s>) -> Result<Local<'s, Array<T>>> {
        // SAFETY: pinning keeps the array alive.
        unsafe { self.array.to_local(cx) }
    }

    /// Reads an element.
    pub fn get(&self, cx: &mut Context<'_>, index: usize) -> Result<T> {
        cx.scope(|cx| self.to_local(cx)?.get(cx, index))
    }

    /// Writes an element.
    pub fn set(&self, cx: &mut Context<'_>, index: usize, value: T) -> Result<()> {
        cx.scope(|cx| self.to_local(cx)?.set(cx, index, value))
    }

    /// Copies elements out, from `start` until `destination` is full.
    pub fn read(&self, cx: &mut Context<'_>, start: usize, destination: &mut [T]) -> Result<()> {
        cx.scope(|cx| self.to_local(cx)?.read(cx, start, destination))
    }

    /// Copies elements in, from `start` on.
    pub fn write(&self, cx: &mut Context<'_>, start: usize, source: &[T]) -> Result<()> {
        cx.scope(|cx| self.to_local(cx)?.write(cx, start, source))
    }
}

impl<T: Blittable> Clone for Pinned<T> {
    fn clone(&self) -> Self {
        Self { array: self.array.clone(), ..*self }
    }
}

impl<T: Blittable> fmt::Debug for Pinned<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Pinned<{}>({} at {:p})", std::any::type_name::<T>(), self.length, self.as_ptr())
    }
}
