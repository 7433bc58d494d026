//! Kernels that take turns one by one, with post-indexed loads and stores, where vectors cannot be used.

use claret_il::Condition;

use super::*;
use crate::backend::kernels::LoopKernel;
use crate::backend::kernels::turn::{Lasting, Machine, Registers};

const ORR: u32 = 0x2a00_0000;
const CMP: u32 = 0x6b00_0000;
const CSEL: u32 = 0x1a80_0000;
const SXTW: u32 = 0x9340_7c00;
const FMOV: u32 = 0x1e20_4000;
const FMOV_FROM_X: u32 = 0x9e67_0000;
const FCMP: u32 = 0x1e20_2000;
const FCSEL: u32 = 0x1e20_0c00;
/// Registers from here on are not scratch in every system's calling convention.
const END: u32 = 18;

struct Scalars<'k> {
    kernel: &'k Kernel,
    registers: Registers,
    setup: Assembler,
    code: Assembler,
}

pub fn scalar_loop(kernel: &Kernel) -> Option<LoopKernel> {
    let registers = Registers::new((1 << END) - (1 << pointer(kernel.streams.len())));
    let mut this = Scalars {
        kernel,
        registers,
        setup: Assembler::entering(kernel, kernel.counts_turns()),
        code: Assembler::default(),
    };
    this.turn()?;
    this.code.add_constant(COUNT, -1);
    this.code.branch(Flags::NotEqual, 0);
    for (total, &(_, ty)) in kernel.totals.iter().enumerate() {
        let sum = named(ty, this.total(total)?);
        this.code.at_offset(load(ty.mem()).store(), sum, CELLS, kernel.total_cell(total));
    }
    Some(LoopKernel { code: this.setup.finish(this.code, 0), lanes: 1, granule: 1, least: LEAST_TURNS })
}

/// Each general register stands for a vector register too, which holds the value if it is a float.
fn named(ty: Ty, register: Reg) -> Reg {
    if ty.is_float() { register + (32 - END) as Reg } else { register }
}

/// The bit that makes an operation one on 64 bits.
fn width(ty: Ty) -> u32 {
    if ty.is_float() { precision(ty) } else { u32::from(ty == Ty::I64) << 31 }
}

fn load(mem: Mem) -> Transfer {
    if mem.ty().is_float() { Transfer::load_vector(mem.size()) } else { Transfer::load_general(mem) }
}

