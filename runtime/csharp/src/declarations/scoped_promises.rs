//! Checks that an override or implementation lets no reference go further than its callers were promised.

use super::*;
use crate::flow::ref_safety::widens_scope;

impl Declarations<'_> {
    /// In .NET a span from `MemoryMarshal.CreateSpan` forgets how long its target lives. Here it remembers, so a struct
    /// that views its own fields that way lends them as if it had said `[UnscopedRef]`, and its callers are checked.
    pub(super) fn unscope_field_views(&mut self, owner: TypeId) {
        let (source, definition) = (self.source(owner), self.type_def(owner));
        let text_of = |part: &TypePart| self.sources[part.decl.span.file.index()].slice(part.decl.span);
        if definition.kind != TypeKind::Struct
            || !source.parts.iter().any(|part| text_of(part).contains("MemoryMarshal.Create"))
        {
            return;
        }
        let lends = |method: &MethodId| {
            let def = self.method_def(*method);
            !def.is_static()
                && (def.return_ref != RefKind::Value
                    || self.symbols.method_scope(ImportsId::GLOBAL, *method).is_ref_struct(&def.returns))
                && !definition.implementations.iter().any(|pair| pair.implementation.id == *method)
        };
        let lenders: Vec<_> = source.members.iter().filter_map(SourceMember::method).filter(lends).collect();
        for method in lenders {
            self.symbols.output.method_mut(method).flags |= MemberFlags::UNSCOPED_REF;
        }
    }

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
