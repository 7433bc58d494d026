//! Futures, tasks and coroutines.

use std::time::Duration;

use claret::prelude::*;
use claret::{Async, CancellationToken, Canceller, Enumerable, Panic, RuntimeBuilder, Stop, Task};

use crate::{Drops, assert_fails_with, call, in_each_mode, thrown, with_script};

#[managed]
async fn fetch(key: String) -> Result<i32, String> {
    tokio::time::sleep(Duration::from_millis(2)).await;
    assert_ne!(key, "panic");
    key.parse().map_err(|_| format!("no {key}"))
}

const SOURCE: &str = r#"static class T {
    public static async Task<string> Sum(string key) { await Task.Delay(2);
    var (a, b) = (Host.Fetch("1"), Host.Fetch(key));
        await Task.Yield(); return $"{await a + await b}"; }
    public static async Task Cancel() { var source = new CancellationTokenSource(5); await Host.Forever(source.Token);
    } }"#;

fn on_tokio(builder: RuntimeBuilder) -> Result<()> {
    let (executor, drops) = (tokio::runtime::Builder::new_current_thread().enable_time().build()?, Drops::default());
    let (handle, tokens) = (executor.handle().clone(), drops.clone());
    let forever = move |token: Global<CancellationToken>| {
        let held = tokens.token();
        let future = async move {
            let _held = held;
            std::future::pending::<()>().await
        };
        Async::new(future).cancelled_by(token)
    };
    let builder = builder.register::<fetch>().function("Forever", forever);
    let runtime = builder.spawner(move |job| drop(handle.spawn(job))).build()?;
    let script = runtime.compile(SOURCE)?;
    let sum = |key: &str| {
        let task = runtime
            .enter(|cx| script.function::<(String,), Task<String>>(cx, "T.Sum")?.call(cx, (key,))?.to_future(cx));
        executor.block_on(task?)
    };
    assert_eq!(sum("41")?, "42");
    assert_fails_with(sum("luck"), "no luck");
    assert!(sum("panic").unwrap_err().downcast_ref::<Panic>().is_some());

    let cancelled = runtime.enter(|cx| call::<Task>(cx, &script, "Cancel")?.to_future(cx))?;
    assert_eq!(thrown(executor.block_on(cancelled)), "TaskCanceledException");
    executor.block_on(async { tokio::time::sleep(Duration::from_millis(20)).await });
    assert_eq!(drops.count(), 1);
    Ok(())
}

#[test]
fn futures_and_tasks_await_each_other_with_threads() {
    in_each_mode(on_tokio);
}

#[test]
fn futures_and_tasks_await_each_other_by_pumping() {
    on_tokio(Runtime::builder()).unwrap();
    on_tokio(Runtime::builder().gc_stress(1)).unwrap();
}

#[test]
fn a_future_without_an_executor_is_an_error() -> Result<()> {
    let runtime = Runtime::builder().register::<fetch>().build()?;
    assert_fails_with(
        runtime.enter(|cx| cx.compile("await Host.Fetch(\"1\");")?.run(cx, &[])),
        "RuntimeBuilder::spawner",
    );
    Ok(())
}

#[test]
fn rust_steps_an_iterator() {
    let source = "static class T { static int cleaned; public static int Cleaned() => cleaned;
        public static IEnumerable<string> Patrol() { try { yield return \"left\"; yield return \"right\";
        } finally { cleaned++; } } }";
    with_script(
        |builder| builder,
        source,
        |cx, script| {
            let patrol = call::<Enumerable<String>>(cx, script, "Patrol")?;
            let (whole, part) = (patrol.start(cx)?, patrol.start(cx)?);
            assert_eq!(
                [whole.step(cx)?, whole.step(cx)?, whole.step(cx)?],
                [Some("left".into()), Some("right".into()), None]
            );
            part.step(cx).and_then(|_| part.abandon(cx))?;
            call::<i32>(cx, script, "Cleaned").map(|cleaned| assert_eq!(cleaned, 2))
        },
    );
}

const WAITS: &str = r#"static class T {
    public static Task Endless() => Task.Delay(-1);
    public static async Task<string> Until(CancellationToken token) {
        try { await Task.Delay(-1, token); return "never"; } catch (OperationCanceledException) { return "cancelled";
        } }
    public static async Task<int> Frames() { await Task.Yield(); await Task.Yield(); return 2; }
    public static Task Orphan() => Host.Fetch("1"); }"#;

/// A runtime whose executor drops every future.
fn waiting() -> Result<(Runtime, Script)> {
    let runtime = Runtime::builder().register::<fetch>().spawner(drop).build()?;
    runtime.compile(WAITS).map(|script| (runtime, script))
}

/// Waits for a future, and does something on another thread once that is pending.
fn after_first_poll<T>(future: impl Future<Output = T>, act: impl FnOnce() + Send + 'static) -> T {
    let (mut future, mut act) = (std::pin::pin!(future), Some(act));
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(std::future::poll_fn(|context| {
        let polled = future.as_mut().poll(context);
        drop(act.take().map(std::thread::spawn));
        polled
    }))
}

#[test]
fn a_stop_or_the_end_of_the_runtime_fails_a_waiting_future() -> Result<()> {
    let (runtime, script) = waiting()?;
    let endless = || runtime.enter(|cx| call::<Task>(cx, &script, "Endless")?.to_future(cx));
    let interrupter = runtime.interrupter();
    assert_eq!(
        after_first_poll(endless()?, move || interrupter.interrupt()).unwrap_err().stop(),
        Some(Stop::Interrupted)
    );
    let last = endless()?;
    assert_eq!(after_first_poll(last, move || drop(runtime)).unwrap_err().stop(), Some(Stop::ShutDown));
    Ok(())
}

#[test]
fn dropping_a_canceller_cancels_its_token() -> Result<()> {
    let (runtime, script) = waiting()?;
    let (canceller, future) = runtime.enter(|cx| {
        let canceller = Canceller::new(cx)?;
        let (until, token) =
            (script.function::<(CancellationToken,), Task<String>>(cx, "T.Until")?, canceller.token(cx)?);
        Ok((canceller, until.call(cx, (token,))?.to_future(cx)?))
    })?;
    assert_eq!(after_first_poll(future, move || drop(canceller))?, "cancelled");
    Ok(())
}

#[test]
fn a_future_that_the_executor_drops_fails_its_task() -> Result<()> {
    let (runtime, script) = waiting()?;
    let orphan = runtime.enter(|cx| call::<Task>(cx, &script, "Orphan")?.to_future(cx))?;
    assert_eq!(thrown(after_first_poll(orphan, || ())), "TaskCanceledException");
    Ok(())
}

#[test]
fn a_host_with_no_executor_pumps_until_the_result_is_there() -> Result<()> {
    let (runtime, script) = waiting()?;
    runtime.enter(|cx| {
        let task = call::<Task<i32>>(cx, &script, "Frames")?;
        let mut frame = || cx.pump().and_then(|_| task.try_result(cx));
        assert_eq!([frame()?, frame()?], [None, Some(2)]);
        Ok(())
    })
}
