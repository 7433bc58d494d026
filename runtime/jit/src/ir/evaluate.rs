//! Computing instructions whose arguments are all constants.

use claret_il::{BinaryOp, Condition};

use super::{Binary, Convert, Mem, Op, Ty, Unary};

/// The bits of the result, if this operation is evaluated here. `from` is the type of the first argument.
pub fn evaluate(op: Op, ty: Ty, from: Ty, args: &[i64]) -> Option<i64> {
    match (op, args) {
        _ if matches!(ty, Ty::Vector(_)) || matches!(from, Ty::Vector(_)) => None,
        (Op::Binary(binary), &[a, b]) if ty.is_float() => float_binary(binary, ty, a, b),
        (Op::Binary(binary), &[a, b]) => integer_binary(binary, ty, a, b),
        (Op::Unary(unary), &[a]) => self::unary(unary, ty, a),
        (Op::Convert(how), &[a]) => convert(how, from, ty, a),
        (Op::Compare(condition), &[a, b]) => Some(compare(condition, from, a, b).into()),
        (Op::Overflows(checked), &[a, b]) => Some(overflows(checked, from, a, b).into()),
        _ => None,
    }
}

pub fn unsigned(ty: Ty, bits: i64) -> u64 {
    if ty == Ty::I32 { u64::from(bits as u32) } else { bits as u64 }
}

pub fn to_float(ty: Ty, bits: i64) -> f64 {
    if ty == Ty::F32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) }
}

fn from_float(ty: Ty, value: f64) -> i64 {
    if ty == Ty::F32 { (value as f32).to_bits().into() } else { value.to_bits() as i64 }
}

fn integer_binary(op: Binary, ty: Ty, a: i64, b: i64) -> Option<i64> {
    let (ua, ub, count) = (unsigned(ty, a), unsigned(ty, b), b as u32 % ty.bits());
    Some(match op {
        Binary::Add => a.wrapping_add(b),
        Binary::Sub => a.wrapping_sub(b),
        Binary::Mul => a.wrapping_mul(b),
        Binary::Div => a.checked_div(b)?,
        Binary::Rem => a.checked_rem(b)?,
        Binary::DivU => ua.checked_div(ub)? as i64,
        Binary::RemU => ua.checked_rem(ub)? as i64,
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
        Binary::Shl => a << count,
        Binary::Shr => a >> count,
        Binary::ShrU => (ua >> count) as i64,
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        _ => return None,
    })
}

/// A `float` result computed in `double` and then rounded is exact for these operations.
fn float_binary(op: Binary, ty: Ty, a: i64, b: i64) -> Option<i64> {
    let (a, b) = (to_float(ty, a), to_float(ty, b));
    let result = match op {
        Binary::Add => a + b,
        Binary::Sub => a - b,
        Binary::Mul => a * b,
        Binary::Div => a / b,
        _ => return None,
    };
    // The bits of a NaN are the processor's to choose.
    (!result.is_nan()).then(|| from_float(ty, result))
}

fn unary(op: Unary, ty: Ty, a: i64) -> Option<i64> {
    match op {
        Unary::Neg if ty.is_float() => Some(a ^ 1 << (ty.bits() - 1)),
        Unary::Neg => Some(a.wrapping_neg()),
        Unary::Not => Some(!a),
        Unary::PopCount => Some(unsigned(ty, a).count_ones().into()),
        Unary::LeadingZeros => Some((unsigned(ty, a).leading_zeros() + ty.bits() - 64).into()),
        Unary::TrailingZeros => Some(a.trailing_zeros().min(ty.bits()).into()),
        Unary::Sqrt if to_float(ty, a) >= 0.0 => Some(from_float(ty, to_float(ty, a).sqrt())),
        _ => None,
    }
}

fn convert(how: Convert, from: Ty, to: Ty, a: i64) -> Option<i64> {
    let float = to_float(from, a);
    Some(match (how, to) {
        (Convert::Narrow(Mem::I8), _) => (a as i8).into(),
        (Convert::Narrow(Mem::U8), _) => (a as u8).into(),
        (Convert::Narrow(Mem::I16), _) => (a as i16).into(),
        (Convert::Narrow(_), _) => (a as u16).into(),
        (Convert::SignExtend | Convert::Low | Convert::Bits, _) => a,
        (Convert::ZeroExtend, _) => unsigned(from, a) as i64,
        (Convert::FromSigned, Ty::F32) => (a as f32).to_bits().into(),
        (Convert::FromSigned, _) => from_float(to, a as f64),
        (Convert::FromUnsigned, Ty::F32) => (unsigned(from, a) as f32).to_bits().into(),
        (Convert::FromUnsigned, _) => from_float(to, unsigned(from, a) as f64),
        (Convert::ToSigned, Ty::I32) => (float as i32).into(),
        (Convert::ToSigned, _) => float as i64,
        (Convert::ToUnsigned, Ty::I32) => (float as u32).into(),
        (Convert::ToUnsigned, _) => float as u64 as i64,
        (Convert::ResizeFloat, _) if float.is_nan() => return None,
        (Convert::ResizeFloat, _) => from_float(to, float),
    })
}

pub fn compare(condition: Condition, ty: Ty, a: i64, b: i64) -> bool {
    use Condition::*;
    let is_un = matches!(condition, Ne | LtUn | LeUn | GtUn | GeUn);
    let order = match ty.is_float() {
        true => to_float(ty, a).partial_cmp(&to_float(ty, b)),
        false if is_un => Some(unsigned(ty, a).cmp(&unsigned(ty, b))),
        false => Some(a.cmp(&b)),
    };
    order.map_or(is_un, |order| match condition {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Lt | LtUn => order.is_lt(),
        Le | LeUn => order.is_le(),
        Gt | GtUn => order.is_gt(),
        Ge | GeUn => order.is_ge(),
    })
}

fn overflows(op: BinaryOp, ty: Ty, a: i64, b: i64) -> bool {
    let is_signed = matches!(op, BinaryOp::AddOvf | BinaryOp::SubOvf | BinaryOp::MulOvf);
    let widen = |bits: i64| if is_signed { i128::from(bits) } else { unsigned(ty, bits).into() };
    let exact = match op {
        BinaryOp::AddOvf | BinaryOp::AddOvfUn => Some(widen(a) + widen(b)),
        BinaryOp::SubOvf | BinaryOp::SubOvfUn => Some(widen(a) - widen(b)),
        _ => widen(a).checked_mul(widen(b)),
    };
    let least = if is_signed { -(1 << (ty.bits() - 1)) } else { 0 };
    exact.is_none_or(|exact| !(least..least + (1 << ty.bits())).contains(&exact))
}
