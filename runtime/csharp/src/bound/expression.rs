//! Bound expressions. Operands are evaluated in the order of their fields, and already have the type that is needed.

use std::sync::Arc;

use claret_il::{Constant, FieldRef, MethodRef, PropertyId, RefKind, Type, TypeArgs, Utf16};

use super::{ForEach, Function, FunctionId, LocalId, Pattern};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Never [`Type::ByRef`]: an expression that denotes a variable has the variable's type.
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A mistake that has been reported, with the operands that did bind.
    Error(Vec<Expr>),
    /// The value of a lambda's `return` until its delegate type is chosen. None is left in a finished tree.
    PendingReturn(u32),
    /// [`Constant::Null`] stands only for a null reference.
    Constant(Constant),
    /// The zero value of a struct (a null `T?` too) or type parameter.
    Default,
    /// A `ReadOnlySpan<byte>`. The bytes have no terminator.
    Utf8(Arc<[u8]>),
    TypeOf(Type),

    /// For a `ref` local or parameter, the variable that it refers to.
    Local(LocalId),
    This,
    /// `this` as its base class. Calls on it do not dispatch, and already name the base's own implementation.
    Base,
    /// `_` as the target of an assignment or an `out` argument.
    Discard,
    /// No receiver means a static field. For a `ref` field, the variable that it refers to.
    Field {
        receiver: Option<Box<Expr>>,
        field: FieldRef,
    },
    Property(Box<PropertyAccess>),
    /// Each index is an `int`, `uint`, `long` or `ulong`.
    ArrayElement {
        array: Box<Expr>,
        indices: Vec<Expr>,
    },
    /// A `Span<T>` or `ReadOnlySpan<T>` over all of an inline array variable.
    InlineArraySpan(Box<Expr>),

    /// A method, a delegate's `Invoke`, an event's accessor, a conversion operator or a constructor's initializer.
    /// An extension's receiver is the first argument. It is a variable if the callee returns by reference.
    Call(Box<Call>),
    New {
        constructor: MethodRef,
        arguments: Vec<Argument>,
    },
    /// `new T()`.
    NewTypeParameter,
    /// One `int`, `uint`, `long` or `ulong` length for each dimension. The elements, if any, are in row-major order.
    NewArray {
        lengths: Vec<Expr>,
        elements: Vec<Expr>,
    },
    /// A `Span<T>` of an `int` length, with all of its elements or none.
    StackAlloc {
        length: Box<Expr>,
        elements: Vec<Expr>,
    },
    /// A `Span<T>` or `ReadOnlySpan<T>` from a collection expression or `params`. It must not outlive its block,
    /// unless it is empty, or read-only with only primitive constants.
    SpanOf(Vec<Expr>),
    /// A `ValueTuple`, with all its elements (those past the seventh too).
    Tuple(Vec<Expr>),
    /// Sets `object` to `creation`, runs `effects` on it, and yields it: initializers, `with`, string handlers.
    Initialize {
        object: LocalId,
        creation: Box<Expr>,
        effects: Vec<Expr>,
    },
    /// An effect that adds a `..` element to a collection. The loop's body has no `await` and no jump.
    Spread(Box<ForEach>),
    /// A delegate for a lambda or anonymous method.
    Lambda(Box<Function>),
    /// A delegate for a method. A value receiver is already a reference; if the callee is static, it stands for the
    /// first argument.
    Delegate {
        receiver: Box<Receiver>,
        callee: Callee,
    },
    /// A `string`, formatted as by `DefaultInterpolatedStringHandler`. Holes keep their own types.
    Interpolated(Vec<InterpolatedPart>),
    /// String `+`, flattened. Operands keep their own types: null is empty, and the rest give their `ToString()`.
    Concat(Vec<Expr>),

    Convert {
        operand: Box<Expr>,
        conversion: Conversion,
    },
    Unary {
        operator: UnaryOperator,
        operand: Box<Expr>,
        how: Box<Operation>,
    },
    Binary {
        operator: BinaryOperator,
        left: Box<Expr>,
        right: Box<Expr>,
        how: Box<Operation>,
    },
    /// `&&` or `||`, on `bool`.
    Logical {
        is_and: bool,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// If `is_ref`, both branches are variables and so is the result.
    Conditional {
        condition: Box<Expr>,
        when_true: Box<Expr>,
        when_false: Box<Expr>,
        is_ref: bool,
    },
    /// `a?.b`, `a ?? b` and lifted conversions.
    IfNotNull(Box<IfNotNull>),
    /// Also `x is T`, and `x == null` on a `T?` or type parameter.
    Is {
        operand: Box<Expr>,
        pattern: Box<Pattern>,
    },
    /// `operand as T`, where `T` is this expression's type. The operand is already a reference.
    As(Box<Expr>),
    /// Throws `SwitchExpressionException` if no arm matches.
    Switch {
        operand: Box<Expr>,
        arms: Vec<SwitchArm>,
    },

    Assign {
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `target = ref value`, where the target is a `ref` local, parameter or field. The result is a variable.
    AssignRef {
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `op=`, `++` and `--`: evaluates the target's operands once, reads it into `current`, and stores `value`.
    /// Yields `current` if `yields_old`, else what was stored.
    Compound {
        target: Box<Expr>,
        current: LocalId,
        value: Box<Expr>,
        yields_old: bool,
    },
    /// `??=`. If the target is a `T?` and this expression a `T`, so is `value`, and storing wraps it.
    AssignIfNull {
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// A deconstruction: evaluates the targets' operands, runs `effects`, which fill temporaries, then stores each of
    /// `values` (which only read temporaries) in its target, and yields `result`, which may be dropped if unused.
    AssignMany {
        targets: Vec<Expr>,
        effects: Vec<Expr>,
        values: Vec<Expr>,
        result: Box<Expr>,
    },

    /// Sets a temporary, then yields `body`, and can be assigned or referred to if that can. A `ref` temporary refers
    /// to `value` as a call's receiver would: to the variable, or to a copy if it is none or is read-only.
    Let {
        local: LocalId,
        value: Box<Expr>,
        body: Box<Expr>,
    },
    /// Evaluates and drops each effect, then yields `value`.
    Sequence {
        effects: Vec<Expr>,
        value: Box<Expr>,
    },
    /// `awaiter` is the call of `GetAwaiter`.
    Await {
        awaiter: Box<Expr>,
        is_completed: Box<MethodRef>,
        get_result: Box<MethodRef>,
    },
    /// Has whatever type its context needs.
    Throw(Box<Expr>),
    /// Does nothing, and is `void`: the call of a `[Conditional]` or `partial` method that is left out, or a member
    /// whose nested initializer is empty. Flow analysis checks it, but keeps none of its assignments.
    Omitted(Option<Box<Expr>>),
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Self {
        Self { kind, ty, span }
    }

    pub fn constant(&self) -> Option<&Constant> {
        match &self.kind {
            ExprKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn boolean(value: bool, span: Span) -> Self {
        Self::new(ExprKind::Constant(Constant::Bool(value)), Type::BOOL, span)
    }

    pub fn int(value: i32, span: Span) -> Self {
        Self::new(ExprKind::Constant(Constant::Integer(value.into())), Type::I32, span)
    }

    pub fn string(text: &str, span: Span) -> Self {
        Self::new(ExprKind::Constant(Constant::String(text.encode_utf16().collect())), Type::STRING, span)
    }

    /// `self = value`.
    pub fn assign(self, value: Expr) -> Self {
        let (ty, span) = (self.ty.clone(), self.span);
        Self::new(ExprKind::Assign { target: Box::new(self), value: Box::new(value) }, ty, span)
    }

    pub fn converted(self, conversion: Conversion, ty: Type) -> Self {
        let span = self.span;
        Self::new(ExprKind::Convert { operand: Box::new(self), conversion }, ty, span)
    }

    /// This expression, evaluated after setting a temporary.
    pub fn with_temporary(self, local: LocalId, value: Expr) -> Self {
        let (ty, span) = (self.ty.clone(), self.span);
        Self::new(ExprKind::Let { local, value: Box::new(value), body: Box::new(self) }, ty, span)
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub receiver: Receiver,
    pub callee: Callee,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub enum Callee {
    /// The most derived override that the receiver's static type has.
    Method(MethodRef),
    /// A local function, with an argument for each of its [`generics`](super::Signature::generics).
    Local(FunctionId, TypeArgs),
}

#[derive(Clone, Debug)]
pub enum Receiver {
    /// A static member or local function.
    None,
    /// Not converted to the member's owner: a struct or type parameter is not boxed.
    Value(Expr),
    /// The type parameter through which a static virtual member is reached.
    Constrained(Type),
}

/// A call has one argument for each parameter (defaults filled in, `params` packed), in order of evaluation.
#[derive(Clone, Debug)]
pub struct Argument {
    pub value: Expr,
    /// The parameter's. `In` and `RefReadonly` also take a value that is no variable, by way of a copy.
    pub ref_kind: RefKind,
    /// The parameter's position. Named arguments can come out of order.
    pub parameter: u16,
}

/// A property or indexer. One that returns by reference is a variable, and is stored to through its getter.
#[derive(Clone, Debug)]
pub struct PropertyAccess {
    pub receiver: Receiver,
    /// The indices; for an extension property, the receiver.
    pub arguments: Vec<Argument>,
    pub property: PropertyId,
    pub getter: Option<MethodRef>,
    /// Takes the arguments, then the value.
    pub setter: Option<MethodRef>,
}

/// One step of a conversion, from the operand's type to the expression's. Other conversions are made of these and of
/// calls. The result is never a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// Needs no code: an identity or implicit reference conversion.
    Identity,
    /// Between primitives, enums counting as their underlying types.
    Numeric { checked: bool },
    /// From a struct or type parameter to a reference type.
    Box,
    /// From a reference to any type, checked at run time: a downcast or an unboxing.
    Cast,
    /// From `T` to `T?`.
    Wrap,
    /// From `T?` to `T`, throwing on null.
    Unwrap,
}

/// How an operator is carried out.
///
/// With no method, the operands are of one type, which is `bool`, a primitive of at least 32 bits, or (for equality)
/// any references; a shift's count is an `int`. The binder converts enums. `string`, `decimal` and delegates have
/// methods.
#[derive(Clone, Debug, Default)]
pub struct Operation {
    pub method: Option<MethodRef>,
    /// The type parameter through which a static virtual `method` is reached.
    pub constrained: Option<Type>,
    pub checked: bool,
    /// Every operand is the `T?` of what the operator takes. A null gives null, or `false` from an ordering; two
    /// nulls are equal; `&` and `|` on `bool?` are three-valued.
    pub lifted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Negate,
    Not,
    Complement,
    /// Only with a method. The built-in `++` and `--` are additions.
    Increment,
    Decrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// Tests a reference, `T?` or type parameter for null. Both branches have the type of the whole, which may be `void`.
#[derive(Clone, Debug)]
pub struct IfNotNull {
    pub operand: Expr,
    /// The temporary that holds the operand in `then`; of a `T?`, the `T`.
    pub value: LocalId,
    pub then: Expr,
    /// If absent, the default value, or nothing for `void`.
    pub otherwise: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct SwitchArm {
    pub locals: Vec<LocalId>,
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub enum InterpolatedPart {
    Text(Utf16),
    /// The only ref struct that `value` can be is a `ReadOnlySpan<char>`.
    Hole {
        value: Expr,
        alignment: Option<i32>,
        format: Option<Utf16>,
    },
}
