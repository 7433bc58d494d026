//! Finds what each member overrides or hides.

use super::signatures::RefMatch;
use super::*;

impl Declarations<'_> {
    /// The type's base classes have had their turn.
    pub(super) fn resolve_overrides(&mut self, owner: TypeId) {
        for index in 0..self.source(owner).members.len() {
            let SourceMember { id, syntax, .. } = self.source(owner).members[index];
            let flags = self.symbols.member_flags(id);
            if self.symbols.is_accessor(id) || self.source(owner).members[index].receiver.is_some() {
                continue;
            } else if !flags.contains(MemberFlags::OVERRIDE) {
                self.check_hiding(id, syntax);
            } else if let Some(overridden) = self.find_overridden(id, syntax.span) {
                self.inherit_constraints(id, &overridden);
                self.check_override(&self.source(owner).members[index], &overridden);
                self.link_accessors(id, &overridden, syntax.span);
            }
        }
        for (_, member) in &self.type_def(owner).members {
            if let MemberId::Type(nested) = *member {
                let source = self.source(nested);
                self.check_hiding(*member, MemberSyntax { modifiers: source.modifiers, ..source.implied_syntax() });
            }
        }
        self.check_abstract_members_are_overridden(owner);
    }

    /// The nearest accessible member of a base type whose place a member would take.
    fn find_hidden(&self, id: MemberId) -> Option<Member> {
        let (owner, member) = (self.symbols.member_owner(id)?, self.self_member(id));
        let scope = self.type_scope(owner);
        let has_signature = |id| matches!(id, MemberId::Method(_)) || self.symbols.member_name(id) == INDEXER;
        let is_interface = self.type_def(owner).kind == TypeKind::Interface;
        let is_finalizer =
            scope.member_name(id) == "Finalize" && scope.member_flags(id).contains(MemberFlags::OVERRIDE);
        let mut bases =
            scope.searched_types(&scope.self_type(owner)).skip(1).filter(|base| !is_interface || *base != Type::OBJECT);
        bases.find_map(|base| {
            let namesakes = scope.declared_members(base.id()?, scope.member_name(id)).into_iter();
            let is_rival = |other: &MemberId| !is_finalizer || matches!(other, MemberId::Method(_));
            let visible = namesakes
                .filter(|other| scope.is_accessible(*other, None) && !scope.is_accessor(*other))
                .filter(is_rival);
            visible.map(|id| Member { id, type_args: base.args().clone() }).find(|other| {
                let is_either_a_method = matches!(id, MemberId::Method(_)) || matches!(other.id, MemberId::Method(_));
                if has_signature(id) && has_signature(other.id) {
                    self.same_parameters(&member, other, RefMatch::Exact)
                } else {
                    scope.member_arity(id) == scope.member_arity(other.id)
                        || is_either_a_method && scope.member_arity(other.id) == 0
                }
            })
        })
    }

    fn check_hiding(&self, id: MemberId, syntax: MemberSyntax) {
        let exempt = MemberFlags::SPECIAL_NAME | MemberFlags::EXPLICIT_IMPLEMENTATION | MemberFlags::SYNTHESIZED;
        let is_in_enum =
            self.symbols.member_owner(id).is_some_and(|owner| matches!(self.type_def(owner).kind, TypeKind::Enum(_)));
        if self.symbols.member_flags(id).intersects(exempt) || is_in_enum {
            return;
        }
        let is_finalize = self.symbols.member_name(id) == "Finalize";
        let says_new = syntax.modifiers.contains(Modifiers::NEW);
        let warn = |code, problem: &str| self.warn_if(true, code, id, syntax.span, problem);
        let Some(hidden) = self.find_hidden(id) else {
            return if says_new {
                warn(109, "hides nothing, so it needs no 'new'")
            };
        };
        let (flags, name) = (self.symbols.member_flags(hidden.id), self.describe(hidden.id));
        let is_of_class = self.symbols.is_class(&self.symbols.declaring_type(&hidden));
        let is_in_abstract =
            self.symbols.member_owner(id).is_some_and(|owner| self.type_def(owner).flags.contains(TypeFlags::ABSTRACT));
        let hides_abstract = flags.contains(MemberFlags::ABSTRACT)
            && is_of_class
            && is_in_abstract
            && self.symbols.member_access(id) != Access::Private;
        let fault = first_fault! {
            hides_abstract => (533, "hides an abstract member that it inherits"),
            flags.contains(MemberFlags::REQUIRED) => (9031, "hides a required member that it inherits"),
        };
        self.reject_member(id, syntax.span, fault);
        match (says_new, flags.contains(MemberFlags::VIRTUAL) && is_of_class) {
            _ if is_finalize => {}
            (true, _) => {}
            (false, true) => warn(114, &format!("hides '{name}'; say 'override' or 'new'")),
            (false, false) => warn(108, &format!("hides '{name}'; say 'new' if that is meant")),
        }
    }

    fn find_overridden(&self, id: MemberId, span: Span) -> Option<Member> {
        let Some(hidden) = self.find_hidden(id) else {
            let is_in_error = self.symbols.member_params(id).iter().any(|param| is_error(&param.ty));
            self.reject_member(id, span, (!is_in_error).then_some((115, "has nothing to override")));
            return None;
        };
        let flags = self.symbols.member_flags(hidden.id);
        let other_kind = match id {
            MemberId::Method(_) => 505,
            MemberId::Property(_) => 544,
            _ => 72,
        };
        let (code, reason) = match () {
            _ if std::mem::discriminant(&id) != std::mem::discriminant(&hidden.id) => {
                (other_kind, "another kind of member")
            }
            _ if !flags.contains(MemberFlags::VIRTUAL) => (506, "not virtual, abstract or an override"),
            _ if flags.contains(MemberFlags::SEALED) => (239, "sealed"),
            _ if self.has_twin(&hidden) => (462, "one of two members that have this signature here"),
            _ => return Some(hidden),
        };
        self.error(
            code,
            span,
            format!("'{}' cannot override '{}', which is {reason}", self.describe(id), self.describe(hidden.id)),
        );
        None
    }

    /// Whether type arguments give another virtual member of a member's type its signature.
    fn has_twin(&self, member: &Member) -> bool {
        let is_twin = |other: &Member| {
            other.id != member.id
                && self.symbols.member_flags(other.id).contains(MemberFlags::VIRTUAL)
                && self.same_parameters(member, other, RefMatch::Exact)
        };
        let owner = self.symbols.declaring_type(member);
        !owner.args().is_empty()
            && self.namesakes(&owner, self.symbols.member_name(member.id), member.id).iter().any(is_twin)
    }

    /// Gives an override or explicit implementation the constraints of the method that it stands for.
    pub(super) fn inherit_constraints(&mut self, id: MemberId, from: &Member) {
        let (MemberId::Method(method), MemberId::Method(original)) = (id, from.id) else { return };
        let inherited = self.instantiated_generics(original, from);
        for (own, inherited) in self.symbols.output.method_mut(method).generics.iter_mut().zip(inherited) {
            (own.constraints, own.bounds) = (inherited.constraints, inherited.bounds);
        }
    }

    pub(super) fn instantiated_generics(&self, method: MethodId, through: &Member) -> Vec<GenericParam> {
        let instantiate = |param: &GenericParam| GenericParam {
            bounds: param.bounds.iter().map(|bound| through.instantiate(bound)).collect(),
            ..param.clone()
        };
        self.method_def(method).generics.iter().map(instantiate).collect()
    }

    /// The access that an override in this module must have.
    fn overriding_access(&self, overridden: MemberId) -> Access {
        let is_local = self.symbols.member_owner(overridden).is_some_and(|owner| self.symbols.is_source(owner));
        match self.symbols.member_access(overridden) {
            Access::ProtectedInternal if !is_local => Access::Protected,
            access => access,
        }
    }

    fn check_override(&self, source: &SourceMember, overridden: &Member) {
        let (id, scope) = (source.id, self.member_scope(source));
        let (ours, theirs) = (scope.member_type(&self.self_member(id)), scope.member_type(overridden));
        let has_setter = scope.member_methods(id)[1].is_some();
        let may_narrow = !has_setter && self.result_ref(id) == RefKind::Value;
        // A property that was narrowed on the way still has the setter of the wider type.
        let [_, setter] = self.effective_methods(overridden);
        let taken = setter.and_then(|setter| Some(setter.instantiate(&self.method_def(setter.id).params.last()?.ty)));
        let narrows_setter = has_setter && taken.is_some_and(|taken| taken != theirs);
        let fits = ours == theirs
            || may_narrow && scope.is_reference_subtype(&ours, &theirs)
            || is_error(&ours)
            || is_error(&theirs);
        let other_type = if source.method().is_some() { 508 } else { 1715 };
        let is_required = |id| scope.member_flags(id).contains(MemberFlags::REQUIRED);
        let is_finalizer = scope.member_name(id) == "Finalize"
            && scope.member_params(id).is_empty()
            && source.syntax.modifiers.contains(Modifiers::OVERRIDE);
        let fault = first_fault! {
            is_finalizer => (249, "cannot be overridden by name; write a finalizer"),
            scope.member_access(id) != self.overriding_access(overridden.id)
                => (507, "must have the access of the member that it overrides"),
            self.result_ref(id) != self.result_ref(overridden.id)
                => (8148, "must return by reference as the member that it overrides does"),
            !fits || narrows_setter => (other_type, "must have the type of the member that it overrides"),
            self.renames_tuple_elements(&self.self_member(id), overridden)
                => (8139, "must name tuple elements as the member that it overrides does"),
            is_required(overridden.id) && !is_required(id)
                => (9030, "must be required, as the member that it overrides is"),
        };
        self.reject_member(id, source.syntax.span, fault);
    }

    /// The methods that stand for a member, with those that an overriding property inherits.
    pub(super) fn effective_methods(&self, member: &Member) -> [Option<MethodRef>; 2] {
        match member.id {
            MemberId::Property(_) => [self.symbols.property_getter(member), self.symbols.property_setter(member)],
            id => self.symbols.member_methods(id).map(|method| method.map(|method| member.sibling_method(method))),
        }
    }

    pub(super) fn is_init_only(&self, method: MethodId) -> bool {
        self.method_def(method).flags.contains(MemberFlags::INIT_ONLY)
    }

    fn link_accessors(&mut self, id: MemberId, overridden: &Member, span: Span) {
        let pairs = self.symbols.member_methods(id).into_iter().zip(self.effective_methods(overridden));
        for ((own, base), missing_code) in pairs.zip([545, 546]) {
            let Some(own) = own else { continue };
            let Some(base) = base.filter(|base| self.method_def(base.id).flags.contains(MemberFlags::VIRTUAL)) else {
                self.reject_member(id, span, Some((missing_code, "has an accessor with nothing to override")));
                continue;
            };
            let changes_access = self.method_def(own).access != self.overriding_access(MemberId::Method(base.id));
            let is_reported = self.symbols.member_access(id) != self.overriding_access(overridden.id);
            let fault = first_fault! {
                changes_access && !is_reported => (507, "must keep the access of each accessor that it overrides"),
                self.is_init_only(own) != self.is_init_only(base.id)
                    => (8853, "must keep the 'init' or 'set' that it overrides"),
            };
            self.reject_member(id, span, fault);
            self.symbols.output.method_mut(own).overrides = Some(self.symbols.slot_of(&base));
            // An override has the name of its slot, which for an indexer's accessor an attribute may have chosen.
            if self.method_def(own).name != self.method_def(base.id).name {
                self.symbols.rename_method(own, self.method_def(base.id).name.clone());
            }
        }
    }

    fn check_abstract_members_are_overridden(&self, owner: TypeId) {
        let ty = self.symbols.self_type(owner);
        let is_abstract = |ty: &Type| self.symbols.type_flags(ty).contains(TypeFlags::ABSTRACT);
        if is_abstract(&ty) {
            return;
        }
        for base in self.symbols.class_chain(&ty).skip(1).take_while(is_abstract) {
            for (_, id) in base.id().into_iter().flat_map(|id| &self.type_def(id).members) {
                let method = Member { id: *id, type_args: base.args().clone() }.as_method();
                let Some(method) = method.filter(|_| self.symbols.member_flags(*id).contains(MemberFlags::ABSTRACT))
                else {
                    continue;
                };
                if self.symbols.nearest_override(&method, &ty).id == method.id {
                    let problem = format!("does not override the abstract '{}'", self.describe(*id));
                    self.reject_member(MemberId::Type(owner), self.source(owner).span, Some((534, &problem)));
                }
            }
        }
    }
}
