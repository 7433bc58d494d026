//! Many-way jumps. Integers go by tables where they are dense, and by binary search elsewhere. Texts go by their
//! length, then by the characters that best tell them apart, and are compared once.

use std::collections::BTreeMap;

use claret_il::{BinaryOp, Condition, Op, Primitive, Type, Utf16};
use rustc_hash::FxHashSet;

use super::intervals::domain;
use crate::lowering::rewrite::Rewriter;
use crate::lowering::rewrite::constants::string;
use crate::lowering::tree::{Kind, Label, Node, Variable};
use crate::syntax::with_stack;

/// The fewest intervals that are worth a table, and the most entries that it may spend on each.
const MIN_TABLE_INTERVALS: usize = 3;
const MAX_ENTRIES_PER_INTERVAL: i128 = 8;

/// Up to this many values are tested one by one.
const MAX_LINEAR_TESTS: usize = 3;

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
        self.match_text(value, cases.collect(), otherwise, code);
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

    fn match_text(&mut self, value: &Variable, cases: Vec<(&Utf16, Label)>, otherwise: Label, code: &mut Vec<Node>) {
        if cases.len() <= MAX_LINEAR_TESTS {
            return self.compare_each(value, cases, otherwise, code);
        }
        if value.ty == Type::STRING {
            code.push(otherwise.goto_unless(value.load().not_null()));
        }
        self.match_by(self.length_of(value), |text| text.len() as i128, value, cases, otherwise, code);
    }

    fn compare_each(&mut self, value: &Variable, cases: Vec<(&Utf16, Label)>, otherwise: Label, code: &mut Vec<Node>) {
        for (text, target) in cases {
            let operands = [value.load(), string(text.clone())];
            code.push(target.goto_if(if value.ty == Type::STRING {
                self.library.call_static(&Type::STRING, "op_Equality", operands)
            } else {
                self.library.call_static(&self.library.compiler_service("TextPatterns", &[]), "Matches", operands)
            }));
        }
        code.push(otherwise.goto());
    }

    /// The value is known to have the one length of all the cases.
    fn match_same_length(
        &mut self,
        value: &Variable,
        cases: Vec<(&Utf16, Label)>,
        otherwise: Label,
        code: &mut Vec<Node>,
    ) {
        if cases.len() == 1 {
            return self.compare_each(value, cases, otherwise, code);
        }
        let variety = |&position: &usize| cases.iter().map(|(text, _)| text[position]).collect::<FxHashSet<_>>().len();
        let position = (0..cases[0].0.len()).rev().max_by_key(variety).expect("distinct texts are not empty");
        let character = self.indexed(value, vec![Node::int(position as i32)], false);
        self.match_by(character, |text| text[position].into(), value, cases, otherwise, code);
    }

    /// Splits the cases by a number that `key` computes from the value, and `key_of` from a case.
    fn match_by(
        &mut self,
        key: Node,
        key_of: impl Fn(&Utf16) -> i128,
        value: &Variable,
        cases: Vec<(&Utf16, Label)>,
        otherwise: Label,
        code: &mut Vec<Node>,
    ) {
        let mut groups = BTreeMap::new();
        for case in cases {
            groups.entry(key_of(case.0)).or_insert_with(|| (self.unit.label(), Vec::new())).1.push(case);
        }
        let mut intervals = BTreeMap::from([(domain(Primitive::I32).start, otherwise)]);
        for (&key, (label, _)) in &groups {
            intervals.extend([(key, *label), (key + 1, otherwise)]);
        }
        let key = self.unit.hold(key.typed(Type::I32), code);
        self.dispatch(&key, &Vec::from_iter(intervals), &[], code);
        for (label, group) in groups.into_values() {
            code.push(label.place());
            with_stack(|| self.match_same_length(value, group, otherwise, code));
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
