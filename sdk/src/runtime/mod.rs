//! A runtime: a heap, and the scripts and host types that share it.

mod builder;
mod cache;
mod home;
mod shared;

use std::path::Path;
use std::sync::{Arc, Weak};

pub use builder::{Register, RuntimeBuilder};
use claret_vm::{EnterError, Thread, Vm};
pub(crate) use home::Home;
pub(crate) use shared::{Shared, report};

use crate::{Context, Result, Script, Sources, Stop};

/// A heap, with the scripts and host types that share it. Runtimes share nothing with one another.
///
/// A clone refers to the same runtime. Dropping the last stops its threads, drops its native values and frees its
/// memory, whatever handles remain.
#[derive(Clone)]
pub struct Runtime(Arc<Owner>);

/// The machine's own threads hold it too, so it has to be told when the host lets go.
struct Owner(Arc<Vm>);

impl Drop for Owner {
    fn drop(&mut self) {
        self.0.shut_down();
    }
}

impl Runtime {
    /// A runtime with the default limits, and no host types.
    pub fn new() -> Result<Self> {
        Self::builder().build()
    }

    /// Starts to describe a runtime.
    pub fn builder() -> RuntimeBuilder {
        RuntimeBuilder::new()
    }

    /// Gives this thread a [`Context`], through which it calls scripts and touches objects.
    ///
    /// Several threads may be inside at once. One that is inside any runtime already is refused.
    pub fn enter<R>(&self, work: impl for<'s> FnOnce(&mut Context<'s>) -> Result<R>) -> Result<R> {
        enter(self.vm(), work)
    }

    /// Compiles and loads a script: C# text, or any [`Sources`]. Inside the runtime, use [`Context::compile`].
    pub fn compile(&self, sources: impl Into<Sources>) -> Result<Script> {
        self.enter(|cx| cx.compile(sources))
    }

    /// Compiles and loads a `.cs` file, or all those in a folder.
    pub fn compile_file(&self, path: impl AsRef<Path>) -> Result<Script> {
        self.compile(Sources::new().path(path)?)
    }

    /// A way for another thread to stop this runtime's scripts.
    pub fn interrupter(&self) -> Interrupter {
        Interrupter(Arc::downgrade(&self.0.0))
    }

    pub(crate) fn vm(&self) -> &Vm {
        &self.0.0
    }
}

impl std::fmt::Debug for Runtime {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Runtime").finish_non_exhaustive()
    }
}

/// Stops a runtime's scripts from any thread. It does not keep the runtime alive.
#[derive(Clone, Debug)]
pub struct Interrupter(Weak<Vm>);

impl Interrupter {
    /// Ends every call and compilation in progress with [`Stop::Interrupted`]. Later ones are not affected.
    pub fn interrupt(&self) {
        self.0.upgrade().inspect(|vm| vm.interrupt(Stop::Interrupted));
    }
}

/// Runs `work` inside a runtime's machine.
pub(crate) fn enter<R>(vm: &Vm, work: impl for<'s> FnOnce(&mut Context<'s>) -> Result<R>) -> Result<R> {
    // This is what lets a `Local` go unchecked: it cannot meet the context of another runtime.
    if Thread::is_in_any_machine() {
        return Err(EnterError::AlreadyInside.into());
    }
    let mut thread = vm.enter()?;
    // SAFETY: roots last until the thread leaves.
    work(unsafe { Context::of(&mut thread) })
}
