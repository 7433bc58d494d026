//! Replaces objects, boxes and small arrays by variables. One that escapes only on rare paths is allocated there
//! instead, and is a real object from that point on.

use claret_il::Condition;
use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::Fields;
use crate::analysis::{Cfg, Frequencies, Loops};
use crate::ir::*;

/// An allocation moves to where it escapes only if it then happens at most this often.
const MAX_ESCAPING_SHARE: f64 = 0.6;

struct Candidate {
    home: Block,
    fields: Fields,
    used_in: Vec<Block>,
    escapes_in: Vec<Block>,
    /// The blocks that it is a real object on entering.
    real_in: FxHashSet<Block>,
    real: Option<Var>,
}

type Candidates = FxHashMap<Value, Candidate>;

pub fn replace_objects(f: &mut Function) -> bool {
    let is_allocation = |inst: &Inst| matches!(inst.op, Op::New(_) | Op::NewArray { .. });
    if !f.insts.iter().any(is_allocation) {
        return false;
    }
    let mut cfg = Cfg::new(f);
    let mut candidates = find_candidates(f, &cfg);
    if candidates.values().any(|candidate| !candidate.escapes_in.is_empty()) {
        // With no critical edge, an object can be made real on any way into a block.
        for &block in cfg.order.iter().filter(|block| cfg.predecessors[block.index()].len() > 1) {
            for &(from, index) in &cfg.predecessors[block.index()] {
                if f[from].edges.len() > 1 && f.uses(block).next().is_some() | !f[block].edges.is_empty() {
                    f.split_edge(from, index as usize);
                }
            }
        }
        cfg = Cfg::new(f);
        candidates = find_candidates(f, &cfg);
        let frequencies = Frequencies::new(f, &cfg, &Loops::new(f, &cfg));
        candidates.retain(|_, candidate| candidate.plan_escapes(f, &cfg, &frequencies));
    }
    let mut objects: Vec<_> = candidates.iter_mut().collect();
    objects.sort_unstable_by_key(|(object, _)| **object);
    for (&object, candidate) in objects {
        candidate.fields.create_variables(f);
        candidate.real = Some(f.var_like(object));
    }
    let mut real_in: FxHashMap<Block, Vec<Value>> = FxHashMap::default();
    for (&object, candidate) in &candidates {
        candidate.real_in.iter().for_each(|&block| real_in.entry(block).or_default().push(object));
    }
    for &block in cfg.order.iter().filter(|_| !candidates.is_empty()) {
        rewrite(f, block, &candidates, &real_in);
    }
    !candidates.is_empty()
}

/// Whether an instruction can do without the object that is one of its arguments.
fn is_local_use(f: &Function, inst: Value, index: usize) -> bool {
    match f[inst].op {
        Op::Compare(condition) => matches!(condition, Condition::Eq | Condition::Ne),
        op => op.memory().is_some_and(|(_, base)| base == index),
    }
}

fn find_candidates(f: &Function, cfg: &Cfg) -> Candidates {
    let mut candidates = Candidates::default();
    for &block in &cfg.order {
        for inst in f.all_insts(block) {
            for (index, arg) in f[inst].args.iter().enumerate() {
                let Some(candidate) = candidates.get_mut(arg) else { continue };
                candidate.used_in.push(block);
                if is_local_use(f, inst, index) {
                    candidate.fields.note(f, inst);
                } else {
                    candidate.escapes_in.push(block);
                }
            }
            let is_sized = matches!(f[inst].op, Op::NewArray { .. }) && f.is_floating(f.arg(inst, 0));
            if is_sized || matches!(f[inst].op, Op::New(_)) {
                let (fields, used_in, escapes_in, real_in) = Default::default();
                candidates.insert(inst, Candidate { home: block, fields, used_in, escapes_in, real_in, real: None });
            }
        }
        for arg in f.edge_args(block) {
            if let Some(candidate) = candidates.get_mut(&arg) {
                candidate.used_in.push(block);
                candidate.escapes_in.push(block);
            }
        }
    }
    let escapes_at_once = |candidate: &Candidate| {
        candidate.escapes_in.contains(&candidate.home) && f.exit_op(candidate.home) != Op::Branch
    };
    candidates.retain(|_, candidate| !candidate.fields.is_irregular && !escapes_at_once(candidate));
    candidates
}

