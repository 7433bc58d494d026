//! The SSA form that every pass works on.
//!
//! An instruction and its one result share a [`Value`]. Blocks take parameters in place of phi nodes. Every check that
//! can throw is an ordinary branch to a block that calls the thrower, so passes need to understand only branches.

mod build;
mod call;
mod evaluate;
mod fold;
mod kernel;
mod op;
mod print;
mod vector;
mod verify;

use std::ops::{Index, IndexMut};

pub use build::RARE;
pub use call::*;
use claret_il::{MethodRef, Type};
pub use evaluate::compare as holds;
pub use kernel::*;
pub use op::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::vectors::VectorSet;
use crate::{Entry, Env, LoadError, Mode, Position};

pub struct Function<'e> {
    pub env: &'e dyn Env,
    /// Which way into the first of `methods` this is.
    pub entry: Entry,
    pub mode: Mode,
    pub vectors: VectorSet,
    pub insts: Vec<Inst>,
    /// The first is the entry, which no edge leads to. Blocks that nothing reaches stay, and are ignored.
    pub blocks: Vec<BlockData>,
    pub slots: Vec<SlotData>,
    pub vars: Vec<VarData>,
    pub calls: Vec<Call>,
    pub classes: Vec<Class>,
    pub handlers: Vec<Handler>,
    pub positions: Vec<Position>,
    pub methods: Vec<MethodRef>,
    pub results: SmallVec<[Ty; 2]>,
    /// The block that new instructions go to the end of.
    pub cursor: Block,
    /// The position that new instructions get.
    pub position: u32,
    /// The headers of loops that end soon enough to need no poll.
    pub short_loops: Vec<Block>,
    /// Why the function cannot be used, if that came to light where it could not be returned.
    pub failure: Option<LoadError>,
    floating: FxHashMap<(Op, Ty), Value>,
}

macro_rules! entities {
    ($($name:ident => $list:ident: $data:ty),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$name> for Function<'_> {
            type Output = $data;

            #[inline]
            fn index(&self, id: $name) -> &$data {
                &self.$list[id.index()]
            }
        }

        impl IndexMut<$name> for Function<'_> {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut $data {
                &mut self.$list[id.index()]
            }
        }
    )*};
}

entities! {
    Value => insts: Inst,
    Block => blocks: BlockData,
    Slot => slots: SlotData,
    Var => vars: VarData,
    CallId => calls: Call,
    ClassId => classes: Class
}

pub type Values = SmallVec<[Value; 4]>;

pub const ENTRY: Block = Block(0);

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub ty: Ty,
    pub args: Values,
    pub position: u32,
    /// What holds of the result wherever it is used.
    pub non_null: bool,
    pub non_negative: bool,
    pub class: Option<ClassId>,
    /// For a branch, how [irregular](crate::Profile::disorder) it has been.
    pub disorder: Option<f32>,
}

#[derive(Clone, Debug)]
pub struct BlockData {
    pub params: Values,
    pub insts: Vec<Value>,
    /// The instruction that ends the block. It is not among `insts`.
    pub exit: Value,
    pub edges: SmallVec<[Edge; 2]>,
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub to: Block,
    pub args: Values,
    /// The share of the block's runs that leave by this edge.
    pub probability: f32,
}

/// Memory in the frame, aligned to 8 bytes.
#[derive(Clone, Debug)]
pub struct SlotData {
    pub size: u32,
    /// Its references and managed pointers, which are roots for as long as the frame lives.
    pub roots: Vec<(u32, Ty)>,
    /// Something reads it that the instructions do not show: a filter, or the rules of debug mode.
    pub is_observed: bool,
}

#[derive(Clone, Debug)]
pub struct VarData {
    pub ty: Ty,
    pub class: Option<ClassId>,
    pub non_null: bool,
}

/// What is known of an object, if the reference to it is not null.
#[derive(Clone, Debug)]
pub struct Class {
    pub ty: Type,
    pub is_exact: bool,
    pub length: Option<u32>,
    /// The entry cell of a delegate.
    pub entry: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum Handler {
    Catch(u32),
    Filter { clause: u32, record: Slot },
    Finally,
}

impl<'e> Function<'e> {
    pub fn new(env: &'e dyn Env, entry: Entry, mode: Mode) -> Self {
        let mut function = Self {
            env,
            entry,
            mode,
            vectors: VectorSet::default(),
            insts: Vec::with_capacity(128),
            blocks: Vec::with_capacity(16),
            slots: Vec::new(),
            vars: Vec::new(),
            calls: Vec::new(),
            classes: Vec::new(),
            handlers: Vec::new(),
            positions: Vec::new(),
            methods: Vec::new(),
            results: SmallVec::new(),
            cursor: ENTRY,
            position: 0,
            short_loops: Vec::new(),
            failure: None,
            floating: FxHashMap::default(),
        };
        function.new_block();
        function
    }

