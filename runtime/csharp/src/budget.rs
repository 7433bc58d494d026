//! Lets a host bound the time and memory of a compilation.
//!
//! The stages say what they do as they go, at a few places that all work passes through. Once the host has refused,
//! each of those places skips its work as if that were in error, so the compilation runs out quickly without unwinding.
//! A library cannot watch the allocator, so memory is estimated from counts; the `cost` of each thing was measured.

use std::cell::Cell;
use std::fmt::Debug;
use std::sync::Arc;

/// What each thing takes in bytes, with all that later stages make of it.
pub(crate) mod cost {
    /// The line table, and the UTF-16 of literals.
    pub const SOURCE_BYTE: usize = 2;
    /// Its part of the syntax tree and of the IL.
    pub const TOKEN: usize = 96;
    /// A type or member, written or synthesized.
    pub const DEFINITION: usize = 1100;
    /// An expression, statement or argument, while its body is being compiled.
    pub const NODE: usize = 500;
    /// What remains of one case of a switch at one choice, while it is checked or planned.
    pub const CASE: usize = 400;
    /// An outer variable that a local function reads, itself or through another.
    pub const READ: usize = 96;
}

/// How many steps, and how many bytes, may pass before the host is asked again.
const STEPS_PER_QUESTION: u32 = 256;
const BYTES_PER_QUESTION: usize = 64 << 10;

/// Decides whether a compilation goes on.
pub trait Limits: Debug + Send + Sync {
    /// Is asked often, with all the bytes that the compilation now holds. The first refusal ends it.
    fn allow(&self, bytes: usize) -> bool;
}

/// What one compilation has used.
#[derive(Default)]
pub struct Budget {
    limits: Option<Arc<dyn Limits>>,
    /// Bytes that are held until the compilation ends, and those that go with the present body.
    kept: Cell<usize>,
    borrowed: Cell<usize>,
    /// The bytes that the host last allowed, and the steps since.
    allowed: Cell<usize>,
    steps: Cell<u32>,
    is_spent: Cell<bool>,
}

impl Budget {
    pub fn new(limits: Option<Arc<dyn Limits>>) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Whether the host has refused. All that was made since is worthless.
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.is_spent.get()
    }

    /// Counts a small piece of work, and returns whether to do it.
    #[inline]
    pub(crate) fn step(&self) -> bool {
        self.steps.update(|steps| steps + 1);
        let bytes = self.kept.get() + self.borrowed.get();
        if self.steps.get() >= STEPS_PER_QUESTION || bytes > self.allowed.get() + BYTES_PER_QUESTION {
            self.ask(bytes);
        }
        !self.is_spent()
    }

    /// A [step](Self::step) whose memory is held until the compilation ends.
    #[inline]
    pub(crate) fn keep(&self, bytes: usize) -> bool {
        self.kept.update(|kept| kept + bytes);
        self.step()
    }

    /// A [step](Self::step) whose memory is held until [`Budget::end_body`].
    #[inline]
    pub(crate) fn borrow(&self, bytes: usize) -> bool {
        self.borrowed.update(|borrowed| borrowed + bytes);
        self.step()
    }

    pub(crate) fn end_body(&self) {
        self.borrowed.set(0);
    }

    #[cold]
    fn ask(&self, bytes: usize) {
        self.steps.set(0);
        self.allowed.set(bytes);
        self.is_spent.update(|is_spent| is_spent || self.limits.as_ref().is_some_and(|limits| !limits.allow(bytes)));
    }
}
