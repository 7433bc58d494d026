//! Exceptions: the landing pads of calls, checks that throw, `leave` and `finally`.
//!
//! A `finally` is entered with a number that says where to go after it. One with no `try` inside is imported twice, so
//! that the path of an exception never joins the usual one.

use claret_il::{ClauseKind, Condition, Offset, Type, core};
use rustc_hash::FxHashMap;

use super::{Importer, Operand, Result};
use crate::LoadError;
use crate::ir::*;

#[derive(Default)]
pub struct Handlers {
    /// Those around the current block, innermost first.
    pub current: Vec<Landing>,
    pub record: Option<Slot>,
    landings: FxHashMap<usize, Landing>,
    caught: FxHashMap<usize, Var>,
    finallies: FxHashMap<(usize, bool), Finally>,
}

struct Finally {
    selector: Var,
    /// Where `endfinally` goes; it has an edge for each value of the selector.
    dispatch: Block,
    leave_targets: Vec<Option<Offset>>,
}

impl Importer<'_, '_> {
    pub(super) fn enter_handlers(&mut self) -> Result {
        self.handlers.current = self.outer_landings.clone();
        self.handlers.current = self.landings_at(self.offset, 0)?;
        Ok(())
    }

    /// The handlers for an offset, among the clauses from an index on.
    fn landings_at(&mut self, offset: Offset, first_clause: usize) -> Result<Vec<Landing>> {
        let (body, mut landings) = (self.body.clone(), Vec::new());
        for (index, clause) in body.clauses.iter().enumerate().skip(first_clause) {
            if clause.protected.contains(&offset) {
                landings.push(self.landing(index)?);
                if matches!(&clause.kind, ClauseKind::Catch(ty) if ty.is(core::OBJECT) || ty.is(core::EXCEPTION)) {
                    return Ok(landings);
                }
            }
        }
        landings.extend(&self.outer_landings);
        Ok(landings)
    }

    /// Builds blocks elsewhere, and comes back to the current one as it was.
    fn aside<T>(&mut self, block: Block, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (cursor, stack) = (std::mem::replace(&mut self.f.cursor, block), std::mem::take(&mut self.stack));
        let (is_unwinding, has_ended) = (self.flow.is_unwinding, self.flow.has_ended);
        let built = build(self);
        (self.f.cursor, self.stack, self.flow.is_unwinding, self.flow.has_ended) =
            (cursor, stack, is_unwinding, has_ended);
        built
    }

    fn landing(&mut self, index: usize) -> Result<Landing> {
        if let Some(&landing) = self.handlers.landings.get(&index) {
            return Ok(landing);
        }
        let clause = self.body.clauses[index].clone();
        let handler = match &clause.kind {
            ClauseKind::Catch(ty) => Handler::Catch(self.type_id(&self.closed(ty))?),
            ClauseKind::Filter(_) => Handler::Filter { clause: index as u32, record: self.filter_record()? },
            ClauseKind::Finally | ClauseKind::Fault => Handler::Finally,
        };
        let id = u16::try_from(self.f.handlers.len()).map_err(|_| self.invalid("there are too many handlers"))?;
        self.f.handlers.push(handler);
        let block = self.f.new_block();
        let (exception, token) = (self.f.add_param(block, Ty::Ref), self.f.add_param(block, Ty::I64));
        self.f[exception].non_null = true;
        self.aside(block, |this| match handler {
            Handler::Finally => this.unwind_through(index, exception, token),
            _ => {
                let caught = this.f.var_like(exception);
                this.f.set(caught, exception);
                this.handlers.caught.insert(index, caught);
                this.flow.is_unwinding = false;
                this.push_scalar(exception);
                this.go_to(clause.handler.start)
            }
        })?;
        self.handlers.landings.insert(index, Landing { handler: id, block });
        Ok(Landing { handler: id, block })
    }

    /// Runs a `finally` for an exception, then resumes unwinding.
    fn unwind_through(&mut self, index: usize, exception: Value, token: Value) -> Result {
        let vars = [exception, token].map(|value| self.f.var_like(value));
        self.f.set(vars[0], exception);
        self.f.set(vars[1], token);
        let (clauses, range) = (&self.body.clauses, &self.body.clauses[index].handler);
        self.flow.is_unwinding = !clauses[..index].iter().any(|inner| range.contains(&inner.protected.start));
        let Some(after) = self.run_finally(index, None)? else { return Ok(()) };
        self.f.cursor = after;
        let outer = self.landings_at(self.body.clauses[index].protected.start, index + 1)?;
        let inner = std::mem::replace(&mut self.handlers.current, outer);
        let args = vars.map(|var| self.f.get(var));
        let called = self.call_helper("Resume", &args);
        self.handlers.current = inner;
        self.f.calls.last_mut().into_iter().for_each(|call| call.resumes_unwinding = true);
        called.map(drop)
    }

    /// Jumps to a `finally` on the way to a target. Returns the block that follows it, if that is new.
    fn run_finally(&mut self, index: usize, leave_target: Option<Offset>) -> Result<Option<Block>> {
        let finally = self.handlers.finallies.entry((index, self.flow.is_unwinding)).or_insert_with(|| Finally {
            selector: self.f.new_var(Ty::I32),
            dispatch: self.f.new_block(),
            leave_targets: Vec::new(),
        });
        let known = finally.leave_targets.iter().position(|&target| target == leave_target);
        let case = self.f.i32(known.unwrap_or(finally.leave_targets.len()) as i32);
        self.f.set(finally.selector, case);
        let after = known.is_none().then(|| {
            finally.leave_targets.push(leave_target);
            let (after, cursor) = (self.f.new_block(), std::mem::replace(&mut self.f.cursor, finally.dispatch));
            let mut edges = self.f[finally.dispatch].edges.clone();
            edges.push(Edge::new(after, &[], 0.0));
            let share = 1.0 / edges.len() as f32;
            edges.iter_mut().for_each(|edge| edge.probability = share);
            let selector = self.f.get(finally.selector);
            self.f.end(Op::Switch, &[selector], edges);
            self.f.cursor = cursor;
            after
        });
        self.go_to(self.body.clauses[index].handler.start)?;
        Ok(after)
    }

