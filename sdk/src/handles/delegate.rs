//! Calls delegates, and makes them from Rust closures.

use claret_il::MethodRef;

use crate::call::{Arguments, Operation, Shape, Signature, Target, call_bound, invoke};
use crate::host::{Callback, new_payload};
use crate::{Context, FromManaged, Func, Local, Object, Result, Typed};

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
        // SAFETY: it was bound to this signature, and mentions no script.
        unsafe { invoke::<(Object, ()), Func<A, R>, _>(close, None, (payload, ()), self) }
    }
}

/// The entry that turns a payload holding a `C` into a delegate.
fn closer<A, R, Kind, C>(_: &C, cx: &Context<'_>) -> Result<claret_vm::EntryHandle>
where
    A: Signature + 'static,
    R: Typed + 'static,
    C: Callback<Kind, Slots = A::Slots, Result = R::Managed>,
{
    cx.cached::<(C, A, R), _>(false, |resolver| {
        let method = MethodRef::plain(crate::host::add_delegate_target::<Kind, C>(resolver, cx)?);
        let shape = Shape::of::<(Object, ()), Func<A, R>>(resolver)?;
        cx.shared().stubs.entry(Operation::Close(method), shape, resolver).map(|(entry, _)| entry)
    })
}
