//! The one error type of the crate.

use std::error::Error as StdError;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use claret_jit::LoadError;
use claret_vm::{EnterError, Failure};

use crate::{Diagnostics, Exception, Stop, TraceFrame};

/// A result whose error is Claret's, unless another is given.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Anything that can go wrong. It is `Send`, `Sync` and `'static`, so it outlives scopes and runtimes.
///
/// A host function that returns one throws it in the script: an exception as itself, and any other error inside a
/// `Claret.HostException`.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    stop_trace: Vec<TraceFrame>,
}

/// What an [`Error`] is about.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source has errors.
    #[error("{0}")]
    Compile(Diagnostics),
    /// A script threw, or a value could not cross the boundary.
    #[error("{0}")]
    Exception(Exception),
    /// A script was stopped. The runtime can still be used.
    #[error("{0}")]
    Stopped(Stop),
    /// A type or member is missing, or is not as Rust described it.
    #[error("{0}")]
    Binding(String),
    /// The API was used in a way that it refuses, such as with a handle of another runtime.
    #[error("{0}")]
    Usage(&'static str),
    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: Arc<std::io::Error>,
    },
    /// An error of the host's own; see [`Error::host`].
    #[error("{0}")]
    Host(Arc<dyn StdError + Send + Sync>),
}

/// A panic in a host function or a `Drop`, as [`Error::downcast_ref`] finds it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the host panicked: {message}")]
#[non_exhaustive]
pub struct Panic {
    /// What it panicked with, if that was text.
    pub message: String,
}

impl Error {
    /// Wraps an error of the host's, or a message. [`downcast_ref`](Self::downcast_ref) finds it again, even after it
    /// has passed through a script.
    pub fn host(error: impl Into<Box<dyn StdError + Send + Sync>>) -> Self {
        match error.into().downcast::<Error>() {
            Ok(own) => *own,
            Err(other) => ErrorKind::Host(other.into()).into(),
        }
    }

    /// An error that a script sees as an exception of the type with this full name.
    ///
    /// ```
    /// let error = claret::Error::throw("System.ArgumentException", "The level is too high.");
    /// assert_eq!(error.exception().unwrap().message(), "The level is too high.");
    /// ```
    #[cold]
    pub fn throw(type_name: impl Into<String>, message: impl Into<String>) -> Self {
        ErrorKind::Exception(Exception::unthrown(type_name.into(), message.into())).into()
    }

    /// What the error is about.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The exception, if this is one.
    pub fn exception(&self) -> Option<&Exception> {
        if let ErrorKind::Exception(exception) = self.kind() { Some(exception) } else { None }
    }

    /// Why the script was stopped, if it was.
    pub fn stop(&self) -> Option<Stop> {
        if let ErrorKind::Stopped(stop) = self.kind() { Some(*stop) } else { None }
    }

    /// Where the script was when it threw or was stopped, innermost first. Other errors have no frames.
    ///
    /// ```
    /// let runtime = claret::Runtime::builder().timeout(std::time::Duration::from_millis(500)).build()?;
    /// let script = runtime.compile("int turns = 0;\nwhile (true) turns++;")?;
    /// let error = runtime.enter(|cx| script.run(cx, &[])).unwrap_err();
    /// error.trace().iter().for_each(|frame| println!("{frame}")); // at Program.<Main>$(..) in script.cs:line 2
    /// # Ok::<(), claret::Error>(())
    /// ```
    pub fn trace(&self) -> &[TraceFrame] {
        self.exception().map_or(&self.0.stop_trace, Exception::trace)
    }

    /// The compiler's errors and warnings, if this is a failure to compile.
    pub fn diagnostics(&self) -> Option<&Diagnostics> {
        if let ErrorKind::Compile(diagnostics) = self.kind() { Some(diagnostics) } else { None }
    }

    /// The host's own error, if one of this type caused this error, its exception, or an inner exception.
    pub fn downcast_ref<E: StdError + 'static>(&self) -> Option<&E> {
        match self.kind() {
            ErrorKind::Host(error) => error.downcast_ref(),
            ErrorKind::Exception(exception) => exception.chain().find_map(|it| it.host_error()?.downcast_ref()),
            _ => None,
        }
    }

    pub(crate) fn into_kind(self) -> ErrorKind {
        self.0.kind
    }

    pub(crate) fn stopped_at(stop: Stop, stop_trace: Vec<TraceFrame>) -> Self {
        Self(Box::new(Details { kind: ErrorKind::Stopped(stop), stop_trace }))
    }

    #[cold]
    pub(crate) fn binding(message: impl Into<String>) -> Self {
        ErrorKind::Binding(message.into()).into()
    }

    #[cold]
    pub(crate) fn usage(message: &'static str) -> Self {
        ErrorKind::Usage(message).into()
    }

    #[cold]
    pub(crate) fn wrong_runtime() -> Self {
        Self::usage("this handle belongs to another runtime")
    }

    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        |source| ErrorKind::Io { path: path.into(), source: Arc::new(source) }.into()
    }

    #[cold]
    pub(crate) fn from_panic(payload: Box<dyn std::any::Any + Send>) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref().copied());
        Self::host(Panic { message: text.unwrap_or("(not text)").to_owned() })
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self(Box::new(Details { kind, stop_trace: Vec::new() }))
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        ErrorKind::Stopped(stop).into()
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::host(error)
    }
}

#[doc(hidden)]
impl From<LoadError> for Error {
    #[cold]
    fn from(error: LoadError) -> Self {
        match Failure::from(error) {
            Failure::Stop(stop) => stop.into(),
            Failure::Fault(fault) => Self::binding(fault.message),
            other => Self::binding(format!("{other:?}")),
        }
    }
}

#[doc(hidden)]
impl From<EnterError> for Error {
    fn from(error: EnterError) -> Self {
        match error {
            EnterError::AlreadyInside => Self::usage("this thread is inside a runtime already: use its `Context`"),
            EnterError::ThreadIsEnding => Self::usage("a thread that is ending cannot enter a runtime"),
            EnterError::ShutDown => Stop::ShutDown.into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.kind(), formatter)
    }
}

/// The same as `Display`, so that `unwrap` and a `main` that returns an error print something readable.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self}")
    }
}

impl StdError for Error {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        if let ErrorKind::Host(error) = self.kind() { error.source() } else { None }
    }
}
