//! Decides what each pause does, and does it.

pub(crate) mod background;
mod pause;
mod verify;

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::allocation::budget::SIDE_BUDGET;
use crate::config::{Config, Mode};
use crate::heap::Shared;
use crate::old::compaction::{Compaction, Eagerness};
use crate::old::{Crew, Handles, Old};
use crate::policy::{OldSample, Policy, Settings};
use crate::statistics::{Cause, Kind};
use crate::workers::Helpers;
use crate::world::Roots;
use crate::young::{Outcome, Plan, Stopped, Tenuring, Young};

/// An old generation up to this size is usually marked within one pause, with no need for a thread.
const SMALL_OLD_GENERATION: usize = 8 << 20;
/// A cautious guess at the speed of compaction.
const COMPACTED_BYTES_PER_MICROSECOND: usize = 1024;
/// How often the nursery is halved for a marker that is behind.
const MOST_NURSERY_HALVINGS: u32 = 4;
/// Beyond this lag, a small nursery has not been enough, and pauses lengthen.
const TOLERATED_LAG: u32 = 8;
const MOST_WORKSTATION_WORKERS: usize = 4;

/// A collection that the host or a script asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    /// Generation 0: survivors move to generation 1, and none is promoted further.
    Nursery,
    /// Generations 0 and 1.
    Young,
    /// The young generations now, and the old one in the background.
    Background,
    /// Everything, in one pause. No unreachable object outlasts it, except to be finalized.
    Full,
    /// As `Full`, and the heap is made as small as it can be.
    Compacting,
}

/// What a pause is asked to do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub collection: Collection,
    pub cause: Cause,
    /// The time to spend on the old generation, if not the usual.
    pub allowance: Option<Duration>,
}

impl Request {
    pub fn new(collection: Collection, cause: Cause) -> Request {
        Request { collection, cause, allowance: None }
    }
}

/// What a pause did.
struct Report {
    kind: Kind,
    generation: usize,
    workers: usize,
    compacted_regions: usize,
    /// Whether marking had begun before it.
    foreground: bool,
    young: Outcome,
}

/// All that only one thread may work on at a time: a pausing thread, or else the background thread.
pub(crate) struct Collector {
    young: Young,
    old: Old,
    policy: Policy,
    helpers: Helpers,
    roots: Roots,
    history: History,
    /// Room that pins have made old since the last marking. It counts towards the next.
    stranded_bytes: usize,
    /// The background thread wants the next pause to begin marking.
    idle_cycle_wanted: bool,
    /// The background thread has nothing scheduled, and must be told of the next pause.
    background_dormant: bool,
}

/// What the timing of later work depends on.
struct History {
    pause_ended: Instant,
    /// When the period began over which the peak of memory in use is taken.
    peak_aged: Instant,
    /// How often the policy's nursery has been halved, to let the background thread catch up.
    nursery_halvings: u32,
    marking_ended: Instant,
    /// The time that the current marking has taken so far, or the last one in all.
    marking_time: Duration,
    size_before_marking: usize,
    /// How many pauses have tried in vain to end the current marking. Each gives the next more time.
    missed_endings: u32,
    /// Whether the current marking was started by the clock, and how many such in a row have freed little.
    marking_is_idle: bool,
    fruitless_markings: u32,
    allocated_since_marking: bool,
}

impl Collector {
    pub fn new(config: &Config) -> Collector {
        let now = Instant::now();
        Collector {
            young: Young::default(),
            old: Old::default(),
            policy: Policy::new(Settings { adaptive: config.adaptive, nursery_size: config.nursery_size }),
            helpers: Helpers::default(),
            roots: Roots::default(),
            history: History {
                pause_ended: now,
                peak_aged: now,
                nursery_halvings: 0,
                marking_ended: now,
                marking_time: Duration::ZERO,
                size_before_marking: 0,
                missed_endings: 0,
                marking_is_idle: false,
                fruitless_markings: 0,
                allocated_since_marking: false,
            },
            stranded_bytes: 0,
            idle_cycle_wanted: false,
            background_dormant: false,
        }
    }

    pub fn nursery_size(&self, available: usize) -> usize {
        self.policy.nursery_size(available)
    }

    /// Whether the old generation's cycle has anything left to do.
    pub fn is_mid_cycle(&self) -> bool {
        self.old.marking || self.old.is_sweeping() || self.old.compaction.is_pending()
    }

