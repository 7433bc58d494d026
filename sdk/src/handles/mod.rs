//! The ways in which Rust refers to managed objects, and what it can do with them.

mod array;
mod class;
mod delegate;
mod field;
mod global;
mod local;
mod member;
mod pinned;

pub use array::SliceMut;
pub use class::{Attribute, AttributeValue, Class};
pub use field::{ClassField, Field, field_site, static_field_site};
pub use global::{Global, Weak};
pub use local::Local;
pub use member::{Member, MemberKind};
pub use pinned::Pinned;
