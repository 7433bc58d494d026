//! Labels, and the statements that leave for somewhere else.

use super::switches::CaseLabels;
use super::*;

/// The places that a jump could name. A function's body is bound in one go, so these follow the call stack.
#[derive(Default)]
pub(super) struct Targets {
    /// For each name, the labels of the open blocks, outermost first.
    labels: FxHashMap<Name, Vec<NamedLabel>>,
    /// Those of them that a `goto` has named.
    named: FxHashSet<LabelId>,
    pub switches: Vec<CaseLabels>,
    /// In a `finally`, the first label made inside it.
    pub first_in_finally: u32,
}

#[derive(Clone, Copy)]
struct NamedLabel {
    id: LabelId,
    function: FunctionId,
    span: Span,
    /// The nearest `using` declarations of its block, before and after it.
    using_before: Option<Span>,
    using_after: Option<Span>,
}

impl<'a> Binder<'a> {
    /// Binds with the labels of these statements in scope.
    pub(super) fn with_labels_of<R>(
        &mut self,
        statements: impl Iterator<Item = &'a syntax::Stmt>,
        bind: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let (mut names, mut usings) = (Vec::new(), Vec::new());
        for mut statement in statements {
            while let Syntax::Labeled { label, statement: inner } = &statement.kind {
                names.push((label, usings.len()));
                statement = inner;
            }
            if let Syntax::UsingLocal { .. } = statement.kind {
                usings.push(statement.span);
            }
        }
        let first = self.label_count;
        for &(name, usings_before) in &names {
            self.check_label_is_new(name, first);
            let label = NamedLabel {
                id: self.new_label(),
                function: self.context.function,
                span: name.span,
                using_before: usings[..usings_before].last().copied(),
                using_after: usings.get(usings_before).copied(),
            };
            self.surroundings.jumps.labels.entry(name.name.clone()).or_default().push(label);
        }
        let result = bind(self);
        for (name, _) in names {
            let jumps = &mut self.surroundings.jumps;
            if jumps.labels.get_mut(&name.name).and_then(Vec::pop).is_some_and(|label| !jumps.named.remove(&label.id)) {
                self.warn(164, name.span, format!("nothing jumps to the label '{}'", name.name));
            }
        }
        result
    }

    fn check_label_is_new(&mut self, name: &Ident, first_of_block: u32) {
        match self.find_label(name) {
            Some(label) if label.id.0 >= first_of_block => {
                self.error(140, name.span, format!("the label '{}' is repeated", name.name))
            }
            Some(_) => self.error(158, name.span, format!("an enclosing block already has a label '{}'", name.name)),
            None => {}
        }
    }

    fn find_label(&self, name: &Ident) -> Option<NamedLabel> {
        self.surroundings
            .jumps
            .labels
            .get(&name.name)?
            .last()
            .filter(|label| label.function == self.context.function)
            .copied()
    }

    /// Places the labels of a statement, and gives what they stand before.
    pub(super) fn bind_labels(&mut self, mut statement: &'a syntax::Stmt, bound: &mut Vec<Stmt>) -> &'a syntax::Stmt {
        while let Syntax::Labeled { label: name, statement: inner } = &statement.kind {
            let label = self.find_label(name).filter(|label| label.span == name.span);
            bound.extend(label.map(|label| Stmt::new(StmtKind::Label(label.id), name.span)));
            statement = inner;
        }
        statement
    }

    pub(super) fn bind_goto(&mut self, name: &Ident) -> StmtKind {
        let Some(label) = self.find_label(name) else {
            return self.failed_jump(
                159,
                name.span,
                format!("there is no label '{}' that this 'goto' can reach", name.name),
            );
        };
        self.surroundings.jumps.named.insert(label.id);
        if label.using_before.is_some_and(|using| name.span < using) {
            return self.failed_jump(8648, name.span, "a 'goto' cannot jump forward over a using declaration");
        }
        if label.using_after.is_some_and(|using| name.span > using) {
            return self.failed_jump(
                8649,
                name.span,
                "a 'goto' cannot jump back over a using declaration of the label's block",
            );
        }
        self.jump_to(label.id, name.span)
    }

    /// `break` and `continue`.
    pub(super) fn bind_loop_exit(&mut self, label: Option<LabelId>, span: Span) -> StmtKind {
        match label {
            Some(label) => self.jump_to(label, span),
            None if self.context.is_nested_in_loop => {
                self.failed_jump(1632, span, "control cannot leave a lambda or local function this way")
            }
            None => self.failed_jump(139, span, "there is no loop here to break out of or to continue"),
        }
    }

    pub(super) fn jump_to(&mut self, label: LabelId, span: Span) -> StmtKind {
        if self.context.within.contains(Within::FINALLY) && label.0 < self.surroundings.jumps.first_in_finally {
            return self.leaving_finally(span);
        }
        StmtKind::Goto(label)
    }

    fn leaving_finally(&mut self, span: Span) -> StmtKind {
        self.failed_jump(157, span, "control cannot leave a 'finally' block")
    }

    /// Reports a jump. What stands for it has an unreachable end too, so that flow analysis adds no more errors.
    pub(super) fn failed_jump(&mut self, code: u16, span: Span, message: impl Into<String>) -> StmtKind {
        StmtKind::Throw(Some(self.fail(code, span, message)))
    }

    pub(super) fn bind_return(&mut self, value: Option<&'a syntax::Expr>, span: Span) -> StmtKind {
        let value = self.bind_return_value(value, span);
        if self.context.within.contains(Within::FINALLY) { self.leaving_finally(span) } else { StmtKind::Return(value) }
    }

    pub(super) fn bind_yield(&mut self, value: Option<&'a syntax::Expr>, span: Span) -> StmtKind {
        let within = self.context.within;
        if self.signature().kind == FunctionKind::Lambda {
            self.error(1621, span, "a lambda or anonymous method cannot yield");
        } else if within.contains(Within::FINALLY) {
            self.error(1625, span, "a 'finally' block cannot yield");
        } else if value.is_some() && within.contains(Within::TRY_WITH_CATCH) {
            self.error(1626, span, "a 'try' block that has a 'catch' cannot yield a value");
        } else if value.is_some() && within.contains(Within::CATCH) {
            self.error(1631, span, "a 'catch' block cannot yield a value");
        }
        // A function that yields and is no iterator has been reported with its signature.
        let element = self.signature().yields.clone().unwrap_or(ERROR_TYPE);
        value.map_or(StmtKind::YieldBreak, |value| StmtKind::YieldReturn(self.bind_as(value, &element)))
    }
}
