//! The arithmetic of `System.Decimal`: each operation is done exactly, then rounded half to even to fit.
//!
//! The compiler folds constants with it and the library runs on it, so the two always agree.

mod truncated;

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use bnum::types::U256;

use self::truncated::Truncated;

const MAX_MAGNITUDE: u128 = (1 << 96) - 1;
const MAX_SCALE: u32 = 28;

/// The value `magnitude` divided by ten to the power `scale`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decimal {
    pub negative: bool,
    /// Below two to the power 96.
    pub magnitude: u128,
    /// At most 28.
    pub scale: u32,
}

const POWERS_OF_TEN: [u128; 39] = {
    let mut powers = [1; 39];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10;
        index += 1;
    }
    powers
};

fn power_of_ten(exponent: u32) -> U256 {
    POWERS_OF_TEN.get(exponent as usize).map_or_else(|| U256::TEN.pow(exponent), |&power| power.into())
}

/// Both numbers, if they are narrow enough for the processor to work on.
fn narrow(left: U256, right: U256) -> Option<(u128, u128)> {
    Some((left.try_into().ok()?, right.try_into().ok()?))
}

#[inline]
fn product(left: U256, right: U256) -> U256 {
    narrow(left, right).and_then(|(left, right)| left.checked_mul(right)).map_or_else(|| left * right, U256::from)
}

/// The magnitude times a power of ten.
#[inline]
fn scaled(magnitude: u128, exponent: u32) -> U256 {
    product(magnitude.into(), power_of_ten(exponent))
}

impl Decimal {
    /// The magnitude is in the low 96 bits, the scale from bit 112, and the sign on top.
    pub fn from_bits(bits: u128) -> Self {
        let scale = u32::from((bits >> 112) as u8).min(MAX_SCALE);
        Self { negative: bits >> 127 != 0, magnitude: bits & MAX_MAGNITUDE, scale }
    }

    pub fn to_bits(self) -> u128 {
        u128::from(self.negative) << 127 | u128::from(self.scale) << 112 | self.magnitude
    }

    pub fn from_integer(value: i128) -> Option<Self> {
        Self::fit(value < 0, value.unsigned_abs().into(), 0)
    }

    /// The nearest decimal to ASCII digits times ten to the power `exponent`.
    pub fn from_numeral(negative: bool, digits: &[u8], exponent: i64) -> Option<Self> {
        let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
        // Past the digits that could fit and one to round by, all that matters is whether the rest are zero.
        let (kept, rest) = digits.split_at(digits.len().min(30));
        let sticky = (!rest.is_empty()).then(|| b'0' + u8::from(rest.iter().any(|&digit| digit != b'0')));
        let exact = kept.iter().copied().chain(sticky).fold(0u128, |sum, digit| sum * 10 + u128::from(digit - b'0'));
        let exponent = exponent.saturating_add(rest.len().saturating_sub(1) as i64).clamp(-70, 30);
        Self::fit(negative, scaled(exact, exponent.max(0) as u32), (-exponent).max(0) as u32)
    }

    /// A float keeps only as many significant digits as its type is sure of.
    pub fn from_float(value: f64, significant: usize) -> Option<Self> {
        if let Some((magnitude, scale)) = Self::significant_digits(value, significant) {
            return Some(Self { negative: value < 0.0, magnitude, scale }.normalize());
        }
        let places = significant.checked_sub(1)?;
        let text = format!("{:.places$e}", value.abs()).replace('.', "");
        let (digits, exponent) = text.split_once('e')?;
        let exponent = exponent.parse::<i64>().ok()? - places as i64;
        Self::from_numeral(value < 0.0, digits.as_bytes(), exponent).map(Self::normalize)
    }

    /// A float's magnitude times ten to the power `places`, rounded half to even, where 128 bits can compute that.
    pub fn scale_exactly(value: f64, places: usize) -> Option<u128> {
        let bits = value.to_bits();
        let shift = 1075u64.checked_sub((bits >> 52) & 0x7FF).filter(|shift| (1..128).contains(shift))?;
        let mantissa = (bits & ((1 << 52) - 1)) | (1 << 52);
        let scaled = u128::from(mantissa) * u128::from(*POWERS_OF_TEN[..20].get(places)? as u64);
        let (whole, rest, half) = (scaled >> shift, scaled & ((1 << shift) - 1), 1 << (shift - 1));
        Some(whole + u128::from(rest > half || (rest == half && whole % 2 == 1)))
    }

    /// The first digits of a float of at least one, as an integer and how many of them follow the point.
    pub fn significant_digits(value: f64, count: usize) -> Option<(u128, u32)> {
        let places = count.checked_sub((value.abs() as u64).checked_ilog10()? as usize + 1)?;
        Some((Self::scale_exactly(value, places)?, places as u32))
    }

    /// The integer part.
    pub fn whole(self) -> i128 {
        let magnitude = (self.magnitude / POWERS_OF_TEN[self.scale as usize]) as i128;
        if self.negative { -magnitude } else { magnitude }
    }

    pub fn negated(self) -> Self {
        Self { negative: !self.negative, ..self }
    }

    fn exactly(negative: bool, magnitude: U256, scale: u32) -> Option<Self> {
        let magnitude = u128::try_from(magnitude).ok().filter(|&magnitude| magnitude <= MAX_MAGNITUDE)?;
        Some(Self { negative, magnitude, scale })
    }

