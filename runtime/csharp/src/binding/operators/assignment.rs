//! `=`, `= ref`, `op=`, `??=`, and `+=` and `-=` on events.

use syntax::{BinaryOp, OperatorKind};

use super::builtin::is_shift;
use super::*;

use crate::binding::names::Meaning;

/// A read-only variable after `= ref` counts as one that is assigned.
const ASSIGNED_REF_CODES: [(u16, u16); 6] =
    [(8329, 8331), (8330, 8332), (192, 191), (199, 198), (1649, 1648), (1651, 1650)];

impl<'a> Binder<'a> {
    pub fn bind_assignment(&mut self, target: &'a syntax::Expr, value: &'a syntax::Expr, span: Span) -> Expr {
        if matches!(target.kind, syntax::ExprKind::Tuple(_) | syntax::ExprKind::Declaration { .. }) {
            return self.bind_deconstruction(target, value, span);
        }
        if self.is_discard(target) {
            let value = match self.bind_operand(value) {
                value if value.ty() == Some(&Type::VOID) => self.fail(8209, target.span, "'void' cannot be assigned"),
                Operand::Null(_) | Operand::Lambda(..) | Operand::Group(_) | Operand::Tuple { ty: None, .. } => {
                    self.fail(8183, target.span, "the type of this discard cannot be inferred")
                }
                value => self.natural(value),
            };
            return Expr { span, ..Expr::new(ExprKind::Discard, value.ty.clone(), target.span).assign(value) };
        }
        let target = self.bind_target(target);
        self.assign(self.with_backing_field(target), value, false, span)
    }

    /// Assigns to a target that has been bound but not checked.
    pub fn assign(&mut self, target: Expr, value: &'a syntax::Expr, is_initializer: bool, span: Span) -> Expr {
        let ty = target.ty.clone();
        if let syntax::ExprKind::Ref(_) = value.kind {
            let ref_kind = self.check_ref_assignable(&target);
            let value =
                Box::new(self.with_codes(&ASSIGNED_REF_CODES, |binder| binder.bind_ref(value, Some(&ty), ref_kind)));
            return Expr::new(ExprKind::AssignRef { target: Box::new(target), value }, ty, span);
        }
        self.check_assignable(&target, is_initializer);
        let value = self.bind_operand(value);
        let value = self.convert(value, &ty);
        self.warn_if_assigned_to_itself(&target, &value, span);
        Expr { span, ..target.assign(value) }
    }

    /// Reads a target, and stores what `update` makes of its value.
    pub(super) fn modify(
        &mut self,
        target: Expr,
        yields_old: bool,
        span: Span,
        update: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let is_readable = self.check_readable(&target);
        let (target, getter) = self.store_and_getter(target);
        if is_readable {
            self.check_assignable(&target, false);
        }
        let (ty, current) = (target.ty.clone(), self.temporary(target.ty.clone(), target.span));
        let old = self.local_expr(current, target.span);
        let value = Box::new(match getter {
            Some(getter) => sequence(vec![old.clone().assign(getter)], update(self, old)),
            None => update(self, old),
        });
        Expr::new(ExprKind::Compound { target: Box::new(target), current, value, yields_old }, ty, span)
    }

    /// Where an update of the target is stored, and what gives its old value if that is something else.
    fn store_and_getter(&self, target: Expr) -> (Expr, Option<Expr>) {
        match self.assigned_backing_field(&target) {
            Some(field) => (field, Some(target)),
            None => (target, None),
        }
    }

    pub fn bind_compound_assignment(
        &mut self,
        op: BinaryOp,
        target: &'a syntax::Expr,
        value: &'a syntax::Expr,
        span: Span,
    ) -> Expr {
        let target = match self.bind_meaning(target, false) {
            Meaning::Event(receiver, event, _) if matches!(op, BinaryOp::Add | BinaryOp::Subtract) => {
                return self.bind_subscription(*receiver, &event, op == BinaryOp::Subtract, value, span);
            }
            meaning => self.target_of(meaning, target),
        };
        let args = vec![self.bind_operand(value).into()];
        let (target, mut args) = match self.call_in_place_operator(OperatorKind::CompoundAssign(op), target, args, span)
        {
            Ok(call) => return call,
            Err(unused) => *unused,
        };
        let (value, ty) = (args.remove(0).value, target.ty.clone());
        self.modify(target, false, span, |binder, current| {
            // `b += 1` narrows the sum back to a `byte`, since `1` is one and the operator is the language's own.
            let current = Operand::from(current);
            let may_narrow = ty != Type::STRING
                && (is_shift(op) || binder.converts(&value, &ty))
                && matches!(binder.choose_user_operator(OperatorKind::Binary(op), &[&current, &value]), Chosen::None);
            if !may_narrow
                && matches!(&value, Operand::Value(constant) if binder.is_constant_out_of_range(constant, &ty))
            {
                return binder.convert(value, &ty);
            }
            let result = binder.binary(op, current, value, span).into();
            if may_narrow && binder.converts_explicitly(&result, &ty) {
                return binder.convert_explicitly(result, &ty);
            }
            binder.convert(result, &ty)
        })
    }

    fn bind_subscription(
        &mut self,
        receiver: Receiver,
        event: &Member,
        is_removal: bool,
        handler: &'a syntax::Expr,
        span: Span,
    ) -> Expr {
        let handler = self.bind_as(handler, &self.symbols.member_type(event));
        let Some(accessor) = self.symbols.member_methods(event.id)[usize::from(is_removal)] else {
            return error_expr(span);
        };
        let accessor = self.method_on(&receiver, event.sibling_method(accessor), span);
        self.call(receiver, accessor, vec![handler], span)
    }

    pub fn bind_coalesce_assignment(&mut self, target: &'a syntax::Expr, value: &'a syntax::Expr, span: Span) -> Expr {
        let target = self.bind_target(target);
        let (target, getter) = self.store_and_getter(target);
        self.check_assignable(&target, false);
        let value = self.bind_operand(value);
        if !self.check_readable(&target) || is_error(&target.ty) {
            return self.failed_operator([target.into(), value], span);
        }
        let underlying = target
            .ty
            .nullable_value()
            .filter(|underlying| !matches!(value, Operand::Default(_)) && self.converts(&value, underlying));
        let ty = underlying.unwrap_or(&target.ty).clone();
        if self.scope.is_non_nullable_value_type(&target.ty) || !self.converts(&value, &ty) {
            return self.report_coalesce("??=", target.into(), value, span);
        }
        let value = self.convert(value, &ty);
        let Some(getter) = getter else {
            return Expr::new(ExprKind::AssignIfNull { target: Box::new(target), value: Box::new(value) }, ty, span);
        };
        let fill = self.with_value(value, |binder, value| {
            let stored = binder.convert_value(value.clone(), &target.ty, false);
            sequence(vec![target.assign(stored)], value)
        });
        self.if_not_null(getter, |binder, old| binder.convert_value(old, &ty, false), Some(fill))
    }
}
