//! Replaces a script while it runs, and keeps its state. The program edits the file itself, as a person would.

use std::time::Duration;
use std::{fs, thread};

use claret::prelude::*;
use claret::{Sources, Watcher};

const VERSIONS: [&str; 3] = [include_str!("first.cs"), "static class Game { oops", include_str!("second.cs")];

fn main() -> Result<()> {
    let (runtime, folder) = (Runtime::new()?, tempfile::tempdir()?);

    // ANCHOR: main
    let mut watcher = Watcher::new(Sources::new(), [folder.path()]);
    let mut script = runtime.compile("")?;
    for version in VERSIONS {
        fs::write(folder.path().join("game.cs"), version)?;
        thread::sleep(Duration::from_millis(250));

        runtime.enter(|cx| {
            match watcher.poll().map(|sources| script.reload(cx, sources?, [])) {
                Some(Ok(dropped)) => println!("reloaded; dropped: {dropped:?}"),
                Some(Err(_)) => println!("that does not compile, so the old version goes on"),
                None => {}
            }
            script.function::<(), ()>(cx, "Game.Tick")?.call(cx, ())
        })?;
    }
    // ANCHOR_END: main
    Ok(())
}
