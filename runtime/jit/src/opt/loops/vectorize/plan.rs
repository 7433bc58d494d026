//! Recognises a loop that a kernel can stand for, and computes what the kernel needs before it and gives after it.

use claret_il::Condition;

use super::steps::{Input, Steps};
use super::turn::{Event, events};
use crate::analysis::{Cfg, Location};
use crate::ir::*;
use crate::opt::loops::Shape;
use crate::opt::loops::induction::{Counter, Induction};

pub struct Plan<'p> {
    pub shape: &'p Shape<'p>,
    pub kernel: Kernel,
    pub totals: Vec<Total>,
    /// The loads and stores, in order.
    pub accesses: Vec<Touch>,
    /// Whether the loop goes down through memory, and the kernel takes the same turns from last to first.
    pub is_reversed: bool,
    /// Whether the loop ends soon enough to need no poll.
    pub is_short: bool,
    counter: Counter,
    inputs: Vec<Input>,
}

pub struct Total {
    param: Value,
    pub first: Value,
    pub op: Binary,
    /// What each turn gives it, and whether that is subtracted.
    pub operands: Vec<(Value, bool)>,
}

/// A load or store of a stream.
pub struct Touch {
    pub inst: Value,
    pub location: Location,
    pub stream: usize,
}

impl<'p> Plan<'p> {
    pub fn new(f: &Function, cfg: &Cfg, shape: &'p Shape<'p>) -> Option<Self> {
        let counter = shape.counter(f, cfg, shape.header).filter(|counter| counts_by_one(f, counter))?;
        let (header, events) = (&f[shape.header], events(f, shape)?);
        let others = header.params.iter().enumerate().filter(|&(_, &param)| shape.induction(f, param).is_none());
        let totals = others.map(|(index, &param)| Total::new(f, shape, index, param)).collect::<Option<Vec<_>>>()?;
        let (accesses, streams) = find_streams(f, shape, &events)?;
        let goes_down = streams.iter().all(|stream| stream.stride == -i64::from(stream.size));
        let has_exit = events.iter().any(|event| matches!(event, Event::Exit(_)));
        let is_reversed =
            goes_down && !streams.is_empty() && !has_exit && totals.iter().all(|total| f.ty(total.first).is_integer());
        let (steps, inputs) = Steps::translate(f, shape, &events, &accesses, &totals, is_reversed)?;
        let kernel =
            Kernel { steps, streams, totals: totals.iter().map(|total| (total.op, f.ty(total.first))).collect() };
        let is_short = f.short_loops.contains(&shape.header);
        let is_usable = !kernel.steps.is_empty() && (is_short || !kernel.counts_turns());
        is_usable.then_some(Self { shape, kernel, totals, accesses, is_reversed, is_short, counter, inputs })
    }

    /// Whether turns can share a vector, if their accesses do not overlap.
    pub fn is_parallel(&self) -> bool {
        let is_dense = self.kernel.streams.iter().all(|stream| stream.stride == i64::from(stream.size));
        is_dense || self.is_reversed
    }

    /// How many turns there are. If that is not positive, it may leave by an edge instead.
    pub fn count(&self, f: &mut Function, skip: &Edge) -> Value {
        let Counter { variable, condition, limit, .. } = self.counter;
        let (low, high) = if condition == Condition::Lt { (variable.first, limit) } else { (limit, variable.first) };
        if !self.is_short {
            let is_empty = f.compare(Condition::Ge, low, high);
            f.leave_if(is_empty, skip.clone());
        }
        f.binary(Binary::Sub, high, low)
    }

    /// The loop's turn that the kernel starts with, when it does the first `done` of them.
    fn origin(&self, f: &mut Function, done: Value) -> Value {
        if self.is_reversed { f.binary_with(Binary::Add, done, -1) } else { f.i64(0) }
    }

    /// The lowest address of each stream, or for an ordered kernel the first.
    pub fn addresses(&self, f: &mut Function, done: Value) -> Vec<Value> {
        let (origin, mut addresses) = (self.origin(f, done), Vec::new());
        for &Touch { location, stream, .. } in &self.accesses {
            if stream == addresses.len() {
                let index = location.index.map(|index| self.value_on(f, index, origin));
                addresses.push(f.address(Place::Any, location.base, index, location.access.offset));
            }
        }
        addresses
    }

    pub fn inputs(&self, f: &mut Function, done: Value) -> Vec<Value> {
        let origin = self.origin(f, done);
        let make = |input: &Input| match *input {
            Input::Invariant(value) => value,
            Input::Low(value) => f.low_half(value),
            Input::ShiftCount(value, ty) => {
                let count = f.binary_with(Binary::And, value, i64::from(ty.bits() - 1));
                if ty == Ty::I64 { f.zero_extend(count) } else { count }
            }
            Input::Origin(param, ty) => {
                let value = self.value_on(f, param, origin);
                if ty == Ty::I32 { f.low_half(value) } else { value }
            }
        };
        self.inputs.iter().map(make).collect()
    }

    /// What an expression that has a stride is on some turn.
    fn value_on(&self, f: &mut Function, value: Value, turn: Value) -> Value {
        if let Some(Induction { first, step, .. }) = self.shape.induction(f, value) {
            let turn = if f.ty(value) == Ty::I32 { f.low_half(turn) } else { turn };
            let distance = f.binary(Binary::Mul, turn, step);
            return f.binary(Binary::Add, first, distance);
        }
        match f[value].op {
            Op::Binary(op) if !self.shape.is_invariant(value) => {
                let [left, right] = [0, 1].map(|side| self.value_on(f, f.arg(value, side), turn));
                f.binary(op, left, right)
            }
            _ => value,
        }
    }

