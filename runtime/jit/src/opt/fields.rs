//! The parts of a slot or object that code reads and writes, and the variables that can stand for them.

use crate::ir::*;

/// An aggregate with more parts than this stays in memory.
const MAX_FIELDS: usize = 48;

#[derive(Clone, Default)]
pub struct Fields {
    parts: Vec<(Access, Option<Var>)>,
    /// It is reached with an index, or through parts that overlap.
    pub is_irregular: bool,
}

impl Fields {
    /// Notes a load or store whose base is the aggregate.
    pub fn note(&mut self, f: &Function, inst: Value) {
        let Some((access, base)) = f[inst].op.memory() else { return };
        let end = |access: &Access| access.offset + access.mem.size() as i32;
        self.is_irregular |=
            f[inst].args.len() > base + 1 || access.place == Place::Volatile || self.len() > MAX_FIELDS;
        if self.is_irregular {
            return;
        }
        match self.parts.iter().find(|(known, _)| known.offset < end(&access) && access.offset < end(known)) {
            None => self.parts.push((access, None)),
            Some((known, _)) => {
                let is_number = |access: &Access| !access.mem.ty().is_traced();
                let is_alike = known.mem == access.mem || is_number(known) && is_number(&access);
                self.is_irregular = !is_alike || known.offset != access.offset || end(known) != end(&access);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.parts.len()
    }

    pub fn create_variables(&mut self, f: &mut Function) {
        self.parts.iter_mut().for_each(|(access, var)| *var = Some(f.new_var(access.mem.ty())));
    }

    fn variables(&self) -> impl Iterator<Item = (Access, Var)> + '_ {
        self.parts.iter().filter_map(|&(access, var)| Some((access, var?)))
    }

    /// Does with a variable what a noted load or store did with memory.
    pub fn redirect(&self, f: &mut Function, inst: Value) {
        let Some((access, _)) = f[inst].op.memory() else { return };
        let Some((part, var)) = self.variables().find(|(part, _)| part.offset == access.offset) else { return };
        if matches!(f[inst].op, Op::Store(_)) {
            let value = f.reload(part.mem, f.arg(inst, 0));
            f.set(var, value);
        } else {
            f[var].class = f[var].class.or(f[inst].class.filter(|&class| !f[class].is_exact));
            let held = f.get(var);
            let value = if part.mem == access.mem { held } else { f.reload(access.mem, held) };
            f.replace(inst, value);
        }
    }

    pub fn clear(&self, f: &mut Function) {
        for (access, var) in self.variables() {
            let zero = f.constant(access.mem.ty(), 0);
            f.set(var, zero);
        }
    }

    pub fn write_out(&self, f: &mut Function, base: Value) {
        for (access, var) in self.variables() {
            let value = f.get(var);
            f.add(Op::Store(access), Ty::None, &[value, base]);
        }
    }

    pub fn read_in(&self, f: &mut Function, base: Value) {
        for (access, var) in self.variables() {
            let value = f.add(Op::Load(access), access.mem.ty(), &[base]);
            f.set(var, value);
        }
    }
}
