//! Holds the host's own work for a machine, such as compiling C#, to that machine's limits.

use std::fmt;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::context::Context;
use crate::{Stop, Thread, Vm};

/// The time and memory of one piece of work, which asks often whether it may go on. Its memory is counted until this is
/// dropped.
pub struct Allowance {
    vm: Arc<Vm>,
    /// The thread that began the work, if it is inside the machine: a stop of the call that it is in ends the work too.
    caller: Option<Arc<Context>>,
    deadline: Option<Instant>,
    interrupts_before: u64,
    bytes: AtomicUsize,
    stop: OnceLock<Stop>,
}

impl Vm {
    /// Starts the clock for some work on the calling thread, which need not be inside the machine.
    pub fn allowance(&self, time: Option<Duration>) -> Allowance {
        Allowance {
            vm: self.this.upgrade().expect("a machine that is borrowed is alive"),
            caller: self.visiting_context(),
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            interrupts_before: self.threads.interrupts.load(SeqCst),
            bytes: 0.into(),
            stop: OnceLock::new(),
        }
    }
}

impl Allowance {
    /// Returns whether the work may go on, holding this much memory in all. To find room it may collect garbage, unless
    /// the calling thread is a running one.
    pub fn allow(&self, bytes: usize) -> bool {
        if self.stop.get().is_none()
            && let Some(stop) = self.reason_to_stop().or_else(|| (!self.hold(bytes)).then_some(Stop::Memory))
        {
            self.stop.get_or_init(|| stop);
        }
        self.stop.get().is_none()
    }

    /// Fails if the work must stop. Work that makes many calls asks between them, as each has a time limit of its own.
    pub fn check(&self) -> Result<(), Stop> {
        self.allow(0);
        self.stop().map_or(Ok(()), Err)
    }

    /// Why the work was refused, if it was.
    pub fn stop(&self) -> Option<Stop> {
        self.stop.get().copied()
    }

    fn reason_to_stop(&self) -> Option<Stop> {
        let threads = &self.vm.threads;
        let reasons = [
            (threads.is_shut_down.load(SeqCst), Stop::ShutDown),
            (threads.interrupts.load(SeqCst) != self.interrupts_before, Stop::Interrupted),
            (self.deadline.is_some_and(|deadline| Instant::now() >= deadline), Stop::Time),
        ];
        let own = reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason));
        self.caller.as_ref().and_then(|caller| caller.stop_of_current_call()).or(own)
    }

    /// The most that it has held stays counted, as the allocator is likely to keep it too.
    fn hold(&self, bytes: usize) -> bool {
        let more = bytes.saturating_sub(self.bytes.load(Relaxed));
        let add = || self.vm.heap.add_external(more).is_ok();
        let after_collecting = || {
            Thread::if_running().is_none() && more < self.vm.heap.limit() && {
                self.vm.compact_from_outside();
                add()
            }
        };
        let fits = more == 0 || add() || after_collecting();
        self.bytes.fetch_add(if fits { more } else { 0 }, Relaxed);
        fits
    }
}

impl Drop for Allowance {
    fn drop(&mut self) {
        self.vm.heap.remove_external(*self.bytes.get_mut());
    }
}

impl fmt::Debug for Allowance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Allowance").field("bytes", &self.bytes).field("stop", &self.stop).finish()
    }
}
