//! Entering and leaving a virtual machine. A thread keeps its context, and so its thread-static fields, between visits.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};

use claret_jit::abi::MAX_UNCHECKED_FRAME;

use super::Thread;
use super::context::Context;
use crate::Vm;

/// The stack that is left below the limit: room for one unchecked frame, and for natives.
const HEADROOM: usize = MAX_UNCHECKED_FRAME as usize + (80 << 10);
/// What is assumed to be left of a stack whose size the system does not tell.
const UNKNOWN_STACK: usize = 256 << 10;

thread_local! {
    static CURRENT: Cell<Option<NonNull<Context>>> = const { Cell::new(None) };
    static VISITED: Visited = const { Visited(RefCell::new(Vec::new())) };
}

/// This thread's contexts, the latest last.
struct Visited(RefCell<Vec<Arc<Context>>>);

impl Drop for Visited {
    fn drop(&mut self) {
        self.0.get_mut().iter().for_each(|context| context.is_closed.store(true, Release));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EnterError {
    #[error("this thread is already inside the runtime")]
    AlreadyInside,
    #[error("the runtime was shut down")]
    ShutDown,
    #[error("this thread is ending")]
    ThreadIsEnding,
}

/// A thread's visit to a virtual machine. Visits to different machines end in the opposite order to their starts.
pub struct Entered<'vm> {
    thread: Thread,
    outer: Option<NonNull<Context>>,
    vm: PhantomData<&'vm Vm>,
}

impl Vm {
    /// Makes the calling thread a running one. Until it leaves, collections wait for its safepoints.
    pub fn enter(&self) -> Result<Entered<'_>, EnterError> {
        let pointer = VISITED.try_with(|visited| self.find_context(&mut visited.0.borrow_mut()));
        let mut thread = Thread(pointer.map_err(|_| EnterError::ThreadIsEnding)??);
        let context = thread.context();
        if context.is_inside.load(Relaxed) {
            return Err(EnterError::AlreadyInside);
        }
        context.is_inside.store(true, Relaxed);
        let available = stacker::remaining_stack().unwrap_or(UNKNOWN_STACK).saturating_sub(HEADROOM);
        context.stack_floor.set((&raw const thread as usize).saturating_sub(available.min(self.config.stack_limit)));
        context.stack_end.set(context.stack_floor.get());
        context.stack_limit.store(context.stack_floor.get(), Relaxed);
        self.threads.suspension.join(context);
        thread.set_time_limit(self.config.time_limit);
        let entered = Entered { outer: CURRENT.replace(Some(thread.0)), thread, vm: PhantomData };
        if self.threads.is_shut_down.load(SeqCst) { Err(EnterError::ShutDown) } else { Ok(entered) }
    }

    /// Whether the calling thread is inside this machine.
    pub fn is_entered(&self) -> bool {
        self.visiting_context().is_some()
    }

    pub(super) fn visiting_context(&self) -> Option<Arc<Context>> {
        let is_inside = |context: &&Arc<Context>| std::ptr::eq(context.vm, self) && context.is_inside.load(Relaxed);
        VISITED.try_with(|visited| visited.0.borrow().iter().find(is_inside).cloned()).ok()?
    }

    fn find_context(&self, visited: &mut Vec<Arc<Context>>) -> Result<NonNull<Context>, EnterError> {
        // A context holds its machine's address weakly, so no other machine can come to have it.
        if let Some(position) = visited.iter().rposition(|context| std::ptr::eq(context.vm, self)) {
            let last = visited.len() - 1;
            visited.swap(position, last);
            return Ok(NonNull::from(&*visited[last]));
        }
        if self.threads.is_shut_down.load(SeqCst) {
            return Err(EnterError::ShutDown);
        }
        visited.retain(|context| context.owner.strong_count() > 0);
        self.code.join();
        let context = visited.push_mut(Context::new(self));
        self.threads.suspension.members().push(context.clone());
        Ok(NonNull::from(&**context))
    }
}

impl Thread {
    /// The calling thread, if it is inside a machine and is not blocked.
    #[inline]
    pub(crate) fn if_running() -> Option<Thread> {
        CURRENT.get().map(Thread).filter(|thread| thread.context().is_running.load(Relaxed))
    }

    /// Whether the calling thread is inside this or any other machine.
    #[inline]
    pub fn is_in_any_machine() -> bool {
        CURRENT.get().is_some()
    }

    /// The thread, for the few leaf natives that are not given it.
    ///
    /// # Safety
    /// The caller is a native that compiled code called.
    #[inline]
    pub(crate) unsafe fn current() -> Thread {
        // SAFETY: managed code runs only inside a visit.
        Thread(unsafe { CURRENT.get().unwrap_unchecked() })
    }

    /// How much more stack scripts may use.
    pub fn remaining_stack(&self) -> usize {
        let here = 0_u8;
        (&raw const here as usize).saturating_sub(self.context().stack_end.get())
    }
}

impl super::Threads {
    /// The contexts of all threads.
    pub(crate) fn contexts(&self) -> Vec<Arc<Context>> {
        self.suspension.members().clone()
    }

    /// Forgets the threads that have ended. The world is stopped, and their buffers have been taken back.
    pub(crate) fn forget_ended(&self) {
        self.suspension.members().retain(|context| !context.is_closed.load(Acquire));
    }
}

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        let context = self.context();
        context.locals.truncate(0);
        context.exception.set(0);
        CURRENT.set(self.outer);
        context.is_inside.store(false, Relaxed);
        self.vm().threads.suspension.leave(context);
    }
}

impl Deref for Entered<'_> {
    type Target = Thread;

    #[inline]
    fn deref(&self) -> &Thread {
        &self.thread
    }
}

impl DerefMut for Entered<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Thread {
        &mut self.thread
    }
}
