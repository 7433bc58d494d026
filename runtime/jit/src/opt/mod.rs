//! The optimiser: the order of its passes, for each mode.

mod clean;
mod clone;
mod devirtualize;
mod escape;
mod fields;
mod if_conversion;
mod inline;
mod loads;
mod loops;
mod orderings;
mod promote;
mod returns;
mod simplify;
mod sink;
mod speculate;
mod split;
mod ssa;
mod switches;
mod thread;

use clean::clean;

use crate::Mode;
use crate::ir::Function;

/// Each round of inlining can reveal the targets of more calls.
const MAX_ROUNDS: usize = 16;

const MAX_SPLITS: usize = 4;
/// A method that starts with more instructions than this is only tidied, since some passes take more than linear time.
const MAX_INSTRUCTIONS: usize = 40_000;

/// Is shown the function after each pass that changes it.
pub type Observer<'o> = &'o mut dyn FnMut(&'static str, &Function);

struct Pipeline<'p, 'e> {
    f: &'p mut Function<'e>,
    observer: Observer<'p>,
}

pub fn optimize(f: &mut Function, mode: Mode, observer: Observer) {
    let mut pipeline = Pipeline { f, observer };
    if mode.is_first_tier() {
        // Inlining needs no SSA, so that is built once.
        inline::inline_for_first_tier(pipeline.f);
    }
    pipeline.run("import", |_| true);
    match mode {
        Mode::Debug => {}
        Mode::Optimized if pipeline.f.insts.len() <= MAX_INSTRUCTIONS => pipeline.optimize_fully(),
        Mode::Quick => _ = pipeline.run("promote", promote::promote_slots),
        Mode::Counting | Mode::Optimized => {
            pipeline.run("promote", promote::promote_slots);
            pipeline.simplify();
            pipeline.run("escape", escape::replace_objects);
        }
    }
}

impl Pipeline<'_, '_> {
    /// Runs a pass, and if it changed the function, brings that back to tidy SSA.
    fn run(&mut self, name: &'static str, pass: impl FnOnce(&mut Function) -> bool) -> bool {
        let changed = self.f.check().is_ok() && pass(self.f);
        if changed && ssa::construct(self.f) {
            clean(self.f);
            (self.observer)(name, self.f);
            if crate::VERIFIES {
                assert_eq!(self.f.verify(), Ok(()), "after {name}");
            }
        }
        changed
    }

    fn simplify(&mut self) -> bool {
        self.run("simplify", simplify::simplify)
    }

    /// Runs the passes that feed each other, until they find little more.
    fn settle(&mut self, rounds: usize) {
        for _ in 0..rounds {
            self.run("promote", promote::promote_slots);
            self.simplify();
            let is_forwarded = self.run("loads", loads::remove_redundant_loads);
            if !(is_forwarded | self.run("thread", thread::thread_jumps) | self.run("escape", escape::replace_objects))
            {
                return;
            }
        }
        self.simplify();
    }

    fn inline_more(&mut self, budget: &mut inline::Budget) -> bool {
        let is_direct = devirtualize::devirtualize(self.f);
        self.run("inline", |f| inline::inline_hot_calls(f, budget) || is_direct)
    }

    fn optimize_fully(&mut self) {
        let (mut budget, mut splits) = (inline::Budget::new(self.f), 0..MAX_SPLITS);
        self.run("inline", inline::inline_tiny_calls);
        let is_complete = (0..MAX_ROUNDS).any(|_| {
            self.settle(1);
            if self.inline_more(&mut budget) {
                return false;
            }
            // What a call needs to be inlined may take a few more rounds to come to light.
            self.settle(3);
            if self.inline_more(&mut budget) || splits.next().is_some() && self.run("split", split::split_joins) {
                return false;
            }
            !self.run("guard", devirtualize::guard_likely_targets)
        });
        if self.run("inline", inline::inline_base_cases) || !is_complete {
            self.settle(3);
        }
        for _ in 0..2 {
            if self.run("write-out", loops::write_out_loops) {
                self.settle(2);
            }
        }
        self.run("switches", switches::split_switches);
        self.run("orderings", orderings::merge_tests);
        self.run("if-conversion", if_conversion::convert_branches);
        if self.run("version", loops::version_loops) {
            self.settle(2);
        }
        self.run("hoist", loops::hoist_invariants);
        // Vectors are the better cure for a branch, where a loop can have them.
        if self.run("vectorize", loops::vectorize_loops) | self.run("speculate", speculate::run_both_sides) {
            self.simplify();
        }
        self.run("unroll", loops::unroll_loops);
        self.run("returns", returns::duplicate_returns);
        self.run("sink", sink::sink_to_uses);
        self.run("rotate", loops::rotate_loops);
    }
}
