//! Removes loads whose value is known from an earlier load or store, and stores that the next one overwrites.

use crate::analysis::{Cfg, Location, Loops, Writes};
use crate::ir::*;

/// How many locations are remembered at once.
const CAPACITY: usize = 48;

type Known = Vec<(Location, Value)>;

pub fn remove_redundant_loads(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let loops = Loops::new(f, &cfg);
    let (mut at_exit, mut changed) = (vec![Known::new(); f.blocks.len()], false);
    for &block in &cfg.order {
        let mut known = on_entry(f, &cfg, &loops, &at_exit, block);
        // Stores that nothing can have observed yet.
        let mut unread: Vec<(Location, Value)> = Vec::new();
        for inst in f.take_insts(block) {
            f.resolve_args(inst);
            let location = Location::of(f, inst).filter(|location| location.access.place != Place::Volatile);
            match (f[inst].op, location) {
                (Op::Load(_), Some(location)) => {
                    if let Some(value) = recall(f, &known, &location) {
                        f.replace(inst, value);
                        changed = true;
                        continue;
                    }
                    unread.retain(|(stored, _)| !stored.may_overlap(&location, f));
                    known.push((location, inst));
                }
                (Op::Store(_), Some(location)) => {
                    if let Some(index) = unread.iter().position(|(stored, _)| stored.is_same(&location)) {
                        let dead = unread.swap_remove(index).1;
                        f[block].insts.retain(|&other| other != dead);
                        changed = true;
                    }
                    unread.truncate(CAPACITY);
                    unread.push((location, inst));
                    known.retain(|(other, _)| !other.may_overlap(&location, f));
                    known.push((location, f.arg(inst, 0)));
                }
                (op, _) if !op.is_removable() => {
                    unread.clear();
                    forget_clobbered(f, &mut known, inst);
                }
                _ => {}
            }
            if known.len() > CAPACITY {
                known.remove(0);
            }
            f.append(inst);
        }
        forget_clobbered(f, &mut known, f[block].exit);
        at_exit[block.index()] = known;
    }
    changed
}

fn forget_clobbered(f: &Function, known: &mut Known, inst: Value) {
    if f.clobbers_memory(inst) {
        known.retain(|(location, _)| location.access.place == Place::Immutable);
    }
}

fn recall(f: &mut Function, known: &Known, wanted: &Location) -> Option<Value> {
    let &(found, value) = known.iter().rev().find(|(location, _)| location.is_same(wanted))?;
    let (has, wants) = (found.access.mem.ty(), wanted.access.mem.ty());
    (has == wants || !has.is_traced() && !wants.is_traced()).then(|| f.reload(wanted.access.mem, value))
}

/// What every way into a block agrees on, less what a loop that starts there may change.
fn on_entry(f: &Function, cfg: &Cfg, loops: &Loops, at_exit: &[Known], block: Block) -> Known {
    let mut forward = cfg.sources(block).filter(|&from| !cfg.dominates(block, from));
    let mut known = forward.next().map(|first| at_exit[first.index()].clone()).unwrap_or_default();
    for from in forward {
        known.retain(|entry| at_exit[from.index()].contains(entry));
    }
    if let Some(found) = loops.with_header(block).filter(|_| !known.is_empty()) {
        let writes = Writes::of(f, &found.blocks);
        known.retain(|(location, _)| !writes.may_change(location, f));
    }
    known
}
