//! Gives each hot inner loop a fast version.
//!
//! ```text
//! guards:  if !(all checks of all turns will pass) goto slow
//! fast:    the loop, without those checks; a rare path continues in slow's copy of it
//! slow:    one turn of the original loop; goto guards
//! ```

use claret_il::Condition;

use super::Shape;
use super::hoist::{MIN_SHARE, safe_base};
use super::predicate::Turns;
use crate::analysis::{Cfg, Frequencies, Loop, Loops, Writes};
use crate::ir::*;
use crate::opt::clean::remove_dead_code;
use crate::opt::clone::{copy_region, isolate, with_call_successors};
use crate::opt::ssa;

const MAX_INSTRUCTIONS: usize = 600;
const MAX_LOOPS: usize = 24;
/// With fewer turns, the guards would cost more than they save.
const MIN_TURNS: f64 = 6.0;
/// An invariant branch that goes one way this often is assumed to.
const LOPSIDED: f64 = 0.99;

/// The blocks around a fast loop.
#[derive(Clone, Copy)]
pub struct Version {
    header: Block,
    /// Takes the header's parameters, and starts the guards.
    pub retry: Block,
    slow: Block,
}

pub fn version_loops(f: &mut Function) -> bool {
    let versions = split_loops(f);
    if versions.is_empty() || !ssa::construct(f) {
        return false;
    }
    remove_dead_code(f, &Cfg::without_dominators(f));
    let cfg = Cfg::new(f);
    let loops = Loops::new(f, &cfg);
    let frequencies = Frequencies::new(f, &cfg, &loops);
    for version in versions {
        if let Some(shape) = loops.with_header(version.header).and_then(|found| Shape::of(f, &cfg, found)) {
            Guarded { shape, version, cfg: &cfg }.specialize(f, &frequencies);
        }
    }
    true
}

fn split_loops(f: &mut Function) -> Vec<Version> {
    let cfg = Cfg::new(f);
    let loops = Loops::new(f, &cfg);
    let frequencies = Frequencies::new(f, &cfg, &loops);
    let is_worthwhile = |found: &&Loop| {
        let insts = || found.blocks.iter().flat_map(|&block| f.all_insts(block).map(move |inst| (block, inst)));
        let calls: f64 =
            insts().filter(|&(_, inst)| f.clobbers_memory(inst)).map(|(block, _)| frequencies.of(block)).sum();
        found.is_innermost
            && !frequencies.is_cold(found.header)
            && frequencies.turns(found.header) >= MIN_TURNS
            && calls < 0.5 * frequencies.of(found.header)
            && insts().count() <= MAX_INSTRUCTIONS
    };
    let mut chosen: Vec<&Loop> = loops.all.iter().filter(is_worthwhile).collect();
    chosen.sort_by(|a, b| frequencies.of(b.header).total_cmp(&frequencies.of(a.header)));
    chosen.truncate(MAX_LOOPS);
    let regions: Vec<_> = chosen.iter().map(|found| with_call_successors(f, &cfg, &found.blocks)).collect();
    if !regions.is_empty() {
        isolate(f, &cfg, regions.iter().flatten().copied());
    }
    // Every entrance is redirected before any block is copied, since one loop's exit can be another's entrance.
    let entrances: Vec<_> = chosen.iter().map(|found| add_entrance(f, &cfg, found.header)).collect();
    let mut versions = Vec::new();
    for ((found, region), retry) in chosen.into_iter().zip(regions).zip(entrances) {
        let (header, copies) = (found.header, copy_region(f, &region));
        for &block in &region {
            let is_call = f.ends_in_call(block);
            f[copies[&block]]
                .edges
                .iter_mut()
                .filter(|edge| edge.to == copies[&header])
                .for_each(|edge| edge.to = retry);
            let is_rare = |to: Block| !is_call && found.blocks.contains(&to) && frequencies.is_cold(to);
            f[block].edges.iter_mut().filter(|edge| is_rare(edge.to)).for_each(|edge| edge.to = copies[&edge.to]);
        }
        let (args, slow, preheader, never) = (f[retry].params.clone(), f.new_block(), f.new_block(), f.i32(0));
        f.cursor = retry;
        f.branch(never, 0.0, slow, preheader);
        for (from, to) in [(slow, copies[&header]), (preheader, header)] {
            f.cursor = from;
            f.jump(to, &args);
        }
        versions.push(Version { header, retry, slow });
    }
    versions
}

