//! Recursive descent over the tokens of a file. This file is the cursor and the recovery from errors.
//!
//! The parser never backtracks: where the grammar is ambiguous, `lookahead` scans tokens and builds nothing. Every
//! loop either consumes a token or ends.

mod creation;
mod expressions;
mod files;
mod lambdas;
mod lookahead;
mod members;
mod operators;
mod patterns;
mod primaries;
mod queries;
mod signatures;
mod statements;
mod type_declarations;
mod types;

use super::lexer::Lexed;
use super::token::{AS_WRITTEN, Token, TokenKind, Word};
use super::*;

pub(super) fn parse_file(text: &str, lexed: Lexed, reporter: &mut Reporter) -> CompilationUnit {
    let mut parser = Parser {
        text,
        scanned: vec![lookahead::NOT_SCANNED; lexed.tokens.len()],
        lexed,
        at: 0,
        reporter,
        quiet_until: 0,
        depth: 0,
        deepest: 0,
        function: Function::default(),
        in_query: false,
        awaits_colon: false,
        uses_field: None,
    };
    parser.compilation_unit()
}

struct Parser<'a> {
    text: &'a str,
    lexed: Lexed,
    at: usize,
    reporter: &'a mut Reporter,
    /// An error before this token would be an echo of the last one.
    quiet_until: usize,
    /// How many nodes are open around the cursor.
    depth: u32,
    /// The greatest depth reached inside the innermost open node.
    deepest: u32,
    /// By token: where the type arguments or tuple type that open there end. This keeps lookahead linear.
    scanned: Vec<u32>,
    function: Function,
    in_query: bool,
    /// Whether a `:` ahead may belong to a construct that is already open.
    awaits_colon: bool,
    /// Present in a property's accessors, where `field` is a keyword.
    uses_field: Option<bool>,
}

/// What is known of the innermost function being parsed.
#[derive(Clone, Copy, Default)]
struct Function {
    is_async: bool,
    has_yield: bool,
    has_await: bool,
    returns_value: bool,
}

