//! Runs the C# programs under `programs` and `limits`.
//!
//! A case is `NAME.cs`, or a folder `NAME` of sources, with one of these beside it:
//!
//! | File | Meaning |
//! |---|---|
//! | `NAME.out` | What it prints, as .NET 10 does. It runs in each [`Mode`]. |
//! | `NAME.debug.out` | What it prints in debug mode, where that differs. |
//! | `NAME.err` | `CODE LINE`: its first error, as Roslyn's is. |
//!
//! In a file under `programs/mistakes`, each line that Roslyn refuses ends in a comment with the codes that it gives.
//! A code that starts with `CL` marks what only Claret refuses.
//! Under `programs/warnings`, the lines that get warnings are marked too.
//!
//! A case whose name starts with `unix_` is not run on Windows.
//!
//! A script under `limits` starts with `// stop: time memory stack`, which names the limits that may stop it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use claret::{CapturedConsole, Grant, Runtime, RuntimeBuilder, Sources, Stream};
use libtest_mimic::{Arguments, Failed, Trial};

/// Far more than any case needs, even unoptimised, so that a hang fails instead.
const PATIENCE: Duration = Duration::from_secs(300);

/// A prime, so that collections do not fall in step with a loop's allocations.
const STRESS_INTERVAL: u32 = 7;

/// Each collection checks the whole heap, so a case that keeps very many objects gets fewer.
const CROWDED_CASES: [&str; 1] = ["equality_and_lifetime"];
const CROWDED_STRESS_INTERVAL: u32 = 4099;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Tiered,
    Debug,
    Optimized,
    /// Moves every object and verifies the heap all the time.
    Stress,
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut trials = Vec::new();
    for path in files_under(&root.join("programs")).into_iter().chain(files_under(&root.join("limits"))) {
        let name = path.strip_prefix(root).unwrap().with_extension("").to_string_lossy().replace(['/', '\\'], "::");
        match path.extension().and_then(|extension| extension.to_str()) {
            _ if cfg!(windows) && name.contains("::unix_") => {}
            Some("out") if !name.ends_with(".debug") => {
                for mode in [Mode::Tiered, Mode::Debug, Mode::Optimized, Mode::Stress] {
                    let (name, path) = (format!("{name}::{mode:?}").to_lowercase(), path.clone());
                    trials.push(Trial::test(name, move || prints(&path, mode)));
                }
            }
            Some("err") => trials.push(Trial::test(name, move || is_refused(&path))),
            Some("cs") if name.contains("::mistakes::") => {
                trials.push(Trial::test(name, move || is_marked(&path, false)))
            }
            Some("cs") if name.contains("::warnings::") => {
                trials.push(Trial::test(name, move || is_marked(&path, true)))
            }
            Some("cs") if name.starts_with("limits") => trials.push(Trial::test(name, move || is_stopped(&path))),
            _ => {}
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn sources_for(expectation: &Path) -> claret::Result<Sources> {
    let folder = expectation.with_extension("");
    Sources::new().path(if folder.is_dir() { folder } else { expectation.with_extension("cs") })
}

/// As the command runs a script that it trusts.
fn trusting(console: &CapturedConsole) -> RuntimeBuilder {
    Grant::ALL.into_iter().fold(Runtime::builder().console(console.clone()), RuntimeBuilder::grant)
}

fn prints(expectation: &Path, mode: Mode) -> Result<(), Failed> {
    let console = CapturedConsole::default();
    let (builder, sources) = (trusting(&console).timeout(PATIENCE), sources_for(expectation)?);
    let (builder, sources) = match mode {
        Mode::Tiered => (builder, sources),
        Mode::Debug => (builder.debug(true), sources.define("DEBUG")),
        Mode::Optimized => (builder.optimize_eagerly(), sources),
        Mode::Stress => {
            let is_crowded = CROWDED_CASES.iter().any(|&name| expectation.file_stem().is_some_and(|stem| stem == name));
            (builder.gc_stress(if is_crowded { CROWDED_STRESS_INTERVAL } else { STRESS_INTERVAL }), sources)
        }
    };
    let status = builder.build()?.enter(|cx| cx.compile(sources)?.run(cx, &[]))?;

    let for_debug = Some(expectation.with_extension("debug.out")).filter(|path| mode == Mode::Debug && path.exists());
    let (expected, printed) =
        (fs::read_to_string(for_debug.as_deref().unwrap_or(expectation))?, console.take(Stream::Output));
    let lines = |text| str::split(text, '\n').map(Some).chain([None]);
    match lines(&expected).zip(lines(&printed)).enumerate().find(|(_, (wanted, got))| wanted != got) {
        Some((index, (wanted, got))) => Err(format!("line {}: wanted {wanted:?}, got {got:?}", index + 1).into()),
        None if status != 0 => Err(format!("exit status {status}").into()),
        None => Ok(()),
    }
}

fn is_refused(expectation: &Path) -> Result<(), Failed> {
    let diagnostics = Runtime::new()?.check(sources_for(expectation)?)?;
    let first = diagnostics.errors().next().ok_or("it compiled")?;
    let (wanted, got) =
        (fs::read_to_string(expectation)?, format!("{} {}", first.code(), first.location().map_or(0, |it| it.line)));
    if got == wanted.trim() { Ok(()) } else { Err(format!("wanted {}, got {first}", wanted.trim()).into()) }
}

/// Exactly the marked lines are refused, each with one or more of its codes.
fn is_marked(path: &Path, counts_warnings: bool) -> Result<(), Failed> {
    let diagnostics = Runtime::new()?.check(sources_for(path)?)?;
    for (number, line) in (1..).zip(fs::read_to_string(path)?.lines()) {
        let marks = line.rsplit_once("// ").map_or("", |(_, marks)| marks);
        let counted = diagnostics.iter().filter(|diagnostic| diagnostic.is_error() || counts_warnings);
        let errors = counted.filter(|error| error.location().is_some_and(|place| place.line == number));
        let codes: Vec<String> = errors.map(|error| error.code().to_string()).collect();
        if codes.is_empty() == (marks.starts_with("CS") || marks.starts_with("CL"))
            || codes.iter().any(|code| !marks.contains(code))
        {
            return Err(format!("line {number}: got {codes:?} for `{}`", line.trim()).into());
        }
    }
    Ok(())
}

fn is_stopped(path: &Path) -> Result<(), Failed> {
    let text = fs::read_to_string(path)?;
    let limits = text.lines().next().and_then(|line| line.strip_prefix("// stop:")).ok_or("it names no limit")?;
    let timeout = if limits.contains("time") { Duration::from_millis(300) } else { PATIENCE };
    let runtime = trusting(&CapturedConsole::default()).timeout(timeout).max_heap(32 << 20).build()?;
    let (script, afterwards) = (runtime.compile(&text)?, runtime.compile("return 7;")?);
    runtime.enter(|cx| {
        let error = script.run(cx, &[]).expect_err("it ran to its end").to_string();
        assert!(limits.split_whitespace().any(|limit| error.contains(&format!("{limit} limit"))), "{error}");
        cx.set_timeout(Some(PATIENCE));
        assert_eq!(afterwards.run(cx, &[])?, 7, "the runtime works afterwards");
        Ok(())
    })?;
    Ok(())
}
