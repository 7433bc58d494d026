//! What a virtual machine keeps for each thread.

use std::cell::{Cell, RefCell};
use std::mem::offset_of;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use claret_gc::AllocationBuffer;
use claret_jit::abi;
use parking_lot::{Condvar, Mutex};

use super::locals::Locals;
use super::monitors::Held;
use crate::exceptions::unwind::Pending;
use crate::types::{RecentStatics, ThreadStatics};
use crate::{Stop, Vm};

pub(crate) const EXIT_FRAME: usize = offset_of!(Context, exit_frame);

/// The cells belong to the thread itself while it is running, and to whoever has stopped the world while it is not. No
/// `RefCell` is borrowed across a safepoint.
#[repr(C)]
pub(crate) struct Context {
    /// `stack_floor`, or `usize::MAX` once any thread has asked this one to poll.
    pub stack_limit: AtomicUsize,
    /// Nonzero while `pending` has a failure.
    pub has_pending: Cell<u32>,
    /// What compiled code asks of the slow stub.
    pub request: Cell<abi::SlowRequest>,
    pub request_argument: Cell<u64>,
    /// The frame pointer of the stub through which managed code last called Rust; zero outside all calls.
    pub exit_frame: Cell<usize>,
    /// How far the stack may grow at all.
    pub stack_end: Cell<usize>,
    pub buffer: AllocationBuffer,
    pub recent_statics: RecentStatics,
    /// Counts the starts and ends of outermost calls, so it is odd during one. Only the thread itself writes it.
    pub call: AtomicU64,
    pub vm: *const Vm,
    pub host_data: Cell<*mut ()>,
    pub locals: Locals,
    #[expect(clippy::vec_box, reason = "a handle is the address of its node")]
    pub spare_handles: RefCell<Vec<Box<crate::host::handles::Node>>>,
    pub attaching: RefCell<crate::host::Attaching>,
    /// How far the stack may grow without a poll; see [`stacks`](super::stacks).
    pub stack_floor: Cell<usize>,

    pub pending: Cell<Option<Pending>>,
    /// A root: the exception of [`Failure::Exception`](crate::Failure::Exception).
    pub exception: Cell<usize>,
    /// Scratch space for a throw.
    pub trace: Cell<Vec<u64>>,
    /// The frames that the latest stop cut short, until the host takes them.
    pub stop_trace: Cell<Vec<u64>>,
    pub monitors: RefCell<Vec<Held>>,
    pub statics: RefCell<ThreadStatics>,
    pub is_making_fault: Cell<bool>,
    pub hash_seed: Cell<u32>,
    pub id: u32,

    /// Whether the thread may be touching the heap. Only the thread itself writes it.
    pub is_running: AtomicBool,
    pub is_inside: AtomicBool,
    /// Set when the operating system's thread ends.
    pub is_closed: AtomicBool,
    pub is_watched: AtomicBool,
    /// In nanoseconds; zero for none.
    pub time_limit: AtomicU64,
    /// On a script's own thread, changes whenever its time starts afresh, and is odd while it waits. Otherwise zero.
    pub lap: AtomicU64,
    /// The call that must stop, and why.
    pub interrupt: Mutex<Option<(u64, Stop)>>,
    is_unparked: Mutex<bool>,
    wake: Condvar,
    pub owner: Weak<Vm>,
    this: Weak<Context>,
}

const _: () = {
    assert!(offset_of!(Context, stack_limit) == abi::context::STACK_LIMIT as usize);
    assert!(offset_of!(Context, has_pending) == abi::context::PENDING as usize);
    assert!(offset_of!(Context, request) == abi::context::REQUEST as usize);
    assert!(offset_of!(Context, request_argument) == abi::context::REQUEST_ARGUMENT as usize);
    assert!(offset_of!(Context, stack_end) == abi::context::STACK_END as usize);
    assert!(offset_of!(Context, recent_statics) == abi::context::THREAD_STATICS as usize);
    assert!(offset_of!(Context, buffer) == abi::context::ALLOCATION_CURSOR as usize);
};

// SAFETY: see the type's comment.
unsafe impl Send for Context {}
// SAFETY: likewise.
unsafe impl Sync for Context {}

impl Context {
    pub fn new(vm: &Vm) -> Arc<Context> {
        let id = vm.threads.last_id.fetch_add(1, Relaxed) + 1;
        Arc::new_cyclic(|this| Context {
            stack_limit: 0.into(),
            has_pending: Cell::new(0),
            request: Cell::new(abi::SlowRequest::Poll),
            request_argument: Cell::new(0),
            exit_frame: Cell::new(0),
            buffer: AllocationBuffer::default(),
            recent_statics: RecentStatics::default(),
            call: 0.into(),
            vm,
            host_data: Cell::new(std::ptr::null_mut()),
            locals: Locals::default(),
            spare_handles: RefCell::default(),
            attaching: RefCell::default(),
            stack_floor: Cell::new(0),
            stack_end: Cell::new(0),
            pending: Cell::new(None),
            exception: Cell::new(0),
            trace: Cell::default(),
            stop_trace: Cell::default(),
            monitors: RefCell::default(),
            statics: RefCell::default(),
            is_making_fault: Cell::new(false),
            hash_seed: Cell::new(id.wrapping_mul(0x9e37_79b9) | 1),
            id,
            is_running: false.into(),
            is_inside: false.into(),
            is_closed: false.into(),
            is_watched: false.into(),
            time_limit: 0.into(),
            lap: 0.into(),
            interrupt: Mutex::new(None),
            is_unparked: Mutex::new(false),
            wake: Condvar::new(),
            owner: vm.this.clone(),
            this: this.clone(),
        })
    }

    pub fn share(&self) -> Arc<Context> {
        self.this.upgrade().expect("a context that is borrowed is alive")
    }

    /// Makes the thread's next stack check fail, so that it looks at what is wanted of it.
    pub fn request_poll(&self) {
        self.stack_limit.store(usize::MAX, SeqCst);
    }

    pub fn time_limit(&self) -> Option<Duration> {
        Some(Duration::from_nanos(self.time_limit.load(Relaxed))).filter(|limit| !limit.is_zero())
    }

    /// Starts the time of a script's own thread afresh. One step starts or ends a wait, and two do neither.
    pub fn advance_lap(&self, steps: u64) {
        let lap = self.lap.load(Relaxed);
        if lap != 0 {
            self.lap.store(lap + steps, Relaxed);
        }
    }

    /// Returns false if the deadline passes first.
    pub fn wait_for_unpark(&self, deadline: Option<Instant>) -> bool {
        let mut is_unparked = self.is_unparked.lock();
        match deadline {
            Some(deadline) => _ = self.wake.wait_while_until(&mut is_unparked, |woken| !*woken, deadline),
            None => self.wake.wait_while(&mut is_unparked, |woken| !*woken),
        }
        std::mem::take(&mut *is_unparked)
    }

    /// Ends the thread's present or next [`park`](crate::Thread::park).
    pub fn unpark(&self) {
        *self.is_unparked.lock() = true;
        self.wake.notify_one();
    }
}
