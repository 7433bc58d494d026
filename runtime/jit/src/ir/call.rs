//! Calls: what they call, how one is added with its landing pads, and how one is taken out to be replaced.

use std::sync::Arc;

use claret_il::{MethodRef, Type};
use smallvec::{SmallVec, smallvec};

use super::*;
use crate::{Entry, Native};

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    pub results: SmallVec<[Ty; 2]>,
    /// Whether the callee could keep a managed pointer that it is given, in its result or in a ref struct.
    pub may_capture: bool,
    /// Set once the inliner has turned this call down for good, or has guarded it.
    pub is_settled: bool,
    /// Whether this is how a `finally` ends for an exception.
    pub resumes_unwinding: bool,
    /// The `catch` handlers beyond the first `finally`. They can take an exception, but it reaches them from that
    /// `finally`, so they need no landing pad here.
    pub further_handlers: Vec<u16>,
}

#[derive(Clone, Debug)]
pub enum Callee {
    Method(MethodRef, Entry),
    /// The call's last argument is not passed: it is the receiver's type id.
    Virtual(MethodRef, Receivers),
    /// The call's last argument is not passed: it is the address of an entry cell.
    Cell(Receivers),
    /// A C function. Any context and data are among the arguments.
    Leaf {
        function: usize,
        writes_memory: bool,
    },
    Kernel(Arc<KernelCode>),
    /// Gives where each argument, then each result, lies in the buffer.
    Native(Native, Vec<(u32, Mem)>),
}

/// The type ids or cells that the profile saw at a call, each with its share, most frequent first.
pub type Receivers = SmallVec<[(i64, f32); 2]>;

impl Call {
    pub fn new(callee: Callee, results: impl IntoIterator<Item = Ty>) -> Self {
        let results = results.into_iter().collect();
        Self {
            callee,
            results,
            may_capture: true,
            is_settled: false,
            resumes_unwinding: false,
            further_handlers: Vec::new(),
        }
    }

    pub fn is_safepoint(&self) -> bool {
        !matches!(self.callee, Callee::Leaf { .. } | Callee::Kernel(_))
    }

    pub fn writes_memory(&self) -> bool {
        !matches!(self.callee, Callee::Leaf { writes_memory: false, .. })
    }
}

/// A handler, and the block that takes its exception and token.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub handler: u16,
    pub block: Block,
}

/// The hole that a call leaves.
pub struct Gap {
    pub call: Call,
    pub args: Values,
    pub landings: Vec<Landing>,
    /// The code after the call. Its parameters are the results.
    pub after: Block,
}

impl Function<'_> {
    /// What a virtual call reaches on an object of exactly this type.
    pub fn implementation(&self, receiver: &Type, method: &MethodRef) -> Option<(MethodRef, Entry)> {
        let found = self.env.resolve_virtual(receiver, method).ok()?;
        let is_struct = self.env.type_def(self.env.method_def(found.id).owner).is_value_type();
        Some((found, if is_struct { Entry::Unboxing } else { Entry::Direct }))
    }

    /// Adds a call with a landing pad for each handler, and returns its results.
    pub fn invoke(&mut self, mut call: Call, args: &[Value], landings: &[Landing]) -> Values {
        let is_finally = |landing: &Landing| matches!(self.handlers[usize::from(landing.handler)], Handler::Finally);
        let (landings, further) =
            landings.split_at(landings.iter().position(is_finally).map_or(landings.len(), |first| first + 1));
        call.further_handlers =
            further.iter().filter(|landing| !is_finally(landing)).map(|landing| landing.handler).collect();
        let may_throw = call.is_safepoint();
        self.calls.push(call);
        let op = Op::Call(CallId(self.calls.len() as u32 - 1));
        let inst = if landings.is_empty() || !may_throw {
            self.add(op, Ty::None, args)
        } else {
            let (block, next) = (self.cursor, self.new_block());
            let mut edges: SmallVec<_> = smallvec![Edge::new(next, &[], 1.0)];
            for landing in landings {
                self.cursor = self.new_block();
                edges.push(Edge::new(self.cursor, &[], 0.0));
                let payload = [self.add(Op::Caught(landing.handler), Ty::Ref, &[]), self.add(Op::Token, Ty::I64, &[])];
                self[payload[0]].non_null = true;
                self.jump(landing.block, &payload);
            }
            self.cursor = block;
            let inst = self.end(op, args, edges);
            self.cursor = next;
            inst
        };
        let types = self.call_of(inst).map(|call| call.results.clone()).unwrap_or_default();
        (0..).zip(types).map(|(index, ty)| self.add(Op::Result(index), ty, &[inst])).collect()
    }

    /// Removes a call from a block. The cursor is left where the call was, with its position, in a block with no ending.
    pub fn remove_call(&mut self, block: Block, inst: Value, id: CallId) -> Gap {
        let (call, mut landings) = (self[id].clone(), Vec::new());
        let after = match self[block].insts.iter().rposition(|&other| other == inst) {
            Some(index) => {
                let after = self.split(block, index + 1);
                self[block].insts.pop();
                after
            }
            None => {
                let edges = std::mem::take(&mut self[block].edges);
                for pad in edges[1..].iter().map(|edge| edge.to) {
                    let payload: Values = self[pad].insts.drain(..2).collect();
                    if let Op::Caught(handler) = self[payload[0]].op {
                        landings.push(Landing { handler, block: pad });
                    }
                    for &value in &payload {
                        self[value].op = Op::Param;
                    }
                    self[pad].params = payload;
                }
                // A `finally` always comes before these, so nothing will jump to them.
                landings.extend(call.further_handlers.iter().map(|&handler| Landing { handler, block }));
                edges[0].to
            }
        };
        let params: Values = call.results.iter().map(|&ty| self.add_param(after, ty)).collect();
        for position in 0..self[after].insts.len() {
            let value = self[after].insts[position];
            if let Op::Result(index) = self[value].op
                && self[value].args[0] == inst
            {
                let param = params[index as usize];
                (self[param].class, self[param].non_null) = (self[value].class, self[value].non_null);
                self.replace(value, param);
            }
        }
        (self.cursor, self.position) = (block, self[inst].position);
        self.end(Op::Unreachable, &[], SmallVec::new());
        Gap { call, args: self[inst].args.iter().map(|&arg| self.resolve(arg)).collect(), landings, after }
    }

    /// Fills a gap, at the cursor, with a call.
    pub fn refill(&mut self, gap: &Gap, call: Call, args: &[Value]) {
        let results = self.invoke(call, args, &gap.landings);
        self.jump(gap.after, &results);
    }
}
