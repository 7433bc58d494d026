//! What scripts can learn of their process.

use super::prelude::*;

natives! {
    "System.Environment" {
        "Exit" => fallible(|_: &Thread, status: i32| -> Outcome<()> { Err(Stop::Exit(status).into()) }),
        "GetCommandLineArgs" => fallible(|thread: &Thread| Ok(thread.vm().config().arguments.clone())),
        "Processors" => leaf(|| claret_os::cores() as i32),
        "ResidentBytes" => fallible(resident_bytes),
        "ThreadId" => fallible(|thread: &Thread| Ok(thread.id())),
        "Variable" => fallible(variable),
    }
    "System.OperatingSystem" {
        "Name" => fallible(|_: &Thread| Ok(std::env::consts::OS.to_owned())),
    }
    "System.Runtime.InteropServices.RuntimeInformation" {
        "IsArm" => leaf(|| cfg!(target_arch = "aarch64")),
    }
    "System.Random" {
        "Entropy" => fallible(entropy),
    }
}

fn variable(thread: &Thread, name: Text) -> Outcome<Option<String>> {
    thread.vm().require(Grant::Environment)?;
    let _scratch = thread.scratch(name.utf8_bound())?;
    Ok(std::env::var_os(String::from_utf16_lossy(&name)).map(|value| value.to_string_lossy().into_owned()))
}

/// Zero where the system does not say.
fn resident_bytes(thread: &Thread) -> Outcome<i64> {
    thread.vm().require(Grant::Environment)?;
    Ok(claret_os::resident_bytes().unwrap_or(0) as i64)
}

fn entropy(_: &Thread) -> Outcome<u64> {
    getrandom::u64().map_err(|error| Failure::fault("InvalidOperation", format!("No random numbers: {error}")))
}
