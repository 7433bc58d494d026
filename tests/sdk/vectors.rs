//! Vector loops, under each limit that a host can set.

use std::time::Duration;

use claret::{CapturedConsole, Result, Runtime, Stream, VectorLimit};

const LOOPS: &str = include_str!("../programs/codegen/vector_loops.cs");
const EXPECTED: &str = include_str!("../programs/codegen/vector_loops.out");

/// With no thread to wait for, each loop is optimised by its profile before it meets the short lengths.
#[test]
fn vectors_of_every_width_give_the_same_results() -> Result<()> {
    for limit in [VectorLimit::Baseline, VectorLimit::Avx2, VectorLimit::default()] {
        let console = CapturedConsole::default();
        let runtime =
            Runtime::builder().console(console.clone()).vectors(limit).background_compilation(false).build()?;
        let script = runtime.compile(LOOPS)?;
        runtime.enter(|cx| script.run(cx, &[]))?;
        assert_eq!(console.take(Stream::Output), EXPECTED, "{limit:?}");
    }
    Ok(())
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_kernel_is_called_only_if_the_limit_and_the_processor_allow() -> Result<()> {
    const SUM: &str =
        "static class C { static int Sum(int[] a) { int t = 0; foreach (int x in a) t += x; return t; } }";
    for (limit, is_allowed) in [(VectorLimit::Baseline, false), (VectorLimit::Avx2, is_x86_feature_detected!("avx2"))] {
        let runtime = Runtime::builder().vectors(limit).build()?;
        let script = runtime.compile(SUM)?;
        let listings = runtime.enter(|cx| script.inspect(cx, "C.Sum", claret::Target::Host))?;
        assert_eq!(listings[0].passes.iter().any(|pass| pass.text.contains("Call kernel")), is_allowed, "{limit:?}");
    }
    Ok(())
}

#[test]
fn a_time_limit_stops_a_vector_loop() -> Result<()> {
    let runtime = Runtime::builder().optimize_eagerly().timeout(Duration::from_millis(200)).build()?;
    let script = runtime
        .compile("while (true) { int t = 0; for (int i = 0; i < int.MaxValue; i++) t ^= i * i; GC.KeepAlive(t); }")?;
    let error = runtime.enter(|cx| script.run(cx, &[])).unwrap_err();
    assert!(error.to_string().contains("time limit"), "{error}");
    Ok(())
}
