//! Claret's intermediate language: types, members and method bodies.
