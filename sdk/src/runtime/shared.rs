//! What this crate keeps for each runtime.

use std::sync::{Arc, Weak};
use std::time::Duration;

use claret_il::{Module, ModuleId};
use claret_vm::{Stream, Vm};
use parking_lot::RwLock;

use super::cache::Cache;
use super::home::Residence;
use crate::Error;
use crate::call::Stubs;
use crate::host::Catalog;
use crate::tasks::{Progress, Spawner};

pub(super) type ErrorHook = Arc<dyn Fn(Error) + Send + Sync>;

/// The machine owns it, so it lasts as long as any thread is inside.
pub(crate) struct Shared {
    pub vm: Weak<Vm>,
    /// The module of the host's types.
    pub host: ModuleId,
    /// What every script can use: the core library and the host's module.
    pub references: Vec<Arc<Module>>,
    pub catalog: Catalog,
    /// Those whose types have names, oldest first.
    pub scripts: RwLock<Vec<(ModuleId, Weak<Residence>)>>,
    pub cache: Cache,
    pub stubs: Stubs,
    /// `None` unless the host has chosen one, or chosen to have none.
    pub compile_timeout: Option<Option<Duration>>,
    pub spawner: Option<Spawner>,
    pub progress: Arc<Progress>,
    pub(super) on_error: Option<ErrorHook>,
}

impl Shared {
    #[inline(always)]
    pub fn of(vm: &Vm) -> &Shared {
        // SAFETY: every machine that this crate sees is one that `RuntimeBuilder::build` gave this state.
        unsafe { vm.host_state() }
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
