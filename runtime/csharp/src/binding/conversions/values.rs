//! Spells a standard conversion of a value out in the bound tree's primitive steps, folding constants on the way.

use super::*;
use crate::binding::folding::FoldError;
use crate::symbols::{CONSTRUCTOR, is_tuple};

impl<'a> Binder<'a> {
    /// Applies a standard conversion that is known to exist. `is_explicit` matters only for the elements of tuples.
    pub fn convert_value(&mut self, value: Expr, to: &Type, is_explicit: bool) -> Expr {
        let from = value.ty.clone();
        if from == *to {
            return Expr { ty: to.clone(), ..value };
        }
        if is_error(&from) || is_error(to) {
            return Expr { span: value.span, kind: ExprKind::Error(vec![value]), ty: ERROR_TYPE };
        }
        match (from.nullable_value(), to.nullable_value()) {
            (Some(_), Some(_)) => {
                self.if_not_null(value, |binder, inner| binder.convert_value(inner, to, is_explicit), None)
            }
            (None, Some(target)) if self.scope.is_value_type(&from) => {
                self.convert_value(value, target, is_explicit).converted(Conversion::Wrap, to.clone())
            }
            (Some(source), None) if self.scope.is_value_type(to) => {
                self.convert_value(value.converted(Conversion::Unwrap, source.clone()), to, is_explicit)
            }
            _ if is_numeric(&self.without_enum(&from)) && is_numeric(&self.without_enum(to)) => {
                self.convert_number(value, to)
            }
            _ if is_tuple(&from) && is_tuple(to) => self.with_value(value, |binder, tuple| {
                let elements = binder.tuple_parts(&tuple).into_iter().map(Operand::from).collect();
                binder.convert_tuple(elements, to, is_explicit, tuple.span)
            }),
            _ if span_element(to).is_some() => self.convert_to_span(value, to),
            _ => self.convert_reference(value, to),
        }
    }

    fn convert_reference(&mut self, value: Expr, to: &Type) -> Expr {
        let is_parameter = |ty: &Type| self.scope.type_param(ty).is_some();
        let is_reference = self.scope.is_reference_type(&value.ty) && !is_parameter(&value.ty);
        if value.constant() == Some(&Constant::Null) && self.scope.is_reference_type(to) && !is_parameter(to) {
            return Expr { ty: to.clone(), ..value };
        }
        if !is_parameter(to) && self.scope.is_subtype(strip_nullable(&value.ty), to) {
            return value.converted(if is_reference { Conversion::Identity } else { Conversion::Box }, to.clone());
        }
        let reference = if is_reference { value } else { value.converted(Conversion::Box, Type::OBJECT) };
        reference.converted(Conversion::Cast, to.clone())
    }

    fn convert_number(&mut self, value: Expr, to: &Type) -> Expr {
        let (source, target, span) = (self.without_enum(&value.ty), self.without_enum(to), value.span);
        let is_checked = self.context.checked != Some(false);
        match value.constant().and_then(|constant| folding::convert(constant, &target, is_checked)) {
            Some(Ok(constant)) => return Expr::new(ExprKind::Constant(constant), to.clone(), span),
            Some(Err(FoldError::Overflow)) => {
                let message =
                    format!("this constant is outside the range of '{}'; 'unchecked' would wrap it", self.display(to));
                return self.fail(221, span, message);
            }
            Some(Err(_)) => {
                return self.fail(31, span, format!("this constant is outside the range of '{}'", self.display(to)));
            }
            None => {}
        }
        let step = Conversion::Numeric { checked: self.is_checked() };
        if source != Type::DECIMAL && target != Type::DECIMAL {
            return value.converted(step, to.clone());
        }
        let cast = |value: Expr, ty: &Type| if value.ty == *ty { value } else { value.converted(step, ty.clone()) };
        let (source, target) = (without_native(source), without_native(target));
        let name = if is_integral(&source) { "op_Implicit" } else { "op_Explicit" };
        cast(self.call_conversion(&Type::DECIMAL, name, cast(value, &source), &target), to)
    }

    /// Calls the conversion operator of a core type that takes the value's type and gives `to`.
    fn call_conversion(&mut self, owner: &Type, name: &str, value: Expr, to: &Type) -> Expr {
        let span = value.span;
        let found = self.symbols.method_where(owner, name, |def| {
            def.params[0].ty.substitute(owner.args(), &[]) == value.ty
                && def.returns.substitute(owner.args(), &[]) == *to
        });
        self.required(found, span)
            .map_or_else(|| error_expr(span), |method| self.call(Receiver::None, method, vec![value], span))
    }

    fn convert_to_span(&mut self, value: Expr, to: &Type) -> Expr {
        let (from, span, element) = (value.ty.clone(), value.span, to.args()[0].clone());
        match &from {
            Type::Array(..) => {
                let array = self.convert_value(value, &element.array(), true);
                self.call_core(to, None, CONSTRUCTOR, vec![array], span)
            }
            Type::Named(core::STRING, _) => self.call_conversion(&from, "op_Implicit", value, to),
            Type::Named(core::SPAN, args) => {
                let read_only =
                    self.call_conversion(&from, "op_Implicit", value, &Type::Named(core::READ_ONLY_SPAN, args.clone()));
                self.convert_value(read_only, to, false)
            }
            Type::Named(core::READ_ONLY_SPAN, args) => self.call_generic(to, "CastUp", args, vec![value], span),
            _ if to.is(core::SPAN) && !self.is_writable_variable(&value) => {
                self.fail(9164, span, "only an inline array in a writable variable converts to 'Span<T>'")
            }
            _ if !self.is_variable(&value) => {
                self.fail(9165, span, "only an inline array in a variable converts to a span")
            }
            _ => Expr::new(ExprKind::InlineArraySpan(Box::new(value)), to.clone(), span),
        }
    }
}

/// `decimal` has no operators for `nint` and `nuint`.
fn without_native(ty: Type) -> Type {
    match ty.primitive() {
        Some(Primitive::ISize) => Type::I64,
        Some(Primitive::USize) => Type::U64,
        _ => ty,
    }
}
