//! The Rust types that natives take and return, and the C# types that they stand for.
//!
//! | C# | Rust |
//! |---|---|
//! | a primitive or enum | the same (`char` is `u16`, `nint` is `isize`) |
//! | `ReadOnlySpan<T>`, `Span<T>` | `&[T]`, `&mut [T]` |
//! | `in T`; `ref T` and `out T` | `&T`; `&mut T`; or raw pointers; [`Place`] in a full native |
//! | `string` | [`Text`]; as a result `String` or `Vec<u16>` |
//! | `Type`, `Type[]` | [`TypeOf`](super::type_values::TypeOf), [`Types`](super::type_values::Types) |
//! | any reference | `Object` or `Option<Object>`; [`Local`] in a full native; an array result may be an [`Array`] |

use std::ops::Deref;

use claret_il::{Primitive, Type};

use super::views::Views;
use crate::{Local, Object, Outcome, Thread};

/// As much of a type as decides how it is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Void,
    /// With its size in bytes.
    Integer(u32),
    Float(u32),
    Reference,
    Pointer,
    /// With the size of an element.
    Span(u32),
}

/// A type with the layout of a managed one that holds no reference.
///
/// # Safety
/// Every bit pattern must be a valid value.
pub unsafe trait Plain: Copy + 'static {}

pub(crate) trait Argument: Sized {
    const CLASS: Class;
    /// What a leaf is passed.
    type Raw: Copy;

    /// # Safety
    /// Compiled code must have passed `raw` for a parameter of this class. The result is good while `views` is.
    unsafe fn from_raw(raw: Self::Raw, views: &mut Views) -> Self;

    /// Reads the argument from a buffer, and steps over it.
    ///
    /// # Safety
    /// As for [`Argument::from_raw`].
    unsafe fn take(buffer: &mut *mut u64, views: &mut Views) -> Self {
        // SAFETY: the buffer holds the argument here, padded to a word.
        unsafe { Self::from_raw(step(buffer, 1).cast::<Self::Raw>().read(), views) }
    }
}

/// An argument that outlasts a safepoint.
pub(crate) trait Stable {
    const CLASS: Class;

    /// # Safety
    /// The buffer must be a full native's, and hold an argument of this class here.
    unsafe fn take(buffer: &mut *mut u64) -> Self;
}

/// A result that is ready to return.
pub(crate) trait Scalar {
    const CLASS: Class;
    type Raw: Default;

    fn widen(self) -> Self::Raw;
}

/// A result that may have to be allocated.
pub(crate) trait Answer {
    const CLASS: Class;
    const ALLOCATES: bool;
    type Raw: Default;

    fn into_raw(self, thread: &mut Thread) -> Outcome<Self::Raw>;
}

fn step(buffer: &mut *mut u64, words: usize) -> *mut u64 {
    std::mem::replace(buffer, buffer.wrapping_add(words))
}

macro_rules! numbers {
    ($($ty:ty as $raw:ty: $class:ident $primitive:ident),*) => {$(
        // SAFETY: it is a number.
        unsafe impl Plain for $ty {}

        impl Element for $ty {
            const TYPE: Type = Primitive::$primitive.ty();
        }

        impl Argument for $ty {
            const CLASS: Class = Class::$class(size_of::<$ty>() as u32);
            type Raw = $raw;

            unsafe fn from_raw(raw: $raw, _: &mut Views) -> Self {
                raw as $ty
            }
        }

        impl Stable for $ty {
            const CLASS: Class = <$ty as Argument>::CLASS;

            unsafe fn take(buffer: &mut *mut u64) -> Self {
                // SAFETY: the caller's promise.
                unsafe { step(buffer, 1).cast::<$ty>().read() }
            }
        }

        impl Scalar for $ty {
            const CLASS: Class = <$ty as Argument>::CLASS;
            type Raw = $raw;

            fn widen(self) -> $raw {
                self as $raw
            }
        }
    )*};
}

numbers! {
    i8 as i32: Integer I8, u8 as u32: Integer U8, i16 as i32: Integer I16, u16 as u32: Integer Char,
    i32 as i32: Integer I32, u32 as u32: Integer U32, i64 as i64: Integer I64, u64 as u64: Integer U64,
    isize as isize: Integer ISize, usize as usize: Integer USize, f32 as f32: Float F32, f64 as f64: Float F64
}

// SAFETY: an array has no bytes but those of its elements.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

impl Argument for bool {
    const CLASS: Class = Class::Integer(1);
    type Raw = u32;

    unsafe fn from_raw(raw: u32, _: &mut Views) -> Self {
        raw as u8 != 0
    }
}

impl Stable for bool {
    const CLASS: Class = Class::Integer(1);

    unsafe fn take(buffer: &mut *mut u64) -> Self {
        // SAFETY: the caller's promise.
        unsafe { <u8 as Stable>::take(buffer) != 0 }
    }
}

macro_rules! scalars {
    ($($ty:ty: $class:expr, $raw:ty, $widen:expr;)*) => {$(
        impl Scalar for $ty {
            const CLASS: Class = $class;
            type Raw = $raw;

            fn widen(self) -> $raw {
                $widen(self)
            }
        }
    )*};
}

scalars! {
    (): Class::Void, (), std::convert::identity;
    bool: Class::Integer(1), u32, u32::from;
    Object: Class::Reference, usize, Object::address;
    Option<Object>: Class::Reference, usize, Object::to_word;
    *mut u8: Class::Pointer, usize, <*mut u8>::expose_provenance;
}

