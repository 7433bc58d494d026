//! Passes Rust values in a call.
//!
//! All are first converted, which may collect garbage. Only then are they copied to the buffer, which is not a root.

use std::mem::MaybeUninit;

use claret_vm::EntryHandle;

use super::{ByRef, In, ReadOnlySpan, Signature, Slot, Slots, Span, for_each_arity, nested};
use crate::types::raw::{Padded, RawSpan, advance};
use crate::types::{from_bits, to_bits};
use crate::{Blittable, Context, Error, FromManaged, IntoManaged, ManagedType, Plain, Result, Value};

/// A Rust value that can be passed in a slot.
///
/// # Safety
/// `raw` must give a valid value of the slot's type, which stays so until `Staged` is finished or dropped.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be passed for a parameter of type `{S}`")]
pub unsafe trait Argument<S: Slot> {
    /// The converted value, with whatever it borrows.
    type Staged<'s>;

    /// Converts it, which may collect garbage.
    fn stage<'s>(self, cx: &mut Context<'s>) -> Result<Self::Staged<'s>>;

    /// What goes in the buffer.
    fn raw(staged: &mut Self::Staged<'_>) -> S::Raw;

    /// Takes back what was lent, once the call has ended in any way.
    #[inline(always)]
    fn finish(_staged: Self::Staged<'_>, _cx: &mut Context<'_>) -> Result<()> {
        Ok(())
    }
}

// SAFETY: a value is valid and rooted.
#[diagnostic::do_not_recommend]
unsafe impl<M: ManagedType, V: IntoManaged<M>> Argument<M> for V {
    type Staged<'s> = Value<'s, M>;

    #[inline(always)]
    fn stage<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, M>> {
        self.into_managed(cx)
    }

    #[inline(always)]
    fn raw(staged: &mut Value<'_, M>) -> M::Raw {
        staged.raw()
    }
}

macro_rules! lent_slices {
    ($($slot:ident<$bound:ident> for $slice:ty, $pointer:ident;)*) => {$(
        // SAFETY: C#'s rules of ref safety keep a span from outliving the call, and a read-only one from being written.
        unsafe impl<'a, T: $bound> Argument<$slot<T>> for $slice {
            type Staged<'s> = Self;

            #[inline]
            fn stage<'s>(self, _: &mut Context<'s>) -> Result<Self> {
                match i32::try_from(self.len()) {
                    Ok(_) => Ok(self),
                    Err(_) => Err(Error::usage("a span holds at most 2,147,483,647 elements")),
                }
            }

            #[inline]
            fn raw(slice: &mut Self) -> RawSpan<T> {
                RawSpan { first: slice.$pointer() as *mut T, length: slice.len() as i32 }
            }
        }
    )*};
}

lent_slices! {
    Span<Blittable> for &'a mut [T], as_mut_ptr;
    ReadOnlySpan<Plain> for &'a [T], as_ptr;
}

/// Lets a reference to a vector or an array stand for its slice.
macro_rules! lent_containers {
    ($([$($generics:tt)*] $slot:ident for $container:ty => $slice:ty;)*) => {$(
        // SAFETY: it is the slice's implementation.
        unsafe impl<'a, $($generics)*> Argument<$slot<T>> for $container {
            type Staged<'s> = $slice;

            #[inline]
            fn stage<'s>(self, cx: &mut Context<'s>) -> Result<$slice> {
                <$slice as Argument<$slot<T>>>::stage(self, cx)
            }

            #[inline]
            fn raw(slice: &mut $slice) -> RawSpan<T> {
                <$slice as Argument<$slot<T>>>::raw(slice)
            }
        }
    )*};
}

lent_containers! {
    [T: Blittable] Span for &'a mut Vec<T> => &'a mut [T];
    [T: Blittable, const N: usize] Span for &'a mut [T; N] => &'a mut [T];
    [T: Plain] ReadOnlySpan for &'a Vec<T> => &'a [T];
    [T: Plain, const N: usize] ReadOnlySpan for &'a [T; N] => &'a [T];
}

// SAFETY: the script gets a copy, which is validated before Rust sees it.
unsafe impl<'a, T: Plain> Argument<ByRef<T>> for &'a mut T {
    type Staged<'s> = (&'a mut T, T::Bits);

    #[inline]
    fn stage<'s>(self, _: &mut Context<'s>) -> Result<Self::Staged<'s>> {
        let bits = to_bits(*self);
        Ok((self, bits))
    }

    #[inline]
    fn raw((_, bits): &mut Self::Staged<'_>) -> *mut T::Bits {
        bits
    }

    #[inline]
    fn finish((place, bits): Self::Staged<'_>, _: &mut Context<'_>) -> Result<()> {
        from_bits(bits).map(|value| *place = value)
    }
}

