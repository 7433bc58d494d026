//! The syntax tree: plain owned data with spans.
//!
//! Where the parser reported an error it leaves an `Error` node or an empty identifier, which later stages skip in
//! silence. Unsafe constructs are reported by the parser and have no nodes.

mod declarations;
mod expressions;
mod patterns;
mod statements;
mod types;
mod visit;
mod warnings;

pub use claret_il::Name;
pub use declarations::*;
pub use expressions::*;
pub use patterns::*;
pub use statements::*;
pub use types::*;
pub use visit::*;
pub use warnings::WarningSwitches;

use crate::source::Span;

/// A name as declared or used, without its `@` and with escapes resolved.
#[derive(Clone, Debug, Default)]
pub struct Ident {
    /// Empty if the name is missing, which the parser has reported.
    pub name: Name,
    pub span: Span,
}

impl Ident {
    pub fn is_missing(&self) -> bool {
        self.name.is_empty()
    }
}

/// How an argument, parameter, local or result is passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RefModifier {
    #[default]
    None,
    Ref,
    Out,
    In,
    RefReadonly,
}
