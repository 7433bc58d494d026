//! Reports the use of what is marked `[Obsolete]`.

use claret_il::{Attribute, AttributeValue, Constant, MemberFlags, MemberId};

use super::Scope;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

impl Scope<'_> {
    /// What to say of a use of a member or type here. Code that is obsolete itself may use anything, and an override
    /// is used only as what it overrides.
    pub fn obsolete_use(&self, used: MemberId, span: Span) -> Option<Diagnostic> {
        let attribute = self.obsolete_marker(used)?;
        let property = self.member.and_then(|member| match member {
            MemberId::Method(accessor) => self.property_of_accessor(accessor).map(MemberId::Property),
            _ => None,
        });
        let mut users = self.member.into_iter().chain(property).chain(self.containers().map(MemberId::Type));
        if self.in_using_directive
            || self.member_flags(used).contains(MemberFlags::OVERRIDE)
            || users.any(|user| self.obsolete_marker(user).is_some())
        {
            return None;
        }
        let name = self.display_definition(used);
        let Some(AttributeValue::Constant(_, Constant::String(reason))) = attribute.arguments.first() else {
            return Some(Diagnostic::warning(612, span, format!("'{name}' is obsolete")));
        };
        let message = format!("'{name}' is obsolete: {}", String::from_utf16_lossy(reason));
        Some(match attribute.arguments.get(1) {
            Some(AttributeValue::Constant(_, Constant::Bool(true))) => Diagnostic::error(619, span, message),
            _ => Diagnostic::warning(618, span, message),
        })
    }

    fn obsolete_marker(&self, member: MemberId) -> Option<&Attribute> {
        self.find_attribute(self.member_attributes(member), "System.ObsoleteAttribute")
    }
}
