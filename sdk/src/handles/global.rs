//! The handles that last: strong and weak.

use std::fmt;
use std::marker::PhantomData;

use claret_vm::gc::HandleKind;

use crate::convert::Cost;
use crate::types::raw::Address;
use crate::{
    Context, Error, Extends, FromManaged, IntoManaged, Local, Object, ObjectType, Reference, Result, Typed, Value,
};

/// Refers to a managed object, and keeps it alive, for as long as it exists.
///
/// It can be cloned, sent and dropped on any thread, even after its runtime. The collector cannot see inside Rust
/// values, so one in native state that leads back to its own object keeps that alive; use a [`Ref`](crate::Ref) there.
pub struct Global<T: ?Sized = Object>(Lasting<T>);

/// Refers to a managed object without keeping it alive. It is cleared before the object's finalizer runs.
pub struct Weak<T: ?Sized = Object>(Lasting<T>);

/// An entry in a heap's table of handles, which holds null or a `T`.
pub(super) struct Lasting<T: ?Sized> {
    handle: claret_vm::Lasting,
    target: PhantomData<fn(&T) -> &T>,
}

impl<T: ?Sized> Lasting<T> {
    #[inline]
    pub fn new(kind: HandleKind, object: Local<'_, T>, cx: &Context<'_>) -> Self {
        // SAFETY: the address is current, and this thread is running.
        let handle = unsafe { cx.thread.new_lasting(kind, object.address().object()) };
        Self { handle, target: PhantomData }
    }

    /// Where the object is until the next safepoint.
    #[inline(always)]
    pub fn address(&self, cx: &Context<'_>) -> Result<Address> {
        if cx.vm().heap().owns(self.handle.handle()) {
            Ok(Address(self.handle.handle().get()))
        } else {
            Err(Error::wrong_runtime())
        }
    }

    /// # Safety
    /// The handle keeps its object alive.
    #[inline(always)]
    pub unsafe fn to_local<'s>(&self, cx: &Context<'s>) -> Result<Local<'s, T>> {
        // SAFETY: the caller's promise.
        self.address(cx).map(|address| unsafe { Local::new(cx.root(address)) })
    }
}

impl<T: ?Sized> Clone for Lasting<T> {
    fn clone(&self) -> Self {
        Self { handle: self.handle.clone(), target: PhantomData }
    }
}

impl<T: ObjectType + ?Sized> Local<'_, T> {
    /// A handle that outlives this scope.
    #[inline]
    pub fn to_global(self, cx: &Context<'_>) -> Global<T> {
        Global(Lasting::new(HandleKind::Strong, self, cx))
    }

    /// A handle that outlives this scope, and lets the object be collected.
    pub fn to_weak(self, cx: &Context<'_>) -> Weak<T> {
        Weak(Lasting::new(HandleKind::WeakShort, self, cx))
    }
}

impl<T: ?Sized> Global<T> {
    /// A handle for the current scope. It fails if the object belongs to another runtime.
    ///
    /// A `&Global` can be passed as an argument as it is.
    #[inline]
    pub fn to_local<'s>(&self, cx: &Context<'s>) -> Result<Local<'s, T>> {
        // SAFETY: it is strong.
        unsafe { self.0.to_local(cx) }
    }
}

impl<T: ?Sized> Weak<T> {
    /// The object, unless it has been collected. It fails if the handle belongs to another runtime.
    pub fn upgrade<'s>(&self, cx: &Context<'s>) -> Result<Option<Local<'s, T>>> {
        let address = self.0.address(cx)?;
        // SAFETY: the address is current.
        Ok((address != Address::NULL).then(|| unsafe { Local::new(cx.root(address)) }))
    }
}

macro_rules! lasting_handles {
    ($($handle:ident),*) => {$(
        impl<T: ?Sized> Clone for $handle<T> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }

        impl<T: ?Sized> fmt::Debug for $handle<T> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, "{}<{}>", stringify!($handle), std::any::type_name::<T>())
            }
        }
    )*};
}

lasting_handles!(Global, Weak);

macro_rules! as_arguments {
    ($($global:ty),*) => {$(
        impl<T: ObjectType + ?Sized> Typed for $global {
            type Managed = T::Managed;
        }

        impl<T: ObjectType + ?Sized, M: Reference> IntoManaged<M> for $global where T::Managed: Extends<M> {
            // SAFETY: making a root reaches no safepoint.
            const COST: Cost<(Self, M)> = unsafe { Cost::handle() };

            #[inline(always)]
            fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, M>> {
                self.to_local(cx)?.into_managed(cx)
            }
        }
    )*};
}

as_arguments!(Global<T>, &Global<T>);

impl<T: ObjectType + ?Sized> FromManaged for Global<T> {
    type Value<'s> = Self;
    // SAFETY: making a lasting handle reaches no safepoint.
    const COST: Cost<Self> = unsafe { Cost::copy() };

    #[inline]
    fn from_managed<'s>(value: Value<'s, T::Managed>, cx: &mut Context<'s>) -> Result<Self> {
        Ok(value.into_local::<T>()?.to_global(cx))
    }
}
