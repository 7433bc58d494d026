//! Settles the grammar's ambiguities by scanning ahead. A scan takes the index of a token and gives the index after
//! what it recognised.

use super::Parser;
use super::types::TypeContext;
use crate::syntax::token::{TokenKind::*, Word};
use crate::syntax::with_stack;

pub(super) const NOT_SCANNED: u32 = 0;
const NO_MATCH: u32 = u32::MAX;

impl Parser<'_> {
    pub(super) fn scan_type(&mut self, start: usize, context: TypeContext) -> Option<usize> {
        let is_predefined = self.kind_at(start).predefined_type().is_some();
        let mut at = match self.kind_at(start) {
            _ if is_predefined => start + 1,
            OpenParen => self.remembered(start, Self::scan_tuple_type)?,
            _ => self.scan_name(start)?,
        };
        loop {
            match self.kind_at(at) {
                Question if self.is_nullable_mark(at, context) => at += 1,
                Star if is_predefined => at += 1,
                OpenBracket if self.is_rank_specifier(at) => at = self.after_brackets(at),
                _ => return Some(at),
            }
        }
    }

    /// Scans a type that a name follows, and gives the index of that name.
    pub(super) fn scan_typed_name(&mut self, start: usize) -> Option<usize> {
        self.scan_type(start, TypeContext::Declaration).filter(|&name| self.is_identifier_at(name))
    }

    fn scan_name(&mut self, start: usize) -> Option<usize> {
        let mut at = self.scan_simple_name(start)?;
        while let Some(end) =
            matches!(self.kind_at(at), Dot | ColonColon).then(|| self.scan_simple_name(at + 1)).flatten()
        {
            at = end;
        }
        Some(at)
    }

    pub(super) fn scan_simple_name(&mut self, start: usize) -> Option<usize> {
        self.is_identifier_at(start).then(|| self.scan_type_arguments(start + 1).unwrap_or(start + 1))
    }

    fn scan_type_arguments(&mut self, start: usize) -> Option<usize> {
        if self.kind_at(start) != Less {
            return None;
        }
        self.remembered(start, |parser, mut at| {
            let are_omitted = matches!(parser.kind_at(at + 1), Comma | Greater);
            loop {
                at = if are_omitted { at + 1 } else { parser.scan_type(at + 1, TypeContext::Declaration)? };
                if parser.kind_at(at) != Comma {
                    return (parser.kind_at(at) == Greater).then_some(at + 1);
                }
            }
        })
    }

    fn scan_tuple_type(&mut self, mut at: usize) -> Option<usize> {
        let mut elements = 0;
        loop {
            at = self.scan_type(at + 1, TypeContext::Declaration)?;
            at += usize::from(self.is_identifier_at(at));
            elements += 1;
            if self.kind_at(at) != Comma {
                return (self.kind_at(at) == CloseParen && elements > 1).then_some(at + 1);
            }
        }
    }

    fn remembered(&mut self, start: usize, scan: impl FnOnce(&mut Self, usize) -> Option<usize>) -> Option<usize> {
        if self.scanned[start] == NOT_SCANNED {
            self.scanned[start] = with_stack(|| scan(self, start)).map_or(NO_MATCH, |end| end as u32);
        }
        Some(self.scanned[start]).filter(|&end| end != NO_MATCH).map(|end| end as usize)
    }

    /// `[]`, `[,]`
    pub(super) fn is_rank_specifier(&self, at: usize) -> bool {
        self.kind_at(at) == OpenBracket && matches!(self.kind_at(at + 1), CloseBracket | Comma)
    }

    /// Whether the `?` after a type belongs to it, and does not start the branches of a conditional.
    pub(super) fn is_nullable_mark(&self, at: usize, context: TypeContext) -> bool {
        if self.kind_at(at - 1) == Question {
            return false;
        }
        context != TypeContext::Operand
            || !self.kind_at(at + 1).starts_expression()
            || self.is_identifier_at(at + 1) && matches!(self.kind_at(at + 2), Semicolon | CloseParen | Comma)
            || self.is_rank_specifier(at + 1) && self.kind_at(self.after_brackets(at + 1)) != Colon
    }

    /// Whether the `<` here, after a name in an expression, opens type arguments.
    pub(super) fn is_at_type_arguments(&mut self) -> bool {
        self.scan_type_arguments(self.at).is_some_and(|end| {
            let next = self.kind_at(end);
            next == OpenParen
                || !next.starts_expression() && next != Greater
                || next == Identifier && !self.is_identifier_at(end)
        })
    }

    /// Whether the `(` here opens a cast.
    pub(super) fn is_at_cast(&mut self) -> bool {
        let Some(close) = self.scan_type(self.at + 1, TypeContext::Declaration) else { return false };
        let next = self.token_at(close + 1);
        if self.kind_at(close) != CloseParen || !next.kind.starts_expression() {
            return false;
        }
        let last = self.kind_at(close - 1);
        let is_only_a_type = matches!(last, Question | CloseBracket | Greater | Star) || last.is_keyword();
        match next.kind {
            _ if is_only_a_type => true,
            Plus | Minus | Caret | OpenBracket | DotDot => self.is_rank_specifier(close + 1),
            Bang => self.kind_at(close + 2).starts_expression(),
            PlusPlus | MinusMinus => matches!(self.kind_at(close + 2), Identifier | This),
            Identifier if next.word == Word::With => self.kind_at(close + 2) != OpenBrace,
            Identifier => self.is_identifier_at(close + 1),
            _ => true,
        }
    }

    pub(super) fn is_at_lambda(&mut self) -> bool {
        let mut at = self.after_attributes(self.at);
        while self.is_lambda_modifier(at) {
            at += 1;
        }
        if self.is_identifier_at(at) && self.kind_at(at + 1) == FatArrow || self.is_lambda_parameter_list(at) {
            return true;
        }
        while matches!(self.kind_at(at), Ref | Readonly) {
            at += 1;
        }
        let Some(parameters) = self.scan_type(at, TypeContext::Declaration) else { return false };
        // `a ? (b) => c : d` is a conditional, although `a?` could be a return type.
        self.is_lambda_parameter_list(parameters)
            && !(self.kind_at(parameters - 1) == Question && self.is_colon_ahead(parameters))
    }

    pub(super) fn is_lambda_modifier(&self, at: usize) -> bool {
        self.kind_at(at) == Static || self.token_at(at).word == Word::Async && self.kind_at(at + 1) != FatArrow
    }

    pub(super) fn is_lambda_parameter_list(&self, at: usize) -> bool {
        self.kind_at(at) == OpenParen && self.kind_at(self.after_brackets(at)) == FatArrow
    }

    pub(super) fn after_attributes(&self, mut at: usize) -> usize {
        while self.kind_at(at) == OpenBracket {
            at = self.after_brackets(at);
        }
        at
    }

    /// Whether the `?` here starts `?.` or `?[`, and is not that of `a ? [b] : c`.
    pub(super) fn is_at_conditional_access(&self) -> bool {
        match self.peek(1) {
            Dot => true,
            OpenBracket if self.awaits_colon && self.are_adjacent(self.at) => true,
            OpenBracket => !self.is_colon_ahead(self.at + 1),
            _ => false,
        }
    }

    /// Whether a `:` comes before the expression ends or another `?` claims it.
    fn is_colon_ahead(&self, mut at: usize) -> bool {
        loop {
            match self.kind_at(at) {
                Colon => return true,
                Question if self.kind_at(at + 1) == Dot && self.kind_at(at - 1) != CloseBracket => at += 1,
                Question | Comma | Semicolon | EndOfFile => return false,
                kind if kind.is_closer() => return false,
                kind if kind.closer().is_some() => at = self.after_brackets(at),
                _ => at += 1,
            }
        }
    }

    /// Whether the next token touches this one.
    pub(super) fn are_adjacent(&self, at: usize) -> bool {
        self.token_at(at).end == self.token_at(at + 1).start
    }

    /// Outside an async function `await` is a name, unless an operand plainly follows it.
    pub(super) fn is_at_await(&self) -> bool {
        let next = self.peek(1);
        self.word() == Word::Await
            && (self.function.is_async
                || next == Identifier
                || next.starts_expression() && (next.is_keyword() || matches!(next, Literal | InterpolationStart)))
    }

    /// Whether `scoped` here is a modifier, and not the name of a type or variable.
    pub(super) fn is_at_scoped(&mut self) -> bool {
        self.word() == Word::Scoped
            && (matches!(self.peek(1), Ref | In | Out | Readonly) || self.scan_typed_name(self.at + 1).is_some())
    }

    pub(super) fn is_at_query(&mut self) -> bool {
        let is_variable = |parser: &Self, at| parser.kind_at(at) == Identifier && parser.kind_at(at + 1) == In;
        self.word() == Word::From
            && (is_variable(self, self.at + 1)
                || self.scan_type(self.at + 1, TypeContext::Declaration).is_some_and(|end| is_variable(self, end)))
    }

    /// Whether a statement that starts here declares variables or a function.
    pub(super) fn is_at_local_declaration(&mut self) -> bool {
        if self.is(Ref) || self.is_at_scoped() || self.kind().predefined_type().is_some() && self.peek(1) != Dot {
            return true;
        }
        if self.is_at_await() || self.is_at_query() {
            return false;
        }
        let is_pointer =
            self.is_identifier() && (self.peek(1), self.peek(2), self.peek(3)) == (Star, Identifier, Assign);
        is_pointer
            || self.scan_typed_name(self.at).is_some_and(|name| match self.kind_at(name + 1) {
                Assign | Semicolon | Comma => true,
                OpenBrace => self.token_at(name).word != Word::With,
                _ => self.kind_at(name - 1) != Question || !self.is_colon_ahead(name),
            })
    }

    /// Whether the parentheses at `at` are the target of a deconstruction.
    pub(super) fn is_deconstruction_target(&self, at: usize) -> bool {
        self.kind_at(at) == OpenParen && matches!(self.kind_at(self.after_brackets(at)), Assign | In)
    }
}
