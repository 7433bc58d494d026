//! Inlining: which calls are worth it, and putting the callee in a call's place.

use std::sync::Arc;

use claret_il::{Body, ClauseKind, Implementation, MemberFlags, MethodRef, ModuleId, Op as Il, core};
use rustc_hash::FxHashSet;

use super::devirtualize::calls_in;
use crate::analysis::{Cfg, Frequencies, Loops};
use crate::import::import_inlined;
use crate::ir::*;
use crate::{Entry, MethodCode, Mode};

/// A body of this many IL instructions costs no more than calling it.
const TINY: usize = 16;
/// The same for one that the core library asks to have inlined: most of it is tests on types, which fold away.
const TINY_WHEN_FOLDED: usize = 64;
const TRIVIAL: usize = 7;
const MAX_DEPTH: usize = 24;
/// How often a small method can be inlined into itself.
const MAX_RECURSION: usize = 2;
const MAX_RECURSIVE_SIZE: usize = 80;
/// Past this many instructions, a function takes no more inlining.
const MAX_FUNCTION: usize = 200_000;

/// How many more IL instructions a function may take in.
pub struct Budget(usize);

impl Budget {
    pub fn new(f: &Function) -> Self {
        Self(1000 + f.insts.len().min(1500))
    }
}

/// A call that could be inlined.
struct Site {
    block: Block,
    inst: Value,
    id: CallId,
    method: MethodRef,
    entry: Entry,
    body: Arc<Body>,
    is_requested: bool,
    /// How many of the methods that the call is in are the callee itself.
    recursion: usize,
}

impl Site {
    fn new(f: &Function, block: Block, (inst, id): (Value, CallId)) -> Option<Self> {
        let Callee::Method(method, entry @ (Entry::Direct | Entry::Unboxing | Entry::IgnoringTarget)) = &f[id].callee
        else {
            return None;
        };
        let definition = f.env.method_def(method.id);
        let is_barred = definition.flags.contains(MemberFlags::NO_INLINING)
            || matches!(definition.owner, core::FAULTS | core::INTRINSIC)
            || definition.implementation == Implementation::DelegateInvoke;
        if is_barred || f[id].is_settled || f.insts.len() > MAX_FUNCTION {
            return None;
        }
        let Ok(MethodCode::Il(body)) = f.env.method_code(method) else { return None };
        let position = f.positions.get(f[inst].position as usize);
        let frames = || std::iter::successors(position, |position| position.caller.map(|at| &f.positions[at as usize]));
        let has_filter = body.clauses.iter().any(|clause| matches!(clause.kind, ClauseKind::Filter(_)));
        if has_filter || !body.code.contains(&Il::Ret) || frames().count() > MAX_DEPTH {
            return None;
        }
        let recursion = frames().filter(|frame| f.methods[frame.method as usize] == *method).count();
        let is_requested = definition.flags.contains(MemberFlags::AGGRESSIVE_INLINING);
        Some(Self { block, inst, id, method: method.clone(), entry: *entry, body, is_requested, recursion })
    }

    fn size(&self) -> usize {
        self.body.code.len()
    }

    fn has_loop(&self) -> bool {
        (0..).zip(&self.body.code).any(|(offset, op)| op.targets().iter().any(|&target| target <= offset))
    }

    fn is_tiny(&self) -> bool {
        let is_folded = self.is_requested && self.method.id.module == ModuleId::CORE;
        self.size() <= if is_folded { TINY_WHEN_FOLDED } else { TINY } && self.recursion == 0 && !self.has_loop()
    }

    /// Whether a copy is no more to compile than a call, and has nothing to profile.
    fn is_trivial(&self, f: &Function) -> bool {
        let is_profiled = |op: &Il| match op {
            Il::CallVirt(method) => {
                let callee = f.env.method_def(method.id);
                callee.flags.contains(MemberFlags::VIRTUAL) || callee.implementation == Implementation::DelegateInvoke
            }
            _ => crate::Profile::has_site(op),
        };
        self.size() <= TRIVIAL && !self.body.code.iter().any(is_profiled)
    }

