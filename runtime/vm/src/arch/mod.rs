//! The assembly where Rust and managed code meet, once for each processor.
//!
//! - `enter` calls managed code. It pushes the thread's exit frame just before the call, where a stack walk finds it
//!   16 bytes above the frame pointer of the outermost managed frame. It assumes that no register is preserved but the
//!   frame pointer and the pinned one, so unwinding has only to return to it.
//! - `slow`, `native` and `compile` are called by managed code. Each makes a frame and records it as the thread's exit
//!   frame, from which the stack is walked while Rust runs.
//! - `unwind` ends any of those three when it fails: it asks for a [`Landing`], and jumps there.

pub(crate) mod c_calls;
#[cfg_attr(target_arch = "x86_64", path = "x64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "arm64.rs")]
mod host;

pub(crate) use host::*;

/// The size of a far jump and of a thunk.
pub(crate) const THUNK_SIZE: usize = 16;

/// Where execution goes on after a throw or a stop. The stubs rely on the order of the fields.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Landing {
    pub frame: usize,
    pub stack: usize,
    pub code: usize,
    pub exception: usize,
    pub token: u64,
}
