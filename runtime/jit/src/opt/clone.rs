//! Copying blocks.
//!
//! A value with two definitions is no longer SSA, so before blocks are copied, each of their values that another block
//! uses is passed through a variable. Building SSA again then merges the copies wherever they meet.

use rustc_hash::FxHashMap;

use crate::analysis::Cfg;
use crate::ir::*;

pub type Renames = FxHashMap<Value, Value>;

/// Makes some blocks safe to copy.
pub fn isolate(f: &mut Function, cfg: &Cfg, blocks: impl IntoIterator<Item = Block>) {
    let (homes, mut is_isolated) = (cfg.homes(f), vec![false; f.blocks.len()]);
    blocks.into_iter().for_each(|block| is_isolated[block.index()] = true);
    let mut exported: Vec<Vec<(Value, Var)>> = vec![Vec::new(); f.blocks.len()];
    let mut vars: FxHashMap<Value, Var> = FxHashMap::default();
    for &block in &cfg.order {
        let mut reads = Vec::new();
        f.rewrite_uses(block, |f, value| {
            let home = homes[value.index()];
            if home == block || !is_isolated[home.index()] || f.is_floating(value) || f.ty(value) == Ty::None {
                return value;
            }
            let var = *vars.entry(value).or_insert_with(|| {
                let var = f.var_like(value);
                exported[home.index()].push((value, var));
                var
            });
            let read = f.create(f.inst(Op::Get(var), f.ty(value), &[]));
            reads.push(read);
            read
        });
        if !reads.is_empty() {
            f.at_start_of(block, |f| reads.into_iter().for_each(|read| f.append(read)));
        }
    }
    for &block in &cfg.order {
        f.cursor = block;
        exported[block.index()].iter().for_each(|&(value, var)| f.set(var, value));
    }
}

pub fn renamed(f: &Function, renames: &Renames, value: Value) -> Value {
    let value = f.resolve(value);
    renames.get(&value).copied().unwrap_or(value)
}

fn copy_of(f: &Function, renames: &Renames, inst: Value) -> Inst {
    Inst { args: f[inst].args.iter().map(|&arg| renamed(f, renames, arg)).collect(), ..f[inst].clone() }
}

/// Copies a block's instructions to the cursor, folding them. The caller has renamed its parameters.
pub fn copy_instructions(f: &mut Function, block: Block, renames: &mut Renames) {
    for index in 0..f[block].insts.len() {
        copy_instruction(f, f[block].insts[index], renames);
    }
}

pub fn copy_instruction(f: &mut Function, inst: Value, renames: &mut Renames) -> Value {
    let copy = f.add_inst(copy_of(f, renames, inst));
    renames.insert(inst, copy);
    copy
}

/// Copies a whole block to the cursor, with edges to where the original's lead.
pub fn copy_block(f: &mut Function, block: Block, renames: &mut Renames) {
    copy_instructions(f, block, renames);
    let (exit, mut edges) = (f.create(copy_of(f, renames, f[block].exit)), f[block].edges.clone());
    renames.insert(f[block].exit, exit);
    edges.iter_mut().flat_map(|edge| &mut edge.args).for_each(|arg| *arg = renamed(f, renames, *arg));
    let cursor = f.cursor;
    (f[cursor].exit, f[cursor].edges) = (exit, edges);
}

/// Gives an edge its own copy of the isolated block that it leads to.
pub fn duplicate_target(f: &mut Function, from: Block, index: usize) {
    let Edge { to, args, probability } = f[from].edges[index].clone();
    let mut renames = f[to].params.iter().copied().zip(args).collect();
    f.cursor = f.new_block();
    f[from].edges[index] = Edge::new(f.cursor, &[], probability);
    copy_block(f, to, &mut renames);
}

/// Copies isolated blocks, given in the function's order. Edges among them lead to the copies.
pub fn copy_region(f: &mut Function, blocks: &[Block]) -> FxHashMap<Block, Block> {
    let copies: FxHashMap<Block, Block> = blocks.iter().map(|&block| (block, f.new_block())).collect();
    let mut renames = Renames::default();
    for &block in blocks {
        let copy = copies[&block];
        for param in f[block].params.clone() {
            let twin = f.create(f[param].clone());
            f[copy].params.push(twin);
            renames.insert(param, twin);
        }
        f.cursor = copy;
        copy_block(f, block, &mut renames);
        f[copy].edges.iter_mut().for_each(|edge| edge.to = copies.get(&edge.to).copied().unwrap_or(edge.to));
    }
    copies
}

/// The blocks that a call leads to belong to it alone, so they are copied with it.
pub fn with_call_successors(f: &Function, cfg: &Cfg, blocks: &[Block]) -> Vec<Block> {
    let (mut region, mut next) = (blocks.to_vec(), 0);
    while let Some(&block) = region.get(next) {
        let successors = f[block].edges.iter().map(|edge| edge.to).filter(|_| f.ends_in_call(block));
        region.extend(successors.filter(|to| !blocks.contains(to)));
        next += 1;
    }
    region.sort_by_key(|&block| cfg.rank(block));
    region
}
