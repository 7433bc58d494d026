//! The loops of a kernel in AVX2 or AVX-512.
//!
//! ```text
//! head:  AVX-512, long runs: the aligned vector that holds a stream's first element, with the lanes before that masked
//! main:  four vectors a round
//! tail:  one vector a round; in AVX-512 it is masked, so no turn is left over
//! ```
//!
//! `rdi` holds the cells, `rax` the turn and `rdx` the count; `rcx` and `rsi` are scratch, as are vectors 0 and 1.

mod assembler;
mod forms;
mod steps;

use iced_x86::Code::{self, *};
use iced_x86::{Instruction, MemoryOperand, Register};

use self::assembler::{Assembler, emit};
use self::forms::Forms;
use super::LoopKernel;
use super::turn::{Machine, Reg, Registers, UNROLL};
use crate::ir::*;

/// All but the first four must be saved.
const POINTERS: [Register; super::MAX_STREAMS] = {
    use Register::*;
    [R8, R9, R10, R11, RBX, R12, R13, R14]
};
const LEAST_TURNS: u32 = 32;
/// With fewer turns, aligning would cost more than it saves.
const ALIGNED_TURNS: i32 = 256;

struct Avx<'k> {
    kernel: &'k Kernel,
    is_512: bool,
    lane_size: u32,
    registers: Registers,
    setup: Assembler,
    code: Assembler,
    /// Which of the main loop's vectors is being made.
    copy: Option<u32>,
    /// The lanes that have a turn, unless all do.
    mask: Register,
}

pub fn vector_loop(kernel: &Kernel, is_512: bool) -> Option<LoopKernel> {
    let registers = Registers::new(if is_512 { 0xffff_fffc } else { 0xfffc });
    let (lane_size, setup, code) = (kernel.lane_size(), Assembler::default(), Assembler::default());
    let mut avx = Avx { kernel, is_512, lane_size, registers, setup, code, copy: None, mask: Register::None };
    avx.enter();
    if is_512 && !kernel.streams.is_empty() {
        avx.head()?;
    }
    let main = avx.main_loop()?;
    avx.tail()?;
    avx.leave()?;
    let (lanes, hot_offset) = (avx.lanes(), avx.setup.position() + main);
    let code = KernelCode { bytes: [avx.setup.finish()?, avx.code.finish()?].concat(), hot_offset };
    Some(LoopKernel { code, lanes, granule: if is_512 { 1 } else { lanes }, least: LEAST_TURNS })
}

fn cell(offset: u32) -> MemoryOperand {
    MemoryOperand::with_base_displ(Register::RDI, offset.into())
}

