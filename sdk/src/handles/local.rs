//! The handle that lives for a scope.

use std::fmt;
use std::marker::PhantomData;

use crate::call::{Arguments, Signature, Target, call_site};
use crate::context::{FIELDS, Root};
use crate::convert::Cost;
use crate::convert::text::{decode, units_of};
use crate::types::from_bits;
use crate::types::raw::{Address, Raw};
use crate::{
    Class, Context, Extends, FromManaged, IntoManaged, Object, ObjectType, Plain, Reference, Result, Typed, Value,
};

/// Refers to a managed object, and keeps it alive, until the scope `'s` ends. It is never null, and is free to copy.
///
/// It cannot leave its scope or its thread; a [`Global`](crate::Global) can. Two are equal if their object is the same.
#[repr(transparent)]
pub struct Local<'s, T: ?Sized = Object> {
    root: Root,
    scope: PhantomData<(&'s (), *mut T)>,
}

impl<T: ?Sized> Local<'_, T> {
    /// # Safety
    /// The root holds a `T`, and lasts for the scope.
    #[inline(always)]
    pub(crate) unsafe fn new(root: Root) -> Self {
        Self { root, scope: PhantomData }
    }

    pub(crate) fn root(self) -> Root {
        self.root
    }

    /// Where the object is until the next safepoint.
    #[inline(always)]
    pub(crate) fn address(self) -> Address {
        Address::in_root(self.root)
    }
}

impl<'s, T: ObjectType + ?Sized> Local<'s, T> {
    /// The same handle, as an `object`.
    #[inline]
    pub fn as_object(self) -> Local<'s, Object> {
        // SAFETY: every object is one.
        unsafe { Local::new(self.root) }
    }

    /// Whether the object is a `U`, as C#'s `is` would say.
    pub fn is<U: ObjectType + ?Sized>(self, cx: &Context<'_>) -> Result<bool> {
        // SAFETY: the address is current.
        Ok(unsafe { cx.is_instance(self.address(), cx.loaded_type::<U::Managed>()?) })
    }

    /// The same handle as a `U`, if the object is one.
    pub fn try_cast<U: ObjectType + ?Sized>(self, cx: &Context<'_>) -> Result<Option<Local<'s, U>>> {
        // SAFETY: it was just checked.
        Ok(self.is::<U>(cx)?.then(|| unsafe { Local::new(self.root) }))
    }

    /// The same handle as a `U`, or else an `InvalidCastException`.
    pub fn cast<U: ObjectType + ?Sized>(self, cx: &Context<'_>) -> Result<Local<'s, U>> {
        match self.try_cast(cx)? {
            Some(cast) => Ok(cast),
            // SAFETY: the address is current.
            None => Err(unsafe { cx.invalid_cast(self.address(), cx.loaded_type::<U::Managed>()?) }),
        }
    }

    /// The value in a box, if it is exactly a `V`.
    pub fn unbox<V: Plain>(self, cx: &Context<'_>) -> Result<Option<V>> {
        let (address, ty) = (self.address(), cx.loaded_type::<V>()?);
        // SAFETY: the address is current, and is read as a `V` only if it is a box of one.
        unsafe { (address.object().type_id() == ty.id()).then(|| from_bits(Raw::load(address.at(FIELDS)))).transpose() }
    }

    /// The object's exact class.
    pub fn class(self, cx: &Context<'_>) -> Class {
        // SAFETY: the address is current.
        Class::new(cx.vm(), cx.vm().type_of(unsafe { self.address().object() }).ty().clone())
    }

    /// Calls the object's `ToString`.
    pub fn stringify(self, cx: &mut Context<'_>) -> Result<String> {
        enum Site {}
        let target = Target::virtual_method("ToString");
        call_site::<Site, (Object,), Option<String>>(cx, target, (self.as_object(),)).map(Option::unwrap_or_default)
    }

    /// Finds a method by name, and calls it. To call one often, keep what [`Class::method`] returns.
    pub fn call_method<'c, A: Signature, R: FromManaged>(
        self,
        cx: &mut Context<'c>,
        name: &str,
        arguments: impl Arguments<A>,
    ) -> Result<R::Value<'c>> {
        self.class(cx).method::<A, R>(cx, name)?.call(cx, self.as_object(), arguments)
    }

    /// Finds a field or property by name, and reads it. To read a field often, keep what [`Class::field`] returns.
    pub fn get_member<'c, V: FromManaged>(self, cx: &mut Context<'c>, name: &str) -> Result<V::Value<'c>> {
        self.class(cx).getter::<V>(cx, name)?.call(cx, self.as_object(), ())
    }

    /// Finds a field or property by name, and writes it.
    pub fn set_member<V>(self, cx: &mut Context<'_>, name: &str, value: V) -> Result<()>
    where
        V: Typed + IntoManaged<V::Managed>,
    {
        self.class(cx).setter::<V>(cx, name)?.call(cx, self.as_object(), (value,))
    }

    /// `GC.SuppressFinalize`. Native state is dropped all the same.
    pub fn suppress_finalizer(self, cx: &Context<'_>) {
        // SAFETY: the address is current.
        cx.thread.suppress_finalizer(unsafe { self.address().object() });
    }

    /// `GC.ReRegisterForFinalize`.
    pub fn register_finalizer(self, cx: &Context<'_>) {
        // SAFETY: the address is current.
        cx.thread.register_finalizer_again(unsafe { self.address().object() });
    }

    /// Runs a closure once: on the finalizer thread when the object is gone for good, or when the runtime is dropped.
    pub fn on_collected(self, cx: &Context<'_>, hook: impl FnOnce() + Send + 'static) {
        // SAFETY: the address is current.
        unsafe { crate::host::attach_hook(self.address(), hook, cx) };
    }
}

