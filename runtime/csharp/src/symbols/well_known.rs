//! Finds the types and members of the core library that the compiler itself needs.

use std::fmt;

use claret_il::*;

use super::{Member, Symbols};

/// The core library lacks something that the compiler needs (CS0656).
#[derive(Clone, Debug)]
pub struct MissingMember(pub String);

impl fmt::Display for MissingMember {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the core library lacks '{}', which this code needs", self.0)
    }
}

fn split_name(full_name: &str) -> (&str, &str) {
    full_name.rsplit_once('.').unwrap_or(("", full_name))
}

impl Symbols {
    /// Whether a type is the top-level type of this full name, of any arity.
    pub fn is_named(&self, ty: &Type, full_name: &str) -> bool {
        let (namespace, name) = split_name(full_name);
        ty.id()
            .map(|id| self.type_def(id))
            .is_some_and(|def| def.name == name && def.namespace == namespace && def.enclosing.is_none())
    }

    /// A definition in the core library, such as `("System.Threading.Tasks.Task", 1)`.
    pub fn core_type_id(&self, full_name: &str, arity: usize) -> Option<TypeId> {
        let (namespace, name) = split_name(full_name);
        if self.is_compiling_core() {
            return self.output.find_type(namespace, name, u16::try_from(arity).ok()?);
        }
        let is_meant = |(home, count, id): &&(Name, u16, TypeId)| {
            usize::from(*count) == arity && home == namespace && id.module == ModuleId::CORE
        };
        self.referenced_types(name).iter().find(is_meant).map(|(.., id)| *id)
    }

    /// A type of the core library, instantiated.
    pub fn core_type(&self, full_name: &str, args: &[Type]) -> Result<Type, MissingMember> {
        let id = self.core_type_id(full_name, args.len()).ok_or_else(|| MissingMember(full_name.to_owned()))?;
        Ok(Type::generic(id, args.iter().cloned()))
    }

    /// The first method of a type or its base classes that has a name and passes a test. Access is ignored.
    pub fn method_where(
        &self,
        ty: &Type,
        name: &str,
        test: impl Fn(&MethodDef) -> bool,
    ) -> Result<MethodRef, MissingMember> {
        let mut methods = self.class_chain(ty).flat_map(|owner| self.declared_methods(&owner, name));
        methods.find(|method| test(self.method_def(method.id))).ok_or_else(|| self.missing(ty, name))
    }

    /// The method with these parameter types, which are written as in its definition (`Type::TypeParam(0)` for `T`) or
    /// as instantiated. Ref kinds are ignored.
    pub fn method_taking(&self, ty: &Type, name: &str, params: &[Type]) -> Result<MethodRef, MissingMember> {
        let takes = |def: &MethodDef, type_args: &[Type]| {
            def.params.len() == params.len()
                && def.params.iter().zip(params).all(|(param, wanted)| param.ty.substitute(type_args, &[]) == *wanted)
        };
        self.method_where(ty, name, |def| takes(def, &[]))
            .or_else(|_| self.method_where(ty, name, |def| takes(def, ty.args())))
    }

    /// The first method with this many parameters. Accessors are methods too: `get_Length`.
    pub fn method_named(&self, ty: &Type, name: &str, param_count: usize) -> Result<MethodRef, MissingMember> {
        self.method_where(ty, name, |def| def.params.len() == param_count)
    }

    /// A field of a type or its base classes. Access is ignored.
    pub fn field_named(&self, ty: &Type, name: &str) -> Result<FieldRef, MissingMember> {
        let declared_in = |owner: Type| {
            let members = self.declared_members(owner.id()?, name);
            members.into_iter().find_map(|id| Member { id, type_args: owner.args().clone() }.as_field())
        };
        self.class_chain(ty).find_map(declared_in).ok_or_else(|| self.missing(ty, name))
    }

    fn missing(&self, ty: &Type, name: &str) -> MissingMember {
        MissingMember(format!("{}.{name}", ty.id().map_or("?", |id| &self.type_def(id).name)))
    }
}
