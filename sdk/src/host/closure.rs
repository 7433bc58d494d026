//! Rust closures as static methods and as the targets of delegates.

use std::marker::PhantomData;

use claret_il::{Implementation, MethodDef, MethodId, Param, Type};

use super::draft::HostCode;
use super::native::payload;
use super::parameters::{Parameter, Passing};
use super::shim::Parameters;
use super::{HostResult, MethodHeader, Role, TypeBuilder};
use crate::call::{Slots, for_each_arity};
use crate::types::Resolver;
use crate::types::raw::Address;
use crate::{Context, Error, ManagedType, Object, Result};

/// A closure that scripts can call: `Fn(A..) -> R` or `Fn(&mut Context, A..) -> R`, which is `Send` and `Sync`.
///
/// `Kind` only tells the forms apart, and is inferred.
#[diagnostic::on_unimplemented(
    message = "scripts cannot call this closure",
    note = "write out its parameters' types, and see that each of those and its result can cross to C#"
)]
pub trait Callback<Kind>: sealed::Sealed<Kind> + Send + Sync + Sized + 'static {
    #[doc(hidden)]
    type Slots: Slots;
    #[doc(hidden)]
    type Result: ManagedType;

    #[doc(hidden)]
    fn into_code(self) -> HostCode;

    /// Code that takes a payload holding such a closure, then the closure's own arguments.
    #[doc(hidden)]
    fn delegate_code() -> HostCode;
}

mod sealed {
    pub trait Sealed<Kind> {}
}

pub enum WithContext {}
pub enum WithoutContext {}

macro_rules! callbacks {
    ($(($ty:ident $value:ident $name:ident))*) => {
        callbacks!(@form WithoutContext false [] [] $(($ty $name))*);
        callbacks!(@form WithContext true [&mut Context<'_>,] [&mut Context<'s>,] $(($ty $name))*);
    };
    // The closure of a delegate is one parameter more, and there is no room for it after the last.
    (@form $form:ident $uses:tt $elided:tt $named:tt
        $a:tt $b:tt $c:tt $d:tt $e:tt $f:tt $g:tt $h:tt $i:tt $j:tt $k:tt $l:tt $m:tt) => {};
    (@form $form:ident $uses:tt [$($elided:tt)*] [$($named:tt)*] $(($ty:ident $name:ident))*) => {
        impl<F, R, $($ty),*> sealed::Sealed<($form, R, $($ty),*)> for F {}

        impl<F, R, $($ty),*> Callback<($form, R, $($ty),*)> for F
        where
            // The first bound lets the types be inferred, and the second lets them borrow.
            F: Fn($($elided)* $($ty),*) -> R + Send + Sync + 'static,
            F: for<'a, 's> Fn($($named)* $(<$ty::Passing as Passing>::Item<'a, 's>),*) -> R,
            R: HostResult + 'static,
            $($ty: Parameter + 'static,)*
        {
            type Slots = <($($ty,)*) as Parameters>::Slots;
            type Result = R::Managed;

            fn into_code(self) -> HostCode {
                code::<($($ty,)*), R, $uses>(move |cx, ($($name,)*)| {
                    callbacks!(@call $uses self cx [$($ty $name)*] [$($named)*])
                })
            }

            fn delegate_code() -> HostCode {
                code::<(Captured<F>, $($ty,)*), R, $uses>(|cx, (closure, $($name,)*)| {
                    callbacks!(@call $uses closure cx [$($ty $name)*] [$($named)*])
                })
            }
        }
    };
    (@call $uses:tt $closure:tt $cx:ident [$($ty:ident $name:ident)*] [$($named:tt)*]) => {{
        // Naming one bound makes the compiler choose it.
        #[allow(clippy::too_many_arguments, clippy::extra_unused_lifetimes)]
        #[inline(always)]
        fn call<'a, 's, R, $($ty: Parameter),*>(
            closure: &impl Fn($($named)* $(<$ty::Passing as Passing>::Item<'a, 's>),*) -> R,
            _cx: &mut Context<'s>,
            $($name: <$ty::Passing as Passing>::Item<'a, 's>,)*
        ) -> R {
            callbacks!(@apply $uses closure _cx $($name)*)
        }
        call::<R, $($ty),*>(&$closure, $cx, $($name),*).into_value($cx)
    }};
    (@apply true $closure:ident $cx:ident $($name:ident)*) => { $closure($cx, $($name),*) };
    (@apply false $closure:ident $cx:ident $($name:ident)*) => { $closure($($name),*) };
}

for_each_arity!(callbacks);

fn code<P: Parameters, R: HostResult, const USES_CONTEXT: bool>(
    body: impl for<'a, 's> Fn(&'a mut Context<'s>, P::Items<'a, 's>) -> Result<crate::Value<'s, R::Managed>>
    + Send
    + Sync
    + 'static,
) -> HostCode {
    P::code::<R, USES_CONTEXT, _>(body)
}

/// The closure in a delegate's target.
struct Captured<F>(PhantomData<fn(F)>);

impl<F> Default for Captured<F> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<F: 'static> Parameter for Captured<F> {
    type Passing = Self;
}

// SAFETY: it only borrows.
unsafe impl<F: 'static> Passing for Captured<F> {
    type Slot = Object;
    type Item<'a, 's> = &'a F;

    #[inline(always)]
    unsafe fn acquire<'a>(&'a mut self, target: *const Address, _: &mut Context<'_>, _: bool) -> Result<&'a F> {
        // SAFETY: the method is declared to take a payload. Reflection could pass another's, so its type is checked.
        unsafe { payload(target.read()) }.ok_or_else(|| Error::usage("this is not the closure's own delegate"))
    }
}

impl Resolver<'_> {
    pub(crate) fn declare_closure<Kind, F: Callback<Kind>>(&mut self, path: &str, closure: F) -> Result<()> {
        let (class, name) = path.rsplit_once('.').unwrap_or(("Host", path));
        let id = self.static_class(class)?;
        let header = MethodHeader::named("", Role::Method, false, &[]);
        TypeBuilder { resolver: self, id }
            .host_method::<F::Slots, F::Result>(name, header, closure.into_code())
            .map(drop)
    }
}

/// Adds the static method that delegates of one type of closure call.
pub(crate) fn add_delegate_target<Kind, F: Callback<Kind>>(
    resolver: &mut Resolver<'_>,
    cx: &Context<'_>,
) -> Result<MethodId> {
    if F::Slots::BY_NAME || F::Result::BY_NAME {
        return Err(Error::binding(
            "a closure's delegate cannot take or return an `extern_class!`: use `Object`, and `cast`",
        ));
    }
    let mut params = vec![Param::new("closure", Type::plain(resolver.core_type("Claret", "Payload")?))];
    params.extend(F::Slots::declare_all(resolver)?);
    let returns = F::Result::resolve(resolver)?;
    // SAFETY: only the method below names it.
    let number = unsafe { F::delegate_code().install(cx.vm(), cx.shared().host) };
    let define = |method: &mut MethodDef| {
        (method.params, method.returns, method.implementation) = (params, returns, Implementation::Host(number));
    };
    Ok(cx.shared().stubs.add(define, &[], cx.vm()))
}
