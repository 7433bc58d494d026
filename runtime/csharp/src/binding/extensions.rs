//! What a name after a dot means when the type has no such member: an extension, or a near miss of one.

use claret_il::ExtensionMember;

use super::calls::{Demands, Extended, Target, Unresolved};
use super::*;
use crate::symbols::nearest_name;

impl<'a> Binder<'a> {
    /// An extension property, or the group of extension methods, for a group that has no methods of its own.
    pub(super) fn bind_extension(
        &mut self,
        group: MethodGroup,
        is_invoked: bool,
    ) -> Result<Operand<'a>, Box<MethodGroup>> {
        let Some((ty, extended)) = group.extended() else { return Err(Box::new(group)) };
        let (usable, misused): (Vec<&ExtensionMember>, Vec<_>) =
            (self.scope.lookup_extensions(&group.name.name).into_iter().flatten())
                .partition(|extension| extension.is_static == (extended == Extended::Type));
        let is_method = |extension: &&ExtensionMember| matches!(extension.member, MemberId::Method(_));
        if !usable.iter().all(is_method)
            && let Some(property) = self.bind_extension_property(&group, is_invoked)
        {
            return Ok(property.into());
        }
        // A call says why a method does not fit its receiver; elsewhere such a method is simply not a member.
        if usable.into_iter().filter(is_method).any(|method| is_invoked || self.extends(method, ty)) {
            return Ok(Operand::Group(Box::new(group)));
        }
        let Some(misused) = misused.into_iter().find(|extension| self.extends(extension, ty)) else {
            return Err(Box::new(group));
        };
        let (code, need) = if misused.is_static { (176, "its type, not an instance") } else { (120, "an instance") };
        let message = format!("the extension '{}' is reached through {need}", group.name.name);
        Ok(self.fail(code, group.name.span, message).into())
    }

    fn extends(&mut self, extension: &'a ExtensionMember, ty: &Type) -> bool {
        let receiver = Operand::of_type(ty.clone(), Span::default()).into();
        self.extension_candidate(extension).is_some_and(|candidate| self.fit_receiver(&candidate, &receiver).is_some())
    }

    fn bind_extension_property(&mut self, group: &MethodGroup, is_invoked: bool) -> Option<Expr> {
        let ((ty, extended), span) = (group.extended().filter(|_| group.type_args.is_empty())?, group.span);
        let (name, stand_in) = (&group.name, [Operand::of_type(ty.clone(), span).into()]);
        let chosen = match self.resolve_extension(&name.name, extended, false, &stand_in, Demands::default()) {
            Ok(chosen) if is_invoked && !self.symbols.is_delegate(&self.candidate_result(&chosen.candidate).0) => {
                return None;
            }
            Ok(chosen) => chosen,
            Err(Unresolved::Mismatches(_)) => return None,
            Err(Unresolved::Ambiguous(_)) => {
                let message = format!("more than one extension property is named '{}'", name.name);
                return Some(self.fail(9339, name.span, message));
            }
        };
        let Target::Member(member @ MemberId::Property(property)) = chosen.candidate.target else { return None };
        let instantiate = |id| MethodRef { method_args: chosen.candidate.method_args.clone(), ..MethodRef::plain(id) };
        let [getter, setter] = self.symbols.member_methods(member).map(|accessor| accessor.map(instantiate));
        let arguments = match extended {
            Extended::Type => Vec::new(),
            Extended::Value => {
                let args = vec![self.receiver_value(group.receiver.clone(), span).into()];
                self.pass_arguments(&chosen, Receiver::None, args, span).arguments
            }
        };
        let access = PropertyAccess { receiver: Receiver::None, arguments, property, getter, setter };
        Some(Expr::new(ExprKind::Property(Box::new(access)), self.candidate_result(&chosen.candidate).0, span))
    }

    /// The accessors and operators of extension blocks can be called by name, which says whose are meant.
    pub(super) fn extension_methods_named(&self, class: &Type, name: &str) -> Option<Vec<MethodRef>> {
        let extensions = &self.symbols.type_def(class.id()?).extensions;
        let methods = extensions.iter().flat_map(|extension| self.symbols.member_methods(extension.member)).flatten();
        let is_meant = |id: &MethodId| {
            self.symbols.method_def(*id).name == name && self.scope.is_accessible(MemberId::Method(*id), None)
        };
        Some(methods.filter(is_meant).map(MethodRef::plain).collect::<Vec<_>>()).filter(|methods| !methods.is_empty())
    }

    /// Advice for a missing member: the namespace of an extension with its name, or an extension with a near name.
    pub(super) fn extension_help(&mut self, ty: &Type, name: &Name, is_static: bool) -> Option<String> {
        let symbols = self.symbols;
        let classes =
            symbols.modules().filter(|_| self.scope.may_search_for_advice()).flat_map(|module| &module.extension_types);
        let all = classes
            .flat_map(|(home, id)| symbols.type_def(*id).extensions.iter().map(move |extension| (home, extension)));
        let is_near =
            |extension: &ExtensionMember| extension.name == *name || nearest_name(name, [&extension.name]).is_some();
        let mut near: Vec<_> =
            all.filter(|(_, extension)| extension.is_static == is_static && is_near(extension)).collect();
        near.retain(|(_, extension)| self.scope.is_accessible(extension.member, None) && self.extends(extension, ty));
        if let Some((home, _)) = near.iter().find(|(_, extension)| extension.name == *name) {
            return self
                .scope
                .visible_namespaces()
                .all(|visible| visible != *home)
                .then(|| format!("add 'using {home};'"));
        }
        let own = self.scope.suggest_member(ty, name);
        let best = nearest_name(name, own.iter().chain(near.iter().map(|(_, extension)| &extension.name)))?;
        Some(format!("did you mean '{best}'?"))
    }
}
