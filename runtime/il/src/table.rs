//! A module's list of one kind of definition.

/// An append-only list. It grows through a shared reference, so a compiler can add closure classes and the like
/// while it holds on to other definitions.
#[derive(Debug)]
pub struct Table<T>(boxcar::Vec<T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(boxcar::Vec::new())
    }
}

impl<T> Table<T> {
    /// Adds an entry, and returns its index.
    pub fn push(&self, entry: T) -> u32 {
        self.0.push(entry) as u32
    }

    pub fn get(&self, index: u32) -> &T {
        &self.0[index as usize]
    }

    pub fn get_mut(&mut self, index: u32) -> &mut T {
        self.0.get_mut(index as usize).expect("an index that this table gave out")
    }

    pub fn len(&self) -> u32 {
        self.0.count() as u32
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
