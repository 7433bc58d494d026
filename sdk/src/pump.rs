//! Runs the tasks and timers of scripts on the host's own thread.

use std::time::Duration;

use crate::call::{Target, call_site};
use crate::{Context, Result};

impl Context<'_> {
    /// Runs the continuations, `Task.Run` bodies and timer callbacks that are ready. What they queue in turn waits for
    /// the next call, so `await Task.Yield()` waits one frame of a host that pumps once a frame.
    ///
    /// Returns how long it is until more is ready, or `None` if nothing is pending. With
    /// [`Grant::Threads`](crate::Grant::Threads) the runtime's own threads do this work, and pumping is not needed.
    ///
    /// It counts as one call for the time limit, and fails with any exception that an `async void` method or a callback
    /// does not handle.
    pub fn pump(&mut self) -> Result<Option<Duration>> {
        enum Site {}
        let milliseconds = call_site::<Site, (), i32>(self, Target::support("Pump"), ())?;
        Ok(u64::try_from(milliseconds).ok().map(Duration::from_millis))
    }
}
