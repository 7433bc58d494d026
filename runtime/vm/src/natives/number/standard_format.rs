//! The standard numeric formats: one letter, and perhaps a precision.

use super::custom_format;
use super::digits::{Cut, Digits};
use super::symbols::{Notation, Symbols};
use super::value::Value;
use crate::natives::output::Output;

// In a pattern `n` is the number, `-` the minus sign and `$` the currency or percent sign.
const NUMBER_PATTERNS: [&[&str]; 2] = [&["n"], &["(n)", "-n", "- n", "n-", "n -"]];
const PERCENT_PATTERNS: [&[&str]; 2] = [
    &["n $", "n$", "$n", "$ n"],
    &["-n $", "-n$", "-$n", "$-n", "$n-", "n-$", "n$-", "-$ n", "n $-", "$ n-", "$ -n", "n- $"],
];
const CURRENCY_PATTERNS: [&[&str]; 2] = [
    &["$n", "n$", "$ n", "n $"],
    &[
        "($n)", "-$n", "$-n", "$n-", "(n$)", "-n$", "n-$", "n$-", "-n $", "-$ n", "n $-", "$ n-", "$ -n", "n- $",
        "($ n)", "(n $)", "$- n",
    ],
];

pub struct BadFormat;

/// Whether a format prints an integer's bits.
pub fn shows_bits(format: &[u16]) -> bool {
    matches!(format.first().map(|&unit| u8::try_from(unit)), Some(Ok(b'x' | b'X' | b'b' | b'B')))
}

/// The digits that a format's letter asks for.
pub fn alphabet(letter: u8) -> &'static [u8; 16] {
    if letter == b'x' { b"0123456789abcdef" } else { b"0123456789ABCDEF" }
}

/// Writes a number in a standard or custom format.
pub fn write(output: &mut Output, value: Value, format: &[u16], symbols: &Symbols) -> Result<(), BadFormat> {
    if let Value::Float(float) = value
        && !float.value.is_finite()
    {
        let infinity = if float.value < 0.0 { symbols.negative_infinity } else { symbols.infinity };
        output.extend(if float.value.is_nan() { symbols.nan } else { infinity });
        return Ok(());
    }
    match specifier(format)? {
        Some((letter, precision)) => Writer { output, symbols }.standard(value, letter, precision),
        None => {
            let count = if let Value::Float(float) = value { float.reliable_digits() } else { 0 };
            custom_format::write(output, value.digits(Cut::Significant(count)), format, symbols);
            Ok(())
        }
    }
}

/// The letter and precision of a standard format, or `None` for a custom one.
fn specifier(format: &[u16]) -> Result<Option<(u8, Option<usize>)>, BadFormat> {
    let Some((&first, rest)) = format.split_first() else { return Ok(Some((b'G', None))) };
    let Some(letter) = u8::try_from(first).ok().filter(u8::is_ascii_alphabetic) else { return Ok(None) };
    let mut precision = None;
    for &unit in rest {
        let Some(digit) = char::from_u32(unit.into()).and_then(|c| c.to_digit(10)) else { return Ok(None) };
        precision = Some(precision.unwrap_or(0) * 10 + digit as usize);
        if precision > Some(999_999_999) {
            return Err(BadFormat);
        }
    }
    Ok(Some((letter, precision)))
}

struct Writer<'a, 'b> {
    output: &'a mut Output<'b>,
    symbols: &'a Symbols<'a>,
}

impl Writer<'_, '_> {
    fn standard(&mut self, value: Value, letter: u8, precision: Option<usize>) -> Result<(), BadFormat> {
        let symbols = self.symbols;
        let exponent_letter = if letter.is_ascii_lowercase() { b'e' } else { b'E' };
        let width = precision.unwrap_or(0).max(1) as i64;
        match (letter.to_ascii_uppercase(), value) {
            (b'D', Value::Integer { digits, .. }) | (b'D' | b'G' | b'R', Value::Big { digits, .. }) => {
                self.sign(&digits);
                self.output.padded(&digits.digits, width);
            }
            (b'X' | b'B', Value::Integer { nibbles, .. }) => self.bits(nibbles, letter, width, false),
            (b'X' | b'B', Value::Big { nibbles, .. }) => self.bits(nibbles, letter, width, true),
            (b'F', value) => {
                let places = precision.unwrap_or(symbols.number.places);
                let digits = rounded(value, places, 0);
                self.sign(&digits);
                self.fixed(&digits, places as i64, &Notation { group_sizes: &[], ..symbols.number });
            }
            (b'N', value) => self.in_pattern(value, precision, 0, &symbols.number, NUMBER_PATTERNS, &[]),
            (b'C', value) => {
                self.in_pattern(value, precision, 0, &symbols.currency, CURRENCY_PATTERNS, symbols.currency_sign);
            }
            (b'P', value) => {
                self.in_pattern(value, precision, 2, &symbols.percent, PERCENT_PATTERNS, symbols.percent_sign);
            }
            (b'E', value) => {
                let places = precision.unwrap_or(6);
                let mut digits = value.digits(Cut::Significant(places + 1));
                digits.round(places as i64 + 1);
                self.sign(&digits);
                self.scientific(digits, places as i64, exponent_letter, 3);
            }
            (b'G', value) => self.general(value, precision.filter(|&count| count > 0), exponent_letter),
            (b'R', value) => self.general(value, None, exponent_letter),
            _ => return Err(BadFormat),
        }
        Ok(())
    }

