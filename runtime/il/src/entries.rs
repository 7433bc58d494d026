//! A list of separately encoded values, any one of which can be read without touching the others.
//!
//! The bytes are a count, then `count + 1` offsets, then the values in postcard's format. Numbers are little-endian
//! and 32 bits wide, and offsets count from the end of the offsets.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

const WORD: usize = size_of::<u32>();

#[derive(Clone, Copy, Default)]
pub(crate) struct Entries {
    offsets: &'static [[u8; WORD]],
    values: &'static [u8],
}

impl Entries {
    pub fn write<T: Serialize>(values: impl IntoIterator<Item = T>, image: &mut Vec<u8>) {
        let word = |number: usize| u32::try_from(number).expect("an image under 4 GiB").to_le_bytes();
        let (mut offsets, mut encoded) = (vec![word(0)], Vec::new());
        for value in values {
            encoded = postcard::to_extend(&value, encoded).expect("writing to a vector cannot fail");
            offsets.push(word(encoded.len()));
        }
        image.extend(word(offsets.len() - 1));
        image.extend(offsets.as_flattened());
        image.extend(encoded);
    }

    /// Takes one list off the front of an image; `None` if the image ends too soon.
    pub fn take(image: &mut &'static [u8]) -> Option<Self> {
        let (count, rest) = image.split_first_chunk::<WORD>()?;
        let (offsets, rest) = rest.split_at_checked((number(count) + 1) * WORD)?;
        let (offsets, _) = offsets.as_chunks();
        let (values, rest) = rest.split_at_checked(number(offsets.last()?))?;
        *image = rest;
        Some(Self { offsets, values })
    }

    pub fn len(&self) -> u32 {
        self.offsets.len().saturating_sub(1) as u32
    }

    pub fn read<T: Deserialize<'static>>(&self, index: u32) -> T {
        let [start, end] = [index, index + 1].map(|index| number(&self.offsets[index as usize]));
        postcard::from_bytes(&self.values[start..end]).expect("an image that this build wrote")
    }

    pub fn iter<T: Deserialize<'static>>(&self) -> impl Iterator<Item = T> + '_ {
        (0..self.len()).map(|index| self.read(index))
    }

    /// Searches a sorted list. `compare` orders a value against the one that is sought.
    pub fn search<T: Deserialize<'static>>(&self, compare: impl Fn(&T) -> Ordering) -> Option<T> {
        let index = self.partition_point(|value| compare(value).is_lt());
        (index < self.len()).then(|| self.read(index)).filter(|value| compare(value).is_eq())
    }

    /// The index of the first value that is not before some point, in a sorted list.
    pub fn partition_point<T: Deserialize<'static>>(&self, is_before: impl Fn(&T) -> bool) -> u32 {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if is_before(&self.read(middle)) { low = middle + 1 } else { high = middle }
        }
        low
    }
}

fn number(bytes: &[u8; WORD]) -> usize {
    u32::from_le_bytes(*bytes) as usize
}

impl fmt::Debug for Entries {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} encoded entries", self.len())
    }
}
