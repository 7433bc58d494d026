//! Ties a script, class or function to its runtime, and keeps the code that it needs loaded.
//!
//! A script's types have names for as long as anything has its [`Home`]. After that the machine unloads it, once no
//! object or frame needs it either.

use std::sync::{Arc, Weak};

use claret_il::ModuleId;
use claret_vm::Vm;
use claret_vm::gc::{Handle, HandleKind};

use super::Shared;
use crate::{Context, Error, Result};

#[derive(Clone)]
pub(crate) struct Home {
    /// The machine's address, which is quicker to compare than `Weak::as_ptr`.
    machine: usize,
    /// No other machine can come to have that address while this exists.
    _reservation: Weak<Vm>,
    _residence: Option<Arc<Residence>>,
}

pub(crate) struct Residence {
    vm: Weak<Vm>,
    module: ModuleId,
    _keeper: Handle,
}

impl Home {
    /// For what belongs to a module that is loaded. Only a thread that has a context may ask.
    pub fn of(module: ModuleId, vm: &Vm) -> Self {
        let shared = Shared::of(vm);
        let known = shared.scripts.read().iter().rev().find(|(id, _)| *id == module).and_then(|(_, it)| it.upgrade());
        let residence = known.or_else(|| {
            let keeper = vm.keeper(module).filter(|_| module != shared.host)?;
            // SAFETY: the caller's thread is running.
            let _keeper = unsafe { vm.heap().new_handle(HandleKind::Strong, keeper.address()) };
            Some(Arc::new(Residence { vm: shared.vm.clone(), module, _keeper }))
        });
        Self { machine: std::ptr::from_ref(vm).addr(), _reservation: shared.vm.clone(), _residence: residence }
    }

    /// For a script that has just been loaded, whose names now take precedence.
    pub fn publish(script: ModuleId, cx: &Context<'_>) -> Self {
        let home = Self::of(script, cx.vm());
        cx.shared().scripts.write().extend(home._residence.iter().map(|it| (script, Arc::downgrade(it))));
        cx.shared().cache.forget_names();
        home
    }

    #[inline(always)]
    pub fn check(&self, cx: &Context<'_>) -> Result<()> {
        self.check_machine(cx.vm())
    }

    #[inline(always)]
    pub fn check_machine(&self, vm: &Vm) -> Result<()> {
        if self.machine == std::ptr::from_ref(vm).addr() { Ok(()) } else { Err(Error::wrong_runtime()) }
    }
}

impl PartialEq for Home {
    fn eq(&self, other: &Self) -> bool {
        self.machine == other.machine
    }
}

impl Drop for Residence {
    fn drop(&mut self) {
        if let Some(vm) = self.vm.upgrade() {
            let shared = Shared::of(&vm);
            shared.scripts.write().retain(|(id, _)| *id != self.module);
            shared.cache.forget_names();
            shared.stubs.forget(self.module);
            vm.retire(self.module);
        }
    }
}
