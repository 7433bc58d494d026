//! The `#pragma warning` directives of a file.

use rustc_hash::FxHashMap;

/// Where each warning is switched off and on again.
#[derive(Clone, Debug, Default)]
pub struct WarningSwitches {
    /// By code, or under `None` for all codes: each offset, in order, and whether the directive there disables.
    switches: FxHashMap<Option<u16>, Vec<(u32, bool)>>,
}

impl WarningSwitches {
    pub fn add(&mut self, code: Option<u16>, offset: u32, disables: bool) {
        self.switches.entry(code).or_default().push((offset, disables));
    }

    pub fn is_disabled(&self, code: u16, offset: u32) -> bool {
        let latest = |key| {
            let switches: &Vec<_> = self.switches.get(&key)?;
            switches[..switches.partition_point(|(at, _)| *at <= offset)].last()
        };
        latest(None).max(latest(Some(code))).is_some_and(|(_, disables)| *disables)
    }
}
