//! The steps of a turn in AVX2 or AVX-512.

use claret_il::Condition;
use iced_x86::Code::*;
use iced_x86::{Instruction, MemoryOperand, Register};

use super::assembler::emit;
use super::forms::{self, Forms};
use super::{Avx, POINTERS, cell};
use crate::backend::kernels::turn::{Lasting, Machine, Reg, Registers, keeps_lane};
use crate::ir::*;

/// Shuffles the low half of each 64-bit lane into both its halves.
const LOW_HALVES: u32 = 0b10_10_00_00;

impl<'k> Machine<'k> for Avx<'k> {
    fn kernel(&self) -> &'k Kernel {
        self.kernel
    }

    fn registers(&mut self) -> &mut Registers {
        &mut self.registers
    }

    fn set_up(&mut self, to: Reg, what: Lasting) {
        let (to, scratch) = (self.whole(to), Register::XMM0);
        match what {
            Lasting::Cell(offset, ty) => {
                emit!(self.setup, self.form(forms::broadcast(ty.bits() / 8)), to, cell(offset))
            }
            Lasting::Bits(bits) => {
                emit!(self.setup, Mov_r64_imm64, Register::RCX, bits);
                emit!(self.setup, VEX_Vmovq_xmm_rm64, scratch, Register::RCX);
                emit!(self.setup, self.form(forms::broadcast(8)), to, scratch);
            }
            Lasting::LaneNumbers => {
                emit!(self.setup, Mov_r64_imm64, Register::RCX, 0x0706_0504_0302_0100_i64);
                emit!(self.setup, VEX_Vmovq_xmm_rm64, scratch, Register::RCX);
                emit!(self.setup, Mov_r64_imm64, Register::RCX, 0x0f0e_0d0c_0b0a_0908_i64);
                emit!(self.setup, VEX_Vpinsrq_xmm_xmm_rm64_imm8, scratch, scratch, Register::RCX, 1);
                emit!(self.setup, self.form(forms::load(Mem::U8, self.lane_size)), to, scratch);
            }
            Lasting::Partial(_) => {}
        }
    }

    fn binary(&mut self, op: Binary, ty: Ty, to: Reg, left: Reg, right: Reg) -> Option<()> {
        match (self.form(forms::binary(op, ty)), op, ty) {
            (INVALID, Binary::Min, Ty::I64) => self.choose(Condition::Gt, ty, to, [left, right, right, left]),
            (INVALID, Binary::Max, Ty::I64) => self.choose(Condition::Gt, ty, to, [left, right, left, right]),
            (INVALID, Binary::Mul, Ty::I64) => self.multiply_by_halves(to, left, right),
            (INVALID, ..) => return None,
            (code, ..) => emit!(self.code, code, self.whole(to), self.whole(left), self.whole(right)),
        }
        Some(())
    }

    fn copy(&mut self, _: Ty, to: Reg, from: Reg) {
        self.apply(forms::MOVE, to, from);
    }

    fn compute(&mut self, index: usize, to: Reg, args: &[Reg]) -> Option<()> {
        let step = &self.kernel.steps[index];
        match step.action {
            Action::Turn => self.turn_numbers(to)?,
            Action::Load(stream, mem) => {
                let load = Instruction::with2(
                    self.form(forms::load(mem, self.lane_size)),
                    self.whole(to),
                    self.element(stream),
                );
                self.code.add_masked(load, self.mask, true);
            }
            Action::Store(stream) => self.store(stream, args[0], self.mask)?,
            Action::StoreIf(stream) => self.store_if(stream, args[0], args[1], self.kernel.steps[step.args[1]].ty)?,
            Action::Unary(op) => self.unary(op, step.ty, to, args[0])?,
            Action::Convert(_) if keeps_lane(self.kernel, step) => self.copy(step.ty, to, args[0]),
            Action::Convert(how) => self.convert(how, (self.kernel.arg_ty(step), step.ty), to, args[0])?,
            Action::Choose(condition) => self.choose(condition, self.kernel.arg_ty(step), to, args.try_into().ok()?),
            Action::Accumulate(total) if self.mask == Register::None => self.accumulate(total, args[0], self.copy)?,
            Action::Accumulate(total) => {
                let ((op, ty), sum) = (self.kernel.totals[total], self.total(total)?);
                self.binary(op, ty, to, sum, args[0])?;
                let (sum, updated) = (self.whole(sum), self.whole(to));
                self.code.add_masked(
                    Instruction::with3(forms::blend(self.lane_size), sum, sum, updated),
                    self.mask,
                    false,
                );
            }
            Action::Input(_) | Action::Constant(_) | Action::Binary(_) | Action::Exit => return None,
        }
        Some(())
    }
}

