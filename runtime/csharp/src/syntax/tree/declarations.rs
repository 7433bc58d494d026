//! Files, namespaces, types and members.

use super::{Argument, BinaryOp, Body, Expr, Ident, Name, RefModifier, TypeSyntax, UnaryOp, Variable};
use crate::source::Span;

/// One file.
#[derive(Clone, Debug, Default)]
pub struct CompilationUnit {
    pub body: NamespaceBody,
    /// Those that target `assembly:` or `module:`.
    pub attributes: Vec<Attribute>,
    pub top_level: Option<TopLevel>,
    /// The preprocessor symbols in force after the file's `#define` and `#undef`, for `[Conditional]`.
    pub defines: Vec<Name>,
    pub warnings: super::WarningSwitches,
    pub span: Span,
}

/// A file's top-level statements.
#[derive(Clone, Debug)]
pub struct TopLevel {
    /// A block of them all.
    pub body: Body,
    /// Whether they await, outside nested functions.
    pub has_await: bool,
    /// Whether they return a value, outside nested functions.
    pub returns_value: bool,
}

#[derive(Clone, Debug, Default)]
pub struct NamespaceBody {
    pub usings: Vec<UsingDirective>,
    pub namespaces: Vec<NamespaceDecl>,
    pub types: Vec<TypeDecl>,
}

/// `namespace A.B { .. }`, or `namespace A.B;` with the rest of the file.
#[derive(Clone, Debug)]
pub struct NamespaceDecl {
    pub name: Vec<Ident>,
    pub body: NamespaceBody,
    pub span: Span,
}

/// `global using static A;`, `using Alias = A;`
#[derive(Clone, Debug)]
pub struct UsingDirective {
    pub is_global: bool,
    pub is_static: bool,
    pub alias: Option<Ident>,
    pub target: TypeSyntax,
    pub span: Span,
}

/// One attribute, with the target of the list that it stands in.
#[derive(Clone, Debug)]
pub struct Attribute {
    /// `return`, `field`, `assembly`, ...
    pub target: Option<Ident>,
    pub name: TypeSyntax,
    pub args: Vec<Argument>,
    /// `Name = value`
    pub named_args: Vec<(Ident, Expr)>,
    pub span: Span,
}

bitflags::bitflags! {
    /// The parser reports repeats; which are allowed where is for the stage that declares the member.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u32 {
        const PUBLIC = 1;
        const PRIVATE = 1 << 1;
        const PROTECTED = 1 << 2;
        const INTERNAL = 1 << 3;
        const FILE = 1 << 4;
        const STATIC = 1 << 5;
        const ABSTRACT = 1 << 6;
        const VIRTUAL = 1 << 7;
        const OVERRIDE = 1 << 8;
        const SEALED = 1 << 9;
        const NEW = 1 << 10;
        const READONLY = 1 << 11;
        const VOLATILE = 1 << 12;
        const CONST = 1 << 13;
        const EXTERN = 1 << 14;
        const ASYNC = 1 << 15;
        const PARTIAL = 1 << 16;
        const REQUIRED = 1 << 17;
        /// Of a `ref struct`.
        const REF = 1 << 18;
    }
}

