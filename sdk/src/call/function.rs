//! Typed references to C# methods.

use std::marker::PhantomData;

use claret_vm::EntryHandle;

use super::arguments::invoke;
use super::{Arguments, Operation, Shape, Signature};
use crate::runtime::Home;
use crate::{Context, FromManaged, IntoManaged, Object, Result};

/// A static method or constructor whose signature was checked when it was found. `A` is a tuple.
///
/// It can be kept, cloned and sent to other threads.
pub struct Function<A, R = ()> {
    home: Home,
    entry: EntryHandle,
    signature: PhantomData<fn(&mut (A, R))>,
}

/// An instance method whose signature was checked when it was found. Calls dispatch on the receiver.
pub struct Method<A, R = ()>(Function<A, R>);

impl<A: Signature, R: FromManaged> Function<A, R> {
    /// # Safety
    /// The shape is that of `A` and `R`, and it matches the operation.
    pub(crate) unsafe fn bind(operation: Operation, shape: Shape, cx: &Context<'_>) -> Result<Self> {
        let (entry, unit) = cx.shared().stubs.entry(operation, shape, &cx.resolver())?;
        Ok(Self { home: Home::of(unit, cx.vm()), entry, signature: PhantomData })
    }

    /// Calls it.
    #[inline]
    pub fn call<'s>(&self, cx: &mut Context<'s>, arguments: impl Arguments<A>) -> Result<R::Value<'s>> {
        self.home.check(cx)?;
        // SAFETY: it was bound to this signature, in this runtime.
        unsafe { invoke::<A::Slots, R, _>(self.entry, None, arguments.into_list(), cx) }
    }
}

impl<A: Signature, R: FromManaged> Method<A, R> {
    /// # Safety
    /// As for [`Function::bind`], with a [receiver](super::SlotType::receiver) before the parameters of `A`.
    pub(crate) unsafe fn bind(operation: Operation, shape: Shape, cx: &Context<'_>) -> Result<Self> {
        // SAFETY: the function is never called with its own signature.
        unsafe { Function::bind(operation, shape, cx) }.map(Self)
    }

    /// Calls it. A receiver of the wrong class gives an `InvalidCastException`.
    #[inline]
    pub fn call<'s>(
        &self,
        cx: &mut Context<'s>,
        receiver: impl IntoManaged<Object>,
        arguments: impl Arguments<A>,
    ) -> Result<R::Value<'s>> {
        self.0.home.check(cx)?;
        // SAFETY: it was bound to this signature, in this runtime.
        unsafe { invoke::<(Object, A::Slots), R, _>(self.0.entry, None, (receiver, arguments.into_list()), cx) }
    }
}

impl<A, R> Clone for Function<A, R> {
    fn clone(&self) -> Self {
        Self { home: self.home.clone(), ..*self }
    }
}

impl<A, R> Clone for Method<A, R> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<A, R> std::fmt::Debug for Function<A, R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} -> {}", std::any::type_name::<A>(), std::any::type_name::<R>())
    }
}

impl<A, R> std::fmt::Debug for Method<A, R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}
