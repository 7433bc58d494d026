//! C# scripting for Rust programs. Claret has its own C# compiler, JIT, garbage collector and core library, so there is
//! nothing to install.
//!
//! ```
//! use claret::prelude::*;
//!
//! #[managed]
//! pub struct Monster {
//!     pub hp: i32,
//! }
//!
//! let runtime = Runtime::builder().register::<Monster>().build()?;
//! let script = runtime.compile("static class Rules { public static void Hit(Monster m, int by) => m.Hp -= by; }")?;
//! runtime.enter(|cx| {
//!     let hit = script.function::<(Monster, i32), ()>(cx, "Rules.Hit")?;
//!     let orc = cx.alloc(Monster { hp: 30 })?;
//!     hit.call(cx, (orc, 12))?;
//!     assert_eq!(orc.hp(cx)?, 18);
//!     Ok(())
//! })?;
//! # Ok::<(), claret::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | make a runtime, and set its limits | [`Runtime`], [`RuntimeBuilder`] |
//! | compile and call scripts | [`Sources`], [`Script`], [`Function`], [`Class`] |
//! | show scripts your types and functions | [`managed`], [`RuntimeBuilder::function`] |
//! | hold managed objects | [`Local`], [`Global`], [`Weak`], [`Pinned`] |
//! | reach a script's private members | [`unsafe_accessor`] |
//! | inspect objects of any type | [`Class::members`], [`Member`] |
//! | share memory | [`Span`], [`Context::lend`], [`Local::as_slice`] |
//!
//! # The promise
//!
//! Safe Rust cannot cause undefined behaviour through this crate, whatever a script does; and a script cannot crash,
//! hang or escape a host that has set limits. Anything else is a bug. Three ideas carry that:
//!
//! 1. Objects move only while a [`Context`] is borrowed by `&mut`, and Rust reaches them only through handles that the
//!    collector knows.
//! 2. Rust gets a reference into the heap only while nothing else can run. Otherwise it gets a validated copy.
//! 3. Nothing unwinds across the boundary: panics and errors become exceptions, and exceptions become errors.

#![warn(missing_docs)]

#[doc(hidden)]
#[allow(missing_docs)]
#[path = "support.rs"]
pub mod __support;
mod call;
mod collector;
mod console;
mod context;
mod convert;
mod editor;
pub mod emit;
mod error;
mod exception;
mod handles;
#[allow(missing_docs, reason = "it is public only for the macros")]
mod host;
mod pump;
mod runtime;
mod script;
mod tasks;
mod types;

pub use call::{Arguments, ByRef, Function, In, Method, ReadOnlySpan, Signature, Span};
pub use claret_jit::{Target, VectorLimit};
#[doc = include_str!("docs/managed.md")]
pub use claret_macros::managed;
#[doc = include_str!("docs/unsafe_accessor.md")]
pub use claret_macros::unsafe_accessor;
#[cfg(feature = "files")]
pub use claret_vm::FolderAccess;
pub use claret_vm::gc::{
    Cause as CollectionCause, Config as HeapConfig, Event as CollectionEvent, Kind as CollectionKind,
    Mode as CollectorMode, NoCollectionError, Statistics as HeapStatistics,
};
pub use claret_vm::{Console, Grant, StandardConsole, Stop, Stream, TraceFrame};
pub use console::CapturedConsole;
pub use context::Context;
#[cfg(feature = "serde")]
pub use convert::Serde;
pub use convert::{FromManaged, IntoManaged, Value};
pub use error::{Error, ErrorKind, Panic, Result};
pub use exception::Exception;
pub use handles::{
    Attribute, AttributeValue, Class, ClassField, Field, Global, Local, Member, MemberKind, Pinned, SliceMut, Weak,
};
pub use host::Callback;
pub use runtime::{Interrupter, Register, Runtime, RuntimeBuilder};
#[cfg(feature = "watch")]
pub use script::Watcher;
pub use script::{Diagnostic, Diagnostics, Location, MethodListing, OptimizerPass, Script, Session, Sources};
pub use tasks::{Async, CancellationToken, Canceller, Enumerable, Enumerator, Job, Task};
pub use types::{
    Array, Blittable, Dictionary, Extends, Func, List, ManagedType, Null, Object, ObjectType, Plain, Ref, Reference,
    Typed,
};

/// What most programs use: `use claret::prelude::*`.
pub mod prelude {
    pub use crate::{
        Array, Context, Error, Field, Func, Function, Global, Local, Null, Object, ReadOnlySpan, Ref, Result, Runtime,
        Script, Span, extern_class, managed, unsafe_accessor,
    };
}
