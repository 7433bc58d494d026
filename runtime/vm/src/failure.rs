//! The ways in which running a script can go wrong.

use std::fmt;

use claret_gc::OutOfMemory;
use claret_jit::LoadError;

use crate::Thread;

pub type Outcome<T> = Result<T, Failure>;

pub enum Failure {
    /// An exception, which the thread holds until [`Thread::take_exception`](crate::Thread::take_exception).
    Exception,
    /// An exception that has not been made yet; see [`Thread::materialize`](crate::Thread::materialize).
    Fault(Box<LoadError>),
    /// A failure whose making needs a safepoint, where a leaf has none.
    Deferred(Box<dyn FnOnce(&mut Thread) -> Failure + Send>),
    Stop(Stop),
}

impl fmt::Debug for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::Exception | Failure::Deferred(_) => formatter.write_str("an exception"),
            Failure::Fault(error) => write!(formatter, "{}: {}", error.fault, error.message),
            Failure::Stop(stop) => write!(formatter, "{stop}"),
        }
    }
}

impl Failure {
    /// The exception that a method of `System.Runtime.Faults` throws, given a message.
    pub fn fault(method: &'static str, message: impl Into<String>) -> Self {
        LoadError { fault: method, message: message.into() }.into()
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        if is_memory_limit(&error) { Stop::Memory.into() } else { Failure::Fault(Box::new(error)) }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Failure::Stop(stop)
    }
}

impl From<OutOfMemory> for Failure {
    fn from(_: OutOfMemory) -> Self {
        Stop::Memory.into()
    }
}

/// Why a script was stopped. It cannot catch this, and none of its handlers run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("the script reached its time limit")]
    Time,
    #[error("the script reached its memory limit")]
    Memory,
    #[error("the script reached its stack limit")]
    Stack,
    #[error("the script was interrupted")]
    Interrupted,
    #[error("the script exited with status {0}")]
    Exit(i32),
    #[error("a thread of the script did not handle an exception")]
    ThreadFailed,
    #[error("the runtime was shut down")]
    ShutDown,
}

const MEMORY_LIMIT: &str = "MemoryLimit";

/// The loader's error for the memory limit. It stops the script, rather than becoming code that throws.
pub(crate) fn memory_limit() -> LoadError {
    LoadError { fault: MEMORY_LIMIT, message: Stop::Memory.to_string() }
}

pub(crate) fn is_memory_limit(error: &LoadError) -> bool {
    error.fault == MEMORY_LIMIT
}

pub(crate) fn type_load(message: String) -> LoadError {
    LoadError { fault: "TypeLoad", message }
}
