//! What `Marshal` needs: the grant, C's heap, and the error of the last import.

use super::prelude::*;
use crate::imports::LAST_ERROR;

natives! {
    "System.Runtime.InteropServices.Marshal" {
        "RequireGrant" => fallible(|thread: &Thread| Ok(thread.vm().require_native_libraries()?)),
        "GetLastPInvokeError" => leaf(|| LAST_ERROR.get()),
        "Allocate" => leaf(|bytes: usize| claret_os::allocate_for_c(bytes.max(1))),
        // SAFETY: the library has checked the grant, with which the host vouched for its scripts.
        "Free" => leaf(|address: usize| unsafe { claret_os::free_for_c(address) }),
    }
}
