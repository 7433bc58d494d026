//! Infers the type arguments of a generic method from the arguments of a call.
//!
//! The arguments' types may mention the caller's own type parameters, which have the same positions as the callee's.
//! So the unknowns are first renamed to positions that no declaration reaches.

use claret_il::Variance;

use super::*;
use crate::binding::conversions::{common_tuple_names, span_element};
use crate::symbols::tuple_elements;

const FIRST_UNKNOWN: u16 = 0x8000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Exact,
    /// The known type converts to the unknown one.
    Lower,
    Upper,
}

#[derive(Clone, Default)]
struct Unknown {
    bounds: Vec<(Bound, Type)>,
    /// The natural types of lambdas and method groups, which count only if nothing else does.
    function_types: Vec<Type>,
    fixed: Option<Type>,
}

pub(super) struct Inferred {
    pub types: Vec<Type>,
    pub uses_function_type: bool,
}

struct Inference<'b, 'a> {
    binder: &'b mut Binder<'a>,
    unknowns: Vec<Unknown>,
}

/// A lambda or method group, and the signature of the delegate that it must become.
struct Deferred<'o, 'a> {
    function: &'o Operand<'a>,
    inputs: Vec<(Type, RefKind)>,
    output: Type,
    /// A lambda that declares its parameters' types does not wait for them.
    needs_inputs: bool,
}

impl<'a> Binder<'a> {
    pub(super) fn infer_type_args(
        &mut self,
        candidate: &Candidate<'a>,
        alignment: &Alignment,
        args: &[Arg<'a>],
    ) -> Option<Inferred> {
        let count = candidate.generics.len();
        let unknowns = (0..count as u16).map(|index| Type::MethodParam(FIRST_UNKNOWN + index));
        let renamed = Candidate {
            method_args: candidate.method_args.iter().cloned().chain(unknowns).collect(),
            ..candidate.clone()
        };
        let mut inference = Inference { binder: self, unknowns: vec![Unknown::default(); count] };
        let mut deferred = Vec::new();
        for (index, arg) in args.iter().enumerate() {
            let (ty, _) = inference.binder.parameter_for(&renamed, alignment, index);
            let bound = if arg.ref_kind == RefKind::Value { Bound::Lower } else { Bound::Exact };
            inference.infer_from_operand(&arg.value, &ty, bound, &mut deferred);
        }
        inference.solve(deferred)
    }
}

fn unknown_index(ty: &Type) -> Option<usize> {
    let Type::MethodParam(position) = ty else { return None };
    position.checked_sub(FIRST_UNKNOWN).map(usize::from)
}

fn mentions(ty: &Type, unknown: usize) -> bool {
    ty.any(&mut |part| unknown_index(part) == Some(unknown))
}

impl<'a> Inference<'_, 'a> {
    fn has_unfixed(&self, ty: &Type) -> bool {
        ty.is_open()
            && ty.any(&mut |part| unknown_index(part).is_some_and(|index| self.unknowns[index].fixed.is_none()))
    }

    fn with_fixed(&self, ty: &Type) -> Type {
        match ty {
            Type::Named(id, args) if args.is_open() => Type::Named(*id, args.map(|arg| self.with_fixed(arg))),
            Type::Array(element, rank) => Type::Array(self.with_fixed(element).into(), *rank),
            _ => unknown_index(ty).and_then(|index| self.unknowns[index].fixed.clone()).unwrap_or_else(|| ty.clone()),
        }
    }

