//! Rust types and functions as C# sees them.
//!
//! While a runtime is built, the macros' code describes each type to a [`TypeBuilder`], which writes it into one IL
//! module (`draft`, `type_builder`, `methods`). A script's call then enters Rust through a `shim`, which lends or
//! converts each argument (`parameters`). A class keeps its plain fields in its managed object (`fields`), and anything
//! else in a cell outside the heap (`native`); `class` joins the two into a Rust value.

mod class;
mod closure;
mod constructor;
mod draft;
mod fields;
mod lending;
mod methods;
mod native;
mod parameters;
mod shim;
mod slices;
mod type_builder;

pub use class::{Borrowed, Class};
pub use closure::Callback;
pub(crate) use closure::add_delegate_target;
pub use constructor::{Constructed, Instance, Unconstructed, initialize_struct};
pub(crate) use draft::{Catalog, Draft};
pub use draft::{HostFunction, HostType, Item, Members};
pub use fields::{Assign, FieldHeader, FieldPlace, FieldType, FieldVisitor, Loaded, Stored, is_converted, is_inline};
pub use lending::Loan;
pub(crate) use methods::declared_type;
pub use methods::{MethodHeader, Role};
pub(crate) use native::{attach_hook, new_payload, payload};
pub use parameters::{ByValue, Copied, Parameter, SlotOf};
pub use shim::HostResult;
pub(crate) use slices::{SliceLoan, snapshot};
pub use type_builder::TypeBuilder;
