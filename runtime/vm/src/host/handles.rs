//! The host's lasting handles. A thread keeps a few that it has dropped, so that making the next takes no lock.

use std::ptr::NonNull;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use claret_gc::{Handle, HandleKind};

use crate::{Object, Thread};

const MAX_SPARE: usize = 64;

/// A shared entry in a heap's table of handles. It can be cloned and dropped on any thread, even after its heap.
pub struct Lasting(NonNull<Node>);

pub(crate) struct Node {
    owners: AtomicUsize,
    handle: Handle,
    /// How many pauses there had been when the table was last told of a write to the handle.
    noted: u64,
}

// SAFETY: while a node is shared, only its atomics change.
unsafe impl Send for Lasting {}
// SAFETY: likewise.
unsafe impl Sync for Lasting {}

impl Thread {
    /// # Safety
    /// The object is current.
    #[inline]
    pub unsafe fn new_lasting(&self, kind: HandleKind, object: Object) -> Lasting {
        let (vm, address) = (self.vm(), object.address());
        let pauses = vm.pauses.load(Relaxed);
        let spare = if kind == HandleKind::Strong { self.context().spare_handles.borrow_mut().pop() } else { None };
        // SAFETY: the caller's promise; and this thread is running, so no pause can begin.
        let node = unsafe {
            match spare {
                Some(mut node) => {
                    if node.noted == pauses {
                        node.handle.set_again(address)
                    } else {
                        node.handle.set(address)
                    }
                    node.noted = pauses;
                    node
                }
                None => Box::new(Node { owners: 1.into(), handle: vm.heap.new_handle(kind, address), noted: pauses }),
            }
        };
        Lasting(NonNull::from(Box::leak(node)))
    }
}

impl Lasting {
    #[inline]
    pub fn handle(&self) -> &Handle {
        &self.node().handle
    }

    #[inline]
    fn node(&self) -> &Node {
        // SAFETY: this is one of its owners.
        unsafe { self.0.as_ref() }
    }
}

impl Clone for Lasting {
    fn clone(&self) -> Self {
        self.node().owners.fetch_add(1, Relaxed);
        Self(self.0)
    }
}

impl Drop for Lasting {
    #[inline]
    fn drop(&mut self) {
        if self.node().owners.load(Acquire) != 1 && self.node().owners.fetch_sub(1, AcqRel) != 1 {
            return;
        }
        // SAFETY: this was the last owner.
        let mut node = unsafe { Box::from_raw(self.0.as_ptr()) };
        let is_home = |thread: &Thread| node.handle.kind() == HandleKind::Strong && thread.vm().heap.owns(&node.handle);
        if let Some(thread) = Thread::if_running().filter(is_home)
            && let mut spare = thread.context().spare_handles.borrow_mut()
            && spare.len() < MAX_SPARE
        {
            *node.owners.get_mut() = 1;
            // SAFETY: this thread is running, and the table need not be told of a null.
            unsafe { node.handle.set_again(0) };
            spare.push(node);
        }
    }
}
