//! Replacing and dropping scripts.

use std::sync::LazyLock;

use claret::RuntimeBuilder;
use claret::prelude::*;

use crate::{Drops, Token, assert_fails_with, call, in_each_mode};

const FIRST: &str = r#"
    enum Mood { Calm, Wild }
    struct Spot { public int X; public Wolf Owner; }
    class Wolf : IComparable { public string Name; public int Hunger; public long Age; public Wolf Mate;
    public Mood Mood;
        public int CompareTo(object o) => 1; }
    class Gone { }
    static class T {
        public static int Turn; static readonly int Speed = 1; static string retyped = "x";
        static Action tick = () => { };
        static readonly List<Wolf> pack = new(); static Dictionary<Wolf, (int, Spot?)> dens = new();
        static List<IComparable> shared = new(); static Spot[,] grid = new Spot[2, 3]; static object stray = new Gone();
        public static object Play() {
            var (a, b) = (new Wolf { Name = "a", Age = 3, Mood = Mood.Wild }, new Wolf { Name = "b" });
            (a.Mate, b.Mate, Turn) = (b, a, 7); pack.Add(a); shared.Add(b);
            dens[a] = (5, new Spot { X = 6, Owner = b }); grid[1, 2].Owner = a; return b; }
        public static int Version() => 1; }"#;

const SECOND: &str = r#"
    enum Mood { Calm, Wild, Sly }
    struct Spot { public double Y; public Wolf Owner; public int X; }
    class Wolf : IComparable { public Mood Mood; public bool Fed; public Wolf Mate; public long Age; public string Name;
        public int CompareTo(object o) => 2; }
    static class T {
        static int retyped = 9; public static int Turn; static readonly int Speed = 2;
        static readonly List<Wolf> pack = new(); static Dictionary<Wolf, (int, Spot?)> dens = new();
        static List<IComparable> shared = new(); static Spot[,] grid;
        public static string Show(object held) { var a = pack[0]; var (n, spot) = dens[a];
            return $"{Turn} {Speed} {retyped} {a.Name}{a.Age}{a.Mood} {a.Mate.Mate == a} "
                + $"{n}{spot.Value.X}{spot.Value.Owner.Name} "
                + $"{shared[0].CompareTo(null)} {grid[1, 2].Owner == a} {held == a.Mate}"; } }"#;

#[test]
fn state_is_carried_by_name_across_the_object_graph() {
    in_each_mode(|builder| {
        builder.build()?.enter(|cx| {
            let mut script = cx.compile(FIRST)?;
            let (mut held, old) = (call::<Global>(cx, &script, "Play")?, script.function::<(), i32>(cx, "T.Version")?);
            assert_fails_with(script.reload(cx, "class {", [&mut held]), "error");
            assert_eq!(call::<i32>(cx, &script, "Version")?, 1);

            let dropped = script.reload(cx, SECOND, [&mut held])?;
            assert_eq!(
                dropped,
                ["field Wolf.Hunger", "static field T.retyped", "static field T.stray", "static field T.tick"]
            );
            cx.collect_garbage()?;
            let shown = script.function::<(Object,), String>(cx, "T.Show")?.call(cx, (&held,))?;
            assert_eq!((shown.as_str(), old.call(cx, ())?), ("7 2 9 a3Wild True 56b 2 True True", 1));
            Ok(())
        })
    });
}

extern_class!(Plugin = "Plugin");

#[test]
fn an_object_outlives_its_script_and_the_name_does_not() {
    let source = "class Plugin { public override string ToString() => \"alive\"; } static class T {
        public static Plugin New() => new(); }";
    in_each_mode(|builder| {
        builder.build()?.enter(|cx| {
            let script = cx.compile(source)?;
            let plugin = call::<Plugin>(cx, &script, "New")?;
            drop(script);
            assert_fails_with(cx.class_of::<Plugin>(), "has been dropped");
            (0..300).try_for_each(|_| cx.compile("class Filler { }").map(drop))?;
            cx.collect_garbage()?;
            assert_eq!(plugin.call_method::<(), String>(cx, "ToString", ())?, "alive");
            Ok(())
        })
    });
}

