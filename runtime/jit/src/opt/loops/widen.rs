//! Makes a fast loop count in 64 bits, steps its indices instead of computing them, and bounds how long it runs without
//! a poll.

use claret_il::Condition;
use rustc_hash::FxHashMap;

use super::Shape;
use super::predicate::Turns;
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
        self.step_indices(f, (wide, first, narrow.step));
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

    /// Rewrites the index of each access that every turn makes. Such an index is valid on each turn, so it moves in 64 bits
    /// just as it does in 32.
    fn step_indices(&mut self, f: &mut Function, (wide, first, step): (Value, Value, Value)) {
        let mut stepped: FxHashMap<Value, Value> = FxHashMap::default();
        for &block in self.shape.blocks.iter().filter(|&&block| self.shape.always_runs(self.cfg, block)).collect::<Vec<_>>() {
            for inst in f[block].insts.clone() {
                let Some(index) = Location::of(f, inst).and_then(|location| location.index) else { continue };
                let scaled = f.with_constant(index, Binary::Shl).map(|(value, by)| (value, 1 << by));
                let (extended, size) = scaled.or(f.with_constant(index, Binary::Mul)).unwrap_or((index, 1));
                let (extended, plus) = f.with_constant(extended, Binary::Add).unwrap_or((extended, 0));
                if self.shape.is_invariant(index) || f[extended].op != Op::Convert(Convert::ZeroExtend) {
                    continue;
                }
                f.cursor = self.shape.preheader;
                let Some(Linear { first: start, stride }) = self.shape.stride(f, f.arg(extended, 0)) else { continue };
                let (start, stride_wide) = (f.zero_extend(start), f.sign_extend(stride));
                let start = f.binary_with(Binary::Add, start, plus);
                let new = match stepped.get(&index) {
                    Some(&known) => known,
                    None if stride == step && matches!(size, 1 | 2 | 4 | 8) => {
                        let (distance, mut new) = (f.binary(Binary::Sub, start, first), index);
                        f.at_start_of(self.shape.header, |f| {
                            let position = f.binary(Binary::Add, wide, distance);
                            new = f.binary_with(Binary::Mul, position, size);
                        });
                        new
                    }
                    None if stepped.len() < MAX_STEPPED => {
                        let [start, stride] = [start, stride_wide].map(|value| f.binary_with(Binary::Mul, value, size));
                        self.shape.add_counter(f, start, stride)
                    }
                    None => continue,
                };
                stepped.insert(index, new);
                f[inst].args.last_mut().into_iter().for_each(|arg| *arg = new);
            }
        }
    }

    /// Makes the loop test its wide counter; against the end of a strip, if nothing happens before the test, so that
    /// the turn can start over. Returns whether it does that.
    fn test_wide_counter(&mut self, f: &mut Function, turns: &Turns, (wide, first): (Value, Value), params: &[Value]) -> bool {
        let (block, exit) = (turns.counter.block, turns.counter.exit);
        let goes_on = if turns.ascends { Condition::Lt } else { Condition::Gt };
        let before = self.shape.blocks.iter().take_while(|&&other| other != block).chain([&block]);
        let can_restart = before.flat_map(|&block| &f[block].insts).all(|&inst| f[inst].op.is_removable());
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
        let (branch, test) = (f[block].exit, f.compare(if exit == 1 { goes_on } else { goes_on.negated(false) }, wide, end));
        f[branch].args[0] = test;
        can_restart
    }
}
