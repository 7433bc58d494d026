//! The arena that object headers point into: a descriptor for each type, and the selector tables.

use std::io;
use std::mem::offset_of;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use claret_gc::Shape;
use claret_jit::abi::descriptor;
use claret_os::Arena;
use parking_lot::Mutex;

use super::{RuntimeType, TypeHandle};
use crate::blocks::Blocks;
use crate::{Loaded, Object, Vm};

const ARENA_SIZE: usize = 256 << 20;
const ROW_SIZE: usize = size_of::<Row>();
const BIAS: usize = offset_of!(Descriptor, table);
/// Stands for the empty table: one row, in the part of the arena that is never handed out.
const NO_TABLE: u64 = 0;

/// The collector reads the shape, and compiled code all from `table` on.
#[repr(C)]
pub(crate) struct Descriptor {
    pub shape: Shape,
    owner: TypeHandle,
    table: AtomicU64,
    pub type_object: AtomicUsize,
    element: u32,
    display: [u32; descriptor::DISPLAY_DEPTH as usize],
}

const _: () = {
    assert!(offset_of!(Descriptor, type_object) - BIAS == descriptor::TYPE_OBJECT as usize);
    assert!(offset_of!(Descriptor, element) - BIAS == descriptor::ELEMENT_TYPE as usize);
    assert!(offset_of!(Descriptor, display) - BIAS == descriptor::DISPLAY as usize);
};

#[repr(C)]
struct Row {
    selector: AtomicU32,
    answer: AtomicU64,
}

pub(crate) struct Descriptors {
    arena: Arena,
    allocation: Mutex<Allocation>,
}

struct Allocation {
    blocks: Blocks,
    ids: Vec<u32>,
    /// The offset and size of every table. One that was replaced may still be read until the world is stopped.
    tables: Vec<(usize, usize)>,
}

