//! What compiled code assumes of the virtual machine: offsets, stubs and calling conventions.
//!
//! # Frames
//! Managed code uses Cranelift's `tail` convention with frame pointers: `[fp]` is the caller's frame pointer and
//! `[fp + 8]` the return address. Arguments go in the C argument registers of System V (AAPCS64 on arm64, and `x8`),
//! then on the stack; a stub between a caller and its callee must keep them all. The pinned register (`r15`, `x21`)
//! holds the thread's context. A frame is checked against the stack limit once it is set up, unless it is small and the method
//! calls nothing. One of over [`MAX_UNCHECKED_FRAME`] bytes is also checked beforehand, against the stack's end.
//!
//! # Argument buffers
//! Where Rust and managed code meet, the arguments (`this` first) lie in a buffer, each in its managed layout and padded
//! to a multiple of 8 bytes. The result follows them. Only the low bytes of a narrow value are meaningful.
//!
//! # Exceptions
//! Code throws by calling a native of `JitHelpers`. The virtual machine searches the
//! [`Handler`](crate::Handler)s of each frame, then resumes at a landing pad: it sets the frame pointer, sets the stack
//! pointer [`frame_size`](crate::CompiledMethod::frame_size) below it, puts the exception in `rax` (`x0`) and a token of
//! its choice in `rdx` (`x1`), and jumps. No other register but the pinned one matters. A `finally` ends by passing both
//! to `JitHelpers.Resume`, from a call site that lists only the handlers further out.

/// Offsets in a thread's context.
pub mod context {
    /// `usize`. Code polls when its stack pointer is below this, so raising it asks the thread to poll.
    pub const STACK_LIMIT: i32 = 0;
    /// `usize`. The lowest that the stack limit can be.
    pub const STACK_END: i32 = 32;
    /// `usize`. The next free byte of the allocation buffer.
    pub const ALLOCATION_CURSOR: i32 = 40;
    /// `usize`. The end of the allocation buffer.
    pub const ALLOCATION_LIMIT: i32 = 48;
    /// [`THREAD_STATIC_ENTRIES`] pairs of `usize`s: the key of a thread-static field or zero, and this thread's copy of it.
    pub const THREAD_STATICS: i32 = 80;
    pub const THREAD_STATIC_ENTRIES: usize = 32;

    /// The only pair that may hold a key. The fields of one type get neighbouring ones.
    pub const fn thread_static_entry(key: usize) -> usize {
        ((key >> 36) + key) % THREAD_STATIC_ENTRIES
    }

    /// `u32`. Nonzero when a failure waits for `JitHelpers.RaisePending`.
    pub const PENDING: i32 = 8;
    /// A [`SlowRequest`](super::SlowRequest), and its `u64` argument.
    pub const REQUEST: i32 = 12;
    pub const REQUEST_ARGUMENT: i32 = 16;
}

/// Offsets in objects.
pub mod object {
    /// `u32`. The type's id: the offset of its descriptor from [`Machine::types`](crate::Machine::types).
    pub const TYPE_ID: i32 = 0;
    /// The first field, or the value in a box.
    pub const FIELDS: i32 = 8;
    /// `u32`. The length of an array or string.
    pub const LENGTH: i32 = 8;
    pub const STRING_DATA: i32 = 12;
    /// A `u32` for each dimension of an array whose rank is over 1.
    pub const DIMENSIONS: i32 = 16;
    /// A reference, passed as the first argument.
    pub const DELEGATE_TARGET: i32 = 8;
    /// The address of an entry [cell](crate::EntryPoint::cell).
    pub const DELEGATE_ENTRY: i32 = 16;
    /// The entry's [keeper](crate::EntryPoint::keeper).
    pub const DELEGATE_KEEPER: i32 = 24;

    /// The first element of an array.
    pub const fn array_data(rank: u8) -> i32 {
        if rank == 1 { 16 } else { DIMENSIONS + (rank as i32 + 1) / 2 * 8 }
    }
}

/// Offsets in a type's descriptor, from [`Machine::types`](crate::Machine::types) plus its id. The virtual machine may
/// keep its own data before that address.
///
/// The selector table answers virtual calls and the type tests that the display cannot. An entry is 16 bytes: a `u32`
/// selector, then at offset 8 a `u64` answer, which is written first. The answer to a call is the address of an entry
/// cell, and to a test 1 or 0. Selectors are nonzero multiples of 16, and selector `s` lives only at byte `s & mask` of
/// the table. An entry never changes, and a table that was replaced stays readable.
pub mod descriptor {
    /// `u64`. The table's offset from `Machine::types` in the low half, and its mask in the high half.
    pub const SELECTOR_TABLE: i32 = 0;
    /// The `System.Type` object, or null until it is first asked for.
    pub const TYPE_OBJECT: i32 = 8;
    /// `u32`. For an array, the id of its element type.
    pub const ELEMENT_TYPE: i32 = 16;
    /// [`DISPLAY_DEPTH`] `u32`s: the ids of the class's ancestors from `object` down, then its own, then zeros.
    pub const DISPLAY: i32 = 20;
    pub const DISPLAY_DEPTH: u32 = 7;
    pub const SIZE: usize = 48;
}

/// A card covers this many bits of address.
pub const CARD_SHIFT: u8 = 9;
/// A summary byte covers this many bits of address.
pub const SUMMARY_SHIFT: u8 = 18;
/// The most that code asks of the allocation buffer at once.
pub const MAX_INLINE_ALLOCATION: u32 = 2048;
/// The stack has room for a frame of this size beyond its end.
pub const MAX_UNCHECKED_FRAME: u32 = 48 << 10;

/// Code that the virtual machine provides within reach of a direct call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stub {
    /// Does what [`context::REQUEST`] asks. It takes nothing in registers and preserves them all (128 bits of the vector
    /// ones), so that it has no say in where values live. It is a safepoint, and never throws; to stop the script it does
    /// not return.
    Slow,
    /// `(function, buffer, data)`, in the `tail` convention. It records where managed code left off, calls a
    /// [full native](crate::NativeKind::Full), and throws or stops if that left a failure pending.
    Native,
}

/// What [`Stub::Slow`] is asked to do. Except as noted, the code then repeats the test that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum SlowRequest {
    /// The stack pointer was below the limit. The code carries on.
    Poll,
    /// Make room for this many bytes in the allocation buffer.
    Refill,
    /// Enter selector `argument >> 32` in the table of the type with id `argument as u32`. This one is not a
    /// safepoint: it must not collect, wait for a collection or stop the script.
    Select,
    /// Run the initialiser of the type with this id, unless this thread is running it. The code then tests
    /// [`context::PENDING`], and carries on.
    InitializeType,
    /// Compile the entry with this cell in [`Mode::Optimized`](crate::Mode::Optimized), unless that is done. The
    /// code carries on.
    Promote,
    /// As `Promote`, for [`Mode::Counting`](crate::Mode::Counting).
    StartCounting,
}
