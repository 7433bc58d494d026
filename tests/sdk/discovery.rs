//! Finding a script's types and members by name.

use claret::AttributeValue;
use claret::prelude::*;

use crate::{assert_fails_with, thrown, with_script};

const SOURCE: &str = r#"namespace Mods;
    class SpawnAttribute(string kind, int[] levels) : Attribute { public float Chance; }
    abstract class Plugin : IDisposable { public int Level = 1; public virtual string Name => "plain";
    public void Dispose() { } }
    [Spawn("cave", [1, 2], Chance = 0.5f)]
    class Bats : Plugin { public static string Motto = "flap"; public override string Name => "bats";
    public int Count { get; set; }
        public string Describe(object prefix) => $"{prefix}{Count}"; public string Describe(string prefix) => "exact";
        public static T Last<T>(T[] items) => items[^1]; static void Hidden() { }
        public struct Wing { public int Span; public void Grow() => Span++; } }
    class Generic<T> { }"#;

extern_class!(Disposable = "System.IDisposable");

fn with_source(test: impl for<'s> Fn(&mut Context<'s>, &Script) -> Result<()>) {
    with_script(|builder| builder, SOURCE, test);
}

#[test]
fn classes_are_filtered_by_interface_and_attribute() {
    with_source(|cx, script| {
        let mut plugins = script.classes(cx)?;
        assert_eq!(plugins.len(), 4, "{plugins:?}");
        plugins.retain(|class| class.is_concrete() && class.is::<Disposable>(cx).unwrap());
        assert_eq!(plugins, [script.class(cx, "Mods.Bats")?]);

        let spawn = plugins[0].attribute(cx, "Spawn")?.unwrap();
        let levels = AttributeValue::Array(vec![AttributeValue::Integer(1), AttributeValue::Integer(2)]);
        assert_eq!(spawn.arguments, [AttributeValue::String("cave".into()), levels]);
        assert_eq!(spawn.named, [("Chance".into(), AttributeValue::Float(0.5))]);
        assert_eq!(plugins[0].attribute(cx, "pawn")?, None);
        Ok(())
    });
}

#[test]
fn members_are_found_as_csharp_would_find_them() {
    with_source(|cx, script| {
        let (base, class) = (script.class(cx, "Mods.Plugin")?, script.class(cx, "Mods.Bats")?);
        let bats = class.constructor::<(), Object>(cx)?.call(cx, ())?;
        bats.set_member(cx, "Count", 3)?;
        class.field::<i32>(cx, "Level")?.of(cx, bats)?.set(cx, 9)?;
        assert_eq!(base.getter::<String>(cx, "Name")?.call(cx, bats, ())?, "bats");
        assert_eq!(bats.get_member::<i32>(cx, "Level")?, 9);
        assert_eq!(bats.call_method::<(String,), String>(cx, "Describe", ("n",))?, "exact");
        assert_eq!(
            bats.call_method::<(Array<u8>,), Object>(cx, "Describe", (vec![1],))?.stringify(cx)?,
            "System.Byte[]3"
        );
        assert_eq!(class.static_field::<String>(cx, "Motto")?.get(cx)?, "flap");
        assert_eq!(class.function::<(Vec<i64>,), i64>(cx, "Last")?.call(cx, (vec![1, 2],))?, 2);

        let wing = script.class(cx, "Mods.Bats.Wing")?;
        assert_eq!(thrown(wing.method::<(), ()>(cx, "Grow")?.call(cx, bats, ())), "InvalidCastException");
        assert_eq!(thrown(base.method::<(), ()>(cx, "Dispose")?.call(cx, Null, ())), "NullReferenceException");
        Ok(())
    });
}

