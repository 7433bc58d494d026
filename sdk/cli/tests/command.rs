//! Runs the `claret` command as a user would.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Output, Stdio};

/// Runs the command in a folder that holds `a.cs`, and returns its status, output and error output.
fn claret(source: &str, arguments: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.cs"), source).unwrap();
    let run =
        Command::new(env!("CARGO_BIN_EXE_claret")).args(arguments.split(' ')).current_dir(&folder).output().unwrap();
    (run.status.code().unwrap(), String::from_utf8(run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap())
}

/// Runs the command with this text as its input.
fn fed(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_claret"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[track_caller]
fn assert_fails(source: &str, arguments: &str, status: i32, words: &str) {
    let (actual, _, complaint) = claret(source, arguments);
    assert!(actual == status && complaint.contains(words), "status {actual}: {complaint}");
}

#[test]
fn run_passes_arguments_and_returns_the_scripts_status() {
    let source = "Console.Write(string.Join('|', args)); return 7;";
    assert_eq!(claret(source, "run . -- one --two"), (7, "one|--two".into(), String::new()));
    assert_eq!(
        claret("try { Environment.Exit(5); } finally { Console.Write(1); }", "run a.cs"),
        (5, "".into(), "".into())
    );
}

#[test]
fn a_file_alone_is_run_with_all_that_follows_as_arguments() {
    let source = "#!/usr/bin/env claret\nConsole.Write(string.Join('|', args));";
    assert_eq!(claret(source, "a.cs one --help"), (0, "one|--help".into(), String::new()));
    assert_fails(source, "b.cs", 2, "b.cs: ");
    assert_fails(source, "chekc a.cs", 2, "'check'");
    assert_fails(source, "run a.cs one", 2, "put `--` before it");
}

#[test]
fn a_folder_yields_sources_of_either_case_and_a_dash_reads_the_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("A.CS"), "static class A { public const int Six = 6; }").unwrap();
    let run = fed(&["run", folder.path().to_str().unwrap(), "-"], "Console.Write(A.Six * 7);");
    assert_eq!(String::from_utf8_lossy(&run.stdout), "42");
}

#[test]
fn a_stop_says_where_the_script_was() {
    assert_fails("F();\nint F() =>\n F() + 1;", "run a.cs", 3, "in a.cs:line ");
}

#[test]
fn the_repl_lists_collections() {
    let run = fed(&["repl"], "new[] { [1, 2], new List<int>() }\n\"text\"\nEnumerable.InfiniteSequence(0, 1)\n");
    let printed = String::from_utf8_lossy(&run.stdout);
    assert!(printed.starts_with("[[1, 2], []]\ntext\n[0, 1, ") && printed.ends_with(" 99, ...]\n"), "{printed}");
}

#[test]
fn symbols_and_usings_follow_the_options() {
    let source = "#if DEBUG && EXTRA\nreturn 1;\n#else\nreturn 2;\n#endif";
    assert_eq!([claret(source, "run --debug -D EXTRA a.cs").0, claret(source, "run -D EXTRA a.cs").0], [1, 2]);
    assert_fails("Console.Write(1);", "run --no-implicit-usings a.cs", 1, "CS0103");
}

#[test]
fn each_kind_of_failure_has_its_status() {
    assert_fails("int x = \"\";", "run a.cs", 1, "1 | int x = \"\";");
    assert_fails("class C { }", "run a.cs", 1, "CS5001");
    assert_fails(
        "throw new Exception(\"boom\");",
        "run a.cs",
        1,
        "Unhandled exception. System.Exception: boom\n   at ",
    );
    assert_fails(
        "var t = new Thread(() => throw new Exception(\"boom\")); t.Start(); t.Join();",
        "run a.cs",
        1,
        "boom",
    );
    assert_fails("", "run b.cs", 2, "b.cs");
    assert_fails("", "run --timeout soon a.cs", 2, "--timeout");
    assert_fails("while (true) { }", "run --timeout 100ms a.cs", 3, "time limit");
    assert_fails(
        "var all = new List<byte[]>(); while (true) all.Add(new byte[9999]);",
        "run --max-heap 16MiB a.cs",
        3,
        "memory limit",
    );
    assert_fails("int F() => F() + 1; F();", "run a.cs", 3, "stack limit");
}

