//! Stopping the world.
//!
//! A thread is *running*, and may touch the heap, or it is *safe*: outside the machine, blocked, or at a safepoint.
//!
//! 1. The stopper, itself safe, takes `turn` and sets `is_stopping`.
//! 2. It asks each running thread to poll, and waits until none is running.
//! 3. It does its work, clears `is_stopping`, and wakes those that wait.
//!
//! A thread that starts running sets `is_running` and then reads `is_stopping`; the stopper does the converse. All four
//! accesses are sequentially consistent, so at least one of the two sees the other, and the thread backs off or is
//! waited for. The same accesses order the heap's contents between them.
//!
//! A thread that finds itself alone stays so until its next safepoint, because the next to enter first stops the world.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use super::Threads;
use super::context::Context;
use crate::{Outcome, Thread};

const ONE_THREAD: usize = 2;
const SHARED: usize = 1;

impl Threads {
    /// Runs `pause` while no other thread is running. `me` is the caller, if that is a running thread.
    pub(crate) fn stop_the_world<R>(&self, me: Option<&Context>, pause: impl FnOnce() -> R) -> R {
        me.inspect(|me| self.become_safe(me));
        let _turn = self.turn.lock();
        self.is_stopping.store(true, SeqCst);
        let _resume = Resume { threads: self, me };
        let mut all = self.all.lock();
        all.iter().filter(|context| context.is_running.load(SeqCst)).for_each(|context| context.request_poll());
        self.changed.wait_while(&mut all, |all| all.iter().any(|context| context.is_running.load(SeqCst)));
        drop(all);
        pause()
    }

    pub(super) fn join(&self, context: &Context) {
        let before = self.occupancy.fetch_add(ONE_THREAD, SeqCst);
        if before >= ONE_THREAD && before & SHARED == 0 {
            self.stop_the_world(None, || self.occupancy.fetch_or(SHARED, SeqCst));
        }
        self.become_running(context);
    }

    pub(super) fn leave(&self, context: &Context) {
        self.become_safe(context);
        self.occupancy.fetch_sub(ONE_THREAD, SeqCst);
    }

    #[inline]
    fn become_running(&self, context: &Context) {
        context.is_running.store(true, SeqCst);
        if self.is_stopping.load(SeqCst) {
            self.wait_out_pause(context);
        }
    }

    #[inline]
    fn become_safe(&self, context: &Context) {
        context.is_running.store(false, SeqCst);
        if self.is_stopping.load(SeqCst) {
            let _all = self.all.lock();
            self.changed.notify_all();
        }
    }

    /// The next stopper looks at the threads under the same lock, so it sees this one running again.
    #[cold]
    fn wait_out_pause(&self, context: &Context) {
        let mut all = self.all.lock();
        context.is_running.store(false, SeqCst);
        self.changed.notify_all();
        self.changed.wait_while(&mut all, |_| self.is_stopping.load(SeqCst));
        context.is_running.store(true, SeqCst);
    }
}

/// Ends a pause, even one that panics.
struct Resume<'a> {
    threads: &'a Threads,
    me: Option<&'a Context>,
}

impl Drop for Resume<'_> {
    fn drop(&mut self) {
        let _all = self.threads.all.lock();
        self.me.inspect(|me| me.is_running.store(true, SeqCst));
        self.threads.is_stopping.store(false, SeqCst);
        self.threads.changed.notify_all();
    }
}

/// Ends a blocking region, even one that panics.
struct Return<'a>(&'a Threads, &'a Context);

impl Drop for Return<'_> {
    fn drop(&mut self) {
        self.0.become_running(self.1);
    }
}

impl Thread {
    /// Lets collections go on during work that does not touch the heap.
    pub fn blocking<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let (threads, context) = (&self.vm().threads, self.context());
        threads.become_safe(context);
        let _return = Return(threads, context);
        work()
    }

    /// Parks without counting as company, so that a thread that stays inside can find itself alone.
    pub(crate) fn park_outside(&mut self) -> Outcome<()> {
        let (threads, context) = (&self.vm().threads, self.context());
        self.check_interrupt()?;
        threads.leave(context);
        context.wait_for_unpark(None);
        threads.join(context);
        self.check_interrupt()
    }

    /// Lets another thread stop the world, if one is waiting to.
    #[inline]
    pub fn safepoint(&mut self) {
        let threads = &self.vm().threads;
        if threads.is_stopping.load(SeqCst) {
            threads.wait_out_pause(self.context());
        }
    }

    /// Whether no other thread can run until this one's next safepoint.
    #[inline]
    pub fn is_alone(&self) -> bool {
        let occupancy = &self.vm().threads.occupancy;
        let seen = occupancy.load(Relaxed);
        seen & SHARED == 0
            || (seen == ONE_THREAD | SHARED && occupancy.compare_exchange(seen, ONE_THREAD, SeqCst, Relaxed).is_ok())
    }

    /// Runs `work` while every other thread is stopped. Objects may move before it starts.
    pub fn with_others_stopped<R>(&mut self, work: impl FnOnce(&Thread) -> R) -> R {
        self.vm().threads.stop_the_world(Some(self.context()), || work(self))
    }
}
