//! Raw strings. Their indentation is that of their last line, so their text is decoded once that line is found.

use std::ops::Range;

use super::{Lexer, is_blank, is_newline};
use crate::syntax::Literal;
use crate::syntax::token::TokenKind;

/// The text between two holes, and the place kept for its value in the table of literals.
struct Piece {
    bytes: Range<usize>,
    literal: usize,
}

impl<'a> Lexer<'a> {
    /// Starts at the opening quotes.
    pub(super) fn raw_string(&mut self, start: usize, dollars: usize) {
        let quotes = self.take_while(|next| next == '"').len();
        let is_multiline = self.rest().trim_start_matches(is_blank).starts_with(is_newline);
        if is_multiline {
            self.take_while(is_blank);
            _ = self.eat("\r\n") || self.next_char().is_some();
        }
        if dollars > 0 {
            self.push(TokenKind::InterpolationStart, start, 0);
        }
        let mut pieces = self.raw_pieces(quotes, dollars, is_multiline);
        let end = self.at;
        let closing = self.take_while(|next| next == '"').len();
        if closing < quotes {
            self.error(8997, start, "this raw string is never closed");
        } else if closing > quotes {
            self.error(8998, end, "this raw string must open with more quotes to hold these");
        }
        let indentation = if is_multiline && closing >= quotes { self.cut_last_line(&mut pieces) } else { "" };
        let last = pieces.len() - 1;
        for (index, piece) in pieces.into_iter().enumerate() {
            let units = self.unindent(piece.bytes, indentation, index == 0, index == last);
            if dollars == 0 {
                return self.push_string(start, units);
            }
            self.out.literals[piece.literal] = Literal::String(units.into());
        }
        self.push(TokenKind::InterpolationEnd, end, 0);
    }

    /// Reads texts and holes up to the closing quotes. There is at least one piece.
    fn raw_pieces(&mut self, quotes: usize, dollars: usize, is_multiline: bool) -> Vec<Piece> {
        let mut pieces = Vec::new();
        loop {
            let start = self.at;
            let is_at_hole = self.raw_text(quotes, dollars, is_multiline);
            pieces.push(Piece { bytes: start..self.at, literal: self.out.literals.len() });
            if dollars > 0 {
                self.push_value(TokenKind::InterpolationText, start, Literal::Null);
            }
            if !is_at_hole {
                return pieces;
            }
            self.hole(dollars, false);
        }
    }

    /// Moves to the next hole, and says so, or to the end of the string.
    fn raw_text(&mut self, quotes: usize, dollars: usize, is_multiline: bool) -> bool {
        while !if is_multiline { self.is_at_end() } else { self.is_at_line_end() } {
            let (start, next) = (self.at, self.byte(0));
            if !(next == b'"' || dollars > 0 && matches!(next, b'{' | b'}')) {
                self.next_char();
                continue;
            }
            let run = self.run_of(next);
            if next == b'"' && run >= quotes {
                break;
            }
            self.at += run;
            if next == b'{' && run >= dollars {
                if run >= 2 * dollars {
                    self.error(9006, start, "this raw string must open with more `$` to hold these braces");
                }
                self.at -= dollars;
                return true;
            }
            if next == b'}' && run >= dollars {
                self.error(9007, start, "this raw string must open with more `$` to hold these braces");
            }
        }
        false
    }

    /// Takes the line of the closing quotes off the text, and returns its indentation.
    fn cut_last_line(&mut self, pieces: &mut [Piece]) -> &'a str {
        let is_only_piece = pieces.len() == 1;
        let Some(Piece { bytes, .. }) = pieces.last_mut() else { return "" };
        let text = &self.text[bytes.clone()];
        let content = text.trim_end_matches(is_blank);
        match content.strip_suffix("\r\n").or_else(|| content.strip_suffix(is_newline)) {
            Some(kept) => bytes.end = bytes.start + kept.len(),
            None if content.is_empty() && is_only_piece => {
                self.error(9002, bytes.end, "a raw string on several lines needs a line of content");
            }
            None => {
                self.error(9000, bytes.end, "the closing quotes of this raw string must be on a line of their own");
                return "";
            }
        }
        &text[content.len()..]
    }

    fn unindent(&mut self, bytes: Range<usize>, indentation: &str, starts_line: bool, ends_line: bool) -> Vec<u16> {
        let mut units = Vec::with_capacity(bytes.len());
        let mut at = bytes.start;
        for line in self.text[bytes.clone()].split_inclusive(is_newline) {
            let blanks = &line[..line.len() - line.trim_start_matches(is_blank).len()];
            let is_empty = line[blanks.len()..].chars().next().map_or(ends_line, is_newline);
            let skipped = if at == bytes.start && !starts_line {
                0
            } else if line.starts_with(indentation) {
                indentation.len()
            } else if is_empty && indentation.starts_with(blanks) {
                blanks.len()
            } else {
                let span = self.reporter.span(at as u32, (at + blanks.len()) as u32);
                self.reporter.error(8999, span, "this line must start with the indentation of the closing quotes");
                0
            };
            units.extend(line[skipped..].encode_utf16());
            at += line.len();
        }
        units
    }
}
