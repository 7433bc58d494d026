//! Control flow through statements.

use super::*;

impl<'a> Flow<'a> {
    pub(super) fn block(&mut self, block: &'a Block) {
        self.enter_list(&block.statements);
        self.statements(&block.statements);
    }

    /// Notes the labels and local functions of a list, which can be used before they are met.
    fn enter_list(&mut self, statements: &'a [Stmt]) {
        for statement in statements {
            match &statement.kind {
                StmtKind::Label(label) => self.expect_label(*label),
                StmtKind::LocalFunction(function) => self.expect_local_function(function),
                StmtKind::Using(using) => with_stack(|| self.enter_list(&using.body)),
                _ => {}
            }
        }
    }

    fn statements(&mut self, statements: &'a [Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn expect_label(&mut self, label: LabelId) {
        let depth = self.frame.finally_states.len();
        self.labels.entry(label).or_insert_with(|| Target { state: State::unreachable(), depth, passed_in: 0 }).depth =
            depth;
    }

    fn pass_label(&mut self, label: LabelId) {
        self.expect_label(label);
        if let Some(target) = self.labels.get_mut(&label) {
            self.state.join(&target.state);
            target.state.clone_from(&self.state);
            target.passed_in = self.round;
        }
    }

    /// Ends the present path, and gives its state after the `finally` blocks that are more than `depth` deep.
    pub(super) fn leave_to_depth(&mut self, depth: usize) -> State {
        let mut state = self.leave();
        for finally in self.frame.finally_states.iter().skip(depth) {
            state.add_assignments(finally);
            state.is_reachable &= finally.is_reachable;
        }
        state
    }

    fn jump(&mut self, label: LabelId) {
        let state = self.leave_to_depth(self.labels.get(&label).map_or(0, |target| target.depth));
        if let Some(target) = self.labels.get_mut(&label) {
            self.must_repeat |= target.state.join(&state) && target.passed_in == self.round;
        }
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) {
        if !self.can_afford(0) {
            return;
        }
        self.note_reachability(statement);
        with_stack(|| match &statement.kind {
            StmtKind::Empty => {}
            StmtKind::Block(block) => self.block(block),
            StmtKind::Expr(expr) | StmtKind::YieldReturn(expr) => self.expr(expr),
            StmtKind::Declare { local, value } => value.iter().for_each(|value| self.initialize(*local, value)),
            StmtKind::LocalFunction(function) => self.visit_local_function(function.id),
            StmtKind::If { condition, then, otherwise } => {
                let when_false = self.condition(condition);
                self.statement(then);
                let after_then = std::mem::replace(&mut self.state, when_false);
                otherwise.iter().for_each(|otherwise| self.statement(otherwise));
                self.state.join(&after_then);
            }
            StmtKind::Loop(repeat) => self.repeat(repeat),
            StmtKind::ForEach(each) => self.for_each(each),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Label(label) => self.pass_label(*label),
            StmtKind::Goto(label) => self.jump(*label),
            StmtKind::Return(value) => {
                value.iter().for_each(|value| self.expr(value));
                self.exit(statement.span);
            }
            StmtKind::YieldBreak => self.exit(statement.span),
            StmtKind::Throw(exception) => {
                exception.iter().for_each(|exception| self.expr(exception));
                self.leave();
            }
            StmtKind::Try(guarded) => self.try_statement(guarded),
            StmtKind::Using(using) => {
                self.initialize(using.resource, &using.value);
                self.statements(&using.body);
            }
            StmtKind::Lock { object, body } => {
                self.expr(object);
                self.statement(body);
            }
        });
    }

    /// Warns of the first statement of each unreachable stretch. Those that the compiler adds have empty spans.
    fn note_reachability(&mut self, statement: &Stmt) {
        use StmtKind::*;
        let does_nothing = matches!(statement.kind, Empty | Block(_) | LocalFunction(_) | Label(_) | Throw(_));
        if self.state.is_reachable {
            self.has_reported_unreachable = false;
        } else if !does_nothing
            && !statement.span.range().is_empty()
            && !std::mem::replace(&mut self.has_reported_unreachable, true)
        {
            self.diagnostics.push(Diagnostic::warning(162, statement.span, "this code cannot be reached"));
        }
    }

    /// A later round of a loop starts with all that the first did, so the way back adds nothing.
    fn repeat(&mut self, repeat: &'a Loop) {
        self.expect_label(repeat.break_label);
        self.expect_label(repeat.continue_label);
        let test = |flow: &mut Self| {
            repeat.condition.as_ref().map_or_else(State::unreachable, |condition| flow.condition(condition))
        };
        let early_exit = repeat.tests_first.then(|| test(self));
        self.statement(&repeat.body);
        self.pass_label(repeat.continue_label);
        repeat.steps.iter().for_each(|step| self.expr(step));
        self.state = early_exit.unwrap_or_else(|| test(self));
        self.pass_label(repeat.break_label);
    }

    pub(super) fn for_each(&mut self, each: &'a ForEach) {
        self.expr(&each.source);
        self.expect_label(each.break_label);
        self.expect_label(each.continue_label);
        let when_empty = self.state.clone();
        self.block(&each.body);
        self.state = when_empty;
        self.pass_label(each.break_label);
    }

    fn switch(&mut self, switch: &'a Switch) {
        self.expr(&switch.operand);
        self.expect_label(switch.break_label);
        for section in &switch.sections {
            self.expect_label(section.label);
            self.enter_list(&section.statements);
        }
        let mut unmatched = self.leave();
        let mut default = None;
        for (section, case) in
            switch.sections.iter().flat_map(|section| section.cases.iter().map(move |case| (section, case)))
        {
            let Some(pattern) = &case.pattern else {
                default = Some(section.label);
                continue;
            };
            self.try_case(&switch.operand, pattern, case.guard.as_ref(), &mut unmatched);
            self.jump(section.label);
        }
        if default.is_some() || !switch.is_exhaustive {
            self.state = unmatched;
            self.jump(default.unwrap_or(switch.break_label));
        }
        for (position, section) in switch.sections.iter().enumerate() {
            self.pass_label(section.label);
            self.statements(&section.statements);
            if self.leave().is_reachable
                && let Some(case) = section.cases.last()
            {
                let code = if position + 1 == switch.sections.len() { 8070 } else { 163 };
                self.error(code, case.span, "control must not fall out of this section; end it with 'break'");
            }
        }
        self.pass_label(switch.break_label);
    }

    /// A `finally` can start before anything in its `try` has run, so it is walked first. Jumps out of the `try` then
    /// know what it assigns.
    fn try_statement(&mut self, guarded: &'a Try) {
        let start = self.state.clone();
        let depth = self.frame.finally_states.len();
        if let Some(finally) = &guarded.finally {
            self.block(finally);
            self.frame.finally_states.push(std::mem::replace(&mut self.state, start.clone()));
        }
        self.block(&guarded.body);
        let mut end = self.leave();
        for catch in &guarded.catches {
            self.state = start.clone();
            catch.variable.iter().for_each(|variable| self.assign_whole(*variable));
            if let Some(filter) = &catch.filter {
                self.condition(filter);
            }
            self.block(&catch.body);
            end.join(&self.state);
        }
        self.state = end;
        self.state = self.leave_to_depth(depth);
        self.frame.finally_states.truncate(depth);
    }
}
