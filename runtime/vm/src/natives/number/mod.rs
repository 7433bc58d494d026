//! Numbers: their text, and the arithmetic of those that are wider than the processor's.

mod big_integer;
mod custom_format;
mod digits;
mod parse;
mod shortcuts;
mod standard_format;
mod symbols;
mod value;

use claret_il::Decimal;
use half::f16;

use self::parse::Styles;
use self::symbols::Symbols;
use self::value::{Kind, Value};
use super::output::Output;
use super::prelude::*;

natives! {
    "System.NumberFormatting" {
        "Write" => leaf(write),
    }
    "System.NumberParsing" {
        "Scan" => fallible(scan),
    }
    "System.Half" {
        "Narrow" => leaf(|value: f64| i32::from(f16::from_f64(value).to_bits())),
        "Widen" => leaf(|bits: i32| f16::from_bits(bits as u16).to_f32()),
    }
    "System.Int128" {
        "Divide" => leaf(divide_signed),
        "ToDouble" => leaf(|value: &Wide| join(value) as i128 as f64),
    }
    "System.UInt128" {
        "Divide" => leaf(divide_unsigned),
        "ToDouble" => leaf(|value: &Wide| join(value) as f64),
    }
    "System.Decimal" {
        "TryCalculate" => leaf(calculate),
        "TryFromFloat" => leaf(decimal_from_float),
        "Order" => leaf(|left: &Wide, right: &Wide| read(left).compare(read(right)) as i32),
        "Approximate" => leaf(|value: &Wide| read(value).to_double()),
        "RoundTo" => leaf(round_decimal),
        "TrimZeros" => leaf(|value: &mut Wide| *value = split(read(value).normalize().to_bits())),
    }
    "System.Numerics.BigInteger" {
        "Combine" => fallible(big_integer::combine),
        "Scan" => fallible(big_integer::scan),
        "Write" => fallible(big_integer::write),
    }
}

/// Longer formats are not valid, and longer numerals overflow. That bounds the time and scratch memory of both.
const LONGEST_FORMAT: usize = 1 << 16;
const LONGEST_NUMERAL: usize = 1 << 24;

/// A managed value of 128 bits, which is aligned only to 64.
type Wide = [u64; 2];

fn join([low, high]: &Wide) -> u128 {
    u128::from(*high) << 64 | u128::from(*low)
}

fn split(value: u128) -> Wide {
    [value as u64, (value >> 64) as u64]
}

fn write(kind: i32, low: u64, high: u64, format: &[u16], symbols: &[u16], destination: &mut [u16]) -> i32 {
    let (kind, raw) = (Kind::from_code(kind), join(&[low, high]));
    if symbols.is_empty()
        && let Some(length) = shortcuts::write(kind, raw, format, destination)
    {
        return length as i32;
    }
    let value = Value::new(kind, raw, standard_format::shows_bits(format));
    write_value(value, format, symbols, destination)
}

/// The length of the text, or -1 for a format that is not valid.
fn write_value(value: Value, format: &[u16], symbols: &[u16], destination: &mut [u16]) -> i32 {
    if format.len() > LONGEST_FORMAT {
        return -1;
    }
    let mut output = Output::new(destination);
    let outcome = Symbols::with(symbols, |symbols| standard_format::write(&mut output, value, format, symbols));
    outcome.map_or(-1, |()| output.length())
}

fn scan(thread: &Thread, kind: i32, text: &[u16], styles: i32, symbols: &[u16], bits: &mut Wide) -> Outcome<i32> {
    let _scratch = thread.scratch(parse::scratch_for(text))?;
    let (kind, styles) = (Kind::from_code(kind), Styles::from_bits_truncate(styles));
    let outcome = Symbols::with(symbols, |symbols| parse::parse(text, styles, kind, symbols));
    *bits = split(outcome.unwrap_or(0));
    Ok(outcome.map_or_else(|failure| failure as i32, |_| 0))
}

fn divide_signed(left: &Wide, right: &Wide, quotient: &mut Wide) {
    *quotient = split((join(left) as i128).checked_div(join(right) as i128).unwrap_or(0) as u128);
}

fn divide_unsigned(left: &Wide, right: &Wide, quotient: &mut Wide) {
    *quotient = split(join(left).checked_div(join(right)).unwrap_or(0));
}

fn read(value: &Wide) -> Decimal {
    Decimal::from_bits(join(value))
}

fn store(value: Option<Decimal>, result: &mut Wide) -> bool {
    *result = split(value.map_or(0, Decimal::to_bits));
    value.is_some()
}

/// The codes are those of `Decimal.Operation`.
fn calculate(operation: i32, left: &Wide, right: &Wide, result: &mut Wide) -> bool {
    let operation = match operation {
        0 => Decimal::checked_add,
        1 => Decimal::checked_mul,
        2 => Decimal::checked_div,
        _ => Decimal::checked_rem,
    };
    store(operation(read(left), read(right)), result)
}

fn round_decimal(value: &mut Wide, places: i32, mode: i32) {
    *value = split(read(value).round(places as u32, mode).to_bits());
}

fn decimal_from_float(value: f64, digits: i32, result: &mut Wide) -> bool {
    store(Decimal::from_float(value, digits as usize), result)
}
