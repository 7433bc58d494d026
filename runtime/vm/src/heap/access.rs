//! What compiling does with the heap. It is done by running threads, and by a background thread that is not one of the
//! world's and so is never stopped.

use claret_jit::LoadError;
use parking_lot::{Mutex, MutexGuard};

use crate::failure::memory_limit;
use crate::{Object, Thread, TypeHandle, Vm};

/// The collector holds this once the world has stopped. A running thread may therefore wait for a thread that wants it.
#[derive(Default)]
pub(crate) struct PauseLock(Mutex<()>);

/// Proof that no collection runs while it lives.
///
/// Its holder makes immovable objects, and reads headers and lengths, but no object's contents. So it is no company for a
/// thread that believes itself [alone](Thread::is_alone).
pub(crate) struct HeapAccess<'a> {
    pub vm: &'a Vm,
    _between_pauses: Option<MutexGuard<'a, ()>>,
}

impl Vm {
    /// Waits for a pause to end, and holds off the next. Keep it briefly.
    pub(crate) fn between_pauses(&self) -> HeapAccess<'_> {
        HeapAccess { vm: self, _between_pauses: Some(self.pause_lock.0.lock()) }
    }
}

impl Thread {
    #[inline]
    pub(crate) fn heap_access(&self) -> HeapAccess<'_> {
        HeapAccess { vm: self.vm(), _between_pauses: None }
    }
}

impl HeapAccess<'_> {
    /// An object that never moves.
    pub fn new_fixed(&self, ty: TypeHandle, length: u32) -> Result<Object, LoadError> {
        // SAFETY: the type is loaded, and no pause is in progress.
        unsafe { self.vm.heap.allocate_fixed(ty.id(), length).ok().and_then(|word| Object::from_word(word)) }
            .ok_or_else(memory_limit)
    }
}
