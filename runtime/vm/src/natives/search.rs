//! Finds text in text, in linear time and with no memory to spare: Crochemore and Perrin's two-way method.
//!
//! The pattern is cut in two at a place where no shorter shift than its period could match around the cut. The right
//! half is compared first, and a mismatch there allows a shift by as much as had matched.

use std::cell::Cell;
use std::cmp::Ordering;

use super::pacing::STRIDE;
use super::prelude::*;
use super::unicode::unit_in_case;

natives! {
    "System.MemoryExtensions" {
        "FindLongText" => fallible(|thread: &Thread, text: &[u16], pattern: &[u16]| {
            find_with(thread, text, pattern, |units, index| units[index])
        }),
        "FindTextIgnoringCase" => fallible(|thread: &Thread, text: &[u16], pattern: &[u16]| {
            find_with(thread, text, pattern, |units, index| unit_in_case(units, index, true))
        }),
    }
}

fn find_with(thread: &Thread, text: &[u16], pattern: &[u16], unit: impl Fn(&[u16], usize) -> u16) -> Outcome<i32> {
    let search = Search { text, pattern, unit, steps: Cell::new(0), check: || thread.check_interrupt() };
    Ok(search.first_match()?.map_or(-1, |position| position as i32))
}

/// Another thread may be changing the units, so no index depends on reading the same one twice.
struct Search<'a, Unit, Check> {
    text: &'a [u16],
    pattern: &'a [u16],
    unit: Unit,
    steps: Cell<usize>,
    check: Check,
}

impl<Unit: Fn(&[u16], usize) -> u16, Check: Fn() -> Outcome<()>> Search<'_, Unit, Check> {
    fn first_match(&self) -> Outcome<Option<usize>> {
        let length = self.pattern.len();
        if length == 0 || length > self.text.len() {
            return Ok((length == 0).then_some(0));
        }
        let (cut, period) = self.greatest_suffix(Ordering::Less)?.max(self.greatest_suffix(Ordering::Greater)?);
        let is_periodic = cut + period <= length && self.mismatch(self.pattern, period, 0..cut)?.is_none();
        let shift = if is_periodic { period } else { cut.max(length - cut) + 1 };
        // How much of the pattern's start is known to match at `position`.
        let (mut position, mut known) = (0, 0);
        while position + length <= self.text.len() {
            if let Some(index) = self.mismatch(self.text, position, cut.max(known)..length)? {
                (position, known) = (position + index - cut + 1, 0);
            } else if self.mismatch(self.text, position, known..cut)?.is_some() {
                (position, known) = (position + shift, if is_periodic { length - period } else { 0 });
            } else {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// Where the suffix that comes last in one order of the units starts, and that suffix's period.
    fn greatest_suffix(&self, lesser: Ordering) -> Outcome<(usize, usize)> {
        let (mut best, mut rival, mut matched, mut period) = (0, 1, 0, 1);
        while rival + matched < self.pattern.len() {
            match self.compare(self.pattern, rival + matched, best + matched)? {
                Ordering::Equal if matched + 1 < period => matched += 1,
                Ordering::Equal => (rival, matched) = (rival + period, 0),
                order if order == lesser => {
                    (rival, matched, period) = (rival + matched + 1, 0, rival + matched + 1 - best)
                }
                _ => (best, rival, matched, period) = (rival, rival + 1, 0, 1),
            }
        }
        Ok((best, period))
    }

    /// The first of some places in the pattern at which it differs from `units[offset..]`.
    #[inline]
    fn mismatch(&self, units: &[u16], offset: usize, places: std::ops::Range<usize>) -> Outcome<Option<usize>> {
        for index in places {
            if self.compare(units, offset + index, index)?.is_ne() {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    #[inline]
    fn compare(&self, units: &[u16], index: usize, in_pattern: usize) -> Outcome<Ordering> {
        self.steps.update(|steps| steps + 1);
        if self.steps.get().is_multiple_of(STRIDE) {
            (self.check)()?;
        }
        Ok((self.unit)(units, index).cmp(&(self.unit)(self.pattern, in_pattern)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every word of up to `longest` letters.
    fn words(letters: u32, longest: u32) -> impl Iterator<Item = Vec<u16>> {
        let word =
            move |length, number: u32| (0..length).map(|at| (number / letters.pow(at) % letters) as u16).collect();
        (0..=longest).flat_map(move |length| (0..letters.pow(length)).map(move |number| word(length, number)))
    }

    #[test]
    fn it_agrees_with_trying_every_place_and_takes_linear_time() {
        for (letters, text_length, pattern_length) in [(2, 11, 6), (3, 6, 4)] {
            for text in words(letters, text_length) {
                for pattern in words(letters, pattern_length) {
                    let unit = |units: &[u16], index: usize| units[index];
                    let search = Search { text: &text, pattern: &pattern, unit, steps: Cell::new(0), check: || Ok(()) };
                    let expected = (0..=text.len()).find(|&start| text[start..].starts_with(&pattern));
                    assert_eq!(search.first_match().unwrap(), expected, "{pattern:?} in {text:?}");
                    assert!(search.steps.get() <= 2 * text.len() + 5 * pattern.len());
                }
            }
        }
    }
}
