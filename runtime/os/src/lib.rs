//! All that Claret asks of the operating system beyond Rust's standard library.
//!
//! The public items are the same everywhere. They are written on `system`, which is one file for each of Linux, macOS
//! and Windows.

#![warn(missing_docs)]

#[cfg(not(any(
    all(any(target_os = "linux", target_os = "macos"), any(target_arch = "x86_64", target_arch = "aarch64")),
    all(windows, target_arch = "x86_64"),
)))]
compile_error!("Claret runs on Linux and macOS for x64 and arm64, and on Windows for x64");

mod arena;
mod code;
mod container;
mod process;
mod reservation;
#[cfg_attr(target_os = "linux", path = "system/linux.rs")]
#[cfg_attr(target_os = "macos", path = "system/macos.rs")]
#[cfg_attr(windows, path = "system/windows.rs")]
mod system;
#[cfg(unix)]
#[path = "system/unix.rs"]
mod unix;

pub use arena::Arena;
pub use code::CodeMemory;
pub use container::memory_limit;
pub use process::{cores, local_time_offset, resident_bytes};
pub use reservation::Reservation;
pub use system::{allocate_for_c, free_for_c, free_text_from_c, run_as_background_thread};
