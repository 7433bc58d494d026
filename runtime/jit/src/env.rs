//! What the JIT asks of the virtual machine.
//!
//! Every type and member passed here is closed: it mentions no type parameter. No answer may collect garbage, wait for
//! a collection or run managed code. Addresses stay valid as long as the code being compiled.

use std::sync::{Arc, OnceLock};

use claret_il::{Body, FieldRef, Metadata, MethodRef, Offset, Primitive, Type};

use crate::Profile;

pub trait Env: Metadata {
    /// Whether the code is no longer wanted. It is asked between the steps of the work, which then fails.
    fn is_abandoned(&self) -> bool;

    fn machine(&self) -> &Machine;

    /// Lays a type out. It is never asked of `void` or a managed pointer.
    fn type_info(&self, ty: &Type) -> Result<&TypeInfo, LoadError>;

    /// The type with an id that this environment gave out, or that a profile recorded.
    fn type_with_id(&self, id: u32) -> &TypeInfo;

    fn field_location(&self, field: &FieldRef) -> Result<FieldLocation, LoadError>;

    /// Whether an object of exactly the first type (a box, for a value type) can be cast to the second.
    fn is_assignable(&self, from: &Type, to: &Type) -> bool;

    /// The address of a byte that is nonzero once the type's initialiser has finished; `None` if it has, or if there is
    /// none.
    fn pending_initializer(&self, ty: &Type) -> Option<usize>;

    /// The value of a `static readonly` field of a primitive, enum or reference type whose initialiser has finished.
    fn static_value(&self, field: &FieldRef) -> Option<StaticValue>;

    /// It is never asked of the methods of `System.Runtime.Intrinsic`, or of a delegate's `Invoke`.
    fn method_code(&self, method: &MethodRef) -> Result<MethodCode, LoadError>;

    /// The method that a virtual, interface or static virtual method means for exactly this type.
    fn resolve_virtual(&self, receiver: &Type, method: &MethodRef) -> Result<MethodRef, LoadError>;

    /// A way into a method. This does not compile it: a new cell holds a stub that does.
    fn entry_point(&self, method: &MethodRef, entry: Entry) -> Result<EntryPoint, LoadError>;

    /// The inverse of [`Env::entry_point`], for a cell that a profile recorded.
    fn entry_with_cell(&self, cell: usize) -> Option<(MethodRef, Entry)>;

    /// The selector whose answer is the entry of the receiver's implementation: [`Entry::Unboxing`] for a struct's own
    /// method, else [`Entry::Direct`]. The method may be an override, which shares the selector of its slot.
    fn call_selector(&self, method: &MethodRef) -> u32;

    /// The selector whose answer is [`Env::is_assignable`] to this type.
    fn cast_selector(&self, ty: &Type) -> u32;

    /// The address of an interned string, which never moves.
    fn string_literal(&self, text: &[u16]) -> Result<usize, LoadError>;

    /// The address of a type's `System.Type` object, which never moves. The type may be `void` or a generic definition.
    fn type_object(&self, ty: &Type) -> Result<usize, LoadError>;

    /// The type of a `System.Type` object that [`Env::type_object`] gave out.
    fn type_of_type_object(&self, address: usize) -> Option<Type>;

    /// The address of a lasting copy of some data, aligned to 8 bytes.
    fn constant_data(&self, data: &Arc<[u8]>) -> usize;

    /// Where the first tier keeps what it learns of a method.
    fn profile(&self, method: &MethodRef) -> &OnceLock<Profile>;
}

/// The addresses that are fixed for the life of a runtime.
#[derive(Clone, Debug, Default)]
pub struct Machine {
    /// Adding a type's id to this gives its [descriptor](crate::abi::descriptor).
    pub types: usize,
    pub heap_start: usize,
    pub heap_size: usize,
    /// The card of a heap address is at `cards + (address >> CARD_SHIFT)`, with wrapping.
    pub cards: usize,
    /// Likewise, with `SUMMARY_SHIFT`.
    pub summary: usize,
}

