//! Runs many turns of a straight, counted loop at once, before the loop itself finishes the rest.
//!
//! ```text
//! if there are few turns, or accesses overlap:  goto rest
//! if there are many:                            call a kernel, in the processor's widest vectors
//! else:                                         a loop in 128-bit vectors
//! rest:                                         the scalar loop
//! ```
//!
//! Results stay bit for bit those of the scalar code: each lane does what its turn did, and only integer totals are
//! reordered. A kernel does not poll, so it is given only loops that already run in strips.

mod inline;
mod overlap;
mod plan;
mod steps;

use std::sync::Arc;

use claret_il::Condition;

use self::plan::Plan;
use super::Shape;
use crate::analysis::{Cfg, Frequencies, Loops};
use crate::backend::kernels::{self, LoopKernel};
use crate::ir::*;

const MIN_TURNS: f64 = 8.0;

pub fn vectorize_loops(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let loops = Loops::new(f, &cfg);
    let frequencies = Frequencies::new(f, &cfg, &loops);
    let mut changed = false;
    for found in loops.all.iter().filter(|found| found.blocks.len() == 2) {
        let turns = frequencies.turns(found.header);
        if turns >= MIN_TURNS
            && let Some(shape) = Shape::of(f, &cfg, found)
            && let Some(plan) = Plan::new(f, &cfg, &shape)
        {
            changed |= vectorize(f, &plan, turns).is_some();
        }
    }
    changed
}

/// A way to do the first turns: the block that it starts in, and the fewest turns that it takes.
struct Path {
    start: Block,
    least: u32,
}

/// Builds the paths aside, and joins them in only if there is one.
fn vectorize(f: &mut Function, plan: &Plan, usual_turns: f64) -> Option<()> {
    let (shape, test, rest) = (plan.shape, f.new_block(), f.new_block());
    let params: Values = f[shape.header].params.clone().iter().map(|&param| f.add_param(rest, f.ty(param))).collect();
    let skip = Edge::new(rest, &f[shape.preheader].edges[0].args, 0.05);
    f.cursor = test;
    let count = plan.count(f, &skip);
    let counted = f.cursor;

    let is_parallel = plan.is_parallel() && overlap::can_be_ruled_out(f, plan);
    let wide = (is_parallel && plan.is_short).then(|| kernels::vector_loop(&plan.kernel, f.vectors)).flatten();
    // NEON is no wider than Cranelift's vectors, so there one loop is enough.
    let wants_inline = is_parallel && !(wide.is_some() && f.vectors.is_arm64());
    let inline = wants_inline.then(|| inline::build(f, plan, count, rest, wide.is_some())).flatten();
    let is_ordered = wide.is_none() && inline.is_none();
    let scalar = || kernels::scalar_loop(&plan.kernel, f.vectors).filter(|_| plan.is_short && !plan.is_reversed);
    let kernel = if is_ordered { Some(scalar()?) } else { wide };
    let lanes = kernel.iter().map(|kernel| kernel.lanes).chain(inline.iter().map(|path| path.least)).max()?;
    let called = kernel.map(|kernel| call_kernel(f, plan, kernel, count, rest, is_ordered));

    f.cursor = counted;
    let first = inline.as_ref().or(called.as_ref())?;
    let has_few = f.compare_with(Condition::Lt, count, first.least.into());
    f.leave_if(has_few, skip.clone());
    if !is_ordered {
        overlap::skip_if_overlapping(f, plan, count, lanes, &Edge { probability: RARE, ..skip });
    }
    if let (Some(called), Some(_)) = (&called, &inline) {
        let has_many = f.compare_with(Condition::Ge, count, called.least.into());
        f.leave_if(has_many, Edge::new(called.start, &[], if usual_turns > called.least.into() { 0.9 } else { 0.1 }));
    }
    f.jump(first.start, &[]);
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
    Path { start, least: kernel.least }
}
