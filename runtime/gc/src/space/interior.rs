//! Finds the object around an interior pointer.

use super::memory::Memory;
use super::region::{REGION_SIZE, RegionKind};
use crate::object::{Address, Object};

/// Resolves pointers in a pause, before anything is forwarded. Given them in ascending order, it walks each part of
/// the nursery at most once.
pub(crate) struct ObjectFinder {
    memory: Memory,
    latest: Address,
}

impl ObjectFinder {
    pub fn new(memory: Memory) -> ObjectFinder {
        ObjectFinder { memory, latest: 0 }
    }

    pub fn object_around(&mut self, address: Address) -> Option<Object> {
        let memory = &self.memory;
        let object = match memory.kind_at(address) {
            RegionKind::Free => return None,
            RegionKind::Nursery => return self.walk_nursery_to(address),
            RegionKind::LargeTail => Object(memory.start_of(memory.head_of(memory.region_of(address)))),
            _ => memory.start_at_or_before(address)?,
        };
        (address < object.address() + memory.size_of(object)).then_some(object)
    }

    /// Each refill and each gap leaves a start bit to walk from, and a zero word follows a region's last object.
    fn walk_nursery_to(&mut self, address: Address) -> Option<Object> {
        let mut object = self.memory.start_at_or_before(address)?;
        if (object.address()..=address).contains(&self.latest) {
            object = Object(self.latest);
        }
        while object.header().type_offset() != 0 {
            self.latest = object.address();
            let end = object.address() + self.memory.size_of(object);
            if address < end {
                return Some(object);
            }
            debug_assert_eq!(end / REGION_SIZE, address / REGION_SIZE);
            object = Object(end);
        }
        None
    }
}
