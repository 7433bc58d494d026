//! Turns a file into tokens, obeying its preprocessor directives on the way.

mod numbers;
mod preprocessor;
mod raw_strings;
mod strings;

use super::token::{AS_WRITTEN, Token, TokenKind, Word};
use super::{Literal, Name, Reporter};
use crate::budget::cost;
use crate::source::LineDirective;

/// The tokens of a file, ending with `EndOfFile`, and the tables that they link to.
#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub literals: Vec<Literal>,
    pub escaped_names: Vec<Name>,
    pub defines: Vec<Name>,
    pub warnings: crate::syntax::WarningSwitches,
    pub line_directives: Vec<LineDirective>,
    pub has_unclosed_brace: bool,
}

pub fn lex(text: &str, defines: &[Name], reporter: &mut Reporter) -> Lexed {
    let out = Lexed { tokens: Vec::with_capacity(text.len() / 3 + 1), ..Lexed::default() };
    let preprocessor = preprocessor::State::new(defines);
    let mut lexer = Lexer { text, at: 0, out, reporter, preprocessor, interpolation_depth: 0 };
    loop {
        lexer.skip_trivia();
        if lexer.is_at_end() {
            break;
        }
        let count = lexer.out.tokens.len();
        lexer.token();
        if !lexer.reporter.budget.keep((lexer.out.tokens.len() - count) * cost::TOKEN) {
            lexer.out.tokens.clear();
            lexer.at = text.len();
        }
    }
    lexer.finish_directives();
    lexer.push(TokenKind::EndOfFile, lexer.at, 0);
    lexer.out.has_unclosed_brace = link_brackets(&mut lexer.out.tokens);
    lexer.out
}

struct Lexer<'a> {
    text: &'a str,
    /// Always on a character boundary.
    at: usize,
    out: Lexed,
    reporter: &'a mut Reporter,
    preprocessor: preprocessor::State,
    interpolation_depth: u32,
}

impl<'a> Lexer<'a> {
    fn is_at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// A byte ahead, or zero past the end.
    fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn next_char(&mut self) -> Option<char> {
        self.peek().inspect(|next| self.at += next.len_utf8())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|next| !test(next)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// How many times a byte repeats from here.
    fn run_of(&self, byte: u8) -> usize {
        self.rest().bytes().take_while(|&next| next == byte).count()
    }

    fn is_at_line_end(&self) -> bool {
        self.peek().is_none_or(is_newline)
    }

    /// Reports the text from `start` to here.
    fn error(&mut self, code: u16, start: usize, message: impl Into<String>) {
        self.reporter.error(code, self.reporter.span(start as u32, self.at as u32), message);
    }

    fn push(&mut self, kind: TokenKind, start: usize, link: u32) {
        self.out.tokens.push(Token { kind, word: Word::None, start: start as u32, end: self.at as u32, link });
    }

    fn push_value(&mut self, kind: TokenKind, start: usize, value: Literal) {
        self.push(kind, start, self.out.literals.len() as u32);
        self.out.literals.push(value);
    }

    fn skip_trivia(&mut self) {
        let mut starts_line = self.at == 0;
        loop {
            match self.byte(0) {
                b' ' | b'\t' | 0x0b | 0x0c | 0x1a => self.at += 1,
                b'\n' | b'\r' => {
                    self.at += 1;
                    starts_line = true;
                }
                b'/' if self.byte(1) == b'/' => _ = self.take_while(|next| !is_newline(next)),
                b'/' if self.byte(1) == b'*' => {
                    self.block_comment();
                    starts_line = false;
                }
                b'#' if self.interpolation_depth == 0 => self.directive(starts_line),
                0x80.. if self.peek().is_some_and(|next| is_blank(next) || is_newline(next)) => {
                    starts_line |= self.next_char().is_some_and(is_newline);
                }
                _ => return,
            }
        }
    }

    fn block_comment(&mut self) {
        let start = self.at;
        self.at += 2;
        match memchr::memmem::find(self.rest().as_bytes(), b"*/") {
            Some(length) => self.at += length + 2,
            None => {
                self.error(1035, start, "this comment is never closed with `*/`");
                self.at = self.text.len();
            }
        }
    }

    fn token(&mut self) {
        match self.byte(0) {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word(),
            b'0'..=b'9' => self.number(),
            b'.' if self.byte(1).is_ascii_digit() => self.number(),
            b'\'' => self.character(),
            b'"' | b'$' => self.string(),
            b'@' if matches!(self.byte(1), b'"' | b'$') => self.string(),
            b'@' | b'\\' | 0x80.. => self.unusual_word(),
            _ => self.punctuation(),
        }
    }

    fn punctuation(&mut self) {
        let start = self.at;
        let bytes = self.rest().as_bytes();
        let may_continue =
            |byte: &&u8| matches!(byte, b'=' | b'<' | b'>' | b'?' | b'+' | b'-' | b'&' | b'|' | b':' | b'.');
        let longest = 1 + bytes[1..].iter().take(2).take_while(may_continue).count();
        match (1..=longest).rev().find_map(|length| Some((TokenKind::from_text(&bytes[..length])?, length))) {
            Some((kind, length)) => {
                self.at += length;
                self.push(kind, start, 0);
            }
            None => self.unexpected_character(),
        }
    }

    fn unexpected_character(&mut self) {
        let start = self.at;
        let character = self.next_char().unwrap_or_default();
        self.error(1056, start, format!("unexpected character `{}`", character.escape_debug()));
    }

    /// A keyword, or an identifier in plain ASCII.
    fn word(&mut self) {
        let bytes = self.rest().as_bytes();
        let length = bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
        if matches!(bytes.get(length), Some(b'\\' | 0x80..)) && self.continues_word_at(self.at + length) {
            return self.unusual_word();
        }
        let (start, text) = (self.at as u32, &bytes[..length]);
        self.at += length;
        let (kind, word) = match TokenKind::from_text(text) {
            Some(keyword) => (keyword, Word::None),
            None => (TokenKind::Identifier, Word::from_text(text).unwrap_or(Word::None)),
        };
        self.out.tokens.push(Token { kind, word, start, end: self.at as u32, link: AS_WRITTEN });
    }

    fn continues_word_at(&self, at: usize) -> bool {
        word_character(&self.text[at..]).is_some_and(|(next, _)| is_identifier_part(next))
    }

    /// An identifier with an `@`, an escape, or a character outside ASCII. It is never a keyword.
    fn unusual_word(&mut self) {
        let start = self.at;
        let is_verbatim = self.eat("@");
        let name = self.identifier_text();
        if !name.is_empty() {
            self.push(TokenKind::Identifier, start, self.out.escaped_names.len() as u32);
            self.out.escaped_names.push(name);
        } else if is_verbatim {
            self.error(1646, start, "expected an identifier or a string after `@`");
        } else {
            self.unexpected_character();
        }
    }

    /// Reads an identifier, which is empty if none is here.
    fn identifier_text(&mut self) -> Name {
        let mut name = String::new();
        while let Some((next, length)) = word_character(self.rest()) {
            let fits = if name.is_empty() {
                next == '_' || unicode_ident::is_xid_start(next)
            } else {
                is_identifier_part(next)
            };
            if !fits {
                break;
            }
            self.at += length;
            if !is_formatting(next) {
                name.push(next);
            }
        }
        name.into()
    }
}

/// The character that starts the text, perhaps as a Unicode escape, and how many bytes spell it.
fn word_character(text: &str) -> Option<(char, usize)> {
    let length = match text.as_bytes() {
        [b'\\', b'u', ..] => 6,
        [b'\\', b'U', ..] => 10,
        _ => return text.chars().next().map(|next| (next, next.len_utf8())),
    };
    let digits = text.get(2..length).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, length))
}

