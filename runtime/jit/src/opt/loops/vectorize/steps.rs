//! Translates the instructions of one turn into a kernel's steps, which have fewer kinds.

use claret_il::Condition;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::plan::{Total, Touch};
use super::turn::{Event, Test};
use crate::ir::*;
use crate::opt::loops::Shape;
use crate::opt::loops::induction::Induction;

/// How to compute an input before the kernel runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Invariant(Value),
    /// The low 32 bits of an invariant.
    Low(Value),
    /// An invariant, as the count of a shift of this type.
    ShiftCount(Value, Ty),
    /// An induction variable on the kernel's first turn, cut to this type.
    Origin(Value, Ty),
}

pub struct Steps<'s, 'e> {
    f: &'s Function<'e>,
    shape: &'s Shape<'s>,
    is_reversed: bool,
    steps: Vec<Step>,
    inputs: Vec<Input>,
    known: FxHashMap<Value, usize>,
}

impl<'s, 'e> Steps<'s, 'e> {
    pub fn translate(
        f: &'s Function<'e>,
        shape: &'s Shape<'s>,
        events: &[Event],
        accesses: &[Touch],
        totals: &[Total],
        is_reversed: bool,
    ) -> Option<(Vec<Step>, Vec<Input>)> {
        let mut this =
            Self { f, shape, is_reversed, steps: Vec::new(), inputs: Vec::new(), known: FxHashMap::default() };
        let mut accesses = accesses.iter();
        for &event in events {
            match event {
                Event::Access(_, test) => this.access(accesses.next()?, test)?,
                Event::Exit(test) => {
                    let mask = this.mask(test)?;
                    this.push(Action::Exit, Ty::None, &[mask]);
                }
            }
        }
        for (index, total) in totals.iter().enumerate() {
            this.accumulate(index, total)?;
        }
        Some((this.steps, this.inputs))
    }

    fn access(&mut self, &Touch { inst, location, stream }: &Touch, test: Option<Test>) -> Option<()> {
        let (f, mem) = (self.f, location.access.mem);
        if matches!(f[inst].op, Op::Load(_)) {
            let loaded = self.push(Action::Load(stream, mem), mem.ty(), &[]);
            self.known.insert(inst, loaded);
            return Some(());
        }
        let value = f.arg(inst, 0);
        let is_cut_anyway = matches!(f[value].op, Op::Convert(Convert::Narrow(to)) if to.size() >= mem.size());
        let stored = self.of(if is_cut_anyway { f.arg(value, 0) } else { value })?;
        match test {
            Some(test) => self.mask(test).map(|mask| self.push(Action::StoreIf(stream), Ty::None, &[stored, mask]))?,
            None => self.push(Action::Store(stream), Ty::None, &[stored]),
        };
        Some(())
    }

    fn mask(&mut self, (test, is_nonzero): Test) -> Option<usize> {
        let is_wide = matches!(self.f[test].op, Op::Compare(_)) && self.f.ty(self.f.arg(test, 0)).bits() == 64;
        let choices = [is_nonzero, !is_nonzero]
            .map(|holds| self.constant(if is_wide { Ty::I64 } else { Ty::I32 }, -i64::from(holds)));
        self.choose(test, choices)
    }

    fn accumulate(&mut self, index: usize, total: &Total) -> Option<()> {
        let (ty, mut combined) = (self.f.ty(total.first), None);
        for &(operand, is_subtracted) in &total.operands {
            let operand = self.of(operand)?;
            let operand = if is_subtracted { self.negate(operand) } else { operand };
            if ty.is_float() {
                self.push(Action::Accumulate(index), Ty::None, &[operand]);
            } else {
                combined = Some(combined.map_or(operand, |before| self.binary(total.op, before, operand)));
            }
        }
        combined.into_iter().for_each(|all| _ = self.push(Action::Accumulate(index), Ty::None, &[all]));
        Some(())
    }

    fn push(&mut self, action: Action, ty: Ty, args: &[usize]) -> usize {
        self.steps.push(Step { action, ty, args: SmallVec::from_slice(args) });
        self.steps.len() - 1
    }

