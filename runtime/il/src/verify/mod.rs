//! The verifier: proves that a body keeps to the types of what it touches, and to the structure of its clauses.
//!
//! It runs each reachable instruction on the types of the stack's values, and joins stacks where paths meet.

mod calls;
mod instructions;
mod regions;
mod subtyping;
mod translation;
mod untrusted;
mod values;
mod well_formed;

use rustc_hash::{FxHashMap, FxHashSet};

use self::regions::Regions;
use self::subtyping::Types;
use self::translation::Translation;
pub use self::translation::translate;
pub use self::untrusted::AccessRule;
use self::values::Value;
use crate::{Body, ClauseKind, Metadata, MethodDef, MethodId, Offset, Op, Printer, Type, core};

/// The most values that may be on the stack at once.
const MAX_STACK: usize = 4096;

/// How much the verifier leaves to the body's producer.
#[derive(Clone, Copy)]
pub enum Trust<'a> {
    /// A compiler, which has checked accessibility, read-only references and the lifetimes of references.
    Compiler,
    /// Nothing. The body may use only what the rule allows, may not write through a read-only reference, and may not
    /// let a reference or a ref struct outlive its target.
    None(&'a dyn AccessRule),
}

/// Why a body was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid IL at instruction {offset}: {reason}")]
pub struct InvalidBody {
    pub offset: Offset,
    pub reason: String,
}

/// A check's failure, before its place is known.
type Checked<T = ()> = Result<T, String>;

fn require(holds: bool, reason: &str) -> Checked {
    if holds { Ok(()) } else { Err(reason.into()) }
}

/// Checks that `body` is valid as the body of `method`.
pub fn verify(metadata: &dyn Metadata, method: MethodId, body: &Body, trust: Trust) -> Result<(), InvalidBody> {
    Verifier::new(metadata, method, body, trust)?.check()
}

struct Verifier<'a> {
    metadata: &'a dyn Metadata,
    types: Types<'a>,
    printer: Printer<'a>,
    definition: &'a MethodDef,
    body: &'a Body,
    trust: Trust<'a>,
    regions: Regions,
    joins: FxHashSet<Offset>,
    /// The stack at each place where a path starts.
    entries: FxHashMap<Offset, Vec<Value>>,
    pending: Vec<Offset>,
    offset: Offset,
    stack: Vec<Value>,
    /// Roughly how many types have been looked at.
    work: usize,
    translation: Translation<'a>,
}

impl<'a> Verifier<'a> {
    fn new(
        metadata: &'a dyn Metadata,
        method: MethodId,
        body: &'a Body,
        trust: Trust<'a>,
    ) -> Result<Self, InvalidBody> {
        let definition = metadata.method_def(method);
        let regions = untrusted::check_size(body, trust).and_then(|()| Regions::of(body));
        Ok(Self {
            metadata,
            types: Types::inside(metadata, definition),
            printer: Printer::new(metadata).inside(method),
            definition,
            body,
            trust,
            regions: regions.map_err(|reason| InvalidBody { offset: 0, reason })?,
            joins: body.code.iter().flat_map(Op::targets).copied().collect(),
            entries: FxHashMap::default(),
            pending: Vec::new(),
            offset: 0,
            stack: Vec::new(),
            work: 0,
            translation: Translation::default(),
        })
    }

    fn check(&mut self) -> Result<(), InvalidBody> {
        self.run().map_err(|reason| InvalidBody { offset: self.offset, reason })
    }

    fn run(&mut self) -> Checked {
        self.check_untrusted_frame()?;
        self.body.locals.iter().try_for_each(|local| self.check_variable_type(local))?;
        self.enter(0, Vec::new())?;
        for clause in &self.body.clauses {
            let stack = match &clause.kind {
                ClauseKind::Catch(exception) => {
                    self.check_boxable(exception)?;
                    vec![Value::object(exception.clone())]
                }
                ClauseKind::Filter(start) => {
                    self.enter(*start, vec![Value::object(Type::plain(core::EXCEPTION))])?;
                    vec![Value::object(Type::plain(core::EXCEPTION))]
                }
                ClauseKind::Finally | ClauseKind::Fault => Vec::new(),
            };
            self.enter(clause.handler.start, stack)?;
        }
        while let Some(start) = self.pending.pop() {
            self.run_path(start)?;
        }
        Ok(())
    }

    /// Runs instructions until control goes elsewhere, or meets another path.
    fn run_path(&mut self, start: Offset) -> Checked {
        self.offset = start;
        self.stack = self.entries[&start].clone();
        loop {
            let op = &self.body.code[self.offset as usize];
            self.regions.check_instruction(self.offset, op, self.stack.is_empty())?;
            match self.translation.source.get(self.offset as usize) {
                Some(instruction) => self.translate(instruction),
                None => self.execute(op),
            }?;
            for &target in op.targets() {
                self.enter(target, self.stack.clone())?;
            }
            if !op.falls_through() {
                return Ok(());
            }
            let next = self.offset + 1;
            if self.joins.contains(&next) {
                return self.enter(next, self.stack.clone());
            }
            self.offset = next;
        }
    }

    fn execute(&mut self, op: &Op) -> Checked {
        if let Trust::None(access) = self.trust {
            self.spend(self.stack.last().map_or(1, Value::weight))?;
            self.check_untrusted(op, access)?;
        }
        self.step(op)?;
        require(self.stack.len() <= MAX_STACK, "the stack is too deep")
    }

    fn enter(&mut self, offset: Offset, stack: Vec<Value>) -> Checked {
        let known = self.entries.get(&offset).into_iter().flatten();
        self.spend(known.chain(&stack).map(|value| value.weight().pow(2)).sum())?;
        let Some(known) = self.entries.get_mut(&offset) else {
            self.entries.insert(offset, stack);
            self.pending.push(offset);
            return Ok(());
        };
        require(known.len() == stack.len(), "paths meet with stacks of different depths")?;
        let mut widened = false;
        for (known, other) in known.iter_mut().zip(stack) {
            widened |= known.join(other).ok_or("paths meet with different types on the stack")?;
        }
        if widened {
            self.pending.push(offset);
        }
        Ok(())
    }
}
