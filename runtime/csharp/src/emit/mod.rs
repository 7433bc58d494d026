//! Writes a lowered tree as IL.

mod generics;

use claret_il::{Body, BodyBuilder, Condition, Metadata, Op, Primitive};
use rustc_hash::FxHashMap;

use self::generics::Lifting;
use crate::lowering::tree::{Kind, Label, Node, Routine, Variable};
use crate::source::SourceFile;
use crate::symbols::Symbols;
use crate::syntax::with_stack;

/// With `debug`, the body says where its named variables are in scope.
pub fn emit(symbols: &Symbols, sources: &[SourceFile], routine: &Routine, debug: bool) -> Body {
    let arguments = routine.arguments.iter().zip(0..);
    let mut emitter = Emitter {
        sources,
        debug,
        lifting: Lifting::of(symbols.type_def(symbols.method_def(routine.method).owner), routine.lifted),
        builder: BodyBuilder::new(),
        slots: arguments.map(|(variable, index)| (variable.id, Slot::Argument(index))).collect(),
        labels: FxHashMap::default(),
        exit: None,
    };
    emitter.node(&routine.body);
    if let Some((label, result)) = emitter.exit {
        emitter.builder.place(label);
        if let Some(result) = result {
            emitter.builder.emit(Op::LdLoc(result));
        }
        emitter.builder.emit(Op::Ret);
    }
    emitter.builder.finish_forwarding_stores()
}

#[derive(Clone, Copy)]
enum Slot {
    Argument(u32),
    Local(u32),
}

struct Emitter<'a> {
    sources: &'a [SourceFile],
    debug: bool,
    lifting: Lifting,
    builder: BodyBuilder,
    slots: FxHashMap<u32, Slot>,
    labels: FxHashMap<Label, claret_il::Label>,
    /// Where a `return` inside a `try` goes, and the local that holds its value.
    exit: Option<(claret_il::Label, Option<u32>)>,
}

