//! Wakes the futures that wait on a runtime: when work is queued, a timer falls due, a script is stopped, or it ends.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::task::Waker;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use rustc_hash::FxHashMap;

use crate::Stop;

#[derive(Default)]
pub(crate) struct Progress {
    /// Raised when a task may have completed, or a pump is due.
    pub(super) news: Arc<Signal>,
    /// Raised when the runtime is dropped.
    pub(super) end: Arc<Signal>,
    /// Held by the future that is pumping.
    pub(super) turn: Mutex<()>,
    /// How many stops there have been, and the latest.
    stops: Mutex<(u64, Option<Stop>)>,
    /// While this is set, one thread waits to raise the news then.
    alarm: Mutex<Option<Instant>>,
    alarm_moved: Condvar,
}

impl Progress {
    /// Takes what the machine says of its tasks.
    pub fn hear(&self, stop: Option<Stop>) {
        if stop.is_some() {
            let mut stops = self.stops.lock();
            *stops = (stops.0 + 1, stop);
        }
        if stop == Some(Stop::ShutDown) {
            self.end.raise();
            self.alarm.lock().take();
            self.alarm_moved.notify_one();
        }
        self.news.raise();
    }

    pub(super) fn stop_count(&self) -> u64 {
        self.stops.lock().0
    }

    pub(super) fn stop_since(&self, count: u64) -> Option<Stop> {
        let (latest_count, latest) = *self.stops.lock();
        latest.filter(|_| latest_count != count)
    }

    /// Executors have no timer in common, so this uses a thread. Only the earliest time is kept, since the pump that it
    /// brings about sets the next.
    pub(super) fn raise_after(self: &Arc<Self>, delay: Duration) -> std::io::Result<()> {
        let (due, mut alarm) = (Instant::now() + delay, self.alarm.lock());
        if alarm.is_none() {
            let this = self.clone();
            std::thread::Builder::new().name("claret-alarm".into()).spawn(move || this.wait_for_alarm())?;
        }
        *alarm = Some(alarm.map_or(due, |set| set.min(due)));
        self.alarm_moved.notify_one();
        Ok(())
    }

    fn wait_for_alarm(&self) {
        let mut alarm = self.alarm.lock();
        while let Some(due) = alarm.filter(|&due| Instant::now() < due && self.end.count() == 0) {
            self.alarm_moved.wait_until(&mut alarm, due);
        }
        *alarm = None;
        drop(alarm);
        self.news.raise();
    }
}

/// Wakes those who have listened since it was last raised.
#[derive(Default)]
pub(super) struct Signal {
    count: AtomicU64,
    last_listener: AtomicU64,
    /// Spares the lock to a host that has no futures.
    has_wakers: AtomicBool,
    wakers: Mutex<FxHashMap<u64, Waker>>,
}

/// One future's place at a signal.
pub(super) struct Listener(Arc<Signal>, u64);

impl Signal {
    pub fn listener(self: &Arc<Self>) -> Listener {
        Listener(self.clone(), self.last_listener.fetch_add(1, SeqCst))
    }

    /// How often it has been raised.
    pub fn count(&self) -> u64 {
        self.count.load(SeqCst)
    }

    pub fn raise(&self) {
        self.count.fetch_add(1, SeqCst);
        if self.has_wakers.load(SeqCst) {
            self.has_wakers.store(false, SeqCst);
            let wakers = std::mem::take(&mut *self.wakers.lock());
            // A script may be the caller, and the panic hook has shown the panic.
            wakers.into_values().for_each(|waker| _ = catch_unwind(AssertUnwindSafe(|| waker.wake())));
        }
    }
}

impl Listener {
    /// Returns whether the signal has ever been raised.
    pub fn listen(&self, waker: &Waker) -> bool {
        // Dropping a waker may drop a listener, so it waits until the lock is released.
        let _earlier = self.0.wakers.lock().insert(self.1, waker.clone());
        self.0.has_wakers.store(true, SeqCst);
        self.0.count() != 0
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _waker = self.0.wakers.lock().remove(&self.1);
    }
}
