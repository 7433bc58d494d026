//! Which conversions the language itself defines between two types.

use claret_il::Variance;

use super::*;

/// Whether the type is one of the integer types, `char`, `float`, `double` or `decimal`.
pub fn is_numeric(ty: &Type) -> bool {
    ty.primitive().map_or(*ty == Type::DECIMAL, |primitive| primitive != Primitive::Bool)
}

/// Whether the type is one of the integer types or `char`.
pub fn is_integral(ty: &Type) -> bool {
    ty.primitive().is_some_and(|primitive| primitive != Primitive::Bool && !primitive.is_float())
}

/// The `T` of a `Span<T>` or `ReadOnlySpan<T>`.
pub fn span_element(ty: &Type) -> Option<&Type> {
    ty.args().first().filter(|_| ty.is(core::SPAN) || ty.is(core::READ_ONLY_SPAN))
}

fn widens(from: &Type, to: &Type) -> bool {
    use Primitive::*;
    let (Some(source), Some(target)) = (from.primitive(), to.primitive()) else {
        return is_integral(from) && *to == Type::DECIMAL;
    };
    match (source, target) {
        (Bool | F64, _) | (_, Bool | Char) => false,
        (F32, _) => target == F64,
        (_, F32 | F64) | (Char, U16) | (I32, ISize) | (U32, USize) | (ISize, I64) | (USize, U64) => true,
        (U32, ISize) => false,
        _ => source.size() < target.size() && (source.is_unsigned() || !target.is_unsigned()),
    }
}

impl Binder<'_> {
    /// The implicit conversion between two types that needs no operator of theirs.
    pub fn standard_implicit(&mut self, from: &Type, to: &Type) -> Option<ConversionKind> {
        if from == to {
            return (!from.is(core::VOID)).then_some(ConversionKind::Identity);
        }
        if to.primitive().is_some() || *to == Type::DECIMAL {
            return widens(from, to).then_some(ConversionKind::Numeric);
        }
        if let Some(target) = to.nullable_value() {
            let underlying = self.standard_implicit(strip_nullable(from), target)?;
            let lifts =
                matches!(underlying, ConversionKind::Identity | ConversionKind::Numeric | ConversionKind::Tuple);
            return lifts.then_some(ConversionKind::Nullable);
        }
        if span_element(to).is_some() {
            return self.implicit_span(from, to);
        }
        if let Some(pairs) = paired_elements(from, to) {
            return with_stack(|| pairs.iter().all(|(from, to)| self.type_converts(from, to)))
                .then_some(ConversionKind::Tuple);
        }
        let source = if self.scope.is_reference_type(to) { strip_nullable(from) } else { from };
        if self.scope.is_ref_struct(from) || !self.scope.is_subtype(source, to) {
            return None;
        }
        Some(if self.scope.is_reference_type(from) { ConversionKind::Reference } else { ConversionKind::Boxing })
    }

    fn implicit_span(&self, from: &Type, to: &Type) -> Option<ConversionKind> {
        let (target, is_read_only) = (span_element(to)?, to.is(core::READ_ONLY_SPAN));
        let source = match from {
            Type::Array(element, 1) => element,
            Type::Named(core::STRING, _) if is_read_only => &Type::CHAR,
            Type::Named(core::SPAN | core::READ_ONLY_SPAN, args) if is_read_only => &args[0],
            _ => return (self.inline_array_element(from)? == *target).then_some(ConversionKind::InlineArray),
        };
        (source == target || is_read_only && self.scope.is_reference_subtype(source, target))
            .then_some(ConversionKind::Span)
    }

    /// The element type of an `[InlineArray]` struct.
    pub fn inline_array_element(&self, ty: &Type) -> Option<Type> {
        let id = ty.id().filter(|id| self.symbols.type_def(*id).inline_length.is_some())?;
        let field = FieldRef { id: self.symbols.instance_fields(id).next()?, type_args: ty.args().clone() };
        Some(self.symbols.field_type(&field))
    }

    /// Whether a cast converts between two types with no operator of theirs. That includes the implicit conversions.
    pub fn has_standard_explicit(&mut self, from: &Type, to: &Type) -> bool {
        let (source, target) = (strip_nullable(from), strip_nullable(to));
        if self.standard_implicit(from, to).is_some() || source == target && !from.is(core::VOID) {
            return true;
        }
        if is_numeric(&self.without_enum(source)) && is_numeric(&self.without_enum(target)) {
            return true;
        }
        if let Some(pairs) = paired_elements(source, target) {
            let placeholder = |ty: &Type| Operand::of_type(ty.clone(), Span::default());
            return with_stack(|| pairs.iter().all(|(from, to)| self.converts_explicitly(&placeholder(from), to)));
        }
        if let (Type::Array(source, 1), Some(target)) = (from, span_element(to)) {
            return self.is_reference_cast(source, target);
        }
        !self.scope.is_ref_struct(from) && !self.scope.is_ref_struct(to) && self.is_checked_cast(from, target)
    }

    /// Whether an identity or reference conversion, implicit or explicit, leads from one type to the other.
    pub fn is_reference_cast(&self, from: &Type, to: &Type) -> bool {
        from == to
            || self.scope.is_reference_type(from)
                && self.scope.is_reference_type(to)
                && (self.scope.is_subtype(from, to) || self.is_checked_cast(from, to))
    }

    /// The conversions that are checked at run time: downcasts, unboxings, and those of type parameters.
    fn is_checked_cast(&self, from: &Type, to: &Type) -> bool {
        let scope = &self.scope;
        let is_open = |ty: &Type| {
            scope.type_param(ty).is_some() || scope.is_interface(ty) || scope.is_class(ty) && !scope.is_sealed(ty)
        };
        match (from, to) {
            _ if scope.is_subtype(to, from) => true,
            (Type::Array(from, from_rank), Type::Array(to, to_rank)) => {
                from_rank == to_rank && self.is_reference_cast(from, to)
            }
            (Type::Array(element, 1), Type::Named(id, args)) | (Type::Named(id, args), Type::Array(element, 1)) => {
                core::ARRAY_INTERFACES.contains(id) && self.is_reference_cast(element, &args[0])
            }
            (Type::Named(id, from_args), Type::Named(other, to_args)) if id == other && scope.is_delegate(from) => {
                let params = scope.type_def(*id).generics.iter();
                params.zip(from_args.iter().zip(to_args.iter())).all(|(param, (from, to))| match param.variance {
                    Variance::Invariant => from == to,
                    Variance::Out => self.is_reference_cast(from, to),
                    Variance::In => from == to || scope.is_reference_type(from) && scope.is_reference_type(to),
                })
            }
            _ if scope.is_interface(from) => is_open(to) || self.implements_variant_of(to, from),
            _ => {
                scope.is_interface(to)
                    && (is_open(from) || scope.is_class(from) && self.implements_variant_of(from, to))
            }
        }
    }

    fn implements_variant_of(&self, ty: &Type, interface: &Type) -> bool {
        let implemented = interface.id().map(|id| self.scope.instantiations_of(ty, id)).unwrap_or_default();
        implemented.iter().any(|own| self.scope.is_subtype(interface, own))
    }
}

/// The element types of two tuples of one length, side by side.
fn paired_elements(from: &Type, to: &Type) -> Option<Vec<(Type, Type)>> {
    let (from, to) = (tuple_elements(from)?, tuple_elements(to)?);
    (from.len() == to.len()).then(|| from.into_iter().zip(to).collect())
}
