//! Base classes, interfaces, subtyping and overriding. Declarations break every cycle among bases and among bounds, so
//! the walks here end.

use claret_il::*;
use smallvec::SmallVec;

use super::{Dependency, Member, Scope, Symbols, is_too_large};

/// Subtyping with variance is undecidable in general; a question that takes more steps than this is answered "no".
const MOST_VARIANCE_STEPS: u32 = 200;

impl Symbols {
    /// The direct base class of a named type or an array. `object` and interfaces have none.
    pub fn base_class(&self, ty: &Type) -> Option<Type> {
        match ty {
            Type::Named(id, args) => {
                self.depend_on(Dependency::Bases(*id));
                self.type_def(*id).base.as_ref().map(|base| base.substitute(args, &[]))
            }
            Type::Array(..) => Some(Type::plain(core::ARRAY)),
            _ => None,
        }
    }

    /// A type, then its base classes up to `object`. A base is asked for only when the iteration reaches it.
    pub fn class_chain(&self, ty: &Type) -> impl Iterator<Item = Type> + use<'_> {
        let (mut current, mut has_started) = (ty.clone(), false);
        std::iter::from_fn(move || {
            if std::mem::replace(&mut has_started, true) {
                current = self.base_class(&current)?;
            }
            Some(current.clone())
        })
    }

    /// Whether a definition is another, or inherits from it as a class or as an interface, whatever the arguments.
    pub fn inherits_definition(&self, derived: TypeId, ancestor: TypeId) -> bool {
        let is_interface = self.type_def(ancestor).kind == TypeKind::Interface;
        let mut chain = std::iter::successors(Some(derived), |id| {
            self.depend_on(Dependency::Bases(*id));
            self.type_def(*id).base.as_ref()?.id()
        });
        chain.any(|id| id == ancestor || is_interface && self.type_def(id).interfaces.iter().any(|ty| ty.is(ancestor)))
    }

    /// The interfaces that a named type lists or gets through those, without those that only its base class has.
    pub fn own_interfaces<'a>(&'a self, ty: &'a Type) -> impl Iterator<Item = Type> + 'a {
        let listed = ty.id().map_or(&[][..], |id| {
            self.depend_on(Dependency::Bases(id));
            &self.type_def(id).interfaces
        });
        listed.iter().map(|interface| interface.substitute(ty.args(), &[]))
    }

    /// The method that first declared a method's virtual slot.
    pub fn slot_of(&self, method: &MethodRef) -> MethodRef {
        match &self.method_def(method.id).overrides {
            Some(slot) => {
                MethodRef { method_args: method.method_args.clone(), ..slot.substitute(&method.type_args, &[]) }
            }
            None => method.clone(),
        }
    }

    /// The override of a virtual method that is nearest to a class, or else the method itself.
    pub fn nearest_override(&self, method: &MethodRef, class: &Type) -> MethodRef {
        let def = self.method_def(method.id);
        if !def.flags.contains(MemberFlags::VIRTUAL) {
            return method.clone();
        }
        let slot = def.overrides.as_ref().map_or(method.id, |slot| slot.id);
        self.class_chain(class)
            .take_while(|owner| !owner.is(def.owner))
            .flat_map(|owner| self.declared_methods(&owner, &def.name))
            .find(|candidate| self.method_def(candidate.id).overrides.as_ref().is_some_and(|base| base.id == slot))
            .map_or_else(|| method.clone(), |found| MethodRef { method_args: method.method_args.clone(), ..found })
    }

    /// The getter of a property, which an override may leave to the property that it overrides.
    pub fn property_getter(&self, property: &Member) -> Option<MethodRef> {
        self.inherited_accessor(property, 0)
    }

    /// The setter of a property, which an override may leave to the property that it overrides.
    pub fn property_setter(&self, property: &Member) -> Option<MethodRef> {
        self.inherited_accessor(property, 1)
    }

    fn inherited_accessor(&self, property: &Member, which: usize) -> Option<MethodRef> {
        let accessors = self.member_methods(property.id);
        if let Some(accessor) = accessors[which] {
            return Some(property.sibling_method(accessor));
        }
        let other = accessors[1 - which]?;
        let slot = self.method_def(other).overrides.as_ref()?.substitute(&property.type_args, &[]);
        let namesakes = self.declared_members(self.method_def(slot.id).owner, self.member_name(property.id));
        let original =
            namesakes.into_iter().map(|id| self.member_methods(id)).find(|pair| pair[1 - which] == Some(slot.id))?;
        Some(self.nearest_override(&MethodRef { id: original[which]?, ..slot }, &self.declaring_type(property)))
    }
}

