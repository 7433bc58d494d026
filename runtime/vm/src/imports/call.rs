//! Calls a native function. Collections go on meanwhile, so it sees only what is pinned, copied or outside the heap.

use std::cell::Cell;
use std::ffi::CStr;

use claret_gc::{Handle, HandleKind};
use smallvec::{SmallVec, smallvec};

use super::Import;
use super::callbacks::{self, CallInProgress};
use super::placement::Placement;
use super::signature::{Crossing, Kind};
use crate::arch::c_calls::{self, Frame};
use crate::{Object, Outcome, Thread};

thread_local! {
    /// `errno` after the last import that has `SetLastError`.
    pub(crate) static LAST_ERROR: Cell<i32> = const { Cell::new(0) };
}

pub(super) type Words = SmallVec<[u64; 8]>;

/// What the arguments of one call point to.
#[derive(Default)]
struct Loans {
    pins: Vec<Handle>,
    blocks: Vec<Vec<u64>>,
    /// For each copy that goes back: where the buffer has its managed pointer, its block, and its size.
    returns: Vec<(*const u64, usize, usize)>,
}

pub(super) extern "C" fn call_import(mut thread: Thread, buffer: *mut u64, import: &Import) {
    // SAFETY: compiled code passes a buffer for the method that the import was planned from.
    unsafe { call(&mut thread, buffer, import) }.unwrap_or_else(|failure| thread.fail(failure));
}

/// # Safety
/// The buffer is a full native's, for the import's signature.
unsafe fn call(thread: &mut Thread, mut buffer: *mut u64, import: &Import) -> Outcome<()> {
    let function = match import.function.get() {
        Some(function) => *function,
        None => thread.blocking(|| import.function.get_or_try_init(|| import.find_function()).copied())?,
    };
    let (signature, mut loans) = (&import.signature, Loans::default());
    let is_callback = |parameter: &&Crossing| matches!(parameter.kind, Kind::Callback(_));
    callbacks::make_room(thread, signature.parameters.iter().filter(is_callback).count());
    let mut stack: Words = smallvec![0; signature.stack_bytes.next_multiple_of(16) / 8];
    let mut result: Words = smallvec![0; signature.result.as_ref().map_or(0, |result| result.words)];
    let mut frame = Frame::with_stack(&mut stack);
    // SAFETY: the caller's promise for the buffer, and the host's for the function. The frame has the whole stack.
    unsafe {
        for parameter in &signature.parameters {
            loans.pass(thread, parameter, buffer, &mut frame)?;
            buffer = buffer.add(parameter.words);
        }
        if let Some(Crossing { placement: placement @ Placement::Indirect(_), .. }) = &signature.result {
            placement.put(&mut result, &mut frame);
        }
        let outcome = CallInProgress::during(thread, || run(function, &mut frame, import.keeps_error));
        loans.copy_back();
        outcome?;
        if let Some(crossing) = &signature.result {
            if let Placement::Direct { .. } = crossing.placement {
                crossing.placement.get(&mut result, crossing.size, &mut frame);
            }
            let (raw, managed) = (result[0], to_managed(thread, &crossing.kind, result[0]));
            // As in .NET, a string that is returned is the caller's to free.
            if let Kind::Text { .. } = crossing.kind {
                claret_os::free_text_from_c(raw as usize);
            }
            result[0] = managed?;
            buffer.copy_from(result.as_ptr(), result.len());
        }
    }
    thread.check_interrupt()
}

/// # Safety
/// As for [`c_calls::call`].
unsafe fn run(function: usize, frame: &mut Frame, keeps_error: bool) {
    if keeps_error {
        errno::set_errno(errno::Errno(0));
    }
    // SAFETY: the caller's promise.
    unsafe { c_calls::call(frame, function) };
    if keeps_error {
        LAST_ERROR.set(errno::errno().0);
    }
}

