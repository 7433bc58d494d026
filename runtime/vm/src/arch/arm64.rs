//! The stubs for arm64. `x21` holds the thread's context; `x16` and `x17` are free at every call.

use std::arch::{asm, naked_asm};

use claret_jit::abi::context::PENDING;

use super::THUNK_SIZE;
use crate::code::requests;
use crate::exceptions::unwind::raise;
use crate::threads::context::{Context, EXIT_FRAME};

/// # Safety
/// `code` is managed code that takes `buffer` or nothing, and the context is the running thread's.
#[inline(always)]
pub(crate) unsafe fn enter(context: &Context, code: usize, buffer: *mut u64) {
    // SAFETY: the caller's promise. Every register that is not declared is restored.
    unsafe {
        asm!(
            "ldr x10, [x21, #{exit}]",
            "stp x10, x19, [sp, #-16]!",
            // Cranelift's `tail` convention keeps `x0` and `x1` for other uses, and starts its arguments at `x2`.
            "mov x2, x0",
            "blr x9",
            "ldp x10, x19, [sp], #16",
            "str x10, [x21, #{exit}]",
            exit = const EXIT_FRAME,
            in("x9") code, in("x0") buffer, in("x21") context,
            out("x20") _, out("x22") _, out("x23") _, out("x24") _,
            out("x25") _, out("x26") _, out("x27") _, out("x28") _,
            clobber_abi("C"),
        );
    }
}

/// Calls `$handler(context, first, second)` with every register saved, and unwinds if it returns true.
macro_rules! saving_registers {
    ($handler:path, arguments: [$($arguments:literal),*], then: [$($leave:literal),*]) => {
        naked_asm!(
            "stp x29, x30, [sp, #-16]!",
            "mov x29, sp",
            "str x29, [x21, #{exit}]",
            "sub sp, sp, #672",
            ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 17",
            "str x\\n, [sp, #(512 + 8 * \\n)]",
            ".endr",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            "str q\\n, [sp, #(16 * \\n)]",
            ".endr",
            $($arguments,)*
            "mov x0, x21",
            "bl {handler}",
            "tbz w0, #0, 2f",
            "b {unwind}",
            "2:",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            "ldr q\\n, [sp, #(16 * \\n)]",
            ".endr",
            ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 17",
            "ldr x\\n, [sp, #(512 + 8 * \\n)]",
            ".endr",
            "mov sp, x29",
            "ldp x29, x30, [sp], #16",
            // Another thread may have written the code that comes next.
            "isb",
            $($leave,)*
            exit = const EXIT_FRAME,
            handler = sym $handler,
            unwind = sym unwind,
        )
    };
}

#[unsafe(naked)]
pub(crate) unsafe extern "C" fn slow() {
    saving_registers!(requests::slow, arguments: [], then: ["ret"])
}

/// Compiles the entry whose cell `x17` points to, and goes on to it.
///
/// A jump does not order the loads after it, so without the barrier this could read a thunk's cell from before the
/// thunk was given to this caller.
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn compile() {
    saving_registers!(requests::compile, arguments: ["dmb ishld", "ldr x1, [x17]"], then: ["ldr x17, [x17]", "ldr x16, [x17]", "br x16"])
}

#[unsafe(naked)]
pub(crate) unsafe extern "C" fn native() {
    naked_asm!(
        "stp x29, x30, [sp, #-16]!",
        "mov x29, sp",
        "str x29, [x21, #{exit}]",
        "mov x0, x21",
        "mov x9, x2",
        "mov x1, x3",
        "mov x2, x4",
        "blr x9",
        "ldr w9, [x21, #{pending}]",
        "cbnz w9, 2f",
        "ldp x29, x30, [sp], #16",
        "ret",
        "2:",
        "b {unwind}",
        exit = const EXIT_FRAME,
        pending = const PENDING,
        unwind = sym unwind,
    )
}

#[unsafe(naked)]
unsafe extern "C" fn unwind() {
    naked_asm!(
        "sub sp, sp, #48",
        "mov x0, x21",
        "mov x1, sp",
        "bl {raise}",
        "ldp x29, x9, [sp]",
        "ldp x16, x0, [sp, #16]",
        "ldr x1, [sp, #32]",
        "mov sp, x9",
        "br x16",
        raise = sym raise,
    )
}

fn instructions_then_address(first: u32, second: u32, address: usize) -> [u8; THUNK_SIZE] {
    (u128::from(first) | u128::from(second) << 32 | (address as u128) << 64).to_le_bytes()
}

/// `ldr x16, 8; br x16`, and the address.
pub(crate) fn far_jump(target: usize) -> [u8; THUNK_SIZE] {
    instructions_then_address(0x5800_0050, 0xd61f_0200, target)
}

/// `adr x17, 8; b target`, and the cell, to be placed at `address`.
pub(crate) fn thunk(address: usize, cell: usize, target: usize) -> [u8; THUNK_SIZE] {
    let distance = (target.wrapping_sub(address + 4) >> 2) as u32 & 0x03ff_ffff;
    instructions_then_address(0x1000_0051, 0x1400_0000 | distance, cell)
}
