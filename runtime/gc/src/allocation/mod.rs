//! The ways to allocate, and when they collect.

pub(crate) mod budget;
mod buffer;

use std::sync::atomic::Ordering::Relaxed;

pub use self::buffer::AllocationBuffer;
use crate::collector::{Collection, Request};
use crate::config::OutOfMemory;
use crate::heap::Heap;
use crate::object::{self, Address, Object};
use crate::shape::Shape;
use crate::space::region::RegionKind;
use crate::statistics::Cause;
use crate::world::World;

/// Objects of this size and more get regions of their own, and never move.
pub const LARGE_OBJECT_SIZE: usize = 85_000;
/// How much of a buffer is zeroed at a time.
pub(crate) const REFILL_STEP: usize = 16 << 10;
/// A young collection scans a young large object whole, so one with references is old from the start above this size.
const LARGEST_YOUNG_WITH_REFERENCES: usize = 1 << 20;

impl Heap {
    /// Makes room in `buffer` for an object of `size` bytes, collecting if need be.
    ///
    /// # Safety
    /// The calling thread is one of `world`'s, at a safepoint, and `buffer` is its own. `size` is a multiple of 8 below
    /// [`LARGE_OBJECT_SIZE`]. What the thread takes from the buffer becomes an object before its next safepoint.
    pub unsafe fn refill(&self, buffer: &AllocationBuffer, size: usize, world: &dyn World) -> Result<(), OutOfMemory> {
        self.collecting_as_needed(size, world, || self.extend(buffer, size))
    }

    /// Allocates a zeroed object of any size, collecting if need be. `length` is ignored unless it is an array.
    ///
    /// # Safety
    /// The calling thread is one of `world`'s, at a safepoint, and `buffer` is its own. The type arena has a [`Shape`]
    /// at `type_offset`, which is 8-aligned and not zero, and the shape stays until the heap is dropped or its keeper
    /// has died.
    #[inline]
    pub unsafe fn allocate(
        &self,
        buffer: &AllocationBuffer,
        type_offset: u32,
        length: u32,
        world: &dyn World,
    ) -> Result<Address, OutOfMemory> {
        let order = self.order(type_offset, length);
        match self.bump(buffer, order) {
            Some(address) => Ok(address),
            None => self.collecting_as_needed(order.size, world, || self.place(buffer, order)),
        }
    }

    /// As [`Heap::allocate`], but never collects: it overdraws the budget instead, and fails only at the limit.
    ///
    /// # Safety
    /// As for [`Heap::allocate`], except that no pause can begin during the call.
    #[inline]
    pub unsafe fn try_allocate(
        &self,
        buffer: &AllocationBuffer,
        type_offset: u32,
        length: u32,
    ) -> Result<Address, OutOfMemory> {
        let order = self.order(type_offset, length);
        self.bump(buffer, order).or_else(|| self.place(buffer, order)).ok_or(OutOfMemory { requested: order.size })
    }

    /// Allocates an object that never moves, without collecting. Stores into it always need the barrier.
    ///
    /// # Safety
    /// As for [`Heap::try_allocate`].
    pub unsafe fn allocate_fixed(&self, type_offset: u32, length: u32) -> Result<Address, OutOfMemory> {
        let order = self.order(type_offset, length);
        let placed = if order.size < LARGE_OBJECT_SIZE {
            self.place_fixed(order)
        } else {
            self.place_large(order, RegionKind::Large)
        };
        placed.ok_or(OutOfMemory { requested: order.size })
    }

    /// Takes back the buffer of a thread that leaves. No pause may be in progress.
    pub fn release_buffer(&self, buffer: &AllocationBuffer) {
        buffer.retire();
    }

    /// In stress mode, counts one step towards the next collection, and collects when it is due. Every allocation that
    /// may collect does this; the runtime can add other safepoints.
    pub fn stress_point(&self, world: &dyn World) {
        let shared = &self.shared;
        let Some(interval) = shared.config.stress.map(|interval| u64::from(interval.get())) else { return };
        let step = shared.stress_steps.fetch_add(1, Relaxed) + 1;
        if step.is_multiple_of(interval) && !shared.budget.in_no_collection_region() {
            let collection = match step / interval % 16 {
                0 | 3 => Collection::Full,
                6 => Collection::Background,
                _ => Collection::Young,
            };
            shared.pause(Request::new(collection, Cause::Stress), world);
        }
    }

