//! The bodies of members and local functions, and what they return.

mod lambda_conversions;
mod lambdas;
mod local_functions;
mod method_groups;

use claret_il::TypeId;
pub(super) use lambdas::NestedFunctions;

use super::*;

/// What cannot be referred to has other codes after `return ref`.
const RETURNED_REF_CODES: [(u16, u16); 8] =
    [(8329, 8333), (8330, 8334), (192, 8160), (199, 8161), (1649, 8162), (1651, 8163), (1510, 8156), (206, 8156)];

/// The signature of the member that a binder binds.
pub(super) fn member_signature(scope: &Scope, method: Option<MethodId>) -> Signature {
    let blank = Signature { is_static: true, ..blank_signature(FunctionKind::Member, None, scope, Span::default()) };
    let Some(def) = method.map(|method| scope.method_def(method)) else { return blank };
    Signature {
        name: def.name.clone(),
        arity: def.generics.len() as u16,
        params: def.params.clone(),
        returns: def.returns.clone(),
        return_ref: def.return_ref,
        is_static: def.is_static(),
        is_async: def.flags.contains(MemberFlags::ASYNC),
        ..blank
    }
}

fn blank_signature(kind: FunctionKind, parent: Option<FunctionId>, scope: &Scope, span: Span) -> Signature {
    Signature {
        kind,
        name: Name::default(),
        span,
        parent,
        generics: scope.method_generics.to_vec(),
        arity: 0,
        params: Vec::new(),
        returns: Type::VOID,
        return_ref: RefKind::Value,
        is_static: false,
        is_async: false,
        is_extern: false,
        is_quoted: false,
        yields: None,
        attributes: Vec::new(),
    }
}

impl<'a> Binder<'a> {
    /// Adds a function inside the present one.
    fn add_function(&mut self, signature: Signature) -> FunctionId {
        self.functions.push(signature);
        FunctionId(self.functions.len() as u32 - 1)
    }

    /// Binds the parameters and body of a nested function, which no jump leaves and no `try` or `lock` surrounds.
    fn in_function(
        &mut self,
        id: FunctionId,
        parameters: &[syntax::Parameter],
        bind: impl FnOnce(&mut Self) -> Block,
    ) -> Function {
        let context = Context {
            function: id,
            within: Within::empty(),
            break_label: None,
            continue_label: None,
            is_nested_in_loop: self.context.is_nested_in_loop || self.context.break_label.is_some(),
            ..self.context
        };
        self.in_context(context, |binder| {
            let parameters =
                binder.declare_parameters(&parameters.iter().map(|parameter| parameter.name.span).collect::<Vec<_>>());
            Function { id, parameters, body: bind(binder) }
        })
    }

    /// Binds the body of the present member or local function, whose parameters have been declared.
    pub fn bind_body(&mut self, body: &'a syntax::Body) -> Block {
        if self.signature().is_async {
            let signature = self.signature().clone();
            if !body.has_yield && self.async_result(&signature.returns).is_none() {
                self.error(1983, signature.span, "an async function must return 'void', a task or an async stream");
            }
            self.check_async_parameters(&signature);
        }
        if body.has_yield {
            self.functions[self.context.function.index()].yields = Some(self.iterator_element(body.span()));
        }
        let expr = match &body.kind {
            syntax::BodyKind::Block(block) => return self.bind_block(block),
            syntax::BodyKind::Expr(expr) => expr,
        };
        let (kind, locals) = self.in_scope(|binder| match &expr.kind {
            syntax::ExprKind::Throw(exception) => StmtKind::Throw(Some(binder.throw_operand(exception))),
            _ if binder.result_type() == Type::VOID => StmtKind::Expr(binder.bind_statement_expression(expr)),
            _ => StmtKind::Return(binder.bind_return_value(Some(expr), expr.span)),
        });
        Block { locals, statements: vec![Stmt::new(kind, expr.span)], span: expr.span }
    }

