//! Blocks and branches: which IL is still to read, and how the stack crosses from block to block.

use claret_il::{Condition, Offset};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Importer, Operand, Result, Shape};
use crate::ir::*;

/// What a backward branch is taken to do when there is no profile.
const LOOPS_AGAIN: f32 = 0.9;

#[derive(Default)]
pub struct Flow {
    /// Whether this is the copy of a `finally` that runs for an exception.
    pub is_unwinding: bool,
    /// Set by an instruction that ends its block.
    pub has_ended: bool,
    targets: FxHashMap<(Offset, bool), Target>,
    pending: Vec<(Offset, bool)>,
}

struct Target {
    block: Block,
    stack: Arrival,
}

#[derive(Clone)]
enum Arrival {
    /// There is one way in, so the operands themselves arrive.
    Direct(Vec<Operand>),
    Merged(Vec<(Shape, SmallVec<[Var; 2]>)>),
}

impl Importer<'_, '_> {
    /// Reads every block that has been branched to.
    pub(super) fn import_pending(&mut self) {
        while let Some(key) = self.flow.pending.pop() {
            let Target { block, stack } = &self.flow.targets[&key];
            self.f.cursor = *block;
            self.stack = match stack.clone() {
                Arrival::Direct(operands) => operands,
                Arrival::Merged(entries) => entries
                    .into_iter()
                    .map(|(shape, vars)| Operand { shape, parts: vars.iter().map(|&var| self.f.get(var)).collect() })
                    .collect(),
            };
            (self.offset, self.flow.is_unwinding) = key;
            if let Err(error) = self.import_block() {
                self.throw_load_error(&error);
            }
        }
    }

    fn import_block(&mut self) -> Result {
        let body = self.body.clone();
        self.flow.has_ended = false;
        self.enter_handlers()?;
        self.locate();
        self.count_turn()?;
        let mut next_line = body.lines.partition_point(|line| line.offset <= self.offset);
        loop {
            while body.lines.get(next_line).is_some_and(|line| line.offset <= self.offset) {
                next_line += 1;
                self.locate();
            }
            let op = body.code.get(self.offset as usize).ok_or_else(|| self.invalid("control runs off the end"))?;
            self.import_op(op)?;
            if self.flow.has_ended {
                return Ok(());
            }
            self.offset += 1;
            if self.outline.entries[self.offset as usize] > 0 {
                return self.go_to(self.offset);
            }
        }
    }

    /// The block for an offset, to which the stack is about to be passed.
    pub(super) fn target(&mut self, offset: Offset) -> Result<Block> {
        let key = (offset, self.flow.is_unwinding);
        if !self.flow.targets.contains_key(&key) {
            let stack = if self.outline.entries[offset as usize] == 1 {
                Arrival::Direct(self.stack.clone())
            } else {
                let mut vars = |shape: &Shape| shape.part_types().into_iter().map(|ty| self.f.new_var(ty)).collect();
                Arrival::Merged(self.stack.iter().map(|entry| (entry.shape.clone(), vars(&entry.shape))).collect())
            };
            self.flow.targets.insert(key, Target { block: self.f.new_block(), stack });
            self.flow.pending.push(key);
        }
        let Target { block, stack } = &self.flow.targets[&key];
        if let Arrival::Merged(entries) = stack {
            let vars = || entries.iter().flat_map(|(_, vars)| vars.iter().copied());
            let parts = || self.stack.iter().flat_map(|operand| operand.parts.iter().copied());
            if !vars().map(|var| self.f[var].ty).eq(parts().map(|part| self.f.ty(part))) {
                return Err(self.invalid("the stacks differ where paths meet"));
            }
            vars().zip(parts()).for_each(|(var, part)| self.f.set(var, part));
        }
        Ok(*block)
    }

    pub(super) fn go_to(&mut self, offset: Offset) -> Result {
        let block = self.target(offset)?;
        self.f.jump(block, &[]);
        self.flow.has_ended = true;
        Ok(())
    }

    pub(super) fn branch_on_value(&mut self, condition: Condition, offset: Offset) -> Result {
        let value = self.pop_scalar()?;
        let test = self.f.compare_with(condition, value, 0);
        self.branch(test, offset)
    }

    pub(super) fn branch(&mut self, test: Value, offset: Offset) -> Result {
        let next = self.offset + 1;
        if let Some(known) = self.f.constant_of(test) {
            return self.go_to(if known != 0 { offset } else { next });
        }
        self.count_branch(test, offset);
        let before_target = &self.body.code[offset.saturating_sub(1) as usize];
        let guess = match before_target.targets() {
            _ if offset <= self.offset => LOOPS_AGAIN,
            // What follows a jump back over this branch is the way out of a loop.
            [start] if *start <= self.offset => 1.0 - LOOPS_AGAIN,
            _ => 0.5,
        };
        let probability = self.share_taken(self.offset).unwrap_or(guess);
        let (taken, passed) = (self.target(offset)?, self.target(next)?);
        self.f.branch(test, probability, taken, passed);
        let exit = self.f[self.f.cursor].exit;
        self.f[exit].disorder = self.disorder();
        self.flow.has_ended = true;
        Ok(())
    }

    pub(super) fn switch(&mut self, offsets: &[Offset]) -> Result {
        let (index, next) = (self.pop_scalar()?, self.offset + 1);
        if let Some(known) = self.f.constant_of(index) {
            return self.go_to(offsets.get(known as usize).copied().unwrap_or(next));
        }
        self.count_case(index, offsets.len());
        let shares = self.outcomes(offsets.len() + 1);
        let mut edges = SmallVec::new();
        for (case, &offset) in offsets.iter().chain([&next]).enumerate() {
            let probability = shares.as_ref().map_or(1.0 / (offsets.len() + 1) as f32, |shares| shares[case]);
            edges.push(Edge::new(self.target(offset)?, &[], probability));
        }
        self.f.end(Op::Switch, &[index], edges);
        self.flow.has_ended = true;
        Ok(())
    }

    pub(super) fn import_return(&mut self) -> Result {
        let result = match super::calls::return_type(self.env, &self.method) {
            Some(ty) => Some(self.pop().and_then(|result| self.coerce(&ty, result))?),
            None => None,
        };
        let parts = match (result, self.result_address) {
            (Some(result), Some(address)) => self.store(&result.shape, address, &result).map(|()| Values::new())?,
            (result, _) => result.map(|result| result.parts).unwrap_or_default(),
        };
        self.f.jump(self.finish, &parts);
        self.flow.has_ended = true;
        Ok(())
    }

    /// Ends the block after a call that does not return.
    pub(super) fn end_unreachable(&mut self) {
        self.f.end(Op::Unreachable, &[], SmallVec::new());
        self.flow.has_ended = true;
    }
}
