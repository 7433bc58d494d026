//! One walk down the dominator tree that folds instructions, shares those that repeat, and decides comparisons from the
//! branches above them. This is what removes null checks, bounds checks and type tests.

use claret_il::{BinaryOp, Condition};
use rustc_hash::FxHashMap;

use crate::analysis::{Cfg, Facts};
use crate::ir::*;

type Key = (Op, Ty, Values);

struct Simplifier<'s, 'e> {
    f: &'s mut Function<'e>,
    cfg: &'s Cfg,
    facts: Facts,
    /// An entry counts only where its block dominates.
    computed: FxHashMap<Key, (Value, Block)>,
    /// What holds of a parameter on all the edges seen so far.
    arriving: FxHashMap<Value, Arrival>,
    changed: bool,
}

#[derive(Clone, Copy)]
struct Arrival {
    edges: usize,
    interval: (i128, i128),
    non_null: bool,
    /// `None` while only nulls have arrived.
    class: Option<Option<ClassId>>,
}

pub fn simplify(f: &mut Function) -> bool {
    let cfg = &Cfg::new(f);
    let (facts, computed, arriving) = Default::default();
    let mut this = Simplifier { f, cfg, facts, computed, arriving, changed: false };
    let mut path: Vec<(Block, usize)> = Vec::new();
    for block in cfg.dominator_order() {
        while let Some((_, mark)) = path.pop_if(|(above, _)| !cfg.dominates(*above, block)) {
            this.facts.forget_since(mark);
        }
        path.push((block, this.facts.mark()));
        this.enter(block);
        for inst in this.f.take_insts(block) {
            this.visit(inst, block);
        }
        this.leave(block);
    }
    this.changed
}

impl Simplifier<'_, '_> {
    fn enter(&mut self, block: Block) {
        if let Some((test, holds)) = self.cfg.entry_condition(self.f, block) {
            let is_known = !holds || self.f.is_boolean(test);
            let other = self.f.constant(self.f.ty(test), (holds && is_known).into());
            self.facts.learn(self.f, if is_known { Condition::Eq } else { Condition::Ne }, test, other);
        }
        if let Some((condition, left, right)) = self.cfg.entry_relation(self.f, block) {
            self.facts.learn(self.f, condition, left, right);
        }
        for (index, param) in self.f[block].params.clone().into_iter().enumerate() {
            match self.arriving.get(&param).filter(|seen| seen.edges == self.cfg.predecessors[block.index()].len()) {
                Some(&Arrival { interval, non_null, class, .. }) => {
                    self.facts.define(self.f, param, Some(interval));
                    self.f[param].non_null |= non_null;
                    self.f[param].class = class.flatten().or(self.f[param].class);
                }
                None if self.f.ty(param).is_integer() => self.bound_induction(block, index),
                None => {}
            }
        }
    }

    /// A loop's variable that only steps one way, and is tested before it can wrap, never passes its first value.
    fn bound_induction(&mut self, header: Block, index: usize) {
        let (f, param) = (&*self.f, self.f[header].params[index]);
        let (mut first, mut direction) = (None, 0);
        for &(from, edge) in &self.cfg.predecessors[header.index()] {
            let arg = f.resolve(f[from].edges[edge as usize].args[index]);
            if !self.cfg.dominates(header, from) {
                if first.replace(arg).is_some_and(|other| other != arg) {
                    return;
                }
            } else if arg != param {
                let Some((_, step)) = f.with_constant(arg, Binary::Add).filter(|&(base, _)| base == param) else {
                    return;
                };
                if step.signum() == -direction || !self.cannot_wrap(param, step, from, header) {
                    return;
                }
                direction = step.signum();
            }
        }
        if let Some(first) = first {
            self.facts.learn(f, if direction > 0 { Condition::Ge } else { Condition::Le }, param, first);
            // Copies of the loop keep this, though their own edges may no longer show it.
            let is_natural = direction > 0 && self.facts.interval(f, first).0 >= 0;
            self.f[param].non_negative |= is_natural;
        }
    }

