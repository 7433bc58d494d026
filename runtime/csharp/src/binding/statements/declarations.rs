//! Local variables and constants.

use super::*;

impl<'a> Binder<'a> {
    pub(super) fn bind_variables(&mut self, declaration: &'a syntax::LocalDeclaration) -> Vec<Stmt> {
        let variables = self.declare_variables(declaration, LocalKind::Variable);
        let declare = |(local, value): (LocalId, Option<Expr>)| {
            let name = self.locals[local.index()].span;
            let span = value.as_ref().map_or(name, |value| name.to(value.span));
            Stmt::new(StmtKind::Declare { local, value }, span)
        };
        variables.into_iter().map(declare).collect()
    }

    /// Declares each variable, and gives it with its first value.
    pub(super) fn declare_variables(
        &mut self,
        declaration: &'a syntax::LocalDeclaration,
        kind: LocalKind,
    ) -> Vec<(LocalId, Option<Expr>)> {
        let declared = self.bind_variable_type(&declaration.ty);
        if let (None, [_, second, ..]) = (&declared, declaration.variables.as_slice()) {
            self.error(819, second.name.span, "'var' declares one variable at a time");
        }
        let ref_kind = ref_kind_of(declaration.modifier);
        let declare = |variable: &'a syntax::Variable| {
            let (local, value) = match &declared {
                Some(ty) => {
                    let local = self.declare_local(&variable.name, ty.clone(), ref_kind, kind.clone());
                    (local, self.bind_first_value(variable, Some(ty), ref_kind))
                }
                None => {
                    let value = self.bind_first_value(variable, None, ref_kind);
                    let ty = value.as_ref().map_or(ERROR_TYPE, |value| value.ty.clone());
                    (self.declare_local(&variable.name, ty, ref_kind, kind.clone()), value)
                }
            };
            self.set_scoped(local, declaration.is_scoped);
            (local, value)
        };
        declaration.variables.iter().map(declare).collect()
    }

    /// The type written for a variable; `None` for a `var` that asks for inference.
    pub(in crate::binding) fn bind_variable_type(&mut self, syntax: &syntax::TypeSyntax) -> Option<Type> {
        if self.is_inferred_type(syntax) {
            return None;
        }
        let ty = self.bind_type(syntax);
        if self.symbols.is_static_class(&ty) {
            self.error(
                723,
                syntax.span,
                format!("'{}' is a static class, so no variable can have that type", self.display(&ty)),
            );
        }
        Some(ty)
    }

    pub(in crate::binding) fn set_scoped(&mut self, id: LocalId, is_scoped: bool) {
        let local = &mut self.locals[id.index()];
        local.is_scoped = is_scoped;
        if is_scoped && local.ref_kind == RefKind::Value && !self.scope.is_ref_struct(&local.ty) && !is_error(&local.ty)
        {
            let span = local.span;
            self.error(9048, span, "only a reference or a ref struct can be 'scoped'");
        }
    }

    fn bind_first_value(
        &mut self,
        variable: &'a syntax::Variable,
        ty: Option<&Type>,
        ref_kind: RefKind,
    ) -> Option<Expr> {
        let (name, is_ref) = (&variable.name, ref_kind != RefKind::Value);
        let Some(value) = &variable.initializer else {
            return match ty {
                None => Some(self.fail(818, name.span, format!("'{}' needs a value to take its type from", name.name))),
                Some(_) if is_ref => {
                    Some(self.fail(8174, name.span, format!("'{}' needs a variable to refer to", name.name)))
                }
                Some(_) => None,
            };
        };
        Some(match (&value.kind, ty) {
            (syntax::ExprKind::Ref(_), _) if is_ref => self.bind_ref(value, ty, ref_kind),
            (syntax::ExprKind::Ref(_), _) => {
                self.fail(8171, value.span, format!("'{}' holds a value, not a reference", name.name))
            }
            _ if is_ref => self.fail(
                8172,
                value.span,
                format!("'{}' is a reference, so write 'ref' before its variable", name.name),
            ),
            (_, Some(ty)) => self.bind_as(value, ty),
            (syntax::ExprKind::ArrayInitializer(_), None) => {
                self.fail(820, value.span, "'var' takes no type from braces; write 'new[] { .. }'")
            }
            (syntax::ExprKind::StackAlloc { .. }, None) => self.fail(
                214,
                value.span,
                "with 'var' this is a pointer, and Claret runs safe C# only; declare a 'Span<T>'",
            ),
            (_, None) => {
                let operand = self.bind_operand(value);
                self.infer_variable_value(operand, name.span)
            }
        })
    }

    fn infer_variable_value(&mut self, operand: Operand<'a>, name: Span) -> Expr {
        let is_typeless = match &operand {
            Operand::Null(_) => true,
            Operand::Tuple { elements, .. } => elements.iter().any(Operand::is_null),
            _ => operand.ty() == Some(&Type::VOID),
        };
        if is_typeless {
            self.error(815, name, format!("'var' can take no type from '{}'", self.describe(&operand)));
            return Expr::new(ExprKind::Error(vec![self.recover(operand)]), ERROR_TYPE, name);
        }
        if operand.ty().is_some_and(|ty| self.symbols.is_static_class(ty)) {
            self.error(
                723,
                name,
                format!("'{}' is a static class, so no variable can have that type", self.describe(&operand)),
            );
        }
        self.natural(operand)
    }

    pub(super) fn bind_constants(&mut self, declaration: &'a syntax::LocalDeclaration) -> StmtKind {
        let span = declaration.ty.span;
        let ty = match self.bind_variable_type(&declaration.ty) {
            None => self.fail(822, span, "a constant names its type, and cannot use 'var'").ty,
            Some(ty) if is_error(&ty) || self.default_value(ty.clone(), span).constant().is_some() => ty,
            Some(ty) => self.fail(283, span, format!("there are no constants of type '{}'", self.display(&ty))).ty,
        };
        for variable in &declaration.variables {
            let (ty, value) = self
                .bind_constant_value(variable, &ty)
                .map_or((ERROR_TYPE, Constant::Null), |value| (ty.clone(), value));
            self.declare_local(&variable.name, ty, RefKind::Value, LocalKind::Constant(value));
        }
        StmtKind::Empty
    }

    fn bind_constant_value(&mut self, variable: &'a syntax::Variable, ty: &Type) -> Option<Constant> {
        let Ident { name, span } = &variable.name;
        let Some(initializer) = &variable.initializer else {
            self.error(145, *span, format!("the constant '{name}' needs a value"));
            return None;
        };
        if mentions(initializer, name) {
            self.error(110, initializer.span, format!("the constant '{name}' is defined in terms of itself"));
            return None;
        }
        let value = self.bind_as(initializer, ty);
        if value.constant().is_none() && !is_error(&value.ty) {
            if *ty != Type::STRING && self.scope.is_reference_type(ty) {
                self.error(134, value.span, format!("a constant of type '{}' can only be null", self.display(ty)));
            } else {
                self.error(133, value.span, format!("the value of '{name}' must be a constant"));
            }
        }
        value.constant().cloned()
    }
}

/// Whether an expression reads a name. Calls are passed over, since `nameof` is the only constant one.
fn mentions(expr: &syntax::Expr, name: &Name) -> bool {
    struct Search<'n>(&'n Name, bool);

    impl<'a> syntax::Visitor<'a> for Search<'_> {
        fn visit_expr(&mut self, expr: &'a syntax::Expr) {
            self.1 |= expr.as_identifier().is_some_and(|ident| ident.name == *self.0);
            if !matches!(expr.kind, syntax::ExprKind::Invocation { .. } | syntax::ExprKind::Lambda(_)) {
                syntax::walk_expr(self, expr);
            }
        }
    }

    let mut search = Search(name, false);
    search.visit_expr(expr);
    search.1
}