impl Parser<'_> {
    fn token_at(&self, index: usize) -> Token {
        let tokens = &self.lexed.tokens;
        tokens[index.min(tokens.len() - 1)]
    }

    fn kind_at(&self, index: usize) -> TokenKind {
        self.token_at(index).kind
    }

    fn kind(&self) -> TokenKind {
        self.kind_at(self.at)
    }

    fn peek(&self, ahead: usize) -> TokenKind {
        self.kind_at(self.at + ahead)
    }

    fn word(&self) -> Word {
        self.token_at(self.at).word
    }

    fn is(&self, kind: TokenKind) -> bool {
        self.kind() == kind
    }

    fn is_identifier_at(&self, index: usize) -> bool {
        let token = self.token_at(index);
        token.kind == TokenKind::Identifier && !(self.in_query && token.word.is_query_keyword())
    }

    fn is_identifier(&self) -> bool {
        self.is_identifier_at(self.at)
    }

    /// The index after the bracket that closes the one at `index`.
    fn after_brackets(&self, index: usize) -> usize {
        self.token_at(index).link as usize + 1
    }

    /// The span of the current token.
    fn span(&self) -> Span {
        let token = self.token_at(self.at);
        self.reporter.span(token.start, token.end)
    }

    /// The empty span after the last token consumed.
    fn gap(&self) -> Span {
        let end = self.at.checked_sub(1).map_or(0, |last| self.token_at(last).end);
        self.reporter.span(end, end)
    }

    /// From `start` through the last token consumed.
    fn since(&self, start: Span) -> Span {
        start.to(self.gap())
    }

    fn bump(&mut self) -> Span {
        let span = self.span();
        self.at = (self.at + 1).min(self.lexed.tokens.len() - 1);
        span
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.is(kind);
        if found {
            self.bump();
        }
        found
    }

    fn eat_word(&mut self, word: Word) -> bool {
        self.word() == word && self.eat(TokenKind::Identifier)
    }

    fn expect(&mut self, kind: TokenKind) {
        if !self.eat(kind) {
            let code = match kind {
                TokenKind::Semicolon => 1002,
                TokenKind::CloseParen => 1026,
                TokenKind::CloseBrace => 1513,
                TokenKind::OpenBrace => 1514,
                _ => 1003,
            };
            self.missing(code, &format!("`{}`", kind.text()));
        }
    }

    /// Reports that something should follow the last token consumed.
    fn missing(&mut self, code: u16, expected: &str) {
        self.syntax_error(code, self.gap(), format!("expected {expected}, found {}", self.describe()));
    }

    /// Reports an error after which the parser may be out of step with the text.
    fn syntax_error(&mut self, code: u16, span: Span, message: impl Into<String>) {
        if self.at >= self.quiet_until {
            self.error(code, span, message);
        }
        self.quiet_until = self.at + 2;
    }

    /// Reports an error in text that was understood.
    fn error(&mut self, code: u16, span: Span, message: impl Into<String>) {
        self.reporter.error(code, span, message);
    }

    fn report_unsafe(&mut self, code: u16, span: Span, feature: &str) {
        self.error(code, span, format!("Claret runs safe C# only, which has no {feature}"));
    }

    fn describe(&self) -> String {
        match self.kind() {
            TokenKind::EndOfFile => "the end of the file".into(),
            TokenKind::Literal | TokenKind::InterpolationStart => "a literal".into(),
            _ => format!("`{}`", &self.text[self.span().range()]),
        }
    }

    /// Passes over a token that fits nowhere, and over all that it encloses.
    fn skip(&mut self) {
        if self.kind().closer().is_some() && self.after_brackets(self.at) < self.lexed.tokens.len() {
            self.at = self.after_brackets(self.at);
        } else {
            self.bump();
        }
        self.quiet_until = self.at + 1;
    }

    fn identifier(&mut self) -> Ident {
        if self.is_identifier() {
            let name = match self.token_at(self.at).link {
                AS_WRITTEN => Name::new(&self.text[self.span().range()]),
                index => self.lexed.escaped_names[index as usize].clone(),
            };
            return Ident { name, span: self.bump() };
        }
        self.missing(1001, "a name");
        Ident { name: Name::default(), span: self.gap() }
    }

    /// Parses one level of the tree.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let deepest_outside = std::mem::replace(&mut self.deepest, self.depth);
        self.depth += 1;
        self.deepen();
        let node = with_stack(|| parse(self));
        self.depth -= 1;
        self.deepest = self.deepest.max(deepest_outside);
        node
    }

    /// Notes that what the innermost level has parsed so far becomes the child of a new node. Past the limit, or the
    /// budget, the rest of the file is dropped, so that every open level ends at once.
    fn deepen(&mut self) {
        self.deepest += 1;
        if self.deepest > MAX_NESTING || !self.reporter.budget.step() {
            self.reporter.too_deep(self.span());
            self.at = self.lexed.tokens.len() - 1;
        }
    }

    /// Parses one or more items with commas between them.
    fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![item(self)];
        while self.eat(TokenKind::Comma) {
            items.push(item(self));
        }
        items
    }

    /// Parses a bracket, items with commas between them, and the closing bracket.
    fn bracketed<T>(&mut self, open: TokenKind, commas: Commas, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let close = open.closer().unwrap_or(TokenKind::Greater);
        let mut items = Vec::new();
        if !self.is(open) {
            self.expect(open);
            return items;
        }
        let partner = self.token_at(self.at).link as usize;
        let is_closed = self.kind_at(partner) == close;
        let awaits_colon = std::mem::take(&mut self.awaits_colon);
        self.bump();
        let mut has_more = !self.is(close);
        items.reserve_exact(if has_more { self.token_at(partner).link as usize + 1 } else { 0 });
        while has_more {
            let start = self.at;
            items.push(item(self));
            has_more = self.eat(TokenKind::Comma) && !(commas == Commas::MayTrail && self.is(close));
            if !has_more && is_closed && start < self.at && self.at < partner && self.kind().starts_expression() {
                self.expect(TokenKind::Comma);
                has_more = true;
            }
        }
        self.awaits_colon = awaits_colon;
        if is_closed && self.at < partner {
            self.expect(close);
            self.at = partner;
        }
        self.expect(close);
        items
    }

    /// Limits a list of parameters or tuple elements, which later stages count in 16 bits and hold on a stack at once.
    fn limited<T>(&mut self, items: Vec<T>) -> Vec<T> {
        if items.len() > MAX_NESTING as usize {
            self.error(
                8078,
                self.gap(),
                format!("this list has more than {MAX_NESTING} items, which is too many to compile"),
            );
        }
        items
    }

    /// Parses items up to the `}` that ends them, passing over whatever `item` cannot start on.
    fn until_closing_brace(&mut self, mut item: impl FnMut(&mut Self)) {
        while !matches!(self.kind(), TokenKind::CloseBrace | TokenKind::EndOfFile) {
            let start = self.at;
            item(self);
            if self.at == start {
                self.skip();
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Commas {
    Between,
    MayTrail,
}
