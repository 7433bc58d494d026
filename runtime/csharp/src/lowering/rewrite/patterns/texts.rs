//! Finds which of some constants a string or a span of characters is.
//!
//! The length comes first. Among many texts of one length, the characters that differ most narrow the choice to a few.
//! A short string is then compared in place, up to four characters at a time: that needs no call, and a test that
//! nearly always fails is one that the processor predicts.

use std::collections::BTreeMap;

use claret_il::{Condition, Constant, MethodRef, Primitive, Type, Utf16, core};
use rustc_hash::FxHashSet;

use super::dispatch::MAX_LINEAR_TESTS;
use super::intervals::domain;
use crate::bound::Expr;
use crate::lowering::rewrite::Rewriter;
use crate::lowering::rewrite::constants::string;
use crate::lowering::tree::{Label, Node, Variable};
use crate::syntax::with_stack;

/// A longer constant is compared by the library.
const MAX_INLINE_LENGTH: usize = 16;

/// The constants that are left, each with where it leads, and where any other value does.
pub(super) struct Texts<'t> {
    pub value: &'t Variable,
    pub cases: Vec<(&'t Utf16, Label)>,
    pub otherwise: Label,
}

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn match_text(&mut self, texts: Texts, code: &mut Vec<Node>) {
        if texts.value.ty == Type::STRING {
            code.push(texts.otherwise.goto_unless(texts.value.load().not_null()));
        }
        self.match_by(self.length_of(texts.value), |text| text.len() as i128, texts, code);
    }

    /// `value == "text"`, if the constant is short enough to be compared in place.
    pub(in crate::lowering::rewrite) fn equals_short_text(&mut self, value: &'a Expr, text: &Expr) -> Option<Node> {
        let Some(Constant::String(text)) = text.constant() else { return None };
        (text.len() <= MAX_INLINE_LENGTH).then(|| {
            let (value, mut effects) = (self.value(value), Vec::new());
            let value = self.unit.hold(value, &mut effects);
            let is_as_long = self.length_of(&value).compare(Condition::Eq, Node::int(text.len() as i32));
            value.load().not_null().and(is_as_long).and(self.has_units(&value, text)).after(effects)
        })
    }

    /// Splits the cases by a number that `key` computes from the value, and `key_of` from a case.
    fn match_by(&mut self, key: Node, key_of: impl Fn(&Utf16) -> i128, texts: Texts, code: &mut Vec<Node>) {
        let Texts { value, cases, otherwise } = texts;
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
        for (label, cases) in groups.into_values() {
            code.push(label.place());
            with_stack(|| self.match_same_length(Texts { value, cases, otherwise }, code));
        }
    }

    /// The value is known to have the one length of all the cases.
    fn match_same_length(&mut self, texts: Texts, code: &mut Vec<Node>) {
        let Texts { value, ref cases, otherwise } = texts;
        let length = cases[0].0.len();
        let is_inline = value.ty == Type::STRING && length <= MAX_INLINE_LENGTH;
        if cases.len() <= if is_inline { MAX_LINEAR_TESTS } else { 1 } {
            for (text, target) in cases {
                code.push(target.goto_if(if is_inline {
                    self.has_units(value, text)
                } else {
                    self.equals(value, text)
                }));
            }
            return code.push(otherwise.goto());
        }
        let variety = |&position: &usize| cases.iter().map(|(text, _)| text[position]).collect::<FxHashSet<_>>().len();
        let position = (0..length).rev().max_by_key(variety).expect("distinct texts are not empty");
        let character = self.indexed(value, vec![Node::int(position as i32)], false);
        self.match_by(character, |text| text[position].into(), texts, code);
    }

    fn equals(&self, value: &Variable, text: &Utf16) -> Node {
        let operands = [value.load(), string(text.clone())];
        if value.ty == Type::STRING {
            return self.library.call_static(&Type::STRING, "op_Equality", operands);
        }
        self.library.call_static(&self.library.compiler_service("TextPatterns", &[]), "Matches", operands)
    }

    /// Compares a string that is as long as `text`, in pieces of one width. The last may overlap the one before.
    fn has_units(&self, value: &Variable, text: &[u16]) -> Node {
        let (width, word) = match text.len() {
            0 => return Node::bool(true),
            1 => (1, Primitive::U16),
            2 | 3 => (2, Primitive::U32),
            _ => (4, Primitive::U64),
        };
        let starts = (0..text.len()).step_by(width).map(|start| start.min(text.len() - width));
        let tests = starts.map(|start| {
            let wanted = text[start..start + width].iter().rfold(0, |bits, unit| bits << 16 | i128::from(*unit));
            self.word_at(value, start, word).compare(Condition::Eq, Node::integer(wanted, word))
        });
        tests.reduce(Node::and).expect("a text that is not empty has a piece")
    }

    fn word_at(&self, text: &Variable, start: usize, word: Primitive) -> Node {
        let intrinsic = |name| self.library.named(&Type::plain(core::INTRINSIC), name, 1);
        let first = self.library.call(intrinsic("StringData"), [text.load()]);
        let unit = self.library.intrinsic("Add", &Type::CHAR, [first, Node::integer(start as i128, Primitive::ISize)]);
        let as_word = MethodRef { method_args: [Type::CHAR, word.ty()].into_iter().collect(), ..intrinsic("AsRef") };
        self.library.call(as_word, [unit]).dereferenced()
    }
}
