//! The instructions of the SSA form, and the types of their values.

use claret_il::{BinaryOp, Condition, Primitive};

use super::{CallId, Slot, Var};
use crate::Scalar;
use crate::abi::SlowRequest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    None,
    I32,
    I64,
    F32,
    F64,
    /// Null, or the start of an object.
    Ref,
    /// A managed pointer. While it is live at a safepoint it must not stray outside its object.
    Ptr,
    /// 128 bits.
    Vector(Lane),
}

impl Ty {
    pub fn is_float(self) -> bool {
        matches!(self, Ty::F32 | Ty::F64 | Ty::Vector(Lane::F32 | Lane::F64))
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Ty::I32 | Ty::I64)
    }

    /// Whether the collector must know of a value of this type.
    pub fn is_traced(self) -> bool {
        matches!(self, Ty::Ref | Ty::Ptr)
    }

    pub fn bits(self) -> u32 {
        self.mem().size() * 8
    }

    /// How a value is stored whole.
    pub fn mem(self) -> Mem {
        match self {
            Ty::None | Ty::I32 => Mem::I32,
            Ty::I64 => Mem::I64,
            Ty::F32 => Mem::F32,
            Ty::F64 => Mem::F64,
            Ty::Ref => Mem::Ref,
            Ty::Ptr => Mem::Ptr,
            Ty::Vector(lane) => Mem::Vector(lane),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
}

impl Lane {
    pub fn size(self) -> u32 {
        match self {
            Lane::I8 => 1,
            Lane::I16 => 2,
            Lane::I32 | Lane::F32 => 4,
            Lane::I64 | Lane::F64 => 8,
        }
    }
}

/// How a value lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mem {
    I8,
    U8,
    I16,
    U16,
    I32,
    I64,
    F32,
    F64,
    Ref,
    Ptr,
    Vector(Lane),
}

impl Mem {
    pub fn ty(self) -> Ty {
        match self {
            Mem::I8 | Mem::U8 | Mem::I16 | Mem::U16 | Mem::I32 => Ty::I32,
            Mem::I64 => Ty::I64,
            Mem::F32 => Ty::F32,
            Mem::F64 => Ty::F64,
            Mem::Ref => Ty::Ref,
            Mem::Ptr => Ty::Ptr,
            Mem::Vector(lane) => Ty::Vector(lane),
        }
    }

    pub fn size(self) -> u32 {
        match self {
            Mem::I8 | Mem::U8 => 1,
            Mem::I16 | Mem::U16 => 2,
            Mem::I32 | Mem::F32 => 4,
            Mem::I64 | Mem::F64 | Mem::Ref | Mem::Ptr => 8,
            Mem::Vector(_) => 16,
        }
    }

    /// The values of a type narrower than 32 bits.
    pub fn narrow_range(self) -> Option<(i64, i64)> {
        match self {
            Mem::I8 => Some((-0x80, 0x7f)),
            Mem::U8 => Some((0, 0xff)),
            Mem::I16 => Some((-0x8000, 0x7fff)),
            Mem::U16 => Some((0, 0xffff)),
            _ => None,
        }
    }
}

impl From<Primitive> for Mem {
    fn from(primitive: Primitive) -> Self {
        match primitive {
            Primitive::I8 => Mem::I8,
            Primitive::Bool | Primitive::U8 => Mem::U8,
            Primitive::I16 => Mem::I16,
            Primitive::Char | Primitive::U16 => Mem::U16,
            Primitive::I32 | Primitive::U32 => Mem::I32,
            Primitive::I64 | Primitive::U64 | Primitive::ISize | Primitive::USize => Mem::I64,
            Primitive::F32 => Mem::F32,
            Primitive::F64 => Mem::F64,
        }
    }
}

impl From<Scalar> for Mem {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Primitive(primitive) => primitive.into(),
            Scalar::Reference => Mem::Ref,
            Scalar::ManagedPointer => Mem::Ptr,
            Scalar::Vector => Mem::Vector(Lane::I8),
        }
    }
}

/// What kind of memory an address names. Accesses to different kinds do not overlap, but for `Any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// Through a managed pointer of unknown origin.
    Any,
    /// In a field declared by the class with this id, or in a box of that type. The offset tells fields apart.
    Field(u32),
    /// In an element of this many bytes. Where there is an index, it is a multiple of that.
    Element(u32),
    Static,
    /// In a profile.
    Counter,
    /// In a stack slot.
    Frame,
    /// Written only before anything can read it.
    Immutable,
    /// Never merged, moved or dropped; nor do other accesses move across it.
    Volatile,
}

/// The memory at `base + index + offset`, where the base and the optional 64-bit byte index are an instruction's last
/// arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub mem: Mem,
    pub place: Place,
    pub offset: i32,
}

/// Shift counts are 32 bits, and wrap. Division must not be given operands that would trap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    DivU,
    Rem,
    RemU,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    ShrU,
    RotateLeft,
    MulHigh,
    MulHighU,
    Min,
    Max,
    CopySign,
}

impl Binary {
    pub fn commutes(self) -> bool {
        use Binary::*;
        matches!(self, Add | Mul | And | Or | Xor | MulHigh | MulHighU | Min | Max)
    }

