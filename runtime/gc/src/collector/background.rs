//! The background thread: it marks, sweeps, returns memory, and asks for the pauses that an idle script never brings.
//!
//! It works while holding the collector's lock, and lets go within microseconds of `pause_wanted` being set. So it
//! never runs during a young collection, and the two share their data without further care.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::{Collection, Collector, Request, most_workers};
use crate::heap::Shared;
use crate::old::{Crew, Handles};
use crate::policy;
use crate::statistics::Cause;
use crate::world::World;

/// A heap that holds less than this is not worth a thread or a timer to shrink it.
const WORTH_SHRINKING: usize = 32 << 20;
/// How long a cycle waits for allocation to bring the pause that it needs.
const PATIENCE: Duration = Duration::from_millis(20);
/// A background thread that has not given way by then is not running, and may need this core.
const LONGEST_SPIN: Duration = Duration::from_micros(100);
/// After this long without a pause, all spare memory goes back.
const IDLE: Duration = Duration::from_secs(1);
/// The memory kept ready for a growing old generation, beyond what the next pause needs.
const READY_FOR_PROMOTION: usize = 8 << 20;

#[derive(Default)]
pub(crate) struct Background {
    /// Set by a pausing thread from just before it takes the collector's lock until it has it.
    pause_wanted: AtomicBool,
    pub world: OnceLock<Arc<dyn World + Send + Sync>>,
    stopping: AtomicBool,
    /// The system would not start the thread, so pauses do its work.
    refused: AtomicBool,
    /// Goes with the collector's lock.
    wake: Condvar,
    thread: Mutex<Option<JoinHandle<()>>>,
}

/// What the background thread does next.
enum Chore {
    Collect,
    Populate,
    Trim { keep: usize },
    Pause,
    Sleep(Option<Duration>),
}

impl Shared {
    /// Whether the thread runs, or can be started.
    pub(crate) fn has_background_thread(&self) -> bool {
        self.config.background && !self.background.refused.load(Relaxed)
    }

    /// Takes the collector's lock from the thread. That is quicker than falling asleep and being woken.
    pub(super) fn interrupt_background(&self) -> MutexGuard<'_, Collector> {
        self.background.pause_wanted.store(true, SeqCst);
        let began = Instant::now();
        let mut attempts = std::iter::repeat_with(|| self.collector.try_lock());
        let spun = attempts.find(|guard| guard.is_some() || began.elapsed() > LONGEST_SPIN).flatten();
        let collector = spun.unwrap_or_else(|| self.collector.lock());
        self.background.pause_wanted.store(false, SeqCst);
        collector
    }

    /// Starts or wakes the thread if a pause has left it something to do.
    pub(super) fn rouse_background(self: &Arc<Self>, collector: &mut Collector) {
        let needed = collector.is_mid_cycle() || self.space.committed_bytes() > WORTH_SHRINKING;
        if !needed || !self.has_background_thread() || self.background.stopping.load(Relaxed) {
            return;
        }
        let mut thread = self.background.thread.lock();
        if thread.is_none() {
            let shared = Arc::clone(self);
            let builder = std::thread::Builder::new().name("claret-gc".to_owned());
            *thread = builder.spawn(move || shared.run_background()).ok();
            self.background.refused.store(thread.is_none(), Relaxed);
        } else if std::mem::take(&mut collector.background_dormant)
            || collector.is_mid_cycle()
            || collector.needs_ready_memory(self)
        {
            self.background.wake.notify_one();
        }
    }

    /// Makes sure that a heap which has grown without a pause is watched.
    pub(crate) fn watch_after_growth(self: &Arc<Self>, bytes: usize) {
        if bytes > WORTH_SHRINKING
            && let Some(mut collector) = self.collector.try_lock()
        {
            collector.history.allocated_since_marking = true;
            self.rouse_background(&mut collector);
        }
    }

    pub(crate) fn stop_background(&self) {
        self.background.stopping.store(true, Relaxed);
        let collector = self.collector.lock();
        self.background.wake.notify_one();
        let thread = self.background.thread.lock().take();
        drop(collector);
        // The thread may itself drop the heap, if the world that it stopped held the last reference.
        if let Some(thread) = thread.filter(|thread| thread.thread().id() != std::thread::current().id()) {
            drop(thread.join());
        }
    }

    fn run_background(self: Arc<Self>) {
        claret_os::run_as_background_thread();
        let background = &self.background;
        let mut collector = self.collector.lock();
        while !background.stopping.load(Relaxed) {
            match collector.next_chore(&self) {
                Chore::Collect => collector.work_in_background(&self),
                Chore::Populate => {
                    if !MutexGuard::unlocked(&mut collector, || self.space.populate_ahead()) {
                        self.budget.expect_survivors(0);
                    }
                }
                Chore::Trim { keep } => {
                    if !MutexGuard::unlocked(&mut collector, || self.space.trim_some(keep)) {
                        background.wake.wait_for(&mut collector, IDLE);
                    }
                }
                Chore::Pause => MutexGuard::unlocked(&mut collector, || {
                    if let Some(world) = background.world.get() {
                        self.pause(Request::new(Collection::Young, Cause::Background), &**world);
                    }
                    // The world may have declined, and must not be asked in a loop.
                    std::thread::sleep(Duration::from_millis(1));
                }),
                Chore::Sleep(Some(time)) => drop(background.wake.wait_for(&mut collector, time)),
                Chore::Sleep(None) => {
                    collector.background_dormant = true;
                    background.wake.wait(&mut collector);
                }
            }
        }
    }
}

