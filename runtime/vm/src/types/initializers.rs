//! Runs each type's static constructor once, whichever threads ask (ECMA-335 II.10.5.3).

use std::iter::successors;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Release};

use claret_il::{Metadata, MethodRef, ModuleId, Type, TypeArgs};
use claret_jit::LoadError;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::TypeHandle;
use crate::threads::context::Context;
use crate::{Failure, Object, Outcome, Thread, Vm};

#[derive(Default)]
pub(crate) struct Initializers(Mutex<Progress>);

#[derive(Default)]
struct Progress {
    /// By type id: the initialisers that have begun, and not succeeded.
    unfinished: FxHashMap<u32, State>,
    /// Each thread that waits, and for which type.
    waiting: Vec<(Arc<Context>, u32)>,
}

#[derive(Clone, Copy)]
enum State {
    /// On the thread with this id.
    Running(u32),
    /// The address of a root that holds the exception, or null if the script was stopped.
    Failed(usize),
}

impl Initializers {
    pub fn forget(&self, ty: u32) {
        self.0.lock().unfinished.remove(&ty);
    }
}

impl Progress {
    /// Whether `runner` is `thread`, or waits for it through any chain of initialisers.
    fn leads_to(&self, runner: u32, thread: u32) -> bool {
        let awaited = |runner: &u32| {
            let (_, ty) = self.waiting.iter().find(|(waiter, _)| waiter.id == *runner)?;
            if let State::Running(next) = self.unfinished.get(ty)? { Some(*next) } else { None }
        };
        successors(Some(runner), awaited).take(self.waiting.len() + 1).any(|runner| runner == thread)
    }
}

impl Vm {
    /// The address of a byte that is nonzero once a type's initialiser has finished, unless it already is.
    pub(crate) fn pending_initializer(&self, ty: &Type) -> Result<Option<usize>, LoadError> {
        if ty.id().is_none_or(|id| self.type_def(id).static_constructor.is_none()) {
            return Ok(None);
        }
        let flag = &self.load_type(ty)?.get().is_initialized;
        Ok((!flag.load(Acquire)).then_some(flag.as_ptr() as usize))
    }
}

impl Thread {
    /// Runs a type's initialiser, or waits for the thread that is running it, unless waiting would be a deadlock.
    pub fn initialize_type(&mut self, ty: TypeHandle) -> Outcome<()> {
        if ty.is_initialized.load(Acquire) {
            return Ok(());
        }
        let (initializers, me) = (&self.vm().initializers.0, self.context().id);
        loop {
            let mut progress = initializers.lock();
            match progress.unfinished.get(&ty.id()).copied() {
                _ if ty.is_initialized.load(Acquire) || !ty.has_layout => return Ok(()),
                Some(State::Running(runner)) if progress.leads_to(runner, me) => return Ok(()),
                Some(State::Running(_)) => progress.waiting.push((self.context().share(), ty.id())),
                Some(State::Failed(root)) => {
                    drop(progress);
                    return Err(self.initializer_failure(ty, root));
                }
                None => {
                    progress.unfinished.insert(ty.id(), State::Running(me));
                    drop(progress);
                    return self.run_initializer(ty);
                }
            }
            drop(progress);
            let woken = self.park(None);
            initializers.lock().waiting.retain(|(waiter, _)| waiter.id != me);
            woken?;
        }
    }

    fn run_initializer(&mut self, ty: TypeHandle) -> Outcome<()> {
        let vm = self.vm();
        let definition = ty.ty().id().expect("a named type");
        let id = vm.type_def(definition).static_constructor.expect("an initialiser to run");
        let constructor = MethodRef { id, type_args: ty.ty().args().clone(), method_args: TypeArgs::EMPTY };
        // SAFETY: a static constructor takes and returns nothing.
        let outcome = unsafe { self.call_action(&constructor) }.map_err(|failure| self.materialize(failure));
        let failed = match outcome {
            Ok(()) => None,
            // The library's initialisers can be run again, and the runtime must go on working.
            Err(Failure::Stop(_)) if definition.module == ModuleId::CORE => None,
            Err(ref failure) => {
                let root = vm.unit(ty.unit).allocate(8, &[0]);
                let exception = matches!(failure, Failure::Exception).then(|| self.take_exception()).flatten();
                // SAFETY: the word was just allocated.
                unsafe { (root as *mut usize).write(Object::to_word(exception)) };
                Some(root)
            }
        };
        let mut progress = vm.initializers.0.lock();
        ty.is_initialized.store(outcome.is_ok(), Release);
        progress.unfinished.remove(&ty.id());
        progress.unfinished.extend(failed.map(|root| (ty.id(), State::Failed(root))));
        progress.waiting.iter().filter(|(_, awaited)| *awaited == ty.id()).for_each(|(waiter, _)| waiter.unpark());
        drop(progress);
        match (outcome, failed) {
            (Err(Failure::Exception), Some(root)) => Err(self.initializer_failure(ty, root)),
            (outcome, _) => outcome,
        }
    }

    fn initializer_failure(&mut self, ty: TypeHandle, root: usize) -> Failure {
        let name = self.vm().names().definition(ty.ty().id().expect("a named type"));
        let thrown = self.new_string(&name).and_then(|name| {
            // SAFETY: the root holds null or an exception, which is what the method takes after a string.
            unsafe {
                let arguments = [Some(name), Object::load(root)];
                self.call_core("System.Runtime", "Faults", "TypeInitialization", &arguments)
            }
        });
        thrown.expect_err("a fault throws")
    }
}
