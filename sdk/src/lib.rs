//! C# scripting for Rust programs, with nothing to install.
