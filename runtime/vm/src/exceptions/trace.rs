//! Stack traces. A throw records only return addresses; they get names and lines when someone reads them.

use std::fmt;

use claret_il::{Metadata, MethodRef, ModuleId, Offset, Type, core};
use claret_jit::LoadError;

use super::frames::{Frame, Frames};
use crate::units::is_stub;
use crate::{Local, Object, Outcome, Thread, TypeHandle, Vm};

/// How many frames a trace keeps, innermost first. It bounds the cost of a rethrow.
const MAX_FRAMES: usize = 512;

/// One line of a stack trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceFrame {
    /// As in `Game.Orc.Hit(Int32 times)`.
    pub method: String,
    /// The source file and line.
    pub location: Option<(String, u32)>,
}

impl fmt::Display for TraceFrame {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "   at {}", self.method)?;
        self.location.iter().try_for_each(|(file, line)| write!(formatter, " in {file}:line {line}"))
    }
}

/// The frames that a throw has crossed, and that its exception does not have yet. Each is the serial number of its
/// code, then the return address as an offset in the code space.
pub(super) struct Trace(Vec<u64>);

impl Trace {
    pub fn new(thread: &Thread) -> Trace {
        Trace(thread.context().trace.take())
    }

    #[inline]
    pub fn add(&mut self, vm: &Vm, frame: &Frame) {
        if self.0.len() < MAX_FRAMES {
            let offset = frame.code.start - vm.code.start() + frame.return_offset as usize;
            self.0.push(u64::from(frame.code.serial) << 32 | offset as u64);
        }
    }

    /// Moves the frames to the exception's `long[]`.
    pub fn show(&mut self, thread: &mut Thread, exception: Local) -> Outcome<()> {
        let (array_type, field) = thread.vm().trace_field()?;
        // SAFETY: only exceptions are thrown. The frames are copied before the allocation.
        let earlier = unsafe { recorded(exception.object(), field) };
        if !self.0.is_empty() && earlier.len() < MAX_FRAMES {
            self.0.splice(..0, earlier.iter().copied());
            let array = thread.new_array(array_type, self.0.len())?;
            // SAFETY: the array is new and that long, and the field is a `long[]`.
            unsafe {
                array.elements::<u64>().copy_from_nonoverlapping(self.0.as_ptr(), self.0.len());
                thread.store(exception.object().field(field), Some(array));
            }
        }
        self.0.clear();
        Ok(())
    }

    pub fn finish(mut self, thread: &mut Thread, exception: Local) -> Outcome<()> {
        self.show(thread, exception)?;
        thread.context().trace.set(self.0);
        Ok(())
    }
}

/// # Safety
/// The object is an exception, and the result is not used after a safepoint.
unsafe fn recorded<'a>(exception: Object, field: u32) -> &'a [u64] {
    // SAFETY: the field is null or a `long[]`.
    unsafe {
        let array = Object::load(exception.address() + field as usize);
        array.map_or(&[], |array| std::slice::from_raw_parts(array.elements(), array.length() as usize))
    }
}

impl Vm {
    /// The type and the offset of an exception's trace.
    fn trace_field(&self) -> Result<(TypeHandle, u32), LoadError> {
        let find = || Ok((self.load_type(&Type::I64.array())?, self.core_field(core::EXCEPTION, "trace")?));
        self.known.trace.get_or_try_init(find).copied()
    }

    /// The methods at a recorded frame, innermost first; none if its code has been unloaded.
    fn methods_at(&self, entry: u64) -> impl Iterator<Item = (&MethodRef, Offset)> {
        let address = self.code.start() + entry as u32 as usize;
        let code = self.code.find(address - 1).filter(|code| code.serial == (entry >> 32) as u32);
        let frames =
            code.and_then(|code| Some(code.tables.frames_at(code.tables.safepoint((address - code.start) as u32)?)));
        frames.into_iter().flatten()
    }

