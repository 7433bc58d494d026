//! Chooses a method of a group, or failing that an extension, and works out what it is called on.

use claret_il::ExtensionMember;

use super::*;
use crate::binding::conversions::span_element;

impl MethodGroup {
    pub fn new(receiver: GroupReceiver, name: Ident, methods: Vec<MethodRef>, span: Span) -> Self {
        Self { name, type_args: Vec::new(), receiver, methods, local_function: None, span }
    }

    /// The type that extensions of this group would extend, and how.
    pub fn extended(&self) -> Option<(&Type, Extended)> {
        match &self.receiver {
            GroupReceiver::Value(value) if !matches!(value.kind, ExprKind::Base) => Some((&value.ty, Extended::Value)),
            GroupReceiver::TypeOrValue(ty, _) => Some((ty, Extended::Value)),
            GroupReceiver::Type(ty) => Some((ty, Extended::Type)),
            _ => None,
        }
    }
}

impl<'a> Binder<'a> {
    /// The group's own methods, without extensions.
    pub fn group_candidates(&self, group: &MethodGroup) -> Vec<Candidate<'a>> {
        let methods = group.methods.iter().map(|method| self.member_candidate(method.into()));
        methods.chain(group.local_function.map(|id| self.local_candidate(id))).collect()
    }

    /// Resolves a call. If an extension is chosen, the first of its arguments is a stand-in for the receiver.
    pub fn resolve_group(
        &mut self,
        group: &MethodGroup,
        args: &mut Vec<Arg<'a>>,
        demands: Demands,
        tries_extensions: bool,
    ) -> Result<Applicable<'a>, Unresolved<'a>> {
        let is_static = match &group.receiver {
            GroupReceiver::Value(_) => Some(false),
            GroupReceiver::Implicit(Some(ty)) if self.has_implicit_this(ty) => None,
            GroupReceiver::TypeOrValue(..) => None,
            GroupReceiver::Implicit(_) | GroupReceiver::Type(_) => Some(true),
        };
        let demands = Demands { type_args: &group.type_args, is_static, ..demands };
        let mut candidates = self.group_candidates(group);
        if let GroupReceiver::Value(Expr { ty, .. })
        | GroupReceiver::Implicit(Some(ty))
        | GroupReceiver::TypeOrValue(ty, _) = &group.receiver
        {
            candidates.iter_mut().for_each(|candidate| self.adopt_override_params(candidate, ty));
        }
        let own = match self.resolve(candidates, args, demands) {
            Err(Unresolved::Mismatches(own)) if tries_extensions => own,
            decided => return decided,
        };
        let Some((ty, extended)) = group.extended() else { return Err(Unresolved::Mismatches(own)) };
        args.insert(0, Operand::of_type(ty.clone(), group.span).into());
        let others = match self.resolve_extension(&group.name.name, extended, true, args, demands) {
            Err(Unresolved::Mismatches(others)) => others,
            decided => return decided,
        };
        let closest = |all: &[(Candidate, Mismatch)]| {
            all.iter().map(|(_, mismatch)| mismatch.distance()).min().unwrap_or(u8::MAX)
        };
        let fits_receiver = others.iter().any(|(_, mismatch)| !matches!(mismatch, Mismatch::Argument(0, ..)));
        if own.is_empty() || fits_receiver && closest(&others) < closest(&own) {
            return Err(Unresolved::Mismatches(others));
        }
        args.remove(0);
        Err(Unresolved::Mismatches(own))
    }

    /// Names and defaults come from the most derived override. Its types are in other terms, so those stay.
    pub fn adopt_override_params(&self, candidate: &mut Candidate<'a>, class: &Type) {
        let Target::Member(member) = candidate.target else { return };
        let first = self.symbols.member_methods(member).into_iter().flatten().next();
        let is_virtual = |id: &MethodId| self.symbols.method_def(*id).flags.contains(MemberFlags::VIRTUAL);
        let Some(id) = first.filter(|id| !candidate.params.is_empty() && is_virtual(id)) else { return };
        let method = MethodRef { type_args: candidate.type_args.clone(), ..MethodRef::plain(id) };
        let nearest = self.symbols.nearest_override(&method, &self.scope.effective_class(class));
        if nearest.id != method.id {
            for (param, newer) in candidate.params.to_mut().iter_mut().zip(&self.symbols.method_def(nearest.id).params)
            {
                let default = newer.default.clone().filter(|_| !param.flags.contains(ParamFlags::PARAMS));
                *param = Param { ty: param.ty.clone(), flags: param.flags, default, ..newer.clone() };
            }
        }
    }

    /// Resolves among extension methods or properties, from the nearest scope. `args` starts with the receiver.
    pub fn resolve_extension(
        &mut self,
        name: &str,
        extended: Extended,
        wants_method: bool,
        args: &[Arg<'a>],
        demands: Demands,
    ) -> Result<Applicable<'a>, Unresolved<'a>> {
        let mut mismatches = Vec::new();
        for extensions in self.scope.lookup_extensions(name) {
            let mut is_foreign = self.foreign_generics(args[0].value.ty());
            let is_wanted = |extension: &&ExtensionMember| {
                extension.is_static == (extended == Extended::Type)
                    && matches!(extension.member, MemberId::Method(_)) == wants_method
                    && !is_foreign(&extension.receiver)
            };
            let candidates = extensions
                .into_iter()
                .filter(is_wanted)
                .filter_map(|extension| self.extension_candidate(extension))
                .collect();
            drop(is_foreign);
            match self.resolve(candidates, args, demands) {
                Err(Unresolved::Mismatches(more)) => mismatches.extend(more),
                decided => return decided,
            }
        }
        mismatches.retain(|(candidate, _)| self.may_extend(candidate, &args[0]));
        Err(Unresolved::Mismatches(mismatches))
    }

    /// Tells whether a receiver is no instantiation of a generic type that is extended, which spares inference.
    /// Overloads mostly extend one type, so the last answer is kept.
    fn foreign_generics<'f>(&'f self, receiver: Option<&'f Type>) -> impl FnMut(&Type) -> bool + 'f {
        let mut last = None;
        move |extended| {
            let definition = extended.id().filter(|_| extended.is_open() && span_element(extended).is_none());
            let Some((receiver, id)) = receiver.zip(definition) else { return false };
            last.take_if(|(asked, _)| *asked != id);
            last.get_or_insert_with(|| (id, self.scope.instantiations_of(receiver, id).is_empty())).1
        }
    }

    /// Whether a failed extension is worth a message: it is, unless nothing can be inferred from the receiver.
    fn may_extend(&mut self, candidate: &Candidate<'a>, receiver: &Arg<'a>) -> bool {
        !candidate.params[0].ty.is_open() || self.fit_receiver(candidate, receiver).is_some()
    }

    /// An extension with the type arguments that its receiver alone gives, if it can take that receiver.
    pub fn fit_receiver(&mut self, candidate: &Candidate<'a>, receiver: &Arg<'a>) -> Option<Applicable<'a>> {
        let first = &candidate.params[0];
        let is_given = |position: &u16| first.ty.any(&mut |part| *part == Type::MethodParam(*position));
        let given: Vec<u16> = (0..candidate.generics.len() as u16).filter(is_given).collect();
        let renumbered: Vec<Type> = (0..candidate.generics.len() as u16)
            .map(|position| {
                given
                    .iter()
                    .position(|other| *other == position)
                    .map_or(ERROR_TYPE, |index| Type::MethodParam(index as u16))
            })
            .collect();
        let params = vec![Param { ty: first.ty.substitute(&[], &renumbered), ..first.clone() }].into();
        let unconstrained =
            GenericParam { constraints: claret_il::Constraints::ALLOWS_REF_STRUCT, ..GenericParam::default() };
        let partial = Candidate { params, generics: vec![unconstrained; given.len()].into(), ..candidate.clone() };
        self.try_candidate(&partial, std::slice::from_ref(receiver), Demands::default()).ok()
    }

    /// A static extension has a made-up first parameter, so that the extended type takes part in inference.
    pub fn extension_candidate(&self, extension: &'a ExtensionMember) -> Option<Candidate<'a>> {
        let method = self.symbols.member_methods(extension.member).into_iter().flatten().next()?;
        let mut candidate = self.member_candidate(Member { id: MemberId::Method(method), type_args: TypeArgs::EMPTY });
        if extension.is_static {
            candidate.params.to_mut().insert(0, Param::new("", extension.receiver.clone()));
        }
        if matches!(extension.member, MemberId::Property(_)) {
            candidate.params.to_mut().truncate(1);
        }
        let extends = Some(if extension.is_static { Extended::Type } else { Extended::Value });
        Some(Candidate { target: Target::Member(extension.member), extends, ..candidate })
            .filter(|candidate| !candidate.params.is_empty())
    }

    /// What a member is reached through, now that it is known whether it is static.
    pub fn receiver_for(&mut self, receiver: GroupReceiver, member: MemberId, span: Span) -> Option<Receiver> {
        let is_static = self.symbols.is_static(member);
        let is_unchecked = self.context.within.contains(Within::NAMEOF);
        Some(match (receiver, is_static) {
            (GroupReceiver::Type(ty) | GroupReceiver::TypeOrValue(ty, _), true)
                if self.scope.type_param(&ty).is_some() =>
            {
                if !self.symbols.member_flags(member).contains(MemberFlags::VIRTUAL) {
                    self.error(
                        704,
                        span,
                        format!(
                            "only static virtual members can be reached through the type parameter '{}'",
                            self.display(&ty)
                        ),
                    );
                }
                Receiver::Constrained(ty)
            }
            (GroupReceiver::Type(_) | GroupReceiver::TypeOrValue(..) | GroupReceiver::Implicit(_), true) => {
                if self.symbols.member_flags(member).contains(MemberFlags::VIRTUAL) && !is_unchecked {
                    self.error(
                        8926,
                        span,
                        "a static virtual member of an interface can be reached only through a type parameter",
                    );
                }
                Receiver::None
            }
            (GroupReceiver::Type(ty), false) if self.scope.type_param(&ty).is_some() && !is_unchecked => {
                self.error(
                    704,
                    span,
                    format!("'{}' is a type parameter, so only static virtual members follow it", self.display(&ty)),
                );
                return None;
            }
            (GroupReceiver::Value(value), false) => Receiver::Value(value),
            (receiver @ GroupReceiver::TypeOrValue(..), false) => Receiver::Value(self.receiver_value(receiver, span)),
            _ if is_unchecked => Receiver::None,
            (GroupReceiver::Implicit(Some(ty)), false) if self.has_implicit_this(&ty) => {
                Receiver::Value(self.bind_this(span))
            }
            _ => {
                self.report_staticness(member, span);
                return None;
            }
        })
    }

    /// The value before the dot, for a member that needs one.
    pub fn receiver_value(&mut self, receiver: GroupReceiver, span: Span) -> Expr {
        match receiver {
            GroupReceiver::Value(value) => value,
            GroupReceiver::TypeOrValue(_, value) => value.unwrap_or_else(|diagnostics| {
                self.diagnostics.extend(diagnostics);
                error_expr(span)
            }),
            GroupReceiver::Type(ty) => Expr::new(ExprKind::Default, ty, span),
            GroupReceiver::Implicit(_) => error_expr(span),
        }
    }

    pub fn report_staticness(&mut self, member: MemberId, span: Span) {
        let name = self.scope.display_definition(member);
        match self.context.place {
            _ if self.symbols.is_static(member) => {
                self.error(176, span, format!("'{name}' is static: reach it through its type, not an instance"))
            }
            Place::Initializer => {
                self.error(236, span, format!("an initializer cannot use the instance member '{name}'"))
            }
            _ => self.error(120, span, format!("'{name}' is not static, so it needs an instance")),
        }
    }

    /// The method that a call on a receiver names: the nearest override, which may have a more derived result.
    pub fn method_on(&mut self, receiver: &Receiver, method: MethodRef, span: Span) -> MethodRef {
        let Receiver::Value(value) = receiver else { return method };
        let method = self.symbols.nearest_override(&method, &self.scope.effective_class(&value.ty));
        if self.scope.is_ref_struct(&value.ty) && self.symbols.is_class(&self.symbols.method_owner(&method)) {
            self.error(
                29,
                span,
                format!(
                    "calling '{}' would box the ref struct '{}'",
                    self.scope.display_method(&method),
                    self.display(&value.ty)
                ),
            );
        }
        if matches!(value.kind, ExprKind::Base)
            && self.symbols.method_def(method.id).flags.contains(MemberFlags::ABSTRACT)
        {
            self.error(
                205,
                span,
                format!("'{}' is abstract, so 'base' has no code for it", self.scope.display_method(&method)),
            );
        }
        method
    }
}
