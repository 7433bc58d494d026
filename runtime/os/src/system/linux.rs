//! Linux.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicUsize, fence};

use libc::{MAP_SHARED, PROT_EXEC, PROT_READ};

use crate::unix::{Mapping, NO_FILE, PRIVATE, READ_WRITE, map};
pub use crate::unix::{allocate_for_c, commit, free_for_c, free_text_from_c, grow_arena, page_size, release, reserve};

pub unsafe fn discard(pages: Range<usize>) -> bool {
    // SAFETY: the caller owns the pages.
    unsafe { libc::madvise(pages.start as *mut _, pages.len(), libc::MADV_DONTNEED) == 0 }
}

pub fn prefer_huge_pages(pages: Range<usize>) {
    // SAFETY: the advice changes no contents.
    unsafe { libc::madvise(pages.start as *mut _, pages.len(), libc::MADV_HUGEPAGE) };
}

pub fn map_arena(size: usize) -> io::Result<usize> {
    let start = map(size, READ_WRITE, PRIVATE, NO_FILE)?;
    // SAFETY: the advice changes no contents. A huge page would make the first touch cost two megabytes.
    unsafe { libc::madvise(start as *mut _, size, libc::MADV_NOHUGEPAGE) };
    Ok(start)
}

/// Keeps the calling thread from displacing a script's thread whenever it wakes. A real-time policy that it has
/// inherited stays: pauses wait for this thread, so it must not rank below those that pause.
pub fn run_as_background_thread() {
    // SAFETY: all zeros is a valid `sched_param`, and the calls concern this thread alone.
    unsafe {
        if libc::sched_getscheduler(0) == libc::SCHED_OTHER {
            libc::pthread_setschedparam(libc::pthread_self(), libc::SCHED_BATCH, &std::mem::zeroed());
        }
    }
}

/// Two views of a file that has no name.
pub struct CodeViews {
    writable: Mapping,
    executable: Mapping,
    /// [`NOBODY`], the one thread that has joined, or [`SEVERAL`].
    runners: AtomicUsize,
}

const NOBODY: usize = 0;
const SEVERAL: usize = usize::MAX;

impl CodeViews {
    pub fn new(size: usize) -> io::Result<CodeViews> {
        // SAFETY: the name is a C string, and a descriptor that was just opened has no other owner.
        let file = match unsafe { libc::memfd_create(c"claret-code".as_ptr(), libc::MFD_CLOEXEC) } {
            -1 => return Err(io::Error::last_os_error()),
            descriptor => unsafe { File::from_raw_fd(descriptor) },
        };
        file.set_len(size as u64)?;
        let view = |access| Mapping::new(size, access, MAP_SHARED, file.as_raw_fd());
        Ok(CodeViews { writable: view(READ_WRITE)?, executable: view(PROT_READ | PROT_EXEC)?, runners: NOBODY.into() })
    }

    #[inline]
    pub fn executable(&self) -> usize {
        self.executable.0.start
    }

    pub fn commit(&self, _: Range<usize>) -> io::Result<()> {
        Ok(())
    }

    pub unsafe fn write(&self, offset: usize, bytes: &[u8]) {
        // SAFETY: the caller owns the bytes.
        unsafe { ((self.writable.0.start + offset) as *mut u8).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        #[cfg(target_arch = "aarch64")]
        {
            unsafe extern "C" {
                fn __clear_cache(start: usize, end: usize);
            }
            // SAFETY: it only maintains caches, for a range that is mapped. Data caches go by physical address, so
            // cleaning this view cleans the other. It ends with this thread's own `isb`.
            unsafe { __clear_cache(self.executable() + offset, self.executable() + offset + bytes.len()) }
        }
    }

    /// Either a writer's [`CodeViews::synchronize`] sees this thread, or its write was complete before this `isb`.
    pub fn join(&self) {
        let this = this_thread();
        self.runners.update(SeqCst, SeqCst, |others| if others == NOBODY || others == this { this } else { SEVERAL });
        #[cfg(target_arch = "aarch64")]
        // SAFETY: barriers change no state.
        unsafe {
            std::arch::asm!("dsb ish", "isb", options(nostack, preserves_flags));
        }
    }

    /// A thread that is alone avoids the system call, whose first use in a process waits for every core.
    pub fn synchronize(&self) {
        if cfg!(target_arch = "aarch64") {
            fence(SeqCst);
            if ![NOBODY, this_thread()].contains(&self.runners.load(SeqCst)) {
                synchronize_cores();
            }
        }
    }
}

/// A thread that reuses the number of one that has ended runs no code before it too has joined.
fn this_thread() -> usize {
    // SAFETY: the call has no preconditions.
    unsafe { libc::pthread_self() as usize }
}

/// Registering again costs little, and a child of `fork` needs it. Where the call is refused (before Linux 4.16, or by
/// a filter) only the caches are invalidated.
fn synchronize_cores() {
    use libc::{MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE};
    for command in [MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE, MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE] {
        // SAFETY: the call takes no pointers.
        unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) };
    }
}
