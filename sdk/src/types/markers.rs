//! Rust names for C# types that Rust holds only through handles.

use std::marker::PhantomData;

use claret_il::{RefKind, Type};

use super::raw::Address;
use super::{ManagedType, ObjectType, Reference, Resolver, Typed};
use crate::call::{Signature, Slots};
use crate::host::HostType;
use crate::{Error, Result};

/// `object`. Any handle, string or plain value converts to it.
pub enum Object {}

/// `T[]`. In a signature it yields a handle, where `Vec<T>` would copy.
pub struct Array<T: ?Sized>(PhantomData<fn(&T)>);

/// `List<T>`.
pub struct List<T: ?Sized>(PhantomData<fn(&T)>);

/// `Dictionary<K, V>`. In a signature it yields a handle, where `HashMap<K, V>` would copy.
pub struct Dictionary<K, V: ?Sized>(PhantomData<fn(&K, &V)>);

/// `Func<A.., R>`, or `Action<A..>` if `R` is `()`. `A` is a tuple.
pub struct Func<A, R = ()>(PhantomData<fn(A, R)>);

/// The managed type of `dyn Trait`, for a `#[managed]` trait.
#[doc(hidden)]
pub struct Interface<T: ?Sized>(PhantomData<fn(&T)>);

/// `null`, as an argument of any reference type.
#[derive(Clone, Copy, Debug)]
pub struct Null;

/// Declares a field of a `#[managed]` class that refers to a managed object. The collector traces it.
///
/// It holds nothing in Rust, so it starts as [`Ref::NULL`], and `self` cannot reach the object. For a field `target`,
/// a handle has `target(cx)` and `set_target(cx, ..)`.
///
/// In a signature, it names an object's type where Rust needs a sized one: `Ref<dyn Brain>`.
pub struct Ref<T: ?Sized>(PhantomData<fn(&T)>);

impl<T: ?Sized> Ref<T> {
    /// What such a field starts as.
    pub const NULL: Self = Self(PhantomData);
}

impl<T: ?Sized> Default for Ref<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T: ?Sized> std::fmt::Debug for Ref<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Ref")
    }
}

impl<T: ObjectType + ?Sized> Typed for Ref<T> {
    type Managed = T::Managed;
}

/// Implements the traits of a reference type, given how to resolve it.
#[doc(hidden)]
#[macro_export]
macro_rules! __reference_type {
    ([$($generics:tt)*] $ty:ty, by_name = $by_name:expr, |$resolver:ident| $resolve:expr) => {
        // SAFETY: it is held by reference.
        unsafe impl<$($generics)*> $crate::ManagedType for $ty {
            type Raw = $crate::__support::Address;
            const BY_NAME: bool = $by_name;

            fn resolve($resolver: &mut $crate::__support::Resolver<'_>) -> $crate::Result<$crate::__support::Type> {
                $resolve
            }
        }

        impl<$($generics)*> $crate::Reference for $ty {}

        // SAFETY: every object is one.
        unsafe impl<$($generics)*> $crate::Extends<$crate::Object> for $ty {}
    };
}

/// Makes a type yield a [`Local`](crate::Local) when it stands in a signature.
#[doc(hidden)]
#[macro_export]
macro_rules! __yields_handle {
    ([$($generics:tt)*] $ty:ty => $managed:ty) => {
        impl<$($generics)*> $crate::Typed for $ty {
            type Managed = $managed;
        }

        impl<$($generics)*> $crate::FromManaged for $ty {
            type Value<'s> = $crate::Local<'s, Self>;
            // SAFETY: making a handle reaches no safepoint.
            const COST: $crate::__support::Cost<Self> = unsafe { $crate::__support::Cost::handle() };

            #[inline]
            fn from_managed<'s>(
                value: $crate::Value<'s, Self::Managed>,
                _: &mut $crate::Context<'s>,
            ) -> $crate::Result<Self::Value<'s>> {
                value.into_local()
            }
        }
    };
}

