//! Memory of the host's that goes with an object.
//!
//! This is cheaper than a finalizer: the object is not brought back, and no managed code runs.

use crate::{Object, Thread, Vm};

/// The start of a block that an object owns.
#[repr(C)]
pub struct Attachment {
    /// Frees the block. It is called once, with no access to the heap, and must not unwind.
    pub release: unsafe fn(*const Attachment, &Vm),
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
        // SAFETY: `attach` was promised a valid block, and the heap gives each back once.
        unsafe { ((*block).release)(block, vm) };
    }
}
