//! Steering the garbage collector while a runtime runs. Its settings are in [`HeapConfig`](crate::HeapConfig).

use std::time::Duration;

use claret_vm::gc::Collection;

use crate::{Context, Error, HeapStatistics, NoCollectionError, Result, Runtime};

impl Runtime {
    /// The heap's totals at this moment. Any thread may ask, and no script is held up.
    pub fn heap_statistics(&self) -> HeapStatistics {
        self.vm().heap().statistics()
    }

    /// Changes the pause that the collector aims to stay under. A script's `GCSettings.LatencyMode` scales it.
    pub fn set_pause_target(&self, target: Duration) {
        self.vm().heap().set_pause_target(target);
    }
}

impl Context<'_> {
    /// Runs `work` with no pause for as long as all threads together allocate at most `bytes`.
    ///
    /// Beside the work's result it says whether that held: the region ends early if more is allocated, or if a
    /// collection is asked for. The work is not run if the bytes do not fit under the heap's limit, or if a region is
    /// in progress already; the error then [downcasts](Error::downcast_ref) to a [`NoCollectionError`].
    pub fn without_collections<R>(
        &mut self,
        bytes: usize,
        work: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<(R, Result<(), NoCollectionError>)> {
        self.thread.start_no_collection_region(bytes).map_err(Error::host)?;
        let result = work(self);
        let held = self.vm().heap().end_no_collection_region();
        Ok((result?, held))
    }

    /// Begins to collect the old generation in the background, and returns after one short pause.
    pub fn start_collection(&mut self) {
        self.thread.collect(Collection::Background);
    }

    /// Collects everything, packs what is left, and returns the free memory to the system. This is one pause, as long
    /// as the heap is big, so it suits a loading screen.
    pub fn compact_heap(&mut self) {
        self.thread.collect(Collection::Compacting);
    }

    /// Waits until a collection of the old generation is near, and returns false if `timeout` passes first.
    ///
    /// It is near once the generation has used `percent` of its budget. One that begins sooner ends the wait too.
    pub fn wait_for_full_collection_approach(&mut self, percent: u32, timeout: Duration) -> bool {
        let heap = self.vm().heap();
        let finished = heap.statistics().collections[2];
        let is_near =
            |now: &HeapStatistics| now.old_budget_percent >= percent || now.marking || now.collections[2] > finished;
        self.blocking(|| heap.wait_until(Some(timeout), is_near))
    }
}