impl Descriptors {
    pub fn new() -> io::Result<Self> {
        let (arena, mut blocks) = (Arena::new(ARENA_SIZE)?, Blocks::new(ARENA_SIZE - BIAS, ROW_SIZE));
        // Keeps the empty table clear of the first descriptor.
        blocks.allocate(BIAS, |end| arena.grow_to(end)).ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self { arena, allocation: Mutex::new(Allocation { blocks, ids: Vec::new(), tables: Vec::new() }) })
    }

    /// What the collector adds an id to.
    pub fn shapes(&self) -> usize {
        self.arena.start()
    }

    /// What compiled code adds an id, or the offset of a table, to.
    pub fn base(&self) -> usize {
        self.arena.start() + BIAS
    }

    /// The id must be that of a loaded type.
    #[inline]
    pub fn get(&self, id: u32) -> &Descriptor {
        // SAFETY: `add` wrote it, and only `remove` ends it.
        unsafe { &*((self.arena.start() + id as usize) as *const Descriptor) }
    }

    /// Gives a type its id. The type must stay where it is.
    pub fn add(&self, ty: &mut RuntimeType, shape: Shape) -> Option<()> {
        let mut allocation = Some(self.allocation.lock()).filter(|allocation| !allocation.blocks.is_nearly_full())?;
        let id = allocation.blocks.allocate(size_of::<Descriptor>(), |end| self.arena.grow_to(end))? as u32;
        allocation.ids.push(id);
        ty.info.id = id;
        let mut display = ty.base.map_or_else(Default::default, |base| self.get(base.id()).display);
        if let Some(own) = ty.info.depth.and_then(|depth| display.get_mut(depth as usize)) {
            *own = id;
        }
        let (owner, element) = (Loaded::new(ty), ty.element.map_or(0, |element| element.id()));
        let descriptor = Descriptor { shape, owner, table: NO_TABLE.into(), type_object: 0.into(), element, display };
        // SAFETY: the block is free, aligned and big enough.
        unsafe { ((self.arena.start() + id as usize) as *mut Descriptor).write(descriptor) };
        Some(())
    }

    /// Frees the descriptors of the types that fail a test, and empties every selector table.
    ///
    /// # Safety
    /// No other thread is running, and no object has one of those types.
    pub unsafe fn retain(&self, keep: impl Fn(&RuntimeType) -> bool) {
        let Allocation { blocks, ids, tables } = &mut *self.allocation.lock();
        tables.drain(..).for_each(|(offset, size)| blocks.release(offset, size));
        ids.retain(|&id| {
            self.get(id).table.store(NO_TABLE, Relaxed);
            let stays = keep(&self.get(id).owner);
            if !stays {
                // SAFETY: the caller's promise.
                unsafe { self.destroy(id) };
                blocks.release(id as usize, size_of::<Descriptor>());
            }
            stays
        });
    }

    unsafe fn destroy(&self, id: u32) {
        // SAFETY: the callers use the descriptor no more.
        unsafe { ((self.arena.start() + id as usize) as *mut Descriptor).drop_in_place() }
    }

    /// Whether the display shows `ancestor` at `depth`; `None` if that is too deep to show.
    #[inline]
    pub fn displays(&self, id: u32, ancestor: u32, depth: u32) -> Option<bool> {
        self.get(id).display.get(depth as usize).map(|&shown| shown == ancestor)
    }

    #[inline]
    pub fn answer(&self, id: u32, selector: u32) -> Option<u64> {
        let row = row_for(self.rows(self.get(id).table.load(Acquire)), selector);
        (row.selector.load(Acquire) == selector).then(|| row.answer.load(Relaxed))
    }

    /// Enters an answer in a type's table, which grows until no two selectors share a row. Returns the bytes added;
    /// `None` if there is no room for them, or `pay` refuses.
    pub fn set_answer(&self, id: u32, selector: u32, answer: u64, pay: impl FnOnce(usize) -> bool) -> Option<usize> {
        let mut allocation = self.allocation.lock();
        let table = self.get(id).table.load(Acquire);
        let rows = self.rows(table);
        let occupant = row_for(rows, selector).selector.load(Relaxed);
        if occupant == selector || (occupant == 0 && table != NO_TABLE) {
            row_for(rows, selector).fill(selector, answer);
            return Some(0);
        }
        // Doubling keeps the other selectors apart, so only the lowest bit that tells these two apart has to be added.
        let size = if table == NO_TABLE { 4 * ROW_SIZE } else { 2 << (occupant ^ selector).trailing_zeros() };
        let offset = allocation.blocks.allocate(size, |end| self.arena.grow_to(end))?;
        if !pay(size) {
            allocation.blocks.release(offset, size);
            return None;
        }
        allocation.tables.push((offset, size));
        // SAFETY: the block is free.
        unsafe { ((self.arena.start() + offset) as *mut u8).write_bytes(0, size) };
        let grown = (offset - BIAS) as u64 | ((size - ROW_SIZE) as u64) << 32;
        let entries = rows.iter().map(|row| (row.selector.load(Relaxed), row.answer.load(Relaxed)));
        for (selector, answer) in entries.filter(|&(selector, _)| selector != 0).chain([(selector, answer)]) {
            row_for(self.rows(grown), selector).fill(selector, answer);
        }
        self.get(id).table.store(grown, Release);
        Some(size)
    }

    #[inline]
    fn rows(&self, table: u64) -> &[Row] {
        let (offset, mask) = (table as u32 as usize, (table >> 32) as usize);
        // SAFETY: tables are zeroed or filled rows in the arena.
        unsafe { std::slice::from_raw_parts((self.base() + offset) as *const Row, mask / ROW_SIZE + 1) }
    }
}

#[inline]
fn row_for(rows: &[Row], selector: u32) -> &Row {
    &rows[(selector as usize / ROW_SIZE) & (rows.len() - 1)]
}

impl Row {
    fn fill(&self, selector: u32, answer: u64) {
        self.answer.store(answer, Relaxed);
        self.selector.store(selector, Release);
    }
}

impl Drop for Descriptors {
    fn drop(&mut self) {
        for id in std::mem::take(&mut self.allocation.get_mut().ids) {
            // SAFETY: the heap has gone.
            unsafe { self.destroy(id) };
        }
    }
}

impl Vm {
    /// The loaded type with this id.
    #[inline]
    pub(crate) fn type_with_id(&self, id: u32) -> TypeHandle {
        self.descriptors.get(id).owner
    }

    /// The exact type of an object.
    #[inline]
    pub fn type_of(&self, object: Object) -> TypeHandle {
        self.type_with_id(object.type_id())
    }
}
