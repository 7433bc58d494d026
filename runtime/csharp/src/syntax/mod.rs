//! From text to a syntax tree. Nothing here knows what a name means.

mod lexer;
mod parser;
#[cfg(test)]
mod tests;
mod token;
mod tree;

pub use tree::*;

use std::rc::Rc;

use crate::budget::{Budget, cost};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, SourceFile, Span};

/// How deep a tree may nest. Chains of binary operators and of `else if` are flat, and count as one level.
pub const MAX_NESTING: u32 = 2000;

/// Spans are 32 bits wide.
const MAX_FILE_BYTES: usize = 1 << 30;

/// More than anyone reads: a file with so many is not C#.
const MAX_DIAGNOSTICS_PER_FILE: usize = 200;

/// Parses a file, with `defines` as its preprocessor symbols. Broken text gives diagnostics and a partial tree.
pub fn parse(
    id: FileId,
    file: &SourceFile,
    defines: &[Name],
    budget: &Rc<Budget>,
    diagnostics: &mut Vec<Diagnostic>,
) -> CompilationUnit {
    let mut reporter = Reporter { file: id, diagnostics: Vec::new(), has_given_up: false, budget: budget.clone() };
    if file.text().len() > MAX_FILE_BYTES {
        diagnostics.push(Diagnostic::unsupported(reporter.span(0, 0), "source files of more than 1 GiB"));
        return CompilationUnit::default();
    }
    budget.keep(file.text().len() * cost::SOURCE_BYTE);
    let unit = with_stack(|| {
        let mut lexed = lexer::lex(file.text(), defines, &mut reporter);
        file.set_line_directives(std::mem::take(&mut lexed.line_directives));
        if file.is_garbled {
            report_garbled_token(file.text(), &lexed.tokens, &mut reporter);
        }
        parser::parse_file(file.text(), lexed, &mut reporter)
    });
    reporter.diagnostics.sort_by_key(|diagnostic| diagnostic.span.map(|span| span.start));
    diagnostics.append(&mut reporter.diagnostics);
    unit
}

/// A comment in another encoding does no harm, but a literal would silently hold the wrong text.
fn report_garbled_token(text: &str, tokens: &[token::Token], reporter: &mut Reporter) {
    let mut spans = tokens.iter().map(|token| reporter.span(token.start, token.end));
    let garbled = spans.find(|span| text.get(span.range()).is_some_and(|it| it.contains(char::REPLACEMENT_CHARACTER)));
    if let Some(span) = garbled {
        reporter.add(Diagnostic::unsupported(span, "this file's encoding").with_help("save it as UTF-8"));
    }
}

/// Runs one step of a recursion over a tree, on a new piece of stack if little of the present one is left. The step
/// always has room to drop a tree of the greatest depth.
pub fn with_stack<R>(step: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(1 << 20, 16 << 20, step)
}

/// Collects the diagnostics of one file.
struct Reporter {
    file: FileId,
    diagnostics: Vec<Diagnostic>,
    /// Set once the rest of the file has been dropped, after which every open construct would complain.
    has_given_up: bool,
    budget: Rc<Budget>,
}

impl Reporter {
    fn span(&self, start: u32, end: u32) -> Span {
        Span { file: self.file, start, end }
    }

    /// Warnings stop short of the limit, so that they can never crowd out the first error.
    fn add(&mut self, diagnostic: Diagnostic) {
        let limit = if diagnostic.is_error() { MAX_DIAGNOSTICS_PER_FILE } else { MAX_DIAGNOSTICS_PER_FILE / 2 };
        if !self.has_given_up && self.diagnostics.len() < limit {
            self.diagnostics.push(diagnostic);
        }
    }

    fn error(&mut self, code: u16, span: Span, message: impl Into<String>) {
        self.add(Diagnostic::error(code, span, message));
    }

    fn too_deep(&mut self, span: Span) {
        self.add(Diagnostic::too_deep(span));
        self.has_given_up = true;
    }
}
