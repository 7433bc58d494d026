//! Tidies a function after a pass: drops decided branches, needless parameters, dead instructions, empty blocks and
//! handlers that do nothing, and joins blocks that follow each other.

use claret_il::Condition;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::analysis::Cfg;
use crate::ir::*;

const MAX_ROUNDS: usize = 6;

pub fn clean(f: &mut Function) {
    for round in 0.. {
        let mut cfg = Cfg::without_dominators(f);
        if cfg.order.iter().fold(false, |changed, &block| changed | decide_exit(f, block)) {
            cfg = Cfg::without_dominators(f);
        }
        remove_dead_code(f, &cfg);
        let blocks = join_blocks(f, &cfg);
        let mut redirect =
            |block: Block| drop_idle_handlers(f, block) | skip_empty_blocks(f, block) | decide_exit(f, block);
        if round == MAX_ROUNDS || !blocks.iter().rev().fold(false, |changed, &block| changed | redirect(block)) {
            return compact(f, &blocks);
        }
    }
}

/// Drops the blocks that nothing reaches, once they are the most.
fn compact(f: &mut Function, blocks: &[Block]) {
    if f.blocks.len() < 2 * blocks.len() + 64 {
        return;
    }
    let mut numbers = vec![None; f.blocks.len()];
    (0..).zip(blocks).for_each(|(number, block)| numbers[block.index()] = Some(Block(number)));
    let mut old: Vec<_> = std::mem::take(&mut f.blocks).into_iter().map(Some).collect();
    f.blocks.extend(blocks.iter().filter_map(|block| old[block.index()].take()));
    f.blocks
        .iter_mut()
        .flat_map(|block| &mut block.edges)
        .for_each(|edge| edge.to = numbers[edge.to.index()].unwrap_or(ENTRY));
    f.short_loops = f.short_loops.iter().filter_map(|header| numbers[header.index()]).collect();
    f.cursor = ENTRY;
}

/// Replaces each parameter that can have only one value.
fn remove_trivial_parameters(f: &mut Function, cfg: &Cfg) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in &cfg.order[1..] {
            for index in 0..f[block].params.len() {
                let param = f[block].params[index];
                let incoming = cfg.predecessors[block.index()].iter();
                let args = incoming.map(|&(from, edge)| f.resolve(f[from].edges[edge as usize].args[index]));
                let mut others = args.filter(|&arg| arg != param);
                if let Some(only) =
                    others.next().filter(|&first| f[param].op == Op::Param && others.all(|arg| arg == first))
                {
                    f.replace(param, only);
                    changed = true;
                }
            }
        }
    }
}

/// Leaves no use of a replaced value, and no instruction or parameter that nothing needs.
pub fn remove_dead_code(f: &mut Function, cfg: &Cfg) {
    remove_trivial_parameters(f, cfg);
    let (mut is_live, mut param_of) = (vec![false; f.insts.len()], FxHashMap::default());
    let mut pending = Vec::new();
    for &block in &cfg.order {
        for edge in 0..f[block].edges.len() {
            for index in 0..f[block].edges[edge].args.len() {
                f[block].edges[edge].args[index] = f.resolve(f[block].edges[edge].args[index]);
            }
        }
        pending.extend(f.all_insts(block).filter(|&inst| !f[inst].op.is_removable()));
        param_of.extend(f[block].params.iter().enumerate().map(|(index, &param)| (param, (block, index))));
    }
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut is_live[value.index()], true) {
            f.resolve_args(value);
            pending.extend(f[value].args.iter().filter(|arg| !is_live[arg.index()]));
            let Some(&(block, index)) = (f[value].op == Op::Param).then(|| param_of.get(&value)).flatten() else {
                continue;
            };
            let incoming = cfg.predecessors[block.index()].iter();
            pending.extend(incoming.map(|&(from, edge)| f[from].edges[edge as usize].args[index]));
        }
    }
    for &block in &cfg.order {
        f[block].insts.retain(|inst| is_live[inst.index()]);
        if block != ENTRY && f[block].params.iter().any(|param| !is_live[param.index()]) {
            let params = f[block].params.clone();
            let keep = |values: &mut Values| {
                let mut kept = params.iter().map(|param| is_live[param.index()]);
                values.retain(|_| kept.next() == Some(true));
            };
            keep(&mut f[block].params);
            cfg.predecessors[block.index()]
                .iter()
                .for_each(|&(from, edge)| keep(&mut f[from].edges[edge as usize].args));
        }
    }
}

