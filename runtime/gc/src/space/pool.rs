//! Which regions are free. Low addresses go first, which keeps the heap dense and the nursery in the cache.

use std::ops::Range;

use super::memory::set_bits;
use super::region::Region;

/// The state of every region below the frontier: in use, resident or vacant.
#[derive(Default)]
pub(crate) struct Pool {
    /// Free regions that hold memory and old contents.
    resident: RegionSet,
    /// Free regions that hold no memory and read as zero.
    vacant: RegionSet,
    /// Regions from here on have never been committed.
    pub frontier: Region,
    pub in_use: usize,
    /// The most that was in use in this period, and in the one before.
    peaks: [usize; 2],
    /// The nursery's regions and the young large objects.
    pub young: Vec<Region>,
}

impl Pool {
    pub fn resident_count(&self) -> usize {
        self.resident.count
    }

    pub fn vacant_count(&self) -> usize {
        self.vacant.count
    }

    pub fn below_recent_peak(&self) -> usize {
        self.peaks[0].max(self.peaks[1]) - self.in_use
    }

    pub fn age_peak(&mut self) {
        self.peaks = [self.in_use, self.peaks[0]];
    }

    /// Adds newly committed regions.
    pub fn extend_to(&mut self, frontier: Region) {
        self.resident.words.resize(frontier.div_ceil(64), 0);
        self.vacant.words.resize(frontier.div_ceil(64), 0);
        (self.frontier..frontier).for_each(|region| self.vacant.insert(region));
        self.frontier = frontier;
    }

    /// Finds `count` adjacent free regions, resident ones if possible.
    pub fn find(&self, count: usize) -> Option<Region> {
        let resident = self.resident.words.iter().copied();
        let either = resident.clone().zip(&self.vacant.words).map(|(resident, vacant)| resident | vacant);
        (self.resident.count >= count)
            .then(|| first_run(resident, count))
            .flatten()
            .or_else(|| first_run(either, count))
    }

    /// Takes a free region, and says whether it has old contents.
    pub fn take(&mut self, region: Region) -> bool {
        self.in_use += 1;
        self.peaks[0] = self.peaks[0].max(self.in_use);
        self.vacant.remove(region);
        self.resident.remove(region)
    }

    pub fn give_back(&mut self, regions: Range<Region>) {
        self.in_use -= regions.len();
        regions.for_each(|region| self.resident.insert(region));
    }

    /// Withdraws the highest run of at most `most` resident regions, so that its memory can be discarded.
    pub fn withdraw_resident(&mut self, most: usize) -> Option<Range<Region>> {
        let word = self.resident.words.iter().rposition(|&word| word != 0)?;
        let end = word * 64 + self.resident.words[word].ilog2() as usize + 1;
        let count = (0..end).rev().take(most).take_while(|&region| self.resident.remove(region)).count();
        (count > 0).then_some(end - count..end)
    }

    /// Withdraws the lowest aligned run of `count` vacant regions, so that it can be given memory. `count` divides 64.
    pub fn withdraw_vacant(&mut self, count: usize) -> Option<Range<Region>> {
        let run = u64::MAX >> (64 - count);
        let first =
            self.vacant.words.iter().enumerate().filter(|(_, word)| **word != 0).find_map(|(index, word)| {
                (0..64).step_by(count).find(|bit| (word >> bit) & run == run).map(|bit| index * 64 + bit)
            })?;
        (first..first + count).for_each(|region| _ = self.vacant.remove(region));
        Some(first..first + count)
    }

    /// Returns withdrawn regions.
    pub fn restore(&mut self, regions: Range<Region>, vacant: bool) {
        let set = if vacant { &mut self.vacant } else { &mut self.resident };
        regions.for_each(|region| set.insert(region));
    }
}

#[derive(Default)]
struct RegionSet {
    words: Vec<u64>,
    count: usize,
}

impl RegionSet {
    fn insert(&mut self, region: Region) {
        self.words[region / 64] |= 1 << (region % 64);
        self.count += 1;
    }

    fn remove(&mut self, region: Region) -> bool {
        let present = self.words[region / 64] & (1 << (region % 64)) != 0;
        self.words[region / 64] &= !(1 << (region % 64));
        self.count -= usize::from(present);
        present
    }
}

fn first_run(words: impl Iterator<Item = u64>, count: usize) -> Option<Region> {
    let mut run = 0..0;
    for region in words.enumerate().flat_map(|(index, word)| set_bits(word).map(move |bit| index * 64 + bit)) {
        run = if run.end == region { run.start..region + 1 } else { region..region + 1 };
        if run.len() == count {
            return Some(run.start);
        }
    }
    None
}