    /// Adds a step that has no effect, unless there is one like it.
    fn add(&mut self, action: Action, ty: Ty, args: &[usize]) -> usize {
        let same = self.steps.iter().position(|step| (step.action, step.ty, &step.args[..]) == (action, ty, args));
        same.unwrap_or_else(|| self.push(action, ty, args))
    }

    fn constant(&mut self, ty: Ty, bits: i64) -> usize {
        self.add(Action::Constant(if ty.bits() == 32 { i64::from(bits as i32) } else { bits }), ty, &[])
    }

    fn input(&mut self, input: Input, ty: Ty) -> usize {
        let index = self.inputs.iter().position(|&other| other == input).unwrap_or_else(|| {
            self.inputs.push(input);
            self.inputs.len() - 1
        });
        self.add(Action::Input(index), ty, &[])
    }

    fn binary(&mut self, op: Binary, left: usize, right: usize) -> usize {
        self.add(Action::Binary(op), self.steps[left].ty, &[left, right])
    }

    fn binary_with(&mut self, op: Binary, left: usize, right: i64) -> usize {
        let right = self.constant(self.steps[left].ty, right);
        self.binary(op, left, right)
    }

    fn negate(&mut self, integer: usize) -> usize {
        let zero = self.constant(self.steps[integer].ty, 0);
        self.binary(Binary::Sub, zero, integer)
    }

    fn of(&mut self, value: Value) -> Option<usize> {
        if let Some(&known) = self.known.get(&value) {
            return Some(known);
        }
        let ty = Some(self.f.ty(value)).filter(|ty| matches!(ty, Ty::I32 | Ty::I64 | Ty::F32 | Ty::F64))?;
        let step = match self.f.constant_of(value) {
            Some(bits) => self.constant(ty, bits),
            None if self.shape.is_invariant(value) => self.input(Input::Invariant(value), ty),
            None => self.compute(value, ty)?,
        };
        self.known.insert(value, step);
        Some(step)
    }

    fn compute(&mut self, value: Value, ty: Ty) -> Option<usize> {
        let f = self.f;
        let arg = |index: usize| f.arg(value, index);
        Some(match f[value].op {
            Op::Param => self.induction(self.shape.induction(f, value)?, ty),
            Op::Convert(Convert::Low) if let Some(wide) = self.shape.induction(f, arg(0)) => self.induction(wide, ty),
            Op::Binary(op) => self.operator(op, arg(0), arg(1))?,
            Op::Unary(op) => self.unary(op, arg(0))?,
            Op::Convert(Convert::Narrow(mem)) => self.of(arg(0)).map(|wide| self.narrow(mem, wide))?,
            Op::Convert(how) => self.of(arg(0)).map(|from| self.add(Action::Convert(how), ty, &[from]))?,
            Op::Compare(_) => {
                let choices = [1, 0].map(|bit| self.constant(Ty::I32, bit));
                self.choose(value, choices)?
            }
            Op::Select => {
                let choices = [self.of(arg(1))?, self.of(arg(2))?];
                self.choose(arg(0), choices)?
            }
            _ => return None,
        })
    }

    /// `origin + turn * step`.
    fn induction(&mut self, Induction { param, step, .. }: Induction, ty: Ty) -> usize {
        let (origin, turn) = (self.input(Input::Origin(param, ty), ty), self.add(Action::Turn, Ty::I32, &[]));
        let turn = if ty == Ty::I64 { self.add(Action::Convert(Convert::ZeroExtend), ty, &[turn]) } else { turn };
        let (distance, ascends) = match self.f.constant_of(step) {
            Some(unit @ (1 | -1)) => (turn, unit == 1),
            Some(factor) => (self.binary_with(Binary::Mul, turn, factor), true),
            None => {
                let step =
                    self.input(if self.f.ty(step) == ty { Input::Invariant(step) } else { Input::Low(step) }, ty);
                (self.binary(Binary::Mul, turn, step), true)
            }
        };
        self.binary(if ascends != self.is_reversed { Binary::Add } else { Binary::Sub }, origin, distance)
    }

