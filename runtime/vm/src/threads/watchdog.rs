//! Enforces time limits, so that a call pays nothing for having one.
//!
//! One thread serves the whole process, and exists only while a thread with a limit has lately been inside a machine.
//! At each tick it reads every such thread's call counter, and stops a call that it has seen for longer than the limit.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::fence;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::context::Context;
use crate::Stop;

/// A call overruns its limit by at most two ticks.
const TICKS_PER_LIMIT: u32 = 16;
const SHORTEST_TICK: Duration = Duration::from_millis(1);
const LONGEST_TICK: Duration = Duration::from_millis(20);
/// How long a thread is watched after it has left.
const PATIENCE: Duration = Duration::from_secs(1);

/// The watchdog runs exactly while this is not empty.
static WATCHED: Mutex<Vec<Watched>> = Mutex::new(Vec::new());

struct Watched {
    context: Arc<Context>,
    call: u64,
    lap: u64,
    since: Instant,
}

/// The thread has set `is_inside`. The fence pairs with the one in [`Watched::check`]: either the watchdog sees that
/// the thread is inside and keeps it, or the thread sees that it was dropped.
pub(super) fn watch(context: &Context) {
    fence(SeqCst);
    if context.is_watched.load(Relaxed) {
        return;
    }
    let mut watched = WATCHED.lock();
    if context.is_watched.swap(true, Relaxed) {
        return;
    }
    watched.push(Watched { context: context.share(), call: 0, lap: 0, since: Instant::now() });
    if watched.len() == 1 {
        let watchdog = std::thread::Builder::new().name("claret-watchdog".into()).stack_size(128 << 10);
        if watchdog.spawn(patrol).is_err() {
            // A limit that cannot be enforced refuses the next call.
            watched.clear();
            context.is_watched.store(false, Relaxed);
            context.interrupt_call(context.call.load(Relaxed) | 1, Stop::Time);
        }
    }
}

fn patrol() {
    let mut tick = SHORTEST_TICK;
    loop {
        std::thread::sleep(tick);
        let (mut watched, now) = (WATCHED.lock(), Instant::now());
        watched.retain_mut(|thread| thread.check(now));
        let Some(shortest) = watched.iter().map(|thread| thread.context.time_limit().unwrap_or(Duration::MAX)).min()
        else {
            return;
        };
        tick = (shortest / TICKS_PER_LIMIT).clamp(SHORTEST_TICK, LONGEST_TICK);
    }
}

impl Watched {
    /// Returns whether to go on watching.
    fn check(&mut self, now: Instant) -> bool {
        let (context, call) = (&self.context, self.context.call.load(Relaxed));
        let lap = context.lap.load(Relaxed);
        if (call, lap) != (self.call, self.lap) || lap % 2 == 1 {
            (self.call, self.lap, self.since) = (call, lap, now);
        }
        if context.time_limit().is_some_and(|limit| now - self.since >= limit) {
            context.interrupt_call(call, Stop::Time);
        }
        if now - self.since < PATIENCE {
            return true;
        }
        context.is_watched.store(false, Relaxed);
        fence(SeqCst);
        let is_inside = context.is_inside.load(Relaxed);
        context.is_watched.store(is_inside, Relaxed);
        is_inside
    }
}
