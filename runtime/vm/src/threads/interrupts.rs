//! Stopping a call from outside or inside, and the waits that a stop cuts short.
//!
//! A stop names the outermost call that it is meant for. It holds until that call ends, whatever host functions in
//! between do with it, and a late one never hits the next call.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::{Duration, Instant};

use super::context::Context;
use super::watchdog;
use crate::{Outcome, Stop, Thread, Vm};

impl Context {
    /// Stops a call, unless it has ended or is being stopped.
    pub(crate) fn interrupt_call(&self, call: u64, reason: Stop) {
        let mut interrupt = self.interrupt.lock();
        if call % 2 == 1 && interrupt.is_none_or(|(earlier, _)| earlier < call) {
            *interrupt = Some((call, reason));
            self.request_poll();
            self.unpark();
        }
    }

    pub(crate) fn interrupt_current_call(&self, reason: Stop) {
        self.interrupt_call(self.call.load(Relaxed), reason);
    }

    pub(super) fn stop_of_current_call(&self) -> Option<Stop> {
        self.interrupt.lock().filter(|&(call, _)| call == self.call.load(Relaxed)).map(|(_, reason)| reason)
    }
}

impl Vm {
    /// Stops every call in progress, on every thread. Any thread may ask.
    pub fn interrupt(&self, reason: Stop) {
        self.threads.interrupts.fetch_add(u64::from(reason == Stop::Interrupted), SeqCst);
        self.threads.suspension.members().iter().for_each(|context| context.interrupt_current_call(reason));
        self.announce(Some(reason));
    }

    pub(crate) fn announce(&self, stop: Option<Stop>) {
        self.config.on_task_news.as_ref().inspect(|hook| hook(stop));
    }
}

impl Thread {
    /// Sets how long each outermost call of this visit may take.
    pub fn set_time_limit(&mut self, limit: Option<Duration>) {
        let nanoseconds = limit.map_or(0, |limit| u64::try_from(limit.as_nanos()).unwrap_or(u64::MAX).max(1));
        self.context().time_limit.store(nanoseconds, Relaxed);
        if limit.is_some() {
            watchdog::watch(self.context());
        }
    }

    /// How long each outermost call may take at present.
    pub fn time_limit(&self) -> Option<Duration> {
        self.context().time_limit()
    }

    /// Fails if the present call must stop. It costs one load, so long native work can ask often.
    #[inline]
    pub fn check_interrupt(&self) -> Outcome<()> {
        if self.context().stack_limit.load(Relaxed) != usize::MAX {
            return Ok(());
        }
        self.reason_to_stop().map_or(Ok(()), |reason| Err(reason.into()))
    }

    fn reason_to_stop(&self) -> Option<Stop> {
        self.context().stop_of_current_call().or(self.vm().threads.is_shut_down.load(SeqCst).then_some(Stop::ShutDown))
    }

    /// Answers a failed stack check. The limit is lowered first, so a request made from now on raises it again.
    pub(crate) fn poll(&mut self) -> Outcome<()> {
        let context = self.context();
        let has_stack = self.extend_stack();
        context.stack_limit.store(context.stack_floor.get(), SeqCst);
        self.safepoint();
        if let Some(reason) = self.reason_to_stop() {
            context.request_poll();
            return Err(reason.into());
        }
        has_stack?;
        self.settle_overdraft()
    }

    /// Blocks until the thread is unparked or the deadline passes, and returns false for the latter. It may also wake
    /// for no reason.
    pub(crate) fn park(&mut self, deadline: Option<Instant>) -> Outcome<bool> {
        self.check_interrupt()?;
        let context = self.context();
        context.advance_lap(1);
        let was_unparked = self.blocking(|| context.wait_for_unpark(deadline));
        context.advance_lap(1);
        self.check_interrupt()?;
        Ok(was_unparked && deadline.is_none_or(|deadline| Instant::now() < deadline))
    }

    /// Blocks for a time, or for ever, unless the call is stopped.
    pub fn sleep(&mut self, duration: Option<Duration>) -> Outcome<()> {
        let deadline = duration.and_then(|duration| Instant::now().checked_add(duration));
        while self.park(deadline)? {}
        Ok(())
    }
}
