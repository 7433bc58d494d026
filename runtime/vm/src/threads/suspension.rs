//! A thread's part in stopping the world; [`protocol`](super::protocol) has the rules.

use std::sync::atomic::AtomicBool;

use super::context::Context;
use super::protocol::{Member, Suspension};
use crate::{Outcome, Thread};

impl Member for Context {
    #[inline]
    fn is_running(&self) -> &AtomicBool {
        &self.is_running
    }

    fn request_poll(&self) {
        Context::request_poll(self);
    }
}

/// Ends a blocking region, even one that panics.
struct Return<'a>(&'a Suspension<Context>, &'a Context);

impl Drop for Return<'_> {
    fn drop(&mut self) {
        self.0.become_running(self.1);
    }
}

impl Thread {
    /// Lets collections go on during work that does not touch the heap.
    pub fn blocking<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let (suspension, context) = (&self.vm().threads.suspension, self.context());
        suspension.become_safe(context);
        let _return = Return(suspension, context);
        work()
    }

    /// Interrupts a blocking region to do work that touches the heap, and cannot unwind.
    ///
    /// # Safety
    /// The thread is in a blocking region.
    pub(crate) unsafe fn unblocked<R>(&mut self, work: impl FnOnce(&mut Thread) -> R) -> R {
        let (suspension, context) = (&self.vm().threads.suspension, self.context());
        suspension.become_running(context);
        let result = work(self);
        suspension.become_safe(context);
        result
    }

    /// Parks without counting as company, so that a thread that stays inside can find itself alone.
    pub(crate) fn park_outside(&mut self) -> Outcome<()> {
        let context = self.context();
        self.check_interrupt()?;
        self.outside(|| context.wait_for_unpark(None));
        self.check_interrupt()
    }

    /// Does work that does not touch the heap, and cannot unwind, without counting as company.
    pub(crate) fn outside<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let (suspension, context) = (&self.vm().threads.suspension, self.context());
        suspension.leave(context);
        let result = work();
        suspension.join(context);
        result
    }

    /// Lets another thread stop the world, if one is waiting to.
    #[inline]
    pub fn safepoint(&mut self) {
        self.vm().threads.suspension.safepoint(self.context());
    }

    /// Whether no other thread can run until this one's next safepoint.
    #[inline]
    pub fn is_alone(&self) -> bool {
        self.vm().threads.suspension.is_alone()
    }
}
