//! Overload resolution: the best of the candidates that apply.

use std::cmp::Ordering;

use claret_il::{AttributeValue, TypeId};

use super::*;

/// Why no candidate was chosen.
pub enum Unresolved<'a> {
    Ambiguous(Box<[Candidate<'a>; 2]>),
    /// The candidates, in order, and what is wrong with each.
    Mismatches(Vec<(Candidate<'a>, Mismatch)>),
}

impl<'a> Binder<'a> {
    pub fn resolve(
        &mut self,
        candidates: Vec<Candidate<'a>>,
        args: &[Arg<'a>],
        demands: Demands,
    ) -> Result<Applicable<'a>, Unresolved<'a>> {
        if let Some(exact) =
            self.exact_match(&candidates, args).and_then(|exact| self.try_candidate(exact, args, demands).ok())
        {
            return Ok(exact);
        }
        let (mut applicable, mut mismatches) = (Vec::new(), Vec::new());
        for candidate in candidates {
            match self.try_candidate(&candidate, args, demands) {
                Ok(found) => applicable.push(found),
                Err(mismatch) if applicable.is_empty() => mismatches.push((candidate, mismatch)),
                Err(_) => {}
            }
        }
        if applicable.len() > 1 {
            self.keep_most_derived(&mut applicable);
            self.keep_highest_priority(&mut applicable);
        }
        if applicable.is_empty() {
            return Err(Unresolved::Mismatches(mismatches));
        }
        match pick_best(&applicable, |first, second| self.is_better_member(first, second, args)) {
            Ok(best) => Ok(applicable.swap_remove(best)),
            Err(pair) => Err(Unresolved::Ambiguous(Box::new(pair.map(|index| applicable[index].candidate.clone())))),
        }
    }

    /// The candidate that is sure to win, so that no other need be tried: it takes exactly these values, and nothing
    /// hides or outranks it.
    fn exact_match<'c>(&self, candidates: &'c [Candidate<'a>], args: &[Arg<'a>]) -> Option<&'c Candidate<'a>> {
        let takes = |(param, arg): (&Param, &Arg)| {
            arg.name.is_none()
                && arg.ref_kind == param.ref_kind
                && matches!(&arg.value, Operand::Value(value) if value.ty == param.ty && !param.ty.is_open())
        };
        let is_exact = |candidate: &&Candidate| {
            candidate.generics.is_empty()
                && candidate.params.len() == args.len()
                && candidate.params.iter().zip(args).all(takes)
        };
        let exact = candidates.iter().find(is_exact).filter(|_| candidates.len() > 1)?;
        let rank = self.rank(exact);
        candidates.iter().all(|other| self.rank(other) == rank).then_some(exact)
    }

    /// The type that declares a candidate, and its `[OverloadResolutionPriority]` among the members of that type.
    fn rank(&self, candidate: &Candidate) -> (Option<TypeId>, i128) {
        let Target::Member(member) = candidate.target else { return (None, 0) };
        let name = "System.Runtime.CompilerServices.OverloadResolutionPriorityAttribute";
        let attribute = self.symbols.find_attribute(self.symbols.member_attributes(member), name);
        match attribute.and_then(|attribute| attribute.arguments.first()) {
            Some(AttributeValue::Constant(_, Constant::Integer(priority))) => {
                (self.symbols.member_owner(member), *priority)
            }
            _ => (self.symbols.member_owner(member), 0),
        }
    }

    fn candidate_owner(&self, candidate: &Candidate) -> Option<Type> {
        let Target::Member(member) = candidate.target else { return None };
        Some(Type::Named(self.symbols.member_owner(member)?, candidate.type_args.clone()))
    }

    /// A member that applies hides all those of base types, even better ones.
    fn keep_most_derived(&self, applicable: &mut Vec<Applicable<'a>>) {
        let mut owners: Vec<Type> =
            applicable.iter().filter_map(|found| self.candidate_owner(&found.candidate)).collect();
        owners.dedup();
        if owners.len() > 1 {
            let is_hidden = |owner: Type| owners.iter().any(|other| self.scope.hides_members_of(other, &owner));
            applicable.retain(|found| !self.candidate_owner(&found.candidate).is_some_and(is_hidden));
        }
    }

    fn keep_highest_priority(&self, applicable: &mut Vec<Applicable<'a>>) {
        let ranks: Vec<_> = applicable.iter().map(|found| self.rank(&found.candidate)).collect();
        if ranks.iter().any(|(_, priority)| *priority != 0) {
            applicable.retain(|found| {
                let (owner, priority) = self.rank(&found.candidate);
                !ranks.iter().any(|other| other.0 == owner && other.1 > priority)
            });
        }
    }

    fn is_better_member(&mut self, first: &Applicable<'a>, second: &Applicable<'a>, args: &[Arg<'a>]) -> bool {
        if first.uses_function_type != second.uses_function_type {
            return second.uses_function_type;
        }
        let (mut is_better, mut are_types_equal) = (false, true);
        for (arg, (one, other)) in args.iter().zip(first.conversions.iter().zip(&second.conversions)) {
            are_types_equal &= one.0 == other.0 || matches!(arg.value, Operand::Out(..));
            match self.compare_conversions(&arg.value, one, other) {
                Ordering::Less => return false,
                Ordering::Greater => is_better = true,
                Ordering::Equal => {}
            }
        }
        is_better || self.break_tie(first, second, args, are_types_equal).is_gt()
    }

    /// Orders two candidates that no argument's conversion tells apart; the greater is the better.
    fn break_tie(
        &mut self,
        first: &Applicable<'a>,
        second: &Applicable<'a>,
        args: &[Arg<'a>],
        are_types_equal: bool,
    ) -> Ordering {
        let prefer = |wanted: &dyn Fn(&Applicable) -> bool| wanted(first).cmp(&wanted(second));
        let normal_form = prefer(&|found| !found.alignment.is_expanded);
        let no_defaults = prefer(&|found| !found.alignment.uses_defaults);
        let by_value = compare_passing(first, second, args);
        let used = |found: &Applicable| match (found.alignment.is_expanded, found.candidate.params.len()) {
            (true, declared) => args.len().max(declared - 1),
            (false, declared) => declared,
        };
        if used(first) != used(second) {
            return normal_form.then(no_defaults).then(by_value);
        }
        if !are_types_equal {
            return by_value;
        }
        let more_declared = match first.alignment.is_expanded {
            true => first.candidate.params.len().cmp(&second.candidate.params.len()),
            false => Ordering::Equal,
        };
        prefer(&|found| found.candidate.generics.is_empty())
            .then(normal_form)
            .then(more_declared)
            .then(no_defaults)
            .then_with(|| compare_declared_types(first, second))
            .then(by_value)
            .then_with(|| self.compare_params_collections(first, second))
    }

    fn compare_params_collections(&mut self, first: &Applicable<'a>, second: &Applicable<'a>) -> Ordering {
        let collection = |found: &Applicable| {
            let param = found.candidate.params.last().filter(|_| found.alignment.is_expanded)?;
            Some(found.candidate.instantiate(&param.ty))
        };
        match (collection(first), collection(second)) {
            (Some(first), Some(second)) if first != second => self.compare_collection_types(&first, &second),
            _ => Ordering::Equal,
        }
    }
}

/// The index of the one item that is better than all the others, or else of two that are not told apart.
pub fn pick_best<T>(items: &[T], mut is_better: impl FnMut(&T, &T) -> bool) -> Result<usize, [usize; 2]> {
    let best = (1..items.len()).fold(0, |best, next| if is_better(&items[next], &items[best]) { next } else { best });
    match (0..items.len()).find(|&other| other != best && !is_better(&items[best], &items[other])) {
        Some(rival) => Err([best.min(rival), best.max(rival)]),
        None => Ok(best),
    }
}

/// `Greater` if some order is and none is `Less`, and the reverse.
pub fn unanimous(orders: impl IntoIterator<Item = Ordering>) -> Ordering {
    let (mut has_greater, mut has_less) = (false, false);
    for order in orders {
        has_greater |= order.is_gt();
        has_less |= order.is_lt();
    }
    has_greater.cmp(&has_less)
}

fn declared<'c>(found: &'c Applicable) -> impl Iterator<Item = &'c Param> {
    found.alignment.positions.iter().map(|position| &found.candidate.params[usize::from(*position)])
}

/// A parameter that takes an argument the way that it is written beats an `in` parameter.
fn compare_passing(first: &Applicable, second: &Applicable, args: &[Arg]) -> Ordering {
    let pairs = args.iter().zip(declared(first).zip(declared(second)));
    unanimous(pairs.map(|(arg, (one, other))| (one.ref_kind == arg.ref_kind).cmp(&(other.ref_kind == arg.ref_kind))))
}

fn compare_declared_types(first: &Applicable, second: &Applicable) -> Ordering {
    unanimous(declared(first).zip(declared(second)).map(|(one, other)| compare_specificity(&one.ty, &other.ty)))
}

/// A type parameter is less specific than anything else.
fn compare_specificity(first: &Type, second: &Type) -> Ordering {
    let is_concrete = |ty: &Type| !matches!(ty, Type::TypeParam(_) | Type::MethodParam(_));
    match (first, second) {
        (Type::Array(first, _), Type::Array(second, _)) => compare_specificity(first, second),
        (Type::Named(_, first), Type::Named(_, second)) => {
            unanimous(first.iter().zip(second.iter()).map(|(one, other)| compare_specificity(one, other)))
        }
        _ => is_concrete(first).cmp(&is_concrete(second)),
    }
}
