//! Reuses the memory of small attachments.
//!
//! One thread allocates these and another frees them, which is the system allocator's slowest case. Here they pass
//! back in batches, so neither thread takes a lock or an atomic step for each.

use std::alloc::{self, Layout};
use std::ptr::NonNull;

use parking_lot::Mutex;

/// Sizes are rounded up to this, and blocks are aligned to it.
const STEP: usize = 16;
const CLASSES: usize = 16;
const BATCH_LENGTH: usize = 512;
/// How many blocks a thread takes from the allocator when the pool has none.
const REFILL_LENGTH: usize = 8;
/// The most that waits to be used again. It is what a busy script gets through between two collections.
const MOST_BYTES: usize = 12 << 20;

/// Free blocks of one class, which it owns.
struct Batch {
    class: usize,
    blocks: Vec<NonNull<u8>>,
}

// SAFETY: the blocks are plain memory, which any thread may free.
unsafe impl Send for Batch {}

/// A machine's free blocks.
#[derive(Default)]
pub(crate) struct Pool(Mutex<Shelves>);

#[derive(Default)]
struct Shelves {
    batches: [Vec<Batch>; CLASSES],
    bytes: usize,
}

/// One thread's free blocks: those that it will use, or those that it has freed.
pub(crate) struct Hand([Batch; CLASSES]);

#[inline]
fn class_of(layout: Layout) -> Option<usize> {
    (layout.align() <= STEP && layout.size() <= STEP * CLASSES).then(|| (layout.size() - 1) / STEP)
}

fn layout_of(class: usize) -> Layout {
    Layout::from_size_align((class + 1) * STEP, STEP).expect("a small size")
}

/// # Safety
/// The layout is not empty.
unsafe fn allocate(layout: Layout) -> NonNull<u8> {
    // SAFETY: the caller's promise.
    NonNull::new(unsafe { alloc::alloc(layout) }).unwrap_or_else(|| alloc::handle_alloc_error(layout))
}

impl Pool {
    /// Frees all that has not been used again.
    pub fn clear(&self) {
        let _unlocked = std::mem::take(&mut *self.0.lock());
    }

    fn put(&self, batch: Batch, most_bytes: usize) {
        let mut shelves = self.0.lock();
        if shelves.bytes + batch.bytes() <= most_bytes.min(MOST_BYTES) {
            shelves.bytes += batch.bytes();
            shelves.batches[batch.class].push(batch);
        }
    }

    #[cold]
    fn take(&self, class: usize) -> Batch {
        let mut shelves = self.0.lock();
        let kept = shelves.batches[class].pop().inspect(|batch| shelves.bytes -= batch.bytes());
        drop(shelves);
        // SAFETY: no class is empty.
        let fresh = |_| unsafe { allocate(layout_of(class)) };
        kept.unwrap_or_else(|| Batch { class, blocks: (0..REFILL_LENGTH).map(fresh).collect() })
    }
}

impl Hand {
    /// # Safety
    /// The layout is not empty.
    #[inline]
    pub unsafe fn allocate(&mut self, layout: Layout, pool: &Pool) -> NonNull<u8> {
        // SAFETY: the caller's promise.
        let Some(class) = class_of(layout) else { return unsafe { allocate(layout) } };
        loop {
            match self.0[class].blocks.pop() {
                Some(block) => return block,
                None => self.0[class] = pool.take(class),
            }
        }
    }

    /// Each full batch goes to the pool, while that holds less than `most_bytes`.
    ///
    /// # Safety
    /// The block came from [`Hand::allocate`] with this layout, and is not used again.
    #[inline]
    pub unsafe fn free(&mut self, block: NonNull<u8>, layout: Layout, pool: &Pool, most_bytes: usize) {
        // SAFETY: the caller's promise.
        let Some(class) = class_of(layout) else { return unsafe { alloc::dealloc(block.as_ptr(), layout) } };
        let batch = &mut self.0[class];
        batch.blocks.push(block);
        if batch.blocks.len() == BATCH_LENGTH {
            pool.put(std::mem::replace(batch, Batch { class, blocks: Vec::with_capacity(BATCH_LENGTH) }), most_bytes);
        }
    }
}

impl Default for Hand {
    fn default() -> Self {
        Self(std::array::from_fn(|class| Batch { class, blocks: Vec::new() }))
    }
}

impl Batch {
    fn bytes(&self) -> usize {
        self.blocks.len() * layout_of(self.class).size()
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        // SAFETY: each was allocated with that layout.
        self.blocks.iter().for_each(|block| unsafe { alloc::dealloc(block.as_ptr(), layout_of(self.class)) });
    }
}
