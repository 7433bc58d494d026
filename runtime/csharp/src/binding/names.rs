//! What a simple name means here.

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

    /// The type that a dotted name means, if it means a type and not a value. Reports nothing.
    pub fn try_bind_type(&mut self, expr: &'a syntax::Expr) -> Option<Type> {
        let syntax = expr.to_type()?;
        self.attempt(|binder| binder.bind_type(&syntax))
    }
}
