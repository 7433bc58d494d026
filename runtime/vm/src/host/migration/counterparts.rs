//! Finds the type or method of a script's new version that stands for one of its old version.

use std::cell::OnceCell;

use claret_il::{MemberId, Metadata, MethodDef, MethodId, MethodRef, ModuleId, Param, Type, TypeFlags, TypeId};

use super::closures::Closures;
use crate::{Outcome, TypeHandle, Vm};

pub(super) struct Counterparts<'vm> {
    pub vm: &'vm Vm,
    pub old: ModuleId,
    pub new: ModuleId,
    /// Most reloads meet no lambda.
    closures: OnceCell<Closures>,
    native_object: once_cell::unsync::OnceCell<TypeHandle>,
}

impl<'vm> Counterparts<'vm> {
    pub fn new(vm: &'vm Vm, old: ModuleId, new: ModuleId) -> Self {
        Self { vm, old, new, closures: OnceCell::new(), native_object: Default::default() }
    }

    /// The base of the host's classes that have native state.
    pub fn native_object(&self) -> Outcome<TypeHandle> {
        let load = || self.vm.load_type(&Type::plain(self.vm.core_type("Claret", "NativeObject")?));
        Ok(*self.native_object.get_or_try_init(load)?)
    }

    /// For a closed type. One that does not mention the old version stands for itself.
    pub fn of_type(&self, ty: &Type) -> Option<Type> {
        let breaks_constraints = &mut |part: &Type| {
            let generics = part.id().map_or(&[][..], |id| &self.vm.type_def(id).generics);
            !generics.is_empty() && !self.vm.satisfies_constraints(generics, part.args(), part.args(), &[])
        };
        self.renamed(ty).filter(|new| new == ty || !new.any(breaks_constraints))
    }

    /// For an instantiated method: one of the same name and parameters, or the same lambda.
    pub fn of_method(&self, method: &MethodRef) -> Option<MethodRef> {
        let owner = self.of_type(&self.vm.owner_of(method))?;
        let id = match method.id.module == self.old {
            false => method.id,
            true if super::closures::is_nested_function(self.vm.method_def(method.id)) => {
                *self.closures().methods.get(&method.id)?
            }
            true => self.overload_like(method.id, owner.id()?)?,
        };
        let method_args: Vec<_> = method.method_args.iter().map(|ty| self.of_type(ty)).collect::<Option<_>>()?;
        let definition = self.vm.method_def(id);
        let is_valid = Some(definition.owner) == owner.id()
            && definition.generics.len() == method_args.len()
            && self.vm.satisfies_constraints(&definition.generics, &method_args, owner.args(), &method_args);
        is_valid.then(|| MethodRef {
            id,
            type_args: owner.args().clone(),
            method_args: method_args.into_iter().collect(),
        })
    }

    fn overload_like(&self, old: MethodId, owner: TypeId) -> Option<MethodId> {
        let old = self.vm.method_def(old);
        let passed = |param: &Param| param.ref_kind.apply(param.ty.clone());
        let params: Vec<_> = old.params.iter().map(|param| self.renamed(&passed(param))).collect::<Option<_>>()?;
        let is_alike = |new: &MethodDef| {
            (new.is_static(), new.generics.len()) == (old.is_static(), old.generics.len())
                && new.params.iter().map(passed).eq(params.iter().cloned())
        };
        self.vm.type_def(owner).members_named(&old.name).find_map(|member| match member {
            MemberId::Method(id) if is_alike(self.vm.method_def(id)) => Some(id),
            _ => None,
        })
    }

    /// The same type expression, with the new version's definitions.
    fn renamed(&self, ty: &Type) -> Option<Type> {
        Some(match ty {
            Type::Array(element, rank) => Type::Array(self.renamed(element)?.into(), *rank),
            Type::ByRef(target) => self.renamed(target)?.by_ref(),
            Type::Named(id, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|it| self.renamed(it)).collect::<Option<_>>()?;
                Type::generic(self.of_definition(*id)?, arguments)
            }
            Type::TypeParam(_) | Type::MethodParam(_) => ty.clone(),
        })
    }

    fn of_definition(&self, id: TypeId) -> Option<TypeId> {
        let (vm, old) = (self.vm, self.vm.type_def(id));
        let found = match old.enclosing {
            _ if id.module != self.old => return Some(id),
            // A state machine of the same name need not mean the same by its fields.
            _ if old.flags.contains(TypeFlags::SYNTHESIZED) => self.closures().classes.get(&id).copied(),
            None => vm.module(self.new).find_type(&old.namespace, &old.name, old.arity),
            Some(outer) => {
                let outer = stacker::maybe_grow(64 << 10, 1 << 20, || self.of_definition(outer))?;
                vm.type_def(outer).members_named(&old.name).find_map(|member| match member {
                    MemberId::Type(nested) if vm.type_def(nested).arity == old.arity => Some(nested),
                    _ => None,
                })
            }
        };
        found.filter(|&new| (vm.type_def(new).kind, vm.type_def(new).generics.len()) == (old.kind, old.generics.len()))
    }

    fn closures(&self) -> &Closures {
        self.closures.get_or_init(|| Closures::pair(self.vm, self.old, self.new))
    }
}
