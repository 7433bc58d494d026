//! Plays the same game under three settings of the collector, and plots the heap and the pauses of each.
//!
//! ```sh
//! cargo run --release --example gc_tuning -- plot.svg
//! ```

mod plot;

use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use claret::prelude::*;
use claret::{CollectionCause, CollectionEvent, RuntimeBuilder};

const FRAME: Duration = Duration::from_millis(5);
/// How many frames each scene lasts, and how many creatures live in it: a village, a battle, the village again.
const SCENES: [(u32, i32); 3] = [(100, 5_000), (500, 300_000), (800, 5_000)];

/// What the collector did during one game.
struct Game {
    title: &'static str,
    pauses: Vec<CollectionEvent>,
}

impl Game {
    /// The pauses that the host did not ask for, which fall inside a frame.
    fn interruptions(&self) -> impl Iterator<Item = Duration> {
        self.pauses.iter().filter(|event| event.cause != CollectionCause::Induced).map(|event| event.pause)
    }
}

fn main() -> Result<()> {
    // ANCHOR: settings
    let blocking = Runtime::builder().heap(|heap| heap.background = false);
    let games = [
        play("No background thread", blocking, |_, _| {})?,
        play("The defaults", Runtime::builder(), |_, _| {})?,
        play(
            "Collecting between frames",
            Runtime::builder().heap(|heap| heap.nursery_size = Some(4 << 20)),
            |cx, spare| {
                cx.collect_for(spare / 2);
            },
        )?,
    ];
    // ANCHOR_END: settings

    for game in &games {
        let (count, longest) = (game.interruptions().count(), game.interruptions().max().unwrap_or_default());
        let peak = game.pauses.iter().map(|event| event.committed_bytes >> 20).max().unwrap_or(0);
        println!("{}: {count} pauses inside frames, the longest {longest:.1?}; at most {peak} MiB", game.title);
    }
    if let Some(path) = env::args_os().nth(1) {
        fs::write(path, plot::draw(&games))?;
    }
    Ok(())
}

// ANCHOR: play
fn play(title: &'static str, builder: RuntimeBuilder, after_frame: fn(&mut Context<'_>, Duration)) -> Result<Game> {
    let (sender, pauses) = mpsc::channel();
    let runtime = builder.on_collection(move |event| _ = sender.send(*event)).build()?;
    let script = runtime.compile(include_str!("world.cs"))?;
    runtime.enter(|cx| {
        let frame = script.function::<(i32,), ()>(cx, "World.Frame")?;
        for (frames, population) in SCENES {
            for _ in 0..frames {
                let deadline = Instant::now() + FRAME;
                let spare = || deadline.saturating_duration_since(Instant::now());
                frame.call(cx, (population,))?;
                after_frame(cx, spare());
                cx.blocking(|| thread::sleep(spare()));
            }
        }
        Ok(())
    })?;
    Ok(Game { title, pauses: pauses.try_iter().collect() })
}
// ANCHOR_END: play