    /// The type that the present function yields, by its return type.
    fn iterator_element(&mut self, body: Span) -> Type {
        const SYNCHRONOUS: [TypeId; 4] =
            [core::IENUMERABLE, core::IENUMERATOR, core::IENUMERABLE_OF, core::IENUMERATOR_OF];
        let Signature { returns, return_ref, is_async, params, span, .. } = self.signature();
        let span = if *span == Span::default() { body } else { *span };
        let is_synchronous = returns.id().is_some_and(|id| SYNCHRONOUS.contains(&id));
        let is_stream = ["IAsyncEnumerable", "IAsyncEnumerator"]
            .iter()
            .any(|name| self.symbols.is_named(returns, &format!("System.Collections.Generic.{name}")));
        let (code, message) = if is_error(returns) {
            return ERROR_TYPE;
        } else if *return_ref != RefKind::Value {
            (8154, "an iterator cannot return by reference".to_owned())
        } else if !is_synchronous && !is_stream {
            (
                1624,
                format!(
                    "this body yields, but '{}' is not an enumerable or enumerator interface",
                    self.display(returns)
                ),
            )
        } else if is_stream && !is_async {
            (8403, "an iterator that returns an async stream must be 'async'".to_owned())
        } else if params.iter().any(|param| param.ref_kind != RefKind::Value) {
            (1623, "an iterator cannot have 'ref', 'in' or 'out' parameters".to_owned())
        } else {
            return returns.args().first().cloned().unwrap_or(Type::OBJECT);
        };
        self.error(code, span, message);
        ERROR_TYPE
    }

    /// The type of the values that the present function's `return` statements give.
    fn result_type(&self) -> Type {
        let Signature { returns, is_async, .. } = self.signature();
        if *is_async { self.async_result(returns).unwrap_or(ERROR_TYPE) } else { returns.clone() }
    }

    /// Binds what follows `return`, and checks it against the present function.
    pub fn bind_return_value(&mut self, value: Option<&'a syntax::Expr>, span: Span) -> Option<Expr> {
        let Signature { kind, yields, return_ref, .. } = self.signature();
        if *kind == FunctionKind::Lambda {
            let returned = self.bind_returned(value, RefKind::RefReadonly, span);
            return self.defer_return(returned);
        }
        if yields.is_some() {
            return Some(self.fail(1622, span, "an iterator cannot 'return'; use 'yield return' or 'yield break'"));
        }
        let ref_kind = if *return_ref == RefKind::Value { RefKind::RefReadonly } else { *return_ref };
        let returned = self.bind_returned(value, ref_kind, span);
        self.convert_returned(returned)
    }

    fn bind_returned(&mut self, value: Option<&'a syntax::Expr>, ref_kind: RefKind, span: Span) -> Returned<'a> {
        let (value, is_ref) = match value.map(|value| (value, &value.kind)) {
            Some((_, syntax::ExprKind::Ref(variable))) => (
                Some(self.with_codes(&RETURNED_REF_CODES, |binder| binder.bind_variable(variable, ref_kind)).into()),
                true,
            ),
            Some((value, _)) => (Some(self.bind_operand(value)), false),
            None => (None, false),
        };
        Returned { value, is_ref, context: self.context, span }
    }

    fn convert_returned(&mut self, Returned { value, is_ref, span, .. }: Returned<'a>) -> Option<Expr> {
        let (ty, &Signature { kind, return_ref, is_async, ref returns, .. }) = (self.result_type(), self.signature());
        let Some(value) = value else {
            return (ty != Type::VOID && !is_error(&ty))
                .then(|| self.fail(126, span, format!("'return' needs a value of type '{}' here", self.display(&ty))));
        };
        let (code, message) = match (is_ref, return_ref != RefKind::Value) {
            _ if value.is_error() || is_error(&ty) => return Some(self.recover(value)),
            _ if ty == Type::VOID => {
                let codes = if kind == FunctionKind::Lambda { [8030, 8031] } else { [127, 1997] };
                (
                    codes[usize::from(is_async && *returns != Type::VOID)],
                    "this function returns nothing, so no value can follow 'return'".to_owned(),
                )
            }
            (false, false) if is_async && value.ty() == Some(returns) && !self.converts(&value, &ty) => (
                4016,
                format!(
                    "an async function returns the '{}' itself, not a task of it; is 'await' missing?",
                    self.display(&ty)
                ),
            ),
            (false, false) => return Some(self.convert(value, &ty)),
            (true, true) if value.ty() == Some(&ty) => return Some(self.natural(value)),
            (true, true) => (
                8151,
                format!("this variable must be exactly a '{}', since it is returned by reference", self.display(&ty)),
            ),
            (true, false) => (8149, "this function returns by value, so it cannot 'return ref'".to_owned()),
            (false, true) => (8150, "this function returns by reference, so it must 'return ref'".to_owned()),
        };
        Some(self.fail(code, span, message))
    }
}

/// What a `return`, or an expression body, gives.
struct Returned<'a> {
    value: Option<Operand<'a>>,
    is_ref: bool,
    context: Context,
    span: Span,
}