impl Scope<'_> {
    /// The bounds of a type parameter, and those of the type parameters among them, once each.
    pub(super) fn all_bounds(&self, ty: &Type) -> SmallVec<[&Type; 4]> {
        let bounds_of = |ty| self.type_param(ty).map_or(&[][..], |param| &param.bounds);
        let mut bounds: SmallVec<_> = bounds_of(ty).iter().collect();
        let mut next = 0;
        while let Some(&bound) = bounds.get(next) {
            for inherited in bounds_of(bound) {
                if !bounds.contains(&inherited) {
                    bounds.push(inherited);
                }
            }
            next += 1;
        }
        bounds
    }

    /// The class whose members a type has: for a type parameter its effective base class, for others the type itself.
    pub fn effective_class(&self, ty: &Type) -> Type {
        if self.type_param(ty).is_none() {
            return ty.clone();
        }
        let least = if self.is_value_type(ty) { core::VALUE_TYPE } else { core::OBJECT };
        let classes = self.all_bounds(ty).into_iter().filter(|bound| !self.is_interface(bound)).filter_map(|bound| {
            let is_class = bound.id().is_some() && !self.is_value_type(bound);
            if is_class { Some(bound.clone()) } else { self.base_class(bound) }
        });
        classes.fold(Type::plain(least), |best, class| if self.derives_from(&class, &best) { class } else { best })
    }

    /// Whether `ancestor` is the type itself, or among its base classes.
    pub fn derives_from(&self, ty: &Type, ancestor: &Type) -> bool {
        ty == ancestor || self.class_chain(&self.effective_class(ty)).any(|class| class == *ancestor)
    }

    /// Every interface that a type implements or extends, once each. An interface is not among its own.
    pub fn all_interfaces(&self, ty: &Type) -> Vec<Type> {
        self.interfaces_where(ty, &|_| true)
    }

    /// The instantiations of a class or interface that a type is, derives from or implements.
    pub fn instantiations_of(&self, ty: &Type, definition: TypeId) -> Vec<Type> {
        if ty.is(definition) {
            vec![ty.clone()]
        } else if self.type_def(definition).kind == TypeKind::Interface {
            self.interfaces_where(ty, &|id| id == definition)
        } else {
            self.class_chain(&self.effective_class(ty)).find(|class| class.is(definition)).into_iter().collect()
        }
    }

    fn interfaces_where(&self, ty: &Type, wanted: &dyn Fn(TypeId) -> bool) -> Vec<Type> {
        let mut found = Vec::new();
        self.collect_interfaces(ty, wanted, &mut found);
        found
    }

    fn collect_interfaces(&self, ty: &Type, wanted: &dyn Fn(TypeId) -> bool, found: &mut Vec<Type>) {
        fn add(found: &mut Vec<Type>, interface: Type) {
            if !found.contains(&interface) {
                found.push(interface);
            }
        }
        if self.type_param(ty).is_some() {
            for bound in self.all_bounds(ty).into_iter().filter(|bound| self.type_param(bound).is_none()) {
                if self.is_interface(bound) && bound.id().is_some_and(wanted) {
                    add(found, bound.clone());
                }
                self.collect_interfaces(bound, wanted, found);
            }
            return;
        }
        if let Type::Array(element, 1) = ty {
            for id in core::ARRAY_INTERFACES.into_iter().filter(|id| wanted(*id)) {
                add(found, Type::generic(id, [Type::clone(element)]));
            }
        }
        for class in self.class_chain(ty) {
            let listed = class.id().into_iter().flat_map(|id| &self.type_def(id).interfaces);
            for interface in listed.filter(|interface| interface.id().is_some_and(wanted)) {
                add(found, interface.substitute(class.args(), &[]));
            }
        }
    }

    /// Whether an identity, implicit reference, boxing or type parameter conversion leads from one type to the other.
    /// It knows nothing of `Nullable<T>` boxing as a `T`, nor that a `ref struct` cannot be boxed.
    pub fn is_subtype(&self, from: &Type, to: &Type) -> bool {
        self.is_subtype_within(from, to, &mut { MOST_VARIANCE_STEPS })
    }

    /// Whether an identity or implicit reference conversion leads from one type to the other.
    pub fn is_reference_subtype(&self, from: &Type, to: &Type) -> bool {
        self.is_reference_subtype_within(from, to, &mut { MOST_VARIANCE_STEPS })
    }

    fn is_reference_subtype_within(&self, from: &Type, to: &Type, steps: &mut u32) -> bool {
        let has_steps = |steps: &mut u32| std::mem::replace(steps, steps.saturating_sub(1)) > 0;
        from == to
            || has_steps(steps)
                && !is_too_large(from)
                && self.is_reference_type(from)
                && self.is_subtype_within(from, to, steps)
    }

    fn is_subtype_within(&self, from: &Type, to: &Type, steps: &mut u32) -> bool {
        if from == to {
            return true;
        }
        if to.is(core::OBJECT) {
            return !from.is(core::VOID);
        }
        if self.type_param(from).is_some() {
            let leads_there = |bound: &Type| {
                bound == to || self.type_param(bound).is_none() && self.is_subtype_within(bound, to, steps)
            };
            return to.is(core::VALUE_TYPE) && self.is_value_type(from)
                || self.all_bounds(from).into_iter().any(leads_there);
        }
        match (from, to) {
            (Type::Array(from, from_rank), Type::Array(to, to_rank)) => {
                from_rank == to_rank && self.is_reference_subtype_within(from, to, steps)
            }
            (Type::Array(element, 1), Type::Named(id, args)) if core::ARRAY_INTERFACES.contains(id) => {
                args.first().is_some_and(|wanted| self.is_reference_subtype_within(element, wanted, steps))
            }
            (_, Type::Named(id, _)) if !self.type_def(*id).is_value_type() => {
                self.instantiations_of(from, *id).iter().any(|found| self.varies_to(found, to, steps))
            }
            _ => false,
        }
    }

    /// Whether variance converts one instantiation of a definition to another.
    fn varies_to(&self, from: &Type, to: &Type, steps: &mut u32) -> bool {
        let generics = to.id().map_or(&[][..], |id| &self.type_def(id).generics);
        generics.iter().zip(from.args().iter().zip(to.args().iter())).all(|(param, (from, to))| match param.variance {
            Variance::Invariant => from == to,
            Variance::Out => self.is_reference_subtype_within(from, to, steps),
            Variance::In => self.is_reference_subtype_within(to, from, steps),
        })
    }
}
