//! What runtimes and scripts cost the process. It is one test in a binary of its own, since it reads the resident size.

#![cfg(target_os = "linux")]

use claret::prelude::*;

const KIB: usize = 1 << 10;

/// Unoptimised, a round takes some ten times as long.
const ROUNDS: usize = if cfg!(debug_assertions) { 500 } else { 10_000 };

fn resident_bytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.split_whitespace().next().unwrap().parse::<usize>().unwrap() * KIB
}

/// Compiles a script that differs each time, and calls it.
fn compile_and_run(runtime: &Runtime, number: usize) -> Result<Script> {
    let script =
        runtime.compile(format!("static class T {{ public static int Run() => new int[{number} % 9].Length; }}"))?;
    let result = runtime.enter(|cx| script.function::<(), i32>(cx, "T.Run")?.call(cx, ()))?;
    assert_eq!(result as usize, number % 9);
    Ok(script)
}

/// How much the process grows over the rounds, once as many have warmed it up.
fn growth(mut round: impl FnMut(usize) -> Result<()>) -> Result<usize> {
    (0..ROUNDS).try_for_each(&mut round)?;
    let before = resident_bytes();
    (ROUNDS..2 * ROUNDS).try_for_each(&mut round)?;
    Ok(resident_bytes().saturating_sub(before))
}

#[test]
fn runtimes_are_small_and_memory_stays_flat() -> Result<()> {
    let with_many = growth(|number| compile_and_run(&Runtime::new()?, number).map(drop))?;
    let runtime = Runtime::new()?;
    let with_one = growth(|number| compile_and_run(&runtime, number).map(drop))?;

    let before = resident_bytes();
    let start = |number| Runtime::new().and_then(|runtime| Ok((compile_and_run(&runtime, number)?, runtime)));
    let alive = (0..1000).map(start).collect::<Result<Vec<_>>>()?;
    let each = resident_bytes().saturating_sub(before) / alive.len();

    println!("{each} bytes a runtime; {ROUNDS} rounds grew by {with_one} with one runtime and {with_many} with many");
    assert!(each < 1024 * KIB);
    assert!(with_one < 2048 * KIB && with_many < 2048 * KIB);
    Ok(())
}
