//! Reads numerals as `NumberStyles` allows.

use std::str::FromStr;

use claret_il::Decimal;
use half::f16;

use super::LONGEST_NUMERAL;
use super::digits::Digits;
use super::symbols::Symbols;
use super::value::Kind;
use crate::natives::unicode::folded;

bitflags::bitflags! {
    /// Mirrors `System.Globalization.NumberStyles`.
    #[derive(Clone, Copy)]
    pub struct Styles: i32 {
        const LEADING_WHITE = 1;
        const TRAILING_WHITE = 2;
        const LEADING_SIGN = 4;
        const TRAILING_SIGN = 8;
        const PARENTHESES = 16;
        const POINT = 32;
        const THOUSANDS = 64;
        const EXPONENT = 128;
        const CURRENCY = 256;
        const HEXADECIMAL = 512;
        const BINARY = 1024;
    }
}

/// The codes are those of `System.ParseStatus`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    Malformed = 1,
    Overflow = 2,
}

/// Parses a number to the raw form that [`Value::new`](super::value::Value::new) takes.
pub fn parse(text: &[u16], styles: Styles, kind: Kind, symbols: &Symbols) -> Result<u128, Failure> {
    check_length(text)?;
    let float = |round: fn(&Digits) -> f64| {
        let value = scan(text, styles, symbols).map(|digits| round(&digits)).or_else(|| named_float(text, symbols));
        value.map(|value| value.to_bits().into()).ok_or(Failure::Malformed)
    };
    match kind {
        Kind::Integer { signed, bits } => integer(text, styles, signed, bits, symbols),
        Kind::Half => float(|digits| f16::from_f64(digits.to_float()).to_f64()),
        Kind::Single => plain_float::<f32>(text, styles, symbols).or_else(|_| float(|it| it.to_float::<f32>().into())),
        Kind::Double => plain_float::<f64>(text, styles, symbols).or_else(|_| float(Digits::to_float)),
        Kind::Decimal => {
            let digits = scan(text, styles, symbols).ok_or(Failure::Malformed)?;
            let value = Decimal::from_numeral(digits.negative, &digits.digits, digits.point - digits.len());
            value.map(Decimal::to_bits).ok_or(Failure::Overflow)
        }
    }
}

/// The most memory that reading a numeral takes.
pub fn scratch_for(text: &[u16]) -> usize {
    if text.len() > LONGEST_NUMERAL { 0 } else { 4 * text.len() }
}

pub fn check_length(text: &[u16]) -> Result<(), Failure> {
    if text.len() > LONGEST_NUMERAL { Err(Failure::Overflow) } else { Ok(()) }
}

fn integer(text: &[u16], styles: Styles, signed: bool, bits: u32, symbols: &Symbols) -> Result<u128, Failure> {
    let all_ones = u128::MAX >> (128 - bits);
    if let Some(radix) = radix(styles) {
        let digits = scan_radix(text, styles, radix).ok_or(Failure::Malformed)?;
        let value = digits.iter().try_fold(0u128, |sum, &digit| Some(sum.checked_mul(radix.into())? | digit as u128));
        return value.filter(|&value| value <= all_ones).ok_or(Failure::Overflow);
    }
    let digits = scan_whole(text, styles, symbols)?;
    let (negative, magnitude) = (digits.negative, digits.leading(digits.point).ok_or(Failure::Overflow)?);
    let limit = match (signed, negative) {
        (true, _) => all_ones / 2 + u128::from(negative),
        (false, true) => 0,
        (false, false) => all_ones,
    };
    (magnitude <= limit).then(|| if negative { magnitude.wrapping_neg() } else { magnitude }).ok_or(Failure::Overflow)
}

