//! The `System.Type` object of each loaded type. It is an immovable `RuntimeType` that holds the type's id and keeper.

use std::sync::atomic::Ordering::{AcqRel, Acquire};

use claret_il::Type;
use claret_jit::LoadError;

use super::HeapAccess;
use crate::{Object, Thread, TypeHandle, Vm};

#[derive(Clone, Copy)]
pub(crate) struct TypeObjectLayout {
    class: TypeHandle,
    id: u32,
    keeper: u32,
}

impl Vm {
    /// The type that a `System.Type` stands for; `None` for any other object.
    #[inline]
    pub fn type_of_type_object(&self, object: Object) -> Option<TypeHandle> {
        let layout = self.known.type_objects.get().filter(|layout| layout.class.id() == object.type_id())?;
        // SAFETY: the object has that field, and keeps its type loaded.
        Some(self.type_with_id(unsafe { object.field::<u32>(layout.id).read() }))
    }

    fn type_object_layout(&self) -> Result<&TypeObjectLayout, LoadError> {
        self.known.type_objects.get_or_try_init(|| {
            let class = self.core_type("System", "RuntimeType")?;
            let (id, keeper) = (self.core_field(class, "id")?, self.core_field(class, "keeper")?);
            Ok(TypeObjectLayout { class: self.load_type(&Type::plain(class))?, id, keeper })
        })
    }
}

impl Thread {
    /// It never collects.
    pub fn type_object(&self, ty: TypeHandle) -> Result<Object, LoadError> {
        self.heap_access().type_object(ty)
    }
}

impl HeapAccess<'_> {
    pub fn type_object(&self, ty: TypeHandle) -> Result<Object, LoadError> {
        let vm = self.vm;
        let place = &vm.descriptors.get(ty.id()).type_object;
        if place.load(Acquire) == 0 {
            let layout = vm.type_object_layout()?;
            let object = self.new_fixed(layout.class, 0)?;
            // SAFETY: the object has those fields.
            unsafe {
                object.field::<u32>(layout.id).write(ty.id());
                object.field::<usize>(layout.keeper).write(Object::to_word(vm.keeper(ty.unit)));
                vm.heap.barrier().record(object.field::<usize>(layout.keeper) as usize);
            }
            if place.compare_exchange(0, object.address(), AcqRel, Acquire).is_ok() {
                vm.unit(ty.unit).state.lock().roots.push(place.as_ptr() as usize);
            }
        }
        // SAFETY: the word is a root.
        Ok(unsafe { Object::from_word(place.load(Acquire)) }.expect("just set"))
    }
}
