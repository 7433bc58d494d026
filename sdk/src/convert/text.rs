//! Converts strings and characters, which are UTF-8 in Rust and UTF-16 in C#.

use std::borrow::Cow;
use std::mem::MaybeUninit;

use claret_il::Type;

use super::{Cost, FromManaged, IntoManaged, Value, unexpected_null};
use crate::context::{STRING_DATA, length_of};
use crate::types::Resolver;
use crate::types::raw::Address;
use crate::{Context, Error, Extends, ManagedType, Reference, Result, Typed};

impl<M: Reference> IntoManaged<M> for &str
where
    String: Extends<M>,
{
    #[inline]
    fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, M>> {
        let is_ascii = self.is_ascii();
        let length = if is_ascii { self.len() } else { self.encode_utf16().count() };
        let string = cx.new_string(length)?;
        // SAFETY: the string is new, so nothing else can see it.
        let units = unsafe { std::slice::from_raw_parts_mut(string.at::<u16>(STRING_DATA), length) };
        if is_ascii {
            units.iter_mut().zip(self.as_bytes()).for_each(|(unit, &byte)| *unit = byte.into());
        } else {
            units.iter_mut().zip(self.encode_utf16()).for_each(|(unit, encoded)| *unit = encoded);
        }
        // SAFETY: it is a string, and no safepoint has passed.
        Ok(unsafe { Value::root(string, cx) })
    }
}

macro_rules! as_str {
    ($($text:ty),*) => {$(
        impl Typed for $text {
            type Managed = String;
        }

        impl<M: Reference> IntoManaged<M> for $text where String: Extends<M> {
            #[inline]
            fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, M>> {
                <&str as IntoManaged<M>>::into_managed(&self, cx)
            }
        }
    )*};
}

as_str!(String, &String, Cow<'_, str>);

impl Typed for &str {
    type Managed = String;
}

impl FromManaged for String {
    type Value<'s> = String;
    // SAFETY: it only copies.
    const COST: Cost<Self> = unsafe { Cost::copy() };

    #[inline]
    fn from_managed<'s>(value: Value<'s, String>, _: &mut Context<'s>) -> Result<String> {
        let string = value.address().ok_or_else(unexpected_null::<String>)?;
        // SAFETY: it is a string, and decoding reaches no safepoint.
        Ok(decode(unsafe { units_of(string) }))
    }

    fn held_bytes(text: &String) -> usize {
        text.capacity()
    }
}

/// # Safety
/// It is a string, and the result is dropped before the next safepoint.
#[inline]
pub(crate) unsafe fn units_of<'a>(string: Address) -> &'a [u16] {
    // SAFETY: the caller's promise; and strings never change.
    unsafe { std::slice::from_raw_parts(string.at(STRING_DATA), length_of(string)) }
}

/// A lone surrogate becomes U+FFFD.
#[inline]
pub(crate) fn decode(units: &[u16]) -> String {
    let mut bytes = Vec::with_capacity(units.len());
    if !narrow(units, bytes.spare_capacity_mut()) {
        drop(bytes);
        return String::from_utf16_lossy(units);
    }
    // SAFETY: that many bytes were just written, and ASCII is UTF-8.
    unsafe {
        bytes.set_len(units.len());
        String::from_utf8_unchecked(bytes)
    }
}

/// Decodes into a buffer, if the text is ASCII and fits.
#[inline]
pub(crate) fn decode_into<'a>(units: &[u16], buffer: &'a mut [MaybeUninit<u8>]) -> Option<&'a str> {
    let bytes = buffer.get_mut(..units.len())?;
    // SAFETY: every byte was just written, with ASCII.
    narrow(units, bytes).then(|| unsafe { std::str::from_utf8_unchecked(bytes.assume_init_ref()) })
}

/// Writes the low byte of each unit, and returns whether all are ASCII. There must be room for them.
///
/// Blocks of a fixed size become a few vector instructions, where a plain loop takes short texts one unit at a time.
#[inline]
fn narrow(units: &[u16], bytes: &mut [MaybeUninit<u8>]) -> bool {
    const BLOCK: usize = 16;
    let ((blocks, rest), (places, last_places)) = (units.as_chunks::<BLOCK>(), bytes[..units.len()].as_chunks_mut());
    let mut seen = [0; BLOCK];
    for (block, place) in blocks.iter().zip(places) {
        seen = std::array::from_fn(|index| seen[index] | block[index]);
        *place = block.map(|unit| MaybeUninit::new(unit as u8));
    }
    last_places.iter_mut().zip(rest).for_each(|(place, &unit)| *place = MaybeUninit::new(unit as u8));
    seen.iter().chain(rest).fold(0, |all, unit| all | unit) < 0x80
}

impl Typed for char {
    type Managed = char;
}

// SAFETY: a C# `char` is one UTF-16 unit.
unsafe impl ManagedType for char {
    type Raw = u16;

    fn resolve(_: &mut Resolver<'_>) -> Result<Type> {
        Ok(Type::CHAR)
    }
}

impl IntoManaged<char> for char {
    // SAFETY: it only copies.
    const COST: Cost<(char, char)> = unsafe { Cost::copy() };

    fn into_managed<'s>(self, _: &mut Context<'s>) -> Result<Value<'s, char>> {
        let too_wide = |_| Error::throw("System.OverflowException", format!("'{self}' does not fit in one C# char."));
        // SAFETY: any unit is a `char`.
        u16::try_from(self).map(|unit| unsafe { Value::new(unit) }).map_err(too_wide)
    }
}

impl FromManaged for char {
    type Value<'s> = char;
    // SAFETY: it only copies.
    const COST: Cost<char> = unsafe { Cost::copy() };

    fn from_managed<'s>(value: Value<'s, char>, _: &mut Context<'s>) -> Result<char> {
        let surrogate = || Error::throw("System.ArgumentException", "A lone surrogate is not a valid Rust char.");
        char::from_u32(value.rooted.into()).ok_or_else(surrogate)
    }
}
