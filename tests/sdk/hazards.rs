//! The ways in which other embedded runtimes have failed their users, at handles, calls and finalizers.

use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use claret::prelude::*;
use claret::{Panic, RuntimeBuilder};

use crate::{Drops, Token, assert_fails_with, call, in_each_mode, thrown, with_script};

#[managed(disposable)]
pub struct Thing {
    pub next: Ref<Thing>,
    pub callback: Ref<Func<()>>,
    #[native]
    total: i32,
    #[native]
    _token: Token,
}

#[managed]
impl Thing {
    pub fn add(&mut self, amount: i32) -> i32 {
        self.total += amount;
        self.total
    }

    pub fn during(&mut self, cx: &mut Context, action: Local<Func<()>>) -> Result<()> {
        action.call(cx, ())
    }

    pub fn absorb(&mut self, other: &Thing) {
        self.total += other.total;
    }

    pub fn equals(&self, other: &Thing) -> bool {
        self.total == other.total
    }
}

fn thing(drops: &Drops) -> Thing {
    Thing { next: Ref::NULL, callback: Ref::NULL, total: 0, _token: drops.token() }
}

/// Gives scripts `Host.Make()`.
fn making_things(builder: RuntimeBuilder, drops: &Drops) -> RuntimeBuilder {
    let drops = drops.clone();
    builder.function("Make", move || thing(&drops))
}

/// Collects until an object that had a finalizer has gone too.
fn collect_fully(cx: &mut Context) -> Result<()> {
    cx.collect_garbage().and_then(|()| cx.collect_garbage())
}

#[test]
fn null_is_an_exception_on_any_thread() {
    let source = "class T { int x; static T none; public static int Read() => none.x;
        public static string OnThread() { string seen = null;
            var t = new Thread(() => { try { Read(); } catch (Exception e) { seen = e.GetType().Name; } });
            t.Start(); t.Join(); return seen; } }";
    in_each_mode(|builder| {
        let runtime = builder.build()?;
        let script = runtime.compile(source)?;
        let read = || runtime.enter(|cx| call::<i32>(cx, &script, "Read"));
        assert_eq!(thrown(read()), "NullReferenceException");
        assert_eq!(thrown(thread::scope(|scope| scope.spawn(read).join().unwrap())), "NullReferenceException");
        assert_eq!(runtime.enter(|cx| call::<String>(cx, &script, "OnThread"))?, "NullReferenceException");
        Ok(())
    });
}

#[test]
fn a_throw_or_a_panic_under_nested_calls_runs_each_cleanup_once() {
    let source = "static class T { public static int Finallies;
        public static void Outer(bool panic) { try { Host.Through(() => Inner(panic)); } finally { Finallies++; } }
        static void Inner(bool panic) { try { Host.Bottom(panic); } finally { Finallies++; } }
        public static int Count() => Finallies; }";
    in_each_mode(|builder| {
        let drops = Drops::default();
        let (middle, bottom) = (drops.clone(), drops.clone());
        let runtime = builder
            .function("Through", move |cx: &mut Context, action: Local<Func<()>>| {
                let _token = middle.token();
                action.call(cx, ())
            })
            .function("Bottom", move |panic: bool| -> Result<()> {
                let _token = bottom.token();
                assert!(!panic, "at the bottom");
                Err(Error::throw("System.FormatException", "at the bottom"))
            })
            .build()?;
        runtime.enter(|cx| {
            let script = cx.compile(source)?;
            let outer = script.function::<(bool,), ()>(cx, "T.Outer")?;
            assert_eq!(thrown(outer.call(cx, (false,))), "FormatException");
            assert_eq!((drops.count(), call::<i32>(cx, &script, "Count")?), (2, 2));
            let error = outer.call(cx, (true,)).unwrap_err();
            assert_eq!(error.downcast_ref::<Panic>().unwrap().message, "at the bottom");
            assert_eq!((drops.count(), call::<i32>(cx, &script, "Count")?), (4, 4));
            Ok(())
        })
    });
}

