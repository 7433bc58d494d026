//! Reads numerals as `NumberStyles` allows.

use claret_il::Decimal;
use half::f16;

use super::LONGEST_NUMERAL;
use super::digits::Digits;
use super::symbols::Symbols;
use super::value::Kind;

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
        Kind::Single => float(|digits| digits.to_float::<f32>().into()),
        Kind::Double => match plain_double(text, styles, symbols) {
            Some(value) => Ok(value.to_bits().into()),
            None => float(Digits::to_float),
        },
        Kind::Decimal => {
            let digits = scan(text, styles, symbols).ok_or(Failure::Malformed)?;
            let value = Decimal::from_numeral(digits.negative, &digits.digits, digits.point - digits.len());
            value.map(Decimal::to_bits).ok_or(Failure::Overflow)
        }
    }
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
    let (negative, magnitude) = match plain_digits(text) {
        Some(value) => (false, value.into()),
        None => {
            let digits = scan_whole(text, styles, symbols)?;
            (digits.negative, digits.leading(digits.point).ok_or(Failure::Overflow)?)
        }
    };
    let limit = match (signed, negative) {
        (true, _) => all_ones / 2 + u128::from(negative),
        (false, true) => 0,
        (false, false) => all_ones,
    };
    (magnitude <= limit).then(|| if negative { magnitude.wrapping_neg() } else { magnitude }).ok_or(Failure::Overflow)
}

/// The usual case: a few digits and nothing else.
fn plain_digits(text: &[u16]) -> Option<u64> {
    if !(1..=19).contains(&text.len()) {
        return None;
    }
    text.iter().try_fold(0, |sum, &unit| Some(sum * 10 + u64::from(digit(unit, 10)?)))
}

/// The usual case again: digits and a point, perhaps after a minus, which Rust reads as they stand.
fn plain_double(text: &[u16], styles: Styles, symbols: &Symbols) -> Option<f64> {
    let (&[point], &[minus]) = (symbols.number.point, symbols.minus) else { return None };
    let is_negative = styles.contains(Styles::LEADING_SIGN) && text.first() == Some(&minus);
    let text = &text[usize::from(is_negative)..];
    let mut buffer = [0; 32];
    let ascii = buffer.get_mut(..text.len()).filter(|ascii| !ascii.is_empty() && styles.contains(Styles::POINT))?;
    let (mut whole, mut places) = (0u64, None);
    for (index, (slot, &unit)) in ascii.iter_mut().zip(text).enumerate() {
        *slot = match digit(unit, 10) {
            Some(digit) => {
                whole = whole.wrapping_mul(10).wrapping_add(digit.into());
                b'0' + digit
            }
            None if unit == point && text.len() > 1 && places.replace(text.len() - index - 1).is_none() => b'.',
            None => return None,
        };
    }
    // Up to fifteen digits and their power of ten are exact, so one division rounds correctly.
    let magnitude = match text.len() {
        ..=15 => whole as i64 as f64 / 10i64.pow(places.unwrap_or(0) as u32) as f64,
        _ => str::from_utf8(ascii).ok()?.parse().ok()?,
    };
    Some(if is_negative { -magnitude } else { magnitude })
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
    let fold = |units: &[u16]| String::from_utf16_lossy(units).trim().to_lowercase();
    let (text, plus, minus) = (fold(text), fold(symbols.plus), fold(symbols.minus));
    let unsigned = text.strip_prefix(&plus).unwrap_or(&text);
    if text == fold(symbols.negative_infinity) {
        Some(f64::NEG_INFINITY)
    } else if unsigned == fold(symbols.infinity) {
        Some(f64::INFINITY)
    } else {
        (text.strip_prefix(&minus).unwrap_or(unsigned) == fold(symbols.nan)).then_some(-f64::NAN)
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
