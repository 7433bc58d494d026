//! The arithmetic and text of a `BigInteger` that does not fit 64 bits.

use dashu_int::ops::{BitTest, Gcd};
use dashu_int::{IBig, Sign, UBig};

use super::digits::Digits;
use super::parse::{self, Failure, Styles};
use super::standard_format;
use super::symbols::Symbols;
use super::value::Value;
use crate::natives::prelude::{Array, Outcome, Text, Thread};

/// Only the greatest common divisor can be interrupted, so the size of a number bounds the time of all else.
const MOST_BITS: usize = 1 << 23;
const MOST_DIGITS: i64 = MOST_BITS as i64 * 3 / 10;
/// Up to this size, the quadratic time of a greatest common divisor is a few milliseconds.
const QUICK_GCD_BITS: usize = 1 << 16;
/// About how many times its own size a number needs outside the heap, to be multiplied, divided or put in decimal.
const SCRATCH_FACTOR: usize = 32;

fn read(magnitude: &[u64], sign: i32) -> IBig {
    IBig::from_parts(if sign < 0 { Sign::Negative } else { Sign::Positive }, UBig::from_words(magnitude))
}

fn answer(value: IBig, sign: &mut i32) -> Option<Array<u64>> {
    let (value_sign, magnitude) = value.into_parts();
    *sign = if value_sign == Sign::Negative { -1 } else { 1 };
    (magnitude.bit_len() <= MOST_BITS).then(|| Array(magnitude.as_words().to_vec()))
}

/// The codes are those of `BigInteger.Operation`. A result that is too large is null.
pub fn combine(
    thread: &Thread,
    operation: i32,
    left: &[u64],
    left_sign: i32,
    right: &[u64],
    right_sign: i32,
    sign: &mut i32,
) -> Outcome<Option<Array<u64>>> {
    let operands = size_of_val(left) + size_of_val(right);
    let _scratch = thread.scratch(operands * if matches!(operation, 1..=3 | 8) { SCRATCH_FACTOR } else { 3 })?;
    let (left, right) = (read(left, left_sign), read(right, right_sign));
    let result = match operation {
        0 => Some(left + right),
        1 if left.bit_len() + right.bit_len() > MOST_BITS + 2 => None,
        1 => Some(left * right),
        2 | 3 | 8 if right.is_zero() => None,
        2 => Some(left / right),
        3 => Some(left % right),
        4 => Some(left & right),
        5 => Some(left | right),
        6 => Some(left ^ right),
        7 => shift(left, &right),
        _ => Some(gcd(thread, left.into_parts().1, right.into_parts().1)?.into()),
    };
    Ok(result.and_then(|value| answer(value, sign)))
}

/// Lehmer's method: each round finds many of Euclid's quotients from the leading bits alone, and applies them at once.
fn gcd(thread: &Thread, left: UBig, right: UBig) -> Outcome<UBig> {
    const LEADING_BITS: usize = 124;
    let (mut greater, mut lesser) = if left > right { (left, right) } else { (right, left) };
    while lesser.bit_len() > QUICK_GCD_BITS {
        thread.check_interrupt()?;
        let leading = |value: &UBig| i128::try_from(value >> (greater.bit_len() - LEADING_BITS)).unwrap_or(0);
        let (mut x, mut y) = (leading(&greater), leading(&lesser));
        let [mut a, mut b, mut c, mut d] = [1, 0, 0, 1];
        while let Some(quotient) = (x + a).checked_div(y + c).filter(|&it| Some(it) == (x + b).checked_div(y + d)) {
            [a, b, c, d] = [c, d, a - quotient * c, b - quotient * d];
            (x, y) = (y, x - quotient * y);
        }
        let mix =
            |first: i128, second: i128| (&greater * IBig::from(first) + &lesser * IBig::from(second)).into_parts().1;
        (greater, lesser) = if b == 0 { (lesser.clone(), &greater % &lesser) } else { (mix(a, b), mix(c, d)) };
    }
    Ok(greater.gcd(lesser))
}

fn shift(value: IBig, left: &IBig) -> Option<IBig> {
    let left = isize::try_from(left).ok()?;
    match left.unsigned_abs() {
        count if left < 0 => Some(value >> count),
        count => (count <= MOST_BITS || value.is_zero()).then(|| value << count),
    }
}

pub fn write(
    thread: &Thread,
    magnitude: &[u64],
    sign: i32,
    format: Text,
    symbols: &[u16],
    destination: &mut [u16],
) -> Outcome<i32> {
    let _scratch = thread.scratch(size_of_val(magnitude) * SCRATCH_FACTOR)?;
    let value = read(magnitude, sign);
    let value = if standard_format::shows_bits(&format) {
        Value::Big { digits: Digits::default(), nibbles: nibbles(value) }
    } else {
        let mut digits = Digits::of_text(value.to_string().as_bytes());
        digits.digits.resize(digits.point as usize, b'0');
        Value::Big { digits, nibbles: Vec::new() }
    };
    Ok(super::write_value(value, &format, symbols, destination))
}

/// The fewest hexadecimal digits of the two's complement that show the sign.
fn nibbles(value: IBig) -> Vec<u8> {
    let negative = value.sign() == Sign::Negative;
    let (_, plain) = if negative { !value } else { value }.into_parts();
    let nibble =
        |index: usize| plain.as_words().get(index / 16).map_or(0, |word| (word >> (index % 16 * 4)) as u8 & 15);
    (0..=plain.bit_len() / 4).rev().map(|index| if negative { 15 - nibble(index) } else { nibble(index) }).collect()
}

pub fn scan(
    thread: &Thread,
    text: &[u16],
    styles: i32,
    symbols: &[u16],
    sign: &mut i32,
) -> Outcome<Option<Array<u64>>> {
    let _scratch = thread.scratch(text.len().min(MOST_BITS) / 2 * SCRATCH_FACTOR)?;
    let outcome = Symbols::with(symbols, |symbols| parse(text, Styles::from_bits_truncate(styles), symbols));
    let outcome = outcome.and_then(|value| answer(value, sign).ok_or(Failure::Overflow));
    Ok(outcome.inspect_err(|&failure| *sign = failure as i32).ok())
}

fn parse(text: &[u16], styles: Styles, symbols: &Symbols) -> Result<IBig, Failure> {
    parse::check_length(text)?;
    let magnitude = |digits: String, radix| UBig::from_str_radix(&digits, radix).map(IBig::from).unwrap_or_default();
    if let Some(radix) = parse::radix(styles) {
        let digits = parse::scan_radix(text, styles, radix).ok_or(Failure::Malformed)?;
        let value =
            magnitude(digits.iter().filter_map(|&digit| char::from_digit(digit.into(), radix)).collect(), radix);
        let negative = u32::from(digits[0]) >= radix / 2;
        return Ok(if negative { value - (IBig::ONE << (digits.len() * radix.ilog2() as usize)) } else { value });
    }
    let digits = parse::scan_whole(text, styles, symbols)?;
    if digits.point > MOST_DIGITS {
        return Err(Failure::Overflow);
    }
    let value = magnitude((0..digits.point).map(|position| char::from(digits.at(position))).collect(), 10);
    Ok(if digits.negative { -value } else { value })
}
