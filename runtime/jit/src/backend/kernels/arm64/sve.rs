//! Kernels in SVE: one loop for any length of vector, whose predicate `p0` marks the lanes that have a turn.
//!
//! A predicate made for 64-bit lanes also marks just their low halves, so it serves 32-bit operations as it is.

use claret_il::Condition;

use super::*;
use crate::backend::kernels::LoopKernel;
use crate::backend::kernels::turn::{Lasting, Machine, Registers, keeps_lane};

pub(super) const PTRUE: u32 = 0x2518_e000;
/// It chooses by `p1`.
pub(super) const SEL: u32 = 0x0520_c400;
const ALL_LANES: Reg = 31;
const WHILELO: u32 = 0x2520_1c00;
const INCREMENT_BY_LANES: u32 = 0x0430_e3e0;
const DUP: u32 = 0x0520_3800;
const INDEX_BY_ONE: u32 = 0x0421_4400;
const MOV: u32 = 0x0460_3000;
const MOVPRFX: u32 = 0x0420_bc00;
const LD1: u32 = 0xa400_4000;
const BY_P1: u32 = 1 << 10;
const ST1: u32 = 0xe400_4000;
/// The longest vector that the architecture allows.
const MAX_BYTES: u32 = 256;

struct Sve<'k> {
    kernel: &'k Kernel,
    lane_size: u32,
    registers: Registers,
    setup: Assembler,
    code: Assembler,
}

pub fn vector_loop(kernel: &Kernel) -> Option<LoopKernel> {
    let (lane_size, setup) = (kernel.lane_size(), Assembler::entering(kernel, true));
    let mut sve = Sve { kernel, lane_size, registers: Registers::new(VECTORS), setup, code: Assembler::default() };
    let lanes = size_field(lane_size);
    sve.code.add(WHILELO | lanes, 0, TURN, COUNT);
    let start = sve.code.position();
    sve.turn()?;
    sve.code.add(INCREMENT_BY_LANES | lanes, TURN, 0, 0);
    sve.code.add(WHILELO | lanes, 0, TURN, COUNT);
    sve.code.branch(Flags::Negative, start);
    sve.code.add(PTRUE | lanes, 0, ALL_LANES, 0);
    for (total, &(op, ty)) in kernel.totals.iter().enumerate() {
        let sum = sve.total(total)?;
        sve.code.add(across(op, false)? | sized(ty), 0, sum, 0);
        sve.code.at_offset(Transfer::load_vector(8).store(), 0, CELLS, kernel.total_cell(total));
    }
    Some(LoopKernel {
        code: sve.setup.finish(sve.code, start),
        lanes: MAX_BYTES / lane_size,
        granule: 1,
        least: LEAST_TURNS,
    })
}

fn sized(ty: Ty) -> u32 {
    size_field(ty.bits() / 8)
}

impl<'k> Machine<'k> for Sve<'k> {
    fn kernel(&self) -> &'k Kernel {
        self.kernel
    }

    fn registers(&mut self) -> &mut Registers {
        &mut self.registers
    }

    fn set_up(&mut self, to: Reg, what: Lasting) {
        match what {
            Lasting::Cell(offset, ty) => {
                self.setup.load_cell(SCRATCH, offset, ty.mem());
                self.setup.add(DUP | sized(ty), to, SCRATCH, 0);
            }
            Lasting::Bits(bits) => {
                self.setup.move_constant(SCRATCH, bits);
                self.setup.add(DUP | sized(Ty::I64), to, SCRATCH, 0);
            }
            Lasting::LaneNumbers | Lasting::Partial(_) => {}
        }
    }

    /// The lanes that have no turn keep the left operand, as a total needs.
    fn binary(&mut self, op: Binary, ty: Ty, to: Reg, left: Reg, right: Reg) -> Option<()> {
        if to != left {
            self.code.add(MOVPRFX, to, left, 0);
        }
        self.code.add(binary(op, ty.is_float())? | sized(ty), to, right, 0);
        Some(())
    }

    fn copy(&mut self, _: Ty, to: Reg, from: Reg) {
        self.code.add(MOV, to, from, from);
    }

    fn compute(&mut self, index: usize, to: Reg, args: &[Reg]) -> Option<()> {
        let (kernel, step) = (self.kernel, &self.kernel.steps[index]);
        let lane_size = self.lane_size;
        let sizes = |element: u32| element.ilog2() << 23 | lane_size.ilog2() << 21;
        match step.action {
            Action::Turn => self.code.add(INDEX_BY_ONE | size_field(self.lane_size), to, TURN, 0),
            Action::Load(stream, mem) => {
                // A load that extends the sign has its sizes inverted.
                let is_signed = matches!(mem, Mem::I8 | Mem::I16 | Mem::I32) && mem.size() < self.lane_size;
                self.code.add(
                    LD1 | sizes(mem.size()) ^ if is_signed { 0xf << 21 } else { 0 },
                    to,
                    pointer(stream),
                    TURN,
                );
            }
            Action::Store(stream) => {
                self.code.add(ST1 | sizes(kernel.streams[stream].size), args[0], pointer(stream), TURN)
            }
            Action::StoreIf(stream) => {
                let ty = kernel.steps[step.args[1]].ty;
                let zero = self.constant(ty, 0)?;
                self.code.add(comparison(Condition::Ne, false)? | sized(ty), 1, args[1], zero);
                self.code.add(ST1 | BY_P1 | sizes(kernel.streams[stream].size), args[0], pointer(stream), TURN)
            }
            Action::Unary(op) => self.code.add(unary(op, step.ty.is_float())? | sized(step.ty), to, args[0], 0),
            Action::Convert(_) if keeps_lane(kernel, step) => self.copy(step.ty, to, args[0]),
            Action::Convert(how) => self.code.add(conversion(how, kernel.arg_ty(step), step.ty)?, to, args[0], 0),
            Action::Choose(condition) => {
                let compared = kernel.arg_ty(step);
                self.code.add(comparison(condition, compared.is_float())? | sized(compared), 1, args[0], args[1]);
                self.code.add(SEL | sized(step.ty), to, args[2], args[3]);
            }
            Action::Accumulate(total) => self.accumulate(total, args[0], None)?,
            Action::Input(_) | Action::Constant(_) | Action::Binary(_) | Action::Exit => return None,
        }
        Some(())
    }
}

