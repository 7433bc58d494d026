//! Runs seeded random programs in every way that Claret can run them, and expects one answer.
//!
//! `CLARET_SEEDS=100..2000` chooses other programs, for a long run. With `CLARET_PROGRAMS=folder` each is also saved there
//! with its output, as a case to compare with .NET.

mod generator;

use std::ops::Range;

use claret::{CapturedConsole, Runtime, RuntimeBuilder, Stream};

/// Enough calls for each method to reach the second tier, and then to meet inputs that its profile has not seen.
const ROUNDS: u32 = 36_000;
/// With a collection this often, fewer rounds will do.
const STRESSED_ROUNDS: u32 = 300;
const STRESS_INTERVAL: u32 = 5;

fn seeds() -> Range<u64> {
    let Ok(chosen) = std::env::var("CLARET_SEEDS") else { return 0..4 };
    let (first, end) = chosen.split_once("..").expect("CLARET_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

fn output(source: &str, builder: RuntimeBuilder) -> String {
    let console = CapturedConsole::default();
    let runtime = builder.console(console.clone()).build().unwrap();
    let script = runtime.compile(source).unwrap();
    runtime.enter(|cx| script.run(cx, &[])).unwrap();
    console.take(Stream::Output)
}

#[test]
fn both_tiers_agree_with_debug_mode() {
    for seed in seeds() {
        let source = generator::program(seed, ROUNDS);
        let expected = output(&source, Runtime::builder().debug(true));
        assert_eq!(output(&source, Runtime::builder()), expected, "seed {seed}, tiered");
        assert_eq!(output(&source, Runtime::builder().optimize_eagerly()), expected, "seed {seed}, optimised");
        if let Some(folder) = std::env::var_os("CLARET_PROGRAMS") {
            let path = std::path::Path::new(&folder).join(format!("random_{seed}.cs"));
            std::fs::write(path.with_extension("out"), expected).unwrap();
            std::fs::write(path, source).unwrap();
        }
    }
}

#[test]
fn moving_every_object_changes_nothing() {
    for seed in seeds() {
        let source = generator::program(seed, STRESSED_ROUNDS);
        let (expected, stressed) =
            (output(&source, Runtime::builder().debug(true)), || Runtime::builder().gc_stress(STRESS_INTERVAL));
        assert_eq!(output(&source, stressed()), expected, "seed {seed}, first tier");
        assert_eq!(output(&source, stressed().optimize_eagerly()), expected, "seed {seed}, optimised");
    }
}
