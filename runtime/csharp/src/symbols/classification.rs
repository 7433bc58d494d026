//! What kind of type a type is.

use claret_il::*;
use rustc_hash::FxHashSet;

use super::{ERROR_TYPE, Scope, Symbols};

/// Whether a type has more parts than the compiler follows. A short source can double a type's size on every line.
/// Depth has a far lower limit, since types outlive the compiler's stack and are dropped on the host's.
pub fn is_too_large(ty: &Type) -> bool {
    ty.parts() > 4000 || nests_deeper_than(ty, 100)
}

fn nests_deeper_than(ty: &Type, levels: u32) -> bool {
    let inner = match ty {
        Type::Array(inner, _) | Type::ByRef(inner) => std::slice::from_ref(&**inner),
        _ => &ty.args()[..],
    };
    ty.parts() > levels && (levels == 0 || inner.iter().any(|inner| nests_deeper_than(inner, levels - 1)))
}

/// Whether a type, or a part of it, failed to bind.
pub fn is_error(ty: &Type) -> bool {
    ty.any(&mut |part| part.id() == ERROR_TYPE.id())
}

impl Symbols {
    /// The kind of a named type.
    pub fn type_kind(&self, ty: &Type) -> Option<TypeKind> {
        ty.id().map(|id| self.type_def(id).kind)
    }

    /// The flags of a named type; none for others.
    pub fn type_flags(&self, ty: &Type) -> TypeFlags {
        ty.id().map_or(TypeFlags::empty(), |id| self.type_def(id).flags)
    }

    pub fn is_interface(&self, ty: &Type) -> bool {
        self.type_kind(ty) == Some(TypeKind::Interface)
    }

    pub fn is_class(&self, ty: &Type) -> bool {
        self.type_kind(ty) == Some(TypeKind::Class)
    }

    pub fn is_delegate(&self, ty: &Type) -> bool {
        self.type_kind(ty) == Some(TypeKind::Delegate)
    }

    pub fn is_static_class(&self, ty: &Type) -> bool {
        self.type_flags(ty).contains(TypeFlags::STATIC)
    }

    pub fn is_sealed(&self, ty: &Type) -> bool {
        self.type_flags(ty).intersects(TypeFlags::SEALED | TypeFlags::STATIC)
    }

    pub fn enum_underlying(&self, ty: &Type) -> Option<Primitive> {
        match self.type_kind(ty)? {
            TypeKind::Enum(underlying) => Some(underlying),
            _ => None,
        }
    }

    pub fn is_string_handler(&self, ty: &Type) -> bool {
        let marker = "System.Runtime.CompilerServices.InterpolatedStringHandlerAttribute";
        ty.id().is_some_and(|id| self.find_attribute(&self.type_def(id).attributes, marker).is_some())
    }

    /// The `Invoke` method of a delegate type.
    pub fn delegate_invoke(&self, ty: &Type) -> Option<MethodRef> {
        self.is_delegate(ty).then(|| self.declared_methods(ty, "Invoke").pop()).flatten()
    }

    /// The `D` of `Expression<D>`.
    pub fn quoted_delegate<'t>(&self, ty: &'t Type) -> Option<&'t Type> {
        let [delegate] = &ty.args()[..] else { return None };
        (self.is_named(ty, "System.Linq.Expressions.Expression") && ty.id()?.module == ModuleId::CORE)
            .then_some(delegate)
    }

    /// The `Invoke` that a lambda must fit to be a delegate or an expression tree of this type.
    pub fn lambda_invoke(&self, ty: &Type) -> Option<MethodRef> {
        self.delegate_invoke(self.quoted_delegate(ty).unwrap_or(ty))
    }
}

