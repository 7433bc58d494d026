//! IL that the virtual machine makes up, for what C# cannot say: methods that depend on a signature or on a type's
//! fields. It is compiled, inlined and unloaded like any other.

mod constants;
mod delegates;
mod equality;
mod invocation;

use claret_il::{Body, FieldRef, MemberFlags, MethodDef, MethodRef, ModuleId, Param, RefKind, Type, core};
use claret_jit::LoadError;

use crate::Vm;
pub(crate) use constants::Annotated;

/// Roughly what a stub's definition and each of its instructions cost.
const STUB_BYTES: usize = 512;
const INSTRUCTION_BYTES: usize = size_of::<claret_il::Op>();

/// Names a stub, which is made once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum StubKey {
    /// Calls each delegate in an invocation list of this delegate type.
    Multicast(Type),
    /// Calls an instance method on its first argument.
    OpenInstance(MethodRef),
    /// The rest have the signature of `System.Reflection.Invoker`.
    Invoke(MethodRef),
    GetField(FieldRef),
    SetField(FieldRef),
    /// Yields the value of a constant field, or the default of a parameter.
    Constant(Annotated, Type),
    /// Makes the attribute at this position.
    Attribute(Annotated, usize),
}

/// A static method that is about to be added to a unit.
struct Stub {
    params: Vec<Param>,
    returns: Type,
    return_ref: RefKind,
    body: Body,
}

impl Stub {
    /// Takes the delegate's target, which it ignores, then an object and an array of arguments.
    fn invoker(body: Body) -> Stub {
        let params = [("", Type::OBJECT), ("target", Type::OBJECT), ("arguments", Type::OBJECT.array())];
        let params = params.map(|(name, ty)| Param::new(name, ty)).into();
        Stub { params, returns: Type::OBJECT, return_ref: RefKind::Value, body }
    }
}

impl Vm {
    pub(crate) fn stub(&self, key: StubKey) -> Result<MethodRef, LoadError> {
        let unit_id = self.unit_of_stub(&key);
        let unit = self.unit(unit_id);
        if let Some(known) = unit.state.lock().stubs.get(&key) {
            return Ok(known.clone());
        }
        let Stub { params, returns, return_ref, body } = match &key {
            StubKey::Multicast(delegate) => self.multicast_stub(delegate)?,
            StubKey::OpenInstance(method) => self.open_instance_stub(method),
            StubKey::Invoke(method) => Stub::invoker(self.invocation_body(method)?),
            StubKey::GetField(field) => Stub::invoker(self.field_body(field, false)?),
            StubKey::SetField(field) => Stub::invoker(self.field_body(field, true)?),
            StubKey::Constant(place, ty) => Stub::invoker(self.constant_body(*place, ty)?),
            StubKey::Attribute(place, index) => Stub::invoker(self.attribute_body(*place, *index)?),
        };
        self.charge(unit_id, STUB_BYTES + INSTRUCTION_BYTES * body.code.len())?;
        let definition =
            MethodDef { params, returns, return_ref, ..MethodDef::new(core::OBJECT, "stub", MemberFlags::STATIC) };
        let add = || {
            let id = unit.stubs.add_method(definition);
            unit.stubs.set_body(id, body);
            MethodRef::plain(id)
        };
        Ok(unit.state.lock().stubs.entry(key).or_insert_with(add).clone())
    }

    /// The method that a delegate's entry stands for, if reflection can show one.
    pub(crate) fn method_behind(&self, method: &MethodRef) -> Option<MethodRef> {
        if !crate::units::is_stub(method.id.module) {
            return Some(method.clone());
        }
        self.unit(method.id.module).state.lock().stubs.iter().find_map(|(key, stub)| match key {
            StubKey::OpenInstance(original) if stub == method => Some(original.clone()),
            _ => None,
        })
    }

    fn unit_of_stub(&self, key: &StubKey) -> ModuleId {
        match key {
            StubKey::Multicast(delegate) => self.unit_of(ModuleId::CORE, [delegate]),
            StubKey::OpenInstance(method) | StubKey::Invoke(method) => self.unit_of_method(method),
            StubKey::GetField(field) | StubKey::SetField(field) => {
                self.unit_of(field.id.module, field.type_args.iter())
            }
            StubKey::Constant(place, ty) => self.unit_of(place.module(), [ty]),
            StubKey::Attribute(place, _) => place.module(),
        }
    }

    /// A generic method of the core library, instantiated for one type.
    fn helper(&self, namespace: &str, owner: &str, name: &str, ty: &Type) -> Result<MethodRef, LoadError> {
        Ok(MethodRef { method_args: [ty.clone()].into_iter().collect(), ..self.core_method(namespace, owner, name)? })
    }
}