/// The usual float: digits and a point, perhaps after a minus, which Rust reads as they stand.
fn plain_float<F: FromStr + Into<f64>>(text: &[u16], styles: Styles, symbols: &Symbols) -> Result<u128, Failure> {
    let mut buffer = [0; 32];
    let ascii = buffer.get_mut(..text.len()).ok_or(Failure::Malformed)?;
    for (slot, &unit) in ascii.iter_mut().zip(text) {
        *slot = match digit(unit, 10) {
            Some(digit) => b'0' + digit,
            None if styles.contains(Styles::POINT) && symbols.number.point == [unit] => b'.',
            None if styles.contains(Styles::LEADING_SIGN) && symbols.minus == [unit] => b'-',
            None => return Err(Failure::Malformed),
        };
    }
    let value: F = str::from_utf8(ascii).ok().and_then(|text| text.parse().ok()).ok_or(Failure::Malformed)?;
    Ok(value.into().to_bits().into())
}

fn digit(unit: u16, radix: u32) -> Option<u8> {
    char::from_u32(unit.into())?.to_digit(radix).map(|value| value as u8)
}

/// The base of a numeral that spells out bits, if the styles ask for one.
pub fn radix(styles: Styles) -> Option<u32> {
    styles
        .intersects(Styles::HEXADECIMAL | Styles::BINARY)
        .then(|| if styles.contains(Styles::BINARY) { 2 } else { 16 })
}

/// The values of the digits of a hexadecimal or binary numeral.
pub fn scan_radix(text: &[u16], styles: Styles, radix: u32) -> Option<Vec<u8>> {
    let mut reader = Reader { text, styles };
    reader.skip_white(Styles::LEADING_WHITE);
    let digits: Vec<u8> = std::iter::from_fn(|| reader.digit(radix)).collect();
    reader.skip_white(Styles::TRAILING_WHITE);
    (reader.is_done() && !digits.is_empty()).then_some(digits)
}

/// A decimal numeral whose value is an integer.
pub fn scan_whole(text: &[u16], styles: Styles, symbols: &Symbols) -> Result<Digits, Failure> {
    let mut digits = scan(text, styles, symbols).ok_or(Failure::Malformed)?;
    digits.trim();
    if digits.len() > digits.point { Err(Failure::Overflow) } else { Ok(digits) }
}

fn scan(text: &[u16], styles: Styles, symbols: &Symbols) -> Option<Digits> {
    let mut reader = Reader { text, styles };
    let mut affixes = Affixes::default();
    reader.prefix(&mut affixes, symbols);
    let mut digits = reader.mantissa(symbols)?;
    digits.point += reader.exponent(symbols).unwrap_or(0);
    reader.suffix(&mut affixes, symbols);
    digits.negative = affixes.negative == Some(true);
    (reader.is_done() && !affixes.is_open).then_some(digits)
}

fn named_float(text: &[u16], symbols: &Symbols) -> Option<f64> {
    let is_blank = |unit: &&u16| char::from_u32((**unit).into()).is_some_and(char::is_whitespace);
    let text = &text[text.iter().take_while(is_blank).count()..];
    let text = &text[..text.len() - text.iter().rev().take_while(is_blank).count()];
    let is = |text: &[u16], name: &[u16]| text.len() == name.len() && folded(text).eq(folded(name));
    let unsigned = text.strip_prefix(symbols.plus).unwrap_or(text);
    if is(text, symbols.negative_infinity) {
        Some(f64::NEG_INFINITY)
    } else if is(unsigned, symbols.infinity) {
        Some(f64::INFINITY)
    } else {
        is(text.strip_prefix(symbols.minus).unwrap_or(unsigned), symbols.nan).then_some(-f64::NAN)
    }
}

/// What has been seen around the digits.
#[derive(Default)]
struct Affixes {
    negative: Option<bool>,
    is_open: bool,
    has_currency: bool,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a [u16],
    styles: Styles,
}

