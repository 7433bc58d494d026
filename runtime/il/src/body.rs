//! Method bodies: CIL's stack machine, with operands decoded.
//!
//! The stack holds 32-bit integers (all narrower ones too), 64-bit integers (`nint` too), `float`, `double`, object
//! references, managed pointers and structs. Unlike CIL, `float` and `double` are distinct, and both operands of an
//! operator have one stack type, but for the 32-bit count of a shift. Storing to a narrow place truncates.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{FieldRef, MethodRef, Primitive, Type, Utf16};

/// The index of an instruction in its body.
pub type Offset = u32;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Body {
    /// All start as zero.
    pub locals: Vec<Type>,
    pub code: Vec<Op>,
    /// Inner clauses come before those around them, and the clauses of one `try` are in order.
    pub clauses: Vec<Clause>,
    /// Sorted by offset. Each holds until the next.
    pub lines: Vec<Line>,
    /// Where named locals are in scope. Debug code keeps them alive that long.
    pub scopes: Vec<(u32, Range<Offset>)>,
}

impl Body {
    /// The source line of an instruction.
    pub fn line_at(&self, offset: Offset) -> Option<Line> {
        self.lines[..self.lines.partition_point(|line| line.offset <= offset)].last().copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub offset: Offset,
    /// An index into [`Module::files`](crate::Module::files).
    pub file: u32,
    /// From 1.
    pub line: u32,
}

/// A protected range and its handler. The stack is empty on entering the range. Control leaves a range or a catch
/// handler only by [`Op::Leave`] or by throwing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clause {
    pub protected: Range<Offset>,
    pub handler: Range<Offset>,
    pub kind: ClauseKind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ClauseKind {
    /// The handler starts with the exception on the stack.
    Catch(Type),
    /// A filter runs from this offset to the handler's start. Both start with the exception on the stack.
    Filter(Offset),
    Finally,
    /// A `finally` that runs only for an exception.
    Fault,
}

/// An instruction. Argument 0 of an instance method is `this`: a managed pointer in a struct's methods.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Op {
    Nop,
    Dup,
    Pop,

    LdcI4(i32),
    LdcI8(i64),
    LdcR4(f32),
    LdcR8(f64),
    LdStr(Utf16),
    LdNull,
    /// Pushes the zero value of any type.
    LdDefault(Type),
    /// Pushes the `System.Type` of a type. A generic definition is named with no arguments.
    LdType(Type),
    /// Pushes the `System.Reflection.MethodBase` of a method.
    LdMethod(MethodRef),
    /// Pushes the `System.Reflection.FieldInfo` of a field.
    LdField(FieldRef),
    /// Pushes a read-only managed pointer to little-endian data, which lives as long as the module.
    LdData(Arc<[u8]>),
    SizeOf(Type),

    LdArg(u32),
    LdArgA(u32),
    StArg(u32),
    LdLoc(u32),
    LdLocA(u32),
    StLoc(u32),

    Binary(BinaryOp),
    Neg,
    Not,
    /// Pushes 1 or 0.
    Compare(Condition),
    /// Converts a number as C# does; `from` says whether it has a sign. Unchecked, a float saturates.
    Conv {
        from: Primitive,
        to: Primitive,
        checked: bool,
    },

    Br(Offset),
    /// Branches on an integer or a reference.
    BrTrue(Offset),
    BrFalse(Offset),
    BrIf(Condition, Offset),
    /// Pops a 32-bit index, and falls through if it is out of range.
    Switch(Box<[Offset]>),
    Ret,
    Throw,
    Rethrow,
    /// Empties the stack, runs the `finally` handlers on the way, and branches.
    Leave(Offset),
    EndFinally,
    /// Pops 1 to take the exception, or 0.
    EndFilter,

    Call(MethodRef),
    /// Checks the receiver for null, and dispatches if the method is virtual.
    CallVirt(MethodRef),
    /// Calls the type's own implementation of a method, without boxing if it can. The receiver is a managed pointer
    /// to the type; a static virtual method has none.
    CallConstrained(Box<(Type, MethodRef)>),
    /// Makes an object or struct with a constructor.
    NewObj(MethodRef),
    /// Pops a target (null for a static method, unless it stands for the first argument), and pushes a delegate.
    NewDelegate(Box<DelegateCreation>),