impl<'k> Machine<'k> for Scalars<'k> {
    fn kernel(&self) -> &'k Kernel {
        self.kernel
    }

    fn registers(&mut self) -> &mut Registers {
        &mut self.registers
    }

    fn set_up(&mut self, to: Reg, what: Lasting) {
        match what {
            Lasting::Cell(offset, ty) => self.setup.at_offset(load(ty.mem()), named(ty, to), CELLS, offset),
            Lasting::Bits(bits) => {
                self.setup.move_constant(to, bits);
                self.setup.add(FMOV_FROM_X, named(Ty::F64, to), to, 0);
            }
            Lasting::LaneNumbers | Lasting::Partial(_) => {}
        }
    }

    fn binary(&mut self, op: Binary, ty: Ty, to: Reg, left: Reg, right: Reg) -> Option<()> {
        use Binary::*;
        let opcode = match (op, ty.is_float()) {
            (Min, false) => return self.choose(Condition::Gt, (ty, ty), to, &[left, right, right, left]),
            (Max, false) => return self.choose(Condition::Gt, (ty, ty), to, &[left, right, left, right]),
            (Add, false) => 0x0b00_0000,
            (Sub, false) => 0x4b00_0000,
            (Mul, false) => 0x1b00_7c00,
            (And, false) => 0x0a00_0000,
            (Or, false) => ORR,
            (Xor, false) => 0x4a00_0000,
            (Shl, false) => 0x1ac0_2000,
            (ShrU, false) => 0x1ac0_2400,
            (Shr, false) => 0x1ac0_2800,
            (Add, true) => 0x1e20_2800,
            (Sub, true) => 0x1e20_3800,
            (Mul, true) => 0x1e20_0800,
            (Div, true) => 0x1e20_1800,
            (Max, true) => 0x1e20_4800,
            (Min, true) => 0x1e20_5800,
            _ => return None,
        };
        self.code.add(opcode | width(ty), named(ty, to), named(ty, left), named(ty, right));
        Some(())
    }

    fn copy(&mut self, ty: Ty, to: Reg, from: Reg) {
        match ty.is_float() {
            true => self.code.add(FMOV | width(ty), named(ty, to), named(ty, from), 0),
            false => self.code.add(ORR | width(ty), to, ZERO, from),
        }
    }

    fn compute(&mut self, index: usize, to: Reg, args: &[Reg]) -> Option<()> {
        let (kernel, step @ &Step { action, ty, .. }) = (self.kernel, &self.kernel.steps[index]);
        match action {
            Action::Turn => {
                self.copy(ty, to, TURN);
                self.code.add_constant(TURN, 1);
            }
            Action::Load(stream, mem) => {
                self.code.stream(kernel, index, load(mem), named(ty, to), kernel.streams[stream].stride)?
            }
            Action::Store(stream) => {
                let (Stream { size, stride }, stored) = (kernel.streams[stream], kernel.arg_ty(step));
                let mem = [Mem::U8, Mem::U16, stored.mem()].into_iter().find(|mem| mem.size() == size)?;
                self.code.stream(kernel, index, load(mem).store(), named(stored, args[0]), stride)?;
            }
            Action::Unary(op) if ty.is_float() => {
                self.code.add(unary(op)? | width(ty), named(ty, to), named(ty, args[0]), 0)
            }
            Action::Convert(Convert::Low | Convert::ZeroExtend) => self.copy(Ty::I32, to, args[0]),
            Action::Convert(how) => {
                let from = kernel.arg_ty(step);
                self.code.add(conversion(how, from, ty)?, named(ty, to), named(from, args[0]), 0);
            }
            Action::Choose(condition) => self.choose(condition, (kernel.arg_ty(step), ty), to, args)?,
            Action::Accumulate(total) => self.accumulate(total, args[0], None)?,
            _ => return None,
        }
        Some(())
    }
}

impl Scalars<'_> {
    fn choose(&mut self, condition: Condition, (compared, ty): (Ty, Ty), to: Reg, args: &[Reg]) -> Option<()> {
        let flags = match condition {
            Condition::Eq => Flags::Equal,
            Condition::Ge => Flags::AtLeast,
            Condition::Gt => Flags::Greater,
            _ => return None,
        };
        let (compare, ignored) = if compared.is_float() { (FCMP, 0) } else { (CMP, ZERO) };
        self.code.add(compare | width(compared), ignored, named(compared, args[0]), named(compared, args[1]));
        let select = if ty.is_float() { FCSEL } else { CSEL } | width(ty) | (flags as u32) << 12;
        self.code.add(select, named(ty, to), named(ty, args[2]), named(ty, args[3]));
        Some(())
    }
}

fn unary(op: Unary) -> Option<u32> {
    Some(match op {
        Unary::Abs => 0x1e20_c000,
        Unary::Neg => 0x1e21_4000,
        Unary::Sqrt => 0x1e21_c000,
        Unary::Round => 0x1e24_4000,
        Unary::Ceiling => 0x1e24_c000,
        Unary::Floor => 0x1e25_4000,
        Unary::Truncate => 0x1e25_c000,
        _ => return None,
    })
}

fn conversion(how: Convert, from: Ty, to: Ty) -> Option<u32> {
    Some(match how {
        Convert::SignExtend => SXTW,
        Convert::FromSigned => 0x1e22_0000 | width(from) | width(to),
        Convert::FromUnsigned => 0x1e23_0000 | width(from) | width(to),
        Convert::ToSigned => 0x1e38_0000 | width(from) | width(to),
        Convert::ToUnsigned => 0x1e39_0000 | width(from) | width(to),
        Convert::ResizeFloat if to == Ty::F64 => 0x1e22_c000,
        Convert::ResizeFloat => 0x1e62_4000,
        _ => return None,
    })
}
