//! Expressions.

use claret_il::{Constant, Type, TypeId, Utf16};

use super::{
    Attribute, Body, Designation, Ident, Modifiers, Parameter, Pattern, RefModifier, ReturnType, SimpleName, TypeSyntax,
};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Literal(Literal),
    /// `$"..."`, in any of its forms. Text is unescaped, `{{` included.
    Interpolated(Vec<InterpolatedPart>),
    /// `x`, `M<T>`; also `_`, `value` and `nameof`, which binding tells apart.
    Name(SimpleName),
    /// `global::A`
    AliasQualified {
        alias: Box<Ident>,
        name: SimpleName,
    },
    /// The `int` of `int.Parse`.
    PredefinedType(TypeId),
    This,
    Base,
    /// The keyword `field`, in a property's accessor.
    BackingField,
    Parenthesized(Box<Expr>),
    /// `(a, name: b)`
    Tuple(Vec<Argument>),
    Member {
        receiver: Box<Expr>,
        name: SimpleName,
    },
    Invocation {
        callee: Box<Expr>,
        args: Vec<Argument>,
    },
    ElementAccess {
        receiver: Box<Expr>,
        args: Vec<Argument>,
    },
    /// `a?.b.c` is `receiver: a, access: <ConditionalReceiver>.b.c`. In `a?.b = c` the assignment is the access.
    ConditionalAccess {
        receiver: Box<Expr>,
        access: Box<Expr>,
    },
    /// The non-null value of the receiver of the nearest `ConditionalAccess`.
    ConditionalReceiver,
    /// `x!`
    NullForgiving(Box<Expr>),
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    /// `++x`, `x++`, `--x`, `x--`
    Increment {
        operand: Box<Expr>,
        is_decrement: bool,
        is_postfix: bool,
    },
    /// `^x`
    IndexFromEnd(Box<Expr>),
    Range {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
    },
    /// Operators applied from left to right: `a * b + c - d * e` is `a`, then `* b`, `+ c`, `- (d * e)`. The chain
    /// is flat so that its length costs no stack; `rest` is never empty.
    Binary {
        first: Box<Expr>,
        rest: Vec<BinaryStep>,
    },
    /// `a ?? b`
    Coalesce {
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `a = b`, which deconstructs if the target is a tuple or a declaration. `a = ref b` has a `Ref` value.
    Assign {
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `a += b`
    CompoundAssign {
        op: BinaryOp,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `a ??= b`
    CoalesceAssign {
        target: Box<Expr>,
        value: Box<Expr>,
    },
    Conditional {
        condition: Box<Expr>,
        when_true: Box<Expr>,
        when_false: Box<Expr>,
    },
    Cast {
        ty: Box<TypeSyntax>,
        operand: Box<Expr>,
    },
    As {
        operand: Box<Expr>,
        ty: Box<TypeSyntax>,
    },
    /// `x is T` and `x is pattern`.
    Is {
        operand: Box<Expr>,
        pattern: Box<Pattern>,
    },
    Switch {
        operand: Box<Expr>,
        arms: Vec<SwitchArm>,
    },
    With {
        operand: Box<Expr>,
        initializer: Box<Initializer>,
    },
    /// `new T(..) { .. }`; the type is absent in `new(..)`.
    New {
        ty: Option<Box<TypeSyntax>>,
        args: Vec<Argument>,
        initializer: Option<Box<Initializer>>,
    },
    /// `new int[n][]`, `new int[] { .. }`. `ty` is the whole array type. An initializer is an `ArrayInitializer`.
    NewArray {
        ty: Box<TypeSyntax>,
        sizes: Vec<Expr>,
        initializer: Option<Box<Expr>>,
    },
    /// `new[] { .. }`, `new[,] { .. }`
    NewImplicitArray {
        rank: u8,
        initializer: Box<Expr>,
    },
    /// `{ a, b }`: after an array creation, nested in another, or as the initializer of a variable.
    ArrayInitializer(Vec<Expr>),
    /// `new { A = 1, b.C }`
    NewAnonymous(Vec<AnonymousMember>),
    /// `stackalloc T[n]`, `stackalloc T[] { .. }`, `stackalloc[] { .. }`
    StackAlloc {
        element: Option<Box<TypeSyntax>>,
        size: Option<Box<Expr>>,
        elements: Option<Vec<Expr>>,
    },
    /// `[a, ..b]`
    Collection(Vec<CollectionElement>),
    /// A lambda or an anonymous method.
    Lambda(Box<Lambda>),
    /// A query expression, already translated into the method calls that it stands for.
    Query(Box<Expr>),
    TypeOf(Box<TypeSyntax>),
    SizeOf(Box<TypeSyntax>),
    /// `default(T)`, `default`
    Default(Option<Box<TypeSyntax>>),
    /// `checked(x)`, `unchecked(x)`
    Checked {
        is_checked: bool,
        operand: Box<Expr>,
    },
    Await(Box<Expr>),
    Throw(Box<Expr>),
    /// `ref x`, where it is not an argument.
    Ref(Box<Expr>),
    /// `int x` or `var (a, b)`, as an `out` argument or the target of a deconstruction.
    Declaration {
        ty: Box<TypeSyntax>,
        designation: Designation,
        is_scoped: bool,
    },
    Error,
}

/// A literal, typed by its suffix and size. The parser reads `-2147483648` and `-9223372036854775808` as one.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Null,
    Bool(bool),
    Char(u16),
    I32(i32),
    U32(u32),
    I64(i64),
    U64(u64),
    F32(f32),
    F64(f64),
    /// `(high * 2^64 + low) / 10^scale`
    Decimal {
        low: u64,
        high: u32,
        scale: u8,
    },
    String(Utf16),
    /// `"..."u8`
    Utf8(Box<[u8]>),
}

impl Literal {
    /// The type and value; `null` has no type, and a UTF-8 string is not a constant.
    pub fn typed_constant(&self) -> Option<(Type, Constant)> {
        Some(match *self {
            Literal::Null | Literal::Utf8(_) => return None,
            Literal::Bool(value) => (Type::BOOL, Constant::Bool(value)),
            Literal::Char(value) => (Type::CHAR, Constant::Integer(value.into())),
            Literal::I32(value) => (Type::I32, Constant::Integer(value.into())),
            Literal::U32(value) => (Type::U32, Constant::Integer(value.into())),
            Literal::I64(value) => (Type::I64, Constant::Integer(value.into())),
            Literal::U64(value) => (Type::U64, Constant::Integer(value.into())),
            Literal::F32(value) => (Type::F32, Constant::F32(value)),
            Literal::F64(value) => (Type::F64, Constant::F64(value)),
            Literal::Decimal { low, high, scale } => {
                let mantissa = u128::from(high) << 64 | u128::from(low);
                (Type::DECIMAL, Constant::Decimal { negative: false, mantissa, scale })
            }
            Literal::String(ref text) => (Type::STRING, Constant::String(text.clone())),
        })
    }
}

#[derive(Clone, Debug)]
pub enum InterpolatedPart {
    Text(Utf16),
    /// `{value,alignment:format}`
    Hole {
        value: Box<Expr>,
        alignment: Option<Box<Expr>>,
        format: Option<Utf16>,
    },
}

/// `name: ref value`. A tuple's elements are arguments too.
#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Ident>,
    pub modifier: RefModifier,
    pub value: Expr,
}

