//! A declaration must not expose a type that is less accessible than itself.

use super::*;

impl Declarations<'_> {
    pub(super) fn check_exposed_types(&self, member: &SourceMember) {
        let (result_code, param_code) = match member.id {
            MemberId::Method(id) if self.method_def(id).implementation == Implementation::DelegateInvoke => (58, 59),
            MemberId::Method(id) if self.method_def(id).name.starts_with("op_") => (56, 57),
            MemberId::Method(_) => (50, 51),
            MemberId::Property(id) if self.property_def(id).name == INDEXER => (54, 55),
            MemberId::Property(_) => (53, 53),
            MemberId::Event(_) => (7025, 7025),
            MemberId::Field(_) | MemberId::Type(_) => (52, 52),
        };
        if member.explicit.is_some() {
            return;
        }
        let span = member.syntax.span;
        self.check_exposed(
            member.id,
            &self.symbols.member_type(&Member { id: member.id, type_args: TypeArgs::EMPTY }),
            result_code,
            span,
        );
        for param in self.symbols.member_params(member.id) {
            self.check_exposed(member.id, &param.ty, param_code, span);
        }
        for bound in
            member.method().into_iter().flat_map(|id| &self.method_def(id).generics).flat_map(|param| &param.bounds)
        {
            self.check_exposed(member.id, bound, 703, span);
        }
    }

    pub(super) fn check_exposed(&self, member: MemberId, ty: &Type, code: u16, span: Span) {
        let is_file_local = |id| {
            self.symbols.is_source(id)
                && self
                    .symbols
                    .with_enclosing_types(id)
                    .any(|level| self.source(level).modifiers.contains(Modifiers::FILE))
        };
        let home = if let MemberId::Type(id) = member { Some(id) } else { self.symbols.member_owner(member) };
        if !self.symbols.facts.file_types.is_empty()
            && ty.any(&mut |part| part.id().is_some_and(is_file_local))
            && !home.is_some_and(is_file_local)
        {
            let code = if matches!(member, MemberId::Type(_)) { 9053 } else { 9051 };
            self.reject_member(member, span, Some((code, "exposes a type that is local to its file")));
        }
        let mut hidden = None;
        ty.any(&mut |part| {
            hidden = part.id().and_then(|id| {
                self.symbols.with_enclosing_types(id).find(|level| !self.is_confined_as(member, *level))
            });
            hidden.is_some()
        });
        if let Some(hidden) = hidden {
            let message = format!(
                "'{}' is less accessible than '{}', which exposes it",
                self.describe(MemberId::Type(hidden)),
                self.describe(member)
            );
            self.error(code, span, message);
        }
    }

    /// Whether a member, or a type around it, is restricted at least as much as a type's own modifiers restrict it.
    fn is_confined_as(&self, member: MemberId, ty: TypeId) -> bool {
        let TypeDef { access, enclosing: home, .. } = *self.type_def(ty);
        let levels = std::iter::successors(Some(member), |level| self.symbols.member_owner(*level).map(MemberId::Type));
        let levels = levels.map(|level| (self.symbols.member_access(level), self.symbols.member_owner(level)));
        let derives = |owner: TypeId| home.is_some_and(|home| self.symbols.inherits_definition(owner, home));
        let is_within = |owner: Option<TypeId>, test: &dyn Fn(TypeId) -> bool| {
            owner.is_some_and(|owner| self.symbols.with_enclosing_types(owner).any(test))
        };
        let stays_in_module = || {
            levels
                .clone()
                .any(|(access, _)| matches!(access, Access::Private | Access::PrivateProtected | Access::Internal))
        };
        let stays_in_family = |loosest: Access| {
            levels.clone().any(|(access, owner)| match access {
                Access::Private => is_within(owner, &derives),
                _ => {
                    (access == loosest || matches!(access, Access::Protected | Access::PrivateProtected))
                        && owner.is_some_and(derives)
                }
            })
        };
        match access {
            Access::Public => true,
            Access::Internal => stays_in_module(),
            Access::Protected => stays_in_family(Access::Protected),
            Access::ProtectedInternal => stays_in_module() || stays_in_family(Access::ProtectedInternal),
            Access::PrivateProtected => stays_in_module() && stays_in_family(Access::Protected),
            Access::Private => levels
                .clone()
                .any(|(access, owner)| access == Access::Private && is_within(owner, &|outer| Some(outer) == home)),
        }
    }
}
