//! The table behind handles and finalization. It is cut into segments, so that a pause visits only those that matter.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};

use crate::object::Address;
use crate::space::memory::Memory;
use crate::space::region::RegionKind;

const SEGMENT_LENGTH: u32 = 64;

/// What an entry is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Unused,
    Strong,
    Pinned,
    WeakShort,
    WeakLong,
    Dependent,
    /// An object with a finalizer, so far reachable.
    Finalizable,
    /// An object that waits for its finalizer.
    Ready,
    /// An object whose death is to be reported with a token.
    Attached,
}

impl Role {
    pub fn is_strong(self) -> bool {
        matches!(self, Role::Strong | Role::Pinned | Role::Ready)
    }

    /// Whether the death of a target in a region of `kind` can be found outside a pause. That of a large or fixed
    /// object cannot, since those are born old and unmarked.
    pub fn is_searched_for(self, kind: RegionKind) -> bool {
        self == Role::Finalizable && !matches!(kind, RegionKind::Large | RegionKind::Fixed)
    }
}

/// The part of a handle that is read without the table's lock.
#[derive(Default)]
pub(crate) struct Entry {
    target: AtomicUsize,
    secondary: AtomicUsize,
}

impl Entry {
    #[inline]
    pub fn target(&self) -> Address {
        self.target.load(Acquire)
    }

    #[inline]
    pub fn secondary(&self) -> Address {
        self.secondary.load(Acquire)
    }

    #[inline]
    pub fn set_target(&self, target: Address) {
        self.target.store(target, Release);
    }

    pub fn set_secondary(&self, secondary: Address) {
        self.secondary.store(secondary, Release);
    }

    pub fn target_slot(&self) -> *const Address {
        self.target.as_ptr()
    }

    pub fn clear(&self) {
        self.set_target(0);
        self.set_secondary(0);
    }
}

/// A set of segments that lists its members without searching.
#[derive(Default)]
pub(crate) struct SegmentSet {
    members: Vec<u32>,
    contained: Vec<bool>,
}

impl SegmentSet {
    #[inline]
    pub fn insert(&mut self, segment: u32) {
        if self.contained.len() <= segment as usize {
            self.contained.resize(segment as usize + 1, false);
        }
        if !std::mem::replace(&mut self.contained[segment as usize], true) {
            self.members.push(segment);
        }
    }

    pub fn members(&self) -> &[u32] {
        &self.members
    }

    /// Empties the set.
    pub fn take(&mut self) -> Vec<u32> {
        self.members.iter().for_each(|&segment| self.contained[segment as usize] = false);
        std::mem::take(&mut self.members)
    }
}

/// All of a heap's handles. The collector holds its lock whenever it reads or updates them.
#[derive(Default)]
pub(crate) struct Table {
    segments: Vec<Arc<[Entry]>>,
    roles: Vec<Role>,
    unused: Vec<u32>,
    ready: VecDeque<u32>,
    /// The tokens of attached entries, by index.
    tokens: Vec<usize>,
    pub dead_tokens: Vec<usize>,
    /// Segments written since the last pause, or with a young target: all that a young collection visits.
    pub recent: SegmentSet,
    /// Segments with a target in a region chosen for compaction.
    pub near_candidates: SegmentSet,
    /// Segments with a weak target that may be unmarked: all that the end of marking visits.
    pub unsettled: SegmentSet,
    /// Segments with a finalizable object, gathered during marking. That alone does not make one unsettled.
    pub finalizable: SegmentSet,
}

impl Table {
    pub fn insert(&mut self, role: Role, target: Address) -> u32 {
        let index = self.unused.pop().unwrap_or_else(|| self.grow());
        self.roles[index as usize] = role;
        self.entry(index).set_target(target);
        self.note_write(index);
        index
    }

    pub fn release(&mut self, index: u32) {
        self.roles[index as usize] = Role::Unused;
        self.entry(index).clear();
        self.unused.push(index);
    }

    pub fn note_write(&mut self, index: u32) {
        self.recent.insert(index / SEGMENT_LENGTH);
    }

    #[inline]
    pub fn entry(&self, index: u32) -> &Entry {
        &self.segments[(index / SEGMENT_LENGTH) as usize][(index % SEGMENT_LENGTH) as usize]
    }

    pub fn segment_count(&self) -> u32 {
        self.segments.len() as u32
    }

    /// The index, role and entry of everything in use in `segment`.
    pub fn entries_of(&self, segment: u32) -> impl Iterator<Item = (u32, Role, &Entry)> {
        let first = segment * SEGMENT_LENGTH;
        (first..)
            .zip(&self.roles[first as usize..])
            .zip(self.segments[segment as usize].iter())
            .filter_map(|((index, &role), entry)| (role != Role::Unused).then_some((index, role, entry)))
    }

    /// As [`Table::entries_of`], for several segments.
    pub fn entries_in(&self, segments: &[u32]) -> impl Iterator<Item = (u32, Role, &Entry)> {
        segments.iter().flat_map(|&segment| self.entries_of(segment))
    }

    pub fn all_entries(&self) -> impl Iterator<Item = (u32, Role, &Entry)> {
        (0..self.segment_count()).flat_map(|segment| self.entries_of(segment))
    }

    /// Enters `segment` in the sets to which its targets make it belong.
    pub fn classify(&mut self, segment: u32, memory: &Memory, marking: bool) {
        let (mut young, mut candidate, mut weak, mut finalizable) = (false, false, false, false);
        for (_, role, entry) in self.entries_of(segment) {
            for kind in [entry.target(), entry.secondary()].map(|address| memory.kind_at(address)) {
                young |= kind != RegionKind::Free && !kind.is_old();
                candidate |= kind == RegionKind::Candidate;
            }
            let is_searched_for = role.is_searched_for(memory.kind_at(entry.target()));
            finalizable |= is_searched_for;
            weak |= !role.is_strong() && !is_searched_for;
        }
        let memberships = [
            (young, &mut self.recent),
            (candidate, &mut self.near_candidates),
            (weak && marking, &mut self.unsettled),
            (finalizable && marking, &mut self.finalizable),
        ];
        memberships.into_iter().filter(|(belongs, _)| *belongs).for_each(|(_, set)| set.insert(segment));
    }

    pub fn make_ready(&mut self, index: u32) {
        self.roles[index as usize] = Role::Ready;
        self.ready.push_back(index);
    }

    pub fn attach(&mut self, object: Address, token: usize) {
        let index = self.insert(Role::Attached, object);
        self.tokens.resize(self.roles.len(), 0);
        self.tokens[index as usize] = token;
    }

    /// Moves an attached entry's token to the dead ones.
    pub fn detach(&mut self, index: u32) {
        self.dead_tokens.push(self.tokens[index as usize]);
        self.release(index);
    }

    pub fn next_ready(&mut self) -> Option<Address> {
        let index = self.ready.pop_front()?;
        let object = self.entry(index).target();
        self.release(index);
        Some(object)
    }

    pub fn ready_count(&self) -> usize {
        self.ready.len()
    }

    fn grow(&mut self) -> u32 {
        let first = self.segment_count().checked_mul(SEGMENT_LENGTH).expect("fewer than 2^32 handles exist");
        self.segments.push((0..SEGMENT_LENGTH).map(|_| Entry::default()).collect());
        self.roles.resize(self.roles.len() + SEGMENT_LENGTH as usize, Role::Unused);
        self.unused.extend((first + 1..first + SEGMENT_LENGTH).rev());
        first
    }
}