impl Local<'_, String> {
    /// A copy of the string's UTF-16 units, which keeps any lone surrogates.
    pub fn to_utf16(self) -> Vec<u16> {
        // SAFETY: it is a string, and copying reaches no safepoint.
        unsafe { units_of(self.address()) }.to_vec()
    }
}

/// A lone surrogate becomes U+FFFD.
impl fmt::Display for Local<'_, String> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: it is a string, and is copied before the formatter runs.
        formatter.pad(&decode(unsafe { units_of(self.address()) }))
    }
}

impl<T: ?Sized> Clone for Local<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Local<'_, T> {}

impl<T: ?Sized, U: ?Sized> PartialEq<Local<'_, U>> for Local<'_, T> {
    fn eq(&self, other: &Local<'_, U>) -> bool {
        self.address() == other.address()
    }
}

impl<T: ?Sized> Eq for Local<'_, T> {}

impl<T: ?Sized> fmt::Debug for Local<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Local<{}>", std::any::type_name::<T>())
    }
}

impl<T: ObjectType + ?Sized> Typed for Local<'_, T> {
    type Managed = T::Managed;
}

impl<T: ObjectType + ?Sized, M: Reference> IntoManaged<M> for Local<'_, T>
where
    T::Managed: Extends<M>,
{
    // SAFETY: it does nothing.
    const COST: Cost<(Self, M)> = unsafe { Cost::handle() };

    #[inline(always)]
    fn into_managed<'s>(self, _: &mut Context<'s>) -> Result<Value<'s, M>> {
        // SAFETY: a context can be used only while it is the innermost scope, so the handle's scope is no shorter.
        Ok(unsafe { Value::new(Some(self.root)) })
    }
}

impl<T: ObjectType + ?Sized> FromManaged for Local<'_, T> {
    type Value<'s> = Local<'s, T>;
    // SAFETY: making a handle reaches no safepoint.
    const COST: Cost<Self> = unsafe { Cost::handle() };

    #[inline(always)]
    fn from_managed<'s>(value: Value<'s, T::Managed>, _: &mut Context<'s>) -> Result<Local<'s, T>> {
        value.into_local()
    }
}
