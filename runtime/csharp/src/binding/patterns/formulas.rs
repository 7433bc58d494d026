//! A pattern as a Boolean formula over two kinds of test, which is the form that `coverage` reasons about.

use claret_il::Utf16;
use rustc_hash::FxHashMap;

use super::*;

#[derive(Clone)]
pub(super) enum Formula {
    Known(bool),
    /// Holds if the test has this outcome.
    Test(Test, bool),
    /// Holds if all the parts do or, with `is_all` false, if any does. No part is `Known`.
    Joined {
        is_all: bool,
        parts: Vec<Formula>,
    },
}

#[derive(Clone, PartialEq)]
pub(super) struct Test {
    pub subject: Subject,
    pub question: Question,
}

/// Names the input or a part of it, the same in all the patterns of a switch.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Subject(u32);

#[derive(Clone, PartialEq)]
pub(super) enum Question {
    /// With `object`, whether it is not null.
    Is(Type),
    /// Whether it is less than the value or, with `true`, at most the value. Equality is two such tests.
    Below(ValueKey, bool),
}

/// A constant in a form that orders and hashes. Equal values of one type have equal keys.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ValueKey {
    Null,
    /// An integer, a `bool`, or the rank of a float among all floats.
    Discrete(i128),
    /// The whole part, and the fraction in units of 10^-28.
    Decimal(i128, i128),
    Text(Utf16),
}

/// NaN ranks just above infinity.
const NAN_RANK: i128 = f64::INFINITY.to_bits() as i128 + 1;

impl ValueKey {
    pub fn of(constant: &Constant) -> Self {
        match *constant {
            Constant::Null => Self::Null,
            Constant::Bool(value) => Self::Discrete(value.into()),
            Constant::Integer(value) => Self::Discrete(value),
            Constant::F32(value) => Self::of(&Constant::F64(value.into())),
            Constant::F64(value) if value.is_nan() => Self::Discrete(NAN_RANK),
            Constant::F64(value) => {
                Self::Discrete(i128::from(value.abs().to_bits()) * if value < 0.0 { -1 } else { 1 })
            }
            Constant::Decimal { negative, mantissa, scale } => {
                let (value, unit) = (mantissa as i128 * if negative { -1 } else { 1 }, 10i128.pow(scale.into()));
                Self::Decimal(value / unit, value % unit * (10i128.pow(28) / unit))
            }
            Constant::String(ref text) => Self::Text(text.clone()),
        }
    }
}

impl Formula {
    pub fn join(is_all: bool, parts: impl IntoIterator<Item = Formula>) -> Formula {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Formula::Known(value) if value == is_all => {}
                Formula::Known(_) => return part,
                _ => kept.push(part),
            }
        }
        if kept.len() > 1 {
            Formula::Joined { is_all, parts: kept }
        } else {
            kept.pop().unwrap_or(Formula::Known(is_all))
        }
    }

    fn negate(&mut self) {
        match self {
            Formula::Known(value) | Formula::Test(_, value) => *value = !*value,
            Formula::Joined { is_all, parts } => {
                *is_all = !*is_all;
                with_stack(|| parts.iter_mut().for_each(Formula::negate));
            }
        }
    }

    fn negated(mut self) -> Formula {
        self.negate();
        self
    }
}

/// How one subject is reached from another.
#[derive(PartialEq, Eq, Hash)]
enum Step {
    Part(PartKey),
    Output(MethodId, usize),
    /// The same value, compared as a constant of this type.
    ValueOf(Type),
}

/// What a pattern is applied to.
#[derive(Clone, Copy)]
pub(super) struct Input<'t> {
    pub subject: Subject,
    pub ty: &'t Type,
    pub is_length: bool,
}

/// Translates the patterns of one switch.
pub(super) struct Translator<'b, 'a> {
    binder: &'b Binder<'a>,
    subjects: FxHashMap<(Subject, Step), Subject>,
    /// How many patterns it has seen, nested ones included.
    pub size: usize,
}

impl<'b, 'a> Translator<'b, 'a> {
    pub fn new(binder: &'b Binder<'a>) -> Self {
        Self { binder, subjects: FxHashMap::default(), size: 0 }
    }

    fn step(&mut self, from: Subject, step: Step) -> Subject {
        let next = Subject(self.subjects.len() as u32 + 1);
        *self.subjects.entry((from, step)).or_insert(next)
    }

