//! Removes what producers leave behind by not looking back: needless branches and stores, and unreachable code.

use crate::{Body, ClauseKind, Condition, Offset, Op};

/// How many unconditional branches one branch is followed through. The bound also ends cycles.
const MAX_HOPS: usize = 8;

pub(crate) fn tidy(body: &mut Body, forwards_stores: bool) {
    thread_branches(&mut body.code);
    let mut keep = reachable(body);
    body.clauses.retain(|clause| keep[clause.protected.start as usize]);
    drop_branches_to_next(&body.code, &mut keep);
    compact(body, &keep);

    let (is_entry, mut keep) = (entries(body), vec![true; body.code.len()]);
    invert_branches(&mut body.code, &is_entry, &mut keep);
    if forwards_stores {
        forward_stores(body, &is_entry, &mut keep);
    }
    compact(body, &keep);
    if forwards_stores {
        drop_unused_locals(body);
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

/// Which instructions are reached otherwise than from the one before, or start a protected block.
fn entries(body: &Body) -> Vec<bool> {
    let mut is_entry = vec![false; body.code.len() + 1];
    let starts = body.clauses.iter().map(|clause| &clause.protected.start);
    for &offset in body.code.iter().flat_map(Op::targets).chain(starts) {
        is_entry[offset as usize] = true;
    }
    is_entry
}

/// `brtrue next; br far; next:` becomes `brfalse far`. Orderings stay, since their opposites depend on the type.
fn invert_branches(code: &mut [Op], is_entry: &[bool], keep: &mut [bool]) {
    for index in 1..code.len() {
        let Op::Br(far) = code[index] else { continue };
        if is_entry[index] || code[index - 1].targets() != [index as Offset + 1] {
            continue;
        }
        code[index - 1] = match code[index - 1] {
            Op::BrTrue(_) => Op::BrFalse(far),
            Op::BrFalse(_) => Op::BrTrue(far),
            Op::BrIf(condition @ (Condition::Eq | Condition::Ne), _) => Op::BrIf(condition.negated(false), far),
            _ => continue,
        };
        keep[index] = false;
    }
}

fn locals_mut(body: &mut Body) -> impl Iterator<Item = &mut u32> {
    let of_code = body.code.iter_mut().filter_map(|op| match op {
        Op::LdLoc(local) | Op::LdLocA(local) | Op::StLoc(local) => Some(local),
        _ => None,
    });
    of_code.chain(body.scopes.iter_mut().map(|(local, _)| local))
}

fn forward_stores(body: &mut Body, is_entry: &[bool], keep: &mut [bool]) {
    let mut mentions = vec![0u32; body.locals.len()];
    locals_mut(body).for_each(|local| mentions[*local as usize] += 1);
    for (index, pair) in body.code.windows(2).enumerate() {
        if let [Op::StLoc(stored), Op::LdLoc(loaded)] = *pair
            && stored == loaded
            && mentions[stored as usize] == 2
            && !is_entry[index + 1]
        {
            keep[index..index + 2].fill(false);
        }
    }
}

fn drop_unused_locals(body: &mut Body) {
    let (declared, mut used) = (std::mem::take(&mut body.locals), Vec::new());
    let mut renamed = vec![None; declared.len()];
    for local in locals_mut(body) {
        *local = *renamed[*local as usize].get_or_insert_with(|| {
            used.push(declared[*local as usize].clone());
            used.len() as u32 - 1
        });
    }
    body.locals = used;
}

fn compact(body: &mut Body, keep: &[bool]) {
    if !keep.contains(&false) {
        return;
    }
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