    fn collecting_as_needed<T>(
        &self,
        size: usize,
        world: &dyn World,
        attempt: impl Fn() -> Option<T>,
    ) -> Result<T, OutOfMemory> {
        let shared = &self.shared;
        self.stress_point(world);
        if shared.budget.is_spent() {
            shared.pause(Request::new(Collection::Young, Cause::Allocation), world);
        }
        let after_collecting = || {
            let limit = shared.space.limit();
            if size > limit {
                return None;
            }
            shared.pause(Request::new(Collection::Compacting, Cause::Limit), world);
            // With less room than this, the program would do little but collect.
            (shared.space.available_bytes() >= limit / 32).then(&attempt).flatten()
        };
        attempt().or_else(after_collecting).ok_or(OutOfMemory { requested: size })
    }

    #[inline]
    fn order(&self, type_offset: u32, length: u32) -> Order<'_> {
        let shape = self.shared.space.memory.shape(type_offset);
        Order { shape, type_offset, length: if shape.is_array() { length } else { 0 }, size: shape.size(length) }
    }

    #[inline]
    fn bump(&self, buffer: &AllocationBuffer, order: Order) -> Option<Address> {
        buffer.bump(&self.shared.space, order.size).map(|address| order.initialize(address))
    }

    fn extend(&self, buffer: &AllocationBuffer, size: usize) -> Option<()> {
        let step = if self.shared.config.stress.is_some() { 0 } else { REFILL_STEP };
        if buffer.is_exhausted_by(size)
            && let Some(demand) = self.shared.budget.coming_demand()
        {
            self.shared.space.populate_briefly(demand);
        }
        buffer.extend(&self.shared.space, size, step).map(|added| self.shared.budget.charge_nursery(added))
    }

    fn place(&self, buffer: &AllocationBuffer, order: Order) -> Option<Address> {
        if order.size < LARGE_OBJECT_SIZE {
            self.extend(buffer, order.size + object::slack(order.size))?;
            return self.bump(buffer, order);
        }
        let is_young = !order.shape.has_references() || order.size <= LARGEST_YOUNG_WITH_REFERENCES;
        let address = self.place_large(order, if is_young { RegionKind::YoungLarge } else { RegionKind::Large })?;
        buffer.count(order.size);
        Some(address)
    }

    fn place_large(&self, order: Order, kind: RegionKind) -> Option<Address> {
        let space = &self.shared.space;
        let head = space.take_large(kind, order.size)?;
        let address = order.initialize(space.memory.start_of(head));
        space.memory.set_start(address);
        if kind == RegionKind::Large {
            self.count_old(order.size);
        } else {
            self.shared.budget.charge_young_large(order.size);
            if order.shape.has_references() {
                (head..head + space.memory.span(head)).for_each(|region| space.silence_barrier(region));
            }
        }
        self.shared.watch_after_growth(order.size);
        Some(address)
    }

    fn place_fixed(&self, order: Order) -> Option<Address> {
        let space = &self.shared.space;
        let mut holes = space.fixed.lock();
        let address = holes.allocate(space, RegionKind::Fixed, order.size)?;
        object::fill(address, order.size, 0);
        order.initialize(address);
        space.memory.set_start(address);
        self.count_old(order.size);
        Some(address)
    }

    /// An object that is born old is born unmarked: like any other, it is found through a root or a dirty card.
    fn count_old(&self, size: usize) {
        self.shared.space.old_bytes.fetch_add(size, Relaxed);
        self.shared.budget.charge_old(size);
    }
}

/// An object to be allocated.
#[derive(Clone, Copy)]
struct Order<'a> {
    shape: &'a Shape,
    type_offset: u32,
    length: u32,
    size: usize,
}

impl Order<'_> {
    #[inline]
    fn initialize(self, address: Address) -> Address {
        Object::initialize(address, self.type_offset, self.length);
        address
    }
}
