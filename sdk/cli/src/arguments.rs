//! The command line.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args, Parser, ValueEnum};
use claret::{Result, Sources, VectorLimit};

/// Runs C# scripts, with no .NET to install.
#[derive(Parser)]
#[command(name = "claret", version, override_usage = "claret <COMMAND>\n       claret <FILE> [ARG]...")]
#[command(after_help = "Exit status: the script's own; 1 for a compile error or an unhandled exception; 2 for bad \
    usage; 3 if a limit stopped the script.")]
pub enum Command {
    /// Compile a program and run it
    Run(Run),
    /// Evaluate C# as it is typed
    Repl(Repl),
    /// Report errors and warnings, and run nothing
    Check(Check),
    /// Show what a method compiles to
    Disasm(Disasm),
}

impl Command {
    /// Reads the command line. `claret FILE ARG...` stands for `claret run FILE -- ARG...`, as a `#!` line needs.
    pub fn read() -> Self {
        let words: Vec<_> = std::env::args_os().collect();
        Self::try_parse_from(&words).unwrap_or_else(|error| match &words[..] {
            [program, file, arguments @ ..]
                if error.kind() == ErrorKind::InvalidSubcommand && is_script(file.as_ref()) =>
            {
                Self::parse_from([program, &"run".into(), file, &"--".into()].into_iter().chain(arguments))
            }
            _ => error.exit(),
        })
    }
}

fn is_script(path: &Path) -> bool {
    path.is_file() || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cs"))
}

#[derive(Args)]
pub struct SourceArguments {
    /// A .cs file, a folder of them, or - for the standard input
    #[arg(required = true, value_name = "SOURCE")]
    pub paths: Vec<PathBuf>,
    /// Define a symbol for #if
    #[arg(short = 'D', long = "define", value_name = "SYMBOL")]
    defines: Vec<String>,
    /// Do not import System, System.Linq and the rest that a .NET console project does
    #[arg(long)]
    no_implicit_usings: bool,
}

impl SourceArguments {
    pub fn read(&self, sources: Sources) -> Result<Sources> {
        self.paths.iter().try_fold(self.with_options(sources), |sources, path| match path == Path::new("-") {
            true => Ok(sources.text("stdin", std::io::read_to_string(std::io::stdin())?)),
            false => sources.path(path),
        })
    }

    pub fn with_options(&self, sources: Sources) -> Sources {
        self.defines
            .iter()
            .fold(sources, |sources, symbol| sources.define(symbol))
            .implicit_usings(!self.no_implicit_usings)
    }
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub sources: SourceArguments,
    /// Optimise nothing, and keep variables alive to the end of their scope
    #[arg(long)]
    pub debug: bool,
    /// Optimise each method when it is first called, not once it is hot
    #[arg(long, conflicts_with = "debug")]
    pub optimize: bool,
    /// The widest vector instructions to use
    #[arg(long, value_enum, default_value_t = Vectors::Widest)]
    pub vectors: Vectors,
    /// Stop the script after this long, such as 500ms or 2s
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pub timeout: Option<Duration>,
    /// Stop the script if it needs more memory than this, such as 64MiB
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub max_heap: Option<usize>,
    /// Give the script the console and nothing else, and at most 1 GiB, as a host does by default
    #[arg(long)]
    pub sandbox: bool,
    /// Let the collector use every core
    #[arg(long)]
    pub gc_server: bool,
    /// The pause that the collector aims to stay under, such as 500us [default: 2ms]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pub gc_pause_target: Option<Duration>,
    /// Describe each pause of the collector on the error stream
    #[arg(long)]
    pub gc_log: bool,
    /// Move every object and check the heap at every N-th allocation
    #[arg(long, value_name = "N")]
    pub gc_stress: Option<u32>,
    /// Start the script again whenever its sources change
    #[arg(long)]
    pub watch: bool,
    /// Name compiled code for Linux's perf
    #[arg(long)]
    pub perf_map: bool,
    /// Arguments for the script
    #[arg(last = true, value_name = "ARG")]
    pub arguments: Vec<String>,
}

#[derive(Args)]
pub struct Repl {
    /// A .cs file, or a folder of them, whose public types can be used
    #[arg(value_name = "SOURCE")]
    pub paths: Vec<PathBuf>,
    /// Stop an evaluation after this long, such as 500ms or 2s
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pub timeout: Option<Duration>,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub sources: SourceArguments,
    /// How to show diagnostics
    #[arg(long, value_enum, default_value_t = Format::Human)]
    pub format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// With the source line underlined
    Human,
    /// One line each, as editors parse: path(line,column): error CS0165: message
    Short,
}

#[derive(Args)]
pub struct Disasm {
    #[command(flatten)]
    pub sources: SourceArguments,
    /// The method, with all its overloads
    #[arg(long, value_name = "TYPE.METHOD")]
    pub method: String,
    /// The machine to compile for [default: this one]
    #[arg(long, value_enum)]
    pub target: Option<Machine>,
    /// The widest vector instructions to use
    #[arg(long, value_enum, default_value_t = Vectors::Widest)]
    pub vectors: Vectors,
    /// Show IL, not machine code
    #[arg(long)]
    pub il: bool,
    /// Show the optimiser's form after each pass, not machine code
    #[arg(long, conflicts_with = "il")]
    pub ssa: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Machine {
    X64,
    Arm64,
    Arm64Sve,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Vectors {
    /// 128 bits
    Baseline,
    /// AVX2, but not AVX-512 or SVE
    Avx2,
    /// All that the processor has
    Widest,
}

impl From<Vectors> for VectorLimit {
    fn from(vectors: Vectors) -> Self {
        match vectors {
            Vectors::Baseline => Self::Baseline,
            Vectors::Avx2 => Self::Avx2,
            Vectors::Widest => Self::Widest,
        }
    }
}

fn parse_size(text: &str) -> Result<usize, String> {
    let bytes = parse_size::Config::new().parse_size(text).map_err(|error| error.to_string())?;
    usize::try_from(bytes).map_err(|error| error.to_string())
}
