//! Counts the stacks of scripts' own threads against the memory limit.
//!
//! Such a thread starts with its floor just below it. Each time that it reaches the floor it pays for more, until the
//! stack really ends. A thread of the host's has its floor at the end from the start.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use crate::{Outcome, Stop, Thread};

/// How much of a stack is paid for at a time.
pub(super) const STACK_STEP: usize = 128 << 10;

impl Thread {
    /// Runs work whose stack is counted, but for the first step, which whoever started the thread has paid for.
    pub(super) fn with_counted_stack(&mut self, work: impl FnOnce(&mut Thread)) {
        let context = self.context();
        let (end, first_floor) = (context.stack_end.get(), self.remaining_stack().saturating_sub(STACK_STEP));
        context.stack_floor.set(end + first_floor);
        // If this fails a poll is due, which reads the floor.
        _ = context.stack_limit.compare_exchange(end, end + first_floor, SeqCst, Relaxed);
        work(self);
        self.vm().release(end + first_floor - context.stack_floor.get());
    }

    /// Lowers the floor until it is below the frame that has called the machine.
    pub(super) fn extend_stack(&self) -> Outcome<()> {
        let context = self.context();
        while context.exit_frame.get() < context.stack_floor.get() {
            let step = (context.stack_floor.get() - context.stack_end.get()).min(STACK_STEP);
            if step == 0 {
                return Err(Stop::Stack.into());
            }
            self.vm().reserve(step)?;
            context.stack_floor.update(|floor| floor - step);
        }
        Ok(())
    }
}
