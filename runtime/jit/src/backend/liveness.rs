//! Which values must at some point be in the frame, and the word that each is kept in.
//!
//! A reference must be, across a safepoint. In optimised code so must any value across a call, or on the way into rare
//! code: Cranelift's allocator does not know which code is rare, and would let that code decide where values live.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::abi::SlowRequest;
use crate::analysis::{Cfg, Frequencies};
use crate::ir::*;

pub struct Liveness {
    /// The kept values that each block needs on entry, its parameters aside.
    pub live_in: Vec<Vec<Value>>,
    /// The values that each call or safepoint leaves only in the frame.
    pub across: FxHashMap<Value, Vec<Value>>,
    /// The offset of each kept value.
    pub offsets: Vec<Option<u32>>,
    pub size: u32,
    /// Whether each kept value is best saved where it is defined, once for all paths.
    pub is_usually_saved: Vec<bool>,
    /// Whether each value is needed beyond the block that defines it.
    pub leaves_block: Vec<bool>,
    keeps_numbers: bool,
}

fn is_safepoint(f: &Function, inst: Value) -> bool {
    match f[inst].op {
        Op::Call(id) => f[id].is_safepoint(),
        Op::Slow(request) => request != SlowRequest::Select,
        _ => false,
    }
}

impl Liveness {
    pub fn new(f: &Function, cfg: &Cfg, frequencies: &Frequencies) -> Self {
        let (live_in, across, offsets) = (Vec::new(), FxHashMap::default(), vec![None; f.insts.len()]);
        let mut this = Self {
            live_in,
            across,
            offsets,
            size: 0,
            is_usually_saved: Vec::new(),
            leaves_block: vec![false; f.insts.len()],
            keeps_numbers: f.mode == crate::Mode::Optimized,
        };
        let homes = cfg.homes(f);
        this.find_live_in(f, cfg, &homes);
        let deaths: Vec<_> = cfg.order.iter().map(|&block| this.scan(f, block)).collect();
        let mut is_kept = vec![false; f.insts.len()];
        let mut saves = vec![0.0; f.insts.len()];
        for (inst, value) in this.across.iter().flat_map(|(inst, values)| values.iter().map(move |value| (inst, value)))
        {
            is_kept[value.index()] = true;
            saves[value.index()] += frequencies.of(homes[inst.index()]);
        }
        this.is_usually_saved =
            saves.iter().zip(&homes).map(|(&saves, &home)| saves > 0.6 * frequencies.of(home)).collect();
        for &block in &cfg.order {
            for edge in f[block].edges.iter().filter(|edge| this.is_detour(f, frequencies, block, edge.to)) {
                let leaving = this.live_in[edge.to.index()].iter().chain(&edge.args);
                leaving.for_each(|&value| is_kept[value.index()] = this.is_tracked(f, value));
            }
        }
        for (&block, deaths) in cfg.order.iter().zip(deaths) {
            this.live_in[block.index()].retain(|value| is_kept[value.index()]);
            this.assign_words(f, block, &is_kept, deaths);
        }
        this
    }

    fn is_tracked(&self, f: &Function, value: Value) -> bool {
        !f.is_floating(value) && if self.keeps_numbers { f.ty(value) != Ty::None } else { f.ty(value).is_traced() }
    }

    /// Whether an edge leads from usual code into rare code that does more than a few instructions.
    pub fn is_detour(&self, f: &Function, frequencies: &Frequencies, from: Block, to: Block) -> bool {
        let comes_straight_back = || {
            f.exit_op(to) == Op::Jump
                && !frequencies.is_cold(f[to].edges[0].to)
                && f[to].insts.iter().all(|&inst| f.call_of(inst).is_none())
        };
        self.keeps_numbers && !frequencies.is_cold(from) && frequencies.is_cold(to) && !comes_straight_back()
    }

    /// Follows each tracked value from its uses back to its definition.
    fn find_live_in(&mut self, f: &Function, cfg: &Cfg, homes: &[Block]) {
        let uses = cfg.order.iter().flat_map(|&block| f.uses(block).map(move |value| (value, block)));
        let is_foreign = |&(value, block): &(Value, Block)| homes[value.index()] != block && self.is_tracked(f, value);
        let mut uses: Vec<_> = uses.filter(is_foreign).collect();
        uses.sort_unstable();
        let passed = cfg.order.iter().flat_map(|&block| f.edge_args(block));
        uses.iter().map(|found| found.0).chain(passed).for_each(|value| self.leaves_block[value.index()] = true);
        self.live_in = vec![Vec::new(); f.blocks.len()];
        let mut pending = Vec::new();
        for (value, block) in uses {
            pending.push(block);
            while let Some(block) = pending.pop() {
                let list = &mut self.live_in[block.index()];
                if block != homes[value.index()] && list.last() != Some(&value) {
                    list.push(value);
                    pending.extend(cfg.sources(block));
                }
            }
        }
    }

    /// Walks a block backwards, noting what is live across its calls. Returns each value that dies in it with its last
    /// user, the last first.
    fn scan(&mut self, f: &Function, block: Block) -> Vec<(Value, Value)> {
        let onward = f[block].edges.iter().flat_map(|edge| self.live_in[edge.to.index()].iter().copied());
        let mut live: FxHashSet<Value> =
            onward.chain(f.edge_args(block).filter(|&arg| self.is_tracked(f, arg))).collect();
        let mut deaths = Vec::new();
        for inst in f.all_insts(block).rev() {
            live.remove(&inst);
            let takes_registers = self.keeps_numbers && f.call_of(inst).is_some();
            if takes_registers || is_safepoint(f, inst) {
                let displaced = live.iter().copied().filter(|&value| takes_registers || f.ty(value).is_traced());
                self.across.insert(inst, displaced.collect());
            }
            let args = f[inst].args.iter().filter(|&&arg| self.is_tracked(f, arg) && live.insert(arg));
            deaths.extend(args.map(|&arg| (arg, inst)));
        }
        deaths
    }

    /// In SSA, giving each value the lowest words that are free where it is defined needs the fewest.
    fn assign_words(&mut self, f: &Function, block: Block, is_kept: &[bool], mut deaths: Vec<(Value, Value)>) {
        let words = |value: Value, start: u32| (start..start + f.ty(value).mem().size()).step_by(8);
        let placed = |offsets: &[Option<u32>], value: Value| {
            offsets[value.index()].into_iter().flat_map(move |start| words(value, start))
        };
        let mut taken: Option<FxHashSet<u32>> = None;
        let mut dead = Vec::new();
        for value in f[block].params.iter().copied().chain(f.all_insts(block)) {
            dead.extend(std::iter::from_fn(|| deaths.pop_if(|death| death.1 == value)).map(|death| death.0));
            if !is_kept[value.index()] {
                continue;
            }
            let arrived = || self.live_in[block.index()].iter().flat_map(|&live| placed(&self.offsets, live)).collect();
            let taken = taken.get_or_insert_with(arrived);
            for word in dead.drain(..).flat_map(|dead| placed(&self.offsets, dead)) {
                taken.remove(&word);
            }
            let is_free = |start: &u32| words(value, *start).all(|word| !taken.contains(&word));
            let start = (0..).step_by(8).find(is_free).unwrap_or_default();
            taken.extend(words(value, start));
            self.offsets[value.index()] = Some(start);
            self.size = self.size.max(start + f.ty(value).mem().size().next_multiple_of(8));
        }
    }
}
