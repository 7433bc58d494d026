//! The nesting of protected blocks and handlers, and the ways that control may cross their edges.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Checked, require};
use crate::{Body, ClauseKind, Offset, Op};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Method,
    Protected,
    Catch,
    Filter,
    Finally,
}

struct Region {
    kind: Kind,
    range: Range<Offset>,
    /// The method is its own parent.
    parent: usize,
}

pub(super) struct Regions {
    /// Outer regions come first; the first is the whole method.
    regions: Vec<Region>,
    /// For each instruction, the innermost region that holds it.
    innermost: Vec<usize>,
}

impl Regions {
    pub fn of(body: &Body) -> Checked<Self> {
        let mut regions = vec![Region { kind: Kind::Method, range: 0..body.code.len() as Offset, parent: 0 }];
        regions.extend(clause_parts(body)?.into_iter().map(|(range, kind)| Region { kind, range, parent: 0 }));

        let mut innermost = Vec::with_capacity(body.code.len());
        let (mut current, mut next) = (0, 1);
        for offset in 0..body.code.len() as Offset {
            while regions[current].range.end <= offset {
                current = regions[current].parent;
            }
            while regions.get(next).is_some_and(|region| region.range.start == offset) {
                require(regions[next].range.end <= regions[current].range.end, "clauses overlap without nesting")?;
                let opens_handler = regions[next].kind != Kind::Protected;
                let shares_start = current != 0 && regions[current].range.start == offset;
                require(!(opens_handler && shares_start), "a handler starts the block around it")?;
                regions[next].parent = current;
                (current, next) = (next, next + 1);
            }
            innermost.push(current);
        }
        let this = Self { regions, innermost };
        this.check_edge(None, 0)?;
        this.check_clause_order(body)?;
        Ok(this)
    }

    /// Whether no block is inside a filter, or inside more than `limit` others.
    pub fn nest_simply(&self, limit: usize) -> bool {
        self.regions.iter().skip(1).all(|region| {
            self.regions[region.parent].kind != Kind::Filter && self.around(region.range.start).nth(limit).is_none()
        })
    }

    /// Each handler must lie beside its protected block, and no clause may come before one that it encloses.
    fn check_clause_order(&self, body: &Body) -> Checked {
        let mut has_clause = vec![false; self.regions.len()];
        for clause in &body.clauses {
            let (protected, handler) = (self.find(&clause.protected, true), self.find(&clause.handler, false));
            let parent = self.regions[protected].parent;
            require(parent == self.regions[handler].parent, "a handler is not beside its protected block")?;
            require(!has_clause[parent], "a clause comes after one that encloses it")?;
            has_clause[protected] = true;
            has_clause[handler] = true;
        }
        Ok(())
    }

    fn find(&self, range: &Range<Offset>, protected: bool) -> usize {
        let matches = |region: &Region| region.range == *range && (region.kind == Kind::Protected) == protected;
        self.around(range.start).find(|&index| matches(&self.regions[index])).unwrap_or(0)
    }

    /// The regions that hold an instruction, from the inside out.
    fn around(&self, offset: Offset) -> impl Iterator<Item = usize> {
        let innermost = self.innermost[offset as usize];
        std::iter::successors(Some(innermost), |&index| (index != 0).then(|| self.regions[index].parent))
    }

    pub fn check_instruction(&self, offset: Offset, op: &Op, stack_is_empty: bool) -> Checked {
        let index = self.innermost[offset as usize];
        let region = &self.regions[index];
        if region.kind == Kind::Protected && region.range.start == offset {
            require(stack_is_empty, "the stack is not empty on entering a protected block")?;
        }
        let kinds = || self.around(offset).map(|index| self.regions[index].kind);
        match op {
            Op::Ret => require(index == 0, "`ret` inside a protected block or a handler"),
            Op::EndFinally => require(region.kind == Kind::Finally, "`endfinally` outside a finally handler"),
            Op::EndFilter => require(region.kind == Kind::Filter, "`endfilter` outside a filter"),
            Op::Rethrow => {
                require(kinds().find(|&kind| kind != Kind::Protected) == Some(Kind::Catch), "`rethrow` outside a catch")
            }
            Op::StackAlloc(_) => {
                require(kinds().all(|kind| matches!(kind, Kind::Protected | Kind::Method)), "`stackalloc` in a handler")
            }
            Op::Leave(target) => return self.check_leave(offset, *target),
            _ => Ok(()),
        }?;
        let next = op.falls_through().then_some(offset + 1);
        op.targets().iter().copied().chain(next).try_for_each(|target| self.check_edge(Some(index), target))
    }

    fn check_leave(&self, offset: Offset, target: Offset) -> Checked {
        for index in self.around(offset) {
            let region = &self.regions[index];
            if index == 0 || region.range.contains(&target) {
                return self.check_edge(Some(index), target);
            }
            require(matches!(region.kind, Kind::Protected | Kind::Catch), "`leave` out of a filter or a finally")?;
        }
        Ok(())
    }

    /// Control stays in its region, but may enter protected blocks at their starts.
    fn check_edge(&self, from: Option<usize>, target: Offset) -> Checked {
        require((target as usize) < self.innermost.len(), "control runs past the end of the body")?;
        let enters =
            |index: usize| self.regions[index].kind == Kind::Protected && self.regions[index].range.start == target;
        let from = from.unwrap_or(0);
        let reached = self.around(target).find(|&index| index == from || !enters(index));
        require(reached == Some(from), "control crosses the edge of a protected block or a handler")
    }
}

/// The ranges of all clauses, outer ones first. The clauses of one `try` share their protected block.
fn clause_parts(body: &Body) -> Checked<Vec<(Range<Offset>, Kind)>> {
    let mut parts = Vec::new();
    for clause in &body.clauses {
        require(clause.protected.end <= clause.handler.start, "a handler comes before its protected block")?;
        parts.push((clause.protected.clone(), Kind::Protected));
        let is_finally = matches!(clause.kind, ClauseKind::Finally | ClauseKind::Fault);
        parts.push((clause.handler.clone(), if is_finally { Kind::Finally } else { Kind::Catch }));
        if let ClauseKind::Filter(start) = clause.kind {
            require(clause.protected.end <= start, "a filter comes before its protected block")?;
            parts.push((start..clause.handler.start, Kind::Filter));
        }
    }
    let fits = |range: &Range<Offset>| !range.is_empty() && range.end as usize <= body.code.len();
    require(parts.iter().all(|(range, _)| fits(range)), "a clause is empty or outside the body")?;
    parts.sort_by_key(|(range, kind)| (range.start, Reverse(range.end), *kind == Kind::Protected));
    parts.dedup_by(|second, first| second == first && first.1 == Kind::Protected);
    Ok(parts)
}
