//! Translates expanded SSA to Cranelift's form, and keeps references where the collector can find them.
//!
//! Cranelift knows nothing of references, nor of which code is rare. A value that [`Liveness`] says to keep has a word in
//! the frame: it is saved there at most once, and loaded again only when it is next needed. Where paths meet, the most
//! frequent one decides what is in a register and what is saved, so a rare path pays for its own calls.

mod arithmetic;
mod calls;
mod edges;
mod memory;

use std::sync::Arc;

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use cranelift_codegen::isa::{CallConv, TargetIsa};
use rustc_hash::FxHashMap;

use super::liveness::Liveness;
use crate::analysis::{Cfg, Frequencies, Loops};
use crate::ir::*;
use crate::{CallTarget, LoadError};

/// Source locations mark the hottest inner loop, and number the safepoints. Cranelift keeps them relative to the first
/// that it is given, which is this one.
const UNMARKED: u32 = 0;
pub const HOT_LOOP: u32 = 1;
pub const FIRST_SAFEPOINT: u32 = 2;

/// What the tables of the compiled code are made from.
#[derive(Default)]
pub struct Notes {
    pub safepoints: Vec<SafepointNote>,
    pub slots: FxHashMap<Slot, clif::StackSlot>,
    /// By the index of an external function's name.
    pub targets: Vec<CallTarget>,
    pub kernels: Vec<Arc<KernelCode>>,
}

pub struct SafepointNote {
    pub position: u32,
    pub further_handlers: Vec<u16>,
    pub roots: Vec<(clif::StackSlot, u32, Ty)>,
}

/// Where a kept value is. It is always in at least one of the two places.
#[derive(Clone, Copy)]
struct Held {
    register: Option<clif::Value>,
    is_saved: bool,
}

type Holdings = FxHashMap<Value, Held>;

struct Emitter<'a, 'e> {
    f: &'a Function<'e>,
    cfg: &'a Cfg,
    loops: &'a Loops,
    frequencies: &'a Frequencies,
    liveness: &'a Liveness,
    isa: &'a dyn TargetIsa,
    cursor: FuncCursor<'a>,
    values: Vec<Option<clif::Value>>,
    /// The operands of each comparison, which is made afresh wherever it is used.
    comparisons: FxHashMap<Value, (claret_il::Condition, [clif::Value; 2])>,
    /// The result that a test for overflow computed anyway, and its block.
    checked: FxHashMap<(Binary, clif::Value, clif::Value), (clif::Value, Block)>,
    /// The block being translated.
    block: Block,
    results: FxHashMap<Value, calls::Results>,
    held: Holdings,
    joins: Vec<edges::Join>,
    saved_words: clif::StackSlot,
    native_buffer: clif::StackSlot,
    functions: FxHashMap<CallTarget, clif::FuncRef>,
    notes: Notes,
}

fn clif_type(ty: Ty) -> clif::Type {
    match ty {
        Ty::None | Ty::I32 => types::I32,
        Ty::I64 | Ty::Ref | Ty::Ptr => types::I64,
        Ty::F32 => types::F32,
        Ty::F64 => types::F64,
        Ty::Vector(Lane::I8) => types::I8X16,
        Ty::Vector(Lane::I16) => types::I16X8,
        Ty::Vector(Lane::I32) => types::I32X4,
        Ty::Vector(Lane::I64) => types::I64X2,
        Ty::Vector(Lane::F32) => types::F32X4,
        Ty::Vector(Lane::F64) => types::F64X2,
    }
}

fn signature(convention: CallConv, params: impl Iterator<Item = Ty>, results: &[Ty]) -> clif::Signature {
    let mut signature = clif::Signature::new(convention);
    signature.params.extend(params.map(|ty| clif::AbiParam::new(clif_type(ty))));
    signature.returns.extend(results.iter().map(|&ty| clif::AbiParam::new(clif_type(ty))));
    signature
}

