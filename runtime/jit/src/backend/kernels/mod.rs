//! Machine code that Cranelift cannot make: loops in AVX2, AVX-512 or SVE, and loops with post-indexed addresses.
//!
//! Every number in a vector kernel has a lane as wide as the kernel's widest. A 32-bit number in a 64-bit lane lies in
//! the low half, and the high half means nothing. So each step is one register, whatever types the loop mixes.
//!
//! A kernel uses only the registers that a C function may change, or saves them. Its code follows the method's.

#[cfg(any(target_arch = "aarch64", feature = "all-targets", test))]
mod arm64;
#[cfg(test)]
mod tests;
mod turn;
#[cfg(any(target_arch = "x86_64", feature = "all-targets"))]
mod x64;

use std::sync::Arc;

use claret_il::Condition;

use crate::ir::{Binary, Kernel, KernelCode, Unary};
use crate::vectors::VectorSet;
use crate::{CallTarget, CompiledMethod};

/// Each stream takes a register.
const MAX_STREAMS: usize = 8;
const CACHE_LINE: usize = 64;

pub struct LoopKernel {
    pub code: KernelCode,
    /// The most turns that one vector can hold.
    pub lanes: u32,
    /// It must be given a multiple of this many turns, which is a power of two.
    pub granule: u32,
    /// The fewest turns that it may be given. With fewer, the call would not pay.
    pub least: u32,
}

/// One method of the class `Sve`, on the low 128 bits of the vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SveOperation {
    Binary(Binary),
    Unary(Unary),
    Compare(Condition),
    /// `(mask, if active, if not)`.
    Select,
    /// Combines the lanes into the first. A sum of integers has 64 bits.
    Across(Binary),
    /// The mask of the lanes whose index is below a 64-bit number.
    WhileLess,
    CountActive,
}

/// Does turns side by side. Each lane of a total starts from the total's cell. `None` if the instructions lack
/// something that the kernel does, or it needs too many registers.
pub fn vector_loop(kernel: &Kernel, vectors: VectorSet) -> Option<LoopKernel> {
    match vectors {
        _ if kernel.streams.len() > MAX_STREAMS => None,
        #[cfg(any(target_arch = "x86_64", feature = "all-targets"))]
        VectorSet::Avx2 | VectorSet::Avx512 => x64::vector_loop(kernel, vectors == VectorSet::Avx512),
        #[cfg(any(target_arch = "aarch64", feature = "all-targets", test))]
        VectorSet::Neon => arm64::neon::vector_loop(kernel),
        #[cfg(any(target_arch = "aarch64", feature = "all-targets", test))]
        VectorSet::Sve => arm64::sve::vector_loop(kernel),
        _ => None,
    }
}

/// Does turns one by one, in order. Only arm64 gains by this.
pub fn scalar_loop(kernel: &Kernel, vectors: VectorSet) -> Option<LoopKernel> {
    match vectors {
        _ if !(1..=MAX_STREAMS).contains(&kernel.streams.len()) => None,
        #[cfg(any(target_arch = "aarch64", feature = "all-targets", test))]
        VectorSet::Neon | VectorSet::Sve => arm64::scalar::scalar_loop(kernel),
        _ => None,
    }
}

#[cfg(any(target_arch = "aarch64", feature = "all-targets", test))]
pub use arm64::sve_class::sve_operation;

#[cfg(not(any(target_arch = "aarch64", feature = "all-targets", test)))]
pub fn sve_operation(_: SveOperation, _: crate::ir::Lane, _is_unsigned: bool) -> Option<KernelCode> {
    None
}

/// Puts kernels after a method's code, each with its main loop at the start of a cache line, and links the calls.
pub fn append(method: &mut CompiledMethod, kernels: &[Arc<KernelCode>], vectors: VectorSet) {
    let nop: &[u8] = if vectors.is_arm64() { &[0x1f, 0x20, 0x03, 0xd5] } else { &[0x90] };
    for (index, kernel) in (0..).zip(kernels) {
        while kernel.hot_offset != 0
            && !(method.placement as usize + method.code.len() + kernel.hot_offset).is_multiple_of(CACHE_LINE)
        {
            method.code.extend(nop);
        }
        let start = method.code.len();
        method.code.extend(&kernel.bytes);
        for call in method.relocations.extract_if(.., |call| call.target == CallTarget::Kernel(index)) {
            call.patch(&mut method.code, start as i64 - i64::from(call.offset));
        }
    }
}
