//! Runs a Rust function as a C# constructor, which fills in an object or struct that exists already.

use std::marker::PhantomData;
use std::ptr::NonNull;

use super::class::{Class, install};
use super::parameters::{Parameter, Passing};
use crate::call::{ByRef, Slot};
use crate::convert::unexpected_null;
use crate::types::raw::{Address, Unaligned};
use crate::types::to_bits;
use crate::{Context, IntoManaged, Plain, Result, Value};

/// A class or value struct, as its constructor sees it.
///
/// # Safety
/// `This` must be how a constructor gets its receiver.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a `#[managed]` struct")]
pub unsafe trait Instance: Sized + 'static {
    type This: Slot;
    const REACHES_SAFEPOINT: bool;

    /// # Safety
    /// `this` is a constructor's receiver, and stays current.
    unsafe fn initialize(self, this: *const <Self::This as Slot>::Raw, cx: &mut Context<'_>) -> Result<()>;
}

// SAFETY: a class's constructor gets the object.
unsafe impl<C: Class> Instance for C {
    type This = C;
    const REACHES_SAFEPOINT: bool = C::IS_NATIVE;

    #[inline]
    unsafe fn initialize(self, this: *const Address, cx: &mut Context<'_>) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { install(self, || this.read(), cx) }
    }
}

/// The body of [`Instance::initialize`] for a value struct.
///
/// # Safety
/// As for that.
#[inline]
pub unsafe fn initialize_struct<T: Plain>(value: T, this: *const <ByRef<T> as Slot>::Raw) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe {
        let place = NonNull::new(this.read()).ok_or_else(unexpected_null::<T>)?;
        place.cast::<Unaligned<_>>().write_volatile(Unaligned(to_bits(value)));
    }
    Ok(())
}

/// A constructor's receiver.
pub struct Unconstructed<T>(PhantomData<fn(T)>);

pub struct Uninitialized<'a, T: Instance>(*const <T::This as Slot>::Raw, PhantomData<&'a ()>);

impl<T: Instance> Uninitialized<'_, T> {
    #[inline]
    pub fn construct<'s>(self, cx: &mut Context<'s>, value: T) -> Result<Value<'s, ()>> {
        // SAFETY: this was made from a receiver that stays current for its lifetime.
        unsafe { value.initialize(self.0, cx) }?.into_managed(cx)
    }
}

impl<T> Default for Unconstructed<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T: Instance> Parameter for Unconstructed<T> {
    type Passing = Self;
}

// SAFETY: its constant covers `construct` too.
unsafe impl<T: Instance> Passing for Unconstructed<T> {
    type Slot = T::This;
    type Item<'a, 's> = Uninitialized<'a, T>;
    const REACHES_SAFEPOINT: bool = T::REACHES_SAFEPOINT;

    #[inline(always)]
    unsafe fn acquire<'a>(
        &'a mut self,
        this: *const <T::This as Slot>::Raw,
        _: &mut Context<'_>,
        _: bool,
    ) -> Result<Uninitialized<'a, T>> {
        Ok(Uninitialized(this, PhantomData))
    }
}

/// What a `#[constructor]` of a `T` can return.
#[diagnostic::on_unimplemented(
    message = "a constructor of `{T}` cannot return `{Self}`",
    note = "return `Self` or `Result<Self>`"
)]
pub trait Constructed<T> {
    fn into_instance(self) -> Result<T>;
}

impl<T> Constructed<T> for T {
    #[inline(always)]
    fn into_instance(self) -> Result<T> {
        Ok(self)
    }
}

impl<T, E: Into<Box<dyn std::error::Error + Send + Sync>>> Constructed<T> for Result<T, E> {
    #[inline(always)]
    fn into_instance(self) -> Result<T> {
        self.map_err(crate::Error::host)
    }
}
