//! All that the virtual machine asks of the operating system's memory manager.

use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};

/// A range of zeroed address space, whose pages cost nothing until they are touched.
pub(crate) struct Mapping {
    start: usize,
    size: usize,
}

impl Mapping {
    /// Readable and writable memory.
    pub fn data(size: usize) -> io::Result<Mapping> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        let mapping = Self::map(size, libc::PROT_READ | libc::PROT_WRITE, flags, -1)?;
        // A huge page would make the first touch cost two megabytes.
        #[cfg(target_os = "linux")]
        // SAFETY: the range is this mapping's, and the advice changes no contents.
        unsafe {
            libc::madvise(mapping.start as *mut _, size, libc::MADV_NOHUGEPAGE)
        };
        Ok(mapping)
    }

    /// The same memory at two addresses: the first writable, the second executable.
    pub fn code(size: usize) -> io::Result<(Mapping, Mapping)> {
        let file = std::fs::File::from(anonymous_file()?);
        file.set_len(size as u64)?;
        let view = |access| Self::map(size, libc::PROT_READ | access, libc::MAP_SHARED, file.as_raw_fd());
        Ok((view(libc::PROT_WRITE)?, view(libc::PROT_EXEC)?))
    }

    fn map(size: usize, access: i32, flags: i32, file: i32) -> io::Result<Mapping> {
        // SAFETY: the system chooses the address, so nothing is replaced.
        match unsafe { libc::mmap(std::ptr::null_mut(), size, access, flags, file, 0) } {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            start => Ok(Mapping { start: start as usize, size }),
        }
    }

    #[inline]
    pub fn start(&self) -> usize {
        self.start
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is this mapping's, and its owner has no more use for it.
        unsafe { libc::munmap(self.start as *mut _, self.size) };
    }
}

fn owned(descriptor: i32) -> io::Result<OwnedFd> {
    // SAFETY: a descriptor that was just opened has no other owner.
    if descriptor < 0 { Err(io::Error::last_os_error()) } else { Ok(unsafe { OwnedFd::from_raw_fd(descriptor) }) }
}

#[cfg(target_os = "linux")]
fn anonymous_file() -> io::Result<OwnedFd> {
    // SAFETY: the name is a C string.
    owned(unsafe { libc::memfd_create(c"claret-code".as_ptr(), libc::MFD_CLOEXEC) })
}

#[cfg(not(target_os = "linux"))]
fn anonymous_file() -> io::Result<OwnedFd> {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    static SERIAL: AtomicU32 = AtomicU32::new(0);
    let name = std::ffi::CString::new(format!("/claret-{}-{}", std::process::id(), SERIAL.fetch_add(1, Relaxed)))?;
    // SAFETY: the name is a C string.
    unsafe {
        let file = owned(libc::shm_open(name.as_ptr(), libc::O_RDWR | libc::O_CREAT | libc::O_EXCL, 0o600))?;
        libc::shm_unlink(name.as_ptr());
        Ok(file)
    }
}

/// Makes instructions that were just written visible to every core. x64 keeps its caches coherent by itself.
#[allow(unused_variables)]
pub(crate) fn flush_instruction_cache(start: usize, size: usize) {
    #[cfg(all(target_arch = "aarch64", target_vendor = "apple"))]
    {
        unsafe extern "C" {
            fn sys_icache_invalidate(start: usize, size: usize);
        }
        // SAFETY: it only maintains caches, for a range that is mapped.
        unsafe { sys_icache_invalidate(start, size) }
    }
    #[cfg(all(target_arch = "aarch64", not(target_vendor = "apple")))]
    {
        unsafe extern "C" {
            fn __clear_cache(start: usize, end: usize);
        }
        // SAFETY: it only maintains caches, for a range that is mapped.
        unsafe { __clear_cache(start, start + size) }
    }
}
