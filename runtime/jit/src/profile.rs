//! What first-tier code counts, and how the optimiser reads it.
//!
//! The code updates these words with plain loads and stores. A race loses a count, which is harmless.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use claret_il::{Body, Offset, Op};

use crate::ir::Receivers;

/// A method is optimised on this call. That takes milliseconds, and saves nanoseconds on each call.
pub const HOT_CALLS: i64 = 25_000;
/// A running method moves to optimised code after this many turns of its loops.
pub const HOT_TURNS: i64 = 100_000;
/// A call site hashes each receiver to one of `1 << RECEIVER_BITS` pairs of a key and a count.
pub const RECEIVER_BITS: u32 = 3;

const CALLS: usize = 0;
const TURNS: usize = 1;

/// What the first tier has learnt of a method.
#[derive(Debug)]
pub struct Profile {
    words: Box<[AtomicU64]>,
    /// The first word of each instruction that has some, by offset.
    sites: Box<[(Offset, u32)]>,
}

impl Profile {
    pub(crate) fn new(body: &Body) -> Self {
        let (mut sites, mut count) = (Vec::new(), TURNS + 1);
        for (offset, op) in (0..).zip(&body.code) {
            if Self::has_site(op) {
                sites.push((offset, count as u32));
                count += Self::words_for(op);
            }
        }
        Self { words: (0..count).map(|_| AtomicU64::new(0)).collect(), sites: sites.into() }
    }

    /// Drops the type ids and cells that were recorded, for when some of them are about to be unloaded.
    pub fn forget_targets(&self) {
        let ends = self.sites.iter().skip(1).map(|site| site.1).chain([self.words.len() as u32]);
        for (&(_, start), end) in self.sites.iter().zip(ends).filter(|(site, end)| end - site.1 == 2 << RECEIVER_BITS) {
            self.words[start as usize..end as usize].iter().for_each(|word| word.store(0, Ordering::Relaxed));
        }
    }

    fn words_for(op: &Op) -> usize {
        match op {
            Op::BrTrue(_) | Op::BrFalse(_) | Op::BrIf(..) => 2,
            Op::Switch(targets) => targets.len() + 1,
            Op::CallVirt(_) | Op::CallConstrained(_) => 2 << RECEIVER_BITS,
            _ => 0,
        }
    }

    pub(crate) fn has_site(op: &Op) -> bool {
        Self::words_for(op) > 0
    }

    fn site(&self, offset: Offset) -> Option<&[AtomicU64]> {
        let found = self.sites.binary_search_by_key(&offset, |site| site.0).ok()?;
        Some(&self.words[self.sites[found].1 as usize..])
    }

    pub(crate) fn calls_address(&self) -> usize {
        self.words[CALLS].as_ptr() as usize
    }

    pub(crate) fn turns_address(&self) -> usize {
        self.words[TURNS].as_ptr() as usize
    }

    pub(crate) fn site_address(&self, offset: Offset) -> Option<usize> {
        self.site(offset).map(|words| words.as_ptr() as usize)
    }

    /// The share of each outcome of a branch (0 if it fell through) or switch, unless it never ran. An outcome that was
    /// never seen keeps a share that shrinks with the evidence.
    pub(crate) fn outcomes(&self, offset: Offset, count: usize) -> Option<Vec<f32>> {
        let counts: Vec<_> =
            self.site(offset)?[..count].iter().map(|word| word.load(Ordering::Relaxed) as f64).collect();
        let (total, unseen) = (counts.iter().sum::<f64>(), 0.5 / count as f64);
        (total > 0.0).then(|| counts.iter().map(|seen| ((seen + unseen) / (total + 0.5)) as f32).collect())
    }

    pub(crate) fn receivers(&self, offset: Offset) -> Receivers {
        let pairs = self.site(offset).map_or(&[][..], |words| &words[..2 << RECEIVER_BITS]).chunks(2);
        let read = |pair: &[AtomicU64]| (pair[0].load(Ordering::Relaxed) as i64, pair[1].load(Ordering::Relaxed));
        let mut seen: Vec<_> = pairs.map(read).filter(|&(key, count)| key != 0 && count != 0).collect();
        seen.sort_by_key(|&(_, count)| Reverse(count));
        let total = seen.iter().map(|&(_, count)| count as f32).sum::<f32>() + 0.5;
        seen.into_iter().map(|(key, count)| (key, count as f32 / total)).collect()
    }
}
