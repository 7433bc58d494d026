//! The memory that a runtime's code runs from, and which code is where.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use claret_il::ModuleId;
use claret_jit::CompiledMethod;
use claret_jit::abi::Stub;
use claret_os::{Arena, CodeMemory};
use parking_lot::Mutex;
use smallvec::SmallVec;

use super::EntryHandle;
use super::literals::Literal;
use crate::Loaded;
use crate::arch::{self, THUNK_SIZE};
use crate::blocks::Blocks;

/// The reach of a direct call on arm64.
const SIZE: usize = 128 << 20;
/// No two methods share a granule.
const GRANULE: usize = 64;
/// The first granule holds jumps to the stubs, which may be out of a direct call's reach.
const SLOW: usize = 0;
const NATIVE: usize = THUNK_SIZE;
const COMPILE: usize = 2 * THUNK_SIZE;
/// It ends with the thunk of every cell that found no room for its own. That one has no cell.
const NO_ROOM: usize = 3 * THUNK_SIZE;
const THUNK_BLOCK: usize = 32 * THUNK_SIZE;

/// A compiled entry of a method.
pub(crate) struct Code {
    pub start: usize,
    pub size: usize,
    /// With its bytes taken out.
    pub tables: CompiledMethod,
    pub entry: EntryHandle,
    /// It goes when any of these units does.
    pub units: SmallVec<[ModuleId; 2]>,
    /// Tells it from other code that has had its address.
    pub serial: u32,
    pub _literals: Vec<Arc<Literal>>,
}

pub(crate) struct CodeSpace {
    memory: CodeMemory,
    /// For each granule, a pointer to the [`Code`] that is there.
    index: Arena,
    allocation: Mutex<Allocation>,
}

struct Allocation {
    blocks: Blocks,
    free_thunks: Vec<usize>,
    #[expect(clippy::vec_box, reason = "the index points to them")]
    codes: Vec<Box<Code>>,
    has_jumps: bool,
    serial: u32,
}

impl Code {
    /// What it counts against the memory limit.
    pub fn cost(&self) -> usize {
        let tables = &self.tables;
        size_of::<Code>()
            + self.size * 9 / 8
            + size_of_val(&*tables.safepoints)
            + size_of_val(&*tables.roots)
            + size_of_val(&*tables.positions)
            + size_of_val(&*tables.methods)
    }

    fn block_size(&self) -> usize {
        self.tables.placement as usize + self.size
    }
}

impl CodeSpace {
    pub fn new() -> io::Result<Self> {
        let (memory, index) = (CodeMemory::new(SIZE)?, Arena::new(SIZE / GRANULE * 8)?);
        let blocks = Blocks::new(SIZE, GRANULE);
        let allocation = Allocation { blocks, free_thunks: Vec::new(), codes: Vec::new(), has_jumps: false, serial: 0 };
        Ok(Self { memory, index, allocation: Mutex::new(allocation) })
    }

    #[inline]
    pub fn start(&self) -> usize {
        self.memory.start()
    }

    /// A thread calls this once, before it runs any of the code.
    pub fn join(&self) {
        self.memory.join();
    }

    /// The code at an address, if that is managed code.
    #[inline]
    pub fn find(&self, address: usize) -> Option<&Code> {
        let offset = Some(address.wrapping_sub(self.start())).filter(|&offset| offset < SIZE)?;
        // SAFETY: an entry is cleared before its code is freed, while the world is stopped.
        unsafe { self.index_entry(offset).load(Acquire).as_ref() }
    }

    /// Makes the code that a cell holds until its entry is compiled.
    pub fn new_thunk(&self, cell: usize) -> usize {
        let mut allocation = self.allocation.lock();
        if allocation.free_thunks.is_empty() {
            self.add_thunks(&mut allocation);
        }
        let Some(offset) = allocation.free_thunks.pop() else { return self.start() + NO_ROOM };
        self.write(offset, &self.thunk(offset, cell));
        self.start() + offset
    }

