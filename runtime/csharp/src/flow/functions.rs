//! Entering and leaving functions, and what calls of local functions need and assign.

use claret_il::{RefKind, Type};

use super::variables::Place;
use super::*;
use crate::symbols::is_error;

/// The function being walked.
pub(super) struct Frame<'a> {
    function: Option<&'a Function>,
    /// The nearest local function, which is this one unless it is a lambda.
    local_function: Option<FunctionId>,
    /// The states at the ends of the `finally` blocks that guard the present point, from the outermost.
    pub finally_states: Vec<State>,
    /// What holds wherever control goes back to the caller.
    pub exit_state: State,
}

impl Default for Frame<'_> {
    fn default() -> Self {
        Self { function: None, local_function: None, finally_states: Vec::new(), exit_state: State::unreachable() }
    }
}

/// What a local function does with the variables around it.
pub(super) struct LocalFunction<'a> {
    function: &'a Function,
    /// Those that it reads before assigning them.
    reads: rustc_hash::FxHashSet<Place>,
    assigns: State,
    walked_in: u32,
    /// Whether a call has relied on these facts since the last walk of the function began.
    is_relied_on: bool,
}

impl<'a> Flow<'a> {
    /// Walks a function from a state, and gives the state in which it returns.
    pub(super) fn function(&mut self, function: &'a Function, start: State) -> State {
        let Some((body, _)) = self.body else { return start };
        let signature = body.signature(function.id);
        let local_function =
            if signature.kind == FunctionKind::Local { Some(function.id) } else { self.frame.local_function };
        let outer_frame =
            std::mem::replace(&mut self.frame, Frame { function: Some(function), local_function, ..Frame::default() });
        let outer_state = std::mem::replace(&mut self.state, start);
        self.state.is_reachable = true;
        if signature.yields.is_some() {
            self.frame.exit_state = self.state.clone();
        }
        self.block(&function.body);
        if self.state.is_reachable && must_return_value(signature) {
            match signature.kind {
                FunctionKind::Lambda => {
                    self.error(1643, signature.span, "not every path through this lambda returns a value")
                }
                _ => self.error(
                    161,
                    signature.span,
                    format!("not every path through '{}' returns a value", signature.name),
                ),
            }
        }
        self.exit(signature.span);
        self.state = outer_state;
        std::mem::replace(&mut self.frame, outer_frame).exit_state
    }

    /// Returns from the present function.
    pub(super) fn exit(&mut self, span: Span) {
        let state = self.leave_to_depth(0);
        self.frame.exit_state.join(&state);
        let (Some((body, variables)), Some(function)) = (&mut self.body, self.frame.function) else { return };
        for parameter in function.parameters.iter().filter(|parameter| body.local(**parameter).ref_kind == RefKind::Out)
        {
            if variables.local(*parameter, false).is_some_and(|place| !state.has(place.slots)) {
                let message = format!(
                    "the 'out' parameter '{}' must be assigned before the function returns",
                    body.local(*parameter).name
                );
                self.diagnostics.push(Diagnostic::error(177, span, message));
            }
        }
    }

    pub(super) fn lambda(&mut self, function: &'a Function) {
        self.function(function, self.state.clone());
    }

    pub(super) fn expect_local_function(&mut self, function: &'a Function) {
        let unwalked = || LocalFunction {
            function,
            reads: Default::default(),
            assigns: State::unreachable(),
            walked_in: 0,
            is_relied_on: false,
        };
        self.local_functions.entry(function.id).or_insert_with(unwalked);
    }

    /// Walks a local function, unless this round already has.
    pub(super) fn visit_local_function(&mut self, id: FunctionId) {
        let Some(known) = self.local_functions.get_mut(&id).filter(|known| known.walked_in != self.round) else {
            return;
        };
        (known.walked_in, known.is_relied_on) = (self.round, false);
        let (function, read_count) = (known.function, known.reads.len());
        let assigns = self.function(function, State::start());
        if let Some(known) = self.local_functions.get_mut(&id) {
            let has_changed = known.assigns.join(&assigns) | (known.reads.len() != read_count);
            self.must_repeat |= has_changed && known.is_relied_on;
        }
    }

    pub(super) fn call_local_function(&mut self, id: FunctionId, span: Span) {
        self.visit_local_function(id);
        if !self.can_afford(0) {
            return;
        }
        let Some(known) = self.local_functions.get_mut(&id) else { return };
        known.is_relied_on = true;
        let missing: Vec<_> =
            known.reads.iter().filter(|place| !self.state.has(place.slots.clone())).cloned().collect();
        let mut assigns = known.assigns.clone();
        missing.iter().for_each(|place| self.require(place, span));
        // A function that calls itself has its own variables, whatever the inner call assigns to those of its frame.
        let own = self.body.iter().flat_map(|(_, variables)| variables.declared_in(id));
        own.for_each(|slots| assigns.set(slots.clone(), false));
        self.state.add_assignments(&assigns);
    }

    /// Leaves an unassigned place for the callers of the present local function to answer for, if it lies outside it.
    pub(super) fn defer_to_callers(&mut self, place: &Place) -> bool {
        let (Some((body, _)), Some(id)) = (&self.body, self.frame.local_function) else { return false };
        let mut owners =
            std::iter::successors(Some(body.local(place.local).function), |inner| body.signature(*inner).parent);
        let known = self.local_functions.get_mut(&id).filter(|_| !owners.any(|owner| owner == id));
        let Some(known) = known else { return false };
        if known.reads.insert(place.clone()) {
            self.can_afford(crate::budget::cost::READ);
        }
        true
    }
}

fn must_return_value(signature: &Signature) -> bool {
    let gives_nothing = signature.returns == Type::VOID || signature.is_async && signature.returns.args().is_empty();
    !gives_nothing && signature.yields.is_none() && !is_error(&signature.returns)
}
