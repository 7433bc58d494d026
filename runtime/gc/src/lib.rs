//! Claret's garbage collector.
