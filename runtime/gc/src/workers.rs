//! Shares a trace among several threads. Each works from its own stack, and gives half of it to one that has none.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::JoinHandle;

use parking_lot::Mutex;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::object::Address;

/// How many entries a worker handles between looks at the other workers and the clock.
pub(crate) const STEP: usize = 256;

/// Says when a trace should be put aside.
pub(crate) type Interruption<'a> = &'a (dyn Fn() -> bool + Sync);

/// One thread's part in a trace.
pub(crate) trait Worker: Send {
    fn stack(&mut self) -> &mut Vec<Address>;

    /// Handles about [`STEP`] entries of the stack, which may push more.
    fn step(&mut self);
}

/// Helper threads, started when first needed.
#[derive(Default)]
pub(crate) struct Helpers {
    pool: Option<ThreadPool>,
    threads: Vec<JoinHandle<()>>,
}

impl Helpers {
    /// Runs `workers` until their stacks are empty or `interrupted` says so. What is left ends on the first one's.
    pub fn run(&mut self, workers: &mut [impl Worker], interrupted: Interruption) {
        let Some((first, others)) = workers.split_first_mut() else { return };
        let exchange = Exchange { state: Mutex::new((Vec::new(), 1)), wanted: AtomicBool::new(true) };
        match self.pool_of(others.len()) {
            Some(pool) => pool.in_place_scope(|scope| {
                for worker in others {
                    scope.spawn(|_| exchange.help(worker, interrupted));
                }
                exchange.work(first, interrupted);
                exchange.help(first, interrupted);
            }),
            None => {
                exchange.work(first, interrupted);
                exchange.help(first, interrupted);
            }
        }
        first.stack().extend(exchange.state.into_inner().0.into_iter().flatten());
    }

    /// A pool of at least `count` threads, unless the system refuses them.
    fn pool_of(&mut self, count: usize) -> Option<&ThreadPool> {
        if self.pool.as_ref().map_or(0, ThreadPool::current_num_threads) < count {
            self.stop();
            let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|thread| {
                let builder = std::thread::Builder::new().name("claret-gc-help".to_owned());
                self.threads.push(builder.spawn(|| thread.run())?);
                Ok(())
            });
            self.pool = builder.build().ok();
        }
        self.pool.as_ref()
    }

    fn stop(&mut self) {
        self.pool = None;
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        self.stop();
    }
}

struct Exchange {
    /// Stacks on offer, and how many workers are busy. The trace is over when there are none of either.
    state: Mutex<(Vec<Vec<Address>>, usize)>,
    /// Set by a worker without work; cleared by the one that answers.
    wanted: AtomicBool,
}

impl Exchange {
    /// Empties the stack of a worker that is counted as busy.
    fn work(&self, worker: &mut impl Worker, interrupted: Interruption) {
        while !worker.stack().is_empty() {
            let stack = worker.stack();
            if stack.len() > 1 && self.wanted.load(Relaxed) && self.wanted.swap(false, Relaxed) {
                // The oldest entries tend to lead to the most work.
                let half = stack.drain(..stack.len() / 2).collect();
                self.state.lock().0.push(half);
            }
            worker.step();
            if interrupted() {
                self.state.lock().0.push(std::mem::take(worker.stack()));
            }
        }
        self.state.lock().1 -= 1;
    }

    fn help(&self, worker: &mut impl Worker, interrupted: Interruption) {
        while !interrupted() {
            let mut state = self.state.lock();
            if let Some(mut stack) = state.0.pop() {
                state.1 += 1;
                drop(state);
                worker.stack().append(&mut stack);
                self.work(worker, interrupted);
            } else if state.1 == 0 {
                return;
            } else {
                drop(state);
                self.wanted.store(true, Relaxed);
                std::thread::yield_now();
            }
        }
    }
}
