//! Searching, comparing and sorting runs of primitives.

use super::prelude::*;
use super::unicode;

natives! {
    "System.MemoryExtensions" {
        "FindByte" => leaf(|bytes: &[u8], value: u8| found(memchr::memchr(value, bytes))),
        "FindChar" => leaf(|text: &[u16], value: u16| found(find_unit(text, value))),
        "FindText" => leaf(|text: &[u16], value: &[u16]| found(find_text(text, value))),
        "FindTextIgnoringCase" => leaf(find_text_ignoring_case),
        "SameBytes" => leaf(same_bytes),
    }
    "System.Sorting" {
        "SortIntegers" => leaf(sort_integers),
    }
}

/// Up to this length a pattern is simply tried at each place where it could start.
const SHORT_PATTERN: usize = 32;

fn found(position: Option<usize>) -> i32 {
    position.map_or(-1, |position| position as i32)
}

/// Looks for one byte of the unit with the processor's vectors, and then at the whole of what it found.
fn find_unit(text: &[u16], value: u16) -> Option<usize> {
    // Half the bytes of Latin text are zero, so the larger byte is the rarer.
    let [low, high] = value.to_ne_bytes();
    let mut index = 0;
    loop {
        index += memchr::memchr(low.max(high), bytemuck::cast_slice(&text[index..]))? / 2;
        if text[index] == value {
            return Some(index);
        }
        index += 1;
    }
}

fn find_text(text: &[u16], pattern: &[u16]) -> Option<usize> {
    let Some(&first) = pattern.first() else { return Some(0) };
    let starts = &text[..=text.len().checked_sub(pattern.len())?];
    if pattern.len() > SHORT_PATTERN {
        return find_in_linear_time(text.iter().copied(), pattern);
    }
    let mut start = 0;
    loop {
        start += find_unit(&starts[start..], first)?;
        if text[start..].iter().zip(pattern).all(|(left, right)| left == right) {
            return Some(start);
        }
        start += 1;
    }
}

fn find_text_ignoring_case(text: &[u16], pattern: &[u16]) -> i32 {
    if pattern.is_empty() || pattern.len() > text.len() {
        return if pattern.is_empty() { 0 } else { -1 };
    }
    found(find_in_linear_time(unicode::folded(text), &unicode::folded(pattern).collect::<Vec<_>>()))
}

/// Knuth, Morris and Pratt's search, for a pattern that is not empty.
fn find_in_linear_time(mut text: impl Iterator<Item = u16>, pattern: &[u16]) -> Option<usize> {
    // `borders[n]` is the length of the longest proper prefix of `pattern[..n]` that also ends it.
    let advance = |borders: &[u32], mut matched: usize, unit: u16| {
        while matched > 0 && pattern[matched] != unit {
            matched = borders[matched] as usize;
        }
        matched + usize::from(pattern[matched] == unit)
    };
    let mut borders = vec![0, 0];
    for length in 1..pattern.len() {
        borders.push(advance(&borders, borders[length] as usize, pattern[length]) as u32);
    }
    let mut matched = 0;
    let last = text.position(|unit| {
        matched = advance(&borders, matched, unit);
        matched == pattern.len()
    })?;
    Some(last + 1 - pattern.len())
}

fn same_bytes(left: *const u8, right: *const u8, count: usize) -> bool {
    // SAFETY: the library passes two runs of `count` bytes.
    count == 0 || unsafe { libc::memcmp(left.cast(), right.cast(), count) == 0 }
}

/// Sorts a copy, since the standard sort may panic if another thread changes the values under it.
fn sort_integers(bytes: &mut [u8], size: i32, is_signed: bool) {
    macro_rules! sort_as {
        ($integer:ty) => {{
            let bias: $integer = if is_signed { 1 << (<$integer>::BITS - 1) } else { 0 };
            let slots = bytes.as_chunks_mut().0;
            let mut values: Vec<_> = slots.iter().map(|&slot| <$integer>::from_ne_bytes(slot) ^ bias).collect();
            values.sort_unstable();
            slots.iter_mut().zip(values).for_each(|(slot, value)| *slot = (value ^ bias).to_ne_bytes());
        }};
    }
    match size {
        1 => sort_as!(u8),
        2 => sort_as!(u16),
        4 => sort_as!(u32),
        _ => sort_as!(u64),
    }
}
