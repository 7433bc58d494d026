//! The protocol that stops the world. It knows nothing else of threads, so a test can model-check this very file.
//!
//! A thread is *running*, and may touch the heap, or it is *safe*: outside the machine, blocked, or at a safepoint.
//!
//! 1. The stopper, itself safe, takes `turn` and sets `is_stopping`.
//! 2. It asks each running thread to poll, and waits until none is running.
//! 3. It does its work, clears `is_stopping`, and wakes those that wait.
//!
//! A thread that changes state writes `is_running` and then reads `is_stopping`; the stopper does the converse. With a
//! full fence between each pair, at least one of the two sees the other, and the thread backs off or is waited for.
//! Releasing and acquiring the same two flags orders the heap's contents between them.
//!
//! A thread that finds itself alone stays so until its next safepoint, because the next to join first stops the world.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use std::sync::{Arc, PoisonError};

use super::sync::atomic::{AtomicBool, AtomicUsize, fence};
use super::sync::{Condvar, Mutex, MutexGuard};

const ONE_THREAD: usize = 2;
const SHARED: usize = 1;

pub(crate) trait Member {
    /// Only the thread itself writes it.
    fn is_running(&self) -> &AtomicBool;

    /// Makes the thread call [`Suspension::safepoint`] soon.
    fn request_poll(&self);
}

pub(crate) struct Suspension<M> {
    /// Every thread that may join. This lock also goes with `changed`.
    members: Mutex<Vec<Arc<M>>>,
    /// Signalled when a thread stops running while `is_stopping`, and when a pause ends.
    changed: Condvar,
    turn: Mutex<()>,
    is_stopping: AtomicBool,
    /// Twice the number of threads that have joined, plus one while they all know that they may have company.
    occupancy: AtomicUsize,
}

type Members<'a, M> = MutexGuard<'a, Vec<Arc<M>>>;

impl<M> Default for Suspension<M> {
    fn default() -> Self {
        Self {
            members: Mutex::new(Vec::new()),
            changed: Condvar::new(),
            turn: Mutex::new(()),
            is_stopping: AtomicBool::new(false),
            occupancy: AtomicUsize::new(0),
        }
    }
}

impl<M: Member> Suspension<M> {
    pub fn members(&self) -> Members<'_, M> {
        self.members.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `pause` while no other thread is running. `me` is the caller, if that is a running thread.
    pub fn stop_the_world<R>(&self, me: Option<&M>, pause: impl FnOnce() -> R) -> R {
        me.inspect(|me| self.become_safe(me));
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        self.is_stopping.store(true, SeqCst);
        fence(SeqCst);
        let _resume = Resume { suspension: self, me };
        let is_running = |member: &&Arc<M>| member.is_running().load(Acquire);
        let mut members = self.members();
        members.iter().filter(is_running).for_each(|member| member.request_poll());
        while members.iter().any(|member| is_running(&member)) {
            members = self.wait(members);
        }
        drop(members);
        pause()
    }

    #[inline]
    pub fn join(&self, me: &M) {
        let before = self.occupancy.fetch_add(ONE_THREAD, AcqRel);
        if before >= ONE_THREAD && before & SHARED == 0 {
            self.stop_the_world(None, || self.occupancy.fetch_or(SHARED, AcqRel));
        }
        self.become_running(me);
    }

    #[inline]
    pub fn leave(&self, me: &M) {
        self.become_safe(me);
        self.occupancy.fetch_sub(ONE_THREAD, AcqRel);
    }

    /// Whether no other thread can run until the caller, which is running, reaches a safepoint.
    #[inline]
    pub fn is_alone(&self) -> bool {
        let seen = self.occupancy.load(Acquire);
        let is_last = || {
            seen == ONE_THREAD | SHARED && self.occupancy.compare_exchange(seen, ONE_THREAD, AcqRel, Relaxed).is_ok()
        };
        seen & SHARED == 0 || is_last()
    }

    #[inline]
    pub fn become_running(&self, me: &M) {
        me.is_running().store(true, Release);
        fence(SeqCst);
        self.safepoint(me);
    }

    #[inline]
    pub fn become_safe(&self, me: &M) {
        me.is_running().store(false, Release);
        fence(SeqCst);
        if self.is_stopping.load(Relaxed) {
            let _members = self.members();
            self.changed.notify_all();
        }
    }

    #[inline]
    pub fn safepoint(&self, me: &M) {
        if self.is_stopping.load(SeqCst) {
            self.wait_out_pause(me);
        }
    }

    /// The next stopper looks at the members under the same lock, so it sees this one running again.
    #[cold]
    fn wait_out_pause(&self, me: &M) {
        let mut members = self.members();
        me.is_running().store(false, Release);
        self.changed.notify_all();
        while self.is_stopping.load(Acquire) {
            members = self.wait(members);
        }
        me.is_running().store(true, Release);
    }

    fn wait<'a>(&self, members: Members<'a, M>) -> Members<'a, M> {
        self.changed.wait(members).unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ends a pause, even one that panics.
struct Resume<'a, M: Member> {
    suspension: &'a Suspension<M>,
    me: Option<&'a M>,
}

impl<M: Member> Drop for Resume<'_, M> {
    fn drop(&mut self) {
        let _members = self.suspension.members();
        self.me.inspect(|me| me.is_running().store(true, Release));
        self.suspension.is_stopping.store(false, Release);
        self.suspension.changed.notify_all();
    }
}
