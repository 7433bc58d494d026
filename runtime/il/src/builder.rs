//! Builds a [`Body`] with labels in place of offsets, and with `try` blocks written as they nest.

use crate::{Body, Clause, ClauseKind, Condition, Line, Offset, Op, Type};

/// A place in a body. It can be branched to before it is [placed](BodyBuilder::place).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(u32);

/// Collects instructions. Any branch may go out of a `try` or `catch` block: it becomes a `leave`. Unreachable code
/// is dropped, so a producer need not track it.
///
/// ```
/// use claret_il::{BodyBuilder, Op};
///
/// let mut builder = BodyBuilder::new();
/// let zero = builder.label();
/// builder.emit(Op::LdArg(0)).branch_if_false(zero);
/// builder.emit(Op::LdcI4(1)).emit(Op::Ret);
/// builder.place(zero).emit(Op::LdcI4(0)).emit(Op::Ret);
/// assert_eq!(builder.finish().code[1], Op::BrFalse(4));
/// ```
#[derive(Debug, Default)]
pub struct BodyBuilder {
    /// Until `finish`, the targets of branches are label numbers.
    body: Body,
    labels: Vec<Option<Offset>>,
    last_labelled: Option<Offset>,
    tries: Vec<OpenTry>,
}

#[derive(Debug)]
struct OpenTry {
    start: Offset,
    /// Known once the first handler has begun.
    protected_end: Option<Offset>,
    after: Label,
    /// Where the part being written (the protected block, a filter or a handler) starts.
    part_start: Offset,
    handler: Option<ClauseKind>,
    /// The branches written directly in that part.
    branches: Vec<Offset>,
}

impl BodyBuilder {
    pub fn new() -> Self {
        Self::default()
    }

    /// The offset of the next instruction. Offsets change in `finish`.
    pub fn offset(&self) -> Offset {
        self.body.code.len() as Offset
    }

    /// Declares a local, and returns its index.
    pub fn local(&mut self, ty: Type) -> u32 {
        self.body.locals.push(ty);
        self.body.locals.len() as u32 - 1
    }