impl Avx<'_> {
    fn bytes(&self) -> u32 {
        if self.is_512 { 64 } else { 32 }
    }

    fn lanes(&self) -> u32 {
        self.bytes() / self.lane_size
    }

    fn form(&self, forms: Forms) -> Code {
        forms[usize::from(self.is_512)]
    }

    fn whole(&self, register: Reg) -> Register {
        (if self.is_512 { Register::ZMM0 } else { Register::YMM0 }) + u32::from(register)
    }

    fn half(&self, register: Reg) -> Register {
        (if self.is_512 { Register::YMM0 } else { Register::XMM0 }) + u32::from(register)
    }

    fn saved(&self) -> &'static [Register] {
        &POINTERS[4..self.kernel.streams.len().max(4)]
    }

    fn enter(&mut self) {
        for &register in self.saved() {
            emit!(self.setup, Push_r64, register);
        }
        for (stream, &pointer) in POINTERS[..self.kernel.streams.len()].iter().enumerate() {
            emit!(self.setup, Mov_r64_rm64, pointer, cell(self.kernel.stream_cell(stream)));
        }
        emit!(self.setup, Mov_r64_rm64, Register::RDX, cell(self.kernel.count_cell()));
        emit!(self.setup, Xor_r32_rm32, Register::EAX, Register::EAX);
    }

    /// A vector that spans two cache lines costs two accesses, and more if it is stored. The head is aligned too, or the
    /// first load of the main loop would wait for a store that overlaps it.
    fn head(&mut self) -> Option<()> {
        let stored = self.kernel.steps.iter().find_map(|step| {
            if let Action::Store(stream) | Action::StoreIf(stream) = step.action { Some(stream) } else { None }
        });
        let stream = stored.unwrap_or(0);
        let size = self.kernel.streams[stream].size;
        emit!(self.code, Cmp_rm64_imm32, Register::RDX, ALIGNED_TURNS);
        let is_short = self.code.branch_ahead(Jl_rel32_64);
        emit!(self.code, Mov_r64_rm64, Register::RCX, POINTERS[stream]);
        emit!(self.code, And_rm32_imm8, Register::ECX, self.lanes() * size - 1);
        emit!(self.code, Shr_rm32_imm8, Register::ECX, size.ilog2());
        emit!(self.code, Sub_r64_rm64, Register::RAX, Register::RCX);
        self.masked_turn(VEX_Shlx_r32_rm32_r32)?;
        emit!(self.code, Add_rm64_imm8, Register::RAX, self.lanes());
        self.code.land(is_short);
        Some(())
    }

    /// Does the lanes that are left when an instruction has cut a full mask at the lane that `ecx` names.
    fn masked_turn(&mut self, cut: Code) -> Option<()> {
        emit!(self.code, Mov_r32_imm32, Register::ESI, -1);
        emit!(self.code, cut, Register::ESI, Register::ESI, Register::ECX);
        emit!(self.code, VEX_Kmovw_kr_r32, Register::K1, Register::ESI);
        self.mask = Register::K1;
        self.turn()?;
        self.mask = Register::None;
        Some(())
    }

    /// Returns where the loop starts.
    fn main_loop(&mut self) -> Option<usize> {
        let round = (UNROLL * self.lanes()) as i32;
        emit!(self.code, Lea_r64_m, Register::RSI, MemoryOperand::with_base_displ(Register::RDX, (-round).into()));
        emit!(self.code, Cmp_r64_rm64, Register::RAX, Register::RSI);
        let (has_few, start) = (self.code.branch_ahead(Jg_rel32_64), self.code.position());
        for copy in 0..UNROLL {
            self.copy = Some(copy);
            self.turn()?;
        }
        self.copy = None;
        emit!(self.code, Add_rm64_imm8, Register::RAX, round);
        emit!(self.code, Cmp_r64_rm64, Register::RAX, Register::RSI);
        self.code.branch_back(Jle_rel32_64, start);
        self.code.land(has_few);
        Some(start)
    }

    fn tail(&mut self) -> Option<()> {
        emit!(self.code, Cmp_r64_rm64, Register::RAX, Register::RDX);
        let (is_done, start) = (self.code.branch_ahead(Jge_rel32_64), self.code.position());
        if self.is_512 {
            emit!(self.code, Mov_r32_rm32, Register::ECX, Register::EDX);
            emit!(self.code, Sub_r32_rm32, Register::ECX, Register::EAX);
            self.masked_turn(VEX_Bzhi_r32_rm32_r32)?;
        } else {
            self.turn()?;
        }
        emit!(self.code, Add_rm64_imm8, Register::RAX, self.lanes());
        emit!(self.code, Cmp_r64_rm64, Register::RAX, Register::RDX);
        self.code.branch_back(Jl_rel32_64, start);
        self.code.land(is_done);
        Some(())
    }

    fn leave(&mut self) -> Option<()> {
        for total in 0..self.kernel.totals.len() {
            self.reduce(total)?;
        }
        self.code.add(Ok(Instruction::with(VEX_Vzeroupper)));
        for &register in self.saved().iter().rev() {
            emit!(self.code, Pop_r64, register);
        }
        self.code.add(Ok(Instruction::with(Retnq)));
        Some(())
    }

    /// Folds a total's lanes in half until one is left, and puts that in its cell.
    fn reduce(&mut self, total: usize) -> Option<()> {
        const SWAP_HALVES: u32 = 0b01_00_11_10;
        const SWAP_NEIGHBOURS: u32 = 0b10_11_00_01;
        let ((op, ty), sum) = (self.kernel.totals[total], self.total(total)?);
        let (swapped, all) = (self.whole(1), self.whole(sum));
        for distance in (self.lane_size.ilog2()..self.bytes().ilog2()).rev().map(|power| 1 << power) {
            let order = if matches!(distance, 32 | 8) { SWAP_HALVES } else { SWAP_NEIGHBOURS };
            match distance {
                4 | 8 => emit!(self.code, self.form(forms::SHUFFLE_DWORDS), swapped, all, order),
                _ if self.is_512 => {
                    emit!(self.code, EVEX_Vshufi64x2_zmm_k1z_zmm_zmmm512b64_imm8, swapped, all, all, order)
                }
                _ => emit!(self.code, VEX_Vpermq_ymm_ymmm256_imm8, swapped, all, SWAP_HALVES),
            }
            self.binary(op, ty, sum, sum, 1)?;
        }
        emit!(
            self.code,
            self.form(forms::STORE_QWORD),
            cell(self.kernel.total_cell(total)),
            Register::XMM0 + u32::from(sum)
        );
        Some(())
    }
}
