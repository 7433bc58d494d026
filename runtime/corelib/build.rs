//! Compiles the core library into the image that this crate embeds.

#[path = "build/parts.rs"]
mod parts;
#[path = "build/sources.rs"]
mod sources;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use claret_csharp::{Options, compile};

const MAX_SHOWN: usize = 20;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=library");
    let is_on = |feature: &str| env::var_os(format!("CARGO_FEATURE_{}", feature.to_uppercase())).is_some();
    let parts::Selection { files, omitted_names } = parts::select(sources::collect(Path::new("library"))?, is_on);
    let compilation = compile(&files, &[], &Options::core());
    for diagnostic in compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).take(MAX_SHOWN) {
        println!("cargo::error={}", diagnostic.render_short(&files).replace('\n', " "));
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo did not set OUT_DIR"))?);
    fs::write(folder.join("omitted_names.rs"), format!("&{omitted_names:?}"))?;
    fs::write(folder.join("library.image"), compilation.module.to_image())
}
