//! What compiled code calls for work that it does not do in line.

use super::prelude::*;
use crate::exceptions::unwind::Pending;

natives! {
    "System.Runtime.JitHelpers" {
        "Throw" => full(throw),
        "Rethrow" => full(rethrow),
        "Resume" => full(resume),
        // The stub that calls a full native raises whatever is pending.
        "RaisePending" => full(|_: &mut Thread| Ok(())),
        "StackOverflow" => full(|_: &mut Thread| Outcome::<()>::Err(crate::Stop::Stack.into())),
        "NewObject" => full(|thread: &mut Thread, ty: u32| thread.new_object(thread.vm().type_with_id(ty))),
        "NewArray" => full(new_array),
        "NewGrid" => full(new_grid),
        "TypeObject" => fallible(|thread: &Thread, ty: u32| Ok(thread.type_object(thread.vm().type_with_id(ty))?)),
        "ThreadStatic" => fallible(Thread::thread_static),
        "IsAssignable" => leaf(is_assignable),
        "MoveBytes" => leaf(move_bytes),
        "MoveReferences" => leaf(move_references),
        "Clear" => leaf(clear),
        "ClearBytes" => leaf(clear_bytes),
        "Remainder" => leaf(|left: f64, right: f64| left % right),
    }
}

fn throw(thread: &mut Thread, exception: Local) -> Outcome<()> {
    if let Some(exception) = exception.get() {
        // SAFETY: the parameter is an `Exception`.
        unsafe { thread.clear_trace(exception)? };
    }
    rethrow(thread, exception)
}

fn rethrow(thread: &mut Thread, exception: Local) -> Outcome<()> {
    // SAFETY: the parameter is an `Exception`, and the fault takes nothing.
    unsafe {
        match exception.get() {
            Some(exception) => Err(thread.throw(exception)),
            None => thread.call_core("System.Runtime", "Faults", "NullReference", &[]).map(drop),
        }
    }
}

fn resume(thread: &mut Thread, exception: Local, token: u64) -> Outcome<()> {
    thread.context().exception.set(Object::to_word(exception.get()));
    thread.set_pending(Pending::Resume(token));
    Ok(())
}

fn new_array(thread: &mut Thread, ty: u32, length: i64) -> Outcome<Object> {
    let length = usize::try_from(length).map_err(|_| Failure::fault("NegativeLength", ""))?;
    thread.new_array(thread.vm().type_with_id(ty), length)
}

fn new_grid(thread: &mut Thread, ty: u32, lengths: Place) -> Outcome<Object> {
    let ty = thread.vm().type_with_id(ty);
    // SAFETY: there is a length for each dimension.
    let lengths = unsafe { std::slice::from_raw_parts(lengths.get().cast::<i64>(), ty.rank().into()) }.to_vec();
    thread.new_grid(ty, &lengths)
}

fn is_assignable(from: u32, to: u32) -> bool {
    // SAFETY: this is a native.
    let vm = unsafe { Thread::current() }.vm();
    from == to || vm.is_subtype(from, vm.type_with_id(to))
}

fn move_bytes(to: *mut u8, from: *const u8, bytes: usize) {
    if bytes != 0 {
        // SAFETY: the library passes ranges that it has checked.
        unsafe { to.copy_from(from, bytes) }
    }
}

fn move_references(to: *mut u8, from: *const u8, bytes: usize) {
    // SAFETY: this is a native, and the library passes ranges that it has checked.
    unsafe { Thread::current().copy_references(to, from, bytes) }
}

fn clear(first: *mut u8, bytes: usize) {
    // SAFETY: the library passes a range that it has checked.
    unsafe { crate::heap::clear(first, bytes) }
}

fn clear_bytes(first: *mut u8, bytes: usize) {
    if bytes != 0 {
        // SAFETY: the library passes a range that it has checked.
        unsafe { first.write_bytes(0, bytes) }
    }
}
