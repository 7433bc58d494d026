//! What the machine does for its host: state, handles and attachments; accessors; and reloads.

mod accessor;
mod accessor_types;
mod attachments;
pub(crate) mod handles;
mod migration;
mod pool;

use std::any::Any;

pub(crate) use accessor::default_name;
pub(crate) use attachments::Attaching;
pub use attachments::Attachment;
use claret_il::{GenericParam, Type};
pub(crate) use pool::Pool;

use crate::Vm;

pub(crate) type HostState = std::sync::OnceLock<Box<dyn Any + Send + Sync>>;

impl Vm {
    /// Gives the machine a value to keep, which its host can then reach from any thread inside. Only the first counts.
    pub fn set_host_state(&self, state: impl Any + Send + Sync) {
        _ = self.host_state.set(Box::new(state));
    }

    /// # Safety
    /// The state has been set, and is a `T`.
    #[inline(always)]
    pub unsafe fn host_state<T>(&self) -> &T {
        // SAFETY: the caller's promise.
        unsafe { &*std::ptr::from_ref(&**self.host_state.get().unwrap_unchecked()).cast() }
    }

    /// Whether closed types are valid arguments for some parameters, whose bounds mention the other two lists.
    pub fn satisfies_constraints(
        &self,
        params: &[GenericParam],
        arguments: &[Type],
        type_args: &[Type],
        method_args: &[Type],
    ) -> bool {
        let loaded: Result<Vec<_>, _> = arguments.iter().map(|argument| self.load_type(argument)).collect();
        loaded.is_ok_and(|loaded| self.check_constraints(params, &loaded, type_args, method_args).is_ok())
    }
}
