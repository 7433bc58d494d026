//! Walking managed stacks, and unwinding them for exceptions and stops.

pub(crate) mod frames;
mod trace;
pub(crate) mod unwind;

pub use trace::TraceFrame;
