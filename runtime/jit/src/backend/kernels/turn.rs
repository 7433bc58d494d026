//! Walks the steps of one turn for any machine, and gives each a register.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::*;

pub type Reg = u8;

/// How many vectors a main loop does on each round.
pub const UNROLL: u32 = 4;

/// What a register holds from the start of a kernel to its end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lasting {
    /// The value in the cell at this offset, in every lane.
    Cell(u32, Ty),
    /// These 64 bits, over and over.
    Bits(i64),
    /// The number of each lane.
    LaneNumbers,
    /// What a round of the main loop has so far for a total. It keeps all but one operation off the total's chain.
    Partial(usize),
}

pub struct Registers {
    free: u32,
    /// Those that have never been given out. Only they can last, since all that lasts is set up before the loop.
    untouched: u32,
    lasting: FxHashMap<Lasting, Reg>,
}

impl Registers {
    /// Takes a bit for each register that may be used.
    pub fn new(allowed: u32) -> Self {
        Self { free: allowed, untouched: allowed, lasting: FxHashMap::default() }
    }

    fn take(&mut self, register: u32) -> Reg {
        self.free &= !(1 << register);
        self.untouched &= !(1 << register);
        register as Reg
    }

    fn temporary(&mut self) -> Option<Reg> {
        (self.free != 0).then(|| self.take(self.free.trailing_zeros()))
    }
}

pub trait Machine<'k> {
    fn kernel(&self) -> &'k Kernel;

    fn registers(&mut self) -> &mut Registers;

    /// Fills a register before the loop.
    fn set_up(&mut self, to: Reg, what: Lasting);

    /// `to` may be `left`.
    fn binary(&mut self, op: Binary, ty: Ty, to: Reg, left: Reg, right: Reg) -> Option<()>;

    fn copy(&mut self, ty: Ty, to: Reg, from: Reg);

    /// Makes the step at an index, which is not an invariant or a `Binary`. `to` is none of the arguments.
    fn compute(&mut self, index: usize, to: Reg, args: &[Reg]) -> Option<()>;

    fn lasting(&mut self, what: Lasting) -> Option<Reg> {
        let registers = self.registers();
        if let Some(&register) = registers.lasting.get(&what) {
            return Some(register);
        }
        let register = registers.take(registers.untouched.checked_ilog2()?);
        registers.lasting.insert(what, register);
        self.set_up(register, what);
        Some(register)
    }

    fn constant(&mut self, ty: Ty, bits: i64) -> Option<Reg> {
        self.lasting(Lasting::Bits(if ty.bits() == 32 { bits << 32 | i64::from(bits as u32) } else { bits }))
    }

    fn total(&mut self, total: usize) -> Option<Reg> {
        self.lasting(Lasting::Cell(self.kernel().total_cell(total), self.kernel().totals[total].1))
    }

    /// Combines an operand into a total, in one of the main loop's copies of the turn or outside that loop.
    fn accumulate(&mut self, total: usize, operand: Reg, copy: Option<u32>) -> Option<()> {
        let ((op, ty), sum) = (self.kernel().totals[total], self.total(total)?);
        let Some(copy) = copy else { return self.binary(op, ty, sum, sum, operand) };
        let partial = self.lasting(Lasting::Partial(total))?;
        if copy == 0 {
            self.copy(ty, partial, operand);
            return Some(());
        }
        self.binary(op, ty, partial, partial, operand)?;
        if copy == UNROLL - 1 { self.binary(op, ty, sum, sum, partial) } else { Some(()) }
    }

    fn turn(&mut self) -> Option<()> {
        let kernel = self.kernel();
        let mut homes: Vec<Reg> = Vec::with_capacity(kernel.steps.len());
        for (index, step) in kernel.steps.iter().enumerate() {
            let args: SmallVec<[Reg; 4]> = step.args.iter().map(|&arg| homes[arg]).collect();
            let to = match step.action {
                Action::Input(input) => self.lasting(Lasting::Cell(kernel.input_cell(input), step.ty))?,
                Action::Constant(bits) => self.constant(step.ty, bits)?,
                _ => self.registers().temporary()?,
            };
            match step.action {
                Action::Input(_) | Action::Constant(_) => {}
                Action::Binary(op) => self.binary(op, step.ty, to, args[0], args[1])?,
                _ => self.compute(index, to, &args)?,
            }
            homes.push(to);
            for &used in step.args.iter().chain([&index]) {
                let is_invariant = matches!(kernel.steps[used].action, Action::Input(_) | Action::Constant(_));
                if !is_invariant && !kernel.steps[index + 1..].iter().any(|later| later.args.contains(&used)) {
                    self.registers().free |= 1 << homes[used];
                }
            }
        }
        Some(())
    }
}

/// Whether a conversion leaves a lane's bits as they are. A load fills its whole lane, by the sign of what it reads.
pub fn keeps_lane(kernel: &Kernel, step: &Step) -> bool {
    matches!(
        (step.action, kernel.steps[step.args[0]].action),
        (Action::Convert(Convert::Low | Convert::Bits), _)
            | (
                Action::Convert(Convert::SignExtend),
                Action::Load(_, Mem::I8 | Mem::U8 | Mem::I16 | Mem::U16 | Mem::I32)
            )
            | (Action::Convert(Convert::ZeroExtend), Action::Load(_, Mem::U8 | Mem::U16))
    )
}
