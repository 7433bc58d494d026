//! Signatures, as tuples of Rust types.

use std::marker::PhantomData;

use claret_il::{Param, RefKind, Type, core};

use crate::types::Resolver;
use crate::types::raw::{Padded, Raw, RawSpan};
use crate::{Blittable, ManagedType, Plain, Result, Typed};

/// `Span<T>` in a signature. The argument is a `&mut [T]`, which the script uses in place until the call returns.
pub struct Span<T>(PhantomData<T>);

/// `ReadOnlySpan<T>` in a signature. The argument is a `&[T]`, which the script reads in place.
pub struct ReadOnlySpan<T>(PhantomData<T>);

/// `ref T` or `out T` in a signature. The argument is a `&mut T`.
pub struct ByRef<T>(PhantomData<T>);

/// `in T` in a signature. The argument is a `&T`.
pub struct In<T>(PhantomData<T>);

/// One place in an argument buffer.
///
/// # Safety
/// `Raw` must have the layout of the resolved type, passed as `REF_KIND` says.
pub unsafe trait Slot: 'static {
    type Raw: Raw;
    const REF_KIND: RefKind = RefKind::Value;
    const BY_NAME: bool = false;

    fn resolve_type(resolver: &mut Resolver<'_>) -> Result<Type>;

    /// The type that a host's method declares for it.
    fn declare_type(resolver: &mut Resolver<'_>) -> Result<Type> {
        Self::resolve_type(resolver)
    }
}

// SAFETY: `ManagedType` promises the same.
#[diagnostic::do_not_recommend]
unsafe impl<M: ManagedType> Slot for M {
    type Raw = M::Raw;
    const BY_NAME: bool = M::BY_NAME;

    fn resolve_type(resolver: &mut Resolver<'_>) -> Result<Type> {
        M::resolve(resolver)
    }

    fn declare_type(resolver: &mut Resolver<'_>) -> Result<Type> {
        crate::host::declared_type::<M>(resolver)
    }
}

/// A type that can stand among the parameters of a [`Signature`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot stand in a signature",
    note = "use a `#[managed]` type, a type that converts, `Span<T>`, `ReadOnlySpan<T>`, `ByRef<T>` or `In<T>`"
)]
pub trait ParameterType {
    type Slot: Slot;
}

#[diagnostic::do_not_recommend]
impl<T: Typed> ParameterType for T {
    type Slot = T::Managed;
}

macro_rules! borrowing_slots {
    ($($slot:ident<$bound:ident> = $raw:ty, $kind:ident, $wrap:expr;)*) => {$(
        // SAFETY: a span is a pointer and a length, and a managed pointer is an address.
        unsafe impl<T: $bound> Slot for $slot<T> {
            type Raw = $raw;
            const REF_KIND: RefKind = RefKind::$kind;

            fn resolve_type(resolver: &mut Resolver<'_>) -> Result<Type> {
                resolver.stored_type::<T>().map($wrap)
            }
        }

        impl<T: $bound> ParameterType for $slot<T> {
            type Slot = Self;
        }
    )*};
}

borrowing_slots! {
    Span<Blittable> = RawSpan<T>, Value, |element| Type::generic(core::SPAN, [element]);
    ReadOnlySpan<Plain> = RawSpan<T>, Value, |element| Type::generic(core::READ_ONLY_SPAN, [element]);
    ByRef<Plain> = *mut T::Bits, Ref, |target| target;
    In<Plain> = *mut T::Bits, In, |target| target;
}

