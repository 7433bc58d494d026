//! How often each block runs for one run of the function, estimated from the probabilities of edges.

use super::{Cfg, Loops};
use crate::ir::*;

/// A block is cold if it runs this seldom for each turn of its loop, or each call.
const COLD: f64 = 0.002;
const MAX_TURNS: f64 = 1e7;

pub struct Frequencies {
    runs: Vec<f64>,
    turns: Vec<f64>,
    is_cold: Vec<bool>,
    is_doomed: Vec<bool>,
}

impl Frequencies {
    pub fn new(f: &Function, cfg: &Cfg, loops: &Loops) -> Self {
        let count = f.blocks.len();
        let (is_cold, is_doomed) = (vec![false; count], vec![false; count]);
        let mut this = Self { runs: vec![0.0; count], turns: vec![1.0; count], is_cold, is_doomed };
        for &block in cfg.order.iter().rev() {
            let edges = &f[block].edges[..if f.ends_in_call(block) { 1 } else { f[block].edges.len() }];
            this.is_doomed[block.index()] =
                f.exit_op(block) != Op::Return && edges.iter().all(|edge| this.is_doomed[edge.to.index()]);
        }
        for found in &loops.all {
            this.spread(f, cfg, &found.blocks);
            let back = cfg.predecessors[found.header.index()].iter().filter(|edge| loops.contains(found, edge.0));
            let returning: f64 = back.map(|&(from, index)| this.of_edge(f, from, index as usize)).sum();
            this.turns[found.header.index()] = 1.0 / (1.0 - returning).max(1.0 / MAX_TURNS);
        }
        this.spread(f, cfg, &cfg.order);
        for &block in &cfg.order[1..] {
            let outer = loops.around(block).map(|found| found.header).find(|&header| header != block).unwrap_or(ENTRY);
            let entries = this.of(block) / this.turns(block);
            this.is_cold[block.index()] = match loops.with_header(block) {
                // A loop may be where the time goes, however seldom it has been entered so far.
                Some(_) => entries == 0.0,
                None => this.is_cold(outer) || entries < COLD * this.of(outer),
            };
        }
        this
    }

    /// Finds the frequencies of some blocks, relative to the first.
    fn spread(&mut self, f: &Function, cfg: &Cfg, blocks: &[Block]) {
        self.runs[blocks[0].index()] = 1.0;
        for &block in &blocks[1..] {
            let forward = cfg.predecessors[block.index()].iter().filter(|edge| !cfg.retreats(edge.0, block));
            let entries: f64 = forward.map(|&(from, index)| self.of_edge(f, from, index as usize)).sum();
            self.runs[block.index()] = (entries * self.turns(block)).min(1e30);
        }
    }

    pub fn of(&self, block: Block) -> f64 {
        self.runs[block.index()]
    }

    pub fn of_edge(&self, f: &Function, from: Block, index: usize) -> f64 {
        self.of(from) * self.probability(f, from, index)
    }

    /// An edge's own probability, unless one side of a branch can only throw.
    pub fn probability(&self, f: &Function, from: Block, index: usize) -> f64 {
        let edges = &f[from].edges;
        let is_doomed = |index: usize| self.is_doomed(edges[index].to);
        match edges.len() == 2 && f.exit_op(from) == Op::Branch && is_doomed(0) != is_doomed(1) {
            true if is_doomed(index) => 0.0,
            true => 1.0,
            false => edges[index].probability.into(),
        }
    }

    /// How often a loop's header runs each time that the loop is entered.
    pub fn turns(&self, header: Block) -> f64 {
        self.turns[header.index()]
    }

    pub fn is_cold(&self, block: Block) -> bool {
        self.is_cold[block.index()]
    }

    /// Whether every path from a block throws. That is not known of a block that is newer than the analysis.
    pub fn is_doomed(&self, block: Block) -> bool {
        self.is_doomed.get(block.index()) == Some(&true)
    }
}
