//! The finalizer thread, which starts when a collection first finds it work.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use claret_gc::OutOfMemory;
use parking_lot::Mutex;

use crate::object::{FINALIZED, FINALIZER_SUPPRESSED};
use crate::threads::context::Context;
use crate::{Failure, Object, Outcome, Stop, Thread, Vm};

#[derive(Default)]
pub(crate) struct Finalizer(Mutex<State>);

#[derive(Default)]
struct State {
    is_started: bool,
    thread: Option<Arc<Context>>,
    /// Counts the times that there was new work. The thread sets `served` to what it read before emptying the queue.
    requested: u64,
    served: u64,
    waiters: Vec<Arc<Context>>,
}

impl Vm {
    pub(crate) fn wake_finalizer(&self) {
        let mut state = self.finalizer.0.lock();
        state.requested += 1;
        state.thread.iter().for_each(|thread| thread.unpark());
        if !state.is_started {
            state.is_started = self.spawn("claret-finalizer", |thread| _ = thread.serve_finalizers());
        }
    }
}

impl Thread {
    /// Returns when the machine shuts down.
    fn serve_finalizers(&mut self) -> Outcome<()> {
        let finalizer = &self.vm().finalizer.0;
        finalizer.lock().thread = Some(self.context().share());
        loop {
            let requested = finalizer.lock().requested;
            self.run_finalizers()?;
            self.release_dead_attachments();
            let mut state = finalizer.lock();
            state.served = requested;
            state.waiters.drain(..).for_each(|waiter| waiter.unpark());
            let is_idle = state.requested == requested;
            drop(state);
            if is_idle {
                self.park_outside()?;
            }
        }
    }

    fn run_finalizers(&mut self) -> Outcome<()> {
        let vm = self.vm();
        let slot = vm.core_method("System", "Object", "Finalize")?;
        // SAFETY: the queue holds current references.
        while let Some(object) = vm.heap.next_finalizable().and_then(|word| unsafe { Object::from_word(word) }) {
            if object.state().fetch_or(FINALIZED, Relaxed) & FINALIZER_SUPPRESSED != 0 {
                continue;
            }
            let finalize = vm.resolve_virtual(vm.type_of(object).ty(), &slot)?;
            // SAFETY: the method is the object's own, and takes only it.
            match unsafe { self.call_with(&finalize, &[Some(object)]) } {
                Ok(_) => {}
                Err(Failure::Stop(Stop::ShutDown)) => return Err(Stop::ShutDown.into()),
                Err(failure) => self.report(failure),
            }
            self.safepoint();
        }
        Ok(())
    }

    /// Waits until the finalizers that are due have run. On the finalizer thread it does nothing.
    ///
    /// Each may take the whole time limit, and make more due. So the wait has its own limit, of several times that.
    pub fn wait_for_finalizers(&mut self) -> Outcome<()> {
        const LIMITS_PER_WAIT: u32 = 8;
        let is_done = self.wait_for_finalizers_within(self.time_limit().map(|limit| limit * LIMITS_PER_WAIT))?;
        if is_done { Ok(()) } else { Err(Stop::Time.into()) }
    }

    /// Gives an attempt that has met the memory limit, in spite of a collection, one more try once the host's values
    /// that died in that collection have been dropped. The wait is short, as a finalizer may want our locks.
    #[cold]
    pub fn retry_after_drops<T>(&mut self, attempt: impl FnOnce(&mut Self) -> Result<T, OutOfMemory>) -> Outcome<T> {
        self.wait_for_finalizers_within(Some(Duration::from_secs(1)))?;
        Ok(attempt(self)?)
    }

    /// Returns false if the time passes first.
    fn wait_for_finalizers_within(&mut self, time: Option<Duration>) -> Outcome<bool> {
        let (finalizer, me) = (&self.vm().finalizer.0, self.context());
        let (requested, deadline) = (finalizer.lock().requested, time.and_then(|it| Instant::now().checked_add(it)));
        loop {
            let mut state = finalizer.lock();
            if state.served >= requested
                || !state.is_started
                || state.thread.as_ref().is_some_and(|thread| thread.id == me.id)
            {
                return Ok(true);
            }
            state.waiters.push(me.share());
            drop(state);
            if !self.park(deadline)? {
                return Ok(false);
            }
        }
    }

    /// `GC.SuppressFinalize`.
    pub fn suppress_finalizer(&self, object: Object) {
        if self.vm().type_of(object).info.has_finalizer {
            object.state().fetch_or(FINALIZER_SUPPRESSED, Relaxed);
        }
    }

    /// `GC.ReRegisterForFinalize`. No object is registered twice at once, so the table is no longer than the heap.
    pub fn register_finalizer_again(&self, object: Object) {
        if object.state().fetch_and(!(FINALIZER_SUPPRESSED | FINALIZED), Relaxed) & FINALIZED != 0 {
            // SAFETY: the object is current.
            unsafe { self.vm().heap.register_finalizer(object.address()) };
        }
    }
}
