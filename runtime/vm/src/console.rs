//! Where a script's `System.Console` leads.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// A longer line of standard input is given out in parts, so that input with no line breaks cannot fill the memory.
const LONGEST_LINE: usize = 64 << 20;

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

    /// Waits until [`read_line`](Self::read_line) would not block, and returns false if the time passes first.
    /// A console whose input can block implements this, so that limits can stop a script that waits for it.
    fn wait_for_line(&self, _timeout: Duration) -> bool {
        true
    }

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

    fn wait_for_line(&self, timeout: Duration) -> bool {
        self.flush();
        let deadline = Instant::now() + timeout;
        INPUT.try_lock_until(deadline).is_some_and(|mut input| input.gather(deadline))
    }

    fn read_line(&self) -> Option<String> {
        let mut input = INPUT.lock();
        while !input.gather(Instant::now() + Duration::from_secs(1)) {}
        input.is_whole = false;
        let line = std::mem::take(&mut input.line);
        let text = line.strip_suffix(b"\n").map_or(&line[..], |text| text.strip_suffix(b"\r").unwrap_or(text));
        (!line.is_empty()).then(|| String::from_utf8_lossy(text).into_owned())
    }
}

static INPUT: Mutex<Input> = Mutex::new(Input { line: Vec::new(), is_whole: false, has_bytes: false, filling: None });

/// Standard input has no timeout, so another thread waits for its buffer to fill. Nothing past the line is taken from
/// that buffer, which the host shares.
struct Input {
    line: Vec<u8>,
    is_whole: bool,
    /// Whether the buffer is known not to be empty.
    has_bytes: bool,
    /// Will say whether there is more.
    filling: Option<Receiver<bool>>,
}

impl Input {
    /// Returns whether the line is whole.
    fn gather(&mut self, deadline: Instant) -> bool {
        while !self.is_whole {
            if !self.has_bytes {
                let filling = self.filling.get_or_insert_with(start_filling);
                match filling.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                    Err(RecvTimeoutError::Timeout) => return false,
                    answer => (self.filling, self.is_whole) = (None, answer != Ok(true)),
                }
            }
            if !self.is_whole {
                self.take_bytes();
            }
        }
        true
    }

    fn take_bytes(&mut self) {
        let mut stdin = io::stdin().lock();
        let bytes = stdin.fill_buf().unwrap_or_default();
        let end = memchr::memchr(b'\n', bytes);
        let count = end.map_or(bytes.len(), |end| end + 1);
        self.line.extend_from_slice(&bytes[..count]);
        self.has_bytes = count < bytes.len();
        self.is_whole = end.is_some() || count == 0 || self.line.len() >= LONGEST_LINE;
        stdin.consume(count);
    }
}

/// If no thread can be started, the input seems to have ended.
fn start_filling() -> Receiver<bool> {
    let (sender, receiver) = mpsc::channel();
    let fill = move || sender.send(io::stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty()));
    _ = std::thread::Builder::new().name("claret-input".into()).spawn(fill);
    receiver
}
