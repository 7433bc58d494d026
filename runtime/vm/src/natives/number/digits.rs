//! A number as decimal digits: the form that formatting starts from and parsing ends in.

use std::io::Write;

use claret_il::Decimal;
use smallvec::SmallVec;

/// No `double` has more digits than this, before or after the point.
const MOST_FLOAT_DIGITS: usize = 1100;

pub type Ascii = SmallVec<[u8; 64]>;

/// The value `0.digits` times ten to the power `point`. The first digit is never `0`, so zero has none.
#[derive(Clone, Debug, Default)]
pub struct Digits {
    pub negative: bool,
    /// Whether the type tells `-0` from `0`.
    pub has_negative_zero: bool,
    pub digits: Ascii,
    pub point: i64,
}

/// Where a float's digits end.
#[derive(Clone, Copy)]
pub enum Cut {
    Significant(usize),
    AfterPoint(usize),
}

impl Digits {
    /// The value `magnitude` divided by ten to the power `scale`.
    pub fn of_scaled(negative: bool, magnitude: u128, scale: i64) -> Self {
        let mut buffer = itoa::Buffer::new();
        let text = match u64::try_from(magnitude) {
            Ok(0) => "",
            Ok(small) => buffer.format(small),
            Err(_) => buffer.format(magnitude),
        };
        let point = text.len() as i64 - scale;
        Self { negative, has_negative_zero: false, digits: Ascii::from_slice(text.as_bytes()), point }
    }

    /// Reads a finite number as Rust prints it, such as `-12.5` or `1.25e-7`.
    pub fn of_text(text: &[u8]) -> Self {
        let negative = text.first() == Some(&b'-');
        let (mantissa, exponent) = split_at_mark(&text[negative.into()..], b'e');
        let (whole, fraction) = split_at_mark(mantissa, b'.');
        let exponent = if exponent.is_empty() { None } else { str::from_utf8(exponent).ok() };
        let point = exponent.and_then(|text| text.parse().ok()).unwrap_or(0);
        let mut result = Self { negative, point, ..Self::default() };
        if whole == b"0" {
            let zeros = fraction.iter().take_while(|&&digit| digit == b'0').count();
            result.digits.extend_from_slice(&fraction[zeros..]);
            result.point -= zeros as i64;
        } else {
            result.digits.extend_from_slice(whole);
            result.digits.extend_from_slice(fraction);
            result.point += whole.len() as i64;
        }
        result.trim();
        result
    }

    /// The exact value of a finite float, rounded half to even.
    pub fn of_float(value: f64, cut: Cut) -> Self {
        if let Cut::AfterPoint(places) = cut
            && let Some(scaled) = Decimal::scale_exactly(value, places)
        {
            let digits = Self::of_scaled(value.is_sign_negative(), scaled, places as i64);
            return Self { has_negative_zero: true, ..digits };
        }
        if let Cut::Significant(count) = cut
            && let Some((scaled, places)) = Decimal::significant_digits(value, count)
        {
            let mut digits = Self::of_scaled(value.is_sign_negative(), scaled, places.into());
            digits.trim();
            return Self { has_negative_zero: true, ..digits };
        }
        let mut text = Vec::with_capacity(32);
        // Writing to a vector cannot fail.
        let _ = match cut {
            Cut::Significant(count) => write!(text, "{value:.*e}", count.clamp(1, MOST_FLOAT_DIGITS) - 1),
            Cut::AfterPoint(places) => write!(text, "{value:.*}", places.min(MOST_FLOAT_DIGITS)),
        };
        Self { has_negative_zero: true, ..Self::of_text(&text) }
    }

    /// Adds the next digit of a numeral.
    pub fn push(&mut self, digit: u8, in_fraction: bool) {
        if digit != b'0' || !self.digits.is_empty() {
            self.digits.push(digit);
            self.point += i64::from(!in_fraction);
        } else {
            self.point -= i64::from(in_fraction);
        }
    }

    pub fn is_zero(&self) -> bool {
        self.digits.is_empty()
    }

    pub fn len(&self) -> i64 {
        self.digits.len() as i64
    }

    /// The ASCII digit at a position counted from the first, with zeros on both sides.
    pub fn at(&self, position: i64) -> u8 {
        usize::try_from(position).ok().and_then(|index| self.digits.get(index)).copied().unwrap_or(b'0')
    }

    /// Multiplies by a power of ten.
    pub fn shift(&mut self, places: i64) {
        if !self.is_zero() {
            self.point += places;
        }
    }

    /// Keeps `count` digits, rounding half away from zero.
    pub fn round(&mut self, count: i64) {
        let goes_up = self.at(count) >= b'5';
        self.digits.truncate(count.max(0) as usize);
        if goes_up {
            while self.digits.last() == Some(&b'9') {
                self.digits.pop();
            }
            match self.digits.last_mut() {
                Some(last) => *last += 1,
                None => {
                    self.digits.push(b'1');
                    self.point += 1;
                }
            }
        }
        self.trim();
        self.negative &= self.has_negative_zero || !self.is_zero();
    }

    /// Drops the zeros at the end.
    pub fn trim(&mut self) {
        while self.digits.last() == Some(&b'0') {
            self.digits.pop();
        }
        if self.is_zero() {
            self.point = 0;
        }
    }

    /// The integer that the first `count` digits spell, if it fits.
    pub fn leading(&self, count: i64) -> Option<u128> {
        if self.is_zero() {
            return Some(0);
        }
        (0..count).try_fold(0u128, |sum, index| sum.checked_mul(10)?.checked_add(u128::from(self.at(index) - b'0')))
    }

    /// The nearest float.
    pub fn to_float<F: std::str::FromStr + Default>(&self) -> F {
        let mut text = Ascii::from_slice(if self.negative { b"-0." } else { b"0." });
        text.extend_from_slice(&self.digits);
        text.push(b'e');
        text.extend_from_slice(itoa::Buffer::new().format(self.point).as_bytes());
        str::from_utf8(&text).ok().and_then(|text| text.parse().ok()).unwrap_or_default()
    }
}

/// The text before a mark and after it. With no mark, all of it is before.
fn split_at_mark(text: &[u8], mark: u8) -> (&[u8], &[u8]) {
    memchr::memchr(mark, text).map_or((text, &[]), |at| (&text[..at], &text[at + 1..]))
}
