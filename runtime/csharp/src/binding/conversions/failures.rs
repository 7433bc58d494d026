//! Says why an operand does not convert.

use super::*;

impl<'a> Binder<'a> {
    /// Says why an operand does not convert. Where a part of it is to blame, that part is reported.
    pub fn report_no_conversion(&mut self, operand: Operand<'a>, to: &Type, is_explicit: bool) -> Expr {
        let span = operand.span();
        let operand = match operand {
            Operand::Lambda(id, _) if self.symbols.lambda_invoke(to).is_some() => return self.convert_lambda(id, to),
            Operand::Group(group) if self.symbols.is_delegate(to) => return self.convert_group(*group, to),
            Operand::Lambda(..) | Operand::Group(_)
                if self.scope.is_subtype(&Type::plain(core::MULTICAST_DELEGATE), to) =>
            {
                return self.natural(operand);
            }
            Operand::Collection(elements, _) => return self.convert_collection(elements, to, span),
            Operand::Choice(choice) if choice.ty.is_none() => return self.convert_choice(*choice, to),
            Operand::Tuple { elements, .. } if has_arity(strip_nullable(to), elements.len()) => {
                return self.convert_tuple(elements, to, is_explicit, span);
            }
            operand => operand,
        };
        let (code, message) = self.explain_no_conversion(&operand, to, is_explicit);
        self.error(code, span, message);
        Expr::new(ExprKind::Error(vec![self.recover(operand)]), ERROR_TYPE, span)
    }

    fn explain_no_conversion(&mut self, operand: &Operand<'a>, to: &Type, is_explicit: bool) -> (u16, String) {
        let (from, target) = (self.describe(operand), self.display(to));
        match operand {
            Operand::Null(_) if self.scope.type_param(to).is_some() => {
                (403, format!("'{target}' may be a value type, which cannot be null; use 'default'"))
            }
            Operand::Null(_) => (37, format!("'{target}' is a value type, and cannot be null")),
            Operand::Lambda(..) => {
                (1660, format!("a lambda cannot be converted to '{target}', which is not a delegate type"))
            }
            Operand::Group(_) if is_explicit => (30, format!("a method cannot be converted to '{target}'")),
            Operand::Group(group) => (
                428,
                format!("'{}' is a method, not a value of type '{target}'; did you mean to call it?", group.name.name),
            ),
            Operand::Tuple { elements, ty: None, .. } => {
                (8135, format!("a tuple of {} elements cannot be converted to '{target}'", elements.len()))
            }
            Operand::Value(Expr { kind: ExprKind::StackAlloc { .. }, .. }) => {
                (8346, format!("this 'stackalloc' gives a '{from}', which does not convert to '{target}'"))
            }
            _ if is_explicit => (30, format!("there is no conversion from '{from}' to '{target}'")),
            Operand::Value(value) if self.is_constant_out_of_range(value, to) => {
                (31, format!("this constant is outside the range of '{target}'"))
            }
            Operand::Value(Expr { kind: ExprKind::Constant(Constant::F64(_)), .. })
                if *to == Type::F32 || *to == Type::DECIMAL =>
            {
                let suffix = if *to == Type::F32 { 'f' } else { 'm' };
                (664, format!("a 'double' does not convert implicitly to '{target}'; add the suffix '{suffix}'"))
            }
            _ if self.converts_explicitly(operand, to) => {
                (266, format!("'{from}' does not convert implicitly to '{target}'; a cast would convert it"))
            }
            _ => (29, format!("'{from}' does not convert to '{target}'")),
        }
    }

    pub fn is_constant_out_of_range(&self, value: &Expr, to: &Type) -> bool {
        let zero = Expr { kind: ExprKind::Constant(Constant::Integer(0)), ..error_expr(value.span) };
        matches!(value.constant(), Some(Constant::Integer(_)))
            && self.classify_constant(&Expr { ty: value.ty.clone(), ..zero }, to) == Some(ConversionKind::Numeric)
    }
}
