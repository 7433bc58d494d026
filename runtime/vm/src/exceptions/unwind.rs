//! Throwing, in two passes, and stopping.
//!
//! The first pass finds the handler that will take an exception, running filters as it goes. The second lands on each
//! `finally` on the way there; each ends by asking to resume, with a token that names the handler. A call from Rust
//! takes every exception, so neither pass goes beyond one. A stop skips both passes, and returns straight to Rust.

use claret_jit::{Entry, Handler, HandlerKind};

use super::frames::{Frame, Frames};
use super::trace::Trace;
use crate::arch::Landing;
use crate::{Failure, Local, Object, Outcome, Thread};

/// Names the call from Rust as the handler.
const TO_RUST: u64 = 0;

/// What a thread does when it returns to the stub that called Rust.
pub(crate) enum Pending {
    Failure(Failure),
    /// Goes on with the second pass, for the thread's exception.
    Resume(u64),
}

/// Decides where a thread with something pending goes on.
pub(crate) extern "C" fn raise(mut thread: Thread, landing: &mut Landing) {
    let outcome = match thread.take_pending().expect("something pending") {
        Pending::Resume(token) => Ok(token),
        Pending::Failure(failure) => match thread.materialize(failure) {
            Failure::Exception => thread.scope(Thread::find_handler),
            failure => Err(failure),
        },
    };
    let found = outcome.and_then(|token| thread.next_landing(token).ok_or(Failure::Exception));
    *landing = found.unwrap_or_else(|failure| {
        if matches!(failure, Failure::Stop(_)) {
            thread.record_stop();
        }
        thread.fail(failure);
        thread.frames().return_to_rust()
    });
}

/// Frame pointers are below 2^48 and multiples of 16.
fn token_of(frame: &Frame, handler: &Handler) -> u64 {
    (frame.pointer as u64) << 12 | u64::from(handler.id)
}

fn handlers<'vm>(frame: &Frame<'vm>) -> &'vm [Handler] {
    let tables = &frame.code.tables;
    if tables.handlers.is_empty() { &[] } else { frame.safepoint().map_or(&[], |point| tables.handlers_at(point)) }
}

impl Thread {
    /// Leaves a failure for the managed caller of a native. Nothing takes the place of a stop.
    pub fn fail(&self, failure: Failure) {
        if let Failure::Stop(reason) = failure {
            self.context().interrupt_current_call(reason);
        }
        self.set_pending(Pending::Failure(failure));
    }

    pub(crate) fn set_pending(&self, pending: Pending) {
        let context = self.context();
        let stop = context.pending.take().filter(|earlier| matches!(earlier, Pending::Failure(Failure::Stop(_))));
        context.pending.set(stop.or(Some(pending)));
        context.has_pending.set(1);
    }

    pub(crate) fn take_pending(&self) -> Option<Pending> {
        self.context().has_pending.set(0);
        self.context().pending.take()
    }

    /// Makes an exception the thread's, keeping the trace that it has.
    ///
    /// # Safety
    /// The object is an exception.
    pub unsafe fn throw(&self, exception: Object) -> Failure {
        self.context().exception.set(exception.address());
        Failure::Exception
    }

    /// The exception of the latest [`Failure::Exception`].
    pub fn take_exception(&self) -> Option<Object> {
        // SAFETY: the word is a root.
        unsafe { Object::from_word(self.context().exception.take()) }
    }

    /// Turns any failure into an exception or a stop. Only a core library that cannot throw leaves a fault as it is.
    pub fn materialize(&mut self, failure: Failure) -> Failure {
        match failure {
            Failure::Deferred(make) => {
                let made = make(self);
                self.materialize(made)
            }
            Failure::Fault(error) if !self.context().is_making_fault.replace(true) => {
                let thrown = self.new_string(&error.message).and_then(|message| {
                    // SAFETY: a fault takes a message.
                    unsafe { self.call_core("System.Runtime", "Faults", error.fault, &[Some(message)]) }
                });
                self.context().is_making_fault.set(false);
                match thrown {
                    Err(failure @ (Failure::Exception | Failure::Stop(_))) => failure,
                    _ => Failure::Fault(error),
                }
            }
            failure => failure,
        }
    }

    /// What to print for a failure that nothing handled.
    pub fn describe(&mut self, failure: Failure) -> String {
        let failure = self.materialize(failure);
        let Some(exception) = matches!(failure, Failure::Exception).then(|| self.take_exception()).flatten() else {
            return format!("{failure:?}");
        };
        self.scope(|thread| {
            let (name, exception) =
                (thread.vm().names().display(thread.vm().type_of(exception).ty()), thread.root(exception));
            let text = thread.stringify(exception.object());
            // SAFETY: it was thrown.
            let text = text.unwrap_or_else(|_| format!("{name}\n{}", unsafe { thread.trace_text(exception.object()) }));
            format!("Unhandled exception. {text}")
        })
    }

    pub(crate) fn frames<'vm>(&self) -> Frames<'vm> {
        // SAFETY: this thread is in Rust, below the stub that set the exit frame.
        unsafe { Frames::above(self.vm(), self.context().exit_frame.get()) }
    }

    /// The first pass. It adds the frames that it crosses to the exception's trace.
    fn find_handler(&mut self) -> Outcome<u64> {
        // A loop of throws may never poll.
        self.check_interrupt()?;
        let exception = self.root(self.take_exception());
        let mut trace = Trace::new(self);
        let mut token = TO_RUST;
        'search: for frame in self.frames() {
            trace.add(self.vm(), &frame);
            for handler in handlers(&frame) {
                if self.accepts(&frame, handler, exception, &mut trace)? {
                    token = token_of(&frame, handler);
                    break 'search;
                }
            }
        }
        trace.finish(self, exception)?;
        self.context().exception.set(exception.object().address());
        Ok(token)
    }

    fn accepts(&mut self, frame: &Frame, handler: &Handler, exception: Local, trace: &mut Trace) -> Outcome<bool> {
        let vm = self.vm();
        match handler.kind {
            HandlerKind::Finally => Ok(false),
            HandlerKind::Catch(ty) => Ok(vm.is_instance(exception.object(), vm.type_with_id(ty))),
            HandlerKind::Filter { clause, record } => {
                trace.show(self, exception)?;
                let filter = vm.entry(&frame.code.entry.method, Entry::Filter(clause));
                let mut buffer = [frame.slot(record) as u64, exception.object().address() as u64, 0];
                // SAFETY: that is a filter's buffer.
                match unsafe { self.call(filter, buffer.as_mut_ptr()) } {
                    Ok(()) => Ok(buffer[2] as u32 != 0),
                    Err(Failure::Exception) => Ok(false),
                    Err(failure) => Err(failure),
                }
            }
        }
    }

    /// The second pass: the next `finally`, or else the handler. `None` if that is the call from Rust.
    fn next_landing(&self, token: u64) -> Option<Landing> {
        self.frames().find_map(|frame| {
            let is_next =
                |handler: &&Handler| handler.kind == HandlerKind::Finally || token_of(&frame, handler) == token;
            let handler = handlers(&frame).iter().find(is_next)?;
            Some(Landing {
                frame: frame.pointer,
                stack: frame.pointer - frame.code.tables.frame_size as usize,
                code: frame.code.start + handler.landing as usize,
                exception: self.context().exception.take(),
                token,
            })
        })
    }
}
