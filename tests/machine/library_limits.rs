//! Limits reach into the library: its natives, its waits, and the threads that scripts start.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use claret_vm::{Config, Console, Stop, Stream};

use crate::harness::{Machine, load, run_each, show};

const TIME_LIMIT: Duration = Duration::from_millis(500);

/// Runs each statement as a call of its own, with a time limit, and shows how each ends.
fn run_statements(configure: impl FnOnce(&mut Config), statements: &[&str]) -> Vec<String> {
    let names: Vec<_> = (0..statements.len()).map(|number| format!("Run{number}")).collect();
    let method = |(name, statement)| format!("static object {name}(object _) {{ {statement}; return null; }}");
    let machine = Machine::new(|config| {
        config.time_limit = Some(TIME_LIMIT);
        configure(config);
    });
    let members: String = names.iter().zip(statements).map(method).collect();
    run_each(&machine, &members, &names.iter().map(String::as_str).collect::<Vec<_>>())
}

/// A machine whose background failures can be waited for.
fn reporting(configure: impl FnOnce(&mut Config)) -> (Machine, mpsc::Receiver<String>) {
    let (sender, reports) = mpsc::channel();
    let machine = Machine::new(|config| {
        config.on_background_failure = Some(Arc::new(move |_, failure| _ = sender.send(format!("{failure:?}"))));
        configure(config);
    });
    (machine, reports)
}

struct NeverTyping;

impl Console for NeverTyping {
    fn write(&self, _: Stream, _: &[u8]) {}

    fn wait_for_line(&self, timeout: Duration) -> bool {
        std::thread::sleep(timeout);
        false
    }
}

#[test]
fn a_spin_in_any_handler_and_a_wait_of_any_kind_is_stopped() {
    let statements = [
        "try { throw null; } catch { while (true) { } }",
        "try { } finally { while (true) { } }",
        "Console.ReadLine()",
        "new TaskCompletionSource().Task.Wait()",
        "new SemaphoreSlim(0).Wait()",
        "new ManualResetEvent(false).WaitOne()",
        "new System.Collections.Concurrent.BlockingCollection<int>().Take()",
        "SpinWait.SpinUntil(() => false)",
    ];
    let without_threads = |config: &mut Config| (config.console, config.grants) = (Arc::new(NeverTyping), Vec::new());
    assert_eq!(run_statements(without_threads, &statements), ["Time"; 8]);
}

#[test]
fn long_library_routines_are_stopped() {
    let statements = [
        r#"System.Text.RegularExpressions.Regex.IsMatch(new string('a', 64) + "!", @"^(a|aa)+\1$")"#,
        "Enumerable.Range(0, int.MaxValue).SelectMany(_ => Enumerable.Range(0, int.MaxValue)).Any(n => n < 0)",
        "var text = new string('é', 30_000_000); while (true) text = text.ToUpperInvariant().ToLowerInvariant()",
        "var bytes = new byte[1_000_000]; new Random(1).NextBytes(bytes);
         var left = new System.Numerics.BigInteger(bytes);
         Array.Reverse(bytes); System.Numerics.BigInteger.GreatestCommonDivisor(left, new(bytes))",
    ];
    let start = Instant::now();
    assert_eq!(run_statements(|_| {}, &statements), ["Time"; 4]);
    assert!(start.elapsed() < 60 * TIME_LIMIT);
}

#[test]
fn large_operands_give_right_answers_or_are_refused() {
    let script = r#"
        static object Divisor(object _)
        {
            var common = System.Numerics.BigInteger.Pow(7, 1000);
            var (left, right) = (System.Numerics.BigInteger.Pow(3, 43_000), System.Numerics.BigInteger.Pow(5, 29_000));
            return System.Numerics.BigInteger.GreatestCommonDivisor(left * common, -right * common) == common;
        }
        static object Across(object _) => (new string('.', 65_535) + "needle").IndexOf("needle");
        static object Format(object _) => 1.ToString(new string('0', 100_000));
        static object Numeral(object _) => int.Parse(new string('0', 20_000_000));"#;
    let outcomes = run_each(&Machine::new(|_| {}), script, &["Divisor", "Across", "Format", "Numeral"]);
    assert_eq!(outcomes, ["True", "65535", "FormatException", "OverflowException"]);
}

#[test]
fn text_that_is_decoded_in_pieces_is_whole_at_their_joints() {
    let script = r#"
        static object Utf8(object _) => Enumerable.Range(4088, 12).All(count =>
        {
            byte[] bytes =
                [.. System.Text.Encoding.UTF8.GetBytes(new string('a', count) + "😀é"), 0xF0, 0x9F, 0x41, 0xC3];
            return System.Text.Encoding.UTF8.GetString(bytes) == new string('a', count) + "😀é\uFFFDA\uFFFD";
        });
        static object Base64(object _) => Enumerable.Range(3068, 8).Select(count => new byte[count]).All(bytes =>
        {
            new Random(1).NextBytes(bytes);
            string text = Convert.ToBase64String(bytes, Base64FormattingOptions.InsertLineBreaks);
            return Convert.FromBase64String(text).SequenceEqual(bytes);
        });
        static object Padded(object _) => Convert.FromBase64String(Convert.ToBase64String(new byte[3071]) + "AAAA");"#;
    let outcomes = run_each(&Machine::new(|_| {}), script, &["Utf8", "Base64", "Padded"]);
    assert_eq!(outcomes, ["True", "True", "FormatException"]);
}