#[test]
fn a_failed_lookup_says_what_is_there() {
    with_source(|cx, script| {
        assert_fails_with(script.class(cx, "Bats"), "did you mean `Mods.Bats`?");
        assert_fails_with(script.function::<(), ()>(cx, "Main"), "`Class.Method`");
        assert_fails_with(script.function::<(), ()>(cx, "Mods.Bats.Hidden"), "use `#[unsafe_accessor]`");
        assert_fails_with(script.function::<(i32,), String>(cx, "Mods.Bats.describe"), "string Describe(object)");
        assert_fails_with(script.class(cx, "Mods.Plugin")?.constructor::<(), Object>(cx), "no instances of its own");
        assert_fails_with(cx.class("System.Runtime.Intrinsic"), "no script defines");
        assert_fails_with(script.run(cx, &[]), "neither top-level statements nor a `Main`");
        Ok(())
    });
}

const INSPECTED: &str = r#"class RangeAttribute(int most) : Attribute { }
    enum Mood { Calm, Wild }
    struct Spot { public int X; }
    class Body<T> { protected T load; }
    class Orc : Body<string> {
        const int Legs = 2; [Range(99)] int hp = 30; Spot spot; public Mood Mood { get; set; }
        public bool IsDead => hp <= 0;
        public Orc(string load) => this.load = load;
        long Hit(int by) => by < 0 ? throw new ArgumentException() : hp -= by; }"#;

#[test]
fn an_inspector_lists_reads_writes_and_calls_members() {
    with_script(
        |builder| builder,
        INSPECTED,
        |cx, script| {
            let class = script.class(cx, "Orc")?;
            let members = class.members(cx)?;
            let named = |name: &str| members.iter().find(|member| member.name() == name).unwrap();
            let mut names: Vec<_> = members.iter().map(|member| (member.name(), member.class().name())).collect();
            names.sort_unstable();
            let (int, text) = ("System.Int32", "System.String");
            let others = [("Hit", "System.Int64"), ("IsDead", "System.Boolean"), ("Legs", int), ("Mood", "Mood")];
            assert_eq!(
                names,
                [&[(".ctor", "Orc")][..], &others, &[("hp", int), ("load", text), ("spot", "Spot")]].concat()
            );
            assert_eq!(named("hp").attributes(cx)?[0].arguments, [AttributeValue::Integer(99)]);
            assert_eq!(named("Hit").parameters(), [("by".to_owned(), cx.class_of::<i32>()?)]);
            assert_eq!(class.base(cx)?.unwrap().type_arguments(cx)?, [cx.class_of::<String>()?]);
            assert!(named("Mood").can_set() && !named("IsDead").can_set() && !named("Legs").can_set());

            let orc = named(".ctor").invoke(cx, Null, vec!["axe"])?.unwrap();
            named("hp").set(cx, orc, 12)?;
            assert_eq!(named("Hit").invoke(cx, orc, vec![5])?.unwrap().unbox::<i64>(cx)?, Some(7));
            let wild = named("Mood").class().members(cx)?[1].get(cx, Null)?;
            named("Mood").set(cx, orc, wild)?;
            let spot = named("spot").get(cx, orc)?.unwrap();
            spot.class(cx).members(cx)?[0].set(cx, spot, 4)?;
            named("spot").set(cx, orc, spot)?;
            assert_eq!(named("spot").get(cx, orc)?.unwrap().get_member::<i32>(cx, "X")?, 4);
            for (name, expected) in [("load", "axe"), ("Mood", "Wild"), ("Legs", "2"), ("IsDead", "False")] {
                assert_eq!(named(name).get(cx, orc)?.unwrap().stringify(cx)?, expected);
            }

            assert_eq!(thrown(named("hp").set(cx, orc, "many")), "ArgumentException");
            assert_eq!(thrown(named("Legs").set(cx, Null, 3)), "FieldAccessException");
            assert_eq!(thrown(named("Hit").invoke(cx, orc, vec![-1])), "TargetInvocationException");
            assert_fails_with(named("IsDead").set(cx, orc, true), "`Orc.IsDead` cannot be written");
            assert!(cx.class_of::<claret::List<i32>>()?.members(cx)?.iter().all(claret::Member::is_public));
            Ok(())
        },
    );
}
