//! Method groups as delegates.

use super::lambdas::Inputs;
use super::*;
use crate::binding::calls::{Applicable, Candidate, Demands, Extended, Mismatch, Target, Unresolved};
use crate::binding::conversions::ConversionKind;

impl<'a> Binder<'a> {
    fn resolve_for_inputs(
        &mut self,
        group: &MethodGroup,
        inputs: &Inputs,
        invoke: Option<&MethodRef>,
    ) -> Result<Applicable<'a>, Unresolved<'a>> {
        let stand_in = |(ty, ref_kind): &(Type, RefKind)| Arg {
            name: None,
            ref_kind: *ref_kind,
            value: Operand::of_type(ty.clone(), group.span),
        };
        let demands = Demands { is_for_delegate: true, result_of: invoke, ..Demands::default() };
        self.resolve_group(group, &mut inputs.iter().map(stand_in).collect(), demands, true)
    }

    /// What the method that takes these parameters returns.
    pub fn group_return_type(&mut self, group: &MethodGroup, inputs: &Inputs) -> Option<Type> {
        let chosen = self.resolve_for_inputs(group, inputs, None).ok()?;
        Some(self.candidate_result(&chosen.candidate).0)
    }

    pub fn group_fits(&mut self, group: &MethodGroup, delegate: &Type) -> bool {
        let Some(invoke) = self.symbols.delegate_invoke(delegate) else { return false };
        self.resolve_for_inputs(group, &self.delegate_inputs(&invoke), Some(&invoke))
            .is_ok_and(|chosen| needs_no_code(&chosen))
    }

    /// Converts a method group to a delegate type, or reports why not.
    pub fn convert_group(&mut self, group: MethodGroup, delegate: &Type) -> Expr {
        let span = group.span;
        let Some(invoke) = self.symbols.delegate_invoke(delegate) else { return error_expr(span) };
        let candidate = match self.resolve_for_inputs(&group, &self.delegate_inputs(&invoke), Some(&invoke)) {
            Ok(chosen) if needs_no_code(&chosen) => chosen.candidate,
            failure => return self.report_no_delegate(&group, failure.err(), delegate),
        };
        let Some(receiver) = self.delegate_receiver(group, &candidate) else { return error_expr(span) };
        let callee = match (candidate.method(), candidate.target) {
            (Some(method), _) if !self.conditions_of(&self.symbols.method_def(method.id).attributes).is_empty() => {
                return self.fail(1618, span, "a [Conditional] method cannot be a delegate");
            }
            (Some(method), _) if self.symbols.is_unimplemented_partial(method.id) => {
                return self.fail(762, span, "a partial method with no body cannot be a delegate");
            }
            (Some(method), _) => Callee::Method(self.method_on(&receiver, method, span)),
            (None, Target::Local(id)) => Callee::Local(id, candidate.method_args.clone()),
            (None, Target::Member(_)) => return error_expr(span),
        };
        let is_virtual = candidate
            .method()
            .is_some_and(|method| self.symbols.method_def(method.id).flags.contains(MemberFlags::VIRTUAL));
        let callee = match (&receiver, candidate.method()) {
            // A boxed `T?` is a `T`, which has overrides of its own.
            (Receiver::Value(value), Some(slot)) if value.ty.is(core::NULLABLE) => Callee::Method(slot),
            _ => callee,
        };
        let receiver = match receiver {
            Receiver::Value(value) if self.scope.is_ref_struct(&value.ty) => {
                return self.fail(123, span, "a delegate cannot hold a ref struct");
            }
            Receiver::Value(value) if value.ty.is(core::NULLABLE) && !is_virtual => {
                return self.fail(1728, span, "a delegate cannot call a member of 'Nullable<T>'");
            }
            Receiver::Value(value)
                if self.scope.type_param(&value.ty).is_some() || self.scope.is_value_type(&value.ty) =>
            {
                Receiver::Value(value.converted(Conversion::Box, Type::OBJECT))
            }
            receiver => receiver,
        };
        Expr::new(ExprKind::Delegate { receiver: Box::new(receiver), callee }, delegate.clone(), span)
    }

    fn delegate_receiver(&mut self, group: MethodGroup, candidate: &Candidate<'a>) -> Option<Receiver> {
        let span = group.span;
        match (candidate.target, candidate.extends) {
            (Target::Local(id), _) => self.check_local_function_use(id, span),
            (Target::Member(member), None) => return self.receiver_for(group.receiver, member, span),
            (_, Some(Extended::Type)) => {}
            (_, Some(Extended::Value)) => {
                let (value, first) =
                    (self.receiver_value(group.receiver, span), candidate.instantiate(&candidate.params[0].ty));
                if !self.scope.is_reference_type(&first) {
                    self.error(
                        1113,
                        span,
                        format!("an extension of the value type '{}' cannot be a delegate", self.display(&first)),
                    );
                    return None;
                }
                return Some(Receiver::Value(self.convert_value(value, &first, false)));
            }
        }
        Some(Receiver::None)
    }

