//! What Linux and macOS share.

use std::ffi::c_int;
use std::io;
use std::ops::Range;

use libc::{MAP_ANON, MAP_FAILED, MAP_NORESERVE, MAP_PRIVATE, PROT_NONE, PROT_READ, PROT_WRITE};

pub const READ_WRITE: c_int = PROT_READ | PROT_WRITE;
pub const PRIVATE: c_int = MAP_PRIVATE | MAP_ANON | MAP_NORESERVE;
pub const NO_FILE: c_int = -1;

/// Addresses that are unmapped when this is dropped.
pub struct Mapping(pub Range<usize>);

impl Mapping {
    pub fn new(size: usize, access: c_int, flags: c_int, file: c_int) -> io::Result<Mapping> {
        map(size, access, flags, file).map(|start| Mapping(start..start + size))
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is this mapping's, and its owner has no more use for it.
        unsafe { release(self.0.clone()) }
    }
}

pub fn map(size: usize, access: c_int, flags: c_int, file: c_int) -> io::Result<usize> {
    // SAFETY: the system chooses the address, so nothing is replaced.
    match unsafe { libc::mmap(std::ptr::null_mut(), size, access, flags, file, 0) } {
        MAP_FAILED => Err(io::Error::last_os_error()),
        start => Ok(start as usize),
    }
}

pub fn page_size() -> usize {
    // SAFETY: the call has no preconditions.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

pub fn reserve(size: usize) -> io::Result<usize> {
    map(size, PROT_NONE, PRIVATE, NO_FILE)
}

pub unsafe fn commit(pages: Range<usize>) -> bool {
    // SAFETY: the caller owns the pages.
    unsafe { libc::mprotect(pages.start as *mut _, pages.len(), READ_WRITE) == 0 }
}

/// An arena is usable from the start, since pages cost nothing until they are touched.
pub unsafe fn grow_arena(_: Range<usize>) -> io::Result<()> {
    Ok(())
}

pub unsafe fn release(pages: Range<usize>) {
    // SAFETY: the caller owns the pages.
    unsafe { libc::munmap(pages.start as *mut _, pages.len()) };
}

/// Allocates from the heap that native libraries share. Returns zero if there is no room.
pub fn allocate_for_c(bytes: usize) -> usize {
    // SAFETY: any size may be asked for.
    unsafe { libc::malloc(bytes) as usize }
}

/// # Safety
/// The address is zero, or a block from the heap of [`allocate_for_c`] that has no more use.
pub unsafe fn free_for_c(address: usize) {
    // SAFETY: the caller's promise.
    unsafe { libc::free(address as *mut _) }
}

/// Frees a string that a native function returned.
///
/// # Safety
/// The address is zero, or a block from `malloc` that has no more use.
pub unsafe fn free_text_from_c(address: usize) {
    // SAFETY: the caller's promise.
    unsafe { free_for_c(address) }
}
