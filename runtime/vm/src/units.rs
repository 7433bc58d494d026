//! Load units: each module, with all that was made for it at run time.
//!
//! A type or method belongs to the newest of the modules that it mentions, which then depends on the others. Each unit
//! but the core library's has a *keeper*, an immovable object that its instances, delegates and frames keep alive.

use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};

use claret_il::{Metadata, MethodRef, Module, ModuleId, Type};
use claret_jit::{LoadError, Native};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::failure::memory_limit;
use crate::stubs::StubKey;
use crate::{Allowance, Object, Outcome, Thread, Vm};

/// Marks the id of a unit's module of stubs.
const STUBS: u32 = 1 << 31;

pub(crate) struct Unit {
    pub module: Arc<Module>,
    /// The methods that the virtual machine made up for this unit.
    pub stubs: Module,
    pub keeper: AtomicUsize,
    pub is_retired: AtomicBool,
    /// Whether the host defined it, so that its private members need a grant.
    pub is_host: bool,
    pub state: Mutex<UnitState>,
}

#[derive(Default)]
pub(crate) struct UnitState {
    pub dependencies: Vec<ModuleId>,
    pub host_functions: Vec<Native>,
    /// The addresses of the words outside the heap that hold references for this unit.
    pub roots: Vec<usize>,
    /// Static fields and constant data.
    storage: Vec<Box<[AtomicUsize]>>,
    constants: FxHashMap<Arc<[u8]>, usize>,
    pub stubs: FxHashMap<StubKey, MethodRef>,
    pub attachments: Vec<Box<dyn Send>>,
    /// What this unit counts against the memory limit.
    pub bytes: usize,
}

/// Indexed by module id. An entry is null before its module is loaded, and after it is unloaded.
pub(crate) struct Units {
    table: boxcar::Vec<AtomicPtr<Unit>>,
    loaded: Mutex<Vec<ModuleId>>,
}

impl Unit {
    fn new(module: Arc<Module>, keeper: usize, is_host: bool) -> Box<Unit> {
        let stubs = Module::new(ModuleId(module.id.0 | STUBS), "stubs");
        let state = Mutex::new(UnitState { dependencies: module.references.clone(), ..UnitState::default() });
        Box::new(Unit { module, stubs, keeper: keeper.into(), is_retired: false.into(), is_host, state })
    }

    /// Zeroed words that last as long as the unit. Those at `references`, which are byte offsets, are roots.
    pub fn allocate(&self, bytes: usize, references: &[u32]) -> usize {
        let words: Box<[AtomicUsize]> = (0..bytes.div_ceil(8).max(1)).map(|_| AtomicUsize::new(0)).collect();
        let mut state = self.state.lock();
        let address = state.storage.push_mut(words).as_ptr() as usize;
        state.roots.extend(references.iter().map(|&offset| address + offset as usize));
        address
    }

    /// An aligned copy of some data, which lasts as long as the unit.
    pub fn constant_data(&self, data: &Arc<[u8]>) -> usize {
        if let Some(&address) = self.state.lock().constants.get(data) {
            return address;
        }
        let address = self.allocate(data.len(), &[]);
        // SAFETY: the words were just allocated.
        unsafe { (address as *mut u8).copy_from_nonoverlapping(data.as_ptr(), data.len()) };
        *self.state.lock().constants.entry(data.clone()).or_insert(address)
    }

    /// Whether an address is in this unit's statics or data, or just past them.
    pub fn holds(&self, address: usize) -> bool {
        let covers = |words: &[AtomicUsize]| address.wrapping_sub(words.as_ptr() as usize) <= size_of_val(words);
        self.state.lock().storage.iter().any(|words| covers(words))
    }
}

impl Units {
    pub fn new(core: Arc<Module>) -> Self {
        let table = boxcar::Vec::new();
        table.push(AtomicPtr::new(Box::into_raw(Unit::new(core, 0, false))));
        Self { table, loaded: Mutex::new(vec![ModuleId::CORE]) }
    }

    #[inline]
    pub fn get(&self, id: ModuleId) -> Option<&Unit> {
        // SAFETY: a unit is freed only when nothing can name it any more.
        unsafe { self.table.get((id.0 & !STUBS) as usize)?.load(Acquire).as_ref() }
    }

    pub fn loaded(&self) -> Vec<&Unit> {
        self.loaded.lock().iter().filter_map(|&id| self.get(id)).collect()
    }

    /// # Safety
    /// Nothing may use the unit again.
    pub unsafe fn remove(&self, id: ModuleId) -> Box<Unit> {
        self.loaded.lock().retain(|&other| other != id);
        // SAFETY: the entry came from a box, and the caller vouches for the rest.
        unsafe { Box::from_raw(self.table[id.0 as usize].swap(std::ptr::null_mut(), AcqRel)) }
    }
}

impl Drop for Units {
    fn drop(&mut self) {
        for id in std::mem::take(self.loaded.get_mut()) {
            // SAFETY: the virtual machine is going.
            drop(unsafe { self.remove(id) });
        }
    }
}