#[derive(Clone, Debug)]
pub struct TypeInfo {
    pub ty: Type,
    /// What the header of its objects holds. It is below 2^31.
    pub id: u32,
    pub storage: Storage,
    /// The size of an object or box, header included; 0 for arrays, strings and interfaces.
    pub object_size: u32,
    /// Its place in the display: 0 for `object`. `None` for interfaces, arrays and variant delegates.
    pub depth: Option<u32>,
    pub has_finalizer: bool,
}

/// How a variable of some type is stored.
#[derive(Clone, Debug, PartialEq)]
pub enum Storage {
    /// An enum is stored as its underlying type.
    Primitive(Primitive),
    Reference,
    Struct(Arc<StructLayout>),
}

#[derive(Debug, PartialEq)]
pub struct StructLayout {
    /// At least 1, and a multiple of the alignment, which is at most 8.
    pub size: u32,
    /// Every scalar in it, through nested structs and inline arrays, by offset. They do not overlap.
    pub scalars: Vec<(u32, Scalar)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Primitive(Primitive),
    Reference,
    ManagedPointer,
    /// The 16 bytes of a `System.Runtime.Lanes`, aligned to 8.
    Vector,
}

#[derive(Clone, Copy, Debug)]
pub enum FieldLocation {
    /// From the start of the object, or of the unboxed struct.
    Offset(u32),
    /// Outside the heap, so stores need no barrier.
    Static(usize),
    /// The key to give `JitHelpers.ThreadStatic`.
    ThreadStatic(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum StaticValue {
    /// The bits of a primitive, zero-extended.
    Bits(u64),
    Null,
    /// The exact type of an object, and its length if it is an array or string.
    Object {
        type_id: u32,
        length: Option<u32>,
    },
}

#[derive(Clone, Debug)]
pub enum MethodCode {
    /// From the method's module, or made up by the virtual machine. It may mention the method's type parameters.
    Il(Arc<Body>),
    Native(Native),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Native {
    pub function: usize,
    /// Passed on to the function, such as the address of a closure.
    pub data: usize,
    pub kind: NativeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NativeKind {
    /// `extern "C" fn(arguments..) -> result`, called directly. It reaches no safepoint and cannot fail. References and
    /// managed pointers are bare addresses, narrow integers arrive extended to 32 bits, a struct or span arrives as the
    /// address of a copy, and a struct is returned through an address that comes last.
    Leaf,
    /// As `Leaf`, with `(context, data)` before the arguments. It may set
    /// [`PENDING`](crate::abi::context::PENDING), which the caller tests.
    FallibleLeaf,
    /// `extern "C" fn(context, buffer, data)`, called through [`Stub::Native`](crate::abi::Stub::Native). It may
    /// collect, call managed code and fail. The references among its arguments are roots, updated in the buffer; the
    /// result is not, so it is written after the last safepoint.
    Full,
}

/// A way into a method; each is compiled by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    Direct,
    /// A struct's instance method, given a box as `this`.
    Unboxing,
    /// A static method, given one more first argument that it ignores, as a delegate calls it.
    IgnoringTarget,
    /// Takes only the address of an argument buffer, which it has read before its first safepoint. It writes the result
    /// there after its last. It does not dispatch, but the method may be a native or a delegate's `Invoke`.
    Host,
    /// The filter of this clause. It takes a buffer as `Host` does, of the address of the frame's record, the exception,
    /// and a `u32` result.
    Filter(u32),
    /// The rest of a running method from the loop at this offset. Only compiled code calls it.
    Continuation(Offset),
}

#[derive(Clone, Copy, Debug)]
pub struct EntryPoint {
    /// The address of a word that always holds the address of code to call.
    pub cell: usize,
    /// That code, if it is compiled and [final](crate::CompiledMethod::is_final).
    pub final_code: Option<usize>,
    /// Null, or an immovable object that keeps the method loaded. A delegate for the method holds it.
    pub keeper: usize,
}

/// Why something cannot be loaded. The code that needs it throws when it gets there.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct LoadError {
    /// The method of `System.Runtime.Faults` that throws for it, given the message.
    pub fault: &'static str,
    pub message: String,
}

impl LoadError {
    pub fn invalid_program(message: impl Into<String>) -> Self {
        Self { fault: "InvalidProgram", message: message.into() }
    }
}