impl Candidate {
    /// Finds where the object must be real, and says whether that is seldom enough.
    fn plan_escapes(&mut self, f: &Function, cfg: &Cfg, frequencies: &Frequencies) -> bool {
        let allowed = frequencies.of(self.home) * MAX_ESCAPING_SHARE;
        if self.escapes_in.is_empty() || self.escapes_in.iter().any(|&block| frequencies.of(block) >= allowed) {
            return self.escapes_in.is_empty();
        }
        let (mut live_in, mut pending) = (FxHashSet::default(), self.used_in.clone());
        while let Some(block) = pending.pop() {
            if block != self.home && live_in.insert(block) {
                pending.extend(cfg.sources(block));
            }
        }
        self.escapes_in.dedup();
        pending.clone_from(&self.escapes_in);
        while let Some(block) = pending.pop() {
            let successors = f[block].edges.iter().map(|edge| edge.to);
            pending.extend(successors.filter(|to| live_in.contains(to) && self.real_in.insert(*to)));
        }
        let joining =
            self.real_in.iter().flat_map(|&block| cfg.sources(block)).filter(|from| !self.escapes_in.contains(from));
        let makers = self.escapes_in.iter().copied().chain(joining).filter(|block| !self.real_in.contains(block));
        makers.map(|block| frequencies.of(block)).sum::<f64>() < allowed
    }
}

fn rewrite(f: &mut Function, block: Block, candidates: &Candidates, real_in: &FxHashMap<Block, Vec<Value>>) {
    let mut real = real_in.get(&block).cloned().unwrap_or_default();
    for inst in f.take_insts(block) {
        if let Some(candidate) = candidates.get(&inst) {
            candidate.fields.clear(f);
        } else if rewrite_use(f, inst, candidates, &mut real) {
            f.append(inst);
        }
    }
    rewrite_use(f, f[block].exit, candidates, &mut real);
    for edge in 0..f[block].edges.len() {
        for index in 0..f[block].edges[edge].args.len() {
            let arg = f[block].edges[edge].args[index];
            f[block].edges[edge].args[index] = real_object(f, arg, candidates, &mut real);
        }
        for &object in real_in.get(&f[block].edges[edge].to).into_iter().flatten() {
            real_object(f, object, candidates, &mut real);
        }
    }
}

/// Returns whether the instruction stays.
fn rewrite_use(f: &mut Function, inst: Value, candidates: &Candidates, real: &mut Vec<Value>) -> bool {
    let args = f[inst].args.clone();
    for (index, &arg) in args.iter().enumerate() {
        if !is_local_use(f, inst, index) {
            f[inst].args[index] = real_object(f, arg, candidates, real);
        }
    }
    let unreal = args.iter().find_map(|arg| candidates.get(arg).filter(|_| !real.contains(arg)));
    match (unreal, f[inst].op) {
        (Some(_), Op::Compare(condition)) => {
            let result = f.i32(((args[0] == args[1]) == (condition == Condition::Eq)).into());
            f.replace(inst, result);
        }
        (Some(candidate), _) => candidate.fields.redirect(f, inst),
        (None, _) => {
            for index in 0..args.len() {
                let arg = f[inst].args[index];
                f[inst].args[index] = real_object(f, arg, candidates, real);
            }
        }
    }
    unreal.is_none()
}

/// The object itself, which is allocated here if it was not real yet. Any other value is returned as it is.
fn real_object(f: &mut Function, value: Value, candidates: &Candidates, real: &mut Vec<Value>) -> Value {
    let Some(Candidate { fields, real: Some(var), .. }) = candidates.get(&value) else { return value };
    if !real.contains(&value) {
        real.push(value);
        let object = f.add_inst(f[value].clone());
        fields.write_out(f, object);
        f.set(*var, object);
    }
    f.get(*var)
}
