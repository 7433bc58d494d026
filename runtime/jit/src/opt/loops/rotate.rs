//! Moves the test at the top of a loop to its bottom, so that a turn takes one branch.

use crate::analysis::{Cfg, Frequencies, Loops};
use crate::ir::*;
use crate::opt::clone::{duplicate_target, isolate};

const MAX_INSTRUCTIONS: usize = 8;

pub fn rotate_loops(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let loops = Loops::new(f, &cfg);
    let frequencies = Frequencies::new(f, &cfg, &loops);
    let mut plans: Vec<(Block, Block, (Block, u32))> = Vec::new();
    for found in loops.all.iter().filter(|found| found.is_innermost && !frequencies.is_cold(found.header)) {
        let header = found.header;
        let (inside, outside): (Vec<_>, Vec<_>) =
            f[header].edges.iter().partition(|edge| loops.contains(found, edge.to));
        let mut entries = cfg.predecessors[header.index()].iter().filter(|edge| !loops.contains(found, edge.0));
        if let ([body], [leave], Some(&entry), None) = (&inside[..], &outside[..], entries.next(), entries.next())
            && f.exit_op(header) == Op::Branch
            && f[header].insts.len() <= MAX_INSTRUCTIONS
            && body.to != header
            && leave.probability > 0.0
            && loops.with_header(entry.0).is_none_or(|other| !other.is_innermost)
        {
            plans.push((header, body.to, entry));
        }
    }
    if !plans.is_empty() {
        isolate(f, &cfg, plans.iter().map(|plan| plan.0));
    }
    for &(header, body, (from, index)) in &plans {
        duplicate_target(f, from, index as usize);
        f.short_loops.iter_mut().filter(|short| **short == header).for_each(|short| *short = body);
    }
    !plans.is_empty()
}
