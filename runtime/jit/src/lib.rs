//! Claret's optimising just-in-time compiler.
