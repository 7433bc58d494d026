//! Runs the policy against modelled workloads, on machines of several sizes.

use super::*;

const MACHINES: [usize; 3] = [2, 8, 48];
const PAUSE_TARGET: Duration = Duration::from_millis(2);
const COPIED_BYTES_PER_SECOND: f64 = 2e9;
const MARKED_BYTES_PER_SECOND: f64 = 4e9;

#[derive(Clone, Copy)]
struct Workload {
    bytes_per_second: f64,
    /// What is in use at any moment, and dies soon after.
    in_flight: usize,
    /// The share of allocation that replaces long-lived data.
    long_lived_share: f64,
    live: usize,
    root_scanning: Duration,
}

const CHURN: Workload = Workload {
    bytes_per_second: 8e9,
    in_flight: 400 << 10,
    long_lived_share: 0.0,
    live: MEBIBYTE,
    root_scanning: Duration::from_micros(10),
};
const CACHE: Workload = Workload { bytes_per_second: 2e9, long_lived_share: 0.4, live: 500 * MEBIBYTE, ..CHURN };
const TRICKLE: Workload = Workload { bytes_per_second: 1e7, ..CHURN };

struct Simulation {
    policy: Policy,
    cores: usize,
    old_size: usize,
    since_marking: Duration,
}

/// The extremes of a run's second half, by when it should have settled.
#[derive(Default)]
struct Settled {
    longest_pause: Duration,
    largest_heap: usize,
    largest_nursery: usize,
    most_workers: usize,
}

impl Simulation {
    fn new(cores: usize) -> Simulation {
        let policy = Policy::new(Settings { adaptive: true, nursery_size: None });
        Simulation { policy, cores, old_size: 0, since_marking: Duration::ZERO }
    }

    fn run(&mut self, workload: Workload) -> Settled {
        let mut settled = Settled::default();
        for round in 0..4000 {
            let nursery = self.policy.nursery_size(usize::MAX);
            let pause = self.fill_and_collect(workload, nursery);
            if round >= 2000 {
                settled.longest_pause = settled.longest_pause.max(pause);
                settled.largest_heap = settled.largest_heap.max(self.old_size + nursery);
                settled.largest_nursery = settled.largest_nursery.max(nursery);
                settled.most_workers = settled.most_workers.max(self.policy.workers(self.cores));
            }
        }
        settled
    }

    fn fill_and_collect(&mut self, workload: Workload, nursery: usize) -> Duration {
        let promoted = (nursery as f64 * workload.long_lived_share) as usize;
        let survivors = promoted + workload.in_flight.min(nursery - promoted);
        let speed = COPIED_BYTES_PER_SECOND * (self.policy.workers(self.cores) as f64).powf(0.7);
        let copying = Duration::from_secs_f64(survivors as f64 / speed);
        let running = Duration::from_secs_f64(nursery as f64 / workload.bytes_per_second);
        let pause = copying + workload.root_scanning;
        self.policy.after_young(YoungSample {
            running,
            pause,
            copying,
            aged_before: survivors,
            aged_survivors: promoted,
            pause_target: PAUSE_TARGET,
            most_workers: self.cores,
        });
        self.old_size += promoted;
        self.since_marking += running + pause;
        let marking = Duration::from_secs_f64(workload.live.min(self.old_size) as f64 / MARKED_BYTES_PER_SECOND);
        let overdue = idle_delay(marking, 0, true).is_some_and(|delay| self.since_marking > delay);
        if overdue || self.policy.old_budget_percent(self.old_size) >= 100 {
            self.old_size = self.old_size.min(workload.live);
            let interval = std::mem::take(&mut self.since_marking);
            self.policy.after_old(OldSample {
                live: self.old_size,
                newcomers: 0,
                marking,
                interval,
                limit: usize::MAX,
            });
        }
        pause
    }
}

#[test]
fn short_lived_garbage_gets_a_bigger_nursery() {
    for cores in MACHINES {
        let settled = Simulation::new(cores).run(CHURN);
        assert!((8 * MEBIBYTE..=32 * MEBIBYTE).contains(&settled.largest_nursery), "{cores} cores");
    }
}

