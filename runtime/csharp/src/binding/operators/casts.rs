//! Casts and `as`.

use super::*;

impl<'a> Binder<'a> {
    pub fn bind_cast(&mut self, ty: &syntax::TypeSyntax, operand: &'a syntax::Expr, span: Span) -> Expr {
        let (ty, operand) = (self.bind_type(ty), self.bind_operand(operand));
        if self.symbols.is_static_class(&ty) {
            return self.fail(716, span, format!("no value has the static class '{}'", self.display(&ty)));
        }
        let is_identity = operand.ty() == Some(&ty) && operand.constant().is_none();
        let value = self.convert_explicitly(operand, &ty);
        Expr { span, ..if is_identity { value.converted(Conversion::Identity, ty) } else { value } }
    }

    pub fn bind_as_operator(&mut self, operand: &'a syntax::Expr, ty: &syntax::TypeSyntax, span: Span) -> Expr {
        let (operand, ty) = (self.bind_operand(operand), self.bind_type(ty));
        if operand.is_error() || is_error(&ty) {
            return self.failed_operator([operand], span);
        }
        if !self.scope.accepts_null(&ty) {
            let code = if self.scope.type_param(&ty).is_some() { 413 } else { 77 };
            return self.fail(code, span, format!("'as' may give null, which '{}' cannot be", self.display(&ty)));
        }
        let value = match operand {
            Operand::Null(_) => return self.default_value(ty.clone(), span).converted(Conversion::Identity, ty),
            Operand::Lambda(..) | Operand::Group(_) => {
                return self.fail(837, span, "a lambda or a method cannot stand before 'as'");
            }
            operand => self.natural(operand),
        };
        let (source, target) = (strip_nullable(&value.ty), strip_nullable(&ty));
        let are_values = self.scope.is_value_type(source) && self.scope.is_value_type(target);
        if is_error(source) || self.standard_implicit(&value.ty, &ty).is_some() {
            return Expr { span, ..self.convert_value(value, &ty, false).converted(Conversion::Identity, ty) };
        }
        let may_hold =
            source.is_open() || target.is_open() || !are_values && self.has_standard_explicit(source, target);
        if !may_hold || self.scope.is_ref_struct(source) || *source == Type::VOID {
            return self.fail(39, span, format!("a '{}' is never a '{}'", self.display(&value.ty), self.display(&ty)));
        }
        Expr::new(ExprKind::As(Box::new(self.convert_value(value, &Type::OBJECT, false))), ty, span)
    }
}
