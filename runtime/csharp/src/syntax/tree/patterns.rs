//! Patterns, and the variables that they and deconstructions declare.

use super::{BinaryOp, Expr, Ident, TypeSyntax};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    /// `_`
    Discard,
    /// A constant; or a dotted name, which may turn out to be a type.
    Constant(Expr),
    /// `T`, `T x`
    Type {
        ty: TypeSyntax,
        designation: Option<Designation>,
    },
    /// `var x`, `var (a, b)`
    Var(Designation),
    /// `< 5`
    Relational {
        op: BinaryOp,
        value: Expr,
    },
    /// `T (a, b) { P: c } x`, with at least one of the two lists.
    Recursive {
        ty: Option<TypeSyntax>,
        positional: Option<Vec<Subpattern>>,
        properties: Option<Vec<Subpattern>>,
        designation: Option<Designation>,
    },
    /// `[a, .., b] x`
    List {
        elements: Vec<Pattern>,
        designation: Option<Designation>,
    },
    /// `..`, `.. var rest`
    Slice(Option<Box<Pattern>>),
    Not(Box<Pattern>),
    And(Vec<Pattern>),
    Or(Vec<Pattern>),
    Parenthesized(Box<Pattern>),
    Error,
}

/// `A.B: pattern`. The path is empty where no name is written.
#[derive(Clone, Debug)]
pub struct Subpattern {
    pub path: Vec<Ident>,
    pub pattern: Pattern,
}

#[derive(Clone, Debug)]
pub enum Designation {
    Variable(Ident),
    Discard(Span),
    /// `(a, (b, _))`
    Tuple(Vec<Designation>, Span),
}

impl Designation {
    pub fn span(&self) -> Span {
        match self {
            Designation::Variable(ident) => ident.span,
            Designation::Discard(span) | Designation::Tuple(_, span) => *span,
        }
    }
}
