//! `==` and `!=` on tuples, which evaluate both sides in full and then compare element by element.

use syntax::BinaryOp;

use super::*;
use crate::symbols::is_tuple;

/// Whether two operands are compared as tuples. `default` takes the type of the other side.
pub fn are_tuples(left: &Operand, right: &Operand) -> bool {
    let is_one = |operand: &Operand| {
        matches!(operand, Operand::Tuple { .. }) || operand.ty().is_some_and(|ty| is_tuple(strip_nullable(ty)))
    };
    let is_default = |operand: &Operand| matches!(operand, Operand::Default(_));
    (is_one(left) || is_default(left)) && (is_one(right) || is_default(right))
}

impl<'a> Binder<'a> {
    pub(super) fn compare_tuples(&mut self, op: BinaryOp, left: Operand<'a>, right: Operand<'a>, span: Span) -> Expr {
        let mut temporaries = Vec::new();
        let (left, right) = (self.hold(left, &mut temporaries), self.hold(right, &mut temporaries));
        let comparison = Expr { span, ..self.compare_held(op, left, right, span) };
        temporaries.into_iter().rfold(comparison, |body, (local, value)| body.with_temporary(local, value))
    }

    /// Moves each value that is not constant into a temporary.
    fn hold(&mut self, operand: Operand<'a>, temporaries: &mut Vec<(LocalId, Expr)>) -> Operand<'a> {
        match operand {
            Operand::Tuple { elements, names, span, .. } => Operand::tuple(
                with_stack(|| elements.into_iter().map(|element| self.hold(element, temporaries)).collect()),
                names,
                span,
            ),
            operand if operand.ty().is_none() || operand.constant().is_some() => operand,
            operand => {
                let value = self.natural(operand);
                let (local, span) = (self.temporary(value.ty.clone(), value.span), value.span);
                temporaries.push((local, value));
                self.local_expr(local, span).into()
            }
        }
    }

    fn compare_held(&mut self, op: BinaryOp, left: Operand<'a>, right: Operand<'a>, span: Span) -> Expr {
        let is_equal = op == BinaryOp::Equal;
        if !are_tuples(&left, &right) || matches!((&left, &right), (Operand::Default(_), Operand::Default(_))) {
            let result = self.binary(op, left, right, span);
            return self.convert_to_condition(result.into());
        }
        match (left, right) {
            (Operand::Default(_), other) | (other, Operand::Default(_)) => match other.ty().cloned() {
                Some(ty) => self.compare_tuples(op, other, Operand::of_type(ty, span), span),
                None => self.fail(8315, span, "one side must have a type"),
            },
            (Operand::Value(left), right) if left.ty.is(core::NULLABLE) => {
                let when_null = match &right {
                    Operand::Value(right) if right.ty.is(core::NULLABLE) && is_equal => is_null(right.clone()),
                    Operand::Value(right) if right.ty.is(core::NULLABLE) => not(is_null(right.clone())),
                    _ => Expr::boolean(!is_equal, span),
                };
                self.if_not_null(
                    left,
                    |binder, left| binder.compare_held(op, left.into(), right, span),
                    Some(when_null),
                )
            }
            (left, Operand::Value(right)) if right.ty.is(core::NULLABLE) => self.if_not_null(
                right,
                |binder, right| binder.compare_held(op, left, right.into(), span),
                Some(Expr::boolean(!is_equal, span)),
            ),
            (left, right) => {
                let (left, right) = (self.elements_of(left), self.elements_of(right));
                if left.len() != right.len() {
                    return self.fail(
                        8384,
                        span,
                        format!("a tuple of {} elements cannot be compared with one of {}", left.len(), right.len()),
                    );
                }
                let comparisons = left
                    .into_iter()
                    .zip(right)
                    .map(|(left, right)| with_stack(|| self.compare_held(op, left, right, span)));
                comparisons.reduce(|all, next| logical(is_equal, all, next)).unwrap_or_else(|| error_expr(span))
            }
        }
    }

    fn elements_of(&mut self, tuple: Operand<'a>) -> Vec<Operand<'a>> {
        match tuple {
            Operand::Tuple { elements, .. } => elements,
            tuple => {
                let tuple = self.natural(tuple);
                self.tuple_parts(&tuple).into_iter().map(Operand::from).collect()
            }
        }
    }
}