impl Metadata for Vm {
    #[inline]
    fn module(&self, id: ModuleId) -> &Module {
        let unit = self.unit(id);
        if is_stub(id) { &unit.stubs } else { &unit.module }
    }
}

/// Whether the virtual machine made up this module's methods.
pub(crate) fn is_stub(id: ModuleId) -> bool {
    id.0 & STUBS != 0
}

impl Vm {
    /// An id for a module that is about to be made. The first is 1.
    pub fn new_module_id(&self) -> ModuleId {
        ModuleId(self.units.table.push(AtomicPtr::default()) as u32)
    }

    /// The modules that are loaded, oldest first.
    pub fn modules(&self) -> Vec<Arc<Module>> {
        self.units.loaded().iter().map(|unit| unit.module.clone()).collect()
    }

    /// Gives a loaded module its next host function, and returns the number for `Implementation::Host`.
    ///
    /// # Safety
    /// The function must follow its kind's convention for every method that names it, while the module is loaded.
    pub unsafe fn add_host_function(&self, module: ModuleId, function: Native) -> u32 {
        let functions = &mut self.unit(module).state.lock().host_functions;
        functions.push(function);
        functions.len() as u32 - 1
    }

    /// Keeps a value until a module is unloaded.
    pub fn attach(&self, module: ModuleId, value: Box<dyn Send>) {
        self.unit(module).state.lock().attachments.push(value);
    }

    /// The immovable object that keeps a module loaded for as long as it is reachable. The core library has none.
    pub fn keeper(&self, module: ModuleId) -> Option<Object> {
        // SAFETY: it is null or the keeper, which is a root.
        unsafe { Object::from_word(self.unit(module).keeper.load(Relaxed)) }
    }

    #[inline]
    pub(crate) fn unit(&self, id: ModuleId) -> &Unit {
        self.units.get(id).expect("a module that is loaded")
    }

    /// Counts memory that a unit holds against the limit.
    pub(crate) fn charge(&self, unit: ModuleId, bytes: usize) -> Result<(), LoadError> {
        self.reserve(bytes).map_err(|_| memory_limit())?;
        self.unit(unit).state.lock().bytes += bytes;
        Ok(())
    }

    /// The unit that a method belongs to.
    pub fn unit_of_method(&self, method: &MethodRef) -> ModuleId {
        self.unit_of(method.id.module, method.type_args.iter().chain(method.method_args.iter()))
    }

    /// The unit of something that is defined in `module` and mentions `types`.
    pub fn unit_of<'a>(&self, module: ModuleId, types: impl IntoIterator<Item = &'a Type>) -> ModuleId {
        let mut mentioned: SmallVec<[ModuleId; 4]> = SmallVec::new();
        let mut newest = ModuleId(module.0 & !STUBS);
        for ty in types {
            ty.any(&mut |part| {
                let other = part.id().map_or(ModuleId::CORE, |id| id.module);
                let older = if other > newest { std::mem::replace(&mut newest, other) } else { other };
                if older != ModuleId::CORE && older != newest && !mentioned.contains(&older) {
                    mentioned.push(older);
                }
                false
            });
        }
        for older in mentioned {
            let dependencies = &mut self.unit(newest).state.lock().dependencies;
            if !dependencies.contains(&older) {
                dependencies.push(older);
            }
        }
        newest
    }
}

/// Who made a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Script,
    Host,
}

impl Thread {
    /// Loads a module whose id came from [`Vm::new_module_id`]. It runs nothing.
    ///
    /// # Safety
    /// Its IL is trusted: a compiler made it, or it was verified.
    pub unsafe fn load_module(&self, module: Arc<Module>, origin: Origin) -> Outcome<()> {
        let (vm, id) = (self.vm(), module.id);
        let place = vm.units.table.get(id.0 as usize).filter(|place| place.load(Acquire).is_null());
        let is_complete = module.references.iter().all(|&other| vm.units.get(other).is_some());
        let Some(place) = place.filter(|_| is_complete) else {
            let message =
                format!("The module '{}' has no id of its own, or needs one that is not loaded.", module.name);
            return Err(LoadError::invalid_program(message).into());
        };
        let keeper =
            self.heap_access().new_fixed(vm.load_type(&Type::plain(vm.core_type("System.Runtime", "Keeper")?))?, 0)?;
        let bytes = module.footprint();
        vm.reserve(bytes)?;
        let unit = Unit::new(module, keeper.address(), origin == Origin::Host);
        unit.state.lock().bytes = bytes;
        place.store(Box::into_raw(unit), Release);
        vm.units.loaded.lock().push(id);
        Ok(())
    }

    /// Runs the initialisers of a loaded module.
    pub fn initialize_module(&mut self, module: ModuleId, allowance: &Allowance) -> Outcome<()> {
        for &initializer in &self.vm().module(module).initializers {
            allowance.check()?;
            // SAFETY: a module initialiser is static, and takes and returns nothing.
            unsafe { self.call_action(&MethodRef::plain(initializer))? };
        }
        Ok(())
    }
}
