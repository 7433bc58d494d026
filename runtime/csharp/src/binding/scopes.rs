//! The names that a body declares: variables, parameters, local functions and the variables of queries.
//!
//! A scope outlives its block, since a lambda is bound only when its type is known.

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;

#[derive(Clone, Copy, Debug)]
pub(super) struct ScopeId(u32);

impl ScopeId {
    pub const OUTERMOST: ScopeId = ScopeId(0);
}

/// What a name declared in a body means.
#[derive(Clone, Copy)]
pub(super) enum LocalName<'a> {
    /// A variable whose declaration, at this place, is still to be bound.
    Reserved(Span),
    Variable(LocalId),
    Function(FunctionId),
    /// A query's variable, and the expression that reads it.
    Range(&'a syntax::Expr),
}

struct LocalScope<'a> {
    parent: Option<ScopeId>,
    function: FunctionId,
    names: FxHashMap<Name, LocalName<'a>>,
    /// `None` once the scope has ended.
    variables: Option<Vec<LocalId>>,
}

pub(super) struct LocalScopes<'a> {
    all: Vec<LocalScope<'a>>,
    /// Variables that were declared after their scope had ended, which their function's body then holds.
    late: Vec<LocalId>,
    out_variables: FxHashSet<Span>,
}

impl<'a> LocalScopes<'a> {
    pub fn new() -> Self {
        let outermost =
            LocalScope { parent: None, function: FunctionId::ROOT, names: FxHashMap::default(), variables: None };
        Self { all: vec![outermost], late: Vec::new(), out_variables: FxHashSet::default() }
    }

    fn chain(&self, innermost: ScopeId) -> impl Iterator<Item = &LocalScope<'a>> {
        let get = |id: ScopeId| &self.all[id.0 as usize];
        std::iter::successors(Some(get(innermost)), move |scope| scope.parent.map(get))
    }
}

impl<'a> Binder<'a> {
    /// Binds in a new scope, and gives the variables that were declared in it.
    pub fn in_scope<R>(&mut self, bind: impl FnOnce(&mut Self) -> R) -> (R, Vec<LocalId>) {
        let outer = self.context.block;
        let inner = self.open_scope();
        let result = bind(self);
        self.context.block = outer;
        (result, self.scopes.all[inner.0 as usize].variables.take().unwrap_or_default())
    }

    fn open_scope(&mut self) -> ScopeId {
        let (parent, function) = (Some(self.context.block), self.context.function);
        self.context.block = ScopeId(self.scopes.all.len() as u32);
        self.scopes.all.push(LocalScope { parent, function, names: FxHashMap::default(), variables: Some(Vec::new()) });
        self.context.block
    }

    /// Binds the initializer of a field or property. It sees the parameters of a primary constructor and of no other.
    pub fn in_initializer<R>(&mut self, bind: impl FnOnce(&mut Self) -> R) -> (R, Vec<LocalId>) {
        let block = if self.is_primary_constructor() { self.context.block } else { ScopeId::OUTERMOST };
        self.in_context(Context { place: Place::Initializer, block, ..self.context }, |binder| binder.in_scope(bind))
    }

    pub(super) fn is_primary_constructor(&self) -> bool {
        self.method.is_some_and(|method| {
            self.symbols.primary_constructor(self.symbols.method_def(method).owner) == Some(method)
        })
    }

    /// Brings the parameters of the present function into scope, for the rest of it. `spans` may be short.
    pub fn declare_parameters(&mut self, spans: &[Span]) -> Vec<LocalId> {
        self.open_scope();
        let Signature { params, span: fallback, kind, .. } = self.signature().clone();
        let discards = params.iter().filter(|param| param.name == "_").count();
        let declare = |(position, param): (usize, Param)| {
            let span = spans.get(position).copied().unwrap_or(fallback);
            let id = self.add_local(
                param.name.clone(),
                span,
                param.ty,
                param.ref_kind,
                LocalKind::Parameter(position as u16),
            );
            self.locals[id.index()].is_scoped = param.flags.contains(ParamFlags::SCOPED);
            let is_discard = kind == FunctionKind::Lambda && param.name == "_" && discards > 1;
            if !is_discard && !param.name.is_empty() {
                let is_repeated =
                    self.innermost_scope().names.insert(param.name.clone(), LocalName::Variable(id)).is_some();
                if is_repeated && kind == FunctionKind::Lambda {
                    self.error(100, span, format!("there is already a parameter named '{}'", param.name));
                }
            }
            id
        };
        params.into_iter().enumerate().map(declare).collect()
    }

