//! Unrolling: a loop of a few known turns is written out whole, and a short straight one does several turns per test.

use claret_il::Condition;

use super::Shape;

use crate::analysis::{Cfg, Frequencies, Loop, Loops};
use crate::ir::*;
use crate::opt::clone::{Renames, copy_instructions, copy_region, isolate, renamed, with_call_successors};

const MAX_KNOWN_TURNS: usize = 8;
/// The most instructions that writing a loop out may come to.
const MAX_WRITTEN_OUT: usize = 400;
const MAX_STRAIGHT: usize = 10;
const FACTOR: i64 = 4;
const MIN_TURNS: f64 = 16.0;

/// Peels all the turns off inner loops whose counter has constant bounds. What is left of each then folds away.
pub fn write_out_loops(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let loops = Loops::new(f, &cfg);
    let frequencies = Frequencies::new(f, &cfg, &loops);
    let mut plans = Vec::new();
    for found in loops.all.iter().filter(|found| found.is_innermost && !frequencies.is_cold(found.header)) {
        let size: usize = found.blocks.iter().map(|&block| f[block].insts.len() + 1).sum();
        let mut entries = cfg.predecessors[found.header.index()].iter().filter(|edge| !loops.contains(found, edge.0));
        if let (Some(&(from, index)), None) = (entries.next(), entries.next())
            && let Some(turns) =
                known_turns(f, &cfg, found, (from, index as usize)).filter(|turns| turns * size <= MAX_WRITTEN_OUT)
            && loops.around(from).all(|other| !other.is_innermost)
        {
            plans.push((found.header, with_call_successors(f, &cfg, &found.blocks), (from, index as usize), turns));
        }
    }
    if !plans.is_empty() {
        isolate(f, &cfg, plans.iter().flat_map(|plan| plan.1.iter().copied()));
    }
    for (header, region, entry, turns) in &plans {
        let mut entries = vec![*entry];
        for _ in 0..=*turns {
            let copies = copy_region(f, region);
            entries.drain(..).for_each(|(from, index)| f[from].edges[index].to = copies[header]);
            for copy in region.iter().map(|block| copies[block]) {
                for (index, edge) in f[copy].edges.iter_mut().enumerate().filter(|(_, edge)| edge.to == copies[header])
                {
                    edge.to = *header;
                    entries.push((copy, index));
                }
            }
        }
    }
    !plans.is_empty()
}

fn known_turns(f: &Function, cfg: &Cfg, found: &Loop, entry: (Block, usize)) -> Option<usize> {
    let counter = Shape::entered_by(f, cfg, found, entry).counter(f, cfg, found.header)?;
    let [first, step, limit] =
        [counter.variable.first, counter.variable.step, counter.limit].map(|value| f.constant_of(value));
    let (first, step, limit) = (first?, step?, limit?);
    let tested = |turn: usize| first.wrapping_add(step.wrapping_mul(turn as i64)).wrapping_add(counter.offset);
    (0..=MAX_KNOWN_TURNS).find(|&turn| !holds(counter.condition, Ty::I64, tested(turn), limit))
}

/// Puts an unrolled loop before each short straight one, which is left the last few turns.
pub fn unroll_loops(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let loops = Loops::new(f, &cfg);
    let frequencies = Frequencies::new(f, &cfg, &loops);
    let mut changed = false;
    for found in
        loops.all.iter().filter(|found| found.blocks.len() == 2 && frequencies.turns(found.header) >= MIN_TURNS)
    {
        // Only a fast loop has a counter that cannot wrap. One that follows a vector loop has few turns left.
        let follows_vectors = |block: Block| {
            f.all_insts(block).any(|inst| matches!(f.ty(inst), Ty::Vector(_)) || f.call_of(inst).is_some())
        };
        let before = cfg
            .sources(found.header)
            .flat_map(|block| cfg.sources(block))
            .flat_map(|block| cfg.sources(block).chain([block]));
        if f.short_loops.contains(&found.header) && !before.into_iter().any(follows_vectors) {
            changed |= Shape::of(f, &cfg, found).and_then(|shape| unroll(f, &cfg, &shape)).is_some();
        }
    }
    changed
}

fn unroll(f: &mut Function, cfg: &Cfg, shape: &Shape) -> Option<()> {
    let (header, body) = (shape.header, shape.blocks[1]);
    let counter =
        shape.counter(f, cfg, header).filter(|counter| counter.offset == 0 && f.ty(counter.limit) == Ty::I64)?;
    let is_plain = |&inst: &Value| f[inst].op.is_repeatable() || f[inst].op.memory().is_some();
    let insts = || f[header].insts.iter().chain(&f[body].insts);
    if f.exit_op(body) != Op::Jump
        || insts().count() > MAX_STRAIGHT
        || !insts().all(is_plain)
        || !matches!(counter.condition, Condition::Lt | Condition::Gt)
    {
        return None;
    }
    let (params, entering) = (f[header].params.clone(), f[shape.preheader].edges[0].args.clone());
    let (test, turns) = (f.new_block(), f.new_block());
    f.cursor = shape.preheader;
    let ahead = f.binary_with(Binary::Mul, counter.variable.step, FACTOR - 1);
    let limit = f.binary(Binary::Sub, counter.limit, ahead);
    f.jump(test, &entering);

    let mut values: Values = params.iter().map(|&param| f.add_param(test, f.ty(param))).collect();
    let position = values[params.iter().position(|&param| param == counter.variable.param)?];
    f.cursor = test;
    let is_near_end = f.compare(counter.condition.negated(false), position, limit);
    f.end(Op::Branch, &[is_near_end], [Edge::new(header, &values, 0.1), Edge::new(turns, &[], 0.9)].into());
    f.cursor = turns;
    for _ in 0..FACTOR {
        let mut renames: Renames = params.iter().copied().zip(values).collect();
        copy_instructions(f, header, &mut renames);
        copy_instructions(f, body, &mut renames);
        values = f[body].edges[0].args.iter().map(|&arg| renamed(f, &renames, arg)).collect();
    }
    f.jump(test, &values);
    f[header].edges.iter_mut().for_each(|edge| edge.probability = 0.5);
    f.short_loops.push(test);
    Some(())
}