    /// Where fetches are not coherent, a thunk's cell is data and its instructions never change. So the threads are
    /// synchronised once for a whole block.
    fn add_thunks(&self, allocation: &mut Allocation) {
        let Some(block) = self.allocate(allocation, THUNK_BLOCK) else {
            return assert!(allocation.has_jumps, "the system refused the first page for code");
        };
        if !std::mem::replace(&mut allocation.has_jumps, true) {
            let stubs: [(usize, unsafe extern "C" fn()); 3] =
                [(SLOW, arch::slow), (NATIVE, arch::native), (COMPILE, arch::compile)];
            stubs.into_iter().for_each(|(offset, stub)| self.write(offset, &arch::far_jump(stub as usize)));
            self.write(NO_ROOM, &self.thunk(NO_ROOM, 0));
        }
        let offsets = (block..block + THUNK_BLOCK).step_by(THUNK_SIZE);
        self.write(block, &offsets.clone().flat_map(|offset| self.thunk(offset, 0)).collect::<Vec<_>>());
        self.memory.synchronize();
        allocation.free_thunks.extend(offsets);
    }

    fn thunk(&self, offset: usize, cell: usize) -> [u8; THUNK_SIZE] {
        arch::thunk(self.start() + offset, cell, self.start() + COMPILE)
    }

    pub fn release_thunk(&self, thunk: usize) {
        self.allocation.lock().free_thunks.extend(Some(thunk - self.start()).filter(|&offset| offset != NO_ROOM));
    }

    /// Links code, copies it in, and fills in its `start` and `serial`. `None` if there is no room.
    pub fn install(&self, mut code: Code) -> Option<Loaded<Code>> {
        let mut allocation = Some(self.allocation.lock()).filter(|allocation| !allocation.blocks.is_nearly_full())?;
        let offset = self.allocate(&mut allocation, code.block_size())? + code.tables.placement as usize;
        allocation.serial = allocation.serial.wrapping_add(1);
        (code.start, code.serial) = (self.start() + offset, allocation.serial);
        code.tables.link(code.start, |stub| self.start() + if stub == Stub::Slow { SLOW } else { NATIVE });
        self.write(offset, &std::mem::take(&mut code.tables.code));
        self.memory.synchronize();
        let code = allocation.codes.push_mut(Box::new(code));
        self.set_index(code, &raw const **code);
        Some(Loaded::new(code))
    }

    /// Frees the code that fails a test.
    ///
    /// # Safety
    /// No other thread is running, and none of that code is on a stack or can be called.
    pub unsafe fn retain(&self, mut keep: impl FnMut(&Code) -> bool) {
        let Allocation { blocks, codes, .. } = &mut *self.allocation.lock();
        for code in codes.extract_if(.., |code| !keep(code)) {
            self.set_index(&code, std::ptr::null());
            blocks.release(code.start - self.start() - code.tables.placement as usize, code.block_size());
        }
    }

    fn allocate(&self, allocation: &mut Allocation, size: usize) -> Option<usize> {
        allocation.blocks.allocate(size, |end| self.memory.grow_to(end).and(self.index.grow_to(end / GRANULE * 8)))
    }

    fn set_index(&self, code: &Code, to: *const Code) {
        let offset = code.start - self.start();
        for granule in offset / GRANULE..(offset + code.size).div_ceil(GRANULE) {
            self.index_entry(granule * GRANULE).store(to.cast_mut(), Release);
        }
    }

    #[inline]
    fn index_entry(&self, offset: usize) -> &AtomicPtr<Code> {
        // SAFETY: the index has a word, zero at first, for every granule that has been handed out.
        unsafe { &*(self.index.start() as *const AtomicPtr<Code>).add(offset / GRANULE) }
    }

    fn write(&self, offset: usize, bytes: &[u8]) {
        // SAFETY: the callers write only to blocks that they were just given.
        unsafe { self.memory.write(offset, bytes) }
    }
}
