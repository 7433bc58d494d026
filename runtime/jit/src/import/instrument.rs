//! The first tier's counting, the second tier's reading of it, and the way out of a hot loop.

use claret_il::{Condition, Offset};

use super::calls::entry_signature;
use super::{Importer, Result};
use crate::abi::SlowRequest;
use crate::ir::*;
use crate::profile::{HISTORY, HOT_CALLS, HOT_TURNS, WARM_CALLS, record_receiver};
use crate::{Entry, Mode, Profile};

/// Once the loops of a method hand over this many values in all, the rest get no way out of the first tier. Otherwise a huge
/// method would grow as its loops times its variables.
const MAX_CARRIED: usize = 20_000;

impl<'e> Importer<'_, 'e> {
    /// The profile to write to.
    fn first_tier_profile(&self) -> Option<&'e Profile> {
        self.profile.filter(|_| self.mode.is_first_tier())
    }

    /// The profile to read.
    fn gathered_profile(&self) -> Option<&'e Profile> {
        self.profile.filter(|_| self.mode == Mode::Optimized)
    }

    /// Where the current instruction counts, if it does.
    fn site_address(&mut self) -> Option<Value> {
        let cycles = &self.outline.cycles;
        let cycle = cycles.get(cycles.partition_point(|cycle| cycle.end <= self.offset));
        let counts = self.mode == Mode::Counting || cycle.is_some_and(|cycle| cycle.contains(&self.offset));
        let address = self.first_tier_profile().filter(|_| counts)?.site_address(self.offset)?;
        Some(self.f.fixed_address(address))
    }

    fn increment(&mut self, address: Value) -> Value {
        let count = self.f.load(Mem::I64, Place::Counter, address, 0);
        let count = self.f.binary_with(Binary::Add, count, 1);
        self.f.store(Mem::I64, Place::Counter, address, 0, count);
        count
    }

    fn count_outcome(&mut self, outcome: Value) {
        if let Some(table) = self.site_address() {
            let offset = self.scaled(outcome, 8);
            let address = self.f.address(Place::Counter, table, Some(offset), 0);
            self.increment(address);
        }
    }

    /// Only a branch forwards can be done without, so only its history is worth keeping.
    pub(super) fn count_branch(&mut self, mut outcome: Value, target: Offset) {
        if target > self.offset
            && let Some(site) = self.site_address()
        {
            let history = self.f.load(Mem::I64, Place::Counter, site, 8 * HISTORY as i32);
            let (earlier, latest) = (self.f.binary_with(Binary::Shl, history, 1), self.f.zero_extend(outcome));
            let history = self.f.binary(Binary::Add, earlier, latest);
            self.f.store(Mem::I64, Place::Counter, site, 8 * HISTORY as i32, history);
            outcome = self.f.binary_with(Binary::And, history, 0b11);
        }
        self.count_outcome(outcome);
    }

    pub(super) fn share_taken(&self, offset: Offset) -> Option<f32> {
        self.gathered_profile()?.share_taken(offset)
    }

    pub(super) fn disorder(&self) -> Option<f32> {
        self.gathered_profile()?.disorder(self.offset)
    }

    pub(super) fn count_case(&mut self, index: Value, cases: usize) {
        if self.site_address().is_some() {
            let other = self.f.i32(cases as i32);
            let is_case = self.f.compare(Condition::LtUn, index, other);
            let outcome = self.f.select(is_case, index, other);
            self.count_outcome(outcome);
        }
    }

    pub(super) fn outcomes(&self, count: usize) -> Option<Vec<f32>> {
        self.gathered_profile()?.outcomes(self.offset, count)
    }

    /// Records the type id or cell that a call dispatches on, or reads what was recorded.
    pub(super) fn receivers(&mut self, key: Value) -> Receivers {
        if self.f.constant_of(key).is_none()
            && let Some(table) = self.site_address()
        {
            let (function, key) = (record_receiver as *const () as usize, self.f.zero_extend(key));
            self.f.invoke(Call::new(Callee::Leaf { function, writes_memory: false }, []), &[table, key], &[]);
        }
        self.gathered_profile().map(|profile| profile.receivers(self.offset)).unwrap_or_default()
    }

    pub(super) fn count_call(&mut self, entry: Entry) -> Result {
        let Some(profile) = self.first_tier_profile() else { return Ok(()) };
        let cell = self.f.i64(self.env.entry_point(&self.method, entry)?.cell as i64);
        let counter = self.f.fixed_address(profile.calls_address());
        let calls = self.increment(counter);
        let (enough, request) = if self.mode == Mode::Quick {
            (WARM_CALLS, SlowRequest::StartCounting)
        } else {
            (HOT_CALLS, SlowRequest::Promote)
        };
        let is_hot = self.f.compare_with(Condition::Ge, calls, enough);
        self.f.rarely(is_hot, &[], |f| {
            f.add(Op::Slow(request), Ty::None, &[cell]);
            Values::new()
        });
        Ok(())
    }

    /// Where a loop starts, counts the turn; and when there have been enough, finishes the method in optimised code.
    pub(super) fn count_turn(&mut self) -> Result {
        let Some(profile) = self.first_tier_profile().filter(|_| self.is_outermost) else { return Ok(()) };
        let offset = self.offset;
        if self.outline.loop_starts.binary_search(&offset).is_err()
            || !self.stack.is_empty()
            || self.carried_so_far > MAX_CARRIED
            || self.body.clauses.iter().any(|clause| clause.handler.contains(&offset))
        {
            return Ok(());
        }
        let counter = self.f.fixed_address(profile.turns_address());
        let turns = self.increment(counter);
        let (is_hot, transfer) = (self.f.compare_with(Condition::Ge, turns, HOT_TURNS), self.f.new_block());
        self.f.leave_if(is_hot, Edge::new(transfer, &[], RARE));
        let rest = std::mem::replace(&mut self.f.cursor, transfer);

        // The next call is to be optimised from its start, and must not hand over again while it waits for that.
        for (address, value) in [(profile.turns_address(), 0), (profile.calls_address(), HOT_CALLS)] {
            let (address, value) = (self.f.fixed_address(address), self.f.i64(value));
            self.f.store(Mem::I64, Place::Counter, address, 0, value);
        }
        let mut args = Vec::new();
        for (variable, by_address) in self.carried_variables(offset)? {
            if by_address {
                args.push(self.variable_address(variable)?);
            } else {
                args.extend(self.load_variable(variable)?.parts);
            }
        }
        args.extend(self.result_address);
        self.carried_so_far += args.len() + self.outline.variables.len() / 64;
        // The continuation has its own handlers, and shows in traces in this frame's place.
        let callee = Callee::Method(self.method.clone(), Entry::Continuation(offset));
        let call = Call::new(callee, entry_signature(self.env, &self.method, Entry::Direct)?.1);
        let position = std::mem::replace(&mut self.f.position, crate::output::NO_POSITION);
        let results = self.f.invoke(call, &args, &[]);
        self.f.position = position;
        self.f.jump(self.finish, &results);
        self.f.cursor = rest;
        Ok(())
    }

    /// The variables that a continuation needs, and whether it must use each in place, because a managed pointer among
    /// them may point to it.
    pub(super) fn carried_variables(&self, offset: Offset) -> Result<Vec<(u32, bool)>> {
        let cycle = self.outline.cycles.iter().find(|cycle| cycle.contains(&offset)).cloned().unwrap_or(0..Offset::MAX);
        let is_argument = |variable: u32| (variable as usize) < self.argument_types.len();
        let (mut carried, mut has_pointers) = (Vec::new(), false);
        for (variable, usage) in (0..).zip(&self.outline.variables) {
            let is_set = is_argument(variable) || usage.first_mention.is_some_and(|first| first < cycle.end);
            if !is_set || usage.last_read.is_none_or(|last| last < cycle.start) {
                continue;
            }
            // A variable whose type cannot be loaded has never been given a value.
            let Ok(shape) = self.shape(&self.variable_type(variable)?) else { continue };
            has_pointers |=
                (usage.is_stored || usage.is_addressed) && shape.roots().iter().any(|root| root.1 == Ty::Ptr);
            carried.push((variable, usage.is_addressed));
        }
        Ok(carried.into_iter().map(|(variable, is_addressed)| (variable, is_addressed && has_pointers)).collect())
    }
}
