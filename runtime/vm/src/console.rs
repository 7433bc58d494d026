//! Where a script's `System.Console` leads.

use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

/// The text streams of a runtime. Any of its threads may use them.
pub trait Console: Send + Sync {
    /// Takes UTF-8.
    fn write(&self, stream: Stream, text: &[u8]);

    fn flush(&self) {}

    /// The next line of input without its end, or `None` when there is no more.
    fn read_line(&self) -> Option<String> {
        None
    }
}

/// The streams of the process. As in .NET, writing to one that is closed does nothing.
pub struct StandardConsole;

impl Console for StandardConsole {
    fn write(&self, stream: Stream, text: &[u8]) {
        let _ = match stream {
            Stream::Output => io::stdout().write_all(text),
            Stream::Error => io::stdout().flush().and(io::stderr().write_all(text)),
        };
    }

    fn flush(&self) {
        let _ = io::stdout().flush();
    }

    fn read_line(&self) -> Option<String> {
        self.flush();
        io::stdin().lines().next()?.ok()
    }
}
