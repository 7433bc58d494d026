//! The limits hold in compiling and in conversions too, and reaching one anywhere leaves the runtime whole.

use std::collections::HashMap;
use std::sync::mpsc;
use std::time::Duration;

use claret::prelude::*;
use claret::{RuntimeBuilder, Serde, Session, Stop};

use crate::call;

const MIB: usize = 1 << 20;
/// As small a stack as a host's worker thread may have.
const SMALL_STACK: usize = 256 << 10;

/// `#` counts the repeats from 0, and `@` from 1.
fn repeated(part: &str, count: usize) -> String {
    (0..count).map(|index| part.replace('#', &index.to_string()).replace('@', &(index + 1).to_string())).collect()
}

#[track_caller]
fn stop_of<T>(result: Result<T>) -> Stop {
    let error = result.err().expect("a failure");
    error.stop().unwrap_or_else(|| panic!("not a stop: {error}"))
}

fn assert_works(runtime: &Runtime) -> Result<()> {
    Ok(assert_eq!(runtime.enter(|cx| cx.compile("return 6 * 7;")?.run(cx, &[]))?, 42))
}

/// Each call binds its lambdas many times over, so this takes far longer than its length suggests.
fn slow_source() -> String {
    let overloads =
        "class C { public static int F(Func<int, int> f) => 0; public static int F(Func<long, int> f) => 0; }";
    let call = format!("{}1{}", repeated("C.F(x# => ", 9), ")".repeat(9));
    format!("{overloads} class D {{ {} }}", repeated(&format!("int M@() => {call};"), 20_000))
}

#[test]
fn compiling_is_held_to_the_time_limit() -> Result<()> {
    let limit = Duration::from_millis(1);
    for builder in [Runtime::builder().timeout(limit), Runtime::builder().compile_timeout(limit)] {
        let runtime = builder.build()?;
        assert_eq!(stop_of(runtime.compile(slow_source())), Stop::Time);
        assert_eq!(stop_of(runtime.check(slow_source())), Stop::Time);
    }
    Ok(())
}

#[test]
fn an_interrupt_ends_a_compilation_and_not_the_next() -> Result<()> {
    let (runtime, (done, is_done)) = (Runtime::new()?, mpsc::channel::<()>());
    let interrupter = runtime.interrupter();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while is_done.recv_timeout(Duration::from_millis(50)) == Err(mpsc::RecvTimeoutError::Timeout) {
                interrupter.interrupt();
            }
        });
        assert_eq!(stop_of(runtime.compile(slow_source())), Stop::Interrupted);
        drop(done);
    });
    assert_works(&runtime)
}

#[test]
fn a_compilation_ends_with_the_call_that_asked_for_it() -> Result<()> {
    let builder = Runtime::builder().timeout(Duration::from_millis(500)).compile_timeout(None);
    let runtime = builder.function("Compile", |cx: &mut Context| cx.compile(slow_source()).map(drop)).build()?;
    assert_eq!(stop_of(runtime.enter(|cx| cx.compile("Host.Compile();")?.run(cx, &[]))), Stop::Time);
    Ok(())
}

#[test]
fn many_calls_that_each_keep_to_the_time_limit_are_stopped_together() -> Result<()> {
    let initializer = "[System.Runtime.CompilerServices.ModuleInitializer] \
        internal static void M#() => Thread.Sleep(100);";
    let runtime =
        Runtime::builder().timeout(Duration::from_secs(60)).compile_timeout(Duration::from_secs(1)).build()?;
    assert_eq!(stop_of(runtime.compile(format!("static class T {{ {} }}", repeated(initializer, 99)))), Stop::Time);
    let statements = "Thread.Sleep(100);".repeat(99);
    assert_eq!(stop_of(runtime.enter(|cx| Session::default().run(cx, &statements).map(drop))), Stop::Time);
    Ok(())
}

#[test]
fn compiling_is_held_to_the_memory_limit() -> Result<()> {
    let sources = [
        repeated("int x# = args.Length;", 100_000),
        format!(
            "const string s0 = \"ab\"; {} {}",
            repeated("const string s@ = s# + s#;", 17),
            repeated("_ = s17 + \"#\";", 99)
        ),
        format!("void F({} int last = 0) {{ }} {}", repeated("int x# = 0,", 999), "F();".repeat(999)),
        format!("interface I {{ {} }} {}", repeated("void M#();", 999), repeated("class C# : I { }", 999)),
    ];
    let runtime = Runtime::builder().max_heap(8 * MIB).build()?;
    for source in &sources {
        assert_eq!(stop_of(runtime.compile(source)), Stop::Memory, "{}", &source[..40]);
    }
    assert_eq!(stop_of(runtime.enter(|cx| Session::default().run(cx, &sources[0]).map(drop))), Stop::Memory);
    assert_works(&runtime)
}

