//! Compiles the core library into the image that this crate embeds.

#[path = "build/sources.rs"]
mod sources;

use std::path::Path;
use std::{env, fs, io};

use claret_csharp::{Options, SourceFile, compile};

/// For work on the library: errors become warnings, and a method that has one throws.
const KEEP_GOING: &str = "CLARET_LIBRARY_KEEP_GOING";
const MAX_SHOWN: usize = 20;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=library");
    println!("cargo::rerun-if-env-changed={KEEP_GOING}");
    let files: Vec<_> =
        sources::collect(Path::new("library"))?.into_iter().map(|(path, text)| SourceFile::new(path, text)).collect();
    let compilation = compile(&files, &[], &Options::core());

    let severity = if env::var_os(KEEP_GOING).is_some() { "warning" } else { "error" };
    for diagnostic in compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).take(MAX_SHOWN) {
        println!("cargo::{severity}={}", diagnostic.render_short(&files).replace('\n', " "));
    }
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo did not set OUT_DIR"))?;
    fs::write(Path::new(&folder).join("library.image"), compilation.module.to_image())
}