#[test]
fn many_reloads_fit_in_a_small_heap() -> Result<()> {
    let version = |number| {
        format!(
            "class Plugin {{ public int N; }} static class T {{ static Plugin p = new();
        static byte[] ballast = new byte[20_000]; public static Plugin Next() {{ p.N += {number} / {number}; return p;
        }} }}"
        )
    };
    Runtime::builder().max_heap(8 << 20).build()?.enter(|cx| {
        let mut script = cx.compile(version(1))?;
        for number in 1..=1_000 {
            script.reload(cx, version(number), [])?;
            assert_eq!(cx.scope(|cx| call::<Plugin>(cx, &script, "Next")?.get_member::<i32>(cx, "N"))?, number);
        }
        Ok(())
    })
}

/// Plays each version in turn, and checks what it logs and what its reload reports.
fn assert_versions(configure: impl Fn(RuntimeBuilder) -> RuntimeBuilder, versions: &[(&str, &[&str], &str)]) {
    const LOG: &str = r#"static partial class T { public static string Log = "";
        public static string Run() { Log = ""; Play(); return Log; } }"#;
    in_each_mode(|builder| {
        configure(builder).build()?.enter(|cx| {
            let mut script = cx.compile("")?;
            for (source, dropped, log) in versions {
                assert_eq!(script.reload(cx, format!("{source} {LOG}"), [])?, *dropped, "{source}");
                cx.collect_garbage()?;
                assert_eq!(call::<String>(cx, &script, "Run")?, *log, "{source}");
            }
            Ok(())
        })
    });
}

#[test]
fn subscriptions_run_the_new_code_and_can_still_be_removed() {
    let first = r#"
        class Wolf { public int Hits; public event Action<Wolf> Bitten; public void Bite() => Bitten?.Invoke(this);
            public virtual void On(int by) => T.Log += $"w{Hits += by}"; }
        struct Tag { public int N; public void On(int by) => T.Log += $"t{N}"; }
        static partial class T {
            static event Action<int> Hit = delegate { Log += "i"; }; static Wolf wolf; static Action state = Idle;
            static void Idle() => Log += "idle"; static void Hunt() => Log += "hunt";
            static void Note<X>(X it) => Log += typeof(X).Name;
            static void Play() {
                if (wolf == null) { wolf = new(); Hit += wolf.On; Hit += new Tag { N = 5 }.On; Hit += Note;
                    wolf.Bitten += Note; state = Hunt; }
                Hit(1); wolf.Bite(); new Action(state)(); /* more */ } }"#;
    let second = first.replace("$\"w", "$\"W").replace("$\"t", "$\"T").replace("\"i\"", "\"I\"").replace("hunt", "run");
    let third = second.replace("/* more */", "Hit -= wolf.On; Hit -= Note; Hit(1);");
    let versions: [(_, &[_], _); 3] = [
        (first, &[], "iw1t5Int32Wolfhunt"),
        (&second, &[], "IW2T5Int32Wolfrun"),
        (&third, &[], "IW3T5Int32WolfrunIT5"),
    ];
    assert_versions(|builder| builder, &versions);
}

