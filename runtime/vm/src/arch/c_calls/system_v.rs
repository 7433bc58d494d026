//! x64 on Linux and macOS.

use std::arch::naked_asm;

use super::{ENTRY_POINTS, Frame, entered};

/// # Safety
/// The frame holds the arguments that the function takes.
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

#[unsafe(naked)]
pub(super) unsafe extern "C" fn entry_points() {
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
