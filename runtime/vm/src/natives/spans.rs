//! Searching, comparing and sorting runs of primitives.

use smallvec::SmallVec;

use super::prelude::*;

natives! {
    "System.MemoryExtensions" {
        "FindByte" => leaf(|bytes: &[u8], value: u8| found(memchr::memchr(value, bytes))),
        "FindChar" => leaf(|text: &[u16], value: u16| found(find_unit(text, value))),
        "SameBytes" => leaf(same_bytes),
    }
    "System.Sorting" {
        "SortIntegers" => fallible(sort_integers),
        "TrySortFloats" => fallible(try_sort_floats),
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

fn same_bytes(left: *const u8, right: *const u8, count: usize) -> bool {
    // SAFETY: the library passes two runs of `count` bytes.
    count == 0 || unsafe { libc::memcmp(left.cast(), right.cast(), count) == 0 }
}

/// Sorts values as the unsigned integers of their width to which `to_rank` maps them, and `from_rank` back.
fn sort_by_rank<K: Ord + bytemuck::Pod>(
    thread: &Thread,
    bytes: &mut [u8],
    to_rank: impl Fn(K) -> K,
    from_rank: impl Fn(K) -> K,
) -> Outcome<()> {
    let sort = |values: &mut [K]| {
        values.iter_mut().for_each(|value| *value = to_rank(*value));
        values.sort_unstable();
        values.iter_mut().for_each(|value| *value = from_rank(*value));
    };
    match bytemuck::try_cast_slice_mut(bytes) {
        Ok(values) if thread.is_alone() => sort(values),
        // The standard sort may panic if another thread changes the values under it.
        _ => {
            let _scratch = thread.scratch(bytes.len())?;
            let mut copy: SmallVec<[K; 32]> =
                bytes.chunks_exact(size_of::<K>()).map(bytemuck::pod_read_unaligned).collect();
            sort(&mut copy);
            bytes.copy_from_slice(bytemuck::cast_slice(&copy));
        }
    }
    Ok(())
}

fn sort_integers(thread: &Thread, bytes: &mut [u8], size: i32, is_signed: bool) -> Outcome<()> {
    macro_rules! sort_as {
        ($integer:ty) => {{
            let flip = |bits: $integer| bits ^ <$integer>::from(is_signed).rotate_right(1);
            sort_by_rank(thread, bytes, flip, flip)
        }};
    }
    match size {
        1 => sort_as!(u8),
        2 => sort_as!(u16),
        4 => sort_as!(u32),
        _ => sort_as!(u64),
    }
}

fn try_sort_floats(thread: &Thread, bytes: &mut [u8], size: i32) -> Outcome<bool> {
    macro_rules! sort_as {
        ($float:ty, $integer:ty) => {{
            const SIGN: $integer = 1 << (<$integer>::BITS - 1);
            let is_plain = |&slot| !<$float>::from_ne_bytes(slot).is_nan() && slot != SIGN.to_ne_bytes();
            // With the negative ones reversed and put first, floats are in the order of their bits.
            let to_rank = |bits: $integer| if bits & SIGN == 0 { bits | SIGN } else { !bits };
            let from_rank = |rank: $integer| if rank & SIGN == 0 { !rank } else { rank ^ SIGN };
            let are_plain = bytes.as_chunks().0.iter().all(is_plain);
            if are_plain { sort_by_rank(thread, bytes, to_rank, from_rank).map(|()| true) } else { Ok(false) }
        }};
    }
    if size == 4 { sort_as!(f32, u32) } else { sort_as!(f64, u64) }
}
