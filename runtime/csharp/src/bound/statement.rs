//! Bound statements. Every `locals` lists the variables that are made anew each time its scope is entered.

use claret_il::Type;

use super::{Expr, Function, LabelId, LocalId, Pattern};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub locals: Vec<LocalId>,
    pub statements: Vec<Stmt>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Empty,
    Block(Block),
    Expr(Expr),
    /// A `ref` local is made to refer to `value`.
    Declare {
        local: LocalId,
        value: Option<Expr>,
    },
    /// It can be called from anywhere in the block that holds this statement.
    LocalFunction(Box<Function>),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    Loop(Box<Loop>),
    ForEach(Box<ForEach>),
    Switch(Box<Switch>),
    Label(LabelId),
    /// Also `break`, `continue` and `goto case`. It may leave `try` blocks.
    Goto(LabelId),
    /// In a function that returns by reference, the value is a variable. In an async one, it is the task's result.
    Return(Option<Expr>),
    YieldReturn(Expr),
    YieldBreak,
    /// With no exception, a rethrow.
    Throw(Option<Expr>),
    Try(Box<Try>),
    Using(Box<Using>),
    /// On the monitor of a reference. A `System.Threading.Lock` is bound as a `using` of its scope.
    Lock {
        object: Expr,
        body: Box<Stmt>,
    },
}

impl Stmt {
    pub fn new(kind: StmtKind, span: Span) -> Self {
        Self { kind, span }
    }
}

impl From<Expr> for Stmt {
    fn from(expr: Expr) -> Self {
        Self { span: expr.span, kind: StmtKind::Expr(expr) }
    }
}

impl From<Block> for Stmt {
    fn from(block: Block) -> Self {
        Self { span: block.span, kind: StmtKind::Block(block) }
    }
}

/// `while`, `do` and `for`. The initializers of a `for` stand in a block around it.
#[derive(Clone, Debug)]
pub struct Loop {
    /// Those that the condition and the steps declare.
    pub locals: Vec<LocalId>,
    pub condition: Option<Expr>,
    /// False for `do`.
    pub tests_first: bool,
    pub body: Stmt,
    /// Stands between the body and the steps.
    pub continue_label: LabelId,
    pub steps: Vec<Expr>,
    pub break_label: LabelId,
}

#[derive(Clone, Debug)]
pub struct ForEach {
    /// The array, string or span; or the call that gets the enumerator.
    pub source: Expr,
    /// If absent, `source` is walked by index.
    pub enumerator: Option<Enumerator>,
    /// The temporary that each round sets to the element. If it is a `ref`, it refers to the element.
    pub element: LocalId,
    /// Starts by declaring the iteration variables from `element`.
    pub body: Block,
    pub continue_label: LabelId,
    pub break_label: LabelId,
}

/// The steps of an enumeration, in terms of the temporary that holds the enumerator. They include any `await`.
#[derive(Clone, Debug)]
pub struct Enumerator {
    pub local: LocalId,
    pub move_next: Expr,
    pub current: Expr,
    /// What the `finally` does, with any test for null or for `IDisposable`.
    pub dispose: Option<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub operand: Expr,
    /// Those of all sections and their labels.
    pub locals: Vec<LocalId>,
    pub sections: Vec<SwitchSection>,
    /// Whether some label matches every value, even with no `default`.
    pub is_exhaustive: bool,
    pub break_label: LabelId,
}

#[derive(Clone, Debug)]
pub struct SwitchSection {
    pub cases: Vec<SwitchCase>,
    /// The start of `statements`.
    pub label: LabelId,
    pub statements: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct SwitchCase {
    /// Absent for `default`, which is taken last wherever it stands.
    pub pattern: Option<Pattern>,
    pub guard: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Try {
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

#[derive(Clone, Debug)]
pub struct Catch {
    /// `variable`, and those that the filter declares.
    pub locals: Vec<LocalId>,
    /// `object` for a bare `catch`.
    pub ty: Type,
    pub variable: Option<LocalId>,
    pub filter: Option<Expr>,
    pub body: Block,
}

/// `resource = value; try { body } finally { dispose }`. The body of a `using` declaration is the rest of its block,
/// whose `locals` still list the variables.
#[derive(Clone, Debug)]
pub struct Using {
    pub resource: LocalId,
    pub value: Expr,
    pub body: Vec<Stmt>,
    /// With any test for null, and any `await`.
    pub dispose: Stmt,
}
