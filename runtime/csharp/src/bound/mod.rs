//! The bound tree: a member's body with every name resolved, every conversion spelled out and every constant folded.
//!
//! Flow analysis and lowering read this tree and never look at syntax. Every expression has a type. Where one part of
//! a construct needs the value of another, it names a [temporary](LocalKind::Temporary) that the construct sets.

mod errors;
mod expression;
mod pattern;
mod references;
mod statement;
mod visit;

use claret_il::{Attribute, Constant, GenericParam, Name, Param, RefKind, Type};
pub use expression::*;
pub use pattern::*;
pub use references::References;
pub use statement::*;
pub use visit::{Visitor, VisitorMut};

use crate::source::Span;

/// The body of one member, with the lambdas and local functions inside it.
///
/// The tables may hold entries that the tree does not mention, left by overloads that were tried and not chosen.
#[derive(Clone, Debug)]
pub struct Body {
    pub root: Function,
    /// Indexed by [`LocalId`].
    pub locals: Vec<Local>,
    /// Indexed by [`FunctionId`].
    pub functions: Vec<Signature>,
    /// Every [`LabelId`] is below this.
    pub label_count: u32,
}

impl Body {
    pub fn local(&self, id: LocalId) -> &Local {
        &self.locals[id.index()]
    }

    pub fn signature(&self, id: FunctionId) -> &Signature {
        &self.functions[id.index()]
    }
}

macro_rules! body_ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

body_ids! {
    /// Names a variable, parameter or temporary of a body.
    LocalId,
    /// Names the member itself, a lambda or a local function.
    FunctionId
}

/// Names a place to jump to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LabelId(pub u32);

impl FunctionId {
    /// The member whose body this is.
    pub const ROOT: FunctionId = FunctionId(0);
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: Name,
    pub span: Span,
    /// Never [`Type::ByRef`]: `ref_kind` says that.
    pub ty: Type,
    pub ref_kind: RefKind,
    pub kind: LocalKind,
    pub is_scoped: bool,
    /// The function that declares it. A use in any other function captures it.
    pub function: FunctionId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LocalKind {
    Variable,
    /// With its position, not counting `this`.
    Parameter(u16),
    /// The read-only variable of a `foreach`.
    Iteration,
    /// The read-only variable of a `using`.
    Resource,

    /// Uses are folded, so the tree never mentions it.
    Constant(Constant),
    /// Made by the binder. No scope lists it, no lambda captures it, and it is assigned before it is read.
    Temporary,
}

/// The code of a member, lambda or local function. An expression body is a block that returns or evaluates it.
#[derive(Clone, Debug)]
pub struct Function {
    pub id: FunctionId,
    pub parameters: Vec<LocalId>,
    pub body: Block,
}

/// What the callers of a function, and its own `return` statements, need to know.
#[derive(Clone, Debug)]
pub struct Signature {
    pub kind: FunctionKind,
    pub name: Name,
    pub span: Span,
    pub parent: Option<FunctionId>,
    /// All method type parameters in scope, indexed by [`Type::MethodParam`]: the parent's, then its own.
    pub generics: Vec<GenericParam>,
    /// How many of `generics` are its own.
    pub arity: u16,
    pub params: Vec<Param>,
    /// As declared: `Task<T>` for an async function that returns a `T`.
    pub returns: Type,
    pub return_ref: RefKind,
    /// Declared `static`. A nested function that is, captures nothing.
    pub is_static: bool,
    pub is_async: bool,
    /// Whether it is a local function whose attributes say where its code is.
    pub is_extern: bool,
    /// Whether it is a lambda that becomes an expression tree.
    pub is_quoted: bool,
    /// For an iterator, the type that it yields.
    pub yields: Option<Type>,
    /// Those of a lambda, or of a local function once its body is bound. A member has them in its definition.
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Member,
    Lambda,
    Local,
}
