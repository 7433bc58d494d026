//! Pointers to what the loader owns.

use std::ops::Deref;
use std::ptr::NonNull;

/// Points to metadata that lasts as long as its load unit: until the virtual machine is dropped, or the unit has been
/// [retired](crate::Vm::retire) and nothing refers to it. Whoever keeps one for longer than a call keeps its unit's
/// [keeper](crate::Vm::keeper) too.
#[derive(Debug)]
#[repr(transparent)]
pub struct Loaded<T>(NonNull<T>);

impl<T> Loaded<T> {
    pub(crate) fn new(owned: &T) -> Self {
        Self(NonNull::from(owned))
    }

    /// # Safety
    /// The address came from [`Loaded::address`], and the unit is still loaded.
    pub(crate) unsafe fn at(address: usize) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { NonNull::new_unchecked(address as *mut T) })
    }

    pub fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    /// The target, for as long as the caller knows its unit to be loaded.
    #[inline]
    pub(crate) fn get<'unit>(self) -> &'unit T {
        // SAFETY: see the type's invariant.
        unsafe { self.0.as_ref() }
    }
}

impl<T> Deref for Loaded<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.get()
    }
}

impl<T> Clone for Loaded<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Loaded<T> {}

impl<T> PartialEq for Loaded<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Loaded<T> {}

// SAFETY: it is a shared reference, to metadata that is immutable or atomic.
unsafe impl<T> Send for Loaded<T> {}
// SAFETY: likewise.
unsafe impl<T> Sync for Loaded<T> {}
