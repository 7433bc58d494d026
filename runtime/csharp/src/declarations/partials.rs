//! Pairs the defining and implementing parts of partial members.

use std::mem::discriminant;

use super::members::{Site, parameters_of};
use super::modifiers::{ACCESS, INHERITANCE};
use super::*;
use crate::symbols::same_tuple_names;
use crate::syntax::{MemberKind, RefModifier};

/// What two parts must share to be one member.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    name: Name,
    arity: usize,
    params: Vec<(Type, RefKind)>,
}

struct PartialMember<'a> {
    identity: Identity,
    name: &'a Ident,
    result: (Type, RefKind),
    generics: Vec<GenericParam>,
    is_implementation: bool,
}

impl<'a> Declarations<'a> {
    /// Gives each implementing part its definition, and drops that from the list.
    pub(super) fn pair_partial_members<'b>(&self, mut sites: Vec<Site<'a, 'b>>) -> Vec<Site<'a, 'b>> {
        let parts: Vec<_> =
            sites.iter().enumerate().filter_map(|(index, site)| Some((index, self.partial_member(*site)?))).collect();
        let mut pairs: FxHashMap<&Identity, [Option<&(usize, PartialMember)>; 2]> = FxHashMap::default();
        let mut dropped = FxHashSet::default();
        for part @ (index, member) in &parts {
            let slot = &mut pairs.entry(&member.identity).or_default()[usize::from(member.is_implementation)];
            let is_in_partial_type = self.source(sites[*index].owner).modifiers.contains(Modifiers::PARTIAL);
            let fault = first_fault! {
                !is_in_partial_type => (751, "is partial, but its type is not"),
                slot.is_some() && member.is_implementation => (757, "is implemented twice"),
                slot.is_some() => (756, "is defined twice"),
            };
            self.reject(member.name.span, || member.name.name.to_string(), fault);
            if slot.get_or_insert(part).0 != *index {
                dropped.insert(*index);
            }
        }
        for pair in pairs.into_values() {
            match pair {
                [Some((defining, definition)), Some((implementing, implementation))] => {
                    self.compare_parts((sites[*defining], definition), (sites[*implementing], implementation));
                    sites[*implementing].definition = Some((sites[*defining].imports, sites[*defining].member));
                    dropped.insert(*defining);
                }
                [Some((index, alone)), None] | [None, Some((index, alone))] => {
                    self.check_lone_part(sites[*index], alone)
                }
                [None, None] => {}
            }
        }
        sites.into_iter().enumerate().filter(|(index, _)| !dropped.contains(index)).map(|(_, site)| site).collect()
    }

    /// Binds a partial member's signature in silence: its errors come when it is declared.
    fn partial_member(&self, site: Site<'a, '_>) -> Option<PartialMember<'a>> {
        if !site.member.modifiers.contains(Modifiers::PARTIAL) || site.is_generated_regex() {
            return None;
        }
        let (scope, silence) = (site.scope(&self.symbols), &mut Vec::new());
        let mut generics = Vec::new();
        let (name, returns, has_code) = match &site.member.kind {
            MemberKind::Method(decl) => {
                generics = declare_generics(&scope, &decl.type_parameters, &decl.constraints, silence);
                (&decl.name, Some(&decl.return_type), decl.body.is_some())
            }
            MemberKind::Constructor(decl) => (&decl.name, None, decl.body.is_some()),
            MemberKind::Property(decl) | MemberKind::Event(decl) => {
                (&decl.name, Some(&decl.ty), decl.accessors.iter().any(|accessor| accessor.body.is_some()))
            }
            MemberKind::FieldEvent(decl) if decl.variables.len() == 1 => {
                (&decl.variables[0].name, Some(&decl.ty), false)
            }
            _ => return None,
        };
        let scope = scope.with_generics(&generics);
        let params = bind_parameters(&scope, parameters_of(site.member), silence)
            .into_iter()
            .map(|param| (param.ty, param.ref_kind));
        Some(PartialMember {
            identity: Identity { name: name.name.clone(), arity: generics.len(), params: params.collect() },
            name,
            result: returns.map_or((Type::VOID, RefKind::Value), |returns| bind_return_type(&scope, returns, silence)),
            generics,
            is_implementation: has_code || site.member.modifiers.contains(Modifiers::EXTERN),
        })
    }

    fn compare_parts(
        &self,
        (defining, definition): (Site, &PartialMember),
        (implementing, implementation): (Site, &PartialMember),
    ) {
        let differ = |modifiers| (defining.member.modifiers ^ implementing.member.modifiers).intersects(modifiers);
        let accessors = |site: Site| match &site.member.kind {
            MemberKind::Property(decl) => decl.accessors.iter().map(|accessor| discriminant(&accessor.kind)).collect(),
            _ => FxHashSet::default(),
        };
        let parameters = || parameters_of(defining.member).iter().zip(parameters_of(implementing.member));
        let mut generics = definition.generics.iter().zip(&implementation.generics);
        let fault = first_fault! {
            definition.result != implementation.result => (8817, "has parts of different types"),
            differ(Modifiers::STATIC) => (763, "is static in only one of its parts"),
            !accessors(defining).is_subset(&accessors(implementing))
                => (9252, "lacks an accessor that its definition has"),
            !accessors(implementing).is_subset(&accessors(defining))
                => (9253, "has an accessor that its definition lacks"),
            differ(Modifiers::READONLY) => (8663, "is readonly in only one of its parts"),
            parameters().any(|(one, other)| one.is_this != other.is_this)
                => (755, "is an extension in only one of its parts"),
            parameters().any(|(one, other)| one.is_params != other.is_params)
                => (758, "has 'params' in only one of its parts"),
            parameters().any(|(one, other)| one.is_scoped != other.is_scoped)
                => (8988, "has 'scoped' in only one of its parts"),
            !same_tuple_names(&definition.result.0, &implementation.result.0)
                => (8142, "has parts that name tuple elements differently"),
            matches!(&defining.member.kind, MemberKind::Constructor(decl) if decl.initializer.is_some())
                => (9280, "calls another constructor in its defining part"),
            differ(ACCESS) => (8799, "has parts that differ in access"),
            differ(INHERITANCE | Modifiers::NEW) => (8800, "has parts that differ in their modifiers"),
            !generics.all(|(first, second)| generics::same_constraints(first, second))
                => (761, "has parts with different constraints"),
        };
        self.reject(implementation.name.span, || implementation.name.name.to_string(), fault);
        self.check_optional_form(defining, definition);
    }

    fn check_lone_part(&self, site: Site, part: &PartialMember) {
        let (unimplemented, undefined) = match site.member.kind {
            MemberKind::Method(_) => (8795, 759),
            MemberKind::Property(_) => (9248, 9249),
            _ => (9275, 9276),
        };
        let may_be_dropped =
            matches!(site.member.kind, MemberKind::Method(_)) && !site.member.modifiers.intersects(ACCESS);
        let fault = first_fault! {
            part.is_implementation => (undefined, "has no defining part"),
            !may_be_dropped => (unimplemented, "has no implementing part"),
        };
        self.reject(part.name.span, || part.name.name.to_string(), fault);
        self.check_optional_form(site, part);
    }

    /// A partial method with no access modifier may go unimplemented, so nothing may rest on its being called.
    fn check_optional_form(&self, site: Site, part: &PartialMember) {
        if matches!(site.member.kind, MemberKind::Method(_)) && !site.member.modifiers.intersects(ACCESS) {
            let has_out = parameters_of(site.member).iter().any(|parameter| parameter.modifier == RefModifier::Out);
            let fault = first_fault! {
                part.result.0 != Type::VOID => (8796, "returns a value, so it needs an access modifier"),
                has_out => (8797, "has an 'out' parameter, so it needs an access modifier"),
                site.member.modifiers.intersects(INHERITANCE | Modifiers::NEW)
                    => (8798, "has a modifier that needs an access modifier"),
            };
            self.reject(part.name.span, || part.name.name.to_string(), fault);
        }
    }
}
