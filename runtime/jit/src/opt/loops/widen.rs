//! Makes a fast loop count in 64 bits, steps its indices instead of computing them, and bounds how long it runs without
//! a poll.

use claret_il::Condition;
use rustc_hash::FxHashMap;

use super::Shape;
use super::carry::element_of;
use super::induction::Induction;
use super::predicate::{LEAST_COUNTER, Turns};
use super::version::Guarded;
use crate::analysis::Location;
use crate::ir::*;

/// A fast loop goes back to its guards, where it polls, after its counter has moved this far.
const STRIP: i64 = 1 << 16;
/// Each stepping index takes a register.
const MAX_STEPPED: usize = 4;

/// A 32-bit expression that is linear in the turn, with wrapping.
#[derive(Clone, Copy)]
pub struct Linear {
    first: Value,
    stride: Value,
}

impl Shape<'_> {
    /// The first value of an expression and what each turn adds to it, computed at the cursor.
    pub(super) fn stride(&self, f: &mut Function, value: Value) -> Option<Linear> {
        self.linear(f, value, 6)
    }

    fn linear(&self, f: &mut Function, value: Value, depth: u32) -> Option<Linear> {
        if self.is_invariant(value) {
            return Some(Linear { first: value, stride: f.i32(0) });
        }
        if let Some(variable) = self.induction(f, value) {
            return Some(Linear { first: variable.first, stride: variable.step });
        }
        let Op::Binary(op) = f[value].op else { return None };
        let (left, right) = (f.arg(value, 0), f.arg(value, 1));
        let (a, b) = (self.linear(f, left, depth.checked_sub(1)?)?, self.linear(f, right, depth - 1)?);
        let stride = match op {
            Binary::Add | Binary::Sub => f.binary(op, a.stride, b.stride),
            Binary::Mul | Binary::Shl if self.is_invariant(right) => f.binary(op, a.stride, right),
            Binary::Mul if self.is_invariant(left) => f.binary(op, b.stride, left),
            _ => return None,
        };
        Some(Linear { first: f.binary(op, a.first, b.first), stride })
    }
}

