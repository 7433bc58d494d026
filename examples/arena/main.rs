//! A game in the terminal. The world is Rust; its creatures are the C# in `scripts`, which is reloaded on save.

mod actor;
mod api;
mod cell;
mod floor;
mod game;
mod headless;
mod play;
mod screen;
mod world;

use std::io::{IsTerminal, stdout};
use std::path::PathBuf;

use clap::Parser;
use claret::prelude::*;

/// Fight creatures that are written in C#, and edit them while you play.
#[derive(Parser)]
struct Options {
    /// The folder of scripts
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/arena/scripts"))]
    scripts: PathBuf,
    /// Let the computer play, and print what happens. This is the default when the output is not a terminal
    #[arg(long)]
    headless: bool,
    /// Describe the game's types to C# editors, in the folder of scripts
    #[arg(long, conflicts_with = "headless")]
    editor: bool,
}

fn main() -> Result<()> {
    let Options { scripts, headless, editor } = Options::parse();
    if editor {
        // ANCHOR: editor
        Runtime::builder().register::<dyn api::Brain>().build()?.write_editor_project(scripts)
        // ANCHOR_END: editor
    } else if headless || !stdout().is_terminal() {
        headless::run(&scripts)
    } else {
        ratatui::run(|terminal| play::run(terminal, &scripts))
    }
}