    fn bits(&mut self, mut digits: Vec<u8>, letter: u8, width: i64, shows_sign: bool) {
        let is_binary = letter.eq_ignore_ascii_case(&b'B');
        let is_negative = shows_sign && digits.first() >= Some(&8);
        let filler = if is_negative { if is_binary { 1 } else { 15 } } else { 0 };
        if is_binary {
            digits = digits.iter().flat_map(|nibble| (0..4).rev().map(move |at| (nibble >> at) & 1)).collect();
            let leading = digits.iter().take_while(|&&digit| digit == filler).count();
            digits.drain(..leading.saturating_sub(shows_sign.into()));
        }
        let alphabet = alphabet(letter);
        self.output.repeat(alphabet[usize::from(filler)], width - digits.len() as i64);
        digits.iter().for_each(|&digit| self.output.push(alphabet[usize::from(digit)]));
    }

    fn general(&mut self, value: Value, precision: Option<usize>, exponent_letter: u8) {
        let (mut digits, count) = match (value, precision) {
            (value, Some(count)) => (value.digits(Cut::Significant(count)), count as i64),
            (Value::Float(float), None) => (float.shortest(), float.round_trip_digits() as i64),
            (Value::Integer { digits, .. } | Value::Big { digits, .. } | Value::Decimal(digits), None) => {
                // A decimal shows its zeros at the end, and never an exponent.
                if !digits.is_zero() {
                    self.sign(&digits);
                }
                return self.ungrouped(&digits);
            }
        };
        digits.round(count);
        self.sign(&digits);
        if digits.point > count || digits.point < -3 {
            let places = digits.len() - 1;
            self.scientific(digits, places, exponent_letter, 2);
        } else {
            self.ungrouped(&digits);
        }
    }

    fn in_pattern(
        &mut self,
        value: Value,
        precision: Option<usize>,
        shift: usize,
        notation: &Notation,
        [positive, negative]: [&[&str]; 2],
        unit: &[u16],
    ) {
        let places = precision.unwrap_or(notation.places);
        let digits = rounded(value, places, shift);
        let pattern = if digits.negative {
            negative.get(notation.negative_pattern)
        } else {
            positive.get(notation.positive_pattern)
        };
        for part in pattern.unwrap_or(&"n").bytes() {
            match part {
                b'n' => self.fixed(&digits, places as i64, notation),
                b'-' => self.output.extend(self.symbols.minus),
                b'$' => self.output.extend(unit),
                literal => self.output.push(literal),
            }
        }
    }

    fn sign(&mut self, digits: &Digits) {
        if digits.negative {
            self.output.extend(self.symbols.minus);
        }
    }

    fn ungrouped(&mut self, digits: &Digits) {
        self.fixed(digits, digits.len() - digits.point, &Notation { group_sizes: &[], ..self.symbols.number });
    }

    fn fixed(&mut self, digits: &Digits, places: i64, notation: &Notation) {
        let (whole, fraction) = digits.digits.split_at(digits.point.clamp(0, digits.len()) as usize);
        if notation.group_sizes.is_empty() || digits.point <= 0 {
            self.output.extend(whole);
            self.output.repeat(b'0', digits.point.max(1) - whole.len() as i64);
        } else {
            for position in 0..digits.point {
                self.output.push(digits.at(position));
                if notation.separates_at(digits.point - position - 1) {
                    self.output.extend(notation.separator);
                }
            }
        }
        if places > 0 {
            self.output.extend(notation.point);
            // The digits have been rounded, so they end within the places.
            let leading = (-digits.point).max(0);
            self.output.repeat(b'0', leading);
            self.output.extend(fraction);
            self.output.repeat(b'0', places - leading - fraction.len() as i64);
        }
    }

    fn scientific(&mut self, mut digits: Digits, places: i64, letter: u8, exponent_width: i64) {
        let exponent = if digits.is_zero() { 0 } else { digits.point - 1 };
        digits.point = 1;
        self.fixed(&digits, places, &self.symbols.number);
        self.output.push(letter);
        self.output.extend(if exponent < 0 { self.symbols.minus } else { self.symbols.plus });
        self.output.padded(itoa::Buffer::new().format(exponent.abs()).as_bytes(), exponent_width);
    }
}

/// The digits of the value times ten to the power `shift`, to so many places after the point.
fn rounded(value: Value, places: usize, shift: usize) -> Digits {
    let mut digits = value.digits(Cut::AfterPoint(places + shift));
    digits.shift(shift as i64);
    digits.round(digits.point + places as i64);
    digits
}