/// A class, struct, interface, record, enum or delegate.
#[derive(Clone, Debug)]
pub struct TypeDecl {
    pub attributes: Vec<Attribute>,
    pub modifiers: Modifiers,
    pub kind: TypeDeclKind,
    pub is_record: bool,
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
    /// Those of a primary constructor, or of a delegate.
    pub parameters: Option<Vec<Parameter>>,
    /// The base class and interfaces, or an enum's underlying type.
    pub bases: Vec<TypeSyntax>,
    /// The arguments after the first base.
    pub base_args: Option<Vec<Argument>>,
    pub constraints: Vec<ConstraintClause>,
    pub members: Vec<Member>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeDeclKind {
    Class,
    Struct,
    Interface,
    /// Its members are all `MemberKind::EnumMember`.
    Enum,
    Delegate(ReturnType),
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub attributes: Vec<Attribute>,
    /// `In`, `Out` or `None`.
    pub variance: RefModifier,
    pub name: Ident,
}

/// `where T : ..`
#[derive(Clone, Debug)]
pub struct ConstraintClause {
    pub parameter: Ident,
    pub constraints: Vec<Constraint>,
}

#[derive(Clone, Debug)]
pub struct Constraint {
    pub kind: ConstraintKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ConstraintKind {
    /// `class`, `class?`
    Class,
    Struct,
    Unmanaged,
    NotNull,
    Default,
    /// `new()`
    Constructor,
    AllowsRefStruct,
    Type(TypeSyntax),
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub attributes: Vec<Attribute>,
    pub modifier: RefModifier,
    pub is_this: bool,
    pub is_params: bool,
    pub is_scoped: bool,
    /// `Omitted` for an implicitly typed parameter of a lambda.
    pub ty: TypeSyntax,
    /// Empty for the unnamed receiver of an extension block.
    pub name: Ident,
    pub default: Option<Expr>,
    pub span: Span,
}

/// The type of a method, property or field, which may be `ref` or `ref readonly`.
#[derive(Clone, Debug)]
pub struct ReturnType {
    pub modifier: RefModifier,
    pub ty: TypeSyntax,
}

#[derive(Clone, Debug)]
pub struct Member {
    /// Empty for a nested type, which holds its own; likewise the modifiers.
    pub attributes: Vec<Attribute>,
    pub modifiers: Modifiers,
    pub kind: MemberKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum MemberKind {
    /// Constants too, with `Modifiers::CONST`.
    Field(FieldDecl),
    Method(MethodDecl),
    Constructor(ConstructorDecl),
    /// `~Name() { .. }`
    Finalizer {
        name: Ident,
        body: Option<Body>,
    },
    /// Indexers too.
    Property(PropertyDecl),
    /// `event T A, B;`
    FieldEvent(FieldDecl),
    /// `event T A { add .. remove .. }`
    Event(PropertyDecl),
    Operator(OperatorDecl),
    EnumMember(Variable),
    Extension(ExtensionDecl),
    Type(TypeDecl),
}

#[derive(Clone, Debug)]
pub struct FieldDecl {
    pub ty: ReturnType,
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug)]
pub struct MethodDecl {
    pub return_type: ReturnType,
    pub explicit_interface: Option<TypeSyntax>,
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Parameter>,
    pub constraints: Vec<ConstraintClause>,
    pub body: Option<Body>,
}

#[derive(Clone, Debug)]
pub struct ConstructorDecl {
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    pub initializer: Option<ConstructorInitializer>,
    pub body: Option<Body>,
}

/// `: base(..)`, `: this(..)`
#[derive(Clone, Debug)]
pub struct ConstructorInitializer {
    pub is_base: bool,
    pub args: Vec<Argument>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct PropertyDecl {
    pub ty: ReturnType,
    pub explicit_interface: Option<TypeSyntax>,
    /// `this` for an indexer.
    pub name: Ident,
    /// Present for an indexer.
    pub parameters: Option<Vec<Parameter>>,
    /// `=> value` is one `Get` accessor with that body.
    pub accessors: Vec<Accessor>,
    pub initializer: Option<Expr>,
    /// Whether the keyword `field` occurs in an accessor.
    pub uses_field: bool,
}

#[derive(Clone, Debug)]
pub struct Accessor {
    pub attributes: Vec<Attribute>,
    pub modifiers: Modifiers,
    pub kind: AccessorKind,
    pub body: Option<Body>,
    /// The keyword.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessorKind {
    Get,
    Set,
    Init,
    Add,
    Remove,
}

#[derive(Clone, Debug)]
pub struct OperatorDecl {
    pub kind: OperatorKind,
    pub is_checked: bool,
    /// The rest of the declaration. Its name is the operator's in metadata, such as `op_Addition`,
    /// `op_CheckedExplicit` or `op_AdditionAssignment`, with the span of the symbol.
    pub method: MethodDecl,
}

/// The parser has checked that the number of parameters fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperatorKind {
    Unary(UnaryOp),
    Binary(BinaryOp),
    Increment,
    Decrement,
    True,
    False,
    Implicit,
    Explicit,
    /// An instance operator such as `void operator +=(int x)`.
    CompoundAssign(BinaryOp),
    /// The instance `void operator ++()`.
    IncrementAssign,
    DecrementAssign,
}

impl OperatorKind {
    /// Whether the operator can overflow, and so have a `checked` twin.
    pub fn can_be_checked(self) -> bool {
        use BinaryOp::{Add, Divide, Multiply, Subtract};
        match self {
            Self::Binary(op) | Self::CompoundAssign(op) => matches!(op, Add | Subtract | Multiply | Divide),
            Self::Unary(op) => op == UnaryOp::Negate,
            Self::True | Self::False | Self::Implicit => false,
            Self::Increment | Self::Decrement | Self::IncrementAssign | Self::DecrementAssign | Self::Explicit => true,
        }
    }

