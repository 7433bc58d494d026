//! Remembers what a Rust type or call site was bound to in a runtime.
//!
//! Each thread has a small table in front of the runtime's map. A key is a type, so the compiler works out its line,
//! and a hit costs three comparisons. A line is marked with a *stamp*, which no other runtime has, and which changes
//! whenever a name may have come to mean another type.

use std::any::TypeId;
use std::cell::Cell;
use std::hash::BuildHasher;
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use parking_lot::RwLock;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Result;

const LINES: usize = 256;

/// Room for any value that is remembered.
type Words = MaybeUninit<[usize; 4]>;

#[derive(Clone, Copy)]
struct Line {
    /// The type of the key and that of the value together. It is set unless the stamp is zero.
    key: MaybeUninit<TypeId>,
    stamp: u64,
    value: Words,
}

thread_local! {
    static RECENT: [Cell<Line>; LINES] =
        const { [const { Cell::new(Line { key: MaybeUninit::uninit(), stamp: 0, value: Words::uninit() }) }; LINES] };
}

pub(crate) struct Cache {
    stamp: AtomicU64,
    /// With the stamp that each was made under.
    all: RwLock<FxHashMap<TypeId, (u64, Words)>>,
}

impl Default for Cache {
    fn default() -> Self {
        Self { stamp: new_stamp().into(), all: RwLock::default() }
    }
}

fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

impl Cache {
    /// Has what depends on names made again.
    pub fn forget_names(&self) {
        self.stamp.store(new_stamp(), Release);
    }

    /// A failure is not remembered. If threads race, each may make a value.
    #[inline(always)]
    pub fn get<Key: ?Sized + 'static, V: Copy + Send + Sync + 'static>(
        &self,
        by_name: bool,
        make: impl FnOnce() -> Result<V>,
    ) -> Result<V> {
        const { assert!(size_of::<V>() <= size_of::<Words>() && align_of::<V>() <= align_of::<Words>()) };
        let (key, stamp) = (TypeId::of::<fn(&Key) -> V>(), self.stamp.load(Acquire));
        let line = RECENT.with(|lines| lines[FxBuildHasher.hash_one(key) as usize % LINES].as_ptr());
        // SAFETY: the table has no destructor, and is this thread's. A line with this key holds a `V`.
        unsafe {
            if (*line).stamp != stamp || (*line).key.assume_init() != key {
                *line = Line { key: MaybeUninit::new(key), stamp, value: self.find(key, stamp, by_name, make)? };
            }
            Ok((*line).value.as_ptr().cast::<V>().read())
        }
    }

    #[cold]
    #[inline(never)]
    fn find<V>(&self, key: TypeId, stamp: u64, by_name: bool, make: impl FnOnce() -> Result<V>) -> Result<Words> {
        if let Some(&(_, value)) = self.all.read().get(&key).filter(|(made, _)| !by_name || *made == stamp) {
            return Ok(value);
        }
        let mut value = Words::uninit();
        // SAFETY: `get` has checked that it fits.
        unsafe { value.as_mut_ptr().cast::<V>().write(make()?) };
        self.all.write().insert(key, (stamp, value));
        Ok(value)
    }
}
