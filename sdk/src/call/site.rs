//! Calls that are written into a program, and bound in each runtime when first made there.

use claret_il::Type;

use super::arguments::{ArgumentList, invoke};
use super::stubs::Bound;
use super::{Arguments, Query, Rules, Shape, Signature, Slots};
use crate::types::Resolver;
use crate::{Context, Error, FromManaged, ManagedType, Result, Typed};

/// Says which member a site calls.
#[derive(Clone, Copy)]
pub struct Target {
    name: &'static str,
    owner: Owner,
    rules: Rules,
}

#[derive(Clone, Copy)]
enum Owner {
    Receiver,
    Result,
    /// The class of a static method, and whether that is known only by name.
    Named(fn(&mut Resolver<'_>) -> Result<Type>, bool),
}

impl Target {
    pub const fn virtual_method(name: &'static str) -> Self {
        Self { name, owner: Owner::Receiver, rules: Rules::Visible }
    }

    pub const fn method(name: &'static str) -> Self {
        Self { name, owner: Owner::Receiver, rules: Rules::Accessor }
    }

    pub const fn constructor() -> Self {
        Self { name: ".ctor", owner: Owner::Result, rules: Rules::Accessor }
    }

    pub const fn static_method<T: Typed + ?Sized>(name: &'static str) -> Self {
        Self { name, owner: Owner::Named(T::Managed::resolve, T::Managed::BY_NAME), rules: Rules::Accessor }
    }

    /// A method of `Claret.HostSupport`.
    pub(crate) const fn support(name: &'static str) -> Self {
        let owner = Owner::Named(|resolver| resolver.core_type("Claret", "HostSupport").map(Type::plain), false);
        Self { name, owner, rules: Rules::Trusted }
    }

    fn bind(self, shape: Shape, resolver: &mut Resolver<'_>, cx: &Context<'_>) -> Result<Bound> {
        let query = |owner| Query { owner, name: self.name, rules: self.rules };
        let operation = match self.owner {
            Owner::Receiver => {
                let receiver = shape.parameters.first().ok_or_else(|| Error::binding("a method needs a receiver"))?;
                query(receiver.ty.clone()).instance_method(&shape, resolver)?
            }
            Owner::Result => query(shape.result.ty.clone()).constructor(&shape, resolver)?,
            Owner::Named(class, _) => query(class(resolver)?).static_method(&shape, resolver)?,
        };
        cx.shared().stubs.entry(operation, shape, resolver)
    }
}

/// Makes a call. `Site` is a type that no other site uses.
#[inline(always)]
pub fn call_site<'s, Site: 'static, A: Signature, R: FromManaged>(
    cx: &mut Context<'s>,
    target: Target,
    arguments: impl Arguments<A>,
) -> Result<R::Value<'s>> {
    call_bound::<Site, A::Slots, R, _>(cx, target, arguments.into_list())
}

/// As [`call_site`], for arguments that are a list already.
#[inline(always)]
pub(crate) fn call_bound<'s, Site: 'static, S: Slots, R: FromManaged, List: ArgumentList<S>>(
    cx: &mut Context<'s>,
    target: Target,
    arguments: List,
) -> Result<R::Value<'s>> {
    let by_name = S::BY_NAME || R::Managed::BY_NAME || matches!(target.owner, Owner::Named(_, true));
    let bind = |resolver: &mut Resolver<'s>| target.bind(Shape::of::<S, R::Managed>(resolver)?, resolver, cx);
    let (entry, unit) = cx.cached::<(Site, S, R::Managed), _>(by_name, bind)?;
    // SAFETY: the cache is this runtime's, and its key includes the signature.
    unsafe { invoke::<S, R, _>(entry, by_name.then_some(unit), arguments, cx) }
}
