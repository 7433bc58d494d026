//! Maps the members of interfaces to the members that implement them.

use super::generics::same_constraints;
use super::signatures::RefMatch;
use super::*;

/// Why a member with the right name and parameters does not implement an interface's.
type NearMiss = (u16, &'static str);

const MISSING: NearMiss = (535, "");

impl Declarations<'_> {
    pub(super) fn resolve_explicit_implementations(&mut self, owner: TypeId) {
        for index in 0..self.source(owner).members.len() {
            let source = &self.source(owner).members[index];
            let Some(declaration) = self.find_explicitly_implemented(owner, source) else { continue };
            let (member, span) = (self.self_member(source.id), source.syntax.span);
            let has_params =
                |id| self.symbols.member_params(id).iter().any(|param| param.flags.contains(ParamFlags::PARAMS));
            let adds_params = has_params(member.id) && !has_params(declaration.id);
            self.reject_member(
                member.id,
                span,
                adds_params.then_some((466, "has 'params', which the interface's member lacks")),
            );
            self.inherit_constraints(member.id, &declaration);
            for (own, theirs) in self.effective_methods(&member).into_iter().zip(self.effective_methods(&declaration)) {
                let theirs = theirs.filter(|theirs| self.method_def(theirs.id).flags.contains(MemberFlags::VIRTUAL));
                let changes_setter = own
                    .as_ref()
                    .zip(theirs.as_ref())
                    .is_some_and(|(own, theirs)| self.is_init_only(own.id) != self.is_init_only(theirs.id));
                let fault = first_fault! {
                    own.is_some() && theirs.is_none() => (550, "has an accessor that the interface's member lacks"),
                    own.is_none() && theirs.is_some() => (551, "lacks an accessor that the interface's member has"),
                    changes_setter => (8855, "must keep the 'init' or 'set' of the interface's member"),
                };
                self.reject_member(member.id, span, fault);
                let pair = theirs
                    .zip(own)
                    .map(|(declaration, implementation)| InterfaceImplementation { declaration, implementation });
                self.type_mut(owner).implementations.extend(pair);
            }
        }
    }

    fn find_explicitly_implemented(&self, owner: TypeId, source: &SourceMember) -> Option<Member> {
        let (interface, name) = source.explicit.as_ref().filter(|(interface, _)| !is_error(interface))?;
        let (scope, span) = (self.member_scope(source), source.syntax.span);
        let fault = first_fault! {
            !scope.is_interface(interface) => (538, "is not an interface"),
            !self.type_def(owner).interfaces.contains(interface)
                => (540, "is not among the interfaces that this type lists"),
        };
        if self.reject(span, || scope.display(interface), fault) {
            return None;
        }
        let member = self.self_member(source.id);
        let mut candidates = self.namesakes(interface, name, source.id);
        candidates.retain(|other| {
            self.same_parameters(&member, other, RefMatch::Exact)
                && scope.member_flags(other.id).contains(MemberFlags::VIRTUAL)
        });
        candidates.retain(|other| scope.is_static(other.id) == scope.is_static(member.id));
        let found = candidates.iter().find(|other| self.has_same_result(&member, other)).cloned();
        let is_in_error = is_error(&scope.member_type(&member))
            || scope.member_params(member.id).iter().any(|param| is_error(&param.ty));
        let fault = (found.is_none() && !is_in_error).then_some((539, "matches no member of the interface"));
        self.reject_member(source.id, span, fault);
        found
    }

    fn has_same_result(&self, first: &Member, second: &Member) -> bool {
        self.result_ref(first.id) == self.result_ref(second.id)
            && self.symbols.member_type(first) == self.symbols.member_type(second)
    }

    pub(super) fn map_interfaces(&mut self, owner: TypeId) {
        let def = self.type_def(owner);
        if def.kind == TypeKind::Interface {
            return;
        }
        let mut implicit = Vec::new();
        let explicit: FxHashSet<_> = def.implementations.iter().map(|pair| &pair.declaration).collect();
        for interface in &def.interfaces {
            for (_, id) in interface.id().into_iter().flat_map(|id| &self.type_def(id).members) {
                let kind =
                    self.symbols.member_flags(*id) & (MemberFlags::VIRTUAL | MemberFlags::EXPLICIT_IMPLEMENTATION);
                if kind != MemberFlags::VIRTUAL || self.symbols.is_accessor(*id) {
                    continue;
                }
                if !self.symbols.budget.keep(2 * size_of::<InterfaceImplementation>()) || !self.is_affordable() {
                    return;
                }
                let member = Member { id: *id, type_args: interface.args().clone() };
                for (which, declaration) in self.effective_methods(&member).into_iter().enumerate() {
                    let Some(declaration) = declaration.filter(|declaration| !explicit.contains(declaration)) else {
                        continue;
                    };
                    match self.find_implementation(owner, &member, which, &declaration) {
                        Ok(implementation) => implicit.push(InterfaceImplementation { declaration, implementation }),
                        Err(near_miss) => self.require_default(owner, &member, &declaration, near_miss),
                    }
                }
            }
        }
        self.type_mut(owner).implementations.extend(implicit);
    }

    fn explicit_implementation(&self, ty: &Type, declaration: &MethodRef) -> Option<MethodRef> {
        let pairs = ty.id().into_iter().flat_map(|id| &self.type_def(id).implementations);
        pairs
            .filter(|pair| {
                pair.declaration.id == declaration.id && pair.declaration.substitute(ty.args(), &[]) == *declaration
            })
            .find(|pair| self.method_def(pair.implementation.id).flags.contains(MemberFlags::EXPLICIT_IMPLEMENTATION))
            .map(|pair| pair.implementation.substitute(ty.args(), &[]))
    }

    /// The method of a class or its bases for one method of an interface's member: its first or its second.
    fn find_implementation(
        &self,
        owner: TypeId,
        member: &Member,
        which: usize,
        declaration: &MethodRef,
    ) -> Result<MethodRef, NearMiss> {
        let mut near_miss = MISSING;
        for class in self.symbols.class_chain(&self.symbols.self_type(owner)) {
            if !class.is(owner)
                && let Some(explicit) = self.explicit_implementation(&class, declaration)
            {
                return Ok(explicit);
            }
            for candidate in self.namesakes(&class, self.symbols.member_name(member.id), member.id) {
                if !self.same_parameters(&candidate, member, RefMatch::Exact) {
                    continue;
                }
                let Some(method) = self.effective_methods(&candidate)[which].take() else { continue };
                match self.near_miss(&candidate, &method, member, declaration) {
                    Some(miss) if near_miss == MISSING => near_miss = miss,
                    Some(_) => {}
                    None => {
                        self.check_implicit_implementation(owner, &candidate, member);
                        return Ok(method);
                    }
                }
            }
        }
        Err(near_miss)
    }

    fn near_miss(
        &self,
        candidate: &Member,
        method: &MethodRef,
        member: &Member,
        declaration: &MethodRef,
    ) -> Option<NearMiss> {
        let (is_static, must_be_static) = (self.symbols.is_static(candidate.id), self.symbols.is_static(member.id));
        let is_in_error = is_error(&self.symbols.member_type(candidate)) || is_error(&self.symbols.member_type(member));
        Some(match () {
            _ if is_static && !must_be_static => (736, ": the member of that name is static"),
            _ if must_be_static && !is_static => (8928, ": the member of that name is not static"),
            _ if self.symbols.member_access(candidate.id) != Access::Public => {
                (737, ": the member of that name is not public")
            }
            _ if self.result_ref(candidate.id) != self.result_ref(member.id) => {
                (8152, ": they differ in returning by reference")
            }
            _ if !is_in_error && !self.has_same_result(candidate, member) => {
                (738, ": the member of that name has another type")
            }
            _ if self.method_def(method.id).access != Access::Public => (277, ": the accessor is not public"),
            _ if self.is_init_only(method.id) != self.is_init_only(declaration.id) => {
                (8854, ": 'init' and 'set' do not match")
            }
            _ => return None,
        })
    }

    fn check_implicit_implementation(&self, owner: TypeId, candidate: &Member, member: &Member) {
        let differs = match (candidate.id, member.id) {
            (MemberId::Method(ours), MemberId::Method(theirs)) => {
                let (ours, theirs) =
                    (self.instantiated_generics(ours, candidate), self.instantiated_generics(theirs, member));
                !ours.iter().zip(&theirs).all(|(ours, theirs)| same_constraints(ours, theirs))
            }
            _ => false,
        };
        let renames = self.renames_tuple_elements(candidate, member);
        if differs || renames {
            let source = self.source(owner);
            let span =
                source.members.iter().find(|own| own.id == candidate.id).map_or(source.span, |own| own.syntax.span);
            let fault = first_fault! {
                renames => (8141, "must name tuple elements as the interface's member does"),
                differs => (425, "must have the constraints of the interface's method"),
            };
            self.reject_member(candidate.id, span, fault);
        }
    }

    /// Reports a method that no class implements, unless the interfaces themselves have one best body for it.
    fn require_default(&self, owner: TypeId, member: &Member, declaration: &MethodRef, near_miss: NearMiss) {
        let (scope, source) = (self.type_scope(owner), self.source(owner));
        let interfaces = scope.all_interfaces(&scope.self_type(owner));
        let bodies: Vec<_> = interfaces
            .iter()
            .filter_map(|interface| Some((interface, self.explicit_implementation(interface, declaration)?)))
            .collect();
        let most_specific: Vec<_> = bodies
            .iter()
            .filter(|(interface, _)| !bodies.iter().any(|(other, _)| scope.hides_members_of(other, interface)))
            .collect();
        let chosen = most_specific.first().map_or(declaration, |(_, method)| method);
        let (code, reason) = match () {
            _ if most_specific.len() > 1 => (8705, ": no interface's implementation is the most specific"),
            _ if self.method_def(chosen.id).flags.contains(MemberFlags::ABSTRACT) => near_miss,
            _ if self.type_def(owner).flags.contains(TypeFlags::REF_STRUCT) && !scope.is_static(member.id) => {
                (9245, ": a ref struct cannot use a default implementation")
            }
            _ => return,
        };
        let interface = scope.declaring_type(member);
        let listing = source.listed_interfaces.iter().find(|(listed, _)| scope.is_subtype(listed, &interface));
        let message = format!(
            "'{}' does not implement '{}'{reason}",
            self.describe(MemberId::Type(owner)),
            scope.display_member(member)
        );
        self.error(code, listing.map_or(source.span, |(_, span)| *span), message);
    }
}
