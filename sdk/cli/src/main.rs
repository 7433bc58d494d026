//! The `claret` command. It uses nothing but the public API of the `claret` crate.

#![deny(unsafe_code)]

mod arguments;
mod disassembly;
mod repl;
mod run;
mod sve_operands;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use arguments::{Check, Command, Format};
use claret::{Diagnostics, Error, ErrorKind, Result, Runtime, Stop};

/// A compile error, or an exception that nothing handled.
const FAILED: u8 = 1;
const BAD_USAGE: u8 = 2;
const STOPPED: u8 = 3;

/// Enough of a stopped script's stack to show its loop, or the cycle of its recursion.
const STOP_FRAMES: usize = 10;

fn main() -> ExitCode {
    let outcome = match Command::read() {
        Command::Run(options) => run::run(&options),
        Command::Repl(options) => repl::repl(&options),
        Command::Check(options) => check(&options),
        Command::Disasm(options) => disassembly::disassemble(&options).map(|()| 0),
    };
    outcome.unwrap_or_else(|error| report(&error)).into()
}

fn check(options: &Check) -> Result<u8> {
    let diagnostics = Runtime::new()?.check(options.sources.read(claret::Sources::new().with_host_declarations())?)?;
    match options.format {
        Format::Short => print(&diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect::<String>()),
        Format::Human => show(&diagnostics),
    }
    Ok(if diagnostics.has_errors() { FAILED } else { 0 })
}

/// Explains an error, and returns the exit status for it.
fn report(error: &Error) -> u8 {
    let (status, prefix) = match error.kind() {
        ErrorKind::Compile(diagnostics) => {
            show(diagnostics);
            return FAILED;
        }
        // The thread's exception has been shown.
        ErrorKind::Stopped(Stop::ThreadFailed) => return FAILED,
        ErrorKind::Stopped(Stop::Exit(status)) => return *status as u8,
        ErrorKind::Stopped(_) => (STOPPED, "stopped: "),
        ErrorKind::Exception(_) => (FAILED, "Unhandled exception. "),
        ErrorKind::Io { .. } | ErrorKind::Binding(_) => (BAD_USAGE, "error: "),
        _ => (FAILED, "error: "),
    };
    complain(&format!("{prefix}{error}"));
    if status == STOPPED {
        error.trace().iter().take(STOP_FRAMES).for_each(|frame| complain(&frame.to_string()));
    }
    status
}

fn show(diagnostics: &Diagnostics) {
    if !diagnostics.is_empty() {
        let color =
            std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        complain(&diagnostics.render(color));
    }
}

// A reader that has gone away, as `head` does, is no error.

fn print(text: &str) {
    _ = std::io::stdout().write_all(text.as_bytes());
}

fn complain(line: &str) {
    _ = writeln!(std::io::stderr(), "{line}");
}
