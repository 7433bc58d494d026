//! Statements.

use super::{Attribute, Expr, Ident, MethodDecl, Modifiers, Pattern, RefModifier, TypeSyntax};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub statements: Vec<Stmt>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// `;`, and what is left of a statement that could not be parsed.
    Empty,
    Block(Block),
    Expr(Expr),
    Local(Box<LocalDeclaration>),
    /// `const int a = 1;`
    Const(Box<LocalDeclaration>),
    /// `using var a = ..;`
    UsingLocal {
        is_await: bool,
        declaration: Box<LocalDeclaration>,
    },
    LocalFunction(Box<LocalFunction>),
    /// `if .. else if .. else ..`, flat so that its length costs no stack; `branches` is never empty.
    If {
        branches: Vec<IfBranch>,
        otherwise: Option<Box<Stmt>>,
    },
    Switch {
        operand: Box<Expr>,
        sections: Vec<SwitchSection>,
    },
    While {
        condition: Box<Expr>,
        body: Box<Stmt>,
    },
    Do {
        body: Box<Stmt>,
        condition: Box<Expr>,
    },
    For(Box<For>),
    ForEach(Box<ForEach>),
    Break,
    Continue,
    Goto(Ident),
    GotoCase(Expr),
    GotoDefault,
    Labeled {
        label: Ident,
        statement: Box<Stmt>,
    },
    Return(Option<Expr>),
    YieldReturn(Expr),
    YieldBreak,
    Throw(Option<Expr>),
    Try {
        body: Block,
        catches: Vec<CatchClause>,
        finally: Option<Block>,
    },
    Checked {
        is_checked: bool,
        body: Block,
    },
    Lock {
        target: Box<Expr>,
        body: Box<Stmt>,
    },
    Using {
        is_await: bool,
        resource: Box<Resource>,
        body: Box<Stmt>,
    },
}

/// `scoped ref int a = ref x, b = ref y`
#[derive(Clone, Debug)]
pub struct LocalDeclaration {
    pub is_scoped: bool,
    pub modifier: RefModifier,
    pub ty: TypeSyntax,
    pub variables: Vec<Variable>,
}

/// One name of a declaration of locals, fields or events.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Ident,
    pub initializer: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct LocalFunction {
    pub attributes: Vec<Attribute>,
    pub modifiers: Modifiers,
    pub method: MethodDecl,
}

#[derive(Clone, Debug)]
pub struct IfBranch {
    pub condition: Expr,
    pub body: Stmt,
}

#[derive(Clone, Debug)]
pub struct SwitchSection {
    pub labels: Vec<SwitchLabel>,
    pub statements: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct SwitchLabel {
    /// Absent in `default:`.
    pub pattern: Option<Pattern>,
    pub guard: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct For {
    /// One `Local` statement, or any number of `Expr` statements.
    pub initializers: Vec<Stmt>,
    pub condition: Option<Expr>,
    pub iterators: Vec<Expr>,
    pub body: Stmt,
}

#[derive(Clone, Debug)]
pub struct ForEach {
    pub is_await: bool,
    pub variable: ForEachVariable,
    pub collection: Expr,
    pub body: Stmt,
}

#[derive(Clone, Debug)]
pub enum ForEachVariable {
    Single {
        is_scoped: bool,
        modifier: RefModifier,
        ty: TypeSyntax,
        name: Ident,
    },
    /// `var (a, b)` or `(int a, var b)`
    Deconstruction(Expr),
}

#[derive(Clone, Debug)]
pub struct CatchClause {
    pub ty: Option<TypeSyntax>,
    pub name: Option<Ident>,
    pub filter: Option<Expr>,
    pub body: Block,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Resource {
    Declaration(LocalDeclaration),
    Expr(Expr),
}

/// The code of a method, accessor, local function or lambda.
#[derive(Clone, Debug)]
pub struct Body {
    pub kind: BodyKind,
    /// Whether a `yield` statement occurs in it, outside nested functions.
    pub has_yield: bool,
}

#[derive(Clone, Debug)]
pub enum BodyKind {
    Block(Block),
    /// `=> value`
    Expr(Expr),
}

impl Body {
    pub fn span(&self) -> Span {
        match &self.kind {
            BodyKind::Block(block) => block.span,
            BodyKind::Expr(expr) => expr.span,
        }
    }
}
