//! Converts values between Rust and C#.

mod collections;
#[cfg(feature = "serde")]
mod serde;
pub(crate) mod text;
mod tuple;

use std::marker::PhantomData;

use claret_il::{Type, core};
#[cfg(feature = "serde")]
pub use serde::Serde;

use crate::context::Root;
use crate::types::raw::{Address, Family, Raw};
use crate::types::{Resolver, from_bits, to_bits};
use crate::{Context, Error, Local, ManagedType, Null, Object, ObjectType, Plain, Ref, Reference, Result, Typed};

/// A Rust value that can become a C# value of type `M`.
///
/// To convert a type of your own, go by way of one that converts already:
///
/// ```
/// use claret::{Context, FromManaged, IntoManaged, Result, Typed, Value};
///
/// struct Name(String);
///
/// impl Typed for Name {
///     type Managed = String;
/// }
///
/// impl IntoManaged<String> for Name {
///     fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, String>> {
///         self.0.into_managed(cx)
///     }
/// }
///
/// impl FromManaged for Name {
///     type Value<'s> = Name;
///
///     fn from_managed<'s>(value: Value<'s, String>, cx: &mut Context<'s>) -> Result<Name> {
///         String::from_managed(value, cx).map(Name)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be passed as a managed `{M}`")]
pub trait IntoManaged<M: ManagedType>: Sized {
    #[doc(hidden)]
    const COST: Cost<(Self, M)> = Cost::UNKNOWN;

    /// Converts the value, which may allocate.
    fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, M>>;
}

/// A type that says how to receive a C# value. See [`IntoManaged`] for an example.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be received from C#",
    note = "mark it `#[managed]`, or use a number, `String`, `Option`, `Vec`, map, tuple or handle"
)]
pub trait FromManaged: Typed {
    /// What is received: `Self`, or a [`Local`] if `Self` names a class.
    type Value<'s>;

    #[doc(hidden)]
    const COST: Cost<Self> = Cost::UNKNOWN;

    /// Converts a value. It fails on a null that the type cannot hold.
    fn from_managed<'s>(value: Value<'s, Self::Managed>, cx: &mut Context<'s>) -> Result<Self::Value<'s>>;

    /// The memory that a received value holds beside its own size, such as a string's text.
    ///
    /// One object may stand in an array many times, and is copied each time. So copying a collection out fails with
    /// [`Stop::Memory`](crate::Stop::Memory) once this adds up to more than the runtime's memory limit.
    #[inline]
    fn held_bytes(_value: &Self::Value<'_>) -> usize {
        0
    }
}

/// A C# value of type `M` on its way into or out of Rust. Any objects in it are rooted for the scope `'s`.
pub struct Value<'s, M: ManagedType> {
    rooted: <M::Raw as Raw>::Rooted,
    scope: PhantomData<(&'s (), *mut M)>,
}

impl<'s, M: ManagedType> Value<'s, M> {
    /// # Safety
    /// It is an `M`, and its roots last for `'s`.
    #[inline]
    pub(crate) unsafe fn new(rooted: <M::Raw as Raw>::Rooted) -> Self {
        Self { rooted, scope: PhantomData }
    }

    /// # Safety
    /// It is an `M`, and no safepoint has passed since it was read.
    #[inline(always)]
    pub(crate) unsafe fn root(raw: M::Raw, cx: &Context<'s>) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::new(raw.root(cx)) }
    }

    /// The bits, which are good until the next safepoint.
    #[inline]
    pub(crate) fn raw(&self) -> M::Raw {
        // SAFETY: the scope is open.
        unsafe { M::Raw::unroot(self.rooted) }
    }

    /// The object, if `M` is a reference type and this is not null.
    #[inline]
    pub(crate) fn address(&self) -> Option<Address> {
        // SAFETY: only an address says that it is a reference.
        let address = M::Raw::IS_REFERENCE.then(|| unsafe { std::mem::transmute_copy(&self.raw()) });
        address.filter(|&address| address != Address::NULL)
    }
}

impl<'s, M: Reference> Value<'s, M> {
    #[doc(hidden)]
    #[inline]
    pub fn into_local<T: ObjectType<Managed = M> + ?Sized>(self) -> Result<Local<'s, T>> {
        // SAFETY: a value has the same invariant.
        self.rooted.map(|root: Root| unsafe { Local::new(root) }).ok_or_else(unexpected_null::<T>)
    }
}

/// How much more memory one copy out of the heap may take.
pub(crate) struct Room(usize);

impl Room {
    pub fn new(cx: &Context<'_>) -> Self {
        Self(cx.vm().heap().limit())
    }

    #[inline]
    pub fn take(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.checked_sub(bytes).ok_or(crate::Stop::Memory)?;
        Ok(())
    }
}

#[cold]
pub(crate) fn unexpected_null<T: ?Sized>() -> Error {
    let name = std::any::type_name::<T>();
    Error::throw("System.ArgumentNullException", format!("Rust expected a {name}, and got null; an Option accepts it."))
}

/// What a conversion is known not to do. Naming the conversion's type keeps safe code from borrowing another's claim.
pub struct Cost<T: ?Sized> {
    pub(crate) reaches_safepoint: bool,
    /// Whether its result may hold roots.
    pub(crate) keeps_roots: bool,
    conversion: PhantomData<*mut T>,
}

impl<T: ?Sized> Cost<T> {
    /// It may do anything.
    pub const UNKNOWN: Self = Self { reaches_safepoint: true, keeps_roots: true, conversion: PhantomData };

    /// # Safety
    /// The conversion does no more than this says.
    pub(crate) const unsafe fn new(reaches_safepoint: bool, keeps_roots: bool) -> Self {
        Self { reaches_safepoint, keeps_roots, conversion: PhantomData }
    }

