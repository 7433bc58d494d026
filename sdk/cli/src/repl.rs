//! `claret repl`.

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;

use claret::{Error, Object, Result, Runtime, Session, Sources, Stop};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::arguments::Repl;

pub fn repl(options: &Repl) -> Result<u8> {
    let runtime = crate::run::trusting(Runtime::builder().timeout(options.timeout)).build()?;
    let mut session = Session::default();
    if !options.paths.is_empty() {
        session.reference(&runtime.compile(options.paths.iter().try_fold(Sources::new(), Sources::path)?)?);
    }
    let show =
        runtime.enter(|cx| cx.compile(include_str!("show.cs"))?.function::<(Object,), String>(cx, "Values.Show"))?;
    let mut editor = DefaultEditor::new().map_err(Error::host)?;
    if stdin().is_terminal() {
        // The editor has just set a handler, which this must replace. At the prompt, Ctrl-C is a key and no signal.
        let interrupter = runtime.interrupter();
        ctrlc::set_handler(move || interrupter.interrupt()).map_err(Error::host)?;
        crate::print("Type C#. Ctrl-C stops what is running, and Ctrl-D leaves.\n");
    }
    // History is only a convenience, so failing to read or write it is ignored.
    let history = history_file();
    history.iter().for_each(|path| _ = editor.load_history(path));
    while let Some(code) = read(&mut editor)? {
        _ = editor.add_history_entry(code.trim_end());
        history.iter().for_each(|path| _ = editor.save_history(path));
        match runtime.enter(|cx| session.run(cx, &code)?.map(|value| show.call(cx, (value,))).transpose()) {
            Ok(value) => value.into_iter().for_each(|text| crate::print(&format!("{text}\n"))),
            Err(error) if matches!(error.stop(), Some(Stop::Exit(_))) => return Err(error),
            Err(error) => _ = crate::report(&error),
        }
    }
    Ok(0)
}

/// Reads lines until they make something whole; `None` at the end of the input.
fn read(editor: &mut DefaultEditor) -> Result<Option<String>> {
    let mut code = String::new();
    loop {
        match editor.readline(if code.is_empty() { "> " } else { ". " }) {
            Ok(line) if line.is_empty() && !code.is_empty() => return Ok(Some(code)),
            Ok(line) => code += &(line + "\n"),
            Err(ReadlineError::Interrupted) => code.clear(),
            Err(ReadlineError::Eof) => return Ok(Some(code).filter(|code| !code.is_empty())),
            Err(error) => return Err(Error::host(error)),
        }
        if !code.is_empty() && !Session::is_incomplete(&code) {
            return Ok(Some(code));
        }
    }
}

/// Only what a person types is kept.
fn history_file() -> Option<PathBuf> {
    std::env::home_dir().filter(|_| stdin().is_terminal()).map(|home| home.join(".claret_history"))
}
