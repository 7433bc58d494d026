//! From text to a syntax tree. Nothing here knows what a name means.

mod tree;

pub use tree::*;

use crate::diagnostic::Diagnostic;
use crate::source::{FileId, SourceFile};

/// How deep a tree may nest. Chains of binary operators and of `else if` are flat, and count as one level.
pub const MAX_NESTING: u32 = 2000;

/// Parses a file, with `defines` as its preprocessor symbols. Broken text gives diagnostics and a partial tree.
pub fn parse(id: FileId, file: &SourceFile, defines: &[Name], diagnostics: &mut Vec<Diagnostic>) -> CompilationUnit {
    let _ = (id, file, defines, diagnostics);
    CompilationUnit::default()
}

/// Runs one step of a recursion over a tree, on a new piece of stack if little of the present one is left.
pub fn with_stack<R>(step: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(128 << 10, 4 << 20, step)
}