/// Converts the first word of a value that came from C. A string is good until the next safepoint.
///
/// # Safety
/// For a string, the word is null or points to text that ends with a zero.
pub(super) unsafe fn to_managed(thread: &mut Thread, kind: &Kind, word: u64) -> Outcome<u64> {
    // SAFETY: the caller's promise.
    let string = unsafe {
        match *kind {
            Kind::Bool { is_narrow } => {
                return Ok(u64::from(if is_narrow { word as u8 != 0 } else { word as u32 != 0 }));
            }
            Kind::Text { is_wide: false } if word != 0 => {
                thread.new_string(&CStr::from_ptr(word as *const _).to_string_lossy())
            }
            Kind::Text { is_wide: true } if word != 0 => {
                let units = (0..).map(|index| (word as *const u16).add(index).read_unaligned());
                thread.new_string_utf16(&units.take_while(|&unit| unit != 0).collect::<Vec<_>>())
            }
            _ => return Ok(word),
        }
    };
    Ok(string?.address() as u64)
}

impl Loans {
    /// # Safety
    /// `argument` is where the buffer holds the parameter, and the frame has the signature's stack.
    unsafe fn pass(
        &mut self,
        thread: &Thread,
        parameter: &Crossing,
        argument: *const u64,
        frame: &mut Frame,
    ) -> Outcome<()> {
        // SAFETY: the caller's promise. Nothing here is a safepoint.
        unsafe {
            let (word, object) = (*argument, || Object::from_word(*argument as usize));
            let word = match parameter.kind {
                Kind::Struct => {
                    let copy = self.blocks.push_mut(std::slice::from_raw_parts(argument, parameter.words).to_vec());
                    parameter.placement.put(copy, frame);
                    return Ok(());
                }
                Kind::Number(_) | Kind::Bool { .. } => parameter.kind.widen(word),
                Kind::Text { is_wide } => object().map_or(0, |string| self.text(string.chars(), is_wide)),
                Kind::Array => object().map_or(0, |array| {
                    self.pins.push(thread.vm().heap.new_handle(HandleKind::Pinned, array.address()));
                    array.elements::<u8>() as u64
                }),
                Kind::Reference { size, is_mutable } => self.lend(thread, argument, size, is_mutable),
                Kind::Span { size, is_mutable } => {
                    self.lend(thread, argument, size * (*argument.add(1) as u32 as usize), is_mutable)
                }
                Kind::Callback(ref callback) => {
                    object().map_or(Ok(0), |delegate| callbacks::address_of(thread, delegate, callback))?
                }
            };
            parameter.placement.put(&mut [word], frame);
        }
        Ok(())
    }

    fn text(&mut self, units: &[u16], is_wide: bool) -> u64 {
        match is_wide {
            true => self.copy(bytemuck::cast_slice(units)),
            false => self.copy(String::from_utf16_lossy(units).as_bytes()),
        }
    }

    /// A copy that has at least two zeros after it.
    fn copy(&mut self, bytes: &[u8]) -> u64 {
        let block = self.blocks.push_mut(vec![0; (bytes.len() + 2).div_ceil(8)]);
        bytemuck::cast_slice_mut(block)[..bytes.len()].copy_from_slice(bytes);
        block.as_mut_ptr() as u64
    }

    /// # Safety
    /// `pointer` is a root that holds null, or a managed pointer to that many bytes.
    unsafe fn lend(&mut self, thread: &Thread, pointer: *const u64, size: usize, is_mutable: bool) -> u64 {
        // SAFETY: the caller's promise.
        let address = unsafe { *pointer };
        if !thread.vm().heap.contains(address as usize) {
            return address;
        }
        self.returns.extend(is_mutable.then_some((pointer, self.blocks.len(), size)));
        // SAFETY: likewise.
        self.copy(unsafe { std::slice::from_raw_parts(address as *const u8, size) })
    }

    /// # Safety
    /// The buffer is still there, and the thread is running.
    unsafe fn copy_back(&self) {
        for &(pointer, block, size) in &self.returns {
            // SAFETY: the collector has kept the pointer current, and its target holds no references.
            unsafe { (*pointer as *mut u8).copy_from(self.blocks[block].as_ptr().cast(), size) };
        }
    }
}
