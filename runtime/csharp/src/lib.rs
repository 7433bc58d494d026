//! Claret's C# compiler: from source text to an IL [`Module`](claret_il::Module). It knows no heap and no JIT.
//!
//! 1. [`syntax`] parses each file.
//! 2. `declarations` makes the IL definitions of all types and members, which `symbols` answers questions about.
//! 3. `binding` turns each body into the `bound` tree, which holds all of its meaning.
//! 4. `flow` checks reachability, definite assignment and the safety of references on that tree.
//! 5. `lowering` and `emit` turn it into IL; `synthesized` writes the methods that have no source.

#![forbid(unsafe_code)]

mod binding;
mod bound;
mod budget;
mod declarations;
pub mod diagnostic;
mod driver;
mod emit;
mod flow;
pub mod interactive;
mod lowering;
pub mod source;
mod symbols;
pub mod syntax;
mod synthesized;

pub use budget::{Budget, Limits};
pub use diagnostic::Diagnostic;
pub use driver::{Compilation, EntryPoint, Options, compile};
pub use source::SourceFile;
