//! Where a new object usually arrives at a join and another value seldom does, gives the new object its own copy of the
//! code that uses it. There its type is known, and it may not need to exist: this is what frees `foreach` over an
//! interface from its enumerator.

use rustc_hash::FxHashSet;

use super::clone::{copy_region, isolate, with_call_successors};
use crate::analysis::{Cfg, Frequencies, Loops};
use crate::ir::*;

const MAX_INSTRUCTIONS: usize = 400;
/// The new object must come this often.
const MIN_SHARE: f64 = 0.7;
const MIN_FREQUENCY: f64 = 0.05;

pub fn split_joins(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let dispatched: FxHashSet<Value> = (cfg.order.iter().flat_map(|&block| &f[block].insts))
        .filter(|&&inst| f[inst].op == Op::TypeId && f[f[inst].args[0]].op == Op::Param)
        .map(|&inst| f[inst].args[0])
        .collect();
    if dispatched.is_empty() {
        return false;
    }
    let frequencies = Frequencies::new(f, &cfg, &Loops::new(f, &cfg));
    let (mut plans, mut is_taken) = (Vec::new(), vec![false; f.blocks.len()]);
    for &join in cfg.order.iter().filter(|&&join| frequencies.of(join) >= MIN_FREQUENCY) {
        let incoming = cfg.predecessors[join.index()].iter().map(|&(from, index)| (from, index as usize));
        let mut usual =
            incoming.filter(|&(from, index)| frequencies.of_edge(f, from, index) >= MIN_SHARE * frequencies.of(join));
        let Some((from, index)) = usual.next().filter(|_| cfg.sources(join).all(|from| !cfg.retreats(from, join)))
        else {
            continue;
        };
        let mut passed = f[join].params.iter().zip(&f[from].edges[index].args);
        let object = passed.find(|&(param, &arg)| dispatched.contains(param) && matches!(f[arg].op, Op::New(_)));
        let region = object.and_then(|(&param, _)| live_range(f, &cfg, join, param));
        if let Some(region) = region.filter(|region| region.iter().chain([&from]).all(|block| !is_taken[block.index()]))
        {
            region.iter().chain([&from]).for_each(|block| is_taken[block.index()] = true);
            plans.push((from, index, region));
        }
    }
    if !plans.is_empty() {
        isolate(f, &cfg, plans.iter().flat_map(|plan| plan.2.iter().copied()));
    }
    for (from, index, region) in &plans {
        let (copies, join) = (copy_region(f, region), region[0]);
        // A way back to the join, round an outer loop, is not this edge.
        for copy in copies.values() {
            f[*copy].edges.iter_mut().filter(|edge| edge.to == copies[&join]).for_each(|edge| edge.to = join);
        }
        f[*from].edges[*index].to = copies[&join];
    }
    !plans.is_empty()
}

/// The blocks where a parameter is needed, its own first, unless they hold too much.
fn live_range(f: &Function, cfg: &Cfg, home: Block, param: Value) -> Option<Vec<Block>> {
    let below = cfg.order[cfg.rank(home) as usize..].iter().copied().filter(|&block| cfg.dominates(home, block));
    let mut pending: Vec<_> = below.filter(|&block| f.uses(block).any(|used| used == param)).collect();
    let (mut blocks, mut size) = (vec![home], f[home].insts.len());
    while let Some(block) = pending.pop() {
        if !blocks.contains(&block) {
            size += f[block].insts.len() + 1;
            (size <= MAX_INSTRUCTIONS).then_some(())?;
            blocks.push(block);
            pending.extend(cfg.sources(block));
        }
    }
    Some(with_call_successors(f, cfg, &blocks))
}
