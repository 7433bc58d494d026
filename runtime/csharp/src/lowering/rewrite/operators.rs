//! Operators and conversions.

use claret_il::{BinaryOp, Condition, Metadata, MethodRef, Op, Primitive, RefKind, Type, core};

use super::Rewriter;
use crate::bound::{BinaryOperator, Conversion, Expr, Operation, UnaryOperator};
use crate::lowering::library::{Dispatch, as_reference, is_type_parameter};
use crate::lowering::tree::Node;

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn convert(&mut self, operand: &'a Expr, conversion: Conversion, ty: Type) -> Node {
        let value = self.value(operand);
        match conversion {
            Conversion::Identity if operand.ty == ty => value,
            Conversion::Identity | Conversion::Box if !is_type_parameter(&ty) => as_reference(&self.scope, value),
            Conversion::Cast if !is_type_parameter(&ty) && !self.scope.is_value_type(&ty) => {
                as_reference(&self.scope, value).then(Op::CastClass(ty.clone()), ty)
            }
            Conversion::Identity | Conversion::Box | Conversion::Cast => {
                as_reference(&self.scope, value).then(Op::UnboxAny(ty.clone()), ty)
            }
            Conversion::Numeric { checked } => {
                let [from, to] = [&operand.ty, &ty].map(|ty| self.primitive(ty).expect("a number"));
                if keeps_bits(from, to, checked) { value } else { value.then(Op::Conv { from, to, checked }, ty) }
            }
            Conversion::Wrap => self.library.wrap(value, &ty),
            Conversion::Unwrap => {
                let nullable = self.address_of_copy(value);
                self.library.call(self.library.method(&operand.ty, "get_Value", &[]), [nullable])
            }
        }
    }

    pub(super) fn unary(&mut self, operator: UnaryOperator, operand: &'a Expr, how: &Operation, ty: Type) -> Node {
        if how.lifted {
            return self.lifted_unary(operator, operand, how, ty);
        }
        match &how.method {
            Some(method) => self.user_operator(method, how, &[operand]),
            None => {
                let value = self.value(operand);
                self.apply_unary(operator, value, how)
            }
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: BinaryOperator,
        left: &'a Expr,
        right: &'a Expr,
        how: &Operation,
        ty: Type,
    ) -> Node {
        if how.lifted {
            return self.lifted_binary(operator, left, right, how, ty);
        }
        if how.method.as_ref().is_some_and(|method| self.scope.method_def(method.id).owner == core::STRING)
            && let Some(is_equal) = self.equals_short_text(left, right).or_else(|| self.equals_short_text(right, left))
        {
            return if operator == BinaryOperator::Equal { is_equal } else { is_equal.negated() };
        }
        match &how.method {
            Some(method) => self.user_operator(method, how, &[left, right]),
            None => {
                let (left, right) = (self.value(left), self.value(right));
                self.apply_binary(operator, left, right, how)
            }
        }
    }

    fn user_operator(&mut self, method: &MethodRef, how: &Operation, operands: &[&'a Expr]) -> Node {
        let params = &self.scope.symbols.method_def(method.id).params;
        let operands = operands.iter().zip(params).map(|(operand, param)| self.passed(operand, param.ref_kind));
        let operands: Vec<_> = operands.collect();
        self.library.invoke(dispatch_of(how), method.clone(), operands)
    }

    /// As [`user_operator`](Self::user_operator), for values that are no variables.
    fn apply_method(&mut self, method: &MethodRef, how: &Operation, mut operands: Vec<Node>) -> Node {
        for (operand, param) in operands.iter_mut().zip(&self.scope.symbols.method_def(method.id).params) {
            if param.ref_kind != RefKind::Value {
                *operand = self.address_of_copy(operand.take());
            }
        }
        self.library.invoke(dispatch_of(how), method.clone(), operands)
    }

    pub(super) fn apply_unary(&mut self, operator: UnaryOperator, value: Node, how: &Operation) -> Node {
        if let Some(method) = &how.method {
            return self.apply_method(method, how, vec![value]);
        }
        let ty = value.ty.clone();
        match (operator, self.primitive(&ty)) {
            (UnaryOperator::Not, _) => value.negated(),
            (UnaryOperator::Complement, _) => value.then(Op::Not, ty),
            (UnaryOperator::Negate, Some(primitive)) if how.checked && !primitive.is_float() => {
                Node::integer(0, primitive).binary(BinaryOp::SubOvf, value)
            }
            (UnaryOperator::Negate, _) => value.then(Op::Neg, ty),
            _ => value,
        }
    }

    pub(super) fn apply_binary(&mut self, operator: BinaryOperator, left: Node, right: Node, how: &Operation) -> Node {
        if let Some(method) = &how.method {
            return self.apply_method(method, how, vec![left, right]);
        }
        let Some(primitive) = self.primitive(&left.ty) else {
            let condition = comparison(operator, false).expect("references are only compared");
            return as_reference(&self.scope, left).compare(condition, as_reference(&self.scope, right));
        };
        match comparison(operator, primitive.is_unsigned()) {
            Some(condition) => left.compare(condition, right),
            None => {
                left.binary(arithmetic(operator, primitive.is_unsigned(), how.checked && !primitive.is_float()), right)
            }
        }
    }
}

fn dispatch_of(how: &Operation) -> Dispatch {
    how.constrained.clone().map_or(Dispatch::Direct, Dispatch::Constrained)
}

/// Whether a conversion leaves the value on the stack as it is.
fn keeps_bits(from: Primitive, to: Primitive, checked: bool) -> bool {
    if from.is_float() || to.is_float() || (from.size() == 8) != (to.size() == 8) {
        return from == to;
    }
    let holds_all = match (from.is_unsigned(), to.is_unsigned()) {
        (true, false) => from.size() < to.size(),
        (false, true) => false,
        _ => from.size() <= to.size(),
    };
    holds_all || !checked && to.size() >= 4
}

pub(super) fn comparison(operator: BinaryOperator, unsigned: bool) -> Option<Condition> {
    let (signed, without_sign) = match operator {
        BinaryOperator::Equal => (Condition::Eq, Condition::Eq),
        BinaryOperator::NotEqual => (Condition::Ne, Condition::Ne),
        BinaryOperator::Less => (Condition::Lt, Condition::LtUn),
        BinaryOperator::LessOrEqual => (Condition::Le, Condition::LeUn),
        BinaryOperator::Greater => (Condition::Gt, Condition::GtUn),
        BinaryOperator::GreaterOrEqual => (Condition::Ge, Condition::GeUn),
        _ => return None,
    };
    Some(if unsigned { without_sign } else { signed })
}

fn arithmetic(operator: BinaryOperator, unsigned: bool, checked: bool) -> BinaryOp {
    use BinaryOp::*;
    let (signed, without_sign) = match operator {
        BinaryOperator::Add if checked => (AddOvf, AddOvfUn),
        BinaryOperator::Subtract if checked => (SubOvf, SubOvfUn),
        BinaryOperator::Multiply if checked => (MulOvf, MulOvfUn),
        BinaryOperator::Add => (Add, Add),
        BinaryOperator::Subtract => (Sub, Sub),
        BinaryOperator::Multiply => (Mul, Mul),
        BinaryOperator::Divide => (Div, DivUn),
        BinaryOperator::Remainder => (Rem, RemUn),
        BinaryOperator::And => (And, And),
        BinaryOperator::Or => (Or, Or),
        BinaryOperator::Xor => (Xor, Xor),
        BinaryOperator::ShiftLeft => (Shl, Shl),
        BinaryOperator::ShiftRight => (Shr, ShrUn),
        BinaryOperator::UnsignedShiftRight => (ShrUn, ShrUn),
        _ => unreachable!("a comparison is no arithmetic"),
    };
    if unsigned { without_sign } else { signed }
}