    /// The name of the method that implements the operator. `&&` and `||` use those of `&` and `|`.
    pub fn method_name(self, is_checked: bool) -> Name {
        let (stem, is_assignment) = match self {
            Self::Unary(UnaryOp::Plus) => ("UnaryPlus", false),
            Self::Unary(UnaryOp::Negate) => ("UnaryNegation", false),
            Self::Unary(UnaryOp::Not) => ("LogicalNot", false),
            Self::Unary(UnaryOp::Complement) => ("OnesComplement", false),
            Self::Binary(op) => (binary_stem(op), false),
            Self::Increment => ("Increment", false),
            Self::Decrement => ("Decrement", false),
            Self::True => ("True", false),
            Self::False => ("False", false),
            Self::Implicit => ("Implicit", false),
            Self::Explicit => ("Explicit", false),
            Self::CompoundAssign(BinaryOp::Multiply) => ("Multiplication", true),
            Self::CompoundAssign(op) => (binary_stem(op), true),
            Self::IncrementAssign => ("Increment", true),
            Self::DecrementAssign => ("Decrement", true),
        };
        let prefix = if is_checked { "op_Checked" } else { "op_" };
        [prefix, stem, if is_assignment { "Assignment" } else { "" }].into_iter().collect()
    }
}

fn binary_stem(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "Addition",
        BinaryOp::Subtract => "Subtraction",
        BinaryOp::Multiply => "Multiply",
        BinaryOp::Divide => "Division",
        BinaryOp::Remainder => "Modulus",
        BinaryOp::ShiftLeft => "LeftShift",
        BinaryOp::ShiftRight => "RightShift",
        BinaryOp::UnsignedShiftRight => "UnsignedRightShift",
        BinaryOp::And | BinaryOp::LogicalAnd => "BitwiseAnd",
        BinaryOp::Or | BinaryOp::LogicalOr => "BitwiseOr",
        BinaryOp::Xor => "ExclusiveOr",
        BinaryOp::Equal => "Equality",
        BinaryOp::NotEqual => "Inequality",
        BinaryOp::Less => "LessThan",
        BinaryOp::LessOrEqual => "LessThanOrEqual",
        BinaryOp::Greater => "GreaterThan",
        BinaryOp::GreaterOrEqual => "GreaterThanOrEqual",
    }
}

/// `extension<T>(Receiver name) where .. { .. }`
#[derive(Clone, Debug)]
pub struct ExtensionDecl {
    pub type_parameters: Vec<TypeParameter>,
    pub receiver: Parameter,
    pub constraints: Vec<ConstraintClause>,
    pub members: Vec<Member>,
}
