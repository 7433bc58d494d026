//! Follows control through a bound body: which statements it can reach, and which variables it has assigned by then.
//!
//! One walk in source order is enough for structured code. A `goto` that leads back, or a local function that calls
//! itself, can show that the walk assumed too much; it is then repeated with what it learnt, which only ever shrinks.

mod conditions;
mod expressions;
mod functions;
pub mod ref_safety;
mod state;
mod statements;
pub mod usage;
mod variables;

use rustc_hash::FxHashMap;

use self::functions::{Frame, LocalFunction};
use self::state::State;
use self::variables::Variables;
use crate::bound::*;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::symbols::Symbols;
use crate::syntax::with_stack;

/// Each backward jump in a chain of them may need a walk of its own; real code needs two or three.
const MOST_WALKS: u32 = 500;

/// Reports reads of unassigned variables, missing returns, falling through and unreachable code.
pub fn check(symbols: &Symbols, body: &Body) -> Vec<Diagnostic> {
    let mut flow = Flow::new(Some((body, Variables::new(symbols, body))));
    flow.until_stable(|flow| {
        flow.function(&body.root, State::start());
    });
    if flow.must_repeat {
        return vec![Diagnostic::error(8078, body.root.body.span, "the jumps in this code are too tangled to check")];
    }
    flow.diagnostics
}

/// Whether control can run off the end of a block.
pub fn end_is_reachable(block: &Block) -> bool {
    let mut flow = Flow::new(None);
    flow.until_stable(|flow| flow.block(block));
    flow.state.is_reachable
}

struct Flow<'a> {
    /// Absent when only reachability is wanted.
    body: Option<(&'a Body, Variables<'a>)>,
    state: State,
    frame: Frame<'a>,
    labels: FxHashMap<LabelId, Target>,
    local_functions: FxHashMap<FunctionId, LocalFunction<'a>>,
    /// Counts the walks.
    round: u32,
    must_repeat: bool,
    has_reported_unreachable: bool,
    diagnostics: Vec<Diagnostic>,
}

/// A label, and what the jumps to it have in common.
struct Target {
    state: State,
    /// How many `finally` blocks of its function guard it.
    depth: usize,
    /// The last walk that passed it.
    passed_in: u32,
}

impl<'a> Flow<'a> {
    fn new(body: Option<(&'a Body, Variables<'a>)>) -> Self {
        let (labels, local_functions, diagnostics) = Default::default();
        let (state, frame) = (State::start(), Frame::default());
        Self {
            body,
            state,
            frame,
            labels,
            local_functions,
            round: 0,
            must_repeat: true,
            has_reported_unreachable: false,
            diagnostics,
        }
    }

    fn until_stable(&mut self, walk: impl Fn(&mut Self)) {
        while self.round < MOST_WALKS && std::mem::take(&mut self.must_repeat) {
            self.round += 1;
            self.state = State::start();
            self.diagnostics.clear();
            walk(self);
        }
    }

    /// Counts a piece of work and the memory that it keeps, and returns whether to do it.
    fn can_afford(&self, bytes: usize) -> bool {
        self.body.as_ref().is_none_or(|(_, variables)| variables.symbols.budget.borrow(bytes))
    }

    /// Ends the present path, and gives its state.
    fn leave(&mut self) -> State {
        std::mem::replace(&mut self.state, State::unreachable())
    }

    fn error(&mut self, code: u16, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(code, span, message));
    }
}
