//! Keeps turns apart where one could read or write what another writes.
//!
//! Vector code makes each access for all its lanes before the next access. That changes nothing unless a later access
//! of one turn meets an earlier access of a turn soon after it: that is, unless it lies a little way above the earlier.

use claret_il::Condition;

use super::plan::{Plan, Touch};
use crate::analysis::Location;
use crate::ir::*;

/// No vector holds more turns than this.
const MAX_LANES: i64 = 64;

/// Each earlier and later stream that may meet, where one of them is written.
fn hazards<'p>(f: &Function, plan: &'p Plan) -> Vec<(&'p Touch, &'p Touch)> {
    let is_store = |touch: &Touch| matches!(f[touch.inst].op, Op::Store(_));
    let mut pairs: Vec<(&Touch, &Touch)> = Vec::new();
    for (index, later) in plan.accesses.iter().enumerate() {
        let on_any_turn = Location { index: Some(later.inst), ..later.location };
        for earlier in plan.accesses[..index].iter().filter(|earlier| earlier.stream != later.stream) {
            let is_new = !pairs.iter().any(|pair| (pair.0.stream, pair.1.stream) == (earlier.stream, later.stream));
            if is_new && (is_store(earlier) || is_store(later)) && on_any_turn.may_overlap(&earlier.location, f) {
                pairs.push((earlier, later));
            }
        }
    }
    pairs
}

/// Whether the accesses are not already known to be too close.
pub fn can_be_ruled_out(f: &Function, plan: &Plan) -> bool {
    hazards(f, plan).iter().all(|(earlier, later)| {
        let (a, b) = (earlier.location, later.location);
        let distance = i64::from(b.access.offset - a.access.offset);
        let is_close = (1..MAX_LANES * i64::from(a.access.mem.size())).contains(&distance);
        (a.base, a.index) != (b.base, b.index) || !(plan.is_reversed || is_close)
    })
}

/// How many of some turns can be taken from last to first. No two of them may then touch one element.
pub fn turns_that_stay_apart(f: &mut Function, plan: &Plan, mut count: Value) -> Value {
    let addresses = plan.addresses(f, count);
    for (earlier, later) in hazards(f, plan) {
        let size = later.location.access.mem.size();
        if plan.is_reversed && earlier.location.access.mem.size() == size {
            let distance =
                f.add(Op::Binary(Binary::Sub), Ty::I64, &[addresses[later.stream], addresses[earlier.stream]]);
            let bytes = f.unary(Unary::Abs, distance);
            let (is_same, elements) =
                (f.compare_with(Condition::Eq, distance, 0), f.binary_with(Binary::DivU, bytes, size.into()));
            let most = f.select(is_same, count, elements);
            count = f.binary(Binary::Min, count, most);
        }
    }
    count
}

/// Leaves by an edge unless `count` turns can be done so many at a time.
pub fn skip_if_overlapping(f: &mut Function, plan: &Plan, count: Value, lanes: u32, skip: &Edge) {
    if lanes == 1 {
        return;
    }
    let addresses = plan.addresses(f, count);
    for (earlier, later) in hazards(f, plan) {
        let [earlier_size, later_size] = [earlier, later].map(|touch| i64::from(touch.location.access.mem.size()));
        let distance = f.add(Op::Binary(Binary::Sub), Ty::I64, &[addresses[later.stream], addresses[earlier.stream]]);
        let meet = if earlier_size == later_size && !plan.is_reversed {
            let above = f.binary_with(Binary::Add, distance, -1);
            f.compare_with(Condition::LtUn, above, earlier_size * i64::from(lanes) - 1)
        } else {
            share_bytes(f, distance, count, (earlier_size, later_size))
        };
        f.leave_if(meet, skip.clone());
    }
}

/// Streams that are reversed, or that drift, must have no byte in common, unless they are the very same elements.
fn share_bytes(f: &mut Function, distance: Value, count: Value, (earlier_size, later_size): (i64, i64)) -> Value {
    let [later_bytes, both] = [later_size, earlier_size + later_size].map(|size| {
        let bytes = f.binary_with(Binary::Mul, count, size);
        f.binary_with(Binary::Add, bytes, -1)
    });
    let last = f.binary(Binary::Add, distance, later_bytes);
    let intersect = f.compare(Condition::LtUn, last, both);
    if earlier_size != later_size {
        return intersect;
    }
    let differ = f.compare_with(Condition::Ne, distance, 0);
    f.binary(Binary::And, intersect, differ)
}
