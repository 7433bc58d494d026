//! Puts a poll on every cycle that could run long: on each loop, and on each way to a call, which also checks the stack.

use claret_il::core;

use crate::analysis::{Cfg, Frequencies};
use crate::ir::*;

/// A method that calls on fewer of its runs than this polls at those calls, not on entry.
const SELDOM: f64 = 0.2;
/// A loop that comes round on fewer of its turns than this polls on the way back, which spares the first turn.
const FEW_RETURN: f64 = 0.7;
/// A frame with more memory than this is always checked.
const SMALL_FRAME: u32 = 1024;

pub fn place_polls(f: &mut Function, cfg: &Cfg, frequencies: &Frequencies) {
    // A thrower checks for itself before it goes deeper.
    let needs_poll = |f: &Function, inst: Value| match f.call_of(inst).map(|call| &call.callee) {
        Some(Callee::Method(method, _)) => f.env.method_def(method.id).owner != core::FAULTS,
        Some(Callee::Kernel(_)) => false,
        other => other.is_some(),
    };
    let callers: Vec<_> =
        cfg.order.iter().copied().filter(|&block| f.all_insts(block).any(|inst| needs_poll(f, inst))).collect();
    let is_small = f.slots.iter().map(|slot| slot.size).sum::<u32>() < SMALL_FRAME && f.insts.len() < 4096;
    if is_small && callers.len() <= 8 && callers.iter().map(|&block| frequencies.of(block)).sum::<f64>() < SELDOM {
        for &block in &cfg.order {
            let mut is_due = callers.contains(&block);
            for inst in f.take_insts(block).into_iter().chain([f[block].exit]) {
                if needs_poll(f, inst) && std::mem::take(&mut is_due) {
                    add_poll(f, inst);
                }
                if f[inst].op != Op::Poll && inst != f[block].exit {
                    f.append(inst);
                }
            }
        }
    }
    for &header in &cfg.order {
        let back: Vec<_> =
            cfg.predecessors[header.index()].iter().filter(|edge| cfg.retreats(edge.0, header)).collect();
        if back.is_empty() || f.short_loops.contains(&header) {
            continue;
        }
        let near = f[header].exit;
        let returns: f64 = back.iter().map(|&&(from, index)| frequencies.of_edge(f, from, index as usize)).sum();
        if returns < FEW_RETURN * frequencies.of(header) {
            for &(from, index) in back {
                f.cursor = if f.exit_op(from) == Op::Jump { from } else { f.split_edge(from, index as usize) };
                add_poll(f, near);
            }
        } else {
            f.at_start_of(header, |f| add_poll(f, near));
        }
    }
}

fn add_poll(f: &mut Function, near: Value) {
    f.position = f[near].position;
    f.add(Op::Poll, Ty::None, &[]);
}