    /// The nearest decimal to an exact result, dropping as few places as it can.
    fn fit(negative: bool, exact: U256, scale: u32) -> Option<Self> {
        // A decimal digit holds less than 10/3 bits, so dropping fewer than this cannot be enough.
        let excess = (256 - exact.leading_zeros()).saturating_sub(97) * 3 / 10;
        let dropped = excess.max(scale.saturating_sub(MAX_SCALE));
        Self::nearest(negative, Truncated::exact(exact).without_digits(dropped), 0..=scale.checked_sub(dropped)?)
    }

    /// Rounds a value that is at the last of some scales, going back through them until it fits.
    fn nearest(negative: bool, mut value: Truncated, scales: RangeInclusive<u32>) -> Option<Self> {
        for scale in scales.rev() {
            if let Some(result) = Self::exactly(negative, value.rounded(), scale) {
                return Some(result);
            }
            value = value.without_digits(1);
        }
        None
    }

    /// Both magnitudes at the larger scale, and that scale.
    fn align(self, other: Self) -> (U256, U256, u32) {
        let scale = self.scale.max(other.scale);
        let widen = |value: Self| scaled(value.magnitude, scale - value.scale);
        (widen(self), widen(other), scale)
    }

    pub fn checked_add(self, other: Self) -> Option<Self> {
        let (left, right, scale) = self.align(other);
        let negative = if left >= right { self.negative } else { other.negative };
        Self::fit(negative, if self.negative == other.negative { left + right } else { left.abs_diff(right) }, scale)
    }

    pub fn checked_mul(self, other: Self) -> Option<Self> {
        // In .NET a product of zero keeps its scale only if both factors are small, and the scale is not so
        // large that any two such factors would give zero.
        let are_small = self.magnitude.max(other.magnitude) <= u128::from(u32::MAX);
        let has_zero = self.magnitude.min(other.magnitude) == 0;
        if (has_zero && !are_small) || (are_small && self.scale + other.scale > MAX_SCALE + 19) {
            return Some(Self::default());
        }
        let product = product(self.magnitude.into(), other.magnitude.into());
        Self::fit(self.negative != other.negative, product, self.scale + other.scale)
    }

    /// An exact quotient keeps the difference of the scales; any other has no zeros at its end.
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        let negative = self.negative != divisor.negative;
        if self.magnitude.checked_rem(divisor.magnitude)? == 0 && self.scale >= divisor.scale {
            let magnitude = self.magnitude / divisor.magnitude;
            return Some(Self { negative, magnitude, scale: self.scale - divisor.scale });
        }
        // A decimal digit holds more than 3.32 bits, so a quotient with more places than this cannot fit.
        let spare_bits = 97 + self.magnitude.leading_zeros() - divisor.magnitude.leading_zeros();
        let natural = i64::from(self.scale) - i64::from(divisor.scale);
        let finest = (natural + i64::from(spare_bits * 100 / 332)).min(MAX_SCALE.into());
        let scales = natural.max(0) as u32..=u32::try_from(finest).ok()?;
        let quotient = Truncated::quotient(scaled(self.magnitude, (finest - natural) as u32), divisor.magnitude);
        Self::nearest(negative, quotient, scales).map(Self::normalize)
    }

    pub fn checked_rem(self, divisor: Self) -> Option<Self> {
        let (left, right, scale) = self.align(divisor);
        if left < right { Some(self) } else { Self::fit(self.negative, left.checked_rem(right)?, scale) }
    }

    pub fn compare(self, other: Self) -> Ordering {
        let (left, right, _) = self.align(other);
        let signed =
            |magnitude: U256, negative: bool| if negative { -magnitude.cast_signed() } else { magnitude.cast_signed() };
        signed(left, self.negative).cmp(&signed(right, other.negative))
    }

    /// The same value with no zeros at the end of its fraction.
    pub fn normalize(mut self) -> Self {
        for zeros in [16, 8, 4, 2, 1] {
            // Each factor of ten holds one of two, which is the quicker to rule out.
            let unit = POWERS_OF_TEN[zeros as usize];
            while self.scale.min(self.magnitude.trailing_zeros()) >= zeros && self.magnitude.is_multiple_of(unit) {
                self.magnitude /= unit;
                self.scale -= zeros;
            }
        }
        self
    }

    /// Keeps at most `places` after the point. `mode` is a `System.MidpointRounding`.
    pub fn round(self, places: u32, mode: i32) -> Self {
        let Some(dropped) = self.scale.checked_sub(places) else { return self };
        let unit = POWERS_OF_TEN[dropped as usize];
        let (kept, rest) = (self.magnitude / unit, self.magnitude % unit);
        let goes_up = match mode {
            0 => rest * 2 + kept % 2 > unit,
            1 => rest * 2 >= unit,
            3 => rest > 0 && self.negative,
            4 => rest > 0 && !self.negative,
            _ => false,
        };
        Self { magnitude: kept + u128::from(goes_up), scale: places, ..self }
    }

    /// Not always the nearest `double`, but the one that .NET gives: a quotient of two rounded numbers.
    pub fn to_double(self) -> f64 {
        let magnitude = self.magnitude as u64 as f64 + (self.magnitude >> 64) as f64 * 2f64.powi(64);
        let value = magnitude / POWERS_OF_TEN[self.scale as usize] as f64;
        if self.negative { -value } else { value }
    }
}
