//! Memory of the host's that goes with an object.
//!
//! This is cheaper than a finalizer: the object is not brought back, and no managed code runs. A thread lists its new
//! attachments itself, and the collector takes the list in its next pause.

use std::alloc::Layout;
use std::ptr::NonNull;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use claret_gc::{OutOfMemory, Roots};

use super::pool::Hand;
use crate::{Object, Thread, Vm};

/// How much a thread counts against the memory limit in advance, so that it seldom has to take the heap's lock.
const ADVANCE: usize = 8 << 10;
/// Free blocks are not counted, and may take this part of the limit.
const POOLED_PART: usize = 8;

/// The start of a block that an object owns.
#[repr(C)]
pub struct Attachment {
    release: Release,
    /// How many objects own it beside one. A reload gives an object's copy a share.
    sharers: AtomicUsize,
}

/// Drops what is in a block, and returns the block's layout and the bytes that were counted for it. It is called once,
/// with no access to the heap, and must not unwind.
type Release = unsafe fn(*const Attachment, &Vm) -> (Layout, usize);

/// What a thread keeps for making attachments.
#[derive(Default)]
pub(crate) struct Attaching {
    /// Each object and its block, since the last pause.
    recent: Vec<(usize, usize)>,
    blocks: Hand,
    /// Bytes that have been counted, and not yet used.
    credit: usize,
}

impl Attachment {
    #[inline]
    pub fn new(release: Release) -> Self {
        Self { release, sharers: 0.into() }
    }
}

impl Attaching {
    /// # Safety
    /// It is called for every thread in every pause.
    pub unsafe fn hand_over(&mut self, vm: &Vm, roots: &mut Roots) {
        vm.heap.remove_external(std::mem::take(&mut self.credit));
        // SAFETY: the caller's promise.
        unsafe { roots.attachments(&mut self.recent) };
    }
}

impl Thread {
    /// Counts bytes against the memory limit, for an attachment whose release will return them. It never collects.
    #[inline]
    pub fn pay_for_attachment(&self, bytes: usize) -> Result<(), OutOfMemory> {
        let credit = &mut self.context().attaching.borrow_mut().credit;
        if *credit < bytes {
            self.vm().heap.add_external(bytes.saturating_add(ADVANCE))?;
            *credit += bytes + ADVANCE;
        }
        *credit -= bytes;
        Ok(())
    }

    /// Moves a block to memory of its own, and has it released on the finalizer thread once an object is gone for
    /// good, or else with the machine.
    ///
    /// # Safety
    /// The object is current. The block starts with an [`Attachment`], and any thread may release it.
    #[inline]
    pub unsafe fn attach<Block>(&self, object: Object, block: Block) -> NonNull<Block> {
        let attaching = &mut *self.context().attaching.borrow_mut();
        // SAFETY: the caller's promise, by which the layout is not empty.
        unsafe {
            let place = attaching.blocks.allocate(Layout::new::<Block>(), &self.vm().pool).cast::<Block>();
            place.write(block);
            attaching.recent.push((object.address(), place.as_ptr() as usize));
            place
        }
    }

    /// Keeps a block, unless that is null, until another object is gone too.
    ///
    /// # Safety
    /// The object is current, and the block is attached to one that is alive.
    pub(crate) unsafe fn share_attachment(&self, object: Object, block: *const Attachment) {
        // SAFETY: the caller's promise; and this thread is running.
        unsafe {
            if let Some(attachment) = block.as_ref() {
                attachment.sharers.fetch_add(1, Relaxed);
                self.vm().heap.attach(object.address(), block as usize);
            }
        }
    }

    /// Releases the blocks of dead objects. The host's code may take long, so nothing waits for it meanwhile.
    pub(crate) fn release_dead_attachments(&mut self) {
        let (vm, dead) = (self.vm(), self.vm().heap.take_dead_attachments());
        if !dead.is_empty() {
            self.outside(|| release_all(&dead, vm));
        }
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        let mut blocks = self.heap.take_all_attachments();
        for context in self.threads.contexts() {
            blocks.extend(context.attaching.take().recent.into_iter().map(|(_, block)| block));
        }
        release_all(&blocks, self);
    }
}

fn release_all(blocks: &[usize], vm: &Vm) {
    let (mut freed, most_pooled) = (Hand::default(), vm.heap.limit() / POOLED_PART);
    for some in blocks.chunks(ADVANCE / size_of::<Attachment>()) {
        let mut counted = 0;
        for block in some.iter().map(|&token| token as *mut Attachment) {
            // SAFETY: `attach` made the block, and the heap gives it back once for each owner.
            unsafe {
                if (*block).sharers.fetch_update(AcqRel, Acquire, |sharers| sharers.checked_sub(1)).is_err() {
                    let (layout, bytes) = ((*block).release)(block, vm);
                    freed.free(NonNull::new_unchecked(block.cast()), layout, &vm.pool, most_pooled);
                    counted += bytes;
                }
            }
        }
        vm.release(counted);
    }
}
