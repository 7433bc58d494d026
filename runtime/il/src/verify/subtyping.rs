//! Which types an object of one type also has, inside a method whose type parameters are known by their constraints.

use crate::{
    Constraints, GenericParam, Metadata, MethodDef, Primitive, Type, TypeDef, TypeFlags, TypeKind, Variance, core,
};

/// Variance makes subtyping undecidable, so a proof that gets this deep fails.
const MAX_DEPTH: u32 = 32;

#[derive(Clone, Copy)]
pub(super) struct Types<'a> {
    metadata: &'a dyn Metadata,
    type_params: &'a [GenericParam],
    method_params: &'a [GenericParam],
}

impl<'a> Types<'a> {
    pub fn inside(metadata: &'a dyn Metadata, method: &'a MethodDef) -> Self {
        Self { metadata, type_params: &metadata.type_def(method.owner).generics, method_params: &method.generics }
    }

    pub fn parameter(&self, ty: &Type) -> Option<&'a GenericParam> {
        match ty {
            Type::TypeParam(position) => self.type_params.get(usize::from(*position)),
            Type::MethodParam(position) => self.method_params.get(usize::from(*position)),
            _ => None,
        }
    }

    pub fn definition(&self, ty: &Type) -> Option<&'a TypeDef> {
        ty.id().map(|id| self.metadata.type_def(id))
    }

    /// The primitive that holds a primitive or an enum.
    pub fn underlying(&self, ty: &Type) -> Option<Primitive> {
        ty.primitive().or_else(|| match self.definition(ty)?.kind {
            TypeKind::Enum(primitive) => Some(primitive),
            _ => None,
        })
    }

    pub fn is_struct(&self, ty: &Type) -> bool {
        self.definition(ty).is_some_and(TypeDef::is_value_type)
    }

    pub fn has_constraint(&self, ty: &Type, constraints: Constraints) -> bool {
        self.parameter(ty).is_some_and(|parameter| parameter.constraints.intersects(constraints))
    }

    /// Whether a value of this type can hold a managed pointer.
    pub fn is_ref_like(&self, ty: &Type) -> bool {
        matches!(ty, Type::ByRef(_))
            || self.has_constraint(ty, Constraints::ALLOWS_REF_STRUCT)
            || self.definition(ty).is_some_and(|definition| definition.flags.contains(TypeFlags::REF_STRUCT))
    }

    pub fn is_reference(&self, ty: &Type) -> bool {
        match self.parameter(ty) {
            Some(parameter) => {
                parameter.constraints.contains(Constraints::CLASS)
                    || parameter.bounds.iter().any(|bound| self.forces_reference(bound))
            }
            None => !matches!(ty, Type::ByRef(_)) && !self.is_struct(ty),
        }
    }

    fn forces_reference(&self, bound: &Type) -> bool {
        match (self.parameter(bound), self.definition(bound)) {
            (Some(parameter), _) => parameter.bounds.iter().any(|bound| self.forces_reference(bound)),
            (_, Some(definition)) => {
                matches!(definition.kind, TypeKind::Class | TypeKind::Delegate)
                    && ![core::OBJECT, core::VALUE_TYPE, core::ENUM].iter().any(|&id| bound.is(id))
            }
            _ => true,
        }
    }

    /// Whether a place of one type can be read and written as the other. A place of `void` is raw data.
    pub fn has_same_storage(&self, place: &Type, used_as: &Type) -> bool {
        let is_held = |primitive| *place == Type::VOID || self.underlying(place) == Some(primitive);
        let is_laid_out = |ty: &TypeDef| ty.is_value_type() && ty.flags.contains(crate::TypeFlags::SEQUENTIAL);
        place == used_as
            || self.underlying(used_as).is_some_and(is_held)
            || (*place == Type::VOID && self.definition(used_as).is_some_and(is_laid_out))
    }

    /// Whether `from`, boxed if need be, is a `to`.
    pub fn is_subtype(&self, from: &Type, to: &Type) -> bool {
        self.subtype(from, to, 0)
    }

    fn subtype(&self, from: &Type, to: &Type, depth: u32) -> bool {
        if from == to || *to == Type::OBJECT {
            return true;
        }
        if depth > MAX_DEPTH {
            return false;
        }
        match (from, to) {
            (Type::Array(from, from_rank), Type::Array(to, to_rank)) => {
                from_rank == to_rank && self.varies(from, to, depth)
            }
            (Type::Array(element, 1), Type::Named(id, args)) if core::ARRAY_INTERFACES.contains(id) => {
                self.varies(element, &args[0], depth)
            }
            (Type::Array(..), _) => self.subtype(&Type::plain(core::ARRAY), to, depth),
            (Type::Named(..), _) => self.named_subtype(from, to, depth),
            _ => {
                let bounds = self.parameter(from).map_or(&[][..], |parameter| &parameter.bounds);
                to.is(core::VALUE_TYPE) && self.has_constraint(from, Constraints::STRUCT | Constraints::UNMANAGED)
                    || bounds.iter().any(|bound| self.subtype(bound, to, depth + 1))
            }
        }
    }

    fn named_subtype(&self, from: &Type, to: &Type, depth: u32) -> bool {
        let base_of = |ty: &Type| Some(self.definition(ty)?.base.as_ref()?.substitute(ty.args(), &[]));
        std::iter::successors(Some(from.clone()), base_of).any(|class| {
            let interfaces = self.definition(&class).map_or(&[][..], |definition| &definition.interfaces);
            let mut candidates = interfaces.iter().filter(|interface| interface.id() == to.id());
            self.is_variant(&class, to, depth)
                || candidates.any(|interface| self.is_variant(&interface.substitute(class.args(), &[]), to, depth))
        })
    }

    fn is_variant(&self, from: &Type, to: &Type, depth: u32) -> bool {
        let Some(definition) = self.definition(to).filter(|_| from.id() == to.id()) else { return false };
        let pairs = from.args().iter().zip(to.args().iter());
        definition.generics.iter().zip(pairs).all(|(parameter, (from, to))| match parameter.variance {
            Variance::Invariant => from == to,
            Variance::Out => self.varies(from, to, depth),
            Variance::In => self.varies(to, from, depth),
        })
    }

    /// Whether a `from` is a `to` with no change of representation.
    pub fn is_assignable(&self, from: &Type, to: &Type) -> bool {
        self.varies(from, to, 0)
    }

    fn varies(&self, from: &Type, to: &Type, depth: u32) -> bool {
        from == to || self.is_reference(from) && self.subtype(from, to, depth + 1)
    }
}
