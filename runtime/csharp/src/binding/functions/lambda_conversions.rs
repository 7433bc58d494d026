//! What a lambda returns, which delegate types it fits, and its conversion to one.

use super::lambdas::{Binding, Inputs};
use super::*;

impl<'a> Binder<'a> {
    /// The delegate type that a lambda or method group has of itself, if it has one.
    pub fn function_type(&mut self, operand: &Operand<'a>) -> Option<Type> {
        let (params, returns, return_ref) = match operand {
            Operand::Group(group) => self.group_signature(group)?,
            Operand::Lambda(id, _) => {
                let params = self.lambda(*id).params.clone()?;
                let (returns, return_ref) = self.lambda(*id).returns.clone().or_else(|| {
                    let is_ref = self.with_binding(*id, Vec::new(), |_, binding| {
                        binding.returns.iter().any(|returned| returned.is_ref)
                    });
                    Some((
                        self.inferred_return_type(*id, Vec::new(), None)?,
                        if is_ref { RefKind::Ref } else { RefKind::Value },
                    ))
                })?;
                (params, returns, return_ref)
            }
            _ => return None,
        };
        Some(self.scope.delegate_for(&params, &returns, return_ref))
    }

    /// What a lambda returns, given its parameters. An async one makes the kind of task that `wanted` is.
    pub fn inferred_return_type(&mut self, id: LambdaId, inputs: Inputs, wanted: Option<&Type>) -> Option<Type> {
        let lambda = self.lambda(id);
        if let Some((declared, _)) = &lambda.returns {
            return Some(declared.clone());
        }
        if lambda.params.is_none()
            && lambda.syntax.parameters.as_ref().is_some_and(|parameters| parameters.len() != inputs.len())
        {
            return None;
        }
        let is_async = lambda.is_async();
        let result = self.with_binding(id, inputs, |binder, binding| match binding.values().as_slice() {
            _ if binding.has_errors() => None,
            [] => Some(Type::VOID),
            // The natural type of a function that is returned makes a lambda's own type, and infers no type argument.
            values if wanted.is_some() && values.iter().all(|value| value.ty().is_none()) => None,
            values => binder.best_common_type(values),
        })?;
        if !is_async || is_error(&result) {
            return Some(result);
        }
        let results = if result == Type::VOID { Vec::new() } else { vec![result] };
        match wanted
            .filter(|wanted| wanted.args().len() == 1 && !results.is_empty() && self.task_result(wanted).is_some())
        {
            Some(task) => Some(Type::generic(task.id()?, results)),
            None => self.symbols.core_type("System.Threading.Tasks.Task", &results).ok(),
        }
    }

    /// The type of the values that a lambda must return to be a delegate with this `Invoke`.
    fn wanted_result(&self, id: LambdaId, invoke: &MethodRef) -> Option<Type> {
        let returns = self.symbols.return_type(invoke);
        if self.lambda(id).is_async() { self.async_result(&returns) } else { Some(returns) }
    }

