//! A thread's stack of roots, for the references that Rust holds across safepoints.

use std::cell::{Cell, UnsafeCell};
use std::ptr::NonNull;

use crate::{Object, Thread};

const CHUNK: usize = 128;

/// A root: a word that holds null or a reference, and that the collector keeps current. It is good until its scope
/// ends; one that is a native's argument, until the native returns.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Local(NonNull<usize>);

impl Local {
    /// # Safety
    /// The word is a root for as long as the result is used.
    #[inline]
    pub unsafe fn at(word: *mut usize) -> Local {
        // SAFETY: a root has an address.
        Local(unsafe { NonNull::new_unchecked(word) })
    }

    #[inline]
    pub fn get(self) -> Option<Object> {
        // SAFETY: see the type's invariant.
        unsafe { Object::from_word(self.0.read()) }
    }

    #[inline]
    pub fn set(self, object: Option<Object>) {
        // SAFETY: see the type's invariant.
        unsafe { self.0.write(Object::to_word(object)) }
    }

    /// The object of a root that is known not to be null.
    #[inline]
    pub fn object(self) -> Object {
        self.get().expect("a root that is not null")
    }
}

/// The words are in chunks, so that they keep their addresses as the stack grows.
#[derive(Default)]
pub(crate) struct Locals {
    length: Cell<usize>,
    #[expect(clippy::vec_box, reason = "the chunks must not move")]
    chunks: UnsafeCell<Vec<Box<[Cell<usize>; CHUNK]>>>,
}

impl Locals {
    #[inline]
    fn push(&self, word: usize) -> Local {
        let index = self.length.replace(self.length.get() + 1);
        // SAFETY: no other borrow of the list outlives a method of this type.
        let chunks = unsafe { &mut *self.chunks.get() };
        if index / CHUNK == chunks.len() {
            Self::grow(chunks);
        }
        let slot = &chunks[index / CHUNK][index % CHUNK];
        slot.set(word);
        Local(NonNull::from(slot).cast())
    }

    #[cold]
    #[inline(never)]
    #[expect(clippy::vec_box, reason = "the chunks must not move")]
    fn grow(chunks: &mut Vec<Box<[Cell<usize>; CHUNK]>>) {
        chunks.push(Box::new([const { Cell::new(0) }; CHUNK]));
    }

    #[inline]
    pub fn truncate(&self, length: usize) {
        // Most calls make no root, and a store here would chain each of them to the one before.
        if self.length.get() > length {
            self.length.set(length);
        }
    }

    pub fn for_each(&self, visit: impl FnMut(*mut usize)) {
        // SAFETY: the thread is stopped, so it is in none of the other methods.
        let chunks = unsafe { &*self.chunks.get() };
        chunks.iter().flat_map(|chunk| chunk.iter()).take(self.length.get()).map(Cell::as_ptr).for_each(visit);
    }
}

impl Thread {
    /// Makes a root in the innermost scope.
    #[inline]
    pub fn root(&self, object: impl Into<Option<Object>>) -> Local {
        self.context().locals.push(Object::to_word(object.into()))
    }

    /// How many roots the thread has. [`Thread::release_roots`] goes back to that.
    #[inline]
    pub fn root_count(&self) -> usize {
        self.context().locals.length.get()
    }

    /// Ends all roots but the first `count`.
    #[inline]
    pub fn release_roots(&self, count: usize) {
        self.context().locals.truncate(count);
    }

    /// Ends the roots that `work` makes when it returns.
    #[inline]
    pub fn scope<R>(&mut self, work: impl FnOnce(&mut Thread) -> R) -> R {
        let count = self.root_count();
        let result = work(self);
        self.release_roots(count);
        result
    }
}
