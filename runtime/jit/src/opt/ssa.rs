//! Replaces variables by values, giving blocks the parameters that they need (Cytron's construction). A variable that is
//! read before it is set is zero.

use smallvec::SmallVec;

use crate::analysis::Cfg;
use crate::ir::*;

/// The most arguments that the edges of a function may be given at once. Deep nesting makes them grow as its square.
const MAX_ARGUMENTS: usize = 200_000;

/// Returns false if the function is too complex, and has been marked as failed.
pub fn construct(f: &mut Function) -> bool {
    if f.vars.is_empty() {
        return true;
    }
    let cfg = Cfg::new(f);
    let Some(merged) = add_parameters(f, &cfg) else {
        f.failure = Some(crate::LoadError::invalid_program(
            "The method is too complex to compile. Split it into smaller ones.",
        ));
        return false;
    };
    let mut current: Vec<Option<Value>> = vec![None; f.vars.len()];
    let (mut overwritten, mut path) = (Vec::new(), Vec::<(Block, usize)>::new());
    for block in cfg.dominator_order() {
        while let Some((_, mark)) = path.pop_if(|(above, _)| !cfg.dominates(*above, block)) {
            for (var, value) in overwritten.drain(mark..).rev() {
                current[Var::index(var)] = value;
            }
        }
        path.push((block, overwritten.len()));
        for &(var, param) in &merged[block.index()] {
            overwritten.push((var, current[var.index()].replace(param)));
        }
        let read = |f: &mut Function, current: &[Option<Value>], var: Var| {
            current[var.index()].unwrap_or_else(|| f.constant(f[var].ty, 0))
        };
        let mut insts = std::mem::take(&mut f[block].insts);
        insts.retain(|&inst| {
            match f[inst].op {
                Op::Get(var) => {
                    let value = read(f, &current, var);
                    f.replace(inst, value);
                }
                Op::Set(var) => overwritten.push((var, current[var.index()].replace(f.arg(inst, 0)))),
                _ => return true,
            }
            false
        });
        f[block].insts = insts;
        for edge in 0..f[block].edges.len() {
            for &(var, _) in &merged[f[block].edges[edge].to.index()] {
                let value = read(f, &current, var);
                f[block].edges[edge].args.push(value);
            }
        }
    }
    f.vars.clear();
    true
}

/// Adds a parameter wherever two definitions of a variable can meet, unless each block sets it before reading it.
fn add_parameters(f: &mut Function, cfg: &Cfg) -> Option<Vec<Vec<(Var, Value)>>> {
    let mut definers = f.vars.iter().map(|_| SmallVec::<[Block; 4]>::new()).collect::<Vec<_>>();
    let mut crosses_blocks = vec![false; f.vars.len()];
    for &block in &cfg.order {
        for &inst in &f[block].insts {
            match f[inst].op {
                Op::Get(var) => crosses_blocks[var.index()] |= definers[var.index()].last() != Some(&block),
                Op::Set(var) if definers[var.index()].last() != Some(&block) => definers[var.index()].push(block),
                _ => {}
            }
        }
    }
    let (frontiers, mut allowance) = (dominance_frontiers(f, cfg), MAX_ARGUMENTS + f.insts.len());
    let mut merged = vec![Vec::<(Var, Value)>::new(); f.blocks.len()];
    for (var, mut pending) in (0..).map(Var).zip(definers).filter(|(var, _)| crosses_blocks[var.index()]) {
        while let Some(block) = pending.pop() {
            for &join in &frontiers[block.index()] {
                if merged[join.index()].last().is_none_or(|&(last, _)| last != var) {
                    allowance = allowance.checked_sub(cfg.predecessors[join.index()].len())?;
                    let param = f.add_param(join, f[var].ty);
                    (f[param].class, f[param].non_null) = (f[var].class, f[var].non_null);
                    merged[join.index()].push((var, param));
                    pending.push(join);
                }
            }
        }
    }
    Some(merged)
}

/// A block that leads nowhere and reads no variable is left out: throwing blocks are many, and widely shared.
fn dominance_frontiers(f: &Function, cfg: &Cfg) -> Vec<SmallVec<[Block; 2]>> {
    let mut frontiers = f.blocks.iter().map(|_| SmallVec::<[Block; 2]>::new()).collect::<Vec<_>>();
    let matters = |block: Block| {
        !f[block].edges.is_empty() || f[block].insts.iter().any(|&inst| matches!(f[inst].op, Op::Get(_)))
    };
    for &join in cfg.order.iter().filter(|&&block| cfg.predecessors[block.index()].len() > 1 && matters(block)) {
        for mut runner in cfg.sources(join) {
            while runner != cfg.dominator(join) && frontiers[runner.index()].last() != Some(&join) {
                frontiers[runner.index()].push(join);
                runner = cfg.dominator(runner);
            }
        }
    }
    frontiers
}