#[test]
fn the_sandbox_takes_the_grants_away() {
    let source = "Environment.GetEnvironmentVariable(\"PATH\");";
    assert_eq!(claret(source, "run a.cs").0, 0);
    assert_fails(source, "run --sandbox a.cs", 1, "'environment' grant");
}

#[test]
fn check_prints_lines_that_editors_parse() {
    let (status, output, _) = claret("int x;\nConsole.Write(x);", "check --format short a.cs");
    assert!(status == 1 && output.starts_with("a.cs(2,15): error CS0165: "), "{output}");
    assert_eq!(claret("class C { }", "check a.cs"), (0, "".into(), "".into()));
}

#[test]
fn disasm_shows_each_stage_for_each_machine() {
    let source = "class C { static int F(int a, int b) => a ^ b; }";
    for (options, instruction) in
        [("--il", "xor"), ("--ssa", "; after "), ("--target x64", "xor e"), ("--target arm64", "eor w")]
    {
        let (status, output, complaint) = claret(source, &format!("disasm {options} --method C.F a.cs"));
        assert!(status == 0 && output.to_lowercase().contains(instruction), "{options}: {output}{complaint}");
    }
    assert!(claret("return 1;", "disasm --il --method Program.Main a.cs").1.contains("<Main>$"));
    assert_fails(source, "disasm --method C.G a.cs", 2, "no method `G`");
}

#[test]
fn disasm_shows_the_loops_that_each_machine_gets() {
    let source = include_str!("../../../tests/programs/codegen/loops.cs");
    for (options, instruction) in [
        ("--target arm64 --method Loops.Sum", "], #16"),
        ("--target arm64 --method Loops.Weigh", "], #24"),
        ("--target arm64-sve --method Loops.Sum", "ld1w {z2.s}, p0/z, [x4, x2, lsl #2]"),
        ("--target arm64-sve --vectors baseline --method Loops.Sum", "], #16"),
        ("--target x64 --vectors baseline --method Loops.Sum", "paddd xmm"),
    ] {
        let (status, output, complaint) = claret(source, &format!("disasm {options} a.cs"));
        assert!(status == 0 && output.contains(instruction), "{options}: {output}{complaint}");
    }
}

#[test]
fn the_repl_keeps_state_reads_on_and_survives_mistakes() {
    let run = fed(&["repl"], "var x = 6;\nmissing\nint F(int n) {\nreturn n * x; }\nF(7)\n");
    assert_eq!(String::from_utf8_lossy(&run.stdout).replace(['>', '.', ' '], ""), "42\n");
    assert!(run.status.success() && String::from_utf8_lossy(&run.stderr).contains("CS0103"));
}

#[test]
fn watch_replaces_a_script_that_is_still_running() {
    let folder = tempfile::tempdir().unwrap();
    let write = |number| {
        fs::write(folder.path().join("a.cs"), format!("Console.WriteLine({number}); while (true) Thread.Sleep(10);"))
    };
    write(1).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_claret"));
    command.args(["run", "--watch", "."]).current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut watch = command.spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines().map_while(Result::ok);
    let seen = [lines.next(), write(2).ok().and_then(|()| lines.next())];
    watch.kill().and_then(|()| watch.wait()).unwrap();
    assert_eq!(seen, [Some("1".into()), Some("2".into())]);
}

#[test]
#[cfg(target_os = "linux")]
fn native_libraries_are_for_trusted_scripts() {
    let source = r#"using System.Runtime.InteropServices;
        foreach (var call in new Func<object>[]
            { () => C.isalpha('a'), () => C.absent(), () => C.Lost(), () => C.getenv("") })
            try { Console.Write(call() + " "); } catch (Exception e) { Console.Write(e.GetType().Name + " "); }
        static class C {
            [DllImport("libc.so.6")] public static extern bool isalpha(int c);
            [DllImport("libc.so.6")] public static extern int absent();
            [DllImport("no-such-library")] public static extern int Lost();
            [DllImport("libc.so.6")] public static extern object getenv(string name); }"#;
    assert_eq!(
        claret(source, "run a.cs").1,
        "True EntryPointNotFoundException DllNotFoundException NotSupportedException "
    );
    assert_eq!(claret(source, "run --sandbox a.cs").1, "UnauthorizedAccessException ".repeat(4));
}
