//! Runs many turns of a counted loop at once, before the loop itself finishes the rest.
//!
//! ```text
//! if there are few turns, or accesses overlap:  goto rest
//! if there are many:                            call a kernel, in the processor's widest vectors
//! else:                                         a loop in 128-bit vectors
//! rest:                                         the scalar loop
//! ```
//!
//! Results stay bit for bit those of the scalar code: each lane does what its turn did, and only integer totals are
//! reordered. If a turn would leave early, the scalar loop takes over from the start of its vector. A kernel does not poll, so it is given only loops that already run in strips.

mod inline;
mod overlap;
mod plan;
mod steps;
mod turn;

use std::sync::Arc;

use claret_il::Condition;

use self::plan::Plan;
use super::Shape;
use crate::analysis::{Cfg, Frequencies, Loops};
use crate::backend::kernels::{self, LoopKernel};
use crate::ir::*;

const MIN_TURNS: f64 = 8.0;
/// The vector in which a search ends is wasted.
const MIN_TURNS_OF_SEARCH: f64 = 24.0;
const MAX_BLOCKS: usize = 8;

pub fn vectorize_loops(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let loops = Loops::new(f, &cfg);
    let frequencies = Frequencies::new(f, &cfg, &loops);
    let mut changed = false;
    for found in loops.all.iter().filter(|found| found.is_innermost && (2..=MAX_BLOCKS).contains(&found.blocks.len())) {
        let turns = frequencies.turns(found.header);
        if turns >= MIN_TURNS
            && let Some(shape) = Shape::of(f, &cfg, found)
            && let Some(plan) = Plan::new(f, &cfg, &shape)
            && (turns >= MIN_TURNS_OF_SEARCH || !plan.kernel.has_exit())
        {
            let shape = with_entrance(f, shape);
            Plan::new(f, &cfg, &shape).and_then(|plan| vectorize(f, &plan));
            changed = true;
        }
    }
    changed
}

/// Gives the preheader the loop's parameters, so that it can be entered again part of the way through.
fn with_entrance<'l>(f: &mut Function, shape: Shape<'l>) -> Shape<'l> {
    let (entrance, first) = (f.new_block(), f[shape.preheader].edges[0].args.clone());
    let params: Values = first.iter().map(|&value| f.add_param(entrance, f.ty(value))).collect();
    f[shape.preheader].edges[0].to = entrance;
    f.cursor = entrance;
    f.jump(shape.header, &params);
    Shape { preheader: entrance, ..shape }
}

/// A way to do the first turns.
struct Path {
    start: Block,
    /// The fewest turns that it takes, and the most that it does at once.
    least: u32,
    lanes: u32,
}

/// Builds the paths aside, and joins them in only if there is one.
fn vectorize(f: &mut Function, plan: &Plan) -> Option<()> {
    let (shape, test, rest) = (plan.shape, f.new_block(), f.new_block());
    let params: Values = f[shape.header].params.clone().iter().map(|&param| f.add_param(rest, f.ty(param))).collect();
    let skip = Edge::new(rest, &f[shape.preheader].edges[0].args, 0.05);
    f.cursor = test;
    let all = plan.count(f, &skip);
    let count = overlap::turns_that_stay_apart(f, plan, all);
    let counted = f.cursor;
    // What is left after so many turns gets its own round.
    let next = if count == all { rest } else { shape.preheader };
    f.short_loops.extend((next != rest && plan.is_short).then_some(next));

    let has_ordered_total = plan.kernel.totals.iter().any(|(_, ty)| ty.is_float());
    let is_parallel =
        plan.is_parallel() && (!has_ordered_total || plan.kernel.is_costly()) && overlap::can_be_ruled_out(f, plan);
    let wants_wide = is_parallel && plan.is_short && !has_ordered_total;
    let wide = wants_wide.then(|| kernels::vector_loop(&plan.kernel, f.vectors)).flatten();
    // NEON is no wider than Cranelift's vectors, so there one loop is enough.
    let wants_inline = is_parallel && !(wide.is_some() && f.vectors.is_arm64());
    let inline = wants_inline.then(|| inline::build(f, plan, count, next, wide.is_some())).flatten();
    let is_ordered = wide.is_none() && inline.is_none();
    let scalar = || kernels::scalar_loop(&plan.kernel, f.vectors).filter(|_| plan.is_short && !plan.is_reversed);
    let kernel = if is_ordered { Some(scalar()?) } else { wide };
    let called = kernel.map(|kernel| call_kernel(f, plan, kernel, count, next, is_ordered));

    f.cursor = counted;
    let first = inline.as_ref().or(called.as_ref())?;
    let has_few = f.compare_with(Condition::Lt, count, first.least.into());
    f.leave_if(has_few, skip.clone());
    let take = |f: &mut Function, path: &Path| {
        overlap::skip_if_overlapping(f, plan, count, path.lanes, &Edge { probability: RARE, ..skip.clone() });
        f.jump(path.start, &[]);
    };
    if let (Some(called), Some(_)) = (&called, &inline) {
        // However often it is taken, a long run can best afford to save registers.
        let (has_many, long) = (f.compare_with(Condition::Ge, count, called.least.into()), f.new_block());
        f.leave_if(has_many, Edge::new(long, &[], 0.1));
        let short = std::mem::replace(&mut f.cursor, long);
        take(f, called);
        f.cursor = short;
    }
    take(f, first);
    f.cursor = rest;
    f.jump(shape.header, &params);
    f.cursor = shape.preheader;
    f.jump(test, &[]);
    Some(())
}

fn call_kernel(f: &mut Function, plan: &Plan, kernel: LoopKernel, count: Value, rest: Block, is_ordered: bool) -> Path {
    let start = f.new_block();
    f.cursor = start;
    let done = f.binary_with(Binary::And, count, -i64::from(kernel.granule));
    let mut args = if is_ordered { plan.totals.iter().map(|total| total.first).collect() } else { plan.neutrals(f) };
    args.push(done);
    args.extend(plan.addresses(f, done));
    args.extend(plan.inputs(f, done));
    let call = Call::new(Callee::Kernel(Arc::new(kernel.code)), plan.kernel.totals.iter().map(|&(_, ty)| ty));
    let results = f.invoke(call, &args, &[]);
    let totals = if is_ordered { results.to_vec() } else { plan.with_first_values(f, &results) };
    let after = plan.state_after(f, done, &totals);
    f.jump(rest, &after);
    Path { start, least: kernel.least, lanes: if is_ordered { 1 } else { kernel.lanes } }
}
