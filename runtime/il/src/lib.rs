//! Claret's intermediate language: types, members and method bodies.
//!
//! Every producer (the C# compiler, the macros, emitted code) makes a [`Module`], and only the JIT runs one. Bodies
//! have the semantics of CIL (ECMA-335 part III). This crate knows no syntax and no machine.

#![forbid(unsafe_code)]

mod body;
mod builder;
pub mod cil;
pub mod core;
mod decimal;
mod definitions;
mod directory;
mod entries;
mod footprint;
mod ids;
mod image;
mod module;
mod printer;
mod table;
mod tidy;
mod types;
mod verify;

pub use body::*;
pub use builder::{BodyBuilder, Label};
pub use decimal::Decimal;
pub use definitions::*;
pub use ids::*;
pub use image::MalformedImage;
pub use module::*;
pub use printer::Printer;
pub use table::Table;
pub use types::*;
pub use verify::{AccessRule, InvalidBody, Trust, translate, verify};

/// An identifier or a dotted namespace. Cloning one never allocates.
pub type Name = smol_str::SmolStr;

/// The UTF-16 text of a managed string, which may hold lone surrogates.
pub type Utf16 = std::sync::Arc<[u16]>;
