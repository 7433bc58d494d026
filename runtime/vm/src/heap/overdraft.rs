//! Counts code and metadata against the memory limit.
//!
//! They are made where no collection can run, and the heap may then be full of garbage. So they may overdraw a little;
//! the next poll collects, and stops the script only if that does not make room.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use claret_gc::{Collection, OutOfMemory};

use crate::{Outcome, Thread, Vm};

/// The overdraft may be this part of the limit.
const ALLOWANCE: usize = 8;

#[derive(Default)]
pub(crate) struct Overdraft(AtomicUsize);

impl Vm {
    /// Counts memory outside the heap against the limit. It never collects.
    pub fn reserve(&self, bytes: usize) -> Result<(), OutOfMemory> {
        self.heap.add_external(bytes).or_else(|refusal| {
            let within = |owed: usize| owed.checked_add(bytes).filter(|&owed| owed <= self.heap.limit() / ALLOWANCE);
            self.overdraft.0.fetch_update(Relaxed, Relaxed, within).map_err(|_| refusal)?;
            self.threads.contexts().iter().for_each(|context| context.request_poll());
            Ok(())
        })
    }

    /// Undoes [`Vm::reserve`].
    pub fn release(&self, bytes: usize) {
        let owed = self.overdraft.0.update(Relaxed, Relaxed, |owed| owed.saturating_sub(bytes));
        self.heap.remove_external(bytes.saturating_sub(owed));
    }
}

impl Thread {
    pub(crate) fn settle_overdraft(&mut self) -> Outcome<()> {
        let vm = self.vm();
        if vm.overdraft.0.load(Relaxed) == 0 {
            return Ok(());
        }
        self.collect(Collection::Compacting);
        self.retry_after_drops(|_| {
            let owed = vm.overdraft.0.swap(0, Relaxed);
            vm.heap.add_external(owed).inspect_err(|_| _ = vm.overdraft.0.fetch_add(owed, Relaxed))
        })
    }
}
