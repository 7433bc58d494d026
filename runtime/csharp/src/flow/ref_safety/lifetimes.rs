//! Lifetimes, each with the reason why it is no longer, and the errors that those reasons give.

use claret_il::RefKind;

use super::Checker;
use crate::bound::{LocalId, LocalKind};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};

/// How far something may escape. Greater is shorter: each block is one deeper than the block around it.
pub(super) type Depth = u32;

/// It may be stored anywhere that the caller can see.
pub(super) const CALLER: Depth = 0;

/// It may leave only as the result, or through an `out` parameter.
pub(super) const RETURN: Depth = 1;

/// It may not leave the function.
pub(super) const FUNCTION: Depth = 2;

#[derive(Clone, Copy)]
pub(super) struct Lifetimes {
    /// Of a reference to the expression.
    pub reference: Lifetime,
    /// Of its value. Only a ref struct's is limited.
    pub value: Lifetime,
    /// The variable that the expression is, or is a field of.
    pub root: Option<LocalId>,
}

impl Lifetimes {
    pub const UNLIMITED: Self = Self { reference: Lifetime::UNLIMITED, value: Lifetime::UNLIMITED, root: None };
}

/// Something that is assigned.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// Of what it holds before.
    pub held: Lifetimes,
    /// Of the variable that keeps what is assigned. The setter of a class's property has none for a ref struct.
    pub keeper: Option<Lifetimes>,
}

impl Target {
    pub fn variable(held: Lifetimes) -> Self {
        Self { held, keeper: Some(held) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Lifetime {
    pub depth: Depth,
    cause: Cause,
    span: Span,
    /// The call whose result may hold what is limited, and whether only a member of that result is used.
    call: Option<(Span, bool)>,
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    /// A reference to a variable, or to a field of it.
    Variable {
        id: LocalId,
        is_member: bool,
    },
    /// What a ref struct variable holds.
    Value(LocalId),
    /// A reference to a struct's `this`.
    This,
    ThisValue,
    /// A reference to a value that is no variable.
    Temporary,
    StackAlloc,
    Collection,
}

impl Lifetime {
    pub const UNLIMITED: Self = Self::new(CALLER, Cause::Temporary, Span { file: FileId(0), start: 0, end: 0 });

    pub const fn new(depth: Depth, cause: Cause, span: Span) -> Self {
        Self { depth, cause, span, call: None }
    }

    pub fn shorter(self, other: Self) -> Self {
        if other.depth > self.depth { other } else { self }
    }

    pub fn through_call(self, call: Span) -> Self {
        Self { call: Some((call, false)), ..self }
    }

    pub fn of_member(self) -> Self {
        match (self.call, self.cause) {
            (Some((call, _)), _) => Self { call: Some((call, true)), ..self },
            (_, Cause::Variable { id, .. }) => Self { cause: Cause::Variable { id, is_member: true }, ..self },
            _ => self,
        }
    }
}

impl Checker<'_> {
    /// Reports a lifetime that is shorter than `needed`, and returns whether it is long enough.
    pub(super) fn require(&mut self, lifetime: Lifetime, needed: Depth) -> bool {
        if lifetime.depth <= needed {
            return true;
        }
        if let Some((call, is_member)) = lifetime.call {
            self.error(
                if is_member { 8348 } else { 8347 },
                call,
                "this call's result may refer to an argument that does not live long enough",
            );
        }
        let (code, message) = self.explain(lifetime);
        self.error(code, lifetime.span, message);
        false
    }

    pub(super) fn error(&mut self, code: u16, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(code, span, message));
    }

    fn explain(&self, lifetime: Lifetime) -> (u16, String) {
        let (code, message) = match lifetime.cause {
            Cause::Variable { id, is_member } => return self.explain_reference(id, is_member, lifetime.depth),
            Cause::Value(id) if self.body.local(id).kind != LocalKind::Temporary => {
                let name = &self.body.local(id).name;
                return (
                    8352,
                    format!("'{name}' cannot be used here: it may refer to variables that do not live long enough"),
                );
            }
            Cause::Value(_) | Cause::ThisValue => {
                (8352, "this value may refer to variables that do not live long enough")
            }
            Cause::This => {
                (8170, "a struct's member cannot let out a reference to 'this' or its fields without [UnscopedRef]")
            }
            Cause::Temporary => (8156, "a reference to this value would outlive the temporary that holds it"),
            Cause::StackAlloc => (8353, "the memory of a 'stackalloc' cannot be used outside its method"),
            Cause::Collection => (9203, "a span made by a collection expression cannot be used outside its block"),
        };
        (code, message.into())
    }

    fn explain_reference(&self, id: LocalId, is_member: bool, depth: Depth) -> (u16, String) {
        let local = self.body.local(id);
        let is_parameter = matches!(local.kind, LocalKind::Parameter(_));
        // The code for a member follows the code for the whole variable.
        let (code, reason) = match (is_parameter, local.ref_kind) {
            (true, RefKind::Value) => (8166, "it is a parameter passed by value"),
            (true, _) if depth == RETURN => (9077, "it can only be returned"),
            (true, _) => (9075, "it is scoped to this method"),
            (false, RefKind::Value) => (8168, "it is a local variable"),
            (false, _) => (8157, "it refers to something that does not live long enough"),
        };
        let what = if is_member { "a member of " } else { "" };
        (code + u16::from(is_member), format!("a reference to {what}'{}' cannot escape here: {reason}", local.name))
    }
}
