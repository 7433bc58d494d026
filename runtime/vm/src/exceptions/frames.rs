//! Walks the managed frames of a thread that is in Rust, by their frame pointers.

use claret_jit::Safepoint;

use crate::Vm;
use crate::arch::Landing;
use crate::code::Code;

/// A managed frame that is waiting for a call to return.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'vm> {
    pub pointer: usize,
    pub code: &'vm Code,
    pub return_offset: u32,
}

impl<'vm> Frame<'vm> {
    /// `None` at a call that is known neither to collect nor to throw, though it may stop the script.
    pub fn safepoint(&self) -> Option<&'vm Safepoint> {
        self.code.tables.safepoint(self.return_offset)
    }

    /// The address of a word of the frame.
    pub fn slot(&self, offset: i32) -> usize {
        self.pointer.wrapping_add_signed(offset as isize)
    }
}

/// The managed frames above a stub's, up to the call from Rust that they began with.
pub(crate) struct Frames<'vm> {
    vm: &'vm Vm,
    /// The frame pointer of the last frame seen.
    callee: *const usize,
}

impl<'vm> Frames<'vm> {
    /// # Safety
    /// `exit_frame` is a thread's, and that thread does not return to managed code during the walk.
    pub unsafe fn above(vm: &'vm Vm, exit_frame: usize) -> Self {
        Self { vm, callee: exit_frame as *const usize }
    }

    /// The frames of all the calls that a thread is in.
    ///
    /// # Safety
    /// As for [`Frames::above`], but `exit_frame` may be zero.
    pub unsafe fn for_all(vm: &'vm Vm, mut exit_frame: usize, mut visit: impl FnMut(Frame<'vm>)) {
        while exit_frame != 0 {
            // SAFETY: the caller's promise; each call from Rust saved the exit frame before it.
            let mut frames = unsafe { Self::above(vm, exit_frame) };
            frames.by_ref().for_each(&mut visit);
            exit_frame = frames.word(2);
        }
    }

    /// Where the outermost of the frames would return to.
    pub fn return_to_rust(mut self) -> Landing {
        self.by_ref().for_each(drop);
        Landing { frame: self.word(0), code: self.word(1), stack: self.callee as usize + 16, ..Landing::default() }
    }

    #[inline]
    fn word(&self, index: usize) -> usize {
        // SAFETY: a frame pointer points to the caller's, then the return address, then the caller's part of the stack.
        unsafe { self.callee.add(index).read() }
    }
}

impl<'vm> Iterator for Frames<'vm> {
    type Item = Frame<'vm>;

    #[inline]
    fn next(&mut self) -> Option<Frame<'vm>> {
        let (pointer, return_address) = (self.word(0), self.word(1));
        // A call may be the last instruction of its method.
        let code = self.vm.code.find(return_address - 1)?;
        self.callee = pointer as *const usize;
        Some(Frame { pointer, code, return_offset: (return_address - code.start) as u32 })
    }
}
