//! A task as a future, whose polls do the runtime's pumping.

use std::future::poll_fn;
use std::task::Poll;

use super::Task;
use crate::call::{Target, call_site};
use crate::runtime::{enter, report};
use crate::{Context, FromManaged, Func, Grant, Local, Result, Stop};

impl<T: FromManaged + 'static> Local<'_, Task<T>> {
    /// The task's result or its failure, if it has completed. This is for a host that pumps, and has no executor.
    pub fn try_result<'c>(self, cx: &mut Context<'c>) -> Result<Option<T::Value<'c>>> {
        enum IsCompleted {}
        enum ResultOf {}
        let is_completed =
            call_site::<IsCompleted, (Task<T>,), bool>(cx, Target::virtual_method("get_IsCompleted"), (self,))?;
        is_completed.then(|| call_site::<ResultOf, (Task<T>,), T>(cx, Target::support("ResultOf"), (self,))).transpose()
    }
}

impl<T: for<'s> FromManaged<Value<'s> = T> + 'static> Local<'_, Task<T>> {
    /// A future of the task's result, to await outside the runtime. Without the threads grant, polling it
    /// [pumps](Context::pump).
    ///
    /// A stop may cut any task short, so it fails every such future that is waiting. Dropping one leaves the task
    /// running; to cancel that, use a [`Canceller`](super::Canceller).
    pub fn to_future(self, cx: &mut Context<'_>) -> Result<impl Future<Output = Result<T>> + Send + use<T>> {
        enum Notify {}
        let (vm, progress, task) = (cx.shared().vm.clone(), cx.shared().progress.clone(), self.to_global(cx));
        let (news, stops_before) = (progress.news.clone(), progress.stop_count());
        let listener = news.listener();
        cx.scope(|cx| {
            let completed = cx.delegate::<(), (), _>(move || news.raise())?;
            call_site::<Notify, (Task<T>, Func<()>), ()>(cx, Target::support("Notify"), (self, completed))
        })?;
        Ok(poll_fn(move |context| {
            listener.listen(context.waker());
            let (vm, stop) = (vm.upgrade().ok_or(Stop::ShutDown)?, progress.stop_since(stops_before));
            let result = enter(&vm, |cx| {
                if stop.is_none() {
                    pump_in_turn(cx)?;
                }
                task.to_local(cx)?.try_result(cx)
            });
            match (result.transpose(), stop) {
                (Some(result), _) => Poll::Ready(result),
                (None, Some(stop)) => Poll::Ready(Err(stop.into())),
                (None, None) => Poll::Pending,
            }
        }))
    }
}

/// A script with no threads expects one continuation at a time, however many threads the executor has. So a future that
/// finds another pumping leaves it to that one, which wakes them all if it ends with more to do.
fn pump_in_turn(cx: &mut Context<'_>) -> Result<()> {
    let progress = &cx.shared().progress;
    let Some(turn) = (!cx.vm().is_granted(Grant::Threads)).then(|| progress.turn.try_lock()).flatten() else {
        return Ok(());
    };
    let (raised_before, pumped) = (progress.news.count(), cx.pump());
    drop(turn);
    match pumped {
        Err(error) if error.stop().is_some() => return Err(error),
        Err(error) => {
            report(cx.vm(), error);
            progress.news.raise();
        }
        Ok(delay) if progress.news.count() != raised_before || delay.is_some_and(|delay| delay.is_zero()) => {
            progress.news.raise()
        }
        Ok(Some(delay)) => progress.raise_after(delay)?,
        Ok(None) => {}
    }
    Ok(())
}
