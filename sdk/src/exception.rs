//! Exceptions as Rust errors, and Rust errors as exceptions.

use std::error::Error as StdError;
use std::fmt;
use std::sync::Arc;

use claret_il::{Type, core};
use claret_vm::{Allowance, Failure};

use crate::call::{Target, call_site};
use crate::convert::text::decode;
use crate::types::raw::Address;
use crate::{Class, Context, Error, ErrorKind, Global, Local, Null, Object, Result, TraceFrame};

/// How many inner exceptions are read. The object itself keeps them all.
const MAX_INNER: usize = 32;
/// How much of each message is read, in UTF-16 units.
const LONGEST_MESSAGE: usize = 1 << 20;

type HostError = Arc<dyn StdError + Send + Sync>;

crate::extern_class!(ExceptionObject = "System.Exception");

/// A C# exception. What it says was copied when it reached Rust, so it can be read at any time.
#[derive(Clone, Debug)]
pub struct Exception {
    type_name: String,
    message: String,
    trace: Vec<TraceFrame>,
    inner: Option<Box<Exception>>,
    host_error: Option<HostError>,
    object: Option<Global<Object>>,
}

impl Exception {
    /// The full name of its type, such as `System.InvalidOperationException`.
    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    /// Its `Message`, up to about a million characters.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The methods that it passed through, innermost first, with their files and lines.
    pub fn trace(&self) -> &[TraceFrame] {
        &self.trace
    }

    /// Its `InnerException`.
    pub fn inner(&self) -> Option<&Exception> {
        self.inner.as_deref()
    }

    /// The error of the host function that it was made for.
    pub fn host_error(&self) -> Option<&(dyn StdError + Send + Sync + 'static)> {
        self.host_error.as_deref()
    }

    /// The managed object, unless the exception was raised in Rust and has not been through a script.
    pub fn object(&self) -> Option<&Global<Object>> {
        self.object.as_ref()
    }

    pub(crate) fn unthrown(type_name: String, message: String) -> Self {
        Self { type_name, message, trace: Vec::new(), inner: None, host_error: None, object: None }
    }

    pub(crate) fn chain(&self) -> impl Iterator<Item = &Exception> {
        std::iter::successors(Some(self), |exception| exception.inner())
    }

    /// Reading the message runs script code, which may be stopped. If it throws, there is no message.
    fn read(exception: Local<'_, Object>, depth: usize, allowance: &Allowance, cx: &mut Context<'_>) -> Result<Self> {
        allowance.check()?;
        // SAFETY: the result of each helper is of the type that it is read as.
        let (message, payload, inner) = unsafe {
            let message = ask("MessageOf", exception, cx)?.map(|text| text.address().object().chars());
            let message = message.map(|units| decode(&units[..units.len().min(LONGEST_MESSAGE)]));
            (message, ask("PayloadOf", exception, cx)?, ask("InnerOf", exception, cx)?)
        };
        let inner =
            inner.filter(|_| depth < MAX_INNER).map(|inner| Self::read(inner, depth + 1, allowance, cx)).transpose()?;
        Ok(Self {
            type_name: exception.class(cx).name().to_owned(),
            message: message.unwrap_or_default(),
            // SAFETY: it is an exception, and its address is current.
            trace: unsafe { cx.thread.trace_of(exception.address().object()) },
            inner: inner.map(Box::new),
            // SAFETY: it is a payload, and is rooted while it is read.
            host_error: payload.and_then(|it| unsafe { crate::host::payload::<HostError>(it.address()) }.cloned()),
            object: Some(exception.to_global(cx)),
        })
    }

