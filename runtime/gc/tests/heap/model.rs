//! Seeded random mutation from several threads, checked against a graph that no collector touches.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroU32;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use claret_gc::{Address, Collection, Config, Handle, HandleKind, Mode, Statistics};
use fastrand::Rng;

use crate::runtime::{ROOT_COUNT, Runtime, Thread, Type, child, number, slot_count};

const BOARD_LENGTH: usize = 3000;

/// For each object's number, the numbers in its slots. Its lock is never held across a safepoint.
type Graph = Mutex<HashMap<usize, HashMap<usize, usize>>>;

struct Mutator<'a> {
    thread: Thread<'a>,
    random: Rng,
    graph: &'a Graph,
    numbers: &'a AtomicUsize,
    /// An array that all threads share.
    board: &'a Handle,
    expected_roots: [usize; ROOT_COUNT],
    /// The interior root's offset and object, and the pinned root's object.
    interior: (usize, usize),
    pinned: usize,
    /// Each with the numbers of its target and secondary.
    handles: Vec<(Handle, usize, usize)>,
}

impl Mutator<'_> {
    fn step(&mut self) {
        self.thread.poll();
        let (first, second) = (self.any_root(), self.any_root());
        match self.random.u32(..1000) {
            0..400 => self.allocate(),
            400..620 => self.link(first, second),
            620..700 => self.link(self.board.get(), first),
            700..800 => self.follow(first),
            800..900 => self.follow(self.board.get()),
            900..930 => self.link(first, 0),
            930..960 => self.replace_handle(first, second),
            960..970 if first != 0 => self.thread.register_finalizer(first),
            970..985 => self.replace_inner_roots(first, second),
            985..998 => {
                if let Some(object) = self.thread.heap.next_finalizable() {
                    self.check_object(object);
                    self.hold(object);
                }
            }
            998 => self.ask_for_collection(),
            _ => self.check_roots(),
        }
    }

    fn any_root(&mut self) -> Address {
        self.thread.get(self.random.usize(..ROOT_COUNT))
    }

    fn hold(&mut self, object: Address) {
        let root = self.random.usize(..ROOT_COUNT);
        self.thread.set(root, object);
        self.expected_roots[root] = number(object);
    }

    fn allocate(&mut self) {
        let (of_type, length) = match self.random.u32(..2000) {
            0 => (Type::References, self.random.u32(11_000..150_000)),
            1 => (Type::Structs, self.random.u32(2_000..12_000)),
            2 => (Type::Bytes, self.random.u32(50_000..400_000)),
            3..60 => (Type::Wide, 0),
            60..300 => (Type::References, self.random.u32(..40)),
            300..500 => (Type::Structs, self.random.u32(..30)),
            500..800 => (Type::Bytes, self.random.u32(..300)),
            _ => (Type::Node, 0),
        };
        let number = self.numbers.fetch_add(1, Relaxed);
        let object = match self.random.u32(..100) {
            0 => self.thread.fixed(of_type, length, number),
            _ => self.thread.try_new(of_type, length, number).unwrap(),
        };
        self.check_object(object);
        self.hold(object);
    }

    fn link(&mut self, object: Address, value: Address) {
        if object != 0 && slot_count(object) > 0 {
            let index = self.random.usize(..slot_count(object));
            let mut graph = self.graph.lock().unwrap();
            self.thread.store(object, index, value);
            graph.entry(number(object)).or_default().insert(index, number(value));
        }
    }

    fn follow(&mut self, object: Address) {
        if object != 0 && slot_count(object) > 0 {
            let found = child(object, self.random.usize(..slot_count(object)));
            if found != 0 {
                self.hold(found);
            }
        }
    }

    fn replace_handle(&mut self, target: Address, secondary: Address) {
        let kinds = [HandleKind::Strong, HandleKind::Pinned, HandleKind::WeakShort, HandleKind::WeakLong];
        self.handles.push(match kinds.get(self.random.usize(..5)) {
            Some(&kind) => (self.thread.handle(kind, target), number(target), 0),
            None if target == 0 => return,
            None => (self.thread.dependent(target, secondary), number(target), number(secondary)),
        });
        if self.handles.len() > 150 {
            let (handle, ..) = self.handles.swap_remove(self.random.usize(..150));
            self.hold(handle.get());
            self.hold(handle.secondary());
        }
    }

    fn replace_inner_roots(&mut self, interior: Address, pinned: Address) {
        self.check_roots();
        let offset = if interior == 0 { 0 } else { self.random.usize(..=24) };
        self.thread.frame.interior.store(interior + offset, Relaxed);
        self.interior = (offset, number(interior));
        self.thread.frame.pinned.store(pinned, Relaxed);
        self.pinned = number(pinned);
    }

    fn ask_for_collection(&mut self) {
        match self.random.u32(..24) {
            0 => self.thread.collect(Collection::Full),
            1 => self.thread.collect(Collection::Compacting),
            2..4 => self.thread.collect(Collection::Nursery),
            4..8 => drop(self.thread.heap.collect_for(Duration::from_micros(100), &self.thread)),
            8..14 => self.thread.collect(Collection::Background),
            _ => {}
        }
    }

    fn check_roots(&self) {
        let frame = &self.thread.frame;
        assert_eq!(std::array::from_fn(|root| number(self.thread.get(root))), self.expected_roots);
        assert_eq!(number(frame.interior.load(Relaxed) - self.interior.0), self.interior.1);
        assert_eq!(number(frame.pinned.load(Relaxed)), self.pinned);
        for (handle, target, secondary) in &self.handles {
            let is_strong = matches!(handle.kind(), HandleKind::Strong | HandleKind::Pinned);
            if is_strong || handle.get() != 0 {
                assert_eq!((number(handle.get()), number(handle.secondary())), (*target, *secondary), "{handle:?}");
            }
        }
    }

    fn check_object(&self, object: Address) {
        let graph = self.graph.lock().unwrap();
        let children = (0..slot_count(object)).map(|index| (index, number(child(object, index))));
        let expected = graph.get(&number(object)).into_iter().flatten().map(|(&index, &child)| (index, child));
        let is_present = |&(_, child): &(usize, usize)| child != 0;
        assert_eq!(children.filter(is_present).collect::<HashSet<_>>(), expected.filter(is_present).collect());
    }

    fn check_all_reachable(&self) {
        self.check_roots();
        let held = self.handles.iter().flat_map(|(handle, ..)| [handle.get(), handle.secondary()]);
        let roots = (0..ROOT_COUNT).map(|root| self.thread.get(root));
        let mut pending: Vec<Address> = roots.chain(held).chain([self.board.get()]).collect();
        let mut seen = HashSet::from([0]);
        while let Some(object) = pending.pop() {
            if seen.insert(object) {
                self.check_object(object);
                pending.extend((0..slot_count(object)).map(|index| child(object, index)).filter(|&child| child != 0));
            }
        }
    }
}

