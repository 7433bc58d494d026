//! How each kind of Rust parameter gets its argument.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr::NonNull;

use crate::call::{ByRef, In, Slot};
use crate::convert::text::{decode, decode_into, units_of};
use crate::convert::unexpected_null;
use crate::types::raw::{Address, Raw, Unaligned};
use crate::types::{from_bits, to_bits};
use crate::{Context, FromManaged, ManagedType, Plain, Result, Value};

/// A type that a host function can take.
#[diagnostic::on_unimplemented(
    message = "a script cannot pass a `{Self}`",
    note = "mark it `#[managed]`, or keep the function from scripts with `#[managed(skip)]`"
)]
pub trait Parameter {
    type Passing: Passing;
}

/// What stands in a signature for a Rust parameter.
pub type SlotOf<P> = <<P as Parameter>::Passing as Passing>::Slot;

/// Holds whatever one argument borrows. Dropping it ends the borrow, and writes back any changes.
///
/// # Safety
/// The constants must not understate what `acquire` does.
pub unsafe trait Passing: Default + 'static {
    type Slot: Slot;
    type Item<'a, 's>;
    const REACHES_SAFEPOINT: bool = false;
    const MAKES_ROOTS: bool = false;
    const WRITES_FIELDS_BACK: bool = false;

    /// The memory that the function will use as if it were Rust's.
    ///
    /// # Safety
    /// As for `acquire`.
    #[inline(always)]
    unsafe fn claim(_argument: *const <Self::Slot as Slot>::Raw) -> Option<Claim> {
        None
    }

    /// # Safety
    /// `argument` holds the slot's type, and stays current until `self` is dropped. If `is_leaf`, no safepoint comes
    /// before then. This is called once at most.
    unsafe fn acquire<'a, 's>(
        &'a mut self,
        argument: *const <Self::Slot as Slot>::Raw,
        cx: &mut Context<'s>,
        is_leaf: bool,
    ) -> Result<Self::Item<'a, 's>>;
}

pub struct Claim {
    pub(super) bytes: Range<usize>,
    pub(super) is_exclusive: bool,
}

impl Claim {
    #[inline(always)]
    pub(super) fn of<T>(first: *const T, count: usize, is_exclusive: bool) -> Option<Self> {
        Some(Self { bytes: first as usize..first as usize + count * size_of::<T>(), is_exclusive })
    }

    #[inline(always)]
    pub(super) fn conflicts_with(&self, other: &Claim) -> bool {
        (self.is_exclusive || other.is_exclusive)
            && self.bytes.start.max(other.bytes.start) < self.bytes.end.min(other.bytes.end)
    }
}

/// An argument that is converted.
pub struct Converted<T>(PhantomData<fn(T)>);

impl<T> Default for Converted<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

#[diagnostic::do_not_recommend]
impl<T: FromManaged + 'static> Parameter for T {
    type Passing = Converted<T>;
}

// SAFETY: the conversion states its own cost. One that could make a root of nothing is not a leaf.
unsafe impl<T: FromManaged + 'static> Passing for Converted<T> {
    type Slot = T::Managed;
    type Item<'a, 's> = T::Value<'s>;
    const REACHES_SAFEPOINT: bool = T::COST.reaches_safepoint;
    const MAKES_ROOTS: bool = <T::Managed as ManagedType>::Raw::HAS_REFERENCES;

    #[inline(always)]
    unsafe fn acquire<'s>(
        &mut self,
        argument: *const <T::Managed as ManagedType>::Raw,
        cx: &mut Context<'s>,
        _: bool,
    ) -> Result<T::Value<'s>> {
        // SAFETY: the caller's promise.
        T::from_managed(unsafe { declared_value(argument.read(), cx)? }, cx)
    }
}

/// Roots a value of a [declared type](super::declared_type), and checks it if that may have been `object`.
///
/// # Safety
/// It is current, and has that type.
#[inline(always)]
pub(super) unsafe fn declared_value<'s, M: ManagedType>(raw: M::Raw, cx: &Context<'s>) -> Result<Value<'s, M>> {
    // SAFETY: the caller's promise, and the check below.
    let value = unsafe { Value::root(raw, cx) };
    if M::BY_NAME && value.address().is_some() {
        cx.check_store(&value, cx.loaded_type::<M>()?)?;
    }
    Ok(value)
}

/// The longest ASCII string that is decoded on the stack.
const SHORT_TEXT: usize = 128;

/// `&str`, or `Option<&str>`.
pub struct Text<const IS_OPTIONAL: bool> {
    short: [MaybeUninit<u8>; SHORT_TEXT],
    long: String,
}