#[test]
fn heavy_survival_keeps_to_the_pause_target_and_takes_on_workers() {
    for cores in MACHINES {
        let settled = Simulation::new(cores).run(CACHE);
        assert!(settled.longest_pause <= PAUSE_TARGET, "{cores} cores: {:?}", settled.longest_pause);
        assert!((2..=cores).contains(&settled.most_workers));
    }
}

#[test]
fn the_same_work_gives_a_similar_heap_on_any_machine() {
    let heaps = MACHINES.map(|cores| Simulation::new(cores).run(CACHE).largest_heap);
    assert!(heaps.iter().all(|&heap| heap > CACHE.live && heap < CACHE.live / 10 * 17), "{heaps:?}");
    assert!(heaps.iter().all(|&heap| heap.abs_diff(heaps[0]) < heaps[0] / 5), "{heaps:?}");
}

#[test]
fn everything_shrinks_when_the_load_falls() {
    for cores in MACHINES {
        let mut simulation = Simulation::new(cores);
        simulation.run(CACHE);
        let settled = simulation.run(TRICKLE);
        assert_eq!((settled.largest_nursery, settled.most_workers), (SMALLEST_NURSERY, 1));
        assert!(settled.largest_heap <= 8 * MEBIBYTE);
    }
}

#[test]
fn one_slow_pause_does_not_inflate_the_nursery() {
    let mut simulation = Simulation::new(2);
    let light = Workload { in_flight: 0, bytes_per_second: 1e9, ..CHURN };
    simulation.fill_and_collect(Workload { root_scanning: 5 * PAUSE_TARGET, ..light }, SMALLEST_NURSERY);
    for _ in 0..10 {
        let nursery = simulation.policy.nursery_size(usize::MAX);
        assert!(nursery <= 2 * SMALLEST_NURSERY);
        simulation.fill_and_collect(light, nursery);
    }
}

#[test]
fn deep_stacks_do_not_shrink_the_nursery() {
    let settled = Simulation::new(1).run(Workload { root_scanning: 5 * PAUSE_TARGET, ..CHURN });
    assert_eq!(settled.largest_nursery, LARGEST_NURSERY);
}

#[test]
fn only_lasting_survivors_are_promoted_at_once() {
    for (workload, expected) in [(CHURN, false), (Workload { in_flight: 0, ..CACHE }, true)] {
        let mut simulation = Simulation::new(2);
        simulation.fill_and_collect(workload, SMALLEST_NURSERY);
        assert_eq!(simulation.policy.tenures_eagerly(), expected);
    }
}

#[test]
fn budgets_stay_under_the_limit() {
    let mut policy = Policy::new(Settings { adaptive: false, nursery_size: None });
    let (marking, interval) = (Duration::from_millis(20), Duration::from_millis(50));
    policy.after_old(OldSample { live: 60 * MEBIBYTE, newcomers: 0, marking, interval, limit: 64 * MEBIBYTE });
    assert!(policy.old_budget() + policy.nursery_size(4 * MEBIBYTE) <= 4 * MEBIBYTE);
}

#[test]
fn pauses_help_to_mark_only_once_the_runway_is_used_up() {
    let mut policy = Policy::new(Settings { adaptive: false, nursery_size: None });
    let (marking, interval) = (Duration::from_millis(100), Duration::from_secs(1));
    policy.after_old(OldSample {
        live: 400 * MEBIBYTE,
        newcomers: 50 * MEBIBYTE,
        marking,
        interval,
        limit: usize::MAX,
    });
    assert_eq!(policy.old_budget(), 25 * MEBIBYTE);
    assert_eq!([470, 480, 490].map(|size| policy.marking_lag(size * MEBIBYTE)), [None, Some(1), Some(3)]);
}

#[test]
fn an_idle_heap_is_soon_left_alone() {
    let delays: Vec<_> = (0..5).map(|fruitless| idle_delay(Duration::ZERO, fruitless, false)).collect();
    assert_eq!(delays, [Some(1), Some(2), Some(4), None, None].map(|seconds| seconds.map(Duration::from_secs)));
}
