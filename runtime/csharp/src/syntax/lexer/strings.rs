//! Characters, and regular and verbatim strings with their interpolations.

use super::Lexer;
use crate::syntax::token::TokenKind;
use crate::syntax::{Literal, MAX_NESTING, with_stack};

impl Lexer<'_> {
    pub(super) fn character(&mut self) {
        let start = self.at;
        self.at += 1;
        let mut units = Vec::new();
        while self.byte(0) != b'\'' && !self.is_at_line_end() {
            self.text_character(true, &mut units);
        }
        if !self.eat("'") {
            self.error(1010, start, "this character literal is not closed on its line");
        } else if units.is_empty() {
            self.error(1011, start, "a character literal cannot be empty");
        } else if units.len() > 1 {
            self.error(1012, start, "a character literal holds one UTF-16 unit; write a string in double quotes");
        }
        self.push_value(TokenKind::Literal, start, Literal::Char(units.first().copied().unwrap_or(0)));
    }

    /// A string of any kind, from its first `$`, `@` or quote.
    pub(super) fn string(&mut self) {
        let start = self.at;
        let prefix = self.take_while(|next| matches!(next, '$' | '@'));
        let dollars = prefix.matches('$').count();
        let is_verbatim = prefix.len() > dollars;
        if self.byte(0) != b'"' || prefix.len() > dollars + 1 {
            return self.error(1056, start, "expected a string here");
        }
        if !is_verbatim && self.rest().starts_with("\"\"\"") {
            return self.raw_string(start, dollars);
        }
        self.at += 1;
        if dollars > 1 {
            self.error(9008, start, "only a raw string may start with more than one `$`");
        }
        if dollars == 0 {
            let units = self.quoted_text(is_verbatim, false);
            self.close_quote(start, is_verbatim);
            self.push_string(start, units);
        } else {
            self.interpolated(start, is_verbatim);
        }
    }

    /// Ends a string that is not interpolated, with its suffix.
    pub(super) fn push_string(&mut self, start: usize, units: Vec<u16>) {
        let value = if self.eat("u8") || self.eat("U8") {
            let text = String::from_utf16(&units).unwrap_or_else(|_| {
                self.error(9026, start, "a string with an unpaired surrogate has no UTF-8 form");
                String::new()
            });
            Literal::Utf8(text.into_bytes().into())
        } else {
            Literal::String(units.into())
        };
        self.push_value(TokenKind::Literal, start, value);
    }

    fn close_quote(&mut self, start: usize, is_verbatim: bool) {
        match (self.eat("\""), is_verbatim) {
            (true, _) => {}
            (false, true) => self.error(1039, start, "this string is never closed"),
            (false, false) => self.error(1010, start, "this string is not closed on its line"),
        }
    }

    fn interpolated(&mut self, start: usize, is_verbatim: bool) {
        self.push(TokenKind::InterpolationStart, start, 0);
        loop {
            let text_start = self.at;
            let units = self.quoted_text(is_verbatim, true);
            self.push_value(TokenKind::InterpolationText, text_start, Literal::String(units.into()));
            match self.byte(0) {
                b'{' => self.hole(1, !is_verbatim),
                b'}' => {
                    self.at += 1;
                    self.error(8086, self.at - 1, "write `}}` for a closing brace in an interpolated string");
                }
                _ => break,
            }
        }
        let end = self.at;
        self.close_quote(start, is_verbatim);
        self.push(TokenKind::InterpolationEnd, end, 0);
    }

    /// Reads up to the closing quote or, in an interpolated string, a single brace.
    fn quoted_text(&mut self, is_verbatim: bool, is_interpolated: bool) -> Vec<u16> {
        let mut units = Vec::new();
        while !if is_verbatim { self.is_at_end() } else { self.is_at_line_end() } {
            let next = self.byte(0);
            if next == b'"' || is_interpolated && matches!(next, b'{' | b'}') {
                if self.byte(1) != next || next == b'"' && !is_verbatim {
                    break;
                }
                self.at += 1;
            }
            self.text_character(!is_verbatim, &mut units);
        }
        units
    }

    /// One interpolation, which opens and closes with this many braces.
    pub(super) fn hole(&mut self, braces: usize, has_escapes: bool) {
        let start = self.at;
        self.at += braces;
        self.push(TokenKind::HoleStart, start, 0);
        self.interpolation_depth += 1;
        if self.interpolation_depth > MAX_NESTING {
            self.reporter.too_deep(self.reporter.span(start as u32, self.at as u32));
            self.at = self.text.len();
        }
        with_stack(|| self.hole_expression());
        self.interpolation_depth -= 1;
        if self.eat(":") {
            self.hole_format(has_escapes);
        }
        let end = self.at;
        self.at += self.rest().bytes().take(braces).take_while(|&next| next == b'}').count();
        if self.at - end < braces {
            self.error(if braces == 1 { 8076 } else { 9005 }, start, "this interpolation is not closed");
        }
        self.push(TokenKind::HoleEnd, end, 0);
    }

    fn hole_expression(&mut self) {
        let mut open_brackets = 0usize;
        loop {
            self.skip_trivia();
            match self.byte(0) {
                _ if self.is_at_end() => return,
                b':' | b'}' if open_brackets == 0 => return,
                // No string can follow an operand, so this quote ends the one around an unclosed hole.
                b'"' if self.last_token_ends_operand() => return,
                b'(' | b'[' | b'{' => open_brackets += 1,
                b')' | b']' | b'}' => open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
            self.token();
        }
    }

    fn last_token_ends_operand(&self) -> bool {
        self.out.tokens.last().is_some_and(|last| {
            last.end as usize == self.at && matches!(last.kind, TokenKind::Identifier | TokenKind::Literal)
        })
    }

    fn hole_format(&mut self, has_escapes: bool) {
        let start = self.at - 1;
        let mut units = Vec::new();
        while !matches!(self.byte(0), b'}' | b'"') && !self.is_at_line_end() {
            self.text_character(has_escapes, &mut units);
        }
        if units.is_empty() {
            self.error(8089, start, "expected a format after `:`");
        } else if units.last() == Some(&u16::from(b' ')) {
            self.error(8088, start, "a format cannot end with a space");
        }
        self.push_value(TokenKind::HoleFormat, start, Literal::String(units.into()));
    }

    fn text_character(&mut self, has_escapes: bool, units: &mut Vec<u16>) {
        let start = self.at;
        let code = match self.next_char() {
            Some('\\') if has_escapes => self.escape().unwrap_or_else(|| {
                self.error(1009, start, "unknown escape sequence; write `\\\\` for a backslash");
                0
            }),
            other => other.map_or(0, u32::from),
        };
        match char::from_u32(code) {
            Some(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            None => units.push(code as u16),
        }
    }

    /// The code point or lone surrogate that the text after a backslash stands for.
    fn escape(&mut self) -> Option<u32> {
        if self.is_at_line_end() {
            return None;
        }
        let (fewest, most) = match self.next_char()? {
            same @ ('\'' | '"' | '\\') => return Some(same.into()),
            '0' => return Some(0),
            'a' => return Some(7),
            'b' => return Some(8),
            't' => return Some(9),
            'n' => return Some(10),
            'v' => return Some(11),
            'f' => return Some(12),
            'r' => return Some(13),
            'e' => return Some(27),
            'x' => (1, 4),
            'u' => (4, 4),
            'U' => (8, 8),
            _ => return None,
        };
        let length = self.rest().bytes().take(most).take_while(u8::is_ascii_hexdigit).count();
        let code = u32::from_str_radix(&self.rest()[..length], 16).ok()?;
        self.at += length;
        (length >= fewest && code <= char::MAX.into()).then_some(code)
    }
}
