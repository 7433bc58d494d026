//! Directives: the lines that start with `#`.

use rustc_hash::FxHashSet;

use super::{Lexer, is_blank, is_newline};
use crate::diagnostic::Diagnostic;
use crate::source::LineDirective;
use crate::syntax::{MAX_NESTING, Name, with_stack};

pub(super) struct State {
    symbols: FxHashSet<Name>,
    open: Vec<Section>,
}

enum Section {
    Region,
    Conditional {
        /// Whether a branch has been compiled already, or the whole `#if` lies in skipped text.
        is_decided: bool,
        is_skipping: bool,
        has_else: bool,
    },
}

impl State {
    pub(super) fn new(defines: &[Name]) -> Self {
        Self { symbols: defines.iter().cloned().collect(), open: Vec::new() }
    }

    /// Regions in skipped text are not recorded, so only the innermost section matters.
    fn is_skipping(&self) -> bool {
        matches!(self.open.last(), Some(Section::Conditional { is_skipping: true, .. }))
    }
}

impl<'a> Lexer<'a> {
    /// Obeys the directive here, and passes over any text that it switches off.
    pub(super) fn directive(&mut self, starts_line: bool) {
        if !starts_line {
            let start = self.at;
            self.rest_of_line();
            return self.error(1040, start, "a directive must be the first thing on its line");
        }
        self.directive_line();
        while self.preprocessor.is_skipping() && self.next_char().is_some() {
            self.take_while(is_blank);
            if self.byte(0) == b'#' {
                self.directive_line();
            }
            self.rest_of_line();
        }
    }

    pub(super) fn finish_directives(&mut self) {
        if let Some(section) = self.preprocessor.open.pop() {
            self.report_unclosed(&section, self.at);
        }
        self.out.defines = self.preprocessor.symbols.drain().collect();
    }

    fn report_unclosed(&mut self, section: &Section, start: usize) {
        match section {
            Section::Region => self.error(1038, start, "expected `#endregion`"),
            Section::Conditional { .. } => self.error(1027, start, "expected `#endif`"),
        }
    }

