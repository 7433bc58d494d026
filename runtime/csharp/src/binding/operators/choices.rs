//! Operators that evaluate only some of their operands: `?:`, `??`, `?.`, and the type of a switch expression.

use super::*;

impl<'a> Binder<'a> {
    pub fn bind_conditional(
        &mut self,
        condition: &'a syntax::Expr,
        when_true: &'a syntax::Expr,
        when_false: &'a syntax::Expr,
        span: Span,
    ) -> Operand<'a> {
        let condition = self.bind_condition(condition);
        match (&when_true.kind, &when_false.kind) {
            (syntax::ExprKind::Ref(first), syntax::ExprKind::Ref(second)) => {
                return self.bind_ref_conditional(condition, [first, second], span).into();
            }
            (syntax::ExprKind::Ref(_), _) | (_, syntax::ExprKind::Ref(_)) => {
                return self.fail(8326, span, "either both branches are 'ref', or neither is").into();
            }
            _ => {}
        }
        let values = vec![self.bind_operand_or_throw(when_true), self.bind_operand_or_throw(when_false)];
        let mut fits = |own: usize| values[own].ty().is_some_and(|ty| self.converts(&values[1 - own], ty));
        let candidates: Vec<&Operand> = [0, 1].into_iter().filter(|own| fits(*own)).map(|own| &values[own]).collect();
        let ty = self.best_common_type(&candidates);