    pub fn divides(self) -> bool {
        matches!(self, Binary::Div | Binary::DivU | Binary::Rem | Binary::RemU)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Neg,
    Not,
    Abs,
    Sqrt,
    Floor,
    Ceiling,
    Truncate,
    Round,
    PopCount,
    LeadingZeros,
    TrailingZeros,
    ReverseBytes,
}

/// A conversion to the instruction's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Convert {
    /// What storing and loading a 32-bit integer as this would give.
    Narrow(Mem),
    SignExtend,
    ZeroExtend,
    /// The low 32 bits.
    Low,
    FromSigned,
    FromUnsigned,
    /// Saturates, and takes NaN to zero.
    ToSigned,
    ToUnsigned,
    ResizeFloat,
    /// The same bits, between numbers or between vectors.
    Bits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atomic {
    /// `(address, expected, replacement)`; the others take `(address, operand)`.
    CompareExchange,
    Exchange,
    Add,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The bits of a number, sign-extended, or an address that never moves. It belongs to no block.
    Const(i64),
    /// It belongs to no block.
    SlotAddress(Slot),
    Param,
    /// Replaced by its argument.
    Alias,
    /// Variables stand in for values until SSA is built, or while a pass rearranges blocks.
    Get(Var),
    Set(Var),

    Binary(Binary),
    Unary(Unary),
    Convert(Convert),
    /// 1 or 0; on vectors, lanes of all ones or zeros.
    Compare(Condition),
    /// Whether checked arithmetic would overflow.
    Overflows(BinaryOp),
    /// `(condition, if nonzero, if zero)`; on vectors, bit by bit.
    Select,
    Splat,
    ExtractLane(u8),
    /// The top bit of each lane.
    LaneSigns,
    /// The low or high half of a vector, in lanes twice as wide.
    Widen {
        high: bool,
        signed: bool,
    },
    /// The low halves of the lanes of two vectors; for floats, their values.
    Pack,
    /// `(bytes, indices)`: the byte at each index, or zero if there is none.
    Swizzle,
    /// The same bits as an address of another kind. It stays where it is, since objects move.
    Reinterpret,

    /// The managed pointer to an access.
    Address(Access),
    Load(Access),
    /// The value comes first. The write barrier is implied.
    Store(Access),
    Atomic(Atomic, Mem),
    Fence,

    /// Of an object that is not null.
    TypeId,
    /// Of an array or string that is not null.
    Length,
    /// Whether the type with the given id can be cast to the type with this one.
    IsInstance(u32),
    /// The answer to this selector, for a type id.
    Lookup(u32),
    /// The `System.Type` for a type id.
    TypeObject,
    /// A small object of the type with this id, zeroed.
    New(u32),
    /// A small array or string, given its length.
    NewArray {
        type_id: u32,
        element_size: u16,
        data: u8,
    },
    /// `(array, length)`: the array, remembering its length.
    Sized,
    KeepAlive,

    /// A call with handlers ends its block: the first edge is the return, and each other leads to a landing pad. The
    /// block at the end of each edge has no other predecessor.
    Call(CallId),
    /// One result of the call that is its argument.
    Result(u32),
    /// The exception. A landing pad for the handler with this id starts with this and `Token`.
    Caught(u16),
    Token,
    /// Calls the slow stub with its argument.
    Slow(SlowRequest),
    /// Lets the runtime stop this thread. It checks the stack too.
    Poll,
    Context,
    StackPointer,

    Jump,
    /// Takes the first edge if its argument is nonzero, else the second.
    Branch,
    /// Takes the edge with its argument's index, or else the last.
    Switch,
    Return,
    Unreachable,
}

impl Op {
    /// Whether it may be computed anywhere that its arguments are known.
    pub fn is_pure(self) -> bool {
        match self {
            Op::Binary(binary) => !binary.divides(),
            Op::Unary(_) | Op::Convert(_) | Op::Compare(_) | Op::Overflows(_) | Op::Select => true,
            Op::Splat | Op::ExtractLane(_) | Op::LaneSigns | Op::Widen { .. } | Op::Pack | Op::Swizzle | Op::Sized => {
                true
            }
            _ => false,
        }
    }

    /// Whether the same arguments always give the same result.
    pub fn is_repeatable(self) -> bool {
        self.is_pure()
            || matches!(self, Op::Binary(_) | Op::Address(_) | Op::TypeId | Op::Length | Op::TypeObject)
            || matches!(self, Op::Lookup(_) | Op::IsInstance(_))
            || matches!(self, Op::Load(Access { place: Place::Immutable, .. }))
    }

    /// Whether it can go if nothing uses its result.
    pub fn is_removable(self) -> bool {
        match self {
            Op::Load(access) => access.place != Place::Volatile,
            Op::Param | Op::Alias | Op::Get(_) | Op::Result(_) | Op::New(_) | Op::NewArray { .. } => true,
            Op::Reinterpret | Op::Context | Op::StackPointer => true,
            _ => self.is_repeatable(),
        }
    }

    /// The access of a load or store, and the index of its base among the arguments.
    pub fn memory(self) -> Option<(Access, usize)> {
        match self {
            Op::Load(access) => Some((access, 0)),
            Op::Store(access) => Some((access, 1)),
            _ => None,
        }
    }
}
