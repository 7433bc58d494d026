//! Member lookup: what a name means in a type, given inheritance, hiding and access.

use claret_il::*;

use super::{INDEXER, Member, Scope};

/// What a name means in a type.
#[derive(Clone, Debug)]
pub enum Lookup {
    NotFound,
    /// A field, property, event or nested type. An overriding property stands for those that it overrides.
    Single(Member),
    /// Those of derived types come first, with no method arguments. Overrides are left out (see `nearest_override`),
    /// and methods hidden by signature are left in: overload resolution drops those of base types.
    Methods(Vec<MethodRef>),
    /// CS0229.
    Ambiguous(Member, Member),
    /// CS0122, or CS1540 if it would be accessible with no receiver.
    Inaccessible(Member),
    /// CS0305, CS0307 or CS0308.
    WrongArity(Member),
    /// CS1955.
    NotInvocable(Member),
    /// An accessor or operator, named as a method: CS0571.
    SpecialName(Member),
}

impl Lookup {
    /// Whether the search is over, and outer scopes and extensions have no say.
    pub fn is_viable(&self) -> bool {
        matches!(self, Lookup::Single(_) | Lookup::Methods(_) | Lookup::Ambiguous(..))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LookupOptions {
    /// The number of type arguments written. With none, generic methods are found too.
    pub arity: usize,
    /// The name is called, so what cannot be is passed over.
    pub invoked: bool,
    /// The name is reached through `base` or stands alone, so protected access does not depend on the receiver.
    pub through_self: bool,
    pub types_only: bool,
}

impl<'s> Scope<'s> {
    /// Looks a name up in any type: arrays and type parameters too.
    pub fn lookup_member(&self, ty: &Type, name: &str, options: LookupOptions) -> Lookup {
        let receiver = Some(ty).filter(|_| !options.through_self);
        let mut near_miss = Lookup::NotFound;
        let mut found: Vec<Member> = Vec::new();
        for owner in self.searched_types(ty) {
            let Type::Named(owner_id, type_args) = &owner else { continue };
            for id in self.declared_members(*owner_id, name) {
                let member = Member { id, type_args: type_args.clone() };
                match self.reject(&member, receiver, options) {
                    None => found.push(member),
                    Some(miss) if matches!(near_miss, Lookup::NotFound) => near_miss = miss,
                    Some(_) => {}
                }
            }
            // Only interfaces can inherit a name along two paths.
            if !self.is_interface(&owner) && found.first().is_some_and(|first| !is_method(first)) {
                break;
            }
        }
        self.drop_hidden(&mut found);
        match found.as_slice() {
            [] => near_miss,
            members if members.iter().any(is_method) => {
                Lookup::Methods(members.iter().filter_map(Member::as_method).collect())
            }
            [only] => Lookup::Single(only.clone()),
            [first, second, ..]
                if self.member_owner(first.id) != self.member_owner(second.id) || first.id == second.id =>
            {
                Lookup::Ambiguous(first.clone(), second.clone())
            }
            [first, ..] => Lookup::Single(first.clone()),
        }
    }

    /// The indexers of a type, whatever their access; those of derived types come first, and overrides are left out.
    pub fn lookup_indexers(&self, ty: &Type) -> Vec<Member> {
        let mut indexers = Vec::new();
        for owner in self.searched_types(ty) {
            let declared = owner.id().into_iter().flat_map(|id| self.declared_members(id, INDEXER));
            let original = declared.filter(|id| !self.member_flags(*id).contains(MemberFlags::OVERRIDE));
            indexers.extend(original.map(|id| Member { id, type_args: owner.args().clone() }));
        }
        indexers
    }

    /// The types whose members a type has, the most derived class first.
    pub fn searched_types(&self, ty: &Type) -> impl Iterator<Item = Type> + use<'s> {
        let (class, interfaces) = if self.is_interface(ty) {
            (None, [ty.clone()].into_iter().chain(self.own_interfaces(ty)).chain([Type::OBJECT]).collect())
        } else if self.type_param(ty).is_some() {
            let class = self.effective_class(ty);
            let mut interfaces = self.all_interfaces(ty);
            let of_class = self.all_interfaces(&class);
            interfaces.retain(|interface| !of_class.contains(interface));
            // An interface's members hide those of `object`, and any other class's hide the interface's.
            if class.is(core::OBJECT) {
                (None, interfaces.into_iter().chain([class]).collect())
            } else {
                (Some(class), interfaces)
            }
        } else {
            (Some(ty.clone()), Vec::new())
        };
        let symbols = self.symbols;
        class.into_iter().flat_map(move |class| symbols.class_chain(&class)).chain(interfaces)
    }

    /// Why a member of the right name does not count, if it does not.
    fn reject(&self, member: &Member, receiver: Option<&Type>, options: LookupOptions) -> Option<Lookup> {
        let flags = self.member_flags(member.id);
        let arity = self.member_arity(member.id);
        let reason = if options.types_only && !matches!(member.id, MemberId::Type(_)) {
            return Some(Lookup::NotFound);
        } else if is_method(member) && flags.contains(MemberFlags::SPECIAL_NAME) {
            Lookup::SpecialName
        } else if is_method(member) && flags.contains(MemberFlags::OVERRIDE) {
            return Some(Lookup::NotFound);
        } else if arity != options.arity && !(options.arity == 0 && is_method(member)) {
            Lookup::WrongArity
        } else if !self.is_accessible(member.id, receiver) {
            Lookup::Inaccessible
        } else if options.invoked && !self.is_invocable(member) {
            Lookup::NotInvocable
        } else {
            return None;
        };
        Some(reason(member.clone()))
    }

    fn is_invocable(&self, member: &Member) -> bool {
        match member.id {
            MemberId::Method(_) | MemberId::Event(_) => true,
            MemberId::Type(_) => false,
            MemberId::Field(_) | MemberId::Property(_) => {
                let ty = self.member_type(member);
                self.is_delegate(&ty) || super::is_error(&ty)
            }
        }
    }

    /// A method hides what is not a method in base types; anything else hides everything there.
    fn drop_hidden(&self, found: &mut Vec<Member>) {
        if found.len() < 2 || found.iter().all(is_method) {
            return;
        }
        let all = found.clone();
        found.retain(|member| {
            let owner = self.declaring_type(member);
            !all.iter().filter(|other| !(is_method(member) && is_method(other))).any(|other| {
                let other_owner = self.declaring_type(other);
                other_owner.id() != owner.id() && self.hides_members_of(&other_owner, &owner)
            })
        });
    }

    /// Whether lookup treats `base` as a base type of `derived`.
    pub fn hides_members_of(&self, derived: &Type, base: &Type) -> bool {
        match (self.is_interface(derived), self.is_interface(base)) {
            _ if derived == base => false,
            (true, true) => self.own_interfaces(derived).any(|interface| interface == *base),
            (true, false) => base.is(core::OBJECT),
            (false, true) => !derived.is(core::OBJECT),
            (false, false) => self.derives_from(derived, base),
        }
    }

    /// The accessible member whose name is closest to a misspelt one.
    pub fn suggest_member(&self, ty: &Type, name: &str) -> Option<Name> {
        if !self.may_search_for_advice() {
            return None;
        }
        let members = self.searched_types(ty).filter_map(|owner| owner.id()).flat_map(|id| &self.type_def(id).members);
        let unnamed = MemberFlags::SPECIAL_NAME | MemberFlags::EXPLICIT_IMPLEMENTATION;
        let usable =
            members.filter(|(_, id)| !self.member_flags(*id).intersects(unnamed) && self.is_accessible(*id, None));
        nearest_name(name, usable.map(|(name, _)| name)).cloned()
    }
}

fn is_method(member: &Member) -> bool {
    matches!(member.id, MemberId::Method(_))
}

/// The candidate that a name is most likely a misspelling of.
pub fn nearest_name<'a>(name: &str, candidates: impl IntoIterator<Item = &'a Name>) -> Option<&'a Name> {
    /// Comparing names takes quadratic time, and nobody misspells a longer one by hand.
    const LONGEST_NAME: usize = 80;
    let tolerance = (name.len() / 3).min(3);
    let lowercase = name.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| {
            name.len() <= LONGEST_NAME && *candidate != name && candidate.len().abs_diff(name.len()) <= tolerance
        })
        .map(|candidate| (strsim::osa_distance(&lowercase, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}
