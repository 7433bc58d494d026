//! Memory of the host's that goes with an object.
//!
//! This is cheaper than a finalizer: the object is not brought back, and no managed code runs.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use crate::{Object, Thread, Vm};

/// The start of a block that an object owns.
#[repr(C)]
pub struct Attachment {
    release: unsafe fn(*const Attachment, &Vm),
    /// How many objects own it beside one. A reload gives an object's copy a share.
    sharers: AtomicUsize,
}

impl Attachment {
    /// `release` frees the block. It is called once, with no access to the heap, and must not unwind.
    #[inline]
    pub fn new(release: unsafe fn(*const Attachment, &Vm)) -> Self {
        Self { release, sharers: 0.into() }
    }
}

impl Thread {
    /// Has a block released on the finalizer thread once an object is gone for good, or else with the machine.
    ///
    /// # Safety
    /// The object is current. The block stays valid until it is released, which any thread may do.
    #[inline]
    pub unsafe fn attach(&self, object: Object, block: *const Attachment) {
        // SAFETY: the caller's promise; and this thread is running.
        unsafe { self.vm().heap.attach(object.address(), block as usize) }
    }

    /// Keeps a block, unless that is null, until another object is gone too.
    ///
    /// # Safety
    /// The object is current, and the block is attached to one that is alive.
    pub(crate) unsafe fn share_attachment(&self, object: Object, block: *const Attachment) {
        // SAFETY: the caller's promise.
        unsafe {
            if let Some(attachment) = block.as_ref() {
                attachment.sharers.fetch_add(1, Relaxed);
                self.attach(object, block);
            }
        }
    }

    /// Releases the blocks of dead objects. The host's code may take long, so nothing waits for it meanwhile.
    pub(crate) fn release_dead_attachments(&mut self) {
        let (vm, dead) = (self.vm(), self.vm().heap.take_dead_attachments());
        if !dead.is_empty() {
            self.outside(|| release_all(dead, vm));
        }
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        release_all(self.heap.take_all_attachments(), self);
    }
}

fn release_all(blocks: Vec<usize>, vm: &Vm) {
    for block in blocks.into_iter().map(|token| token as *const Attachment) {
        // SAFETY: `attach` was promised a valid block, and the heap gives it back once for each owner.
        unsafe {
            if (*block).sharers.fetch_update(AcqRel, Acquire, |sharers| sharers.checked_sub(1)).is_err() {
                ((*block).release)(block, vm);
            }
        }
    }
}
