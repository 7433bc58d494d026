//! The virtual machine's side of the collector: allocating, reporting roots, finalizing, and unloading.

mod access;
mod allocation;
mod finalizer;
mod overdraft;
mod scratch;
mod script_handles;
mod type_objects;
mod unloading;
mod values;
mod world;

pub(crate) use access::{HeapAccess, PauseLock};
pub(crate) use finalizer::Finalizer;
pub(crate) use overdraft::Overdraft;
pub(crate) use script_handles::ScriptHandles;
pub(crate) use type_objects::TypeObjectLayout;
pub(crate) use unloading::Unloader;
pub(crate) use values::clear;
pub(crate) use world::BackgroundWorld;
