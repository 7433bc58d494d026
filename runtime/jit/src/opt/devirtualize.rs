//! Turns virtual, interface and delegate calls into direct ones: where the target is known, and behind a test where the
//! profile makes one likely.

use claret_il::{Condition, MethodRef};

use crate::Entry;
use crate::analysis::{Cfg, Frequencies, Loops};
use crate::ir::*;

/// A target is tested for if it has this share of the calls that the tests before it leave. A row of tests is mispredicted
/// no more often than one indirect call, and the processor finds out sooner.
const MIN_SHARE: f32 = 0.13;
const DOMINANT: f32 = 0.9;
const MIN_FREQUENCY: f64 = 0.02;

/// The calls of a block, last first, so that taking one out does not move the others.
pub fn calls_in(f: &Function, block: Block) -> Vec<(Value, CallId)> {
    f.all_insts(block)
        .rev()
        .filter_map(|inst| if let Op::Call(id) = f[inst].op { Some((inst, id)) } else { None })
        .collect()
}

/// What a call reaches if its last argument has some value.
fn target(f: &Function, callee: &Callee, key: i64) -> Option<(MethodRef, Entry)> {
    match callee {
        Callee::Cell(_) => f.env.entry_with_cell(key as usize),
        Callee::Virtual(method, _) => f.implementation(&f.env.type_with_id(key as u32).ty, method),
        _ => None,
    }
}

fn direct(call: &Call, (method, entry): (MethodRef, Entry)) -> Call {
    Call { callee: Callee::Method(method, entry), is_settled: false, ..call.clone() }
}

pub fn devirtualize(f: &mut Function) -> bool {
    let mut changed = false;
    for block in Cfg::without_dominators(f).order {
        for (inst, id) in calls_in(f, block) {
            let key = f[inst].args.last().and_then(|&key| f.constant_of(key));
            if let Some(found) = key.and_then(|key| target(f, &f[id].callee, key)) {
                // Copies of a block share their calls' descriptions.
                f.calls.push(direct(&f[id], found));
                f[inst].op = Op::Call(CallId(f.calls.len() as u32 - 1));
                f[inst].args.pop();
                changed = true;
            }
        }
    }
    changed
}

pub fn guard_likely_targets(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let frequencies = Frequencies::new(f, &cfg, &Loops::new(f, &cfg));
    let mut changed = false;
    for &block in
        cfg.order.iter().filter(|&&block| frequencies.of(block) >= MIN_FREQUENCY && !frequencies.is_cold(block))
    {
        for (inst, id) in calls_in(f, block) {
            let guards = likely_targets(f, &f[id]);
            if guards.is_empty() {
                continue;
            }
            let is_inlined =
                f.positions.get(f[inst].position as usize).is_some_and(|position| position.caller.is_some());
            let is_polymorphic = guards[0].1 < DOMINANT && is_inlined;
            let gap = f.remove_call(block, inst, id);
            let Some((&key, args)) = gap.args.split_last() else { continue };
            for (expected, probability, found) in guards {
                let (matches, hit) = (f.compare_with(Condition::Eq, key, expected), f.new_block());
                f.leave_if(matches, Edge::new(hit, &[], probability));
                let miss = std::mem::replace(&mut f.cursor, hit);
                // Inlining each of several targets that dispatch in their turn multiplies code, so it is done one level deep.
                let is_settled = is_polymorphic && dispatches(f, &found.0);
                f.refill(&gap, Call { is_settled, ..direct(&gap.call, found) }, args);
                f.cursor = miss;
            }
            f.refill(&gap, Call { is_settled: true, ..gap.call.clone() }, &gap.args);
            changed = true;
        }
    }
    changed
}

/// Whether a method makes a call whose profile shows several receivers.
fn dispatches(f: &Function, method: &MethodRef) -> bool {
    f.env.profile(method).get().is_some_and(|profile| profile.has_polymorphic_call())
}

/// The keys worth testing for, each with the chance that its test passes.
fn likely_targets(f: &Function, call: &Call) -> Vec<(i64, f32, (MethodRef, Entry))> {
    let (Callee::Virtual(_, receivers) | Callee::Cell(receivers)) = &call.callee else { return Vec::new() };
    let mut left = 1.0;
    let likely = receivers.iter().filter(|_| !call.is_settled).map_while(|&(key, share)| {
        // Where several types have been seen, another is no great surprise.
        let probability = (share / left).min(if receivers.len() > 1 { 0.98 } else { 1.0 - RARE });
        left -= share;
        (probability >= MIN_SHARE && share >= 0.02).then_some(())?;
        Some((key, probability, target(f, &call.callee, key)?))
    });
    likely.collect()
}
