//! The usual formats of the usual values in the invariant culture, written with no digits apart from the text.

use claret_il::Decimal;

use super::standard_format::alphabet;
use super::value::Kind;

/// The length of the text, or `None` if this is not a usual case or the destination is too short.
pub fn write(kind: Kind, raw: u128, format: &[u16], destination: &mut [u16]) -> Option<usize> {
    let (letter, precision) = match *format {
        [] => return write_general(kind, raw, destination),
        [letter] => (letter, None),
        [letter, digit @ 0x30..=0x39] => (letter, Some(u32::from(digit & 15))),
        _ => return None,
    };
    match (u8::try_from(letter).ok()?, kind) {
        (b'D' | b'd', Kind::Integer { .. }) => {
            let numeral = Numeral { least_digits: precision.unwrap_or(1), ..Numeral::scaled(kind, raw, 0)? };
            numeral.write(false, destination)
        }
        (letter @ (b'X' | b'x'), Kind::Integer { .. }) => {
            write_hexadecimal(raw.try_into().ok()?, precision.unwrap_or(1), alphabet(letter), destination)
        }
        (letter @ (b'F' | b'f' | b'N' | b'n'), _) => {
            Numeral::scaled(kind, raw, precision.unwrap_or(2))?.write(letter | 32 == b'n', destination)
        }
        _ => None,
    }
}

fn write_general(kind: Kind, raw: u128, destination: &mut [u16]) -> Option<usize> {
    let (value, mut buffer) = (f64::from_bits(raw as u64), ryu::Buffer::new());
    // In these ranges neither Ryu nor .NET shows an exponent.
    let text = match kind {
        Kind::Double if (1e-4..1e15).contains(&value.abs()) => buffer.format_finite(value),
        Kind::Single if (1e-4..1e7).contains(&value.abs()) => buffer.format_finite(value as f32),
        Kind::Decimal => return Numeral::scaled(kind, raw, Decimal::from_bits(raw).scale)?.write(false, destination),
        _ => return None,
    };
    let text = text.strip_suffix(".0").unwrap_or(text).as_bytes();
    destination.get_mut(..text.len())?.iter_mut().zip(text).for_each(|(slot, &ascii)| *slot = ascii.into());
    Some(text.len())
}

fn write_hexadecimal(mut bits: u64, least: u32, alphabet: &[u8; 16], destination: &mut [u16]) -> Option<usize> {
    let length = least.max(1 + (bits | 1).ilog2() / 4) as usize;
    for slot in destination.get_mut(..length)?.iter_mut().rev() {
        *slot = alphabet[bits as usize % 16].into();
        bits /= 16;
    }
    Some(length)
}

/// The value `magnitude` divided by ten to the power `places`.
struct Numeral {
    negative: bool,
    magnitude: u64,
    places: u32,
    /// Before the point.
    least_digits: u32,
}

impl Numeral {
    /// A number to so many places. A decimal that would need rounding is not usual.
    #[inline]
    fn scaled(kind: Kind, raw: u128, places: u32) -> Option<Self> {
        let widen = |magnitude: u128, zeros| u64::try_from(magnitude).ok()?.checked_mul(10u64.checked_pow(zeros)?);
        let (negative, magnitude) = match kind {
            Kind::Integer { signed: true, .. } => ((raw as i128) < 0, widen((raw as i128).unsigned_abs(), places)?),
            Kind::Integer { .. } => (false, widen(raw, places)?),
            Kind::Decimal => {
                let Decimal { negative, magnitude, scale } = Decimal::from_bits(raw);
                (negative && magnitude != 0, widen(magnitude, places.checked_sub(scale)?)?)
            }
            _ => {
                let value = f64::from_bits(raw as u64);
                (value.is_sign_negative(), Decimal::scale_exactly(value, places as usize)?.try_into().ok()?)
            }
        };
        Some(Self { negative, magnitude, places, least_digits: 1 })
    }

    #[inline]
    fn write(self, is_grouped: bool, destination: &mut [u16]) -> Option<usize> {
        let Self { negative, mut magnitude, places, least_digits } = self;
        let whole = (1 + (magnitude | 1).ilog10()).saturating_sub(places).max(least_digits).max(1);
        let whole = whole + if is_grouped { (whole - 1) / 3 } else { 0 };
        let length = (u32::from(negative) + whole + places + u32::from(places > 0)) as usize;
        let (sign, rest) = destination.get_mut(..length)?.split_at_mut(negative.into());
        let (whole, rest) = rest.split_at_mut(whole as usize);
        let (point, fraction) = rest.split_at_mut(usize::from(places > 0));
        let mut next_digit = || {
            let digit = (magnitude % 10) as u16;
            magnitude /= 10;
            u16::from(b'0') + digit
        };
        fraction.iter_mut().rev().for_each(|slot| *slot = next_digit());
        for (index, slot) in whole.iter_mut().rev().enumerate() {
            *slot = if is_grouped && index % 4 == 3 { b','.into() } else { next_digit() };
        }
        sign.fill(b'-'.into());
        point.fill(b'.'.into());
        Some(length)
    }
}
