//! The claret command.