    /// The largest callee that is worth inlining here.
    fn size_allowed(&self, f: &Function, frequency: f64) -> usize {
        // Inlining may let these live in registers, or reveal what they call.
        let is_promising = |&arg: &Value| {
            matches!(f[arg].op, Op::New(_) | Op::SlotAddress(_))
                || f.class_of(arg).is_some_and(|class| class.entry.is_some())
        };
        let is_promising = self.is_requested || f[self.inst].args.iter().any(is_promising);
        match frequency {
            _ if self.recursion > MAX_RECURSION => 0,
            ..0.01 => TINY,
            _ if self.recursion > 0 => MAX_RECURSIVE_SIZE * usize::from(!self.has_loop()),
            ..0.1 => 50,
            _ if is_promising => 400,
            _ if self.has_loop() => 120,
            ..1.5 => 150,
            _ => 300,
        }
    }

    /// Puts the callee in the call's place, and returns its first block.
    fn inline(&self, f: &mut Function, mode: Mode) -> Option<(Gap, Block, Block)> {
        let gap = f.remove_call(self.block, self.inst, self.id);
        let (position, first_slot) = (f.position, f.slots.len());
        let imported = import_inlined(f, (&self.method, self.entry), &gap.args, gap.landings.clone(), mode);
        (f.cursor, f.position) = (self.block, position);
        let Ok((start, finish)) = imported else {
            f.refill(&gap, Call { is_settled: true, ..gap.call.clone() }, &gap.args);
            return None;
        };
        f.jump(start, &[]);
        f.cursor = finish;
        release_slots(f, first_slot);
        f.jump(gap.after, &f[finish].params.clone());
        Some((gap, start, finish))
    }
}

/// The references in a callee's slots would otherwise be roots for as long as its caller runs.
fn release_slots(f: &mut Function, first: usize) {
    for slot in (first as u32..f.slots.len() as u32).map(Slot) {
        for (offset, ty) in f[slot].roots.clone() {
            let (base, null) = (f.slot_address(slot), f.constant(ty, 0));
            f.store(ty.mem(), Place::Frame, base, offset as i32, null);
        }
    }
}

fn sites_in(f: &Function, block: Block) -> Vec<Site> {
    calls_in(f, block).into_iter().filter_map(|call| Site::new(f, block, call)).collect()
}

/// Inlines the tiny calls in some blocks, and in every block from an index on, those that this adds included.
fn inline_tiny(f: &mut Function, blocks: &[Block], mut next: usize, mode: Mode) -> bool {
    let (mut pending, mut changed) = (blocks.to_vec(), false);
    while let Some(block) =
        pending.pop().or_else(|| (next < f.blocks.len()).then_some(Block(next as u32)).inspect(|_| next += 1))
    {
        let mut sites = sites_in(f, block);
        sites.retain(|site| site.is_tiny() && (mode != Mode::Quick || site.is_trivial(f)));
        for site in sites {
            changed |= site.inline(f, mode).is_some();
        }
    }
    changed
}

/// Whether a block ends a `finally` for an exception. Inlining there can show that the `finally` does nothing.
fn resumes_unwinding(f: &Function, block: Block) -> bool {
    f.all_insts(block).any(|inst| f.call_of(inst).is_some_and(|call| call.resumes_unwinding))
}

/// The blocks of a function, but for those that end in a throw.
fn returning_blocks(f: &Function) -> Vec<Block> {
    let is_wanted = |&block: &Block| f.exit_op(block) != Op::Unreachable || resumes_unwinding(f, block);
    Cfg::without_dominators(f).order.into_iter().filter(is_wanted).collect()
}

pub fn inline_tiny_calls(f: &mut Function) -> bool {
    inline_tiny(f, &returning_blocks(f), f.blocks.len(), Mode::Optimized)
}

