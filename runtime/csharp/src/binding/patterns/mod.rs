//! Patterns, and the `is` and `switch` expressions that apply them.

mod constants;
mod coverage;
mod formulas;
mod gaps;
mod structures;

pub(super) use coverage::Case;
pub(super) use formulas::ValueKey;

use super::*;
use crate::syntax::{Designation, PatternKind as Syntax};

/// A bound pattern, and the type that a value which matches it is known to have.
pub(super) struct Matched {
    pub pattern: Pattern,
    narrowed: Type,
}

impl Matched {
    fn new(kind: PatternKind, narrowed: &Type, span: Span) -> Self {
        Self { pattern: Pattern { kind, span }, narrowed: narrowed.clone() }
    }

    /// Stands for a mistake that has been reported.
    fn error(span: Span) -> Self {
        Self::new(PatternKind::Any, &ERROR_TYPE, span)
    }

    /// Matches a value that is a `ty` and not null, and as that matches all of `parts`.
    fn of_type(ty: &Type, mut parts: Vec<Pattern>, span: Span) -> Self {
        let then = match parts.len() {
            0 => Pattern { kind: PatternKind::Any, span },
            1 => parts.swap_remove(0),
            _ => Pattern { kind: PatternKind::And(parts), span },
        };
        Self::new(PatternKind::Type { ty: ty.clone(), then: Box::new(then) }, ty, span)
    }
}

/// What a dotted name in a pattern turns out to be.
enum TypeOrValue<'a> {
    Type(Type),
    Value(Operand<'a>),
}

impl<'a> Binder<'a> {
    pub fn bind_is(&mut self, operand: &'a syntax::Expr, pattern: &'a syntax::Pattern, span: Span) -> Expr {
        let tested_type = match &pattern.kind {
            Syntax::Type { ty, designation: None } => Some(self.bind_type(ty)),
            Syntax::Constant(name) => self.try_bind_type(name),
            _ => None,
        };
        let operand = match self.bind_operand(operand) {
            Operand::Null(span) if tested_type.is_some() => self.default_value(Type::OBJECT, span),
            Operand::Value(call) if tested_type.is_some() && call.ty == Type::VOID => {
                self.warn(184, span, "a call that returns nothing has no type");
                return sequence(vec![call], Expr::boolean(false, span));
            }
            operand => self.pattern_input(operand),
        };
        let pattern = match tested_type {
            Some(ty) => self.type_test(&operand.ty, strip_nullable(&ty), pattern.span),
            None => self.bind_is_pattern(pattern, &operand.ty),
        };
        Expr::new(ExprKind::Is { operand: Box::new(operand), pattern: Box::new(pattern) }, Type::BOOL, span)
    }

    /// `x is T`, which is older than patterns and may test for a type that `x` can never have.
    fn type_test(&mut self, input: &Type, ty: &Type, span: Span) -> Pattern {
        if self.scope.is_non_nullable_value_type(input) && self.scope.is_subtype(input, ty) && !is_error(input) {
            self.warn(183, span, format!("a '{}' is always a '{}'", self.display(input), self.display(ty)));
        }
        if self.may_be(input, ty) {
            return Matched::of_type(ty, Vec::new(), span).pattern;
        }
        self.warn(184, span, format!("a '{}' is never a '{}'", self.display(input), self.display(ty)));
        Pattern { kind: PatternKind::Not(Box::new(Pattern { kind: PatternKind::Any, span })), span }
    }

    fn bind_is_pattern(&mut self, syntax: &'a syntax::Pattern, input: &Type) -> Pattern {
        let errors_before = self.diagnostics.len();
        let pattern = self.bind_under_negations(syntax, input);
        let is_simple = matches!(pattern.kind, PatternKind::Null | PatternKind::Compare(BinaryOperator::Equal, _));
        if !is_simple
            && !self.has_errors_since(errors_before)
            && !self.coverage(input, &[Case::new(&pattern, None)], false).unreachable.is_empty()
        {
            self.error(8518, syntax.span, format!("no value of type '{}' can match this pattern", self.display(input)));
        }
        pattern
    }

    /// `x is not T y` may declare, since `y` is assigned when the whole is false.
    fn bind_under_negations(&mut self, syntax: &'a syntax::Pattern, input: &Type) -> Pattern {
        with_stack(|| match &syntax.kind {
            Syntax::Parenthesized(inner) => self.bind_under_negations(inner, input),
            Syntax::Not(inner) => {
                Pattern { kind: PatternKind::Not(Box::new(self.bind_under_negations(inner, input))), span: syntax.span }
            }
            _ => self.bind_outer_pattern(syntax, input),
        })
    }

