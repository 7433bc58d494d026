//! `&&` and `||`.

use syntax::{BinaryOp, OperatorKind};

use super::binary::LONGEST_CHAIN;
use super::*;

impl<'a> Binder<'a> {
    /// `&&` and `||` on `bool` are associative, so a long run of one becomes a balanced tree.
    pub(super) fn bind_logical_run(&mut self, first: Operand<'a>, run: &'a [syntax::BinaryStep]) -> Operand<'a> {
        let op = run[0].op;
        let mut operands: Vec<Operand<'a>> = run.iter().map(|step| self.bind_operand(&step.right)).collect();
        let join = |binder: &mut Self, left: Operand<'a>, right: Operand<'a>| -> Operand<'a> {
            let span = left.span().to(right.span());
            binder.logical(op, left, right, span).into()
        };
        let is_plain =
            operands.iter().chain([&first]).all(|operand| operand.ty() == Some(&Type::BOOL) || operand.is_error());
        while operands.len() > LONGEST_CHAIN && is_plain {
            let mut pairs = operands.into_iter();
            operands = std::iter::from_fn(|| {
                pairs.next().map(|left| pairs.next().into_iter().fold(left, |left, right| join(self, left, right)))
            })
            .collect();
        }
        if operands.len() > syntax::MAX_NESTING as usize {
            self.diagnostics.push(Diagnostic::too_deep(first.span()));
            return error_expr(first.span()).into();
        }
        operands.into_iter().fold(first, |left, right| join(self, left, right))
    }

    fn logical(&mut self, op: BinaryOp, left: Operand<'a>, right: Operand<'a>, span: Span) -> Expr {
        let is_and = op == BinaryOp::LogicalAnd;
        let only_bool = |_: &Self| vec![Overload::new(OperatorCode::Builtin, [Type::BOOL, Type::BOOL], Type::BOOL)];
        let is_plain = [&left, &right].iter().all(|operand| operand.ty() == Some(&Type::BOOL))
            || left.is_error()
            || right.is_error();
        if !is_plain {
            match self.choose_operator(OperatorKind::Binary(op), &[&left, &right], only_bool) {
                Chosen::One(overload) if overload.code == OperatorCode::Builtin => {}
                Chosen::One(overload) => return self.user_logical(op, overload, left, right, span),
                failure => return self.report_binary(op, &failure, left, right, span),
            }
        }
        let (left, right) = (self.convert(left, &Type::BOOL), self.convert(right, &Type::BOOL));
        match (left.constant(), right.constant()) {
            (Some(Constant::Bool(left)), Some(Constant::Bool(right))) => {
                Expr::boolean(if is_and { left & right } else { left | right }, span)
            }
            _ => logical(is_and, left, right),
        }
    }

    /// `x && y` is `T.false(x) ? x : x & y`.
    fn user_logical(
        &mut self,
        op: BinaryOp,
        overload: Overload,
        left: Operand<'a>,
        right: Operand<'a>,
        span: Span,
    ) -> Expr {
        if overload.operands.iter().any(|ty| *ty != overload.result) {
            return self.fail(217, span, format!("for '{}', an operator must take and give one type", op.text()));
        }
        let left = self.convert(left, &overload.result);
        self.with_value(left, |binder, left| {
            let decides = if op == BinaryOp::LogicalAnd { OperatorKind::False } else { OperatorKind::True };
            match binder.call_truth_operator(decides, left.clone().into()) {
                Ok(is_decided) => {
                    conditional(is_decided, left.clone(), binder.apply_binary(op, overload, left.into(), right, span))
                }
                Err(_) => binder.fail(
                    218,
                    span,
                    format!(
                        "for '{}', '{}' must have 'operator true' and 'operator false'",
                        op.text(),
                        binder.display(&left.ty)
                    ),
                ),
            }
        })
    }
}