    /// # Safety
    /// The conversion reaches no safepoint.
    pub const unsafe fn handle() -> Self {
        Self { reaches_safepoint: false, ..Self::UNKNOWN }
    }

    /// # Safety
    /// The conversion reaches no safepoint, and its result holds no root.
    pub(crate) const unsafe fn copy() -> Self {
        Self { reaches_safepoint: false, keeps_roots: false, conversion: PhantomData }
    }

    /// # Safety
    /// The other conversion does no more than this one.
    pub(crate) const unsafe fn also<Other: ?Sized>(self) -> Cost<Other> {
        Cost { reaches_safepoint: self.reaches_safepoint, keeps_roots: self.keeps_roots, conversion: PhantomData }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Plain> IntoManaged<T> for T {
    // SAFETY: it only copies.
    const COST: Cost<(T, T)> = unsafe { Cost::copy() };

    #[inline]
    fn into_managed<'s>(self, _: &mut Context<'s>) -> Result<Value<'s, T>> {
        // SAFETY: it is a `T`, and has no roots.
        Ok(unsafe { Value::new(to_bits(self)) })
    }
}

#[diagnostic::do_not_recommend]
impl<T: Plain> FromManaged for T {
    type Value<'s> = T;
    // SAFETY: it only copies.
    const COST: Cost<T> = unsafe { Cost::copy() };

    #[inline]
    fn from_managed<'s>(value: Value<'s, T>, _: &mut Context<'s>) -> Result<T> {
        from_bits(value.rooted)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Plain> IntoManaged<Object> for T {
    fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, Object>> {
        let boxed = cx.new_object(cx.loaded_type::<T>()?)?;
        // SAFETY: the box is new, and holds a `T`.
        unsafe {
            boxed.at::<T::Bits>(crate::context::FIELDS).write(to_bits(self));
            Ok(Value::root(boxed, cx))
        }
    }
}

impl<M: ManagedType> IntoManaged<M> for Value<'_, M> {
    #[inline]
    fn into_managed<'s>(self, _: &mut Context<'s>) -> Result<Value<'s, M>> {
        // SAFETY: a context can be used only while it is the innermost scope, so the value's scope is no shorter.
        Ok(unsafe { Value::new(self.rooted) })
    }
}

impl<M: Reference> IntoManaged<M> for Null {
    // SAFETY: it does nothing.
    const COST: Cost<(Self, M)> = unsafe { Cost::copy() };

    #[inline]
    fn into_managed<'s>(self, _: &mut Context<'s>) -> Result<Value<'s, M>> {
        // SAFETY: null has every reference type.
        Ok(unsafe { Value::new(None) })
    }
}

impl<T: ObjectType + ?Sized> FromManaged for Ref<T> {
    type Value<'s> = Local<'s, T>;
    // SAFETY: making a handle reaches no safepoint.
    const COST: Cost<Self> = unsafe { Cost::handle() };

    #[inline]
    fn from_managed<'s>(value: Value<'s, T::Managed>, _: &mut Context<'s>) -> Result<Local<'s, T>> {
        value.into_local()
    }
}

type FamilyOf<M> = <<M as ManagedType>::Raw as Raw>::Family;

impl<T: Typed> Typed for Option<T> {
    type Managed = Option<T::Managed>;
}

// SAFETY: a reference can be null as it is, and anything else goes in a `Nullable<T>`.
unsafe impl<M: ManagedType> ManagedType for Option<M> {
    type Raw = <FamilyOf<M> as Family<M::Raw>>::Optional;
    const BY_NAME: bool = M::BY_NAME;

    fn resolve(resolver: &mut Resolver<'_>) -> Result<Type> {
        if M::Raw::IS_REFERENCE {
            return M::resolve(resolver);
        }
        match resolver.stored_type::<M>()? {
            value if value.is(core::NULLABLE) => Err(Error::binding("C# has no nullable of a nullable")),
            value => Ok(Type::generic(core::NULLABLE, [value])),
        }
    }
}

impl<M: ManagedType, V: IntoManaged<M>> IntoManaged<Option<M>> for Option<V> {
    // SAFETY: it only converts the value inside.
    const COST: Cost<(Self, Option<M>)> = unsafe { V::COST.also() };

    #[inline]
    fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, Option<M>>> {
        let inner = self.map(|value| value.into_managed(cx)).transpose()?;
        // SAFETY: the roots are those of the value inside.
        Ok(unsafe { Value::new(FamilyOf::<M>::wrap(inner.map(|value| value.rooted))) })
    }
}

impl<M: Reference, V: IntoManaged<M>> IntoManaged<M> for Option<V> {
    // SAFETY: it only converts the value inside.
    const COST: Cost<(Self, M)> = unsafe { V::COST.also() };

    #[inline]
    fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, M>> {
        match self {
            Some(value) => value.into_managed(cx),
            None => Null.into_managed(cx),
        }
    }
}

impl<T: FromManaged> FromManaged for Option<T> {
    type Value<'s> = Option<T::Value<'s>>;
    // SAFETY: it only converts the value inside.
    const COST: Cost<Self> = unsafe { T::COST.also() };

    #[inline]
    fn from_managed<'s>(value: Value<'s, Self::Managed>, cx: &mut Context<'s>) -> Result<Self::Value<'s>> {
        // SAFETY: the roots are those of the value around it.
        let inner = FamilyOf::<T::Managed>::unwrap(value.rooted).map(|rooted| unsafe { Value::new(rooted) });
        inner.map(|value| T::from_managed(value, cx)).transpose()
    }

    fn held_bytes(value: &Self::Value<'_>) -> usize {
        value.as_ref().map_or(0, T::held_bytes)
    }
}
