//! What kind of value a switch expression fails to handle, judged by the tests that lead to no arm.
//!
//! Null is not counted: it is the business of nullable analysis, which Claret does not do.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use claret_il::TypeId;
use rustc_hash::FxHashMap;

use super::formulas::{Question, Subject, Test, value_range};
use super::*;

/// From the least serious to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    UnnamedEnumValue,
    Guard,
    NoArm,
}

pub struct Gap {
    reason: Reason,
    /// A value of the input, if it is a constant.
    example: Option<String>,
}

/// The way to one point of the search.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail {
    /// The last assumption about a discrete value, in [`Gaps::bounds`].
    last_bound: Option<usize>,
    has_null: bool,
    pub passed_guard: bool,
}

struct Bound {
    earlier: Option<usize>,
    subject: Subject,
    limit: i128,
    is_below: bool,
}

pub(super) struct Gaps {
    compared: FxHashMap<Subject, (Type, bool)>,
    bounds: Vec<Bound>,
    enum_members: FxHashMap<TypeId, BTreeMap<i128, Name>>,
    worst: Option<Gap>,
}

impl Gap {
    pub fn warning(self, span: Span) -> Diagnostic {
        let (code, missing) = match self.reason {
            Reason::UnnamedEnumValue => (8524, "the values of an enum that have no name"),
            Reason::Guard => (8846, "the values that a 'when' turns down"),
            Reason::NoArm => (8509, "every value"),
        };
        let example = self.example.map_or_else(String::new, |value| format!(": '{value}' matches no arm"));
        Diagnostic::warning(code, span, format!("this switch expression does not handle {missing}{example}"))
    }
}

impl Gaps {
    pub fn new(compared: FxHashMap<Subject, (Type, bool)>) -> Self {
        Self { compared, bounds: Vec::new(), enum_members: FxHashMap::default(), worst: None }
    }

    /// Whether no further gap could be more serious.
    pub fn is_settled(&self) -> bool {
        self.worst.as_ref().is_some_and(|gap| gap.reason == Reason::NoArm)
    }

    pub fn worst(self) -> Option<Gap> {
        self.worst
    }

    pub fn extend(&mut self, trail: Trail, test: &Test, outcome: bool) -> Trail {
        match test.question {
            Question::Is(ref ty) => Trail { has_null: trail.has_null || *ty == Type::OBJECT && !outcome, ..trail },
            Question::Below(ValueKey::Discrete(limit), _) => {
                self.bounds.push(Bound { earlier: trail.last_bound, subject: test.subject, limit, is_below: outcome });
                Trail { last_bound: Some(self.bounds.len() - 1), ..trail }
            }
            Question::Below(..) => trail,
        }
    }

    /// Notes a way that ends at no arm.
    pub fn note(&mut self, scope: &Scope, trail: Trail) {
        if trail.has_null || self.is_settled() {
            return;
        }
        let mut gap = Gap { reason: if trail.passed_guard { Reason::Guard } else { Reason::NoArm }, example: None };
        for (subject, values) in self.ranges(scope, trail) {
            let (ty, is_input) = self.compared[&subject].clone();
            let nearest_zero = 0.clamp(*values.start(), *values.end());
            let example = match (ty.id().filter(|_| scope.enum_underlying(&ty).is_some()), ty.primitive()) {
                (Some(id), _) => match self.members_of(scope, id).range(values).next() {
                    Some((_, name)) => format!("{}.{name}", scope.display(&ty)),
                    None => {
                        gap.reason = Reason::UnnamedEnumValue;
                        format!("({}){nearest_zero}", scope.display(&ty))
                    }
                },
                (_, Some(Primitive::Bool)) => (nearest_zero != 0).to_string(),
                (_, Some(Primitive::Char)) => format!("\\u{nearest_zero:04X}"),
                (_, Some(number)) if !number.is_float() => nearest_zero.to_string(),
                _ => continue,
            };
            gap.example = gap.example.or(is_input.then_some(example));
        }
        if self.worst.as_ref().is_none_or(|worst| worst.reason < gap.reason) {
            self.worst = Some(gap);
        }
    }

    /// The values that each subject can still have.
    fn ranges(&self, scope: &Scope, trail: Trail) -> FxHashMap<Subject, RangeInclusive<i128>> {
        let mut ranges = FxHashMap::default();
        let get = |index: usize| &self.bounds[index];
        for bound in std::iter::successors(trail.last_bound.map(get), |bound| bound.earlier.map(get)) {
            let ty = &self.compared[&bound.subject].0;
            let Some((least, greatest)) = scope.enum_underlying(ty).or(ty.primitive()).map(value_range) else {
                continue;
            };
            let range: &mut RangeInclusive<i128> = ranges.entry(bound.subject).or_insert(least..=greatest);
            let (start, end) = (*range.start(), *range.end());
            *range = if bound.is_below { start..=end.min(bound.limit - 1) } else { start.max(bound.limit)..=end };
        }
        ranges
    }

    fn members_of(&mut self, scope: &Scope, id: TypeId) -> &BTreeMap<i128, Name> {
        self.enum_members.entry(id).or_insert_with(|| {
            let value_of = |(name, member): &(Name, MemberId)| match member {
                MemberId::Field(field) if let Some(Constant::Integer(value)) = scope.constant_value(*field) => {
                    Some((value, name.clone()))
                }
                _ => None,
            };
            scope.type_def(id).members.iter().rev().filter_map(value_of).collect()
        })
    }
}