fn stack_slot(func: &mut clif::Function, size: u32) -> clif::StackSlot {
    func.create_sized_stack_slot(clif::StackSlotData::new(clif::StackSlotKind::ExplicitSlot, size, 3))
}

pub fn emit(f: &Function, isa: &dyn TargetIsa, func: &mut clif::Function) -> Result<Notes, LoadError> {
    let cfg = &Cfg::new(f);
    let loops = &Loops::new(f, cfg);
    let frequencies = &Frequencies::new(f, cfg, loops);
    let liveness = &Liveness::new(f, cfg, frequencies);
    func.signature = signature(CallConv::Tail, f[ENTRY].params.iter().map(|&param| f.ty(param)), &f.results);
    func.params.ensure_base_srcloc(clif::SourceLoc::new(UNMARKED));
    let mut emitter = Emitter {
        f,
        cfg,
        loops,
        frequencies,
        liveness,
        isa,
        values: vec![None; f.insts.len()],
        comparisons: FxHashMap::default(),
        checked: FxHashMap::default(),
        block: ENTRY,
        results: FxHashMap::default(),
        held: Holdings::default(),
        joins: f.blocks.iter().map(|_| edges::Join::default()).collect(),
        saved_words: stack_slot(func, liveness.size),
        native_buffer: stack_slot(func, 0),
        functions: FxHashMap::default(),
        notes: Notes::default(),
        cursor: FuncCursor::new(func),
    };
    let inner_loops = loops.all.iter().filter(|found| found.is_innermost);
    let hottest = inner_loops.max_by(|a, b| frequencies.of(a.header).total_cmp(&frequencies.of(b.header)));
    for &block in &cfg.order {
        let is_hottest = hottest.is_some_and(|found| loops.contains(found, block)) && !frequencies.is_cold(block);
        emitter.cursor.set_srcloc(clif::SourceLoc::new(if is_hottest { HOT_LOOP } else { UNMARKED }));
        emitter.block = block;
        emitter.enter(block);
        if block == ENTRY {
            emitter.create_slots();
        }
        f[block].insts.iter().try_for_each(|&inst| emitter.instruction(inst))?;
        emitter.leave(block)?;
    }
    Ok(emitter.notes)
}

impl Emitter<'_, '_> {
    /// Makes the slots that are still used, and clears their roots.
    fn create_slots(&mut self) {
        let f = self.f;
        let used = self.cfg.order.iter().flat_map(|&block| f.uses(block));
        let used = used.filter_map(|value| if let Op::SlotAddress(slot) = f[value].op { Some(slot) } else { None });
        for slot in used.chain((0..f.slots.len() as u32).map(Slot).filter(|&slot| f[slot].is_observed)) {
            if !self.notes.slots.contains_key(&slot) {
                let created = stack_slot(self.cursor.func, f[slot].size);
                self.notes.slots.insert(slot, created);
                for &(offset, _) in &f[slot].roots {
                    let null = self.cursor.ins().iconst(types::I64, 0);
                    self.cursor.ins().stack_store(types::I64, null, created, offset as i32);
                }
            }
        }
    }

    fn instruction(&mut self, inst: Value) -> Result<(), LoadError> {
        let result = match self.f[inst].op {
            Op::Call(id) => return self.call(inst, id, None),
            Op::Slow(request) => {
                self.slow_call(inst, request);
                None
            }
            Op::Result(index) => {
                let result = self.result(inst, index);
                Some(if self.liveness.leaves_block[inst.index()] { self.detached(result) } else { result })
            }
            Op::Caught(_) | Op::Token => {
                let pad = self.cursor.current_block().map_or(&[][..], |block| self.cursor.func.dfg.block_params(block));
                pad.get(usize::from(self.f[inst].op == Op::Token)).copied()
            }
            Op::Context => Some(self.cursor.ins().get_pinned_reg(types::I64)),
            Op::StackPointer => Some(self.cursor.ins().get_stack_pointer(types::I64)),
            Op::KeepAlive | Op::Alias => None,
            Op::Address(_) | Op::Load(_) | Op::Store(_) | Op::Atomic(..) | Op::Fence => self.memory(inst),
            Op::Compare(condition) if self.f.ty(inst) == Ty::I32 => {
                let operands = [0, 1].map(|index| self.value(self.f[inst].args[index]));
                self.comparisons.insert(inst, (condition, operands));
                self.liveness.offsets[inst.index()].map(|_| self.flag(inst))
            }
            _ => Some(self.arithmetic(inst)?),
        };
        result.into_iter().for_each(|result| self.define(inst, result));
        Ok(())
    }

