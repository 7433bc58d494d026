//! Claret's virtual machine: it loads IL modules, has the JIT compile their methods as they are first called, and runs
//! them on the collector's heap.
//!
//! This is the raw layer that the `claret` crate makes safe. Three ideas carry its own safety argument:
//!
//! 1. A [`Thread`] is *running*, so no collection can happen, except inside a method that takes it by `&mut`. An
//!    [`Object`] is good until then; a [`Local`] or a handle of the heap outlasts it.
//! 2. Exceptions and stops never unwind a Rust frame. Each call into managed code ends in an [`Outcome`].
//! 3. Metadata lasts as long as its load unit; see [`Loaded`].
//!
//! It knows no C#, and names only a few members of the core library.

mod arch;
mod blocks;
mod code;
mod config;
mod console;
mod exceptions;
mod failure;
#[cfg(feature = "files")]
mod files;
mod heap;
mod host;
mod imports;
mod loaded;
mod natives;
mod object;
mod reflection;
mod stubs;
mod threads;
mod types;
mod units;
mod vm;

pub use claret_gc as gc;
pub use claret_jit as jit;
pub use code::{EntryCell, EntryHandle};
pub use config::*;
pub use console::{Console, StandardConsole, Stream};
pub use exceptions::TraceFrame;
pub use failure::{Failure, Outcome, Stop};
#[cfg(feature = "files")]
pub use files::{Folder, FolderAccess};
pub use host::Attachment;
pub use host::handles::Lasting;
pub use loaded::Loaded;
pub use natives::Plain;
pub use object::Object;
pub use threads::{Allowance, EnterError, Entered, Local, Thread};
pub use types::{Names, RuntimeType, TypeHandle};
pub use units::Origin;
pub use vm::Vm;
