//! The threads that a virtual machine starts: for scripts, for finalizers, and to compile.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use claret_gc::HandleKind;

use super::stacks::STACK_STEP;
use crate::{Failure, Object, Outcome, Stop, Stream, Thread, Vm};

const STACK_SIZE: usize = 8 << 20;
const MAX_THREADS: usize = 4096;

impl Vm {
    /// Starts a thread that enters the machine and does some work. Returns whether it could.
    pub fn spawn(&self, name: &str, work: impl FnOnce(&mut Thread) + Send + 'static) -> bool {
        self.spawn_outside(name, move |vm| {
            if let Ok(mut thread) = vm.enter() {
                work(&mut thread);
            }
        })
    }

    /// Starts a thread that shutting down waits for. Returns whether it could.
    pub(crate) fn spawn_outside(&self, name: &str, work: impl FnOnce(&Vm) + Send + 'static) -> bool {
        let mut spawned = self.threads.spawned.lock();
        spawned.retain(|thread| !thread.is_finished());
        let is_allowed = spawned.len() < MAX_THREADS && !self.is_shut_down();
        let Some(vm) = self.this.upgrade().filter(|_| is_allowed) else { return false };
        let builder = std::thread::Builder::new().name(name.into()).stack_size(STACK_SIZE);
        builder.spawn(move || work(&vm)).map(|thread| spawned.push(thread)).is_ok()
    }

    pub(crate) fn is_shut_down(&self) -> bool {
        self.threads.is_shut_down.load(SeqCst)
    }

    pub(crate) fn stop_threads(&self) {
        self.threads.is_shut_down.store(true, SeqCst);
        self.scheduler.dismiss_helper();
        for context in self.threads.suspension.members().iter() {
            context.request_poll();
            context.unpark();
        }
        let spawned = std::mem::take(&mut *self.threads.spawned.lock());
        let me = std::thread::current().id();
        if !self.is_entered() {
            spawned.into_iter().filter(|thread| thread.thread().id() != me).for_each(|thread| _ = thread.join());
        }
    }
}

impl Thread {
    /// Runs a `System.Threading.Thread`. The time limit is on how long it runs without a wait.
    pub(crate) fn start_script_thread(&self, managed: Object) -> Outcome<()> {
        let vm = self.vm();
        vm.reserve(STACK_STEP)?;
        // SAFETY: the reference is current.
        let handle = unsafe { vm.heap.new_handle(HandleKind::Strong, managed.address()) };
        let is_started = vm.spawn("claret-script", move |thread| {
            thread.context().lap.store(2, Relaxed);
            thread.with_counted_stack(|thread| {
                for step in ["Run", "Finish"] {
                    // SAFETY: both methods take only the thread, and the handle is current.
                    let outcome = unsafe {
                        thread.call_core("System.Threading", "Thread", step, &[Object::from_word(handle.get())])
                    };
                    outcome.map(drop).unwrap_or_else(|failure| thread.end_script(failure));
                }
            });
            thread.release_monitors();
            thread.vm().release(STACK_STEP);
        });
        if !is_started {
            vm.release(STACK_STEP);
            return Err(Failure::fault("OutOfMemory", "No more threads can be started."));
        }
        vm.known.has_script_threads.store(true, SeqCst);
        Ok(())
    }

    /// A failure on one of a script's threads ends all its calls, as it would end a .NET process.
    fn end_script(&mut self, failure: Failure) {
        let reason = match self.materialize(failure) {
            Failure::Stop(Stop::Interrupted | Stop::ShutDown | Stop::ThreadFailed) => return,
            Failure::Stop(reason @ Stop::Exit(_)) => reason,
            Failure::Stop(reason) => {
                self.report(reason.into());
                reason
            }
            failure => {
                self.report(failure);
                Stop::ThreadFailed
            }
        };
        self.vm().interrupt(reason);
    }

    /// Tells the host of a failure that no call of its own will return.
    pub fn report(&mut self, failure: Failure) {
        let vm = self.vm();
        match &vm.config.on_background_failure {
            Some(hook) => hook(self, failure),
            None => vm.console().write(Stream::Error, format!("{}\n", self.describe(failure)).as_bytes()),
        }
    }

    /// Waits until only background threads of the script are left.
    pub fn join_foreground_threads(&mut self) -> Outcome<()> {
        if self.vm().known.has_script_threads.load(SeqCst) {
            // SAFETY: the method takes nothing.
            unsafe { self.call_core("System.Threading", "Thread", "JoinForeground", &[])? };
        }
        Ok(())
    }
}
