//! Finding the variables that step evenly through a loop, and the test that counts its turns.

use claret_il::Condition;

use super::Shape;
use crate::analysis::Cfg;
use crate::ir::*;

/// A parameter of the header that moves by an invariant amount each turn.
#[derive(Clone, Copy)]
pub struct Induction {
    pub param: Value,
    pub first: Value,
    pub step: Value,
}

/// The loop goes on while `variable + offset` stands in some relation to an invariant limit.
#[derive(Clone, Copy)]
pub struct Counter {
    pub variable: Induction,
    pub offset: i64,
    pub condition: Condition,
    pub limit: Value,
    /// The block that ends with the test, and which of its edges leaves.
    pub block: Block,
    pub exit: usize,
}

impl Shape<'_> {
    pub(super) fn induction(&self, f: &Function, param: Value) -> Option<Induction> {
        let index = f[self.header].params.iter().position(|&other| other == param && f.ty(param).is_integer())?;
        let (left, right) = f.as_binary(self.next_value(f, index)?, Binary::Add)?;
        let step = if left == param { right } else { (right == param).then_some(left)? };
        self.is_invariant(step).then(|| Induction { param, first: self.first_value(f, index), step })
    }

    /// The counter that a block's branch tests, if one side of it leaves the loop in the usual way.
    pub(super) fn counter(&self, f: &Function, cfg: &Cfg, block: Block) -> Option<Counter> {
        if f.exit_op(block) != Op::Branch || !self.always_runs(cfg, block) {
            return None;
        }
        let exit = f[block].edges.iter().position(|edge| !self.blocks.contains(&edge.to) && edge.probability > 0.0)?;
        let test = f.arg(f[block].exit, 0);
        let Op::Compare(condition) = f[test].op else { return None };
        let (condition, left, right) =
            (if exit == 1 { condition } else { condition.negated(false) }, f.arg(test, 0), f.arg(test, 1));
        let (condition, tested, limit) =
            if self.is_invariant(right) { (condition, left, right) } else { (condition.swapped(), right, left) };
        let (param, offset) = f.with_constant(tested, Binary::Add).unwrap_or((tested, 0));
        let variable = self.induction(f, param).filter(|_| self.is_invariant(limit))?;
        Some(Counter { variable, offset, condition, limit, block, exit })
    }
}
