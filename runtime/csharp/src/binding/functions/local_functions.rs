//! Local functions, which are declared on entering their block and bound where they stand.

use syntax::Modifiers;

use super::*;
use crate::binding::scopes::LocalName;
use crate::declarations::{bind_parameters, bind_return_type, check_parameters, declare_generics, default_constant};

impl<'a> Binder<'a> {
    /// Makes a local function known in the present scope.
    pub fn declare_local_function(&mut self, function: &'a syntax::LocalFunction) -> FunctionId {
        let syntax::MethodDecl { name, type_parameters, constraints, parameters, return_type, .. } = &function.method;
        let generics = declare_generics(&self.scope, type_parameters, constraints, &mut self.diagnostics);
        let scope = self.scope.with_generics(&generics);
        let params = bind_parameters(&scope, parameters, &mut self.diagnostics);
        check_parameters(&scope, &params, parameters, &mut self.diagnostics);
        let (returns, return_ref) = bind_return_type(&scope, return_type, &mut self.diagnostics);
        scope.check_type(&returns, return_type.ty.span, &mut self.diagnostics);
        let signature = Signature {
            name: name.name.clone(),
            arity: generics.len() as u16,
            params,
            returns,
            return_ref,
            is_static: function.modifiers.contains(Modifiers::STATIC),
            is_async: function.modifiers.contains(Modifiers::ASYNC),
            is_extern: function.modifiers.contains(Modifiers::EXTERN),
            ..blank_signature(FunctionKind::Local, Some(self.context.function), &scope, name.span)
        };
        if parameters.first().is_some_and(|first| first.is_this) {
            self.error(1106, name.span, "a local function cannot be an extension");
        }
        parameters.iter().for_each(|parameter| self.check_not_type_parameter(&scope, &parameter.name, generics.len()));
        let id = self.add_function(signature);
        self.nested.unsettled.insert(id, (function, self.context, scope));
        self.declare_name(name, LocalName::Function(id));
        id
    }

    pub(super) fn check_async_parameters(&mut self, signature: &Signature) {
        for param in signature.params.iter().filter(|_| signature.is_async) {
            if param.ref_kind != RefKind::Value {
                self.error(1988, signature.span, "an async function cannot have 'ref', 'in' or 'out' parameters");
            } else if self.scope.is_ref_struct(&param.ty) {
                self.error(
                    4012,
                    signature.span,
                    format!("an async function cannot have a parameter of type '{}'", self.display(&param.ty)),
                );
            }
        }
    }

    /// Binds the defaults and attributes of a local function when it is first needed, since they may use constants
    /// of its block.
    pub fn settle_local_function(&mut self, id: FunctionId) {
        let Some((function, context, scope)) = self.nested.unsettled.remove(&id) else { return };
        let outer = std::mem::replace(&mut self.scope, scope);
        let mut params = self.functions[id.index()].params.clone();
        let attributes: Vec<_> = self.in_context(context, |binder| {
            binder.bind_defaults(&mut params, &function.method.parameters);
            binder.bind_function_attributes(&function.attributes, &params)
        });
        if self.is_switched_off(&attributes) {
            self.nested.switched_off.insert(id);
        }
        self.functions[id.index()].params = params;
        self.functions[id.index()].attributes = attributes;
        self.scope = outer;
    }

    pub(super) fn bind_defaults(&mut self, params: &mut [Param], parameters: &'a [syntax::Parameter]) {
        self.bind_parameter_attributes(params, parameters);
        for (param, default) in
            params.iter_mut().zip(parameters).filter_map(|(param, syntax)| Some((param, syntax.default.as_ref()?)))
        {
            let value = self.bind_as(default, &param.ty);
            param.default = Some(default_constant(&self.scope, param, &value, &mut self.diagnostics));
        }
    }

    /// An `extern` function is checked and lowered as if it threw, and that code is then dropped.
    fn stand_in_for_body(&mut self, span: Span) -> Stmt {
        let exception = match self.signature() {
            Signature { is_extern: true, is_static: true, .. } => {
                self.default_value(Type::plain(core::EXCEPTION), span)
            }
            _ => self.fail(8112, span, "a local function needs a body, unless it is 'static extern'"),
        };
        Stmt::new(StmtKind::Throw(Some(exception)), span)
    }

    pub fn bind_local_function(&mut self, id: FunctionId, function: &'a syntax::LocalFunction) -> Function {
        self.settle_local_function(id);
        let syntax::MethodDecl { name, parameters, body, .. } = &function.method;
        let generics = self.functions[id.index()].generics.as_slice().into();
        let outer = std::mem::replace(&mut self.scope.method_generics, generics);

        let mut function = self.in_function(id, parameters, |binder| match body {
            Some(body) => binder.bind_body(body),
            None => {
                Block { locals: Vec::new(), statements: vec![binder.stand_in_for_body(name.span)], span: name.span }
            }
        });
        if body.is_some() && self.functions[id.index()].is_extern {
            self.error(179, name.span, format!("'{}' is extern, so it cannot have a body", name.name));
        }
        function.body.locals.extend(self.take_late_locals(id));
        self.scope.method_generics = outer;
        function
    }
}