    fn operator(&mut self, op: Binary, left: Value, right: Value) -> Option<usize> {
        use Binary::*;
        let (ty, constant, left) = (self.f.ty(left), self.f.constant_of(right), self.of(left)?);
        let bits = i64::from(ty.bits());
        Some(match (op, constant) {
            (Shl | Shr | ShrU, _) => self.shift_count(right, ty).map(|count| self.binary(op, left, count))?,
            (RotateLeft, Some(by)) => {
                let (high, low) = (
                    self.binary_with(Shl, left, by & (bits - 1)),
                    self.binary_with(ShrU, left, by.wrapping_neg() & (bits - 1)),
                );
                self.binary(Or, high, low)
            }
            (Div | Rem, Some(divisor @ 2..)) if ty.is_integer() && divisor.count_ones() == 1 => {
                // A negative number is first raised by one less than the divisor, so that it rounds toward zero.
                let sign = self.binary_with(Shr, left, bits - 1);
                let bias = self.binary_with(And, sign, divisor - 1);
                let raised = self.binary(Add, left, bias);
                if op == Div {
                    return Some(self.binary_with(Shr, raised, divisor.trailing_zeros().into()));
                }
                let multiple = self.binary_with(And, raised, -divisor);
                self.binary(Sub, left, multiple)
            }
            (Div, _) if ty.is_integer() => return None,
            (Add | Sub | Mul | Div | And | Or | Xor | Min | Max, _) => {
                self.of(right).map(|right| self.binary(op, left, right))?
            }
            _ => return None,
        })
    }

    fn shift_count(&mut self, count: Value, ty: Ty) -> Option<usize> {
        let mask = i64::from(ty.bits() - 1);
        Some(match self.f.constant_of(count) {
            Some(count) => self.constant(ty, count & mask),
            None if self.shape.is_invariant(count) => self.input(Input::ShiftCount(count, ty), ty),
            None => {
                let count = self.of(count).map(|count| self.binary_with(Binary::And, count, mask))?;
                if ty == Ty::I64 { self.add(Action::Convert(Convert::ZeroExtend), ty, &[count]) } else { count }
            }
        })
    }

    fn unary(&mut self, op: Unary, value: Value) -> Option<usize> {
        let (ty, operand) = (self.f.ty(value), self.of(value)?);
        Some(match op {
            Unary::Not => self.binary_with(Binary::Xor, operand, -1),
            Unary::Neg if ty.is_integer() => self.negate(operand),
            Unary::PopCount | Unary::LeadingZeros | Unary::TrailingZeros | Unary::ReverseBytes => return None,
            _ => self.add(Action::Unary(op), ty, &[operand]),
        })
    }

    fn narrow(&mut self, mem: Mem, wide: usize) -> usize {
        let spare = 32 - 8 * i64::from(mem.size());
        if matches!(mem, Mem::U8 | Mem::U16) {
            return self.binary_with(Binary::And, wide, i64::from(u32::MAX >> spare));
        }
        let raised = self.binary_with(Binary::Shl, wide, spare);
        self.binary_with(Binary::Shr, raised, spare)
    }

    /// `test ? choices[0] : choices[1]`, with the test put in one of the forms that every machine has.
    fn choose(&mut self, test: Value, mut choices: [usize; 2]) -> Option<usize> {
        use Condition::*;
        let f = self.f;
        let (mut condition, mut compared) = match f[test].op {
            Op::Compare(condition) if !self.shape.is_invariant(test) => {
                (condition, [self.of(f.arg(test, 0))?, self.of(f.arg(test, 1))?])
            }
            _ => (Ne, [self.of(test)?, self.constant(f.ty(test), 0)]),
        };
        let ty = self.steps[compared[0]].ty;
        let is_negated = match ty.is_float() {
            true => matches!(condition, Ne | LtUn | LeUn | GtUn | GeUn),
            false => matches!(condition, Ne | Le | Ge | LeUn | GeUn),
        };
        if is_negated {
            condition = condition.negated(ty.is_float());
            choices.reverse();
        }
        if matches!(condition, Lt | Le | LtUn) {
            condition = condition.swapped();
            compared.reverse();
        }
        if condition == GtUn {
            condition = Gt;
            compared = compared.map(|operand| self.binary_with(Binary::Xor, operand, 1 << (ty.bits() - 1)));
        }
        Some(self.add(Action::Choose(condition), self.steps[choices[0]].ty, &[compared, choices].concat()))
    }
}
