//! The names by which other modules find a module's top-level types and namespaces.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Name;
use crate::entries::Entries;

/// Names from an image stay there, sorted, and are searched in place.
#[derive(Debug, Default)]
pub(crate) struct Directory {
    types: FxHashMap<(Name, Name, u16), u32>,
    namespaces: FxHashSet<Name>,
    stored_types: Entries,
    stored_namespaces: Entries,
}

/// A name, a namespace and an arity, with the index of that type. The name leads because it decides most comparisons.
type StoredType<'a> = ((&'a [u8], &'a [u8], u16), u32);

impl Directory {
    pub fn add_type(&mut self, namespace: Name, name: Name, arity: u16, index: u32) {
        self.add_namespace(&namespace);
        self.types.insert((name, namespace, arity), index);
    }

    pub fn add_namespace(&mut self, mut namespace: &str) {
        while !namespace.is_empty() && self.namespaces.insert(namespace.into()) {
            namespace = namespace.rsplit_once('.').map_or("", |(outer, _)| outer);
        }
    }

    pub fn find_type(&self, namespace: &str, name: &str, arity: u16) -> Option<u32> {
        let sought = (name.as_bytes(), namespace.as_bytes(), arity);
        match self.stored_types.search(|(key, _): &StoredType| key.cmp(&sought)) {
            Some((_, index)) => Some(index),
            None if self.types.is_empty() => None,
            None => self.types.get(&(name.into(), namespace.into(), arity)).copied(),
        }
    }

    pub fn has_namespace(&self, namespace: &str) -> bool {
        self.namespaces.contains(namespace)
            || self.stored_namespaces.search(|stored: &&[u8]| stored.cmp(&namespace.as_bytes())).is_some()
    }

    pub fn types(&self) -> impl Iterator<Item = u32> + '_ {
        self.stored_types.iter().map(|(_, index): StoredType| index).chain(self.types.values().copied())
    }

    pub fn write(&self, image: &mut Vec<u8>) {
        let mut types: Vec<StoredType> = self.stored_types.iter().collect();
        for ((name, namespace, arity), index) in &self.types {
            types.push(((name.as_bytes(), namespace.as_bytes(), *arity), *index));
        }
        types.sort_unstable();
        Entries::write(types, image);

        let mut namespaces: Vec<&[u8]> = self.stored_namespaces.iter().collect();
        namespaces.extend(self.namespaces.iter().map(|namespace| namespace.as_bytes()));
        namespaces.sort_unstable();
        Entries::write(namespaces, image);
    }

    pub fn take(image: &mut &'static [u8]) -> Option<Self> {
        Some(Self { stored_types: Entries::take(image)?, stored_namespaces: Entries::take(image)?, ..Self::default() })
    }
}
