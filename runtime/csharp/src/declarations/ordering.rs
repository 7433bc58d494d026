//! Works out bases, imports and constants, each after those that it needs.
//!
//! What an item needs shows only in binding it. So it is bound, and if that met items that are still pending, the
//! result is dropped, those are settled, and it is bound again. Nothing recurses, however long the chain.

use super::bases::Bases;
use super::*;
use crate::symbols::Imports;

enum Outcome {
    Bases(TypeId, Bases),
    Imports(ImportsId, Imports),
    Constant(FieldId, Option<Constant>),
}

impl Declarations<'_> {
    pub(super) fn settle_pending(&mut self) {
        let mut stack: Vec<_> = self.symbols.facts.pending.iter().copied().collect();
        stack.sort_unstable_by(|first, second| second.cmp(first));
        // The items that were bound and wait for others: a need of one of these closes a cycle.
        let mut waiting = FxHashSet::default();
        self.symbols.facts.missed.take();
        while let Some(&item) = stack.last().filter(|_| self.is_affordable()) {
            if !self.symbols.facts.pending.contains(&item) {
                stack.pop();
                continue;
            }
            waiting.insert(item);
            let reported = self.sink().len();
            let outcome = self.bind_pending(item);
            let (cyclic, needed): (Vec<_>, Vec<_>) =
                self.symbols.facts.missed.take().into_iter().partition(|need| waiting.contains(need));
            if needed.is_empty() {
                self.symbols.facts.pending.remove(&item);
                waiting.remove(&item);
                self.commit(outcome, cyclic.first().copied());
                self.symbols.facts.missed.take();
            } else {
                self.sink().truncate(reported);
                stack.extend(needed);
            }
        }
    }

    fn bind_pending(&self, item: Dependency) -> Outcome {
        match item {
            Dependency::Bases(id) => Outcome::Bases(id, self.bind_bases(id)),
            Dependency::Imports(id) => Outcome::Imports(id, self.bind_type_imports(id)),
            Dependency::Constant(id) => Outcome::Constant(id, self.evaluate_constant(id)),
        }
    }

    fn commit(&mut self, outcome: Outcome, cycle: Option<Dependency>) {
        match outcome {
            Outcome::Bases(id, bases) => self.set_bases(id, bases),
            Outcome::Imports(id, imports) => *self.symbols.imports_mut(id) = imports,
            Outcome::Constant(id, value) => {
                if let Some(Dependency::Constant(first)) = cycle {
                    self.report_circular_constant(first);
                }
                self.set_constant(id, value.filter(|_| cycle.is_none()));
            }
        }
    }
}
