//! Values that cross the boundary by being copied.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;

use claret::prelude::*;
use claret::{ByRef, Dictionary, FromManaged, In, IntoManaged, List, Serde};

use crate::{assert_fails_with, call, in_each_mode, thrown, with_script};

/// Sends values from Rust to C#, on to a host function, and all the way back.
#[track_caller]
fn round_trip<T>(csharp: &str, values: &[T])
where
    T: for<'s> FromManaged<Value<'s> = T> + IntoManaged<T::Managed> + Clone + PartialEq + Debug + 'static,
{
    let source =
        format!("static class T {{ public static {csharp} Echo({csharp} value) => Host.Echo(1, value, 2.5); }}");
    let echo = |before: u8, value: T, after: f64| (before == 1 && after == 2.5).then_some(value).ok_or("misplaced");
    with_script(
        |builder| builder.function("Echo", echo),
        &source,
        |cx, script| {
            let echo = script.function::<(T,), T>(cx, "T.Echo")?;
            values.iter().try_for_each(|value| echo.call(cx, (value.clone(),)).map(|back| assert_eq!(back, *value)))
        },
    );
}

#[test]
fn numbers_keep_their_extremes() {
    round_trip("sbyte", &[i8::MIN, i8::MAX]);
    round_trip("ushort", &[0, u16::MAX]);
    round_trip("long", &[i64::MIN, i64::MAX]);
    round_trip("nuint", &[usize::MAX]);
    round_trip("float", &[f32::MIN_POSITIVE, f32::NEG_INFINITY]);
    round_trip("bool", &[true, false]);
    round_trip("char", &['a', '\u{ffff}']);
}

#[test]
fn strings_of_every_length_and_script() {
    let texts = ["", "plain", "nul\0inside", "\u{e9}\u{4e16}\u{1f377}"].map(String::from);
    round_trip("string", &[texts.to_vec(), (126..131).map(|length| "x".repeat(length)).collect()].concat());
    with_script(
        |builder| {
            builder
                .function("Bytes", |text: &str, other: Option<&str>| (text.len() + other.map_or(100, str::len)) as i32)
        },
        r#"static class T { public static string Lone() => "a\ud800";
            public static int[] Bytes() => [Host.Bytes("é", null), Host.Bytes(new string('x', 128), new string('y', 129))]; }"#,
        |cx, script| {
            assert_eq!(call::<String>(cx, script, "Lone")?, "a\u{fffd}");
            assert_eq!(call::<Local<String>>(cx, script, "Lone")?.to_utf16(), [97, 0xd800]);
            assert_eq!(call::<Vec<i32>>(cx, script, "Bytes")?, [102, 257]);
            Ok(())
        },
    );
}

#[test]
fn options_tuples_vectors_and_maps_nest() {
    round_trip("int?", &[None, Some(-1)]);
    round_trip("string", &[None, Some(String::new())]);
    round_trip("(byte, string, double)", &[(1_u8, "two".to_owned(), 3.0)]);
    round_trip("(bool, (short, string)?)?", &[None, Some((true, None)), Some((false, Some((2_i16, "x".to_owned()))))]);
    round_trip("string[][]", &[vec![], vec![vec![Some("a".to_owned()), None], vec![]]]);
    round_trip("(string, long)[]", &[vec![("a".to_owned(), 1_i64), ("b".to_owned(), 2)]]);
    round_trip("Dictionary<string, int[]>", &[HashMap::from([("a".to_owned(), vec![1]), ("b".to_owned(), vec![])])]);
    round_trip("Dictionary<int, string>", &[BTreeMap::new(), BTreeMap::from([(1, "one".to_owned())])]);
}

#[test]
fn a_dozen_arguments_reach_their_places() {
    type Twelve = (u8, f32, i64, String, f64, bool, i16, (i32, i32), u32, f32, Option<u8>, i8);
    let join = |a: u8,
                b: f32,
                c: i64,
                d: &str,
                e: f64,
                f: bool,
                g: i16,
                h: (i32, i32),
                i: u32,
                j: f32,
                k: Option<u8>,
                l: i8| {
        (
            f64::from(a) + f64::from(b) + c as f64 + d.len() as f64 + e + f64::from(f) + f64::from(g),
            h.0 - h.1,
            i,
            j,
            k,
            l,
        )
    };
    let source = "static class T { public static string F(byte a, float b, long c, string d, double e, bool f, short g,
        (int, int) h, uint i, float j, byte? k, sbyte l) => Host.Join(a, b, c, d, e, f, g, h, i, j, k, l).ToString();
        }";
    with_script(
        |builder| builder.function("Join", join),
        source,
        |cx, script| {
            let arguments = (1, 2.0, 4, "12345678", 16.0, true, -64, (9, 2), u32::MAX, 0.5, Some(3), -1);
            let text = script.function::<Twelve, String>(cx, "T.F")?.call(cx, arguments)?;
            assert_eq!(text, "(-32, 7, 4294967295, 0.5, 3, -1)");
            Ok(())
        },
    );
}

