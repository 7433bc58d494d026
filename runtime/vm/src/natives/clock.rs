//! The clocks, and the local time zone.

use std::sync::OnceLock;
use std::time::{Instant, SystemTime};

use super::prelude::*;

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

fn unix_ticks() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| (elapsed.as_nanos() / 100) as i64)
}

fn local_offset(unix_seconds: i64) -> i32 {
    let mut time = std::mem::MaybeUninit::uninit();
    // SAFETY: both pointers are valid, and the result is null or points to the second, filled in.
    unsafe { libc::localtime_r(&unix_seconds, time.as_mut_ptr()).as_ref() }.map_or(0, |time| time.tm_gmtoff as i32)
}
