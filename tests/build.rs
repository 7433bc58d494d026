//! Builds the C library that `machine/conventions.rs` calls, with the target's own C compiler.

use std::env;
use std::path::Path;

const SOURCE: &str = "machine/conventions.c";

fn main() {
    let library = Path::new(&env::var_os("OUT_DIR").unwrap()).join("conventions.library");
    let compiler = cc::Build::new().opt_level(2).get_compiler();
    let options = if compiler.is_like_msvc() { ["/LD", "/Fe:"] } else { ["-shared", "-o"] };
    let source = std::path::absolute(SOURCE).unwrap();
    let status =
        compiler.to_command().current_dir(library.parent().unwrap()).arg(source).args(options).arg(&library).status();
    assert!(status.is_ok_and(|status| status.success()), "{SOURCE} could not be compiled");
    println!("cargo::rustc-env=CONVENTIONS_LIBRARY={}", library.display());
    println!("cargo::rerun-if-changed={SOURCE}");
}
