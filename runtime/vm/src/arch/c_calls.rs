//! Calls to and from C functions whose signatures are known only at run time.

use std::arch::naked_asm;

use crate::imports::dispatch;

pub(crate) const INTEGER_ARGUMENTS: usize = if cfg!(target_arch = "x86_64") { 6 } else { 8 };

/// How many functions there are for C to call back.
pub(crate) const ENTRY_POINTS: usize = 4096;
/// Each is one instruction that notes where it is, and one jump.
const ENTRY_POINT_SIZE: usize = if cfg!(target_arch = "x86_64") { 12 } else { 8 };

/// The registers of a call: first its arguments, and then its results. The assembly relies on the offsets.
#[repr(C)]
pub(crate) struct Frame {
    /// On arm64 the ninth is `x8`, the address for a large result.
    pub integers: [u64; 10],
    pub floats: [u64; 8],
    pub stack: *mut u64,
    stack_words: usize,
}

const _: () = assert!(size_of::<Frame>() == 160);

impl Frame {
    /// The stack has an even number of words, which keeps the real one aligned.
    pub fn with_stack(stack: &mut [u64]) -> Frame {
        Frame { integers: [0; 10], floats: [0; 8], stack: stack.as_mut_ptr(), stack_words: stack.len() }
    }
}

/// The address of a function that passes its registers and this number to [`dispatch`].
pub(crate) fn entry_point(number: usize) -> u64 {
    (entry_points as *const () as usize + number * ENTRY_POINT_SIZE) as u64
}

extern "C" fn entered(frame: &mut Frame, address: usize) {
    dispatch(frame, (address - entry_points as *const () as usize) / ENTRY_POINT_SIZE);
}

/// # Safety
/// The frame holds the arguments that the function takes.
#[cfg(target_arch = "x86_64")]
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn call(frame: &mut Frame, function: usize) {
    naked_asm!(
        "push rbp; mov rbp, rsp; push rbx; push rbx",
        "mov rbx, rdi; mov r11, rsi",
        "mov rsi, [rbx + 144]; mov rcx, [rbx + 152]",
        "jmp 3f",
        "2: push qword ptr [rsi + 8 * rcx]",
        "3: sub rcx, 1; jae 2b",
        "mov rdi, [rbx]; mov rsi, [rbx + 8]; mov rdx, [rbx + 16]",
        "mov rcx, [rbx + 24]; mov r8, [rbx + 32]; mov r9, [rbx + 40]",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "movsd xmm\\n, qword ptr [rbx + 80 + 8 * \\n]",
        ".endr",
        // A variadic function is told how many float registers may be in use.
        "mov eax, 8; call r11",
        "mov [rbx], rax; mov [rbx + 8], rdx",
        "movsd qword ptr [rbx + 80], xmm0; movsd qword ptr [rbx + 88], xmm1",
        "mov rbx, [rbp - 8]; leave; ret",
    )
}

#[cfg(target_arch = "x86_64")]
#[unsafe(naked)]
unsafe extern "C" fn entry_points() {
    naked_asm!(
        ".rept {count}",
        // The jump is spelled out, so that the assembler does not shorten it.
        "lea r11, [rip]; .byte 0xe9; .long 2f - . - 4",
        ".endr",
        "2: push rbp; mov rbp, rsp; sub rsp, 160",
        "mov [rsp], rdi; mov [rsp + 8], rsi; mov [rsp + 16], rdx",
        "mov [rsp + 24], rcx; mov [rsp + 32], r8; mov [rsp + 40], r9",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "movsd qword ptr [rsp + 80 + 8 * \\n], xmm\\n",
        ".endr",
        "xor eax, eax; mov [rsp + 48], rax; mov [rsp + 56], rax; mov [rsp + 64], rax; mov [rsp + 72], rax",
        "mov [rsp + 152], rax; lea rax, [rbp + 16]; mov [rsp + 144], rax",
        "mov rdi, rsp; mov rsi, r11; call {entered}",
        "mov rax, [rsp]; mov rdx, [rsp + 8]",
        "movsd xmm0, qword ptr [rsp + 80]; movsd xmm1, qword ptr [rsp + 88]",
        "leave; ret",
        count = const ENTRY_POINTS,
        entered = sym entered,
    )
}

/// # Safety
/// The frame holds the arguments that the function takes.
#[cfg(target_arch = "aarch64")]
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

#[cfg(target_arch = "aarch64")]
#[unsafe(naked)]
unsafe extern "C" fn entry_points() {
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
