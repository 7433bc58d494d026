//! Which types can stand for which (ECMA-335 I.8.7), worked out from definitions alone.

use std::iter::successors;

use claret_il::{Metadata, Primitive, Type, TypeKind, Variance, core};

use crate::Vm;

/// How many questions about type arguments one test may ask. Variance can make the rules circular or exponential.
const MAX_STEPS: u32 = 10_000;
const MAX_DEPTH: u32 = 64;

impl Vm {
    /// Whether an object of exactly the first type (a box, for a value type) can be cast to the second.
    pub fn is_assignable(&self, from: &Type, to: &Type) -> bool {
        Test::new(self).assignable(from, to)
    }

    /// Whether two instantiations of one generic type convert by its variance.
    pub(super) fn is_variant_match(&self, from: &Type, to: &Type) -> bool {
        Test::new(self).variant_match(from, to)
    }

    pub fn base_type(&self, ty: &Type) -> Option<Type> {
        match ty {
            Type::Named(id, args) => self.type_def(*id).base.as_ref().map(|base| base.substitute(args, &[])),
            Type::Array(..) => Some(Type::plain(core::ARRAY)),
            _ => None,
        }
    }

    /// A type, then its base classes.
    pub fn ancestry(&self, ty: &Type) -> impl Iterator<Item = Type> + use<'_> {
        successors(Some(ty.clone()), |ty| self.base_type(ty))
    }

    /// The interfaces that a type and its base classes list. One may come twice.
    pub fn interfaces(&self, ty: &Type) -> impl Iterator<Item = Type> + use<'_> {
        let element = if let Type::Array(element, 1) = ty { Some((**element).clone()) } else { None };
        let of_array = element.map(|element| core::ARRAY_INTERFACES.map(|id| Type::generic(id, [element.clone()])));
        let listed = self.ancestry(ty).flat_map(|class| {
            let interfaces = class.id().map_or(&[][..], |id| &self.type_def(id).interfaces);
            interfaces.iter().map(move |interface| interface.substitute(class.args(), &[]))
        });
        listed.chain(of_array.into_iter().flatten())
    }

    pub fn is_interface(&self, ty: &Type) -> bool {
        ty.id().is_some_and(|id| self.type_def(id).kind == TypeKind::Interface)
    }

    pub fn is_reference_type(&self, ty: &Type) -> bool {
        match ty {
            Type::Named(id, _) => !self.type_def(*id).is_value_type(),
            other => matches!(other, Type::Array(..)),
        }
    }

    /// What a primitive or an enum is stored as.
    pub fn underlying_primitive(&self, ty: &Type) -> Option<Primitive> {
        ty.primitive()
            .or_else(|| if let TypeKind::Enum(inner) = self.type_def(ty.id()?).kind { Some(inner) } else { None })
    }
}

struct Test<'a> {
    vm: &'a Vm,
    steps: u32,
    depth: u32,
}

impl<'a> Test<'a> {
    fn new(vm: &'a Vm) -> Self {
        Self { vm, steps: 0, depth: 0 }
    }

    fn assignable(&mut self, from: &Type, to: &Type) -> bool {
        let vm = self.vm;
        match (from, to) {
            _ if from == to => true,
            (Type::ByRef(_), _) => false,
            _ if to.is(core::OBJECT) => true,
            (Type::Array(from, rank), Type::Array(to, wanted)) => rank == wanted && self.element_match(from, to),
            (Type::Array(element, 1), Type::Named(id, args)) if core::ARRAY_INTERFACES.contains(id) => {
                args.first().is_some_and(|wanted| self.element_match(element, wanted))
            }
            _ if vm.is_interface(to) => {
                self.variant_match(from, to) || vm.interfaces(from).any(|interface| self.variant_match(&interface, to))
            }
            _ => vm.ancestry(from).any(|class| self.variant_match(&class, to)),
        }
    }

    fn variant_match(&mut self, from: &Type, to: &Type) -> bool {
        let (Type::Named(id, given), Type::Named(other, wanted)) = (from, to) else { return false };
        let arguments = given.iter().zip(wanted.iter());
        id == other
            && given.len() == wanted.len()
            && arguments.zip(&self.vm.type_def(*id).generics).all(|((given, wanted), param)| match param.variance {
                _ if given == wanted => true,
                Variance::Invariant => false,
                Variance::Out => self.reference_match(given, wanted),
                Variance::In => self.reference_match(wanted, given),
            })
    }

    fn reference_match(&mut self, from: &Type, to: &Type) -> bool {
        self.steps += 1;
        self.depth += 1;
        let is_in_bounds = self.steps <= MAX_STEPS && self.depth <= MAX_DEPTH;
        let matches = is_in_bounds
            && self.vm.is_reference_type(from)
            && stacker::maybe_grow(32 << 10, 1 << 20, || self.assignable(from, to));
        self.depth -= 1;
        matches
    }

    /// Arrays are covariant, and an array of integers or enums passes for one of the same width.
    fn element_match(&mut self, from: &Type, to: &Type) -> bool {
        let reduced = |ty| self.vm.underlying_primitive(ty).map(without_sign);
        from == to || (reduced(from).is_some() && reduced(from) == reduced(to)) || self.reference_match(from, to)
    }
}

fn without_sign(primitive: Primitive) -> Primitive {
    match primitive {
        Primitive::I8 => Primitive::U8,
        Primitive::I16 => Primitive::U16,
        Primitive::I32 => Primitive::U32,
        Primitive::I64 => Primitive::U64,
        Primitive::ISize => Primitive::USize,
        other => other,
    }
}
