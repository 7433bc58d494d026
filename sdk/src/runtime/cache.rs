//! Remembers, for one runtime, what a Rust type or call site was bound to.
//!
//! A key is a type, so the compiler works out its bucket and a hit costs a few loads. Entries are never removed.

use std::any::{Any, TypeId};
use std::hash::BuildHasher;
use std::sync::OnceLock;

use crate::Result;

const BUCKETS: usize = 256;

pub(crate) struct Cache([Link; BUCKETS]);

type Link = OnceLock<Box<Entry>>;

struct Entry {
    /// The type of the key and that of the value together, and a generation.
    key: (TypeId, usize),
    value: Box<dyn Any + Send + Sync>,
    next: Link,
}

impl Default for Cache {
    fn default() -> Self {
        Self([const { Link::new() }; BUCKETS])
    }
}

impl Cache {
    /// A failure is not remembered. If threads race, each may make a value, and all get the same one.
    #[inline(always)]
    pub fn get<Key: ?Sized + 'static, V: Send + Sync + 'static>(
        &self,
        generation: usize,
        make: impl FnOnce() -> Result<V>,
    ) -> Result<&V> {
        let key = (TypeId::of::<fn(&Key) -> V>(), generation);
        let hash = rustc_hash::FxBuildHasher.hash_one(key.0) as usize;
        let mut link = &self.0[hash.wrapping_add(generation) % BUCKETS];
        let entry = loop {
            match link.get() {
                Some(entry) if entry.key == key => break &**entry,
                Some(entry) => link = &entry.next,
                None => break insert(link, key, make)?,
            }
        };
        // SAFETY: the key includes the type of the value.
        Ok(unsafe { &*std::ptr::from_ref(&*entry.value).cast::<V>() })
    }
}

#[cold]
#[inline(never)]
fn insert<V: Any + Send + Sync>(mut link: &Link, key: (TypeId, usize), make: impl FnOnce() -> Result<V>) -> Result<&Entry> {
    let mut new = Some(Box::new(Entry { key, value: Box::new(make()?), next: Link::new() }));
    loop {
        let entry = link.get_or_init(|| new.take().expect("an entry that has not been linked"));
        if entry.key == key {
            return Ok(entry);
        }
        link = &entry.next;
    }
}
