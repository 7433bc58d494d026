//! Arguments and locals.

use claret_il::Type;
use smallvec::SmallVec;

use super::{Importer, Operand, Result, Shape};
use crate::Mode;
use crate::ir::*;

#[derive(Clone)]
pub enum Home {
    /// An argument that never changes.
    Fixed(Operand),
    Vars(Shape, SmallVec<[Var; 2]>),
    Memory(Value),
}

impl Importer<'_, '_> {
    pub(super) fn local(&self, index: u32) -> u32 {
        self.argument_types.len() as u32 + index
    }

    pub(super) fn variable_type(&self, variable: u32) -> Result<Type> {
        let local = |index: usize| self.body.locals.get(index).map(|ty| self.closed(ty));
        let index = variable as usize;
        let found = self.argument_types.get(index).cloned().or_else(|| local(index - self.argument_types.len()));
        found.ok_or_else(|| self.invalid("there is no such variable"))
    }

    /// Gives a variable its home and its first value, at the cursor.
    pub(super) fn bind(&mut self, variable: u32, value: Operand) -> Result {
        let (usage, shape) = (self.outline.variables[variable as usize], value.shape.clone());
        let is_kept_alive = self.mode == Mode::Debug && !shape.roots().is_empty();
        let home = if usage.is_addressed || is_kept_alive || shape.is_large() {
            Home::Memory(self.spill(&value, &shape)?)
        } else if usage.is_stored {
            let vars: SmallVec<[Var; 2]> = shape.part_types().into_iter().map(|ty| self.f.new_var(ty)).collect();
            if shape.is_reference() {
                let ty = self.variable_type(variable)?;
                self.f[vars[0]].class = Some(self.f.new_class(ty, false));
            }
            vars.iter().zip(&value.parts).for_each(|(&var, &part)| self.f.set(var, part));
            Home::Vars(shape, vars)
        } else {
            Home::Fixed(value)
        };
        self.homes[variable as usize] = Some(home);
        Ok(())
    }

    /// A local gets its home when it is first met, so that one on a dead path loads nothing.
    fn home(&mut self, variable: u32) -> Result<Home> {
        loop {
            if let Some(Some(home)) = self.homes.get(variable as usize) {
                return Ok(home.clone());
            }
            let shape = self.shape(&self.variable_type(variable)?)?;
            let cursor = std::mem::replace(&mut self.f.cursor, self.setup);
            let bound = self.zero(&shape).and_then(|zero| self.bind(variable, zero));
            self.f.cursor = cursor;
            bound?;
        }
    }

    pub(super) fn load_variable(&mut self, variable: u32) -> Result<Operand> {
        match self.home(variable)? {
            Home::Fixed(operand) => Ok(operand),
            Home::Vars(shape, vars) => Ok(Operand { shape, parts: vars.iter().map(|&var| self.f.get(var)).collect() }),
            Home::Memory(address) => self.load_typed(&self.variable_type(variable)?, address),
        }
    }

    pub(super) fn store_variable(&mut self, variable: u32) -> Result {
        let value = self.pop()?;
        let value = self.coerce(&self.variable_type(variable)?, value)?;
        match self.home(variable)? {
            Home::Vars(_, vars) => vars.iter().zip(&value.parts).for_each(|(&var, &part)| self.f.set(var, part)),
            Home::Memory(address) => self.store(&value.shape, address, &value)?,
            Home::Fixed(_) => return Err(self.invalid("a store was not foreseen")),
        }
        Ok(())
    }

    pub(super) fn variable_address(&mut self, variable: u32) -> Result<Value> {
        match self.home(variable)? {
            Home::Memory(address) => Ok(address),
            _ => Err(self.invalid("an address was not foreseen")),
        }
    }
}
