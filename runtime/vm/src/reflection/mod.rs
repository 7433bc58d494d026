//! The rules of reflection that memory safety and containment rest on. The library's C# does the rest.

mod access;
mod constraints;
mod delegates;
mod emitted;
mod invokers;

pub(crate) use emitted::EmittedMethod;
