//! Sets of integers.

use std::ops::Range;

use claret_il::Primitive;

/// Sorted ranges, none of which is empty or touches the next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct IntegerSet(Vec<Range<i128>>);

impl IntegerSet {
    pub fn union(ranges: impl IntoIterator<Item = Range<i128>>) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
        Self(ranges)
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<i128>> {
        self.0.iter().cloned()
    }

    pub fn complement(&self) -> Self {
        let starts = [i128::MIN].into_iter().chain(self.ranges().map(|range| range.end));
        let ends = self.ranges().map(|range| range.start).chain([i128::MAX]);
        Self::union(starts.zip(ends).map(|(start, end)| start..end))
    }

    pub fn contains(&self, value: i128) -> bool {
        self.0.get(self.0.partition_point(|range| range.end <= value)).is_some_and(|range| range.start <= value)
    }
}

/// All values of an integral type.
pub(super) fn domain(primitive: Primitive) -> Range<i128> {
    let count = if primitive == Primitive::Bool { 2 } else { 1 << (8 * primitive.size()) };
    if primitive.is_unsigned() { 0..count } else { -count / 2..count / 2 }
}
