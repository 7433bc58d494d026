//! Removes what producers leave behind by not looking back: branches to branches, and unreachable code.

use crate::{Body, ClauseKind, Offset, Op};

/// How many unconditional branches one branch is followed through. The bound also ends cycles.
const MAX_HOPS: usize = 8;

pub(crate) fn tidy(body: &mut Body) {
    thread_branches(&mut body.code);
    let mut keep = reachable(body);
    body.clauses.retain(|clause| keep[clause.protected.start as usize]);
    drop_branches_to_next(&body.code, &mut keep);
    if keep.contains(&false) {
        compact(body, &keep);
    }
}

/// `br` never crosses the edge of a clause, so a branch to one can go where it goes.
fn thread_branches(code: &mut [Op]) {
    for index in 0..code.len() {
        for position in 0..code[index].targets().len() {
            let mut target = code[index].targets()[position];
            for _ in 0..MAX_HOPS {
                let Some(Op::Br(next)) = code.get(target as usize) else { break };
                target = *next;
            }
            code[index].targets_mut()[position] = target;
        }
    }
}

fn reachable(body: &Body) -> Vec<bool> {
    let mut clauses: Vec<_> = body.clauses.iter().collect();
    clauses.sort_by_key(|clause| clause.protected.start);
    let mut seen = vec![false; body.code.len()];
    let mut pending: Vec<Offset> = vec![0];
    while let Some(mut offset) = pending.pop() {
        while seen.get(offset as usize) == Some(&false) {
            seen[offset as usize] = true;
            let first = clauses.partition_point(|clause| clause.protected.start < offset);
            for clause in clauses[first..].iter().take_while(|clause| clause.protected.start == offset) {
                pending.push(clause.handler.start);
                if let ClauseKind::Filter(filter) = clause.kind {
                    pending.push(filter);
                }
            }
            let op = &body.code[offset as usize];
            pending.extend_from_slice(op.targets());
            if !op.falls_through() {
                break;
            }
            offset += 1;
        }
    }
    seen
}

fn drop_branches_to_next(code: &[Op], keep: &mut [bool]) {
    let mut next_kept = code.len();
    for (index, op) in code.iter().enumerate().rev() {
        if matches!(*op, Op::Br(to) if (index + 1..=next_kept).contains(&(to as usize))) {
            keep[index] = false;
        }
        if keep[index] {
            next_kept = index;
        }
    }
}

fn compact(body: &mut Body, keep: &[bool]) {
    let mut moved = Vec::with_capacity(keep.len() + 1);
    moved.push(0);
    for (index, &kept) in keep.iter().enumerate() {
        moved.push(moved[index] + Offset::from(kept));
    }
    let shift = |offset: &mut Offset| *offset = moved[*offset as usize];

    let mut kept = keep.iter();
    body.code.retain(|_| kept.next() == Some(&true));
    body.code.iter_mut().flat_map(Op::targets_mut).for_each(shift);
    for clause in &mut body.clauses {
        if let ClauseKind::Filter(filter) = &mut clause.kind {
            shift(filter);
        }
    }
    let clause_ranges = body.clauses.iter_mut().flat_map(|clause| [&mut clause.protected, &mut clause.handler]);
    for range in clause_ranges.chain(body.scopes.iter_mut().map(|(_, range)| range)) {
        shift(&mut range.start);
        shift(&mut range.end);
    }
    for mut line in std::mem::take(&mut body.lines) {
        shift(&mut line.offset);
        body.lines.pop_if(|last| last.offset == line.offset);
        body.lines.push(line);
    }
}
