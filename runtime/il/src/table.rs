//! A module's list of one kind of definition.

use std::iter::repeat_with;
use std::sync::OnceLock;

use crate::entries::Entries;

/// An append-only list. It grows through a shared reference, so a compiler can add closure classes and the like
/// while it holds on to other definitions. The entries that come from an image are decoded when first asked for.
#[derive(Debug)]
pub struct Table<T> {
    stored: Option<Stored<T>>,
    added: boxcar::Vec<T>,
}

/// Slots are made a page at a time, so that the memory used follows the entries read, not the size of the image.
#[derive(Debug)]
struct Stored<T> {
    entries: Entries,
    decode: fn(&Entries, u32) -> T,
    pages: Box<[OnceLock<Box<Page<T>>>]>,
}

type Page<T> = [OnceLock<Box<T>>; PAGE_LENGTH];

const PAGE_LENGTH: usize = 64;

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { stored: None, added: boxcar::Vec::new() }
    }
}

impl<T> Table<T> {
    pub(crate) fn stored(entries: Entries, decode: fn(&Entries, u32) -> T) -> Self {
        let pages = repeat_with(OnceLock::new).take((entries.len() as usize).div_ceil(PAGE_LENGTH)).collect();
        Self { stored: Some(Stored { entries, decode, pages }), added: boxcar::Vec::new() }
    }

    /// Adds an entry, and returns its index.
    pub fn push(&self, entry: T) -> u32 {
        self.stored_len() + self.added.push(entry) as u32
    }

    pub fn get(&self, index: u32) -> &T {
        match &self.stored {
            Some(stored) if index < stored.entries.len() => stored.get(index),
            _ => &self.added[(index - self.stored_len()) as usize],
        }
    }

    pub fn get_mut(&mut self, index: u32) -> &mut T {
        let entry = match index.checked_sub(self.stored_len()) {
            Some(added) => self.added.get_mut(added as usize),
            None => self.stored.as_mut().and_then(|stored| stored.get_mut(index)),
        };
        entry.expect("an index that this table gave out")
    }

    pub fn len(&self) -> u32 {
        self.stored_len() + self.added.count() as u32
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// All entries, in order. This decodes the whole table.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        (0..self.len()).map(|index| self.get(index))
    }

    fn stored_len(&self) -> u32 {
        self.stored.as_ref().map_or(0, |stored| stored.entries.len())
    }
}

impl<T> Stored<T> {
    fn get(&self, index: u32) -> &T {
        let page = &self.pages[index as usize / PAGE_LENGTH];
        let page = page.get_or_init(|| Box::new([const { OnceLock::new() }; PAGE_LENGTH]));
        page[index as usize % PAGE_LENGTH].get_or_init(|| Box::new((self.decode)(&self.entries, index)))
    }

    fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        self.get(index);
        let page = self.pages[index as usize / PAGE_LENGTH].get_mut()?;
        page[index as usize % PAGE_LENGTH].get_mut().map(Box::as_mut)
    }
}