impl Collector {
    fn next_chore(&mut self, shared: &Shared) -> Chore {
        if shared.background.pause_wanted.load(Relaxed) {
            return Chore::Sleep(Some(PATIENCE));
        }
        // Scripts can take their own page faults, but only collecting puts an end to them.
        if self.old.has_work() {
            return Chore::Collect;
        }
        if self.needs_ready_memory(shared) {
            return Chore::Populate;
        }
        let quiet = self.history.pause_ended.elapsed();
        let keep = if quiet >= IDLE { 0 } else { self.spare_bytes_to_keep(shared) };
        let spare = shared.space.spare_bytes();
        if spare > keep && !self.old.marking {
            return Chore::Trim { keep };
        }

        let until_marking = self.time_until_idle_marking(shared);
        self.idle_cycle_wanted |= until_marking == Some(Duration::ZERO);
        if self.is_mid_cycle() || self.idle_cycle_wanted {
            return match PATIENCE.checked_sub(quiet) {
                _ if shared.background.world.get().is_none() => Chore::Sleep(None),
                _ if shared.budget.in_no_collection_region() => Chore::Sleep(Some(IDLE)),
                Some(rest) => Chore::Sleep(Some(rest)),
                None => Chore::Pause,
            };
        }
        let until_trim = (spare > 0).then(|| IDLE.saturating_sub(quiet));
        Chore::Sleep(until_marking.into_iter().chain(until_trim).min())
    }

    fn needs_ready_memory(&self, shared: &Shared) -> bool {
        let is_short = |demand| shared.space.spare_bytes() < demand + READY_FOR_PROMOTION;
        self.history.pause_ended.elapsed() < PATIENCE
            && shared.space.old_bytes.load(Relaxed) > WORTH_SHRINKING
            && shared.budget.coming_demand().is_some_and(is_short)
    }

    /// Memory that was in use within the last second or two is kept, since getting it back costs page faults.
    pub(super) fn spare_bytes_to_keep(&mut self, shared: &Shared) -> usize {
        if self.history.peak_aged.elapsed() >= IDLE {
            self.history.peak_aged = Instant::now();
            shared.space.age_peak();
        }
        self.useful_spare_bytes(shared).max(shared.space.bytes_below_recent_peak() + READY_FOR_PROMOTION)
    }

    /// A script can drop its data and allocate little or nothing afterwards, so a big heap is marked by the clock too.
    fn time_until_idle_marking(&self, shared: &Shared) -> Option<Duration> {
        let history = &self.history;
        let in_use = shared.space.committed_bytes().saturating_sub(shared.space.spare_bytes());
        let nursery = shared.budget.young_bytes().min(shared.budget.nursery_size());
        let is_big = in_use.saturating_sub(nursery) > WORTH_SHRINKING / 2;
        if self.is_mid_cycle() || !is_big || !shared.config.adaptive {
            return None;
        }
        let delay =
            policy::idle_delay(history.marking_time, history.fruitless_markings, history.allocated_since_marking);
        delay.map(|delay| delay.saturating_sub(history.marking_ended.elapsed()))
    }

    fn work_in_background(&mut self, shared: &Shared) {
        let background = &shared.background;
        let interrupted = || background.pause_wanted.load(Relaxed) || background.stopping.load(Relaxed);
        if self.old.marking {
            let began = Instant::now();
            // Scripts are running, and keep most of the cores.
            let workers = self.policy.workers(most_workers(&shared.config, 1)).div_ceil(2);
            let crew = Crew { helpers: &mut self.helpers, workers };
            self.old.mark(&shared.space.memory, Handles::Shared(&shared.handles), crew, &interrupted);
            self.history.marking_time += began.elapsed();
        } else {
            self.old.sweep(&shared.space, &interrupted);
        }
    }
}