/// `to = to op first`, where `p0` is set.
pub(super) fn binary(op: Binary, is_float: bool) -> Option<u32> {
    Some(match (op, is_float) {
        (Binary::Add, false) => 0x0400_0000,
        (Binary::Sub, false) => 0x0401_0000,
        (Binary::Mul, false) => 0x0410_0000,
        (Binary::Max, false) => 0x0408_0000,
        (Binary::Min, false) => 0x040a_0000,
        (Binary::Or, _) => 0x0418_0000,
        (Binary::Xor, _) => 0x0419_0000,
        (Binary::And, _) => 0x041a_0000,
        (Binary::Shr, false) => 0x0410_8000,
        (Binary::ShrU, false) => 0x0411_8000,
        (Binary::Shl, false) => 0x0413_8000,
        (Binary::Add, true) => 0x6500_8000,
        (Binary::Sub, true) => 0x6501_8000,
        (Binary::Mul, true) => 0x6502_8000,
        (Binary::Max, true) => 0x6506_8000,
        (Binary::Min, true) => 0x6507_8000,
        (Binary::Div, true) => 0x650d_8000,
        _ => return None,
    })
}

/// Combines the lanes where `p0` is set. A sum of integers takes them as unsigned.
pub(super) fn across(op: Binary, is_float: bool) -> Option<u32> {
    match op {
        Binary::Add if !is_float => Some(0x0401_2000),
        Binary::Add | Binary::Min | Binary::Max | Binary::And | Binary::Or | Binary::Xor => {
            Some(binary(op, is_float)? & !0x8000 | 0x2000)
        }
        _ => None,
    }
}

pub(super) fn unary(op: Unary, is_float: bool) -> Option<u32> {
    Some(match (op, is_float) {
        (Unary::Not, _) => 0x041e_a000,
        (Unary::Abs, false) => 0x0416_a000,
        (Unary::Neg, false) => 0x0417_a000,
        (Unary::Abs, true) => 0x041c_a000,
        (Unary::Neg, true) => 0x041d_a000,
        (Unary::Sqrt, true) => 0x650d_a000,
        (Unary::Round, true) => 0x6500_a000,
        (Unary::Ceiling, true) => 0x6501_a000,
        (Unary::Floor, true) => 0x6502_a000,
        (Unary::Truncate, true) => 0x6503_a000,
        _ => return None,
    })
}

pub(super) fn comparison(condition: Condition, is_float: bool) -> Option<u32> {
    Some(match (condition, is_float) {
        (Condition::Eq, false) => 0x2400_a000,
        (Condition::Ne, false) => 0x2400_a010,
        (Condition::Ge, false) => 0x2400_8000,
        (Condition::Gt, false) => 0x2400_8010,
        (Condition::GeUn, false) => 0x2400_0000,
        (Condition::GtUn, false) => 0x2400_0010,
        (Condition::Eq, true) => 0x6500_6000,
        (Condition::Ne, true) => 0x6500_6010,
        (Condition::Ge, true) => 0x6500_4000,
        (Condition::Gt, true) => 0x6500_4010,
        _ => return None,
    })
}

fn conversion(how: Convert, from: Ty, to: Ty) -> Option<u32> {
    Some(match (how, from, to) {
        (Convert::SignExtend, ..) => 0x04d4_a000,
        (Convert::ZeroExtend, ..) => 0x04d5_a000,
        (Convert::FromSigned, Ty::I32, Ty::F32) => 0x6594_a000,
        (Convert::FromSigned, Ty::I32, _) => 0x65d0_a000,
        (Convert::FromSigned, _, Ty::F32) => 0x65d4_a000,
        (Convert::FromSigned, ..) => 0x65d6_a000,
        (Convert::ToSigned, Ty::F32, Ty::I32) => 0x659c_a000,
        (Convert::ToSigned, Ty::F32, _) => 0x65dc_a000,
        (Convert::ToSigned, _, Ty::I32) => 0x65d8_a000,
        (Convert::ToSigned, ..) => 0x65de_a000,
        (Convert::ResizeFloat, Ty::F32, _) => 0x65cb_a000,
        (Convert::ResizeFloat, ..) => 0x65ca_a000,
        _ => return None,
    })
}
