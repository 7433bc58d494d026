//! Tests the bounds checks of all a loop's turns before it starts.
//!
//! An index that is linear in the turn lies between its first and last values. Those are computed in 64 bits, where
//! they cannot wrap; if both are in range, then so is the 32-bit index on every turn.

use claret_il::Condition;

use super::induction::Counter;
use super::version::Guarded;
use crate::ir::*;

/// The most that an invariant factor may be, in bits.
const FACTOR_BITS: u32 = 26;

/// A fast loop's counter stays above this.
pub const LEAST_COUNTER: i64 = -1 << 30;

/// What the guards ensure of a 32-bit counter: it passes its first test, and does not wrap before it fails one.
pub struct Turns {
    pub counter: Counter,
    pub ascends: bool,
    /// The counter's value that would first fail the test, if it stepped by one. All of these have 64 bits.
    pub end: Value,
    first: Value,
    /// On the last turn that passes the test; or a bound on that, if the step is not constant.
    last: Value,
    /// How many steps lead from the first to the last, if the step is constant.
    steps: Option<Value>,
}

/// The values of an expression on the first and last turns, and a bound in bits on their size.
struct Ends {
    values: [Value; 2],
    bits: u32,
}

impl Guarded<'_> {
    pub(super) fn count_turns(&mut self, f: &mut Function, counter: Counter) -> Option<Turns> {
        let Counter { variable, offset, condition, limit, .. } = counter;
        let constant_step = f.constant_of(variable.step);
        let (ascends, beyond) = match (condition, constant_step.unwrap_or(i64::MAX)) {
            _ if f.ty(variable.param) != Ty::I32 => return None,
            (Condition::Lt | Condition::LtUn, 1..) | (Condition::Ne, 1) => (true, 0),
            (Condition::Le, 1..) => (true, 1),
            (Condition::Gt, ..0) | (Condition::Ne, -1) => (false, 0),
            (Condition::Ge, ..0) => (false, -1),
            _ => return None,
        };
        let [first, limit, step] = [variable.first, limit, variable.step].map(|value| f.sign_extend(value));
        let (end, zero) = (f.binary_with(Binary::Add, limit, beyond - offset), f.i64(0));
        self.require_that(f, if ascends { Condition::Lt } else { Condition::Gt }, first, end);
        if constant_step.is_none() {
            self.require_that(f, Condition::Gt, step, zero);
        }
        // The tested value starts and ends within 32 bits, and so does the counter itself.
        let bound = f.binary_with(Binary::Add, end, if ascends { -1 } else { 1 });
        let furthest = f.binary(Binary::Add, bound, step);
        let [tested_first, tested_last] = [first, furthest].map(|value| f.binary_with(Binary::Add, value, offset));
        let (least, most) =
            (f.i64(if condition == Condition::LtUn { 0 } else { LEAST_COUNTER }), f.i64(i32::MAX.into()));
        let (lows, highs) = if ascends {
            ([tested_first; 2], [furthest, tested_last])
        } else {
            ([furthest, tested_last], [tested_first; 2])
        };
        lows.into_iter().for_each(|low| self.require_that(f, Condition::Ge, low, least));
        highs.into_iter().for_each(|high| self.require_that(f, Condition::Le, high, most));

        let steps = constant_step.map(|step| {
            let distance =
                if ascends { f.binary(Binary::Sub, bound, first) } else { f.binary(Binary::Sub, first, bound) };
            f.binary_with(Binary::DivU, distance, step.abs())
        });
        let last = match steps {
            Some(steps) if constant_step.is_some_and(|step| step.abs() > 1) => {
                let distance = f.binary(Binary::Mul, steps, step);
                f.binary(Binary::Add, first, distance)
            }
            _ => bound,
        };
        Some(Turns { counter, ascends, end, first, last, steps })
    }

    /// Guards against a check of an index ever going another way than the usual. The check follows the counter's test.
    pub(super) fn require_in_range(
        &mut self,
        f: &mut Function,
        turns: &Turns,
        (test, holds): (Value, bool),
        always_runs: bool,
    ) -> Option<()> {
        let Op::Compare(condition) = f[test].op else { return None };
        let (condition, left, right) =
            (if holds { condition } else { condition.negated(false) }, f.arg(test, 0), f.arg(test, 1));
        let (condition, index, limit) =
            if self.shape.is_invariant(right) { (condition, left, right) } else { (condition.swapped(), right, left) };
        if !matches!(condition, Condition::LtUn | Condition::LeUn)
            || !self.shape.is_invariant(limit)
            || f.ty(index) != Ty::I32
        {
            return None;
        }
        // Any other index on a path that some turns skip may be skipped for being out of range, and then every guard would fail.
        if !always_runs && index != turns.counter.variable.param {
            return None;
        }
        let (ends, limit) = (self.linear_ends(f, turns, index)?, f.zero_extend(limit));
        for end in ends {
            self.require_that(f, condition, end, limit);
        }
        Some(())
    }

    fn linear_ends(&mut self, f: &mut Function, turns: &Turns, index: Value) -> Option<[Value; 2]> {
        self.shape.stride(f, index)?;
        self.ends(f, turns, index).map(|ends| ends.values)
    }

    /// The first and last values of an index that is used after the counter's test, guarded not to have wrapped.
    pub(super) fn index_ends(&mut self, f: &mut Function, turns: &Turns, index: Value) -> Option<[Value; 2]> {
        let (ends, most) = (self.linear_ends(f, turns, index)?, f.i64(u32::MAX.into()));
        ends.into_iter().for_each(|end| self.require_that(f, Condition::LeUn, end, most));
        Some(ends)
    }

    fn ends(&mut self, f: &mut Function, turns: &Turns, value: Value) -> Option<Ends> {
        if self.shape.is_invariant(value) {
            return Some(Ends { values: [f.sign_extend(value); 2], bits: 31 });
        }
        if value == turns.counter.variable.param {
            return Some(Ends { values: [turns.first, turns.last], bits: 31 });
        }
        let ends = if let Some(other) = self.shape.induction(f, value) {
            let (first, (step, bits)) = (f.sign_extend(other.first), self.factor(f, other.step));
            let distance = f.binary(Binary::Mul, turns.steps?, step);
            Ends { values: [first, f.binary(Binary::Add, first, distance)], bits: 33 + bits }
        } else {
            let Op::Binary(op) = f[value].op else { return None };
            let (left, right) = (f.arg(value, 0), f.arg(value, 1));
            let (left, right) =
                if op == Binary::Mul && self.shape.is_invariant(left) { (right, left) } else { (left, right) };
            let a = self.ends(f, turns, left)?;
            let (op, b, bits) = match op {
                Binary::Add | Binary::Sub => {
                    self.ends(f, turns, right).map(|b| (op, b.values, a.bits.max(b.bits) + 1))?
                }
                Binary::Shl => f
                    .constant_of(right)
                    .map(|by| (Binary::Mul, [f.i64(1 << (by & 31)); 2], a.bits + (by & 31) as u32))?,
                _ => Some(self.factor(f, right)).map(|(factor, bits)| (op, [factor; 2], a.bits + bits))?,
            };
            Ends { values: [0, 1].map(|end| f.binary(op, a.values[end], b[end])), bits }
        };
        (ends.bits <= 62).then_some(ends)
    }

    /// An invariant in 64 bits, and a bound in bits on its size.
    fn factor(&mut self, f: &mut Function, value: Value) -> (Value, u32) {
        let bits = f.constant_of(value).map_or(FACTOR_BITS, |constant| 64 - constant.unsigned_abs().leading_zeros());
        if f.constant_of(value).is_none() {
            let most = f.i32(1 << FACTOR_BITS);
            self.require_that(f, Condition::LtUn, value, most);
        }
        (f.sign_extend(value), bits)
    }
}
