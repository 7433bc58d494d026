//! Arithmetic on constants, with the results that the same operations have at run time.

use std::cmp::Ordering;

use claret_il::{Constant, Decimal, Primitive, Type};

use crate::bound::{BinaryOperator, UnaryOperator};

/// Why an operation on constants has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldError {
    Overflow,
    DecimalOverflow,
    DivisionByZero,
}

/// `None` if the operation is not one that constants allow.
pub type Folded = Option<Result<Constant, FoldError>>;

/// The least and greatest values of an integer type. A constant `nint` must mean the same on 32-bit machines.
pub fn integer_range(ty: Primitive) -> (i128, i128) {
    let bits = if matches!(ty, Primitive::ISize | Primitive::USize) { 32 } else { ty.size() * 8 };
    if ty.is_unsigned() { (0, (1 << bits) - 1) } else { (-(1 << (bits - 1)), (1 << (bits - 1)) - 1) }
}

pub fn fits(value: i128, ty: Primitive) -> bool {
    let (least, greatest) = integer_range(ty);
    (least..=greatest).contains(&value)
}

/// The default value of a type that has constants. Enums are given as their underlying types.
pub fn zero(ty: &Type) -> Option<Constant> {
    Some(match ty.primitive() {
        Some(Primitive::Bool) => Constant::Bool(false),
        Some(Primitive::F32) => Constant::F32(0.0),
        Some(Primitive::F64) => Constant::F64(0.0),
        Some(_) => Constant::Integer(0),
        None if *ty == Type::DECIMAL => from_decimal(Decimal::default()),
        None => return None,
    })
}

fn narrow(value: i128, ty: Primitive, checked: bool) -> Folded {
    if fits(value, ty) {
        return Some(Ok(Constant::Integer(value)));
    }
    if matches!(ty, Primitive::ISize | Primitive::USize) {
        return None;
    }
    let (least, greatest) = integer_range(ty);
    let wrapped = value.wrapping_sub(least).rem_euclid(greatest - least + 1) + least;
    Some(if checked { Err(FoldError::Overflow) } else { Ok(Constant::Integer(wrapped)) })
}

fn to_decimal(value: &Constant) -> Option<Decimal> {
    match *value {
        Constant::Decimal { negative, mantissa, scale } => {
            Some(Decimal { negative, magnitude: mantissa, scale: scale.into() })
        }
        Constant::Integer(value) => Decimal::from_integer(value),
        Constant::F32(value) => Decimal::from_float(value.into(), 7),
        Constant::F64(value) => Decimal::from_float(value, 15),
        _ => None,
    }
}

fn from_decimal(value: Decimal) -> Constant {
    Constant::Decimal { negative: value.negative, mantissa: value.magnitude, scale: value.scale as u8 }
}

/// Converts a number to a primitive or to `decimal`.
pub fn convert(value: &Constant, to: &Type, checked: bool) -> Folded {
    let Some(to) = to.primitive() else {
        return Some(to_decimal(value).map(from_decimal).ok_or(FoldError::DecimalOverflow));
    };
    let float = match *value {
        Constant::Integer(value) if to == Primitive::F32 => return Some(Ok(Constant::F32(value as f32))),
        Constant::Integer(value) if to == Primitive::F64 => value as f64,
        Constant::Integer(value) => return narrow(value, to, checked),
        Constant::F32(value) => value.into(),
        Constant::F64(value) => value,
        Constant::Decimal { .. } if to.is_float() => to_decimal(value)?.to_double(),
        Constant::Decimal { .. } => {
            let whole = to_decimal(value)?.whole();
            return Some(narrow(whole, to, true)?.map_err(|_| FoldError::DecimalOverflow));
        }
        _ => return None,
    };
    match to {
        Primitive::F32 => Some(Ok(Constant::F32(float as f32))),
        Primitive::F64 => Some(Ok(Constant::F64(float))),
        _ if float.is_finite() && fits(float as i128, to) => Some(Ok(Constant::Integer(float as i128))),
        Primitive::ISize | Primitive::USize => None,
        _ if checked => Some(Err(FoldError::Overflow)),
        // The language leaves this value open, and Roslyn's constant is zero.
        _ => Some(Ok(Constant::Integer(0))),
    }
}

/// Applies a built-in operator to an operand of type `ty`.
pub fn unary(operator: UnaryOperator, value: &Constant, ty: &Type, checked: bool) -> Folded {
    Some(Ok(match (operator, value) {
        (UnaryOperator::Plus, _) => value.clone(),
        (UnaryOperator::Not, Constant::Bool(value)) => Constant::Bool(!value),
        (UnaryOperator::Negate, Constant::Integer(value)) => return narrow(-value, ty.primitive()?, checked),
        (UnaryOperator::Negate, Constant::F32(value)) => Constant::F32(-value),
        (UnaryOperator::Negate, Constant::F64(value)) => Constant::F64(-value),
        (UnaryOperator::Negate, Constant::Decimal { .. }) => from_decimal(to_decimal(value)?.negated()),
        (UnaryOperator::Complement, Constant::Integer(value)) => return narrow(!value, ty.primitive()?, false),
        _ => return None,
    }))
}

