//! Turns patterns into boolean formulas over steps. Cases that read the same part of the input name the same variable.

use std::ops::Range;

use claret_il::{Constant, MethodId, Type, TypeArgs, Utf16};
use rustc_hash::FxHashMap;

use super::intervals::{IntegerSet, domain};
use crate::bound::{BinaryOperator, Expr, LocalId, PartKey, Pattern, PatternKind};
use crate::lowering::library::is_type_parameter;
use crate::lowering::rewrite::Rewriter;
use crate::lowering::tree::{Label, Variable};
use crate::syntax::with_stack;

pub(super) struct Case<'a> {
    pub pattern: &'a Pattern,
    pub guard: Option<&'a Expr>,
    pub target: Label,
}

pub(super) type StepId = usize;

/// A test, or an action, which counts as a test that passes.
pub(super) enum Step<'a> {
    NotNull(Variable),
    HasType(Variable, Type),
    /// Of an integer; or of a text, which stands for its position in [`Formulas::texts`], or -1 if it is not there.
    Within(Variable, IntegerSet, Range<i128>),
    /// With a floating-point or `decimal` constant.
    Compare(Variable, BinaryOperator, &'a Expr),
    Guard(&'a Expr),
    Bind(LocalId, Variable),
    /// `output = input as T`, for a reference type.
    TryCast {
        input: Variable,
        output: Variable,
    },
    /// `output = (T)input`, which is known to succeed.
    Cast {
        input: Variable,
        output: Variable,
    },
    /// Evaluates `value` with `subject` standing for `input`. The result is `output`; or else `value` itself sets
    /// temporaries, which stand for `parts`.
    Read {
        input: Variable,
        subject: LocalId,
        value: &'a Expr,
        output: Variable,
        parts: Vec<(LocalId, Variable)>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Formula {
    Always(bool),
    Step(StepId),
    Not(Box<Formula>),
    /// Evaluated in order, until one has the value `decisive`: false for `and`, true for `or`.
    Chain {
        decisive: bool,
        parts: Vec<Formula>,
    },
}

impl Formula {
    pub fn chain(decisive: bool, parts: impl IntoIterator<Item = Formula>) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Formula::Always(value) if value == decisive => return part,
                Formula::Always(_) => {}
                Formula::Chain { decisive: inner, parts } if inner == decisive => kept.extend(parts),
                _ => kept.push(part),
            }
        }
        match kept.len() {
            0 => Formula::Always(!decisive),
            1 => kept.swap_remove(0),
            _ => Formula::Chain { decisive, parts: kept },
        }
    }

    fn all(parts: impl IntoIterator<Item = Formula>) -> Self {
        Self::chain(false, parts)
    }

    pub fn negated(self) -> Self {
        match self {
            Formula::Always(value) => Formula::Always(!value),
            Formula::Not(inner) => *inner,
            _ => Formula::Not(Box::new(self)),
        }
    }
}

/// How a value comes from another.
#[derive(PartialEq, Eq, Hash)]
enum Derivation {
    Cast(Type),
    Part(PartKey, TypeArgs),
    Deconstruction(MethodId, usize),
}

pub(super) struct Formulas<'a> {
    /// One for each case.
    pub cases: Vec<Formula>,
    pub steps: Vec<Step<'a>>,
    pub texts: Vec<Utf16>,
}

impl<'a> Formulas<'a> {
    pub fn of(rewriter: &mut Rewriter<'_, 'a>, input: &Variable, cases: &[Case<'a>]) -> Self {
        let mut builder = Builder {
            rewriter,
            steps: Vec::new(),
            texts: FxHashMap::default(),
            values: FxHashMap::default(),
            origins: FxHashMap::default(),
        };
        let formula_of = |case: &Case<'a>| {
            let pattern = builder.pattern(input, case.pattern);
            Formula::all([pattern].into_iter().chain(case.guard.map(|guard| builder.step(Step::Guard(guard)))))
        };
        let cases = cases.iter().map(formula_of).collect();
        let mut texts: Vec<_> = builder.texts.into_iter().collect();
        texts.sort_by_key(|(_, position)| *position);
        Self { cases, steps: builder.steps, texts: texts.into_iter().map(|(text, _)| text).collect() }
    }
}

struct Builder<'b, 'r, 'a> {
    rewriter: &'b mut Rewriter<'r, 'a>,
    steps: Vec<Step<'a>>,
    texts: FxHashMap<Utf16, i128>,
    values: FxHashMap<(u32, Derivation), Variable>,
    /// For the result of a cast, the value that was first cast. It has the same properties.
    origins: FxHashMap<u32, u32>,
}

impl<'a> Builder<'_, '_, 'a> {
    fn step(&mut self, step: Step<'a>) -> Formula {
        self.steps.push(step);
        Formula::Step(self.steps.len() - 1)
    }

    fn derived(&mut self, from: u32, how: Derivation, ty: &Type) -> Variable {
        self.values.entry((from, how)).or_insert_with(|| self.rewriter.unit.temporary(ty.clone())).clone()
    }

    fn origin(&self, value: &Variable) -> u32 {
        self.origins.get(&value.id).copied().unwrap_or(value.id)
    }

