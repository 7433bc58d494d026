//! Address space that is committed and given back page by page, as a heap needs.

use std::ops::Range;

use crate::system;

/// A range of addresses, which costs no memory until parts of it are committed.
#[derive(Debug)]
pub struct Reservation(Range<usize>);

impl Reservation {
    /// `None` if the process has no such range left.
    pub fn new(bytes: usize) -> Option<Reservation> {
        system::reserve(bytes).ok().map(|start| Reservation(start..start + bytes))
    }

    /// The lowest address, which starts a page.
    pub fn start(&self) -> usize {
        self.0.start
    }

    /// Makes the pages that overlap `range` usable. New ones read as zero.
    pub fn commit(&self, range: Range<usize>) -> bool {
        let page = system::page_size();
        let pages = self.checked(range.start / page * page..range.end.next_multiple_of(page));
        // SAFETY: the pages belong to this reservation, and committing leaves their contents alone.
        pages.is_empty() || unsafe { system::commit(pages) }
    }

    /// Gives back the memory of the committed pages that lie wholly in `range`. They stay usable, and read as zero
    /// unless this returns false.
    ///
    /// # Safety
    /// Nobody is using the range.
    pub unsafe fn discard(&self, range: Range<usize>) -> bool {
        let page = system::page_size();
        let pages = self.checked(range.start.next_multiple_of(page)..range.end / page * page);
        // SAFETY: the pages belong to this reservation, and the caller gives up their contents.
        pages.is_empty() || unsafe { system::discard(pages) }
    }

    /// Asks for huge pages in a page-aligned range, where the system has them.
    pub fn prefer_huge_pages(&self, range: Range<usize>) {
        system::prefer_huge_pages(self.checked(range));
    }

    /// Has an untouched range filled with small pages, where a write would have brought a huge one. Reading maps the
    /// shared huge page of zeros, and discarding a part of that splits it. Unlike advice, this neither adds a mapping
    /// nor waits for other threads' faults.
    ///
    /// # Safety
    /// The range is committed, and nobody is using it.
    pub unsafe fn prefer_small_pages(&self, range: Range<usize>) {
        if cfg!(target_os = "linux") {
            let range = self.checked(range);
            // SAFETY: the range is readable, and the caller gives up its contents.
            unsafe {
                (range.start as *const u8).read_volatile();
                self.discard(range);
            }
        }
    }

    fn checked(&self, range: Range<usize>) -> Range<usize> {
        assert!(self.0.start <= range.start && range.end <= self.0.end, "the range is outside the reservation");
        range
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        // SAFETY: the range came from `reserve`, and its owner is gone.
        unsafe { system::release(self.0.clone()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_pages_are_discarded_and_they_stay_usable() {
        let (reservation, page) = (Reservation::new(1 << 30).unwrap(), system::page_size());
        let start = reservation.start() + (1 << 29);
        assert!(reservation.commit(start + 1..start + 2 * page + 1));
        let bytes = [0, 1, 2].map(|index| (start + index * page + 8) as *mut u8);
        // SAFETY: the three pages are committed, and are this test's.
        unsafe {
            bytes.iter().for_each(|byte| byte.write_volatile(7));
            assert!(reservation.discard(start + 1..start + 3 * page - 1));
            assert_eq!(bytes.map(|byte| byte.read_volatile()), [7, 0, 7]);
        }
    }
}
