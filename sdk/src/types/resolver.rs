//! Finds the IL type that a Rust type stands for in one runtime.

use std::any::{TypeId, type_name};

use claret_il::{self as il, Access, MemberId, Metadata, MethodId, Module, ModuleId, Printer, Type, TypeFlags};
use claret_vm::Vm;

use super::ManagedType;
use super::raw::Raw;
use crate::host::{Catalog, Draft, HostFunction, HostType};
use crate::runtime::Shared;
use crate::{Error, Result};

/// Sees the core library, the host's types and, once the runtime is built, its scripts.
pub struct Resolver<'a> {
    pub(crate) vm: &'a Vm,
    pub(crate) scope: Scope<'a>,
}

pub(crate) enum Scope<'a> {
    /// The runtime is being built, so a host type is declared when it is first mentioned.
    Declaring(&'a mut Draft),
    /// Names are sought in this script before any other.
    Loaded(&'a Shared, Option<ModuleId>),
}

impl Metadata for Resolver<'_> {
    fn module(&self, id: ModuleId) -> &Module {
        match &self.scope {
            Scope::Declaring(draft) if draft.module.id == id => &draft.module,
            _ => self.vm.module(id),
        }
    }
}

impl Resolver<'_> {
    /// A `#[managed]` type.
    pub fn host_type<T: HostType + ?Sized>(&mut self) -> Result<Type> {
        match self.catalog().types.get(&TypeId::of::<T>()) {
            Some(&id) => Ok(Type::plain(id)),
            None => self.declare_type::<T>().map(Type::plain),
        }
    }

    /// A `#[managed]` free function.
    pub fn host_function<F: HostFunction>(&mut self) -> Result<MethodId> {
        match self.catalog().functions.get(&TypeId::of::<F>()) {
            Some(&id) => Ok(id),
            None => self.declare_function::<F>(),
        }
    }

    /// The type of a field, element or type argument, which must be laid out exactly as `M` is.
    pub fn stored_type<M: ManagedType>(&mut self) -> Result<Type> {
        let ty = M::resolve(self)?;
        if ty == Type::VOID {
            return Err(Error::binding("`()` is `void` in C#, which can only be a function's result"));
        }
        if M::Raw::IS_REFERENCE && self.is_value_type(&ty) {
            let name = self.display(&ty);
            return Err(Error::binding(format!("`{name}` is a struct, which Rust can hold only by itself, in a box")));
        }
        Ok(ty)
    }

    /// A type by its full name: a public one of the core library, one of the host's, or a script's.
    pub fn named_type(&mut self, path: &str, arguments: &[Type]) -> Result<Type> {
        let find = |module: &Module| find_type_in(module, path, arguments.len());
        let id = find(self.vm.module(ModuleId::CORE)).filter(|&id| self.is_public(id)).or_else(|| match self.scope {
            Scope::Declaring(_) => None,
            Scope::Loaded(shared, script) => find(self.vm.module(shared.host))
                .or_else(|| find(self.vm.module(script?)))
                .or_else(|| shared.scripts.read().iter().rev().find_map(|&(script, _)| find(self.vm.module(script)))),
        });
        let id = id.ok_or_else(|| {
            Error::binding(format!("no script defines the type `{path}`, or its `Script` has been dropped"))
        })?;
        let definition = self.type_def(id);
        if definition.flags.contains(TypeFlags::REF_STRUCT) || id == il::core::VOID {
            return Err(Error::binding(format!("no handle can refer to a `{path}`")));
        }
        // A draft's types are not loaded yet, so the virtual machine cannot be asked about them.
        let is_constrained = |it: &il::GenericParam| !it.bounds.is_empty() || it.constraints.intersects(DEMANDS);
        let fits = match self.scope {
            Scope::Declaring(_) => !definition.generics.iter().any(is_constrained),
            Scope::Loaded(..) => self.vm.satisfies_constraints(&definition.generics, arguments, arguments, &[]),
        };
        match fits {
            true => Ok(Type::generic(id, arguments.iter().cloned())),
            false => Err(Error::binding(format!("the type arguments do not meet the constraints of `{path}`"))),
        }
    }

    pub(crate) fn catalog(&self) -> &Catalog {
        match &self.scope {
            Scope::Declaring(draft) => &draft.catalog,
            Scope::Loaded(shared, _) => &shared.catalog,
        }
    }

    /// The module being declared; or else the error for a `T` that was left out of it.
    pub(crate) fn draft_for<T: ?Sized>(&mut self) -> Result<&mut Draft> {
        match &mut self.scope {
            Scope::Declaring(draft) => Ok(draft),
            Scope::Loaded(..) => {
                let name = type_name::<T>();
                Err(Error::binding(format!("`{name}` is not registered: add `.register::<{name}>()` to the builder")))
            }
        }
    }

    pub(crate) fn is_value_type(&self, ty: &Type) -> bool {
        ty.id().is_some_and(|id| self.type_def(id).is_value_type())
    }

    pub(crate) fn display(&self, ty: &Type) -> String {
        Printer::new(self).ty(ty).to_string()
    }

    /// The methods with a name that a type itself declares.
    pub(crate) fn methods_named<'a>(&'a self, owner: il::TypeId, name: &'a str) -> impl Iterator<Item = MethodId> + 'a {
        self.type_def(owner).members_named(name).filter_map(|member| match member {
            MemberId::Method(id) => Some(id),
            _ => None,
        })
    }

    /// A type of the core library, public or not.
    pub(crate) fn core_type(&self, namespace: &str, name: &str) -> Result<il::TypeId> {
        Ok(self.vm.core_type(namespace, name)?)
    }

    fn is_public(&self, id: il::TypeId) -> bool {
        let definition = self.type_def(id);
        definition.access == Access::Public && definition.enclosing.is_none_or(|outer| self.is_public(outer))
    }
}

const DEMANDS: il::Constraints = il::Constraints::ALLOWS_REF_STRUCT.complement();

/// Finds `Namespace.Outer.Inner`, where the types around it and the type itself have `arity` parameters in all.
pub(crate) fn find_type_in(module: &Module, path: &str, arity: usize) -> Option<il::TypeId> {
    let (outer, name) = path.rsplit_once('.').unwrap_or(("", path));
    module.find_type(outer, name, u16::try_from(arity).ok()?).or_else(|| {
        let enclosing = (0..=arity).filter(|_| !outer.is_empty()).filter_map(|some| find_type_in(module, outer, some));
        enclosing.flat_map(|id| module.types.get(id.index).members_named(name)).find_map(|member| match member {
            MemberId::Type(id) if module.types.get(id.index).generics.len() == arity => Some(id),
            _ => None,
        })
    })
}