        let choice = Operand::Choice(Box::new(Choice { selector: Selector::Condition(condition), values, ty, span }));
        // Unlike a switch expression, one that has a type of its own is never converted value by value.
        if choice.ty().is_some() { self.natural(choice).into() } else { choice }
    }

    fn bind_ref_conditional(&mut self, condition: Expr, branches: [&'a syntax::Expr; 2], span: Span) -> Expr {
        let [when_true, when_false] = branches.map(|branch| Box::new(self.bind_variable(branch, RefKind::RefReadonly)));
        let ty = when_true.ty.clone();
        if ty != when_false.ty && !is_error(&ty) && !is_error(&when_false.ty) {
            return self.fail(
                8327,
                when_false.span,
                format!("this variable must be exactly a '{}', as the other branch is", self.display(&ty)),
            );
        }
        Expr::new(
            ExprKind::Conditional { condition: Box::new(condition), when_true, when_false, is_ref: true },
            ty,
            span,
        )
    }

    /// A switch expression, which has a type of its own if all its arms convert to the best of theirs.
    pub fn switch_operand(&mut self, operand: Expr, arms: Vec<PendingArm<'a>>, span: Span) -> Operand<'a> {
        let (heads, values): (Vec<_>, Vec<_>) =
            arms.into_iter().map(|arm| ((arm.locals, arm.pattern, arm.guard), arm.value)).unzip();
        let best = self.best_common_type(&values.iter().collect::<Vec<_>>());
        let ty = best.filter(|ty| values.iter().all(|value| self.converts(value, ty)));
        Operand::Choice(Box::new(Choice { selector: Selector::Switch(operand, heads), values, ty, span }))
    }

    /// Converts each value of a conditional or switch expression.
    pub fn convert_choice(&mut self, Choice { selector, values, span, .. }: Choice<'a>, to: &Type) -> Expr {
        let mut values = values.into_iter().map(|value| self.convert(value, to));
        let mut next = || values.next().unwrap_or_else(|| error_expr(span));
        let kind = match selector {
            Selector::Switch(operand, heads) => {
                let arms = heads
                    .into_iter()
                    .map(|(locals, pattern, guard)| SwitchArm { locals, pattern, guard, value: next() })
                    .collect();
                ExprKind::Switch { operand: Box::new(operand), arms }
            }
            Selector::Condition(condition) => {
                let (when_true, when_false) = (next(), next());
                match (condition.constant(), when_true.constant().zip(when_false.constant())) {
                    (Some(Constant::Bool(truth)), Some((first, second))) => {
                        ExprKind::Constant(if *truth { first } else { second }.clone())
                    }
                    _ => conditional(condition, when_true, when_false).kind,
                }
            }
        };
        Expr::new(kind, to.clone(), span)
    }

    pub fn bind_coalesce(&mut self, left: &'a syntax::Expr, right: &'a syntax::Expr, span: Span) -> Expr {
        let (left, right) = (self.bind_operand(left), self.bind_operand_or_throw(right));
        if left.is_error() || right.is_error() {
            return self.failed_operator([left, right], span);
        }
        let Some(ty) = self.coalesced_type(&left, &right) else { return self.report_coalesce("??", left, right, span) };
        let left = if left.ty().is_some() { self.natural(left) } else { self.convert(left, &ty) };
        let otherwise = Some(self.convert(right, &ty));
        Expr { span, ..self.if_not_null(left, |binder, value| binder.convert(value.into(), &ty), otherwise) }
    }

    fn coalesced_type(&mut self, left: &Operand<'a>, right: &Operand<'a>) -> Option<Type> {
        let Some(own) = left.ty() else {
            return right
                .ty()
                .filter(|ty| {
                    self.scope.accepts_null(ty) && !matches!(left, Operand::Default(_)) && self.converts(left, ty)
                })
                .cloned();
        };
        if self.scope.is_non_nullable_value_type(own) {
            return None;
        }
        let present = strip_nullable(own);
        let of_left = [present, own].into_iter().find(|ty| self.converts(right, ty));
        of_left.or_else(|| right.ty().filter(|ty| self.type_converts(present, ty))).cloned()
    }

    pub(super) fn report_coalesce(
        &mut self,
        operator: &str,
        left: Operand<'a>,
        right: Operand<'a>,
        span: Span,
    ) -> Expr {
        self.error(
            19,
            span,
            format!("'{operator}' cannot be applied to '{}' and '{}'", self.describe(&left), self.describe(&right)),
        );
        self.failed_operator([left, right], span)
    }

    /// `receiver?.access`. Where the value is dropped, it need not have a nullable form.
    pub fn bind_conditional_access(
        &mut self,
        receiver: &'a syntax::Expr,
        access: &'a syntax::Expr,
        is_dropped: bool,
        span: Span,
    ) -> Expr {
        let meaning = self.bind_meaning(receiver, false);
        let receiver = self.bind_receiver(meaning);
        if self.scope.is_non_nullable_value_type(&receiver.ty) {
            return self.fail(
                23,
                span,
                format!("'?' cannot be applied to '{}', which is never null", self.display(&receiver.ty)),
            );
        }
        let then = |binder: &mut Self, value: Expr| {
            let ExprKind::Local(local) = value.kind else { return value };
            let context = Context { conditional_receiver: Some(local), ..binder.context };
            binder.in_context(context, |binder| binder.bind_accessed(access, is_dropped))
        };
        Expr { span, ..self.if_not_null(receiver, then, None) }
    }

    fn bind_accessed(&mut self, access: &'a syntax::Expr, is_dropped: bool) -> Expr {
        let value = match &access.kind {
            syntax::ExprKind::ConditionalAccess { receiver, access: inner } => {
                with_stack(|| self.bind_conditional_access(receiver, inner, is_dropped, access.span))
            }
            syntax::ExprKind::Increment { .. } => {
                return self.fail(1059, access.span, "'?.' gives no variable to increment or decrement");
            }
            _ => match self.bind_operand(access) {
                Operand::Group(group) => {
                    return self.fail(8978, group.span, "a method cannot be made nullable; did you mean to call it?");
                }
                operand => self.natural(operand),
            },
        };
        let (ty, span) = (value.ty.clone(), value.span);
        if ty == Type::VOID || self.scope.accepts_null(&ty) {
            value
        } else if self.scope.is_value_type(&ty) && !self.scope.is_ref_struct(&ty) {
            value.converted(Conversion::Wrap, nullable_of(ty))
        } else if is_dropped {
            sequence(vec![value], Expr::new(ExprKind::Omitted(None), Type::VOID, span))
        } else {
            self.fail(8978, span, format!("'{}' cannot be made nullable", self.display(&ty)))
        }
    }
}
