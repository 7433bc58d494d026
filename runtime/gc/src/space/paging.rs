//! Gives free regions their memory before a pause needs it, and returns what is no longer needed.
//!
//! A huge page usually arrives in a tenth of a millisecond. Under a hypervisor that supplies memory on demand it can
//! take five, which is longer than a whole pause. Once that has been seen, or the background thread has begun to supply
//! memory, only that thread asks for huge pages, and scripts take small ones a region at a time.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::Space;
use super::memory::HUGE_PAGE;
use super::region::{REGION_SIZE, Region};
use crate::object;

pub(super) const REGIONS_PER_HUGE_PAGE: usize = HUGE_PAGE / REGION_SIZE;
const SMALLEST_PAGE: usize = 4096;
const SLOW_HUGE_PAGE: Duration = Duration::from_millis(1);
/// Committing waits for any page fault in progress, so the thread that takes the long ones commits this far ahead.
const COMMITTED_AHEAD: usize = 8 * REGIONS_PER_HUGE_PAGE;

impl Space {
    /// Returns one run of free memory to the system if more than `keep` bytes are spare, and says whether it did.
    pub fn trim_some(&self, keep: usize) -> bool {
        let mut pool = self.pool.lock();
        let excess = pool.resident_count().saturating_sub(keep / REGION_SIZE);
        let Some(regions) = pool.withdraw_resident(excess.min(4 * REGIONS_PER_HUGE_PAGE)) else { return false };
        drop(pool);
        // SAFETY: the regions are free, and out of the pool until they are restored.
        let discarded = unsafe { self.memory.discard(&self.reservation, regions.clone()) };
        self.pool.lock().restore(regions, discarded);
        discarded
    }

    /// How far the memory in use is below its recent peak. A steady load will soon want that much again.
    pub fn bytes_below_recent_peak(&self) -> usize {
        self.pool.lock().below_recent_peak() * REGION_SIZE
    }

    /// Begins a new period. A peak is recent in its own period and in the next.
    pub fn age_peak(&self) {
        self.pool.lock().age_peak();
    }

    /// For the background thread: takes the page faults of a huge page. Says whether it could.
    pub fn populate_ahead(&self) -> bool {
        self.keeps_to_small_pages.store(true, Relaxed);
        let mut pool = self.pool.lock();
        if pool.vacant_count() < COMMITTED_AHEAD {
            self.grow(&mut pool, COMMITTED_AHEAD);
        }
        drop(pool);
        self.populate(REGIONS_PER_HUGE_PAGE)
    }

    /// For a script's thread: takes page faults for a fraction of a pause, if fewer than `wanted` bytes are spare.
    /// It adds more than the region that the thread has just taken, so the next pause finds memory for its copies.
    pub fn populate_briefly(&self, wanted: usize) {
        let count = if self.keeps_to_small_pages.load(Relaxed) { 1 } else { REGIONS_PER_HUGE_PAGE };
        for _ in 0..2 {
            if self.spare_bytes() >= wanted || !self.populate(count) {
                return;
            }
        }
    }

    /// Keeps the first write to a vacant region, which the caller owns, from waiting for a slow huge page.
    pub(super) fn avoid_slow_fault(&self, region: Region) {
        if self.keeps_to_small_pages.load(Relaxed) {
            let start = self.memory.start_of(region);
            // SAFETY: the region is committed, is the caller's, and holds nothing yet.
            unsafe { self.reservation.prefer_small_pages(start..start + REGION_SIZE) };
        }
    }

    /// Makes an aligned run of `count` vacant regions resident, if that fits under the limit.
    fn populate(&self, count: usize) -> bool {
        let Some(regions) = self.withdraw_vacant(count) else { return false };
        if count < REGIONS_PER_HUGE_PAGE {
            self.avoid_slow_fault(regions.start);
        }
        let began = Instant::now();
        object::store(self.memory.start_of(regions.start), 0);
        if began.elapsed() > SLOW_HUGE_PAGE {
            self.keeps_to_small_pages.store(true, Relaxed);
        }
        for region in regions.clone() {
            let start = self.memory.start_of(region);
            (start..start + REGION_SIZE).step_by(SMALLEST_PAGE).for_each(|page| object::store(page, 0));
            self.memory.starts(start).store(0, Relaxed);
            self.memory.card_words(region)[0].store(0, Relaxed);
        }
        self.pool.lock().restore(regions, false);
        true
    }

    fn withdraw_vacant(&self, count: usize) -> Option<Range<Region>> {
        let mut pool = self.pool.lock();
        if !self.fits(&pool, (pool.resident_count() + count) * REGION_SIZE) {
            return None;
        }
        pool.withdraw_vacant(count).or_else(|| self.grow(&mut pool, count).and_then(|()| pool.withdraw_vacant(count)))
    }
}
