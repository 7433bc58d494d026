//! Windows. Memory is reserved first, and counts against the machine's only as it is committed.

use std::ffi::c_void;
use std::io;
use std::ops::Range;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::null;

use windows_sys::Win32::Foundation::{INVALID_HANDLE_VALUE, LocalFree};
use windows_sys::Win32::System::Com::CoTaskMemFree;
use windows_sys::Win32::System::Diagnostics::Debug::FlushInstructionCache;
use windows_sys::Win32::System::Memory::*;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetCurrentThread, SetThreadPriorityBoost};

fn address_or_error(address: *mut c_void) -> io::Result<usize> {
    if address.is_null() { Err(io::Error::last_os_error()) } else { Ok(address as usize) }
}

unsafe fn commit_as(pages: Range<usize>, access: PAGE_PROTECTION_FLAGS) -> io::Result<()> {
    // SAFETY: the caller owns the pages, and those that are committed already keep their contents.
    address_or_error(unsafe { VirtualAlloc(pages.start as *const _, pages.len(), MEM_COMMIT, access) }).map(drop)
}

pub fn page_size() -> usize {
    4096
}

pub fn reserve(size: usize) -> io::Result<usize> {
    // SAFETY: the system chooses the address, so nothing is replaced.
    address_or_error(unsafe { VirtualAlloc(null(), size, MEM_RESERVE, PAGE_NOACCESS) })
}

pub use self::reserve as map_arena;

pub unsafe fn commit(pages: Range<usize>) -> bool {
    // SAFETY: the caller owns the pages.
    unsafe { grow_arena(pages).is_ok() }
}

pub unsafe fn grow_arena(pages: Range<usize>) -> io::Result<()> {
    // SAFETY: the caller owns the pages.
    unsafe { commit_as(pages, PAGE_READWRITE) }
}

/// Only pages that are committed afresh are sure to be zeros. If another process takes their share in between, the
/// machine is out of memory, and the pages cannot be left unusable.
pub unsafe fn discard(pages: Range<usize>) -> bool {
    // SAFETY: the caller owns the pages.
    let (is_freed, is_usable) =
        unsafe { (VirtualFree(pages.start as *mut _, pages.len(), MEM_DECOMMIT) != 0, commit(pages)) };
    if !is_usable {
        std::alloc::handle_alloc_error(std::alloc::Layout::new::<[u8; 4096]>());
    }
    is_freed
}

/// Large pages need a privilege, and cannot be committed bit by bit.
pub fn prefer_huge_pages(_: Range<usize>) {}

pub unsafe fn release(pages: Range<usize>) {
    // SAFETY: the caller owns the whole reservation.
    unsafe { VirtualFree(pages.start as *mut _, 0, MEM_RELEASE) };
}

/// Keeps the calling thread from displacing a script's thread whenever it wakes. Its priority stays, since pauses wait
/// for it.
pub fn run_as_background_thread() {
    let is_disabled = 1;
    // SAFETY: the call concerns this thread alone.
    unsafe { SetThreadPriorityBoost(GetCurrentThread(), is_disabled) };
}

/// Allocates from the heap that native libraries share. Returns zero if there is no room.
pub fn allocate_for_c(bytes: usize) -> usize {
    // SAFETY: any size may be asked for.
    unsafe { LocalAlloc(LMEM_FIXED, bytes) as usize }
}

/// # Safety
/// The address is zero, or a block from the heap of [`allocate_for_c`] that has no more use.
pub unsafe fn free_for_c(address: usize) {
    // SAFETY: the caller's promise.
    unsafe { LocalFree(address as *mut _) };
}

/// Frees a string that a native function returned.
///
/// # Safety
/// The address is zero, or a block from `CoTaskMemAlloc` that has no more use.
pub unsafe fn free_text_from_c(address: usize) {
    // SAFETY: the caller's promise.
    unsafe { CoTaskMemFree(address as *const _) }
}

/// Two views of a section of the paging file, which lasts as long as they do.
pub struct CodeViews {
    writable: View,
    executable: View,
}

struct View(usize);

impl CodeViews {
    pub fn new(size: usize) -> io::Result<CodeViews> {
        let (flags, high, low) = (PAGE_EXECUTE_READWRITE | SEC_RESERVE, (size >> 32) as u32, size as u32);
        // SAFETY: the pointers may be null, and a handle that was just opened has no other owner.
        let section = unsafe {
            let handle = address_or_error(CreateFileMappingW(INVALID_HANDLE_VALUE, null(), flags, high, low, null()))?;
            OwnedHandle::from_raw_handle(handle as *mut _)
        };
        let view = |access| {
            // SAFETY: the system chooses the address, so nothing is replaced.
            address_or_error(unsafe { MapViewOfFile(section.as_raw_handle(), access, 0, 0, size) }.Value).map(View)
        };
        Ok(CodeViews { writable: view(FILE_MAP_WRITE)?, executable: view(FILE_MAP_READ | FILE_MAP_EXECUTE)? })
    }

    #[inline]
    pub fn executable(&self) -> usize {
        self.executable.0
    }

    pub fn commit(&self, offsets: Range<usize>) -> io::Result<()> {
        let pages = |view: &View| view.0 + offsets.start..view.0 + offsets.end;
        // SAFETY: the offsets are within the views.
        unsafe {
            commit_as(pages(&self.writable), PAGE_READWRITE)?;
            commit_as(pages(&self.executable), PAGE_EXECUTE_READ)
        }
    }

    /// The flush does nothing on an x64 processor, but tells an emulator of one that the code has changed.
    pub unsafe fn write(&self, offset: usize, bytes: &[u8]) {
        // SAFETY: the caller owns the bytes.
        unsafe {
            ((self.writable.0 + offset) as *mut u8).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            FlushInstructionCache(GetCurrentProcess(), (self.executable() + offset) as *const _, bytes.len());
        }
    }

    pub fn join(&self) {}

    pub fn synchronize(&self) {}
}

impl Drop for View {
    fn drop(&mut self) {
        // SAFETY: the view's owner has no more use for it.
        unsafe { UnmapViewOfFile(MEMORY_MAPPED_VIEW_ADDRESS { Value: self.0 as *mut _ }) };
    }
}
