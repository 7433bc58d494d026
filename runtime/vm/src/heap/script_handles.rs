//! The handles that scripts hold. A script knows one by a number that is never used again, so a handle that was freed
//! or made up is merely empty. The number of one that has an owner is odd, and `GCHandle` refuses those.

use claret_gc::{Handle, OutOfMemory};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::Vm;

/// What an entry counts against the memory limit.
const ENTRY_BYTES: usize = 96;
const FIRST_SWEEP: usize = 256;

#[derive(Default)]
pub(crate) struct ScriptHandles(Mutex<Table>);

#[derive(Default)]
struct Table {
    entries: FxHashMap<u64, Entry>,
    last_id: u64,
    /// How many entries the last sweep left.
    survivors: usize,
}

struct Entry {
    handle: Handle,
    /// Watches the object that the entry goes with, which therefore needs no finalizer.
    owner: Option<Handle>,
}

/// These are for running threads.
impl ScriptHandles {
    pub fn add(&self, vm: &Vm, handle: Handle, owner: Option<Handle>) -> Result<u64, OutOfMemory> {
        let table = &mut *self.0.lock();
        if table.entries.len() >= FIRST_SWEEP.max(2 * table.survivors) {
            let is_orphan = |_: &u64, entry: &mut Entry| entry.owner.as_ref().is_some_and(|owner| owner.get() == 0);
            vm.release(ENTRY_BYTES * table.entries.extract_if(is_orphan).count());
            table.survivors = table.entries.len();
        }
        vm.reserve(ENTRY_BYTES)?;
        table.last_id += 2;
        let id = table.last_id + u64::from(owner.is_some());
        table.entries.insert(id, Entry { handle, owner });
        Ok(id)
    }

    pub fn free(&self, vm: &Vm, id: u64) {
        if self.0.lock().entries.remove(&id).is_some() {
            vm.release(ENTRY_BYTES);
        }
    }

    pub fn with<R>(&self, id: u64, action: impl FnOnce(&Handle) -> R) -> Option<R> {
        self.0.lock().entries.get(&id).map(|entry| action(&entry.handle))
    }
}
