//! The clocks, and the local time zone.

use std::sync::OnceLock;
use std::time::{Instant, SystemTime};

use super::prelude::*;

// ANCHOR: native
natives! {
    "System.Diagnostics.Clock" {
        "Nanoseconds" => leaf(nanoseconds),
        "UnixTicks" => leaf(unix_ticks),
        "LocalOffset" => leaf(local_offset),
    }
}

fn nanoseconds() -> i64 {
    static ORIGIN: OnceLock<Instant> = OnceLock::new();
    ORIGIN.get_or_init(Instant::now).elapsed().as_nanos() as i64
}
// ANCHOR_END: native

fn unix_ticks() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| (elapsed.as_nanos() / 100) as i64)
}

fn local_offset(unix_seconds: i64) -> i32 {
    claret_os::local_time_offset(unix_seconds).unwrap_or(0)
}
