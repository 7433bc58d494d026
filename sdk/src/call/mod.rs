//! Calls from Rust into C#.
//!
//! A Rust signature becomes a [`Shape`] (`signature`), which finds a member (`lookup`). Whatever must happen between
//! the two, such as dispatch or a cast, is a small IL method (`stubs`). A call then only fills a buffer (`arguments`).

mod arguments;
mod function;
mod lookup;
mod signature;
#[allow(missing_docs, reason = "it is public only for the macros")]
mod site;
mod stubs;

pub(crate) use arguments::invoke;
pub use arguments::{Argument, Arguments};
pub use function::{Function, Method};
pub(crate) use lookup::{Query, Rules, keyword};
pub use signature::{ByRef, In, ReadOnlySpan, Signature, Slot, SlotType, Slots, Span};
pub(crate) use signature::{Shape, for_each_arity, nested};
pub(crate) use site::call_bound;
pub use site::{Target, call_site};
pub(crate) use stubs::{Operation, Stubs};
