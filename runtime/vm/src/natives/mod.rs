//! The Rust half of the core library: a file for each area, each with a `natives!` table.
//!
//! A `static extern` method of the library is bound when it is first compiled, by the full name of its type and its own
//! name. [`binding`] has the three kinds of native, and [`values`] the types that they take.

mod binding;
mod output;
mod pacing;
mod type_values;
mod values;
mod views;

pub(crate) use binding::Binding;
pub(crate) use values::Class;
pub use values::Plain;

/// What a file of natives needs.
#[allow(unused_imports)]
mod prelude {
    pub(crate) use super::binding::{fallible, full, leaf};
    pub(super) use super::pacing::paced;
    pub(crate) use super::type_values::{TypeOf, Types};
    pub(crate) use super::values::{Array, Place, Plain, Text};
    pub(crate) use crate::{Failure, Grant, Local, Object, Outcome, Stop, Stream, Thread};
}

/// Lists the natives of a file, by type and method.
macro_rules! natives {
    ($($owner:literal { $($name:literal => $binding:expr),* $(,)? })*) => {
        pub(super) fn find(owner: &str, name: &str) -> Option<$crate::natives::Binding> {
            match owner {
                $($owner => match name {
                    $($name => Some($binding),)*
                    _ => None,
                },)*
                _ => None,
            }
        }
    };
}

macro_rules! tables {
    ($($(#[$condition:meta])? $file:ident),* $(,)?) => {
        $($(#[$condition])? mod $file;)*

        /// Finds a native. Nested types are joined with `+`.
        pub(crate) fn find(owner: &str, name: &str) -> Option<Binding> {
            [$($(#[$condition])? $file::find),*].iter().find_map(|find| find(owner, name))
        }
    };
}

tables! {
    clock,
    console,
    encoding,
    environment,
    #[cfg(feature = "files")]
    files,
    #[cfg(feature = "cryptography")]
    hashing,
    interop,
    math,
    number,
    search,
    spans,
    unicode,
    collector,
    emit,
    jit_helpers,
    member_metadata,
    objects,
    threading,
    type_metadata,
}
