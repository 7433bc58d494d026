//! Errors and exceptions, as they cross the boundary.

use std::time::Duration;

use claret::prelude::*;
use claret::{ErrorKind, Stop};

use crate::{assert_fails_with, call, thrown, with_script};

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("out of {0}")]
struct Shortage(&'static str);

#[test]
fn the_hosts_error_survives_a_round_trip() {
    let source = r#"static class T { public static void Plain() => Host.Fail();
        public static void Wrapped() { try { Host.Fail(); }
        catch (Exception e) { throw new FormatException("wrapped", e); } }
        public static string Caught() { try { Host.Fail(); return null; }
        catch (Claret.HostException e) { return e.Message; } } }"#;
    with_script(
        |builder| builder.function("Fail", || Err::<(), _>(Shortage("mana"))),
        source,
        |cx, script| {
            for name in ["Plain", "Wrapped"] {
                assert_eq!(call::<()>(cx, script, name).unwrap_err().downcast_ref(), Some(&Shortage("mana")));
            }
            assert_eq!(call::<String>(cx, script, "Caught")?, "out of mana");
            Ok(())
        },
    );
}

#[test]
fn an_exception_passes_through_rust_as_the_same_object() {
    let source = "static class T { public static bool Same() { var e = new FormatException();
        try { Host.Run(() => throw e); } catch (FormatException caught) { return caught == e; } return false; } }";
    with_script(
        |builder| builder.function("Run", |cx: &mut Context, action: Local<Func<()>>| action.call(cx, ())),
        source,
        |cx, script| call::<bool>(cx, script, "Same").map(|same| assert!(same)),
    );
}

#[test]
fn rust_throws_any_type_of_exception_by_name() {
    let source = "class Own(string message) : Exception(message); static class T {
        public static void Throw(string name) => Host.Throw(name); }";
    with_script(
        |builder| builder.function("Throw", |name: &str| Err::<(), _>(Error::throw(name, "the reason"))),
        source,
        |cx, script| {
            let throw = script.function::<(String,), ()>(cx, "T.Throw")?;
            for name in ["Own", "System.ArgumentNullException", "System.ObjectDisposedException"] {
                let error = throw.call(cx, (name,)).unwrap_err();
                assert_eq!(error.exception().map(|it| (it.type_name(), it.message())), Some((name, "the reason")));
            }
            for name in ["Missing", "System.Text.StringBuilder"] {
                assert_eq!(thrown(throw.call(cx, (name,))), "HostException");
            }
            Ok(())
        },
    );
}

#[test]
fn an_exception_prints_as_it_does_in_dotnet() {
    let source = "static class T {\n public static void Outer() { try { Inner(1); } catch (Exception e) { throw new Exception(\"b\", e); } }
        static void Inner(int n) => throw new InvalidOperationException(\"a\"); }";
    let expected = "System.Exception: b\n ---> System.InvalidOperationException: a\n   at T.Inner(Int32 n) in script.cs:line 3\n   \
        at T.Outer() in script.cs:line 2\n   --- End of inner exception stack trace ---\n   at T.Outer() in script.cs:line 2";
    with_script(
        |builder| builder,
        source,
        |cx, script| Ok(assert_eq!(call::<()>(cx, script, "Outer").unwrap_err().to_string(), expected)),
    );
}

#[test]
fn a_message_that_throws_or_spins_cannot_hurt_the_host() {
    let source = "class Throws : Exception { public override string Message => throw new Throws(); }
        class Spins : Exception { public override string Message { get { while (true) { } } } }
        static class T { public static void A() => throw new Throws(); public static void B() => throw new Spins(); }";
    with_script(
        |builder| builder,
        source,
        |cx, script| {
            assert_eq!(thrown(call::<()>(cx, script, "A")), "Throws");
            cx.set_timeout(Some(Duration::from_millis(100)));
            assert_eq!(call::<()>(cx, script, "B").unwrap_err().stop(), Some(Stop::Time));
            Ok(())
        },
    );
}

#[test]
fn a_stop_cannot_be_swallowed_by_a_host_function() {
    let source = "static class T { public static void Spin() { while (true)
        try { Host.Swallow(() => { while (true) { } }); } catch { } }
        public static void Recurse() => Host.Swallow(Recurse); public static int Fine() => 1; }";
    with_script(
        |builder| {
            builder
                .max_stack(256 << 10)
                .function("Swallow", |cx: &mut Context, it: Local<Func<()>>| drop(it.call(cx, ())))
        },
        source,
        |cx, script| {
            assert_eq!(call::<()>(cx, script, "Recurse").unwrap_err().stop(), Some(Stop::Stack));
            cx.set_timeout(Some(Duration::from_millis(100)));
            assert_eq!(call::<()>(cx, script, "Spin").unwrap_err().stop(), Some(Stop::Time));
            cx.set_timeout(None);
            call::<i32>(cx, script, "Fine").map(|one| assert_eq!(one, 1))
        },
    );
}

#[test]
fn a_compile_error_has_codes_places_and_the_source_line() {
    let error = Runtime::new().unwrap().compile("int x;\nConsole.WriteLine(x);\nmissing();").unwrap_err();
    let ErrorKind::Compile(diagnostics) = error.kind() else { panic!("{error}") };
    let found: Vec<_> = diagnostics.errors().map(|it| (it.code(), it.location().unwrap().line)).collect();
    assert!(found.contains(&("CS0103".into(), 3)), "{found:?}");
    assert_fails_with(Err::<(), _>(error), "3 | missing();");
}
