//! Expressions that assign differently when they are true and when they are false, or null and not null.

use claret_il::{Constant, Type};

use super::*;

impl<'a> Flow<'a> {
    /// Walks a condition. Goes on in the state where it is true, and gives the state where it is false. For an
    /// expression that is not a `bool`, the two are alike.
    pub(super) fn branch(&mut self, expr: &'a Expr) -> State {
        with_stack(|| match &expr.kind {
            ExprKind::Constant(Constant::Bool(true)) => State::unreachable(),
            ExprKind::Constant(Constant::Bool(false)) => self.leave(),
            ExprKind::Unary { operator: UnaryOperator::Not, operand, how } if how.method.is_none() && !how.lifted => {
                let when_false = self.branch(operand);
                self.negate_if(true, when_false)
            }
            ExprKind::Logical { is_and, left, right } => {
                let when_false = self.branch(left);
                let decided = self.negate_if(!is_and, when_false);
                let when_false = self.branch(right);
                let same_way = self.negate_if(!is_and, when_false).joined(&decided);
                self.negate_if(!is_and, same_way)
            }
            ExprKind::Conditional { condition, when_true, when_false, .. } => {
                let otherwise = self.branch(condition);
                self.either(when_true, otherwise, Some(when_false))
            }
            ExprKind::IfNotNull(test) => {
                let when_null = self.branch_on_null(&test.operand);
                self.either(&test.then, when_null, test.otherwise.as_ref())
            }
            ExprKind::Binary {
                operator: operator @ (BinaryOperator::Equal | BinaryOperator::NotEqual),
                left,
                right,
                how,
            } if how.method.is_none() || how.lifted || left.ty == Type::STRING => {
                let when_unequal = self.equality(left, right);
                self.negate_if(*operator == BinaryOperator::NotEqual, when_unequal)
            }
            ExprKind::Is { operand, pattern } => self.is_pattern(operand, pattern),
            ExprKind::Switch { operand, arms } => self.switch_expression(operand, arms),
            ExprKind::Let { value, body, .. } => {
                self.expr(value);
                self.branch(body)
            }
            ExprKind::Convert { operand, conversion: Conversion::Identity } => self.branch(operand),
            _ => {
                self.expr(expr);
                self.state.clone()
            }
        })
    }

    /// Branches on the condition of a statement. Only a constant one makes either way unreachable.
    pub(super) fn condition(&mut self, expr: &'a Expr) -> State {
        let is_reachable = self.state.is_reachable;
        let mut when_false = self.branch(expr);
        self.state.is_reachable = is_reachable && expr.constant() != Some(&Constant::Bool(false));
        when_false.is_reachable = is_reachable && expr.constant() != Some(&Constant::Bool(true));
        when_false
    }

    /// Exchanges the present state with the other one of a branch.
    fn negate_if(&mut self, negate: bool, other: State) -> State {
        if negate { std::mem::replace(&mut self.state, other) } else { other }
    }

    /// Branches on `first` from the present state, and on `second` from another.
    fn either(&mut self, first: &'a Expr, other: State, second: Option<&'a Expr>) -> State {
        let first_false = self.branch(first);
        let first_true = std::mem::replace(&mut self.state, other);
        let second_false = match second {
            Some(second) => self.branch(second),
            None => self.state.clone(),
        };
        self.state.join(&first_true);
        second_false.joined(&first_false)
    }

    /// Goes on in the state where a value is not null, and gives the state where it may be. They differ for `a?.b`.
    fn branch_on_null(&mut self, expr: &'a Expr) -> State {
        with_stack(|| match &expr.kind {
            ExprKind::Convert { operand, .. } => self.branch_on_null(operand),
            ExprKind::IfNotNull(test) if test.otherwise.is_none() => {
                let when_null = self.branch_on_null(&test.operand);
                self.branch_on_null(&test.then).joined(&when_null)
            }
            _ => {
                self.expr(expr);
                self.state.clone()
            }
        })
    }

    fn equality(&mut self, left: &'a Expr, right: &'a Expr) -> State {
        let (tested, fixed) = if known_value(left).is_some() { (right, left) } else { (left, right) };
        match known_value(fixed) {
            Some(Constant::Bool(value)) if tested.ty == Type::BOOL => {
                let when_false = self.branch(tested);
                self.negate_if(!value, when_false)
            }
            Some(constant) => {
                let when_null = self.branch_on_null(tested);
                self.negate_if(*constant == Constant::Null, when_null)
            }
            None if matches!(right.kind, ExprKind::Convert { conversion: Conversion::Wrap, .. }) => {
                let when_null = self.branch_on_null(left);
                self.either(right, State::unreachable(), None).joined(&when_null)
            }
            None => {
                self.expr(left);
                self.expr(right);
                self.state.clone()
            }
        }
    }