    /// Records that a named local is in scope from `start` to here.
    pub fn end_scope(&mut self, local: u32, start: Offset) {
        let end = self.offset();
        self.body.scopes.push((local, start..end));
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() as u32 - 1)
    }

    /// Puts a label on the next instruction.
    pub fn place(&mut self, label: Label) -> &mut Self {
        self.last_labelled = Some(self.offset());
        self.labels[label.0 as usize] = self.last_labelled;
        self
    }

    /// Gives the source line of the instructions that follow.
    pub fn line(&mut self, file: u32, line: u32) {
        let offset = self.offset();
        self.body.lines.pop_if(|last| last.offset == offset);
        if self.body.lines.last().is_none_or(|last| (last.file, last.line) != (file, line)) {
            self.body.lines.push(Line { offset, file, line });
        }
    }

    /// Adds an instruction that is not a branch.
    pub fn emit(&mut self, op: Op) -> &mut Self {
        assert!(op.targets().is_empty(), "branches are made with labels");
        self.body.code.push(op);
        self
    }

    pub fn branch(&mut self, to: Label) -> &mut Self {
        self.emit_branch(Op::Br(to.0))
    }

    pub fn branch_if_true(&mut self, to: Label) -> &mut Self {
        self.emit_branch(Op::BrTrue(to.0))
    }

    pub fn branch_if_false(&mut self, to: Label) -> &mut Self {
        self.emit_branch(Op::BrFalse(to.0))
    }

    pub fn branch_if(&mut self, condition: Condition, to: Label) -> &mut Self {
        self.emit_branch(Op::BrIf(condition, to.0))
    }

    pub fn switch(&mut self, targets: impl IntoIterator<Item = Label>) -> &mut Self {
        self.emit_branch(Op::Switch(targets.into_iter().map(|label| label.0).collect()))
    }

    fn emit_branch(&mut self, op: Op) -> &mut Self {
        let offset = self.offset();
        if let Some(open) = self.tries.last_mut() {
            open.branches.push(offset);
        }
        self.body.code.push(op);
        self
    }

    /// Whether the next instruction is in a `try` block or a handler, where `ret` is not allowed.
    pub fn is_in_try(&self) -> bool {
        !self.tries.is_empty()
    }

    /// Starts a protected block. Catch handlers may follow it, then one `finally` or fault handler. Each part ends
    /// by itself, with the right instruction, when the next begins or at [`end_try`](Self::end_try).
    pub fn begin_try(&mut self) {
        // A branch from inside to a label just outside must not look like a branch to the block's own start.
        if self.last_labelled == Some(self.offset()) {
            self.emit(Op::Nop);
        }
        let (start, after) = (self.offset(), self.label());
        let branches = Vec::new();
        self.tries.push(OpenTry { start, protected_end: None, after, part_start: start, handler: None, branches });
    }

    /// The handler starts with the exception on the stack.
    pub fn begin_catch(&mut self, exception: Type) {
        self.begin_handler(|_| ClauseKind::Catch(exception));
    }

    /// The filter starts with the exception on the stack, and must leave 1 or 0 there.
    pub fn begin_filter(&mut self) {
        self.begin_handler(ClauseKind::Filter);
    }

    /// Ends a filter, and starts its handler with the exception on the stack.
    pub fn begin_filtered_catch(&mut self) {
        let start = self.emit(Op::EndFilter).offset();
        let open = self.open_try();
        open.part_start = start;
        open.branches.clear();
    }

    pub fn begin_finally(&mut self) {
        self.begin_handler(|_| ClauseKind::Finally);
    }

    pub fn begin_fault(&mut self) {
        self.begin_handler(|_| ClauseKind::Fault);
    }

    pub fn end_try(&mut self) {
        self.end_part();
        let after = self.open_try().after;
        self.tries.pop();
        self.place(after);
    }

    fn open_try(&mut self) -> &mut OpenTry {
        self.tries.last_mut().expect("an open try block")
    }

    fn begin_handler(&mut self, kind_at: impl FnOnce(Offset) -> ClauseKind) {
        self.end_part();
        let start = self.offset();
        let (open, kind) = (self.open_try(), kind_at(start));
        // A `finally` protects the catch handlers too.
        if open.protected_end.is_none() || matches!(kind, ClauseKind::Finally | ClauseKind::Fault) {
            open.protected_end = Some(start);
        }
        open.part_start = start;
        open.handler = Some(kind);
    }

    fn end_part(&mut self) {
        let open = self.open_try();
        let (start, part_start, protected_end) = (open.start, open.part_start, open.protected_end);
        let (handler, branches, after) = (open.handler.take(), std::mem::take(&mut open.branches), open.after);
        let is_finally = matches!(handler, Some(ClauseKind::Finally | ClauseKind::Fault));
        self.body.code.push(if is_finally { Op::EndFinally } else { Op::Leave(after.0) });
        for branch in branches {
            self.leave_if_outside(branch as usize, part_start);
        }
        if let (Some(kind), Some(protected_end)) = (handler, protected_end) {
            let handler = part_start..self.offset();
            self.body.clauses.push(Clause { protected: start..protected_end, handler, kind });
        }
    }

    /// A conditional branch cannot leave a block, so it goes by way of a `leave` at the block's end.
    fn leave_if_outside(&mut self, branch: usize, part_start: Offset) {
        for position in 0..self.body.code[branch].targets().len() {
            let target = self.body.code[branch].targets()[position];
            if self.labels[target as usize].is_some_and(|offset| offset >= part_start) {
                continue;
            }
            if let Op::Br(_) = self.body.code[branch] {
                self.body.code[branch] = Op::Leave(target);
            } else {
                let exit = self.label();
                self.place(exit).body.code.push(Op::Leave(target));
                self.body.code[branch].targets_mut()[position] = exit.0;
            }
        }
    }

    /// Resolves labels and drops unreachable code. A label that was never placed stands past the end of the body,
    /// which the verifier refuses.
    pub fn finish(self) -> Body {
        self.finish_with(false)
    }

    /// As [`finish`](Self::finish), for a producer that never relies on a store to truncate. A value that is stored
    /// only to be loaded by the next instruction stays on the stack, and unused locals are dropped.
    pub fn finish_forwarding_stores(self) -> Body {
        self.finish_with(true)
    }

    fn finish_with(mut self, forwards_stores: bool) -> Body {
        assert!(self.tries.is_empty(), "a try block was left open");
        let end = self.offset();
        for target in self.body.code.iter_mut().flat_map(Op::targets_mut) {
            *target = self.labels[*target as usize].unwrap_or(end);
        }
        crate::tidy::tidy(&mut self.body, forwards_stores);
        self.body
    }
}
