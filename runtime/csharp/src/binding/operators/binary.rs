//! Binary operators.

use syntax::{BinaryOp, OperatorKind};

use super::builtin::{is_comparison, is_shift, promoted};
use super::*;

/// A chain of operators is cut into pieces of this length, so that the tree stays shallow however long it is.
pub(super) const LONGEST_CHAIN: usize = 64;
impl<'a> Binder<'a> {
    pub fn bind_binary_chain(&mut self, first: &'a syntax::Expr, rest: &'a [syntax::BinaryStep]) -> Operand<'a> {
        let mut left = self.bind_operand(first);
        let (mut earlier, mut depth) = (Vec::new(), 0);
        for run in rest.chunk_by(|one, other| one.op == other.op && is_logical(one.op)) {
            if is_logical(run[0].op) {
                left = self.bind_logical_run(left, run);
                continue;
            }
            depth += 1;
            if depth % LONGEST_CHAIN == 0 {
                left = self.cut_chain(left, &mut earlier);
            }
            let (right, span) = (self.bind_operand(&run[0].right), first.span.to(run[0].right.span));
            left = match (left, right) {
                (
                    Operand::Interpolated { mut parts, constant: None, .. },
                    Operand::Interpolated { parts: more, .. },
                ) if run[0].op == BinaryOp::Add => {
                    parts.extend(more);
                    Operand::Interpolated { parts, constant: None, span }
                }
                (left, right) => {
                    let doubt = self.doubt_comparison(run[0].op, &left, &right, span);
                    let result = self.binary(run[0].op, left, right, span);
                    self.diagnostics.extend(doubt.filter(|doubt| doubt.holds_for(&result)).map(|doubt| doubt.warning));
                    result.into()
                }
            };
        }
        if earlier.is_empty() { left } else { sequence(earlier, self.natural(left)).into() }
    }

    /// Moves what a chain has computed so far into a temporary.
    fn cut_chain(&mut self, left: Operand<'a>, earlier: &mut Vec<Expr>) -> Operand<'a> {
        match left {
            Operand::Value(value) if !matches!(value.kind, ExprKind::Constant(_) | ExprKind::Concat(_)) => {
                self.hold_by_effect(value, earlier).into()
            }
            left => left,
        }
    }

    /// Applies an operator other than `&&` and `||`.
    pub fn binary(&mut self, op: BinaryOp, left: Operand<'a>, right: Operand<'a>, span: Span) -> Expr {
        if let Some(overload) = self.obvious_overload(op, &left, &right) {
            return self.apply_binary(op, overload, left, right, span);
        }
        if left.is_error() || right.is_error() {
            return self.failed_operator([left, right], span);
        }
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        match (&left, &right) {
            (Operand::Null(_), Operand::Null(_)) if is_equality => return Expr::boolean(op == BinaryOp::Equal, span),
            (Operand::Default(_), Operand::Default(_)) if is_equality => {
                return self.fail(8315, span, "one side must have a type");
            }
            (Operand::New(_), _) | (_, Operand::New(_)) => {
                return self.report_typeless_operand(op.text(), [left, right], span);
            }
            (Operand::Default(_), _) | (_, Operand::Default(_)) if !is_equality => {
                return self.report_typeless_operand(op.text(), [left, right], span);
            }
            (
                Operand::Value(Expr { kind: ExprKind::Utf8(first), ty, .. }),
                Operand::Value(Expr { kind: ExprKind::Utf8(second), .. }),
            ) if op == BinaryOp::Add => {
                return Expr::new(ExprKind::Utf8([&first[..], second].concat().into()), ty.clone(), span);
            }
            (Operand::Value(first), Operand::Value(second)) if self.are_unrelated_delegates(&first.ty, &second.ty) => {
                return self.report_binary(op, &Chosen::None, left, right, span);
            }
            _ if is_equality && tuples::are_tuples(&left, &right) => return self.compare_tuples(op, left, right, span),
            _ => {}
        }
        let (left, right) = match (left, right) {
            (tested, Operand::Null(_)) | (Operand::Null(_), tested)
                if is_equality && self.is_null_test(op, &tested) =>
            {
                let test = Expr { span, ..is_null(self.natural(tested)) };
                return if op == BinaryOp::Equal { test } else { not(test) };
            }
            // A method group takes the type of the delegate that it is compared with, not its natural type.
            (Operand::Value(typed), group @ Operand::Group(_)) | (group @ Operand::Group(_), Operand::Value(typed))
                if is_equality && self.symbols.is_delegate(&typed.ty) =>
            {
                let converted = self.convert(group, &typed.ty);
                let is_first = typed.span.start < converted.span.start;
                if is_first { (typed.into(), converted.into()) } else { (converted.into(), typed.into()) }
            }
            operands => operands,
        };
        match self.choose_operator(OperatorKind::Binary(op), &[&left, &right], |binder| {
            binder.builtin_binary(op, [&left, &right])
        }) {
            Chosen::One(overload) => self.apply_binary(op, overload, left, right, span),
            failure => self.report_binary(op, &failure, left, right, span),
        }
    }

    fn are_unrelated_delegates(&self, first: &Type, second: &Type) -> bool {
        self.symbols.is_delegate(first) && self.symbols.is_delegate(second) && first.id() != second.id()
    }

    /// Whether comparing an operand with `null` needs no operator, which it does unless its type declares one.
    fn is_null_test(&mut self, op: BinaryOp, operand: &Operand<'a>) -> bool {
        let Some(ty) =
            operand.ty().filter(|ty| operand.constant().is_none() && !self.scope.is_non_nullable_value_type(ty))
        else {
            return false;
        };
        self.symbols.is_delegate(ty)
            || matches!(
                self.choose_user_operator(OperatorKind::Binary(op), &[operand, &Operand::Null(operand.span())]),
                Chosen::None | Chosen::One(Overload { is_lifted: true, .. })
            )
    }

    pub(super) fn report_typeless_operand(
        &mut self,
        operator: &str,
        operands: impl IntoIterator<Item = Operand<'a>>,
        span: Span,
    ) -> Expr {
        self.error(8310, span, format!("'{operator}' needs operands that have types of their own"));
        self.failed_operator(operands, span)
    }

    pub(super) fn report_binary(
        &mut self,
        op: BinaryOp,
        failure: &Chosen,
        left: Operand<'a>,
        right: Operand<'a>,
        span: Span,
    ) -> Expr {
        // A lambda with a mistake in it fits nothing, which is no fault of the operator.
        if self.report_lambda_errors(&left) | self.report_lambda_errors(&right) {
            return self.failed_operator([left, right], span);
        }
        let (code, problem) = failure.complaint([19, 34]);
        self.error(
            code,
            span,
            format!("'{}' {problem} '{}' and '{}'", op.text(), self.describe(&left), self.describe(&right)),
        );
        self.failed_operator([left, right], span)
    }

    pub(super) fn apply_binary(
        &mut self,
        op: BinaryOp,
        overload: Overload,
        left: Operand<'a>,
        right: Operand<'a>,
        span: Span,
    ) -> Expr {
        if overload.code == OperatorCode::Concat {
            return self.concatenate([left, right], &overload.operands, span);
        }
        let (left, right) = (self.convert(left, &overload.operands[0]), self.convert(right, &overload.operands[1]));
        match overload.code {
            OperatorCode::Method(method, constrained) => {
                self.check_obsolete(MemberId::Method(method.id), span);
                let how = Box::new(Operation {
                    method: Some(method),
                    constrained,
                    checked: false,
                    lifted: overload.is_lifted,
                });
                Expr::new(
                    ExprKind::Binary { operator: operator_of(op), left: Box::new(left), right: Box::new(right), how },
                    overload.result,
                    span,
                )
            }
            OperatorCode::Invocations => {
                let delegate = Type::plain(core::DELEGATE);
                let both = [left, right].map(|value| self.convert_value(value, &delegate, false)).into();
                let joined =
                    self.call_core(&delegate, None, if op == BinaryOp::Add { "Combine" } else { "Remove" }, both, span);
                self.convert_value(joined, &overload.result, true)
            }
            _ => self.apply_builtin(op, &overload, left, right, span),
        }
    }

    /// Enums are computed in their underlying type, and converted back.
    fn apply_builtin(&mut self, op: BinaryOp, overload: &Overload, left: Expr, right: Expr, span: Span) -> Expr {
        let (operator, is_lifted) = (operator_of(op), overload.is_lifted);
        let ty = promoted(self.without_enum(strip_nullable(&overload.operands[0])));
        let operands = [ty.clone(), if is_shift(op) { Type::I32 } else { ty.clone() }];
        let left = self.convert_value(left, &nullable_if(is_lifted, ty.clone()), true);
        let right = self.convert_value(right, &nullable_if(is_lifted, operands[1].clone()), true);
        let result = if is_comparison(op) { Type::BOOL } else { nullable_if(is_lifted, ty.clone()) };
        let is_checked = self.context.checked != Some(false);
        let folded = match (left.constant(), right.constant()) {
            (Some(left), Some(right)) => folding::binary(operator, left, right, &ty, is_checked),
            _ => None,
        };
        let value = self.folded(folded, &result, span).unwrap_or_else(|| {
            let how = self.builtin_operation(OperatorKind::Binary(op), &operands, is_lifted, span);
            Expr::new(ExprKind::Binary { operator, left: Box::new(left), right: Box::new(right), how }, result, span)
        });
        self.convert_value(value, &overload.result, true)
    }
}

