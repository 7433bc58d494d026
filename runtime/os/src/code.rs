//! Memory for machine code, which no thread can both write and run at one address.
//!
//! It is mapped twice, once for each use. Apple's processors instead give each thread a switch between the two.
//!
//! # Ordering
//! x64 keeps instruction fetches coherent with stores. On arm64 a core can run stale bytes in two ways, although it
//! found the address by a load that a release store has ordered:
//!
//! 1. Its instruction cache holds them. [`CodeMemory::write`] invalidates the range, in every core's cache.
//! 2. It has already fetched them, by speculating into what was at the address before. Only an `isb` or an exception on
//!    that core drops them. So [`CodeMemory::synchronize`] has Linux interrupt the cores that run this process's other
//!    threads, unless no other has [joined](CodeMemory::join). macOS has no such call, and documents the first step as
//!    enough.

use std::io;

use crate::arena::Extent;
use crate::system;

/// A range of addresses for code. Offsets are from its start.
pub struct CodeMemory {
    views: system::CodeViews,
    extent: Extent,
}

impl CodeMemory {
    /// Nothing is usable before [`CodeMemory::grow_to`].
    pub fn new(size: usize) -> io::Result<CodeMemory> {
        Ok(CodeMemory { views: system::CodeViews::new(size)?, extent: Extent::new(size) })
    }

    /// The address at which the code runs.
    #[inline]
    pub fn start(&self) -> usize {
        self.views.executable()
    }

    /// Makes the first `length` bytes usable.
    pub fn grow_to(&self, length: usize) -> io::Result<()> {
        self.extent.grow_to(length, |new| self.views.commit(new))
    }

    /// Copies in code, which may run once [`CodeMemory::synchronize`] has been called.
    ///
    /// # Safety
    /// No other thread is running or writing those bytes.
    pub unsafe fn write(&self, offset: usize, bytes: &[u8]) {
        assert!(self.extent.covers(offset + bytes.len()), "the code is beyond the usable memory");
        // SAFETY: the bytes are usable, and the caller has them to itself.
        unsafe { self.views.write(offset, bytes) }
    }

    /// Lets every thread that has joined run what this thread has written.
    pub fn synchronize(&self) {
        self.views.synchronize();
    }

    /// A thread calls this once, before it runs any of the code.
    pub fn join(&self) {
        self.views.join();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A C function that returns the number.
    fn returning(number: u8) -> [u8; 8] {
        let instructions = match cfg!(target_arch = "x86_64") {
            true => 0xc300_0000_00b8 | u64::from(number) << 8,
            false => 0xd65f_03c0_5280_0000 | u64::from(number) << 5,
        };
        instructions.to_le_bytes()
    }

    #[test]
    fn code_that_replaces_other_code_runs_on_every_thread() {
        let (memory, offset) = (CodeMemory::new(128 << 20).unwrap(), 1 << 20);
        memory.grow_to(offset + 8).unwrap();
        let run = || {
            memory.join();
            // SAFETY: `returning` made the code.
            unsafe { std::mem::transmute::<usize, extern "C" fn() -> u32>(memory.start() + offset)() }
        };
        for number in 1..4 {
            // SAFETY: the last round's thread has ended.
            unsafe { memory.write(offset, &returning(number)) };
            memory.synchronize();
            assert_eq!(run(), number.into());
            assert_eq!(std::thread::scope(|scope| scope.spawn(run).join().unwrap()), number.into());
        }
    }
}
