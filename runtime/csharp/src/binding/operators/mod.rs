//! Operators. Each use chooses among the operators of its operands' types, then the language's own, then extensions.

mod assignment;
mod binary;
mod builtin;
mod casts;
mod choices;
mod concatenation;
mod logical;
mod tuples;
mod unary;
mod user_defined;

use std::cmp::Ordering;

pub use builtin::is_comparison;
pub use concatenation::constant_text;
use smallvec::SmallVec;

use super::calls::{pick_best, unanimous};
use super::conversions::ConversionKind;
use super::folding::{FoldError, Folded};
use super::*;

/// One operator that a use may mean.
#[derive(Clone)]
struct Overload {
    operands: SmallVec<[Type; 2]>,
    result: Type,
    code: OperatorCode,
    is_lifted: bool,
    /// Among an enum's subtractions, which decides where conversions do not: the lower is the better.
    rank: Option<u8>,
}

#[derive(Clone, PartialEq)]
enum OperatorCode {
    /// On primitives, `decimal` and enums, and equality of strings and of references.
    Builtin,
    Concat,
    /// `+` and `-` of delegates.
    Invocations,
    /// With the type parameter through which it is reached, if it is an interface's.
    Method(MethodRef, Option<Type>),
}

enum Chosen {
    None,
    One(Overload),
    /// With whether the rivals are operators that types declare.
    Ambiguous {
        is_declared: bool,
    },
}

impl Chosen {
    /// The code and the wording of a failure. It takes the codes for no operator and for rival built-in ones.
    fn complaint(&self, [none, ambiguous]: [u16; 2]) -> (u16, &'static str) {
        match self {
            Chosen::Ambiguous { is_declared } => (if *is_declared { 9342 } else { ambiguous }, "is ambiguous for"),
            _ => (none, "cannot be applied to"),
        }
    }
}

impl Overload {
    fn new(code: OperatorCode, operands: impl IntoIterator<Item = Type>, result: Type) -> Self {
        Self { operands: operands.into_iter().collect(), result, code, is_lifted: false, rank: None }
    }
}

impl<'a> Binder<'a> {
    /// The form of an operator that takes nullable operands, if it has one. A comparison still gives a `bool`.
    fn lifted(&self, overload: &Overload, is_comparison: bool) -> Option<Overload> {
        let lifts = |ty: &Type| self.scope.is_non_nullable_value_type(ty) && !self.scope.is_ref_struct(ty);
        let result = if is_comparison {
            Some(Type::BOOL).filter(|bool| *bool == overload.result)?
        } else {
            nullable_of(overload.result.clone())
        };
        (overload.operands.iter().all(lifts) && lifts(&overload.result)).then(|| Overload {
            operands: overload.operands.iter().cloned().map(nullable_of).collect(),
            result,
            code: overload.code.clone(),
            is_lifted: true,
            rank: overload.rank,
        })
    }

    fn takes(
        &mut self,
        overload: &Overload,
        operands: &[&Operand<'a>],
    ) -> Option<SmallVec<[(Type, ConversionKind); 2]>> {
        operands
            .iter()
            .zip(&overload.operands)
            .map(|(operand, ty)| Some((ty.clone(), self.classify(operand, ty)?)))
            .collect()
    }

    fn choose(&mut self, overloads: Vec<Overload>, operands: &[&Operand<'a>]) -> Chosen {
        let mut applicable: Vec<_> =
            overloads.into_iter().filter_map(|overload| Some((self.takes(&overload, operands)?, overload))).collect();
        if applicable.is_empty() {
            return Chosen::None;
        }
        let best = pick_best(&applicable, |(first, one), (second, other)| {
            let orders = operands
                .iter()
                .zip(first.iter().zip(second))
                .map(|(operand, (first, second))| self.compare_conversions(operand, first, second));
            let by_rank = one.rank.zip(other.rank).map_or(Ordering::Equal, |(one, other)| other.cmp(&one));
            unanimous(orders).then(by_rank).is_gt()
                || one.operands == other.operands && !one.is_lifted && other.is_lifted
        });
        match best {
            Ok(index) => Chosen::One(applicable.swap_remove(index).1),
            Err(rivals) => Chosen::Ambiguous {
                is_declared: rivals.iter().all(|index| matches!(applicable[*index].1.code, OperatorCode::Method(..))),
            },
        }
    }

    /// The constant that folding gave, or its error; nothing if the operation is left to run time.
    fn folded(&mut self, folded: Folded, ty: &Type, span: Span) -> Option<Expr> {
        Some(match folded? {
            Ok(constant) => Expr::new(ExprKind::Constant(constant), ty.clone(), span),
            Err(FoldError::Overflow) => self.fail(220, span, "this constant overflows; 'unchecked' would wrap it"),
            Err(FoldError::DecimalOverflow) => self.fail(463, span, "this constant is outside the range of 'decimal'"),
            Err(FoldError::DivisionByZero) => self.fail(20, span, "this divides by the constant zero"),
        })
    }

    /// How a built-in operator on a type is carried out: `decimal` and `string` have methods for it.
    fn builtin_operation(
        &mut self,
        kind: syntax::OperatorKind,
        operands: &[Type],
        is_lifted: bool,
        span: Span,
    ) -> Box<Operation> {
        let has_method = operands[0] == Type::DECIMAL || operands[0] == Type::STRING;
        let method = has_method
            .then(|| self.required(self.symbols.method_taking(&operands[0], &kind.method_name(false), operands), span))
            .flatten();
        Box::new(Operation { method, constrained: None, checked: self.is_checked(), lifted: is_lifted })
    }

    fn failed_operator(&mut self, operands: impl IntoIterator<Item = Operand<'a>>, span: Span) -> Expr {
        self.failed_call(operands.into_iter().map(Arg::from).collect(), span)
    }
}

fn nullable_if(is_lifted: bool, ty: Type) -> Type {
    if is_lifted { nullable_of(ty) } else { ty }
}
