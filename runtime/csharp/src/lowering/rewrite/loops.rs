//! Loops. Arrays, strings and spans are walked by an index that the optimiser can prove to be in range.

use claret_il::{BinaryOp, Condition, Op, Type};

use super::{Rewriter, line};
use crate::bound::{Enumerator, ExprKind, ForEach, Loop};
use crate::lowering::tree::{Label, Node, Variable};

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn repeat(&mut self, repeat: &'a Loop) -> Node {
        let (top, exit) = (self.unit.label(), Label::from(repeat.break_label));
        let mut round = vec![self.statement(&repeat.body), Label::from(repeat.continue_label).place()];
        for step in &repeat.steps {
            round.extend([line(step.span), self.effect(step)]);
        }
        if let Some(condition) = &repeat.condition {
            let test = Node::sequence([line(condition.span), exit.goto_unless(self.value(condition))]);
            round.insert(if repeat.tests_first { 0 } else { round.len() }, test);
        }
        let round = Node::scope(self.variables(&repeat.locals), Node::sequence(round));
        Node::sequence([top.place(), round, top.goto(), exit.place()])
    }

    pub(super) fn for_each(&mut self, each: &'a ForEach) -> Node {
        let code = match &each.enumerator {
            Some(enumerator) => self.enumerate(each, enumerator),
            None => self.walk_by_index(each),
        };
        Node::sequence([code, Label::from(each.break_label).place()])
    }

    fn round(&mut self, each: &'a ForEach, set_element: Node) -> Node {
        let body = self.block(&each.body);
        Node::sequence([set_element, body, Label::from(each.continue_label).place(), line(each.source.span)])
    }

    fn enumerate(&mut self, each: &'a ForEach, enumerator: &'a Enumerator) -> Node {
        let start = self.declare(enumerator.local, &each.source);
        let top = self.unit.label();
        let test = Label::from(each.break_label).goto_unless(self.value(&enumerator.move_next));
        let set_element = self.declare(each.element, &enumerator.current);
        let mut code = Node::sequence([top.place(), test, self.round(each, set_element), top.goto()]);
        if let Some(dispose) = &enumerator.dispose {
            code = Node::try_finally(code, self.statement(dispose));
        }
        Node::sequence([start, code])
    }

    fn walk_by_index(&mut self, each: &'a ForEach) -> Node {
        let (mut code, variable) = (Vec::new(), self.variable(each.element));
        let (lengths, indices, element);
        if let ExprKind::InlineArraySpan(array) = &each.source.kind {
            // The array's address can be taken again after an `await`, where a span would be lost.
            let ty = &each.source.ty.args()[0];
            let (first, length) = self.inline_elements(array, ty);
            let (first, index) = (self.unit.hold(first, &mut code), self.unit.temporary(Type::I32));
            lengths = vec![Node::int(length as i32)];
            let address = self.library.intrinsic("Element", ty, [first.load(), index.load(), lengths[0].clone()]);
            element = if variable.is_reference() { address } else { address.dereferenced() };
            indices = vec![index];
        } else {
            let source = self.value(&each.source);
            let source = self.unit.hold(source, &mut code);
            lengths = self.lengths(&source, &mut code);
            indices = lengths.iter().map(|_| self.unit.temporary(Type::I32)).collect();
            element = self.element_at(&source, &indices, variable.is_reference());
        }
        let mut body = self.round(each, variable.store(element));
        for (index, length) in indices.iter().zip(lengths).rev() {
            let (top, exit) = (self.unit.label(), self.unit.label());
            body = Node::sequence([
                index.store(Node::int(0)),
                top.place(),
                exit.goto_unless(index.load().compare(Condition::Lt, length)),
                body,
                index.store(index.load().binary(BinaryOp::Add, Node::int(1))),
                top.goto(),
                exit.place(),
            ]);
        }
        body.after(code)
    }

    /// One for each dimension.
    fn lengths(&mut self, source: &Variable, effects: &mut Vec<Node>) -> Vec<Node> {
        match source.ty {
            Type::Array(_, 1) => vec![source.load().then(Op::LdLen, Type::I32)],
            Type::Array(_, rank) => {
                let lengths = (0..rank.into()).map(|dimension| {
                    let length = self.dimension(source.load(), dimension);
                    self.unit.keep(length, effects)
                });
                lengths.collect()
            }
            _ => vec![self.length_of(source)],
        }
    }

    /// Of a string or span.
    pub(super) fn length_of(&self, source: &Variable) -> Node {
        self.library.call_at(&self.scope, source.address(), self.library.method(&source.ty, "get_Length", &[]), [])
    }

    /// An element of an array, string or span, or its address.
    pub(super) fn element_at(&self, source: &Variable, indices: &[Variable], wants_address: bool) -> Node {
        let indices = indices.iter().map(Variable::load);
        let Type::Array(element, rank) = &source.ty else {
            return self.indexed(source, indices.collect(), wants_address);
        };
        let (element, operands) = ((**element).clone(), Vec::from_iter([source.load()].into_iter().chain(indices)));
        if wants_address {
            Node::op(Op::LdElemA(element.clone(), *rank), operands, element.by_ref())
        } else {
            Node::op(Op::LdElem(element.clone(), *rank), operands, element)
        }
    }

    /// An element of a string or span, or its address.
    pub(super) fn indexed(&self, source: &Variable, indices: Vec<Node>, wants_address: bool) -> Node {
        let element = self.library.call_at(&self.scope, source.address(), self.library.indexer(&source.ty), indices);
        if matches!(element.ty, Type::ByRef(_)) && !wants_address { element.dereferenced() } else { element }
    }
}
