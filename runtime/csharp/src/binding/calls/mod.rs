//! Calls of methods, local functions and delegates.

mod arguments;
mod betterness;
mod candidates;
mod defaults;
mod failures;
mod field_views;
mod groups;
mod inference;
mod overloads;

pub use arguments::attribute_strings;
pub use candidates::*;
use claret_il::Attribute;
pub use failures::{CallKind, CallSite};
pub use overloads::{Unresolved, pick_best, unanimous};

use super::conversions::ConversionKind;
use super::names::Meaning;
use super::*;

impl<'a> Binder<'a> {
    pub(super) fn bind_invocation(
        &mut self,
        callee: &'a syntax::Expr,
        args: &'a [syntax::Argument],
        span: Span,
    ) -> Expr {
        if let ([only], true) = (args, self.is_nameof(callee)) {
            return self.bind_nameof(&only.value, span);
        }
        let meaning = self.bind_meaning(callee, true);
        let callee = match meaning {
            Meaning::Type(ty, span) if !is_error(&ty) => {
                self.fail(1955, span, format!("'{}' is a type: 'new' would make one", self.display(&ty))).into()
            }
            meaning => self.operand_of(meaning),
        };
        let args = self.bind_arguments(args);
        self.invoke(callee, args, span)
    }

    fn invoke(&mut self, callee: Operand<'a>, args: Vec<Arg<'a>>, span: Span) -> Expr {
        let value = match callee {
            Operand::Group(group) => return self.call_group(*group, args, true, span),
            callee if callee.ty().is_some() => self.natural(callee),
            callee => self.fail(149, callee.span(), "only a method or a delegate can be called"),
        };
        let Some(invoke) = self.symbols.delegate_invoke(&value.ty) else {
            if !is_error(&value.ty) {
                self.error(
                    149,
                    value.span,
                    format!("a '{}' cannot be called: it is not a method or a delegate", self.display(&value.ty)),
                );
            }
            return self.failed_call(std::iter::once(value.into()).chain(args).collect(), span);
        };
        match self.resolve(vec![self.member_candidate((&invoke).into())], &args, Demands::default()) {
            Ok(chosen) => self.build_call(&chosen, Receiver::Value(value), args, span),
            Err(failure) => {
                let site =
                    CallSite { kind: CallKind::Delegate, name: self.display(&value.ty).into(), span: value.span };
                self.report_unresolved(failure, args, &site)
            }
        }
    }

    /// Calls a method that the language asks of a value by name, such as `Deconstruct` or `Add`.
    pub fn call_method(&mut self, receiver: Expr, name: &str, args: Vec<Arg<'a>>, span: Span) -> Expr {
        let name = Ident { name: name.into(), span };
        let meaning = self.member_of(GroupReceiver::Value(receiver), &name, Vec::new(), true, span);
        let callee = self.operand_of(meaning);
        self.invoke(callee, args, span)
    }

    /// As [`call_method`](Self::call_method), but only a method will do, and failure is silent.
    pub fn try_call_method(
        &mut self,
        receiver: Expr,
        name: &str,
        args: Vec<Arg<'a>>,
        span: Span,
        tries_extensions: bool,
    ) -> Option<Expr> {
        let methods = match self.scope.lookup_member(&receiver.ty, name, LookupOptions::default()) {
            Lookup::Methods(methods) => methods,
            _ if tries_extensions => Vec::new(),
            _ => return None,
        };
        let (name, receiver) = (Ident { name: name.into(), span }, GroupReceiver::Value(receiver));
        self.try_call_group(MethodGroup::new(receiver, name, methods, span), args, tries_extensions)
    }

    /// As [`call_group`](Self::call_group), but failure is silent.
    pub(super) fn try_call_group(
        &mut self,
        group: MethodGroup,
        mut args: Vec<Arg<'a>>,
        tries_extensions: bool,
    ) -> Option<Expr> {
        let span = group.span;
        let chosen = self.resolve_group(&group, &mut args, Demands::default(), tries_extensions).ok()?;
        self.attempt(|binder| binder.call_chosen(group, &chosen, args, span))
    }

