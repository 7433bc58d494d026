//! macOS.

use std::io;
use std::ops::Range;

use libc::{MAP_ANON, PROT_EXEC};

use crate::unix::{Mapping, NO_FILE, PRIVATE, READ_WRITE, map};
pub use crate::unix::{allocate_for_c, commit, free_for_c, free_text_from_c, grow_arena, page_size, release, reserve};

/// `madvise` does not promise zeros here, so the pages are replaced.
pub unsafe fn discard(pages: Range<usize>) -> bool {
    let flags = PRIVATE | libc::MAP_FIXED;
    // SAFETY: the caller owns the pages.
    unsafe { libc::mmap(pages.start as *mut _, pages.len(), READ_WRITE, flags, NO_FILE, 0) != libc::MAP_FAILED }
}

pub fn prefer_huge_pages(_: Range<usize>) {}

pub fn map_arena(size: usize) -> io::Result<usize> {
    map(size, READ_WRITE, PRIVATE, NO_FILE)
}

/// Leaves the calling thread as it is. A lower class of service would move it to a slow core, and pauses wait for it.
pub fn run_as_background_thread() {}

pub struct CodeViews {
    #[cfg(target_arch = "x86_64")]
    writable: Mapping,
    executable: Mapping,
}

impl CodeViews {
    #[inline]
    pub fn executable(&self) -> usize {
        self.executable.0.start
    }

    pub fn commit(&self, _: Range<usize>) -> io::Result<()> {
        Ok(())
    }

    pub fn join(&self) {}

    pub fn synchronize(&self) {}
}

/// One view, which each thread can either write or run.
#[cfg(target_arch = "aarch64")]
impl CodeViews {
    pub fn new(size: usize) -> io::Result<CodeViews> {
        let flags = libc::MAP_PRIVATE | MAP_ANON | libc::MAP_JIT;
        Ok(CodeViews { executable: Mapping::new(size, READ_WRITE | PROT_EXEC, flags, NO_FILE)? })
    }

    pub unsafe fn write(&self, offset: usize, bytes: &[u8]) {
        unsafe extern "C" {
            fn sys_icache_invalidate(start: *mut u8, size: usize);
        }
        let start = (self.executable() + offset) as *mut u8;
        // SAFETY: the caller owns the bytes, and this thread runs no compiled code while it may write.
        unsafe {
            libc::pthread_jit_write_protect_np(0);
            start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            libc::pthread_jit_write_protect_np(1);
            sys_icache_invalidate(start, bytes.len());
        }
    }
}

/// Two views of the same pages.
#[cfg(target_arch = "x86_64")]
impl CodeViews {
    pub fn new(size: usize) -> io::Result<CodeViews> {
        let writable = Mapping::new(size, READ_WRITE, libc::MAP_SHARED | MAP_ANON, NO_FILE)?;
        let executable = another_view(&writable)?;
        // SAFETY: the view is new, and has no other user.
        match unsafe { libc::mprotect(executable.0.start as *mut _, size, libc::PROT_READ | PROT_EXEC) } {
            0 => Ok(CodeViews { writable, executable }),
            _ => Err(io::Error::last_os_error()),
        }
    }

    pub unsafe fn write(&self, offset: usize, bytes: &[u8]) {
        // SAFETY: the caller owns the bytes.
        unsafe { ((self.writable.0.start + offset) as *mut u8).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }
}

#[cfg(target_arch = "x86_64")]
fn another_view(Mapping(pages): &Mapping) -> io::Result<Mapping> {
    use mach2::{vm::mach_vm_remap, vm_inherit::VM_INHERIT_SHARE, vm_statistics::VM_FLAGS_ANYWHERE};

    let (mut start, mut access, mut most_access) = (0, 0, 0);
    let (size, alignment_mask, is_copy) = (pages.len() as u64, 0, 0);
    // SAFETY: the system chooses the address, so nothing is replaced.
    let status = unsafe {
        let task = mach2::traps::mach_task_self();
        mach_vm_remap(
            task,
            &mut start,
            size,
            alignment_mask,
            VM_FLAGS_ANYWHERE,
            task,
            pages.start as u64,
            is_copy,
            &mut access,
            &mut most_access,
            VM_INHERIT_SHARE,
        )
    };
    match status {
        mach2::kern_return::KERN_SUCCESS => Ok(Mapping(start as usize..(start + size) as usize)),
        _ => Err(io::Error::other(format!("mach_vm_remap failed with status {status}"))),
    }
}
