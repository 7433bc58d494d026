//! Constants, operators, comparisons and conversions, on scalars and vectors.

use claret_il::{BinaryOp, Condition};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{self as clif, Endianness, InstBuilder, MemFlagsData, types};

use super::{Emitter, clif_type};
use crate::LoadError;
use crate::ir::*;

impl Emitter<'_, '_> {
    /// A vector constant repeats its 64 bits.
    pub(super) fn constant(&mut self, ty: Ty, bits: i64) -> clif::Value {
        match ty {
            Ty::F32 => self.cursor.ins().f32const(Ieee32::with_bits(bits as u32)),
            Ty::F64 => self.cursor.ins().f64const(Ieee64::with_bits(bits as u64)),
            Ty::Vector(_) => {
                let data = self.cursor.func.dfg.constants.insert(bits.to_le_bytes().repeat(2).into());
                self.cursor.ins().vconst(clif_type(ty), data)
            }
            Ty::I32 => self.cursor.ins().iconst(types::I32, i64::from(bits as u32)),
            _ => self.cursor.ins().iconst(types::I64, bits),
        }
    }

    /// What to branch or select on, for a value being nonzero, or else for it being zero.
    pub(super) fn condition(&mut self, test: Value, is_wanted: bool) -> clif::Value {
        if matches!(self.f[test].op, Op::Compare(_)) && self.liveness.offsets[test.index()].is_none() {
            return self.compare_again(test, is_wanted);
        }
        let value = self.value(test);
        // An overflow's flag is tested as it is.
        let dfg = &self.cursor.func.dfg;
        let widened = dfg.value_def(value).inst().filter(|_| matches!(self.f[test].op, Op::Overflows(_)));
        let value = widened
            .filter(|&inst| dfg.insts[inst].opcode() == clif::Opcode::Uextend)
            .map_or(value, |inst| dfg.inst_args(inst)[0]);
        if is_wanted { value } else { self.cursor.ins().icmp_imm_u(IntCC::Equal, value, 0) }
    }

    /// A comparison as 1 or 0.
    pub(super) fn flag(&mut self, test: Value) -> clif::Value {
        let flag = self.compare_again(test, true);
        self.cursor.ins().uextend(types::I32, flag)
    }

    fn compare_again(&mut self, test: Value, is_wanted: bool) -> clif::Value {
        let (condition, operands) = self.comparisons[&test];
        let is_float = self.f.ty(self.f[test].args[0]).is_float();
        self.compare(if is_wanted { condition } else { condition.negated(is_float) }, is_float, operands)
    }

    fn compare(&mut self, condition: Condition, is_float: bool, [a, b]: [clif::Value; 2]) -> clif::Value {
        let (of_integers, of_floats) = match condition {
            Condition::Eq => (IntCC::Equal, FloatCC::Equal),
            Condition::Ne => (IntCC::NotEqual, FloatCC::NotEqual),
            Condition::Lt => (IntCC::SignedLessThan, FloatCC::LessThan),
            Condition::Le => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
            Condition::Gt => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
            Condition::Ge => (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual),
            Condition::LtUn => (IntCC::UnsignedLessThan, FloatCC::UnorderedOrLessThan),
            Condition::LeUn => (IntCC::UnsignedLessThanOrEqual, FloatCC::UnorderedOrLessThanOrEqual),
            Condition::GtUn => (IntCC::UnsignedGreaterThan, FloatCC::UnorderedOrGreaterThan),
            Condition::GeUn => (IntCC::UnsignedGreaterThanOrEqual, FloatCC::UnorderedOrGreaterThanOrEqual),
        };
        if is_float { self.cursor.ins().fcmp(of_floats, a, b) } else { self.cursor.ins().icmp(of_integers, a, b) }
    }