    pub(super) fn leave(&mut self, target: Offset) -> Result {
        self.stack.clear();
        for (index, clause) in self.body.clone().clauses.iter().enumerate() {
            let is_left = clause.protected.contains(&self.offset) && !clause.protected.contains(&target);
            if is_left && matches!(clause.kind, ClauseKind::Finally) {
                let Some(after) = self.run_finally(index, Some(target))? else { return Ok(()) };
                self.f.cursor = after;
            }
        }
        self.go_to(target)
    }

    /// The innermost clause of some kinds whose handler holds the current instruction.
    fn enclosing_clause(&self, is_finally: bool) -> Option<usize> {
        self.body.clauses.iter().position(|clause| {
            clause.handler.contains(&self.offset)
                && matches!(clause.kind, ClauseKind::Finally | ClauseKind::Fault) == is_finally
        })
    }

    pub(super) fn end_finally(&mut self) -> Result {
        let finally =
            self.enclosing_clause(true).and_then(|at| self.handlers.finallies.get(&(at, self.flow.is_unwinding)));
        let dispatch = finally.ok_or_else(|| self.invalid("`endfinally` is outside a `finally`"))?.dispatch;
        self.f.jump(dispatch, &[]);
        self.flow.has_ended = true;
        Ok(())
    }

    pub(super) fn rethrow(&mut self) -> Result {
        let caught = self.enclosing_clause(false).and_then(|index| self.handlers.caught.get(&index).copied());
        let exception = self.f.get(caught.ok_or_else(|| self.invalid("`rethrow` is outside a `catch`"))?);
        self.throw_with("Rethrow", &[exception])
    }

    pub(super) fn throw_with(&mut self, helper: &str, args: &[Value]) -> Result {
        self.call_helper(helper, args)?;
        self.end_unreachable();
        Ok(())
    }

    /// The slot that tells filters where this frame's variables are.
    fn filter_record(&mut self) -> Result<Slot> {
        if let Some(record) = self.handlers.record {
            return Ok(record);
        }
        let record = self.f.new_slot(8 * self.outline.filtered.len() as u32, Vec::new());
        self.f[record].is_observed = true;
        self.aside(self.setup, |this| {
            for (offset, variable) in (0..).step_by(8).zip(this.outline.filtered.clone()) {
                let (base, address) = (this.f.slot_address(record), this.variable_address(variable)?);
                this.f.store(Mem::Ptr, Place::Frame, base, offset, address);
            }
            Ok(())
        })?;
        Ok(*self.handlers.record.insert(record))
    }

    /// Adds a call that may throw, and returns its results.
    pub(super) fn invoke(&mut self, call: Call, args: &[Value]) -> Values {
        self.f.invoke(call, args, &self.handlers.current)
    }

    /// Calls a method of `Faults` if a condition holds.
    pub(super) fn fault_if(&mut self, condition: Value, fault: &'static str, args: &[Value]) -> Result {
        if self.f.constant_of(condition) == Some(0) {
            return Ok(());
        }
        let key = (args.is_empty() && self.handlers.current.is_empty()).then_some((fault, self.f.position));
        let block = match key.and_then(|key| self.faults.get(&key)) {
            Some(&block) => block,
            None => {
                let block = self.f.new_block();
                self.aside(block, |this| this.call_core(core::FAULTS, fault, args))?;
                self.faults.extend(key.map(|key| (key, block)));
                block
            }
        };
        self.f.leave_if(condition, Edge::new(block, &[], 0.0));
        Ok(())
    }

    pub(super) fn check_null(&mut self, value: Value) -> Result {
        if !self.f.ty(value).is_traced() {
            return Err(self.invalid("a number is used as an address"));
        }
        let is_null = self.f.compare_with(Condition::Eq, value, 0);
        self.fault_if(is_null, "NullReference", &[])
    }

    /// Throws for what a native or a type initialiser left pending.
    pub(super) fn check_pending(&mut self) -> Result {
        let pending = self.f.load_context(Mem::I32, crate::abi::context::PENDING);
        let (failed, block) = (self.f.compare_with(Condition::Ne, pending, 0), self.f.new_block());
        self.aside(block, |this| this.call_helper("RaisePending", &[]))?;
        self.f.leave_if(failed, Edge::new(block, &[], 0.0));
        Ok(())
    }

    /// Ends the current block by throwing. If even that cannot be loaded, the function is marked as failed.
    pub(super) fn throw_load_error(&mut self, error: &LoadError) {
        let text: Vec<u16> = error.message.encode_utf16().collect();
        let message = self.string(&text).map(|message| message.parts[0]);
        if message.and_then(|message| self.call_core(core::FAULTS, error.fault, &[message])).is_err() {
            self.f.failure = Some(error.clone());
        }
        self.end_unreachable();
    }

    pub(super) fn string(&mut self, text: &[u16]) -> Result<Operand> {
        let literal = self.f.constant(Ty::Ref, self.env.string_literal(text)? as i64);
        let class = self.f.new_class(Type::STRING, true);
        self.f[class].length = Some(text.len() as u32);
        self.f[literal].class = Some(class);
        Ok(Operand::scalar(self.f, literal))
    }
}
