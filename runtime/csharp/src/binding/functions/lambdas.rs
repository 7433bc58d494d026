//! Binds the body of a lambda, once for each list of parameter types that is tried.
//!
//! The values that it returns stay unconverted, so one binding serves inference and every delegate with those
//! parameters, whatever it returns. Nested lambdas therefore cost no more than flat ones, unless overloads really give
//! them different parameters; that is inherently exponential, and is cut off.

use claret_il::Attribute;
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::Modifiers;

use super::*;
use crate::binding::expressions::can_be_statement;
use crate::binding::scopes::LocalName;
use crate::declarations::{bind_parameters, bind_return_type, check_parameters};

/// How often the text of one lambda may be bound.
const MOST_BINDINGS: u32 = 2000;

/// The type and kind of each parameter.
pub type Inputs = Vec<(Type, RefKind)>;

/// What is still open about the lambdas and local functions of a body.
#[derive(Default)]
pub struct NestedFunctions<'a> {
    all: Vec<Unbound<'a>>,
    /// What each of the lambdas now being bound has returned so far, the innermost last.
    returns: Vec<Vec<Returned<'a>>>,
    binding_counts: FxHashMap<Span, u32>,
    /// The lambda at which binding was cut off.
    pub too_complex: Option<Span>,
    /// The local functions whose defaults and attributes are still to be bound.
    pub(super) unsettled: FxHashMap<FunctionId, (&'a syntax::LocalFunction, Context, Scope<'a>)>,
    /// The local functions whose calls `[Conditional]` leaves out.
    pub switched_off: FxHashSet<FunctionId>,
}

pub(super) struct Unbound<'a> {
    pub syntax: &'a syntax::Lambda,
    pub span: Span,
    context: Context,
    /// Present if every parameter's type is written.
    pub params: Option<Vec<Param>>,
    pub returns: Option<(Type, RefKind)>,
    attributes: Vec<Attribute>,
    bindings: Vec<Binding<'a>>,
}

/// The body of a lambda, for one list of parameter types.
pub(super) struct Binding<'a> {
    inputs: Inputs,
    pub function: Function,
    /// Indexed by [`ExprKind::PendingReturn`].
    pub returns: Vec<Returned<'a>>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Unbound<'_> {
    pub fn is_async(&self) -> bool {
        self.syntax.modifiers.contains(Modifiers::ASYNC)
    }

    /// For an expression body, whether it could stand as a statement.
    pub fn is_statement_expression(&self) -> Option<bool> {
        let syntax::BodyKind::Expr(body) = &self.syntax.body.kind else { return None };
        Some(can_be_statement(body))
    }
}

impl<'a> Binding<'a> {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn values(&self) -> Vec<&Operand<'a>> {
        self.returns.iter().filter_map(|returned| returned.value.as_ref()).collect()
    }
}

impl<'a> Binder<'a> {
    pub fn bind_lambda(&mut self, syntax: &'a syntax::Lambda, span: Span) -> Operand<'a> {
        for parameter in syntax.parameters.iter().flatten() {
            let (code, message) = match parameter {
                syntax::Parameter { is_this: true, .. } => (1041, "a lambda cannot be an extension"),
                _ if !syntax.is_anonymous_method => continue,
                syntax::Parameter { is_params: true, .. } => {
                    (1670, "an anonymous method cannot have 'params'; a lambda can")
                }
                syntax::Parameter { default: Some(_), .. } => {
                    (1065, "an anonymous method has no defaults; a lambda can")
                }
                _ => continue,
            };
            self.error(code, parameter.span, message);
        }
        let is_typed = |parameter: &syntax::Parameter| !matches!(parameter.ty.kind, syntax::TypeKind::Omitted);
        let params = syntax.parameters.as_ref().filter(|all| all.iter().all(is_typed)).map(|parameters| {
            let mut params = bind_parameters(&self.scope, parameters, &mut self.diagnostics);
            check_parameters(&self.scope, &params, parameters, &mut self.diagnostics);
            self.bind_defaults(&mut params, parameters);
            params
        });
        let attributes = self.bind_function_attributes(&syntax.attributes, params.as_deref().unwrap_or_default());
        let returns =
            syntax.return_type.as_ref().map(|returns| bind_return_type(&self.scope, returns, &mut self.diagnostics));
        self.nested.all.push(Unbound {
            syntax,
            span,
            context: self.context,
            params,
            returns,
            attributes,
            bindings: Vec::new(),
        });
        Operand::Lambda(LambdaId(self.nested.all.len() as u32 - 1), span)
    }

    pub(super) fn lambda(&self, id: LambdaId) -> &Unbound<'a> {
        &self.nested.all[id.0 as usize]
    }

    /// The types that a lambda declares for its parameters and its result.
    pub fn declared_lambda_types(&self, id: LambdaId) -> (Option<Inputs>, Option<Type>) {
        let Unbound { params, returns, .. } = self.lambda(id);
        let inputs =
            params.as_ref().map(|params| params.iter().map(|param| (param.ty.clone(), param.ref_kind)).collect());
        (inputs, returns.as_ref().map(|(ty, _)| ty.clone()))
    }

    pub fn delegate_inputs(&self, invoke: &MethodRef) -> Inputs {
        self.symbols
            .method_def(invoke.id)
            .params
            .iter()
            .map(|param| (invoke.instantiate(&param.ty), param.ref_kind))
            .collect()
    }

