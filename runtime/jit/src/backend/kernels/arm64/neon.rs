//! Kernels in NEON: four vectors a round and then one, with post-indexed loads and stores.

use claret_il::Condition;

use super::*;
use crate::backend::kernels::LoopKernel;
use crate::backend::kernels::turn::{Lasting, Machine, Registers, UNROLL, keeps_lane};

const ORR: u32 = 0x4ea0_1c00;
const BSL: u32 = 0x6e60_1c00;
const NEG: u32 = 0x6e20_b800;
const EXT_8: u32 = 0x6e00_4000;
const REV64_4S: u32 = 0x4ea0_0800;
const TRN1_4S: u32 = 0x4e80_2800;
const DUP: u32 = 0x4e00_0c00;
const FMOV_FROM_X: u32 = 0x9e67_0000;
const SCVTF: u32 = 0x4e21_d800;
const FCVTZS: u32 = 0x4ea1_b800;
const FCVTL_2D: u32 = 0x0e61_7800;
const FCVTN_2S: u32 = 0x0e61_6800;
const XTN: u32 = 0x0e21_2800;
const SQXTN_2S: u32 = 0x0ea1_4800;
const SXTL: u32 = 0x0f00_a400;
const UXTL: u32 = 0x2f00_a400;

struct Neon<'k> {
    kernel: &'k Kernel,
    lane_size: u32,
    registers: Registers,
    setup: Assembler,
    code: Assembler,
    /// Which of the main loop's vectors is being made.
    copy: Option<u32>,
}

pub fn vector_loop(kernel: &Kernel) -> Option<LoopKernel> {
    let (lane_size, setup) = (kernel.lane_size(), Assembler::entering(kernel, kernel.counts_turns()));
    let mut neon =
        Neon { kernel, lane_size, registers: Registers::new(VECTORS), setup, code: Assembler::default(), copy: None };
    let lanes = neon.lanes();
    let main = neon.rounds(&(0..UNROLL).map(Some).collect::<Vec<_>>())?;
    neon.rounds(&[None])?;
    (0..kernel.totals.len()).try_for_each(|total| neon.reduce(total))?;
    Some(LoopKernel { code: neon.setup.finish(neon.code, main), lanes, granule: lanes, least: LEAST_TURNS })
}

/// The bits that give the lanes of arithmetic on a type.
fn arrangement(ty: Ty) -> u32 {
    if ty.is_float() { precision(ty) } else { size_field(ty.bits() / 8) }
}

