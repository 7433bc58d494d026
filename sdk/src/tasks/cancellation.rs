//! Cancellation tokens, from Rust's side.

use std::sync::Weak;

use claret_vm::Vm;

use super::visit;
use crate::call::{Target, call_site};
use crate::{Context, Global, Local, Object, Result};

crate::extern_class! {
    /// `CancellationToken`, in a box. A host function that takes one declares it as `object`, to which it converts.
    pub CancellationToken = "System.Threading.CancellationToken"
}

/// The source of a [`CancellationToken`]. Dropping it cancels the token, as dropping a future would: so keep it in the
/// future that awaits the task.
#[derive(Debug)]
#[must_use = "dropping it cancels its token"]
pub struct Canceller {
    source: Global,
    vm: Weak<Vm>,
}

impl Canceller {
    /// Makes one whose token is not cancelled.
    pub fn new(cx: &mut Context<'_>) -> Result<Self> {
        enum Site {}
        let source = call_site::<Site, (), Global>(cx, Target::support("NewSource"), ())?;
        Ok(Self { source, vm: cx.shared().vm.clone() })
    }

    /// The token, to pass to a script.
    pub fn token<'s>(&self, cx: &mut Context<'s>) -> Result<Local<'s, CancellationToken>> {
        enum Site {}
        call_site::<Site, (Object,), CancellationToken>(cx, Target::support("TokenOf"), (&self.source,))
    }
}

/// The token's callbacks run in the next pump, or on the pool.
impl Drop for Canceller {
    fn drop(&mut self) {
        enum Site {}
        let source = self.source.clone();
        visit(self.vm.clone(), move |cx| call_site::<Site, (Object,), ()>(cx, Target::support("Cancel"), (source,)));
    }
}
