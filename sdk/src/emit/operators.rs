//! Operators and casts, with Rust's meaning.

use std::marker::PhantomData;

use claret_il::{BinaryOp, Condition, Op, Primitive, Type};

use super::constants::underlying;
use super::{AnyVar, Builder, Var, fault};
use crate::{Error, Plain, Result};

/// An operator with two operands. On a `#[managed]` struct it calls the struct's own operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    /// `-`.
    Negate,
    /// `!`, on a `bool` or on the bits of an integer.
    Not,
}

impl Binary {
    fn method_name(self) -> &'static str {
        const NAMES: [&str; 16] = [
            "op_Addition",
            "op_Subtraction",
            "op_Multiply",
            "op_Division",
            "op_Modulus",
            "op_BitwiseAnd",
            "op_BitwiseOr",
            "op_ExclusiveOr",
            "op_LeftShift",
            "op_RightShift",
            "op_Equality",
            "op_Inequality",
            "op_LessThan",
            "op_LessThanOrEqual",
            "op_GreaterThan",
            "op_GreaterThanOrEqual",
        ];
        NAMES[self as usize]
    }

    fn condition(self, is_unsigned: bool) -> Option<Condition> {
        let (signed, unsigned) = match self {
            Binary::Equal => (Condition::Eq, Condition::Eq),
            Binary::NotEqual => (Condition::Ne, Condition::Ne),
            Binary::Less => (Condition::Lt, Condition::LtUn),
            Binary::LessOrEqual => (Condition::Le, Condition::LeUn),
            Binary::Greater => (Condition::Gt, Condition::GtUn),
            Binary::GreaterOrEqual => (Condition::Ge, Condition::GeUn),
            _ => return None,
        };
        Some(if is_unsigned { unsigned } else { signed })
    }

    fn instruction(self, is_unsigned: bool, is_checked: bool) -> BinaryOp {
        use BinaryOp::*;
        let (plain, plain_unsigned, checked, checked_unsigned) = match self {
            Binary::Add => (Add, Add, AddOvf, AddOvfUn),
            Binary::Subtract => (Sub, Sub, SubOvf, SubOvfUn),
            Binary::Multiply => (Mul, Mul, MulOvf, MulOvfUn),
            Binary::Divide => (Div, DivUn, Div, DivUn),
            Binary::Remainder => (Rem, RemUn, Rem, RemUn),
            Binary::ShiftLeft => (Shl, Shl, Shl, Shl),
            Binary::ShiftRight => (Shr, ShrUn, Shr, ShrUn),
            Binary::And => (And, And, And, And),
            Binary::Or => (Or, Or, Or, Or),
            _ => (Xor, Xor, Xor, Xor),
        };
        [[plain, plain_unsigned], [checked, checked_unsigned]][usize::from(is_checked)][usize::from(is_unsigned)]
    }
}

impl Builder<'_, '_> {
    /// Applies an arithmetic or bitwise operator.
    pub fn binary<T: Plain>(&mut self, operator: Binary, left: Var<T>, right: Var<T>) -> Var<T> {
        self.binary_as(operator, left, right, PhantomData)
    }

    /// Applies a comparison.
    pub fn compare<T: Plain>(&mut self, operator: Binary, left: Var<T>, right: Var<T>) -> Var<bool> {
        self.binary_as(operator, left, right, PhantomData)
    }

    /// Applies `-` or `!`.
    pub fn unary<T: Plain>(&mut self, operator: Unary, operand: Var<T>) -> Var<T> {
        self.unary_as(operator, operand, PhantomData)
    }

    /// Converts a number, `bool` or enum to a number, as `as` does.
    pub fn cast<From: Plain, To: Plain>(&mut self, value: Var<From>) -> Var<To> {
        self.attempt(|builder| <To as Plain>::resolve(builder.resolver).and_then(|to| builder.convert(value.0, to)))
    }

    #[doc(hidden)]
    pub fn binary_as<L, R, T: Plain>(
        &mut self,
        operator: Binary,
        left: Var<L>,
        right: Var<R>,
        _: PhantomData<T>,
    ) -> Var<T> {
        self.attempt(|builder| builder.apply(operator, left.0, right.0, builder.checks_overflow))
    }

    #[doc(hidden)]
    pub fn unary_as<Operand, T: Plain>(&mut self, operator: Unary, operand: Var<Operand>, _: PhantomData<T>) -> Var<T> {
        self.attempt(|builder| builder.apply_unary(operator, operand.0))
    }

    pub(super) fn primitive_of(&self, var: AnyVar) -> Result<Option<Primitive>> {
        Ok(underlying(&self.get(var)?.ty, self.resolver))
    }

    pub(super) fn apply(&mut self, operator: Binary, left: AnyVar, right: AnyVar, is_checked: bool) -> Result<AnyVar> {
        let (Some(primitive), Some(_)) = (self.primitive_of(left)?, self.primitive_of(right)?) else {
            return self.call_operator(operator.method_name(), &[left, right]);
        };
        let (ty, is_unsigned, is_checked) =
            (self.get(left)?.ty, primitive.is_unsigned(), is_checked && !primitive.is_float());
        let is_shift = matches!(operator, Binary::ShiftLeft | Binary::ShiftRight);
        let right = if is_shift { self.shift_count(right, primitive, is_checked)? } else { right };
        if operator == Binary::Remainder && !is_unsigned && !primitive.is_float() && primitive.size() < 4 {
            // Rust refuses the remainder of a division that overflows.
            self.apply(Binary::Divide, left, right, true)?;
        }
        self.load(left)?;
        self.load_as(right, &if is_shift { Type::I32 } else { ty.clone() })?;
        if let Some(condition) = operator.condition(is_unsigned) {
            self.code.emit(Op::Compare(condition));
            return Ok(self.result(Type::BOOL));
        }
        let is_logical = matches!(operator, Binary::And | Binary::Or | Binary::Xor);
        if ty.primitive().is_none() || (ty == Type::BOOL && !is_logical) {
            return Err(Error::binding(format!("`{}` has no operator {operator:?}", self.resolver.display(&ty))));
        }
        self.code.emit(Op::Binary(operator.instruction(is_unsigned, is_checked)));
        self.narrow(primitive, operator == Binary::Divide || (is_checked && !is_shift));
        Ok(self.result(ty))
    }

