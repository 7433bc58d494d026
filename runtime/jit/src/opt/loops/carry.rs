//! Keeps a value in a register through a fast loop although the loop stores near it, or to it. A guard shows that the
//! other stores of all turns miss it. The stores themselves stay, so no way out of the loop has anything to do.

use claret_il::Condition;

use super::predicate::Turns;
use super::version::Guarded;
use crate::analysis::{Location, Writes};
use crate::ir::*;

/// Each takes a register, and maybe a guard for each store.
const MAX_CARRIED: usize = 6;
const MAX_GUARDS: usize = 3;

impl Guarded<'_> {
    /// The loads are those that the first turn is sure to make.
    pub(super) fn carry_loads(&mut self, f: &mut Function, loads: &[Value], writes: &Writes, turns: Option<&Turns>) {
        let mut carried: Vec<(Location, Var)> = Vec::new();
        for location in loads.iter().filter_map(|&load| Location::of(f, load)).collect::<Vec<_>>() {
            let is_new = carried.len() < MAX_CARRIED && carried.iter().all(|(known, _)| !known.is_same(&location));
            if is_new && !writes.everything && self.keep_stores_off(f, &location, writes, turns).is_some() {
                f.cursor = self.shape.preheader;
                let (ty, args) =
                    (location.access.mem.ty(), [location.base].into_iter().chain(location.index).collect::<Values>());
                let (var, first) = (f.new_var(ty), f.add(Op::Load(location.access), ty, &args));
                f.set(var, first);
                carried.push((location, var));
            }
        }
        for &block in self.shape.blocks.iter().filter(|_| !carried.is_empty()) {
            for inst in f.take_insts(block) {
                let found = Location::of(f, inst)
                    .and_then(|at| carried.iter().find(|(known, _)| known.is_same(&at)).map(|known| (at, known)));
                match (f[inst].op, found) {
                    (Op::Load(access), Some((_, &(known, var)))) if access.mem == known.access.mem => {
                        let value = f.get(var);
                        f.replace(inst, value);
                        continue;
                    }
                    (Op::Store(_), Some((_, &(known, var)))) => {
                        let value = f.reload(known.access.mem, f.arg(inst, 0));
                        f.set(var, value);
                    }
                    _ => {}
                }
                f.append(inst);
            }
        }
    }

    /// Guards against any store overlapping a location without being to exactly it.
    fn keep_stores_off(
        &mut self,
        f: &mut Function,
        location: &Location,
        writes: &Writes,
        turns: Option<&Turns>,
    ) -> Option<()> {
        let is_alike = |store: &Location| store.access.mem.ty().is_traced() == location.access.mem.ty().is_traced();
        let is_harmless =
            |store: &&Location| store.is_same(location) && is_alike(store) || !store.may_overlap(location, f);
        let near: Vec<Location> = writes.stores.iter().filter(|store| !is_harmless(store)).copied().collect();
        let is_hopeful = |store: &Location| {
            self.shape.is_invariant(store.base)
                && (store.base != location.base || turns.is_some_and(|turns| self.stays_clear_of(f, turns, location)))
        };
        if near.len() > MAX_GUARDS || !near.iter().all(is_hopeful) {
            return None;
        }
        f.cursor = self.shape.preheader;
        let reaches = near.iter().map(|store| self.reach(f, store, turns)).collect::<Option<Vec<_>>>()?;
        let start = location.index.unwrap_or(f.i64(0));
        for (store, [first, last]) in near.iter().zip(reaches) {
            // Two objects never overlap, so what holds of the distance between them now holds wherever they move.
            let apart = f.add(Op::Binary(Binary::Sub), Ty::I64, &[store.base, location.base]);
            let apart = f.binary(Binary::Sub, apart, start);
            let apart = f.binary_with(Binary::Add, apart, (store.access.offset - location.access.offset).into());
            let [low, high] = [Binary::Min, Binary::Max].map(|pick| {
                let index = f.binary(pick, first, last);
                f.binary(Binary::Add, apart, index)
            });
            let is_above = f.compare_with(Condition::Ge, low, location.access.mem.size().into());
            let is_below = f.compare_with(Condition::Le, high, -i64::from(store.access.mem.size()));
            let misses = f.binary(Binary::Or, is_above, is_below);
            self.require(f, misses);
        }
        Some(())
    }

    /// The first and last index of a store.
    fn reach(&mut self, f: &mut Function, store: &Location, turns: Option<&Turns>) -> Option<[Value; 2]> {
        let Some(index) = store.index.filter(|&index| !self.shape.is_invariant(index)) else {
            return Some([store.index.unwrap_or(f.i64(0)); 2]);
        };
        let (element, plus, size) = element_of(f, index)?;
        let ends = self.index_ends(f, turns?, element)?;
        Some(ends.map(|end| {
            let end = f.binary_with(Binary::Add, end, plus);
            f.binary_with(Binary::Mul, end, size)
        }))
    }

    /// Whether the loop looks written to leave an element out: it runs up to it, or starts just past it. A guard that
    /// failed on most turns would be worse than none.
    fn stays_clear_of(&self, f: &Function, turns: &Turns, location: &Location) -> bool {
        let Some((element, 0, _)) = location.index.and_then(|index| element_of(f, index)) else { return false };
        let entered = f[self.version.retry].params.iter().position(|&param| param == turns.counter.variable.first);
        let entries = self.cfg.predecessors[self.version.retry.index()].iter();
        let mut starts =
            entries.filter_map(|&(from, edge)| f[from].edges.get(edge as usize)?.args.get(entered?).copied());
        turns.counter.limit == element && matches!(turns.counter.condition, Condition::Lt | Condition::Gt)
            || starts
                .any(|start| f.with_constant(f.resolve(start), Binary::Add).is_some_and(|(base, _)| base == element))
    }
}

/// The parts of a byte index that is `(element + constant) * size`, with a 32-bit element.
pub fn element_of(f: &Function, index: Value) -> Option<(Value, i64, i64)> {
    let scaled = f.with_constant(index, Binary::Shl).map(|(value, by)| (value, 1 << (by & 63)));
    let (extended, size) = scaled.or(f.with_constant(index, Binary::Mul)).unwrap_or((index, 1));
    let (extended, plus) = f.with_constant(extended, Binary::Add).unwrap_or((extended, 0));
    (f[extended].op == Op::Convert(Convert::ZeroExtend)).then(|| (f.arg(extended, 0), plus, size))
}
