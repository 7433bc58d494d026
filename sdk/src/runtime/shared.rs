//! What this crate keeps for each runtime.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};

use claret_il::{Module, ModuleId};
use claret_vm::{Stream, Vm};
use parking_lot::RwLock;

use super::Home;
use super::cache::Cache;
use crate::Error;
use crate::call::Stubs;
use crate::host::Catalog;

pub(super) type ErrorHook = Arc<dyn Fn(Error) + Send + Sync>;

/// The machine owns it, so it lasts as long as any thread is inside.
pub(crate) struct Shared {
    pub home: Home,
    /// The module of the host's types.
    pub host: ModuleId,
    /// What every script can use: the core library and the host's module.
    pub references: Vec<Arc<Module>>,
    pub catalog: Catalog,
    /// Oldest first.
    pub scripts: RwLock<Vec<ModuleId>>,
    pub cache: Cache,
    pub stubs: Stubs,
    pub(super) generation: AtomicUsize,
    pub(super) on_error: Option<ErrorHook>,
}

impl Shared {
    #[inline(always)]
    pub fn of(vm: &Vm) -> &Shared {
        // SAFETY: every machine that this crate sees is one that `RuntimeBuilder::build` gave this state.
        unsafe { vm.host_state() }
    }

    /// Changes whenever a name may have come to mean another type.
    #[inline]
    pub fn generation(&self) -> usize {
        self.generation.load(Acquire)
    }

    pub fn add_script(&self, script: ModuleId) {
        self.scripts.write().push(script);
        self.generation.fetch_add(1, Release);
    }
}

/// Tells the host of an error that no call of its own will return.
pub(crate) fn report(vm: &Vm, error: Error) {
    match &Shared::of(vm).on_error {
        // A panic here has nowhere to go, and the panic hook has shown it.
        Some(hook) => _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| hook(error))),
        None => {
            let prefix = if error.exception().is_some() { "Unhandled exception. " } else { "" };
            vm.console().write(Stream::Error, format!("{prefix}{error}\n").as_bytes());
        }
    }
}
