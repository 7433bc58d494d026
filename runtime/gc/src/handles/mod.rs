//! Handles: references that the host holds, and that the collector updates.

pub(crate) mod table;
pub(crate) mod weak;

use std::ptr::NonNull;
use std::sync::Arc;

use parking_lot::Mutex;

use self::table::{Entry, Role, Table};
use crate::heap::Heap;
use crate::object::Address;

/// How a handle holds its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleKind {
    /// Keeps it alive.
    Strong,
    /// Keeps it alive and in place.
    Pinned,
    /// Becomes null when the target is unreachable, before its finalizer runs.
    WeakShort,
    /// Becomes null when the target is gone for good, after any finalizer.
    WeakLong,
    /// Like `WeakLong`, and keeps a second object alive for as long as the target is.
    Dependent,
}

/// An entry in a heap's handle table. It can be dropped on any thread at any time, and is null once the heap is gone.
///
/// An address read from it is good until the reading thread's next safepoint.
pub struct Handle {
    table: Arc<Mutex<Table>>,
    entry: NonNull<Entry>,
    index: u32,
    kind: HandleKind,
}

// SAFETY: the entry is made of atomics, and `table` keeps it allocated.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

impl Handle {
    /// How the handle holds its target.
    #[inline]
    pub fn kind(&self) -> HandleKind {
        self.kind
    }

    /// The target, or null.
    #[inline]
    pub fn get(&self) -> Address {
        self.entry().target()
    }

    /// The object that a dependent handle keeps alive, or null.
    #[inline]
    pub fn secondary(&self) -> Address {
        self.entry().secondary()
    }

    /// Where the target is stored, for compiled code to load. It stays the same for the handle's life.
    pub fn slot(&self) -> *const Address {
        self.entry().target_slot()
    }

    /// Changes the target.
    ///
    /// # Safety
    /// `target` is null or an object of the handle's heap, and no pause can begin during the call.
    pub unsafe fn set(&self, target: Address) {
        self.table.lock().note_write(self.index);
        self.entry().set_target(target);
    }

    /// Changes the target without taking the table's lock.
    ///
    /// # Safety
    /// As for [`Handle::set`]; and the target is null, or the handle was made or set since the last pause.
    #[inline]
    pub unsafe fn set_again(&self, target: Address) {
        self.entry().set_target(target);
    }

    /// Changes what a dependent handle keeps alive. Other kinds ignore it.
    ///
    /// # Safety
    /// As for [`Handle::set`].
    pub unsafe fn set_secondary(&self, secondary: Address) {
        if self.kind == HandleKind::Dependent {
            self.table.lock().note_write(self.index);
            self.entry().set_secondary(secondary);
        }
    }

    #[inline]
    fn entry(&self) -> &Entry {
        // SAFETY: `table` keeps its segments allocated and in place.
        unsafe { self.entry.as_ref() }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.table.lock().release(self.index);
    }
}

impl std::fmt::Debug for Handle {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{:?}({:#x})", self.kind, self.get())
    }
}

impl Heap {
    /// Makes a handle.
    ///
    /// # Safety
    /// `target` is null or an object of this heap, and no pause can begin during the call.
    pub unsafe fn new_handle(&self, kind: HandleKind, target: Address) -> Handle {
        let role = match kind {
            HandleKind::Strong => Role::Strong,
            HandleKind::Pinned => Role::Pinned,
            HandleKind::WeakShort => Role::WeakShort,
            HandleKind::WeakLong => Role::WeakLong,
            HandleKind::Dependent => Role::Dependent,
        };
        let mut table = self.shared.handles.lock();
        let index = table.insert(role, target);
        Handle { table: Arc::clone(&self.shared.handles), entry: NonNull::from(table.entry(index)), index, kind }
    }

    /// Makes a handle that keeps `secondary` alive for as long as `primary` is.
    ///
    /// # Safety
    /// As for [`Heap::new_handle`], for both objects.
    pub unsafe fn new_dependent_handle(&self, primary: Address, secondary: Address) -> Handle {
        // SAFETY: the caller's promise is the same.
        let handle = unsafe { self.new_handle(HandleKind::Dependent, primary) };
        handle.entry().set_secondary(secondary);
        handle
    }

    /// Whether `handle` was made by this heap.
    #[inline]
    pub fn owns(&self, handle: &Handle) -> bool {
        Arc::ptr_eq(&self.shared.handles, &handle.table)
    }

    /// Has `object` queued for finalization, once, when it becomes unreachable.
    ///
    /// # Safety
    /// `object` is an object of this heap, and no pause can begin during the call.
    pub unsafe fn register_finalizer(&self, object: Address) {
        self.shared.handles.lock().insert(Role::Finalizable, object);
    }

    /// Takes the next object that waits for its finalizer. The caller must root it before its next safepoint.
    pub fn next_finalizable(&self) -> Option<Address> {
        self.shared.handles.lock().next_ready()
    }

    /// Has `token` reported once `object` is gone for good. This is cheaper than a finalizer, and revives nothing.
    ///
    /// # Safety
    /// As for [`Heap::register_finalizer`].
    pub unsafe fn attach(&self, object: Address, token: usize) {
        self.shared.handles.lock().attach(object, token);
    }

    /// Takes the tokens of the objects that have died.
    pub fn take_dead_attachments(&self) -> Vec<usize> {
        std::mem::take(&mut self.shared.handles.lock().dead_tokens)
    }

    /// Takes every token, of the living too, for shutting down.
    pub fn take_all_attachments(&self) -> Vec<usize> {
        let mut table = self.shared.handles.lock();
        let living: Vec<u32> =
            table.all_entries().filter(|entry| entry.1 == Role::Attached).map(|entry| entry.0).collect();
        living.into_iter().for_each(|index| table.detach(index));
        std::mem::take(&mut table.dead_tokens)
    }

    /// How many objects wait for their finalizers.
    pub fn pending_finalizers(&self) -> usize {
        self.shared.handles.lock().ready_count()
    }
}
