//! Prefix and infix operators, by precedence climbing.

use super::operators::{Infix, Precedence, precedence_of, unary_operator};
use super::types::TypeContext;
use super::{Commas, Parser};
use crate::source::Span;
use crate::syntax::token::{TokenKind::*, Word};
use crate::syntax::{self, BinaryStep, Expr, ExprKind, SwitchArm, UnaryOp};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Expr {
        self.expression_at(Precedence::Assignment)
    }

    /// An expression whose operators all bind at least this tightly.
    pub(super) fn expression_at(&mut self, minimum: Precedence) -> Expr {
        self.nested(|parser| {
            if minimum == Precedence::Assignment && parser.is_at_lambda() {
                return parser.lambda();
            }
            let mut left = parser.prefixed();
            while parser.continues_at(minimum) {
                left = parser.infix(left);
            }
            left
        })
    }

    pub(super) fn boxed(&mut self, minimum: Precedence) -> Box<Expr> {
        Box::new(self.expression_at(minimum))
    }

    /// An expression in which no `:` can belong to an outer construct, or in which one may.
    pub(super) fn expression_awaiting_colon(&mut self, awaits_colon: bool, minimum: Precedence) -> Expr {
        let outer = std::mem::replace(&mut self.awaits_colon, awaits_colon);
        let expr = self.expression_at(minimum);
        self.awaits_colon = outer;
        expr
    }

    /// `( expression )`
    pub(super) fn parenthesized_expression(&mut self) -> Expr {
        self.expect(OpenParen);
        let expr = self.expression_awaiting_colon(false, Precedence::Assignment);
        self.expect(CloseParen);
        expr
    }

    pub(super) fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    fn prefixed(&mut self) -> Expr {
        let start = self.span();
        let kind = match self.kind() {
            Minus if let Some(minimum) = self.negated_minimum() => ExprKind::Literal(minimum),
            kind if let Some(op) = unary_operator(kind) => {
                ExprKind::Unary { op, operand: self.operand(Precedence::Unary) }
            }
            kind @ (PlusPlus | MinusMinus) => {
                let operand = self.operand(Precedence::Unary);
                ExprKind::Increment { operand, is_decrement: kind == MinusMinus, is_postfix: false }
            }
            Caret => ExprKind::IndexFromEnd(self.operand(Precedence::Unary)),
            DotDot => self.range(None),
            Throw => ExprKind::Throw(self.operand(Precedence::Coalescing)),
            Ref => ExprKind::Ref(self.operand(Precedence::Assignment)),
            Ampersand | Star if matches!(self.peek(1), Identifier | OpenParen) => {
                self.report_unsafe(214, start, "pointers");
                ExprKind::Unary { op: UnaryOp::Plus, operand: self.operand(Precedence::Unary) }
            }
            Identifier if self.is_at_await() => {
                self.function.has_await = true;
                ExprKind::Await(self.operand(Precedence::Unary))
            }
            Identifier if self.is_at_query() => ExprKind::Query(Box::new(self.query())),
            OpenParen if self.is_at_cast() => {
                let ty = self.parenthesized_type();
                ExprKind::Cast { ty, operand: self.boxed(Precedence::Unary) }
            }
            _ => {
                let primary = self.primary();
                return self.postfixed(primary);
            }
        };
        self.finish(start, kind)
    }

    /// The operand after the operator here.
    fn operand(&mut self, minimum: Precedence) -> Box<Expr> {
        self.bump();
        self.boxed(minimum)
    }

    /// Reads `-2147483648` or `-9223372036854775808`, whose digits alone are too large for the type of the whole.
    fn negated_minimum(&mut self) -> Option<syntax::Literal> {
        let token = Some(self.token_at(self.at + 1)).filter(|token| token.kind == Literal && self.peek(2) != Dot)?;
        let minimum = match self.lexed.literals[token.link as usize] {
            syntax::Literal::U32(0x8000_0000) => syntax::Literal::I32(i32::MIN),
            syntax::Literal::U64(0x8000_0000_0000_0000) => syntax::Literal::I64(i64::MIN),
            _ => return None,
        };
        if self.text[token.start as usize..token.end as usize].contains(['u', 'U']) {
            return None;
        }
        self.at += 2;
        Some(minimum)
    }

    fn range(&mut self, start: Option<Box<Expr>>) -> ExprKind {
        self.bump();
        let has_end = self.kind().starts_expression();
        ExprKind::Range { start, end: has_end.then(|| self.boxed(Precedence::Unary)) }
    }

    pub(super) fn is_at_assignment(&self) -> bool {
        matches!(self.kind(), Assign | CoalesceAssign) || self.infix_operator().is_some_and(|infix| infix.assigns)
    }

    fn continues_at(&self, minimum: Precedence) -> bool {
        let precedence = match self.kind() {
            Assign | CoalesceAssign => Precedence::Assignment,
            Question => Precedence::Conditional,
            Coalesce => Precedence::Coalescing,
            Is | As => Precedence::Relational,
            Switch if self.peek(1) == OpenBrace => Precedence::Switch,
            Identifier if self.word() == Word::With && self.peek(1) == OpenBrace => Precedence::Switch,
            DotDot => Precedence::Range,
            _ => match self.infix_operator() {
                Some(Infix { assigns: true, .. }) => Precedence::Assignment,
                Some(Infix { op, .. }) => precedence_of(op).0,
                None => return false,
            },
        };
        precedence >= minimum
    }

    /// Applies the operator here to `left`.
    pub(super) fn infix(&mut self, left: Expr) -> Expr {
        let start = left.span;
        if let Some(Infix { op, assigns: false, tokens }) = self.infix_operator() {
            self.at += tokens;
            let step = BinaryStep { op, right: self.expression_at(precedence_of(op).1) };
            return self.extend_chain(left, step);
        }
        self.deepen();
        let left = Box::new(left);
        let kind = match self.kind() {
            Assign => ExprKind::Assign { target: left, value: self.operand(Precedence::Assignment) },
            CoalesceAssign => ExprKind::CoalesceAssign { target: left, value: self.operand(Precedence::Assignment) },
            Coalesce => ExprKind::Coalesce { left, right: self.operand(Precedence::Coalescing) },
            Question => self.conditional(left),
            DotDot => self.range(Some(left)),
            kind @ (Is | As | Switch | Identifier) => {
                self.bump();
                match kind {
                    Is => ExprKind::Is { operand: left, pattern: Box::new(self.pattern(Precedence::Shift)) },
                    As => ExprKind::As { operand: left, ty: Box::new(self.type_in(TypeContext::Operand)) },
                    Switch => ExprKind::Switch { operand: left, arms: self.switch_arms() },
                    _ => ExprKind::With { operand: left, initializer: Box::new(self.initializer()) },
                }
            }
            _ => match self.infix_operator() {
                Some(Infix { op, tokens, .. }) => {
                    self.at += tokens;
                    ExprKind::CompoundAssign { op, target: left, value: self.boxed(Precedence::Assignment) }
                }
                None => ExprKind::Error,
            },
        };
        self.finish(start, kind)
    }

    fn extend_chain(&mut self, mut left: Expr, step: BinaryStep) -> Expr {
        let start = left.span;
        if let ExprKind::Binary { rest, .. } = &mut left.kind {
            rest.push(step);
            return self.finish(start, left.kind);
        }
        self.deepen();
        self.finish(start, ExprKind::Binary { first: Box::new(left), rest: vec![step] })
    }

    fn conditional(&mut self, condition: Box<Expr>) -> ExprKind {
        self.bump();
        let when_true = Box::new(self.expression_awaiting_colon(true, Precedence::Assignment));
        if self.is(HoleFormat) {
            let message = "in an interpolation `:` starts the format, so put a conditional in parentheses";
            self.syntax_error(8361, self.since(condition.span), message);
        }
        self.expect(Colon);
        ExprKind::Conditional { condition, when_true, when_false: self.boxed(Precedence::Assignment) }
    }

    fn switch_arms(&mut self) -> Vec<SwitchArm> {
        self.bracketed(OpenBrace, Commas::MayTrail, |parser| {
            let pattern = parser.pattern(Precedence::Coalescing);
            let guard = parser.eat_word(Word::When).then(|| parser.expression_at(Precedence::Conditional));
            parser.expect(FatArrow);
            SwitchArm { pattern, guard, value: parser.expression() }
        })
    }
}
