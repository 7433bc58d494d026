//! Tasks and timers without the threads grant, and the thread pool after a stop.

use std::time::Duration;

use claret::prelude::*;
use claret::{CapturedConsole, Grant, Stream};

use crate::{call, thrown};

#[test]
fn each_pump_resumes_a_yielding_method_once() -> Result<()> {
    Runtime::new()?.enter(|cx| {
        let script = cx.compile(
            "static class T {
                static int frames;
                public static async void Start() { for (; frames < 2; frames++) await Task.Yield(); }
                public static int Frames() => frames;
            }",
        )?;
        call::<()>(cx, &script, "Start")?;
        assert_eq!(call::<i32>(cx, &script, "Frames")?, 0);
        assert_eq!((cx.pump()?, call::<i32>(cx, &script, "Frames")?), (Some(Duration::ZERO), 1));
        assert_eq!((cx.pump()?, call::<i32>(cx, &script, "Frames")?), (None, 2));
        Ok(())
    })
}

#[test]
fn a_timer_fires_in_a_pump_and_its_failure_reaches_the_host() -> Result<()> {
    Runtime::new()?.enter(|cx| {
        let script = cx.compile(
            "static class T {
                public static async void Start() { await Task.Delay(5); throw new TimeoutException(); }
            }",
        )?;
        call::<()>(cx, &script, "Start")?;
        let failure = loop {
            match cx.pump() {
                Ok(wait) => cx.blocking(|| std::thread::sleep(wait.expect("the timer is pending"))),
                failure => break failure,
            };
        };
        assert_eq!(thrown(failure), "TimeoutException");
        assert_eq!(cx.pump()?, None);
        Ok(())
    })
}

#[test]
fn a_script_that_blocks_does_its_own_pumping() -> Result<()> {
    let console = CapturedConsole::default();
    let runtime = Runtime::builder().console(console.clone()).build()?;
    let script = runtime.compile(include_str!("../programs/library/tasks.cs"))?;
    runtime.enter(|cx| script.run(cx, &[]))?;
    assert_eq!(console.take(Stream::Output), include_str!("../programs/library/tasks.out"));
    Ok(())
}

#[test]
fn the_pool_and_timers_work_after_their_threads_were_interrupted() -> Result<()> {
    let runtime = Runtime::builder().grant(Grant::Threads).timeout(Duration::from_secs(60)).build()?;
    let script = runtime.compile("await Task.Delay(1); return await Task.Run(() => 7);")?;
    for _ in 0..3 {
        assert_eq!(runtime.enter(|cx| script.run(cx, &[]))?, 7);
        runtime.interrupter().interrupt();
    }
    Ok(())
}
