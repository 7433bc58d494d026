//! The lifetimes of expressions, and the checks of assignments.

use claret_il::{Constant, FieldRef, Metadata, RefKind, core};

use super::lifetimes::{CALLER, Cause, Depth, FUNCTION, Lifetime, Lifetimes, RETURN, Target};
use super::{Checker, State};
use crate::bound::*;
use crate::source::Span;
use crate::syntax::with_stack;

impl Checker<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Lifetimes {
        let lifetimes = with_stack(|| self.variable_or_value(expr));
        if lifetimes.value.depth == CALLER || self.scope.is_ref_struct(&expr.ty) {
            return lifetimes;
        }
        Lifetimes { value: Lifetime::UNLIMITED, ..lifetimes }
    }

    /// The lifetimes of a value that is no variable.
    pub(super) fn temporary(&self, value: Lifetime, span: Span) -> Lifetimes {
        Lifetimes { reference: Lifetime::new(self.depth, Cause::Temporary, span), value, root: None }
    }

    /// The lifetimes of a variable that something may change, which for a read-only one are those of its copy.
    pub(super) fn as_changeable(&self, variable: &Expr, own: Lifetimes) -> Lifetimes {
        if self.references().is_readonly(variable) { self.temporary(own.value, variable.span) } else { own }
    }

    fn variable_or_value(&mut self, expr: &Expr) -> Lifetimes {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Local(id) => self.local(*id, span),
            ExprKind::This => Lifetimes {
                reference: Lifetime::new(self.this.reference, Cause::This, span),
                value: Lifetime::new(self.this.value, Cause::ThisValue, span),
                root: None,
            },
            ExprKind::Field { receiver, field } => self.field(receiver.as_deref(), field),
            ExprKind::ArrayElement { .. } => {
                self.walk_expr(expr);
                Lifetimes::UNLIMITED
            }
            ExprKind::Property(access) => self.property(access, false, expr).held,
            ExprKind::Call(call) => self.call(call, expr),
            ExprKind::Conditional { condition, when_true, when_false, is_ref: true } => {
                self.expr(condition);
                let (one, other) = (self.expr(when_true), self.expr(when_false));
                if one.value.depth != other.value.depth {
                    self.error(8351, span, "the branches of a ref conditional hold values of different lifetimes");
                }
                Lifetimes {
                    reference: one.reference.shorter(other.reference),
                    value: one.value.shorter(other.value),
                    root: None,
                }
            }
            ExprKind::AssignRef { target, value } => self.assign_ref(target, value, span),
            ExprKind::Let { local, value, body } => {
                self.declare_as(*local, value);
                self.expr(body)
            }
            ExprKind::Sequence { effects, value } => {
                self.walk_exprs(effects);
                self.expr(value)
            }
            _ => {
                let value = self.value(expr);
                self.temporary(value, span)
            }
        }
    }

    fn value(&mut self, expr: &Expr) -> Lifetime {
        match &expr.kind {
            ExprKind::InlineArraySpan(array) => self.expr(array).reference,
            ExprKind::Convert { operand, .. } => self.expr(operand).value,
            ExprKind::New { constructor, arguments } => self.construct(constructor, arguments, expr),
            ExprKind::Unary { operand, how, .. } if let Some(method) = &how.method => {
                self.operator(method, &[operand], expr)
            }
            ExprKind::Binary { left, right, how, .. } if let Some(method) = &how.method => {
                self.operator(method, &[left, right], expr)
            }
            ExprKind::Initialize { object, creation, effects } => {
                self.declare_as(*object, creation);
                self.variables[object.index()].state = State::Initializing;
                self.walk_exprs(effects);
                self.local(*object, expr.span).value
            }
            ExprKind::Conditional { condition, when_true, when_false, .. } => {
                self.expr(condition);
                self.expr(when_true).value.shorter(self.expr(when_false).value)
            }
            ExprKind::IfNotNull(test) => {
                self.declare_as(test.value, &test.operand);
                let then = self.expr(&test.then).value;
                test.otherwise.as_ref().map_or(then, |otherwise| then.shorter(self.expr(otherwise).value))
            }
            ExprKind::Switch { operand, arms } => self.switch_expression(operand, arms),
            ExprKind::Assign { target, value } | ExprKind::AssignIfNull { target, value } => {
                let place = self.target(target);
                self.assign(target, place, value)
            }
            ExprKind::Compound { target, current, value, .. } => {
                let place = self.target(target);
                self.declare(*current, place.held);
                self.assign(target, place, value).shorter(place.held.value)
            }
            ExprKind::StackAlloc { .. } => self.made_here(expr, FUNCTION, Cause::StackAlloc),
            ExprKind::SpanOf(elements) if !is_static_data(elements, expr) => {
                self.made_here(expr, self.depth, Cause::Collection)
            }
            _ => {
                self.effects(expr);
                Lifetime::UNLIMITED
            }
        }
    }

    /// Checks an expression whose own value can go anywhere.
    fn effects(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Spread(each) => self.for_each(each),
            ExprKind::Is { operand, pattern } => {
                let input = self.expr(operand);
                self.pattern(pattern, input);
            }
            ExprKind::AssignMany { targets, effects, values, .. } => {
                let places: Vec<_> = targets.iter().map(|target| self.target(target)).collect();
                self.walk_exprs(effects);
                for ((target, place), value) in targets.iter().zip(places).zip(values) {
                    self.assign(target, place, value);
                }
            }
            _ => {
                self.check_delegate(expr);
                self.walk_expr(expr);
            }
        }
    }

    fn made_here(&mut self, expr: &Expr, depth: Depth, cause: Cause) -> Lifetime {
        self.walk_expr(expr);
        Lifetime::new(depth, cause, expr.span)
    }

    fn field(&mut self, receiver: Option<&Expr>, field: &FieldRef) -> Lifetimes {
        let Some(receiver) = receiver else { return Lifetimes::UNLIMITED };
        let holder = self.expr(receiver);
        if self.scope.field_def(field.id).ref_kind != RefKind::Value {
            Lifetimes { reference: holder.value.of_member(), ..Lifetimes::UNLIMITED }
        } else if self.scope.is_value_type(&receiver.ty) {
            Lifetimes { reference: holder.reference.of_member(), ..holder }
        } else {
            Lifetimes::UNLIMITED
        }
    }

    fn switch_expression(&mut self, operand: &Expr, arms: &[SwitchArm]) -> Lifetime {
        let input = self.expr(operand);
        arms.iter().fold(Lifetime::UNLIMITED, |shortest, arm| {
            for local in &arm.locals {
                self.variables[local.index()].reference = self.depth + 1;
            }
            self.pattern(&arm.pattern, input);
            self.walk_exprs(&arm.guard);
            shortest.shorter(self.expr(&arm.value).value)
        })
    }

    fn target(&mut self, target: &Expr) -> Target {
        match &target.kind {
            ExprKind::Property(access) => self.property(access, true, target),
            ExprKind::Let { local, value, body } => {
                self.declare_as(*local, value);
                with_stack(|| self.target(body))
            }
            _ => Target::variable(self.expr(target)),
        }
    }

    fn assign(&mut self, target: &Expr, place: Target, value: &Expr) -> Lifetime {
        let stored = self.expr(value).value;
        if let Some(keeper) = place.keeper
            && !self.adopts(target, keeper, stored)
        {
            self.require(stored, keeper.value.depth);
        }
        stored
    }

    /// Lets a discard, a new variable or an object being initialised take the lifetime of what is stored in it.
    pub(super) fn adopts(&mut self, target: &Expr, place: Lifetimes, stored: Lifetime) -> bool {
        let Some(root) = place.root else { return matches!(target.kind, ExprKind::Discard) };
        let variable = &mut self.variables[root.index()];
        match variable.state {
            State::Initializing => variable.value = variable.value.max(stored.depth),
            State::Unseen if matches!(target.kind, ExprKind::Local(_)) => {
                self.declare(root, Lifetimes { value: stored, ..place })
            }
            _ => return false,
        }
        true
    }

    fn assign_ref(&mut self, target: &Expr, value: &Expr, span: Span) -> Lifetimes {
        let (mut place, referent) = (self.expr(target), self.expr(value));
        if let ExprKind::Field { receiver: Some(holder), .. } = &target.kind
            && let ExprKind::Local(id) = holder.kind
            && self.adopts(holder, self.local(id, span), referent.reference)
        {
            place.reference = referent.reference;
        }
        if referent.reference.depth > place.reference.depth {
            match referent.reference.depth {
                RETURN => self.error(9079, span, "this reference can only be returned, so it cannot be kept here"),
                _ => self.error(8374, span, "this reference does not live as long as the variable that would keep it"),
            }
        } else if self.require(referent.value, place.value.depth) && referent.value.depth < place.value.depth {
            self.error(
                9096,
                span,
                "through this reference, a short-lived value could be stored in a long-lived variable",
            );
        }
        place
    }
}

/// Whether a span's elements are part of the module.
fn is_static_data(elements: &[Expr], span: &Expr) -> bool {
    let is_number = |element: &Expr| {
        matches!(
            element.constant(),
            Some(Constant::Bool(_) | Constant::Integer(_) | Constant::F32(_) | Constant::F64(_))
        )
    };
    elements.is_empty() || span.ty.is(core::READ_ONLY_SPAN) && elements.iter().all(is_number)
}
