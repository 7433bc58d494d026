//! Claret's C# compiler.
