//! Which references are live across which safepoints, and the frame word that each is kept in meanwhile.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::abi::SlowRequest;
use crate::analysis::Cfg;
use crate::ir::*;

pub struct Liveness {
    /// The kept values that each block needs on entry, its parameters aside.
    pub live_in: Vec<Vec<Value>>,
    /// The values that are live after each safepoint.
    pub across: FxHashMap<Value, Vec<Value>>,
    /// The word of each kept value: one that is live across some safepoint.
    pub words: FxHashMap<Value, u32>,
    pub word_count: u32,
}

pub fn is_safepoint(f: &Function, inst: Value) -> bool {
    match f[inst].op {
        Op::Call(id) => f[id].is_safepoint(),
        Op::Slow(request) => request != SlowRequest::Select,
        _ => false,
    }
}

fn is_tracked(f: &Function, value: Value) -> bool {
    let points_to_frame = matches!(f[value].op, Op::Address(_)) && f.is_floating(f[value].args[0]);
    f.ty(value).is_traced() && !f.is_floating(value) && !points_to_frame
}

impl Liveness {
    pub fn new(f: &Function, cfg: &Cfg) -> Self {
        let mut this = Self { live_in: live_in(f, cfg), across: FxHashMap::default(), words: FxHashMap::default(), word_count: 0 };
        let deaths: Vec<_> = cfg.order.iter().map(|&block| this.scan(f, block)).collect();
        let kept: FxHashSet<Value> = this.across.values().flatten().copied().collect();
        for (&block, deaths) in cfg.order.iter().zip(deaths) {
            this.live_in[block.index()].retain(|value| kept.contains(value));
            this.assign_words(f, block, &kept, deaths);
        }
        this
    }

    /// Walks a block backwards, noting what is live across its safepoints. Returns each value that dies in it with its
    /// last user, the last first.
    fn scan(&mut self, f: &Function, block: Block) -> Vec<(Value, Value)> {
        let onward = f[block].edges.iter().flat_map(|edge| self.live_in[edge.to.index()].iter().copied());
        let mut live: FxHashSet<Value> = onward.chain(f.edge_args(block).filter(|&arg| is_tracked(f, arg))).collect();
        let mut deaths = Vec::new();
        for inst in f.all_insts(block).rev() {
            live.remove(&inst);
            if is_safepoint(f, inst) {
                self.across.insert(inst, live.iter().copied().collect());
            }
            let args = f[inst].args.iter().filter(|&&arg| is_tracked(f, arg) && live.insert(arg));
            deaths.extend(args.map(|&arg| (arg, inst)));
        }
        deaths
    }

    /// In SSA, giving each value the lowest word that is free where it is defined needs the fewest words.
    fn assign_words(&mut self, f: &Function, block: Block, kept: &FxHashSet<Value>, mut deaths: Vec<(Value, Value)>) {
        let mut taken: FxHashSet<u32> = self.live_in[block.index()].iter().map(|value| self.words[value]).collect();
        for value in f[block].params.iter().copied().chain(f.all_insts(block)) {
            while let Some((dead, _)) = deaths.pop_if(|death| death.1 == value) {
                self.words.get(&dead).map(|word| taken.remove(word));
            }
            if kept.contains(&value) {
                let word = (0..).find(|&word| taken.insert(word)).unwrap_or_default();
                self.words.insert(value, word);
                self.word_count = self.word_count.max(word + 1);
            }
        }
    }
}

/// Follows each tracked value from its uses back to its definition.
fn live_in(f: &Function, cfg: &Cfg) -> Vec<Vec<Value>> {
    let homes = cfg.homes(f);
    let uses = cfg.order.iter().flat_map(|&block| f.uses(block).map(move |value| (value, block)));
    let mut uses: Vec<_> = uses.filter(|&(value, block)| is_tracked(f, value) && homes[value.index()] != block).collect();
    uses.sort_unstable();
    let (mut live_in, mut pending) = (vec![Vec::new(); f.blocks.len()], Vec::new());
    for (value, block) in uses {
        pending.push(block);
        while let Some(block) = pending.pop() {
            let list: &mut Vec<Value> = &mut live_in[block.index()];
            if block != homes[value.index()] && list.last() != Some(&value) {
                list.push(value);
                pending.extend(cfg.sources(block));
            }
        }
    }
    live_in
}
