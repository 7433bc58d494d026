//! What `Marshal` needs: the grant, C's heap, and the error of the last import.

use super::prelude::*;
use crate::imports::LAST_ERROR;

natives! {
    "System.Runtime.InteropServices.Marshal" {
        "RequireGrant" => fallible(|thread: &Thread| Ok(thread.vm().require_native_libraries()?)),
        "GetLastPInvokeError" => leaf(|| LAST_ERROR.get()),
        // SAFETY: any size may be asked for.
        "Allocate" => leaf(|bytes: usize| unsafe { libc::malloc(bytes.max(1)) } as usize),
        // SAFETY: the library has checked the grant, with which the host vouched for its scripts.
        "Free" => leaf(|address: usize| unsafe { libc::free(address as *mut _) }),
    }
}
