//! Divides by constants with multiplications (Granlund and Montgomery, 1994), and multiplies by some with shifts.

use crate::analysis::Cfg;
use crate::ir::*;

pub fn reduce_strength(f: &mut Function) {
    for block in Cfg::without_dominators(f).order {
        for inst in f.take_insts(block) {
            match quotient_or_remainder(f, inst).or_else(|| product(f, inst)) {
                Some(result) => f.replace(inst, result),
                None => f.append(inst),
            }
        }
    }
}

/// A shift and an addition finish sooner than a multiplication, and are often one instruction.
fn product(f: &mut Function, inst: Value) -> Option<Value> {
    let (value, factor) =
        f.with_constant(inst, Binary::Mul).filter(|&(_, factor)| f.ty(inst).is_integer() && factor > 2)?;
    let (op, power) = [(Binary::Add, factor - 1), (Binary::Sub, factor.checked_add(1)?)]
        .into_iter()
        .find(|(_, power)| power.count_ones() == 1 && power.trailing_zeros() < f.ty(inst).bits())?;
    let shifted = f.binary_with(Binary::Shl, value, power.trailing_zeros().into());
    Some(f.binary(op, shifted, value))
}

fn quotient_or_remainder(f: &mut Function, inst: Value) -> Option<Value> {
    let Op::Binary(op) = f[inst].op else { return None };
    let (dividend, divisor) = f.with_constant(inst, op).filter(|&(_, divisor)| op.divides() && divisor > 1)?;
    let quotient = match (op, f.ty(inst)) {
        (_, ty) if !ty.is_integer() => return None,
        (Binary::DivU | Binary::RemU, _) => unsigned(f, dividend, divisor as u64),
        _ => signed(f, dividend, divisor as u64),
    };
    if matches!(op, Binary::Div | Binary::DivU) {
        return Some(quotient);
    }
    let product = match f.with_constant(quotient, Binary::Shr) {
        Some((biased, _)) if divisor.count_ones() == 1 => f.binary_with(Binary::And, biased, -divisor),
        _ => f.binary_with(Binary::Mul, quotient, divisor),
    };
    Some(f.binary(Binary::Sub, dividend, product))
}

/// The least multiplier that is above `2^shift / divisor`, and whether it gives exact quotients below `2^bits`.
fn inverse(divisor: u64, shift: u32, bits: u32) -> (u128, bool) {
    let multiplier = (1_u128 << shift) / u128::from(divisor) + 1;
    (multiplier, multiplier * u128::from(divisor) - (1 << shift) <= 1 << (shift - bits))
}

fn unsigned(f: &mut Function, dividend: Value, divisor: u64) -> Value {
    let (bits, log) = (f.ty(dividend).bits(), divisor.ilog2());
    if divisor.is_power_of_two() {
        return f.binary_with(Binary::ShrU, dividend, log.into());
    }
    let ((multiplier, is_exact), wide) = (inverse(divisor, bits + log, bits), f.zero_extend(dividend));
    if bits == 32 {
        let quotient = if is_exact {
            let product = f.binary_with(Binary::Mul, wide, multiplier as i64);
            f.binary_with(Binary::ShrU, product, (32 + log).into())
        } else {
            f.binary_with(Binary::MulHighU, wide, inverse(divisor, 64, 32).0 as i64)
        };
        return f.low_half(quotient);
    }
    let high = f.binary_with(
        Binary::MulHighU,
        wide,
        if is_exact { multiplier } else { inverse(divisor, 65 + log, 64).0 } as i64,
    );
    if is_exact {
        return f.binary_with(Binary::ShrU, high, log.into());
    }
    // The multiplier has a 65th bit, whose share is added without overflow.
    let rest = f.binary(Binary::Sub, wide, high);
    let half = f.binary_with(Binary::ShrU, rest, 1);
    let sum = f.binary(Binary::Add, half, high);
    f.binary_with(Binary::ShrU, sum, log.into())
}

fn signed(f: &mut Function, dividend: Value, divisor: u64) -> Value {
    let (bits, log) = (f.ty(dividend).bits(), divisor.ilog2());
    let sign = f.binary_with(Binary::Shr, dividend, (bits - 1).into());
    if divisor.is_power_of_two() {
        let bias = f.binary_with(Binary::ShrU, sign, (bits - log).into());
        let biased = f.binary(Binary::Add, dividend, bias);
        return f.binary_with(Binary::Shr, biased, log.into());
    }
    let multiplier = inverse(divisor, bits + log, bits - 1).0 as i64;
    let floor = if bits == 32 {
        let wide = f.sign_extend(dividend);
        let product = f.binary_with(Binary::Mul, wide, multiplier);
        let shifted = f.binary_with(Binary::Shr, product, (32 + log).into());
        f.low_half(shifted)
    } else {
        // The multiplier's top bit makes it look negative, which takes the dividend off the product once.
        let high = f.binary_with(Binary::MulHigh, dividend, multiplier);
        let high = f.binary(Binary::Add, high, dividend);
        f.binary_with(Binary::Shr, high, log.into())
    };
    f.binary(Binary::Sub, floor, sign)
}
