//! Moves an operation on one value down to the rarer blocks that need it. This is how a fast loop comes to compute its
//! 32-bit counter only on the ways out.

use crate::analysis::{Cfg, Frequencies, Loops};
use crate::ir::*;

/// An instruction is copied to its users only if they run at most this often, all together, for each run of its own.
const MAX_SHARE: f64 = 0.5;

pub fn sink_to_uses(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let frequencies = Frequencies::new(f, &cfg, &Loops::new(f, &cfg));
    let mut users: Vec<Vec<Block>> = vec![Vec::new(); f.insts.len()];
    let note = |users: &mut Vec<Vec<Block>>, value: Value, block: Block| {
        if users.get(value.index()).is_some_and(|list| !list.contains(&block) && list.len() <= 8) {
            users[value.index()].push(block);
        }
    };
    // What an edge passes is needed only on that edge.
    for &block in cfg
        .order
        .iter()
        .filter(|&&block| !frequencies.is_cold(block) && matches!(f.exit_op(block), Op::Branch | Op::Switch))
        .collect::<Vec<_>>()
    {
        for index in 0..f[block].edges.len() {
            if frequencies.probability(f, block, index) < MAX_SHARE && !f[block].edges[index].args.is_empty() {
                f.split_edge(block, index);
            }
        }
    }
    let cfg = Cfg::new(f);
    let frequencies = Frequencies::new(f, &cfg, &Loops::new(f, &cfg));
    cfg.order.iter().for_each(|&block| f.uses(block).for_each(|value| note(&mut users, value, block)));
    let mut is_only_an_index = vec![true; f.insts.len()];
    for &block in &cfg.order {
        let operands = f.all_insts(block).flat_map(|inst| &f[inst].args[..operands_before_index(f, inst)]);
        operands.copied().chain(f.edge_args(block)).for_each(|value| is_only_an_index[value.index()] = false);
    }
    for &block in cfg.order.iter().rev() {
        for inst in f[block].insts.clone().into_iter().rev() {
            let Some(blocks) = users.get(inst.index()).filter(|blocks| blocks.len() <= 8).cloned() else { continue };
            let is_movable =
                f[inst].op.is_pure() && f[inst].args.iter().filter(|&&arg| !f.is_floating(arg)).count() == 1;
            // Rare code can compare again, which spares the usual path from keeping a flag for it.
            let is_comparison = matches!(f[inst].op, Op::Compare(_));
            let is_rare = !blocks.contains(&block)
                && blocks.iter().map(|&user| frequencies.of(user)).sum::<f64>() <= MAX_SHARE * frequencies.of(block);
            // A small shift folds into an address, and the low half of a register is that register.
            let is_free = f.with_constant(inst, Binary::Shl).is_some_and(|(_, by)| by <= 3)
                && is_only_an_index[inst.index()]
                || f[inst].op == Op::Convert(Convert::Low);
            let is_wanted = |user: Block| {
                is_movable && (is_rare || is_free)
                    || is_comparison && frequencies.is_cold(user) && !frequencies.is_cold(block)
            };
            for &user in blocks.iter().filter(|&&user| user != block && is_wanted(user)) {
                let copy = f.create(f[inst].clone());
                f.rewrite_uses(user, |_, value| if value == inst { copy } else { value });
                f.at_start_of(user, |f| f.append(copy));
                f[copy].args.iter().for_each(|&arg| note(&mut users, arg, user));
            }
        }
    }
    true
}

fn operands_before_index(f: &Function, inst: Value) -> usize {
    match f[inst].op {
        Op::Address(_) => 1,
        op => op.memory().map_or(f[inst].args.len(), |(_, base)| base + 1),
    }
}