/// Applies a built-in operator to operands of type `ty`.
pub fn binary(operator: BinaryOperator, left: &Constant, right: &Constant, ty: &Type, checked: bool) -> Folded {
    use BinaryOperator::*;
    let ordering = compare(left, right);
    let truth = match (operator, left, right) {
        (Equal, ..) => ordering == Some(Ordering::Equal),
        (NotEqual, ..) => ordering != Some(Ordering::Equal),
        (Less, ..) => ordering.is_some_and(Ordering::is_lt),
        (LessOrEqual, ..) => ordering.is_some_and(Ordering::is_le),
        (Greater, ..) => ordering.is_some_and(Ordering::is_gt),
        (GreaterOrEqual, ..) => ordering.is_some_and(Ordering::is_ge),
        (And, Constant::Bool(left), Constant::Bool(right)) => left & right,
        (Or, Constant::Bool(left), Constant::Bool(right)) => left | right,
        (Xor, Constant::Bool(left), Constant::Bool(right)) => left ^ right,
        (_, Constant::Integer(left), Constant::Integer(right)) => {
            return integer(operator, *left, *right, ty.primitive()?, checked);
        }
        (_, Constant::F32(left), Constant::F32(right)) => {
            return Some(Ok(Constant::F32(float(operator, (*left).into(), (*right).into())? as f32)));
        }
        (_, Constant::F64(left), Constant::F64(right)) => {
            return Some(Ok(Constant::F64(float(operator, *left, *right)?)));
        }
        (_, Constant::Decimal { .. }, _) => return decimal(operator, to_decimal(left)?, to_decimal(right)?),
        _ => return None,
    };
    Some(Ok(Constant::Bool(truth)))
}

/// Orders two constants of one type. A NaN is unordered, and so is null against a string.
pub fn compare(left: &Constant, right: &Constant) -> Option<Ordering> {
    match (left, right) {
        (Constant::Null, Constant::Null) => Some(Ordering::Equal),
        (Constant::Bool(left), Constant::Bool(right)) => left.partial_cmp(right),
        (Constant::Integer(left), Constant::Integer(right)) => left.partial_cmp(right),
        (Constant::F32(left), Constant::F32(right)) => left.partial_cmp(right),
        (Constant::F64(left), Constant::F64(right)) => left.partial_cmp(right),
        (Constant::String(left), Constant::String(right)) => left.partial_cmp(right),
        (Constant::Decimal { .. }, Constant::Decimal { .. }) => Some(to_decimal(left)?.compare(to_decimal(right)?)),
        _ => None,
    }
}

fn integer(operator: BinaryOperator, left: i128, right: i128, ty: Primitive, checked: bool) -> Folded {
    use BinaryOperator::*;
    let bits = ty.size() * 8;
    let count = right as u32 & (bits - 1);
    let (value, checked) = match operator {
        Add => (left + right, checked),
        Subtract => (left - right, checked),
        // Only a product of two `ulong`s can wrap here, and it then turns negative, which is out of range too.
        Multiply => (left.wrapping_mul(right), checked),
        Divide | Remainder if right == 0 => return Some(Err(FoldError::DivisionByZero)),
        Divide => (left / right, checked),
        Remainder => (left % right, false),
        And => (left & right, false),
        Or => (left | right, false),
        Xor => (left ^ right, false),
        ShiftLeft => (left << count, false),
        ShiftRight => (left >> count, false),
        UnsignedShiftRight => ((left & ((1 << bits) - 1)) >> count, false),
        _ => return None,
    };
    narrow(value, ty, checked)
}

/// A `double` is wide enough that rounding its result to `float` gives the `float` operation's result.
fn float(operator: BinaryOperator, left: f64, right: f64) -> Option<f64> {
    Some(match operator {
        BinaryOperator::Add => left + right,
        BinaryOperator::Subtract => left - right,
        BinaryOperator::Multiply => left * right,
        BinaryOperator::Divide => left / right,
        BinaryOperator::Remainder => left % right,
        _ => return None,
    })
}

fn decimal(operator: BinaryOperator, left: Decimal, right: Decimal) -> Folded {
    let result = match operator {
        BinaryOperator::Divide | BinaryOperator::Remainder if right.magnitude == 0 => {
            return Some(Err(FoldError::DivisionByZero));
        }
        BinaryOperator::Add => left.checked_add(right),
        BinaryOperator::Subtract => left.checked_add(right.negated()),
        BinaryOperator::Multiply => left.checked_mul(right),
        BinaryOperator::Divide => left.checked_div(right),
        BinaryOperator::Remainder => left.checked_rem(right),
        _ => return None,
    };
    Some(result.map(from_decimal).ok_or(FoldError::DecimalOverflow))
}
