//! Calls delegates, and makes them from Rust closures.

use claret_il::MethodRef;

use crate::call::{Arguments, Operation, Shape, Signature, Slots, Target, call_bound};
use crate::host::{Callback, new_payload};
use crate::{Context, FromManaged, Func, Function, Local, ManagedType, Object, Result, Typed};

impl<A: Signature + 'static, R: FromManaged + 'static> Local<'_, Func<A, R>> {
    /// Invokes the delegate.
    #[inline]
    pub fn call<'c>(self, cx: &mut Context<'c>, arguments: impl Arguments<A>) -> Result<R::Value<'c>> {
        enum Site {}
        let target = Target::virtual_method("Invoke");
        call_bound::<Site, (Func<A, R>, A::Slots), R, _>(cx, target, (self, arguments.into_list()))
    }
}

impl<'s> Context<'s> {
    /// Makes an `Action` or `Func` that calls a closure. The closure is dropped once the delegate is collected.
    ///
    /// It may take a `&mut Context` first. `A` and `R` must be the C# types of its other parameters and of its result.
    ///
    /// ```
    /// # claret::Runtime::new()?.enter(|cx| {
    /// let double = cx.delegate::<(i32,), i32, _>(|number: i32| 2 * number)?;
    /// assert_eq!(double.call(cx, (21,))?, 42);
    /// # Ok(()) })?; Ok::<(), claret::Error>(())
    /// ```
    pub fn delegate<A, R, Kind>(
        &mut self,
        closure: impl Callback<Kind, Slots = A::Slots, Result = R::Managed>,
    ) -> Result<Local<'s, Func<A, R>>>
    where
        A: Signature + 'static,
        R: Typed + 'static,
    {
        let close = closer::<A, R, Kind, _>(&closure, self)?;
        let payload = new_payload(closure, self)?;
        close.call(self, (payload,))
    }
}

/// The function that turns a payload holding a `C` into a delegate.
fn closer<'s, A, R, Kind, C>(_: &C, cx: &Context<'s>) -> Result<&'s Function<(Object,), Func<A, R>>>
where
    A: Signature + 'static,
    R: Typed + 'static,
    C: Callback<Kind, Slots = A::Slots, Result = R::Managed>,
{
    cx.cached::<C, _>(A::Slots::BY_NAME || R::Managed::BY_NAME, |resolver| {
        let method = MethodRef::plain(crate::host::add_delegate_target::<Kind, C>(resolver, cx)?);
        let shape = Shape::of::<(Object, ()), Func<A, R>>(resolver)?;
        // SAFETY: after its payload, the method takes the delegate's parameters and returns its result.
        unsafe { Function::bind(Operation::Close(method), shape, cx) }
    })
}
