//! The heap itself: creating it, steering it and asking about it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use crate::allocation::REFILL_STEP;
use crate::allocation::budget::Budget;
use crate::barrier::Barrier;
use crate::collector::background::Background;
use crate::collector::{Collection, Collector, Request};
use crate::config::{Config, NoCollectionError, OutOfMemory};
use crate::handles::table::Table;
use crate::object::Address;
use crate::space::Space;
use crate::space::region::RegionKind;
use crate::statistics::{Cause, Statistics};
use crate::world::World;

/// A garbage-collected heap. Dropping it ends its threads and frees its memory.
///
/// A method that takes a [`World`] may collect, so the calling thread must be at a safepoint.
pub struct Heap {
    pub(crate) shared: Arc<Shared>,
}

/// The heap as its background thread shares it. Locks are taken in the order `collector`, `handles`, then the others.
pub(crate) struct Shared {
    pub config: Config,
    pub collector: Mutex<Collector>,
    pub handles: Arc<Mutex<Table>>,
    pub space: Space,
    pub budget: Budget,
    pub background: Background,
    /// As of the last pause; `used_bytes` holds only generation 1.
    pub totals: Mutex<Statistics>,
    pub totals_changed: Condvar,
    pub pauses: AtomicU64,
    pub pressure_bytes: AtomicUsize,
    pub stress_steps: AtomicU64,
    pub created: Instant,
    pause_target_nanoseconds: AtomicU64,
    pause_target_percent: AtomicU32,
}

impl Shared {
    pub fn pause_target(&self) -> Duration {
        Duration::from_nanos(self.pause_target_nanoseconds.load(Relaxed)) * self.pause_target_percent.load(Relaxed)
            / 100
    }
}

impl Heap {
    /// Reserves addresses for a heap. It touches none of their pages, and starts no thread.
    ///
    /// # Safety
    /// `type_arena` is what the type offsets in headers count from, and outlives the heap.
    pub unsafe fn new(config: Config, type_arena: *const u8) -> Result<Heap, OutOfMemory> {
        let collector = Collector::new(&config);
        let budget = Budget::default();
        budget.open(collector.nursery_size(config.limit.unwrap_or(usize::MAX)));
        let shared = Shared {
            space: Space::new(&config, type_arena as Address)?,
            collector: Mutex::new(collector),
            handles: Arc::default(),
            budget,
            background: Background::default(),
            totals: Mutex::default(),
            totals_changed: Condvar::new(),
            pauses: AtomicU64::new(0),
            pressure_bytes: AtomicUsize::new(0),
            stress_steps: AtomicU64::new(0),
            created: Instant::now(),
            pause_target_nanoseconds: AtomicU64::new(0),
            pause_target_percent: AtomicU32::new(100),
            config,
        };
        let heap = Heap { shared: Arc::new(shared) };
        heap.set_pause_target(heap.config().pause_target);
        Ok(heap)
    }

    /// Gives the background thread a way to stop the world, so that it can finish a collection, and shrink the heap,
    /// while no script allocates. Only the first call counts.
    pub fn set_background_world(&self, world: Arc<dyn World + Send + Sync>) {
        self.shared.background.world.get_or_init(|| world);
    }

    /// The settings that the heap was created with.
    pub fn config(&self) -> &Config {
        &self.shared.config
    }

    /// Changes [`Config::pause_target`].
    pub fn set_pause_target(&self, target: Duration) {
        let nanoseconds = u64::try_from(target.as_nanos()).unwrap_or(u64::MAX);
        self.shared.pause_target_nanoseconds.store(nanoseconds, Relaxed);
    }

    /// Aims for this share of the pause target, whatever that is set to.
    pub fn scale_pause_target(&self, percent: u32) {
        self.shared.pause_target_percent.store(percent, Relaxed);
    }

    /// The most that objects and external memory may take.
    pub fn limit(&self) -> usize {
        self.shared.space.limit()
    }

    /// The write barrier's tables.
    #[inline]
    pub fn barrier(&self) -> Barrier {
        self.shared.space.memory.barrier
    }

    /// Whether `address` is in the heap's range.
    #[inline]
    pub fn contains(&self, address: Address) -> bool {
        self.barrier().covers(address)
    }

    /// An object's generation. Large and fixed objects are in generation 2.
    pub fn generation(&self, object: Address) -> usize {
        match self.shared.space.memory.kind_at(object) {
            RegionKind::Nursery => 0,
            RegionKind::Survivor => 1,
            _ => 2,
        }
    }

