//! Claret's garbage collector: precise, generational and moving, with an old generation that is marked and swept in
//! the background.
//!
//! It knows objects by their [`Shape`] and threads through the [`World`] trait, and nothing of IL or compiled code.
//! No user code runs inside it.
//!
//! | Module | Job |
//! |---|---|
//! | `space` | the reserved range, its regions and side tables |
//! | `allocation` | buffers, large and fixed objects, budgets |
//! | `young` | the copying collection |
//! | `old` | marking, sweeping and compaction |
//! | `handles` | handles and finalization |
//! | `collector` | what each pause does; the background thread; the verifier |
//! | `policy` | sizes and numbers of workers, from measurements |

#![warn(missing_docs)]

mod allocation;
mod barrier;
mod collector;
mod config;
mod handles;
mod heap;
mod object;
mod old;
mod policy;
mod shape;
mod space;
mod statistics;
mod workers;
mod world;
mod young;

pub use allocation::{AllocationBuffer, LARGE_OBJECT_SIZE};
pub use barrier::{Barrier, CARD_SHIFT, SUMMARY_SHIFT};
pub use collector::Collection;
pub use config::{Config, Mode, NoCollectionError, OutOfMemory};
pub use handles::{Handle, HandleKind};
pub use heap::Heap;
pub use object::Address;
pub use shape::Shape;
pub use statistics::{Cause, Event, Kind, Statistics};
pub use world::{Roots, World};
