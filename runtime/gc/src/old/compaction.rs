//! Empties sparse old regions, a few in each pause.
//!
//! Candidates are chosen before marking. The marker, and every young collection from then on, remembers the cards
//! that refer to them. Emptying one is then only a matter of making those cards dirty and condemning the region with
//! the nursery. A remembered card may be stale, which is harmless: cards are scanned by what they hold now.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;

use crate::barrier::CARD_SHIFT;
use crate::object::Address;
use crate::space::Space;
use crate::space::memory::Memory;
use crate::space::region::{REGION_SIZE, Region, RegionKind};

/// Scanning a card takes about as long as copying this many bytes.
const CARD_COST: usize = 256;
/// A region with more references into it would not fit in a pause, and stays.
const MOST_CARDS: usize = 4096;
const MOST_CANDIDATES: usize = 1024;
const LEAST_WORTHWHILE_GAIN: usize = 2 << 20;

/// How eagerly regions are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Eagerness {
    /// The sparsest, when much would be gained, as many as short pauses can deal with.
    Incremental,
    /// All that are half empty, when much would be gained.
    Blocking,
    /// All with room to speak of.
    Aggressive,
    /// All, for stress mode.
    Everything,
}

/// References into candidates as one worker saw them: pairs of a region and a card number.
#[derive(Default)]
pub(crate) struct Remembered(Vec<(u32, u32)>);

impl Remembered {
    #[inline]
    pub fn record(&mut self, memory: &Memory, slot: Address, target: Address) {
        let region = memory.region_of(target);
        let pair = (region as u32, ((slot - memory.barrier.heap_start) >> CARD_SHIFT) as u32);
        if memory.region_of(slot) != region && self.0.last() != Some(&pair) {
            self.0.push(pair);
        }
    }
}

/// The candidates, each with the cards that refer to it.
#[derive(Default)]
pub(crate) struct Compaction {
    candidates: BTreeMap<Region, Vec<u32>>,
    most_cards: usize,
}

impl Compaction {
    pub fn is_pending(&self) -> bool {
        !self.candidates.is_empty()
    }

    /// The regions worth emptying, going by the last marking.
    pub fn sparse_regions(space: &Space, eagerness: Eagerness) -> Vec<Region> {
        let memory = &space.memory;
        let live = |region: Region| memory.info(region).live.load(Relaxed);
        let (fullest, least_gain) = match eagerness {
            Eagerness::Incremental | Eagerness::Blocking => {
                (REGION_SIZE / 2, LEAST_WORTHWHILE_GAIN.max(space.old_bytes.load(Relaxed) / 8))
            }
            Eagerness::Aggressive => (REGION_SIZE / 8 * 7, 2 * REGION_SIZE),
            Eagerness::Everything => (REGION_SIZE, 0),
        };
        let is_sparse = |&region: &Region| memory.kind(region) == RegionKind::Old && live(region) <= fullest;
        let mut sparse: Vec<Region> = space.regions().filter(is_sparse).collect();
        if sparse.iter().map(|&region| REGION_SIZE - live(region)).sum::<usize>() < least_gain {
            sparse.clear();
        }
        if eagerness == Eagerness::Incremental && sparse.len() > MOST_CANDIDATES {
            sparse.select_nth_unstable_by_key(MOST_CANDIDATES, |&region| live(region));
            sparse.truncate(MOST_CANDIDATES);
        }
        sparse
    }

    /// Replaces the candidates. No allocator may own a region afterwards.
    pub fn choose(&mut self, space: &Space, eagerness: Eagerness) {
        self.cancel(&space.memory);
        self.most_cards = if eagerness == Eagerness::Incremental { MOST_CARDS } else { usize::MAX };
        for region in Compaction::sparse_regions(space, eagerness) {
            space.memory.set_kind(region, RegionKind::Candidate);
            self.candidates.insert(region, Vec::new());
        }
    }

    pub fn cancel(&mut self, memory: &Memory) {
        for region in std::mem::take(&mut self.candidates).into_keys() {
            memory.claim(region, RegionKind::Candidate, RegionKind::Old);
        }
    }

    pub fn absorb(&mut self, memory: &Memory, remembered: &mut Remembered) {
        for (region, card) in remembered.0.drain(..) {
            let region = region as Region;
            let Some(cards) = self.candidates.get_mut(&region) else { continue };
            if cards.last() != Some(&card) {
                cards.push(card);
            }
            if cards.len() > self.most_cards {
                self.candidates.remove(&region);
                memory.claim(region, RegionKind::Candidate, RegionKind::Old);
            }
        }
    }

    /// Takes candidates that cost about as much as copying `budget` bytes, and dirties the cards that refer to them.
    /// Sweeping must be over.
    pub fn next_batch(&mut self, memory: &Memory, budget: usize) -> Vec<Region> {
        let (mut batch, mut cost) = (Vec::new(), 0);
        while cost <= budget
            && let Some((region, cards)) = self.candidates.pop_last()
        {
            // The sweeper frees a candidate in which nothing lives.
            if memory.kind(region) != RegionKind::Candidate {
                continue;
            }
            cost += memory.info(region).live.load(Relaxed) + (cards.len() + 16) * CARD_COST;
            for card in cards {
                let address = memory.barrier.heap_start + ((card as usize) << CARD_SHIFT);
                if memory.kind_at(address) != RegionKind::Free {
                    memory.barrier.dirty(address);
                }
            }
            batch.push(region);
        }
        batch
    }
}
