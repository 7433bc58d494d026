//! The Rust side of the stubs that compiled code calls. Each returns whether to unwind instead of going on.

use claret_jit::Mode;
use claret_jit::abi::SlowRequest;

use super::EntryHandle;
use crate::{Failure, Loaded, Outcome, Stop, Thread};

pub(crate) extern "C" fn slow(mut thread: Thread) -> bool {
    let (vm, argument) = (thread.vm(), thread.context().request_argument.get());
    let outcome = match thread.context().request.get() {
        SlowRequest::Poll => thread.poll(),
        SlowRequest::Refill => thread.refill(argument as usize),
        SlowRequest::Select => {
            vm.select(vm.type_with_id(argument as u32), (argument >> 32) as u32).map_err(Failure::from)
        }
        SlowRequest::InitializeType => {
            thread.initialize_type(vm.type_with_id(argument as u32)).unwrap_or_else(|failure| thread.fail(failure));
            Ok(())
        }
        request @ (SlowRequest::Promote | SlowRequest::StartCounting) => {
            let mode = if request == SlowRequest::Promote { Mode::Optimized } else { Mode::Counting };
            // SAFETY: the code that asks was given the cell.
            thread.promote(unsafe { Loaded::at(argument as usize) }, mode);
            Ok(())
        }
    };
    unwinds(&thread, outcome)
}

/// The arguments of the call are in saved registers, where the collector would not find them. So this is no safepoint
/// unless it fails, and the call is abandoned.
pub(crate) extern "C" fn compile(thread: Thread, cell: Option<EntryHandle>) -> bool {
    let outcome = thread.check_interrupt().and_then(|()| thread.compile(cell.ok_or(Stop::Memory)?));
    unwinds(&thread, outcome)
}

fn unwinds(thread: &Thread, outcome: Outcome<()>) -> bool {
    outcome.map_err(|failure: Failure| thread.fail(failure)).is_err()
}
