//! The functions through which compiled code enters Rust.
//!
//! A function that can reach no safepoint is a *leaf*: it is called directly, with its arguments in registers. Any
//! other gets an argument buffer, whose references the collector keeps current. Neither lets a panic or an error
//! unwind.

use std::error::Error as StdError;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use claret_jit::{Native, NativeKind};
use claret_vm::Thread;

use super::draft::HostCode;
use super::parameters::{Claim, Parameter, Passing};
use crate::call::{Slot, Slots, for_each_arity, nested};
use crate::types::raw::{Family, Raw, advance};
use crate::{Context, Error, IntoManaged, ManagedType, Result, Typed, Value};

/// What a host function can return: a value that converts, or a `Result` of one with any error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be returned to C#",
    note = "mark it `#[managed]`, or keep the function from scripts with `#[managed(skip)]`"
)]
pub trait HostResult: sealed::Sealed {
    type Managed: ManagedType;
    const REACHES_SAFEPOINT: bool;

    fn into_value<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, Self::Managed>>;
}

mod sealed {
    #[diagnostic::on_unimplemented(message = "`{Self}` cannot be returned to C#")]
    pub trait Sealed {}

    #[diagnostic::do_not_recommend]
    impl<T: crate::Typed> Sealed for T {}
    impl<T, E> Sealed for Result<T, E> {}
}

#[diagnostic::do_not_recommend]
impl<T: Typed + IntoManaged<T::Managed>> HostResult for T {
    type Managed = T::Managed;
    const REACHES_SAFEPOINT: bool = T::COST.reaches_safepoint;

    #[inline(always)]
    fn into_value<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, T::Managed>> {
        self.into_managed(cx)
    }
}

impl<T: HostResult, E: Into<Box<dyn StdError + Send + Sync>>> HostResult for Result<T, E> {
    type Managed = T::Managed;
    const REACHES_SAFEPOINT: bool = T::REACHES_SAFEPOINT;

    #[inline(always)]
    fn into_value<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, T::Managed>> {
        self.map_err(Error::host)?.into_value(cx)
    }
}

/// A host function's parameters, as a tuple.
pub trait Parameters: 'static {
    type Slots: Slots;
    /// What the function is given.
    type Items<'a, 's>;

    #[doc(hidden)]
    fn code<R: HostResult, const USES_CONTEXT: bool, F: Body<Self, R::Managed>>(body: F) -> HostCode;
}

pub trait Body<P: Parameters + ?Sized, M: ManagedType>:
    for<'a, 's> Fn(&'a mut Context<'s>, P::Items<'a, 's>) -> Result<Value<'s, M>> + Send + Sync + 'static
{
}

impl<P: Parameters, M: ManagedType, F> Body<P, M> for F where
    F: for<'a, 's> Fn(&'a mut Context<'s>, P::Items<'a, 's>) -> Result<Value<'s, M>> + Send + Sync + 'static
{
}

type RawOf<P> = <<<P as Parameter>::Passing as Passing>::Slot as Slot>::Raw;
type Passed<R> = <<R as Raw>::Family as Family<R>>::Passed;
type Returned<R> = <<R as Raw>::Family as Family<R>>::Returned;

/// Runs a host function in a scope of its own. If it fails, that is left pending, and the result is zeros.
///
/// # Safety
/// Compiled code called the caller, with this thread.
#[inline(always)]
unsafe fn guard<M: ManagedType>(
    mut thread: Thread,
    makes_roots: bool,
    work: impl for<'s> FnOnce(&mut Context<'s>) -> Result<Value<'s, M>>,
) -> M::Raw {
    let count = if makes_roots { thread.root_count() } else { 0 };
    // SAFETY: host functions belong to a runtime, and their roots are released only below.
    let cx = unsafe { Context::of(&mut thread) };
    // SAFETY: zeros are a valid value of every managed type.
    let mut result = unsafe { std::mem::zeroed() };
    // A result that went through `catch_unwind` would be passed in memory.
    let attempt =
        AssertUnwindSafe(|| work(cx).map_or_else(|error| fail(&cx.thread, error), |value| result = value.raw()));
    if let Err(panic) = catch_unwind(attempt) {
        fail(&thread, Error::from_panic(panic));
    }
    if makes_roots {
        thread.release_roots(count);
    }
    result
}

#[cold]
#[inline(never)]
fn fail(thread: &Thread, error: Error) {
    thread.fail(error.into_failure());
}