/// A list of slots: `()`, or a slot and the rest.
pub trait Slots: 'static {
    /// As big as their part of an argument buffer.
    type Buffer;
    const BY_NAME: bool;

    fn resolve_each(resolver: &mut Resolver<'_>, found: &mut Vec<SlotType>) -> Result<()>;

    fn declare_each(resolver: &mut Resolver<'_>, found: &mut Vec<Param>) -> Result<()>;

    /// The parameters of a host's method, named for their positions.
    fn declare_all(resolver: &mut Resolver<'_>) -> Result<Vec<Param>> {
        let mut found = Vec::new();
        Self::declare_each(resolver, &mut found).map(|()| found)
    }

    fn resolve_all(resolver: &mut Resolver<'_>) -> Result<Vec<SlotType>> {
        let mut found = Vec::new();
        Self::resolve_each(resolver, &mut found).map(|()| found)
    }
}

impl Slots for () {
    type Buffer = ();
    const BY_NAME: bool = false;

    fn resolve_each(_: &mut Resolver<'_>, _: &mut Vec<SlotType>) -> Result<()> {
        Ok(())
    }

    fn declare_each(_: &mut Resolver<'_>, _: &mut Vec<Param>) -> Result<()> {
        Ok(())
    }
}

impl<First: Slot, Rest: Slots> Slots for (First, Rest) {
    type Buffer = (Padded<First::Raw>, Rest::Buffer);
    const BY_NAME: bool = First::BY_NAME || Rest::BY_NAME;

    fn resolve_each(resolver: &mut Resolver<'_>, found: &mut Vec<SlotType>) -> Result<()> {
        found.push(SlotType::of::<First>(resolver)?);
        Rest::resolve_each(resolver, found)
    }

    fn declare_each(resolver: &mut Resolver<'_>, found: &mut Vec<Param>) -> Result<()> {
        let ty = First::declare_type(resolver)?;
        if ty == Type::VOID {
            return Err(crate::Error::binding("`()` is `void` in C#, which cannot be a parameter"));
        }
        found.push(Param { ref_kind: First::REF_KIND, ..Param::new(format!("arg{}", found.len()), ty) });
        Rest::declare_each(resolver, found)
    }
}

/// The parameters of a C# method, as a tuple of up to twelve types: `()`, `(i32,)`, `(Monster, f32)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of parameters",
    note = "write a tuple, with a comma if there is only one: `(i32,)`"
)]
pub trait Signature {
    #[doc(hidden)]
    type Slots: Slots;
}

/// Calls a macro with the names for each length of tuple.
macro_rules! for_each_arity {
    ($apply:ident) => {
        for_each_arity!($apply [] (A0 V0 a0) (A1 V1 a1) (A2 V2 a2) (A3 V3 a3) (A4 V4 a4) (A5 V5 a5) (A6 V6 a6)
            (A7 V7 a7) (A8 V8 a8) (A9 V9 a9) (A10 V10 a10) (A11 V11 a11) (A12 V12 a12));
    };
    ($apply:ident [$($done:tt)*] $($next:tt $($rest:tt)*)?) => {
        $apply!($($done)*);
        for_each_arity!(@more $apply [$($done)*] $($next $($rest)*)?);
    };
    (@more $apply:ident [$($done:tt)*]) => {};
    (@more $apply:ident [$($done:tt)*] $next:tt $($rest:tt)*) => {
        for_each_arity!($apply [$($done)* $next] $($rest)*);
    };
}

/// Turns types or values into a list of nested pairs.
macro_rules! nested {
    () => { () };
    ([$($first:tt)*] $($rest:tt)*) => { ($($first)*, nested!($($rest)*)) };
}

pub(crate) use {for_each_arity, nested};

macro_rules! signature {
    ($(($ty:ident $value:ident $name:ident))*) => {
        impl<$($ty: ParameterType),*> Signature for ($($ty,)*) {
            type Slots = nested!($([$ty::Slot])*);
        }
    };
}

for_each_arity!(signature);

/// What Rust passes or expects in one slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SlotType {
    pub(crate) ty: Type,
    pub(crate) ref_kind: RefKind,
    /// The type is a struct, and the slot holds a box of it.
    pub(crate) is_boxed: bool,
    /// An object in the slot may be of another type, so it has to be checked.
    pub(crate) is_unproven: bool,
}

impl SlotType {
    pub(crate) fn of<S: Slot>(resolver: &mut Resolver<'_>) -> Result<Self> {
        let ty = S::resolve_type(resolver)?;
        let is_boxed = S::Raw::IS_REFERENCE && resolver.is_value_type(&ty);
        Ok(Self { ty, ref_kind: S::REF_KIND, is_boxed, is_unproven: S::BY_NAME })
    }

    /// Any object, which has to be a `ty`.
    pub(crate) fn receiver(ty: Type, resolver: &Resolver<'_>) -> Self {
        Self { is_boxed: resolver.is_value_type(&ty), ty, ref_kind: RefKind::Value, is_unproven: true }
    }
}

/// A Rust signature, resolved in one runtime.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub parameters: Vec<SlotType>,
    pub result: SlotType,
}

impl Shape {
    pub fn of<S: Slots, R: ManagedType>(resolver: &mut Resolver<'_>) -> Result<Self> {
        Ok(Self { parameters: S::resolve_all(resolver)?, result: SlotType::of::<R>(resolver)? })
    }
}
