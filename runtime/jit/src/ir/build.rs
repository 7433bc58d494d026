//! Adding instructions and blocks to a function, at its cursor.

use claret_il::{Condition, Type};
use smallvec::{SmallVec, smallvec};

use super::*;

/// The probability of a slow path that rejoins.
pub const RARE: f32 = 0.0001;

impl Edge {
    pub fn new(to: Block, args: &[Value], probability: f32) -> Self {
        Self { to, args: Values::from_slice(args), probability }
    }
}

impl Function<'_> {
    pub fn inst(&self, op: Op, ty: Ty, args: &[Value]) -> Inst {
        let args = args.iter().map(|&arg| self.resolve(arg)).collect();
        Inst {
            op,
            ty,
            args,
            position: self.position,
            non_null: false,
            non_negative: false,
            class: None,
            disorder: None,
        }
    }

    /// Makes a value that is in no block yet.
    pub fn create(&mut self, inst: Inst) -> Value {
        self.insts.push(inst);
        Value(self.insts.len() as u32 - 1)
    }

    /// Adds an instruction, unless it folds to a value that exists.
    pub fn add(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        self.add_inst(self.inst(op, ty, args))
    }

    pub fn add_inst(&mut self, mut inst: Inst) -> Value {
        self.fold(&mut inst).unwrap_or_else(|| {
            let value = self.create(inst);
            self.append(value);
            value
        })
    }

    pub fn append(&mut self, value: Value) {
        let block = self.cursor;
        self[block].insts.push(value);
    }

    fn floating(&mut self, op: Op, ty: Ty) -> Value {
        if let Some(&value) = self.floating.get(&(op, ty)) {
            return value;
        }
        let value = self.create(Inst { non_null: op != Op::Const(0), ..self.inst(op, ty, &[]) });
        self.floating.insert((op, ty), value);
        value
    }

    pub fn constant(&mut self, ty: Ty, bits: i64) -> Value {
        self.floating(Op::Const(if ty.bits() == 32 { i64::from(bits as i32) } else { bits }), ty)
    }

    pub fn i32(&mut self, value: i32) -> Value {
        self.constant(Ty::I32, value.into())
    }

    pub fn i64(&mut self, value: i64) -> Value {
        self.constant(Ty::I64, value)
    }

    pub fn float(&mut self, ty: Ty, value: f64) -> Value {
        self.constant(ty, if ty == Ty::F32 { (value as f32).to_bits().into() } else { value.to_bits() as i64 })
    }

    /// A managed pointer to memory outside the heap.
    pub fn fixed_address(&mut self, address: usize) -> Value {
        self.constant(Ty::Ptr, address as i64)
    }

    pub fn new_slot(&mut self, size: u32, roots: Vec<(u32, Ty)>) -> Slot {
        self.slots.push(SlotData { size: size.next_multiple_of(8), roots, is_observed: false });
        Slot(self.slots.len() as u32 - 1)
    }

    pub fn slot_address(&mut self, slot: Slot) -> Value {
        self.floating(Op::SlotAddress(slot), Ty::Ptr)
    }

    pub fn new_var(&mut self, ty: Ty) -> Var {
        self.vars.push(VarData { ty, class: None, non_null: false });
        Var(self.vars.len() as u32 - 1)
    }

    /// A variable that will hold only this value, or copies of it.
    pub fn var_like(&mut self, value: Value) -> Var {
        let Inst { ty, class, non_null, .. } = self[value];
        self.vars.push(VarData { ty, class, non_null });
        Var(self.vars.len() as u32 - 1)
    }

    pub fn get(&mut self, var: Var) -> Value {
        let VarData { ty, class, non_null } = self[var];
        self.add_inst(Inst { class, non_null, ..self.inst(Op::Get(var), ty, &[]) })
    }

    pub fn set(&mut self, var: Var, value: Value) {
        self.add(Op::Set(var), Ty::None, &[value]);
    }

    pub fn new_class(&mut self, ty: Type, is_exact: bool) -> ClassId {
        self.classes.push(Class { ty, is_exact, length: None, entry: None });
        ClassId(self.classes.len() as u32 - 1)
    }

    pub fn binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        self.add(Op::Binary(op), self.ty(left), &[left, right])
    }

    pub fn binary_with(&mut self, op: Binary, left: Value, right: i64) -> Value {
        let is_shift = matches!(op, Binary::Shl | Binary::Shr | Binary::ShrU | Binary::RotateLeft);
        let right = self.constant(if is_shift { Ty::I32 } else { self.ty(left) }, right);
        self.binary(op, left, right)
    }

    pub fn unary(&mut self, op: Unary, value: Value) -> Value {
        self.add(Op::Unary(op), self.ty(value), &[value])
    }

    pub fn convert(&mut self, how: Convert, ty: Ty, value: Value) -> Value {
        self.add(Op::Convert(how), ty, &[value])
    }

    pub fn zero_extend(&mut self, value: Value) -> Value {
        if self.ty(value) == Ty::I32 { self.convert(Convert::ZeroExtend, Ty::I64, value) } else { value }
    }

    pub fn sign_extend(&mut self, value: Value) -> Value {
        if self.ty(value) == Ty::I32 { self.convert(Convert::SignExtend, Ty::I64, value) } else { value }
    }

    pub fn low_half(&mut self, value: Value) -> Value {
        if self.ty(value) == Ty::I64 { self.convert(Convert::Low, Ty::I32, value) } else { value }
    }

    /// What storing a value and loading it again would give.
    pub fn narrow(&mut self, mem: Mem, value: Value) -> Value {
        if mem.size() < 4 { self.convert(Convert::Narrow(mem), Ty::I32, value) } else { value }
    }

    /// What loading a value as `mem` would give, after storing it with the same size.
    pub fn reload(&mut self, mem: Mem, value: Value) -> Value {
        let bits = self.convert(Convert::Bits, mem.ty(), value);
        self.narrow(mem, bits)
    }

    pub fn compare(&mut self, condition: Condition, left: Value, right: Value) -> Value {
        self.add(Op::Compare(condition), Ty::I32, &[left, right])
    }

    pub fn compare_with(&mut self, condition: Condition, left: Value, right: i64) -> Value {
        let right = self.constant(self.ty(left), right);
        self.compare(condition, left, right)
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.add(Op::Select, self.ty(if_true), &[condition, if_true, if_false])
    }

    /// A managed pointer, from a base that is not null.
    pub fn address(&mut self, place: Place, base: Value, index: Option<Value>, offset: i32) -> Value {
        let args: Values = [base].into_iter().chain(index).collect();
        let op = Op::Address(Access { mem: Mem::U8, place, offset });
        self.add_inst(Inst { non_null: true, ..self.inst(op, Ty::Ptr, &args) })
    }

    pub fn load(&mut self, mem: Mem, place: Place, base: Value, offset: i32) -> Value {
        self.add(Op::Load(Access { mem, place, offset }), mem.ty(), &[base])
    }

    pub fn store(&mut self, mem: Mem, place: Place, base: Value, offset: i32, value: Value) {
        self.add(Op::Store(Access { mem, place, offset }), Ty::None, &[value, base]);
    }

    /// The address of a type's descriptor.
    pub fn descriptor(&mut self, type_id: Value) -> Value {
        let offset = self.zero_extend(type_id);
        self.binary_with(Binary::Add, offset, self.env.machine().types as i64)
    }

    /// Fills a slot with zeros.
    pub fn clear_slot(&mut self, slot: Slot) {
        let (base, size) = (self.slot_address(slot), self[slot].size as i32);
        for offset in (0..size).step_by(16) {
            let mem = if offset + 16 <= size { Mem::Vector(Lane::I64) } else { Mem::I64 };
            let zero = self.constant(mem.ty(), 0);
            self.store(mem, Place::Frame, base, offset, zero);
        }
    }

    /// Reads a word of the thread's context.
    pub fn load_context(&mut self, mem: Mem, offset: i32) -> Value {
        let context = self.add(Op::Context, Ty::I64, &[]);
        self.load(mem, Place::Volatile, context, offset)
    }

    pub fn new_block(&mut self) -> Block {
        let exit = self.create(self.inst(Op::Unreachable, Ty::None, &[]));
        self.blocks.push(BlockData { params: Values::new(), insts: Vec::new(), exit, edges: SmallVec::new() });
        Block(self.blocks.len() as u32 - 1)
    }

    pub fn add_param(&mut self, block: Block, ty: Ty) -> Value {
        let param = self.create(self.inst(Op::Param, ty, &[]));
        self[block].params.push(param);
        param
    }

    /// Ends the cursor's block, in place of any ending that it had.
    pub fn end(&mut self, op: Op, args: &[Value], edges: SmallVec<[Edge; 2]>) -> Value {
        let (block, exit) = (self.cursor, self.create(self.inst(op, Ty::None, args)));
        self[block].exit = exit;
        self[block].edges = edges;
        exit
    }

    pub fn jump(&mut self, to: Block, args: &[Value]) {
        self.end(Op::Jump, &[], smallvec![Edge::new(to, args, 1.0)]);
    }

    pub fn branch(&mut self, condition: Value, probability: f32, if_true: Block, if_false: Block) {
        let edges = smallvec![Edge::new(if_true, &[], probability), Edge::new(if_false, &[], 1.0 - probability)];
        self.end(Op::Branch, &[condition], edges);
    }

    /// Leaves by an edge if a condition holds, and moves the cursor to where it does not.
    pub fn leave_if(&mut self, condition: Value, edge: Edge) {
        let next = self.new_block();
        let stay = Edge::new(next, &[], 1.0 - edge.probability);
        self.end(Op::Branch, &[condition], smallvec![edge, stay]);
        self.cursor = next;
    }

    /// Builds `values = condition ? build() : values`.
    pub fn when(
        &mut self,
        condition: Value,
        probability: f32,
        values: &[Value],
        build: impl FnOnce(&mut Self) -> Values,
    ) -> Values {
        let (join, results) = self.open_side_path(condition, probability, values);
        let built = build(self);
        self.jump(join, &built);
        self.cursor = join;
        results
    }

    /// As [`Function::when`], for a slow path.
    pub fn rarely(&mut self, condition: Value, values: &[Value], build: impl FnOnce(&mut Self) -> Values) -> Values {
        self.when(condition, RARE, values, build)
    }

    /// Moves the cursor to a block that runs if a condition holds. Returns the block where that path must rejoin, and its
    /// parameters, which are `values` if the path is not taken.
    pub fn open_side_path(&mut self, condition: Value, probability: f32, values: &[Value]) -> (Block, Values) {
        let (side, join) = (self.new_block(), self.new_block());
        let results = values.iter().map(|&value| self.add_param(join, self.ty(value))).collect();
        let edges = smallvec![Edge::new(side, &[], probability), Edge::new(join, values, 1.0 - probability)];
        self.end(Op::Branch, &[condition], edges);
        self.cursor = side;
        (join, results)
    }

    /// Moves a block's instructions from an index on, and its ending, to a new block. The old one is left unended.
    pub fn split(&mut self, block: Block, at: usize) -> Block {
        let rest = self.new_block();
        self[rest].insts = self[block].insts.split_off(at);
        self.swap_endings(block, rest);
        rest
    }

    pub fn swap_endings(&mut self, one: Block, other: Block) {
        if let Ok([one, other]) = self.blocks.get_disjoint_mut([one.index(), other.index()]) {
            std::mem::swap(&mut one.exit, &mut other.exit);
            std::mem::swap(&mut one.edges, &mut other.edges);
        }
    }

    /// Puts a new block on an edge that is not a call's.
    pub fn split_edge(&mut self, from: Block, index: usize) -> Block {
        let middle = self.new_block();
        let probability = self[from].edges[index].probability;
        let edge = std::mem::replace(&mut self[from].edges[index], Edge::new(middle, &[], probability));
        self.cursor = middle;
        self.jump(edge.to, &edge.args);
        middle
    }

    /// Empties a block for a pass to fill again, and puts the cursor there.
    pub fn take_insts(&mut self, block: Block) -> Vec<Value> {
        self.cursor = block;
        let capacity = self[block].insts.len();
        std::mem::replace(&mut self[block].insts, Vec::with_capacity(capacity))
    }

    /// Adds instructions where a block starts, after those that must come first.
    pub fn at_start_of(&mut self, block: Block, build: impl FnOnce(&mut Self)) {
        let is_pinned = |inst: &&Value| matches!(self[**inst].op, Op::Caught(_) | Op::Token | Op::Result(_));
        let pinned = self[block].insts.iter().take_while(is_pinned).count();
        let rest = self[block].insts.split_off(pinned);
        let cursor = std::mem::replace(&mut self.cursor, block);
        build(self);
        self[block].insts.extend(rest);
        self.cursor = cursor;
    }
}
