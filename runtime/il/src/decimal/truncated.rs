//! A quotient, with as much of its remainder as rounding needs, however many more digits are dropped from it.

use std::cmp::Ordering;

use bnum::types::U256;

use super::POWERS_OF_TEN;

/// The greatest power of ten that fits a word.
const WORD_DIGITS: u32 = 19;

#[derive(Clone, Copy)]
pub struct Truncated {
    whole: U256,
    /// How the fraction that was cut off compares with a half.
    fraction: Ordering,
    is_exact: bool,
}

impl Truncated {
    pub fn exact(whole: U256) -> Self {
        Self { whole, fraction: Ordering::Less, is_exact: true }
    }

    /// The divisor is not zero, and has at most 127 bits.
    #[inline]
    pub fn quotient(dividend: U256, divisor: u128) -> Self {
        let (whole, rest) = match u64::try_from(divisor) {
            Ok(word) => divide_by_word(dividend, word),
            Err(_) => {
                let whole = dividend / U256::from(divisor);
                (whole, (dividend - whole * U256::from(divisor)).try_into().unwrap_or(0))
            }
        };
        Self { whole, fraction: (rest * 2).cmp(&divisor), is_exact: rest == 0 }
    }

    #[inline]
    pub fn without_digits(mut self, mut count: u32) -> Self {
        while count > 0 {
            let step = count.min(WORD_DIGITS);
            let next = Self::quotient(self.whole, POWERS_OF_TEN[step as usize]);
            let fraction = if self.is_exact { next.fraction } else { next.fraction.then(Ordering::Greater) };
            self = Self { fraction, is_exact: self.is_exact && next.is_exact, ..next };
            count -= step;
        }
        self
    }

    /// A half goes to the even neighbour.
    pub fn rounded(self) -> U256 {
        let goes_up = self.fraction == Ordering::Greater || (self.fraction == Ordering::Equal && self.whole.bit(0));
        self.whole + U256::from(goes_up)
    }
}

#[inline]
fn divide_by_word(dividend: U256, divisor: u64) -> (U256, u128) {
    let (mut words, divisor) = (*dividend.digits(), u128::from(divisor));
    let mut rest = 0;
    for word in words.iter_mut().rev() {
        let part = rest << 64 | u128::from(*word);
        *word = if part < divisor { 0 } else { (part / divisor) as u64 };
        rest = part - u128::from(*word) * divisor;
    }
    (U256::from_digits(words), rest)
}