    fn innermost_scope(&mut self) -> &mut LocalScope<'a> {
        &mut self.scopes.all[self.context.block.0 as usize]
    }

    /// Notes a variable that the present scope will declare, so that earlier uses and inner namesakes are errors.
    pub fn reserve_local(&mut self, name: &Ident) {
        self.innermost_scope().names.entry(name.name.clone()).or_insert(LocalName::Reserved(name.span));
    }

    /// Binds with variables of a scope that has ended visible in the present one: those of a switch section's labels.
    pub(super) fn with_visible<R>(&mut self, variables: &[LocalId], bind: impl FnOnce(&mut Self) -> R) -> R {
        let names: Vec<Name> = variables.iter().map(|id| self.locals[id.index()].name.clone()).collect();
        self.innermost_scope()
            .names
            .extend(names.iter().cloned().zip(variables.iter().copied().map(LocalName::Variable)));
        let result = bind(self);
        for name in &names {
            self.innermost_scope().names.remove(name);
        }
        result
    }

    /// Notes an `out var`, which cannot be used until its call has given it a type.
    pub(super) fn reserve_out_variable(&mut self, name: &Ident) {
        self.reserve_local(name);
        self.scopes.out_variables.insert(name.span);
    }

    pub(super) fn is_out_variable(&self, declared: Span) -> bool {
        self.scopes.out_variables.contains(&declared)
    }

    /// Declares a variable or constant in the present scope.
    pub fn declare_local(&mut self, name: &Ident, ty: Type, ref_kind: RefKind, kind: LocalKind) -> LocalId {
        let needs_storage = !matches!(kind, LocalKind::Constant(_));
        let id = self.add_local(name.name.clone(), name.span, ty, ref_kind, kind);
        self.declare_name(name, LocalName::Variable(id));
        if needs_storage {
            match &mut self.innermost_scope().variables {
                Some(variables) => variables.push(id),
                None => self.scopes.late.push(id),
            }
        }
        id
    }

    pub(super) fn declare_name(&mut self, ident: &Ident, meaning: LocalName<'a>) {
        let Ident { name, span } = ident;
        if ident.is_missing() {
            return;
        }
        match self.innermost_scope().names.get(name) {
            Some(LocalName::Reserved(reserved)) if reserved >= span => {}
            Some(_) => return self.error(128, *span, format!("'{name}' is already declared in this scope")),
            None => {}
        }
        if !matches!(meaning, LocalName::Range(_)) {
            self.check_not_type_parameter(&self.scope.clone(), ident, self.signature().arity.into());
        }
        if !matches!(meaning, LocalName::Range(_)) && self.is_declared_outside(name) {
            self.error(136, *span, format!("'{name}' cannot be declared here: an enclosing scope uses that name"));
        }
        self.innermost_scope().names.insert(name.clone(), meaning);
    }

    /// Reports a name that one of a function's own type parameters has. Those are the last `arity` in its scope.
    pub(super) fn check_not_type_parameter(&mut self, scope: &Scope, Ident { name, span }: &Ident, arity: usize) {
        if scope.method_generics.iter().rev().take(arity).any(|param| param.name == *name) {
            self.error(412, *span, format!("'{name}' is the name of a type parameter of this function"));
        }
    }

    /// A nested function may reuse the names of those around it, and an initializer those of the constructor.
    fn is_declared_outside(&self, name: &Name) -> bool {
        let enclosing = self.scopes.chain(self.context.block).skip(1);
        self.context.place != Place::Initializer
            && enclosing
                .take_while(|scope| scope.function == self.context.function)
                .any(|scope| scope.names.contains_key(name))
    }

    /// Whether the present function has a variable of this name in scope.
    pub(super) fn is_variable_of_function(&self, name: &Name) -> bool {
        let scopes = self.scopes.chain(self.context.block).take_while(|scope| scope.function == self.context.function);
        scopes.filter_map(|scope| scope.names.get(name)).any(|meaning| !matches!(meaning, LocalName::Range(_)))
    }

    pub(super) fn take_late_locals(&mut self, function: FunctionId) -> Vec<LocalId> {
        let locals = &self.locals;
        self.scopes.late.extract_if(.., |id| locals[id.index()].function == function).collect()
    }

    fn add_local(&mut self, name: Name, span: Span, ty: Type, ref_kind: RefKind, kind: LocalKind) -> LocalId {
        self.locals.push(Local { name, span, ty, ref_kind, kind, is_scoped: false, function: self.context.function });
        LocalId(self.locals.len() as u32 - 1)
    }

    pub fn temporary(&mut self, ty: Type, span: Span) -> LocalId {
        self.ref_temporary(ty, RefKind::Value, span)
    }

    pub fn ref_temporary(&mut self, ty: Type, ref_kind: RefKind, span: Span) -> LocalId {
        self.add_local(Name::default(), span, ty, ref_kind, LocalKind::Temporary)
    }

    pub fn local_expr(&self, id: LocalId, span: Span) -> Expr {
        Expr::new(ExprKind::Local(id), self.locals[id.index()].ty.clone(), span)
    }

    pub(super) fn lookup_local(&self, name: &str) -> Option<LocalName<'a>> {
        self.scopes.chain(self.context.block).find_map(|scope| scope.names.get(name)).copied()
    }

    pub(super) fn visible_local_names(&self) -> impl Iterator<Item = &Name> {
        self.scopes.chain(self.context.block).flat_map(|scope| scope.names.keys())
    }

    /// The present function and those around it, up to but without `outer`.
    pub(super) fn functions_inside(&self, outer: FunctionId) -> impl Iterator<Item = &Signature> {
        let chain = std::iter::successors(Some(self.context.function), |id| self.functions[id.index()].parent);
        chain.take_while(move |id| *id != outer).map(|id| &self.functions[id.index()])
    }
}