#[test]
fn references_to_plain_data_are_ref_in_and_out() {
    let source =
        "static class T { public static void F(ref int a, in long b, out float c) { Host.Add(ref a, b); c = a; } }";
    with_script(
        |builder| builder.function("Add", |a: &mut i32, b: &i64| *a += *b as i32),
        source,
        |cx, script| {
            let (mut a, mut c) = (1, 0.0);
            script.function::<(ByRef<i32>, In<i64>, ByRef<f32>), ()>(cx, "T.F")?.call(cx, (&mut a, &2, &mut c))?;
            assert_eq!((a, c), (3, 3.0));
            Ok(())
        },
    );
}

#[test]
fn collections_and_boxes_can_stay_managed() {
    let source = "static class T { public static string Show(object o) => o?.GetType().Name + o;
        public static object Boxed() => 5L;
        public static List<string> Grow(List<string> list, Dictionary<string, int> map) { list.AddRange(map.Keys);
        return list; }
        public static object[] Strings() => new string[1]; }";
    with_script(
        |builder| builder,
        source,
        |cx, script| {
            let grow = script.function::<(List<String>, Dictionary<String, i32>), List<String>>(cx, "T.Grow")?;
            assert_eq!(grow.call(cx, (vec!["a"], HashMap::from([("b", 1)])))?.to_vec(cx)?, ["a", "b"]);

            let show = script.function::<(Object,), String>(cx, "T.Show")?;
            assert_eq!(
                [show.call(cx, (1.5_f32,))?, show.call(cx, ("s",))?, show.call(cx, (Null,))?],
                ["Single1.5", "Strings", ""]
            );
            let boxed = call::<Object>(cx, script, "Boxed")?;
            assert_eq!((boxed.unbox::<i64>(cx)?, boxed.unbox::<i32>(cx)?), (Some(5), None));
            assert_eq!(thrown(boxed.cast::<String>(cx)), "InvalidCastException");

            let strings = call::<Array<Object>>(cx, script, "Strings")?;
            assert_eq!(thrown(strings.set(cx, 0, boxed)), "InvalidCastException");
            assert_eq!(thrown(strings.set(cx, 1, "s")), "IndexOutOfRangeException");
            assert_eq!(thrown(strings.get(cx, 0)), "ArgumentNullException");
            strings.set(cx, 0, "s")
        },
    );
}

#[test]
fn what_csharp_cannot_hold_is_an_error() {
    in_each_mode(|builder| {
        builder.build()?.enter(|cx| {
            assert_eq!(thrown(cx.array::<char, _>(['\u{1f377}'])), "OverflowException");
            assert_fails_with(cx.array::<(), _>([()]), "`void`");
            assert_fails_with(cx.zeroed_array::<Option<Option<i32>>>(1), "nullable of a nullable");
            assert_eq!(thrown(cx.zeroed_array::<u8>(usize::MAX)), "OutOfMemoryException");
            Ok(())
        })
    });
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Save {
    name: String,
    level: u64,
    position: (f64, f64),
    flags: Vec<Option<bool>>,
}

#[test]
fn serde_values_are_trees_of_objects() {
    let source = r#"static class T {
        public static object Edit(object save) { var map = (Dictionary<string, object>)save;
            map["level"] = (int)(long)map["level"] + 1; ((List<object>)map["flags"]).Add(false); return map; }
        public static object Cycle() { var list = new List<object>(); list.Add(list); return list; }
        public static object Foreign() => new object[] { DateTime.MinValue }; }"#;
    with_script(
        |builder| builder,
        source,
        |cx, script| {
            let save = Save { name: "a".into(), level: 1, position: (0.5, 2.0), flags: vec![None] };
            let Serde(edited) = script.function::<(Object,), Serde<Save>>(cx, "T.Edit")?.call(cx, (Serde(&save),))?;
            assert_eq!(edited, Save { level: 2, flags: vec![None, Some(false)], ..save });
            assert_fails_with(call::<Serde<Save>>(cx, script, "Cycle"), "nests over 128 deep");
            assert_fails_with(call::<Serde<Save>>(cx, script, "Foreign"), "holds a System.DateTime");
            Ok(())
        },
    );
}