    /// Pops an object, a managed pointer to a struct, or a struct. A `ref` field yields its managed pointer.
    LdFld(FieldRef),
    LdFldA(FieldRef),
    StFld(FieldRef),
    LdSFld(FieldRef),
    LdSFldA(FieldRef),
    StSFld(FieldRef),
    /// Loads any type through a managed pointer.
    LdObj(Type),
    /// Pops a value, then the managed pointer to store it through.
    StObj(Type),
    InitObj(Type),

    /// Has no effect on a reference type. A `Nullable<T>` boxes to null or to a `T`.
    Box(Type),
    /// Pushes a managed pointer into a box.
    Unbox(Type),
    /// Unboxes a value type, or casts to a reference type.
    UnboxAny(Type),
    /// Pushes the object if it has the type, else null. For a value type the result is still boxed.
    IsInst(Type),
    CastClass(Type),

    /// Each array instruction has an element type and a rank, and takes that many lengths or indices. Those are
    /// signed, of 32 or 64 bits.
    NewArr(Type, u8),
    /// Pops an array, and fills it with little-endian primitives.
    InitArray(Arc<[u8]>),
    /// Pushes the number of elements, in 32 bits.
    LdLen,
    LdElem(Type, u8),
    LdElemA(Type, u8),
    /// As `LdElemA`, for reading only, so the array's exact type is not checked.
    LdElemAReadonly(Type, u8),
    StElem(Type, u8),
    /// Pops a 32-bit count, and pushes a `Span<T>` of zeroed elements that lasts until the method returns.
    StackAlloc(Type),
}

impl Op {
    /// The offsets that this instruction can branch to.
    pub fn targets(&self) -> &[Offset] {
        match self {
            Op::Br(to) | Op::BrTrue(to) | Op::BrFalse(to) | Op::BrIf(_, to) | Op::Leave(to) => std::slice::from_ref(to),
            Op::Switch(targets) => targets,
            _ => &[],
        }
    }

    pub fn targets_mut(&mut self) -> &mut [Offset] {
        match self {
            Op::Br(to) | Op::BrTrue(to) | Op::BrFalse(to) | Op::BrIf(_, to) | Op::Leave(to) => std::slice::from_mut(to),
            Op::Switch(targets) => targets,
            _ => &mut [],
        }
    }

    /// Whether the next instruction can follow this one.
    pub fn falls_through(&self) -> bool {
        !matches!(self, Op::Br(_) | Op::Ret | Op::Throw | Op::Rethrow | Op::Leave(_) | Op::EndFinally | Op::EndFilter)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DelegateCreation {
    pub delegate: Type,
    pub method: MethodRef,
    pub binding: DelegateBinding,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DelegateBinding {
    /// Exactly this method. A struct's method takes a boxed target.
    Direct,
    /// The target's implementation of a virtual method.
    Virtual,
    /// A static method, whose first argument is the target.
    FirstArgument,
    /// This type's implementation of a static virtual method.
    Constrained(Type),
}

/// Shift counts are taken modulo the width of the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    DivUn,
    Rem,
    RemUn,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    ShrUn,
    AddOvf,
    AddOvfUn,
    SubOvf,
    SubOvfUn,
    MulOvf,
    MulOvfUn,
}

/// `Un` compares integers without sign; for floats it also holds when they are unordered, as `Ne` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    LtUn,
    LeUn,
    GtUn,
    GeUn,
}

impl Condition {
    /// The condition that holds exactly when this one does not.
    pub fn negated(self, floats: bool) -> Self {
        use Condition::*;
        let (of_integers, of_floats) = match self {
            Eq => (Ne, Ne),
            Ne => (Eq, Eq),
            Lt => (Ge, GeUn),
            Le => (Gt, GtUn),
            Gt => (Le, LeUn),
            Ge => (Lt, LtUn),
            LtUn => (GeUn, Ge),
            LeUn => (GtUn, Gt),
            GtUn => (LeUn, Le),
            GeUn => (LtUn, Lt),
        };
        if floats { of_floats } else { of_integers }
    }

    /// The same test with its operands exchanged.
    pub fn swapped(self) -> Self {
        use Condition::*;
        match self {
            Eq | Ne => self,
            Lt => Gt,
            Le => Ge,
            Gt => Lt,
            Ge => Le,
            LtUn => GtUn,
            LeUn => GeUn,
            GtUn => LtUn,
            GeUn => LeUn,
        }
    }
}
