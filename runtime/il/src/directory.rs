//! The names by which other modules find a module's top-level types and namespaces.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Name;
use crate::entries::Entries;

/// Names from an image stay there, sorted, and are searched in place.
#[derive(Debug, Default)]
pub(crate) struct Directory {
    /// By name, then by namespace and arity.
    types: FxHashMap<Name, FxHashMap<(Name, u16), u32>>,
    namespaces: FxHashSet<Name>,
    stored_types: Entries,
    stored_namespaces: Entries,
}

/// A name, a namespace and an arity, with the index of that type. The name leads because it decides most comparisons.
type StoredType<'a> = ((&'a [u8], &'a [u8], u16), u32);

impl Directory {
    pub fn add_type(&mut self, namespace: Name, name: Name, arity: u16, index: u32) {
        self.add_namespace(&namespace);
        self.types.entry(name).or_default().insert((namespace, arity), index);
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
            None => self.types.get(name)?.get(&(namespace.into(), arity)).copied(),
        }
    }

    /// The namespace, arity and index of each type of a name.
    pub fn types_named<'d>(&'d self, name: &'d str) -> impl Iterator<Item = (Name, u16, u32)> + 'd {
        let first = self.stored_types.partition_point(|((stored, ..), _): &StoredType| *stored < name.as_bytes());
        let stored = (first..self.stored_types.len()).map(|index| self.stored_types.read::<StoredType>(index));
        let stored = stored
            .take_while(move |((stored, ..), _)| *stored == name.as_bytes())
            .map(|((_, namespace, arity), index)| (String::from_utf8_lossy(namespace).into(), arity, index));
        let added = self.types.get(name).into_iter().flatten();
        stored.chain(added.map(|((namespace, arity), index)| (namespace.clone(), *arity, *index)))
    }

    pub fn has_namespace(&self, namespace: &str) -> bool {
        self.namespaces.contains(namespace)
            || self.stored_namespaces.search(|stored: &&[u8]| stored.cmp(&namespace.as_bytes())).is_some()
    }

    pub fn types(&self) -> impl Iterator<Item = u32> + '_ {
        self.stored_types
            .iter()
            .map(|(_, index): StoredType| index)
            .chain(self.types.values().flat_map(FxHashMap::values).copied())
    }

    pub fn write(&self, image: &mut Vec<u8>) {
        let mut types: Vec<StoredType> = self.stored_types.iter().collect();
        for (name, namesakes) in &self.types {
            types.extend(
                namesakes
                    .iter()
                    .map(|((namespace, arity), index)| ((name.as_bytes(), namespace.as_bytes(), *arity), *index)),
            );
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
