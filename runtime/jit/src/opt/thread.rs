//! Jump threading. Where a small block branches on something that one way into it already knows, that way gets its own
//! copy of the block. This undoes the `bool` that an inlined method returns, and the `switch` of a state machine.

use super::clone::{copy_instructions, duplicate_target, isolate, renamed};
use crate::analysis::Cfg;
use crate::ir::*;

const MAX_INSTRUCTIONS: usize = 10;

pub fn thread_jumps(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let mut plans = Vec::new();
    // A block is either copied or has its edges redirected, so that the plans do not disturb each other.
    let (mut is_copied, mut is_touched) = (vec![false; f.blocks.len()], vec![false; f.blocks.len()]);
    for &block in &cfg.order[1..] {
        let is_small = f[block].insts.len() <= MAX_INSTRUCTIONS && cfg.predecessors[block.index()].len() > 1;
        let incoming = &cfg.predecessors[block.index()];
        if !is_small || !matches!(f.exit_op(block), Op::Branch | Op::Switch) || is_touched[block.index()] {
            continue;
        }
        let decided: Vec<_> =
            incoming.iter().copied().filter(|&(from, edge)| decides(f, &cfg, from, edge as usize)).collect();
        // Threading only some ways into a loop would give it a second entrance.
        let is_header = cfg.sources(block).any(|from| cfg.retreats(from, block));
        let is_safe = !is_header || decided.len() == incoming.len();
        if is_safe && !decided.is_empty() && decided.iter().all(|&(from, _)| from != block && !is_copied[from.index()])
        {
            decided.iter().for_each(|(from, _)| is_touched[from.index()] = true);
            is_copied[block.index()] = true;
            plans.push((block, decided));
        }
    }
    if plans.is_empty() {
        return false;
    }
    isolate(f, &cfg, plans.iter().map(|plan| plan.0));
    for (from, edge) in plans.into_iter().flat_map(|plan| plan.1) {
        duplicate_target(f, from, edge as usize);
    }
    true
}

/// Whether the branch at the end of an edge's target would fold, or would test a comparison in place of a flag.
fn decides(f: &mut Function, cfg: &Cfg, from: Block, index: usize) -> bool {
    let Edge { to, args, .. } = f[from].edges[index].clone();
    if has_tested(f, cfg, (from, index), f[f[to].exit].args[0]) {
        return true;
    }
    let is_telling = |&arg: &Value| f.is_floating(arg) || f[arg].non_null || f.is_boolean(arg);
    if !args.iter().any(is_telling) {
        return false;
    }
    let mut renames = f[to].params.iter().copied().zip(args.iter().copied()).collect();
    f.cursor = f.new_block();
    copy_instructions(f, to, &mut renames);
    f.blocks.pop();
    let test = renamed(f, &renames, f[f[to].exit].args[0]);
    let is_flag = |&arg: &Value| f.is_boolean(arg) && (arg == test || f[arg].args == f[test].args);
    f.constant_of(test).is_some() || f[to].insts.len() <= 2 && args.iter().any(is_flag)
}

/// Whether the last few branches on the only way to an edge made the same test, or its opposite.
fn has_tested(f: &Function, cfg: &Cfg, edge: (Block, usize), test: Value) -> bool {
    let target = &f[f[edge.0].edges[edge.1].to];
    let is_same = |other: Value| match (f[test].op, f[other].op) {
        (Op::Compare(a), Op::Compare(b)) => {
            let is_float = f.ty(f[test].args[0]).is_float();
            f[test].args == f[other].args && (a == b || a == b.negated(is_float))
        }
        _ => other == test,
    };
    let is_own = |value: &Value| target.params.contains(value) || target.insts.contains(value);
    let way = std::iter::successors(Some(edge), |&(from, _)| cfg.only_edge_to(from)).take(4);
    let mut tests = way.filter(|&(from, _)| f.exit_op(from) == Op::Branch).map(|(from, _)| f[f[from].exit].args[0]);
    f[target.exit].op == Op::Branch
        && !f[test].args.iter().any(is_own)
        && !target.params.contains(&test)
        && tests.any(is_same)
}
