//! What runtimes and scripts cost the process. It is one test in a binary of its own, since it reads the resident size.

#![cfg(target_os = "linux")]

use claret::prelude::*;

const KIB: usize = 1 << 10;

/// Unoptimised, a round takes some ten times as long.
const ROUNDS: usize = if cfg!(debug_assertions) { 250 } else { 10_000 };

fn resident_bytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.split_whitespace().next().unwrap().parse::<usize>().unwrap() * KIB
}

/// A script that differs each time, and has state that leads to its code.
fn version(number: usize) -> String {
    format!(
        "class Counter {{ public int Count; public void Add(int by) => Count += by; }}
        static class T {{ static Counter counter; static event Action<int> Ticked;
            public static int Run() {{
                if (counter == null) Ticked += (counter = new()).Add;
                Ticked(\"v{number}\"[0] - 'u');
                return counter.Count; }} }}"
    )
}

/// Reloads a script, and returns how often any version of it has run.
fn reload_and_run(runtime: &Runtime, script: &mut Script, number: usize) -> Result<usize> {
    runtime.enter(|cx| {
        assert!(script.reload(cx, version(number), [])?.is_empty());
        Ok(script.function::<(), i32>(cx, "T.Run")?.call(cx, ())? as usize)
    })
}

fn start(number: usize) -> Result<(Runtime, Script)> {
    let runtime = Runtime::new()?;
    let mut script = runtime.compile("")?;
    assert_eq!(reload_and_run(&runtime, &mut script, number)?, 1);
    Ok((runtime, script))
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
    let with_many = growth(|number| start(number).map(drop))?;
    let (runtime, mut script) = start(0)?;
    let with_one =
        growth(|number| reload_and_run(&runtime, &mut script, number).map(|runs| assert_eq!(runs, number + 2)))?;

    let before = resident_bytes();
    let alive = (0..1000).map(start).collect::<Result<Vec<_>>>()?;
    let each = resident_bytes().saturating_sub(before) / alive.len();

    println!("{each} bytes a runtime; {ROUNDS} rounds grew by {with_one} with one runtime and {with_many} with many");
    assert!(each < 1024 * KIB);
    assert!(with_one < 2048 * KIB && with_many < 2048 * KIB);
    Ok(())
}
