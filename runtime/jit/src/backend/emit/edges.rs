//! Ending blocks and starting them: branches, and making each way into a block hold references as the block expects.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Emitter, Held, Holdings, clif_type};
use crate::LoadError;
use crate::analysis::Loop;

use crate::ir::*;

/// A value that a loop uses on fewer of its turns than this is loaded when it is needed.
const OFTEN: f64 = 0.1;

const LEAST_TURNS: f64 = 1.1;
/// An inner loop that has no more values than this in registers as it starts leaves them there. The rest are for its own.
const SPARE_REGISTERS: usize = 10;

/// A block's part in the translation.
#[derive(Default)]
pub struct Join {
    block: Option<clif::Block>,
    /// The edges that have reached it before its turn.
    arrivals: Vec<Arrival>,
    /// Once it is started: each kept value that it needs, whether as a parameter, and whether saved.
    expects: Option<Vec<(Value, bool, bool)>>,
}

/// An edge, in a block of its own that has no ending yet.
struct Arrival {
    from: Block,
    index: usize,
    open: clif::Block,
    held: Holdings,
}

impl Emitter<'_, '_> {
    pub(super) fn new_block(&mut self, is_cold: bool) -> clif::Block {
        let block = self.cursor.func.dfg.make_block();
        self.cursor.func.layout.append_block(block);
        if is_cold {
            self.cursor.func.layout.set_cold(block);
        }
        block
    }

    fn start_of(&mut self, block: Block) -> clif::Block {
        self.joins[block.index()].block.unwrap_or_else(|| {
            let created = self.new_block(self.frequencies.is_cold(block));
            *self.joins[block.index()].block.insert(created)
        })
    }

