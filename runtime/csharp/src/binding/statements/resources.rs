//! `using` and `lock`.

use super::*;

impl<'a> Binder<'a> {
    pub(super) fn bind_using(
        &mut self,
        resource: &'a syntax::Resource,
        is_await: bool,
        body: &'a syntax::Stmt,
        span: Span,
    ) -> Stmt {
        let resources = match resource {
            syntax::Resource::Declaration(declaration) => {
                self.reserve_variables(declaration);
                self.bind_resources(declaration, is_await)
            }
            syntax::Resource::Expr(expr) => {
                self.reserve_expression_variables(expr);
                let value = match self.bind_operand(expr) {
                    Operand::Null(span) => self.default_value(Type::plain(core::IDISPOSABLE), span),
                    operand => self.natural(operand),
                };
                let local = self.temporary(value.ty.clone(), value.span);
                vec![self.acquire(local, value, is_await)]
            }
        };
        let body = vec![self.bind_guarded(body)];
        block_of(self.guard_with_resources(body, resources.into_iter().map(|resource| (0, resource)).collect()), span)
    }

    /// Declares the variables of a `using`. The bodies are still empty.
    pub(super) fn bind_resources(&mut self, declaration: &'a syntax::LocalDeclaration, is_await: bool) -> Vec<Using> {
        if declaration.modifier != syntax::RefModifier::None {
            self.error(1073, declaration.ty.span, "the variable of a 'using' cannot be a reference");
        }
        let variables = self.declare_variables(declaration, LocalKind::Resource);
        let acquire = |(local, value): (LocalId, Option<Expr>)| {
            let name = self.locals[local.index()].span;
            let value = value.unwrap_or_else(|| self.fail(210, name, "the variable of a 'using' needs a value"));
            self.acquire(local, value, is_await)
        };
        variables.into_iter().map(acquire).collect()
    }

    /// Makes the statements from each position onward the body of the resource that is acquired there. Local functions
    /// stay outside, where all of the block can call them.
    pub(super) fn guard_with_resources(
        &mut self,
        mut statements: Vec<Stmt>,
        resources: Vec<(usize, Using)>,
    ) -> Vec<Stmt> {
        let Some((_, last)) = resources.last() else { return statements };
        if self.in_hidden_levels(resources.len(), last.value.span, |_| ()).is_none() {
            return statements;
        }
        let mut functions = Vec::new();
        for (position, mut using) in resources.into_iter().rev() {
            using.body = statements.split_off(position);
            functions
                .extend(using.body.extract_if(.., |statement| matches!(statement.kind, StmtKind::LocalFunction(_))));
            let span = using.value.span;
            statements.push(Stmt::new(StmtKind::Using(Box::new(using)), span));
        }
        statements.append(&mut functions);
        statements
    }

    fn acquire(&mut self, resource: LocalId, value: Expr, is_await: bool) -> Using {
        let span = value.span;
        let dispose = self.dispose(resource, is_await, span).unwrap_or_else(|| {
            if !is_error(&value.ty) {
                self.report_not_disposable(resource, is_await, span);
            }
            Stmt::new(StmtKind::Empty, span)
        });
        Using { resource, value, body: Vec::new(), dispose }
    }

    fn report_not_disposable(&mut self, resource: LocalId, is_await: bool, span: Span) {
        let resource = self.local_expr(resource, span);
        let name = self.display(&resource.ty);
        let (code, reason) = match (is_await, self.dispose_call(resource, !is_await).is_some()) {
            (false, false) => (1674, "it does not implement 'IDisposable'"),
            (false, true) => (8418, "it is disposed asynchronously; write 'await using'"),
            (true, false) => (8410, "it does not implement 'IAsyncDisposable'"),
            (true, true) => (8417, "it is not disposed asynchronously; write 'using' with no 'await'"),
        };
        self.error(code, span, format!("'{name}' cannot be used as a resource: {reason}"));
    }

    /// Disposes what a variable holds unless that is null, if its type is disposable.
    pub(super) fn dispose(&mut self, local: LocalId, is_await: bool, span: Span) -> Option<Stmt> {
        let resource = self.local_expr(local, span);
        let receiver = match resource.ty.nullable_value() {
            Some(value) => resource.clone().converted(Conversion::Unwrap, value.clone()),
            None => resource.clone(),
        };
        let call = self.dispose_call(receiver, is_await)?;
        let statement = Stmt::from(if is_await { self.await_value(call, span) } else { call });
        let is_never_null = self.scope.is_non_nullable_value_type(&resource.ty);
        Some(if is_never_null { statement } else { if_statement(not(is_null(resource)), statement, None) })
    }

    fn dispose_call(&mut self, receiver: Expr, is_await: bool) -> Option<Expr> {
        let span = receiver.span;
        let (name, interface) =
            if is_await { ("DisposeAsync", "System.IAsyncDisposable") } else { ("Dispose", "System.IDisposable") };
        if (is_await || self.scope.is_ref_struct(&receiver.ty))
            && let Some(call) = self.try_call_method(receiver.clone(), name, Vec::new(), span, false)
            && (call.ty == Type::VOID) != is_await
        {
            return Some(call);
        }
        let interface = self.symbols.core_type(interface, &[]).ok()?;
        let is_disposable = !is_error(&receiver.ty) && self.scope.is_subtype(&receiver.ty, &interface);
        is_disposable.then(|| self.call_core(&interface, Some(receiver), name, Vec::new(), span))
    }

    pub(super) fn bind_lock(&mut self, target: &'a syntax::Expr, body: &'a syntax::Stmt) -> StmtKind {
        let object = match self.bind_operand(target) {
            Operand::Null(span) => self.default_value(Type::OBJECT, span),
            Operand::Group(group) => self.fail(185, group.span, "a method cannot be locked"),
            operand => self.natural(operand),
        };
        let span = object.span;
        let body = self.within(Within::LOCK, |binder| binder.bind_guarded(body));
        if self.symbols.is_named(&object.ty, "System.Threading.Lock") {
            let scope = self.call_method(object, "EnterScope", Vec::new(), span);
            let local = self.temporary(scope.ty.clone(), span);
            return StmtKind::Using(Box::new(Using { body: vec![body], ..self.acquire(local, scope, false) }));
        }
        let object = if self.scope.is_value_type(&object.ty) && !is_error(&object.ty) {
            self.fail(
                185,
                span,
                format!("'{}' is not a reference type, so it cannot be locked", self.display(&object.ty)),
            )
        } else {
            self.convert(object.into(), &Type::OBJECT)
        };
        StmtKind::Lock { object, body: Box::new(body) }
    }
}
