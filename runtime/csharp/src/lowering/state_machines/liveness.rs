//! Finds the variables that hold a value across a suspension. Only those need to be fields of the state machine.

use std::collections::BTreeMap;

use claret_il::{Metadata, MethodRef, Op, RefKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lowering::tree::{Kind, Label, Node, Variable};
use crate::source::Span;
use crate::symbols::Symbols;
use crate::syntax::with_stack;

/// A variable that is read after a suspension, with no assignment in between.
pub(super) struct Survivor {
    pub variable: Variable,
    /// The statement that reads it.
    pub read: Span,
}

/// Searching is quadratic at worst. After this many steps for each block, a variable that `is_storable` allows is
/// taken to survive without a search.
const STEPS_PER_BLOCK: usize = 256;

pub(super) fn survivors(symbols: &Symbols, body: &Node, is_storable: impl Fn(&Variable) -> bool) -> Vec<Survivor> {
    let mut graph = Graph {
        symbols,
        blocks: vec![Block::default()],
        current: 0,
        labels: FxHashMap::default(),
        handlers: Vec::new(),
        uses: BTreeMap::new(),
        line: Span::default(),
    };
    graph.node(body);
    let (mut visited, mut steps) = (vec![u32::MAX; graph.blocks.len()], 0);
    let survivor = |uses: &Uses| {
        let read = if steps > STEPS_PER_BLOCK * graph.blocks.len() && is_storable(&uses.variable) {
            uses.reads.first()?.1
        } else {
            graph.read_after_suspension(uses, &mut visited, &mut steps)?
        };
        Some(Survivor { variable: uses.variable.clone(), read })
    };
    graph.uses.values().filter_map(survivor).collect()
}

type BlockId = usize;

#[derive(Default)]
struct Block {
    predecessors: Vec<BlockId>,
    follows_suspension: bool,
}

struct Uses {
    variable: Variable,
    /// The blocks that read it before they assign it, and those that assign it.
    reads: Vec<(BlockId, Span)>,
    writes: FxHashSet<BlockId>,
}

struct Graph<'g> {
    symbols: &'g Symbols,
    blocks: Vec<Block>,
    current: BlockId,
    labels: FxHashMap<Label, BlockId>,
    /// Where an exception thrown here, or a jump from here, may run code next.
    handlers: Vec<BlockId>,
    uses: BTreeMap<u32, Uses>,
    line: Span,
}

