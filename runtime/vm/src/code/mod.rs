//! Machine code: where it lives, the cells that it is called through, and compiling it on demand.

mod agenda;
mod bodies;
mod compiler;
mod entries;
mod env;
mod literals;
pub(crate) mod requests;
mod scheduler;
mod space;

pub(crate) use entries::Entries;
pub use entries::{EntryCell, EntryHandle};
pub(crate) use literals::Literals;
pub(crate) use scheduler::Scheduler;
pub(crate) use space::{Code, CodeSpace};
