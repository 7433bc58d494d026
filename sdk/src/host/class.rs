//! Turns a managed object into a Rust value of its `#[managed]` class, and back.
//!
//! Rust never holds a reference into the object. Its plain fields are copied out and validated when a borrow starts,
//! and copied back when an exclusive one ends: into a value on the stack, or into the native value if there is one.

use std::any::TypeId;
use std::mem::MaybeUninit;
use std::ops::Deref;

use claret_vm::{TypeHandle, Vm};

use super::HostType;
use super::fields::{self, FieldVisitor};
use super::native::{Header, Measure, gone};
use super::parameters::{Claim, Parameter, Passing};
use crate::convert::unexpected_null;
use crate::types::raw::Address;
use crate::{Context, Local, Reference, Result};

/// A `#[managed]` struct that is a class.
///
/// # Safety
/// `visit_fields` must visit every field, unless `IS_NATIVE`; in which case `Scratch` may be smaller than `Self`.
/// `Handle` must be a transparent wrapper of a `Local`.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a `#[managed]` class")]
pub unsafe trait Class: HostType + Reference + Send {
    type Handle<'s>;
    /// Room for a copy, where one is needed.
    type Scratch;
    /// Whether the Rust value lives in a cell.
    const IS_NATIVE: bool;
    const HAS_INLINE_FIELDS: bool;

    fn visit_fields(visitor: &mut impl FieldVisitor<Self>) -> Result<()>;

    /// Allocates an object for the value.
    #[inline]
    fn into_object<'s>(self, cx: &mut Context<'s>) -> Result<Local<'s, Self>> {
        let object = cx.new_object(runtime_class::<Self>(cx)?.ty)?;
        // SAFETY: it is a new object of this class, and the root keeps it current.
        unsafe {
            let root = cx.root(object);
            install(self, || Address::in_root(root), cx)?;
            Ok(Local::new(root))
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct RuntimeClass {
    pub ty: TypeHandle,
    measure: Option<Measure>,
}

#[inline]
pub(super) fn runtime_class<C: Class>(cx: &Context<'_>) -> Result<RuntimeClass> {
    let find = |resolver: &mut crate::types::Resolver<'_>| {
        let measure = resolver.catalog().measures.get(&TypeId::of::<C>()).copied();
        Ok(RuntimeClass { ty: cx.vm().load_type(&resolver.host_type::<C>()?)?, measure })
    };
    cx.cached::<C, _>(false, find)
}

/// Gives an object its Rust value.
///
/// # Safety
/// `object` returns the current address of a rooted `C`.
#[inline]
pub(super) unsafe fn install<C: Class>(value: C, object: impl Fn() -> Address, cx: &mut Context<'_>) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe {
        fields::store(&value, object());
        if C::IS_NATIVE {
            let size = (runtime_class::<C>(cx)?.measure, fields::held_bytes(&value));
            Header::own(value, size, object, cx)?;
        }
    }
    Ok(())
}

/// `&C` or `&mut C`.
pub struct Borrowed<C: Class, const IS_MUTABLE: bool> {
    scratch: MaybeUninit<C::Scratch>,
    cell: Option<(&'static Header, &'static Vm)>,
    /// The value and where its object is, once the fields have been copied out.
    loaded: Option<(*mut C, *const Address)>,
}

impl<C: Class, const IS_MUTABLE: bool> Default for Borrowed<C, IS_MUTABLE> {
    #[inline(always)]
    fn default() -> Self {
        Self { scratch: MaybeUninit::uninit(), cell: None, loaded: None }
    }
}

impl<C: Class, const IS_MUTABLE: bool> Borrowed<C, IS_MUTABLE> {
    /// # Safety
    /// As for [`Passing::acquire`].
    #[inline(always)]
    unsafe fn begin(&mut self, argument: *const Address, cx: &Context<'_>) -> Result<*mut C> {
        // SAFETY: the caller's promise. The object keeps the cell alive, and the cell keeps other borrows out.
        unsafe {
            let object = Some(argument.read()).filter(|&it| it != Address::NULL).ok_or_else(unexpected_null::<C>)?;
            let (value, is_sole) = if C::IS_NATIVE {
                let cell = Header::of(object).ok_or_else(gone::<C>)?;
                let borrow = cell.borrow::<C>(IS_MUTABLE, cx)?;
                self.cell = Some((cell, cx.thread.vm()));
                borrow
            } else {
                (self.scratch.as_mut_ptr().cast(), true)
            };
            if is_sole {
                fields::load(value, object)?;
            }
            self.loaded = Some((value, argument));
            Ok(value)
        }
    }
}

