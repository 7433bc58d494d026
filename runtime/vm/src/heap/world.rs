//! What the collector asks of the virtual machine: to stop its threads, and to report its roots.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use claret_gc::{Collection, Event, NoCollectionError, Roots, World};
use claret_il::ModuleId;

use crate::exceptions::frames::Frames;
use crate::object::FINALIZER_SUPPRESSED;
use crate::threads::context::Context;
use crate::{Object, Thread, Vm};

/// The world as one thread sees it.
pub(crate) struct ThreadWorld<'a> {
    vm: &'a Vm,
    /// `None` on a thread that is not running in the machine, such as the collector's own.
    me: Option<&'a Context>,
}

impl ThreadWorld<'_> {
    /// It takes the thread as a safepoint does.
    #[inline]
    pub fn new(thread: &mut Thread) -> Self {
        Self { vm: thread.vm(), me: Some(thread.context()) }
    }

    /// Stops the world, calls `prepare`, and keeps what that returns through the pause.
    pub fn stop_after<T>(&self, prepare: impl FnOnce() -> T, pause: &mut dyn FnMut()) {
        self.vm.threads.suspension.stop_the_world(self.me, || {
            let (_prepared, _only_access) = (prepare(), self.vm.between_pauses());
            self.vm.pauses.fetch_add(1, Relaxed);
            pause();
        });
    }

    /// Reports all roots. Those of the units that `may_go` count only while their keepers are alive.
    pub fn scan(&self, roots: &mut Roots, may_go: &dyn Fn(ModuleId) -> bool) {
        // SAFETY: a unit's words last as long as it does, and keepers are immovable.
        let report = |roots: &mut Roots, unit: ModuleId, slot: usize| unsafe {
            match may_go(unit) {
                true => roots.conditional(Object::to_word(self.vm.keeper(unit)), slot as *mut usize),
                false => roots.exact(slot as *mut usize),
            }
        };
        for context in self.vm.threads.contexts() {
            scan_thread(self.vm, &context, roots);
            context.statics.borrow().roots().for_each(|(unit, slot)| report(roots, unit, slot));
        }
        for unit in self.vm.units.loaded() {
            report(roots, unit.module.id, unit.keeper.as_ptr() as usize);
            unit.state.lock().roots.iter().for_each(|&slot| report(roots, unit.module.id, slot));
        }
    }
}

// SAFETY: `suspension` stops the threads, and every word outside the heap that holds a reference is reported here.
unsafe impl World for ThreadWorld<'_> {
    fn stop(&self, pause: &mut dyn FnMut()) {
        self.stop_after(|| (), pause);
    }

    fn scan_roots(&self, roots: &mut Roots) {
        self.scan(roots, &|_| false);
    }

    fn wants_finalization(&self, object: usize) -> bool {
        // SAFETY: the collector passes an object.
        unsafe { Object::from_word(object) }
            .is_some_and(|object| object.state().load(Relaxed) & FINALIZER_SUPPRESSED == 0)
    }

    fn collected(&self, event: &Event) {
        self.vm.threads.forget_ended();
        if event.finalizers_pending > 0 {
            self.vm.wake_finalizer();
        }
        self.vm.config.on_collection.iter().for_each(|hook| hook(event));
    }
}

fn scan_thread(vm: &Vm, context: &Context, roots: &mut Roots) {
    roots.buffer(&context.buffer);
    // SAFETY: the thread is stopped until the pause ends, and all these words are its own.
    unsafe {
        context.attaching.borrow_mut().hand_over(vm, roots);
        roots.exact(context.exception.as_ptr());
        context.locals.for_each(|slot| roots.exact(slot));
        context.monitors.borrow_mut().iter_mut().for_each(|held| roots.exact(&raw mut held.object));
        Frames::for_all(vm, context.exit_frame.get(), |frame| {
            let point = frame.safepoint().unwrap_or_else(|| {
                panic!(
                    "{} is not at a safepoint at {:#x}",
                    vm.names().method(&frame.code.entry.method),
                    frame.return_offset
                )
            });
            for root in frame.code.tables.roots_at(point) {
                let slot = frame.slot(root.offset) as *mut usize;
                if root.interior { roots.interior(slot) } else { roots.exact(slot) }
            }
        });
    }
}

/// The world for the collector's own thread, which the heap joins before the rest of the machine is dropped.
pub(crate) struct BackgroundWorld(crate::Loaded<Vm>);

impl BackgroundWorld {
    pub fn new(vm: &Vm) -> Self {
        Self(crate::Loaded::new(vm))
    }

    fn world(&self) -> ThreadWorld<'_> {
        ThreadWorld { vm: &self.0, me: None }
    }
}

// SAFETY: it is a `ThreadWorld`.
unsafe impl World for BackgroundWorld {
    fn stop(&self, pause: &mut dyn FnMut()) {
        self.world().stop(pause);
    }

    fn scan_roots(&self, roots: &mut Roots) {
        self.world().scan_roots(roots);
    }

    fn wants_finalization(&self, object: usize) -> bool {
        self.world().wants_finalization(object)
    }

    fn collected(&self, event: &Event) {
        self.world().collected(event);
    }
}

impl Vm {
    /// Makes all the room there is. A running thread of this machine would wait for itself.
    pub(crate) fn compact_from_outside(&self) {
        self.heap.collect(Collection::Compacting, &ThreadWorld { vm: self, me: None });
    }
}

impl Thread {
    pub fn collect(&mut self, collection: Collection) {
        if collection == Collection::Compacting {
            self.vm().pool.clear();
        }
        self.vm().heap.collect(collection, &ThreadWorld::new(self));
    }

    /// Does collection work for about this long, and returns whether none is left.
    pub fn collect_for(&mut self, budget: Duration) -> bool {
        self.vm().heap.collect_for(budget, &ThreadWorld::new(self))
    }

    /// Sets memory aside, so that allocating this much brings no collection.
    pub fn start_no_collection_region(&mut self, bytes: usize) -> Result<(), NoCollectionError> {
        self.vm().heap.start_no_collection_region(bytes, &ThreadWorld::new(self))
    }

    /// The bytes that this thread has ever allocated.
    pub fn allocated_bytes(&self) -> u64 {
        self.context().buffer.allocated_bytes()
    }
}