/// Refuses arguments that overlap, unless all of those are only read.
#[inline(always)]
fn check_claims(claims: &[Option<Claim>]) -> Result<()> {
    for (position, first) in claims.iter().enumerate() {
        for second in &claims[..position] {
            if let (Some(first), Some(second)) = (first, second)
                && first.conflicts_with(second)
            {
                let message = "Two arguments overlap, and the host would change one of them.";
                return Err(Error::throw("System.InvalidOperationException", message));
            }
        }
    }
    Ok(())
}

macro_rules! parameters {
    ($(($ty:ident $holder:ident $name:ident))*) => {
        #[allow(non_snake_case, unused, clippy::unused_unit)]
        impl<$($ty: Parameter + 'static),*> Parameters for ($($ty,)*) {
            type Slots = nested!($([<$ty::Passing as Passing>::Slot])*);
            type Items<'a, 's> = ($(<$ty::Passing as Passing>::Item<'a, 's>,)*);

            fn code<R: HostResult, const USES_CONTEXT: bool, F: Body<Self, R::Managed>>(body: F) -> HostCode {
                /// Each pointer is to an argument, which stays current while this runs.
                #[inline(always)]
                unsafe fn run<'s, $($ty: Parameter + 'static,)* M: ManagedType, F: Body<($($ty,)*), M>>(
                    body: &F,
                    cx: &mut Context<'s>,
                    is_leaf: bool,
                    ($($name,)*): ($(*const RawOf<$ty>,)*),
                ) -> Result<Value<'s, M>> {
                    $(let mut $holder = <$ty::Passing>::default();)*
                    // SAFETY: the caller's promise; and the holders are dropped before the arguments are.
                    let items = unsafe {
                        check_claims(&[$(<$ty::Passing>::claim($name)),*])?;
                        ($($holder.acquire($name, cx, is_leaf)?,)*)
                    };
                    body(cx, items)
                }

                extern "C" fn leaf<$($ty: Parameter + 'static,)* M: ManagedType, F: Body<($($ty,)*), M>>(
                    thread: Thread,
                    body: &F,
                    $($name: Passed<RawOf<$ty>>,)*
                    result: MaybeUninit<*mut M::Raw>,
                ) -> Returned<M::Raw> {
                    let makes_roots = M::Raw::HAS_REFERENCES $(|| <$ty::Passing>::MAKES_ROOTS)*;
                    // SAFETY: compiled code calls this as its method was declared, and nothing moves during a leaf.
                    unsafe {
                        $(let $name = <RawOf<$ty> as Raw>::Family::receive($name);)*
                        let arguments = ($(&raw const $name,)*);
                        let raw = guard(thread, makes_roots, |cx| run::<$($ty,)* M, F>(body, cx, true, arguments));
                        <M::Raw as Raw>::Family::answer(raw, result)
                    }
                }

                extern "C" fn full<$($ty: Parameter + 'static,)* M: ManagedType, F: Body<($($ty,)*), M>>(
                    thread: Thread,
                    mut buffer: *mut u8,
                    body: &F,
                ) {
                    let arguments = ($(advance::<RawOf<$ty>>(&mut buffer).cast_const(),)*);
                    // SAFETY: compiled code calls this as its method was declared, and the result follows the
                    // arguments.
                    unsafe {
                        let raw = guard(thread, true, |cx| run::<$($ty,)* M, F>(body, cx, false, arguments));
                        advance::<M::Raw>(&mut buffer).write(raw);
                    }
                }

                const {
                    assert!(
                        !(USES_CONTEXT && (false $(|| <$ty::Passing>::WRITES_FIELDS_BACK)*)),
                        "a function with a context cannot take `&mut` of a class that has managed fields, as a script \
                         would not see its changes: take `this: Local<Self>`, and use `this.with_mut(cx, ..)`"
                    );
                }
                let (function, kind) =
                    if const { USES_CONTEXT || R::REACHES_SAFEPOINT $(|| <$ty::Passing>::REACHES_SAFEPOINT)* } {
                        (full::<$($ty,)* R::Managed, F> as *const () as usize, NativeKind::Full)
                    } else {
                        (leaf::<$($ty,)* R::Managed, F> as *const () as usize, NativeKind::FallibleLeaf)
                    };
                let closure = Box::new(body);
                HostCode { native: Native { function, data: &raw const *closure as usize, kind }, closure }
            }
        }
    };
}

for_each_arity!(parameters);