    pub(super) fn arithmetic(&mut self, inst: Value) -> Result<clif::Value, LoadError> {
        let Inst { op, ty, ref args, .. } = self.f[inst];
        if op == Op::Select && matches!(ty, Ty::F32 | Ty::F64) && self.isa.name() == "x64" {
            return Ok(self.blend(args[0], args[1], args[2]));
        }
        if op == Op::Select && !matches!(self.f.ty(args[0]), Ty::Vector(_)) {
            let (test, choices) = (self.condition(args[0], true), self.values(&args[1..]));
            return Ok(self.cursor.ins().select(test, choices[0], choices[1]));
        }
        let (values, result) = (self.values(args), clif_type(ty));
        let ins = self.cursor.ins();
        Ok(match (op, &values[..]) {
            (Op::Binary(binary), &[a, b]) => match self.checked.get(&(binary, a, b)) {
                Some(&(result, home)) if self.cfg.only_edge_to(self.block).is_some_and(|(from, _)| from == home) => {
                    result
                }
                _ => self.binary(binary, ty.is_float(), a, b),
            },
            (Op::Unary(unary), &[a]) => self.unary(unary, ty.is_float(), a),
            (Op::Convert(how), &[a]) => self.convert(how, result, a),
            (Op::Compare(condition), &[a, b]) => self.compare(condition, self.f.ty(args[0]).is_float(), [a, b]),
            (Op::Overflows(checked), &[a, b]) => self.overflows(checked, a, b),
            (Op::Reinterpret, &[a]) => a,
            (Op::Select, &[mask, a, b]) => ins.bitselect(mask, a, b),
            (Op::Splat, &[a]) if result.lane_bits() < 32 => {
                let lane = ins.ireduce(result.lane_type(), a);
                self.cursor.ins().splat(result, lane)
            }
            (Op::Splat, &[a]) => ins.splat(result, a),
            (Op::ExtractLane(lane), &[a]) if self.f.lane_of(args[0]).size() < 4 => {
                let narrow = self.cursor.ins().extractlane(a, lane);
                self.cursor.ins().uextend(result, narrow)
            }
            (Op::ExtractLane(lane), &[a]) => ins.extractlane(a, lane),
            (Op::Swizzle, &[bytes, indices]) => ins.swizzle(bytes, indices),
            (Op::Widen { high, .. }, &[a]) if ty.is_float() => {
                let half = if high { self.shuffle([a, a], types::F32X4, |byte| byte + 8) } else { a };
                self.cursor.ins().fvpromote_low(half)
            }
            (Op::Pack, &[a, b]) if ty.is_float() => {
                let halves = [a, b].map(|doubles| self.cursor.ins().fvdemote(doubles));
                self.shuffle(halves, result, |byte| byte / 8 * 16 + byte % 8)
            }
            (Op::LaneSigns, &[a]) => ins.vhigh_bits(types::I32, a),
            (Op::Widen { high: false, signed: false }, &[a]) => ins.uwiden_low(a),
            (Op::Widen { high: false, signed: true }, &[a]) => ins.swiden_low(a),
            (Op::Widen { high: true, signed: false }, &[a]) => ins.uwiden_high(a),
            (Op::Widen { high: true, signed: true }, &[a]) => ins.swiden_high(a),
            (Op::Pack, &[a, b]) => {
                let size = result.lane_bits() as u8 / 8;
                self.shuffle([a, b], result, |byte| byte / size * 2 * size + byte % size)
            }
            _ => return Err(LoadError::invalid_program(format!("{op:?} was not expanded."))),
        })
    }

    /// Selects between floats through a mask. Cranelift's own select would branch on x64.
    fn blend(&mut self, test: Value, if_true: Value, if_false: Value) -> clif::Value {
        let ty = self.f.ty(if_true);
        let floats = clif_type(Ty::Vector(if ty == Ty::F32 { Lane::F32 } else { Lane::F64 }));
        let mask = match self.comparisons.get(&test).copied() {
            Some((condition, operands))
                if self.f.ty(self.f[test].args[0]) == ty && self.liveness.offsets[test.index()].is_none() =>
            {
                let operands = operands.map(|operand| self.cursor.ins().splat(floats, operand));
                self.compare(condition, true, operands)
            }
            _ => {
                let flag = self.condition(test, true);
                let bits = self.cursor.ins().bmask(floats.lane_type().as_int(), flag);
                self.cursor.ins().scalar_to_vector(floats.as_int(), bits)
            }
        };
        let mask = self.convert(Convert::Bits, floats, mask);
        let [a, b] = [if_true, if_false].map(|choice| {
            let choice = self.value(choice);
            self.cursor.ins().splat(floats, choice)
        });
        let blended = self.cursor.ins().bitselect(mask, a, b);
        self.cursor.ins().extractlane(blended, 0)
    }

    /// Makes a vector whose every byte comes from some place among the 32 of two others.
    fn shuffle(&mut self, vectors: [clif::Value; 2], result: clif::Type, source: impl Fn(u8) -> u8) -> clif::Value {
        let mask = self.cursor.func.dfg.immediates.push((0..16).map(source).collect());
        let [a, b] = vectors.map(|vector| self.convert(Convert::Bits, types::I8X16, vector));
        let shuffled = self.cursor.ins().shuffle(a, b, mask);
        self.convert(Convert::Bits, result, shuffled)
    }