    fn rest_of_line(&mut self) -> &'a str {
        self.take_while(|next| !is_newline(next)).trim()
    }

    fn directive_line(&mut self) {
        let start = self.at;
        self.at += 1;
        match self.directive_word().as_str() {
            "if" => {
                let is_decided = self.preprocessor.is_skipping();
                self.preprocessor.open.push(Section::Conditional { is_decided, is_skipping: true, has_else: false });
                self.branch(start, false);
            }
            "elif" => self.branch(start, false),
            "else" => self.branch(start, true),
            "endif" => {
                self.close_section(start, false);
                self.end_of_directive();
            }
            _ if self.preprocessor.is_skipping() => {}
            "region" => self.preprocessor.open.push(Section::Region),
            "endregion" => self.close_section(start, true),
            "define" => self.define(start, true),
            "undef" => self.define(start, false),
            "error" => {
                let message = self.rest_of_line();
                self.error(1029, start, format!("#error: {message}"));
            }
            "warning" => {
                let message = format!("#warning: {}", self.rest_of_line());
                self.reporter.add(Diagnostic::warning(1030, self.reporter.span(start as u32, self.at as u32), message));
            }
            "line" => self.line_directive(start),
            "pragma" => self.pragma(start),
            "nullable" => {}
            "" if start == 0 && self.eat("!") => {}
            "" if self.eat(":") => self.project_directive(start),
            _ => self.error(1024, start, "unknown preprocessor directive"),
        }
        self.rest_of_line();
    }

    /// Pragmas other than `warning`, and the codes of other tools, mean nothing here.
    fn pragma(&mut self, start: usize) {
        let disables = match (self.directive_word().as_str(), self.directive_word().as_str()) {
            ("warning", "disable") => true,
            ("warning", "restore") => false,
            _ => return,
        };
        let codes = self.rest_of_line().split("//").next().unwrap_or_default().trim();
        if codes.is_empty() {
            self.out.warnings.add(None, start as u32, disables);
        }
        for code in codes.split(',').filter_map(|code| code.trim().trim_start_matches("CS").parse().ok()) {
            self.out.warnings.add(Some(code), start as u32, disables);
        }
    }

    fn directive_word(&mut self) -> Name {
        self.take_while(is_blank);
        self.identifier_text()
    }

    fn eat_symbol(&mut self, symbol: &str) -> bool {
        self.take_while(is_blank);
        self.eat(symbol)
    }

    fn end_of_directive(&mut self) {
        let start = self.at;
        let rest = self.rest_of_line();
        if !rest.is_empty() && !rest.starts_with("//") {
            self.error(1025, start, "only a `//` comment may follow this directive");
        }
    }

    fn branch(&mut self, start: usize, is_else: bool) {
        let holds = is_else || self.disjunction(0);
        self.end_of_directive();
        match self.preprocessor.open.last_mut() {
            Some(Section::Conditional { is_decided, is_skipping, has_else: has_else @ false }) => {
                *is_skipping = *is_decided || !holds;
                *is_decided |= holds;
                *has_else = is_else;
            }
            _ => self.error(1028, start, "this directive continues no `#if`"),
        }
    }

    fn close_section(&mut self, start: usize, is_region: bool) {
        match self.preprocessor.open.pop() {
            Some(section) if matches!(section, Section::Region) == is_region => {}
            Some(section) => self.report_unclosed(&section, start),
            None => self.error(1028, start, "this directive closes nothing"),
        }
    }

    fn define(&mut self, start: usize, is_defined: bool) {
        let symbol = self.directive_word();
        if !self.out.tokens.is_empty() {
            self.error(1032, start, "symbols can be defined only before the first token of a file");
        } else if symbol.is_empty() {
            self.error(1001, start, "expected the name of a symbol");
        } else if is_defined {
            self.preprocessor.symbols.insert(symbol);
        } else {
            self.preprocessor.symbols.remove(&symbol);
        }
        self.end_of_directive();
    }

    fn line_directive(&mut self, start: usize) {
        let next_line = match self.directive_word().as_str() {
            "hidden" => return,
            "default" => None,
            _ => {
                self.eat_symbol("(");
                match self.take_while(|next| next.is_ascii_digit()).parse() {
                    Ok(line @ 1..=0xff_ffff) => Some(line),
                    _ => return self.error(1576, start, "expected a line number, `default` or `hidden`"),
                }
            }
        };
        self.out.line_directives.push(LineDirective { offset: start as u32, next_line });
    }

    /// `#:property` only tunes a .NET build; the others bring in code.
    fn project_directive(&mut self, start: usize) {
        let word = self.directive_word();
        if word != "property" {
            let span = self.reporter.span(start as u32, self.at as u32);
            self.reporter.add(Diagnostic::unsupported(span, format_args!("the `#:{word}` directive")));
        }
    }

    fn disjunction(&mut self, depth: u32) -> bool {
        let mut value = self.conjunction(depth);
        while self.eat_symbol("||") {
            value |= self.conjunction(depth);
        }
        value
    }

    fn conjunction(&mut self, depth: u32) -> bool {
        let mut value = self.equality(depth);
        while self.eat_symbol("&&") {
            value &= self.equality(depth);
        }
        value
    }

    fn equality(&mut self, depth: u32) -> bool {
        let mut value = self.operand(depth);
        loop {
            if self.eat_symbol("==") {
                value = value == self.operand(depth);
            } else if self.eat_symbol("!=") {
                value = value != self.operand(depth);
            } else {
                return value;
            }
        }
    }

    fn operand(&mut self, depth: u32) -> bool {
        if depth > MAX_NESTING {
            self.reporter.too_deep(self.reporter.span(self.at as u32, self.at as u32));
            self.rest_of_line();
            return false;
        }
        if self.eat_symbol("!") {
            return !with_stack(|| self.operand(depth + 1));
        }
        if self.eat_symbol("(") {
            let value = with_stack(|| self.disjunction(depth + 1));
            if !self.eat_symbol(")") {
                self.error(1026, self.at, "expected `)`");
            }
            return value;
        }
        let symbol = self.directive_word();
        if symbol.is_empty() {
            self.error(1517, self.at, "expected a symbol, `true`, `false`, `!` or `(`");
        }
        symbol == "true" || self.preprocessor.symbols.contains(&symbol)
    }
}
