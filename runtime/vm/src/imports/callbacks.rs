//! Delegates as C function pointers.
//!
//! The process has a fixed row of entry points, each of which calls [`dispatch`] with its number. A delegate has one
//! for as long as it lives. A failure cannot unwind C's frames, so it waits until the import that led to it has
//! returned; until then, that import's callbacks return zero at once.

use std::cell::Cell;
use std::sync::{Arc, Weak};

use claret_gc::{Handle, HandleKind};
use claret_jit::Entry;
use parking_lot::Mutex;
use smallvec::{SmallVec, smallvec};

use super::call::{Words, to_managed};
use super::placement::Placement;
use super::signature::{Callback, Kind};
use crate::arch::c_calls::{self, ENTRY_POINTS, Frame};
use crate::{Failure, Object, Outcome, Thread, Vm};

static SLOTS: Mutex<Vec<Arc<Slot>>> = Mutex::new(Vec::new());

struct Slot {
    vm: Weak<Vm>,
    /// Weak. While it lives, so does its type.
    delegate: Handle,
    callback: Arc<Callback>,
}

/// An import that has not returned.
pub(super) struct CallInProgress {
    vm: *const Vm,
    failure: Cell<Option<Failure>>,
}

thread_local! {
    /// Null unless this thread is in C, and blocked.
    static INNERMOST: Cell<*const CallInProgress> = const { Cell::new(std::ptr::null()) };
}

impl CallInProgress {
    /// Runs C code, and fails if a callback did.
    pub fn during(thread: &mut Thread, work: impl FnOnce()) -> Outcome<()> {
        let call = CallInProgress { vm: thread.vm(), failure: Cell::new(None) };
        let outer = INNERMOST.replace(&call);
        thread.blocking(work);
        INNERMOST.set(outer);
        call.failure.take().map_or(Ok(()), Err)
    }
}

/// The function that calls a delegate. Entry points that were never used go first, so a stale one is reused late.
pub(super) fn address_of(thread: &Thread, delegate: Object, callback: &Arc<Callback>) -> Outcome<u64> {
    let (vm, mut slots) = (thread.vm(), SLOTS.lock());
    let is_known = |slot: &Arc<Slot>| std::ptr::eq(slot.vm.as_ptr(), vm) && slot.delegate.get() == delegate.address();
    if let Some(number) = slots.iter().rposition(is_known) {
        return Ok(c_calls::entry_point(number));
    }
    // SAFETY: the reference is current.
    let delegate = unsafe { vm.heap.new_handle(HandleKind::WeakLong, delegate.address()) };
    let slot = Arc::new(Slot { vm: vm.this.clone(), delegate, callback: callback.clone() });
    if slots.len() < ENTRY_POINTS {
        slots.push(slot);
        return Ok(c_calls::entry_point(slots.len() - 1));
    }
    let is_free = |slot: &Arc<Slot>| slot.vm.strong_count() == 0 || slot.delegate.get() == 0;
    let number = slots.iter().position(is_free).ok_or_else(|| {
        Failure::fault("OutOfMemory", format!("At most {ENTRY_POINTS} live delegates can be given to native code."))
    })?;
    slots[number] = slot;
    Ok(c_calls::entry_point(number))
}

/// Collects garbage if every entry point is taken, since some may belong to dead delegates.
pub(super) fn make_room(thread: &mut Thread, wanted: usize) {
    let is_taken = |slot: &&Arc<Slot>| slot.vm.strong_count() != 0 && slot.delegate.get() != 0;
    let is_short = |slots: &[Arc<Slot>]| {
        slots.len() + wanted > ENTRY_POINTS && slots.iter().filter(is_taken).count() + wanted > ENTRY_POINTS
    };
    if wanted > 0 && is_short(&SLOTS.lock()) {
        thread.collect(claret_gc::Collection::Full);
    }
}

/// Runs the delegate behind an entry point. If it is gone, or fails, the result is zero.
pub(crate) extern "C" fn dispatch(frame: &mut Frame, number: usize) {
    let mut arguments = std::mem::replace(frame, Frame::with_stack(&mut []));
    let Some((vm, slot)) = SLOTS.lock().get(number).and_then(|slot| Some((slot.vm.upgrade()?, slot.clone()))) else {
        return;
    };
    let innermost = INNERMOST.replace(std::ptr::null());
    // SAFETY: it is null, or lies in a frame further up this stack. The host's promise covers the arguments.
    unsafe {
        match innermost.as_ref().filter(|call| std::ptr::eq(call.vm, &*vm)) {
            Some(call) => {
                let run = |thread: &mut Thread| thread.scope(|thread| slot.run(thread, &mut arguments, frame));
                call.failure.set(call.failure.take().or_else(|| Thread::current().unblocked(run).err()));
            }
            None if Thread::is_in_any_machine() => {}
            None => {
                if let Ok(mut thread) = vm.enter() {
                    slot.run(&mut thread, &mut arguments, frame).unwrap_or_else(|failure| thread.report(failure));
                }
            }
        }
    }
    INNERMOST.set(innermost);
}

impl Slot {
    /// # Safety
    /// The first frame holds arguments of the callback's signature.
    unsafe fn run(&self, thread: &mut Thread, arguments: &mut Frame, results: &mut Frame) -> Outcome<()> {
        let Callback { invoke, signature } = &*self.callback;
        // SAFETY: the caller's promise; the buffer is laid out as `Invoke` takes it, and its references are read last.
        unsafe {
            let Some(delegate) = Object::from_word(self.delegate.get()) else {
                return Err(Failure::fault(
                    "InvalidOperation",
                    "Native code called a delegate that has been collected.",
                ));
            };
            let (mut buffer, mut roots): (Words, SmallVec<[_; 2]>) =
                (smallvec![0], smallvec![(0, thread.root(delegate))]);
            for parameter in &signature.parameters {
                let start = buffer.len();
                buffer.resize(start + parameter.words, 0);
                parameter.placement.get(&mut buffer[start..], parameter.size, arguments);
                buffer[start] = to_managed(thread, &parameter.kind, buffer[start])?;
                if let Kind::Text { .. } = parameter.kind {
                    roots.push((start, thread.root(Object::from_word(buffer[start] as usize))));
                }
            }
            roots.iter().for_each(|&(at, root)| buffer[at] = Object::to_word(root.get()) as u64);
            let start = buffer.len();
            buffer.resize(start + signature.result.as_ref().map_or(0, |result| result.words), 0);
            thread.call(thread.vm().entry(invoke, Entry::Host), buffer.as_mut_ptr())?;

            let Some(result) = &signature.result else { return Ok(()) };
            buffer[start] = result.kind.widen(buffer[start]);
            match result.placement {
                Placement::Direct { .. } => result.placement.put(&mut buffer[start..], results),
                Placement::Indirect(place) => {
                    results.integers[0] = place.address(arguments);
                    (results.integers[0] as *mut u8).copy_from(buffer[start..].as_ptr().cast(), result.size);
                }
            }
        }
        Ok(())
    }
}
