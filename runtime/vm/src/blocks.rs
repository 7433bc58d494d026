//! Hands out parts of an address range.

use std::io;

use rustc_hash::FxHashMap;

/// A bump allocator of offsets, with a free list for each size. Sizes are rounded so that four classes span each
/// doubling, which lets a reloaded script reuse the blocks of its last version.
pub(crate) struct Blocks {
    next: usize,
    end: usize,
    granule: usize,
    free: FxHashMap<usize, Vec<usize>>,
}

impl Blocks {
    /// Every offset will be a nonzero multiple of `granule`.
    pub fn new(size: usize, granule: usize) -> Self {
        Self { next: granule, end: size, granule, free: FxHashMap::default() }
    }

    /// `grow` is asked to make the range usable up to an offset, if the block is in a part that was never used.
    pub fn allocate(&mut self, size: usize, grow: impl FnOnce(usize) -> io::Result<()>) -> Option<usize> {
        let size = self.class_of(size);
        if let Some(offset) = self.free.get_mut(&size).and_then(Vec::pop) {
            return Some(offset);
        }
        let offset = self.next;
        self.next = offset.checked_add(size).filter(|&next| next <= self.end && grow(next).is_ok())?;
        Some(offset)
    }

    /// Takes back a block, given the size that was asked for.
    pub fn release(&mut self, offset: usize, size: usize) {
        self.free.entry(self.class_of(size)).or_default().push(offset);
    }

    /// Whether only the last quarter is left. That is kept for small needs that have no way to fail.
    pub fn is_nearly_full(&self) -> bool {
        self.next > self.end / 4 * 3
    }

    fn class_of(&self, size: usize) -> usize {
        size.max(1).next_multiple_of(self.granule.max(size.next_power_of_two() / 8))
    }
}

#[cfg(test)]
mod tests {
    use super::Blocks;

    #[test]
    fn a_released_block_serves_a_similar_size() {
        let mut blocks = Blocks::new(1 << 20, 64);
        let first = blocks.allocate(5000, |_| Ok(())).unwrap();
        assert!(blocks.allocate(5000, |_| Ok(())).unwrap() >= first + 5000);
        blocks.release(first, 5000);
        assert_eq!(blocks.allocate(4900, |_| Ok(())), Some(first));
    }

    #[test]
    fn a_full_range_refuses() {
        let mut blocks = Blocks::new(1024, 64);
        assert_eq!(blocks.allocate(768, |_| Err(std::io::ErrorKind::OutOfMemory.into())), None);
        assert_eq!(blocks.allocate(768, |_| Ok(())), Some(64));
        assert!(blocks.is_nearly_full());
        assert_eq!(blocks.allocate(256, |_| Ok(())), None);
    }
}