#[test]
fn a_handle_of_another_runtime_is_refused_everywhere() {
    let source = "class T { public Thing Slot; public int Id() => 1; public static void Take(Thing t) { }
        public static void Ask() => Host.Stray(); public static T New() => new T(); }";
    in_each_mode(|builder| {
        let home = Runtime::builder().register::<Thing>().build()?;
        let (stray, weak, function) = home.enter(|cx| {
            let object = cx.alloc(thing(&Drops::default()))?;
            let function = cx.class("System.Math")?.function::<(i32,), i32>(cx, "Abs")?;
            Ok((object.to_global(cx), object.to_weak(cx), function))
        })?;
        let result = stray.clone();
        let other = builder.function("Stray", move || result.clone()).build()?;
        let script = other.compile(source)?;
        other.enter(|cx| {
            let (object, class) = (call::<Object>(cx, &script, "New")?, script.class(cx, "T")?);
            assert_fails_with(class.method::<(), i32>(cx, "Id")?.call(cx, &stray, ()), "another runtime");
            assert_fails_with(class.function::<(Thing,), ()>(cx, "Take")?.call(cx, (&stray,)), "another runtime");
            assert_fails_with(class.field::<Thing>(cx, "Slot")?.of(cx, object)?.set(cx, &stray), "another runtime");
            assert_fails_with(call::<()>(cx, &script, "Ask"), "another runtime");
            assert_fails_with(weak.upgrade(cx), "another runtime");
            assert_fails_with(function.call(cx, (-1,)), "another runtime");
            // A `Local` cannot meet another runtime's context, as there is only one at a time.
            assert_fails_with(home.enter(|_| Ok(())), "inside a runtime already");
            Ok(())
        })?;
        assert_fails_with(home.enter(|cx| script.class(cx, "T")), "another runtime");
        Ok(())
    });
}

#[test]
fn runtimes_and_handles_are_dropped_in_any_order_on_any_thread() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..20 {
        let (drops, mut owned) = (Drops::default(), Vec::<Box<dyn Send>>::new());
        for stress in [0, 0, 1] {
            let runtime = Runtime::builder().register::<Thing>().gc_stress(stress).build().unwrap();
            let handles = runtime.enter(|cx| {
                let (object, array) = (cx.alloc(thing(&drops))?, cx.zeroed_array::<u8>(8)?);
                Ok((object.to_global(cx), object.to_weak(cx), array.pin(cx), object.class(cx)))
            });
            let (global, weak, pinned, class) = handles.unwrap();
            owned.extend([
                Box::new(global.clone()) as Box<dyn Send>,
                Box::new(global),
                Box::new(weak),
                Box::new(pinned),
            ]);
            owned.extend([Box::new(class) as Box<dyn Send>, Box::new(runtime.clone()), Box::new(runtime)]);
        }
        random.shuffle(&mut owned);
        for value in owned {
            if random.bool() { thread::spawn(|| drop(value)).join().unwrap() } else { drop(value) }
        }
        assert_eq!(drops.count(), 3);
    }
}

#[test]
fn a_second_borrow_throws_and_the_first_is_released() {
    let source = "static class T { static Thing t = Host.Make();
        public static void Reenter() => t.During(() => t.Add(1));
        public static void DisposeInside() => t.During(t.Dispose);
        public static void Twice() => t.Absorb(t);
        public static bool SharedTwice() => t.Equals(t);
        public static int Add() => t.Add(5); }";
    with_script(
        |builder| making_things(builder, &Drops::default()),
        source,
        |cx, script| {
            for name in ["Reenter", "DisposeInside", "Twice"] {
                assert_eq!(thrown(call::<()>(cx, script, name)), "InvalidOperationException");
            }
            assert!(call::<bool>(cx, script, "SharedTwice")?);
            assert_eq!(call::<i32>(cx, script, "Add")?, 5);
            Ok(())
        },
    );
}

