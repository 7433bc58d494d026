//! Lifted operators, and tests for null.

use claret_il::{BinaryOp, Condition, Type};

use super::Rewriter;
use super::operators::comparison;
use super::places::Access;
use crate::bound::{BinaryOperator, Conversion, Expr, ExprKind, IfNotNull, Operation, UnaryOperator};
use crate::lowering::library::{as_reference, is_type_parameter};
use crate::lowering::tree::Node;

/// An operand of a lifted operator, already evaluated. Both nodes can be used any number of times.
struct Optional {
    has_value: Node,
    /// Zero if there is none.
    value: Node,
}

impl<'a> Rewriter<'_, 'a> {
    /// Whether a reference, `T?` or type parameter is not null.
    pub(super) fn is_present(&self, value: Node) -> Node {
        match value.ty.nullable_value() {
            Some(_) => self.library.has_value(value),
            None if self.scope.is_value_type(&value.ty) => Node::sequence([value.dropped(), Node::bool(true)]),
            None => as_reference(&self.scope, value).not_null(),
        }
    }

    pub(super) fn if_not_null(&mut self, test: &'a IfNotNull, ty: Type, is_used: bool) -> Node {
        let IfNotNull { operand, value, then, otherwise } = test;
        let mut code = Vec::new();
        let mut unwrap = Vec::new();
        let tested = if operand.ty.nullable_value().is_some() {
            let nullable = self.value(operand);
            let nullable = self.unit.hold(nullable, &mut code);
            unwrap.push(self.variable(*value).store(self.library.value_or_default(nullable.load())));
            nullable.load()
        } else if is_type_parameter(&operand.ty) && !self.scope.is_reference_type(&operand.ty) && otherwise.is_none() {
            // It may be a struct, and `?.` then calls it in place.
            let address = self.receiver_address(operand, Access::Mutate, true);
            let address = self.unit.hold(address, &mut code);
            self.aliases.insert(*value, address.clone());
            address.load().dereferenced()
        } else {
            code.push(self.bind_temporary(*value, operand));
            self.variable(*value).load()
        };
        let is_used = is_used && ty != Type::VOID;
        let then = self.value_if(is_used, then).after(unwrap);
        let otherwise = match otherwise {
            Some(otherwise) => self.value_if(is_used, otherwise),
            None if is_used => self.default_value(ty),
            None => Node::nothing(),
        };
        Node::conditional(self.is_present(tested), then, otherwise).after(code)
    }

    fn optional(&mut self, operand: &'a Expr, effects: &mut Vec<Node>) -> Optional {
        if let ExprKind::Convert { operand, conversion: Conversion::Wrap } = &operand.kind {
            let value = self.value(operand);
            return Optional { has_value: Node::bool(true), value: self.unit.keep(value, effects) };
        }
        let nullable = self.value(operand);
        let nullable = self.unit.keep(nullable, effects);
        Optional { has_value: self.library.has_value(nullable.clone()), value: self.library.value_or_default(nullable) }
    }

    fn wrapped_if(&self, has_value: Node, value: Node, ty: Type) -> Node {
        Node::conditional(has_value, self.library.wrap(value, &ty), Node::default(ty))
    }

    pub(super) fn lifted_unary(
        &mut self,
        operator: UnaryOperator,
        operand: &'a Expr,
        how: &Operation,
        ty: Type,
    ) -> Node {
        let mut effects = Vec::new();
        let Optional { has_value, value } = self.optional(operand, &mut effects);
        let result = self.apply_unary(operator, value, how);
        self.wrapped_if(has_value, result, ty).after(effects)
    }

    pub(super) fn lifted_binary(
        &mut self,
        operator: BinaryOperator,
        left: &'a Expr,
        right: &'a Expr,
        how: &Operation,
        ty: Type,
    ) -> Node {
        let mut effects = Vec::new();
        let (left, right) = (self.optional(left, &mut effects), self.optional(right, &mut effects));
        let is_logic = how.method.is_none() && left.value.ty == Type::BOOL;
        let both = left.has_value.clone().and(right.has_value.clone());
        let result = self.apply_binary(operator, left.value.clone(), right.value.clone(), how);
        let lifted = match operator {
            BinaryOperator::Equal => {
                Node::conditional(both, result, left.has_value.compare(Condition::Eq, right.has_value))
            }
            BinaryOperator::NotEqual => {
                Node::conditional(both, result, left.has_value.compare(Condition::Ne, right.has_value))
            }
            // One `false` decides `&`, and one `true` decides `|`.
            BinaryOperator::And if is_logic => {
                let is_false = |side: Optional| side.has_value.binary(BinaryOp::And, side.value.negated());
                self.wrapped_if(both.or(is_false(left)).or(is_false(right)), result, ty)
            }
            BinaryOperator::Or if is_logic => self.wrapped_if(both.or(result.clone()), result, ty),
            _ if comparison(operator, false).is_some() => both.and(result),
            _ => self.wrapped_if(both, result, ty),
        };
        lifted.after(effects)
    }
}