impl<const IS_OPTIONAL: bool> Default for Text<IS_OPTIONAL> {
    #[inline(always)]
    fn default() -> Self {
        Self { short: [MaybeUninit::uninit(); SHORT_TEXT], long: String::new() }
    }
}

impl<const IS_OPTIONAL: bool> Text<IS_OPTIONAL> {
    /// # Safety
    /// It is null or a current string.
    #[inline(always)]
    unsafe fn decode(&mut self, string: Address) -> Option<&str> {
        // SAFETY: the caller's promise; and decoding reaches no safepoint.
        let units = (string != Address::NULL).then(|| unsafe { units_of(string) })?;
        decode_into(units, &mut self.short).or_else(|| {
            self.long = decode(units);
            Some(&self.long)
        })
    }
}

impl Parameter for &str {
    type Passing = Text<false>;
}

impl Parameter for Option<&str> {
    type Passing = Text<true>;
}

// SAFETY: it only copies.
unsafe impl Passing for Text<false> {
    type Slot = String;
    type Item<'a, 's> = &'a str;

    #[inline(always)]
    unsafe fn acquire<'a>(&'a mut self, argument: *const Address, _: &mut Context<'_>, _: bool) -> Result<&'a str> {
        // SAFETY: the caller's promise.
        unsafe { self.decode(argument.read()) }.ok_or_else(unexpected_null::<&str>)
    }
}

// SAFETY: it only copies.
unsafe impl Passing for Text<true> {
    type Slot = Option<String>;
    type Item<'a, 's> = Option<&'a str>;

    #[inline(always)]
    unsafe fn acquire<'a>(
        &'a mut self,
        argument: *const Address,
        _: &mut Context<'_>,
        _: bool,
    ) -> Result<Option<&'a str>> {
        // SAFETY: the caller's promise.
        Ok(unsafe { self.decode(argument.read()) })
    }
}

/// `&T` or `&mut T` of plain data, which is `in T` or `ref T`. The function works on a validated copy.
pub struct Copied<T: Plain, const IS_MUTABLE: bool>(Option<(T, *const *mut T::Bits)>);

impl<T: Plain, const IS_MUTABLE: bool> Default for Copied<T, IS_MUTABLE> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Plain, const IS_MUTABLE: bool> Drop for Copied<T, IS_MUTABLE> {
    #[inline(always)]
    fn drop(&mut self) {
        if let (true, Some((value, argument))) = (IS_MUTABLE, self.0) {
            // SAFETY: the argument is still current, and plain data needs no barrier.
            unsafe { argument.read().cast::<Unaligned<_>>().write_volatile(Unaligned(to_bits(value))) };
        }
    }
}

macro_rules! copied {
    ($($is_mutable:literal => $slot:ident, $item:ty;)*) => {$(
        // SAFETY: it only copies.
        unsafe impl<T: Plain> Passing for Copied<T, $is_mutable> {
            type Slot = $slot<T>;
            type Item<'a, 's> = $item;

            #[inline(always)]
            unsafe fn claim(argument: *const *mut T::Bits) -> Option<Claim> {
                // SAFETY: the caller's promise.
                Claim::of(unsafe { argument.read() }, 1, $is_mutable)
            }

            #[inline(always)]
            unsafe fn acquire<'a, 's>(
                &'a mut self,
                argument: *const *mut T::Bits,
                _: &mut Context<'s>,
                _: bool,
            ) -> Result<$item> {
                // SAFETY: the caller's promise. A `ref` field that was never set is null.
                let bits = unsafe {
                    NonNull::new(argument.read()).map(|it| it.cast::<Unaligned<T::Bits>>().read_volatile().0)
                };
                let value = from_bits(bits.ok_or_else(unexpected_null::<T>)?)?;
                Ok(&mut self.0.insert((value, argument)).0)
            }
        }
    )*};
}

copied! {
    false => In, &'a T;
    true => ByRef, &'a mut T;
}

/// Lets host functions take references to a plain type.
#[doc(hidden)]
#[macro_export]
macro_rules! __plain_references {
    ($($plain:ty),*) => {$(
        impl $crate::__support::Parameter for &$plain {
            type Passing = $crate::__support::Copied<$plain, false>;
        }

        impl $crate::__support::Parameter for &mut $plain {
            type Passing = $crate::__support::Copied<$plain, true>;
        }
    )*};
}

__plain_references!(bool, i8, u8, i16, u16, i32, u32, i64, u64, isize, usize, f32, f64);

/// A type whose methods can take `self` by value.
#[diagnostic::on_unimplemented(
    message = "a script keeps its `{Self}`, so a method cannot consume it",
    note = "take `&self` or `&mut self`"
)]
pub trait ByValue: Sized {
    fn copy(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Plain> ByValue for T {
    #[inline(always)]
    fn copy(&self) -> T {
        *self
    }
}
