//! Constant and relational patterns.

use super::*;
use crate::binding::conversions::{is_numeric, span_element};

impl<'a> Binder<'a> {
    pub(in crate::binding) fn constant_pattern(&mut self, operand: Operand<'a>, input: &Type) -> Matched {
        let span = operand.span();
        if !operand.is_null() && operand.constant() != Some(&Constant::Null) {
            return self.comparison(BinaryOperator::Equal, operand, input);
        }
        if self.scope.is_non_nullable_value_type(input) && !is_error(input) {
            self.error(37, span, format!("'{}' is a value type, and cannot be null", self.display(input)));
        }
        Matched::new(PatternKind::Null, input, span)
    }

    pub(super) fn bind_relational_pattern(
        &mut self,
        op: syntax::BinaryOp,
        value: &'a syntax::Expr,
        input: &Type,
        span: Span,
    ) -> Matched {
        let operator = match op {
            syntax::BinaryOp::Less => BinaryOperator::Less,
            syntax::BinaryOp::LessOrEqual => BinaryOperator::LessOrEqual,
            syntax::BinaryOp::Greater => BinaryOperator::Greater,
            _ => BinaryOperator::GreaterOrEqual,
        };
        let operand = self.bind_operand(value);
        let is_ordered = operand.ty().is_some_and(|ty| is_numeric(&self.without_enum(ty)));
        if !is_ordered && !operand.is_error() {
            self.error(8781, span, format!("a relational pattern cannot compare with '{}'", self.describe(&operand)));
            return Matched::error(span);
        }
        if operand.constant().is_some_and(|value| folding::compare(value, value).is_none()) {
            self.error(8782, span, "nothing is less or greater than NaN");
        }
        self.comparison(operator, operand, input)
    }

    /// An input whose type has constants is compared as that type. Any other must first have the constant's type.
    fn comparison(&mut self, operator: BinaryOperator, operand: Operand<'a>, input: &Type) -> Matched {
        let span = operand.span();
        if let Operand::Default(_) = operand {
            self.error(8505, span, "'default' is no pattern; write a literal, or '_' to match anything");
            return Matched::error(span);
        }
        let is_text = span_element(input) == Some(&Type::CHAR);
        let own = if is_text { &Type::STRING } else { strip_nullable(input) };
        let has_constants = *own == Type::STRING || folding::zero(&self.without_enum(own)).is_some();
        let value = if has_constants { self.convert(operand, own) } else { self.natural(operand) };
        if is_error(&value.ty) || is_error(input) {
            return Matched::error(span);
        }
        if value.constant().is_none() {
            self.error(
                9135,
                span,
                format!("expected a constant that a '{}' can be compared with", self.display(input)),
            );
            return Matched::error(span);
        }
        if !has_constants && !self.may_be(input, &value.ty) {
            let code = if self.type_converts(&value.ty, input) { 9135 } else { 29 };
            self.error(code, span, format!("a '{}' is never a '{}'", self.display(input), self.display(&value.ty)));
            return Matched::error(span);
        }
        let ty = value.ty.clone();
        let compared = Matched::new(PatternKind::Compare(operator, value), input, span);
        if is_text || ty == *input { compared } else { Matched::of_type(&ty, vec![compared.pattern], span) }
    }
}
