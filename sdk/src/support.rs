//! What the macros expand to. It is not part of the API: it changes freely, and trusts the macros to use it rightly.

use std::marker::PhantomData;
pub use std::string::{String, ToString};

pub use claret_il::Type;
pub use inventory;

pub use crate::call::{Argument, ByRef, Target, call_site};
pub use crate::convert::Cost;
pub use crate::emit::{Binary, Callee, Unary};
pub use crate::handles::{field_site, static_field_site};
pub use crate::host::*;
pub use crate::types::raw::{Address, Struct};
pub use crate::types::{Interface, Resolver};
pub use crate::{
    __class_conversions as class_conversions, __interface_conversions as interface_conversions,
    __value_conversions as value_conversions, Async, Blittable, Context, Extends, FromManaged, Plain, Register, Result,
};

/// Says that `#[jit]` code can use the field whose name has this hash.
#[diagnostic::on_unimplemented(
    message = "`#[jit]` code cannot use this field of `{Self}`",
    note = "it reaches only the managed fields of `#[managed]` types: drop the attribute to run this as plain Rust"
)]
pub trait HasField<const NAME: u64> {}

/// Says that `#[jit]` code can call the method whose name has this hash.
#[diagnostic::on_unimplemented(
    message = "`#[jit]` code cannot call this method of `{Self}`",
    note = "it calls only what scripts can, other `#[jit]` methods and basic arithmetic: \
            drop the attribute to run this as plain Rust"
)]
pub trait HasMethod<const NAME: u64> {}

/// FNV-1a. A string cannot be a const parameter, and a collision would only put an error off until the runtime is
/// built.
pub const fn name_hash(name: &str) -> u64 {
    let (mut hash, mut bytes) = (0xcbf2_9ce4_8422_2325_u64, name.as_bytes());
    while let [first, rest @ ..] = bytes {
        (hash, bytes) = ((hash ^ *first as u64).wrapping_mul(0x100_0000_01b3), rest);
    }
    hash
}

/// The type of an expression, which is not evaluated.
pub fn type_of<T>(_: impl FnOnce() -> T) -> PhantomData<T> {
    PhantomData
}

/// The type of a place, which is not evaluated.
pub fn type_of_place<'a, T: 'a>(_: impl FnOnce() -> &'a T) -> PhantomData<T> {
    PhantomData
}

/// Implements for one class what cannot be implemented for all classes at once.
#[doc(hidden)]
#[macro_export]
macro_rules! __class_conversions {
    ($class:ty) => {
        $crate::__reference_type!([] $class, by_name = false, |resolver| resolver.host_type::<Self>());
        $crate::__yields_handle!([] $class => Self);
        $crate::__class_conversions!(
            @borrowed $class, &'a $class, false, shared, for<'deferred> $class: ::core::marker::Sync
        );
        $crate::__class_conversions!(@borrowed $class, &'a mut $class, true, exclusive,);

        impl<M: $crate::Reference> $crate::IntoManaged<M> for $class where Self: $crate::Extends<M> {
            #[inline]
            fn into_managed<'s>(self, cx: &mut $crate::Context<'s>) -> $crate::Result<$crate::Value<'s, M>> {
                $crate::IntoManaged::into_managed($crate::__support::Class::into_object(self, cx)?, cx)
            }
        }
    };
    (@borrowed $class:ty, $reference:ty, $is_mutable:literal, $lend:ident, $($bounds:tt)*) => {
        impl<'a> $crate::__support::Parameter for $reference {
            type Passing = $crate::__support::Borrowed<$class, $is_mutable>;
        }

        // SAFETY: the loan roots its object, and a call always finishes or drops what it staged.
        unsafe impl<'a> $crate::__support::Argument<$class> for $reference where $($bounds)* {
            type Staged<'s> = $crate::__support::Loan<'a, 's, $class>;

            fn stage<'s>(self, cx: &mut $crate::Context<'s>) -> $crate::Result<Self::Staged<'s>> {
                // SAFETY: as above.
                unsafe { $crate::__support::Loan::$lend(self, cx) }
            }

            fn raw(loan: &mut Self::Staged<'_>) -> $crate::__support::Address {
                loan.address()
            }

            fn finish(loan: Self::Staged<'_>, _: &mut $crate::Context<'_>) -> $crate::Result<()> {
                loan.end()
            }
        }
    };
}

/// The same, for a value struct or an enum.
#[doc(hidden)]
#[macro_export]
macro_rules! __value_conversions {
    ($value:ty) => {
        $crate::__plain_references!($value);

        // SAFETY: a struct's constructor gets a pointer to it.
        unsafe impl $crate::__support::Instance for $value {
            type This = $crate::__support::ByRef<Self>;
            const REACHES_SAFEPOINT: bool = false;

            #[inline]
            unsafe fn initialize(
                self,
                this: *const *mut <Self as $crate::Plain>::Bits,
                _: &mut $crate::Context<'_>,
            ) -> $crate::Result<()> {
                // SAFETY: the caller's promise.
                unsafe { $crate::__support::initialize_struct(self, this) }
            }
        }
    };
}

/// The same, for `dyn` of an interface.
#[doc(hidden)]
#[macro_export]
macro_rules! __interface_conversions {
    ($interface:ty) => {
        $crate::__yields_handle!([] $interface => $crate::__support::Interface<Self>);
    };
}
