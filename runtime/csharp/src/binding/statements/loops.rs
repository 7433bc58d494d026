//! `while`, `do`, `for` and `foreach`.

use super::*;

impl<'a> Binder<'a> {
    pub(super) fn bind_loop(
        &mut self,
        condition: Option<&'a syntax::Expr>,
        tests_first: bool,
        body: &'a syntax::Stmt,
        steps: &'a [syntax::Expr],
    ) -> StmtKind {
        let (break_label, continue_label) = (self.new_label(), self.new_label());
        let (mut repeat, locals) = self.in_scope(|binder| {
            condition.iter().for_each(|condition| binder.reserve_expression_variables(condition));
            let bind_body =
                |binder: &mut Self| binder.in_loop(break_label, continue_label, |binder| binder.bind_embedded(body));
            let early_body = (!tests_first).then(|| bind_body(binder));
            let condition = condition.map(|condition| binder.bind_condition(condition));
            let (steps, locals) =
                binder.in_scope(|binder| steps.iter().map(|step| binder.bind_statement_expression(step)).collect());
            let body = early_body.unwrap_or_else(|| bind_body(binder));
            Loop { locals, condition, tests_first, body, continue_label, steps, break_label }
        });
        repeat.locals.extend(locals);
        StmtKind::Loop(Box::new(repeat))
    }

    fn in_loop<R>(&mut self, break_label: LabelId, continue_label: LabelId, bind: impl FnOnce(&mut Self) -> R) -> R {
        self.in_context(
            Context { break_label: Some(break_label), continue_label: Some(continue_label), ..self.context },
            bind,
        )
    }

    pub(super) fn bind_for(&mut self, repeat: &'a syntax::For, span: Span) -> StmtKind {
        let (statements, locals) = self.in_scope(|binder| {
            repeat.initializers.iter().for_each(|initializer| binder.reserve_declarations(initializer));
            let mut statements = binder.bind_statements(&repeat.initializers);
            statements.push(Stmt::new(
                binder.bind_loop(repeat.condition.as_ref(), true, &repeat.body, &repeat.iterators),
                span,
            ));
            statements
        });
        StmtKind::Block(Block { locals, statements, span })
    }

    pub(super) fn bind_foreach(&mut self, each: &'a syntax::ForEach, span: Span) -> Stmt {
        self.reserve_expression_variables(&each.collection);
        let collection = match self.bind_operand(&each.collection) {
            Operand::Null(span) => self.fail(186, span, "there is nothing to walk through in 'null'"),
            operand @ (Operand::Group(_) | Operand::Lambda(..)) => {
                self.fail(446, operand.span(), "'foreach' cannot walk through a function; did you mean to call it?")
            }
            operand => self.natural(operand),
        };
        let place = collection.span;
        let iteration = self.bind_iteration(collection, each.is_await, place).unwrap_or_else(|| Iteration {
            source: error_expr(place),
            enumerator: None,
            element: self.temporary(ERROR_TYPE, place),
        });
        let (break_label, continue_label) = (self.new_label(), self.new_label());
        let (statements, locals) = self.in_scope(|binder| {
            let variables = binder.declare_iteration_variables(&each.variable, &iteration, span);
            vec![variables, binder.in_loop(break_label, continue_label, |binder| binder.bind_embedded(&each.body))]
        });
        let Iteration { source, enumerator, element } = iteration;
        let body = Block { locals, statements, span: each.body.span };
        Stmt::new(
            StmtKind::ForEach(Box::new(ForEach { source, enumerator, element, body, continue_label, break_label })),
            span,
        )
    }

    fn declare_iteration_variables(
        &mut self,
        variable: &'a syntax::ForEachVariable,
        iteration: &Iteration,
        span: Span,
    ) -> Stmt {
        let element = self.local_expr(iteration.element, span);
        let (is_scoped, modifier, ty, name) = match variable {
            syntax::ForEachVariable::Deconstruction(target) => return self.deconstruct_element(target, element).into(),
            syntax::ForEachVariable::Single { is_scoped, modifier, ty, name } => (is_scoped, modifier, ty, name),
        };
        let ty = self.bind_variable_type(ty).unwrap_or_else(|| element.ty.clone());
        let ref_kind = ref_kind_of(*modifier);
        let value = if ref_kind == RefKind::Value {
            self.convert_explicitly(element.into(), &ty)
        } else {
            self.refer_to_element(iteration, element, &ty, ref_kind)
        };
        let local = self.declare_local(name, ty, ref_kind, LocalKind::Iteration);
        self.set_scoped(local, *is_scoped);
        Stmt::new(StmtKind::Declare { local, value: Some(value) }, name.span)
    }

    /// Makes the loop's element a reference, for a `ref` iteration variable.
    fn refer_to_element(&mut self, iteration: &Iteration, element: Expr, ty: &Type, wanted: RefKind) -> Expr {
        let span = iteration.source.span;
        match self.element_ref_kind(iteration) {
            _ if is_error(&element.ty) || is_error(ty) => error_expr(span),
            RefKind::Value => {
                self.fail(1510, span, "this collection gives its elements by value, so they cannot be referred to")
            }
            RefKind::RefReadonly if wanted == RefKind::Ref => {
                self.fail(8331, span, "these elements are read-only; write 'ref readonly'")
            }
            _ if element.ty != *ty => {
                self.fail(8173, span, format!("the elements must be of type '{}' to be referred to", self.display(ty)))
            }
            _ => {
                self.locals[iteration.element.index()].ref_kind = wanted;
                element
            }
        }
    }

    fn element_ref_kind(&self, iteration: &Iteration) -> RefKind {
        match iteration.enumerator.as_ref().map(|enumerator| &enumerator.current.kind) {
            Some(ExprKind::Property(access)) => self.symbols.property_def(access.property).ref_kind,
            None if iteration.source.ty.is(core::SPAN) => RefKind::Ref,
            None if iteration.source.ty.is(core::READ_ONLY_SPAN) => RefKind::RefReadonly,
            _ => RefKind::Value,
        }
    }
}
