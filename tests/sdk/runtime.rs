//! Sources, settings and threads.

use std::sync::{Arc, mpsc};
use std::{fs, thread};

use claret::prelude::*;
use claret::{CapturedConsole, Sources, Stop, Stream};

use crate::{assert_fails_with, call};

#[test]
fn every_native_of_the_core_library_has_a_rust_half_that_fits() {
    let vm = claret_vm::Vm::new(Arc::new(claret_corelib::module()), Default::default()).unwrap();
    assert_eq!(vm.check_natives(), [""; 0]);
}

#[test]
fn a_folder_is_its_sources_without_build_outputs() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let files =
        [("main.cs", "return Lib.Answer;"), ("lib/bin/lib.cs", "static class Lib { public const int Answer = 42; }")];
    for (name, text) in
        files.into_iter().chain(["obj/a.cs", "bin/b.cs", ".git/c.cs", "notes.txt"].map(|name| (name, "?")))
    {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(path, text)?;
    }
    let runtime = Runtime::new()?;
    let script = runtime.compile(Sources::new().path(&folder)?.path(folder.path().join("main.cs"))?)?;
    assert_eq!(runtime.enter(|cx| script.run(cx, &[]))?, 42);
    assert_fails_with(runtime.compile_file(folder.path().join("absent.cs")), "absent.cs");
    assert_fails_with(runtime.compile_file(tempfile::tempdir()?), "no .cs file");
    Ok(())
}

#[test]
fn a_script_uses_another_and_what_that_uses() -> Result<()> {
    let runtime = Runtime::new()?;
    let first = runtime.compile("public class A { public int N = 2; }")?;
    let second = runtime.compile(Sources::from("public class B : A { }").reference(&first))?;
    let third =
        runtime.compile(Sources::from("#if BIG\nreturn new B().N * 10;\n#endif").reference(&second).define("BIG"))?;
    assert_eq!(runtime.enter(|cx| third.run(cx, &[]))?, 20);
    assert!(runtime.check("new A();")?.has_errors());
    assert_fails_with(Runtime::new()?.compile(Sources::new().reference(&first)), "another runtime");
    Ok(())
}

#[test]
fn the_exit_code_is_the_status_of_one_run() -> Result<()> {
    let runtime = Runtime::builder().build()?;
    let run = |source| runtime.enter(|cx| cx.compile(source)?.run(cx, &[]));
    assert_eq!(run("Environment.ExitCode = 3;")?, 3);
    assert_eq!(run("_ = args;")?, 0);
    assert_eq!(run("Environment.ExitCode = 3; return 0;")?, 0);
    assert_eq!(run("Environment.ExitCode = 3; Environment.Exit(4);")?, 4);
    assert_eq!(run("_ = args;")?, 0);
    Ok(())
}

#[test]
fn scripts_get_the_console_and_nothing_else() -> Result<()> {
    let console = CapturedConsole::default();
    let runtime = Runtime::builder().console(console.clone()).build()?;
    let run = |source| runtime.enter(|cx| cx.compile(source)?.run(cx, &["argument"]));
    assert_eq!(run("Console.WriteLine(args[0]); Console.Error.Write(1); Environment.Exit(4);")?, 4);
    assert_eq!([console.take(Stream::Output), console.take(Stream::Error)], ["argument\n", "1"]);
    assert_fails_with(run("new Thread(() => { }).Start();"), "'threads' grant");
    assert_fails_with(run("Environment.GetEnvironmentVariable(\"HOME\");"), "'environment' grant");
    Ok(())
}

#[test]
fn another_thread_interrupts_a_call() -> Result<()> {
    let (sender, started) = mpsc::channel();
    let runtime = Runtime::builder().function("Started", move || sender.send(())).build()?;
    let script = runtime.compile(
        "static class T { public static void Spin() { Host.Started(); while (true) { } }
        public static void Fine() { } }",
    )?;
    let interrupter = runtime.interrupter();
    thread::spawn(move || started.recv().map(|()| interrupter.interrupt()));
    runtime.enter(|cx| {
        assert_eq!(call::<()>(cx, &script, "Spin").unwrap_err().stop(), Some(Stop::Interrupted));
        call::<()>(cx, &script, "Fine")
    })
}

#[test]
fn a_rising_memory_limit_gives_errors_until_it_gives_the_answer() {
    let source = "static class T { public static string[] Split(string text) => text.Split(','); }";
    let attempt = |limit: usize| {
        Runtime::builder().max_heap(limit).function("Unused", || ()).build()?.enter(|cx| {
            let split = cx.compile(source)?.function::<(String,), Vec<String>>(cx, "T.Split")?;
            split.call(cx, ("word,".repeat(20_000),)).map(|words| words.len())
        })
    };
    let outcomes: Vec<_> = (0..100).map(|step| attempt(step * (96 << 10)).map_err(|error| error.stop())).collect();
    assert!(outcomes.iter().all(|outcome| matches!(outcome, Ok(20_001) | Err(Some(Stop::Memory)))), "{outcomes:?}");
    assert!(outcomes[0].is_err() && outcomes[99].is_ok());
}
