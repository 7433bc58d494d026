//! Searching, comparing and sorting runs of primitives.

use smallvec::SmallVec;

use super::prelude::*;
use super::unicode;

natives! {
    "System.MemoryExtensions" {
        "FindByte" => leaf(|bytes: &[u8], value: u8| found(memchr::memchr(value, bytes))),
        "FindChar" => leaf(|text: &[u16], value: u16| found(find_unit(text, value))),
        "FindLongText" => fallible(find_long_text),
        "FindTextIgnoringCase" => fallible(find_text_ignoring_case),
        "SameBytes" => leaf(same_bytes),
    }
    "System.Sorting" {
        "SortIntegers" => leaf(sort_integers),
        "TrySortFloats" => leaf(try_sort_floats),
    }
}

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

fn find_long_text(thread: &Thread, text: &[u16], pattern: &[u16]) -> Outcome<i32> {
    if pattern.is_empty() || pattern.len() > text.len() {
        return Ok(found(pattern.is_empty().then_some(0)));
    }
    find_in_linear_time(thread, text.iter().copied(), pattern)
}

fn find_text_ignoring_case(thread: &Thread, text: &[u16], pattern: &[u16]) -> Outcome<i32> {
    if pattern.is_empty() || pattern.len() > text.len() {
        return Ok(found(pattern.is_empty().then_some(0)));
    }
    let pattern: Vec<_> = paced(thread, unicode::folded(pattern)).collect();
    find_in_linear_time(thread, unicode::folded(text), &pattern)
}

/// Knuth, Morris and Pratt's search, for a pattern that is not empty.
fn find_in_linear_time(thread: &Thread, text: impl Iterator<Item = u16>, pattern: &[u16]) -> Outcome<i32> {
    thread.vm().admit(pattern.len() * (size_of::<u32>() + size_of::<u16>()))?;
    // `borders[n]` is the length of the longest proper prefix of `pattern[..n]` that also ends it.
    let advance = |borders: &[u32], mut matched: usize, unit: u16| {
        while matched > 0 && pattern[matched] != unit {
            matched = borders[matched] as usize;
        }
        matched + usize::from(pattern[matched] == unit)
    };
    let mut borders = vec![0, 0];
    for length in paced(thread, 1..pattern.len()) {
        borders.push(advance(&borders, borders[length] as usize, pattern[length]) as u32);
    }
    thread.check_interrupt()?;
    let mut matched = 0;
    let last = paced(thread, text).position(|unit| {
        matched = advance(&borders, matched, unit);
        matched == pattern.len()
    });
    thread.check_interrupt().map(|()| found(last.map(|last| last + 1 - pattern.len())))
}

fn same_bytes(left: *const u8, right: *const u8, count: usize) -> bool {
    // SAFETY: the library passes two runs of `count` bytes.
    count == 0 || unsafe { libc::memcmp(left.cast(), right.cast(), count) == 0 }
}

/// Sorts values by a key from which they can be had back. It sorts a copy, since the standard sort may panic if another
/// thread changes the values under it.
fn sort_by_rank<const N: usize, K: Ord>(bytes: &mut [u8], rank: impl Fn([u8; N]) -> K, value: impl Fn(K) -> [u8; N]) {
    let slots = bytes.as_chunks_mut().0;
    let mut ranks: SmallVec<[K; 32]> = slots.iter().map(|&slot| rank(slot)).collect();
    ranks.sort_unstable();
    slots.iter_mut().zip(ranks).for_each(|(slot, rank)| *slot = value(rank));
}

fn sort_integers(bytes: &mut [u8], size: i32, is_signed: bool) {
    macro_rules! sort_as {
        ($integer:ty) => {{
            let bias: $integer = if is_signed { 1 << (<$integer>::BITS - 1) } else { 0 };
            sort_by_rank(bytes, |slot| <$integer>::from_ne_bytes(slot) ^ bias, |rank| (rank ^ bias).to_ne_bytes())
        }};
    }
    match size {
        1 => sort_as!(u8),
        2 => sort_as!(u16),
        4 => sort_as!(u32),
        _ => sort_as!(u64),
    }
}

fn try_sort_floats(bytes: &mut [u8], size: i32) -> bool {
    macro_rules! sort_as {
        ($float:ty, $integer:ty) => {{
            let is_plain = |&slot| !<$float>::from_ne_bytes(slot).is_nan() && slot != <$float>::to_ne_bytes(-0.0);
            let are_plain = bytes.as_chunks().0.iter().all(is_plain);
            if are_plain {
                // With the magnitudes of the negative ones reversed, floats are in the order of their bits.
                let flip = |bits: $integer| if bits < 0 { bits ^ <$integer>::MAX } else { bits };
                sort_by_rank(bytes, |slot| flip(<$integer>::from_ne_bytes(slot)), |rank| flip(rank).to_ne_bytes());
            }
            are_plain
        }};
    }
    if size == 4 { sort_as!(f32, i32) } else { sort_as!(f64, i64) }
}
