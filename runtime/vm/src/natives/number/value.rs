//! The fixed-size numbers of the library, as they cross from C#.

use claret_il::Decimal;
use half::f16;

use super::digits::{Cut, Digits};

/// Mirrors `System.NumberKind`.
#[derive(Clone, Copy)]
pub enum Kind {
    Integer { signed: bool, bits: u32 },
    Half,
    Single,
    Double,
    Decimal,
}

impl Kind {
    pub fn from_code(code: i32) -> Self {
        match code {
            1 => Kind::Half,
            2 => Kind::Single,
            3 => Kind::Double,
            4 => Kind::Decimal,
            _ => Kind::Integer { signed: code < 0, bits: code.unsigned_abs().clamp(8, 128) },
        }
    }
}

pub enum Value {
    /// `nibbles` gives the hexadecimal digits of the two's complement.
    Integer { digits: Digits, nibbles: Vec<u8> },
    /// The nibbles of a `BigInteger` start with its sign, which padding repeats.
    Big { digits: Digits, nibbles: Vec<u8> },
    Float(Float),
    Decimal(Digits),
}

impl Value {
    /// Integers come extended to 128 bits, and floats widened to `double`. Their bits are kept only if asked for.
    pub fn new(kind: Kind, raw: u128, needs_bits: bool) -> Self {
        let float = |width| Value::Float(Float { value: f64::from_bits(raw as u64), width });
        match kind {
            Kind::Integer { signed, bits } => {
                let negative = signed && (raw as i128) < 0;
                let digits = Digits::of_scaled(negative, if negative { raw.wrapping_neg() } else { raw }, 0);
                let nibbles = needs_bits.then(|| {
                    let raw = raw & (u128::MAX >> (128 - bits));
                    (0..=raw.checked_ilog2().unwrap_or(0) / 4).rev().map(|at| (raw >> (4 * at)) as u8 & 15).collect()
                });
                Value::Integer { digits, nibbles: nibbles.unwrap_or_default() }
            }
            Kind::Half => float(Width::Half),
            Kind::Single => float(Width::Single),
            Kind::Double => float(Width::Double),
            Kind::Decimal => {
                let Decimal { negative, magnitude, scale } = Decimal::from_bits(raw);
                Value::Decimal(Digits::of_scaled(negative, magnitude, scale.into()))
            }
        }
    }

    /// The digits, of which a float gives only those before the cut.
    pub fn digits(self, cut: Cut) -> Digits {
        match self {
            Value::Integer { digits, .. } | Value::Big { digits, .. } | Value::Decimal(digits) => digits,
            Value::Float(float) => Digits::of_float(float.value, cut),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Float {
    pub value: f64,
    width: Width,
}

#[derive(Clone, Copy)]
enum Width {
    Half,
    Single,
    Double,
}

impl Float {
    /// The number of digits that tells any two values apart.
    pub fn round_trip_digits(self) -> usize {
        [5, 9, 17][self.width as usize]
    }

    /// The number of digits that custom formats start from.
    pub fn reliable_digits(self) -> usize {
        [5, 7, 15][self.width as usize]
    }

    /// The fewest digits that read back as this value.
    pub fn shortest(self) -> Digits {
        let mut buffer = ryu::Buffer::new();
        let digits = match self.width {
            Width::Double => Digits::of_text(buffer.format_finite(self.value).as_bytes()),
            Width::Single => Digits::of_text(buffer.format_finite(self.value as f32).as_bytes()),
            Width::Half => (1..=self.round_trip_digits())
                .map(|count| Digits::of_float(self.value, Cut::Significant(count)))
                .find(|digits| f16::from_f64(digits.to_float()).to_f64() == self.value)
                .unwrap_or_default(),
        };
        Digits { has_negative_zero: true, ..digits }
    }
}
