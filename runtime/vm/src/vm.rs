//! One virtual machine: a heap, the code loaded for it, and the threads that run there.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Weak};

use claret_gc::Heap;
use claret_il::{MemberId, MethodRef, Module, ModuleId, Type, TypeId};
use claret_jit::{LoadError, Machine};
use once_cell::sync::OnceCell;

use crate::code::{CodeSpace, Entries, Literals, Scheduler};
use crate::heap::{BackgroundWorld, Finalizer, Overdraft, PauseLock, ScriptHandles, TypeObjectLayout, Unloader};
use crate::threads::{Monitors, Threads};
use crate::types::{Descriptors, Initializers, Selectors, TypeTable};
use crate::units::Units;
use crate::{Config, Console, Failure, Grant, Outcome, Stop, TypeHandle};

/// Its own threads hold it, so its owner calls [`Vm::shut_down`] before letting go.
pub struct Vm {
    /// First, so that the collector's thread has ended before anything that it reads is dropped.
    pub(crate) heap: Heap,
    pub(crate) config: Config,
    pub(crate) machine: Machine,
    pub(crate) threads: Threads,
    pub(crate) monitors: Monitors,
    pub(crate) finalizer: Finalizer,
    pub(crate) initializers: Initializers,
    pub(crate) scheduler: Scheduler,
    pub(crate) entries: Entries,
    pub(crate) literals: Literals,
    pub(crate) code: CodeSpace,
    pub(crate) selectors: Selectors,
    pub(crate) types: TypeTable,
    pub(crate) descriptors: Descriptors,
    pub(crate) units: Units,
    pub(crate) script_handles: ScriptHandles,
    pub(crate) overdraft: Overdraft,
    pub(crate) unloader: Unloader,
    pub(crate) known: Known,
    pub(crate) pause_lock: PauseLock,
    /// How often the collector has stopped the world.
    pub(crate) pauses: std::sync::atomic::AtomicU64,
    #[cfg(feature = "files")]
    pub(crate) open_files: crate::files::OpenFiles,
    pub(crate) pool: crate::host::Pool,
    pub(crate) host_state: crate::host::HostState,
    pub(crate) this: Weak<Vm>,
}

/// What the virtual machine often needs of the core library, found on first use.
#[derive(Default)]
pub(crate) struct Known {
    pub string: OnceCell<TypeHandle>,
    pub trace: OnceCell<(TypeHandle, u32)>,
    pub type_objects: OnceCell<TypeObjectLayout>,
    pub has_script_threads: AtomicBool,
}

impl Vm {
    /// Fails if the system refuses address space. It loads nothing, and starts no thread.
    pub fn new(core: Arc<Module>, config: Config) -> io::Result<Arc<Vm>> {
        let descriptors = Descriptors::new()?;
        let code = CodeSpace::new()?;
        // SAFETY: each entry of the arena starts with a shape, and the heap is dropped first.
        let heap = unsafe { Heap::new(config.heap.clone(), descriptors.shapes() as *const u8) };
        let heap = heap.map_err(|error| io::Error::new(io::ErrorKind::OutOfMemory, error))?;
        let barrier = heap.barrier();
        let machine = Machine {
            types: descriptors.base(),
            heap_start: barrier.heap_start,
            heap_size: barrier.heap_size,
            cards: barrier.cards,
            summary: barrier.summary,
        };
        let vm = Arc::new_cyclic(|this| Vm {
            heap,
            config,
            machine,
            threads: Threads::default(),
            monitors: Monitors::default(),
            finalizer: Finalizer::default(),
            initializers: Initializers::default(),
            scheduler: Scheduler::default(),
            entries: Entries::default(),
            literals: Literals::default(),
            code,
            selectors: Selectors::default(),
            types: TypeTable::default(),
            descriptors,
            units: Units::new(core),
            script_handles: ScriptHandles::default(),
            overdraft: Overdraft::default(),
            unloader: Unloader::default(),
            known: Known::default(),
            pause_lock: PauseLock::default(),
            pauses: 0.into(),
            #[cfg(feature = "files")]
            open_files: Default::default(),
            pool: Default::default(),
            host_state: Default::default(),
            this: this.clone(),
        });
        vm.heap.set_background_world(Arc::new(BackgroundWorld::new(&vm)));
        Ok(vm)
    }

    /// Stops every call, refuses new ones, and waits for the threads that this machine started. Finalizers that have
    /// not run never will. Called from inside the machine, it does not wait.
    pub fn shut_down(&self) {
        self.stop_threads();
        self.announce(Some(Stop::ShutDown));
        self.console().flush();
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn heap(&self) -> &Heap {
        &self.heap
    }

    pub fn console(&self) -> &dyn Console {
        &*self.config.console
    }

    pub fn is_granted(&self, grant: Grant) -> bool {
        self.config.grants.contains(&grant)
    }

    /// Fails with an exception that names the grant, unless scripts have it.
    pub fn require(&self, grant: Grant) -> Outcome<()> {
        if self.is_granted(grant) {
            return Ok(());
        }
        Err(Failure::fault("NotGranted", format!("This script does not have the '{}' grant.", grant.name())))
    }

    /// A top-level type of the core library that is not generic.
    pub fn core_type(&self, namespace: &str, name: &str) -> Result<TypeId, LoadError> {
        let found = self.unit(ModuleId::CORE).module.find_type(namespace, name, 0);
        found.ok_or_else(|| LoadError::invalid_program(format!("The core library lacks {namespace}.{name}.")))
    }

    /// A method of such a type, which has no overloads.
    pub fn core_method(&self, namespace: &str, owner: &str, name: &str) -> Result<MethodRef, LoadError> {
        match self.member(self.core_type(namespace, owner)?, name)? {
            MemberId::Method(id) => Ok(MethodRef::plain(id)),
            _ => Err(LoadError::invalid_program(format!("{owner}.{name} is not a method."))),
        }
    }

    /// The offset of an instance field that the core library is known to have.
    pub(crate) fn core_field(&self, owner: TypeId, name: &str) -> Result<u32, LoadError> {
        let offset = match self.member(owner, name)? {
            MemberId::Field(id) => self.load_type(&Type::plain(owner))?.field_offset(id),
            _ => None,
        };
        offset.ok_or_else(|| LoadError::invalid_program(format!("{name} is not an instance field.")))
    }

    pub(crate) fn member(&self, owner: TypeId, name: &str) -> Result<MemberId, LoadError> {
        let definition = claret_il::Metadata::type_def(self, owner);
        let lacking = || LoadError::invalid_program(format!("The core library lacks {}.{name}.", definition.name));
        definition.members_named(name).next().ok_or_else(lacking)
    }
}