#[test]
fn scratch_memory_counts_with_what_is_alive_but_not_with_garbage() {
    let script = "
        static byte[][] ballast;
        static object Normalize() => new string('é', 400_000).Normalize(System.Text.NormalizationForm.FormD).Length;
        static object Fill(object _) {
            ballast = [.. Enumerable.Range(0, 12).Select(_ => new byte[1 << 20])]; return null; }
        static object Crowded(object _) => Normalize();
        static object Littered(object _) { Fill(null); ballast = null; return Normalize(); }
        static object Free(object _) => ballast = null;";
    let machine = Machine::new(|config| config.heap.limit = Some(16 << 20));
    let outcomes = run_each(&machine, script, &["Fill", "Crowded", "Free", "Littered"]);
    assert_eq!(outcomes, ["null", "Memory", "null", "800000"]);
}

#[test]
fn natives_take_misaligned_and_overlapping_spans() {
    let script = r#"
        static Span<T> Odd<T>() where T : struct => MemoryMarshal.Cast<byte, T>(new byte[65].AsSpan(1));
        static object Search(object _)
        { var text = Odd<char>(); "a needle".CopyTo(text); return text.IndexOf("needle"); }
        static object Write(object _)
        { var text = Odd<char>(); 2.5.TryFormat(text, out int count); return text[..count].ToString(); }
        static object Wide(object _)
        { var numbers = Odd<decimal>(); numbers[0] = 2.5m; return numbers[0].CompareTo(1m); }
        static object Overlap(object _)
        {
            Span<char> text = "éèà".ToCharArray();
            System.Text.Encoding.BigEndianUnicode.GetBytes(text[..2], MemoryMarshal.AsBytes(text[1..]));
            return Convert.ToHexString(MemoryMarshal.AsBytes(text[1..]));
        }
        static object Atomic(object _) => Interlocked.Increment(ref Odd<long>()[0]);"#;
    let outcomes = run_each(&Machine::new(|_| {}), script, &["Search", "Write", "Wide", "Overlap", "Atomic"]);
    assert_eq!(outcomes, ["2", "2.5", "1", "00E900E8", "DataMisalignedException"]);
}

#[test]
fn thread_statics_count_against_the_memory_limit() {
    let script = "
        [InlineArray(512)] struct Page { long word; }
        [InlineArray(16)] struct Book { Page page; }
        [ThreadStatic] static Book book;
        static object Many(object _)
        {
            var touched = new SemaphoreSlim(0);
            for (int count = 0; count < 100; count++)
            {
                new Thread(() => { book[0][0] = 1; touched.Release(); Thread.Sleep(-1); }).Start();
                touched.Wait();
            }
            return null;
        }";
    // The stacks alone would fit.
    let (machine, _reports) = reporting(|config| config.heap.limit = Some(17 << 20));
    assert_eq!(run_each(&machine, script, &["Many"]), ["Memory"]);
}

#[test]
fn the_stacks_of_a_scripts_threads_count_against_the_memory_limit() {
    let script = "
        static object Down(object _) => Down(_) ?? Down(_);
        static object Deep(object _) { new Thread(() => Down(null)).Start(); Thread.Sleep(-1); return null; }";
    for (limit, outcome) in [(6 << 20, "Memory"), (64 << 20, "Stack")] {
        let (machine, _reports) = reporting(|config| config.heap.limit = Some(limit));
        assert_eq!(run_each(&machine, script, &["Deep"]), [outcome]);
    }
}

#[test]
fn a_scripts_thread_may_wait_for_long_but_not_spin() {
    let script = "
        static object Start(object _)
        {
            new Thread(() => { Thread.Sleep(3000); while (true) { } }).Start();
            return null;
        }";
    let (machine, reports) = reporting(|config| config.time_limit = Some(2 * TIME_LIMIT));
    let start = Instant::now();
    assert_eq!(run_each(&machine, script, &["Start"]), ["null"]);
    assert_eq!(reports.recv_timeout(Duration::from_secs(60)).unwrap(), Stop::Time.to_string());
    assert!(start.elapsed() > Duration::from_secs(3));
}

#[test]
fn a_stop_leaves_no_lock_for_the_next_call_to_hang_on() {
    let script = "
        static object Spin(object _) { lock (typeof(Script)) Task.Run(() => { while (true) { } }).Wait(); return null; }
        static object Work(object _) { lock (typeof(Script)) return Task.Run(() => 7).Result; }";
    let machine = Machine::new(|config| config.grants.clear());
    let mut thread = machine.enter().unwrap();
    let script = load(&thread, script);
    let mut run = |name, limit| {
        thread.set_time_limit(Some(limit));
        show(&mut thread, script, name, None)
    };
    let ample = 60 * TIME_LIMIT;
    assert_eq!([run("Work", ample), run("Spin", 2 * TIME_LIMIT), run("Work", ample)], ["7", "Time", "7"]);
}

#[test]
fn finalizers_cannot_keep_the_host_waiting_or_multiply() {
    let script = "
        static int runs;
        class Counted { ~Counted() => runs++; }
        class Phoenix { ~Phoenix() { new Phoenix(); GC.Collect(); } }
        static object Register(object _)
        { var it = new Counted(); for (int i = 0; i < 9; i++) GC.ReRegisterForFinalize(it); return null; }
        static object Runs(object _) => runs;
        static object Hatch(object _) => new Phoenix() is null;";
    let (machine, _reports) = reporting(|config| config.time_limit = Some(TIME_LIMIT));
    let mut thread = machine.enter().unwrap();
    let script = load(&thread, script);
    let mut finalize_after = |name| {
        show(&mut thread, script, name, None);
        thread.collect(claret_vm::gc::Collection::Full);
        (thread.wait_for_finalizers().is_ok(), show(&mut thread, script, "Runs", None))
    };
    assert_eq!(finalize_after("Register"), (true, "1".into()));
    assert_eq!(finalize_after("Hatch"), (false, "1".into()));
}
