//! Every call that the collector makes to the operating system.

use std::ops::Range;
use std::sync::OnceLock;

use crate::object::Address;

/// A range of addresses, which costs no memory until parts of it are committed.
#[derive(Debug)]
pub(crate) struct Reservation(Range<Address>);

impl Reservation {
    pub fn new(bytes: usize) -> Option<Reservation> {
        system::reserve(bytes).map(|start| Reservation(start..start + bytes))
    }

    pub fn start(&self) -> Address {
        self.0.start
    }

    /// Makes the pages that overlap `range` usable. New ones read as zero.
    pub fn commit(&self, range: Range<Address>) -> bool {
        let page = system::page_size();
        let pages = self.checked(range.start / page * page..range.end.next_multiple_of(page));
        // SAFETY: the pages belong to this reservation, and committing leaves their contents alone.
        pages.is_empty() || unsafe { system::commit(pages.start, pages.len()) }
    }

    /// Gives back the memory of the committed pages that lie wholly in `range`. They stay usable, and read as zero
    /// unless this returns false.
    ///
    /// # Safety
    /// Nobody is using the range.
    pub unsafe fn discard(&self, range: Range<Address>) -> bool {
        let page = system::page_size();
        let pages = self.checked(range.start.next_multiple_of(page)..range.end / page * page);
        // SAFETY: the pages belong to this reservation, and the caller gives up their contents.
        pages.is_empty() || unsafe { system::discard(pages.start, pages.len()) }
    }

    /// Asks for huge pages in a page-aligned range, where the system has them.
    pub fn prefer_huge_pages(&self, range: Range<Address>) {
        let _pages = self.checked(range);
        #[cfg(target_os = "linux")]
        // SAFETY: the pages belong to this reservation, and the advice does not change their contents.
        unsafe {
            libc::madvise(_pages.start as *mut _, _pages.len(), libc::MADV_HUGEPAGE);
        }
    }

    /// Has an untouched range filled with small pages, where a write would have brought a huge one. Reading maps the
    /// shared huge page of zeros, and discarding a part of that splits it. Unlike advice, this neither adds a mapping
    /// nor waits for other threads' faults.
    ///
    /// # Safety
    /// The range is committed, and nobody is using it.
    pub unsafe fn prefer_small_pages(&self, range: Range<Address>) {
        if cfg!(target_os = "linux") {
            let range = self.checked(range);
            // SAFETY: the range is readable, and the caller gives up its contents.
            unsafe {
                (range.start as *const u8).read_volatile();
                self.discard(range);
            }
        }
    }

    fn checked(&self, range: Range<Address>) -> Range<Address> {
        assert!(self.0.start <= range.start && range.end <= self.0.end, "the range is outside the reservation");
        range
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        // SAFETY: the range came from `reserve`, and its owner is gone.
        unsafe { system::release(self.0.start, self.0.len()) }
    }
}

/// Keeps the calling thread from displacing a script's thread whenever it wakes. A real-time policy that it has
/// inherited stays: pauses wait for this thread, so it must not rank below those that pause.
pub(crate) fn run_as_background_thread() {
    #[cfg(target_os = "linux")]
    // SAFETY: all zeros is a valid `sched_param`, and the calls concern this thread alone.
    unsafe {
        if libc::sched_getscheduler(0) == libc::SCHED_OTHER {
            libc::pthread_setschedparam(libc::pthread_self(), libc::SCHED_BATCH, &std::mem::zeroed());
        }
    }
}

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

#[cfg(unix)]
mod system {
    use libc::{MAP_ANON, MAP_FAILED, MAP_NORESERVE, MAP_PRIVATE, PROT_NONE, PROT_READ, PROT_WRITE};

    pub fn page_size() -> usize {
        // SAFETY: the call has no preconditions.
        unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
    }

    pub fn reserve(bytes: usize) -> Option<usize> {
        let flags = MAP_PRIVATE | MAP_ANON | MAP_NORESERVE;
        // SAFETY: a new anonymous mapping touches nothing that exists.
        let start = unsafe { libc::mmap(std::ptr::null_mut(), bytes, PROT_NONE, flags, -1, 0) };
        (start != MAP_FAILED).then_some(start as usize)
    }

    pub unsafe fn commit(start: usize, bytes: usize) -> bool {
        // SAFETY: the caller owns the pages.
        unsafe { libc::mprotect(start as *mut _, bytes, PROT_READ | PROT_WRITE) == 0 }
    }

    #[cfg(target_os = "linux")]
    pub unsafe fn discard(start: usize, bytes: usize) -> bool {
        // SAFETY: the caller owns the pages.
        unsafe { libc::madvise(start as *mut _, bytes, libc::MADV_DONTNEED) == 0 }
    }

    /// Only Linux promises zeros after `madvise`, so other systems get a new mapping.
    #[cfg(not(target_os = "linux"))]
    pub unsafe fn discard(start: usize, bytes: usize) -> bool {
        let flags = MAP_PRIVATE | MAP_ANON | libc::MAP_FIXED;
        // SAFETY: the caller owns the pages.
        unsafe { libc::mmap(start as *mut _, bytes, PROT_READ | PROT_WRITE, flags, -1, 0) != MAP_FAILED }
    }

    pub unsafe fn release(start: usize, bytes: usize) {
        // SAFETY: the caller owns the pages.
        unsafe { libc::munmap(start as *mut _, bytes) };
    }
}

#[cfg(windows)]
mod system {
    const MEM_COMMIT: u32 = 0x1000;
    const MEM_RESERVE: u32 = 0x2000;
    const MEM_DECOMMIT: u32 = 0x4000;
    const MEM_RELEASE: u32 = 0x8000;
    const PAGE_NOACCESS: u32 = 1;
    const PAGE_READWRITE: u32 = 4;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn VirtualAlloc(address: usize, bytes: usize, operation: u32, protection: u32) -> usize;
        fn VirtualFree(address: usize, bytes: usize, operation: u32) -> i32;
    }

    pub fn page_size() -> usize {
        4096
    }

    pub fn reserve(bytes: usize) -> Option<usize> {
        // SAFETY: a new reservation touches nothing that exists.
        Some(unsafe { VirtualAlloc(0, bytes, MEM_RESERVE, PAGE_NOACCESS) }).filter(|&start| start != 0)
    }

    pub unsafe fn commit(start: usize, bytes: usize) -> bool {
        // SAFETY: the caller owns the pages.
        unsafe { VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE) != 0 }
    }

    pub unsafe fn discard(start: usize, bytes: usize) -> bool {
        // SAFETY: the caller owns the pages.
        let (freed, usable) = unsafe { (VirtualFree(start, bytes, MEM_DECOMMIT) != 0, commit(start, bytes)) };
        if !usable {
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<[u8; 4096]>());
        }
        freed
    }

    pub unsafe fn release(start: usize, _bytes: usize) {
        // SAFETY: the caller owns the reservation.
        unsafe { VirtualFree(start, 0, MEM_RELEASE) };
    }
}