    fn binary(&mut self, op: Binary, is_float: bool, a: clif::Value, b: clif::Value) -> clif::Value {
        let ins = self.cursor.ins();
        match op {
            Binary::Add if is_float => ins.fadd(a, b),
            Binary::Sub if is_float => ins.fsub(a, b),
            Binary::Mul if is_float => ins.fmul(a, b),
            Binary::Div if is_float => ins.fdiv(a, b),
            Binary::Min if is_float => ins.fmin(a, b),
            Binary::Max if is_float => ins.fmax(a, b),
            Binary::CopySign => ins.fcopysign(a, b),
            Binary::Add => ins.iadd(a, b),
            Binary::Sub => ins.isub(a, b),
            Binary::Mul => ins.imul(a, b),
            Binary::Div => ins.sdiv(a, b),
            Binary::DivU => ins.udiv(a, b),
            Binary::Rem => ins.srem(a, b),
            Binary::RemU => ins.urem(a, b),
            Binary::And => ins.band(a, b),
            Binary::Or => ins.bor(a, b),
            Binary::Xor => ins.bxor(a, b),
            Binary::Shl => ins.ishl(a, b),
            Binary::Shr => ins.sshr(a, b),
            Binary::ShrU => ins.ushr(a, b),
            Binary::RotateLeft => ins.rotl(a, b),
            Binary::MulHigh => ins.smulhi(a, b),
            Binary::MulHighU => ins.umulhi(a, b),
            Binary::Min => ins.smin(a, b),
            Binary::Max => ins.smax(a, b),
        }
    }

    fn unary(&mut self, op: Unary, is_float: bool, a: clif::Value) -> clif::Value {
        let ins = self.cursor.ins();
        match op {
            Unary::Neg if is_float => ins.fneg(a),
            Unary::Abs if is_float => ins.fabs(a),
            Unary::Neg => ins.ineg(a),
            Unary::Abs => ins.iabs(a),
            Unary::Not => ins.bnot(a),
            Unary::Sqrt => ins.sqrt(a),
            Unary::Floor => ins.floor(a),
            Unary::Ceiling => ins.ceil(a),
            Unary::Truncate => ins.trunc(a),
            Unary::Round => ins.nearest(a),
            Unary::PopCount => ins.popcnt(a),
            Unary::LeadingZeros => ins.clz(a),
            Unary::TrailingZeros => ins.ctz(a),
            Unary::ReverseBytes => ins.bswap(a),
        }
    }

    fn convert(&mut self, how: Convert, to: clif::Type, a: clif::Value) -> clif::Value {
        let ins = self.cursor.ins();
        match how {
            Convert::Narrow(mem) => self.narrow(mem, a),
            Convert::SignExtend => ins.sextend(to, a),
            Convert::ZeroExtend => ins.uextend(to, a),
            Convert::Low => ins.ireduce(to, a),
            Convert::FromSigned => ins.fcvt_from_sint(to, a),
            Convert::FromUnsigned => ins.fcvt_from_uint(to, a),
            Convert::ToSigned => ins.fcvt_to_sint_sat(to, a),
            Convert::ToUnsigned => ins.fcvt_to_uint_sat(to, a),
            Convert::ResizeFloat if to == types::F64 => ins.fpromote(to, a),
            Convert::ResizeFloat => ins.fdemote(to, a),
            Convert::Bits => ins.bitcast(to, MemFlagsData::new().with_endianness(Endianness::Little), a),
        }
    }

    fn overflows(&mut self, op: BinaryOp, a: clif::Value, b: clif::Value) -> clif::Value {
        let ins = self.cursor.ins();
        let (plain, (result, flag)) = match op {
            BinaryOp::AddOvf => (Binary::Add, ins.sadd_overflow(a, b)),
            BinaryOp::AddOvfUn => (Binary::Add, ins.uadd_overflow(a, b)),
            BinaryOp::SubOvf => (Binary::Sub, ins.ssub_overflow(a, b)),
            BinaryOp::SubOvfUn => (Binary::Sub, ins.usub_overflow(a, b)),
            BinaryOp::MulOvf => (Binary::Mul, ins.smul_overflow(a, b)),
            _ => (Binary::Mul, ins.umul_overflow(a, b)),
        };
        self.checked.insert((plain, a, b), (result, self.block));
        self.cursor.ins().uextend(types::I32, flag)
    }
}