    fn define(&mut self, value: Value, result: clif::Value) {
        if self.liveness.offsets[value.index()].is_some() {
            self.held.insert(value, Held { register: Some(result), is_saved: false });
            if self.liveness.is_usually_saved[value.index()] {
                self.save(value);
            }
        } else {
            self.values[value.index()] = Some(result);
        }
    }

    /// A value in a register, here.
    fn value(&mut self, value: Value) -> clif::Value {
        match (self.values[value.index()], self.liveness.offsets[value.index()], self.f[value].op) {
            (Some(known), ..) => known,
            (_, Some(offset), _) => self.held[&value].register.unwrap_or_else(|| {
                let ty = clif_type(self.f.ty(value));
                let loaded = self.cursor.ins().stack_load(types::I64, ty, self.saved_words, offset as i32);
                self.held.insert(value, Held { register: Some(loaded), is_saved: true });
                loaded
            }),
            (.., Op::Const(bits)) => self.constant(self.f.ty(value), bits),
            (.., Op::SlotAddress(slot)) => self.cursor.ins().stack_addr(types::I64, self.notes.slots[&slot], 0),
            _ => self.flag(value),
        }
    }

    fn values(&mut self, values: &[Value]) -> Vec<clif::Value> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// A copy of an integer that the register allocator takes for another value. It gives up on a value that instructions
    /// want in several particular registers, and then moves it at every use; so those get copies.
    fn detached(&mut self, value: clif::Value) -> clif::Value {
        match self.cursor.func.dfg.value_type(value) {
            _ if self.f.mode != crate::Mode::Optimized => value,
            types::I64 => self.cursor.ins().iadd_imm_s(value, 0),
            types::I32 => {
                let wide = self.cursor.ins().uextend(types::I64, value);
                self.cursor.ins().ireduce(types::I32, wide)
            }
            _ => value,
        }
    }

    /// A value for an instruction that wants it in a particular register.
    fn fixed_operand(&mut self, value: Value) -> clif::Value {
        let register = self.value(value);
        let made_in =
            self.cursor.func.dfg.value_def(register).inst().and_then(|inst| self.cursor.func.layout.inst_block(inst));
        if made_in == self.cursor.current_block() { register } else { self.detached(register) }
    }

    fn save(&mut self, value: Value) {
        if let Some(offset) = self.liveness.offsets[value.index()]
            && let Held { register: Some(register), is_saved: false } = self.held[&value]
        {
            self.cursor.ins().stack_store(types::I64, register, self.saved_words, offset as i32);
            self.held.insert(value, Held { register: Some(register), is_saved: true });
        }
    }

    /// Leaves a value only in the frame.
    fn put_away(&mut self, value: Value) {
        self.save(value);
        self.held.entry(value).and_modify(|held| held.register = None);
    }

    /// Puts away what must outlast a call.
    fn save_across(&mut self, inst: Value) -> SafepointNote {
        let live = self.liveness.across.get(&inst).map_or(&[][..], Vec::as_slice);
        live.iter().for_each(|&value| self.put_away(value));
        let traced = live.iter().filter(|&&value| self.f.ty(value).is_traced());
        let roots = traced
            .filter_map(|&value| Some((self.saved_words, self.liveness.offsets[value.index()]?, self.f.ty(value))));
        let further_handlers = self.f.call_of(inst).map(|call| call.further_handlers.clone()).unwrap_or_default();
        SafepointNote { further_handlers, position: self.f[inst].position, roots: roots.collect() }
    }
}
