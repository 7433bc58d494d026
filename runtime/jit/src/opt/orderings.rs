//! Merges two tests of one pair of integers that lead to the same place. That is what `a.CompareTo(b) <= 0` comes to once
//! its jumps are threaded: `if (a < b) goto yes; if (a <= b) goto yes;`.

use claret_il::Condition::{self, *};

use crate::analysis::Cfg;
use crate::ir::*;

/// The conditions by the orderings that pass them, as bits for less, equal and greater; signed, and unsigned.
const CONDITIONS: [[Condition; 2]; 6] = [[Lt, LtUn], [Eq, Eq], [Le, LeUn], [Gt, GtUn], [Ne, Ne], [Ge, GeUn]];

pub fn merge_tests(f: &mut Function) -> bool {
    let cfg = Cfg::without_dominators(f);
    cfg.order.iter().fold(false, |changed, &block| changed | merge(f, &cfg, block).is_some())
}

/// Makes a block's test do for the one before it too.
fn merge(f: &mut Function, cfg: &Cfg, second: Block) -> Option<()> {
    let (first, onward) = cfg.only_edge_to(second).filter(|&(first, _)| f.exit_op(first) == Op::Branch)?;
    let (early, test) = (f[first].edges[1 - onward].clone(), *f[f[second].exit].args.first()?);
    let late = f[second].edges.iter().position(|edge| (edge.to, &edge.args) == (early.to, &early.args))?;
    let ((before, operands), (after, same)) = (relation(f, first, 1 - onward)?, relation(f, second, late)?);
    if operands != same || f[second].insts.iter().any(|&inst| inst != test) {
        return None;
    }
    let either = (0..2).find_map(|kind| {
        let bits = |condition| CONDITIONS.iter().position(|pair| pair[kind] == condition).map(|index| index + 1);
        Some(CONDITIONS.get((bits(before)? | bits(after)?) - 1)?[kind])
    })?;
    let probability = early.probability + (1.0 - early.probability) * f[second].edges[late].probability;
    let edges = [(early, probability), (f[second].edges[1 - late].clone(), 1.0 - probability)];
    let disorder = [first, second].into_iter().filter_map(|block| f[f[block].exit].disorder).reduce(f32::max);
    f.cursor = first;
    f.jump(second, &[]);
    f.cursor = second;
    let test = f.compare(either, operands[0], operands[1]);
    let exit = f.end(Op::Branch, &[test], edges.map(|(edge, probability)| Edge { probability, ..edge }).into());
    f[exit].disorder = disorder;
    Some(())
}

/// What holds of two integers when a block leaves by an edge.
fn relation(f: &Function, block: Block, edge: usize) -> Option<(Condition, [Value; 2])> {
    let test = (f.exit_op(block) == Op::Branch).then(|| f.arg(f[block].exit, 0))?;
    let Op::Compare(condition) = f[test].op else { return None };
    let operands = [0, 1].map(|side| f.arg(test, side));
    f.ty(operands[0]).is_integer().then(|| (if edge == 0 { condition } else { condition.negated(false) }, operands))
}
