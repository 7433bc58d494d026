//! What the compiler says about a program, and how that is printed.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::{SourceFile, Span};

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    /// `None` for a fault of the whole program, such as a missing entry point.
    pub span: Option<Span>,
    pub message: String,
    pub help: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
}

/// What a user searches for to learn about a diagnostic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    /// The number that Roslyn gives to the same mistake: 165 prints as `CS0165`.
    Roslyn(u16),
    /// Valid C# that Claret does not run.
    Unsupported,
    /// A bug in the compiler.
    Internal,
}

impl Diagnostic {
    /// An error with Roslyn's number for it.
    pub fn error(code: u16, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, Code::Roslyn(code), Some(span), message.into())
    }

    pub fn warning(code: u16, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, Code::Roslyn(code), Some(span), message.into())
    }

    /// An error that has no place in the source.
    pub fn global_error(code: u16, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, Code::Roslyn(code), None, message.into())
    }

    /// Says that Claret does not support a feature.
    pub fn unsupported(span: Span, feature: impl fmt::Display) -> Self {
        Self::new(Severity::Error, Code::Unsupported, Some(span), format!("Claret does not support {feature}"))
    }

    pub fn internal(span: Span, cause: impl fmt::Display) -> Self {
        Self::new(Severity::Error, Code::Internal, Some(span), format!("internal compiler error: {cause}"))
    }

    /// The error for code that nests deeper than the compiler follows.
    pub fn too_deep(span: Span) -> Self {
        Self::error(8078, span, "this code is nested too deeply to compile")
    }

    fn new(severity: Severity, code: Code, span: Option<Span>, message: String) -> Self {
        Self { severity, code, span, message, help: None }
    }

    /// Adds advice on how to mend the program.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The memory that it takes, with the copy that is made to find duplicates.
    pub(crate) fn bytes(&self) -> usize {
        3 * size_of::<Self>() + 2 * self.message.len()
    }

    /// One line that editors parse: `path(line,column): error CS0165: message`.
    pub fn render_short(&self, sources: &[SourceFile]) -> String {
        let place = self.place(sources).map_or_else(String::new, |(file, span)| {
            let position = file.position(span.start);
            format!("{}({},{}): ", file.path(), position.line, position.column)
        });
        let help = self.help.as_ref().map_or_else(String::new, |help| format!("; {help}"));
        format!("{place}{} {}: {}{help}", self.severity, self.code, self.message)
    }

    /// The message, and the source line with the place underlined.
    pub fn render(&self, sources: &[SourceFile], color: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code.to_string()));
        if let Some((file, span)) = self.place(sources) {
            let line = file.line(span.start);
            let bytes = file.line_around(span.start);
            let text = file.text()[bytes.clone()].trim_end_matches(['\r', '\n']);
            let within = |offset: u32| text.floor_char_boundary((offset as usize).saturating_sub(bytes.start));
            let underline = AnnotationKind::Primary.span(within(span.start)..within(span.end));
            let snippet = Snippet::source(text).line_start(line as usize).path(file.path());
            group = group.element(snippet.annotation(underline));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        if color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }

    fn place<'a>(&self, sources: &'a [SourceFile]) -> Option<(&'a SourceFile, Span)> {
        let span = self.span?;
        Some((sources.get(span.file.index())?, span))
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Code::Roslyn(number) => write!(formatter, "CS{number:04}"),
            Code::Unsupported => formatter.write_str("CL0001"),
            Code::Internal => formatter.write_str("CL0002"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::FileId;

    #[test]
    fn both_formats_point_at_the_place() {
        let sources = [SourceFile::new("a.cs", "int x;\nUse(x);\n")];
        let diagnostic = Diagnostic::error(165, Span { file: FileId(0), start: 11, end: 12 }, "`x` has no value");
        assert_eq!(diagnostic.render_short(&sources), "a.cs(2,5): error CS0165: `x` has no value");
        assert_eq!(
            diagnostic.render(&sources, false),
            "error[CS0165]: `x` has no value\n --> a.cs:2:5\n  |\n2 | Use(x);\n  |     ^"
        );
    }
}
