//! `#[unsafe_accessor]` in Rust, and what `[UnsafeAccessor]` in C# must refuse.

use claret::prelude::*;
use claret::{FromManaged, Grant, ManagedType};

use crate::{assert_fails_with, call, thrown, with_script};

const SOURCE: &str = r#"
    class Base { int inherited; }
    class Safe : Base {
        static long opened = Start(); static readonly string Maker = "Acme";
        readonly string code; Safe next; int Dial { get; set; }
        Safe(string code) => this.code = code;
        static long Start() => 5;
        string Hint(int letters) => code[..letters];
        string Hint(string prefix) => prefix + code.Length;
        protected virtual int Rank() => 1;
        class Better() : Safe("") { protected override int Rank() => 2; }
        static Safe Upgraded() => new Better();
    }
    struct Meter { int ticks; Meter(int start) => ticks = start; void Tick() => ticks++;
    static int Read(Meter m) => m.ticks; }
    class Crate<T> { T item; Crate(T item) => this.item = item; U Pair<U>(U other) => other; }
    class Picky<T> where T : struct { static int count; }"#;

extern_class!(Safe = "Safe");
extern_class!(Meter = "Meter");
extern_class!(Crate<T> = "Crate");
extern_class!(Picky<T> = "Picky");

#[unsafe_accessor(constructor)]
fn new_safe<'s>(cx: &mut Context<'s>, code: &str) -> Result<Local<'s, Safe>>;
#[unsafe_accessor(field)]
fn code<'s>(cx: &mut Context<'s>, safe: Local<'s, Safe>) -> Result<Field<'s, String>>;
#[unsafe_accessor(field)]
fn next<'s>(cx: &mut Context<'s>, safe: Local<'s, Safe>) -> Result<Field<'s, Option<Safe>>>;
#[unsafe_accessor(field, name = "<Dial>k__BackingField")]
fn dial<'s>(cx: &mut Context<'s>, safe: Local<'s, Safe>) -> Result<Field<'s, i32>>;
#[unsafe_accessor(method, name = "set_Dial")]
fn set_dial(cx: &mut Context, safe: Local<Safe>, value: i32) -> Result<()>;
#[unsafe_accessor(method, name = "Hint")]
fn hint_letters(cx: &mut Context, safe: Local<Safe>, letters: i32) -> Result<String>;
#[unsafe_accessor(method, name = "Hint")]
fn hint_length(cx: &mut Context, safe: Local<Safe>, prefix: &str) -> Result<String>;
#[unsafe_accessor(method, name = "Rank")]
fn rank(cx: &mut Context, safe: Local<Safe>) -> Result<i32>;
#[unsafe_accessor(static_method, class = Safe, name = "Upgraded")]
fn upgraded<'s>(cx: &mut Context<'s>) -> Result<Local<'s, Safe>>;
#[unsafe_accessor(static_field, class = Safe)]
fn opened<'s>(cx: &mut Context<'s>) -> Result<Field<'s, i64>>;

fn with_source(test: impl for<'s> Fn(&mut Context<'s>) -> Result<()>) {
    with_script(|builder| builder, SOURCE, |cx, _| test(cx));
}

#[test]
fn every_kind_works_on_a_class() {
    with_source(|cx| {
        let safe = new_safe(cx, "swordfish")?;
        assert_eq!([hint_letters(cx, safe, 5)?, hint_length(cx, safe, "n=")?], ["sword", "n=9"]);
        set_dial(cx, safe, 12)?;
        let (better, link) = (upgraded(cx)?, next(cx, safe)?);
        link.set(cx, Some(better))?;
        code(cx, safe)?.set(cx, "marlin")?;
        cx.collect_garbage()?;
        assert_eq!(
            (dial(cx, safe)?.get(cx)?, code(cx, safe)?.get(cx)?, link.get(cx)?),
            (12, "marlin".into(), Some(better))
        );
        assert_eq!((rank(cx, safe)?, rank(cx, better)?, opened(cx)?.get(cx)?), (1, 2, 5));
        Ok(())
    });
}

#[unsafe_accessor(constructor)]
fn new_meter<'s>(cx: &mut Context<'s>, start: i32) -> Result<Local<'s, Meter>>;
#[unsafe_accessor(method, name = "Tick")]
fn tick(cx: &mut Context, meter: Local<Meter>) -> Result<()>;
#[unsafe_accessor(field)]
fn ticks<'s>(cx: &mut Context<'s>, meter: Local<'s, Meter>) -> Result<Field<'s, i32>>;
#[unsafe_accessor(static_method, class = Meter, name = "Read")]
fn read(cx: &mut Context, meter: Local<Meter>) -> Result<i32>;

#[test]
fn a_struct_is_reached_through_its_box() {
    with_source(|cx| {
        let meter = new_meter(cx, 40)?;
        tick(cx, meter)?;
        assert_eq!(ticks(cx, meter)?.get(cx)?, 41);
        ticks(cx, meter)?.set(cx, 7)?;
        assert_eq!(read(cx, meter)?, 7);
        assert_fails_with(cx.zeroed_array::<Meter>(1), "is a struct");
        Ok(())
    });
}

