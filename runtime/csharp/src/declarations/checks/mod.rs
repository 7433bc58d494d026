//! The rules on declarations that can be checked only when all of them have been made.

mod accessibility;
mod advice;
mod conflicts;
mod headers;
mod layout;
mod member_rules;
mod operators;
mod variance;

use super::*;

impl Declarations<'_> {
    pub(super) fn check(&self) {
        self.check_imported_types();
        for ty in self.types.iter().take_while(|_| self.is_affordable()) {
            self.check_header(ty);
            self.check_conflicts(ty);
            self.check_operator_pairs(ty);
            self.advise_on_type(ty);
            for member in ty.members.iter().filter(|member| !self.symbols.is_accessor(member.id)) {
                if !self.symbols.member_flags(member.id).contains(MemberFlags::SYNTHESIZED) && self.is_affordable() {
                    let scope = self.member_scope(member);
                    self.check_member(ty, member, &scope);
                    self.check_exposed_types(member);
                    self.advise_on_member(member);
                    self.check_member_variance(member, &scope);
                }
            }
        }
    }
}
