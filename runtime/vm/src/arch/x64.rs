//! The stubs for x64. `r15` holds the thread's context.
//!
//! Managed code takes its arguments in the registers of System V on every system, Windows included.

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
            "push rbx",
            "push qword ptr [r15 + {exit}]",
            "call rax",
            "pop qword ptr [r15 + {exit}]",
            "pop rbx",
            exit = const EXIT_FRAME,
            in("rax") code, in("rdi") buffer, in("r15") context,
            out("r12") _, out("r13") _, out("r14") _,
            clobber_abi("sysv64"),
        );
    }
}

/// Calls the `extern "C"` function `$function`, whose arguments are in `rdi`, `rsi` and `rdx`.
#[cfg(not(windows))]
macro_rules! call_c {
    ($function:literal) => {
        concat!("call ", $function)
    };
}

/// Windows has other registers for them, and the callee owns four words above its return address.
#[cfg(windows)]
macro_rules! call_c {
    ($function:literal) => {
        concat!("mov r8, rdx; mov rdx, rsi; mov rcx, rdi; sub rsp, 32; call ", $function, "; add rsp, 32")
    };
}

/// Calls `$handler(context, first, second)` with every register saved, and unwinds if it returns true.
macro_rules! saving_registers {
    ($handler:path, arguments: [$($arguments:literal),*], then: $leave:literal) => {
        naked_asm!(
            "push rbp",
            "mov rbp, rsp",
            "mov [r15 + {exit}], rbp",
            ".irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11",
            "push \\register",
            ".endr",
            "sub rsp, 264",
            ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
            "movups [rsp + 16 * \\n], xmm\\n",
            ".endr",
            $($arguments,)*
            "mov rdi, r15",
            call_c!("{handler}"),
            "test al, al",
            "jnz {unwind}",
            ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
            "movups xmm\\n, [rsp + 16 * \\n]",
            ".endr",
            "add rsp, 264",
            ".irp register, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax",
            "pop \\register",
            ".endr",
            "pop rbp",
            $leave,
            exit = const EXIT_FRAME,
            handler = sym $handler,
            unwind = sym unwind,
        )
    };
}

#[unsafe(naked)]
pub(crate) unsafe extern "C" fn slow() {
    saving_registers!(requests::slow, arguments: [], then: "ret")
}

/// Compiles the entry whose cell is in `r11`, and goes on to it.
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn compile() {
    saving_registers!(requests::compile, arguments: ["mov rsi, r11"], then: "jmp qword ptr [r11]")
}

#[unsafe(naked)]
pub(crate) unsafe extern "C" fn native() {
    naked_asm!(
        "push rbp",
        "mov rbp, rsp",
        "mov [r15 + {exit}], rbp",
        "mov rax, rdi",
        "mov rdi, r15",
        call_c!("rax"),
        "cmp dword ptr [r15 + {pending}], 0",
        "jne {unwind}",
        "pop rbp",
        "ret",
        exit = const EXIT_FRAME,
        pending = const PENDING,
        unwind = sym unwind,
    )
}

#[unsafe(naked)]
unsafe extern "C" fn unwind() {
    naked_asm!(
        "sub rsp, 48",
        "mov rdi, r15",
        "mov rsi, rsp",
        call_c!("{raise}"),
        "mov rbp, [rsp]",
        "mov rcx, [rsp + 16]",
        "mov rax, [rsp + 24]",
        "mov rdx, [rsp + 32]",
        "mov rsp, [rsp + 8]",
        "jmp rcx",
        raise = sym raise,
    )
}

/// `jmp [rip + 2]`, and the address.
pub(crate) fn far_jump(target: usize) -> [u8; THUNK_SIZE] {
    (u128::from(0xcccc_0000_0002_25ff_u64) | (target as u128) << 64).to_le_bytes()
}

/// `mov r11, cell; jmp target`, to be placed at `address`.
pub(crate) fn thunk(address: usize, cell: usize, target: usize) -> [u8; THUNK_SIZE] {
    let distance = target.wrapping_sub(address + 15) as u32;
    (0xbb49 | (cell as u128) << 16 | 0xe9 << 80 | u128::from(distance) << 88 | 0xcc << 120).to_le_bytes()
}
