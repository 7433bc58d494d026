//! Runs scripts that are not trusted, and carries on after each.

use std::time::Duration;

use claret::prelude::*;
use claret::{CapturedConsole, Stream};

// ANCHOR: scripts
const SCRIPTS: &[&str] = &[
    "try { while (true) { } } finally { while (true) { } }",
    "var all = new List<byte[]>(); while (true) all.Add(new byte[100_000]);",
    "int Down(int n) => Down(n + 1) + 1; Down(0);",
    "new Thread(() => { }).Start();",
    "Environment.Exit(9);",
    "Console.Write(\"still here\");",
];
// ANCHOR_END: scripts

// ANCHOR: main
fn main() -> Result<()> {
    let console = CapturedConsole::default();
    let limits = Runtime::builder().timeout(Duration::from_secs(2)).max_heap(16 << 20).max_stack(1 << 20);
    let runtime = limits.console(console.clone()).build()?;

    for source in SCRIPTS {
        match runtime.enter(|cx| cx.compile(*source)?.run(cx, &[])) {
            Ok(status) => println!("ended with {status}, and printed {:?}", console.take(Stream::Output)),
            Err(error) => match error.exception() {
                Some(exception) => println!("threw: {}", exception.message()),
                None => println!("stopped: {error}"),
            },
        }
    }
    Ok(())
}
// ANCHOR_END: main