    fn report_no_delegate(&mut self, group: &MethodGroup, failure: Option<Unresolved<'a>>, delegate: &Type) -> Expr {
        let (name, span) = (&group.name.name, group.span);
        let closest = match failure {
            Some(Unresolved::Ambiguous(_)) => {
                return self.fail(121, span, format!("more than one '{name}' fits '{}'", self.display(delegate)));
            }
            Some(Unresolved::Mismatches(all)) => all.into_iter().min_by_key(|(_, mismatch)| mismatch.distance()),
            None => None,
        };
        match closest {
            Some((Candidate { target: Target::Member(member), .. }, Mismatch::Staticness)) => {
                self.report_staticness(member, span)
            }
            Some((_, Mismatch::Constraint(violation))) => self.error(violation.code, span, violation.message),
            Some((_, Mismatch::Result)) => {
                self.error(407, span, format!("'{name}' has the wrong return type for '{}'", self.display(delegate)))
            }
            Some((_, Mismatch::Inference)) => {
                self.error(411, span, format!("the type arguments of '{name}' cannot be inferred; write them out"))
            }
            _ => self.error(
                123,
                span,
                format!("no overload of '{name}' has the parameters of '{}'", self.display(delegate)),
            ),
        }
        error_expr(span)
    }

    /// The signature that all the nearest methods of a group share, if they do.
    pub(super) fn group_signature(&mut self, group: &MethodGroup) -> Option<(Vec<Param>, Type, RefKind)> {
        let wants_static = match group.receiver {
            GroupReceiver::Value(_) => Some(false),
            GroupReceiver::Type(_) => Some(true),
            _ => None,
        };
        let mut candidates = self.group_candidates(group);
        candidates.retain(|candidate| match candidate.target {
            Target::Member(id) => wants_static.is_none_or(|wanted| self.symbols.is_static(id) == wanted),
            Target::Local(_) => true,
        });
        let mut scopes =
            self.scope.lookup_extensions(if candidates.is_empty() { &group.name.name } else { "" }).into_iter();
        while let (true, Some((ty, _)), Some(extensions)) = (candidates.is_empty(), group.extended(), scopes.next()) {
            let receiver = Operand::of_type(ty.clone(), group.span).into();
            for candidate in
                extensions.into_iter().filter_map(|extension| self.extension_candidate(extension)).collect::<Vec<_>>()
            {
                let fitted = self.fit_receiver(&candidate, &receiver).map(|fitted| fitted.candidate.method_args);
                candidates.extend(fitted.map(|method_args| Candidate { method_args, ..candidate }));
            }
        }
        let mut signatures =
            candidates.into_iter().filter_map(|candidate| self.instantiated_signature(candidate, &group.type_args));
        let first = signatures.next()?;
        let shape = |(params, returns, return_ref): &(Vec<Param>, Type, RefKind)| {
            params
                .iter()
                .map(|param| (param.ty.clone(), param.ref_kind))
                .chain([(returns.clone(), *return_ref)])
                .collect::<Vec<_>>()
        };
        signatures.all(|other| shape(&other) == shape(&first)).then_some(first)
    }

    fn instantiated_signature(
        &self,
        mut candidate: Candidate<'a>,
        type_args: &[Type],
    ) -> Option<(Vec<Param>, Type, RefKind)> {
        let is_inferred = candidate.extends.is_some()
            && type_args.is_empty()
            && candidate.method_args.len() == candidate.generics.len();
        if !is_inferred {
            if type_args.len() != candidate.generics.len() {
                return None;
            }
            let outer = if candidate.extends.is_some() { &[] } else { &candidate.method_args[..] };
            candidate.method_args = outer.iter().chain(type_args).cloned().collect();
        }
        let params = candidate.params.iter().skip(candidate.extends.is_some().into());
        let (returns, return_ref) = self.candidate_result(&candidate);
        Some((
            params.map(|param| Param { ty: candidate.instantiate(&param.ty), ..param.clone() }).collect(),
            returns,
            return_ref,
        ))
    }
}

/// A delegate passes its arguments on as they are, so only identity and reference conversions will do.
fn needs_no_code(chosen: &Applicable) -> bool {
    let mut conversions = chosen.conversions.iter().skip(chosen.candidate.extends.is_some().into());
    conversions.all(|(_, kind)| matches!(kind, ConversionKind::Identity | ConversionKind::Reference))
}