    /// Collects now.
    pub fn collect(&self, collection: Collection, world: &dyn World) {
        self.shared.pause(Request::new(collection, Cause::Induced), world);
    }

    /// Uses spare time, such as the end of a frame: collects the young generations, and works on the old one until
    /// `time` has passed. Returns true if nothing is left to do.
    pub fn collect_for(&self, time: Duration, world: &dyn World) -> bool {
        !self.shared.pause(Request { allowance: Some(time), ..Request::new(Collection::Young, Cause::Induced) }, world)
    }

    /// Promises that there is no pause until `bytes` more have been allocated, or one is asked for.
    pub fn start_no_collection_region(&self, bytes: usize, world: &dyn World) -> Result<(), NoCollectionError> {
        if self.in_no_collection_region() {
            return Err(NoCollectionError::AlreadyStarted);
        }
        // The ends of regions go unused, and buffers are counted when they are filled.
        let padded = bytes.saturating_add(bytes / 4).saturating_add(8 * REFILL_STEP);
        let fits = || padded <= self.shared.space.available_bytes();
        if !fits() && padded <= self.limit() {
            self.collect(Collection::Compacting, world);
        }
        fits().then(|| self.shared.budget.start_no_collection_region(padded)).ok_or(NoCollectionError::TooLarge)
    }

    /// Ends the promise, and says why if it did not hold.
    pub fn end_no_collection_region(&self) -> Result<(), NoCollectionError> {
        self.shared.budget.end_no_collection_region()
    }

    /// Whether a region without collections has begun and still holds.
    pub fn in_no_collection_region(&self) -> bool {
        self.shared.budget.in_no_collection_region()
    }

    /// Counts memory outside the heap, such as code, against the limit. It never collects.
    pub fn add_external(&self, bytes: usize) -> Result<(), OutOfMemory> {
        let added = self.shared.space.add_external(bytes);
        added.then(|| self.shared.budget.charge_side(bytes)).ok_or(OutOfMemory { requested: bytes })
    }

    /// Undoes [`Heap::add_external`].
    pub fn remove_external(&self, bytes: usize) {
        self.shared.space.external_bytes.update(Relaxed, Relaxed, |external| external.saturating_sub(bytes));
    }

    /// Says that objects hold this much memory elsewhere. It brings collections forward, and is not limited.
    pub fn add_pressure(&self, bytes: usize) {
        self.shared.pressure_bytes.update(Relaxed, Relaxed, |pressure| pressure.saturating_add(bytes));
        self.shared.budget.charge_side(bytes);
    }

    /// Undoes [`Heap::add_pressure`].
    pub fn remove_pressure(&self, bytes: usize) {
        self.shared.pressure_bytes.update(Relaxed, Relaxed, |pressure| pressure.saturating_sub(bytes));
    }

    /// The heap's totals at this moment.
    pub fn statistics(&self) -> Statistics {
        self.brought_up_to_date(&self.shared.totals.lock())
    }

    /// Waits until `condition` holds, looking after each pause. Returns false if `timeout` passes first. Pauses must
    /// be able to go ahead without the calling thread, and `condition` must not use the heap.
    pub fn wait_until(&self, timeout: Option<Duration>, mut condition: impl FnMut(&Statistics) -> bool) -> bool {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let mut totals = self.shared.totals.lock();
        while !condition(&self.brought_up_to_date(&totals)) {
            match deadline {
                Some(deadline) if Instant::now() >= deadline => return false,
                Some(deadline) => drop(self.shared.totals_changed.wait_until(&mut totals, deadline)),
                None => self.shared.totals_changed.wait(&mut totals),
            }
        }
        true
    }

    fn brought_up_to_date(&self, totals: &Statistics) -> Statistics {
        let Shared { space, budget, .. } = &*self.shared;
        Statistics {
            allocated_bytes: budget.allocated_bytes(),
            used_bytes: totals.used_bytes + space.old_bytes.load(Relaxed) + budget.young_bytes(),
            committed_bytes: space.committed_bytes(),
            external_bytes: space.external_bytes.load(Relaxed),
            nursery_bytes: budget.nursery_size(),
            ..totals.clone()
        }
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        self.shared.stop_background();
        self.shared.handles.lock().all_entries().for_each(|(_, _, entry)| entry.clear());
    }
}
