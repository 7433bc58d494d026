//! What a heap tells about itself: running totals, and an event for each pause.

use std::fmt;
use std::time::Duration;

/// A heap's totals. Sizes are in bytes.
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    /// How many times each generation has been collected. Collecting one collects the younger ones too.
    pub collections: [u64; 3],
    /// How many young collections ran while the old generation was being marked.
    pub foreground_collections: u64,
    /// How many old regions compaction has emptied.
    pub compacted_regions: u64,
    /// All that has ever been allocated, counting the unused part of each thread's buffer.
    pub allocated_bytes: u64,
    /// The size of the objects that are not yet known to be dead.
    pub used_bytes: usize,
    /// The memory held from the system for objects.
    pub committed_bytes: usize,
    /// Memory outside the heap that counts against its limit.
    pub external_bytes: usize,
    /// What may be allocated between two young collections.
    pub nursery_bytes: usize,
    /// How much of its budget the old generation has used; it is collected at 100.
    pub old_budget_percent: u32,
    /// Whether the old generation is being marked.
    pub marking: bool,
    /// The sum of all pauses.
    pub total_pause: Duration,
    /// The longest pause.
    pub longest_pause: Duration,
    /// The latest pause.
    pub last: Option<Event>,
}

/// One pause. Its `Display` form is a line for a log.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// Counts pauses from 1.
    pub index: u64,
    /// What was done.
    pub kind: Kind,
    /// Why.
    pub cause: Cause,
    /// The oldest generation whose collection ended in this pause.
    pub generation: usize,
    /// When the pause began, from the heap's creation.
    pub start: Duration,
    /// How long it took, with the wait for threads to stop.
    pub pause: Duration,
    /// The size of all objects before.
    pub bytes_before: usize,
    /// The size of all objects after.
    pub bytes_after: usize,
    /// The bytes that moved into the old generation.
    pub promoted_bytes: usize,
    /// The memory held from the system afterwards.
    pub committed_bytes: usize,
    /// How many threads did the work.
    pub workers: usize,
    /// How many objects wait for their finalizers, and how many dead attachments wait to be taken.
    pub finalizers_pending: usize,
}

/// What a pause did. Each of them collects the young generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing more.
    Young,
    /// It began marking the old generation.
    MarkStart,
    /// The old generation was being marked, and still is.
    Foreground,
    /// It finished marking the old generation.
    MarkEnd,
    /// It also emptied some sparse old regions.
    Compacting,
    /// It collected the whole heap.
    Full,
}

/// Why a pause happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// An allocation budget ran out.
    Allocation,
    /// The host or the script asked.
    Induced,
    /// The heap reached its limit.
    Limit,
    /// The background thread needed a pause, and no allocation brought one.
    Background,
    /// Stress mode.
    Stress,
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mebibytes = |bytes: usize| bytes as f64 / f64::from(1 << 20);
        write!(
            formatter,
            "gc {} at {:.3} s: {:?} ({:?}), pause {:.3} ms, {:.1} -> {:.1} MiB, {:.1} promoted, {:.1} committed",
            self.index,
            self.start.as_secs_f64(),
            self.kind,
            self.cause,
            self.pause.as_secs_f64() * 1e3,
            mebibytes(self.bytes_before),
            mebibytes(self.bytes_after),
            mebibytes(self.promoted_bytes),
            mebibytes(self.committed_bytes),
        )
    }
}
