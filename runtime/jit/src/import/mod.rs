//! IL to SSA. A method is imported into a function at its cursor, whether it is the one being compiled or one being
//! inlined.
//!
//! Only blocks that can be reached are read, and branches on constants fold as they are read, so generic code never
//! loads what its dead paths mention. What cannot be loaded becomes code that throws at that point.

mod arithmetic;
mod arrays;
mod calls;
mod control;
mod entries;
mod fields;
mod handlers;
mod instructions;
mod instrument;
mod intrinsics;
mod objects;
mod operand;
mod outline;
mod variables;
mod vectors;

use std::sync::Arc;

pub use calls::{call_helper, find_method};
use claret_il::{Body, MethodRef, Offset, Type};
pub use entries::{import_inlined, import_method, import_thrower};
use operand::{Operand, Shape};
use outline::Outline;
use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::{Env, LoadError, Mode, Position, Profile};

type Result<T = ()> = std::result::Result<T, LoadError>;

struct Importer<'f, 'e> {
    f: &'f mut Function<'e>,
    env: &'e dyn Env,
    mode: Mode,
    method: MethodRef,
    /// Empty for a method that has no IL.
    body: Arc<Body>,
    outline: Outline,
    profile: Option<&'e Profile>,
    /// The method and its caller, as positions name them.
    frame: Position,
    /// The handlers of the methods that this one is inlined into.
    outer_landings: Vec<Landing>,
    /// Runs before the method's code, and takes the setting up of variables as they are first met.
    setup: Block,
    /// Where `ret` goes, with the result's parts as arguments.
    finish: Block,
    /// Where a large result is to be written.
    result_address: Option<Value>,
    /// Only the method being compiled can hand over to a continuation.
    is_outermost: bool,
    carried_so_far: usize,

    /// The arguments, then the locals.
    homes: Vec<Option<variables::Home>>,
    argument_types: Vec<Type>,
    stack: Vec<Operand>,
    offset: Offset,
    flow: control::Flow,
    handlers: handlers::Handlers,
    /// Throwing blocks outside any `try`, shared by the checks of one line.
    faults: FxHashMap<(&'static str, u32), Block>,
    line_positions: FxHashMap<Offset, u32>,
}

impl Importer<'_, '_> {
    fn closed(&self, ty: &Type) -> Type {
        self.method.instantiate(ty)
    }

    fn closed_method(&self, method: &MethodRef) -> MethodRef {
        method.substitute(&self.method.type_args, &self.method.method_args)
    }

    fn type_id(&self, ty: &Type) -> Result<u32> {
        Ok(self.env.type_info(ty)?.id)
    }

    /// Gives new instructions the position of the current line.
    fn locate(&mut self) {
        let offset = self.body.line_at(self.offset).map_or(0, |line| line.offset);
        self.f.position = *self.line_positions.entry(offset).or_insert_with(|| {
            self.f.positions.push(Position { offset, ..self.frame });
            self.f.positions.len() as u32 - 1
        });
    }

    fn pop(&mut self) -> Result<Operand> {
        self.stack.pop().ok_or_else(|| self.invalid("the stack is empty"))
    }

    fn pop_many(&mut self, count: usize) -> Result<Vec<Operand>> {
        let start = self.stack.len().checked_sub(count).ok_or_else(|| self.invalid("the stack is too short"))?;
        Ok(self.stack.split_off(start))
    }

    fn pop_scalar(&mut self) -> Result<Value> {
        match self.pop()? {
            Operand { shape: Shape::Scalar(_), parts } => Ok(parts[0]),
            _ => Err(self.invalid("a struct is on the stack")),
        }
    }

    fn push_scalar(&mut self, value: Value) {
        self.stack.push(Operand::scalar(self.f, value));
    }

    fn invalid(&self, reason: &str) -> LoadError {
        let definition = self.env.method_def(self.method.id);
        let owner = &self.env.type_def(definition.owner).name;
        LoadError::invalid_program(format!("Bad IL at {} in {owner}.{}: {reason}.", self.offset, definition.name))
    }
}