    fn cannot_wrap(&self, variable: Value, step: i64, latch: Block, header: Block) -> bool {
        let (f, most) = (&*self.f, (1_i128 << (self.f.ty(variable).bits() - 1)) - 1);
        let above = std::iter::successors(Some(latch), |&block| (block != header).then(|| self.cfg.dominator(block)));
        above.filter_map(|block| self.cfg.entry_relation(f, block)).any(|(condition, left, right)| {
            let (condition, limit) = if left == variable { (condition, right) } else { (condition.swapped(), left) };
            let ((low, high), step) = (self.facts.interval(f, limit), i128::from(step));
            (left == variable || right == variable)
                && match condition {
                    Condition::Lt => step > 0 && high - 1 + step <= most,
                    Condition::LtUn => low >= 0 && high - 1 + step <= most,
                    Condition::Le => step > 0 && high + step <= most,
                    Condition::Gt => step < 0 && low + 1 + step >= -most - 1,
                    Condition::Ge => step < 0 && low + step >= -most - 1,
                    _ => false,
                }
        })
    }

    /// Rewrites an instruction's arguments to what they are known to be here.
    fn refresh(&mut self, inst: Value) {
        for index in 0..self.f[inst].args.len() {
            let arg = self.f.arg(inst, index);
            let known = self.facts.constant_for(self.f, arg);
            self.changed |= known.is_some();
            self.f[inst].args[index] = known.unwrap_or(arg);
        }
    }

    fn visit(&mut self, inst: Value, block: Block) {
        self.refresh(inst);
        let mut data = self.f[inst].clone();
        self.f.position = data.position;
        let mut better = self.f.fold(&mut data).or_else(|| self.use_ranges(inst, &mut data));
        self.changed |= data.op != self.f[inst].op;
        if better.is_none() && data.op.is_repeatable() {
            let entry = self.computed.entry((data.op, data.ty, data.args.clone())).or_insert((inst, block));
            if entry.0 != inst && self.cfg.dominates(entry.1, block) {
                better = Some(entry.0);
            } else {
                *entry = (inst, block);
            }
        }
        self.f[inst] = data;
        if let Some(better) = better {
            self.f.replace(inst, better);
            self.changed = true;
            return;
        }
        self.f.append(inst);
        if self.f.ty(inst).is_integer() {
            self.facts.define(self.f, inst, self.facts.compute(self.f, inst));
        }
    }

    fn use_ranges(&mut self, inst: Value, data: &mut Inst) -> Option<Value> {
        let (f, facts) = (&*self.f, &self.facts);
        let &first =
            data.args.first().filter(|&&first| !f.ty(first).is_float() && !matches!(f.ty(first), Ty::Vector(_)))?;
        let interval = |index: usize| facts.interval(f, data.args[index]);
        let are_natural = || (0..data.args.len()).all(|index| interval(index).0 >= 0);
        data.op = match data.op {
            Op::Compare(condition) => {
                return facts.decide(f, condition, first, data.args[1]).map(|holds| self.f.i32(holds.into()));
            }
            Op::Binary(Binary::Div) if are_natural() => Op::Binary(Binary::DivU),
            Op::Binary(Binary::Div) => return self.divide_exactly(first, data.args[1]),
            Op::Binary(Binary::Rem) if are_natural() => Op::Binary(Binary::RemU),
            Op::Convert(Convert::SignExtend) if are_natural() => Op::Convert(Convert::ZeroExtend),
            Op::Convert(Convert::ZeroExtend) => {
                // The constant can then join the offset of an access.
                let (base, plus) = facts.exact_sum(f, first).filter(|_| are_natural())?;
                let base = (facts.interval(f, base).0 >= 0).then(|| self.f.zero_extend(base))?;
                return Some(self.f.binary_with(Binary::Add, base, plus as i64));
            }
            Op::Convert(Convert::Narrow(mem)) => {
                let ((least, most), (low, high)) = (mem.narrow_range()?, interval(0));
                return (low >= i128::from(least) && high <= i128::from(most)).then_some(first);
            }
            Op::Binary(op @ (Binary::Min | Binary::Max)) => {
                let is_less = facts.decide(f, Condition::Le, first, data.args[1])?;
                return Some(data.args[usize::from(is_less != (op == Binary::Min))]);
            }
            Op::Overflows(op @ (BinaryOp::AddOvf | BinaryOp::SubOvf | BinaryOp::MulOvf))
                if f[inst].args == data.args =>
            {
                let reach = |index: usize| interval(index).0.abs().max(interval(index).1.abs());
                let furthest = if op == BinaryOp::MulOvf { reach(0) * reach(1) } else { reach(0) + reach(1) };
                return (furthest < 1 << (f.ty(first).bits() - 1)).then(|| self.f.i32(0));
            }
            _ => return None,
        };
        self.f.fold(data)
    }

