//! Who may use a type or member.

use claret_il::*;

use super::Scope;

impl Scope<'_> {
    /// Whether code here may use a member or type. `receiver` is the type of the instance that it is reached through,
    /// which matters for protected members; it is `None` for `base.` and where there is no instance.
    pub fn is_accessible(&self, member: MemberId, receiver: Option<&Type>) -> bool {
        let access = self.member_access(member);
        let Some(owner) = self.member_owner(member) else {
            return access == Access::Public || matches!(member, MemberId::Type(id) if self.is_source(id));
        };
        let receiver = receiver.filter(|_| !self.is_static(member));
        match access {
            Access::Public => true,
            Access::Internal => self.is_source(owner),
            Access::Private => self.is_inside(owner),
            Access::Protected => self.has_protected_access(owner, receiver),
            Access::ProtectedInternal => self.is_source(owner) || self.has_protected_access(owner, receiver),
            Access::PrivateProtected => self.is_source(owner) && self.has_protected_access(owner, receiver),
        }
    }

    /// Whether this place is within a type's declaration, at any depth.
    pub fn is_inside(&self, ty: TypeId) -> bool {
        self.containers().any(|container| container == ty)
    }

    fn has_protected_access(&self, owner: TypeId, receiver: Option<&Type>) -> bool {
        self.containers().any(|container| {
            let is_own_instance = |receiver| !self.instantiations_of(receiver, container).is_empty();
            container == owner || self.inherits_definition(container, owner) && receiver.is_none_or(is_own_instance)
        })
    }
}