    /// Fails if there is no point in more work on the function.
    pub fn check(&self) -> Result<(), LoadError> {
        let abandoned =
            || self.env.is_abandoned().then(|| LoadError::invalid_program("The compilation was abandoned."));
        self.failure.clone().or_else(abandoned).map_or(Ok(()), Err)
    }

    pub fn ty(&self, value: Value) -> Ty {
        self[value].ty
    }

    /// What a value has been replaced by.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while matches!(self[value].op, Op::Alias) {
            value = self[value].args[0];
        }
        value
    }

    pub fn arg(&self, value: Value, index: usize) -> Value {
        self.resolve(self[value].args[index])
    }

    /// Makes every use of a value mean another, once arguments are resolved.
    pub fn replace(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        if old != new {
            self[old].op = Op::Alias;
            self[old].args = Values::from_slice(&[new]);
        }
    }

    #[inline]
    pub fn resolve_args(&mut self, value: Value) {
        for index in 0..self[value].args.len() {
            self[value].args[index] = self.arg(value, index);
        }
    }

    /// Rewrites every use in a block, those of its edges included.
    pub fn rewrite_uses(&mut self, block: Block, mut rewrite: impl FnMut(&mut Self, Value) -> Value) {
        let count = self[block].insts.len();
        for index in 0..=count {
            let inst = if index < count { self[block].insts[index] } else { self[block].exit };
            for arg in 0..self[inst].args.len() {
                let old = self[inst].args[arg];
                self[inst].args[arg] = rewrite(self, old);
            }
        }
        for edge in 0..self[block].edges.len() {
            for arg in 0..self[block].edges[edge].args.len() {
                let old = self[block].edges[edge].args[arg];
                self[block].edges[edge].args[arg] = rewrite(self, old);
            }
        }
    }

    /// The instructions of a block, its exit last.
    pub fn all_insts(&self, block: Block) -> impl DoubleEndedIterator<Item = Value> + '_ {
        self[block].insts.iter().copied().chain([self[block].exit])
    }

    /// The values that a block passes along its edges.
    pub fn edge_args(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self[block].edges.iter().flat_map(|edge| edge.args.iter().copied())
    }

    /// Every use in a block, those of its edges included.
    pub fn uses(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self.all_insts(block).flat_map(|inst| self[inst].args.iter().copied()).chain(self.edge_args(block))
    }

    pub fn exit_op(&self, block: Block) -> Op {
        self[self[block].exit].op
    }

    /// Whether a block ends in a call with handlers.
    pub fn ends_in_call(&self, block: Block) -> bool {
        matches!(self.exit_op(block), Op::Call(_))
    }

    pub fn constant_of(&self, value: Value) -> Option<i64> {
        match self[value].op {
            Op::Const(bits) => Some(bits),
            _ => None,
        }
    }

    /// Whether a value belongs to no block, and so is known everywhere.
    pub fn is_floating(&self, value: Value) -> bool {
        matches!(self[value].op, Op::Const(_) | Op::SlotAddress(_))
    }

    /// The operands of a value that is this operation.
    pub fn as_binary(&self, value: Value, wanted: Binary) -> Option<(Value, Value)> {
        (self[value].op == Op::Binary(wanted)).then(|| (self.arg(value, 0), self.arg(value, 1)))
    }

    /// The operands of a value that is this operation with a constant on its right.
    pub fn with_constant(&self, value: Value, wanted: Binary) -> Option<(Value, i64)> {
        let (left, right) = self.as_binary(value, wanted)?;
        Some((left, self.constant_of(right)?))
    }

    pub fn call_of(&self, value: Value) -> Option<&Call> {
        match self[value].op {
            Op::Call(id) => Some(&self[id]),
            _ => None,
        }
    }

    pub fn class_of(&self, value: Value) -> Option<&Class> {
        self[value].class.map(|id| &self[id])
    }

    /// Whether an instruction may write memory other than by being a store.
    pub fn clobbers_memory(&self, value: Value) -> bool {
        match self[value].op {
            Op::Call(id) => self[id].writes_memory(),
            Op::Atomic(..) | Op::Fence | Op::Slow(crate::abi::SlowRequest::InitializeType) => true,
            op => op.memory().is_some_and(|(access, _)| access.place == Place::Volatile),
        }
    }
}
