//! Warnings about expressions that are valid, and seldom what was meant.

use syntax::BinaryOp;

use super::conversions::is_integral;
use super::operators::is_comparison;
use super::*;

/// A warning about a comparison, which stands unless an operator that a type declares turns out to make it.
pub(super) struct Doubt {
    pub warning: Diagnostic,
    is_of_references: bool,
}

impl Doubt {
    pub fn holds_for(&self, comparison: &Expr) -> bool {
        match &comparison.kind {
            ExprKind::Binary { how, .. } if how.method.is_some() => how.lifted && !self.is_of_references,
            ExprKind::Binary { .. } => true,
            _ => !self.is_of_references && !is_error(&comparison.ty),
        }
    }
}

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

    pub(super) fn doubt_comparison(&self, op: BinaryOp, left: &Operand, right: &Operand, span: Span) -> Option<Doubt> {
        if !is_comparison(op) {
            return None;
        }
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        let is_shadowed = |cast: &Expr, typed: &Expr| {
            is_equality
                && cast.ty == Type::OBJECT
                && !matches!(cast.kind, ExprKind::Convert { .. })
                && self.has_own_equality(typed)
        };
        let (code, message) = match (left, right) {
            (Operand::Value(value), Operand::Null(_)) | (Operand::Null(_), Operand::Value(value)) => match &value.ty {
                ty if !is_equality && self.scope.is_value_type(ty) => (464, "nothing is less or greater than null"),
                ty if ty.id().is_none() || !self.scope.is_non_nullable_value_type(ty) => return None,
                ty => (if self.may_declare_operators(ty) { 8073 } else { 472 }, "a value of this type is never null"),
            },
            (Operand::Value(left), Operand::Value(right)) => match () {
                () if is_same_variable(left, right) => (1718, "this compares a variable with itself"),
                () if is_shadowed(left, right) => (252, "this compares references, since its left side is an 'object'"),
                () if is_shadowed(right, left) => {
                    (253, "this compares references, since its right side is an 'object'")
                }
                () if is_beyond(left, right) || is_beyond(right, left) => {
                    (652, "this constant is outside the range of the other side")
                }
                () => return None,
            },
            _ => return None,
        };
        Some(Doubt { warning: Diagnostic::warning(code, span, message), is_of_references: matches!(code, 252 | 253) })
    }

    fn has_own_equality(&self, value: &Expr) -> bool {
        value.constant() != Some(&Constant::Null)
            && self.symbols.is_class(&value.ty)
            && self.symbols.method_named(&value.ty, "op_Equality", 2).is_ok()
    }

    /// A lone `;` that is the body of a statement.
    pub(super) fn warn_if_empty(&mut self, body: &syntax::Stmt) {
        if let syntax::StmtKind::Empty = body.kind {
            self.warn(642, body.span, "this ';' is the whole body; what follows it is not");
        }
    }

    pub(super) fn warn_if_assigned_to_itself(&mut self, target: &Expr, value: &Expr, span: Span) {
        if is_same_variable(target, value) {
            self.warn(1717, span, "this assigns a variable to itself");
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

/// Whether a constant is outside the range of a small integer that is not one.
fn is_beyond(constant: &Expr, value: &Expr) -> bool {
    let (Some(Constant::Integer(number)), None, Some(ty)) =
        (constant.constant(), value.constant(), value.ty.primitive())
    else {
        return false;
    };
    is_integral(&value.ty) && is_integral(&constant.ty) && ty.size() < 8 && !folding::fits(*number, ty)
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