impl Guarded<'_> {
    pub(super) fn widen(&mut self, f: &mut Function, turns: &Turns) {
        let (narrow, header) = (turns.counter.variable, self.shape.header);
        let params = f[header].params.clone();
        f.cursor = self.shape.preheader;
        let (first, step) = (f.sign_extend(narrow.first), f.sign_extend(narrow.step));
        let wide = self.shape.add_counter(f, first, step);
        self.step_indices(f, wide, narrow);
        let is_short = self.test_wide_counter(f, turns, (wide, first), &params);
        f.short_loops.extend(is_short.then_some(header));
        f.at_start_of(header, |f| {
            let (low, inst) = (f.low_half(wide), f.inst(Op::Param, Ty::I32, &[]));
            // The old parameter is dead, and keeps its place until the function is tidied.
            let index = params.iter().position(|&param| param == narrow.param).unwrap_or_default();
            f[header].params[index] = f.create(inst);
            f.replace(narrow.param, low);
        });
    }

    fn step_indices(&mut self, f: &mut Function, wide: Value, narrow: Induction) {
        let branches = |&&block: &&Block| {
            matches!(f.exit_op(block), Op::Branch | Op::Switch) && !f.is_floating(f.arg(f[block].exit, 0))
        };
        // A loop with so few branches may yet run in vectors.
        let is_straight = self.shape.blocks.iter().filter(branches).count() <= 3;
        let mut stepped: FxHashMap<(Value, i64), Value> = FxHashMap::default();
        // An index that every turn uses has the same form on the paths that only some take.
        let mut settled = FxHashMap::default();
        for &block in self.shape.blocks {
            let may_step = self.shape.always_runs(self.cfg, block);
            let mut forms = FxHashMap::default();
            for inst in f[block].insts.clone() {
                let index = Location::of(f, inst)
                    .and_then(|location| location.index)
                    .filter(|&index| !self.shape.is_invariant(index));
                let form = index.and_then(|index| {
                    settled
                        .get(&index)
                        .copied()
                        .or_else(|| self.index_form(f, index, (wide, narrow), (may_step, is_straight), &mut stepped))
                });
                settled.extend(index.zip(form).filter(|_| may_step));
                forms.extend(form.map(|form| (inst, form)));
            }
            // A new counter's step is now at the end of its block, after every use of the old value.
            for inst in f.take_insts(block) {
                if let Some(&(position, plus, size)) = forms.get(&inst) {
                    let position = f.binary(Binary::Add, position, plus);
                    let index = f.binary_with(Binary::Mul, position, size);
                    f[inst].args.last_mut().into_iter().for_each(|arg| *arg = index);
                }
                f.append(inst);
            }
        }
    }

    /// A better way to compute an index, as `(position + invariant) * size`.
    ///
    /// Where an access is made, its index is valid. So the counter plus a small constant, which could only wrap to a
    /// negative number, has not wrapped; and an index that every turn uses moves in 64 bits just as it does in 32.
    fn index_form(
        &mut self,
        f: &mut Function,
        index: Value,
        (wide, narrow): (Value, Induction),
        (may_step, is_straight): (bool, bool),
        stepped: &mut FxHashMap<(Value, i64), Value>,
    ) -> Option<(Value, Value, i64)> {
        let (element, plus, size) = element_of(f, index)?;
        let (base, offset) = f.with_constant(element, Binary::Add).unwrap_or((element, 0));
        let is_scale = matches!(size, 1 | 2 | 4 | 8);
        if base == narrow.param && offset.abs() < -LEAST_COUNTER && (is_scale || !may_step) {
            return Some((wide, f.i64(plus + offset), size));
        }
        f.cursor = self.shape.preheader;
        let Linear { first, stride } = self.shape.stride(f, element).filter(|_| may_step)?;
        let start = f.zero_extend(first);
        if stride == narrow.step && is_scale && is_straight {
            let (start, origin) = (f.binary_with(Binary::Add, start, plus), f.sign_extend(narrow.first));
            return Some((wide, f.binary(Binary::Sub, start, origin), size));
        }
        let key = (element, size);
        if !stepped.contains_key(&key)
            && stepped.len() < MAX_STEPPED
            && (!is_scale || !f.is_floating(stride) && base != narrow.param)
        {
            let stride = f.sign_extend(stride);
            let [start, stride] = [start, stride].map(|value| f.binary_with(Binary::Mul, value, size));
            stepped.insert(key, self.shape.add_counter(f, start, stride));
        }
        Some((*stepped.get(&key)?, f.i64(plus * size), 1))
    }

    /// Makes the loop test its wide counter; against the end of a strip, if nothing happens before the test, so that
    /// the turn can start over. Returns whether it does that.
    fn test_wide_counter(
        &mut self,
        f: &mut Function,
        turns: &Turns,
        (wide, first): (Value, Value),
        params: &[Value],
    ) -> bool {
        let (block, exit) = (turns.counter.block, turns.counter.exit);
        let goes_on = if turns.ascends { Condition::Lt } else { Condition::Gt };
        let can_restart = self.shape.is_quiet_until(f, block);
        let mut end = turns.end;
        if can_restart {
            f.cursor = self.shape.preheader;
            let reach = f.binary_with(Binary::Add, first, if turns.ascends { STRIP } else { -STRIP });
            end = f.binary(if turns.ascends { Binary::Min } else { Binary::Max }, end, reach);
            let (check, leave) = (f.new_block(), f[block].edges[exit].clone());
            f[block].edges[exit] = Edge::new(check, &[], leave.probability);
            f.cursor = check;
            let is_unfinished = f.compare(goes_on, wide, turns.end);
            // A parameter of the guards that the fast loop never changes has no counterpart in it.
            let current = |&entered: &Value| {
                let index = (0..params.len()).find(|&index| self.shape.first_value(f, index) == entered);
                index.map_or(entered, |index| params[index])
            };
            let args: Values = f[self.version.retry].params.iter().map(current).collect();
            f.leave_if(is_unfinished, Edge::new(self.version.retry, &args, 0.0));
            f.jump(leave.to, &leave.args);
        }
        f.cursor = block;
        let (branch, test) =
            (f[block].exit, f.compare(if exit == 1 { goes_on } else { goes_on.negated(false) }, wide, end));
        f[branch].args[0] = test;
        can_restart
    }
}