impl Scope<'_> {
    /// The declaration of a type parameter; none for other types.
    pub fn type_param(&self, ty: &Type) -> Option<&GenericParam> {
        match ty {
            Type::TypeParam(position) => self.type_def(self.container?).generics.get(usize::from(*position)),
            Type::MethodParam(position) => self.method_generics.get(usize::from(*position)),
            _ => None,
        }
    }

    /// Whether every value of the type is a struct or enum, `Nullable<T>` included.
    pub fn is_value_type(&self, ty: &Type) -> bool {
        match ty {
            Type::Named(id, _) => self.type_def(*id).is_value_type(),
            Type::Array(..) | Type::ByRef(_) => false,
            _ => self.all_bounds(ty).into_iter().chain([ty]).any(|bound| match self.type_param(bound) {
                Some(param) => param.constraints.contains(Constraints::STRUCT),
                None => bound.id().is_some_and(|id| self.type_def(id).is_value_type()),
            }),
        }
    }

    /// Whether every value of the type is an object reference. An unconstrained type parameter is neither this nor a
    /// value type.
    pub fn is_reference_type(&self, ty: &Type) -> bool {
        match ty {
            Type::Named(id, _) => !self.type_def(*id).is_value_type(),
            Type::Array(..) => true,
            Type::ByRef(_) => false,
            _ => self
                .type_param(ty)
                .is_some_and(|param| param.constraints.contains(Constraints::CLASS) || self.is_bounded_by_class(ty)),
        }
    }

    /// A `class` constraint does not pass from `U` to `T : U`, since `U` may be an interface.
    fn is_bounded_by_class(&self, ty: &Type) -> bool {
        self.all_bounds(ty).into_iter().any(|bound| match bound {
            Type::Named(core::OBJECT | core::VALUE_TYPE | core::ENUM, _) => false,
            Type::Named(..) => self.is_class(bound) || self.is_delegate(bound),
            Type::Array(..) => true,
            _ => false,
        })
    }

    pub fn is_non_nullable_value_type(&self, ty: &Type) -> bool {
        self.is_value_type(ty) && !ty.is(core::NULLABLE)
    }

    /// Whether `null` converts to the type.
    pub fn accepts_null(&self, ty: &Type) -> bool {
        ty.is(core::NULLABLE) || self.is_reference_type(ty)
    }

    /// Whether the type is a `ref struct`, or a type parameter that may be one.
    pub fn is_ref_struct(&self, ty: &Type) -> bool {
        self.type_flags(ty).contains(TypeFlags::REF_STRUCT)
            || self.type_param(ty).is_some_and(|param| param.constraints.contains(Constraints::ALLOWS_REF_STRUCT))
    }

    /// Whether the type's members cannot change a value of it.
    pub fn is_readonly_struct(&self, ty: &Type) -> bool {
        self.type_flags(ty).contains(TypeFlags::READONLY)
            || ty.primitive().is_some()
            || self.enum_underlying(ty).is_some()
    }

    /// Whether the type holds no reference, at any depth.
    pub fn is_unmanaged(&self, ty: &Type) -> bool {
        /// A struct that keeps growing through its own fields is in error; this bounds the walk all the same.
        const MOST_TYPES: usize = 10_000;
        let (mut seen, mut waiting) = (FxHashSet::default(), vec![ty.clone()]);
        while let Some(ty) = waiting.pop().filter(|_| seen.len() < MOST_TYPES) {
            match &ty {
                Type::Named(id, args) if self.type_def(*id).is_value_type() => {
                    let fields = self.instance_fields(*id).map(|field| self.field_def(field));
                    // Any parameter of a primary constructor may yet become a field.
                    let params = self.primary_constructor(*id).into_iter().flat_map(|id| &self.method_def(id).params);
                    let parts = fields
                        .map(|field| field.ref_kind.apply(field.ty.clone()))
                        .chain(params.map(|param| param.ty.clone()));
                    for held in parts.map(|part| part.substitute(args, &[])) {
                        if seen.insert(held.clone()) {
                            waiting.push(held);
                        }
                    }
                }
                _ if self.type_param(&ty).is_some_and(|param| param.constraints.contains(Constraints::UNMANAGED)) => {}
                _ => return false,
            }
        }
        true
    }
}