    /// What every lane of each total starts from. A total of floats has only one.
    pub fn neutrals(&self, f: &mut Function) -> Vec<Value> {
        let neutral = |total: &Total| match total.op {
            _ if f.ty(total.first).is_float() => total.first,
            Binary::Add | Binary::Xor => f.constant(f.ty(total.first), 0),
            Binary::Mul => f.constant(f.ty(total.first), 1),
            _ => total.first,
        };
        self.totals.iter().map(neutral).collect()
    }

    /// Completes totals that started from their [`neutrals`](Self::neutrals).
    pub fn with_first_values(&self, f: &mut Function, parts: &[Value]) -> Vec<Value> {
        let complete = |(total, &part): (&Total, &Value)| match total.op {
            Binary::Add | Binary::Xor | Binary::Mul if f.ty(part).is_integer() => f.binary(total.op, total.first, part),
            _ => part,
        };
        self.totals.iter().zip(parts).map(complete).collect()
    }

    /// The header's parameters after some turns.
    pub fn state_after(&self, f: &mut Function, done: Value, totals: &[Value]) -> Values {
        let params = f[self.shape.header].params.clone();
        let value = |&param: &Value| match self.totals.iter().position(|total| total.param == param) {
            Some(index) => totals[index],
            None => self.value_on(f, param, done),
        };
        params.iter().map(value).collect()
    }
}

fn counts_by_one(f: &Function, counter: &Counter) -> bool {
    let is_unit = matches!(
        (counter.condition, f.constant_of(counter.variable.step)),
        (Condition::Lt, Some(1)) | (Condition::Gt, Some(-1))
    );
    is_unit && counter.offset == 0 && f.ty(counter.variable.param) == Ty::I64
}

impl Total {
    /// Follows a parameter through a chain of one operator to its next value. Nothing else may read the chain: the
    /// steps of a kernel cannot name a total, so translating such a reader fails.
    fn new(f: &Function, shape: &Shape, index: usize, param: Value) -> Option<Self> {
        let (next, mut operands) = (shape.next_value(f, index)?, Vec::new());
        let Op::Binary(last) = f[next].op else { return None };
        let is_integer = f.ty(param).is_integer();
        let op = if last == Binary::Sub && is_integer { Binary::Add } else { last };
        let is_known = matches!(op, Binary::Add | Binary::Sub | Binary::Mul | Binary::Min | Binary::Max)
            || matches!(op, Binary::And | Binary::Or | Binary::Xor);
        let is_chain = is_known && follow_chain(f, (next, param), op, &mut operands, 4);
        is_chain.then(|| Self { param, first: shape.first_value(f, index), op, operands })
    }
}

/// Collects the operands that lead from `start` to `end`, in the order that they are applied.
fn follow_chain(
    f: &Function,
    (end, start): (Value, Value),
    op: Binary,
    operands: &mut Vec<(Value, bool)>,
    depth: u32,
) -> bool {
    let is_subtracted = op == Binary::Add && f[end].op == Op::Binary(Binary::Sub) && f.ty(end).is_integer();
    if end == start || depth == 0 || !(is_subtracted || f[end].op == Op::Binary(op)) {
        return end == start;
    }
    let sides = if op.commutes() && !is_subtracted { 0..2 } else { 0..1 };
    sides.into_iter().any(|side| {
        let is_found = follow_chain(f, (f.arg(end, side), start), op, operands, depth - 1);
        operands.extend(is_found.then_some((f.arg(end, 1 - side), is_subtracted)));
        is_found
    })
}

fn find_streams(f: &Function, shape: &Shape, events: &[Event]) -> Option<(Vec<Touch>, Vec<Stream>)> {
    let (mut accesses, mut streams) = (Vec::<Touch>::new(), Vec::new());
    // The streams that every turn reaches. Any other may end where a test keeps the loop from going.
    let mut reached = Vec::new();
    for event in events {
        let &Event::Access(inst, test) = event else { continue };
        let location = Location::of(f, inst)?;
        let Location { access, base, index } = location;
        let is_number = access.mem.ty().is_integer() || matches!(access.mem, Mem::F32 | Mem::F64);
        if !is_number || access.place == Place::Volatile || !shape.is_invariant(base) {
            return None;
        }
        let stream =
            accesses.iter().find(|other| other.location.is_same(&location)).map_or(streams.len(), |same| same.stream);
        if stream == streams.len() {
            streams.push(Stream { size: access.mem.size(), stride: stride(f, shape, index?, 6)? });
        }
        match test {
            None => reached.push(stream),
            Some(_) if matches!(f[inst].op, Op::Load(_)) && !reached.contains(&stream) => return None,
            Some(_) => {}
        }
        accesses.push(Touch { inst, location, stream });
    }
    Some((accesses, streams))
}

/// What each turn adds to a 64-bit expression, if that is constant.
fn stride(f: &Function, shape: &Shape, value: Value, depth: u32) -> Option<i64> {
    if shape.is_invariant(value) {
        return Some(0);
    }
    if let Some(induction) = shape.induction(f, value) {
        return f.constant_of(induction.step);
    }
    let Op::Binary(op) = f[value].op else { return None };
    let (left, right) = (stride(f, shape, f.arg(value, 0), depth.checked_sub(1)?)?, f.arg(value, 1));
    match op {
        Binary::Add => left.checked_add(stride(f, shape, right, depth - 1)?),
        Binary::Sub => left.checked_sub(stride(f, shape, right, depth - 1)?),
        Binary::Mul => left.checked_mul(f.constant_of(right)?),
        Binary::Shl => left.checked_mul(1 << (f.constant_of(right)? & 63)),
        _ => None,
    }
}