macro_rules! pointers {
    ($($ty:ty, |$raw:ident, $views:tt| $convert:expr;)*) => {$(
        impl<T: Plain> Argument for $ty {
            const CLASS: Class = Class::Pointer;
            type Raw = *mut T;

            #[allow(unused_unsafe)]
            #[inline(always)]
            unsafe fn from_raw($raw: *mut T, $views: &mut Views) -> Self {
                // SAFETY: a managed pointer is null, or points to a live `T`.
                unsafe { $convert }
            }
        }
    )*};
}

pointers! {
    &T, |raw, views| &*views.of(raw, 1, false).cast();
    &mut T, |raw, views| &mut *views.of(raw, 1, true).cast();
    *const T, |raw, _| raw.cast_const();
    *mut T, |raw, _| raw;
}

/// The layout of `Span<T>`.
#[repr(C)]
pub(crate) struct RawSpan<T> {
    first: *mut T,
    length: u32,
}

macro_rules! spans {
    ($($ty:ty: $is_mutable:literal),*) => {$(
        impl<T: Plain> Argument for $ty {
            const CLASS: Class = Class::Span(size_of::<T>() as u32);
            type Raw = *const RawSpan<T>;

            #[inline(always)]
            unsafe fn from_raw(raw: Self::Raw, views: &mut Views) -> Self {
                // SAFETY: a span that is not empty points to that many elements.
                unsafe { &mut *views.of((*raw).first, (*raw).length as usize, $is_mutable) }
            }

            unsafe fn take(buffer: &mut *mut u64, views: &mut Views) -> Self {
                // SAFETY: the span lies in the buffer.
                unsafe { Self::from_raw(step(buffer, 2).cast(), views) }
            }
        }
    )*};
}

spans!(&[T]: false, &mut [T]: true);

impl Argument for Option<Object> {
    const CLASS: Class = Class::Reference;
    type Raw = usize;

    unsafe fn from_raw(raw: usize, _: &mut Views) -> Self {
        // SAFETY: it is null or a reference.
        unsafe { Object::from_word(raw) }
    }
}

impl Argument for Object {
    const CLASS: Class = Class::Reference;
    type Raw = usize;

    unsafe fn from_raw(raw: usize, _: &mut Views) -> Self {
        // SAFETY: it is null or a reference.
        unsafe { Object::from_word(raw) }.expect("the library passes no null here")
    }
}

/// The characters of a `string` argument; none if it is null.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a>(&'a [u16]);

impl Text<'_> {
    /// The most that it takes as a Rust string.
    pub fn utf8_bound(self) -> usize {
        3 * self.len()
    }
}

impl Deref for Text<'_> {
    type Target = [u16];

    fn deref(&self) -> &[u16] {
        self.0
    }
}

impl Argument for Text<'_> {
    const CLASS: Class = Class::Reference;
    type Raw = usize;

    unsafe fn from_raw(raw: usize, _: &mut Views) -> Self {
        // SAFETY: it is null or a string.
        Self(unsafe { Object::from_word(raw).map_or(&[], |string| string.chars()) })
    }
}

impl Stable for Local {
    const CLASS: Class = Class::Reference;

    unsafe fn take(buffer: &mut *mut u64) -> Self {
        // SAFETY: the references in a full native's buffer are roots until it returns.
        unsafe { Local::at(step(buffer, 1).cast()) }
    }
}

/// A managed pointer that is an argument of a full native, and so follows its target.
#[derive(Clone, Copy)]
pub(crate) struct Place(*const *mut u8);

impl Place {
    /// Where it points, until the next safepoint.
    pub fn get(self) -> *mut u8 {
        // SAFETY: the buffer outlives the native.
        unsafe { self.0.read() }
    }
}

impl Stable for Place {
    const CLASS: Class = Class::Pointer;

    unsafe fn take(buffer: &mut *mut u64) -> Self {
        Self(step(buffer, 1).cast())
    }
}

impl<T: Scalar> Answer for T {
    const CLASS: Class = T::CLASS;
    const ALLOCATES: bool = false;
    type Raw = T::Raw;

    fn into_raw(self, _: &mut Thread) -> Outcome<T::Raw> {
        Ok(self.widen())
    }
}

/// A primitive that an [`Array`] can hold. `u16` stands for `char`.
pub(crate) trait Element: Plain {
    const TYPE: Type;
}

/// A result that becomes a new array.
pub(crate) struct Array<T>(pub Vec<T>);

macro_rules! allocated {
    ($([$($generics:tt)*] $ty:ty, |$thread:ident, $value:ident| $allocate:expr;)*) => {$(
        impl<$($generics)*> Answer for $ty {
            const CLASS: Class = Class::Reference;
            const ALLOCATES: bool = true;
            type Raw = usize;

            fn into_raw(self, $thread: &mut Thread) -> Outcome<usize> {
                let $value = self;
                $allocate.map(Object::address)
            }
        }

        impl<$($generics)*> Answer for Option<$ty> {
            const CLASS: Class = Class::Reference;
            const ALLOCATES: bool = true;
            type Raw = usize;

            fn into_raw(self, thread: &mut Thread) -> Outcome<usize> {
                self.map_or(Ok(0), |value| value.into_raw(thread))
            }
        }
    )*};
}

allocated! {
    [] String, |thread, text| thread.new_string(&text);
    [] Vec<u16>, |thread, text| thread.new_string_utf16(&text);
    [] Vec<String>, |thread, texts| thread.new_string_array(&texts);
    [T: Element] Array<T>, |thread, array| thread.new_array_of(&T::TYPE, &array.0);
}
