//! The rules on a type's bases and type parameters.

use super::*;

impl Declarations<'_> {
    pub(super) fn check_header(&self, ty: &SourceType) {
        let (def, scope, subject) = (self.type_def(ty.id), self.type_scope(ty.id), MemberId::Type(ty.id));
        if let Some(base) = &def.base {
            scope.check_type(base, ty.span, &mut self.sink());
            self.check_exposed(subject, base, 60, ty.span);
        }
        for (interface, span) in &ty.listed_interfaces {
            scope.check_type(interface, *span, &mut self.sink());
            if def.kind == TypeKind::Interface {
                self.check_exposed(subject, interface, 61, ty.span);
                self.check_base_variance(&scope, interface, *span);
            }
        }
        let own = def.generics.len() - usize::from(def.arity)..def.generics.len();
        for bound in def.generics[own.clone()].iter().flat_map(|param| &param.bounds) {
            self.check_exposed(subject, bound, 703, ty.span);
        }
        own.clone().for_each(|position| self.check_bounds(&scope, &Type::TypeParam(position as u16), ty.span));
        let is_variant =
            |outer: TypeId| self.type_def(outer).generics.iter().any(|param| param.variance != Variance::Invariant);
        let is_in_variant =
            !matches!(def.kind, TypeKind::Interface | TypeKind::Delegate) && def.enclosing.is_some_and(is_variant);
        let fault = first_fault! {
            def.flags.contains(TypeFlags::STATIC) && !def.interfaces.is_empty()
                => (714, "is static, so it implements no interface"),
            def.generics[own].iter().any(|param| param.name == def.name)
                => (694, "has a type parameter of its own name"),
            may_unify(&def.interfaces) => (695, "has two interfaces that some type arguments would make the same"),
            is_in_variant => (8427, "cannot be nested in an interface that has variant type parameters"),
        };
        self.reject_member(subject, ty.span, fault);
    }

    /// Checks that some type could satisfy all the constraints of a type parameter.
    pub(super) fn check_bounds(&self, scope: &Scope, ty: &Type, span: Span) {
        let Some(param) = scope.type_param(ty) else { return };
        param.bounds.iter().for_each(|bound| scope.check_type(bound, span, &mut self.sink()));
        let class = scope.effective_class(ty);
        let mut classes =
            param.bounds.iter().filter(|bound| !scope.is_interface(bound)).map(|bound| scope.effective_class(bound));
        let is_class = !matches!(class.id(), Some(core::OBJECT | core::VALUE_TYPE | core::ENUM));
        let fault = first_fault! {
            classes.any(|other| !scope.derives_from(&class, &other)) => (455, "has constraints that conflict"),
            param.constraints.contains(Constraints::ALLOWS_REF_STRUCT) && (is_class
                || param.constraints.contains(Constraints::CLASS))
                => (9243, "is a class, so it cannot allow a ref struct"),
        };
        self.reject(span, || param.name.to_string(), fault);
    }
}

fn may_unify(interfaces: &[Type]) -> bool {
    let open = interfaces.iter().filter(|interface| interface.is_open());
    open.flat_map(|first| interfaces.iter().map(move |second| (first, second))).any(|(first, second)| {
        first.id() == second.id() && first != second && unify(first, second, &mut FxHashMap::default())
    })
}

/// Whether some choice of type arguments, beyond those already `chosen`, makes two types the same.
fn unify(first: &Type, second: &Type, chosen: &mut FxHashMap<u16, Type>) -> bool {
    fn occurs(position: u16, ty: &Type, chosen: &FxHashMap<u16, Type>) -> bool {
        let leads_there =
            |other: &u16| *other == position || chosen.get(other).is_some_and(|ty| occurs(position, ty, chosen));
        ty.any(&mut |part| matches!(part, Type::TypeParam(other) if leads_there(other)))
    }
    match (first, second) {
        _ if first == second => true,
        (Type::TypeParam(position), other) | (other, Type::TypeParam(position)) if chosen.contains_key(position) => {
            unify(&chosen[position].clone(), other, chosen)
        }
        (Type::TypeParam(position), other) | (other, Type::TypeParam(position)) => {
            !occurs(*position, other, chosen) && chosen.insert(*position, other.clone()).is_none()
        }
        (Type::Named(first, ours), Type::Named(second, theirs)) => {
            first == second && ours.iter().zip(theirs.iter()).all(|(ours, theirs)| unify(ours, theirs, chosen))
        }
        (Type::Array(first, our_rank), Type::Array(second, their_rank)) => {
            our_rank == their_rank && unify(first, second, chosen)
        }
        _ => false,
    }
}
