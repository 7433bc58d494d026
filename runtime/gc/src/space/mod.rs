//! The heap's memory: handing out regions, taking them back, and counting them against the limit.

pub(crate) mod cards;
pub(crate) mod holes;
pub(crate) mod interior;
pub(crate) mod memory;
mod paging;
mod pool;
pub(crate) mod region;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use claret_os::Reservation;
use parking_lot::Mutex;

use self::holes::HoleAllocator;
use self::memory::{HUGE_PAGE, Memory, clear_words};
use self::paging::REGIONS_PER_HUGE_PAGE;
use self::pool::Pool;
use self::region::{REGION_SIZE, Region, RegionKind};
use crate::config::{Config, OutOfMemory};
use crate::object::{self, Address};

const DEFAULT_LIMIT: usize = 32 << 30;
/// Card numbers must fit in 32 bits.
const LARGEST_RANGE: usize = 1 << 40;
const SMALLEST_RANGE: usize = 64 << 20;
/// No container is this small, so a heap below it need not ask.
const SMALLEST_CONTAINER: usize = 8 << 20;
const LARGEST_COMMIT_STEP: usize = 32 << 20;
/// Fills freed regions in stress mode. As a header it names no type, and as a pointer it faults.
const POISON: u8 = 0xDE;

/// Who needs a region. The collector may pass the limit, since it is about to free more than it takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claimant {
    Script,
    Collector,
}

/// What allocating threads and the collector share. Locks are taken in the order of the fields.
pub(crate) struct Space {
    pub memory: Memory,
    pub fixed: Mutex<HoleAllocator>,
    /// Swept regions with room in them: old ones, then fixed ones.
    recyclable: [Mutex<Vec<Region>>; 2],
    pool: Mutex<Pool>,
    /// The size of the old objects that are not known to be dead.
    pub old_bytes: AtomicUsize,
    pub external_bytes: AtomicUsize,
    /// As configured, and within what the range can hold. A container may be tighter.
    own_limit: usize,
    /// Whether scripts and pauses leave huge pages to the background thread.
    keeps_to_small_pages: AtomicBool,
    poisons: bool,
    reservation: Reservation,
}

impl Space {
    pub fn new(config: &Config, type_arena: Address) -> Result<Space, OutOfMemory> {
        // The range exceeds the limit, to leave room for copying and for gaps between large objects.
        let wanted = config.limit.map_or(DEFAULT_LIMIT / 2 * 3, |limit| limit.min(LARGEST_RANGE) * 3 + SMALLEST_RANGE);
        let (memory, reservation) = std::iter::successors(Some(wanted.min(LARGEST_RANGE)), |size| Some(size / 2))
            .take_while(|&size| size >= SMALLEST_RANGE)
            .find_map(|size| Memory::reserve(size.next_multiple_of(HUGE_PAGE), type_arena))
            .ok_or(OutOfMemory { requested: SMALLEST_RANGE })?;
        Ok(Space {
            memory,
            fixed: Mutex::default(),
            recyclable: Default::default(),
            pool: Mutex::default(),
            old_bytes: AtomicUsize::new(0),
            external_bytes: AtomicUsize::new(0),
            own_limit: config.limit.unwrap_or(DEFAULT_LIMIT).min(memory.barrier.heap_size / 3 * 2),
            keeps_to_small_pages: AtomicBool::new(false),
            poisons: config.stress.is_some(),
            reservation,
        })
    }

    /// A quarter of a container is left for the heap's tables and for the rest of the process.
    pub fn limit(&self) -> usize {
        claret_os::memory_limit().map_or(self.own_limit, |container| self.own_limit.min(container / 4 * 3))
    }

    /// How much more fits under the limit.
    pub fn available_bytes(&self) -> usize {
        self.limit().saturating_sub(self.pool.lock().in_use * REGION_SIZE + self.external_bytes.load(Relaxed))
    }

    pub fn committed_bytes(&self) -> usize {
        let pool = self.pool.lock();
        (pool.in_use + pool.resident_count()) * REGION_SIZE
    }

    /// The memory that free regions hold.
    pub fn spare_bytes(&self) -> usize {
        self.pool.lock().resident_count() * REGION_SIZE
    }

    /// Every region that has ever been used, and some more.
    pub fn regions(&self) -> std::ops::Range<Region> {
        0..self.pool.lock().frontier
    }

    pub fn add_external(&self, bytes: usize) -> bool {
        let pool = self.pool.lock();
        let fits = self.fits(&pool, bytes);
        if fits {
            self.external_bytes.fetch_add(bytes, Relaxed);
        }
        fits
    }