/// Makes the edges that enter a loop lead to a new block with the header's parameters.
fn add_entrance(f: &mut Function, cfg: &Cfg, header: Block) -> Block {
    let entrance = f.new_block();
    f[entrance].params = f[header].params.clone().into_iter().map(|param| f.create(f[param].clone())).collect();
    for &(from, index) in cfg.predecessors[header.index()].iter().filter(|edge| !cfg.dominates(header, edge.0)) {
        f[from].edges[index as usize].to = entrance;
    }
    entrance
}

/// A fast loop, whose preheader can test what the loop is to assume.
pub struct Guarded<'g> {
    pub(super) shape: Shape<'g>,
    pub version: Version,
    pub cfg: &'g Cfg,
}

impl Guarded<'_> {
    /// Lets only runs where a condition holds into the fast loop. The cursor is left in the preheader.
    pub fn require(&mut self, f: &mut Function, condition: Value) {
        let (before, count) = (self.shape.preheader, f[self.shape.preheader].insts.len());
        if f.constant_of(condition).is_none_or(|known| known == 0) {
            self.shape.preheader = f.split(before, count);
            f.cursor = before;
            f.branch(condition, 1.0, self.shape.preheader, self.version.slow);
        }
        f.cursor = self.shape.preheader;
    }

    pub fn require_that(&mut self, f: &mut Function, condition: Condition, left: Value, right: Value) {
        f.cursor = self.shape.preheader;
        let holds = f.compare(condition, left, right);
        self.require(f, holds);
    }

    fn specialize(mut self, f: &mut Function, frequencies: &Frequencies) {
        let (blocks, header) = (self.shape.blocks, self.shape.header);
        let writes = Writes::of(f, blocks);
        // Whether the guards so far ensure that the first turn gets this far, on the paths that every turn takes.
        let mut is_reached = true;
        let (mut turns, mut kept_loads): (Option<Turns>, _) = (None, Vec::new());
        for &block in blocks {
            let always_runs = self.shape.always_runs(self.cfg, block);
            let is_frequent = frequencies.of(block) >= MIN_SHARE * frequencies.of(header);
            for inst in f[block].insts.clone() {
                is_reached &= f.call_of(inst).is_none();
                if is_frequent && self.shape.can_hoist(f, inst, &writes) {
                    self.hoist(f, block, inst, is_reached && always_runs);
                } else if is_reached && always_runs && self.shape.can_hoist(f, inst, &Writes::default()) {
                    kept_loads.push(inst);
                }
            }
            f.cursor = self.shape.preheader;
            if turns.is_none()
                && let Some(counter) = self.shape.counter(f, self.cfg, block)
                && let Some(counted) = self.count_turns(f, counter)
            {
                turns = Some(counted);
            } else if !(is_frequent && self.decide_branch(f, block, frequencies, turns.as_ref())) {
                is_reached &= f[block].edges.iter().all(|edge| blocks.contains(&edge.to));
            }
        }
        // A store before the counter's test would run for one value more than the guards know of.
        self.carry_loads(
            f,
            &kept_loads,
            &writes,
            turns.as_ref().filter(|turns| self.shape.is_quiet_until(f, turns.counter.block)),
        );
        if let Some(turns) = turns {
            self.widen(f, &turns);
        }
    }

    fn hoist(&mut self, f: &mut Function, block: Block, inst: Value, is_reached: bool) {
        match safe_base(f, inst) {
            _ if is_reached => {}
            Some(None) => {}
            Some(Some(base)) => {
                let null = f.constant(f.ty(base), 0);
                self.require_that(f, Condition::Ne, base, null);
            }
            None => return,
        }
        self.shape.hoist(f, block, inst);
    }

    /// Replaces a branch by a guard, if that can tell which way it will always go.
    fn decide_branch(
        &mut self,
        f: &mut Function,
        block: Block,
        frequencies: &Frequencies,
        turns: Option<&Turns>,
    ) -> bool {
        if f.exit_op(block) != Op::Branch {
            return false;
        }
        let Some(usual) = (0..2).find(|&side| frequencies.probability(f, block, side) >= LOPSIDED) else {
            return false;
        };
        let test = f.arg(f[block].exit, 0);
        if self.shape.is_invariant(test) {
            let zero = f.constant(f.ty(test), 0);
            self.require_that(f, if usual == 0 { Condition::Ne } else { Condition::Eq }, test, zero);
        } else if frequencies.probability(f, block, usual) < 1.0
            || turns.is_none_or(|turns| {
                self.require_in_range(f, turns, (test, usual == 0), self.shape.always_runs(self.cfg, block)).is_none()
            })
        {
            return false;
        }
        let exit = f[block].exit;
        f[exit].args[0] = f.i32((usual == 0).into());
        true
    }
}