#[test]
fn lambdas_keep_their_variables_when_they_are_edited_or_moved() {
    let version = |lambdas: &str| {
        format!(
            "static partial class T {{ static List<Action> all; static void Play() {{ if (all == null) Start();
                foreach (var it in all) it(); }}
            static void Start() {{ all = new(); int count = 0;
                foreach (var name in new[] {{ \"a\" }}) {{ {lambdas} }} }} }}"
        )
    };
    let [up, edited, shout] = ["name + ++count", "name + (count += 10)", "name.ToUpper() + count"]
        .map(|value| format!("all.Add(() => Log += {value});"));
    let lost = ["delegates to a lambda in T.Start"];
    let versions: [(_, &[_], _); 4] = [
        (&*version(&format!("{up} {shout}")), &[], "a1A1"),
        (&version(&format!("{shout} {edited}")), &[], "a11A11"),
        (&version(&format!("{up} {shout} {edited}")), &[], "a21A21"),
        // The edited one has no counterpart now, so it goes on with the old statics.
        (&version(&format!("{up} {shout}")), &lost, "A21"),
    ];
    assert_versions(|builder| builder, &versions);
}

#[test]
fn a_subscription_whose_method_has_gone_is_reported() {
    let version = |handlers: &str, start: &str| {
        format!(
            "static partial class T {{ static event Action Tick; static bool started; {handlers}
            static void Play() {{ if (!started) {{ started = true; {start} }} Tick?.Invoke(); }} }}"
        )
    };
    let both = version("static void A() => Log += 'a'; static void B() => Log += 'b';", "Tick += A; Tick += B;");
    let one = version("static void B() => Log += 'B'; static void C() => Log += 'c'; static T() => Tick += C;", "");
    assert_versions(|builder| builder, &[(&both, &[], "ab"), (&one, &["delegates to T.A"], "Bc"), (&one, &[], "Bc")]);
}

#[test]
fn generic_statics_and_exceptions_are_carried() {
    let source = r#"
        class Lost(int code) : Exception("lost") { public int Code { get; } = code; }
        static class Bus<X> { public static int Count; }
        static partial class T { static Lost last;
            static void Play() { last ??= new(7);
                Log = $"{++Bus<Lost>.Count}{Bus<int>.Count += 2}{last.Message}{last.Code}"; } }"#;
    assert_versions(|builder| builder, &[(source, &[], "12lost7"), (source, &[], "24lost7")]);
}

#[managed(open)]
pub struct Voice {
    secret: i32,
    #[native]
    said: Vec<i32>,
    #[native]
    _token: Option<Token>,
}

static VOICES: LazyLock<Drops> = LazyLock::new(Drops::default);

#[managed]
impl Voice {
    #[constructor]
    pub fn new(is_counted: bool) -> Self {
        Self { secret: 7, said: Vec::new(), _token: is_counted.then(|| VOICES.token()) }
    }

    pub fn say(&mut self) -> String {
        self.said.push(self.secret);
        format!("{:?}", self.said)
    }
}

#[test]
fn native_state_goes_with_its_object_and_is_dropped_once() -> Result<()> {
    let source = "class Singer() : Voice(true) { } static class T { static Singer singer;
        public static string Sing() => (singer ??= new()).Say(); public static void Leave() => singer = null; }";
    let runtime = Runtime::builder().register::<Voice>().max_heap(8 << 20).build()?;
    runtime.enter(|cx| {
        let mut script = cx.compile(source)?;
        for count in 1..=60 {
            assert_eq!(call::<String>(cx, &script, "Sing")?.matches('7').count(), count);
            assert!(script.reload(cx, source, [])?.is_empty());
            cx.collect_garbage()?;
        }
        Ok(assert_eq!(VOICES.count(), 0))
    })?;
    drop(runtime);
    Ok(assert_eq!(VOICES.count(), 1))
}

#[test]
fn a_scripts_field_cannot_become_one_of_the_hosts_or_the_librarys() {
    let version = |singer: &str, bag: &str| {
        format!(
            "class Singer() : Voice(false) {{ {singer} }} class Bag {bag}
            static partial class T {{ static Singer singer; static object bag;
                static void Play() => Log = (singer ??= new()).Say() + ((bag ??= new Bag()) is Bag); }}"
        )
    };
    let (first, second) = (version("public int secret = 9;", "{ }"), version("", ": List<int> { }"));
    let dropped = ["field Singer.secret", "objects of Bag"];
    assert_versions(RuntimeBuilder::register::<Voice>, &[(&first, &[], "[7]True"), (&second, &dropped, "[7, 7]False")]);
}

#[test]
fn a_typed_handle_follows_its_object_only_while_that_has_its_type() -> Result<()> {
    #[managed]
    pub trait Counter {
        fn next(&self, cx: &mut Context) -> Result<i32>;
    }
    let version = |base: &str, step: i32| format!("class C {base} {{ int n; public int Next() => n += {step}; }}");
    Runtime::builder().register::<dyn Counter>().build()?.enter(|cx| {
        let mut script = cx.compile(version(": Counter", 1))?;
        let mut counter = script.class(cx, "C")?.constructor::<(), Global<dyn Counter>>(cx)?.call(cx, ())?;
        assert_eq!(counter.next(cx)?, 1);
        assert_eq!(script.reload_with(cx, version(": Counter", 10), [&mut counter])?, [""; 0]);
        assert_eq!(counter.next(cx)?, 11);
        assert_eq!(script.reload_with(cx, version("", 100), [&mut counter])?, ["the host's handle to a C"]);
        assert_eq!(counter.next(cx)?, 21);
        Ok(())
    })
}