#[unsafe_accessor(constructor)]
fn new_crate<'s>(cx: &mut Context<'s>, item: &str) -> Result<Local<'s, Crate<String>>>;
#[unsafe_accessor(field)]
fn item<'s, T: ManagedType + FromManaged>(cx: &mut Context<'s>, of: Local<'s, Crate<T>>) -> Result<Field<'s, T>>;
#[unsafe_accessor(method, name = "Pair")]
fn pair(cx: &mut Context, of: Local<Crate<String>>, other: f64) -> Result<f64>;
#[unsafe_accessor(static_field, class = Picky<String>)]
fn count<'s>(cx: &mut Context<'s>) -> Result<Field<'s, i32>>;

#[test]
fn generic_types_and_methods_are_instantiated() {
    with_source(|cx| {
        let pears = new_crate(cx, "pears")?;
        assert_eq!((item(cx, pears)?.get(cx)?, pair(cx, pears, 1.5)?), ("pears".into(), 1.5));
        assert_fails_with(count(cx), "constraints of `Picky`");
        Ok(())
    });
}

extern_class!(Builder = "System.Text.StringBuilder");

#[unsafe_accessor(field)]
fn inherited<'s>(cx: &mut Context<'s>, safe: Local<'s, Safe>) -> Result<Field<'s, i32>>;
#[unsafe_accessor(field, name = "code")]
fn code_as_object<'s>(cx: &mut Context<'s>, safe: Local<'s, Safe>) -> Result<Field<'s, Object>>;
#[unsafe_accessor(static_field, class = Safe, name = "Maker")]
fn maker<'s>(cx: &mut Context<'s>) -> Result<Field<'s, String>>;
#[unsafe_accessor(method, name = "MemberwiseClone")]
fn clone<'s>(cx: &mut Context<'s>, object: Local<Object>) -> Result<Local<'s, Object>>;

#[test]
fn the_match_is_exact_and_a_failure_lists_near_misses() {
    with_source(|cx| {
        let safe = new_safe(cx, "")?;
        assert_fails_with(inherited(cx, safe), "int inherited  (declared by `Base`)");
        assert_fails_with(code_as_object(cx, safe), "no field `object code`; it has\n    string code");
        assert_fails_with(maker(cx)?.set(cx, ""), "read-only");
        assert_fails_with(clone(cx, safe.as_object()), "has no method");
        assert!(!safe.is::<Builder>(cx)?);
        Ok(())
    });
}

#[test]
fn a_name_follows_the_newest_script_and_old_objects_are_refused() {
    with_source(|cx| {
        let old = new_safe(cx, "old")?;
        let _newer = cx.compile(
            "class Safe { long padding; string code; Safe next; Safe(string code) => this.code = code + \"er\"; }",
        )?;
        let new = new_safe(cx, "new")?;
        assert_eq!(code(cx, new)?.get(cx)?, "newer");
        assert_fails_with(code(cx, old), "different scripts");
        assert_eq!(thrown(next(cx, new)?.set(cx, Some(old))), "InvalidCastException");
        Ok(())
    });
}

#[managed]
pub struct Guarded {
    secret: i32,
}

const SCRIPTED: &str = r#"using System.Runtime.CompilerServices;
    using static System.Runtime.CompilerServices.UnsafeAccessorKind;
    struct S { int x; static readonly int[] table = [1]; void Bump() => x++; static ref int Pass(ref int n) => ref n; }
    static class T {
        [UnsafeAccessor(Field)] static extern ref int secret(Guarded g);
        [UnsafeAccessor(Method)] static extern object MemberwiseClone(object o);
        [UnsafeAccessor(StaticField)] static extern ref int[] table(S s);
        [UnsafeAccessor(StaticField, Name = "table")] static extern ref readonly int[] View(S s);
        [UnsafeAccessor(Field)] static extern ref int x(scoped ref S s);
        [UnsafeAccessor(Method)] static extern void Bump(in S s);
        [UnsafeAccessor(StaticMethod)] static extern ref int Pass(S s, scoped ref int n);
        public static int Secret() => secret(Host.Make());
        public static void Library() => MemberwiseClone("");
        public static void Frozen() => table(default) = null;
        public static int Viewed() => View(default)[0];
        public static void Escapes() { S s = default; x(ref s) = 1; }
        public static void Writes() => Bump(default);
        public static void Launders() { int n = 0; Pass(default, ref n) = 1; } }"#;

#[test]
fn a_scripts_accessor_cannot_break_the_rules_that_safety_rests_on() {
    let host = |builder: claret::RuntimeBuilder| builder.function("Make", || Guarded { secret: 9 });
    with_script(host, SCRIPTED, |cx, script| {
        assert_fails_with(call::<i32>(cx, script, "Secret"), "'private access' grant");
        assert_eq!(thrown(call::<()>(cx, script, "Library")), "MemberAccessException");
        assert_eq!(thrown(call::<()>(cx, script, "Frozen")), "FieldAccessException");
        assert_eq!(call::<i32>(cx, script, "Viewed")?, 1);
        for name in ["Escapes", "Writes", "Launders"] {
            assert_eq!(thrown(call::<()>(cx, script, name)), "BadImageFormatException");
        }
        Ok(())
    });
    with_script(
        |builder| host(builder).grant(Grant::PrivateAccess),
        SCRIPTED,
        |cx, script| {
            assert_eq!(call::<i32>(cx, script, "Secret")?, 9);
            Ok(assert_eq!(thrown(call::<()>(cx, script, "Library")), "MemberAccessException"))
        },
    );
}
