//! How big the budgets are and how many threads work. It is a function of measurements alone: it reads no clock and
//! knows no heap, so that it can be tested by simulation.

#[cfg(test)]
mod simulation;

use std::time::Duration;

const MEBIBYTE: usize = 1 << 20;
/// About the size of a core's second-level cache.
const SMALLEST_NURSERY: usize = MEBIBYTE;
/// For each of the first four workers. A sudden rise in survival makes one pause proportional to this.
const LARGEST_NURSERY: usize = 16 * MEBIBYTE;
const SMALLEST_OLD_BUDGET: usize = 4 * MEBIBYTE;
/// The share of the time that collecting may take before it is given more memory.
const TARGET_COST: f64 = 0.02;
/// A pause shorter than this is over before helpers have woken.
const SHORTEST_PARALLEL_PAUSE: Duration = Duration::from_micros(300);
/// While survivors are promoted at once, every so many collections measure whether that is still right.
const TENURING_PROBE_INTERVAL: u32 = 32;
/// A probe copies survivors twice, so the nursery is halved for this many collections.
const PROBE_LENGTH: u32 = 3;

/// What the policy is told once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub adaptive: bool,
    pub nursery_size: Option<usize>,
}

/// The measurements of a young collection that ended a full nursery.
#[derive(Clone, Copy, Debug)]
pub(crate) struct YoungSample {
    /// The time for which scripts ran before it.
    pub running: Duration,
    /// Without any work on the old generation.
    pub pause: Duration,
    /// The part of the pause that grows with the nursery.
    pub copying: Duration,
    /// The size of generation 1 before, and how much of that survived.
    pub aged_before: usize,
    pub aged_survivors: usize,
    pub pause_target: Duration,
    pub most_workers: usize,
}

/// The measurements of a marking of the old generation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OldSample {
    pub live: usize,
    /// How much of that arrived during the marking, and was taken to be alive.
    pub newcomers: usize,
    /// The time spent marking, and the time since the previous marking ended.
    pub marking: Duration,
    pub interval: Duration,
    pub limit: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Policy {
    settings: Settings,
    nursery: usize,
    workers: usize,
    /// A moving average of the share of time spent in young collections.
    cost: f64,
    /// How many more collections promote all their survivors.
    eager_tenurings: u32,
    /// How many more collections belong to a probe.
    probes_left: u32,
    live: usize,
    old_budget: usize,
    /// How far the old generation may outgrow its budget during marking before pauses help to mark.
    runway: usize,
}

impl Policy {
    pub fn new(settings: Settings) -> Policy {
        let nursery = if settings.adaptive { SMALLEST_NURSERY } else { LARGEST_NURSERY };
        let old_budget = SMALLEST_OLD_BUDGET;
        Policy {
            settings,
            nursery,
            workers: 1,
            cost: 0.0,
            eager_tenurings: 0,
            probes_left: 0,
            live: 0,
            old_budget,
            runway: old_budget,
        }
    }

    /// What may be allocated before the next young collection, when `available` bytes are left under the limit.
    pub fn nursery_size(&self, available: usize) -> usize {
        let adapted = if self.probes_left > 0 { self.nursery / 2 } else { self.nursery };
        self.settings.nursery_size.unwrap_or(adapted).min(available / 3).max(32 << 10)
    }

    pub fn workers(&self, most: usize) -> usize {
        if self.settings.adaptive { self.workers.min(most) } else { most }
    }

    /// Whether nearly all that survives once survives twice, so that copying it twice is a waste.
    pub fn tenures_eagerly(&self) -> bool {
        self.eager_tenurings > 0
    }

    /// How much the old generation may grow after a marking before the next one starts.
    pub fn old_budget(&self) -> usize {
        self.old_budget
    }

    /// How much of its budget an old generation of `size` bytes has used.
    pub fn old_budget_percent(&self, size: usize) -> u32 {
        u32::try_from(size.saturating_sub(self.live).saturating_mul(100) / self.old_budget).unwrap_or(u32::MAX)
    }

