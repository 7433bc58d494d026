//! Keeps structs and other addressed variables in registers. A slot whose address only reaches rare calls is promoted
//! too: it is written out before each such call, and read in after it.

use super::fields::Fields;
use crate::analysis::{Cfg, Frequencies, Loops};
use crate::ir::*;

#[derive(Clone, Default)]
struct Usage {
    fields: Fields,
    escapes: bool,
    accessed_in: Vec<Block>,
    passed_in: Vec<Block>,
}

/// The slot that a pointer plainly points into.
fn slot_of(f: &Function, pointer: Value) -> Option<Slot> {
    match f[pointer].op {
        Op::SlotAddress(slot) => Some(slot),
        Op::Address(_) => slot_of(f, f.arg(pointer, 0)),
        _ => None,
    }
}

pub fn promote_slots(f: &mut Function) -> bool {
    if f.slots.is_empty() {
        return false;
    }
    let cfg = Cfg::new(f);
    let promoted = choose(f, &cfg);
    if promoted.iter().all(Option::is_none) {
        return false;
    }
    let fields_of = |f: &Function, pointer: Value| promoted[slot_of(f, pointer)?.index()].as_ref();
    let passed = |f: &Function, call: Value| -> Vec<(&Fields, Slot)> {
        let args = f[call].args.iter().filter(|_| f.call_of(call).is_some());
        args.filter_map(|&arg| fields_of(f, arg).zip(slot_of(f, arg))).collect()
    };
    let transfer = |f: &mut Function, slots: &[(&Fields, Slot)], how: fn(&Fields, &mut Function, Value)| {
        for &(fields, slot) in slots {
            let base = f.slot_address(slot);
            how(fields, f, base);
        }
    };
    let mut reloads = Vec::new();
    for &block in &cfg.order {
        let mut pending = Vec::new();
        for inst in f.take_insts(block) {
            if !matches!(f[inst].op, Op::Result(_)) {
                transfer(f, &std::mem::take(&mut pending), Fields::read_in);
                pending = passed(f, inst);
                transfer(f, &pending, Fields::write_out);
            }
            match f[inst].op.memory().and_then(|(_, base)| fields_of(f, f.arg(inst, base))) {
                Some(fields) => fields.redirect(f, inst),
                None => f.append(inst),
            }
        }
        transfer(f, &pending, Fields::read_in);
        let slots = passed(f, f[block].exit);
        transfer(f, &slots, Fields::write_out);
        reloads.extend(f[block].edges.iter().filter(|_| !slots.is_empty()).map(|edge| (edge.to, slots.clone())));
    }
    for (block, slots) in reloads {
        f.at_start_of(block, |f| transfer(f, &slots, Fields::read_in));
    }
    true
}

fn choose(f: &mut Function, cfg: &Cfg) -> Vec<Option<Fields>> {
    let mut usages = vec![Usage::default(); f.slots.len()];
    for &block in &cfg.order {
        for inst in f.all_insts(block).collect::<Vec<_>>() {
            if f[inst]
                .op
                .memory()
                .is_some_and(|(_, base)| f[inst].args.len() == base + 1 && f[f[inst].args[base]].args.len() == 1)
            {
                // The address may have been hidden in a variable when the access was made.
                let mut data = f[inst].clone();
                f.fold(&mut data);
                f[inst] = data;
            }
            for (index, slot) in
                f[inst].args.iter().enumerate().filter_map(|(index, &arg)| Some((index, slot_of(f, arg)?)))
            {
                let usage = &mut usages[slot.index()];
                match f[inst].op {
                    op if op.memory().is_some_and(|(_, base)| base == index) => {
                        usage.escapes |= !f.is_floating(f[inst].args[index]);
                        usage.fields.note(f, inst);
                        usage.accessed_in.push(block);
                    }
                    Op::Call(id) if !f[id].may_capture => usage.passed_in.push(block),
                    Op::Address(_) | Op::Compare(_) => {}
                    _ => usage.escapes = true,
                }
            }
        }
        f.edge_args(block).filter_map(|arg| slot_of(f, arg)).for_each(|slot| usages[slot.index()].escapes = true);
    }
    let has_calls = usages.iter().any(|usage| !usage.escapes && !usage.passed_in.is_empty());
    let frequencies = has_calls.then(|| Frequencies::new(f, cfg, &Loops::new(f, cfg)));
    let total =
        |blocks: &[Block]| frequencies.as_ref().map_or(0.0, |all| blocks.iter().map(|&block| all.of(block)).sum());
    let mut decide = |(slot, mut usage): (Slot, Usage)| {
        let cost = total(&usage.passed_in) * 4.0 * usage.fields.len() as f64;
        let pays = !usage.accessed_in.is_empty() && (usage.passed_in.is_empty() || cost < total(&usage.accessed_in));
        (pays && !usage.escapes && !usage.fields.is_irregular && !f[slot].is_observed).then(|| {
            usage.fields.create_variables(f);
            usage.fields
        })
    };
    (0..).map(Slot).zip(usages).map(&mut decide).collect()
}
