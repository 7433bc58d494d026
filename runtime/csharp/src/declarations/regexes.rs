//! Completes the partial members that `[GeneratedRegex]` marks, as .NET's source generator would.

use super::members::Site;
use super::*;
use crate::syntax::MemberKind;

impl Site<'_, '_> {
    /// Attributes are bound after members are declared, so this goes by the name as it is written.
    pub fn is_generated_regex(&self) -> bool {
        let is_marker = |attribute: &syntax::Attribute| {
            attributes::last_identifier(&attribute.name)
                .is_some_and(|name| matches!(name.name.as_str(), "GeneratedRegex" | "GeneratedRegexAttribute"))
        };
        let lacks_code = match &self.member.kind {
            MemberKind::Method(decl) => decl.body.is_none() && decl.parameters.is_empty(),
            MemberKind::Property(decl) => matches!(&decl.accessors[..], [getter] if getter.body.is_none()),
            _ => false,
        };
        self.member.modifiers.contains(Modifiers::PARTIAL) && lacks_code && self.member.attributes.iter().any(is_marker)
    }
}

impl<'a> Declarations<'a> {
    /// The code of such a member, whose type is `ty`, with the static field that keeps its one instance.
    pub(super) fn generate_regex(&mut self, site: Site, name: &Ident, ty: &Type) -> Code<'a> {
        if !self.symbols.is_named(ty, "System.Text.RegularExpressions.Regex") && !is_error(ty) {
            self.error(8795, name.span, format!("'{}' must give a 'Regex' for its code to be generated", name.name));
        }
        Code::Synthesized(Synthesized::Regex(self.add_hidden_field(
            site.owner,
            &name.name,
            ty.clone(),
            MemberFlags::STATIC,
        )))
    }
}
