//! Tests the collector alone, through its public API, with a small stand-in for the runtime.

mod control;
mod generations;
mod handles;
mod model;
mod runtime;
