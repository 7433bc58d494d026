//! Simple names, `this` and `base`: what they mean here, and whether this function may use them.

use super::scopes::LocalName;
use super::*;
use crate::symbols::{NameLookup, NamespaceOrType, nearest_name};

/// What a name or a member access means, before its context says which of these it needs.
pub enum Meaning<'a> {
    Namespace(Name, Span),
    Type(Type, Span),
    Event(Box<Receiver>, Member, Span),
    /// A property in it is not yet known to be read.
    Operand(Operand<'a>),
}

impl From<Expr> for Meaning<'_> {
    fn from(value: Expr) -> Self {
        Meaning::Operand(value.into())
    }
}

impl<'a> Binder<'a> {
    pub(super) fn bind_name(&mut self, name: &'a syntax::SimpleName, is_invoked: bool, span: Span) -> Meaning<'a> {
        let (ident, arity) = (&name.ident, name.type_args.len());
        if let Some(local) =
            self.lookup_local(&ident.name).filter(|local| arity == 0 || matches!(local, LocalName::Function(_)))
        {
            return self.bind_local_name(local, name, span);
        }
        if let Some(param) = self.scope.lookup_method_type_param(&ident.name).filter(|_| arity == 0) {
            return Meaning::Type(param, span);
        }
        let options = LookupOptions { arity, invoked: is_invoked, through_self: true, types_only: false };
        let mut near_miss = None;
        for container in self.scope.containers() {
            if let Some(param) = self.scope.lookup_type_param(container, &ident.name).filter(|_| arity == 0) {
                return Meaning::Type(param, span);
            }
            let owner = self.symbols.self_type(container);
            match self.scope.lookup_member(&owner, &ident.name, options) {
                Lookup::NotFound => {}
                found if found.is_viable() => return self.bind_found_name(found, Some(owner), name, span),
                miss => near_miss = near_miss.or(Some(miss)),
            }
            if let Some(parameter) = self.bind_primary_parameter(container, ident) {
                return parameter.into();
            }
        }
        match (self.scope.lookup_global(&ident.name, options), near_miss) {
            (NameLookup::Members(found), _) => self.bind_found_name(found, None, name, span),
            (NameLookup::NotFound, Some(miss)) => self.bind_found_name(miss, None, name, span),
            (NameLookup::NotFound, None) => self.bind_unknown_name(name, span),
            (found, _) => {
                self.type_meaning(span, |scope, diagnostics| scope.accept_name(found, None, name, diagnostics))
            }
        }
    }

    fn bind_found_name(
        &mut self,
        found: Lookup,
        owner: Option<Type>,
        name: &'a syntax::SimpleName,
        span: Span,
    ) -> Meaning<'a> {
        let type_args = self.bind_type_args(name);
        self.meaning_of(found, GroupReceiver::Implicit(owner), &name.ident, type_args, span)
    }

    pub(super) fn bind_type_args(&mut self, name: &syntax::SimpleName) -> Vec<Type> {
        let may_omit = self.context.within.contains(Within::NAMEOF);
        let bind = |ty: &syntax::TypeSyntax| {
            if may_omit && matches!(ty.kind, syntax::TypeKind::Omitted) { Type::OBJECT } else { self.bind_type(ty) }
        };
        name.type_args.iter().map(bind).collect()
    }

