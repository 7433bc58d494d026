//! Whether two accesses can touch the same memory.
//!
//! A span of numbers can be viewed as a span of others, so an access through an unknown pointer may overlap any number.
//! A reference never overlaps anything but a reference.

use crate::ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub access: Access,
    pub base: Value,
    pub index: Option<Value>,
}

impl Location {
    /// What a load or store touches.
    pub fn of(f: &Function, inst: Value) -> Option<Self> {
        let (access, at) = f[inst].op.memory()?;
        Some(Self { access, base: f.arg(inst, at), index: f[inst].args.get(at + 1).map(|&index| f.resolve(index)) })
    }

    /// Whether both name the same bytes.
    pub fn is_same(&self, other: &Self) -> bool {
        (self.base, self.index, self.access.offset) == (other.base, other.index, other.access.offset)
            && self.access.mem.size() == other.access.mem.size()
    }

    pub fn may_overlap(&self, other: &Self, f: &Function) -> bool {
        let (a, b) = (self.access, other.access);
        let overlaps = |x: i32, y: i32| x < y + b.mem.size() as i32 && y < x + a.mem.size() as i32;
        if (self.base, self.index) == (other.base, other.index) {
            return overlaps(a.offset, b.offset);
        }
        if a.mem.ty().is_traced() != b.mem.ty().is_traced() || self.has_distinct_base(other, f) {
            return false;
        }
        match (a.place, b.place) {
            (Place::Immutable, _) | (_, Place::Immutable) => false,
            (Place::Counter, other) | (other, Place::Counter) => other == Place::Counter,
            (Place::Any | Place::Volatile, _) | (_, Place::Any | Place::Volatile) => true,
            _ if a.place != b.place => false,
            (Place::Field(_), _) => self.index.is_some() || other.index.is_some() || overlaps(a.offset, b.offset),
            (Place::Element(size), _) if size >= a.mem.size().max(b.mem.size()) => {
                overlaps(0, (b.offset - a.offset).rem_euclid(size as i32))
                    || overlaps((a.offset - b.offset).rem_euclid(size as i32), 0)
            }
            (Place::Static, _) => match (f.constant_of(self.base), f.constant_of(other.base)) {
                (Some(x), Some(y)) => {
                    (x + i64::from(a.offset) - y - i64::from(b.offset)).abs() < a.mem.size().max(b.mem.size()).into()
                }
                _ => true,
            },
            _ => true,
        }
    }

    /// Whether the bases are surely different objects or slots.
    fn has_distinct_base(&self, other: &Self, f: &Function) -> bool {
        let is_own = |base: Value| matches!(f[base].op, Op::New(_) | Op::NewArray { .. } | Op::SlotAddress(_));
        let is_older = |base: Value| f[ENTRY].params.contains(&base);
        let (a, b) = (self.base, other.base);
        a != b && (is_own(a) && (is_own(b) || is_older(b)) || is_own(b) && is_older(a))
    }
}

/// What some blocks may write.
#[derive(Default)]
pub struct Writes {
    pub everything: bool,
    pub stores: Vec<Location>,
}

impl Writes {
    /// With more stores than this, asking about each would cost too much.
    const MAX_STORES: usize = 128;

    pub fn of(f: &Function, blocks: &[Block]) -> Self {
        let mut writes = Self::default();
        for inst in blocks.iter().flat_map(|&block| f.all_insts(block)) {
            if f.clobbers_memory(inst) || writes.stores.len() > Self::MAX_STORES {
                return Self { everything: true, stores: Vec::new() };
            } else if matches!(f[inst].op, Op::Store(_)) {
                writes.stores.extend(Location::of(f, inst));
            }
        }
        writes
    }

    /// Whether a location, whose address these blocks do not compute, may be written.
    pub fn may_change(&self, location: &Location, f: &Function) -> bool {
        location.access.place != Place::Immutable
            && (self.everything || self.stores.iter().any(|store| store.may_overlap(location, f)))
    }
}