    /// Looks at the binding for some parameter types, and keeps it.
    pub(super) fn with_binding<R>(
        &mut self,
        id: LambdaId,
        inputs: Inputs,
        look: impl FnOnce(&mut Self, &Binding<'a>) -> R,
    ) -> R {
        let binding = self.take_binding(id, inputs);
        let result = with_stack(|| look(self, &binding));
        self.nested.all[id.0 as usize].bindings.push(binding);
        result
    }

    /// `inputs` has one entry for each of the lambda's parameters. Types that the lambda declares replace them.
    pub(super) fn take_binding(&mut self, id: LambdaId, inputs: Inputs) -> Binding<'a> {
        let declared = self.declared_lambda_types(id).0;
        let inputs = declared.unwrap_or(inputs);
        let bindings = &mut self.nested.all[id.0 as usize].bindings;
        let is_same = |known: &Inputs| {
            known.len() == inputs.len()
                && known.iter().zip(&inputs).all(|(one, other)| one == other && have_same_names(&one.0, &other.0))
        };
        match bindings.iter().position(|binding| is_same(&binding.inputs)) {
            Some(index) => bindings.swap_remove(index),
            None => self.in_context(self.lambda(id).context, |binder| binder.bind_lambda_body(id, inputs)),
        }
    }

    fn bind_lambda_body(&mut self, id: LambdaId, inputs: Inputs) -> Binding<'a> {
        let &Unbound { syntax, span, .. } = self.lambda(id);
        let parameters = syntax.parameters.as_deref().unwrap_or_default();
        let param = |(position, (ty, ref_kind)): (usize, &(Type, RefKind))| {
            let parameter = parameters.get(position);
            let flags = if parameter.is_some_and(|parameter| parameter.is_scoped) {
                ParamFlags::SCOPED
            } else {
                ParamFlags::empty()
            };
            Param {
                ref_kind: *ref_kind,
                flags,
                ..Param::new(parameter.map(|parameter| parameter.name.name.clone()).unwrap_or_default(), ty.clone())
            }
        };
        let Unbound { params: declared, attributes, .. } = self.lambda(id);
        let signature = Signature {
            params: declared.clone().unwrap_or_else(|| inputs.iter().enumerate().map(param).collect()),
            attributes: attributes.clone(),
            returns: ERROR_TYPE,
            is_static: syntax.modifiers.contains(Modifiers::STATIC),
            is_async: syntax.modifiers.contains(Modifiers::ASYNC),
            ..blank_signature(FunctionKind::Lambda, Some(self.context.function), &self.scope, span)
        };
        let outer_diagnostics = std::mem::take(&mut self.diagnostics);
        self.check_async_parameters(&signature);
        let function = self.add_function(signature);
        self.nested.returns.push(Vec::new());
        let function = self.in_function(function, parameters, |binder| binder.bind_lambda_code(syntax, span));
        let returns = self.nested.returns.pop().unwrap_or_default();
        Binding { inputs, function, returns, diagnostics: std::mem::replace(&mut self.diagnostics, outer_diagnostics) }
    }

    fn bind_lambda_code(&mut self, syntax: &'a syntax::Lambda, span: Span) -> Block {
        let count = self.nested.binding_counts.entry(syntax.body.span()).or_default();
        *count += 1;
        if *count > MOST_BINDINGS || self.nested.too_complex.is_some() {
            self.nested.too_complex.get_or_insert(span);
            return Block {
                locals: Vec::new(),
                statements: vec![Stmt::new(StmtKind::Throw(Some(error_expr(span))), span)],
                span,
            };
        }
        for variable in &syntax.range_variables {
            self.declare_name(&variable.name, LocalName::Range(&variable.access));
        }
        let expr = match &syntax.body.kind {
            syntax::BodyKind::Block(block) => return self.bind_block(block),
            syntax::BodyKind::Expr(expr) => expr,
        };
        let (kind, locals) = self.in_scope(|binder| match &expr.kind {
            syntax::ExprKind::Throw(exception) => StmtKind::Throw(Some(binder.throw_operand(exception))),
            _ => StmtKind::Return(binder.bind_return_value(Some(expr), expr.span)),
        });
        Block { locals, statements: vec![Stmt::new(kind, expr.span)], span: expr.span }
    }

    /// Reports, once, the mistakes in the body of a lambda that is given up, if every binding of it had some.
    pub fn report_lambda_errors(&mut self, operand: &Operand<'a>) -> bool {
        let Operand::Lambda(id, _) = operand else { return false };
        let bindings = std::mem::take(&mut self.nested.all[id.0 as usize].bindings);
        let has_errors = !bindings.is_empty() && bindings.iter().all(Binding::has_errors);
        let fewest = bindings.into_iter().filter(|_| has_errors).min_by_key(|binding| binding.diagnostics.len());
        self.diagnostics.extend(fewest.into_iter().flat_map(|binding| binding.diagnostics));
        has_errors
    }

    /// Keeps what a lambda returns until its delegate type is known.
    pub(super) fn defer_return(&mut self, returned: Returned<'a>) -> Option<Expr> {
        let returns = self.nested.returns.last_mut()?;
        let pending = Expr::new(ExprKind::PendingReturn(returns.len() as u32), ERROR_TYPE, returned.span);
        let has_value = returned.value.is_some();
        returns.push(returned);
        has_value.then_some(pending)
    }
}

/// Whether two equal types also name their tuples' elements alike, which matters to a body that uses the names.
fn have_same_names(first: &Type, second: &Type) -> bool {
    match (first, second) {
        (Type::Array(first, _), Type::Array(second, _)) => have_same_names(first, second),
        _ => {
            let (first, second) = (first.args(), second.args());
            first.tuple_names() == second.tuple_names()
                && first.iter().zip(second.iter()).all(|(one, other)| have_same_names(one, other))
        }
    }
}
