//! The compiler's errors and warnings.

use std::fmt;
use std::sync::Arc;

use claret_csharp::SourceFile;
use claret_csharp::diagnostic::Code;

/// How many diagnostics `Display` shows in full.
const MAX_SHOWN: usize = 100;

/// What the compiler found, in source order. `Display` shows each with its source line underlined.
#[derive(Clone, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

/// One error or warning. `Display` gives the line that editors parse: `path(line,column): error CS0165: message`.
#[derive(Clone)]
pub struct Diagnostic {
    diagnostic: claret_csharp::Diagnostic,
    sources: Arc<[SourceFile]>,
}

/// A place in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// The file's path, or the name that its text was given.
    pub path: &'a str,
    /// From 1.
    pub line: u32,
    /// From 1, in UTF-16 units.
    pub column: u32,
}

impl Diagnostics {
    pub(super) fn new(diagnostics: Vec<claret_csharp::Diagnostic>, sources: &[SourceFile]) -> Self {
        let sources: Arc<[SourceFile]> = sources.into();
        let diagnostics = diagnostics.into_iter().map(|diagnostic| blame_missing_feature(diagnostic, &sources));
        Self(diagnostics.map(|diagnostic| Diagnostic { diagnostic, sources: sources.clone() }).collect())
    }

    /// Whether any is an error.
    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    /// The errors alone.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// Shows up to a hundred with their source lines, errors first, perhaps in a terminal's colours.
    pub fn render(&self, color: bool) -> String {
        let ordered = self.errors().chain(self.iter().filter(|diagnostic| !diagnostic.is_error()));
        let mut parts: Vec<_> = ordered.take(MAX_SHOWN).map(|diagnostic| diagnostic.render(color)).collect();
        if self.len() > MAX_SHOWN {
            parts.push(format!("... and {} more", self.len() - MAX_SHOWN));
        }
        parts.join("\n\n")
    }
}

/// Where an unknown name belongs to a part of the library that is switched off, says so.
fn blame_missing_feature(diagnostic: claret_csharp::Diagnostic, sources: &[SourceFile]) -> claret_csharp::Diagnostic {
    let span = diagnostic.span.filter(|_| matches!(diagnostic.code, Code::Roslyn(103 | 234 | 246)));
    let text = span.and_then(|span| sources.get(span.file.index())?.text().get(span.start as usize..span.end as usize));
    match text.and_then(|text| claret_corelib::missing_feature(text.split('<').next()?)) {
        Some(feature) => diagnostic.with_help(format!("the host was built without Claret's cargo feature '{feature}'")),
        None => diagnostic,
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl Diagnostic {
    /// Whether it is an error, not a warning.
    pub fn is_error(&self) -> bool {
        self.diagnostic.is_error()
    }

    /// Its code. Where Roslyn has one for the same mistake, it is that: `CS0165`.
    pub fn code(&self) -> String {
        self.diagnostic.code.to_string()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.diagnostic.message
    }

    /// What might mend it.
    pub fn help(&self) -> Option<&str> {
        self.diagnostic.help.as_deref()
    }

    /// Where it starts, unless it is about the whole script.
    pub fn location(&self) -> Option<Location<'_>> {
        let span = self.diagnostic.span?;
        let file = self.sources.get(span.file.index())?;
        let position = file.position(span.start);
        Some(Location { path: file.path(), line: position.line, column: position.column })
    }

    /// Shows it with its source line underlined, perhaps in a terminal's colours.
    pub fn render(&self, color: bool) -> String {
        self.diagnostic.render(&self.sources, color).trim_end().to_owned()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.diagnostic.render_short(&self.sources))
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self}")
    }
}