#[test]
fn overlapping_slices_are_refused() {
    let source = "static class T { static float[] a = { 1, 2, 3, 4 };
        public static void Same() => Host.Copy(a, a);
        public static void Overlapping() => Host.Copy(a.AsSpan(0, 2), a.AsSpan(1, 2));
        public static float[] Apart() { Host.Copy(a.AsSpan(0, 2), a.AsSpan(2, 2)); return a; } }";
    let copy = |to: &mut [f32], from: &[f32]| to.copy_from_slice(from);
    with_script(
        |builder| builder.function("Copy", copy),
        source,
        |cx, script| {
            assert_eq!(thrown(call::<()>(cx, script, "Same")), "InvalidOperationException");
            assert_eq!(thrown(call::<()>(cx, script, "Overlapping")), "InvalidOperationException");
            assert_eq!(call::<Vec<f32>>(cx, script, "Apart")?, [3.0, 4.0, 3.0, 4.0]);
            Ok(())
        },
    );
}

#[test]
fn a_resurrected_object_keeps_its_native_value() {
    let source = "class T { Thing held = Host.Make(); static Thing risen; ~T() { held.Add(1); risen = held; }
        public static void Make() { new T(); }
        public static int Use() => risen.Add(1);
        public static void Forget() => risen = null; }";
    in_each_mode(|builder| {
        let drops = Drops::default();
        let runtime = making_things(builder, &drops).build()?;
        runtime.enter(|cx| {
            let script = cx.compile(source)?;
            call::<()>(cx, &script, "Make")?;
            collect_fully(cx)?;
            assert_eq!((call::<i32>(cx, &script, "Use")?, drops.count()), (2, 0));
            call::<()>(cx, &script, "Forget")?;
            collect_fully(cx)
        })?;
        assert_eq!(drops.count(), 1);
        drop(runtime);
        assert_eq!(drops.count(), 1);
        Ok(())
    });
}

#[managed(open)]
pub struct Fragile {
    #[native]
    parts: Vec<String>,
}

#[managed]
impl Fragile {
    #[constructor]
    fn new(failure: i32) -> Result<Self, String> {
        assert!(failure != 2, "half built");
        if failure == 1 { Err("refused".into()) } else { Ok(Self { parts: vec!["part".into()] }) }
    }

    pub fn parts(&self) -> i32 {
        self.parts.len() as i32
    }
}

