//! Memory outside the heap: address ranges from the operating system, and an allocator within them.

mod blocks;
mod system;

pub(crate) use blocks::Blocks;
pub(crate) use system::{Mapping, flush_instruction_cache};
