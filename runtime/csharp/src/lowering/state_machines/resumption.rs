//! Numbers the suspensions of a body, and jumps back to each.
//!
//! IL enters a `try` only at its start, so each one that holds suspensions starts with a jump table of its own. The
//! state is read once into a local, which is negative while the body runs; that is how a `finally` block tells that
//! control is really leaving.

use claret_il::{BinaryOp, Condition, Type};

use super::{Machine, RUNNING};
use crate::lowering::Unit;
use crate::lowering::tree::{Kind, Label, Node, Variable};
use crate::syntax::with_stack;

/// What a state machine does at one suspension.
pub(super) struct Suspension {
    /// Runs before the state is recorded.
    pub prepare: Node,
    /// Runs after that, and leaves `MoveNext`.
    pub leave: Node,
    pub resume: Node,
}

pub(super) struct Resumption<'r, 'a> {
    unit: &'r mut Unit<'a>,
    machine: &'r Machine,
    suspend: &'r mut dyn FnMut(&mut Unit<'a>, Node) -> Suspension,
    state: Variable,
    /// For each state from 1, where to go from the innermost open `try`, or from the start of the body.
    entries: Vec<Label>,
}

impl<'r, 'a> Resumption<'r, 'a> {
    /// Makes a body resumable. It starts in state 0; `finished` runs in its place in a negative state.
    pub fn convert(
        unit: &'r mut Unit<'a>,
        machine: &'r Machine,
        mut body: Node,
        finished: Option<Node>,
        suspend: &'r mut dyn FnMut(&mut Unit<'a>, Node) -> Suspension,
    ) -> Node {
        let state = unit.temporary(Type::I32);
        let mut this = Self { unit, machine, suspend, state: state.clone(), entries: Vec::new() };
        this.node(&mut body);
        let mut code = vec![state.store(machine.get(&machine.state, &Type::I32)), this.jump_table(0)];
        code.extend(
            finished.map(|finished| Node::only_if(state.load().compare(Condition::Lt, Node::int(0)), finished)),
        );
        code.push(this.set_state(RUNNING));
        body.after(code)
    }

    fn set_state(&self, state: i32) -> Node {
        Node::sequence([self.state.store(Node::int(state)), self.machine.set(&self.machine.state, Node::int(state))])
    }

    fn jump_table(&self, first: usize) -> Node {
        if self.entries.len() == first {
            return Node::nothing();
        }
        let index = self.state.load().binary(BinaryOp::Sub, Node::int(first as i32 + 1));
        Node::statement(Kind::Table(self.entries[first..].to_vec()), [index])
    }

    fn node(&mut self, node: &mut Node) {
        let first = self.entries.len();
        node.operands.iter_mut().for_each(|operand| with_stack(|| self.node(operand)));
        match node.kind {
            Kind::Await(_) | Kind::Yield => {
                let Suspension { prepare, leave, resume } = (self.suspend)(self.unit, node.take());
                let entry = self.unit.label();
                self.entries.push(entry);
                let record = self.set_state(self.entries.len() as i32);
                *node = Node::sequence([prepare, record, leave, entry.place(), self.set_state(RUNNING), resume]);
            }
            Kind::TryCatch | Kind::TryFinally if self.entries.len() > first => {
                node.operands[0] = Node::sequence([self.jump_table(first), node.operands[0].take()]);
                if let Kind::TryFinally = node.kind {
                    let is_running = self.state.load().compare(Condition::Lt, Node::int(0));
                    node.operands[1] = Node::only_if(is_running, node.operands[1].take());
                }
                let entry = self.unit.label();
                self.entries[first..].fill(entry);
                *node = Node::sequence([entry.place(), node.take()]);
            }
            _ => {}
        }
    }
}
