//! The code of each step of a pattern.

use claret_il::{Condition, Constant, Op, Type};

use super::formulas::Step;
use crate::bound::{BinaryOperator, Expr};
use crate::lowering::library::as_reference;
use crate::lowering::rewrite::operators::comparison;
use crate::lowering::rewrite::{Rewriter, line};
use crate::lowering::tree::{Node, Variable};

impl<'a> Rewriter<'_, 'a> {
    /// A `bool` for a test, and a statement for an action.
    pub(super) fn step(&mut self, step: &Step<'a>) -> Node {
        let cast = |input: &Variable, op: Op| as_reference(&self.scope, input.load()).then(op, Type::OBJECT);
        match step {
            Step::NotNull(value) => self.is_present(value.load()),
            Step::HasType(value, ty) => cast(value, Op::IsInst(ty.clone())).not_null(),
            Step::TryCast { input, output } => output.store(cast(input, Op::IsInst(output.ty.clone()))),
            Step::Cast { input, output } if input.ty.nullable_value() == Some(&output.ty) => {
                output.store(self.library.value_or_default(input.load()))
            }
            Step::Cast { input, output } => output.store(cast(input, Op::UnboxAny(output.ty.clone()))),
            Step::Compare(value, operator, constant) => self.compare_number(value, *operator, constant),
            Step::Guard(guard) => Node::sequence([line(guard.span), self.value(guard)]),
            Step::Bind(local, value) => self.variable(*local).store(value.load()),
            Step::Read { input, subject, value, output, parts } => {
                self.aliases.extend(parts.iter().cloned().chain([(*subject, input.clone())]));
                if output.ty == Type::VOID { self.effect(value) } else { output.store(self.value(value)) }
            }
            Step::Within(..) => unreachable!("a set is tested by a split"),
        }
    }

    fn compare_number(&mut self, value: &Variable, operator: BinaryOperator, constant: &'a Expr) -> Node {
        let condition = comparison(operator, false).expect("a pattern compares");
        match constant.constant() {
            Some(Constant::F32(number)) if number.is_nan() => value.load().compare(Condition::Ne, value.load()),
            Some(Constant::F64(number)) if number.is_nan() => value.load().compare(Condition::Ne, value.load()),
            Some(Constant::Decimal { .. }) => {
                let operands = [value.load(), self.value(constant)];
                self.library.call_static(&Type::DECIMAL, "Compare", operands).compare(condition, Node::int(0))
            }
            _ => value.load().compare(condition, self.value(constant)),
        }
    }
}
