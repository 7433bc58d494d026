//! Answers the JIT's questions for one compilation, and notes what the code comes to depend on.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, OnceLock};

use claret_il::{FieldRef, Metadata, MethodRef, Module, ModuleId, Type};
use claret_jit::{
    Entry, EntryPoint, Env, FieldLocation, LoadError, Machine, MethodCode, Profile, StaticValue, TypeInfo,
};
use smallvec::SmallVec;

use super::literals::Literal;
use crate::failure::is_memory_limit;
use crate::heap::HeapAccess;
use crate::{Failure, Object, Stop, Thread, Vm};

pub(super) struct Compilation<'a> {
    /// The thread that waits for the code, if any does.
    caller: Option<&'a Thread>,
    vm: &'a Vm,
    /// The method's unit, and those of what profiles and static fields brought in.
    pub units: RefCell<SmallVec<[ModuleId; 2]>>,
    pub literals: RefCell<Vec<Arc<Literal>>>,
    /// Why the code must not be kept: it was cut short, or was refused memory and would throw for good.
    pub stop: Cell<Option<Stop>>,
}

impl<'a> Compilation<'a> {
    pub fn new(vm: &'a Vm, unit: ModuleId, caller: Option<&'a Thread>) -> Self {
        let units = RefCell::new(smallvec::smallvec![unit]);
        Self { caller, vm, units, literals: RefCell::default(), stop: Cell::new(None) }
    }

    fn heap_access(&self) -> HeapAccess<'a> {
        self.caller.map_or_else(|| self.vm.between_pauses(), Thread::heap_access)
    }

    fn depend_on(&self, unit: ModuleId) {
        let mut units = self.units.borrow_mut();
        if unit != ModuleId::CORE && !units.contains(&unit) {
            units.push(unit);
        }
    }

    fn noted<T>(&self, answer: Result<T, LoadError>) -> Result<T, LoadError> {
        answer.inspect_err(|error| self.stop.update(|before| before.or(is_memory_limit(error).then_some(Stop::Memory))))
    }
}

impl Metadata for Compilation<'_> {
    fn module(&self, id: ModuleId) -> &Module {
        self.vm.module(id)
    }
}

impl Env for Compilation<'_> {
    fn is_abandoned(&self) -> bool {
        match self.caller.map(Thread::check_interrupt) {
            Some(Err(Failure::Stop(reason))) => self.stop.set(Some(reason)),
            None if self.vm.is_shut_down() => self.stop.set(Some(Stop::ShutDown)),
            _ => {}
        }
        self.stop.get().is_some()
    }

    fn machine(&self) -> &Machine {
        &self.vm.machine
    }

    fn type_info(&self, ty: &Type) -> Result<&TypeInfo, LoadError> {
        Ok(&self.noted(self.vm.load_type(ty))?.get().info)
    }

    fn type_with_id(&self, id: u32) -> &TypeInfo {
        let ty = self.vm.type_with_id(id).get();
        self.depend_on(ty.unit);
        &ty.info
    }

    fn field_location(&self, field: &FieldRef) -> Result<FieldLocation, LoadError> {
        self.noted(self.vm.field_location(field))
    }

    fn is_assignable(&self, from: &Type, to: &Type) -> bool {
        self.vm.is_assignable(from, to)
    }

    fn pending_initializer(&self, ty: &Type) -> Option<usize> {
        self.noted(self.vm.pending_initializer(ty)).ok().flatten()
    }

    fn static_value(&self, field: &FieldRef) -> Option<StaticValue> {
        self.heap_access().static_value(field)
    }

    fn method_code(&self, method: &MethodRef) -> Result<MethodCode, LoadError> {
        self.noted(self.vm.method_code(method))
    }

    fn resolve_virtual(&self, receiver: &Type, method: &MethodRef) -> Result<MethodRef, LoadError> {
        self.vm.resolve_virtual(receiver, method)
    }

    fn entry_point(&self, method: &MethodRef, entry: Entry) -> Result<EntryPoint, LoadError> {
        let cell = self.vm.entry(method, entry);
        let final_code = cell.code(&self.vm.code).filter(|code| code.tables.is_final);
        final_code.iter().flat_map(|code| &code.units).for_each(|&unit| self.depend_on(unit));
        let keeper = Object::to_word(self.vm.keeper(cell.unit));
        Ok(EntryPoint { cell: cell.address(), final_code: final_code.map(|code| code.start), keeper })
    }

    fn entry_with_cell(&self, cell: usize) -> Option<(MethodRef, Entry)> {
        let cell = self.vm.entries.at(cell)?;
        self.depend_on(cell.unit);
        Some((cell.method.clone(), cell.entry))
    }

    fn call_selector(&self, method: &MethodRef) -> u32 {
        self.vm.call_selector(method)
    }

    fn cast_selector(&self, ty: &Type) -> u32 {
        self.vm.cast_selector(ty)
    }

    fn string_literal(&self, text: &[u16]) -> Result<usize, LoadError> {
        let literal = self.noted(self.heap_access().literal(text))?;
        Ok(self.literals.borrow_mut().push_mut(literal).address())
    }

    fn type_object(&self, ty: &Type) -> Result<usize, LoadError> {
        self.noted(self.vm.load_type(ty).and_then(|ty| self.heap_access().type_object(ty))).map(Object::address)
    }

    fn type_of_type_object(&self, address: usize) -> Option<Type> {
        // SAFETY: the address is that of an immovable object that this compilation was given.
        let object = unsafe { Object::from_word(address) }?;
        self.vm.type_of_type_object(object).map(|ty| ty.ty().clone())
    }

    fn constant_data(&self, data: &Arc<[u8]>) -> usize {
        // The data may be an inlined method's, and a span over it outlive this code; the newest unit covers both.
        let unit = self.units.borrow().iter().copied().max().expect("the method's own unit");
        let _ = self.noted(self.vm.charge(unit, data.len()));
        self.vm.unit(unit).constant_data(data)
    }

    fn profile(&self, method: &MethodRef) -> &OnceLock<Profile> {
        self.vm.profile(method)
    }
}
