//! What is known at one point of a body.

use std::ops::Range;

use smallvec::SmallVec;

/// Whether a point can be reached, and which slots are certainly assigned there.
#[derive(Clone, Debug)]
pub struct State {
    pub is_reachable: bool,
    words: SmallVec<[u64; 2]>,
    /// The value of every word past the end of `words`.
    rest: u64,
}

impl State {
    pub fn start() -> Self {
        Self { is_reachable: true, words: SmallVec::new(), rest: 0 }
    }

    /// Everything counts as assigned where control never comes, so joining with this changes nothing.
    pub fn unreachable() -> Self {
        Self { is_reachable: false, words: SmallVec::new(), rest: u64::MAX }
    }

    fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(self.rest)
    }

    pub fn has(&self, mut slots: Range<usize>) -> bool {
        slots.all(|slot| self.word(slot / 64) >> (slot % 64) & 1 == 1)
    }

    pub fn set(&mut self, slots: Range<usize>, is_assigned: bool) {
        self.words.resize(self.words.len().max(slots.end.div_ceil(64)), self.rest);
        for slot in slots {
            let (word, bit) = (&mut self.words[slot / 64], 1 << (slot % 64));
            *word = if is_assigned { *word | bit } else { *word & !bit };
        }
    }

    /// Merges another path into this one, and tells whether that changed anything.
    pub fn join(&mut self, other: &State) -> bool {
        let becomes_reachable = other.is_reachable && !self.is_reachable;
        self.is_reachable |= other.is_reachable;
        self.combine(other, |ours, theirs| ours & theirs) || becomes_reachable
    }

    pub fn joined(mut self, other: &State) -> State {
        self.join(other);
        self
    }

    /// Adds the assignments of code that also runs on the way here.
    pub fn add_assignments(&mut self, other: &State) {
        self.combine(other, |ours, theirs| ours | theirs);
    }

    fn combine(&mut self, other: &State, merge: fn(u64, u64) -> u64) -> bool {
        self.words.resize(self.words.len().max(other.words.len()), self.rest);
        let mut has_changed = false;
        for (index, word) in self.words.iter_mut().chain([&mut self.rest]).enumerate() {
            let merged = merge(*word, other.word(index));
            has_changed |= std::mem::replace(word, merged) != merged;
        }
        has_changed
    }
}
