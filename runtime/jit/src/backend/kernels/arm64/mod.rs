//! Kernels for arm64, and the instructions that all of them use.
//!
//! `x0` holds the cells, `x1` the count and `x2` the turn; `x3` is scratch, as are vectors 0 and 1. The streams start
//! at `x4`. An instruction is an opcode from Arm's reference manual, with registers in its fields.

pub mod neon;
pub mod scalar;
pub mod sve;
pub mod sve_class;

use super::turn::Reg;
use crate::ir::*;

const CELLS: Reg = 0;
const COUNT: Reg = 1;
const TURN: Reg = 2;
const SCRATCH: Reg = 3;
const ZERO: Reg = 31;
/// The vector registers that a C function may change, but for the scratch ones.
const VECTORS: u32 = 0xffff_00fc;
const LEAST_TURNS: u32 = 16;

#[derive(Clone, Copy)]
enum Flags {
    Equal = 0,
    NotEqual = 1,
    /// After an SVE `while`: the first lane is active.
    Negative = 4,
    AtLeast = 10,
    Less = 11,
    Greater = 12,
}

/// The bits of a load or store that give its size and its kind of register.
#[derive(Clone, Copy)]
struct Transfer {
    bits: u32,
    size: u32,
}

impl Transfer {
    const LOAD: u32 = 1 << 22;

    fn load_general(mem: Mem) -> Self {
        let extends_sign = u32::from(matches!(mem, Mem::I8 | Mem::I16)) << 23;
        Self { bits: 0x3800_0000 | mem.size().ilog2() << 30 | extends_sign | Self::LOAD, size: mem.size() }
    }

    fn load_vector(size: u32) -> Self {
        Self { bits: 0x3c00_0000 | if size == 16 { 1 << 23 } else { size.ilog2() << 30 } | Self::LOAD, size }
    }

    /// The store of the same size. The load must not extend a sign.
    fn store(self) -> Self {
        Self { bits: self.bits & !Self::LOAD, ..self }
    }
}

#[derive(Default)]
struct Assembler(Vec<u32>);

impl Assembler {
    /// Adds an instruction with registers in the usual three fields; an unused one is given as 0.
    fn add(&mut self, opcode: u32, to: Reg, first: Reg, second: Reg) {
        self.0.push(opcode | u32::from(to) | u32::from(first) << 5 | u32::from(second) << 16);
    }

    fn move_constant(&mut self, to: Reg, bits: i64) {
        const MOVZ: u32 = 0xd280_0000;
        const MOVK: u32 = 0xf280_0000;
        let pieces = (0..4).map(|piece| (piece, u32::from((bits >> (16 * piece)) as u16)));
        for (piece, bits) in pieces.filter(|&(piece, bits)| piece == 0 || bits != 0) {
            self.add(if piece == 0 { MOVZ } else { MOVK } | piece << 21 | bits << 5, to, 0, 0);
        }
    }

    /// Adds a small constant to a 64-bit register, and sets the flags.
    fn add_constant(&mut self, register: Reg, by: i32) {
        const ADDS: u32 = 0xb100_0000;
        const SUBS: u32 = 0xf100_0000;
        self.add(if by < 0 { SUBS } else { ADDS } | by.unsigned_abs() << 10, register, register, 0);
    }

    fn at_offset(&mut self, transfer: Transfer, register: Reg, base: Reg, offset: u32) {
        self.add(transfer.bits | 1 << 24 | (offset / transfer.size) << 10, register, base, 0);
    }

    fn load_cell(&mut self, to: Reg, offset: u32, mem: Mem) {
        self.at_offset(Transfer::load_general(mem), to, CELLS, offset);
    }

    /// Makes the load or store at an index. A stream's last in a turn is post-indexed, and moves the stream on.
    fn stream(&mut self, kernel: &Kernel, index: usize, transfer: Transfer, register: Reg, stride: i64) -> Option<()> {
        let stream_of = |step: &Step| {
            if let Action::Load(stream, _) | Action::Store(stream) = step.action { Some(stream) } else { None }
        };
        let stream = stream_of(&kernel.steps[index]).filter(|_| (-256..256).contains(&stride))?;
        if kernel.steps[index + 1..].iter().any(|later| stream_of(later) == Some(stream)) {
            self.at_offset(transfer, register, pointer(stream), 0);
        } else {
            self.add(transfer.bits | (stride as u32 & 0x1ff) << 12 | 1 << 10, register, pointer(stream), 0);
        }
        Some(())
    }

    fn position(&self) -> usize {
        self.0.len()
    }

    /// Returns the branch's position. One that goes ahead is given its own, and later passed to [`Self::land`].
    fn branch(&mut self, flags: Flags, target: usize) -> usize {
        let distance = target.wrapping_sub(self.position()) as u32 & 0x7_ffff;
        self.0.push(0x5400_0000 | distance << 5 | flags as u32);
        self.position() - 1
    }

    fn land(&mut self, branch: usize) {
        self.0[branch] |= ((self.position() - branch) as u32) << 5;
    }

    /// The start of every loop's setup.
    fn entering(kernel: &Kernel, needs_turn: bool) -> Self {
        let mut setup = Self::default();
        setup.load_cell(COUNT, kernel.count_cell(), Mem::I64);
        for stream in 0..kernel.streams.len() {
            setup.load_cell(pointer(stream), kernel.stream_cell(stream), Mem::I64);
        }
        if needs_turn {
            setup.move_constant(TURN, 0);
        }
        setup
    }

    /// Joins this setup to the code, whose main loop is at some position, and adds the return.
    fn finish(self, code: Assembler, main: usize) -> KernelCode {
        const RET: u32 = 0xd65f_03c0;
        let words = self.0.iter().chain(&code.0).chain(&[RET]);
        KernelCode {
            bytes: words.flat_map(|word| word.to_le_bytes()).collect(),
            hot_offset: 4 * (self.position() + main),
        }
    }
}

fn pointer(stream: usize) -> Reg {
    4 + stream as Reg
}

/// The field that gives the size of lanes.
fn size_field(size: u32) -> u32 {
    size.ilog2() << 22
}

/// The bit that tells doubles from singles, outside SVE.
fn precision(ty: Ty) -> u32 {
    u32::from(ty == Ty::F64) << 22
}