/// The seed fixes each thread's choices; how the threads interleave is up to the system.
fn run(config: Config, threads: u64, steps: usize, seed: u64) -> Statistics {
    let runtime = Runtime::new(Config { verify: true, ..config });
    let (graph, numbers) = (Graph::default(), AtomicUsize::new(2));
    let board = {
        let thread = runtime.enter();
        thread.handle(HandleKind::Strong, thread.try_new(Type::References, BOARD_LENGTH as u32, 1).unwrap())
    };
    std::thread::scope(|scope| {
        for index in 0..threads {
            let (runtime, graph, numbers, board) = (&runtime, &graph, &numbers, &board);
            scope.spawn(move || {
                let mut mutator = Mutator {
                    thread: runtime.enter(),
                    random: Rng::with_seed(seed * 100 + index),
                    graph,
                    numbers,
                    board,
                    expected_roots: [0; ROOT_COUNT],
                    interior: (0, 0),
                    pinned: 0,
                    handles: Vec::new(),
                };
                for _ in 0..4 {
                    (0..steps / 4).for_each(|_| mutator.step());
                    mutator.check_all_reachable();
                }
            });
        }
    });
    runtime.heap.statistics()
}

/// `CLARET_GC_SEED` tries other seeds.
fn seed() -> u64 {
    std::env::var("CLARET_GC_SEED").map_or(1, |seed| seed.parse().expect("the seed is a number"))
}

/// Pauses are allowed no time, so that marking is left to the background thread and spans many of them.
fn hurried() -> Config {
    Config { nursery_size: Some(64 << 10), pause_target: Duration::ZERO, ..Config::default() }
}

#[test]
fn concurrent_marking_loses_nothing() {
    let statistics = run(hurried(), 3, 40_000, seed());
    assert!(statistics.foreground_collections > 0 && statistics.collections[2] > 0, "{statistics:?}");
}

#[test]
fn parallel_collection_loses_nothing() {
    let config = Config { mode: Mode::Server { workers: Some(4) }, adaptive: false, ..hurried() };
    assert!(run(config, 3, 30_000, seed()).collections[2] > 0);
}

#[test]
fn collection_without_a_background_thread_loses_nothing() {
    assert!(run(Config { background: false, ..hurried() }, 2, 30_000, seed()).collections[2] > 0);
}

#[test]
fn stress_mode_loses_nothing() {
    let statistics = run(Config { stress: NonZeroU32::new(7), ..hurried() }, 2, 8_000, seed());
    assert!(statistics.compacted_regions > 0, "{statistics:?}");
}