impl Avx<'_> {
    fn apply(&mut self, forms: Forms, to: Reg, from: Reg) {
        emit!(self.code, self.form(forms), self.whole(to), self.whole(from));
    }

    /// How many turns lie between `rax` and the vector being made.
    fn lead(&self) -> i64 {
        i64::from(self.copy.unwrap_or(0) * self.lanes())
    }

    fn element(&self, stream: usize) -> MemoryOperand {
        let size = self.kernel.streams[stream].size;
        let offset = self.lead() * i64::from(size);
        MemoryOperand::with_base_index_scale_displ_size(
            POINTERS[stream],
            Register::RAX,
            size,
            offset,
            (offset != 0).into(),
        )
    }

    fn turn_numbers(&mut self, to: Reg) -> Option<()> {
        emit!(self.code, Lea_r32_m, Register::ECX, MemoryOperand::with_base_displ(Register::RAX, self.lead()));
        emit!(self.code, VEX_Vmovd_xmm_rm32, Register::XMM0, Register::ECX);
        emit!(self.code, self.form(forms::broadcast(4)), self.whole(to), Register::XMM0);
        let numbers = self.lasting(Lasting::LaneNumbers)?;
        self.binary(Binary::Add, Ty::I32, to, to, numbers)
    }

    fn store(&mut self, stream: usize, value: Reg, mask: Register) -> Option<()> {
        let (size, mut source) = (self.kernel.streams[stream].size, self.whole(value));
        if !self.is_512 && size < self.lane_size {
            let mut from = value;
            for power in (size.ilog2()..self.lane_size.ilog2()).rev() {
                self.pack(std::mem::take(&mut from), 1 << power)?;
            }
            source = Register::XMM0;
        }
        let store = Instruction::with2(self.form(forms::store(size, self.lane_size)), self.element(stream), source);
        self.code.add_masked(store, mask, false);
        Some(())
    }

    fn store_if(&mut self, stream: usize, value: Reg, mask: Reg, mask_type: Ty) -> Option<()> {
        let (is_wide, mut mask) = (self.lane_size == 8, self.whole(mask));
        if mask_type.bits() / 8 < self.lane_size {
            emit!(self.code, self.form(forms::SHUFFLE_DWORDS), self.whole(1), mask, LOW_HALVES);
            mask = self.whole(1);
        }
        if self.is_512 {
            let test = if is_wide { EVEX_Vptestmq_kr_k1_zmm_zmmm512b64 } else { EVEX_Vptestmd_kr_k1_zmm_zmmm512b32 };
            self.code.add_masked(Instruction::with3(test, Register::K2, mask, mask), self.mask, false);
            return self.store(stream, value, Register::K2);
        }
        let store = if is_wide { VEX_Vpmaskmovq_m256_ymm_ymm } else { VEX_Vpmaskmovd_m256_ymm_ymm };
        (self.kernel.streams[stream].size == self.lane_size)
            .then(|| emit!(self.code, store, self.element(stream), mask, self.whole(value)))
    }

    /// Cuts lanes to their low `size` bytes, which are half of them, and gathers those in the low half of vector 0.
    fn pack(&mut self, from: Reg, size: u8) -> Option<()> {
        if self.is_512 {
            emit!(self.code, self.form(forms::store(size.into(), 8)), self.half(0), self.whole(from));
            return Some(());
        }
        let kept = i64::from_le_bytes(std::array::from_fn(|byte| byte as u8 / size * 2 * size + byte as u8 % size));
        let kept = self.lasting(Lasting::Bits(kept))?;
        emit!(self.code, VEX_Vpshufb_ymm_ymm_ymmm256, Register::YMM0, self.whole(from), self.whole(kept));
        emit!(self.code, VEX_Vpermq_ymm_ymmm256_imm8, Register::YMM0, Register::YMM0, 0b10_00);
        Some(())
    }

    fn unary(&mut self, op: Unary, ty: Ty, to: Reg, from: Reg) -> Option<()> {
        if matches!(op, Unary::Neg | Unary::Abs) && ty.is_float() {
            let sign = 1 << (ty.bits() - 1);
            let (op, bits) = if op == Unary::Neg { (Binary::Xor, sign) } else { (Binary::And, !sign) };
            let bits = self.constant(ty, bits)?;
            return self.binary(op, ty, to, from, bits);
        }
        match (forms::rounding(op, ty), forms::unary(op, ty)) {
            (Some((forms, direction)), _) => {
                emit!(self.code, self.form(forms), self.whole(to), self.whole(from), direction)
            }
            (_, forms) if self.form(forms) != INVALID => self.apply(forms, to, from),
            _ => return None,
        }
        Some(())
    }

    fn convert(&mut self, how: Convert, types: (Ty, Ty), to: Reg, from: Reg) -> Option<()> {
        match (how, types) {
            (Convert::SignExtend, _) => {
                let one = self.constant(Ty::I64, 1)?;
                emit!(
                    self.code,
                    self.form(forms::MULTIPLY_SIGNED_HALVES),
                    self.whole(to),
                    self.whole(from),
                    self.whole(one)
                );
            }
            (Convert::ZeroExtend, _) => {
                let low_half = self.constant(Ty::I64, u32::MAX.into())?;
                self.binary(Binary::And, Ty::I64, to, from, low_half)?;
            }
            (Convert::FromSigned, (Ty::I32, Ty::F32)) => self.apply(forms::SINGLES_FROM_INTEGERS, to, from),
            (Convert::FromSigned, (Ty::I32, Ty::F64)) => self.widen_by(forms::DOUBLES_FROM_INTEGERS, to, from)?,
            (Convert::FromSigned, (Ty::I64, Ty::F64)) if self.is_512 => {
                emit!(self.code, EVEX_Vcvtqq2pd_zmm_k1z_zmmm512b64_er, self.whole(to), self.whole(from));
            }
            (Convert::ResizeFloat, (Ty::F32, _)) => self.widen_by(forms::DOUBLES_FROM_SINGLES, to, from)?,
            (Convert::ResizeFloat, _) => self.narrow_by(forms::SINGLES_FROM_DOUBLES, to, from),
            (Convert::ToSigned, (float, Ty::I32)) => self.truncate(float, to, from)?,
            _ => return None,
        }
        Some(())
    }

    fn widen_by(&mut self, forms: Forms, to: Reg, from: Reg) -> Option<()> {
        self.pack(from, 4)?;
        emit!(self.code, self.form(forms), self.whole(to), self.half(0));
        Some(())
    }

    fn narrow_by(&mut self, forms: Forms, to: Reg, from: Reg) {
        emit!(self.code, self.form(forms), self.half(0), self.whole(from));
        emit!(self.code, self.form(forms::load(Mem::I32, 8)), self.whole(to), self.half(0));
    }

    /// The instruction gives the least integer for all that is out of range, so the top and NaN are put right after it.
    fn truncate(&mut self, float: Ty, to: Reg, from: Reg) -> Option<()> {
        let limit = if float == Ty::F32 {
            self.apply(forms::INTEGERS_FROM_SINGLES, to, from);
            (i32::MAX as f32).to_bits().into()
        } else {
            self.narrow_by(forms::INTEGERS_FROM_DOUBLES, to, from);
            f64::from(i32::MAX).to_bits() as i64
        };
        let (limit, most, zero) =
            (self.constant(float, limit)?, self.constant(Ty::I32, i32::MAX.into())?, self.constant(Ty::I32, 0)?);
        self.choose(Condition::Ge, float, to, [from, limit, most, to]);
        self.choose(Condition::Eq, float, to, [from, from, to, zero]);
        Some(())
    }

    fn choose(
        &mut self,
        condition: Condition,
        compared: Ty,
        to: Reg,
        [mut left, mut right, if_true, if_false]: [Reg; 4],
    ) {
        if compared.bits() / 8 < self.lane_size {
            // With the low half of each lane in the high half too, the mask covers the whole lane.
            for (scratch, operand) in [(0, &mut left), (1, &mut right)] {
                let from = self.whole(std::mem::replace(operand, scratch));
                emit!(self.code, self.form(forms::SHUFFLE_DWORDS), self.whole(scratch), from, LOW_HALVES);
            }
        }
        let [to, left, right, if_true, if_false] =
            [to, left, right, if_true, if_false].map(|register| self.whole(register));
        let mask = if self.is_512 { Register::K2 } else { Register::YMM0 };
        match forms::comparison(condition, compared) {
            (forms, Some(predicate)) => emit!(self.code, self.form(forms), mask, left, right, predicate),
            (forms, None) => emit!(self.code, self.form(forms), mask, left, right),
        }
        if self.is_512 {
            self.code.add_masked(
                Instruction::with3(forms::blend(compared.bits() / 8), to, if_false, if_true),
                mask,
                false,
            );
        } else {
            emit!(self.code, VEX_Vpblendvb_ymm_ymm_ymmm256_ymm, to, if_false, if_true, mask);
        }
    }

    /// AVX2 multiplies only the low halves of 64-bit lanes: `a * b = a.lo * b.lo + (a.lo * b.hi + a.hi * b.lo << 32)`.
    fn multiply_by_halves(&mut self, to: Reg, left: Reg, right: Reg) {
        let [to, left, right, cross] = [to, left, right, 0].map(|register| self.whole(register));
        emit!(self.code, VEX_Vpshufd_ymm_ymmm256_imm8, cross, right, 0b10_11_00_01);
        emit!(self.code, VEX_Vpmulld_ymm_ymm_ymmm256, cross, cross, left);
        emit!(self.code, VEX_Vpmuludq_ymm_ymm_ymmm256, to, left, right);
        emit!(self.code, VEX_Vpsllq_ymm_ymm_imm8, Register::YMM1, cross, 32);
        emit!(self.code, VEX_Vpaddd_ymm_ymm_ymmm256, to, to, Register::YMM1);
        emit!(self.code, VEX_Vpsrlq_ymm_ymm_imm8, cross, cross, 32);
        emit!(self.code, VEX_Vpsllq_ymm_ymm_imm8, cross, cross, 32);
        emit!(self.code, VEX_Vpaddd_ymm_ymm_ymmm256, to, to, cross);
    }
}
