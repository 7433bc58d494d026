//! Where fields are, static and thread-static ones above all. Neither kind is in the heap.

use std::cell::Cell;
use std::sync::Weak;
use std::sync::atomic::Ordering::Acquire;

use claret_il::{FieldRef, MemberFlags, Metadata, ModuleId, Type};
use claret_jit::abi::context::{THREAD_STATIC_ENTRIES, thread_static_entry};
use claret_jit::{FieldLocation, LoadError, StaticValue, Storage};
use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::{TypeHandle, reference_offsets};
use crate::heap::HeapAccess;
use crate::{Object, Outcome, Thread, Vm};

pub(super) struct Statics {
    address: usize,
    layout: Layout,
}

/// One thread's thread-static fields, each made when the thread first uses it.
#[derive(Default)]
pub(crate) struct ThreadStatics(FxHashMap<usize, Variable>);

/// Where compiled code looks for a thread-static field before it asks: pairs of a key and an address.
#[derive(Default)]
#[repr(transparent)]
pub(crate) struct RecentStatics([Cell<[usize; 2]>; THREAD_STATIC_ENTRIES]);

impl RecentStatics {
    pub fn clear(&self) {
        self.0.iter().for_each(|entry| entry.set([0; 2]));
    }
}

struct Variable {
    unit: ModuleId,
    words: Box<[Cell<usize>]>,
    references: Vec<u32>,
    /// The machine against whose memory limit it counts.
    vm: Weak<Vm>,
}

impl Variable {
    fn bytes(words: usize, references: usize) -> usize {
        size_of::<Variable>() + words * size_of::<usize>() + references * size_of::<u32>()
    }
}

impl Drop for Variable {
    fn drop(&mut self) {
        self.vm.upgrade().inspect(|vm| vm.release(Variable::bytes(self.words.len(), self.references.len())));
    }
}

impl ThreadStatics {
    /// The address of each reference, and its unit.
    pub fn roots(&self) -> impl Iterator<Item = (ModuleId, usize)> {
        self.0.values().flat_map(|variable| {
            variable
                .references
                .iter()
                .map(|&offset| (variable.unit, variable.words.as_ptr() as usize + offset as usize))
        })
    }

    pub fn unit_holding(&self, address: usize) -> Option<ModuleId> {
        let holds = |variable: &&Variable| variable.words.as_ptr_range().contains(&(address as *const _));
        self.0.values().find(holds).map(|variable| variable.unit)
    }

    pub fn retain(&mut self, keep: impl Fn(ModuleId) -> bool) {
        self.0.retain(|_, variable| keep(variable.unit));
    }
}

impl Vm {
    pub fn field_location(&self, field: &FieldRef) -> Result<FieldLocation, LoadError> {
        let definition = self.field_def(field.id);
        let owner = self.load_type(&Type::Named(definition.owner, field.type_args.clone()))?;
        let location = if !owner.has_layout {
            None
        } else if !definition.is_static() {
            owner.field_offset(field.id).map(FieldLocation::Offset)
        } else if definition.flags.contains(MemberFlags::THREAD_STATIC) {
            Some(FieldLocation::ThreadStatic((owner.id() as usize) << 32 | field.id.index as usize))
        } else {
            let statics = self.statics(owner)?;
            statics.layout.offset_of(field.id).map(|offset| FieldLocation::Static(statics.address + offset as usize))
        };
        location.ok_or_else(|| LoadError::invalid_program(format!("The field '{}' has no storage.", definition.name)))
    }

    fn statics(&self, owner: TypeHandle) -> Result<&Statics, LoadError> {
        if let Some(statics) = owner.get().statics.get() {
            return Ok(statics);
        }
        let is_shared =
            |flags: MemberFlags| flags.contains(MemberFlags::STATIC) && !flags.contains(MemberFlags::THREAD_STATIC);
        let slots = self.slots(owner.ty(), 0, |field| is_shared(field.flags))?;
        let (layout, _) = Layout::default().extend(slots, false).ok_or_else(|| self.too_big(owner.ty()))?;
        self.charge(owner.unit, layout.end as usize + 12 * layout.references.len())?;
        let allocate = || self.unit(owner.unit).allocate(layout.end as usize, &layout.references);
        Ok(owner.get().statics.get_or_init(|| Statics { address: allocate(), layout: layout.clone() }))
    }
}

impl HeapAccess<'_> {
    /// The value of a `static readonly` field whose initialiser has finished.
    pub fn static_value(&self, field: &FieldRef) -> Option<StaticValue> {
        let vm = self.vm;
        let definition = vm.field_def(field.id);
        let owner = vm.load_type(&Type::Named(definition.owner, field.type_args.clone())).ok()?;
        let is_settled = definition.flags.contains(MemberFlags::READONLY) && owner.is_initialized.load(Acquire);
        let Some(FieldLocation::Static(address)) = vm.field_location(field).ok().filter(|_| is_settled) else {
            return None;
        };
        match vm.load_type(&definition.ty.substitute(&field.type_args, &[])).ok()?.info.storage {
            Storage::Primitive(primitive) => {
                let mut bits = [0; 8];
                // SAFETY: the field is there, and is that big.
                unsafe { bits.as_mut_ptr().copy_from(address as *const u8, primitive.size() as usize) };
                Some(StaticValue::Bits(u64::from_le_bytes(bits)))
            }
            // SAFETY: the field is a root, and no pause is in progress.
            Storage::Reference => Some(unsafe { Object::load(address) }.map_or(StaticValue::Null, |object| {
                let has_length = vm.descriptors.get(object.type_id()).shape.is_array();
                // SAFETY: arrays and strings have a length.
                StaticValue::Object {
                    type_id: object.type_id(),
                    length: has_length.then(|| unsafe { object.length() }),
                }
            })),
            Storage::Struct(_) => None,
        }
    }
}

impl Thread {
    /// The address of this thread's copy of a field, given its [`FieldLocation::ThreadStatic`].
    pub fn thread_static(&self, key: usize) -> Outcome<*mut u8> {
        let address = self.find_thread_static(key)?;
        self.context().recent_statics.0[thread_static_entry(key)].set([key, address as usize]);
        Ok(address)
    }

    fn find_thread_static(&self, key: usize) -> Outcome<*mut u8> {
        let (vm, mut statics) = (self.vm(), self.context().statics.borrow_mut());
        if let Some(variable) = statics.0.get(&key) {
            return Ok(variable.words.as_ptr() as *mut u8);
        }
        let owner = vm.type_with_id((key >> 32) as u32);
        let module = vm.module(owner.ty().id().expect("a named type").module);
        let ty = vm.load_type(&module.fields.get(key as u32).ty.substitute(owner.ty().args(), &[]))?;
        let (count, references) = (ty.size().div_ceil(8) as usize, reference_offsets(&ty.info.storage));
        vm.reserve(Variable::bytes(count, references.len()))?;
        let words = vec![Cell::new(0); count].into();
        let variable = Variable { unit: owner.unit, words, references, vm: vm.this.clone() };
        Ok(statics.0.entry(key).or_insert(variable).words.as_ptr() as *mut u8)
    }
}
