//! What one scan of a body tells: where its blocks start, and how its variables are used.

use std::ops::Range;

use claret_il::{Body, ClauseKind, Offset, Op};

#[derive(Default)]
pub struct Outline {
    /// How many ways lead to each offset that starts a block; 0 for the others.
    pub entries: Vec<u32>,
    /// The ranges that backward branches span, merged where they overlap.
    pub cycles: Vec<Range<Offset>>,
    /// Sorted. They are the targets of backward branches.
    pub loop_starts: Vec<Offset>,
    /// The arguments, then the locals.
    pub variables: Vec<Usage>,
    /// The variables that filters mention, in the order of the frame's record.
    pub filtered: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub is_stored: bool,
    pub is_addressed: bool,
    pub first_mention: Option<Offset>,
    pub last_read: Option<Offset>,
}

/// The variable that an instruction mentions.
fn variable(op: &Op, arguments: u32) -> Option<u32> {
    match *op {
        Op::LdArg(index) | Op::LdArgA(index) | Op::StArg(index) => Some(index),
        Op::LdLoc(index) | Op::LdLocA(index) | Op::StLoc(index) => Some(arguments + index),
        _ => None,
    }
}

impl Outline {
    pub fn new(body: &Body, arguments: u32) -> Self {
        let variables = vec![Usage::default(); arguments as usize + body.locals.len()];
        let mut outline = Self { entries: vec![0; body.code.len() + 1], variables, ..Self::default() };
        for (offset, op) in (0..).zip(&body.code) {
            outline.note_branches(offset, op);
            if let Some(usage) = variable(op, arguments).and_then(|index| outline.variables.get_mut(index as usize)) {
                usage.first_mention.get_or_insert(offset);
                usage.is_addressed |= matches!(op, Op::LdArgA(_) | Op::LdLocA(_));
                match op {
                    Op::StArg(_) | Op::StLoc(_) => usage.is_stored = true,
                    _ => usage.last_read = Some(offset),
                }
            }
        }
        for clause in &body.clauses {
            // These are reached in ways that no branch shows, so they never count as having one way in.
            for boundary in [clause.protected.start, clause.protected.end, clause.handler.start] {
                outline.entries[boundary as usize] += 2;
            }
            if let ClauseKind::Filter(start) = clause.kind {
                let filter = &body.code[start as usize..clause.handler.start as usize];
                outline.filtered.extend(filter.iter().filter_map(|op| variable(op, arguments)));
            }
        }
        for list in [&mut outline.filtered, &mut outline.loop_starts] {
            list.sort_unstable();
            list.dedup();
        }
        for &index in &outline.filtered {
            outline.variables[index as usize].is_addressed = true;
        }
        for offset in 0..body.code.len() {
            let follows = offset == 0 || body.code[offset - 1].falls_through();
            let starts = outline.entries[offset] > 0 || offset == 0 || !body.code[offset - 1].targets().is_empty();
            outline.entries[offset] += u32::from(starts && follows);
        }
        outline
    }

    fn note_branches(&mut self, offset: Offset, op: &Op) {
        for &target in op.targets() {
            // A `leave` may arrive from each copy of a `finally`.
            self.entries[target as usize] += if matches!(op, Op::Leave(_)) { 2 } else { 1 };
            if target <= offset {
                self.loop_starts.push(target);
                let mut start = target;
                while let Some(inner) = self.cycles.pop_if(|cycle| cycle.end > start) {
                    start = start.min(inner.start);
                }
                self.cycles.push(start..offset + 1);
            }
        }
    }
}
