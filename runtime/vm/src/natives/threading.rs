//! Threads and monitors. A timeout is in milliseconds, and negative for none.

use std::time::{Duration, Instant};

use super::prelude::*;

natives! {
    "System.Threading.Monitor" {
        "TryEnterNow" => fallible(|thread: &Thread, object: Option<Object>| {
            Ok(object.is_some_and(|object| thread.try_enter_monitor(object)))
        }),
        "EnterWithin" => full(|thread: &mut Thread, object: Local, timeout: i32| {
            thread.enter_monitor(object, deadline(timeout))
        }),
        "TryExit" => fallible(|thread: &Thread, object: Option<Object>| {
            Ok(object.is_some_and(|object| thread.exit_monitor(object)))
        }),
        "IsHeld" => fallible(|thread: &Thread, object: Object| Ok(thread.holds_monitor(object))),
        "WaitWithin" => full(|thread: &mut Thread, object: Local, timeout: i32| {
            thread.wait_on_monitor(object, deadline(timeout))
        }),
        "Wake" => fallible(wake),
    }
    "System.Threading.Pump" {
        "Announce" => fallible(announce),
    }
    "System.Threading.Thread" {
        "IsGranted" => fallible(|thread: &Thread| Ok(thread.vm().is_granted(Grant::Threads))),
        "Launch" => full(launch),
        "SleepFor" => full(|thread: &mut Thread, timeout: i32| thread.sleep(duration(timeout))),
        "YieldNow" => full(yield_now),
        "RestartClock" => fallible(restart_clock),
        "Pause" => leaf(std::hint::spin_loop),
    }
}

fn duration(milliseconds: i32) -> Option<Duration> {
    u64::try_from(milliseconds).ok().map(Duration::from_millis)
}

fn deadline(milliseconds: i32) -> Option<Instant> {
    duration(milliseconds).map(|duration| Instant::now() + duration)
}

fn wake(thread: &Thread, object: Object, all: bool) -> Outcome<()> {
    thread.pulse_monitor(object, all);
    Ok(())
}

fn launch(thread: &mut Thread, managed: Local) -> Outcome<()> {
    thread.vm().require(Grant::Threads)?;
    thread.start_script_thread(managed.object())
}

fn announce(thread: &Thread) -> Outcome<()> {
    if !thread.vm().is_granted(Grant::Threads) {
        thread.vm().announce(None);
    }
    Ok(())
}

fn restart_clock(thread: &Thread) -> Outcome<()> {
    thread.context().advance_lap(2);
    Ok(())
}

fn yield_now(thread: &mut Thread) -> Outcome<()> {
    thread.blocking(std::thread::yield_now);
    thread.check_interrupt()
}