    /// A young collection, with as much of the old generation's cycle as is due and fits.
    fn collect_young(&mut self, shared: &Shared, stopped: &mut Stopped, request: Request, began: Instant) -> Report {
        let foreground = self.old.marking;
        let budget_percent = self.policy.old_budget_percent(self.old_size(shared));
        let automatic = request.cause != Cause::Induced || request.allowance.is_some();
        let asked = request.collection == Collection::Background;
        let due = asked || (automatic && budget_percent >= 100);
        let is_ready = asked || !self.old.is_sweeping();
        let begins = !foreground && is_ready && (due || (self.idle_cycle_wanted && automatic));
        if begins {
            // Marks are needed for the new cycle, so sweeping must end first.
            self.old.sweep(stopped.space, &|| false);
            self.note_marking_begins(shared, !due);
            let stressed = request.cause == Cause::Stress;
            let eagerness = if stressed { Eagerness::Everything } else { Eagerness::Incremental };
            self.old.begin(stopped, &mut self.young, eagerness);
        }

        let allowance = self.allowance(shared, request);
        let mut plan = self.plan(shared, stopped, request);
        if plan.compacting && !self.old.marking && !self.old.is_sweeping() {
            let time = request.allowance.unwrap_or(shared.pause_target() / 2);
            let budget = (time.as_micros() as usize).saturating_mul(COMPACTED_BYTES_PER_MICROSECOND);
            plan.evacuating = self.old.compaction.next_batch(&stopped.space.memory, budget);
        }
        let young = self.run(stopped, &plan);
        if foreground {
            self.old.rescan_later(&stopped.space.memory, &self.young);
        }

        let ends = allowance.is_some_and(|(at_least, until)| {
            self.advance_in_pause(shared, stopped, until.saturating_sub(began.elapsed()).max(at_least))
        });

        let kind = match (begins, ends) {
            (true, true) => Kind::Full,
            (true, false) => Kind::MarkStart,
            (false, true) => Kind::MarkEnd,
            (false, false) if foreground => Kind::Foreground,
            (false, false) if plan.evacuating.is_empty() => Kind::Young,
            (false, false) => Kind::Compacting,
        };
        let aged = request.collection != Collection::Nursery && (young.aged_before > 0 || !automatic);
        let generation = if ends { 2 } else { usize::from(aged) };
        Report { kind, generation, workers: plan.workers, compacted_regions: plan.evacuating.len(), foreground, young }
    }

    /// How long a pause works on the old generation, if at all: for at least the first duration, and until the pause
    /// has lasted the second.
    fn allowance(&mut self, shared: &Shared, request: Request) -> Option<(Duration, Duration)> {
        let target = shared.pause_target();
        let quarters = |count: u32| (target / 4).saturating_mul(count);
        if let Some(allowance) = request.allowance {
            Some((Duration::ZERO, allowance))
        } else if !shared.has_background_thread() {
            Some((Duration::MAX, target))
        } else if self.old.is_marked_out() {
            self.history.missed_endings += 1;
            Some((quarters(self.history.missed_endings), target))
        } else if let Some(lag) = self.marking_lag(shared) {
            Some((quarters(1 + lag.saturating_sub(TOLERATED_LAG) / 4), target))
        } else {
            let sweep_is_late = self.old.is_sweeping() && self.policy.old_budget_percent(self.old_size(shared)) >= 100;
            (is_small(shared) || sweep_is_late).then_some((quarters(1), target))
        }
    }

    fn marking_lag(&self, shared: &Shared) -> Option<u32> {
        self.policy.marking_lag(self.old_size(shared)).filter(|_| self.old.marking)
    }

    /// Marks and sweeps for up to `allowance`, and says whether marking ended.
    fn advance_in_pause(&mut self, shared: &Shared, stopped: &mut Stopped, allowance: Duration) -> bool {
        let began = Instant::now();
        let out_of_time = || began.elapsed() >= allowance;
        let was_marking = self.old.marking;
        let size = self.old_size(shared);
        let sweeps = !was_marking || is_small(shared) || !shared.has_background_thread();
        if was_marking {
            let workers = self.policy.workers(most_workers(&shared.config, 1));
            let crew = Crew { helpers: &mut self.helpers, workers };
            self.old.mark(&stopped.space.memory, Handles::Held(stopped.handles), crew, &out_of_time);
            self.history.marking_time += began.elapsed();
            if !self.old.is_marked_out() {
                return false;
            }
            let world = shared.background.world.get().filter(|_| shared.has_background_thread());
            if world.is_some_and(|world| self.old.defer_ending(stopped, world)) {
                self.history.missed_endings = 0;
                return false;
            }
            self.old.end_marking(stopped, &mut self.young);
            self.note_marking_ended(shared, size.saturating_sub(self.history.size_before_marking));
        }
        if sweeps {
            self.old.sweep(stopped.space, &out_of_time);
        }
        was_marking
    }