    /// Takes one region, and says whether it has old contents.
    pub fn take_region(&self, kind: RegionKind, claimant: Claimant) -> Option<(Region, bool)> {
        let mut pool = self.pool.lock();
        let region = self.find_free(&mut pool, 1, claimant)?;
        let has_contents = pool.take(region);
        if kind == RegionKind::Nursery {
            pool.young.push(region);
        }
        drop(pool);
        if !has_contents {
            self.avoid_slow_fault(region);
        }
        self.memory.set_kind(region, kind);
        if !kind.is_old() {
            self.silence_barrier(region);
        }
        Some((region, has_contents))
    }

    /// Takes adjacent regions for one large object, and zeroes its `size` bytes.
    pub fn take_large(&self, kind: RegionKind, size: usize) -> Option<Region> {
        let count = size.div_ceil(REGION_SIZE);
        let mut pool = self.pool.lock();
        let head = self.find_free(&mut pool, count, Claimant::Script)?;
        let with_contents: Vec<Region> = (head..head + count).filter(|&region| pool.take(region)).collect();
        if kind == RegionKind::YoungLarge {
            pool.young.push(head);
        }
        drop(pool);
        for region in with_contents {
            object::fill(self.memory.start_of(region), REGION_SIZE.min(size - (region - head) * REGION_SIZE), 0);
        }
        for distance in 1..count {
            self.memory.info(head + distance).span.store(distance as u32, Relaxed);
            self.memory.set_kind(head + distance, RegionKind::LargeTail);
        }
        self.memory.info(head).span.store(count as u32, Relaxed);
        self.memory.set_kind(head, kind);
        Some(head)
    }

    /// Makes all of a young region's cards dirty, so that the barrier has nothing to do there.
    pub fn silence_barrier(&self, region: Region) {
        self.memory.card_words(region).iter().for_each(|word| word.store(u64::from_ne_bytes([1; 8]), Relaxed));
    }

    /// Frees a region without live objects, or all the regions of the large object that starts in it.
    pub fn free(&self, head: Region) {
        let memory = &self.memory;
        let regions = head..head + memory.span(head).max(1);
        clear_words(&memory.bitmaps(head).starts);
        for region in regions.clone() {
            clear_words(memory.card_words(region));
            memory.info(region).live.store(0, Relaxed);
            memory.info(region).span.store(0, Relaxed);
            memory.set_kind(region, RegionKind::Free);
        }
        if self.poisons {
            object::fill(memory.start_of(head), regions.len() * REGION_SIZE, POISON);
        }
        self.pool.lock().give_back(regions);
    }

    /// Moves the nursery's regions and the young large objects to `into`.
    pub fn drain_young(&self, into: &mut Vec<Region>) {
        into.append(&mut self.pool.lock().young);
    }

    /// Offers the holes of an old or fixed region that no allocator owns.
    pub fn add_recyclable(&self, region: Region) {
        self.recyclable(self.memory.kind(region)).lock().push(region);
    }

    /// Withdraws all holes, before a sweep finds them anew.
    pub fn forget_holes(&self) {
        *self.fixed.lock() = HoleAllocator::default();
        self.recyclable.iter().for_each(|regions| regions.lock().clear());
    }

    fn take_recyclable(&self, kind: RegionKind) -> Option<Region> {
        let mut regions = self.recyclable(kind).lock();
        std::iter::from_fn(|| regions.pop()).find(|&region| self.memory.kind(region) == kind)
    }

    fn recyclable(&self, kind: RegionKind) -> &Mutex<Vec<Region>> {
        &self.recyclable[usize::from(kind == RegionKind::Fixed)]
    }

    fn fits(&self, pool: &Pool, bytes: usize) -> bool {
        let total = (pool.in_use * REGION_SIZE + self.external_bytes.load(Relaxed)).saturating_add(bytes);
        total <= self.own_limit.min(SMALLEST_CONTAINER) || total <= self.limit()
    }

    fn find_free(&self, pool: &mut Pool, count: usize, claimant: Claimant) -> Option<Region> {
        if claimant == Claimant::Script && !self.fits(pool, count * REGION_SIZE) {
            return None;
        }
        pool.find(count).or_else(|| self.grow(pool, count).and_then(|()| pool.find(count)))
    }

    fn grow(&self, pool: &mut Pool, count: usize) -> Option<()> {
        let step = count.max(pool.frontier.min(LARGEST_COMMIT_STEP / REGION_SIZE));
        let frontier = (pool.frontier + step).next_multiple_of(REGIONS_PER_HUGE_PAGE).min(self.memory.region_count());
        self.memory.commit(&self.reservation, pool.frontier..frontier).then(|| pool.extend_to(frontier))
    }
}
