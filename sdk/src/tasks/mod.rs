//! Futures as tasks (`promise`), tasks as futures (`awaiting`), and iterators as coroutines. None needs any one
//! executor.

mod awaiting;
mod cancellation;
mod coroutine;
mod progress;
mod promise;

use std::marker::PhantomData;
use std::sync::Weak;

pub use cancellation::{CancellationToken, Canceller};
use claret_il::Type;
use claret_vm::{Thread, Vm};
pub use coroutine::{Enumerable, Enumerator};
pub(crate) use progress::Progress;
pub(crate) use promise::Spawner;
pub use promise::{Async, Job};

use crate::runtime::{enter, report};
use crate::{Context, ManagedType, Result, Stop, Typed};

/// `Task<T>`, or `Task` if `T` is `()`.
pub struct Task<T = ()>(PhantomData<fn(&T)>);

crate::__yields_handle!([T: Typed + 'static] Task<T> => Task<T::Managed>);
crate::__reference_type! {
    [T: ManagedType] Task<T>,
    by_name = T::BY_NAME,
    |resolver| {
        let result = (T::resolve(resolver)? != Type::VOID).then(|| resolver.stored_type::<T>()).transpose()?;
        resolver.named_type("System.Threading.Tasks.Task", result.as_slice())
    }
}

/// Does some work in a runtime, if that is still there, for a caller that can be on any thread and takes no error.
fn visit(vm: Weak<Vm>, work: impl FnOnce(&mut Context<'_>) -> Result<()> + Send + 'static) {
    let visit = move || {
        let Some(vm) = vm.upgrade() else { return };
        if let Some(error) = enter(&vm, work).err().filter(|error| error.stop() != Some(Stop::ShutDown)) {
            report(&vm, error);
        }
    };
    // A thread that is inside a runtime cannot enter one.
    if Thread::is_in_any_machine() {
        drop(std::thread::Builder::new().name("claret-tasks".into()).spawn(visit))
    } else {
        visit()
    }
}