    /// The type of each subject that is compared with constants, and whether it is the input itself.
    pub fn into_compared_types(self) -> FxHashMap<Subject, (Type, bool)> {
        let compared = self.subjects.into_iter().filter_map(|((from, step), subject)| match step {
            Step::ValueOf(ty) => Some((subject, (ty, from == Subject::default()))),
            _ => None,
        });
        compared.collect()
    }

    pub fn translate(&mut self, pattern: &Pattern, input: Input) -> Formula {
        self.size += 1;
        with_stack(|| match &pattern.kind {
            PatternKind::Any | PatternKind::Bind(_) => Formula::Known(true),
            PatternKind::Null => self.type_test(input, &Type::OBJECT).negated(),
            PatternKind::Type { ty, then } => {
                Formula::join(true, [self.type_test(input, ty), self.translate(then, Input { ty, ..input })])
            }
            PatternKind::Compare(operator, value) => {
                Formula::join(true, [self.type_test(input, input.ty), self.comparison(*operator, value, input)])
            }
            PatternKind::Part { key, value, then, .. } => {
                let subject = self.step(input.subject, Step::Part(*key));
                self.translate(then, Input { subject, ty: &value.ty, is_length: *key == PartKey::Length })
            }
            PatternKind::Deconstruct { method, parts, .. } => {
                let binder = self.binder;
                let translate = |(position, (local, part)): (usize, &(LocalId, Pattern))| {
                    let subject = self.step(input.subject, Step::Output(*method, position));
                    self.translate(part, Input { subject, ty: &binder.locals[local.index()].ty, is_length: false })
                };
                Formula::join(true, parts.iter().enumerate().map(translate))
            }
            PatternKind::Not(inner) => self.translate(inner, input).negated(),
            PatternKind::And(parts) => Formula::join(true, parts.iter().map(|part| self.translate(part, input))),
            PatternKind::Or(parts) => Formula::join(false, parts.iter().map(|part| self.translate(part, input))),
        })
    }

    fn type_test(&self, input: Input, ty: &Type) -> Formula {
        let scope = &self.binder.scope;
        let is_certain = input.ty == ty || *ty == Type::OBJECT || scope.is_subtype(strip_nullable(input.ty), ty);
        if is_certain && scope.is_non_nullable_value_type(input.ty) {
            return Formula::Known(true);
        }
        Formula::Test(
            Test { subject: input.subject, question: Question::Is(if is_certain { Type::OBJECT } else { ty.clone() }) },
            true,
        )
    }

    fn comparison(&mut self, operator: BinaryOperator, value: &Expr, input: Input) -> Formula {
        let subject = self.step(input.subject, Step::ValueOf(value.ty.clone()));
        let key = value.constant().map_or(ValueKey::Null, ValueKey::of);
        let primitive = self.binder.without_enum(&value.ty).primitive();
        let (least, greatest) = primitive.map_or((0, 0), value_range);
        let least = if input.is_length { 0 } else { least };
        let below = |key: &ValueKey, is_inclusive: bool| {
            let question = match *key {
                ValueKey::Discrete(value) => match value + i128::from(is_inclusive) {
                    bound if bound <= least || bound > greatest => return Formula::Known(bound > least),
                    bound => Question::Below(ValueKey::Discrete(bound), false),
                },
                _ => Question::Below(key.clone(), is_inclusive),
            };
            Formula::Test(Test { subject, question }, true)
        };
        let is_number = if primitive.is_some_and(Primitive::is_float) {
            below(&ValueKey::Discrete(NAN_RANK), false)
        } else {
            Formula::Known(true)
        };
        match operator {
            BinaryOperator::Less | BinaryOperator::LessOrEqual => below(&key, operator == BinaryOperator::LessOrEqual),
            BinaryOperator::Equal => Formula::join(true, [below(&key, false).negated(), below(&key, true)]),
            _ => Formula::join(true, [below(&key, operator == BinaryOperator::Greater).negated(), is_number]),
        }
    }
}

/// The least and greatest keys of a type's values.
pub(super) fn value_range(ty: Primitive) -> (i128, i128) {
    match ty {
        Primitive::Bool => (0, 1),
        Primitive::F32 | Primitive::F64 => (1 - NAN_RANK, NAN_RANK),
        Primitive::ISize => folding::integer_range(Primitive::I64),
        Primitive::USize => folding::integer_range(Primitive::U64),
        _ => folding::integer_range(ty),
    }
}
