//! Binds arguments, and once a callee is chosen, converts them, packs `params` and fills in defaults.

use claret_il::AttributeValue;

use super::*;

pub(super) const COMPILER_SERVICES: &str = "System.Runtime.CompilerServices";

/// The operands of a call, and the temporaries to set before it.
pub struct Passed {
    pub receiver: Receiver,
    pub arguments: Vec<Argument>,
    temporaries: Vec<(LocalId, Expr)>,
}

impl Passed {
    /// Builds the node that takes the operands.
    pub fn finish(self, node: impl FnOnce(Receiver, Vec<Argument>) -> Expr) -> Expr {
        let inner = node(self.receiver, self.arguments);
        self.temporaries.into_iter().rfold(inner, |body, (local, value)| body.with_temporary(local, value))
    }
}

impl<'a> Binder<'a> {
    pub fn bind_arguments(&mut self, args: &'a [syntax::Argument]) -> Vec<Arg<'a>> {
        args.iter().map(|arg| self.bind_argument(arg)).collect()
    }

    fn bind_argument(&mut self, arg: &'a syntax::Argument) -> Arg<'a> {
        let (ref_kind, span) = (ref_kind_of(arg.modifier), arg.value.span);
        let value = match (&arg.value.kind, ref_kind) {
            (syntax::ExprKind::Declaration { ty, designation, is_scoped }, RefKind::Out) => {
                self.bind_out_declaration(ty, designation, *is_scoped, span)
            }
            (_, RefKind::Out) if self.is_discard(&arg.value) => Operand::Out(OutTarget::Discard, span),
            (_, RefKind::Value) => self.bind_operand(&arg.value),
            _ => self.bind_variable(&arg.value, ref_kind).into(),
        };
        Arg { name: arg.name.clone(), ref_kind, value }
    }

    fn bind_out_declaration(
        &mut self,
        ty: &syntax::TypeSyntax,
        designation: &syntax::Designation,
        is_scoped: bool,
        span: Span,
    ) -> Operand<'a> {
        let target = match designation {
            syntax::Designation::Variable(name) => OutTarget::Variable { name: name.clone(), is_scoped },
            syntax::Designation::Discard(_) => OutTarget::Discard,
            syntax::Designation::Tuple(..) => {
                return self.fail(8199, span, "an 'out' argument cannot deconstruct").into();
            }
        };
        if self.is_inferred_type(ty) {
            if let OutTarget::Variable { name, .. } = &target {
                self.reserve_out_variable(name);
            }
            return Operand::Out(target, span);
        }
        let ty = self.bind_type(ty);
        self.declare_out(target, ty, span).into()
    }

    pub fn declare_out(&mut self, target: OutTarget, ty: Type, span: Span) -> Expr {
        let local = match target {
            OutTarget::Discard => return Expr::new(ExprKind::Discard, ty, span),
            OutTarget::Temporary => self.temporary(ty, span),
            OutTarget::Variable { name, is_scoped } => {
                let local = self.declare_local(&name, ty, RefKind::Value, LocalKind::Variable);
                self.locals[local.index()].is_scoped = is_scoped;
                local
            }
        };
        self.local_expr(local, span)
    }

    /// Turns the arguments into one for each parameter.
    pub fn pass_arguments(
        &mut self,
        chosen: &Applicable<'a>,
        receiver: Receiver,
        args: Vec<Arg<'a>>,
        span: Span,
    ) -> Passed {
        let Applicable { candidate, alignment, conversions, .. } = chosen;
        let declared = &candidate.params;
        // An argument that is left out has no tokens to pay for its IL.
        let omitted = declared.len().saturating_sub(args.len());
        self.symbols.budget.keep(omitted * cost::TOKEN);
        self.symbols.budget.borrow(omitted * cost::NODE);
        let rest = alignment.is_expanded.then(|| candidate.params.len() as u16 - 1);
        let mut passed = Passed { receiver, arguments: Vec::with_capacity(declared.len()), temporaries: Vec::new() };
        let (mut elements, mut rest_index) = (Vec::new(), None);
        for ((arg, &parameter), (ty, kind)) in args.into_iter().zip(&alignment.positions).zip(conversions) {
            if Some(parameter) == rest {
                rest_index.get_or_insert(passed.arguments.len());
                elements.push(CollectionElement::Item(self.apply_conversion(arg.value, kind.clone(), ty).into()));
                continue;
            }
            let param = &candidate.params[usize::from(parameter)];
            let value = match (arg.value, kind) {
                (Operand::Interpolated { parts, span, .. }, ConversionKind::Handler) => {
                    let extra = self.handler_arguments(param, &candidate.params, &mut passed, span);
                    let handler = self.convert_to_handler(parts, ty, extra, span);
                    self.with_value(handler, |_, variable| variable)
                }
                (operand, _) => self.apply_conversion(operand, kind.clone(), ty),
            };
            if param.ref_kind == RefKind::Ref && arg.ref_kind == RefKind::Value && *kind != ConversionKind::Handler {
                self.check_variable(&value, RefKind::Ref);
            }
            passed.arguments.push(Argument { value, ref_kind: param.ref_kind, parameter });
        }
        if let Some(parameter) = rest {
            let value =
                self.convert_collection(elements, &candidate.instantiate(&declared[usize::from(parameter)].ty), span);
            passed.arguments.insert(
                rest_index.unwrap_or(passed.arguments.len()),
                Argument { value, ref_kind: RefKind::Value, parameter },
            );
        }
        if alignment.uses_defaults {
            self.add_defaults(candidate, &mut passed.arguments, span);
        }
        passed
    }

    /// The operands that `[InterpolatedStringHandlerArgument]` gives to a handler too. They move into temporaries.
    fn handler_arguments(&mut self, param: &Param, params: &[Param], passed: &mut Passed, span: Span) -> Vec<Arg<'a>> {
        let full_name = format!("{COMPILER_SERVICES}.InterpolatedStringHandlerArgumentAttribute");
        let Some(attribute) = self.symbols.find_attribute(&param.attributes, &full_name) else { return Vec::new() };
        let Passed { receiver, arguments, temporaries } = passed;
        let mut hold = |binder: &mut Self, value: &mut Expr, ref_kind: RefKind| {
            if !matches!(value.kind, ExprKind::This | ExprKind::Base) && ref_kind != RefKind::Out {
                let local = binder.ref_temporary(value.ty.clone(), ref_kind, value.span);
                temporaries.push((local, std::mem::replace(value, binder.local_expr(local, value.span))));
            }
        };
        if let Receiver::Value(value) = receiver {
            hold(self, value, if self.scope.is_reference_type(&value.ty) { RefKind::Value } else { RefKind::Ref });
        }
        arguments.iter_mut().for_each(|argument| hold(self, &mut argument.value, argument.ref_kind));
        let find = |name: String| {
            let argument = arguments.iter().find(|argument| params[usize::from(argument.parameter)].name == name);
            match (argument, &*receiver) {
                (Some(argument), _) => {
                    Arg { name: None, ref_kind: argument.ref_kind, value: argument.value.clone().into() }
                }
                (None, Receiver::Value(value)) if name.is_empty() => value.clone().into(),
                _ => self
                    .fail(8950, span, format!("the argument for '{name}' must come before this interpolated string"))
                    .into(),
            }
        };
        attribute_strings(&attribute.arguments).into_iter().map(find).collect()
    }
}

/// The strings among the arguments of an attribute, those in arrays too.
pub fn attribute_strings(values: &[AttributeValue]) -> Vec<String> {
    let strings = |value: &AttributeValue| match value {
        AttributeValue::Constant(_, Constant::String(text)) => vec![String::from_utf16_lossy(text)],
        AttributeValue::Array(_, elements) => attribute_strings(elements),
        _ => Vec::new(),
    };
    values.iter().flat_map(strings).collect()
}