    /// Binds a namespace or a type, and checks its constraints. `nameof` may leave type arguments out.
    pub(super) fn type_meaning(
        &mut self,
        span: Span,
        bind: impl FnOnce(&Scope, &mut Vec<Diagnostic>) -> NamespaceOrType,
    ) -> Meaning<'a> {
        let mut diagnostics = Vec::new();
        let meaning = match bind(&self.scope, &mut diagnostics) {
            NamespaceOrType::Namespace(namespace) => Meaning::Namespace(namespace, span),
            NamespaceOrType::Type(ty) => {
                self.scope.check_type(&ty, span, &mut diagnostics);
                Meaning::Type(ty, span)
            }
        };
        if self.context.within.contains(Within::NAMEOF) {
            diagnostics.retain(|diagnostic| diagnostic.code != Code::Roslyn(7003));
        }
        self.diagnostics.extend(diagnostics);
        meaning
    }

    fn bind_unknown_name(&mut self, name: &syntax::SimpleName, span: Span) -> Meaning<'a> {
        let text = &name.ident.name;
        let error = match text.as_str() {
            "nint" => return Meaning::Type(Type::ISIZE, span),
            "nuint" => return Meaning::Type(Type::USIZE, span),
            "" => return error_expr(span).into(),
            _ if self.lookup_local(text).is_some() => {
                Diagnostic::error(307, span, format!("'{text}' cannot take type arguments"))
            }
            _ => self.scope.wrong_arity_error(None, name).unwrap_or_else(|| Diagnostic {
                help: self.name_help(text),
                ..Diagnostic::error(103, span, format!("nothing named '{text}' exists here"))
            }),
        };
        self.diagnostics.push(error);
        error_expr(span).into()
    }

    /// Advice reads every name in scope, so a body gets only so much of it.
    fn name_help(&self, name: &str) -> Option<String> {
        const MOST_ADVICE: usize = 100;
        if self.diagnostics.len() > MOST_ADVICE {
            return None;
        }
        if !self.scope.may_search_for_advice() {
            return None;
        }
        let member = || {
            self.scope
                .containers()
                .find_map(|container| self.scope.suggest_member(&self.symbols.self_type(container), name))
        };
        let near = nearest_name(name, self.visible_local_names()).cloned().or_else(member);
        near.map(|near| format!("did you mean '{near}'?")).or_else(|| self.scope.type_name_help(name))
    }

    fn bind_local_name(&mut self, local: LocalName<'a>, name: &syntax::SimpleName, span: Span) -> Meaning<'a> {
        let text = &name.ident.name;
        let is_named_only = self.context.within.contains(Within::NAMEOF);
        match local {
            LocalName::Variable(id) if !self.is_declared_after(id, span) => self.use_local(id, span).into(),
            LocalName::Variable(_) | LocalName::Reserved(_) if is_named_only => error_expr(span).into(),
            LocalName::Reserved(declared) if declared < span && self.is_out_variable(declared) => self
                .fail(8196, span, format!("'{text}' has no type until the call that declares it is resolved"))
                .into(),
            LocalName::Variable(_) | LocalName::Reserved(_) => {
                let is_field = |container| {
                    matches!(
                        self.scope.lookup_member(&self.symbols.self_type(container), text, LookupOptions::default()),
                        Lookup::Single(Member { id: MemberId::Field(_), .. })
                    )
                };
                let code = if self.scope.containers().any(is_field) { 844 } else { 841 };
                self.fail(code, span, format!("the variable '{text}' is used before it is declared")).into()
            }
            LocalName::Range(access) => Expr { span, ..self.bind_value(access) }.into(),
            LocalName::Function(id) => {
                self.settle_local_function(id);
                let (type_args, receiver) = (self.bind_type_args(name), GroupReceiver::Implicit(None));
                let group = MethodGroup {
                    name: name.ident.clone(),
                    type_args,
                    receiver,
                    methods: Vec::new(),
                    local_function: Some(id),
                    span,
                };
                Meaning::Operand(Operand::Group(Box::new(group)))
            }
        }
    }

    fn is_declared_after(&self, id: LocalId, span: Span) -> bool {
        let local = &self.locals[id.index()];
        !matches!(local.kind, LocalKind::Parameter(_)) && local.span.start > span.start
    }

    fn use_local(&mut self, id: LocalId, span: Span) -> Expr {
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
    fn static_function_inside(&self, outer: FunctionId) -> Option<FunctionKind> {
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
    fn bind_primary_parameter(&mut self, owner: claret_il::TypeId, Ident { name, span }: &Ident) -> Option<Expr> {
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

    /// The type that a dotted name means, if it means a type and not a value. Reports nothing.
    pub fn try_bind_type(&mut self, expr: &'a syntax::Expr) -> Option<Type> {
        let syntax = expr.to_type()?;
        self.attempt(|binder| binder.bind_type(&syntax))
    }
}