impl<'k> Machine<'k> for Neon<'k> {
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
                self.setup.add(DUP, to, SCRATCH, ty.bits() as u8 / 8);
            }
            Lasting::Bits(bits) => {
                self.setup.move_constant(SCRATCH, bits);
                self.setup.add(DUP, to, SCRATCH, 8);
            }
            Lasting::LaneNumbers => {
                self.setup.move_constant(SCRATCH, 0x0302_0100);
                self.setup.add(FMOV_FROM_X, to, SCRATCH, 0);
                extend(&mut self.setup, UXTL, to, 1, self.lane_size);
            }
            Lasting::Partial(_) => {}
        }
    }

    fn binary(&mut self, op: Binary, ty: Ty, to: Reg, left: Reg, mut right: Reg) -> Option<()> {
        use Binary::*;
        if matches!(op, Shr | ShrU) {
            // A negative count shifts right.
            self.code.add(NEG | arrangement(ty), 0, std::mem::take(&mut right), 0);
        }
        let opcode = match (op, ty) {
            (Min, Ty::I64) => return self.choose(Condition::Gt, ty, to, &[left, right, right, left]),
            (Max, Ty::I64) => return self.choose(Condition::Gt, ty, to, &[left, right, left, right]),
            (Mul, Ty::I64) => return None,
            (And, _) => 0x4e20_1c00,
            (Or, _) => ORR,
            (Xor, _) => 0x6e20_1c00,
            (Add, Ty::F32 | Ty::F64) => 0x4e20_d400,
            (Sub, Ty::F32 | Ty::F64) => 0x4ea0_d400,
            (Mul, Ty::F32 | Ty::F64) => 0x6e20_dc00,
            (Div, Ty::F32 | Ty::F64) => 0x6e20_fc00,
            (Min, Ty::F32 | Ty::F64) => 0x4ea0_f400,
            (Max, Ty::F32 | Ty::F64) => 0x4e20_f400,
            (Add, _) => 0x4e20_8400,
            (Sub, _) => 0x6e20_8400,
            (Mul, _) => 0x4e20_9c00,
            (Min, _) => 0x4e20_6c00,
            (Max, _) => 0x4e20_6400,
            (Shl | ShrU, _) => 0x6e20_4400,
            (Shr, _) => 0x4e20_4400,
            _ => return None,
        };
        self.code.add(if matches!(op, And | Or | Xor) { opcode } else { opcode | arrangement(ty) }, to, left, right);
        Some(())
    }

    fn copy(&mut self, _: Ty, to: Reg, from: Reg) {
        self.code.add(ORR, to, from, from);
    }

    fn compute(&mut self, index: usize, to: Reg, args: &[Reg]) -> Option<()> {
        let (kernel, step) = (self.kernel, &self.kernel.steps[index]);
        match step.action {
            Action::Turn => {
                let numbers = self.lasting(Lasting::LaneNumbers)?;
                self.code.add(DUP, to, TURN, 4);
                self.code.add_constant(TURN, self.lanes() as i32);
                self.binary(Binary::Add, Ty::I32, to, to, numbers)?;
            }
            Action::Load(_, mem) => {
                let bytes = mem.size() * self.lanes();
                self.code.stream(kernel, index, Transfer::load_vector(bytes), to, bytes.into())?;
                let opcode = if matches!(mem, Mem::U8 | Mem::U16) { UXTL } else { SXTL };
                extend(&mut self.code, opcode, to, mem.size(), self.lane_size);
            }
            Action::Store(stream) => {
                let (size, mut value) = (kernel.streams[stream].size, args[0]);
                for power in (size.ilog2()..self.lane_size.ilog2()).rev() {
                    self.code.add(XTN | size_field(1 << power), 0, std::mem::take(&mut value), 0);
                }
                let bytes = size * self.lanes();
                self.code.stream(kernel, index, Transfer::load_vector(bytes).store(), value, bytes.into())?;
            }
            Action::Unary(op) => self.code.add(unary(op, step.ty)? | arrangement(step.ty), to, args[0], 0),
            Action::Convert(_) if keeps_lane(kernel, step) => self.copy(step.ty, to, args[0]),
            Action::Convert(how) => self.convert(how, (kernel.arg_ty(step), step.ty), to, args[0])?,
            Action::Choose(condition) => self.choose(condition, kernel.arg_ty(step), to, args)?,
            Action::Accumulate(total) => self.accumulate(total, args[0], self.copy)?,
            Action::Input(_) | Action::Constant(_) | Action::Binary(_) | Action::StoreIf(_) | Action::Exit => {
                return None;
            }
        }
        Some(())
    }
}

