//! Claret's core library: `System.*`, written in C# under `library`, and compiled when this crate is built.

#![forbid(unsafe_code)]

use claret_il::Module;

static IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.image"));
static OMITTED_NAMES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/omitted_names.rs"));

/// The cargo feature that is off, and would have brought a type or namespace with this simple name.
pub fn missing_feature(name: &str) -> Option<&'static str> {
    OMITTED_NAMES.iter().find(|(omitted, _)| *omitted == name).map(|(_, feature)| *feature)
}

/// Opens the library. Its members are decoded as they are used, so this takes no longer as the library grows.
pub fn module() -> Module {
    Module::from_image(IMAGE).expect("the image that this crate's build wrote")
}
