//! An exception crosses Rust frames without unwinding them, so it works in a program built with `panic = "abort"`.
//! `.ci/run` builds this that way.

use claret::prelude::*;

const SOURCE: &str = "int finallies = 0;
    try { Host.Through(() => { try { Host.Through(() => throw new FormatException()); } finally { finallies++; } }); }
    catch (FormatException) { return finallies; }
    return -1;";

fn main() -> Result<()> {
    let through = |cx: &mut Context, action: Local<Func<()>>| action.call(cx, ());
    let runtime = Runtime::builder().function("Through", through).build()?;
    assert_eq!(runtime.enter(|cx| cx.compile(SOURCE)?.run(cx, &[]))?, 1);
    Ok(())
}