    fn is_hidden(&self, method: &MethodRef) -> bool {
        let definition = self.method_def(method.id);
        let attributes = definition.attributes.iter().chain(&self.type_def(definition.owner).attributes);
        let mut names = attributes.filter_map(|attribute| attribute.ty.id()).map(|id| &self.type_def(id).name);
        is_stub(method.id.module)
            || self.type_def(definition.owner).namespace == "System.Runtime"
            || names.any(|name| name == "StackTraceHiddenAttribute")
    }

    fn describe_frames(&self, entries: &[u64]) -> Vec<TraceFrame> {
        let methods = entries.iter().flat_map(|&entry| self.methods_at(entry));
        let describe = |(method, offset): (&MethodRef, Offset)| {
            let module = self.module(method.id.module);
            let line =
                module.body(method.id).filter(|_| module.id != ModuleId::CORE).and_then(|body| body.line_at(offset));
            let location = line.and_then(|line| Some((module.files.get(line.file as usize)?.clone(), line.line)));
            TraceFrame { method: self.names().method(method), location }
        };
        methods.filter(|(method, _)| !self.is_hidden(method)).map(describe).collect()
    }
}

impl Thread {
    /// The frames between an exception's throw and its catch.
    ///
    /// # Safety
    /// The object is an exception.
    pub unsafe fn trace_of(&self, exception: Object) -> Vec<TraceFrame> {
        let vm = self.vm();
        // SAFETY: the caller's promise.
        vm.trace_field().map_or(Vec::new(), |(_, field)| vm.describe_frames(unsafe { recorded(exception, field) }))
    }

    /// `Exception.StackTrace`.
    ///
    /// # Safety
    /// The object is an exception.
    pub unsafe fn trace_text(&self, exception: Object) -> String {
        // SAFETY: the caller's promise.
        text_of(&unsafe { self.trace_of(exception) })
    }

    /// Empties an exception's trace, as a `throw` does.
    ///
    /// # Safety
    /// The object is an exception.
    pub(crate) unsafe fn clear_trace(&self, exception: Object) -> Outcome<()> {
        // SAFETY: the caller's promise.
        unsafe { self.store(exception.field(self.vm().trace_field()?.1), None) };
        Ok(())
    }

    /// Notes the frames that a stop is about to cut short. It allocates nothing in the heap, which may be full.
    pub(super) fn record_stop(&self) {
        let mut trace = Trace(Vec::new());
        self.frames().take(MAX_FRAMES).for_each(|frame| trace.add(self.vm(), &frame));
        self.context().stop_trace.set(trace.0);
    }

    /// Where the script was when the latest [`Failure::Stop`](crate::Failure::Stop) reached it.
    pub fn take_stop_trace(&self) -> Vec<TraceFrame> {
        self.vm().describe_frames(&self.context().stop_trace.take())
    }

    fn current_frames(&self) -> Trace {
        let mut trace = Trace(Vec::new());
        // SAFETY: it is this thread's exit frame.
        unsafe { Frames::for_all(self.vm(), self.context().exit_frame.get(), |frame| trace.add(self.vm(), &frame)) };
        trace
    }

    /// `Environment.StackTrace`, for a full native.
    pub fn current_trace_text(&self) -> String {
        text_of(&self.vm().describe_frames(&self.current_frames().0))
    }

    /// The innermost running method that is not the core library's, for a full native.
    pub(crate) fn calling_method(&self) -> Option<&MethodRef> {
        let entries = self.current_frames().0.into_iter();
        let mut methods = entries.flat_map(|entry| self.vm().methods_at(entry)).map(|(method, _)| method);
        methods.find(|method| method.id.module != ModuleId::CORE && !is_stub(method.id.module))
    }
}

fn text_of(frames: &[TraceFrame]) -> String {
    frames.iter().map(TraceFrame::to_string).collect::<Vec<_>>().join("\n")
}
