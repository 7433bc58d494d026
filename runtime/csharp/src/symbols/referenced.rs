//! Searches of the referenced modules. Searching an image decodes names, so each answer is kept.

use std::cell::RefCell;
use std::rc::Rc;

use claret_il::{MemberId, Metadata, Name, TypeId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Symbols;

/// The top-level types of one name, each with its namespace and arity.
type Namesakes = Rc<[(Name, u16, TypeId)]>;

type Cache<K, V> = RefCell<FxHashMap<K, V>>;

#[derive(Default)]
pub(super) struct Answers {
    types: Cache<Name, Namesakes>,
    namespaces: Cache<Name, bool>,
    members: Cache<(TypeId, Name), SmallVec<[MemberId; 2]>>,
    extensions: Cache<(TypeId, Name), Rc<[usize]>>,
}

fn remembered<T: Clone>(answers: &Cache<Name, T>, name: &str, search: impl FnOnce() -> T) -> T {
    let mut answers = answers.borrow_mut();
    answers.get(name).cloned().unwrap_or_else(|| answers.entry(name.into()).or_insert(search()).clone())
}

impl Symbols {
    /// Those of the core library come first.
    pub(super) fn referenced_types(&self, name: &str) -> Namesakes {
        remembered(&self.answers.types, name, || {
            self.references.iter().flat_map(|module| module.types_named(name)).collect()
        })
    }

    pub(super) fn has_referenced_namespace(&self, namespace: &str) -> bool {
        remembered(&self.answers.namespaces, namespace, || {
            self.references.iter().any(|module| module.has_namespace(namespace))
        })
    }

    pub(super) fn referenced_members(&self, owner: TypeId, name: &str) -> SmallVec<[MemberId; 2]> {
        let search = || self.type_def(owner).members_named(name).collect();
        self.answers.members.borrow_mut().entry((owner, name.into())).or_insert_with(search).clone()
    }

    /// The positions of a name among a class's extensions.
    pub(super) fn referenced_extensions(&self, class: TypeId, name: &str) -> Rc<[usize]> {
        let extensions = &self.type_def(class).extensions;
        let search = || (0..extensions.len()).filter(|position| extensions[*position].name == name).collect();
        self.answers.extensions.borrow_mut().entry((class, name.into())).or_insert_with(search).clone()
    }
}
