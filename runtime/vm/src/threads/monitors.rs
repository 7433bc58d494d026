//! The monitors behind `lock`.
//!
//! An object's header says only whether its monitor is held and whether anyone waits. Each thread lists the monitors
//! that it holds, which is what lets a stop release them, and the machine lists the threads that wait.

use std::sync::Arc;
use std::sync::atomic::Ordering::{self, Acquire, Relaxed, Release};
use std::time::Instant;

use parking_lot::Mutex;

use super::context::Context;
use crate::object::{CONTENDED, LOCKED};
use crate::{Local, Object, Outcome, Thread};

/// How often to try a held monitor before sleeping.
const SPINS: u32 = 100;

pub(crate) struct Held {
    /// A root.
    pub object: usize,
    count: u32,
}

/// The threads that wait, in order of arrival.
#[derive(Default)]
pub(crate) struct Monitors(Mutex<Vec<Waiter>>);

struct Waiter {
    thread: Arc<Context>,
    /// A root of the waiting thread, which only running threads read.
    object: Local,
    wants: Wish,
}

// SAFETY: a waiter takes its entry out before its root ends.
unsafe impl Send for Waiter {}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wish {
    Entry,
    Pulse,
}

impl Monitors {
    /// Wakes up to `count` threads, and takes them off the list.
    fn wake(&self, object: Object, wish: Wish, count: usize) {
        let is_meant = |waiter: &mut Waiter| waiter.wants == wish && waiter.object.get() == Some(object);
        self.0.lock().extract_if(.., is_meant).take(count).for_each(|waiter| waiter.thread.unpark());
    }

    /// Returns whether the thread was still on the list.
    fn withdraw(&self, thread: &Context) -> bool {
        self.0.lock().extract_if(.., |waiter| waiter.thread.id == thread.id).count() > 0
    }
}

impl Thread {
    /// Changes an object's flags, and returns what they were. A thread that is alone needs no atomic instruction.
    #[inline]
    fn change_flags(&self, object: Object, order: Ordering, change: impl Fn(u32) -> u32) -> u32 {
        if !self.is_alone() {
            return object.state().update(order, Relaxed, change);
        }
        let before = object.state().load(Relaxed);
        object.state().store(change(before), Relaxed);
        before
    }

    /// All who want the monitor are woken, since any one of them may have been stopped or timed out.
    #[inline]
    fn unlock(&self, object: Object) {
        if self.change_flags(object, Release, |flags| flags & !(LOCKED | CONTENDED)) & CONTENDED != 0 {
            self.vm().monitors.wake(object, Wish::Entry, usize::MAX);
        }
    }

    /// Takes a monitor if that needs no waiting.
    #[inline]
    pub(crate) fn try_enter_monitor(&self, object: Object) -> bool {
        let mut held = self.context().monitors.borrow_mut();
        if self.change_flags(object, Acquire, |flags| flags | LOCKED) & LOCKED == 0 {
            held.push(Held { object: object.address(), count: 1 });
            return true;
        }
        held.iter_mut()
            .rfind(|held| held.object == object.address())
            .map(|held| held.count = held.count.saturating_add(1))
            .is_some()
    }

    /// Returns false if the deadline passes first.
    pub(crate) fn enter_monitor(&mut self, object: Local, deadline: Option<Instant>) -> Outcome<bool> {
        let monitors = &self.vm().monitors;
        loop {
            for _ in 0..SPINS {
                if object.object().state().load(Relaxed) & LOCKED == 0 {
                    break;
                }
                std::hint::spin_loop();
            }
            if self.try_enter_monitor(object.object()) {
                return Ok(true);
            }
            // The holder clears the flag and then takes the list's lock, so it finds whoever set the flag under it.
            let mut waiters = monitors.0.lock();
            let flag = |state| (state & LOCKED != 0).then_some(state | CONTENDED);
            if object.object().state().fetch_update(Relaxed, Relaxed, flag).is_err() {
                continue;
            }
            waiters.push(Waiter { thread: self.context().share(), object, wants: Wish::Entry });
            drop(waiters);
            let is_in_time = self.park(deadline);
            monitors.withdraw(self.context());
            if !is_in_time? {
                return Ok(self.try_enter_monitor(object.object()));
            }
        }
    }

    /// Returns false if this thread does not hold the monitor.
    #[inline]
    pub(crate) fn exit_monitor(&self, object: Object) -> bool {
        let mut held = self.context().monitors.borrow_mut();
        let Some(position) = held.iter().rposition(|held| held.object == object.address()) else { return false };
        held[position].count -= 1;
        if held[position].count == 0 {
            held.swap_remove(position);
            self.unlock(object);
        }
        true
    }

    pub(crate) fn holds_monitor(&self, object: Object) -> bool {
        self.context().monitors.borrow().iter().any(|held| held.object == object.address())
    }

    /// Gives up a held monitor until it is pulsed, or the deadline passes, and then takes it again. Returns whether it
    /// was pulsed.
    pub(crate) fn wait_on_monitor(&mut self, object: Local, deadline: Option<Instant>) -> Outcome<bool> {
        let (monitors, context) = (&self.vm().monitors, self.context());
        let is_this = |held: &mut Held| held.object == object.object().address();
        let Some(held) = context.monitors.borrow_mut().extract_if(.., is_this).next() else { return Ok(false) };
        monitors.0.lock().push(Waiter { thread: context.share(), object, wants: Wish::Pulse });
        self.unlock(object.object());
        let is_waiting = || monitors.0.lock().iter().any(|waiter| waiter.thread.id == context.id);
        let mut is_in_time = Ok(true);
        while matches!(is_in_time, Ok(true)) && is_waiting() {
            is_in_time = self.park(deadline);
        }
        let was_pulsed = !monitors.withdraw(context);
        is_in_time?;
        self.enter_monitor(object, None)?;
        context.monitors.borrow_mut().last_mut().expect("just entered").count = held.count;
        Ok(was_pulsed)
    }

    pub(crate) fn pulse_monitor(&self, object: Object, all: bool) {
        self.vm().monitors.wake(object, Wish::Pulse, if all { usize::MAX } else { 1 });
    }

    /// Gives up every monitor, as no `finally` will.
    pub(crate) fn release_monitors(&self) {
        for held in self.context().monitors.take() {
            // SAFETY: it was a root, and no safepoint has passed.
            unsafe { Object::from_word(held.object) }.inspect(|&object| self.unlock(object));
        }
    }
}