    pub fn bind_switch_expression(
        &mut self,
        operand: &'a syntax::Expr,
        arms: &'a [syntax::SwitchArm],
        span: Span,
    ) -> Operand<'a> {
        let operand = self.bind_pattern_input(operand);
        let errors_before = self.diagnostics.len();
        let bind_arm = |arm: &'a syntax::SwitchArm| {
            let ((pattern, guard, value), locals) = self.in_scope(|binder| {
                let pattern = binder.bind_outer_pattern(&arm.pattern, &operand.ty);
                let guard = arm.guard.as_ref().map(|guard| binder.bind_condition(guard));
                (pattern, guard, binder.bind_operand_or_throw(&arm.value))
            });
            PendingArm { locals, pattern, guard, value }
        };
        let arms: Vec<PendingArm> = arms.iter().map(bind_arm).collect();
        if !self.has_errors_since(errors_before) {
            let cases: Vec<Case> = arms.iter().map(|arm| Case::new(&arm.pattern, arm.guard.as_ref())).collect();
            let coverage = self.coverage(&operand.ty, &cases, true);
            for span in coverage.unreachable {
                self.error(8510, span, "this arm is never taken: earlier arms cover it, or nothing matches it");
            }
            self.diagnostics.extend(coverage.gap.map(|gap| gap.warning(operand.span)));
        }
        self.switch_operand(operand, arms, span)
    }

    pub(super) fn bind_pattern_input(&mut self, input: &'a syntax::Expr) -> Expr {
        let operand = self.bind_operand(input);
        self.pattern_input(operand)
    }

    fn pattern_input(&mut self, operand: Operand<'a>) -> Expr {
        match &operand {
            Operand::Group(_) | Operand::Lambda(..) => self.fail(837, operand.span(), "a function has no type to test"),
            _ if operand.is_null() || operand.ty() == Some(&Type::VOID) => self.fail(
                8117,
                operand.span(),
                format!("a pattern needs a value to match, not '{}'", self.describe(&operand)),
            ),
            _ => self.natural(operand),
        }
    }

    /// The whole pattern of a label or an arm.
    pub(super) fn bind_outer_pattern(&mut self, pattern: &'a syntax::Pattern, input: &Type) -> Pattern {
        self.bind_pattern(pattern, input, true).pattern
    }

    /// Variables cannot be declared where a match would leave them unassigned: under `not` and `or`.
    fn bind_pattern(&mut self, pattern: &'a syntax::Pattern, input: &Type, may_declare: bool) -> Matched {
        let span = pattern.span;
        with_stack(|| match &pattern.kind {
            Syntax::Error => Matched::error(span),
            Syntax::Discard => Matched::new(PatternKind::Any, input, span),
            Syntax::Parenthesized(inner) => self.bind_pattern(inner, input, may_declare),
            Syntax::Constant(value) => match self.bind_type_or_value(value) {
                TypeOrValue::Type(ty) => Matched::of_type(&self.check_pattern_type(input, ty, span), Vec::new(), span),
                TypeOrValue::Value(operand) => self.constant_pattern(operand, input),
            },
            Syntax::Relational { op, value } => self.bind_relational_pattern(*op, value, input, span),
            Syntax::Type { ty, designation } => {
                let ty = self.bind_pattern_type(ty, input);
                Matched::of_type(
                    &ty,
                    self.bind_designation(designation.as_ref(), &ty, may_declare).into_iter().collect(),
                    span,
                )
            }
            Syntax::Var(designation) => {
                Matched { pattern: self.bind_var_pattern(designation, input, may_declare), narrowed: input.clone() }
            }
            Syntax::Recursive { ty, positional, properties, designation } => {
                let ty =
                    ty.as_ref().map_or_else(|| strip_nullable(input).clone(), |ty| self.bind_pattern_type(ty, input));
                let mut parts = positional
                    .as_ref()
                    .map(|parts| self.bind_positional(parts, &ty, may_declare, span))
                    .unwrap_or_default();
                parts.extend(
                    properties
                        .iter()
                        .flatten()
                        .map(|part| self.bind_property(&part.path, &part.pattern, &ty, may_declare)),
                );
                parts.extend(self.bind_designation(designation.as_ref(), &ty, may_declare));
                Matched::of_type(&ty, parts, span)
            }
            Syntax::List { elements, designation } => {
                let ty = strip_nullable(input);
                let mut parts = self.bind_list(elements, ty, may_declare, span);
                parts.extend(self.bind_designation(designation.as_ref(), ty, may_declare));
                Matched::of_type(ty, parts, span)
            }
            Syntax::Slice(inner) => {
                self.error(8980, span, "'..' can stand only directly in a list pattern, and only once");
                inner
                    .as_ref()
                    .map_or_else(|| Matched::error(span), |inner| self.bind_pattern(inner, &ERROR_TYPE, may_declare))
            }
            Syntax::Not(inner) => {
                Matched::new(PatternKind::Not(Box::new(self.bind_pattern(inner, input, false).pattern)), input, span)
            }
            Syntax::And(parts) => self.bind_conjunction(parts, input, may_declare, span),
            Syntax::Or(parts) => self.bind_disjunction(parts, input, span),
        })
    }

    /// Each part sees the input as the type that the parts before it have narrowed it to.
    fn bind_conjunction(
        &mut self,
        parts: &'a [syntax::Pattern],
        input: &Type,
        may_declare: bool,
        span: Span,
    ) -> Matched {
        let mut ty = input.clone();
        let bind = |part| {
            let Matched { pattern, narrowed } = self.bind_pattern(part, &ty, may_declare);
            let seen_as = std::mem::replace(&mut ty, narrowed);
            if seen_as == *input { pattern } else { Matched::of_type(&seen_as, vec![pattern], part.span).pattern }
        };
        let parts = parts.iter().map(bind).collect();
        Matched::new(PatternKind::And(parts), &ty, span)
    }

    fn bind_disjunction(&mut self, parts: &'a [syntax::Pattern], input: &Type, span: Span) -> Matched {
        let bound = parts.iter().map(|part| self.bind_pattern(part, input, false));
        let (parts, types): (Vec<Pattern>, Vec<Type>) = bound.map(|part| (part.pattern, part.narrowed)).unzip();
        let widest = types.iter().reduce(|widest, ty| if self.scope.is_subtype(widest, ty) { ty } else { widest });
        let common = widest.filter(|widest| types.iter().all(|ty| self.scope.is_subtype(ty, widest)));
        Matched::new(PatternKind::Or(parts), common.unwrap_or(input), span)
    }

    /// A constant wins over a type of the same name.
    fn bind_type_or_value(&mut self, expr: &'a syntax::Expr) -> TypeOrValue<'a> {
        match self.try_bind_type(expr) {
            Some(ty) => match self.attempt(|binder| binder.bind_operand(expr)) {
                Some(operand) if operand.constant().is_some() => TypeOrValue::Value(operand),
                _ => TypeOrValue::Type(ty),
            },
            None => TypeOrValue::Value(self.bind_operand(expr)),
        }
    }

    fn bind_pattern_type(&mut self, syntax: &syntax::TypeSyntax, input: &Type) -> Type {
        let ty = self.bind_type(syntax);
        if matches!(syntax.kind, syntax::TypeKind::Nullable(_)) || ty.nullable_value().is_some() {
            return self.fail(8116, syntax.span, "a pattern never matches null, so its type cannot be nullable").ty;
        }
        self.check_pattern_type(input, ty, syntax.span)
    }

    fn check_pattern_type(&mut self, input: &Type, ty: Type, span: Span) -> Type {
        if self.symbols.is_static_class(&ty) {
            self.error(723, span, format!("'{}' is a static class, so no value has that type", self.display(&ty)));
        } else if !self.may_be(input, &ty) {
            self.error(
                8121,
                span,
                format!("a '{}' can never match a pattern of type '{}'", self.display(input), self.display(&ty)),
            );
        }
        ty
    }

    /// Whether a value of one static type can be of another at run time.
    fn may_be(&mut self, input: &Type, ty: &Type) -> bool {
        let input = strip_nullable(input);
        if input == ty || is_error(input) || is_error(ty) {
            return true;
        }
        if self.scope.is_ref_struct(input) || self.scope.is_ref_struct(ty) {
            return false;
        }
        self.scope.is_subtype(input, ty)
            || input.is_open()
            || ty.is_open()
            || self.scope.is_reference_type(input) && self.has_standard_explicit(input, ty)
    }

    fn bind_designation(&mut self, designation: Option<&Designation>, ty: &Type, may_declare: bool) -> Option<Pattern> {
        let Designation::Variable(name) = designation? else { return None };
        if !may_declare {
            self.error(8780, name.span, "a variable cannot be declared under 'not' or 'or'");
        }
        let local = self.declare_local(name, ty.clone(), RefKind::Value, LocalKind::Variable);
        Some(Pattern { kind: PatternKind::Bind(local), span: name.span })
    }

    fn bind_var_pattern(&mut self, designation: &Designation, input: &Type, may_declare: bool) -> Pattern {
        let span = designation.span();
        let Designation::Tuple(parts, _) = designation else {
            return self
                .bind_designation(Some(designation), input, may_declare)
                .unwrap_or(Pattern { kind: PatternKind::Any, span });
        };
        let ty = strip_nullable(input);
        let parts = self.match_by_position(ty, parts.len(), span, |binder, position, ty, _| {
            with_stack(|| binder.bind_var_pattern(&parts[position], ty, may_declare))
        });
        Matched::of_type(ty, parts, span).pattern
    }
}
