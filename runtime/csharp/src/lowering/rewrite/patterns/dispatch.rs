//! Many-way jumps. Integers go by tables where they are dense, and by binary search elsewhere.

use claret_il::{BinaryOp, Condition, Op, Primitive, Type, Utf16};

use super::texts::Texts;
use crate::lowering::rewrite::Rewriter;

use crate::lowering::tree::{Kind, Label, Node, Variable};

/// The fewest intervals that are worth a table, and the most entries that it may spend on each.
const MIN_TABLE_INTERVALS: usize = 3;
const MAX_ENTRIES_PER_INTERVAL: i128 = 8;

/// Up to this many values are tested one by one.
pub(super) const MAX_LINEAR_TESTS: usize = 3;

/// Where each interval starts, and where its values go.
type Intervals = [(i128, Label)];

impl Rewriter<'_, '_> {
    pub(super) fn dispatch(&mut self, value: &Variable, intervals: &Intervals, texts: &[Utf16], code: &mut Vec<Node>) {
        if let Some(primitive) = self.primitive(&value.ty) {
            let mut merged = intervals.to_vec();
            merged.dedup_by_key(|(_, target)| *target);
            return self.search(&Number { value, primitive }, &merged, code);
        }
        let otherwise = intervals[0].1;
        let ends = intervals[1..].iter().map(|(start, _)| *start as usize).chain([texts.len()]);
        let special = intervals.iter().zip(ends).filter(|((_, target), _)| *target != otherwise);
        let cases = special
            .flat_map(|(&(start, target), end)| texts[start as usize..end].iter().map(move |text| (text, target)));
        self.match_text(Texts { value, cases: cases.collect(), otherwise }, code);
    }

    fn search(&mut self, number: &Number, intervals: &Intervals, code: &mut Vec<Node>) {
        match *intervals {
            [] => unreachable!("every value is in an interval"),
            [(_, only)] => code.push(only.goto()),
            [(_, below), ref inner @ .., (end, above)] if is_dense(inner, end) => {
                let start = inner[0].0;
                let ends = inner[1..].iter().map(|(next, _)| *next).chain([end]);
                let entries = inner.iter().zip(ends).flat_map(|(&(from, target), to)| (from..to).map(move |_| target));
                let table = Node::statement(Kind::Table(entries.collect()), [number.index_from(start)]);
                code.push(if number.primitive.size() == 8 {
                    Node::only_if(number.is_in(start, end), table)
                } else {
                    table
                });
                let outside = [(start, below), (end, above)];
                self.search(number, &outside[usize::from(below == above)..], code);
            }
            [(_, around), (start, inside), (end, after), ..]
                if around == after && intervals.len() <= 2 * MAX_LINEAR_TESTS + 1 =>
            {
                code.push(inside.goto_if(number.is_in(start, end)));
                self.search(number, &intervals[2..], code);
            }
            _ => {
                let ((below, above), upper) = (intervals.split_at(intervals.len() / 2), self.unit.label());
                code.push(upper.goto_if(number.is_at_least(above[0].0)));
                self.search(number, below, code);
                code.push(upper.place());
                self.search(number, above, code);
            }
        }
    }
}

fn is_dense(intervals: &Intervals, end: i128) -> bool {
    // Two cases and the gap between them are quicker to test than to look up.
    let is_two_cases = intervals.len() == MIN_TABLE_INTERVALS && end - intervals[0].0 > MIN_TABLE_INTERVALS as i128;
    intervals.len() >= MIN_TABLE_INTERVALS
        && !is_two_cases
        && end - intervals[0].0 <= MAX_ENTRIES_PER_INTERVAL * intervals.len() as i128
}

struct Number<'n> {
    value: &'n Variable,
    primitive: Primitive,
}

impl Number<'_> {
    fn constant(&self, value: i128) -> Node {
        Node::integer(value, self.primitive)
    }

    fn offset_from(&self, start: i128) -> Node {
        if start == 0 { self.value.load() } else { self.value.load().binary(BinaryOp::Sub, self.constant(start)) }
    }

    fn index_from(&self, start: i128) -> Node {
        let narrow = Op::Conv { from: self.primitive, to: Primitive::I32, checked: false };
        if self.primitive.size() == 8 {
            self.offset_from(start).then(narrow, Type::I32)
        } else {
            self.offset_from(start)
        }
    }

    fn is_in(&self, start: i128, end: i128) -> Node {
        match end - start {
            1 => self.value.load().compare(Condition::Eq, self.constant(start)),
            count => self.offset_from(start).compare(Condition::LtUn, self.constant(count)),
        }
    }

    fn is_at_least(&self, bound: i128) -> Node {
        match (self.primitive.is_unsigned(), bound) {
            (true, 1) => self.value.load().compare(Condition::Ne, self.constant(0)),
            (true, _) => self.value.load().compare(Condition::GeUn, self.constant(bound)),
            (false, _) => self.value.load().compare(Condition::Ge, self.constant(bound)),
        }
    }
}
