//! C# iterators, which Rust steps.

use std::marker::PhantomData;

use claret_il::Type;

use crate::call::{Target, call_site};
use crate::{Context, FromManaged, Local, ManagedType, Result, Typed};

/// `IEnumerable<T>`, which an iterator method returns.
pub struct Enumerable<T>(PhantomData<fn(&T)>);

/// `IEnumerator<T>`: a coroutine, which Rust steps from one `yield return` to the next.
pub struct Enumerator<T>(PhantomData<fn(&T)>);

macro_rules! iterators {
    ($($marker:ident = $id:ident),*) => {$(
        crate::__yields_handle!([T: Typed + 'static] $marker<T> => $marker<T::Managed>);
        crate::__reference_type! {
            [T: ManagedType] $marker<T>,
            by_name = T::BY_NAME,
            |resolver| Ok(Type::generic(claret_il::core::$id, [resolver.stored_type::<T>()?]))
        }
    )*};
}

iterators!(Enumerable = IENUMERABLE_OF, Enumerator = IENUMERATOR_OF);

impl<T: Typed + 'static> Local<'_, Enumerable<T>> {
    /// Starts an enumeration.
    pub fn start<'c>(self, cx: &mut Context<'c>) -> Result<Local<'c, Enumerator<T>>> {
        enum Site {}
        call_site::<Site, (Enumerable<T>,), Enumerator<T>>(cx, Target::virtual_method("GetEnumerator"), (self,))
    }
}

impl<T: FromManaged + 'static> Local<'_, Enumerator<T>> {
    /// Runs to the next `yield return`, and gives its value; `None` at the end.
    pub fn step<'c>(self, cx: &mut Context<'c>) -> Result<Option<T::Value<'c>>> {
        enum MoveNext {}
        enum Current {}
        let has_next = call_site::<MoveNext, (Enumerator<T>,), bool>(cx, Target::virtual_method("MoveNext"), (self,))?;
        has_next
            .then(|| call_site::<Current, (Enumerator<T>,), T>(cx, Target::virtual_method("get_Current"), (self,)))
            .transpose()
    }

    /// Ends it early, which runs its `finally` blocks.
    pub fn abandon(self, cx: &mut Context<'_>) -> Result<()> {
        enum Site {}
        call_site::<Site, (Enumerator<T>,), ()>(cx, Target::virtual_method("Dispose"), (self,))
    }
}
