//! Which members a script may reach by other means than naming them in source.

use std::iter::successors;

use claret_il::{Access, FieldId, MemberFlags, MemberId, Metadata, ModuleId, TypeFlags, TypeId};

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

    /// Whether a field that is reachable may also be written. Compiled code relies on static read-only fields and on
    /// the compiler's caches, and the core library and the host on all their read-only fields.
    pub fn is_settable(&self, field: FieldId) -> bool {
        let definition = self.field_def(field);
        let is_readonly = definition.flags.contains(MemberFlags::READONLY) || definition.constant.is_some();
        match definition.is_static() {
            true => !is_readonly && !self.type_def(definition.owner).flags.contains(TypeFlags::SYNTHESIZED),
            false => !is_readonly || self.is_script(field.module),
        }
    }

    pub(crate) fn is_script(&self, module: ModuleId) -> bool {
        module != ModuleId::CORE && !self.unit(module).is_host
    }

    /// Whether a type and those around it are public.
    pub(crate) fn is_visible(&self, ty: TypeId) -> bool {
        successors(Some(ty), |&ty| self.type_def(ty).enclosing).all(|ty| self.type_def(ty).access == Access::Public)
    }

    /// The type that declares a member, and the member's access. A type stands for itself.
    pub fn declaration_of(&self, member: MemberId) -> (TypeId, Access) {
        match member {
            MemberId::Type(id) => (id, self.type_def(id).access),
            MemberId::Method(id) => (self.method_def(id).owner, self.method_def(id).access),
            MemberId::Field(id) => (self.field_def(id).owner, self.field_def(id).access),
            MemberId::Property(id) => (self.property_def(id).owner, self.property_def(id).access),
            MemberId::Event(id) => (self.event_def(id).owner, self.event_def(id).access),
        }
    }
}