    pub(super) fn call_group(
        &mut self,
        group: MethodGroup,
        mut args: Vec<Arg<'a>>,
        tries_extensions: bool,
        span: Span,
    ) -> Expr {
        match self.resolve_group(&group, &mut args, Demands::default(), tries_extensions) {
            Ok(chosen) => self.call_chosen(group, &chosen, args, span),
            Err(Unresolved::Mismatches(none)) if none.is_empty() => {
                self.report_missing_member(&group);
                self.failed_call(args, span)
            }
            Err(failure) => self.report_unresolved(
                failure,
                args,
                &CallSite { kind: CallKind::Method, name: group.name.name, span: group.name.span },
            ),
        }
    }

    fn call_chosen(&mut self, group: MethodGroup, chosen: &Applicable<'a>, mut args: Vec<Arg<'a>>, span: Span) -> Expr {
        let receiver = match (chosen.candidate.target, chosen.candidate.extends) {
            (Target::Member(member), None) => self.receiver_for(group.receiver, member, group.name.span),
            (_, Some(_)) => {
                args[0] = self.receiver_value(group.receiver, span).into();
                Some(Receiver::None)
            }
            (Target::Local(id), None) => {
                self.check_local_function_use(id, group.name.span);
                Some(Receiver::None)
            }
        };
        match receiver {
            Some(receiver) => self.build_call(chosen, receiver, args, span),
            None => self.failed_call(args, span),
        }
    }

    pub(super) fn build_call(
        &mut self,
        chosen: &Applicable<'a>,
        receiver: Receiver,
        args: Vec<Arg<'a>>,
        span: Span,
    ) -> Expr {
        let candidate = &chosen.candidate;
        let (callee, ty) = match (candidate.method(), candidate.target) {
            (Some(method), _) => {
                self.check_callable(&method, &receiver, span);
                let method = self.method_on(&receiver, method, span);
                let ty = self.symbols.return_type(&method);
                (Callee::Method(method), ty)
            }
            (None, Target::Local(id)) => {
                (Callee::Local(id, candidate.method_args.clone()), self.candidate_result(candidate).0)
            }
            (None, Target::Member(_)) => return self.failed_call(args, span),
        };
        let mut passed = self.pass_arguments(chosen, receiver, args, span);
        if candidate.extends == Some(Extended::Type) {
            passed.arguments.retain(|argument| argument.parameter != 0);
            passed.arguments.iter_mut().for_each(|argument| argument.parameter -= 1);
        }
        let call = passed.finish(|receiver, arguments| {
            let mut call = Call { receiver, callee, arguments };
            self.limit_created_span(&mut call, span);
            Expr::new(ExprKind::Call(Box::new(call)), ty, span)
        });
        if self.is_omitted(candidate.target) {
            Expr::new(ExprKind::Omitted(Some(Box::new(call))), Type::VOID, span)
        } else {
            call
        }
    }

    fn is_omitted(&self, callee: Target) -> bool {
        match callee {
            Target::Local(id) => self.nested.switched_off.contains(&id),
            Target::Member(MemberId::Method(id)) if self.symbols.is_unimplemented_partial(id) => true,
            Target::Member(member) => self.is_switched_off(self.symbols.member_attributes(member)),
        }
    }

    /// The symbols that `[Conditional]` attributes name.
    pub(super) fn conditions_of(&self, attributes: &[Attribute]) -> Vec<String> {
        let is_condition =
            |attribute: &&Attribute| self.symbols.is_named(&attribute.ty, "System.Diagnostics.ConditionalAttribute");
        attributes.iter().filter(is_condition).flat_map(|attribute| attribute_strings(&attribute.arguments)).collect()
    }

    /// Whether there are conditions, and none is defined.
    pub(super) fn is_switched_off(&self, attributes: &[Attribute]) -> bool {
        let conditions = self.conditions_of(attributes);
        !conditions.is_empty() && !self.defines.iter().any(|symbol| conditions.iter().any(|name| name == symbol))
    }

    fn check_callable(&mut self, method: &MethodRef, receiver: &Receiver, span: Span) {
        let def = self.symbols.method_def(method.id);
        if def.name == "Finalize" && def.owner == core::OBJECT {
            let is_base = matches!(receiver, Receiver::Value(Expr { kind: ExprKind::Base, .. }));
            self.error(if is_base { 250 } else { 245 }, span, "a finalizer cannot be called");
        }
        self.check_obsolete(MemberId::Method(method.id), span);
    }
}