    /// How far the marker is behind an old generation of `size` bytes, if at all, in eighths of the runway.
    pub fn marking_lag(&self, size: usize) -> Option<u32> {
        let excess = size.checked_sub(self.live.saturating_add(self.old_budget + self.runway))?;
        Some(u32::try_from(excess / (self.runway / 8)).unwrap_or(u32::MAX).saturating_add(1))
    }

    pub fn after_young(&mut self, sample: YoungSample) {
        let mostly_survived = sample.aged_before >= 64 << 10 && sample.aged_survivors >= sample.aged_before / 4 * 3;
        let was_probing = self.probes_left > 0;
        self.probes_left = if self.eager_tenurings == 1 { PROBE_LENGTH } else { self.probes_left.saturating_sub(1) };
        self.eager_tenurings = match self.eager_tenurings {
            0 if mostly_survived => TENURING_PROBE_INTERVAL,
            left => left.saturating_sub(1),
        };
        if !self.settings.adaptive || was_probing {
            return;
        }
        let latest_cost = share(sample.pause, sample.pause + sample.running);
        self.cost += (latest_cost - self.cost) / 2.0;
        if self.cost > 2.0 * TARGET_COST && sample.copying > SHORTEST_PARALLEL_PAUSE * self.workers.ilog2().max(1) {
            self.workers *= 2;
        } else if self.cost < TARGET_COST / 2.0 || sample.copying < SHORTEST_PARALLEL_PAUSE / 2 {
            self.workers -= self.workers.div_ceil(4);
        }
        self.workers = self.workers.clamp(1, sample.most_workers.max(1));

        // A smaller nursery does nothing for time spent on roots, so that time is allowed as much again for copying.
        let allowed = (sample.pause_target / 2).max(sample.pause.saturating_sub(sample.copying));
        let room = share(allowed, sample.copying);
        let factor = if room < 1.0 {
            room.max(0.5)
        } else if self.cost.min(latest_cost) > TARGET_COST {
            // One slow pause stays in the average for several rounds, and must not double the nursery in each.
            room.sqrt().min(2.0)
        } else if self.cost < TARGET_COST / 2.0 {
            0.8
        } else {
            1.0
        };
        let largest = LARGEST_NURSERY * self.workers.min(4);
        let scaled = |factor: f64| (self.nursery as f64 * factor) as usize;
        // Only the pause target is a reason to go below the usual smallest size.
        let smallest = scaled(room).clamp(SMALLEST_NURSERY / 4, SMALLEST_NURSERY);
        self.nursery = scaled(factor).clamp(smallest, largest);
    }

    /// The budget grows with the square root of the live size: generous for a small heap, thrifty for a big one.
    pub fn after_old(&mut self, sample: OldSample) {
        let pressure = if self.settings.adaptive { share(sample.marking, sample.interval) / TARGET_COST } else { 2.0 };
        let live = sample.live as f64;
        let budget = (5.0 * pressure).clamp(3.0, 5.0) * (live * MEBIBYTE as f64).sqrt();
        let budget = (budget.clamp(live / 10.0, live * 10.0) as usize).max(SMALLEST_OLD_BUDGET);
        self.live = sample.live;
        let within_limit = |bytes: usize| bytes.min(sample.limit.saturating_sub(sample.live) / 3).max(128 << 10);
        // The next marking should end as the budget does. It will see about as many newcomers as this one, and they
        // have replaced objects of which about half had been marked already.
        let before_marking = budget.saturating_sub(sample.newcomers + sample.newcomers / 2).max(budget / 8);
        self.old_budget = within_limit(before_marking);
        self.runway = within_limit((budget / 2).max(4 * SMALLEST_OLD_BUDGET));
    }
}

/// How long after a marking the next should start if the budget does not run out, or `None` if there is no point.
/// `fruitless` counts the markings in a row that were started this way and freed little.
pub(crate) fn idle_delay(marking: Duration, fruitless: u32, allocated_since: bool) -> Option<Duration> {
    let delay = (marking * 5).clamp(Duration::from_secs(1), marking + Duration::from_secs(2));
    (fruitless < 3 || allocated_since).then(|| delay * (1 << fruitless.min(6)))
}

fn share(part: Duration, whole: Duration) -> f64 {
    part.as_secs_f64() / whole.as_secs_f64().max(1e-9)
}