/// A tiny callee that is left a call is compiled once, and gathers its own profile.
pub fn inline_for_first_tier(f: &mut Function) {
    inline_tiny(f, &returning_blocks(f), f.blocks.len(), f.mode);
}

pub fn inline_hot_calls(f: &mut Function, budget: &mut Budget) -> bool {
    let cfg = Cfg::new(f);
    let frequencies = Frequencies::new(f, &cfg, &Loops::new(f, &cfg));
    let blocks = cfg
        .order
        .iter()
        .filter(|&&block| !frequencies.is_doomed(block) || frequencies.of(block) > 0.0 || resumes_unwinding(f, block));
    let sites: Vec<Site> = blocks.flat_map(|&block| sites_in(f, block)).collect();
    let frequency = |site: &Site| if frequencies.is_cold(site.block) { 0.0 } else { frequencies.of(site.block) };
    let worth = |site: &Site| frequency(site) / site.size() as f64;
    let mut ranked: Vec<&Site> =
        sites.iter().filter(|site| site.size() <= site.size_allowed(f, frequency(site))).collect();
    ranked.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    let mut is_paid_for = |site: &&Site| {
        let cost = if site.is_tiny() { 0 } else { site.size() * (1 + 2 * site.recursion.min(1)) };
        budget.0.checked_sub(cost).map(|left| budget.0 = left).is_some()
    };
    let chosen: FxHashSet<Value> = ranked.into_iter().filter(&mut is_paid_for).map(|site| site.inst).collect();
    let first_new = f.blocks.len();
    for site in sites.iter().filter(|site| chosen.contains(&site.inst)) {
        site.inline(f, Mode::Optimized);
    }
    inline_tiny(f, &[], first_new, Mode::Optimized);
    !chosen.is_empty()
}

/// Where recursion remains a call, tests for its base case first. The callee is inlined, and then cut off wherever it
/// would do more than compute: those paths make the call after all.
pub fn inline_base_cases(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let frequencies = Frequencies::new(f, &cfg, &Loops::new(f, &cfg));
    let sites: Vec<Site> = cfg
        .order
        .iter()
        .filter(|&&block| frequencies.of(block) >= 0.01)
        .flat_map(|&block| sites_in(f, block))
        .collect();
    let mut changed = false;
    for site in sites.iter().filter(|site| site.recursion > 0 && site.size() <= 400).take(64) {
        let Some((gap, start, finish)) = site.inline(f, Mode::Optimized) else { continue };
        let (call, position) = (f.new_block(), f[site.inst].position);
        (f.cursor, f.position) = (call, position);
        f.refill(&gap, Call { is_settled: true, ..gap.call.clone() }, &gap.args);
        if cut_off(f, start, (finish, call), &mut 12) < 0.15 {
            f[site.block].edges[0].to = call;
        }
        changed = true;
    }
    changed
}

/// Sends each path from a block that does not plainly return to the call instead. Returns the chance of returning.
fn cut_off(f: &mut Function, block: Block, (finish, call): (Block, Block), blocks_left: &mut u32) -> f32 {
    if block == finish {
        return 1.0;
    }
    let is_quiet = |inst: Value| match f[inst].op {
        Op::New(_) | Op::NewArray { .. } => false,
        op => op.is_removable() || matches!(op, Op::Set(_) | Op::Jump | Op::Branch),
    };
    if *blocks_left == 0 || block == call || !f.all_insts(block).all(is_quiet) {
        return 0.0;
    }
    *blocks_left -= 1;
    let mut returns = 0.0;
    for index in 0..f[block].edges.len() {
        let Edge { to, probability, .. } = f[block].edges[index];
        let chance = cut_off(f, to, (finish, call), blocks_left);
        if chance == 0.0 {
            f[block].edges[index] = Edge::new(call, &[], probability);
        }
        returns += chance * probability;
    }
    returns
}
