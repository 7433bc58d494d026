//! Converts tuples of two to seven elements, which are `ValueTuple`s in C#.

use claret_il::{Type, core};

use super::{Cost, FromManaged, IntoManaged, Value};
use crate::types::Resolver;
use crate::types::raw::{Raw, Structs};
use crate::{Context, ManagedType, Result, Typed};

macro_rules! tuples {
    ($($raw:ident($($index:tt $ty:ident $source:ident),*))*) => {$(
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $raw<$($ty),*>($($ty),*);

        // SAFETY: the virtual machine keeps the order of a tuple's fields. Each method passes its caller's promise on
        // to each field.
        #[allow(unsafe_op_in_unsafe_fn)]
        unsafe impl<$($ty: Raw),*> Raw for $raw<$($ty),*> {
            type Rooted = ($($ty::Rooted,)*);
            type Family = Structs;
            const HAS_REFERENCES: bool = $($ty::HAS_REFERENCES)||*;

            #[inline]
            unsafe fn root(self, cx: &Context<'_>) -> Self::Rooted {
                ($(self.$index.root(cx),)*)
            }

            #[inline]
            unsafe fn unroot(rooted: Self::Rooted) -> Self {
                Self($($ty::unroot(rooted.$index)),*)
            }

            #[inline]
            unsafe fn load(place: *const Self) -> Self {
                Self($($ty::load(&raw const (*place).$index)),*)
            }

            #[inline]
            unsafe fn store(self, place: *mut Self, cx: &Context<'_>) {
                $(self.$index.store(&raw mut (*place).$index, cx);)*
            }
        }

        impl<$($ty: Typed),*> Typed for ($($ty,)*) {
            type Managed = ($($ty::Managed,)*);
        }

        // SAFETY: each element is laid out as its own type is.
        unsafe impl<$($ty: ManagedType),*> ManagedType for ($($ty,)*) {
            type Raw = $raw<$($ty::Raw),*>;
            const BY_NAME: bool = $($ty::BY_NAME)||*;

            fn resolve(resolver: &mut Resolver<'_>) -> Result<Type> {
                let elements = [$(resolver.stored_type::<$ty>()?),*];
                Ok(Type::generic(core::VALUE_TUPLES[elements.len() - 1], elements))
            }
        }

        impl<$($ty: ManagedType, $source: IntoManaged<$ty>),*> IntoManaged<($($ty,)*)> for ($($source,)*) {
            // SAFETY: it only converts the elements.
            const COST: Cost<(Self, ($($ty,)*))> = unsafe { Cost::new($($source::COST.reaches_safepoint)||*, true) };

            #[inline]
            fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, ($($ty,)*)>> {
                let rooted = ($(self.$index.into_managed(cx)?.rooted,)*);
                // SAFETY: the roots are those of the elements.
                Ok(unsafe { Value::new(rooted) })
            }
        }

        impl<$($ty: FromManaged),*> FromManaged for ($($ty,)*) {
            type Value<'s> = ($($ty::Value<'s>,)*);
            // SAFETY: it only converts the elements.
            const COST: Cost<Self> =
                unsafe { Cost::new($($ty::COST.reaches_safepoint)||*, $($ty::COST.keeps_roots)||*) };

            #[inline]
            fn from_managed<'s>(value: Value<'s, Self::Managed>, cx: &mut Context<'s>) -> Result<Self::Value<'s>> {
                // SAFETY: the roots are those of the tuple.
                Ok(($($ty::from_managed(unsafe { Value::new(value.rooted.$index) }, cx)?,)*))
            }

            fn held_bytes(value: &Self::Value<'_>) -> usize {
                0 $(+ $ty::held_bytes(&value.$index))*
            }
        }
    )*};
}

tuples! {
    Tuple2(0 A SA, 1 B SB)
    Tuple3(0 A SA, 1 B SB, 2 C SC)
    Tuple4(0 A SA, 1 B SB, 2 C SC, 3 D SD)
    Tuple5(0 A SA, 1 B SB, 2 C SC, 3 D SD, 4 E SE)
    Tuple6(0 A SA, 1 B SB, 2 C SC, 3 D SD, 4 E SE, 5 F SF)
    Tuple7(0 A SA, 1 B SB, 2 C SC, 3 D SD, 4 E SE, 5 F SF, 6 G SG)
}
