//! Claret's procedural macros.
