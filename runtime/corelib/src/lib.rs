//! Claret's core library, compiled from C#.
