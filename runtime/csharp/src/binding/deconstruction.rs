//! Deconstruction: `(a, var b) = value`, also as the variable of a `foreach`.

use super::*;
use crate::symbols::{tuple_elements, tuple_type};
use crate::syntax::Designation;

/// The left side, or one part of it.
enum Target<'a> {
    Variable(Expr),
    /// A new variable or a discard, with the type of what it is given.
    Inferred(Option<&'a Ident>, Span),
    Tuple(Vec<(Option<Name>, Target<'a>)>, Span),
}

/// The fields of the [`ExprKind::AssignMany`] being built.
struct Plan {
    kind: LocalKind,
    targets: Vec<Expr>,
    effects: Vec<Expr>,
    /// Run after all of `effects`.
    conversions: Vec<Expr>,
    values: Vec<Expr>,
}

/// A call of `Deconstruct`, with the temporary and the name of each `out` parameter.
pub(super) struct DeconstructCall {
    pub call: Expr,
    pub method: MethodId,
    pub outputs: Vec<(LocalId, Name)>,
}

impl<'a> Binder<'a> {
    pub fn bind_deconstruction(&mut self, target: &'a syntax::Expr, value: &'a syntax::Expr, span: Span) -> Expr {
        let target = self.bind_deconstruction_target(target, &LocalKind::Variable);
        let value = self.bind_operand(value);
        self.deconstruct(target, value, LocalKind::Variable, span)
    }

    pub(super) fn deconstruct_element(&mut self, target: &'a syntax::Expr, element: Expr) -> Expr {
        let bound = self.bind_deconstruction_target(target, &LocalKind::Iteration);
        self.deconstruct(bound, element.into(), LocalKind::Iteration, target.span)
    }

    fn deconstruct(&mut self, target: Target<'a>, value: Operand<'a>, kind: LocalKind, span: Span) -> Expr {
        let mut plan =
            Plan { kind, targets: Vec::new(), effects: Vec::new(), conversions: Vec::new(), values: Vec::new() };
        let result = self.plan_store(target, value, false, &mut plan);
        let Plan { targets, mut effects, conversions, values, .. } = plan;
        effects.extend(conversions);
        let ty = result.ty.clone();
        Expr::new(ExprKind::AssignMany { targets, effects, values, result: Box::new(result) }, ty, span)
    }

    fn bind_deconstruction_target(&mut self, target: &'a syntax::Expr, kind: &LocalKind) -> Target<'a> {
        with_stack(|| match &target.kind {
            syntax::ExprKind::Tuple(elements) => {
                if let Some(name) = elements.iter().find_map(|element| element.name.as_ref()) {
                    self.error(8187, name.span, "the left side of a deconstruction has no element names");
                }
                let bind = |element: &'a syntax::Argument| {
                    (
                        element.value.inferred_name().map(|name| name.name.clone()),
                        self.bind_deconstruction_target(&element.value, kind),
                    )
                };
                Target::Tuple(elements.iter().map(bind).collect(), target.span)
            }
            syntax::ExprKind::Declaration { ty, designation, is_scoped } => {
                match (self.bind_variable_type(ty), designation) {
                    (Some(ty), Designation::Variable(name)) => {
                        let local = self.declare_local(name, ty, RefKind::Value, kind.clone());
                        self.set_scoped(local, *is_scoped);
                        Target::Variable(self.local_expr(local, name.span))
                    }
                    (Some(ty), Designation::Discard(span)) => Target::Variable(Expr::new(ExprKind::Discard, ty, *span)),
                    (Some(_), Designation::Tuple(_, span)) => {
                        self.error(8136, *span, "only 'var' can stand before the parentheses of a deconstruction");
                        inferred_target(designation)
                    }
                    (None, _) => inferred_target(designation),
                }
            }
            _ if self.is_discard(target) => Target::Inferred(None, target.span),
            _ if *kind == LocalKind::Iteration => {
                Target::Variable(self.fail(8186, target.span, "'foreach' must declare its variables"))
            }
            _ => Target::Variable(self.bind_assignable(target)),
        })
    }

    /// Plans the storing of a value, and gives what is stored. A part only reads temporaries, so it can wait.
    fn plan_store(&mut self, target: Target<'a>, value: Operand<'a>, is_part: bool, plan: &mut Plan) -> Expr {
        let variable = match target {
            Target::Tuple(targets, span) => return with_stack(|| self.plan_tuple(targets, value, span, plan)),
            Target::Variable(variable) => variable,
            Target::Inferred(name, span) => self.infer_target(name, &value, span, plan.kind.clone()),
        };
        let is_ready = is_part && value.ty() == Some(&variable.ty);
        let mut value = self.convert(value, &variable.ty);
        if !is_ready {
            value = self.hold_by_effect(value, if is_part { &mut plan.conversions } else { &mut plan.effects });
        }
        plan.targets.push(variable);
        plan.values.push(value.clone());
        value
    }

    fn infer_target(&mut self, name: Option<&Ident>, value: &Operand<'a>, span: Span, kind: LocalKind) -> Expr {
        let ty = value.ty().filter(|ty| **ty != Type::VOID).cloned().unwrap_or_else(|| {
            let message = format!("no type can be inferred for this from '{}'", self.describe(value));
            self.fail(if name.is_some() { 8130 } else { 8183 }, span, message).ty
        });
        let Some(name) = name else { return Expr::new(ExprKind::Discard, ty, span) };
        let local = self.declare_local(name, ty, RefKind::Value, kind);
        self.local_expr(local, span)
    }

    fn plan_tuple(
        &mut self,
        targets: Vec<(Option<Name>, Target<'a>)>,
        value: Operand<'a>,
        span: Span,
        plan: &mut Plan,
    ) -> Expr {
        let (mut values, are_parts) = match value {
            Operand::Tuple { elements, .. } => (elements, false),
            value => {
                (self.split_value(value, targets.len(), span, plan).into_iter().map(Operand::from).collect(), true)
            }
        };
        if targets.len() < 2 {
            self.error(8134, span, "a deconstruction has at least two variables");
        } else if values.len() != targets.len() {
            self.error(
                8132,
                span,
                format!("a tuple of {} elements does not fit {} variables", values.len(), targets.len()),
            );
        }
        values.resize_with(targets.len(), || error_expr(span).into());
        let (names, targets): (Vec<_>, Vec<_>) = targets.into_iter().unzip();
        let stored: Vec<Expr> = targets
            .into_iter()
            .zip(values)
            .map(|(target, value)| self.plan_store(target, value, are_parts, plan))
            .collect();
        if stored.len() < 2 {
            return error_expr(span);
        }
        let types: Vec<Type> = stored.iter().map(|value| value.ty.clone()).collect();
        Expr::new(ExprKind::Tuple(stored), tuple_type(&types, &names), span)
    }

    /// Evaluates a value that is no tuple literal, and gives its parts.
    fn split_value(&mut self, value: Operand<'a>, count: usize, span: Span, plan: &mut Plan) -> Vec<Expr> {
        let value = match value.ty() {
            Some(_) => self.natural(value),
            None => self.fail(8131, value.span(), format!("'{}' has no type to deconstruct", self.describe(&value))),
        };
        if tuple_elements(&value.ty).is_some() {
            let tuple = self.hold_by_effect(value, &mut plan.effects);
            return self.tuple_parts(&tuple);
        }
        let place = value.span;
        let receiver = self.hold_by_effect(value, &mut plan.effects);
        let Some(DeconstructCall { call, outputs, .. }) = self.call_deconstruct(receiver, count, place) else {
            return vec![error_expr(span); count];
        };
        plan.effects.push(call);
        outputs.into_iter().map(|(local, _)| self.local_expr(local, span)).collect()
    }

    /// Reports a receiver that has no fitting method.
    pub(super) fn call_deconstruct(&mut self, receiver: Expr, count: usize, span: Span) -> Option<DeconstructCall> {
        if is_error(&receiver.ty) {
            return None;
        }
        let ty = receiver.ty.clone();
        let call =
            self.call_method(receiver, "Deconstruct", (0..count).map(|_| Arg::out_inferred(span)).collect(), span);
        if let ExprKind::Call(made) = &call.kind
            && let (Callee::Method(method), true) = (&made.callee, call.ty == Type::VOID)
        {
            let params = &self.symbols.method_def(method.id).params;
            let outputs =
                made.arguments.iter().filter_map(|argument| match (argument.ref_kind, &argument.value.kind) {
                    (RefKind::Out, ExprKind::Local(local)) => {
                        Some((*local, params[usize::from(argument.parameter)].name.clone()))
                    }
                    _ => None,
                });
            return Some(DeconstructCall { method: method.id, outputs: outputs.collect(), call });
        }
        self.error(
            8129,
            span,
            format!("'{}' has no void 'Deconstruct' with {count} 'out' parameters", self.display(&ty)),
        );
        None
    }
}

fn inferred_target(designation: &Designation) -> Target<'_> {
    match designation {
        Designation::Variable(name) => Target::Inferred(Some(name), name.span),
        Designation::Discard(span) => Target::Inferred(None, *span),
        Designation::Tuple(parts, span) => {
            let name = |part: &Designation| {
                if let Designation::Variable(name) = part { Some(name.name.clone()) } else { None }
            };
            Target::Tuple(with_stack(|| parts.iter().map(|part| (name(part), inferred_target(part))).collect()), *span)
        }
    }
}
