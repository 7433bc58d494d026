//! A future as a task. The host's executor polls it, and enters the runtime only to hand over its output.

use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::{Arc, Weak};
use std::task::Poll;

use claret_vm::Vm;

use super::progress::Signal;
use super::{CancellationToken, Task, visit};
use crate::call::{Target, call_site};
use crate::host::HostResult;
use crate::types::raw::Raw;
use crate::{Context, Error, Func, Global, IntoManaged, ManagedType, Object, Result, Typed, Value};

/// A future for the host's executor to run; see [`RuntimeBuilder::spawner`](crate::RuntimeBuilder::spawner).
pub type Job = Pin<Box<dyn Future<Output = ()> + Send>>;

pub(crate) type Spawner = Box<dyn Fn(Job) + Send + Sync>;

/// A future that a host function returns, and that the script awaits as a `Task`. An `async fn` makes one by itself.
pub struct Async<T> {
    future: Pin<Box<dyn Future<Output = T> + Send>>,
    token: Option<Global<CancellationToken>>,
}

impl<T> Async<T> {
    /// Wraps a future. If it ends with an `Err` or a panic, the task fails.
    pub fn new(future: impl Future<Output = T> + Send + 'static) -> Self {
        Self { future: Box::pin(future), token: None }
    }

    /// Has the future dropped, and the task cancelled, when a token is cancelled.
    pub fn cancelled_by(self, token: Global<CancellationToken>) -> Self {
        Self { token: Some(token), ..self }
    }
}

impl<T: HostResult> Typed for Async<T> {
    type Managed = Task<T::Managed>;
}

impl<T: HostResult + Send + 'static> IntoManaged<Task<T::Managed>> for Async<T> {
    fn into_managed<'s>(mut self, cx: &mut Context<'s>) -> Result<Value<'s, Task<T::Managed>>> {
        enum Site {}
        let spawn = cx
            .shared()
            .spawner
            .as_ref()
            .ok_or_else(|| Error::usage("a future needs an executor: call `RuntimeBuilder::spawner`"))?;
        let cancellation = Arc::new(Signal::default());
        let (signal, vm) = (cancellation.clone(), cx.shared().vm.clone());
        let cancel = cx.delegate::<(), (), _>(move || signal.raise())?;
        let arguments = (self.token.take(), cancel);
        let task =
            call_site::<Site, (Option<Object>, Func<()>), Task<T::Managed>>(cx, Target::support("NewTask"), arguments)?;
        let mut promise = Promise { vm, task: Some(task.as_object().to_global(cx)) };
        let reasons_to_end = [cancellation.listener(), cx.shared().progress.end.listener()];
        spawn(Box::pin(poll_fn(move |context| {
            if reasons_to_end.iter().any(|reason| reason.listen(context.waker())) {
                promise.forget();
                return Poll::Ready(());
            }
            let polled = catch_unwind(AssertUnwindSafe(|| self.future.as_mut().poll(context).map(Ok)));
            polled
                .unwrap_or_else(|panic| Poll::Ready(Err(Error::from_panic(panic))))
                .map(|output| promise.settle(output))
        })));
        task.into_managed(cx)
    }
}

/// The duty to complete a task.
struct Promise {
    vm: Weak<Vm>,
    task: Option<Global>,
}

impl Promise {
    fn forget(&mut self) {
        self.task = None;
    }

    fn settle<T: HostResult + Send + 'static>(&mut self, output: Result<T>) {
        enum Site {}
        let Some(task) = self.task.take() else { return };
        visit(self.vm.clone(), move |cx| {
            let value = output.and_then(|output| output.into_value(cx));
            let value = value.and_then(|value| match <T::Managed as ManagedType>::Raw::IS_VOID {
                true => Ok(None),
                false => cx.boxed::<T::Managed>(value),
            });
            let failure = value.as_ref().err().map(|error| error.clone().into_exception(cx)).transpose()?;
            type Arguments = (Object, Option<Object>, Option<Object>);
            call_site::<Site, Arguments, ()>(cx, Target::support("Settle"), (&task, value.ok().flatten(), failure))
        });
    }
}

impl Drop for Promise {
    fn drop(&mut self) {
        if self.task.is_some() {
            let message = "The host's executor dropped the future.";
            self.settle::<()>(Err(Error::throw("System.Threading.Tasks.TaskCanceledException", message)));
        }
    }
}