// SAFETY: the script gets a copy.
unsafe impl<T: Plain> Argument<In<T>> for &T {
    type Staged<'s> = T::Bits;

    #[inline]
    fn stage<'s>(self, _: &mut Context<'s>) -> Result<T::Bits> {
        Ok(to_bits(*self))
    }

    #[inline]
    fn raw(bits: &mut T::Bits) -> *mut T::Bits {
        bits
    }
}

/// [`Argument`], for a list of nested pairs.
pub trait ArgumentList<S: Slots> {
    type Staged<'s>;

    fn stage<'s>(self, cx: &mut Context<'s>) -> Result<Self::Staged<'s>>;

    /// # Safety
    /// The cursor has room for `S::Buffer`.
    unsafe fn write(staged: &mut Self::Staged<'_>, cursor: &mut *mut u8);

    fn finish(staged: Self::Staged<'_>, cx: &mut Context<'_>) -> Result<()>;
}

impl ArgumentList<()> for () {
    type Staged<'s> = ();

    #[inline(always)]
    fn stage<'s>(self, _: &mut Context<'s>) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    unsafe fn write((): &mut (), _: &mut *mut u8) {}

    #[inline(always)]
    fn finish((): (), _: &mut Context<'_>) -> Result<()> {
        Ok(())
    }
}

impl<S: Slot, Others: Slots, First: Argument<S>, Rest: ArgumentList<Others>> ArgumentList<(S, Others)>
    for (First, Rest)
{
    type Staged<'s> = (First::Staged<'s>, Rest::Staged<'s>);

    #[inline(always)]
    fn stage<'s>(self, cx: &mut Context<'s>) -> Result<Self::Staged<'s>> {
        Ok((self.0.stage(cx)?, self.1.stage(cx)?))
    }

    #[inline(always)]
    unsafe fn write((first, rest): &mut Self::Staged<'_>, cursor: &mut *mut u8) {
        // SAFETY: the caller's promise.
        unsafe {
            advance::<S::Raw>(cursor).write(First::raw(first));
            Rest::write(rest, cursor);
        }
    }

    #[inline(always)]
    fn finish((first, rest): Self::Staged<'_>, cx: &mut Context<'_>) -> Result<()> {
        First::finish(first, cx).and(Rest::finish(rest, cx))
    }
}

mod sealed {
    pub trait Sealed {}
}

/// A tuple with a value for each parameter of the signature `A`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` are not the arguments for `{A}`",
    note = "pass a tuple with a value for each parameter, and a comma if there is only one: `(5,)`"
)]
pub trait Arguments<A: Signature>: sealed::Sealed {
    #[doc(hidden)]
    type List: ArgumentList<A::Slots>;

    #[doc(hidden)]
    fn into_list(self) -> Self::List;
}

macro_rules! arguments {
    ($(($ty:ident $value:ident $name:ident))*) => {
        impl<$($value),*> sealed::Sealed for ($($value,)*) {}

        impl<$($ty: super::signature::ParameterType, $value: Argument<$ty::Slot>),*> Arguments<($($ty,)*)>
            for ($($value,)*)
        {
            type List = nested!($([$value])*);

            #[inline(always)]
            #[allow(clippy::unused_unit)]
            fn into_list(self) -> Self::List {
                let ($($name,)*) = self;
                nested!($([$name])*)
            }
        }
    };
}

for_each_arity!(arguments);

/// Makes a call.
///
/// # Safety
/// The entry belongs to this runtime, and was bound to the shape of `S` and `R`. Unless the caller keeps its
/// module loaded, that is `unit`.
#[inline(always)]
pub(crate) unsafe fn invoke<'s, S: Slots, R: FromManaged, List: ArgumentList<S>>(
    entry: EntryHandle,
    unit: Option<claret_il::ModuleId>,
    arguments: List,
    cx: &mut Context<'s>,
) -> Result<R::Value<'s>> {
    cx.releasing_roots(R::COST.keeps_roots, |cx| {
        unit.inspect(|&unit| cx.keep_loaded(unit));
        let mut staged = arguments.stage(cx)?;
        let mut buffer = MaybeUninit::<(S::Buffer, Padded<<R::Managed as ManagedType>::Raw>)>::uninit();
        let start = buffer.as_mut_ptr().cast::<u8>();
        let mut cursor = start;
        // SAFETY: the buffer has room for all, and no safepoint comes between filling it and the call, or between the
        // call and rooting its result.
        let result = unsafe {
            List::write(&mut staged, &mut cursor);
            let outcome = cx.thread.call(entry, start.cast());
            cx.checked(outcome)
                .map(|()| Value::root(advance::<<R::Managed as ManagedType>::Raw>(&mut cursor).read(), cx))
        };
        let finished = List::finish(staged, cx);
        let result = result?;
        finished?;
        R::from_managed(result, cx)
    })
}