    /// Asks a question about the values that a lambda returns and the type that a delegate wants them to have.
    pub fn with_lambda_returns(
        &mut self,
        id: LambdaId,
        delegate: &Type,
        ask: impl FnOnce(&mut Self, &[&Operand<'a>], &Type) -> bool,
    ) -> bool {
        let Some(invoke) = self.symbols.lambda_invoke(delegate) else { return false };
        let Some(wanted) = self.wanted_result(id, &invoke).filter(|wanted| *wanted != Type::VOID) else { return false };
        self.with_binding(id, self.delegate_inputs(&invoke), |binder, binding| ask(binder, &binding.values(), &wanted))
    }

    /// Why a lambda's head does not fit a delegate, if it does not.
    fn signature_mismatch(&self, id: LambdaId, invoke: &MethodRef, inputs: &Inputs) -> Option<(u16, &'static str)> {
        let lambda = self.lambda(id);
        let wanted = (self.symbols.return_type(invoke), self.symbols.method_def(invoke.id).return_ref);
        let Some(parameters) = &lambda.syntax.parameters else {
            return inputs
                .iter()
                .any(|(_, kind)| *kind == RefKind::Out)
                .then_some((1688, "it needs a parameter list, since the delegate has an 'out' parameter"));
        };
        let is_read_only = |kind| matches!(kind, RefKind::In | RefKind::RefReadonly);
        let kinds =
            parameters.iter().zip(inputs).map(|(parameter, (_, wanted))| (ref_kind_of(parameter.modifier), *wanted));
        let wrong_kind = kinds.into_iter().find(|&(own, wanted)| {
            own != wanted && !(is_read_only(own) && (is_read_only(wanted) || wanted == RefKind::Ref))
        });
        let has_wrong_type = lambda
            .params
            .iter()
            .flatten()
            .zip(inputs)
            .any(|(param, (wanted, _))| param.ty != *wanted && !is_error(&param.ty));
        Some(match wrong_kind {
            _ if parameters.len() != inputs.len() => (1593, "it has another number of parameters"),
            None if has_wrong_type => (1678, "a parameter has another type"),
            Some((_, RefKind::Value)) => (1677, "a parameter has 'ref', 'in' or 'out', and the delegate's has not"),
            Some(_) => (1676, "a parameter lacks the delegate's 'ref', 'in' or 'out'"),
            None if lambda.returns.as_ref().is_some_and(|declared| *declared != wanted) => {
                (8934, "its return type differs")
            }
            None if self.wanted_result(id, invoke).is_none() => {
                (4010, "it is async, and the delegate returns neither 'void' nor a task")
            }
            None => return None,
        })
    }

    pub fn lambda_fits(&mut self, id: LambdaId, delegate: &Type) -> bool {
        let Some(invoke) = self.symbols.lambda_invoke(delegate) else { return false };
        let inputs = self.delegate_inputs(&invoke);
        let (None, Some(wanted)) = (self.signature_mismatch(id, &invoke, &inputs), self.wanted_result(id, &invoke))
        else {
            return false;
        };
        let (as_statement, is_ref) = (
            self.lambda(id).is_statement_expression(),
            self.symbols.method_def(invoke.id).return_ref != RefKind::Value,
        );
        self.with_binding(id, inputs, |binder, binding| {
            if binding.has_errors() || wanted == Type::VOID {
                return !binding.has_errors() && as_statement.unwrap_or_else(|| binding.values().is_empty());
            }
            !falls_off_end(binding)
                && binding.returns.iter().all(|returned| {
                    let fits = |value: &Operand<'a>| {
                        if is_ref { value.ty() == Some(&wanted) } else { binder.converts(value, &wanted) }
                    };
                    returned.is_ref == is_ref && returned.value.as_ref().is_some_and(fits)
                })
        })
    }

    /// Converts a lambda to a delegate type, and reports whatever does not fit.
    pub fn convert_lambda(&mut self, id: LambdaId, delegate: &Type) -> Expr {
        let span = self.lambda(id).span;
        let Some(invoke) = self.symbols.lambda_invoke(delegate) else { return error_expr(span) };
        let inputs = self.delegate_inputs(&invoke);
        if let Some((code, reason)) = self.signature_mismatch(id, &invoke, &inputs) {
            if (1676..=1678).contains(&code) && self.lambda(id).params.is_some() {
                self.error(
                    1661,
                    span,
                    format!("the parameters of this lambda are not those of '{}'", self.display(delegate)),
                );
            }
            return self.fail(code, span, format!("this lambda is not a '{}': {reason}", self.display(delegate)));
        }
        if let Some((code, what)) = self.symbols.quoted_delegate(delegate).and_then(|_| self.unquotable(id)) {
            return self.fail(code, span, format!("{what} cannot be an expression tree"));
        }
        let mut binding = self.take_binding(id, inputs);
        let is_void = self.wanted_result(id, &invoke) == Some(Type::VOID);
        if binding.has_errors() {
            self.diagnostics.append(&mut binding.diagnostics);
            return error_expr(span);
        }
        if !is_void && falls_off_end(&binding) {
            return self.fail(
                1643,
                span,
                format!("this lambda must return a value to be a '{}'", self.display(delegate)),
            );
        }
        let Binding { mut function, returns, diagnostics, .. } = binding;
        self.diagnostics.extend(diagnostics);
        let signature = &mut self.functions[function.id.index()];
        signature.is_quoted = self.symbols.quoted_delegate(delegate).is_some();
        (signature.returns, signature.return_ref) =
            (self.symbols.return_type(&invoke), self.symbols.method_def(invoke.id).return_ref);
        let as_statement = self.lambda(id).is_statement_expression().filter(|_| is_void);
        let values = returns
            .into_iter()
            .map(|returned| self.in_context(returned.context, |binder| binder.finish_return(returned, as_statement)))
            .collect();
        ReturnPatcher { values, drops_value: as_statement.is_some() }.visit_block(&mut function.body);
        function.body.locals.extend(self.take_late_locals(function.id));
        Expr::new(ExprKind::Lambda(Box::new(function)), delegate.clone(), span)
    }

    fn unquotable(&self, id: LambdaId) -> Option<(u16, &'static str)> {
        match self.lambda(id) {
            lambda if lambda.is_async() => Some((1989, "an async lambda")),
            lambda if lambda.syntax.is_anonymous_method => Some((1946, "an anonymous method")),
            lambda => lambda.is_statement_expression().is_none().then_some((834, "a lambda with a block for a body")),
        }
    }

    /// The `Expression<D>` that a lambda is of itself, if a class that it derives from is wanted.
    pub fn natural_tree_type(&mut self, operand: &Operand<'a>, wanted: &Type) -> Option<Type> {
        let is_named = |name| self.symbols.is_named(wanted, name) && wanted.args().is_empty();
        let is_base =
            is_named("System.Linq.Expressions.Expression") || is_named("System.Linq.Expressions.LambdaExpression");
        let delegate = (is_base && matches!(operand, Operand::Lambda(..))).then(|| self.function_type(operand))??;
        self.symbols.core_type("System.Linq.Expressions.Expression", &[delegate]).ok()
    }

    /// `as_statement` is present for an expression body whose value is dropped, and says whether that is allowed.
    fn finish_return(&mut self, returned: Returned<'a>, as_statement: Option<bool>) -> Option<Expr> {
        if let (Some(Operand::Value(variable)), true) =
            (&returned.value, returned.is_ref && self.signature().return_ref == RefKind::Ref)
        {
            self.with_codes(&RETURNED_REF_CODES, |binder| binder.check_variable(variable, RefKind::Ref));
        }
        match as_statement {
            None => {
                let (wanted, span) = (self.result_type(), returned.value.as_ref().map(Operand::span));
                let is_misfit = wanted != Type::VOID
                    && returned
                        .value
                        .as_ref()
                        .is_some_and(|value| value.ty().is_some() && !self.converts(value, &wanted));
                let value = self.convert_returned(returned);
                if let Some(span) = span.filter(|_| is_misfit) {
                    self.error(
                        1662,
                        span,
                        format!("this lambda must return a '{}' to fit its delegate type", self.display(&wanted)),
                    );
                }
                value
            }
            Some(true) => returned.value.map(|value| self.natural(value)),
            Some(false) => {
                self.report_not_statement(returned.span);
                returned.value.map(|value| self.recover(value))
            }
        }
    }
}

/// Whether a body that never returns a value can end. Flow analysis reports one that returns on only some paths.
fn falls_off_end(binding: &Binding) -> bool {
    binding.returns.is_empty() && crate::flow::end_is_reachable(&binding.function.body)
}

/// Puts the converted values in the `return` statements of one lambda.
struct ReturnPatcher {
    values: Vec<Option<Expr>>,
    drops_value: bool,
}

impl VisitorMut for ReturnPatcher {
    fn visit_stmt(&mut self, stmt: &mut Stmt) {
        let StmtKind::Return(Some(Expr { kind: ExprKind::PendingReturn(index), .. })) = stmt.kind else {
            return self.walk_stmt(stmt);
        };
        stmt.kind = match self.values[index as usize].take() {
            Some(value) if self.drops_value => StmtKind::Expr(value),
            value => StmtKind::Return(value),
        };
    }

    fn visit_expr(&mut self, _: &mut Expr) {}

    fn visit_function(&mut self, _: &mut Function) {}
}