impl Graph<'_> {
    /// Searches backwards from each read, as far as the assignments.
    fn read_after_suspension(&self, uses: &Uses, visited: &mut [u32], steps: &mut usize) -> Option<Span> {
        let mut pending: Vec<_> = uses.reads.iter().rev().copied().collect();
        while let Some((id, read)) = pending.pop() {
            if std::mem::replace(&mut visited[id], uses.variable.id) == uses.variable.id {
                continue;
            }
            *steps += 1;
            let block = &self.blocks[id];
            if block.follows_suspension {
                return Some(read);
            }
            let unassigning = block.predecessors.iter().filter(|earlier| !uses.writes.contains(earlier));
            pending.extend(unassigning.map(|&earlier| (earlier, read)));
        }
        None
    }

    fn new_block(&mut self) -> BlockId {
        self.blocks.push(Block::default());
        self.blocks.len() - 1
    }

    fn labelled(&mut self, label: Label) -> BlockId {
        let next = self.blocks.len();
        let id = *self.labels.entry(label).or_insert(next);
        if id == next { self.new_block() } else { id }
    }

    fn edge_to(&mut self, to: BlockId) {
        self.blocks[to].predecessors.push(self.current);
    }

    fn fall_into(&mut self, to: BlockId) {
        self.edge_to(to);
        self.current = to;
    }

    fn end_block(&mut self) {
        let next = self.new_block();
        self.fall_into(next);
    }

    /// An exception may come before any assignment, so handlers are entered from where each stretch of code starts.
    fn enter_handlers(&mut self) {
        for index in 0..self.handlers.len() {
            self.edge_to(self.handlers[index]);
        }
        self.end_block();
    }

    fn record(&mut self, variable: &Variable, is_write: bool) {
        let new = || Uses { variable: variable.clone(), reads: Vec::new(), writes: Default::default() };
        let uses = self.uses.entry(variable.id).or_insert_with(new);
        if is_write {
            uses.writes.insert(self.current);
        } else if !uses.writes.contains(&self.current) {
            uses.reads.push((self.current, self.line));
        }
    }

    fn nodes(&mut self, nodes: &[Node]) {
        nodes.iter().for_each(|node| with_stack(|| self.node(node)));
    }

    fn node(&mut self, node: &Node) {
        match &node.kind {
            Kind::Conditional => return self.conditional(&node.operands),
            Kind::TryCatch | Kind::TryFinally => return self.attempt(&node.operands),
            Kind::Op(Op::Call(method) | Op::CallVirt(method) | Op::NewObj(method)) => {
                return self.call(method, &node.operands);
            }
            Kind::Op(Op::CallConstrained(call)) => return self.call(&call.1, &node.operands),
            Kind::Scope(variables) => variables.iter().for_each(|variable| self.record(variable, true)),
            Kind::Catch { exception, .. } => self.record(exception, true),
            _ => {}
        }
        self.nodes(&node.operands);
        match &node.kind {
            Kind::Load(variable) | Kind::Address(variable) => self.record(variable, false),
            Kind::Store(variable) => self.record(variable, true),
            Kind::Label(label) => self.place(*label),
            Kind::Decision { when_true, when_false } => {
                [when_true, when_false].into_iter().for_each(|label| self.place(*label))
            }
            Kind::Goto(label) => self.jump(&[*label], false),
            Kind::Branch(_, label) => self.jump(&[*label], true),
            Kind::Table(labels) => self.jump(labels, true),
            Kind::Op(Op::Throw | Op::Rethrow) => self.jump(&[], false),
            Kind::Line(span) => self.line = *span,
            Kind::Yield => self.suspend(),
            Kind::Await(awaiter) => {
                self.suspend();
                self.record(awaiter, true);
            }
            _ => {}
        }
    }

    fn place(&mut self, label: Label) {
        let block = self.labelled(label);
        self.fall_into(block);
    }

    fn jump(&mut self, targets: &[Label], may_go_on: bool) {
        for &target in targets {
            let block = self.labelled(target);
            self.edge_to(block);
        }
        if may_go_on { self.end_block() } else { self.current = self.new_block() }
    }

    fn suspend(&mut self) {
        self.end_block();
        self.blocks[self.current].follows_suspension = true;
        self.enter_handlers();
    }

    /// An `out` argument is assigned, not read.
    fn call(&mut self, method: &MethodRef, operands: &[Node]) {
        let params = &self.symbols.method_def(method.id).params;
        let (receiver, arguments) = operands.split_at(operands.len() - params.len());
        self.nodes(receiver);
        let mut assigned = Vec::new();
        for (argument, param) in arguments.iter().zip(params) {
            match &argument.kind {
                Kind::Address(variable) if param.ref_kind == RefKind::Out => assigned.push(variable),
                _ => self.nodes(std::slice::from_ref(argument)),
            }
        }
        assigned.into_iter().for_each(|variable| self.record(variable, true));
    }

    fn conditional(&mut self, operands: &[Node]) {
        self.nodes(&operands[..1]);
        let (fork, join) = (self.current, self.new_block());
        for branch in operands[1..].chunks(1) {
            self.current = fork;
            self.end_block();
            self.nodes(branch);
            self.edge_to(join);
        }
        self.current = join;
    }

    /// A `finally` counts as a handler like any other. It never suspends, and leaving out what it assigns only keeps
    /// more alive.
    fn attempt(&mut self, operands: &[Node]) {
        let (body, handlers) = operands.split_at(1);
        let (entry, join) = (self.new_block(), self.new_block());
        self.handlers.push(entry);
        self.enter_handlers();
        self.nodes(body);
        self.handlers.pop();
        self.edge_to(join);
        for handler in handlers.chunks(1) {
            self.current = entry;
            self.end_block();
            self.nodes(handler);
            if matches!(handler[0].kind, Kind::Catch { .. }) {
                self.edge_to(join);
            }
        }
        self.current = join;
    }
}
