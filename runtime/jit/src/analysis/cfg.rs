//! The order of blocks, their predecessors and their dominators.

use claret_il::Condition;
use smallvec::SmallVec;

use crate::ir::*;

const UNREACHED: u32 = u32::MAX;

pub struct Cfg {
    /// The blocks that the entry reaches, in reverse postorder.
    pub order: Vec<Block>,
    /// For each block, the edges that lead to it: a block, and an index among that block's edges.
    pub predecessors: Vec<SmallVec<[(Block, u32); 2]>>,
    rank: Vec<u32>,
    dominator: Vec<Block>,
    /// The numbers of a block and its descendants in a walk of the dominator tree.
    subtree: Vec<(u32, u32)>,
}

impl Cfg {
    pub fn new(f: &Function) -> Self {
        let mut cfg = Self::without_dominators(f);
        cfg.find_dominators();
        cfg
    }

    pub fn without_dominators(f: &Function) -> Self {
        let mut rank = vec![UNREACHED; f.blocks.len()];
        let mut order = Vec::with_capacity(f.blocks.len());
        let mut path = vec![(ENTRY, 0)];
        rank[0] = 0;
        while let Some((block, next)) = path.last_mut() {
            let Some(edge) = f[*block].edges.iter().rev().nth(*next) else {
                order.push(*block);
                path.pop();
                continue;
            };
            *next += 1;
            if std::mem::replace(&mut rank[edge.to.index()], 0) == UNREACHED {
                path.push((edge.to, 0));
            }
        }
        order.reverse();
        let mut predecessors: Vec<SmallVec<_>> = f.blocks.iter().map(|_| SmallVec::new()).collect();
        for (position, &block) in (0..).zip(&order) {
            rank[block.index()] = position;
            for (index, edge) in (0..).zip(&f[block].edges) {
                predecessors[edge.to.index()].push((block, index));
            }
        }
        Self { order, predecessors, rank, dominator: Vec::new(), subtree: Vec::new() }
    }

    /// Cooper, Harvey and Kennedy's iteration. Later predecessors go first, so that a long run of branches to one block
    /// climbs the tree once.
    fn find_dominators(&mut self) {
        let unknown = Block(UNREACHED);
        self.dominator = vec![unknown; self.rank.len()];
        self.dominator[0] = ENTRY;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for position in 1..self.order.len() {
                let block = self.order[position];
                let known = self.sources(block).rev().filter(|from| self.dominator[from.index()] != unknown);
                let common = known.reduce(|a, b| self.common_dominator(a, b)).unwrap_or(ENTRY);
                changed |= std::mem::replace(&mut self.dominator[block.index()], common) != common;
            }
        }
        let mut sizes = vec![1; self.rank.len()];
        for &block in self.order[1..].iter().rev() {
            sizes[self.dominator(block).index()] += sizes[block.index()];
        }
        // The second number counts up as children take their places.
        self.subtree = vec![(0, 1); self.rank.len()];
        for &block in &self.order[1..] {
            let parent = &mut self.subtree[self.dominator[block.index()].index()].1;
            let start = std::mem::replace(parent, *parent + sizes[block.index()]);
            self.subtree[block.index()] = (start, start + 1);
        }
    }

    fn common_dominator(&self, mut a: Block, mut b: Block) -> Block {
        while a != b {
            if self.rank(a) > self.rank(b) { a = self.dominator(a) } else { b = self.dominator(b) }
        }
        a
    }

    /// A block's place in `order`.
    pub fn rank(&self, block: Block) -> u32 {
        self.rank[block.index()]
    }

    pub fn sources(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> + '_ {
        self.predecessors[block.index()].iter().map(|&(from, _)| from)
    }

    /// Whether an edge goes back in the order. Every cycle has such an edge.
    pub fn retreats(&self, from: Block, to: Block) -> bool {
        self.rank(to) <= self.rank(from)
    }

    pub fn only_edge_to(&self, block: Block) -> Option<(Block, usize)> {
        match self.predecessors[block.index()][..] {
            [(from, index)] => Some((from, index as usize)),
            _ => None,
        }
    }

    /// The value that was branched on to reach a block, and whether it was nonzero.
    pub fn entry_condition(&self, f: &Function, block: Block) -> Option<(Value, bool)> {
        let (from, index) = self.only_edge_to(block)?;
        (f.exit_op(from) == Op::Branch).then(|| (f.arg(f[from].exit, 0), index == 0))
    }

    /// The comparison of integers or addresses that is true on reaching a block.
    pub fn entry_relation(&self, f: &Function, block: Block) -> Option<(Condition, Value, Value)> {
        let (test, holds) = self.entry_condition(f, block)?;
        let Op::Compare(condition) = f[test].op else { return None };
        let (left, right) = (f.arg(test, 0), f.arg(test, 1));
        (!f.ty(left).is_float()).then(|| (if holds { condition } else { condition.negated(false) }, left, right))
    }

    /// The immediate dominator.
    pub fn dominator(&self, block: Block) -> Block {
        self.dominator[block.index()]
    }

    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let (start, end) = self.subtree[above.index()];
        (start..end).contains(&self.subtree[below.index()].0)
    }

    /// The blocks in an order where those that a block dominates come straight after it.
    pub fn dominator_order(&self) -> Vec<Block> {
        let mut blocks = self.order.clone();
        for &block in &self.order {
            blocks[self.subtree[block.index()].0 as usize] = block;
        }
        blocks
    }

    /// The block that defines each value; the entry for those in no block.
    pub fn homes(&self, f: &Function) -> Vec<Block> {
        let mut homes = vec![ENTRY; f.insts.len()];
        for &block in &self.order {
            for value in f[block].params.iter().copied().chain(f.all_insts(block)) {
                homes[value.index()] = block;
            }
        }
        homes
    }
}
