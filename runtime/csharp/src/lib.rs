//! Claret's C# compiler.

pub mod diagnostic;
pub mod source;
mod symbols;
pub mod syntax;
