//! Bound patterns. Each tests an input whose type its parent knows.

use claret_il::{FieldId, MethodId, PropertyId, Type};

use super::{BinaryOperator, Expr, LocalId};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    /// Matches anything.
    Any,
    /// Matches anything, and stores it in a variable of the input's type.
    Bind(LocalId),
    /// The input is a null reference, `T?` or type parameter.
    Null,
    /// The input is not null and is a `ty` (which may be its own type, or the `T` of its `T?`); as that, it matches
    /// `then`.
    Type {
        ty: Type,
        then: Box<Pattern>,
    },
    /// Compares with a constant of the input's type: a primitive, enum, `decimal` or `string` (the input may then be
    /// a span of `char`). The operator is `Equal`, under which NaN equals itself, or an ordering.
    Compare(BinaryOperator, Expr),
    /// Holds the input, which is not null, in `subject`; computes `value` from it; and matches that with `then`.
    Part {
        key: PartKey,
        subject: LocalId,
        value: Box<Expr>,
        then: Box<Pattern>,
    },
    /// Holds the input, which is not null, in `subject`; makes `call`, which sets the temporaries; and matches each.
    Deconstruct {
        method: MethodId,
        subject: LocalId,
        call: Box<Expr>,
        parts: Vec<(LocalId, Pattern)>,
    },
    Not(Box<Pattern>),
    /// All test the same input, in order.
    And(Vec<Pattern>),
    Or(Vec<Pattern>),
}

/// Which part of its input a pattern reads. Equal keys on one input give one value, which is computed once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PartKey {
    Field(FieldId),
    Property(PropertyId),
    /// The `Length` or `Count` of a list, which is never negative.
    Length,
    Element(u32),
    /// `^n`.
    ElementFromEnd(u32),
    /// `start..^end`.
    Slice(u32, u32),
}
