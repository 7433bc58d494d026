//! Warnings about expressions that are valid, and seldom what was meant.

use super::*;

impl Binder<'_> {
    /// A task that a statement drops runs on unobserved.
    pub(super) fn warn_if_not_awaited(&mut self, statement: &Expr) {
        let ExprKind::Call(call) = &statement.kind else { return };
        let is_callee_async = match &call.callee {
            Callee::Method(method) => {
                let def = self.symbols.method_def(method.id);
                def.flags.contains(MemberFlags::ASYNC) && self.symbols.is_source(def.owner)
            }
            Callee::Local(id, _) => self.functions[id.index()].is_async,
        };
        let is_task =
            statement.ty != Type::VOID && !is_error(&statement.ty) && self.async_result(&statement.ty).is_some();
        if is_task && (is_callee_async || self.signature().is_async) {
            let message = "this call is not awaited, so what follows does not wait for it";
            self.diagnostics
                .push(Diagnostic::warning(4014, statement.span, message).with_help("add 'await', or '_ ='"));
        }
    }

    pub(super) fn warn_if_assigned_to_itself(&mut self, target: &Expr, value: &Expr, span: Span) {
        if is_same_variable(target, value) {
            self.diagnostics.push(Diagnostic::warning(1717, span, "this assigns a variable to itself"));
        }
    }

    pub(super) fn warn_if_assignment(&mut self, condition: &Expr, syntax: &syntax::Expr) {
        if let (ExprKind::Assign { value, .. }, syntax::ExprKind::Assign { .. }) = (&condition.kind, &syntax.kind)
            && value.constant().is_some()
        {
            let warning = Diagnostic::warning(665, syntax.span, "this condition assigns a constant");
            self.diagnostics.push(warning.with_help("did you mean '=='?"));
        }
    }
}

fn is_same_variable(first: &Expr, second: &Expr) -> bool {
    match (&first.kind, &second.kind) {
        (ExprKind::This, ExprKind::This) => true,
        (ExprKind::Local(first), ExprKind::Local(second)) => first == second,
        (ExprKind::Field { receiver: first, field }, ExprKind::Field { receiver: second, field: other }) => {
            field == other
                && first.iter().zip(second).all(|(first, second)| with_stack(|| is_same_variable(first, second)))
        }
        _ => false,
    }
}
