//! Sweeping: a region's marks become its start bits, and it is freed, offered for reuse or left full.

use std::sync::atomic::Ordering::Relaxed;

use crate::space::Space;
use crate::space::memory::clear_words;
use crate::space::region::{REGION_SIZE, Region, RegionKind};

/// A region with less room than this is not worth searching for holes.
const LEAST_REUSABLE: usize = REGION_SIZE / 8;

/// Ends marking for one region, in the pause, and returns its live bytes.
pub(crate) fn schedule(space: &Space, region: Region) -> usize {
    let info = space.memory.info(region);
    let live = info.marked.load(Relaxed);
    info.marked.store(0, Relaxed);
    info.live.store(live, Relaxed);
    info.unswept.store(true, Relaxed);
    live
}

/// Sweeps a region unless that has been done. Scripts may be running: they neither allocate in an unswept region
/// nor read its bitmaps.
pub(crate) fn sweep_region(space: &Space, region: Region) {
    let memory = &space.memory;
    let info = memory.info(region);
    if !info.unswept.load(Relaxed) {
        return;
    }
    info.unswept.store(false, Relaxed);
    let (kind, live) = (memory.kind(region), info.live.load(Relaxed));
    if live == 0 {
        return space.free(region);
    }
    let bitmaps = memory.bitmaps(region);
    bitmaps.starts.iter().zip(&bitmaps.marks).for_each(|(starts, marks)| starts.store(marks.load(Relaxed), Relaxed));
    clear_words(&bitmaps.marks);
    if matches!(kind, RegionKind::Old | RegionKind::Fixed) && live + LEAST_REUSABLE <= REGION_SIZE {
        space.add_recyclable(region);
    }
}