impl From<Expr> for Argument {
    fn from(value: Expr) -> Self {
        Self { name: None, modifier: RefModifier::None, value }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Negate,
    /// `!`
    Not,
    /// `~`
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    And,
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `&&`
    LogicalAnd,
    /// `||`
    LogicalOr,
}

impl UnaryOp {
    pub fn text(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Negate => "-",
            Self::Not => "!",
            Self::Complement => "~",
        }
    }
}

impl BinaryOp {
    pub fn text(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::UnsignedShiftRight => ">>>",
            Self::And => "&",
            Self::Or => "|",
            Self::Xor => "^",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::LogicalAnd => "&&",
            Self::LogicalOr => "||",
        }
    }
}

/// An operator and its right operand.
#[derive(Clone, Debug)]
pub struct BinaryStep {
    pub op: BinaryOp,
    pub right: Expr,
}

#[derive(Clone, Debug)]
pub struct SwitchArm {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub value: Expr,
}

/// The braces after `new T()` or `with`. Empty braces are an object initializer.
#[derive(Clone, Debug)]
pub struct Initializer {
    pub kind: InitializerKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum InitializerKind {
    /// `{ A = 1, [i] = 2 }`
    Object(Vec<MemberInitializer>),
    /// `{ a, { b, c } }`
    Collection(Vec<ElementInitializer>),
}

#[derive(Clone, Debug)]
pub struct MemberInitializer {
    pub target: InitializerTarget,
    pub value: InitializerValue,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum InitializerTarget {
    Member(Ident),
    Index(Vec<Argument>),
}

#[derive(Clone, Debug)]
pub enum InitializerValue {
    Expr(Expr),
    /// `A = { .. }`, which initializes the value that `A` already has.
    Nested(Initializer),
}

/// The arguments of one call of `Add`.
#[derive(Clone, Debug)]
pub struct ElementInitializer {
    pub args: Vec<Argument>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct AnonymousMember {
    /// Absent where it is to be taken from the value.
    pub name: Option<Ident>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct CollectionElement {
    pub is_spread: bool,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Lambda {
    /// Whether it is written with `delegate`.
    pub is_anonymous_method: bool,
    pub attributes: Vec<Attribute>,
    /// `async`, `static`
    pub modifiers: Modifiers,
    pub return_type: Option<ReturnType>,
    /// Absent in `delegate { .. }`, which fits any parameters. An implicitly typed one has the type `Omitted`.
    pub parameters: Option<Vec<Parameter>>,
    pub body: Body,
    /// For a lambda made from a query clause, the query's variables. Each name is in scope in the body, and a use of
    /// it means its `access`. The parameters of such a lambda have names that source cannot spell.
    pub range_variables: Vec<RangeVariable>,
}

#[derive(Clone, Debug)]
pub struct RangeVariable {
    pub name: Ident,
    /// A parameter of the lambda, or a chain of properties of one.
    pub access: Expr,
}

impl Expr {
    /// The expression inside any parentheses.
    pub fn unparenthesized(&self) -> &Expr {
        let mut expr = self;
        while let ExprKind::Parenthesized(inner) = &expr.kind {
            expr = inner;
        }
        expr
    }

    /// The identifier, if the expression is nothing more.
    pub fn as_identifier(&self) -> Option<&Ident> {
        match &self.kind {
            ExprKind::Name(name) if name.type_args.is_empty() => Some(&name.ident),
            _ => None,
        }
    }

    /// The name that a tuple element or an anonymous type's member takes from this value.
    pub fn inferred_name(&self) -> Option<&Ident> {
        let mut expr = self;
        loop {
            match &expr.kind {
                ExprKind::Name(name) | ExprKind::Member { name, .. } => {
                    return name.type_args.is_empty().then_some(&name.ident);
                }
                ExprKind::ConditionalAccess { access: inner, .. } | ExprKind::NullForgiving(inner) => expr = inner,
                _ => return None,
            }
        }
    }
}