    /// A blocking collection of everything.
    fn collect_fully(&mut self, shared: &Shared, stopped: &mut Stopped, request: Request) -> Report {
        let space = stopped.space;
        self.old.abandon(space, stopped.handles);
        let plan = Plan { defers_weak: true, keeps_large: false, ..self.plan(shared, stopped, request) };
        let young = self.run(stopped, &plan);

        let eagerness = match request {
            Request { cause: Cause::Stress, .. } => Eagerness::Everything,
            Request { collection: Collection::Compacting, .. } => Eagerness::Aggressive,
            _ => Eagerness::Blocking,
        };
        let workers = if is_small(shared) { 1 } else { most_workers(&shared.config, 1) };
        let began = Instant::now();
        self.note_marking_begins(shared, false);
        let mut compacted_regions = 0;
        // Only marking shows which regions are sparse, and only a marking that knows them can prepare to empty them.
        for round in 0..2 {
            if round > 0 && (request.cause == Cause::Stress || Compaction::sparse_regions(space, eagerness).is_empty())
            {
                break;
            }
            let crew = Crew { helpers: &mut self.helpers, workers };
            self.old.collect_exactly(stopped, &mut self.young, crew, eagerness);
            compacted_regions += self.compact_all(stopped, workers);
        }
        self.history.marking_time = began.elapsed();
        self.note_marking_ended(shared, 0);
        Report { kind: Kind::Full, generation: 2, workers, compacted_regions, foreground: false, young }
    }

    /// Empties every candidate, in batches, so that the copies need little memory beyond what is being freed.
    fn compact_all(&mut self, stopped: &mut Stopped, workers: usize) -> usize {
        let mut count = 0;
        while self.old.compaction.is_pending() {
            let budget = (stopped.space.old_bytes.load(Relaxed) / 8).max(SMALL_OLD_GENERATION);
            let plan = Plan {
                tenuring: Tenuring::None,
                workers,
                marking: false,
                compacting: true,
                evacuating: self.old.compaction.next_batch(&stopped.space.memory, budget),
                defers_weak: true,
                keeps_large: false,
            };
            self.run(stopped, &plan);
            count += plan.evacuating.len();
        }
        count
    }

    fn plan(&self, shared: &Shared, stopped: &Stopped, request: Request) -> Plan {
        let tenuring = match request {
            Request { collection: Collection::Nursery, .. } => Tenuring::None,
            Request { cause: Cause::Allocation, .. } if self.policy.tenures_eagerly() => Tenuring::All,
            Request { cause: Cause::Limit, .. } => Tenuring::All,
            _ => Tenuring::Survivors,
        };
        Plan {
            tenuring,
            workers: self.policy.workers(most_workers(&shared.config, stopped.roots.allocating_threads)),
            marking: self.old.marking,
            compacting: self.old.compaction.is_pending(),
            evacuating: Vec::new(),
            defers_weak: false,
            keeps_large: request.cause == Cause::Induced && !self.old.marking && request.allowance.is_none(),
        }
    }

    fn run(&mut self, stopped: &mut Stopped, plan: &Plan) -> Outcome {
        let outcome = self.young.collect(stopped, plan, &mut self.helpers);
        self.old.absorb(&stopped.space.memory, &mut self.young);
        self.stranded_bytes += outcome.stranded_bytes;
        outcome
    }

    fn note_marking_begins(&mut self, shared: &Shared, idle: bool) {
        self.idle_cycle_wanted = false;
        self.history.marking_time = Duration::ZERO;
        self.history.marking_is_idle = idle;
        self.history.missed_endings = 0;
        self.history.size_before_marking = self.old_size(shared);
    }

    fn note_marking_ended(&mut self, shared: &Shared, newcomers: usize) {
        self.stranded_bytes = 0;
        let live = self.old_size(shared);
        let history = &mut self.history;
        let (marking, interval) = (history.marking_time, history.marking_ended.elapsed());
        self.policy.after_old(OldSample { live, newcomers, marking, interval, limit: shared.space.limit() });
        let fruitless = history.marking_is_idle && live > history.size_before_marking / 4 * 3;
        history.fruitless_markings = if fruitless { history.fruitless_markings + 1 } else { 0 };
        history.marking_ended = Instant::now();
        history.allocated_since_marking = false;
    }

    /// All that only a marking can free.
    fn old_size(&self, shared: &Shared) -> usize {
        let outside = shared.space.external_bytes.load(Relaxed).saturating_add(shared.pressure_bytes.load(Relaxed));
        outside.saturating_add(shared.space.old_bytes.load(Relaxed) + self.stranded_bytes)
    }

    /// How much free memory is worth keeping for the allocation to come.
    fn useful_spare_bytes(&self, shared: &Shared) -> usize {
        2 * shared.budget.nursery_size() + self.policy.old_budget() + SIDE_BUDGET
    }
}

fn is_small(shared: &Shared) -> bool {
    shared.space.old_bytes.load(Relaxed) <= SMALL_OLD_GENERATION
}

fn most_workers(config: &Config, allocating_threads: usize) -> usize {
    match config.mode {
        Mode::Workstation if allocating_threads <= 1 => 1,
        Mode::Workstation => allocating_threads.min(MOST_WORKSTATION_WORKERS).min(claret_os::cores()),
        Mode::Server { workers } => workers.unwrap_or_else(claret_os::cores).clamp(1, 256),
    }
}