fn is_logical(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::LogicalAnd | BinaryOp::LogicalOr)
}

/// The bound operator for one in the source. `&&` and `||` give those that they are made of.
pub fn operator_of(op: BinaryOp) -> BinaryOperator {
    match op {
        BinaryOp::Add => BinaryOperator::Add,
        BinaryOp::Subtract => BinaryOperator::Subtract,
        BinaryOp::Multiply => BinaryOperator::Multiply,
        BinaryOp::Divide => BinaryOperator::Divide,
        BinaryOp::Remainder => BinaryOperator::Remainder,
        BinaryOp::ShiftLeft => BinaryOperator::ShiftLeft,
        BinaryOp::ShiftRight => BinaryOperator::ShiftRight,
        BinaryOp::UnsignedShiftRight => BinaryOperator::UnsignedShiftRight,
        BinaryOp::And | BinaryOp::LogicalAnd => BinaryOperator::And,
        BinaryOp::Or | BinaryOp::LogicalOr => BinaryOperator::Or,
        BinaryOp::Xor => BinaryOperator::Xor,
        BinaryOp::Equal => BinaryOperator::Equal,
        BinaryOp::NotEqual => BinaryOperator::NotEqual,
        BinaryOp::Less => BinaryOperator::Less,
        BinaryOp::LessOrEqual => BinaryOperator::LessOrEqual,
        BinaryOp::Greater => BinaryOperator::Greater,
        BinaryOp::GreaterOrEqual => BinaryOperator::GreaterOrEqual,
    }
}
