//! Counts the memory that a native needs while it runs against the limit.

use claret_gc::Collection;

use crate::{Outcome, Thread, Vm};

/// Less than this is not counted, so that short operands cost nothing. A thread's stack pays for more.
const UNCOUNTED: usize = 64 << 10;

/// Memory outside the heap, which is counted until this is dropped.
pub(crate) struct Scratch<'vm> {
    vm: &'vm Vm,
    bytes: usize,
}

impl Thread {
    /// Fails with the memory limit if the bytes do not fit. It is no safepoint, so garbage counts too; a native with a
    /// result to allocate is run again after a collection.
    #[inline]
    pub(crate) fn scratch<'vm>(&self, bytes: usize) -> Outcome<Scratch<'vm>> {
        let mut scratch = Scratch { vm: self.vm(), bytes: 0 };
        scratch.grow_to(bytes).map(|()| scratch)
    }

    /// As [`Thread::scratch`], but it collects before it gives up.
    pub(crate) fn make_scratch<'vm>(&mut self, bytes: usize) -> Outcome<Scratch<'vm>> {
        self.scratch(bytes).or_else(|_| {
            self.collect(Collection::Compacting);
            self.scratch(bytes)
        })
    }
}

impl Scratch<'_> {
    /// Makes sure that this many bytes in all are counted.
    #[inline]
    pub fn grow_to(&mut self, bytes: usize) -> Outcome<()> {
        if bytes > self.bytes + UNCOUNTED {
            self.vm.reserve(bytes - self.bytes)?;
            self.bytes = bytes;
        }
        Ok(())
    }
}

impl Drop for Scratch<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.bytes != 0 {
            self.vm.release(self.bytes);
        }
    }
}