#[test]
fn an_object_whose_constructor_failed_has_nothing_to_drop() {
    let source = "class T(int failure) : Fragile(failure) { static List<string> seen = new();
        ~T() { try { seen.Add(Parts().ToString()); } catch (ObjectDisposedException) { seen.Add(\"empty\"); } }
        public static void Make() { for (int i = 0; i < 3; i++) try { new T(i); } catch (Claret.HostException) { } }
        public static string Seen() { seen.Sort(StringComparer.Ordinal); return string.Join(\" \", seen); } }";
    with_script(
        |builder| builder.register::<Fragile>(),
        source,
        |cx, script| {
            call::<()>(cx, script, "Make")?;
            collect_fully(cx)?;
            assert_eq!(call::<String>(cx, script, "Seen")?, "1 empty empty");
            Ok(())
        },
    );
}

#[managed]
pub struct Bomb {
    #[native]
    _handle: Option<Global>,
}

#[managed]
impl Bomb {
    #[finalizer]
    fn finalize(&self) -> Result<(), &'static str> {
        Err("from a Rust finalizer")
    }
}

impl Drop for Bomb {
    fn drop(&mut self) {
        panic!("from a drop");
    }
}

#[test]
fn the_host_is_told_when_a_finalizer_or_a_drop_fails() {
    let source =
        "class T { ~T() => throw new Exception(\"from a C# finalizer\"); public static void Make() { new T(); } }";
    in_each_mode(|builder| {
        let (sender, errors) = mpsc::channel();
        let runtime =
            builder.register::<Bomb>().on_error(move |error| sender.send(error.to_string()).unwrap()).build()?;
        runtime.enter(|cx| {
            let script = cx.compile(source)?;
            call::<()>(cx, &script, "Make")?;
            cx.scope(|cx| {
                let handle = cx.string("held")?.as_object().to_global(cx);
                cx.alloc(Bomb { _handle: Some(handle) }).map(drop)
            })?;
            collect_fully(cx)
        })?;
        let errors: Vec<_> = errors.try_iter().collect();
        for cause in ["from a C# finalizer", "from a Rust finalizer", "from a drop"] {
            assert_eq!(errors.iter().filter(|error| error.contains(cause)).count(), 1, "{errors:?}");
        }
        Ok(())
    });
}

#[test]
fn a_drop_can_release_the_last_owner_of_its_runtime() {
    in_each_mode(|builder| {
        let runtime = builder.build()?;
        let (owner, (go, wait), (sender, shut_down)) = (runtime.clone(), mpsc::channel(), mpsc::channel());
        let survivor = runtime.enter(|cx| {
            let survivor = cx.string("survivor")?;
            survivor.on_collected(cx, move || sender.send(()).unwrap());
            cx.scope(|cx| cx.string("doomed").map(|it| it.on_collected(cx, move || drop((wait.recv(), owner)))))?;
            cx.collect_for(Duration::from_secs(5));
            Ok(survivor.to_global(cx))
        })?;
        drop(runtime);
        go.send(()).unwrap();
        shut_down.recv_timeout(Duration::from_secs(60)).unwrap();
        drop(survivor);
        Ok(())
    });
}

#[test]
fn a_cycle_through_a_delegate_is_collected() {
    let source = "static class T { public static void Make() { var t = Host.Make(); t.Next = t;
        t.Callback = () => t.Add(1); } }";
    in_each_mode(|builder| {
        let drops = Drops::default();
        making_things(builder, &drops).build()?.enter(|cx| {
            let script = cx.compile(source)?;
            call::<()>(cx, &script, "Make")?;
            cx.collect_garbage()?;
            assert_eq!(drops.count(), 1);
            Ok(())
        })?;
        assert_eq!(drops.count(), 1);
        Ok(())
    });
}

#[test]
fn a_lent_value_is_out_of_reach_once_its_call_returns() {
    let source = "static class T { static Thing kept; static TaskCompletionSource gate = new(); static Task waiting;
        public static void Keep(Thing t) { t.Add(1); kept = t; waiting = Later(t); }
        static async Task Later(Thing t) { t.Add(1); await gate.Task; t.Add(1); }
        public static void Use() => kept.Add(1);
        public static void Resume() { gate.SetResult(); waiting.GetAwaiter().GetResult(); } }";
    with_script(
        |builder| builder.register::<Thing>(),
        source,
        |cx, script| {
            let drops = Drops::default();
            let mut world = thing(&drops);
            script.function::<(Thing,), ()>(cx, "T.Keep")?.call(cx, (&mut world,))?;
            assert_eq!(thrown(call::<()>(cx, script, "Use")), "ObjectDisposedException");
            assert_eq!(thrown(call::<()>(cx, script, "Resume")), "ObjectDisposedException");
            cx.collect_garbage()?;
            assert_eq!((world.total, drops.count()), (2, 0));
            Ok(())
        },
    );
}

#[test]
fn an_error_is_whole_after_its_scope_and_a_collection() {
    let source = "class Coded(int code) : Exception(\"outer\", new Exception(\"inner\")) { public int Code = code; }
        static class T { public static void Fail() => throw new Coded(7); }";
    in_each_mode(|builder| {
        let runtime = builder.build()?;
        let script = runtime.compile(source)?;
        let error = runtime.enter(|cx| cx.scope(|cx| call::<()>(cx, &script, "Fail"))).unwrap_err();
        let exception = error.exception().unwrap();
        let code = runtime.enter(|cx| {
            cx.collect_garbage()?;
            exception.object().unwrap().to_local(cx)?.get_member::<i32>(cx, "Code")
        })?;
        drop(runtime);
        assert_eq!((code, exception.message(), exception.inner().unwrap().message()), (7, "outer", "inner"));
        assert_eq!(exception.trace()[0].location, Some(("script.cs".into(), 2)));
        Ok(())
    });
}

#[managed(open)]
pub struct Mover {
    pub serial: i64,
    #[native]
    name: String,
}

#[managed]
impl Mover {
    #[constructor]
    fn new(cx: &mut Context, name: Local<String>) -> Result<Self> {
        cx.collect_garbage()?;
        Ok(Self { serial: 41, name: name.to_string() })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn double(cx: &mut Context, numbers: &mut [i32], count: &mut i32) -> Result<()> {
        for number in numbers {
            cx.collect_garbage()?;
            (*number, *count) = (2 * *number, *count + 1);
        }
        Ok(())
    }
}

#[test]
fn objects_may_move_during_a_constructor_and_under_a_span() {
    let source = "class T() : Mover(new string('m', 3)) { int count;
        public static string Run() { var t = new T(); var a = new[] { 1, 2, 3 };
            Double(a.AsSpan(1), ref t.count);
            foreach (ref int n in a.AsSpan()) { GC.Collect(); n++; }
            return $\"{t.Name()} {t.Serial} {t.count} {a[0]} {a[1]} {a[2]}\"; } }";
    with_script(
        |builder| builder.register::<Mover>(),
        source,
        |cx, script| call::<String>(cx, script, "Run").map(|text| assert_eq!(text, "mmm 41 2 2 5 7")),
    );
}

#[managed(opaque)]
pub struct Blob {
    bytes: usize,
    _token: Token,
}

#[managed]
impl Blob {
    #[native_size]
    fn size(&self) -> usize {
        self.bytes
    }

    pub fn grow(&mut self) {
        self.bytes += 1 << 20;
    }
}

#[test]
fn reported_memory_brings_collections_on_and_counts_against_the_limit() {
    let source = "static class T { public static void Churn() { for (int i = 0; i < 500; i++) Host.Make(); }
        public static void Hoard() { var all = new List<Blob>(); while (true) all.Add(Host.Make()); }
        public static void Grow() { var blob = Host.Make(); while (true) blob.Grow(); } }";
    in_each_mode(|builder| {
        let drops = Drops::default();
        let tokens = drops.clone();
        builder
            .max_heap(64 << 20)
            .function("Make", move || Blob { bytes: 1 << 20, _token: tokens.token() })
            .build()?
            .enter(|cx| {
                let script = cx.compile(source)?;
                call::<()>(cx, &script, "Churn")?;
                assert!(drops.count() >= 500 - 64, "only {} were dropped", drops.count());
                assert_fails_with(call::<()>(cx, &script, "Hoard"), "memory limit");
                cx.collect_garbage()?;
                assert_fails_with(call::<()>(cx, &script, "Grow"), "memory limit");
                cx.collect_garbage()?;
                call::<()>(cx, &script, "Churn")
            })
    });
}

#[test]
fn a_callback_can_join_a_thread_that_collects() {
    in_each_mode(|builder| {
        let shared = Arc::new(OnceLock::<Mutex<Option<Runtime>>>::new());
        let own = shared.clone();
        let join = move |cx: &mut Context| {
            let runtime = own.get().unwrap().lock().unwrap().take().unwrap();
            cx.blocking(|| thread::spawn(move || runtime.enter(|cx| cx.collect_garbage())).join().unwrap())
        };
        let runtime = builder.function("Join", join).build()?;
        shared.get_or_init(|| Mutex::new(Some(runtime.clone())));
        let script = runtime
            .compile("var text = new string('x', 3); Host.Join(); return text.Length + GC.CollectionCount(2) * 10;")?;
        assert!(matches!(runtime.enter(|cx| script.run(cx, &[]))?, status if status > 10 && status % 10 == 3));
        Ok(())
    });
}

#[test]
fn a_long_loop_that_makes_handles_stays_flat() {
    let source = "static class T { public static byte[] New() => new byte[10_000];
        public static string Echo(string s) => s + s; }";
    with_script(
        |builder| builder.max_heap(16 << 20),
        source,
        |cx, script| {
            let new = script.function::<(), Array<u8>>(cx, "T.New")?;
            let (echo, text) = (script.function::<(String,), String>(cx, "T.Echo")?, "x".repeat(5_000));
            for _ in 0..2_000 {
                cx.scope(|cx| new.call(cx, ()).map(|array| drop(array.to_global(cx))))?;
                // What a call converts needs no scope.
                echo.call(cx, (&text,))?;
            }
            cx.collect_garbage()?;
            assert!(cx.heap_statistics().used_bytes < 2 << 20);
            Ok(())
        },
    );
}