impl Neon<'_> {
    fn lanes(&self) -> u32 {
        16 / self.lane_size
    }

    /// A loop that does some vectors a round, while that many turns are left. Returns where it starts.
    fn rounds(&mut self, copies: &[Option<u32>]) -> Option<usize> {
        let round = copies.len() as i32 * self.lanes() as i32;
        self.code.add_constant(COUNT, -round);
        let (has_few, start) = (self.code.branch(Flags::Less, self.code.position()), self.code.position());
        for &copy in copies {
            self.copy = copy;
            self.turn()?;
        }
        self.code.add_constant(COUNT, -round);
        self.code.branch(Flags::AtLeast, start);
        self.code.land(has_few);
        self.code.add_constant(COUNT, round);
        Some(start)
    }

    fn reduce(&mut self, total: usize) -> Option<()> {
        let ((op, ty), sum) = (self.kernel.totals[total], self.total(total)?);
        self.code.add(EXT_8, 1, sum, sum);
        self.binary(op, ty, sum, sum, 1)?;
        if self.lane_size == 4 {
            self.code.add(REV64_4S, 1, sum, 0);
            self.binary(op, ty, sum, sum, 1)?;
        }
        self.code.at_offset(Transfer::load_vector(8).store(), sum, CELLS, self.kernel.total_cell(total));
        Some(())
    }

    fn choose(&mut self, condition: Condition, compared: Ty, to: Reg, args: &[Reg]) -> Option<()> {
        let opcode = match (condition, compared.is_float()) {
            (Condition::Eq, false) => 0x6e20_8c00,
            (Condition::Gt, false) => 0x4e20_3400,
            (Condition::Eq, true) => 0x4e20_e400,
            (Condition::Ge, true) => 0x6e20_e400,
            (Condition::Gt, true) => 0x6ea0_e400,
            _ => return None,
        };
        self.code.add(opcode | arrangement(compared), 0, args[0], args[1]);
        if compared.bits() / 8 < self.lane_size {
            self.code.add(TRN1_4S, 0, 0, 0);
        }
        self.code.add(BSL, 0, args[2], args[3]);
        self.copy(compared, to, 0);
        Some(())
    }

    /// NEON converts between sizes only from and to lanes that are packed in half a register.
    fn convert(&mut self, how: Convert, types: (Ty, Ty), to: Reg, mut from: Reg) -> Option<()> {
        const PACK: u32 = XTN | 2 << 22;
        const SPREAD: u32 = SXTL | 32 << 16;
        const DOUBLE: u32 = 1 << 22;
        let sequence: &[u32] = match (how, types) {
            (Convert::SignExtend, _) => &[PACK, SPREAD],
            (Convert::ZeroExtend, _) => &[PACK, UXTL | 32 << 16],
            (Convert::FromSigned, (Ty::I32, Ty::F32)) => &[SCVTF],
            (Convert::FromSigned, (Ty::I32, Ty::F64)) => &[PACK, SPREAD, SCVTF | DOUBLE],
            (Convert::FromSigned, (Ty::I64, Ty::F64)) => &[SCVTF | DOUBLE],
            (Convert::ToSigned, (Ty::F32, Ty::I32)) => &[FCVTZS],
            (Convert::ToSigned, (Ty::F64, Ty::I32)) => &[FCVTZS | DOUBLE, SQXTN_2S, SPREAD],
            (Convert::ToSigned, (Ty::F64, Ty::I64)) => &[FCVTZS | DOUBLE],
            (Convert::ResizeFloat, (Ty::F32, _)) => &[PACK, FCVTL_2D],
            (Convert::ResizeFloat, _) => &[FCVTN_2S, SPREAD],
            _ => return None,
        };
        sequence.iter().for_each(|&opcode| self.code.add(opcode, to, std::mem::replace(&mut from, to), 0));
        Some(())
    }
}

/// Doubles the size of a register's low lanes until they have the size wanted.
fn extend(code: &mut Assembler, opcode: u32, register: Reg, size: u32, wanted: u32) {
    (size.ilog2()..wanted.ilog2()).for_each(|power| code.add(opcode, register, register, 8 << power));
}

fn unary(op: Unary, ty: Ty) -> Option<u32> {
    Some(match op {
        Unary::Abs if ty.is_integer() => 0x4e20_b800,
        Unary::Abs => 0x4ea0_f800,
        Unary::Neg => 0x6ea0_f800,
        Unary::Sqrt => 0x6ea1_f800,
        Unary::Round => 0x4e21_8800,
        Unary::Floor => 0x4e21_9800,
        Unary::Ceiling => 0x4ea1_8800,
        Unary::Truncate => 0x4ea1_9800,
        _ => return None,
    })
}