    pub(super) fn enter(&mut self, block: Block) {
        let (f, mut arrivals) = (self.f, std::mem::take(&mut self.joins[block.index()].arrivals));
        if self.is_continuation(block)
            && let Some(only) = arrivals.pop()
        {
            return self.resume(only);
        }
        let start = self.start_of(block);
        let weight = |arrival: &&Arrival| self.frequencies.of_edge(f, arrival.from, arrival.index);
        let usual = arrivals.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)));
        let has_back_edge = self.cfg.sources(block).any(|from| self.cfg.retreats(from, block));
        // The guards of a fast loop head a loop that hardly ever comes round.
        let found = self.loops.with_header(block).filter(|_| self.frequencies.turns(block) >= LEAST_TURNS);
        let is_detour =
            arrivals.iter().any(|arrival| self.liveness.is_detour(f, self.frequencies, arrival.from, block));
        let in_registers = if is_detour {
            Some(FxHashSet::default())
        } else {
            found.map(|found| self.wanted_in_registers(found, usual))
        };
        let mut held = Holdings::default();
        let params: Vec<_> = f[block]
            .params
            .iter()
            .map(|&param| self.cursor.func.dfg.append_block_param(start, clif_type(f.ty(param))))
            .collect();
        let mut expects = Vec::new();
        for (&value, usual) in
            self.liveness.live_in[block.index()].iter().filter_map(|value| Some((value, usual?.held[value])))
        {
            let is_in_register =
                in_registers.as_ref().map_or(usual.register.is_some(), |wanted| wanted.contains(&value));
            let is_shared =
                !has_back_edge && arrivals.iter().all(|arrival| arrival.held[&value].register == usual.register);
            let is_parameter = is_in_register && !is_shared;
            let register = match is_parameter {
                true => Some(self.cursor.func.dfg.append_block_param(start, clif_type(f.ty(value)))),
                false => usual.register.filter(|_| is_in_register),
            };
            let is_saved = usual.is_saved || !is_in_register || found.is_some_and(|found| !found.is_innermost);
            held.insert(value, Held { register, is_saved });
            expects.push((value, is_parameter, is_saved));
        }
        self.joins[block.index()].expects = Some(expects);
        arrivals.into_iter().for_each(|arrival| self.complete(arrival));
        self.held = held;
        self.cursor.goto_bottom(start);
        for (&param, value) in f[block].params.iter().zip(params) {
            let is_fixed = block == ENTRY && self.liveness.offsets[param.index()].is_some();
            let value = if is_fixed { self.detached(value) } else { value };
            self.define(param, value);
        }
    }

    /// Whether a block simply carries on from its one predecessor.
    fn is_continuation(&self, block: Block) -> bool {
        self.cfg.only_edge_to(block).is_some() && self.f[block].params.is_empty()
    }

    /// A loop that usually calls keeps nothing in registers; any other keeps what it usually uses, outside inner loops.
    /// If there is room, what merely passes through it stays where it is.
    fn wanted_in_registers(&self, found: &Loop, arrival: Option<&Arrival>) -> FxHashSet<Value> {
        let (f, turns) = (self.f, self.frequencies.of(found.header));
        let usual = || found.blocks.iter().copied().filter(|&block| self.frequencies.of(block) >= OFTEN * turns);
        let calling = usual().filter(|&block| f.all_insts(block).any(|inst| self.liveness.across.contains_key(&inst)));
        if calling.map(|block| self.frequencies.of(block)).sum::<f64>() > 0.5 * turns {
            return FxHashSet::default();
        }
        let own =
            usual().filter(|&block| self.loops.around(block).next().is_some_and(|inner| inner.header == found.header));
        let mut wanted: FxHashSet<Value> = own.flat_map(|block| f.uses(block)).collect();
        let is_unsaved = |value: &Value| arrival.is_some_and(|arrival| !arrival.held[value].is_saved);
        let resident = || {
            self.liveness.live_in[found.header.index()]
                .iter()
                .copied()
                .filter(|value| wanted.contains(value) || is_unsaved(value))
        };
        let count =
            resident().chain(f[found.header].params.iter().copied()).filter(|&value| !f.ty(value).is_float()).count();
        if found.is_innermost && count <= SPARE_REGISTERS {
            wanted = resident().collect();
        }
        wanted
    }

    /// Goes back to where an edge left off.
    fn resume(&mut self, arrival: Arrival) {
        let edge = &self.f[arrival.from].edges[arrival.index];
        self.cursor.goto_bottom(arrival.open);
        self.held = arrival.held;
        if self.liveness.is_detour(self.f, self.frequencies, arrival.from, edge.to) {
            self.liveness.live_in[edge.to.index()].iter().chain(&edge.args).for_each(|&value| self.put_away(value));
        }
    }

    fn complete(&mut self, arrival: Arrival) {
        let edge = &self.f[arrival.from].edges[arrival.index];
        self.resume(arrival);
        let mut args = self.values(&edge.args);
        let expects = self.joins[edge.to.index()].expects.take().unwrap_or_default();
        for &(value, is_parameter, is_saved) in &expects {
            if is_saved {
                self.save(value);
            }
            args.extend(is_parameter.then(|| self.value(value)));
        }
        self.joins[edge.to.index()].expects = Some(expects);
        let (start, args) = (self.start_of(edge.to), args.into_iter().map(BlockArg::Value).collect::<Vec<_>>());
        self.cursor.ins().jump(start, &args);
    }

    /// The block to branch to for each edge. Those that need code of their own are to be passed to [`Self::depart`].
    pub(super) fn edge_blocks(&mut self, from: Block) -> Vec<clif::Block> {
        let (f, frequencies) = (self.f, self.frequencies);
        let mut made: FxHashMap<(Block, &Values), clif::Block> = FxHashMap::default();
        let block_for = |edge| {
            let &Edge { to, ref args, probability } = edge;
            *made.entry((to, args)).or_insert_with(|| match self.needs_no_code(to) {
                true => self.start_of(to),
                false if self.is_continuation(to) => self.new_block(frequencies.is_cold(to)),
                false => self.new_block(probability == 0.0 || frequencies.is_cold(from) || frequencies.is_cold(to)),
            })
        };
        f[from].edges.iter().map(block_for).collect()
    }

    fn needs_no_code(&self, to: Block) -> bool {
        self.f[to].params.is_empty() && self.liveness.live_in[to.index()].is_empty() && !self.is_continuation(to)
    }

    pub(super) fn depart(&mut self, from: Block, index: usize, open: clif::Block) {
        let edge = &self.f[from].edges[index];
        if Some(open) == self.joins[edge.to.index()].block
            && self.needs_no_code(edge.to)
            && self.f.exit_op(from) != Op::Jump
        {
            return;
        }
        let needed = self.liveness.live_in[edge.to.index()].iter().chain(&edge.args);
        let held = needed.filter_map(|value| Some((*value, *self.held.get(value)?))).collect();
        let arrival = Arrival { from, index, open, held };
        if self.joins[edge.to.index()].expects.is_some() {
            let held = std::mem::take(&mut self.held);
            self.complete(arrival);
            self.held = held;
        } else {
            self.joins[edge.to.index()].arrivals.push(arrival);
        }
    }

    pub(super) fn leave(&mut self, block: Block) -> Result<(), LoadError> {
        let (f, exit) = (self.f, self.f[block].exit);
        let targets = match f[exit].op {
            Op::Jump => self.cursor.current_block().into_iter().collect(),
            _ => self.edge_blocks(block),
        };
        match f[exit].op {
            Op::Jump => {}
            Op::Call(id) => self.call(exit, id, Some((block, &targets)))?,
            Op::Branch => {
                // Cranelift lays blocks out in reverse postorder, which puts the second successor next.
                let inner = self.loops.around(block).next();
                let stays =
                    |side: usize| inner.is_some_and(|found| self.loops.contains(found, f[block].edges[side].to));
                let rank = |side: usize| (stays(side), self.frequencies.probability(f, block, side));
                let first = usize::from(rank(1) < rank(0));
                let test = self.condition(f[exit].args[0], first == 0);
                self.cursor.ins().brif(test, targets[first], &[], targets[1 - first], &[]);
            }
            Op::Switch => {
                let (index, dfg) = (self.value(f[exit].args[0]), &mut self.cursor.func.dfg);
                let mut cases: Vec<_> = targets.iter().map(|&target| dfg.block_call(target, &[])).collect();
                let other = cases.pop().ok_or_else(|| LoadError::invalid_program("A switch has no way out."))?;
                let table = self.cursor.func.create_jump_table(clif::JumpTableData::new(other, &cases));
                self.cursor.ins().br_table(index, table);
            }
            Op::Return => {
                let results = self.values(&f[exit].args);
                self.cursor.ins().return_(&results);
            }
            _ => {
                self.cursor.ins().trap(clif::TrapCode::unwrap_user(1));
            }
        }
        let mut seen = FxHashSet::default();
        for (index, open) in targets.into_iter().enumerate().filter(|&(_, open)| seen.insert(open)) {
            self.depart(block, index, open);
        }
        Ok(())
    }
}
