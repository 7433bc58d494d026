//! Passes over loops.
//!
//! A hot inner loop is first given a fast version that assumes the usual: its checks pass and its rare paths are not
//! taken. Whatever breaks that assumption runs one turn of the original code and tries again, so nothing can go wrong
//! that would not have. The other passes then work on a loop that is mostly straight.

mod carry;
mod hoist;
mod induction;
mod predicate;
mod rotate;
mod unroll;
mod vectorize;
mod version;
mod widen;

pub use carry::element_of;
pub use hoist::{hoist_invariants, safe_base};
pub use rotate::rotate_loops;
pub use unroll::{unroll_loops, write_out_loops};
pub use vectorize::vectorize_loops;
pub use version::version_loops;

use rustc_hash::FxHashSet;

use crate::analysis::{Cfg, Loop};
use crate::ir::*;

/// A loop with one way in, from a block that leads nowhere else.
struct Shape<'l> {
    header: Block,
    blocks: &'l [Block],
    /// Where code that runs before the loop goes. Adding a guard moves this on.
    preheader: Block,
    /// Which of its edges enters.
    entry: usize,
    back_edges: Vec<(Block, usize)>,
    /// The values that the loop defines.
    varying: FxHashSet<Value>,
}

impl<'l> Shape<'l> {
    /// Finds a loop's shape. It may put a block on the edge that enters it.
    fn of(f: &mut Function, cfg: &Cfg, found: &'l Loop) -> Option<Self> {
        let mut entries =
            cfg.predecessors[found.header.index()].iter().filter(|edge| !cfg.dominates(found.header, edge.0));
        let (Some(&(from, index)), None) = (entries.next(), entries.next()) else { return None };
        if f[from].edges.get(index as usize)?.to != found.header {
            return None;
        }
        let preheader = if f.exit_op(from) == Op::Jump { from } else { f.split_edge(from, index as usize) };
        Some(Self::entered_by(f, cfg, found, (preheader, 0)))
    }

    /// A shape to ask questions of. Code can be put before the loop only if the edge is a jump.
    fn entered_by(f: &Function, cfg: &Cfg, found: &'l Loop, (preheader, entry): (Block, usize)) -> Self {
        let edges = cfg.predecessors[found.header.index()].iter().map(|&(from, index)| (from, index as usize));
        let back_edges = edges.filter(|&(from, _)| cfg.dominates(found.header, from)).collect();
        let defined = found.blocks.iter().flat_map(|&block| f[block].params.iter().copied().chain(f.all_insts(block)));
        Self { header: found.header, blocks: &found.blocks, preheader, entry, back_edges, varying: defined.collect() }
    }

    fn is_invariant(&self, value: Value) -> bool {
        !self.varying.contains(&value)
    }

    fn first_value(&self, f: &Function, param: usize) -> Value {
        f.resolve(f[self.preheader].edges[self.entry].args[param])
    }

    /// The value that a parameter has on the next turn, if every back edge gives the same.
    fn next_value(&self, f: &Function, param: usize) -> Option<Value> {
        let mut values = self.back_edges.iter().map(|&(from, index)| f.resolve(f[from].edges[index].args[param]));
        values.next().filter(|&first| values.all(|other| other == first))
    }

    /// Whether a block runs on every turn that comes round.
    fn always_runs(&self, cfg: &Cfg, block: Block) -> bool {
        self.back_edges.iter().all(|&(from, _)| cfg.dominates(block, from))
    }

    /// Whether a turn has no effect before the end of a block.
    fn is_quiet_until(&self, f: &Function, last: Block) -> bool {
        let blocks = self.blocks.iter().take_while(|&&block| block != last).chain([&last]);
        blocks
            .flat_map(|&block| f.all_insts(block))
            .all(|inst| f[inst].op.is_removable() || matches!(f[inst].op, Op::Jump | Op::Branch))
    }

    /// Adds a variable to the loop that moves by the same amount each turn.
    fn add_counter(&mut self, f: &mut Function, first: Value, step: Value) -> Value {
        let counter = f.add_param(self.header, f.ty(first));
        f[self.preheader].edges[0].args.push(first);
        for &(from, index) in &self.back_edges {
            f.cursor = from;
            let next = f.binary(Binary::Add, counter, step);
            f[from].edges[index].args.push(next);
            self.varying.insert(next);
        }
        self.varying.insert(counter);
        f.cursor = self.preheader;
        counter
    }
}
