//! arm64.

use std::arch::naked_asm;

use super::{ENTRY_POINTS, Frame, entered};

/// # Safety
/// The frame holds the arguments that the function takes.
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn call(frame: &mut Frame, function: usize) {
    naked_asm!(
        "stp x29, x30, [sp, #-32]!",
        "mov x29, sp",
        "str x19, [sp, #16]",
        "mov x19, x0",
        "mov x16, x1",
        "ldp x9, x10, [x19, #144]",
        "add x9, x9, x10, lsl #3",
        "b 3f",
        "2: ldp x11, x12, [x9, #-16]!",
        "stp x11, x12, [sp, #-16]!",
        "3: subs x10, x10, #2",
        "b.hs 2b",
        "ldp x0, x1, [x19]",
        "ldp x2, x3, [x19, #16]",
        "ldp x4, x5, [x19, #32]",
        "ldp x6, x7, [x19, #48]",
        "ldr x8, [x19, #64]",
        "ldp d0, d1, [x19, #80]",
        "ldp d2, d3, [x19, #96]",
        "ldp d4, d5, [x19, #112]",
        "ldp d6, d7, [x19, #128]",
        "blr x16",
        "stp x0, x1, [x19]",
        "stp d0, d1, [x19, #80]",
        "stp d2, d3, [x19, #96]",
        "mov sp, x29",
        "ldr x19, [sp, #16]",
        "ldp x29, x30, [sp], #32",
        "ret",
    )
}

#[unsafe(naked)]
pub(super) unsafe extern "C" fn entry_points() {
    naked_asm!(
        ".rept {count}", "adr x16, .", "b 2f", ".endr",
        "2: stp x29, x30, [sp, #-16]!", "mov x29, sp", "sub sp, sp, #160",
        "stp x0, x1, [sp]", "stp x2, x3, [sp, #16]", "stp x4, x5, [sp, #32]", "stp x6, x7, [sp, #48]",
        "stp x8, xzr, [sp, #64]",
        "stp d0, d1, [sp, #80]", "stp d2, d3, [sp, #96]", "stp d4, d5, [sp, #112]", "stp d6, d7, [sp, #128]",
        "add x9, x29, #16", "stp x9, xzr, [sp, #144]",
        "mov x0, sp", "mov x1, x16", "bl {entered}",
        "ldp x0, x1, [sp]", "ldp d0, d1, [sp, #80]", "ldp d2, d3, [sp, #96]",
        "mov sp, x29", "ldp x29, x30, [sp], #16", "ret",
        count = const ENTRY_POINTS,
        entered = sym entered,
    )
}