impl<C: Class, const IS_MUTABLE: bool> Drop for Borrowed<C, IS_MUTABLE> {
    #[inline(always)]
    fn drop(&mut self) {
        /// Ends the borrow even if measuring panics.
        struct Turn(&'static Header);

        impl Drop for Turn {
            #[inline(always)]
            fn drop(&mut self) {
                self.0.end_borrow();
            }
        }

        if let (true, Some((value, argument))) = (IS_MUTABLE, self.loaded) {
            // SAFETY: the value is whole, and the argument is still current.
            unsafe { fields::store(&*value, argument.read()) };
        }
        if let (true, Some((cell, vm))) = (C::IS_NATIVE, self.cell) {
            let _turn = Turn(cell);
            if IS_MUTABLE {
                cell.measure_again::<C>(vm);
            }
        }
    }
}

macro_rules! borrowed {
    ($($is_mutable:literal => $item:ty, $borrow:ident;)*) => {$(
        impl<C: Class> Parameter for Borrowed<C, $is_mutable> {
            type Passing = Self;
        }

        // SAFETY: it only copies.
        unsafe impl<C: Class> Passing for Borrowed<C, $is_mutable> {
            type Slot = C;
            type Item<'a, 's> = $item;
            const WRITES_FIELDS_BACK: bool = $is_mutable && C::HAS_INLINE_FIELDS;

            /// It claims the header, which no span can reach.
            #[inline(always)]
            unsafe fn claim(argument: *const Address) -> Option<Claim> {
                // SAFETY: the caller's promise.
                Claim::of(unsafe { argument.read() }.at::<u8>(0), 1, $is_mutable)
            }

            #[inline(always)]
            unsafe fn acquire<'a, 's>(
                &'a mut self,
                argument: *const Address,
                cx: &mut Context<'s>,
                _: bool,
            ) -> Result<$item> {
                // SAFETY: the caller's promise.
                unsafe { self.begin(argument, cx).map(|value| value.$borrow().unwrap_unchecked()) }
            }
        }
    )*};
}

borrowed! {
    false => &'a C, as_ref;
    true => &'a mut C, as_mut;
}

impl<C: Class> Local<'_, C> {
    /// Reads the object as its Rust value. It fails if that is mutably borrowed, or is gone.
    #[inline]
    pub fn with<R>(self, cx: &Context<'_>, read: impl FnOnce(&C) -> R) -> Result<R> {
        let (object, mut borrow) = (self.address(), Borrowed::<C, false>::default());
        // SAFETY: nothing moves while the context is borrowed.
        Ok(read(unsafe { &*borrow.begin(&object, cx)? }))
    }

    /// Changes the object as its Rust value. It fails if that is borrowed, or is gone.
    #[inline]
    pub fn with_mut<R>(self, cx: &mut Context<'_>, change: impl FnOnce(&mut C) -> R) -> Result<R> {
        let object = self.address();
        let mut borrow = Borrowed::<C, true>::default();
        // SAFETY: nothing moves while the context is borrowed.
        Ok(change(unsafe { &mut *borrow.begin(&object, cx)? }))
    }

    /// As [`Self::with_mut`], for a change to a field that holds memory of its own.
    pub(super) fn resize(self, cx: &mut Context<'_>, change: impl FnOnce(&mut C)) -> Result<()> {
        let object = self.address();
        let mut borrow = Borrowed::<C, true>::default();
        // SAFETY: nothing moves while the context is borrowed.
        let value = unsafe { &mut *borrow.begin(&object, cx)? };
        change(value);
        borrow.cell.inspect(|(cell, vm)| cell.count_holdings::<C>(|| fields::held_bytes(value), vm));
        Ok(())
    }

    /// Drops the native state now, and suppresses the finalizer. From then on, methods that need that state throw
    /// `ObjectDisposedException`.
    pub fn dispose(self, cx: &mut Context<'_>) -> Result<()> {
        // SAFETY: it is a native object, which this handle keeps reachable.
        let Some(cell) = C::IS_NATIVE.then(|| unsafe { Header::of(self.address()) }).flatten() else { return Ok(()) };
        cell.dispose::<C>(cx).map(|()| self.suppress_finalizer(cx))
    }
}

/// Gives a handle the methods that the macros made for the class's fields and overridable methods.
impl<'s, C: Class> Deref for Local<'s, C> {
    type Target = C::Handle<'s>;

    #[inline(always)]
    fn deref(&self) -> &C::Handle<'s> {
        // SAFETY: `Class` promises that the types have one layout.
        unsafe { &*std::ptr::from_ref(self).cast() }
    }
}