    fn pattern(&mut self, input: &Variable, pattern: &'a Pattern) -> Formula {
        with_stack(|| match &pattern.kind {
            PatternKind::Any => Formula::Always(true),
            PatternKind::Bind(local) => self.step(Step::Bind(*local, input.clone())),
            PatternKind::Null => self.not_null(input).negated(),
            PatternKind::Type { ty, then } => self.narrowed(input, ty, then),
            PatternKind::Compare(operator, constant) => self.compare(input, *operator, constant),
            PatternKind::Part { key, subject, value, then } => {
                let from = if matches!(key, PartKey::Property(_)) { self.origin(input) } else { input.id };
                let output = self.derived(from, Derivation::Part(*key, input.ty.args().clone()), &value.ty);
                let read = Step::Read {
                    input: input.clone(),
                    subject: *subject,
                    value,
                    output: output.clone(),
                    parts: Vec::new(),
                };
                Formula::all([self.step(read), self.pattern(&output, then)])
            }
            PatternKind::Deconstruct { method, subject, call, parts } => {
                self.deconstruct(input, *method, *subject, call, parts)
            }
            PatternKind::Not(inner) => match self.pattern(input, inner) {
                Formula::Step(step) if self.set_tested(&Formula::Step(step), input).is_some() => {
                    if let Step::Within(_, set, _) = &mut self.steps[step] {
                        *set = set.complement();
                    }
                    Formula::Step(step)
                }
                other => other.negated(),
            },
            PatternKind::And(parts) => self.combine(input, false, parts),
            PatternKind::Or(parts) => self.combine(input, true, parts),
        })
    }

    fn set_tested(&self, formula: &Formula, input: &Variable) -> Option<(&IntegerSet, &Range<i128>)> {
        let Formula::Step(step) = formula else { return None };
        match &self.steps[*step] {
            Step::Within(value, set, domain) if value == input => Some((set, domain)),
            _ => None,
        }
    }

    /// Constants that are combined become one set, so that a long list of them is one step.
    fn combine(&mut self, input: &Variable, is_or: bool, parts: &'a [Pattern]) -> Formula {
        let parts: Vec<_> = parts.iter().map(|part| self.pattern(input, part)).collect();
        let sets: Option<Vec<_>> = parts.iter().map(|part| self.set_tested(part, input)).collect();
        let Some(sets @ [(_, domain), ..]) = sets.as_deref() else { return Formula::chain(is_or, parts) };
        let set = if is_or {
            IntegerSet::union(sets.iter().flat_map(|(set, _)| set.ranges()))
        } else {
            let excluded = sets.iter().flat_map(|(set, _)| set.complement().ranges().collect::<Vec<_>>());
            IntegerSet::union(excluded).complement()
        };
        self.step(Step::Within(input.clone(), set, (*domain).clone()))
    }

    fn not_null(&mut self, input: &Variable) -> Formula {
        if self.rewriter.scope.is_non_nullable_value_type(&input.ty) {
            return Formula::Always(true);
        }
        self.step(Step::NotNull(input.clone()))
    }

    fn narrowed(&mut self, input: &Variable, ty: &Type, then: &'a Pattern) -> Formula {
        if input.ty == *ty {
            return Formula::all([self.not_null(input), self.pattern(input, then)]);
        }
        let is_unwrapping = input.ty.nullable_value() == Some(ty);
        let has_type = |this: &mut Self| {
            if is_unwrapping { this.not_null(input) } else { this.step(Step::HasType(input.clone(), ty.clone())) }
        };
        let is_unboxing = is_type_parameter(ty) || self.rewriter.scope.is_value_type(ty);
        if is_unboxing && matches!(then.kind, PatternKind::Any) {
            return has_type(self);
        }
        let output = self.derived(input.id, Derivation::Cast(ty.clone()), ty);
        let (from, to) = (input.clone(), output.clone());
        let narrowing = if is_unboxing {
            [has_type(self), self.step(Step::Cast { input: from, output: to })]
        } else {
            self.origins.insert(output.id, self.origin(input));
            [self.step(Step::TryCast { input: from, output: to }), self.not_null(&output)]
        };
        Formula::all(narrowing.into_iter().chain([self.pattern(&output, then)]))
    }

    fn compare(&mut self, input: &Variable, operator: BinaryOperator, constant: &'a Expr) -> Formula {
        let next_text = self.texts.len() as i128;
        let value = match constant.constant() {
            Some(Constant::Null) => return self.not_null(input).negated(),
            Some(Constant::String(text)) => *self.texts.entry(text.clone()).or_insert(next_text),
            Some(Constant::Integer(value)) => *value,
            Some(Constant::Bool(value)) => (*value).into(),
            _ => return self.step(Step::Compare(input.clone(), operator, constant)),
        };
        let range = match operator {
            BinaryOperator::Less => i128::MIN..value,
            BinaryOperator::LessOrEqual => i128::MIN..value + 1,
            BinaryOperator::Greater => value + 1..i128::MAX,
            BinaryOperator::GreaterOrEqual => value..i128::MAX,
            _ => value..value + 1,
        };
        let domain = self.rewriter.primitive(&input.ty).map_or(-1..i128::MAX, domain);
        self.step(Step::Within(input.clone(), IntegerSet::union([range]), domain))
    }

    fn deconstruct(
        &mut self,
        input: &Variable,
        method: MethodId,
        subject: LocalId,
        call: &'a Expr,
        parts: &'a [(LocalId, Pattern)],
    ) -> Formula {
        let output = self.derived(input.id, Derivation::Deconstruction(method, parts.len()), &Type::VOID);
        let value_of = |(position, (local, _)): (usize, &(LocalId, Pattern))| {
            let ty = &self.rewriter.unit.body.local(*local).ty;
            (*local, self.derived(input.id, Derivation::Deconstruction(method, position), ty))
        };
        let values: Vec<_> = parts.iter().enumerate().map(value_of).collect();
        let mut all =
            vec![self.step(Step::Read { input: input.clone(), subject, value: call, output, parts: values.clone() })];
        all.extend(parts.iter().zip(&values).map(|((_, pattern), (_, value))| self.pattern(value, pattern)));
        Formula::all(all)
    }
}
