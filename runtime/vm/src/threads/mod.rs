//! Threads: entering a virtual machine, calling managed code, and being stopped, interrupted and made to wait.

mod allowance;
mod calls;
pub(crate) mod context;
mod entering;
mod interrupts;
mod locals;
mod monitors;
mod protocol;
mod spawning;
mod stacks;
mod suspension;
mod watchdog;

use std::ptr::NonNull;
use std::sync;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::thread::JoinHandle;

pub use allowance::Allowance;
use context::Context;
pub use entering::{EnterError, Entered};
pub use locals::Local;
pub(crate) use monitors::Monitors;
use parking_lot::Mutex;
use protocol::Suspension;

use crate::Vm;

/// The calling thread, inside a virtual machine. A method that takes it by `&mut` may be a safepoint: objects may move,
/// and other threads may enter. One that takes it by `&` is not.
///
/// It is the pointer that compiled code keeps in its pinned register, and passes to natives as their `context`.
#[repr(transparent)]
pub struct Thread(NonNull<Context>);

/// The threads of one virtual machine.
#[derive(Default)]
pub(crate) struct Threads {
    /// Its members are the threads that have entered and not ended.
    pub suspension: Suspension<Context>,
    is_shut_down: AtomicBool,
    /// How often the host has interrupted the machine.
    interrupts: AtomicU64,
    last_id: AtomicU32,
    spawned: Mutex<Vec<JoinHandle<()>>>,
}

impl Thread {
    /// The machine outlives every use of the thread, so the result does not borrow it.
    #[inline]
    pub fn vm<'vm>(&self) -> &'vm Vm {
        // SAFETY: a `Thread` exists only within `Vm::enter`, which borrows the machine.
        unsafe { &*self.context().vm }
    }

    #[inline]
    pub(crate) fn context<'vm>(&self) -> &'vm Context {
        // SAFETY: the machine holds the context of a thread that is inside.
        unsafe { self.0.as_ref() }
    }

    /// `Environment.CurrentManagedThreadId`.
    pub fn id(&self) -> u32 {
        self.context().id
    }

    /// A word for the host's own use. It starts as null.
    #[inline]
    pub fn host_data(&self) -> &std::cell::Cell<*mut ()> {
        &self.context().host_data
    }
}
