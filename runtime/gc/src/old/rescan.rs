//! The cards that scripts wrote during marking. Young collections clean them, and leave them here for the marker.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::barrier::CARD_SIZE;
use crate::object::Address;
use crate::space::memory::Memory;
use crate::space::region::CARDS_PER_REGION;

/// A set of cards. One that is written again and again is in it once, so heavy mutation cannot swamp the marker.
#[derive(Default)]
pub(super) struct Rescan(Vec<Address>);

impl Rescan {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn insert(&mut self, memory: &Memory, card: Address) {
        let (word, bit) = membership(memory, card);
        if word.load(Relaxed) & bit == 0 {
            word.store(word.load(Relaxed) | bit, Relaxed);
            self.0.push(card);
        }
    }

    pub fn pop(&mut self, memory: &Memory) -> Option<Address> {
        let card = self.0.pop()?;
        let (word, bit) = membership(memory, card);
        word.store(word.load(Relaxed) & !bit, Relaxed);
        Some(card)
    }
}

fn membership(memory: &Memory, card: Address) -> (&AtomicU64, u64) {
    let index = card / CARD_SIZE % CARDS_PER_REGION;
    (&memory.info(memory.region_of(card)).awaiting_rescan[index / 64], 1 << (index % 64))
}
