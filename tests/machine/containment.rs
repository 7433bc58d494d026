//! Limits stop a script wherever it is, and the machine works afterwards.

use std::sync::mpsc;
use std::time::Duration;

use claret_vm::{EnterError, Stop};

use crate::harness::{Machine, load, run_each, show};

/// Long enough to compile in, on a busy machine and with no optimisation.
const TIME_LIMIT: Duration = Duration::from_millis(500);

fn with_time_limit() -> Machine {
    Machine::new(|config| config.time_limit = Some(TIME_LIMIT))
}

#[test]
fn every_native_has_its_rust_half() {
    assert_eq!(Machine::new(|_| {}).check_natives(), [""; 0]);
}

#[test]
fn a_stop_runs_no_handler() {
    let script = "
        static int handled;
        static bool Spin() { while (true) { } }
        static object InFilter(object _)
        {
            try { throw new Exception(); } catch when (Spin()) { return null; } finally { handled++; }
        }
        static object InThrows(object _) { while (true) try { throw null; } catch { } }
        static object Handled(object _) => handled;";
    assert_eq!(run_each(&with_time_limit(), script, &["InFilter", "InThrows", "Handled"]), ["Time", "Time", "0"]);
}

#[test]
fn a_stop_ends_waits_and_releases_monitors() {
    let script = "
        static readonly object gate = new();
        static object Sleep(object _) { lock (gate) lock (gate) Thread.Sleep(-1); return null; }
        static object Wait(object _) { lock (gate) Monitor.Wait(gate); return null; }
        static object IsFree(object _) => !Monitor.IsEntered(gate) && Monitor.TryEnter(gate);";
    assert_eq!(run_each(&with_time_limit(), script, &["Sleep", "Wait", "IsFree"]), ["Time", "Time", "True"]);
}

#[test]
fn a_stopped_initializer_fails_its_type() {
    let script = "
        class Slow { public static int Value; static Slow() { while (true) { } } }
        static object Read(object _) => Slow.Value;";
    assert_eq!(run_each(&with_time_limit(), script, &["Read", "Read"]), ["Time", "TypeInitializationException"]);
}

#[test]
fn a_finalizer_that_spins_is_stopped_and_reported() {
    let (sender, reports) = mpsc::channel();
    let machine = Machine::new(|config| {
        config.time_limit = Some(TIME_LIMIT);
        config.on_background_failure =
            Some(std::sync::Arc::new(move |_, failure| _ = sender.send(format!("{failure:?}"))));
    });
    let mut thread = machine.enter().unwrap();
    let script = load(
        &thread,
        "class Stuck { ~Stuck() { while (true) { } } } static object Make(object _) => new Stuck() is null;",
    );
    thread.set_time_limit(None);
    assert_eq!(show(&mut thread, script, "Make", None), "False");
    thread.collect(claret_vm::gc::Collection::Full);
    thread.wait_for_finalizers().unwrap();
    assert_eq!(reports.try_recv().unwrap(), Stop::Time.to_string());
}

#[test]
fn recursion_is_stopped_on_a_small_stack() {
    let script = "
        static object Down(object _) => (Down(_), Down(_));
        static bool Again() { Filters(null); return true; }
        static object Filters(object _) { try { throw new Exception(); } catch when (Again()) { } return null; }
        static object Works(object _) => 7;";
    let small = std::thread::Builder::new().stack_size(256 << 10);
    let outcomes = small.spawn(|| run_each(&Machine::new(|_| {}), script, &["Down", "Filters", "Works"]));
    assert_eq!(outcomes.unwrap().join().unwrap(), ["Stack", "Stack", "7"]);
}

#[test]
fn generics_cannot_grow_without_end() {
    let script = "
        class Pair<A, B> { }
        static object Deeper<T>() => Deeper<List<T>>();
        static object Wider<T>() => Wider<Pair<T, T>>();
        static object Deep(object _) => Deeper<int>();
        static object Wide(object _) => Wider<int>();";
    assert_eq!(run_each(&Machine::new(|_| {}), script, &["Deep", "Wide"]), ["TypeLoadException"; 2]);
}

#[test]
fn the_machine_works_after_the_memory_limit() {
    let script = "
        static object Hoard(object _) { object[] all = null; while (true) all = [all, new byte[4000]]; }
        static object Huge(object _) => new long[1 << 28];
        static object Handles(object _) { while (true) System.Runtime.InteropServices.GCHandle.Alloc(null); }
        static object Works(object _) => new string('x', 3) + new byte[1 << 20].Length;";
    let machine = Machine::new(|config| config.heap.limit = Some(16 << 20));
    let outcomes = run_each(&machine, script, &["Hoard", "Works", "Huge", "Works", "Handles"]);
    assert_eq!(outcomes, ["Memory", "xxx1048576", "Memory", "xxx1048576", "Memory"]);
}

#[test]
fn an_interrupt_stops_only_the_call_in_progress() {
    let machine = Machine::new(|_| {});
    let mut thread = machine.enter().unwrap();
    let script = load(&thread, "static object Spin(object _) { while (true) { } } static object Works(object _) => 7;");
    let (done, is_done) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let machine = &machine;
        scope.spawn(move || {
            while is_done.recv_timeout(Duration::from_millis(5)) == Err(mpsc::RecvTimeoutError::Timeout) {
                machine.interrupt(Stop::Interrupted);
            }
        });
        assert_eq!(show(&mut thread, script, "Spin", None), "Interrupted");
        drop(done);
    });
    machine.interrupt(Stop::Interrupted);
    assert_eq!(show(&mut thread, script, "Works", None), "7");
}

#[test]
fn shutting_down_ends_a_scripts_threads() {
    let script = "
        static object Start(object _)
        {
            new Thread(() => { while (true) { } }).Start();
            new Thread(() => Thread.Sleep(-1)).Start();
            return null;
        }";
    let machine = Machine::new(|_| {});
    assert_eq!(run_each(&machine, script, &["Start"]), ["null"]);
    machine.shut_down();
    assert_eq!(machine.enter().err(), Some(EnterError::ShutDown));
    let refused = run_each(&Machine::new(|config| config.grants.clear()), script, &["Start"]);
    assert_eq!(refused, ["UnauthorizedAccessException"]);
}

#[test]
fn a_thread_enters_once() {
    let machine = Machine::new(|_| {});
    let thread = machine.enter().unwrap();
    assert_eq!(machine.enter().err(), Some(EnterError::AlreadyInside));
    assert!(thread.is_alone());
}
