//! Unary operators, `++` and `--`.

use syntax::{BinaryOp, OperatorKind, UnaryOp};

use super::builtin::promoted;
use super::*;
use crate::binding::conversions::is_numeric;

impl<'a> Binder<'a> {
    pub fn bind_unary(&mut self, op: UnaryOp, operand: &'a syntax::Expr, span: Span) -> Expr {
        let operand = self.bind_operand(operand);
        if operand.is_error() {
            return self.failed_operator([operand], span);
        }
        if matches!(operand, Operand::Null(_) | Operand::Default(_) | Operand::New(_)) {
            return self.report_typeless_operand(op.text(), [operand], span);
        }
        let kind = OperatorKind::Unary(op);
        let overload = match self.choose_operator(kind, &[&operand], |binder| binder.builtin_unary(op, &operand)) {
            Chosen::One(overload) => overload,
            failure => return self.report_unary(op.text(), &failure, operand, span),
        };
        let operator = match op {
            UnaryOp::Plus => UnaryOperator::Plus,
            UnaryOp::Negate => UnaryOperator::Negate,
            UnaryOp::Not => UnaryOperator::Not,
            UnaryOp::Complement => UnaryOperator::Complement,
        };
        self.apply_unary(kind, operator, overload, operand, span)
    }

    fn apply_unary(
        &mut self,
        kind: OperatorKind,
        operator: UnaryOperator,
        overload: Overload,
        operand: Operand<'a>,
        span: Span,
    ) -> Expr {
        let (operand, lifted) = (self.convert(operand, &overload.operands[0]), overload.is_lifted);
        if let OperatorCode::Method(method, constrained) = overload.code {
            self.check_obsolete(MemberId::Method(method.id), span);
            let how = Box::new(Operation { method: Some(method), constrained, checked: false, lifted });
            return Expr::new(ExprKind::Unary { operator, operand: Box::new(operand), how }, overload.result, span);
        }
        let ty = promoted(self.without_enum(strip_nullable(&overload.result)));
        let operand = self.convert_value(operand, &nullable_if(lifted, ty.clone()), true);
        let folded = operand
            .constant()
            .and_then(|value| folding::unary(operator, value, &ty, self.context.checked != Some(false)));
        let value = self.folded(folded, &ty, span).unwrap_or_else(|| {
            let (how, ty) = (self.builtin_operation(kind, &[ty], lifted, span), operand.ty.clone());
            Expr::new(ExprKind::Unary { operator, operand: Box::new(operand), how }, ty, span)
        });
        // The complement of a narrow enum has bits that the enum lacks.
        self.in_checked(false, |binder| binder.convert_value(value, &overload.result, true))
    }

    fn report_unary(&mut self, operator: &str, failure: &Chosen, operand: Operand<'a>, span: Span) -> Expr {
        let (code, problem) = failure.complaint([23, 35]);
        self.error(code, span, format!("'{operator}' {problem} '{}'", self.describe(&operand)));
        self.failed_operator([operand], span)
    }

    pub fn bind_increment(
        &mut self,
        operand: &'a syntax::Expr,
        is_decrement: bool,
        is_postfix: bool,
        span: Span,
    ) -> Expr {
        let target = self.bind_target(operand);
        let in_place = if is_decrement { OperatorKind::DecrementAssign } else { OperatorKind::IncrementAssign };
        let kind = if is_decrement { OperatorKind::Decrement } else { OperatorKind::Increment };
        // A postfix operator yields the old value, which only a static operator leaves alone.
        let prefers_static = is_postfix
            && !matches!(self.choose_user_operator(kind, &[&Operand::of_type(target.ty.clone(), span)]), Chosen::None);
        let target = match if prefers_static {
            Err(Box::new((target, Vec::new())))
        } else {
            self.call_in_place_operator(in_place, target, Vec::new(), span)
        } {
            Ok(call) => return call,
            Err(unused) => unused.0,
        };
        if matches!(target.kind, ExprKind::Convert { conversion: Conversion::Cast, .. })
            && self.scope.is_value_type(&target.ty)
        {
            return self.fail(445, operand.span, "unboxing makes a copy, so changing that would change nothing");
        }
        if !matches!(target.kind, ExprKind::Property(_) | ExprKind::Let { .. } | ExprKind::Field { .. })
            && !self.is_variable(&target)
        {
            return self.fail(
                1059,
                operand.span,
                "only a variable, property or indexer can be incremented or decremented",
            );
        }
        self.modify(target, is_postfix, span, |binder, current| binder.incremented(current, kind, span))
    }

    fn incremented(&mut self, current: Expr, kind: OperatorKind, span: Span) -> Expr {
        let (ty, current) = (current.ty.clone(), Operand::from(current));
        let (text, operator, op) = match kind {
            OperatorKind::Decrement => ("--", UnaryOperator::Decrement, BinaryOp::Subtract),
            _ => ("++", UnaryOperator::Increment, BinaryOp::Add),
        };
        let is_number = is_numeric(&self.without_enum(strip_nullable(&ty)));
        let chosen = if is_number {
            Chosen::None
        } else {
            self.choose_operator(kind, &[&current], |binder| binder.builtin_unary(UnaryOp::Plus, &current))
        };
        match chosen {
            Chosen::One(overload @ Overload { code: OperatorCode::Method(..), .. }) => {
                let value = self.apply_unary(kind, operator, overload, current, span);
                self.convert(value.into(), &ty)
            }
            Chosen::None | Chosen::Ambiguous { .. } if !is_number => self.report_unary(text, &chosen, current, span),
            _ => {
                let value = self.binary(op, current, Expr::int(1, span).into(), span);
                self.convert_explicitly(value.into(), &ty)
            }
        }
    }
}
