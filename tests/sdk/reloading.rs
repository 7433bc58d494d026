//! Replacing and dropping scripts.

use claret::prelude::*;

use crate::{assert_fails_with, call, in_each_mode};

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
        public static object Play() { var (a, b) = (new Wolf { Name = "a", Age = 3, Mood = Mood.Wild }, new Wolf { Name = "b" });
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
            return $"{Turn} {Speed} {retyped} {a.Name}{a.Age}{a.Mood} {a.Mate.Mate == a} {n}{spot.Value.X}{spot.Value.Owner.Name} "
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