    fn is_pattern(&mut self, operand: &'a Expr, mut pattern: &'a Pattern) -> State {
        let mut is_negated = false;
        while let PatternKind::Not(inner) = &pattern.kind {
            (pattern, is_negated) = (inner, !is_negated);
        }
        let unmatched = match &pattern.kind {
            PatternKind::Compare(BinaryOperator::Equal, value) if operand.ty == Type::BOOL => {
                self.equality(operand, value)
            }
            _ if self.always_matches(pattern, &operand.ty) => {
                self.expr(operand);
                State::unreachable()
            }
            _ => {
                let when_null = self.branch_on_null(operand);
                self.negate_if(matches_null(pattern), when_null)
            }
        };
        self.bind_variables(pattern);
        self.negate_if(is_negated, unmatched)
    }

    fn always_matches(&self, pattern: &Pattern, input: &Type) -> bool {
        match &pattern.kind {
            PatternKind::Any | PatternKind::Bind(_) => true,
            PatternKind::Type { ty, then } => {
                let is_never_null = input.nullable_value().is_none()
                    && self.body.as_ref().is_some_and(|(_, variables)| variables.is_struct(input));
                ty == input && is_never_null && self.always_matches(then, ty)
            }
            PatternKind::Part { then, value, .. } => self.always_matches(then, &value.ty),
            PatternKind::And(all) => all.iter().all(|part| self.always_matches(part, input)),
            _ => false,
        }
    }

    fn bind_variables(&mut self, pattern: &Pattern) {
        with_stack(|| match &pattern.kind {
            PatternKind::Any | PatternKind::Null | PatternKind::Compare(..) => {}
            PatternKind::Bind(local) => self.assign_whole(*local),
            PatternKind::Type { then, .. } | PatternKind::Part { then, .. } | PatternKind::Not(then) => {
                self.bind_variables(then)
            }
            PatternKind::Deconstruct { parts, .. } => parts.iter().for_each(|(_, part)| self.bind_variables(part)),
            PatternKind::And(all) | PatternKind::Or(all) => all.iter().for_each(|part| self.bind_variables(part)),
        });
    }

    /// Goes on in the state where a case of a `switch` is taken. `unmatched` is the state in which cases are tried.
    pub(super) fn try_case(
        &mut self,
        operand: &Expr,
        pattern: &Pattern,
        guard: Option<&'a Expr>,
        unmatched: &mut State,
    ) {
        let matches = match (&pattern.kind, operand.constant()) {
            (
                PatternKind::Compare(BinaryOperator::Equal, value),
                Some(known @ (Constant::Integer(_) | Constant::Bool(_) | Constant::String(_))),
            ) => value.constant().map(|value| value == known),
            _ => None,
        };
        self.state = if matches == Some(false) { State::unreachable() } else { unmatched.clone() };
        self.bind_variables(pattern);
        match guard {
            Some(guard) => drop(self.condition(guard)),
            None if matches == Some(true) => *unmatched = State::unreachable(),
            None => {}
        }
    }

    fn switch_expression(&mut self, operand: &'a Expr, arms: &'a [SwitchArm]) -> State {
        self.expr(operand);
        let mut unmatched = self.leave();
        let (mut when_true, mut when_false) = (State::unreachable(), State::unreachable());
        when_true.is_reachable = unmatched.is_reachable;
        for arm in arms {
            self.try_case(operand, &arm.pattern, arm.guard.as_ref(), &mut unmatched);
            when_false.join(&self.branch(&arm.value));
            when_true.join(&self.state);
        }
        self.state = when_true;
        when_false
    }
}

/// The constant that an operand is, perhaps as a `T?` or boxed.
fn known_value(expr: &Expr) -> Option<&Constant> {
    match &expr.kind {
        ExprKind::Convert { operand, .. } => operand.constant(),
        ExprKind::Default if expr.ty.nullable_value().is_some() => Some(&Constant::Null),
        _ => expr.constant(),
    }
}

fn matches_null(pattern: &Pattern) -> bool {
    with_stack(|| match &pattern.kind {
        PatternKind::Any | PatternKind::Bind(_) | PatternKind::Null => true,
        PatternKind::Not(inner) => !matches_null(inner),
        PatternKind::And(all) => all.iter().all(matches_null),
        PatternKind::Or(any) => any.iter().any(matches_null),
        _ => false,
    })
}
