//! The monotonic clock.

use std::sync::OnceLock;
use std::time::Instant;

use super::prelude::*;

natives! {
    "System.Diagnostics.Clock" {
        "Nanoseconds" => leaf(nanoseconds),
    }
}

fn nanoseconds() -> i64 {
    static ORIGIN: OnceLock<Instant> = OnceLock::new();
    ORIGIN.get_or_init(Instant::now).elapsed().as_nanos() as i64
}
