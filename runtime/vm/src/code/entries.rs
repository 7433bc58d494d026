//! The cells that methods are called through, and the methods' profiles.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use claret_il::{MethodRef, ModuleId};
use claret_jit::{Entry, Profile};
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Code, CodeSpace};
use crate::{Loaded, Vm};

pub type EntryHandle = Loaded<EntryCell>;

/// One way into one method.
#[repr(C)]
pub struct EntryCell {
    /// The address to call: the thunk, until there is code.
    target: AtomicUsize,
    pub method: MethodRef,
    pub entry: Entry,
    pub unit: ModuleId,
    thunk: usize,
    /// What `target` was before it was last set.
    fallback: AtomicUsize,
}

impl EntryCell {
    #[inline]
    pub(crate) fn target(&self) -> usize {
        self.target.load(Acquire)
    }

    /// The code that the cell leads to, if it has been compiled.
    pub(crate) fn code<'a>(&self, space: &'a CodeSpace) -> Option<&'a Code> {
        space.find(self.target())
    }

    /// A caller loads the cell and then jumps, with no barrier. Installing the code has already ordered it, and all that
    /// it reads, for every thread; see [`claret_os::CodeMemory`].
    pub(crate) fn publish(&self, code: &Code) {
        self.fallback.store(self.target.swap(code.start, Release), Relaxed);
    }

    /// Forgets code that is about to be freed. The quick code that it replaced is soon promoted again.
    pub(crate) fn withdraw(&self, code: &Code) {
        if self.target.load(Relaxed) == code.start {
            self.target.store(self.fallback.swap(self.thunk, Relaxed), Relaxed);
        } else if self.fallback.load(Relaxed) == code.start {
            self.fallback.store(self.thunk, Relaxed);
        }
    }
}

#[derive(Default)]
pub(crate) struct Entries(Mutex<Tables>);

#[derive(Default)]
struct Tables {
    cells: FxHashMap<(MethodRef, Entry), Box<EntryCell>>,
    addresses: FxHashSet<usize>,
    profiles: FxHashMap<MethodRef, (ModuleId, Box<OnceLock<Profile>>)>,
}

impl Entries {
    /// The cell at an address, which may be stale or null.
    pub fn at(&self, address: usize) -> Option<EntryHandle> {
        // SAFETY: the set holds the addresses of live cells.
        self.0.lock().addresses.contains(&address).then(|| unsafe { Loaded::at(address) })
    }

    /// Frees what belongs to the units that go.
    pub fn retain(&self, space: &CodeSpace, keep: impl Fn(ModuleId) -> bool) {
        let Tables { cells, addresses, profiles } = &mut *self.0.lock();
        for (_, cell) in cells.extract_if(|_, cell| !keep(cell.unit)) {
            addresses.remove(&Loaded::new(&*cell).address());
            space.release_thunk(cell.thunk);
        }
        profiles.retain(|_, (unit, _)| keep(*unit));
        profiles.values().filter_map(|(_, profile)| profile.get()).for_each(Profile::forget_targets);
    }
}

impl Vm {
    /// A way into a method, which is compiled when it is first called. [`Entry::Host`] is the one that Rust can call.
    pub fn entry(&self, method: &MethodRef, entry: Entry) -> EntryHandle {
        let Tables { cells, addresses, .. } = &mut *self.entries.0.lock();
        let cell = cells.entry((method.clone(), entry)).or_insert_with(|| {
            let unit = self.unit_of_method(method);
            // Past the limit, the script stops when it next compiles or allocates.
            let _ = self.charge(unit, 3 * size_of::<EntryCell>());
            let mut cell = Box::new(EntryCell {
                target: 0.into(),
                method: method.clone(),
                entry,
                unit,
                thunk: 0,
                fallback: 0.into(),
            });
            let address = Loaded::new(&*cell).address();
            cell.thunk = self.code.new_thunk(address);
            cell.target = cell.thunk.into();
            addresses.insert(address);
            cell
        });
        Loaded::new(cell)
    }

    pub(crate) fn profile(&self, method: &MethodRef) -> &OnceLock<Profile> {
        let profiles = &mut self.entries.0.lock().profiles;
        let (_, profile) =
            profiles.entry(method.clone()).or_insert_with(|| (self.unit_of_method(method), Box::default()));
        Loaded::new(&**profile).get()
    }
}