fn is_identifier_part(character: char) -> bool {
    unicode_ident::is_xid_continue(character) || is_formatting(character)
}

/// Invisible characters, which may stand in an identifier and are no part of its name.
fn is_formatting(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2064}')
}

fn is_newline(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// White space within a line.
fn is_blank(character: char) -> bool {
    (character.is_whitespace() || character == '\u{feff}') && !is_newline(character)
}

/// A bracket whose partner has not come yet.
struct OpenBracket {
    index: usize,
    closer: TokenKind,
    commas: u32,
}

/// Links each opening bracket to its partner, so that the parser can look past it in one step, and counts the commas
/// between them, so that lists are allocated at their size. Says whether a brace is left open.
fn link_brackets(tokens: &mut [Token]) -> bool {
    let end = tokens.len() - 1;
    let mut open: Vec<OpenBracket> = Vec::new();
    for index in 0..end {
        let kind = tokens[index].kind;
        if let Some(closer) = kind.closer() {
            tokens[index].link = end as u32;
            open.push(OpenBracket { index, closer, commas: 0 });
        } else if let (TokenKind::Comma, Some(innermost)) = (kind, open.last_mut()) {
            innermost.commas += 1;
        } else if kind.is_closer() {
            // Braces and holes give a file its structure, so their ends abandon what is still open inside them.
            let outranks = |inner| match kind {
                TokenKind::HoleEnd => inner != TokenKind::HoleEnd,
                TokenKind::CloseBrace => matches!(inner, TokenKind::CloseParen | TokenKind::CloseBracket),
                _ => false,
            };
            while open.pop_if(|bracket| outranks(bracket.closer)).is_some() {}
            if let Some(opener) = open.pop_if(|bracket| bracket.closer == kind) {
                tokens[opener.index].link = index as u32;
                tokens[index].link = opener.commas;
            }
        }
    }
    open.iter().any(|bracket| bracket.closer == TokenKind::CloseBrace)
}
