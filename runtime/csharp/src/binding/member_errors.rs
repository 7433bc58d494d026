//! What is said of a member that is missing, hidden or obsolete.

use super::*;

impl Binder<'_> {
    /// Reports a name for which neither a member nor an extension was found.
    pub(super) fn report_missing_member(&mut self, group: &MethodGroup) {
        let options = LookupOptions { arity: group.type_args.len(), invoked: true, ..LookupOptions::default() };
        let miss = group
            .extended()
            .map_or(Lookup::NotFound, |(ty, _)| self.scope.lookup_member(ty, &group.name.name, options));
        self.report_lookup(miss, &group.receiver, &group.name);
    }

    pub(super) fn report_lookup(&mut self, miss: Lookup, receiver: &GroupReceiver, Ident { name, span }: &Ident) {
        let shown = |member: &Member| self.scope.display_member(member);
        let (code, message) = match &miss {
            Lookup::Ambiguous(first, second) => {
                (229, format!("'{name}' may mean '{}' or '{}'", shown(first), shown(second)))
            }
            Lookup::Inaccessible(member) if self.scope.is_accessible(member.id, None) => (
                1540,
                format!(
                    "'{}' is protected: here it can be reached only through this type or one derived from it",
                    shown(member)
                ),
            ),
            Lookup::Inaccessible(member) => (122, format!("'{}' is not accessible here", shown(member))),
            Lookup::WrongArity(member) => match (member.id, self.symbols.member_arity(member.id)) {
                (MemberId::Method(_) | MemberId::Type(_), 0) => {
                    (308, format!("'{name}' is not generic, and takes no type arguments"))
                }
                (_, 0) => (307, format!("'{name}' cannot take type arguments")),
                (_, arity) => (305, format!("'{name}' takes {arity} type argument(s)")),
            },
            Lookup::NotInvocable(member) => {
                (1955, format!("'{}' is not a method, and cannot be called", shown(member)))
            }
            Lookup::SpecialName(member) => {
                (571, format!("'{}' is an accessor or operator, and cannot be called by name", shown(member)))
            }
            _ => return self.report_no_member(receiver, name, *span),
        };
        self.error(code, *span, message);
    }

    pub(super) fn check_obsolete(&mut self, member: MemberId, span: Span) {
        self.diagnostics.extend(self.scope.obsolete_use(member, span));
    }

    fn report_no_member(&mut self, receiver: &GroupReceiver, name: &Name, span: Span) {
        let (code, ty) = match receiver {
            GroupReceiver::Type(ty) if self.scope.type_param(ty).is_some() => (704, ty),
            GroupReceiver::Type(ty) | GroupReceiver::Value(Expr { kind: ExprKind::Base, ty, .. }) => (117, ty),
            GroupReceiver::Value(Expr { ty, .. }) | GroupReceiver::TypeOrValue(ty, _) => (1061, ty),
            GroupReceiver::Implicit(_) => (103, &ERROR_TYPE),
        };
        let help = self.extension_help(ty, name, code != 1061).or_else(|| self.scope.member_name_help(ty, name));
        let error = Diagnostic::error(code, span, format!("'{}' has no member named '{name}'", self.display(ty)));
        self.diagnostics.push(Diagnostic { help, ..error });
    }
}