impl Emitter<'_> {
    fn node(&mut self, node: &Node) {
        with_stack(|| match (&node.kind, &node.operands[..]) {
            (Kind::Sequence, nodes) => self.nodes(nodes),
            (Kind::Scope(variables), nodes) => self.scope(variables, nodes),
            (Kind::Op(op), operands) => {
                self.nodes(operands);
                self.builder.emit(self.lifting.op(op));
            }
            (Kind::Load(variable), _) => self.access(variable, Op::LdArg, Op::LdLoc),
            (Kind::Address(variable), _) => self.access(variable, Op::LdArgA, Op::LdLocA),
            (Kind::Store(variable), value) => {
                self.nodes(value);
                self.access(variable, Op::StArg, Op::StLoc);
            }
            (Kind::Conditional, [condition, when_true, when_false]) => self.choose(condition, when_true, when_false),
            (Kind::Decision { .. }, _) => self.choose(node, &Node::bool(true), &Node::bool(false)),
            (Kind::Return, value) => self.leave_method(value.first()),
            (Kind::TryCatch | Kind::TryFinally, [body, handlers @ ..]) => {
                self.builder.begin_try();
                self.node(body);
                handlers.iter().for_each(|handler| self.handler(handler));
                self.builder.end_try();
            }
            (Kind::Line(span), _) => {
                if let Some(source) = self.sources.get(span.file.index()) {
                    self.builder.line(span.file.0, source.line(span.start));
                }
            }
            _ => self.jump(node),
        });
    }

    fn nodes(&mut self, nodes: &[Node]) {
        nodes.iter().for_each(|node| self.node(node));
    }

    fn scope(&mut self, variables: &[Variable], nodes: &[Node]) {
        let start = self.builder.offset();
        self.nodes(nodes);
        for variable in variables.iter().filter(|_| self.debug) {
            if let Some(&Slot::Local(index)) = self.slots.get(&variable.id) {
                self.builder.end_scope(index, start);
            }
        }
    }

    fn access(&mut self, variable: &Variable, of_argument: fn(u32) -> Op, of_local: fn(u32) -> Op) {
        let declare = || Slot::Local(self.builder.local(self.lifting.ty(&variable.ty)));
        let op = match *self.slots.entry(variable.id).or_insert_with(declare) {
            Slot::Argument(index) => of_argument(index),
            Slot::Local(index) => of_local(index),
        };
        self.builder.emit(op);
    }

    fn label(&mut self, label: Label) -> claret_il::Label {
        *self.labels.entry(label).or_insert_with(|| self.builder.label())
    }

    fn place(&mut self, label: Label) -> &mut BodyBuilder {
        let label = self.label(label);
        self.builder.place(label)
    }

    fn jump(&mut self, node: &Node) {
        match &node.kind {
            Kind::Label(label) => _ = self.place(*label),
            Kind::Goto(label) => {
                let label = self.label(*label);
                self.builder.branch(label);
            }
            Kind::Branch(sense, label) => {
                let label = self.label(*label);
                self.branch(&node.operands[0], *sense, label);
            }
            Kind::Table(labels) => {
                self.nodes(&node.operands);
                let labels: Vec<_> = labels.iter().map(|label| self.label(*label)).collect();
                self.builder.switch(labels);
            }
            other => unreachable!("an earlier pass removes {other:?}"),
        }
    }

    fn choose(&mut self, condition: &Node, when_true: &Node, when_false: &Node) {
        let (otherwise, end) = (self.builder.label(), self.builder.label());
        if matches!(when_true.kind, Kind::Sequence) && when_true.operands.is_empty() {
            self.branch(condition, true, end);
        } else {
            self.branch(condition, false, otherwise);
            self.node(when_true);
            self.builder.branch(end).place(otherwise);
        }
        self.node(when_false);
        self.builder.place(end);
    }

    /// Jumps if a condition has the value `sense`, without computing that value where it can.
    fn branch(&mut self, condition: &Node, sense: bool, to: claret_il::Label) {
        with_stack(|| match (&condition.kind, &condition.operands[..]) {
            (Kind::Op(Op::LdcI4(value)), _) => {
                if (*value != 0) == sense {
                    self.builder.branch(to);
                }
            }
            (Kind::Op(Op::Compare(test @ (Condition::Eq | Condition::Ne))), [left, right])
                if matches!(right.kind, Kind::Op(Op::LdcI4(0) | Op::LdNull)) =>
            {
                self.branch(left, sense == (*test == Condition::Ne), to);
            }
            (Kind::Op(Op::Compare(test)), operands) => {
                self.nodes(operands);
                let floats = operands[0].ty.primitive().is_some_and(Primitive::is_float);
                self.builder.branch_if(if sense { *test } else { test.negated(floats) }, to);
            }
            (Kind::Sequence, [effects @ .., last]) => {
                self.nodes(effects);
                self.branch(last, sense, to);
            }
            (Kind::Conditional, [first, when_true, when_false]) => {
                let (otherwise, end) = (self.builder.label(), self.builder.label());
                // The constant side of `&&` or `||` becomes a lone jump, which the builder threads away.
                let true_side_first = !matches!(when_true.kind, Kind::Op(Op::LdcI4(_)));
                let (near, far) = if true_side_first { (when_true, when_false) } else { (when_false, when_true) };
                self.branch(first, !true_side_first, otherwise);
                self.branch(near, sense, to);
                self.builder.branch(end).place(otherwise);
                self.branch(far, sense, to);
                self.builder.place(end);
            }
            (Kind::Decision { when_true, when_false }, code) => {
                self.nodes(code);
                let (taken, not_taken) = if sense { (when_true, when_false) } else { (when_false, when_true) };
                self.place(*taken).branch(to);
                self.place(*not_taken);
            }
            _ => {
                self.node(condition);
                if sense {
                    self.builder.branch_if_true(to)
                } else {
                    self.builder.branch_if_false(to)
                };
            }
        });
    }

    fn leave_method(&mut self, value: Option<&Node>) {
        if let Some(value) = value {
            self.node(value);
        }
        if !self.builder.is_in_try() {
            self.builder.emit(Op::Ret);
            return;
        }
        let (label, result) = *self.exit.get_or_insert_with(|| {
            (self.builder.label(), value.map(|value| self.builder.local(self.lifting.ty(&value.ty))))
        });
        if let Some(result) = result {
            self.builder.emit(Op::StLoc(result));
        }
        self.builder.branch(label);
    }

    fn handler(&mut self, handler: &Node) {
        let (Kind::Catch { class, exception }, [filter @ .., body]) = (&handler.kind, &handler.operands[..]) else {
            self.builder.begin_finally();
            return self.node(handler);
        };
        if filter.is_empty() {
            self.builder.begin_catch(self.lifting.ty(class));
        } else {
            self.builder.begin_filter();
            self.access(exception, Op::StArg, Op::StLoc);
            self.nodes(filter);
            self.builder.begin_filtered_catch();
        }
        self.access(exception, Op::StArg, Op::StLoc);
        self.node(body);
    }
}
