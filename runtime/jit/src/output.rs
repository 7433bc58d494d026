//! What compiling a method yields: machine code, and the tables that walk its frames.

use std::ops::Range;

use claret_il::{MethodRef, Offset};

use crate::abi::Stub;

/// The position of a call that traces leave out.
pub(crate) const NO_POSITION: u32 = u32::MAX;

#[derive(Debug, Default)]
pub struct CompiledMethod {
    /// It starts at its first byte, and may end with constants.
    pub code: Vec<u8>,
    /// Place the code at an address that leaves this remainder when divided by 64. It is a multiple of 16.
    pub placement: u32,
    pub relocations: Vec<Relocation>,
    /// Whether no better code will replace this.
    pub is_final: bool,
    /// The distance from the frame pointer down to the stack pointer.
    pub frame_size: u32,
    /// Sorted by return offset.
    pub safepoints: Vec<Safepoint>,
    pub roots: Vec<Root>,
    /// Roots at every safepoint, beside the safepoint's own.
    pub lasting_roots: Vec<Root>,
    pub handlers: Vec<Handler>,
    pub positions: Vec<Position>,
    /// The method itself, then those inlined into it.
    pub methods: Vec<MethodRef>,
    /// For quick code, the entries that it may call or make delegates for, in the order of the code.
    pub callees: Vec<Callee>,
}

/// An entry that may be worth compiling before it is called.
#[derive(Clone, Copy, Debug)]
pub struct Callee {
    pub cell: usize,
    /// A guess at how likely one run of the caller is to get there.
    pub chance: f32,
}

impl CompiledMethod {
    /// The safepoint whose call returns to this offset.
    pub fn safepoint(&self, return_offset: u32) -> Option<&Safepoint> {
        let found = self.safepoints.binary_search_by_key(&return_offset, |point| point.return_offset);
        found.ok().map(|index| &self.safepoints[index])
    }

    /// Every root of the frame at a safepoint, once each.
    pub fn roots_at(&self, point: &Safepoint) -> impl Iterator<Item = &Root> {
        self.roots[point.roots.start as usize..point.roots.end as usize].iter().chain(&self.lasting_roots)
    }

    /// The handlers around a safepoint, innermost first.
    pub fn handlers_at(&self, point: &Safepoint) -> &[Handler] {
        &self.handlers[point.handlers.start as usize..point.handlers.end as usize]
    }

    /// The methods running at a safepoint and where each is, innermost first.
    pub fn frames_at(&self, point: &Safepoint) -> impl Iterator<Item = (&MethodRef, Offset)> {
        let at = |index: u32| &self.positions[index as usize];
        let innermost = (point.position != NO_POSITION).then(|| at(point.position));
        std::iter::successors(innermost, move |position| position.caller.map(at))
            .map(|position| (&self.methods[position.method as usize], position.offset))
    }

    /// Fills in the direct calls, for code that will run at `address`.
    pub fn link(&mut self, address: usize, stub_address: impl Fn(Stub) -> usize) {
        for relocation in std::mem::take(&mut self.relocations) {
            let target = match relocation.target {
                CallTarget::Stub(stub) => stub_address(stub),
                CallTarget::Code(code) => code,
                CallTarget::Itself => address,
                CallTarget::Kernel(_) => continue,
            };
            relocation.patch(&mut self.code, target.wrapping_sub(address + relocation.offset as usize) as i64);
        }
    }
}

/// A direct call. All code and stubs of a runtime must lie within 128 MiB on arm64, and 2 GiB on x64.
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    pub offset: u32,
    pub kind: RelocationKind,
    pub target: CallTarget,
}

impl Relocation {
    /// Makes the call lead some distance from the relocation's own place.
    pub(crate) fn patch(self, code: &mut [u8], distance: i64) {
        let bytes = code[self.offset as usize..].first_chunk_mut().expect("a relocation inside the code");
        let word = match self.kind {
            RelocationKind::X64Call => (distance - 4) as u32,
            RelocationKind::Arm64Call => u32::from_le_bytes(*bytes) | (distance >> 2) as u32 & 0x03ff_ffff,
        };
        *bytes = word.to_le_bytes();
    }
}

#[derive(Clone, Copy, Debug)]
pub enum RelocationKind {
    X64Call,
    Arm64Call,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CallTarget {
    Stub(Stub),
    Code(usize),
    Itself,
    /// One of the kernels that follow the method's own code. The JIT links these itself.
    Kernel(u32),
}

/// A call during which the stack can be walked.
#[derive(Clone, Debug)]
pub struct Safepoint {
    pub return_offset: u32,
    pub roots: Range<u32>,
    pub handlers: Range<u32>,
    /// An index into [`CompiledMethod::positions`].
    pub position: u32,
}

/// A word of the frame that holds null or a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Root {
    /// From the frame pointer.
    pub offset: i32,
    /// A managed pointer: it may point into an object, or outside the heap.
    pub interior: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub kind: HandlerKind,
    /// Names the clause within this code, at whichever safepoint it appears.
    pub id: u16,
    /// The offset in the code to resume at. A handler beyond a `finally` is resumed at from there, and has none here.
    pub landing: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandlerKind {
    /// Takes exceptions that can be cast to the type with this id.
    Catch(u32),
    /// Takes those that [`Entry::Filter(clause)`](crate::Entry::Filter) of the method itself accepts. The frame's
    /// record is at `record` from the frame pointer.
    Filter {
        clause: u32,
        record: i32,
    },
    Finally,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// An index into [`CompiledMethod::methods`].
    pub method: u32,
    pub offset: Offset,
    /// The position of the call that was inlined.
    pub caller: Option<u32>,
}
