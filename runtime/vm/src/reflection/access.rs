//! Which members a script may reach by other means than naming them in source.

use std::iter::successors;

use claret_il::{Access, MemberId, Metadata, ModuleId, TypeId};

use crate::{Grant, Vm};

impl Vm {
    /// Scripts may reach their own private members, the host's only by grant, and the core library's never. A public
    /// member of a type that is not public counts as private.
    pub fn is_reachable(&self, member: MemberId) -> bool {
        let (owner, access) = self.declaration_of(member);
        let is_public = access == Access::Public && self.is_visible(owner);
        let is_open = || !self.unit(owner.module).is_host || self.is_granted(Grant::PrivateAccess);
        is_public || (owner.module != ModuleId::CORE && is_open())
    }

    /// Whether a type and those around it are public.
    pub(crate) fn is_visible(&self, ty: TypeId) -> bool {
        successors(Some(ty), |&ty| self.type_def(ty).enclosing).all(|ty| self.type_def(ty).access == Access::Public)
    }

    /// The type that declares a member, and the member's access. A type stands for itself.
    pub(crate) fn declaration_of(&self, member: MemberId) -> (TypeId, Access) {
        match member {
            MemberId::Type(id) => (id, self.type_def(id).access),
            MemberId::Method(id) => (self.method_def(id).owner, self.method_def(id).access),
            MemberId::Field(id) => (self.field_def(id).owner, self.field_def(id).access),
            MemberId::Property(id) => (self.property_def(id).owner, self.property_def(id).access),
            MemberId::Event(id) => (self.event_def(id).owner, self.event_def(id).access),
        }
    }
}
