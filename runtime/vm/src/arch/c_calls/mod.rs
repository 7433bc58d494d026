//! Calls to and from C functions whose signatures are known only at run time.

#[cfg_attr(all(target_arch = "x86_64", unix), path = "system_v.rs")]
#[cfg_attr(all(target_arch = "x86_64", windows), path = "windows.rs")]
#[cfg_attr(target_arch = "aarch64", path = "arm64.rs")]
mod host;

pub(crate) use self::host::call;
use self::host::entry_points;
use crate::imports::dispatch;

/// How many functions there are for C to call back.
pub(crate) const ENTRY_POINTS: usize = 4096;
/// Each is one instruction that notes where it is, and one jump.
const ENTRY_POINT_SIZE: usize = if cfg!(target_arch = "x86_64") { 12 } else { 8 };

/// The registers of a call: first its arguments, and then its results. The assembly relies on the offsets.
#[repr(C)]
pub(crate) struct Frame {
    /// On arm64 the ninth is `x8`, the address for a large result.
    pub integers: [u64; 10],
    pub floats: [u64; 8],
    pub stack: *mut u64,
    stack_words: usize,
}

const _: () = assert!(size_of::<Frame>() == 160);

impl Frame {
    /// The stack has an even number of words, which keeps the real one aligned.
    pub fn with_stack(stack: &mut [u64]) -> Frame {
        Frame { integers: [0; 10], floats: [0; 8], stack: stack.as_mut_ptr(), stack_words: stack.len() }
    }
}

/// The address of a function that passes its registers and this number to [`dispatch`].
pub(crate) fn entry_point(number: usize) -> u64 {
    (entry_points as *const () as usize + number * ENTRY_POINT_SIZE) as u64
}

extern "C" fn entered(frame: &mut Frame, address: usize) {
    dispatch(frame, (address - entry_points as *const () as usize) / ENTRY_POINT_SIZE);
}
