//! A reference to a managed object, and the object's header.
//!
//! The header's low half is the type's id. Its high half holds three flags and the identity hash, which is zero until
//! it is first asked for.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use claret_jit::abi::object;

/// A thread holds the object's monitor.
pub(crate) const LOCKED: u32 = 1 << 31;
/// Another thread may be waiting for that monitor.
pub(crate) const CONTENDED: u32 = 1 << 30;
pub(crate) const FINALIZER_SUPPRESSED: u32 = 1 << 29;
/// The object has left the finalizer queue, and has not been registered again.
pub(crate) const FINALIZED: u32 = 1 << 28;
pub(crate) const HASH: u32 = FINALIZED - 1;

/// The address of an object. It is good until its thread's next safepoint, which may move the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Object(NonZeroUsize);

impl Object {
    /// # Safety
    /// The word is null or a current reference.
    #[inline]
    pub unsafe fn from_word(word: usize) -> Option<Object> {
        NonZeroUsize::new(word).map(Object)
    }

    #[inline]
    pub fn to_word(object: Option<Object>) -> usize {
        object.map_or(0, Object::address)
    }

    /// Reads a reference as one word.
    ///
    /// # Safety
    /// `place` is a variable of a reference type, and the calling thread is running.
    #[inline]
    pub unsafe fn load(place: usize) -> Option<Object> {
        // SAFETY: the caller's promise. Reads through the reference depend on its value, which orders them.
        unsafe { Object::from_word(AtomicUsize::from_ptr(place as *mut usize).load(Relaxed)) }
    }

    #[inline]
    pub fn address(self) -> usize {
        self.0.get()
    }

    #[inline]
    pub fn type_id(self) -> u32 {
        // SAFETY: every object has a header.
        unsafe { self.field::<u32>(object::TYPE_ID as u32).read() }
    }

    /// The address of what lies at an offset from the object's start.
    #[inline]
    pub fn field<T>(self, offset: u32) -> *mut T {
        (self.address() + offset as usize) as *mut T
    }

    /// The first field, or the value in a box.
    #[inline]
    pub fn data<T>(self) -> *mut T {
        self.field(object::FIELDS as u32)
    }

    /// The first element of a one-dimensional array.
    #[inline]
    pub fn elements<T>(self) -> *mut T {
        self.field(object::array_data(1) as u32)
    }

    /// # Safety
    /// The object is an array or a string.
    #[inline]
    pub unsafe fn length(self) -> u32 {
        // SAFETY: the caller's promise.
        unsafe { self.field::<u32>(object::LENGTH as u32).read() }
    }

    /// # Safety
    /// The object is a string, and the result is not used after a safepoint.
    #[inline]
    pub unsafe fn chars<'a>(self) -> &'a [u16] {
        // SAFETY: the caller's promise.
        unsafe { std::slice::from_raw_parts(self.field(object::STRING_DATA as u32), self.length() as usize) }
    }

    /// The high half of the header.
    #[inline]
    pub(crate) fn state(&self) -> &AtomicU32 {
        // SAFETY: every object has a header, whose high half is only used atomically.
        unsafe { AtomicU32::from_ptr(self.field(4)) }
    }
}
