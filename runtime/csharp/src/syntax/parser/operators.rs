//! Which operator a token is, and how tightly it binds.

use super::Parser;
use crate::syntax::token::TokenKind::{self, *};
use crate::syntax::{BinaryOp, UnaryOp};

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Assignment,
    Conditional,
    Coalescing,
    LogicalOr,
    LogicalAnd,
    BitwiseOr,
    BitwiseXor,
    BitwiseAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Switch,
    Range,
    Unary,
}

/// The precedence of an operator, and that of its right operand.
pub(super) fn precedence_of(op: BinaryOp) -> (Precedence, Precedence) {
    use Precedence as P;
    match op {
        BinaryOp::LogicalOr => (P::LogicalOr, P::LogicalAnd),
        BinaryOp::LogicalAnd => (P::LogicalAnd, P::BitwiseOr),
        BinaryOp::Or => (P::BitwiseOr, P::BitwiseXor),
        BinaryOp::Xor => (P::BitwiseXor, P::BitwiseAnd),
        BinaryOp::And => (P::BitwiseAnd, P::Equality),
        BinaryOp::Equal | BinaryOp::NotEqual => (P::Equality, P::Relational),
        BinaryOp::Less | BinaryOp::LessOrEqual | BinaryOp::Greater | BinaryOp::GreaterOrEqual => {
            (P::Relational, P::Shift)
        }
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight | BinaryOp::UnsignedShiftRight => (P::Shift, P::Additive),
        BinaryOp::Add | BinaryOp::Subtract => (P::Additive, P::Multiplicative),
        BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Remainder => (P::Multiplicative, P::Switch),
    }
}

pub(super) fn unary_operator(kind: TokenKind) -> Option<UnaryOp> {
    match kind {
        Plus => Some(UnaryOp::Plus),
        Minus => Some(UnaryOp::Negate),
        Bang => Some(UnaryOp::Not),
        Tilde => Some(UnaryOp::Complement),
        _ => None,
    }
}

/// A binary operator, or its compound assignment.
#[derive(Clone, Copy)]
pub(super) struct Infix {
    pub op: BinaryOp,
    pub assigns: bool,
    /// How many tokens spell it.
    pub tokens: usize,
}

impl Parser<'_> {
    pub(super) fn infix_operator(&self) -> Option<Infix> {
        let kind = self.kind();
        let op = match kind {
            Plus | PlusAssign => BinaryOp::Add,
            Minus | MinusAssign => BinaryOp::Subtract,
            Star | StarAssign => BinaryOp::Multiply,
            Slash | SlashAssign => BinaryOp::Divide,
            Percent | PercentAssign => BinaryOp::Remainder,
            Ampersand | AmpersandAssign => BinaryOp::And,
            Bar | BarAssign => BinaryOp::Or,
            Caret | CaretAssign => BinaryOp::Xor,
            ShiftLeft | ShiftLeftAssign => BinaryOp::ShiftLeft,
            EqualEqual => BinaryOp::Equal,
            NotEqual => BinaryOp::NotEqual,
            Less => BinaryOp::Less,
            LessEqual => BinaryOp::LessOrEqual,
            GreaterEqual => BinaryOp::GreaterOrEqual,
            AndAnd => BinaryOp::LogicalAnd,
            OrOr => BinaryOp::LogicalOr,
            Greater => return Some(self.greater_operator()),
            _ => return None,
        };
        Some(Infix { op, assigns: (PlusAssign..=ShiftLeftAssign).contains(&kind), tokens: 1 })
    }

    /// Joins a `>` with the `>` and `>=` that touch it.
    fn greater_operator(&self) -> Infix {
        let mut tokens = 1;
        while tokens < 3
            && self.peek(tokens - 1) == Greater
            && matches!(self.peek(tokens), Greater | GreaterEqual)
            && self.are_adjacent(self.at + tokens - 1)
        {
            tokens += 1;
        }
        let op = [BinaryOp::Greater, BinaryOp::ShiftRight, BinaryOp::UnsignedShiftRight][tokens - 1];
        Infix { op, assigns: self.peek(tokens - 1) == GreaterEqual, tokens }
    }
}
