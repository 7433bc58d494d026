//! What scripts can learn of their process.

use super::prelude::*;

natives! {
    "System.Environment" {
        "Exit" => fallible(|_: &Thread, status: i32| -> Outcome<()> { Err(Stop::Exit(status).into()) }),
        "GetCommandLineArgs" => fallible(|thread: &Thread| Ok(thread.vm().config().arguments.clone())),
        "Processors" => leaf(|| std::thread::available_parallelism().map_or(1, |count| count.get() as i32)),
        "ResidentBytes" => fallible(resident_bytes),
        "ThreadId" => fallible(|thread: &Thread| Ok(thread.id())),
        "Variable" => fallible(variable),
    }
    "System.OperatingSystem" {
        "Name" => fallible(|_: &Thread| Ok(std::env::consts::OS.to_owned())),
    }
    "System.Random" {
        "Entropy" => fallible(entropy),
    }
}

fn variable(thread: &Thread, name: Text) -> Outcome<Option<String>> {
    thread.vm().require(Grant::Environment)?;
    Ok(std::env::var_os(String::from_utf16_lossy(&name)).map(|value| value.to_string_lossy().into_owned()))
}

/// Zero where the system does not say.
fn resident_bytes(thread: &Thread) -> Outcome<i64> {
    thread.vm().require(Grant::Environment)?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
    Ok(kilobytes.unwrap_or(0i64) * 1024)
}

fn entropy(_: &Thread) -> Outcome<u64> {
    getrandom::u64().map_err(|error| Failure::fault("InvalidOperation", format!("No random numbers: {error}")))
}