/// The value of a constant, or of a test for null that cannot pass. Left in, such a test would keep its object alive.
fn known_test(f: &Function, test: Value) -> Option<i64> {
    match f[test].op {
        Op::Compare(condition @ (Condition::Eq | Condition::Ne)) => {
            let (object, other) = (f.arg(test, 0), f.arg(test, 1));
            let is_decided = f.ty(object).is_traced() && f[object].non_null && f.constant_of(other) == Some(0);
            is_decided.then_some((condition == Condition::Ne).into())
        }
        _ => f.constant_of(test),
    }
}

fn decide_exit(f: &mut Function, block: Block) -> bool {
    let (op, edges) = (f.exit_op(block), &f[block].edges);
    if !matches!(op, Op::Branch | Op::Switch) {
        return false;
    }
    let taken = match known_test(f, f.arg(f[block].exit, 0)) {
        Some(value) if op == Op::Branch => usize::from(value == 0),
        Some(value) => (value as u32 as usize).min(edges.len() - 1),
        None if edges.iter().all(|edge| (edge.to, &edge.args) == (edges[0].to, &edges[0].args)) => 0,
        None => return false,
    };
    let edge = edges[taken].clone();
    f.cursor = block;
    f.jump(edge.to, &edge.args);
    true
}

/// Drops the landing pads of a call that only resume unwinding, out of this frame. A handler further out in it could
/// see what the `finally` did to variables.
fn drop_idle_handlers(f: &mut Function, block: Block) -> bool {
    let is_idle = |pad: Block| {
        let next = |&block: &Block| (f.exit_op(block) == Op::Jump).then(|| f[block].edges[0].to);
        let mut path = std::iter::successors(Some(pad), next).take(8).flat_map(|block| f.all_insts(block));
        let is_finally = matches!(path.next().map(|inst| f[inst].op), Some(Op::Caught(id)) if matches!(f.handlers[usize::from(id)], Handler::Finally));
        let effect = path.find(|&inst| !f[inst].op.is_removable() && !matches!(f[inst].op, Op::Token | Op::Jump));
        let has_handlers =
            |inst: Value| std::iter::successors(Some(pad), next).take(8).any(|block| f[block].exit == inst);
        is_finally
            && effect
                .is_some_and(|inst| f.call_of(inst).is_some_and(|call| call.resumes_unwinding) && !has_handlers(inst))
    };
    if !f.ends_in_call(block) || !f[block].edges[1..].iter().any(|edge| is_idle(edge.to)) {
        return false;
    }
    let kept: SmallVec<[Edge; 2]> = f[block].edges.iter().filter(|edge| !is_idle(edge.to)).cloned().collect();
    if let [only] = &kept[..] {
        let call = f[block].exit;
        f.cursor = block;
        f.append(call);
        f.jump(only.to, &[]);
    } else {
        f[block].edges = kept;
    }
    true
}

/// Appends to each block the one that only it leads to, which has lost its parameters by now. Returns those that remain.
fn join_blocks(f: &mut Function, cfg: &Cfg) -> Vec<Block> {
    let (mut is_gone, mut remaining) = (vec![false; f.blocks.len()], Vec::with_capacity(cfg.order.len()));
    for &block in &cfg.order {
        if is_gone[block.index()] {
            continue;
        }
        remaining.push(block);
        while f.exit_op(block) == Op::Jump && cfg.only_edge_to(f[block].edges[0].to).is_some() {
            let next = f[block].edges[0].to;
            let insts = std::mem::take(&mut f[next].insts);
            f[block].insts.extend(insts);
            f.swap_endings(block, next);
            is_gone[next.index()] = true;
        }
    }
    remaining
}

fn skip_empty_blocks(f: &mut Function, block: Block) -> bool {
    let mut changed = false;
    for index in 0..if f.ends_in_call(block) { 0 } else { f[block].edges.len() } {
        let middle = f[block].edges[index].to;
        let is_empty = f[middle].insts.is_empty() && f[middle].params.is_empty() && f.exit_op(middle) == Op::Jump;
        if is_empty && f[middle].edges[0].to != middle {
            let probability = f[block].edges[index].probability;
            f[block].edges[index] = Edge { probability, ..f[middle].edges[0].clone() };
            changed = true;
        }
    }
    changed
}
