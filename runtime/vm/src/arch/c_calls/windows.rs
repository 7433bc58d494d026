//! x64 on Windows. Four arguments go in registers, and the callee owns four words of stack for them.

use std::arch::naked_asm;

use super::{ENTRY_POINTS, Frame, entered};

/// # Safety
/// The frame holds the arguments that the function takes.
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn call(frame: &mut Frame, function: usize) {
    naked_asm!(
        "push rbp; mov rbp, rsp; push rbx; push rbx",
        "mov rbx, rcx; mov r11, rdx",
        "mov rax, [rbx + 144]; mov rcx, [rbx + 152]",
        "jmp 3f",
        "2: push qword ptr [rax + 8 * rcx]",
        "3: sub rcx, 1; jae 2b",
        // A variadic function reads a float from the integer register. Of the two words for a position, one is zero.
        "mov rcx, [rbx]; mov rdx, [rbx + 8]; mov r8, [rbx + 16]; mov r9, [rbx + 24]",
        "or rcx, [rbx + 80]; or rdx, [rbx + 88]; or r8, [rbx + 96]; or r9, [rbx + 104]",
        "movq xmm0, rcx; movq xmm1, rdx; movq xmm2, r8; movq xmm3, r9",
        "sub rsp, 32; call r11",
        "mov [rbx], rax; movsd qword ptr [rbx + 80], xmm0",
        "mov rbx, [rbp - 8]; leave; ret",
    )
}

#[unsafe(naked)]
pub(super) unsafe extern "C" fn entry_points() {
    naked_asm!(
        ".rept {count}",
        // The jump is spelled out, so that the assembler does not shorten it.
        "lea r11, [rip]; .byte 0xe9; .long 2f - . - 4",
        ".endr",
        "2: push rbp; mov rbp, rsp",
        ".rept 20", "push 0", ".endr",
        "mov [rsp], rcx; mov [rsp + 8], rdx; mov [rsp + 16], r8; mov [rsp + 24], r9",
        ".irp n, 0, 1, 2, 3",
        "movsd qword ptr [rsp + 80 + 8 * \\n], xmm\\n",
        ".endr",
        "lea rax, [rbp + 48]; mov [rsp + 144], rax",
        "mov rcx, rsp; mov rdx, r11; sub rsp, 32; call {entered}",
        "mov rax, [rsp + 32]; movsd xmm0, qword ptr [rsp + 32 + 80]",
        "leave; ret",
        count = const ENTRY_POINTS,
        entered = sym entered,
    )
}
