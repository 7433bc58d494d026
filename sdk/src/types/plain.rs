//! Types that have the same bytes in Rust and in C#.

use std::mem::transmute_copy;

use claret_il::{Primitive, Type};

use super::raw::{Raw, Struct};
use super::{ManagedType, Resolver, Typed};
use crate::{Error, Result};

/// A type that is copied bit for bit: a number, `bool`, a `#[managed]` enum or value struct, or an array of those.
///
/// # Safety
/// `Self`, `Bits` and the resolved type must have one layout, and `is_valid` must accept only valid values.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not plain data",
    label = "expected a number, `bool`, a `#[managed]` enum, a `#[managed(value)]` struct or an array of those",
    note = "mark the type `#[managed]`; or keep it in Rust, in a `#[native]` field or a `#[managed(skip)]` function"
)]
pub unsafe trait Plain: Copy + Send + Sync + 'static {
    #[doc(hidden)]
    type Bits: Raw<Rooted = Self::Bits>;

    #[doc(hidden)]
    fn resolve(resolver: &mut Resolver<'_>) -> Result<Type>;

    /// # Safety
    /// `bits` points to bytes that managed code wrote as this type, and that nothing is changing.
    #[doc(hidden)]
    unsafe fn is_valid(bits: *const Self) -> bool;
}

/// Plain data for which any bits are valid, so that it can be shared without being checked.
///
/// # Safety
/// That must be true.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be shared with a script in place",
    note = "a script could write bits that are not a valid `{Self}`: use numbers, or copy with a `Vec`"
)]
pub unsafe trait Blittable: Plain {}

#[diagnostic::do_not_recommend]
impl<T: Plain> Typed for T {
    type Managed = T;
}

// SAFETY: `Plain` promises the layout.
#[diagnostic::do_not_recommend]
unsafe impl<T: Plain> ManagedType for T {
    type Raw = T::Bits;

    fn resolve(resolver: &mut Resolver<'_>) -> Result<Type> {
        <T as Plain>::resolve(resolver)
    }
}

#[inline]
pub(crate) fn to_bits<T: Plain>(value: T) -> T::Bits {
    // SAFETY: the layouts are the same, and any bytes are valid bits.
    unsafe { transmute_copy(&value) }
}

#[inline]
pub(crate) fn from_bits<T: Plain>(bits: T::Bits) -> Result<T> {
    // SAFETY: the layouts are the same, and the value is read only once it is known to be valid.
    unsafe { if T::is_valid((&raw const bits).cast()) { Ok(transmute_copy(&bits)) } else { Err(invalid::<T>()) } }
}

#[cold]
fn invalid<T>() -> Error {
    Error::throw("System.ArgumentException", format!("The value is not a valid {}.", std::any::type_name::<T>()))
}

macro_rules! numbers {
    ($($number:ty => $primitive:ident),*) => {$(
        // SAFETY: C# has the same type.
        unsafe impl Plain for $number {
            type Bits = Self;

            fn resolve(_: &mut Resolver<'_>) -> Result<Type> {
                Ok(Primitive::$primitive.ty())
            }

            #[inline]
            unsafe fn is_valid(_: *const Self) -> bool {
                true
            }
        }

        // SAFETY: any bits are a number.
        unsafe impl Blittable for $number {}
    )*};
}

numbers!(i8 => I8, u8 => U8, i16 => I16, u16 => U16, i32 => I32, u32 => U32, i64 => I64, u64 => U64);
numbers!(isize => ISize, usize => USize, f32 => F32, f64 => F64);

// SAFETY: it is one byte in both languages.
unsafe impl Plain for bool {
    type Bits = u8;

    fn resolve(_: &mut Resolver<'_>) -> Result<Type> {
        Ok(Type::BOOL)
    }

    #[inline]
    unsafe fn is_valid(bits: *const Self) -> bool {
        // SAFETY: the caller's promise.
        unsafe { bits.cast::<u8>().read() <= 1 }
    }
}

// SAFETY: it has no bytes, and `Resolver::stored_type` keeps `void` out of fields and arrays.
unsafe impl Plain for () {
    type Bits = ();

    fn resolve(_: &mut Resolver<'_>) -> Result<Type> {
        Ok(Type::VOID)
    }

    #[inline]
    unsafe fn is_valid(_: *const Self) -> bool {
        true
    }
}

// SAFETY: an inline array repeats its element with nothing in between.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {
    type Bits = Struct<Self>;

    fn resolve(resolver: &mut Resolver<'_>) -> Result<Type> {
        resolver.host_type::<Self>()
    }

    #[inline]
    unsafe fn is_valid(bits: *const Self) -> bool {
        // SAFETY: the caller's promise, for each element.
        (0..N).all(|index| unsafe { T::is_valid(bits.cast::<T>().add(index)) })
    }
}

// SAFETY: it is nothing but its elements.
unsafe impl<T: Blittable, const N: usize> Blittable for [T; N] {}