    /// The object to throw for this: its own, or else a new one of its type.
    fn to_object<'s>(&self, cx: &mut Context<'s>) -> Result<Local<'s, Object>> {
        if let Some(Ok(object)) = self.object.as_ref().map(|object| object.to_local(cx)) {
            return Ok(object);
        }
        let class = Class::new(cx.vm(), cx.resolver().named_type(&self.type_name, &[])?);
        if !cx.vm().is_assignable(&class.ty, &Type::plain(core::EXCEPTION)) {
            return Err(Error::binding(format!("`{}` is not an exception", self.type_name)));
        }
        // Alone, a string is a parameter's name to some exceptions of the library.
        match class.constructor::<(String, ExceptionObject), Object>(cx) {
            Ok(constructor) => constructor.call(cx, (self.message(), Null)),
            Err(_) => class.constructor::<(String,), Object>(cx)?.call(cx, (self.message(),)),
        }
    }
}

/// Calls a method of `Claret.HostSupport` that takes an exception and returns an object.
///
/// # Safety
/// The object is an exception.
unsafe fn ask<'s>(name: &str, exception: Local<'_, Object>, cx: &mut Context<'s>) -> Result<Option<Local<'s, Object>>> {
    // SAFETY: the caller's promise; and the result is rooted at once.
    unsafe {
        match cx.thread.call_core("Claret", "HostSupport", name, &[Some(exception.address().object())]) {
            Ok(word) => Ok((word != 0).then(|| Local::new(cx.root(Address(word as usize))))),
            Err(Failure::Stop(stop)) => Err(stop.into()),
            Err(_) => Ok(None),
        }
    }
}

/// As .NET prints one: the types and messages from the outside in, then the traces from the inside out.
impl fmt::Display for Exception {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.type_name)?;
        if !self.message.is_empty() {
            write!(formatter, ": {}", self.message)?;
        }
        if let Some(inner) = &self.inner {
            write!(formatter, "\n ---> {inner}\n   --- End of inner exception stack trace ---")?;
        }
        self.trace.iter().try_for_each(|frame| write!(formatter, "\n{frame}"))
    }
}

impl Error {
    #[cold]
    #[inline(never)]
    pub(crate) fn from_failure(failure: Failure, cx: &mut Context<'_>) -> Self {
        let failure = cx.thread.materialize(failure);
        match (failure, cx.thread.take_exception()) {
            (Failure::Stop(stop), _) => Error::stopped_at(stop, cx.thread.take_stop_trace()),
            (Failure::Exception, Some(object)) => cx.scope(|cx| {
                // SAFETY: the thread held the object until now.
                let exception = unsafe { Local::new(cx.root(Address::of(object))) };
                Exception::read(exception, 0, &cx.allowance(), cx)
                    .map_or_else(|stop| stop, |it| ErrorKind::Exception(it).into())
            }),
            (failure, _) => Error::binding(format!("{failure:?}")),
        }
    }

    /// What a host function leaves for its caller. The exception is made later, as a leaf cannot allocate.
    #[cold]
    pub(crate) fn into_failure(self) -> Failure {
        if let Some(stop) = self.stop() {
            return stop.into();
        }
        Failure::Deferred(Box::new(|thread| {
            // SAFETY: host functions run only in a runtime, and the scope below holds all the roots.
            unsafe { Context::of(thread) }.scope(|cx| match self.into_exception(cx) {
                // SAFETY: it is an exception, and its address is current.
                Ok(exception) => unsafe { cx.thread.throw(exception.address().object()) },
                Err(error) => {
                    error.stop().map_or_else(|| Failure::fault("InvalidProgram", error.to_string()), Into::into)
                }
            })
        }))
    }

    pub(crate) fn into_exception<'s>(self, cx: &mut Context<'s>) -> Result<Local<'s, Object>> {
        enum Site {}
        match self.exception().map(|exception| exception.to_object(cx)) {
            Some(Ok(object)) => return Ok(object),
            Some(Err(error)) if error.stop().is_some() => return Err(error),
            _ => {}
        }
        let message = self.to_string();
        let cause: HostError = match self.into_kind() {
            ErrorKind::Host(error) => error,
            kind => Arc::new(Error::from(kind)),
        };
        let payload = crate::host::new_payload(cause, cx)?;
        call_site::<Site, (String, Object), Object>(cx, Target::support("NewHostException"), (message, payload))
    }
}