impl Reader<'_> {
    fn is_done(&self) -> bool {
        self.text.iter().all(|&unit| unit == 0)
    }

    /// Takes a symbol, if it is next and the style is allowed.
    fn take(&mut self, style: Styles, symbol: &[u16]) -> bool {
        let is_next = self.styles.contains(style) && !symbol.is_empty() && self.text.first() == symbol.first();
        let rest = if is_next { self.text.strip_prefix(symbol) } else { None };
        rest.inspect(|rest| self.text = rest).is_some()
    }

    fn digit(&mut self, radix: u32) -> Option<u8> {
        digit(*self.text.first()?, radix).inspect(|_| self.text = &self.text[1..])
    }

    fn skip_white(&mut self, style: Styles) {
        while self.styles.contains(style) && matches!(self.text.first(), Some(9..=13 | 32)) {
            self.text = &self.text[1..];
        }
    }

    /// Takes a sign, and tells whether it is a minus.
    fn sign(&mut self, style: Styles, symbols: &Symbols) -> Option<bool> {
        if self.take(style, symbols.plus) { Some(false) } else { self.take(style, symbols.minus).then_some(true) }
    }

    /// Takes a sign or a currency symbol that has not been seen yet.
    fn affix(&mut self, affixes: &mut Affixes, sign_style: Styles, symbols: &Symbols) -> bool {
        if affixes.negative.is_none()
            && let Some(negative) = self.sign(sign_style, symbols)
        {
            affixes.negative = Some(negative);
            return true;
        }
        let is_currency = !affixes.has_currency && self.take(Styles::CURRENCY, symbols.currency_sign);
        affixes.has_currency |= is_currency;
        is_currency
    }

    fn prefix(&mut self, affixes: &mut Affixes, symbols: &Symbols) {
        loop {
            if affixes.negative.is_none() || affixes.has_currency {
                self.skip_white(Styles::LEADING_WHITE);
            }
            if affixes.negative.is_none() && self.take(Styles::PARENTHESES, &[b'('.into()]) {
                (affixes.negative, affixes.is_open) = (Some(true), true);
            } else if !self.affix(affixes, Styles::LEADING_SIGN, symbols) {
                return;
            }
        }
    }

    fn suffix(&mut self, affixes: &mut Affixes, symbols: &Symbols) {
        loop {
            self.skip_white(Styles::TRAILING_WHITE);
            if affixes.is_open && self.take(Styles::PARENTHESES, &[b')'.into()]) {
                affixes.is_open = false;
            } else if !self.affix(affixes, Styles::TRAILING_SIGN, symbols) {
                return;
            }
        }
    }

    fn mantissa(&mut self, symbols: &Symbols) -> Option<Digits> {
        let notations = [&symbols.number, &symbols.currency];
        let notations = &notations[..1 + usize::from(self.styles.contains(Styles::CURRENCY))];
        let mut digits = Digits::default();
        let (mut has_digit, mut in_fraction) = (false, false);
        loop {
            if let Some(digit) = self.digit(10) {
                digits.push(b'0' + digit, in_fraction);
                has_digit = true;
            } else if in_fraction {
                break;
            } else if notations.iter().any(|notation| self.take(Styles::POINT, notation.point)) {
                in_fraction = true;
            } else if !has_digit || !notations.iter().any(|notation| self.take(Styles::THOUSANDS, notation.separator)) {
                break;
            }
        }
        has_digit.then_some(digits)
    }

    fn exponent(&mut self, symbols: &Symbols) -> Option<i64> {
        let mut ahead = *self;
        if !ahead.take(Styles::EXPONENT, &[b'e'.into()]) && !ahead.take(Styles::EXPONENT, &[b'E'.into()]) {
            return None;
        }
        let negative = ahead.sign(Styles::EXPONENT, symbols) == Some(true);
        let mut exponent = i64::from(ahead.digit(10)?);
        while let Some(digit) = ahead.digit(10) {
            // No text is long enough to make up for an exponent beyond this.
            exponent = (exponent * 10 + i64::from(digit)).min(1 << 40);
        }
        *self = ahead;
        Some(if negative { -exponent } else { exponent })
    }
}
