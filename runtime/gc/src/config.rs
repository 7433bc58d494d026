//! A heap's settings, and the ways in which it can refuse.

use std::num::NonZeroU32;
use std::time::Duration;

/// How a heap behaves. The defaults suit most programs.
#[derive(Clone, Debug)]
pub struct Config {
    /// The most that objects and external memory may take. The default is 32 GiB. In a Linux container it is
    /// lowered to three quarters of the container's memory.
    pub limit: Option<usize>,
    /// How many threads work during a collection.
    pub mode: Mode,
    /// Whether the old generation is collected while scripts run. Without this the heap never has a background thread.
    pub background: bool,
    /// Whether budgets and the number of workers follow the load. Without this they stay at their largest.
    pub adaptive: bool,
    /// The pause that the nursery's size and each step of old-generation work aim to stay under.
    pub pause_target: Duration,
    /// A fixed number of bytes to allocate between young collections.
    pub nursery_size: Option<usize>,
    /// Collects at every n-th allocation, moves all that can move, and poisons what is left behind.
    pub stress: Option<NonZeroU32>,
    /// Checks the whole heap around every pause, and panics if it is inconsistent.
    pub verify: bool,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            limit: None,
            mode: Mode::Workstation,
            background: true,
            adaptive: true,
            pause_target: Duration::from_millis(2),
            nursery_size: None,
            stress: None,
            verify: false,
        }
    }
}

/// How many threads work during a collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A collection uses no more threads than were allocating, and at most four; background work uses one.
    Workstation,
    /// Several threads copy and mark in parallel.
    Server {
        /// The most threads to use; one for each core if `None`.
        workers: Option<usize>,
    },
}

/// The heap's limit has been reached, or the system has no more memory to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the heap has no room for {requested} more bytes")]
pub struct OutOfMemory {
    /// The size of the request that failed.
    pub requested: usize,
}

/// Why a region without collections could not start, or did not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoCollectionError {
    /// Regions do not nest.
    #[error("a region without collections is already in progress")]
    AlreadyStarted,
    /// The bytes asked for do not fit under the heap's limit.
    #[error("the heap cannot set that much memory aside")]
    TooLarge,
    /// There is no region to end.
    #[error("no region without collections is in progress")]
    NotStarted,
    /// The program asked for a collection inside the region.
    #[error("a collection was requested inside the region")]
    Induced,
    /// The program allocated more than it had announced.
    #[error("more was allocated inside the region than was set aside")]
    Exceeded,
}
