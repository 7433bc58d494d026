//! Times C# benchmarks on Claret and on .NET in turn, and prints .NET's figure over Claret's.
//!
//! ```sh
//! cargo build --release
//! cargo bench --bench race -- [--runs N] [FILE.cs | FOLDER]...
//! ```
//!
//! Paths are relative to `tests/bench`, and default to `cpu` and `apps`. A benchmark prints what `NAME.out` holds, and
//! reports figures on stderr as `key=value`; lower is better. Each side keeps its best of the runs. Without a .NET 10 SDK
//! (`dotnet` on the path, or under `DOTNET_ROOT`), only Claret is timed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Figures = BTreeMap<String, f64>;
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const PROJECT: &str = r#"<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings>
<InvariantGlobalization>true</InvariantGlobalization><UseAppHost>false</UseAppHost><NuGetAudit>false</NuGetAudit>
</PropertyGroup></Project>"#;

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("bench");
    let claret = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../release/claret");
    let (mut runs, mut paths, mut args) = (3, Vec::new(), env::args().skip(1).filter(|arg| arg != "--bench"));
    while let Some(arg) = args.next() {
        if arg == "--runs" {
            runs = args.next().ok_or("--runs takes a number")?.parse()?
        } else {
            paths.push(root.join(arg))
        }
    }
    if paths.is_empty() {
        paths = vec![root.join("cpu"), root.join("apps")];
    }
    println!("{:32}{:>10}{:>10}{:>8}", "", ".NET", "Claret", "ratio");
    for path in paths {
        let mut ratios = Vec::new();
        for source in sources(&path)? {
            ratios.extend(race(&claret, &source, runs)?);
        }
        ratios.sort_by(f64::total_cmp);
        if let (Some(worst), count) = (ratios.first(), ratios.len()) {
            let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / count as f64).exp();
            let median = f64::midpoint(ratios[(count - 1) / 2], ratios[count / 2]);
            println!("geometric mean {mean:.2}, median {median:.2}, worst {worst:.2}\n");
        }
    }
    Ok(())
}

fn sources(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "cs"));
    files.sort();
    Ok(files)
}

fn dotnet() -> Command {
    Command::new(env::var_os("DOTNET_ROOT").map_or("dotnet".into(), |root| Path::new(&root).join("dotnet")))
}

fn race(claret: &Path, source: &Path, runs: u32) -> Result<Vec<f64>> {
    let (expected, project) = (fs::read_to_string(source.with_extension("out"))?, tempfile::tempdir()?);
    fs::write(project.path().join("program.csproj"), PROJECT)?;
    fs::copy(source, project.path().join("program.cs"))?;
    let built = dotnet().args(["build", "-c", "Release", "-o", "out"]).current_dir(&project).output().ok();
    if let Some(failed) = built.as_ref().filter(|built| !built.status.success()) {
        return Err(String::from_utf8_lossy(&failed.stdout).into());
    }
    let (mut theirs, mut ours) = (Figures::new(), Figures::new());
    for _ in 0..runs {
        if built.is_some() {
            keep_best(&mut theirs, dotnet().arg(project.path().join("out/program.dll")), &expected)?;
        }
        keep_best(&mut ours, Command::new(claret).arg("run").arg(source), &expected)?;
    }
    let name = source.file_stem().unwrap_or_default().to_string_lossy();
    let report = |(key, ours): (&String, &f64)| {
        let theirs = theirs.get(key).copied().unwrap_or(f64::NAN);
        println!("{:32}{theirs:10.3}{ours:10.3}{:8.2}", format!("{name} {key}"), theirs / ours);
        theirs / ours
    };
    Ok(ours.iter().map(report).filter(|ratio| ratio.is_finite()).collect())
}

fn keep_best(best: &mut Figures, command: &mut Command, expected: &str) -> Result<()> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    let figures = String::from_utf8(output.stderr)?;
    if !output.status.success() || output.stdout != expected.as_bytes() {
        return Err(format!("{command:?} failed, or printed the wrong answer\n{figures}").into());
    }
    for (key, value) in figures.split_whitespace().filter_map(|figure| figure.split_once('=')) {
        let value: f64 = value.parse()?;
        best.entry(key.into()).and_modify(|best| *best = best.min(value)).or_insert(value);
    }
    Ok(())
}