    fn infer_from_operand<'o>(
        &mut self,
        operand: &'o Operand<'a>,
        to: &Type,
        bound: Bound,
        deferred: &mut Vec<Deferred<'o, 'a>>,
    ) {
        if !self.has_unfixed(to) {
            return;
        }
        with_stack(|| match (operand, tuple_elements(strip_nullable(to))) {
            (Operand::Lambda(..) | Operand::Group(_), _) => self.infer_from_function(operand, to, deferred),
            (Operand::Tuple { elements, .. }, Some(types)) if types.len() == elements.len() => {
                elements
                    .iter()
                    .zip(&types)
                    .for_each(|(element, ty)| self.infer_from_operand(element, ty, bound, deferred));
            }
            (Operand::Collection(elements, _), _) => {
                let Some(wanted) = self.binder.collection_element_type(to) else { return };
                for element in elements {
                    match element {
                        CollectionElement::Item(item) => self.infer_from_operand(item, &wanted, Bound::Lower, deferred),
                        CollectionElement::Spread(_, ty) => self.infer(ty, &wanted, Bound::Lower),
                    }
                }
            }
            _ => operand.ty().into_iter().for_each(|from| self.infer(from, to, bound)),
        })
    }

    fn infer_from_function<'o>(&mut self, function: &'o Operand<'a>, to: &Type, deferred: &mut Vec<Deferred<'o, 'a>>) {
        let Some(invoke) = self.binder.symbols.lambda_invoke(to) else {
            if let Some(index) = unknown_index(to) {
                self.unknowns[index].function_types.extend(self.binder.function_type(function));
            }
            return;
        };
        let (inputs, output) = (self.binder.delegate_inputs(&invoke), self.binder.symbols.return_type(&invoke));
        let mut needs_inputs = true;
        if let Operand::Lambda(id, _) = function {
            let (params, returns) = self.binder.declared_lambda_types(*id);
            needs_inputs = params.is_none();
            params
                .iter()
                .flatten()
                .zip(&inputs)
                .for_each(|((declared, _), (input, _))| self.infer(declared, input, Bound::Exact));
            returns.iter().for_each(|declared| self.infer(declared, &output, Bound::Exact));
        }
        deferred.push(Deferred { function, inputs, output, needs_inputs });
    }

    /// Fixes unknowns in the order in which lambdas need them, learning from each lambda once its inputs are known.
    fn solve<'o>(mut self, mut deferred: Vec<Deferred<'o, 'a>>) -> Option<Inferred> {
        loop {
            let is_ready = |this: &Self, item: &Deferred| {
                !item.needs_inputs || !item.inputs.iter().any(|(ty, _)| this.has_unfixed(ty))
            };
            while let Some(index) = deferred.iter().position(|item| is_ready(&self, item)) {
                let item = deferred.remove(index);
                self.infer_output(&item);
            }
            let unfixed: Vec<usize> =
                (0..self.unknowns.len()).filter(|index| self.unknowns[*index].fixed.is_none()).collect();
            if unfixed.is_empty() {
                let uses_function_type = self.unknowns.iter().any(|unknown| unknown.bounds.is_empty());
                let types = self.unknowns.into_iter().map(|unknown| unknown.fixed).collect::<Option<_>>()?;
                return Some(Inferred { types, uses_function_type });
            }
            let is_output = |index: usize| deferred.iter().any(|item| mentions(&item.output, index));
            let is_input = |index: usize| {
                deferred
                    .iter()
                    .any(|item| self.has_unfixed(&item.output) && item.inputs.iter().any(|(ty, _)| mentions(ty, index)))
            };
            let has_bounds = |index: &usize| {
                !self.unknowns[*index].bounds.is_empty() || !self.unknowns[*index].function_types.is_empty()
            };
            let mut next: Vec<usize> =
                unfixed.iter().copied().filter(has_bounds).filter(|index| !is_output(*index)).collect();
            if next.is_empty() {
                next = unfixed.iter().copied().filter(has_bounds).filter(|index| is_input(*index)).collect();
            }
            if next.is_empty() {
                return None;
            }
            for index in next {
                self.unknowns[index].fixed = Some(self.fix(index)?);
            }
        }
    }

    fn infer_output(&mut self, item: &Deferred<'_, 'a>) {
        if !self.has_unfixed(&item.output) {
            return;
        }
        let inputs: Vec<_> = item.inputs.iter().map(|(ty, ref_kind)| (self.with_fixed(ty), *ref_kind)).collect();
        let result = match item.function {
            Operand::Lambda(id, _) => self.binder.inferred_return_type(*id, inputs, Some(&item.output)),
            Operand::Group(group) => self.binder.group_return_type(group, &inputs),
            _ => None,
        };
        if let Some(result) = result {
            self.infer(&result, &item.output, Bound::Lower);
        }
    }

    fn fix(&mut self, index: usize) -> Option<Type> {
        let Unknown { mut bounds, function_types, .. } = self.unknowns[index].clone();
        if bounds.is_empty() {
            bounds.extend(function_types.into_iter().map(|ty| (Bound::Lower, ty)));
        }
        if bounds.iter().any(|(_, ty)| is_error(ty)) {
            return Some(ERROR_TYPE);
        }
        let mut candidates: Vec<Type> = Vec::new();
        for (_, ty) in &bounds {
            match candidates.iter_mut().find(|known| *known == ty) {
                Some(known) => *known = common_tuple_names(known, ty),
                None => candidates.push(ty.clone()),
            }
        }
        if candidates.len() == 1 {
            return candidates.pop();
        }
        let binder = &mut *self.binder;
        candidates.retain(|candidate| {
            bounds.iter().all(|(bound, ty)| match bound {
                Bound::Exact => ty == candidate,
                Bound::Lower => binder.type_converts(ty, candidate),
                Bound::Upper => binder.type_converts(candidate, ty),
            })
        });
        let mut widest = candidates.iter().filter(|to| candidates.iter().all(|from| binder.type_converts(from, to)));
        widest.next().filter(|_| widest.next().is_none()).cloned()
    }

    /// Learns from a known type standing where `to`, which has the unknowns, is wanted.
    fn infer(&mut self, from: &Type, to: &Type, bound: Bound) {
        if let Some(unknown) = unknown_index(to).map(|index| &mut self.unknowns[index]) {
            if unknown.fixed.is_none()
                && *from != Type::VOID
                && !unknown
                    .bounds
                    .last()
                    .is_some_and(|last| last.0 == bound && last.1 == *from && from.args().is_empty())
            {
                unknown.bounds.push((bound, from.clone()));
            }
            return;
        }
        if !self.has_unfixed(to) {
            return;
        }
        with_stack(|| {
            if let Some((from, to, is_covariant)) = element_types(from, to, bound) {
                let bound =
                    if is_covariant && self.binder.scope.is_reference_type(from) { bound } else { Bound::Exact };
                self.infer(from, to, bound);
            } else if let (Some(from), Some(to)) = (from.nullable_value(), to.nullable_value()) {
                self.infer(from, to, bound);
            } else if let Some((from, to)) =
                tuple_elements(from).zip(tuple_elements(to)).filter(|(from, to)| from.len() == to.len())
            {
                from.iter().zip(&to).for_each(|(from, to)| self.infer(from, to, bound));
            } else {
                self.infer_from_instantiation(from, to, bound);
            }
        })
    }

    fn infer_from_instantiation(&mut self, from: &Type, to: &Type, bound: Bound) -> Option<()> {
        let only = |derived: &Type, base: &Type| {
            let mut found = self.binder.scope.instantiations_of(derived, base.id()?);
            found.pop().filter(|_| found.is_empty())
        };
        let (from, to) = match bound {
            Bound::Exact => (Some(from).filter(|from| from.id() == to.id())?.clone(), to.clone()),
            Bound::Lower => (only(from, to)?, to.clone()),
            Bound::Upper => (from.clone(), only(to, from)?),
        };
        let params = &self.binder.symbols.type_def(to.id()?).generics;
        for (param, (from, to)) in params.iter().zip(from.args().iter().zip(to.args().iter())) {
            let inner = match (param.variance, bound) {
                _ if !self.binder.scope.is_reference_type(from) => Bound::Exact,
                (Variance::Out, _) => bound,
                (Variance::In, Bound::Lower) => Bound::Upper,
                (Variance::In, Bound::Upper) => Bound::Lower,
                _ => Bound::Exact,
            };
            self.infer(from, to, inner);
        }
        Some(())
    }
}

/// The elements of two arrays, spans or array interfaces that convert, and whether the elements may then vary.
fn element_types<'t>(from: &'t Type, to: &'t Type, bound: Bound) -> Option<(&'t Type, &'t Type, bool)> {
    let interface_element =
        |ty: &'t Type| ty.args().first().filter(|_| ty.id().is_some_and(|id| core::ARRAY_INTERFACES.contains(&id)));
    match (from, to, bound) {
        (Type::Array(from, from_rank), Type::Array(to, to_rank), _) => {
            (from_rank == to_rank).then_some((from, to, true))
        }
        (Type::Array(from, 1), _, Bound::Lower) => {
            Some((from, interface_element(to).or(span_element(to))?, !to.is(core::SPAN)))
        }
        (_, Type::Array(to, 1), Bound::Upper) => Some((interface_element(from)?, to, true)),
        (_, Type::Named(core::READ_ONLY_SPAN, to), Bound::Lower) => Some((span_element(from)?, &to[0], true)),
        _ => None,
    }
}
