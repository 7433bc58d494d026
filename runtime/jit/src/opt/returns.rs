//! Gives each frequent way to a bare return its own, which saves a jump and lets the result stay where it is.

use crate::analysis::{Cfg, Frequencies, Loops};
use crate::ir::*;

const MIN_FREQUENCY: f64 = 0.05;

pub fn duplicate_returns(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let frequencies = Frequencies::new(f, &cfg, &Loops::new(f, &cfg));
    let mut changed = false;
    let is_bare = |f: &Function, block: Block| f.exit_op(block) == Op::Return && f[block].insts.is_empty();
    for &block in cfg.order.iter().rev() {
        let incoming = cfg.predecessors[block.index()].iter().map(|&(from, index)| (from, index as usize));
        for (from, index) in incoming.filter(|_| cfg.only_edge_to(block).is_none()) {
            if is_bare(f, block) && frequencies.of(from) >= MIN_FREQUENCY && f.exit_op(from) == Op::Jump {
                let passed = |&result: &Value| {
                    let param = f[block].params.iter().position(|&param| param == result);
                    param.map_or(result, |param| f[from].edges[index].args[param])
                };
                let results: Values = f[f[block].exit].args.iter().map(passed).collect();
                f.cursor = from;
                f.end(Op::Return, &results, Default::default());
                changed = true;
            }
        }
    }
    changed
}