/// Gives a Rust name to a class that a script or the core library defines, for use in handles and signatures.
///
/// The name is looked up in the script that a function comes from; elsewhere, in the newest script that defines it.
/// A handle to a struct refers to a box.
///
/// ```
/// claret::extern_class!(pub Vault = "Bank.Vault");
/// claret::extern_class!(Queue<T> = "System.Collections.Generic.Queue");
/// ```
#[macro_export]
macro_rules! extern_class {
    ($(#[$attribute:meta])* $visibility:vis $name:ident $(<$($parameter:ident),+>)? = $path:literal) => {
        $(#[$attribute])*
        #[allow(dead_code)]
        $visibility struct $name<$($($parameter),+)?>(::core::marker::PhantomData<fn($($($parameter),+)?)>);

        $crate::__reference_type! {
            [$($($parameter: $crate::ManagedType),+)?] $name<$($($parameter),+)?>,
            by_name = true,
            |resolver| {
                let arguments = [$($(resolver.stored_type::<$parameter>()?),+)?];
                resolver.named_type($path, &arguments)
            }
        }
        $crate::__yields_handle!([$($($parameter: $crate::ManagedType),+)?] $name<$($($parameter),+)?> => Self);
    };
}

// SAFETY: it is held by reference.
unsafe impl ManagedType for Object {
    type Raw = Address;

    fn resolve(_: &mut Resolver<'_>) -> Result<Type> {
        Ok(Type::OBJECT)
    }
}

impl Reference for Object {}
__yields_handle!([] Object => Self);

__reference_type!([] String, by_name = false, |_resolver| Ok(Type::STRING));

__yields_handle!([T: Typed + ?Sized + 'static] Array<T> => Array<T::Managed>);
__reference_type!([T: ManagedType] Array<T>, by_name = T::BY_NAME, |resolver| Ok(resolver.stored_type::<T>()?.array()));

__yields_handle!([T: Typed + ?Sized + 'static] List<T> => List<T::Managed>);
__reference_type! {
    [T: ManagedType] List<T>,
    by_name = T::BY_NAME,
    |resolver| Ok(Type::generic(claret_il::core::LIST, [resolver.stored_type::<T>()?]))
}

__yields_handle! {
    [K: Typed + 'static, V: Typed + ?Sized + 'static] Dictionary<K, V> => Dictionary<K::Managed, V::Managed>
}
__reference_type! {
    [K: ManagedType, V: ManagedType] Dictionary<K, V>,
    by_name = K::BY_NAME || V::BY_NAME,
    |resolver| {
        let arguments = [resolver.stored_type::<K>()?, resolver.stored_type::<V>()?];
        resolver.named_type("System.Collections.Generic.Dictionary", &arguments)
    }
}

__yields_handle!([A: Signature + 'static, R: Typed + 'static] Func<A, R> => Self);
__reference_type! {
    [A: Signature + 'static, R: Typed + 'static] Func<A, R>,
    by_name = A::Slots::BY_NAME || R::Managed::BY_NAME,
    |resolver| {
        let slots = A::Slots::resolve_all(resolver)?;
        if slots.iter().any(|slot| slot.ref_kind != RefKind::Value || slot.is_boxed) {
            return Err(Error::binding("a `Func` cannot take a `ref` or a script's struct: declare a delegate type"));
        }
        let mut arguments: Vec<_> = slots.into_iter().map(|slot| slot.ty).collect();
        if R::Managed::resolve(resolver)? == Type::VOID {
            return resolver.named_type("System.Action", &arguments);
        }
        arguments.push(resolver.stored_type::<R::Managed>()?);
        resolver.named_type("System.Func", &arguments)
    }
}

__yields_handle!([T: HostType + ?Sized] Interface<T> => Self);
__reference_type!([T: HostType + ?Sized] Interface<T>, by_name = false, |resolver| resolver.host_type::<T>());