    /// Brings the 32-bit result of an operation on a narrower integer back into its range.
    fn narrow(&mut self, primitive: Primitive, checked: bool) {
        if primitive.size() < 4 && primitive != Primitive::Bool {
            let from = if primitive.is_unsigned() { Primitive::U32 } else { Primitive::I32 };
            self.code.emit(Op::Conv { from, to: primitive, checked });
        }
    }

    /// Rust refuses a count that is not below the width, or else takes it modulo the width.
    fn shift_count(&mut self, count: AnyVar, shifted: Primitive, is_checked: bool) -> Result<AnyVar> {
        let (width, wide) = (8 * shifted.size(), self.convert(count, Type::U64)?);
        if is_checked {
            let (fits, overflow) = (self.code.label(), fault("Overflow", self.resolver)?);
            self.load(wide)?;
            self.code.emit(Op::LdcI8(width.into())).branch_if(Condition::LtUn, fits).emit(overflow).place(fits);
        }
        let narrow = self.convert(wide, Type::I32)?;
        self.load(narrow)?;
        self.code.emit(Op::LdcI4(width as i32 - 1)).emit(Op::Binary(BinaryOp::And));
        Ok(self.result(Type::I32))
    }

    pub(super) fn apply_unary(&mut self, operator: Unary, operand: AnyVar) -> Result<AnyVar> {
        let ty = self.get(operand)?.ty;
        let Some(primitive) = ty.primitive() else {
            return self.call_operator(
                if operator == Unary::Negate { "op_UnaryNegation" } else { "op_LogicalNot" },
                &[operand],
            );
        };
        if operator == Unary::Negate && !primitive.is_float() {
            let zero = self.integer(0, primitive)?;
            return self.apply(Binary::Subtract, zero, operand, self.checks_overflow);
        }
        self.load(operand)?;
        match operator {
            Unary::Negate => self.code.emit(Op::Neg),
            Unary::Not if primitive == Primitive::Bool => self.code.emit(Op::LdcI4(0)).emit(Op::Compare(Condition::Eq)),
            Unary::Not => self.code.emit(Op::Not),
        };
        self.narrow(primitive, false);
        Ok(self.result(ty))
    }

    pub(super) fn convert(&mut self, value: AnyVar, ty: Type) -> Result<AnyVar> {
        let to = ty.primitive().filter(|&to| to != Primitive::Bool);
        let (Some(from), Some(to)) = (self.primitive_of(value)?, to) else {
            return Err(Error::binding(format!("`as` cannot make a `{}` of this", self.resolver.display(&ty))));
        };
        if from.is_float() && to.size() < 4 {
            // Rust saturates at the narrow type's own bounds.
            let bits = 8 * to.size();
            let (low, high) =
                if to.is_unsigned() { (0, (1 << bits) - 1) } else { (-(1 << (bits - 1)), (1 << (bits - 1)) - 1) };
            let (low, high) = (self.integer(low, Primitive::I32)?, self.integer(high, Primitive::I32)?);
            let whole = self.convert(value, Type::I32)?;
            let raised = self.extremum(Binary::Greater, whole, low)?;
            return self.extremum(Binary::Less, raised, high).and_then(|clamped| self.convert(clamped, ty));
        }
        self.load(value)?;
        self.code.emit(Op::Conv {
            from: if from == Primitive::Bool { Primitive::U8 } else { from },
            to,
            checked: false,
        });
        Ok(self.result(ty))
    }

    pub(super) fn integer(&mut self, value: i32, to: Primitive) -> Result<AnyVar> {
        self.code.emit(Op::LdcI4(value));
        let value = self.result(Type::I32);
        self.convert(value, to.ty())
    }

    /// Adds one to an integer that is known not to be the greatest.
    pub(super) fn increment(&mut self, counter: AnyVar) -> Result<()> {
        let primitive = self.primitive_of(counter)?.ok_or_else(|| Error::binding("only an integer can count"))?;
        let one = self.integer(1, primitive)?;
        self.apply(Binary::Add, counter, one, false).and_then(|next| self.store(counter, next))
    }

    /// The first value, unless the second compares so with it or the first is NaN.
    pub(super) fn extremum(&mut self, comparison: Binary, first: AnyVar, second: AnyVar) -> Result<AnyVar> {
        let beats = self.apply(comparison, second, first, false)?;
        let is_nan = self.apply(Binary::NotEqual, first, first, false)?;
        let takes_second = self.apply(Binary::Or, beats, is_nan, false)?;
        self.replaced_if(takes_second, first, |_| Ok(second))
    }

    /// A value; or, if a condition holds, another that is only then computed.
    pub(super) fn replaced_if(
        &mut self,
        condition: AnyVar,
        value: AnyVar,
        other: impl FnOnce(&mut Self) -> Result<AnyVar>,
    ) -> Result<AnyVar> {
        let (result, done) = (self.load(value).map(|ty| self.result(ty))?, self.code.label());
        self.load_as(condition, &Type::BOOL)?;
        self.code.branch_if_false(done);
        other(self).and_then(|other| self.store(result, other))?;
        self.code.place(done);
        Ok(result)
    }
}
