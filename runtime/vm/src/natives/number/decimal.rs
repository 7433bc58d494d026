//! The arithmetic of `System.Decimal`: each operation is done exactly, then rounded half to even to fit.

use std::cmp::Ordering;

use ethnum::U256;

use super::digits::Digits;

const MAX_MAGNITUDE: u128 = (1 << 96) - 1;
const MAX_SCALE: u32 = 28;

/// The value `magnitude` divided by ten to the power `scale`.
#[derive(Clone, Copy)]
pub struct Decimal {
    negative: bool,
    magnitude: u128,
    scale: u32,
}

fn power_of_ten(exponent: u32) -> U256 {
    const POWERS: [u128; 39] = {
        let mut powers = [1; 39];
        let mut index = 1;
        while index < powers.len() {
            powers[index] = powers[index - 1] * 10;
            index += 1;
        }
        powers
    };
    POWERS.get(exponent as usize).map_or_else(|| U256::new(10).pow(exponent), |&power| power.into())
}

fn divide_to_even(dividend: U256, divisor: U256) -> U256 {
    let (quotient, remainder) = dividend.div_rem(divisor);
    quotient + u128::from(remainder * 2 + (quotient & 1) > divisor)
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

    pub fn digits(self) -> Digits {
        Digits::of_scaled(self.negative, self.magnitude, self.scale.into())
    }

    pub fn from_digits(digits: &Digits) -> Option<Self> {
        let written = (digits.len() - digits.point).clamp(0, MAX_SCALE.into());
        (0..=written).rev().find_map(|scale| {
            let count = digits.point + scale;
            let kept = digits.leading(count).filter(|&kept| kept <= MAX_MAGNITUDE)?;
            let is_above_half = || (count + 1..digits.len()).any(|position| digits.at(position) != b'0');
            let goes_up = digits.at(count) > b'5' || (digits.at(count) == b'5' && (kept % 2 == 1 || is_above_half()));
            let magnitude = kept + u128::from(goes_up);
            (magnitude <= MAX_MAGNITUDE).then_some(Self { negative: digits.negative, magnitude, scale: scale as u32 })
        })
    }

    /// The nearest decimal to an exact result, dropping as few places as it can.
    fn fit(negative: bool, exact: U256, scale: u32) -> Option<Self> {
        // A decimal digit holds less than 10/3 bits, so dropping fewer than this cannot be enough.
        let excess = (256 - exact.leading_zeros()).saturating_sub(97) * 3 / 10;
        (excess.max(scale.saturating_sub(MAX_SCALE))..=scale).find_map(|dropped| {
            let magnitude = if dropped == 0 { exact } else { divide_to_even(exact, power_of_ten(dropped)) };
            (magnitude <= MAX_MAGNITUDE).then(|| Self { negative, magnitude: magnitude.as_u128(), scale: scale - dropped })
        })
    }

    /// Both magnitudes at the larger scale, and that scale.
    fn align(self, other: Self) -> (U256, U256, u32) {
        let scale = self.scale.max(other.scale);
        let widen = |value: Self| power_of_ten(scale - value.scale) * value.magnitude;
        (widen(self), widen(other), scale)
    }

    pub fn add(self, other: Self) -> Option<Self> {
        let (left, right, scale) = self.align(other);
        let negative = if left >= right { self.negative } else { other.negative };
        Self::fit(negative, if self.negative == other.negative { left + right } else { left.abs_diff(right) }, scale)
    }

    pub fn multiply(self, other: Self) -> Option<Self> {
        let product = U256::new(self.magnitude) * other.magnitude;
        Self::fit(self.negative != other.negative, product, self.scale + other.scale)
    }

    /// An exact quotient keeps the difference of the scales; any other has no zeros at its end.
    pub fn divide(self, divisor: Self) -> Option<Self> {
        let negative = self.negative != divisor.negative;
        if self.magnitude.checked_rem(divisor.magnitude)? == 0 && self.scale >= divisor.scale {
            let magnitude = self.magnitude / divisor.magnitude;
            return Some(Self { negative, magnitude, scale: self.scale - divisor.scale });
        }
        // Thirty digits of quotient are more than fit, and keep the scaled dividend within 256 bits.
        let digits = |value: Self| i64::from(value.magnitude.checked_ilog10().unwrap_or(0));
        let natural = i64::from(self.scale) - i64::from(divisor.scale);
        let finest = (natural + 30 + digits(divisor) - digits(self)).min(MAX_SCALE.into());
        let quotient = (natural.max(0)..=finest).rev().find_map(|scale| {
            let dividend = power_of_ten((scale - natural) as u32) * self.magnitude;
            let magnitude = divide_to_even(dividend, divisor.magnitude.into());
            (magnitude <= MAX_MAGNITUDE).then(|| Self { negative, magnitude: magnitude.as_u128(), scale: scale as u32 })
        });
        quotient.map(Self::normalize)
    }

    pub fn remainder(self, divisor: Self) -> Option<Self> {
        let (left, right, scale) = self.align(divisor);
        if left < right { Some(self) } else { Self::fit(self.negative, left.checked_rem(right)?, scale) }
    }

    pub fn compare(self, other: Self) -> Ordering {
        let (left, right, _) = self.align(other);
        let signed = |magnitude: U256, negative: bool| if negative { -magnitude.as_i256() } else { magnitude.as_i256() };
        signed(left, self.negative).cmp(&signed(right, other.negative))
    }

    /// The same value with no zeros at the end of its fraction.
    pub fn normalize(mut self) -> Self {
        while self.scale > 0 && self.magnitude.is_multiple_of(10) {
            self.magnitude /= 10;
            self.scale -= 1;
        }
        self
    }

    /// Keeps at most `places` after the point. `mode` is a `System.MidpointRounding`.
    pub fn round(self, places: u32, mode: i32) -> Self {
        let Some(dropped) = self.scale.checked_sub(places) else { return self };
        let unit = power_of_ten(dropped).as_u128();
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
        let value = magnitude / power_of_ten(self.scale).as_u128() as f64;
        if self.negative { -value } else { value }
    }
}
