//! Address space for a table that grows from its start, and never moves.

use std::io;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};

use crate::system;

/// Zeroed memory, whose pages cost nothing until they are used.
pub struct Arena {
    start: usize,
    extent: Extent,
}

impl Arena {
    /// Nothing is usable before [`Arena::grow_to`].
    pub fn new(size: usize) -> io::Result<Arena> {
        Ok(Arena { start: system::map_arena(size)?, extent: Extent::new(size) })
    }

    /// The lowest address, which starts a page.
    #[inline]
    pub fn start(&self) -> usize {
        self.start
    }

    /// Makes the first `length` bytes readable and writable.
    pub fn grow_to(&self, length: usize) -> io::Result<()> {
        // SAFETY: the pages are this arena's.
        self.extent.grow_to(length, |new| unsafe { system::grow_arena(self.start + new.start..self.start + new.end) })
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        // SAFETY: the range is this arena's, and its owner has no more use for it.
        unsafe { system::release(self.start..self.start + self.extent.size) }
    }
}

/// How much of a range is usable. Windows counts that against the machine's memory, touched or not, so it grows in
/// steps.
pub(crate) struct Extent {
    pub size: usize,
    usable: AtomicUsize,
}

impl Extent {
    /// A multiple of every system's page.
    const STEP: usize = 64 << 10;

    pub fn new(size: usize) -> Extent {
        Extent { size, usable: 0.into() }
    }

    /// Calls `commit` with the offsets that are missing. Threads that race may commit a page twice, which is harmless.
    pub fn grow_to(&self, length: usize, commit: impl FnOnce(Range<usize>) -> io::Result<()>) -> io::Result<()> {
        assert!(length <= self.size, "the length is beyond the range");
        let usable = self.usable.load(Acquire);
        if length > usable {
            let end = length.next_multiple_of(Self::STEP).min(self.size);
            commit(usable..end)?;
            self.usable.fetch_max(end, Release);
        }
        Ok(())
    }

    pub fn covers(&self, end: usize) -> bool {
        end <= self.usable.load(Acquire)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_keeps_what_was_there_and_adds_zeros() {
        let arena = Arena::new(256 << 20).unwrap();
        let byte = |offset: usize| (arena.start() + offset) as *mut u8;
        arena.grow_to(1).unwrap();
        // SAFETY: each byte has just been made usable.
        unsafe {
            byte(0).write(7);
            arena.grow_to((1 << 20) + 1).unwrap();
            assert_eq!((byte(0).read(), byte(1 << 20).read()), (7, 0));
        }
    }
}
