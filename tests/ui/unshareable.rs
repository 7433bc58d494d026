use claret::prelude::*;

#[managed]
pub struct Timer {
    start: std::time::Instant,
}

#[managed]
fn now() -> std::time::Instant {
    std::time::Instant::now()
}

#[managed]
fn wait(_time: std::time::Duration) {}

fn main() {}
