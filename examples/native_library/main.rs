//! A trusted script calls the C library.

use claret::prelude::*;

// ANCHOR: main
fn main() -> Result<()> {
    // SAFETY: the one script of this runtime is ours, and declares its functions as C does.
    let runtime = unsafe { Runtime::builder().allow_native_libraries() }.build()?;
    runtime.enter(|cx| cx.compile(include_str!("imports.cs"))?.run(cx, &[])).map(drop)
}
// ANCHOR_END: main