#[test]
fn scripts_count_against_the_memory_limit_until_they_are_dropped() -> Result<()> {
    let source = format!("class C {{ const string Text = \"{}\"; }}", "x".repeat(MIB / 4));
    let runtime = Runtime::builder().max_heap(8 * MIB).build()?;
    for _ in 0..2 {
        let kept: Vec<_> = (0..99).map_while(|_| runtime.compile(&source).ok()).collect();
        assert!((8..20).contains(&kept.len()), "{} scripts fit", kept.len());
    }
    Ok(())
}

#[managed]
pub struct Note {
    pub text: String,
}

#[managed]
impl Note {
    #[constructor]
    pub fn new() -> Self {
        Self { text: String::new() }
    }
}

#[test]
fn what_is_copied_out_of_the_heap_is_held_to_the_memory_limit() -> Result<()> {
    let source = "static class T { static string text = new('x', 1 << 18);
        public static string[] Many() => Enumerable.Repeat(text, 1 << 16).ToArray();
        public static string[][] Nested() => Enumerable.Repeat(new[] { text }, 1 << 16).ToArray();
        public static object Tree() => Many().Cast<object>().ToList();
        public static void Hoard() { var all = new List<Note>(); while (true) all.Add(new Note { Text = text }); }
        public static void Churn() { for (int i = 0; i < 99; i++) _ = new Note { Text = text }; } }";
    Runtime::builder().register::<Note>().max_heap(16 * MIB).build()?.enter(|cx| {
        let script = cx.compile(source)?;
        assert_eq!(stop_of(call::<Vec<String>>(cx, &script, "Many")), Stop::Memory);
        assert_eq!(stop_of(call::<Vec<Vec<String>>>(cx, &script, "Nested")), Stop::Memory);
        assert_eq!(stop_of(call::<Serde<Vec<String>>>(cx, &script, "Tree")), Stop::Memory);
        assert_eq!(stop_of(call::<()>(cx, &script, "Hoard")), Stop::Memory);
        call::<()>(cx, &script, "Churn")
    })
}

#[test]
fn every_memory_limit_gives_a_result_or_a_stop() {
    const SOURCE: &str = "static class T { public static Dictionary<string, string[]> Group(string[] words) =>
        words.GroupBy(word => word[^1..]).ToDictionary(it => it.Key,
            it => it.Select(word => word + new Note().Text).ToArray()); }";
    let attempt = |limit: usize| {
        Runtime::builder().register::<Note>().max_heap(limit).build()?.enter(|cx| {
            let mut script = cx.compile(SOURCE)?;
            script.reload(cx, SOURCE, [])?;
            let group = script.function::<(Vec<String>,), HashMap<String, Vec<String>>>(cx, "T.Group")?;
            let words: Vec<_> = (0..2_000).map(|number| format!("{number:>60}")).collect();
            Ok(group.call(cx, (words,))?["7"].len())
        })
    };
    let outcomes = (0..).map(|step| attempt(step * (48 << 10)).map_err(|error| stop_of::<()>(Err(error))));
    let refusals: Vec<_> = outcomes.take(999).take_while(|outcome| *outcome != Ok(200)).collect();
    assert!((10..999).contains(&refusals.len()), "{} limits were too low", refusals.len());
    assert!(refusals.iter().all(|outcome| *outcome == Err(Stop::Memory)), "{refusals:?}");
}

fn on_a_small_stack(builder: RuntimeBuilder, test: impl FnOnce(&mut Context) -> Result<()> + Send + 'static) {
    let run = move || builder.build()?.enter(test);
    std::thread::Builder::new().stack_size(SMALL_STACK).spawn(run).unwrap().join().unwrap().unwrap();
}

#[test]
fn endless_recursion_through_the_host_is_stopped() {
    let again = |cx: &mut Context, next: Global<Func<()>>| next.to_local(cx)?.call(cx, ());
    on_a_small_stack(Runtime::builder().function("Again", again), |cx| {
        let script = cx.compile(
            "static class T { public static void Down() => Host.Again(Down); public static int One() => 1; }",
        )?;
        assert_eq!(stop_of(call::<()>(cx, &script, "Down")), Stop::Stack);
        Ok(assert_eq!(call::<i32>(cx, &script, "One")?, 1))
    });
}

#[test]
fn long_and_deep_names_cost_little() {
    let (name, depth) = ("N".repeat(MIB), 1_500);
    let source = format!(
        "static class T {{ static void {name}(int n) {{ if (n == 0) throw null; {name}(n - 1); }}
            public static void Throw() => {name}(400);
            public static int Deepest() => typeof(T).Assembly.GetTypes().Max(it => it.FullName.Length); }} {}{}",
        repeated("class C# { ", depth),
        "}".repeat(depth)
    );
    on_a_small_stack(Runtime::builder(), move |cx| {
        let script = cx.compile(source)?;
        assert!(call::<()>(cx, &script, "Throw").unwrap_err().to_string().len() < 2 * MIB);
        Ok(assert!((2_000..5_000).contains(&call::<i32>(cx, &script, "Deepest")?)))
    });
}
