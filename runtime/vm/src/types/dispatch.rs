//! Finds the method that a virtual call means for a given receiver.

use claret_il::{Implementation, MemberFlags, MemberId, Metadata, MethodRef, Type, TypeArgs, core};
use claret_jit::LoadError;

use crate::Vm;

impl Vm {
    /// The implementation of a virtual, interface or static virtual method for exactly this type.
    pub fn resolve_virtual(&self, receiver: &Type, method: &MethodRef) -> Result<MethodRef, LoadError> {
        if !self.method_def(method.id).flags.contains(MemberFlags::VIRTUAL) {
            return Ok(method.clone());
        }
        let slot = self.slot_of(method);
        let owner = self.owner_of(&slot);
        let found = match receiver {
            Type::Array(_, 1) if owner.id().is_some_and(|id| core::ARRAY_INTERFACES.contains(&id)) => {
                return self.array_method(&slot);
            }
            _ if self.is_interface(&owner) => self.find_implementation(receiver, &slot),
            _ if owner.is(core::VALUE_TYPE) && !self.is_reference_type(receiver) => {
                return self.field_wise_method(receiver, &slot);
            }
            _ => self.find_override(receiver, &slot),
        };
        let found = found.map(|found| MethodRef { method_args: method.method_args.clone(), ..found });
        found.filter(|found| self.method_def(found.id).implementation != Implementation::Abstract).ok_or_else(|| {
            let (receiver, method) = (self.names().display(receiver), self.names().method(method));
            LoadError { fault: "EntryPointNotFound", message: format!("'{receiver}' does not implement '{method}'.") }
        })
    }

    /// The method that first declared the slot of a virtual method.
    pub(crate) fn slot_of(&self, method: &MethodRef) -> MethodRef {
        let Some(slot) = &self.method_def(method.id).overrides else { return method.clone() };
        let type_args = slot.type_args.substitute(&method.type_args, &[]);
        MethodRef { id: slot.id, type_args, method_args: method.method_args.clone() }
    }

    /// The type that declares a method.
    pub fn owner_of(&self, method: &MethodRef) -> Type {
        Type::Named(self.method_def(method.id).owner, method.type_args.clone())
    }

    fn find_override(&self, receiver: &Type, slot: &MethodRef) -> Option<MethodRef> {
        let name = &self.method_def(slot.id).name;
        self.ancestry(receiver).find_map(|class| {
            let id = self.type_def(class.id()?).members_named(name).find_map(|member| {
                let MemberId::Method(id) = member else { return None };
                (self.method_def(id).overrides.as_ref().map_or(id, |overridden| overridden.id) == slot.id).then_some(id)
            })?;
            Some(MethodRef { id, type_args: class.args().clone(), method_args: TypeArgs::EMPTY })
        })
    }

    /// The nearest class that implements the method wins, and in it an exact instantiation over a variant one. Only
    /// then do the interfaces' own implementations count.
    fn find_implementation(&self, receiver: &Type, slot: &MethodRef) -> Option<MethodRef> {
        let in_class = self.ancestry(receiver).find_map(|class| {
            self.listed_implementation(&class, slot, Match::Exact)
                .or_else(|| self.listed_implementation(&class, slot, Match::Variant))
        });
        let Some(listed) = in_class else {
            return self
                .find_default(receiver, slot, Match::Exact)
                .or_else(|| self.find_default(receiver, slot, Match::Variant));
        };
        let is_virtual = self.method_def(listed.id).flags.contains(MemberFlags::VIRTUAL);
        is_virtual.then(|| self.find_override(receiver, &self.slot_of(&listed))).flatten().or(Some(listed))
    }

    fn listed_implementation(&self, ty: &Type, slot: &MethodRef, kind: Match) -> Option<MethodRef> {
        let listed = self.type_def(ty.id()?).implementations.iter().find(|listed| {
            listed.declaration.id == slot.id
                && self.matches(&self.owner_of(&listed.declaration.substitute(ty.args(), &[])), slot, kind)
        });
        listed.map(|listed| listed.implementation.substitute(ty.args(), &[]))
    }

    /// The implementation in the most specific interface.
    fn find_default(&self, receiver: &Type, slot: &MethodRef, kind: Match) -> Option<MethodRef> {
        let own = self.is_interface(receiver).then(|| receiver.clone());
        let candidates = own.into_iter().chain(self.interfaces(receiver)).filter_map(|interface| {
            let method = match self.matches(&interface, slot, kind) {
                true => MethodRef { type_args: interface.args().clone(), ..slot.clone() },
                false => self.listed_implementation(&interface, slot, kind)?,
            };
            Some((interface, method))
        });
        let extends = |next: &Type, best: &Type| self.interfaces(next).any(|base| base == *best);
        candidates.reduce(|best, next| if extends(&next.0, &best.0) { next } else { best }).map(|(_, method)| method)
    }

    fn matches(&self, interface: &Type, slot: &MethodRef, kind: Match) -> bool {
        match kind {
            Match::Exact => *interface == self.owner_of(slot),
            Match::Variant => self.is_variant_match(interface, &self.owner_of(slot)),
        }
    }

    /// An array's generic interfaces are static methods that take the array first. They are instantiated as the
    /// interface is, so that a store through a covariant view is checked.
    fn array_method(&self, slot: &MethodRef) -> Result<MethodRef, LoadError> {
        let name = match self.method_def(slot.id).name.as_str() {
            "get_Item" => "GetItem",
            "set_Item" => "SetItem",
            other => other.strip_prefix("get_").unwrap_or(other),
        };
        Ok(MethodRef { method_args: slot.type_args.clone(), ..self.core_method("System", "ArrayInterfaces", name)? })
    }
}

#[derive(Clone, Copy)]
enum Match {
    Exact,
    Variant,
}
