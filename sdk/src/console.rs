//! Consoles other than the process's own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use crate::{Console, Stream};

/// The most that is kept of each stream. A script cannot fill the host's memory by printing.
const MAX_BYTES: usize = 64 << 20;

/// A [`Console`] that keeps its output in memory, up to 64 MiB a stream, and has no input. Clones share the text.
///
/// ```
/// let console = claret::CapturedConsole::default();
/// let runtime = claret::Runtime::builder().console(console.clone()).build()?;
/// let script = runtime.compile("Console.Write(6 * 7);")?;
/// runtime.enter(|cx| script.run(cx, &[]))?;
/// assert_eq!(console.take(claret::Stream::Output), "42");
/// # Ok::<(), claret::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CapturedConsole(Arc<[Mutex<Vec<u8>>; 2]>);

impl CapturedConsole {
    /// Removes and returns what has been written to a stream.
    pub fn take(&self, stream: Stream) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut *self.0[stream as usize].lock())).into_owned()
    }
}

impl Console for CapturedConsole {
    fn write(&self, stream: Stream, text: &[u8]) {
        let mut kept = self.0[stream as usize].lock();
        let room = MAX_BYTES - kept.len();
        kept.extend_from_slice(&text[..text.len().min(room)]);
    }
}

/// A host's console, whose panics must not unwind into the script that is writing. The panic hook has shown them.
pub(crate) struct Guarded<C>(pub C);

impl<C: Console> Console for Guarded<C> {
    fn write(&self, stream: Stream, text: &[u8]) {
        _ = catch_unwind(AssertUnwindSafe(|| self.0.write(stream, text)));
    }

    fn flush(&self) {
        _ = catch_unwind(AssertUnwindSafe(|| self.0.flush()));
    }

    fn wait_for_line(&self, timeout: Duration) -> bool {
        catch_unwind(AssertUnwindSafe(|| self.0.wait_for_line(timeout))).unwrap_or(true)
    }

    fn read_line(&self) -> Option<String> {
        catch_unwind(AssertUnwindSafe(|| self.0.read_line())).ok()?
    }
}
