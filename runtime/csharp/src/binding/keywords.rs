//! `this`, `base`, `field`, and the contextual keywords `nameof`, `var` and `_`.

use super::names::Meaning;
use super::*;

impl<'a> Binder<'a> {
    /// Whether a member of this enclosing type can stand alone and mean that of `this`.
    pub(super) fn has_implicit_this(&self, owner: &Type) -> bool {
        owner.id() == self.scope.container && self.is_instance_member() && self.context.place == Place::Body
    }

    fn is_instance_member(&self) -> bool {
        self.method.is_some_and(|method| !self.symbols.method_def(method).is_static())
    }

    /// `this`, wherever the binder stands.
    pub fn this_expr(&self, span: Span) -> Expr {
        Expr::new(
            ExprKind::This,
            self.scope.container.map_or(ERROR_TYPE, |container| self.symbols.self_type(container)),
            span,
        )
    }

    pub(super) fn bind_this(&mut self, span: Span) -> Expr {
        let this = self.this_expr(span);
        let is_nested = self.context.function != FunctionId::ROOT && !self.context.within.contains(Within::NAMEOF);
        let (code, message) = match self.static_function_inside(FunctionId::ROOT).filter(|_| is_nested) {
            _ if !self.is_instance_member() => (26, "a static member has no 'this'"),
            _ if self.context.place != Place::Body => (27, "'this' cannot be used before the object is initialized"),
            Some(FunctionKind::Lambda) => (8821, "a static lambda cannot use 'this' or its members"),
            Some(_) => (8422, "a static local function cannot use 'this' or its members"),
            None if is_nested && self.scope.is_value_type(&this.ty) => (
                1673,
                "a lambda or local function in a struct cannot use 'this' or its members; copy them to a variable",
            ),
            None => return this,
        };
        self.fail(code, span, message)
    }

    pub(super) fn bind_base(&mut self, span: Span) -> Expr {
        if !self.is_instance_member() {
            return self.fail(1511, span, "a static member has no 'base'");
        }
        if self.context.place != Place::Body {
            return self.fail(1512, span, "'base' cannot be used before the object is initialized");
        }
        let this = self.bind_this(span);
        match self.symbols.base_class(&this.ty) {
            Some(_) if self.scope.is_ref_struct(&this.ty) => self.fail(29, span, "'base' would box this ref struct"),
            Some(base) => Expr::new(ExprKind::Base, base, span),
            None if is_error(&this.ty) => this,
            None => self.fail(174, span, "this type has no base class"),
        }
    }

    /// The keyword `field`.
    pub(super) fn bind_backing_field(&mut self, span: Span) -> Expr {
        let property = self.method.and_then(|accessor| self.symbols.property_of_accessor(accessor));
        let Some(field) = property.and_then(|property| self.symbols.backing_field(property)) else {
            return self.fail(103, span, "'field' has a meaning only in the accessors of a property");
        };
        let receiver = (!self.symbols.field_def(field).is_static()).then(|| self.bind_this(span));
        self.field_expr(receiver, self.symbols.self_field(field), span)
    }

    /// Whether a contextual keyword keeps its meaning, because nothing here has that name.
    fn is_keyword(&self, expr: &syntax::Expr, keyword: &str, options: LookupOptions) -> bool {
        let is_member = |container| {
            let primary = self
                .symbols
                .primary_constructor(container)
                .map(|constructor| &self.symbols.method_def(constructor).params);
            self.scope.lookup_member(&self.symbols.self_type(container), keyword, options).is_viable()
                || primary.is_some_and(|params| params.iter().any(|param| param.name == keyword))
        };
        expr.as_identifier().is_some_and(|ident| ident.name == keyword)
            && self.lookup_local(keyword).is_none()
            && !self.scope.containers().any(is_member)
    }

    pub fn is_discard(&self, expr: &syntax::Expr) -> bool {
        self.is_keyword(expr, "_", LookupOptions::default())
    }

    pub(super) fn is_nameof(&self, callee: &syntax::Expr) -> bool {
        self.is_keyword(callee, "nameof", LookupOptions { invoked: true, ..LookupOptions::default() })
    }

    /// Whether this is `var`, and no type has that name.
    pub fn is_inferred_type(&self, ty: &syntax::TypeSyntax) -> bool {
        ty.is_var() && !self.scope.names_type("var")
    }

    pub(super) fn bind_nameof(&mut self, named: &'a syntax::Expr, span: Span) -> Expr {
        use syntax::ExprKind::{AliasQualified, Base, Member, Name, PredefinedType, This};
        let (Name(name) | Member { name, .. } | AliasQualified { name, .. }) = &named.kind else {
            return self.fail(8081, named.span, "this expression has no name");
        };
        let mut root = named;
        while let Member { receiver, .. } = &root.kind {
            root = receiver;
        }
        if !matches!(root.kind, Name(_) | AliasQualified { .. } | This | Base | PredefinedType(_)) {
            return self.fail(8082, root.span, "only a dotted name can stand in 'nameof'");
        }
        if let Meaning::Operand(Operand::Group(group)) =
            self.within(Within::NAMEOF, |binder| binder.bind_meaning(named, false))
        {
            if !group.type_args.is_empty() {
                self.error(8084, named.span, "a method in 'nameof' takes no type arguments");
            } else if group.methods.is_empty() && group.local_function.is_none() {
                self.error(8093, named.span, "an extension method cannot stand in 'nameof'");
            }
        }
        Expr::string(&name.ident.name, span)
    }
}
