//! What the process can learn of itself and its surroundings.

use std::sync::OnceLock;

use time::{OffsetDateTime, UtcOffset};

/// How many threads can run at once.
pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// How much of the process is in physical memory.
pub fn resident_bytes() -> Option<usize> {
    memory_stats::memory_stats().map(|usage| usage.physical_mem)
}

/// How many seconds local time is ahead of UTC, at an instant given in seconds since 1970.
pub fn local_time_offset(unix_seconds: i64) -> Option<i32> {
    let instant = OffsetDateTime::from_unix_timestamp(unix_seconds).ok()?;
    UtcOffset::local_offset_at(instant).ok().map(UtcOffset::whole_seconds)
}
