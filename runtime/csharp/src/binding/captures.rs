//! Whether the present function may use a variable or a local function from outside it.

use super::*;

impl Binder<'_> {
    pub(super) fn use_local(&mut self, id: LocalId, span: Span) -> Expr {
        let local = &self.locals[id.index()];
        match &local.kind {
            LocalKind::Constant(value) => return Expr::new(ExprKind::Constant(value.clone()), local.ty.clone(), span),
            LocalKind::Parameter(position)
                if local.function == FunctionId::ROOT && self.context.place == Place::Initializer =>
            {
                let captured = self
                    .scope
                    .container
                    .and_then(|owner| self.symbols.captured_parameter(owner, usize::from(*position)));
                let is_nested = self.context.function != FunctionId::ROOT;
                if captured.is_some() && is_nested && self.scope.is_value_type(&self.this_expr(span).ty) {
                    return self.fail(
                        9111,
                        span,
                        "a lambda in a struct cannot use a parameter that the struct's members use too",
                    );
                }
                if let Some(field) = captured.filter(|_| self.static_function_inside(FunctionId::ROOT).is_none()) {
                    return self.field_expr(Some(self.this_expr(span)), self.symbols.self_field(field), span);
                }
            }
            _ => {}
        }
        if local.function != self.context.function && !self.context.within.contains(Within::NAMEOF) {
            self.check_capture(id, span);
        }
        self.local_expr(id, span)
    }

    fn check_capture(&mut self, id: LocalId, span: Span) {
        let Local { name, ty, ref_kind, kind, function, .. } = &self.locals[id.index()];
        let (is_parameter, is_ref) = (matches!(kind, LocalKind::Parameter(_)), *ref_kind != RefKind::Value);
        let (code, message) = match self.static_function_inside(*function) {
            Some(FunctionKind::Lambda) => (8820, format!("a static lambda cannot use '{name}'")),
            Some(_) => (8421, format!("a static local function cannot use '{name}'")),
            None if is_parameter && is_ref => {
                (1628, format!("'{name}' is passed by reference, so a lambda or local function cannot capture it"))
            }
            None if is_ref || self.scope.is_ref_struct(ty) => (
                if is_parameter { 9108 } else { 8175 },
                format!("'{name}' may refer to the stack, so a lambda or local function cannot capture it"),
            ),
            None => return,
        };
        self.error(code, span, message);
    }

    /// The kind of a `static` function that stands between here and an enclosing function.
    pub(super) fn static_function_inside(&self, outer: FunctionId) -> Option<FunctionKind> {
        self.functions_inside(outer).find(|function| function.is_static).map(|function| function.kind)
    }

    /// A static function cannot call one outside it that may capture.
    pub(super) fn check_local_function_use(&mut self, id: FunctionId, span: Span) {
        let Signature { name, parent, is_static, .. } = &self.functions[id.index()];
        if let Some(kind) = parent.filter(|_| !is_static).and_then(|parent| self.static_function_inside(parent)) {
            let code = if kind == FunctionKind::Lambda { 8820 } else { 8421 };
            self.error(code, span, format!("a static function cannot use '{name}', which is not static"));
        }
    }

    /// A parameter of the primary constructor, which a member reads from a field.
    pub(super) fn bind_primary_parameter(
        &mut self,
        owner: claret_il::TypeId,
        Ident { name, span }: &Ident,
    ) -> Option<Expr> {
        let params = &self.symbols.method_def(self.symbols.primary_constructor(owner)?).params;
        let (position, param) = params.iter().enumerate().find(|(_, param)| param.name == *name)?;
        let is_in_constructor = self.method.is_some_and(|method| self.symbols.method_def(method).is_constructor());
        Some(if self.context.within.contains(Within::NAMEOF) {
            Expr::new(ExprKind::Default, param.ty.clone(), *span)
        } else if is_in_constructor || !self.has_implicit_this(&self.symbols.self_type(owner)) {
            self.fail(9105, *span, format!("the primary constructor's parameter '{name}' cannot be used here"))
        } else if param.ref_kind != RefKind::Value {
            self.fail(9109, *span, format!("'{name}' is passed by reference, so a member cannot capture it"))
        } else if self.scope.is_ref_struct(&param.ty) {
            self.fail(9110, *span, format!("'{name}' is a ref struct, so a member cannot capture it"))
        } else {
            let this = self.bind_this(*span);
            self.field_expr(Some(this), self.symbols.self_field(self.symbols.capture_parameter(owner, position)), *span)
        })
    }
}