    /// A number whose low bits were tested to be zero needs no rounding.
    fn divide_exactly(&mut self, dividend: Value, divisor: Value) -> Option<Value> {
        let divisor = self.f.constant_of(divisor).filter(|&divisor| divisor > 1 && divisor.count_ones() == 1)?;
        let (ty, mask) = (self.f.ty(dividend), self.f.constant(self.f.ty(dividend), divisor - 1));
        let &(low_bits, _) =
            self.computed.get(&(Op::Binary(Binary::And), ty, Values::from_slice(&[dividend, mask])))?;
        let is_exact = self.facts.interval(self.f, low_bits) == (0, 0);
        is_exact.then(|| self.f.binary_with(Binary::Shr, dividend, divisor.trailing_zeros().into()))
    }

    fn leave(&mut self, block: Block) {
        let exit = self.f[block].exit;
        self.refresh(exit);
        if self.f[exit].op == Op::Branch {
            let (test, zero) = (self.f[exit].args[0], self.f.i32(0));
            if self.f.constant_of(test).is_none()
                && self.f.ty(test) == Ty::I32
                && let Some(holds) = self.facts.decide(self.f, Condition::Ne, test, zero)
            {
                self.f[exit].args[0] = self.f.i32(holds.into());
                self.changed = true;
            }
        }
        for index in 0..self.f[block].edges.len() {
            let Edge { to, args, .. } = self.f[block].edges[index].clone();
            if args.is_empty() {
                continue;
            }
            let mark = self.facts.mark();
            if self.f[exit].op == Op::Branch
                && let test = self.f[exit].args[0]
                && let Op::Compare(condition) = self.f[test].op
                && !self.f.ty(self.f.arg(test, 0)).is_float()
            {
                let holds = if index == 0 { condition } else { condition.negated(false) };
                self.facts.learn(self.f, holds, self.f.arg(test, 0), self.f.arg(test, 1));
            }
            for (param, arg) in self.f[to].params.clone().into_iter().zip(args) {
                self.arrive(param, self.f.resolve(arg));
            }
            self.facts.forget_since(mark);
        }
    }

    fn arrive(&mut self, param: Value, arg: Value) {
        let (ty, null) = (self.f.ty(arg), self.f.constant(self.f.ty(arg), 0));
        let f = &*self.f;
        let here = Arrival {
            edges: 1,
            interval: if ty.is_integer() { self.facts.interval(f, arg) } else { (i128::MIN, i128::MAX) },
            non_null: ty.is_traced()
                && (f[arg].non_null || self.facts.decide(f, Condition::Ne, arg, null) == Some(true)),
            class: (arg != null).then_some(f[arg].class),
        };
        let is_same =
            |a: &Class, b: &Class| (&a.ty, a.is_exact, a.length, a.entry) == (&b.ty, b.is_exact, b.length, b.entry);
        let merge = |seen: &mut Arrival| {
            seen.edges += 1;
            seen.interval = (seen.interval.0.min(here.interval.0), seen.interval.1.max(here.interval.1));
            seen.non_null &= here.non_null;
            seen.class = match (seen.class, here.class) {
                (Some(a), Some(b)) => Some(a.zip(b).filter(|&(a, b)| is_same(&f[a], &f[b])).map(|(a, _)| a)),
                (a, b) => a.or(b),
            };
        };
        self.arriving.entry(param).and_modify(merge).or_insert(here);
    }
}
