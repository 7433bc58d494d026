//! Checks that an override or implementation lets no reference go further than its callers were promised.

use super::*;
use crate::flow::ref_safety::widens_scope;

impl Declarations<'_> {
    /// Attributes have been applied, since `[UnscopedRef]` is one.
    pub(super) fn check_scoped_promises(&mut self, owner: TypeId) {
        let (source, definition) = (self.source(owner), self.type_def(owner));
        let overrides = source.members.iter().filter_map(SourceMember::method).filter_map(|own| {
            let slot = self.method_def(own).overrides.as_ref()?;
            Some((own, self.symbols.nearest_override(slot, definition.base.as_ref()?)))
        });
        let implementations =
            definition.implementations.iter().map(|pair| (pair.implementation.id, pair.declaration.clone()));
        let is_unscoped = |method| self.method_def(method).flags.contains(MemberFlags::UNSCOPED_REF);
        for (own, promised) in overrides.chain(implementations) {
            let exposes_this = is_unscoped(own) && !is_unscoped(promised.id);
            let widens = widens_scope(&self.symbols.method_scope(ImportsId::GLOBAL, own), own, &promised);
            if exposes_this || widens {
                let member = source.members.iter().find(|member| member.method() == Some(own));
                let fault = first_fault! {
                    exposes_this => (9102, "can be [UnscopedRef] only if the member that it stands for is"),
                    widens => (8987, "must keep the 'scoped' parameters of the member that it stands for"),
                };
                self.reject_member(
                    MemberId::Method(own),
                    member.map_or(source.span, |member| member.syntax.span),
                    fault,
                );
            }
        }
    }
}
