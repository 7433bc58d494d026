//! What first-tier code counts, and how the optimiser reads it.
//!
//! The code updates these words with plain loads and stores. A race loses a count, which is harmless.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use claret_il::{Body, Offset, Op};

use crate::Mode;
use crate::ir::Receivers;

/// A method asks to gather a whole profile on this call.
pub const WARM_CALLS: i64 = 500;
/// A method asks to be optimised on this call. That takes milliseconds, and saves nanoseconds on each call.
pub const HOT_CALLS: i64 = 25_000;
/// A running method moves to optimised code after this many turns of its loops.
pub const HOT_TURNS: i64 = 100_000;
/// A call site has pairs of a key and a count. The last pair only counts the keys that found no room.
const RECEIVER_WORDS: usize = 16;

/// A branch has a count for each pair of an outcome and the one before it, and then its latest outcomes, a bit each.
pub const HISTORY: usize = 4;
/// The longest pattern of outcomes that is looked for.
const MAX_PERIOD: u32 = 12;

const CALLS: usize = 0;
const TURNS: usize = 1;

/// First-tier code calls this with the type id or cell that a call dispatches on.
pub extern "C" fn record_receiver(site: &[AtomicU64; RECEIVER_WORDS], key: u64) {
    let (keyed, others) = site.split_at(RECEIVER_WORDS - 2);
    let pair = keyed.chunks(2).find(|pair| [key, 0].contains(&pair[0].load(Ordering::Relaxed)));
    let count = &pair.inspect(|pair| pair[0].store(key, Ordering::Relaxed)).unwrap_or(others)[1];
    count.store(count.load(Ordering::Relaxed) + 1, Ordering::Relaxed);
}

/// What the first tier has learnt of a method.
#[derive(Debug)]
pub struct Profile {
    words: Box<[AtomicU64]>,
    /// By offset.
    sites: Box<[Site]>,
}

/// An instruction that has words.
#[derive(Debug)]
struct Site {
    offset: Offset,
    first_word: u32,
    is_call: bool,
}

impl Profile {
    pub(crate) fn new(body: &Body) -> Self {
        let (mut sites, mut count) = (Vec::new(), TURNS + 1);
        for (offset, op) in (0..).zip(&body.code) {
            if Self::has_site(op) {
                sites.push(Site {
                    offset,
                    first_word: count as u32,
                    is_call: matches!(op, Op::CallVirt(_) | Op::CallConstrained(_)),
                });
                count += Self::words_for(op);
            }
        }
        Self { words: (0..count).map(|_| AtomicU64::new(0)).collect(), sites: sites.into() }
    }

    /// Drops the type ids and cells that were recorded, for when some of them are about to be unloaded.
    pub fn forget_targets(&self) {
        let words = self.call_sites().filter_map(|offset| self.site(offset)).flat_map(|words| &words[..RECEIVER_WORDS]);
        words.for_each(|word| word.store(0, Ordering::Relaxed));
    }

    fn call_sites(&self) -> impl Iterator<Item = Offset> + '_ {
        self.sites.iter().filter(|site| site.is_call).map(|site| site.offset)
    }

    pub(crate) fn has_polymorphic_call(&self) -> bool {
        self.call_sites().any(|offset| self.receivers(offset).get(1).is_some_and(|&(_, share)| share > 0.1))
    }

    fn words_for(op: &Op) -> usize {
        match op {
            Op::BrTrue(_) | Op::BrFalse(_) | Op::BrIf(..) => HISTORY + 1,
            Op::Switch(targets) => targets.len() + 1,
            Op::CallVirt(_) | Op::CallConstrained(_) => RECEIVER_WORDS,
            _ => 0,
        }
    }

    pub(crate) fn has_site(op: &Op) -> bool {
        Self::words_for(op) > 0
    }

    fn site(&self, offset: Offset) -> Option<&[AtomicU64]> {
        let found = self.sites.binary_search_by_key(&offset, |site| site.offset).ok()?;
        Some(&self.words[self.sites[found].first_word as usize..])
    }

    /// Counts calls afresh, for a method that has asked for another mode and may have to wait. Returns the mode that it
    /// deserves: one whose loops are hot has profile enough.
    pub fn restart(&self, asked: Mode) -> Mode {
        if self.words[CALLS].swap(0, Ordering::Relaxed) >= HOT_CALLS as u64 { Mode::Optimized } else { asked }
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

    /// The share of a branch's runs that took it, unless it never ran.
    pub(crate) fn share_taken(&self, offset: Offset) -> Option<f32> {
        let pairs = self.counts(offset, HISTORY)?;
        shares(&[pairs[0b00] + pairs[0b10], pairs[0b01] + pairs[0b11]]).map(|shares| shares[1])
    }

    /// The share of each outcome of a switch, unless it never ran.
    pub(crate) fn outcomes(&self, offset: Offset, count: usize) -> Option<Vec<f32>> {
        shares(&self.counts(offset, count)?)
    }

    /// How often a branch changed its way, unless it lately did so in a cycle. That is a half for a coin.
    pub(crate) fn disorder(&self, offset: Offset) -> Option<f32> {
        let (pairs, history) = (self.counts(offset, HISTORY)?, self.site(offset)?[HISTORY].load(Ordering::Relaxed));
        let breaks = |period: u32| ((history ^ history >> period) << period).count_ones();
        let is_cyclic = (2..=MAX_PERIOD).any(|period| 4 * breaks(period) + 4 < breaks(1));
        let (changes, total) = (pairs[0b01] + pairs[0b10], pairs.iter().sum::<f64>());
        (total >= 64.0).then(|| if is_cyclic { 0.0 } else { (changes / total) as f32 })
    }

    fn counts(&self, offset: Offset, count: usize) -> Option<Vec<f64>> {
        Some(self.site(offset)?[..count].iter().map(|word| word.load(Ordering::Relaxed) as f64).collect())
    }

    pub(crate) fn receivers(&self, offset: Offset) -> Receivers {
        let pairs = self.site(offset).map_or(&[][..], |words| &words[..RECEIVER_WORDS]).chunks(2);
        let read = |pair: &[AtomicU64]| (pair[0].load(Ordering::Relaxed) as i64, pair[1].load(Ordering::Relaxed));
        let mut seen: Vec<_> = pairs.map(read).filter(|&(_, count)| count != 0).collect();
        seen.sort_by_key(|&(_, count)| Reverse(count));
        let total = seen.iter().map(|&(_, count)| count as f32).sum::<f32>() + 0.5;
        seen.into_iter().filter(|&(key, _)| key != 0).map(|(key, count)| (key, count as f32 / total)).collect()
    }
}

/// An outcome that was never seen keeps a share that shrinks with the evidence.
fn shares(counts: &[f64]) -> Option<Vec<f32>> {
    let (total, unseen) = (counts.iter().sum::<f64>(), 0.5 / counts.len() as f64);
    (total > 0.0).then(|| counts.iter().map(|seen| ((seen + unseen) / (total + 0.5)) as f32).collect())
}
