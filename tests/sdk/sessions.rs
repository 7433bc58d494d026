//! Evaluating C# a piece at a time.

use claret::Session;
use claret::prelude::*;

use crate::{assert_fails_with, thrown, with_script};

fn with_session(test: impl for<'s> Fn(&mut Context<'s>, &mut Session) -> Result<()>) {
    with_script(
        |builder| builder,
        "public static class Library { public static int Twice(int n) => 2 * n; }",
        |cx, script| {
            let mut session = Session::default();
            session.reference(script);
            test(cx, &mut session)
        },
    );
}

#[test]
fn declarations_last_and_newer_ones_hide_older() {
    with_session(|cx, session| {
        let steps = [
            ("var a = 2; int b; var (c, d) = (3, \"x\"); a * c", "6"),
            ("Action bump = () => b++; bump(); bump(); b", "2"),
            ("using System.Text; const int K = 4; new StringBuilder(d).Append(Library.Twice(K))", "x8"),
            ("bool Even(int n) => n == 0 || Odd(n - 1); bool Odd(int n) => n != 0 && Even(n - 1); Even(b)", "True"),
            (
                "record P(int X); var all = new List<P> { new(1) }; foreach (var p in all) b += p.X; (all[0], b)",
                "(P { X = 1 }, 3)",
            ),
            ("var a = await Task.FromResult(\"again\"); a.Length", "5"),
        ];
        steps
            .into_iter()
            .try_for_each(|(code, value)| session.run(cx, code)?.unwrap().stringify(cx).map(|it| assert_eq!(it, value)))
    });
}

#[test]
fn the_host_sets_and_reads_variables() {
    with_session(|cx, session| {
        for level in [1, 2] {
            session.set(cx, "level", level)?;
            assert_eq!(session.eval::<f64>(cx, "level * 1.5")?, 1.5 * f64::from(level));
        }
        session.set(cx, "level", vec!["a", "b"])?;
        session.eval::<()>(cx, "Array.Reverse(level)")?;
        assert_eq!(session.eval::<Vec<String>>(cx, "level")?, ["b", "a"]);
        assert_eq!(thrown(session.eval::<i64>(cx, "1")), "InvalidCastException");
        Ok(())
    });
}

#[test]
fn a_mistake_leaves_the_session_as_it_was() {
    with_session(|cx, session| {
        session.run(cx, "var n = 1;")?;
        for (code, words) in
            [("var n = missing;", "CS0103"), ("n +", "CS1"), ("using Nowhere;", "CS0246"), ("} {", "error")]
        {
            assert_fails_with(session.run(cx, code), words);
        }
        assert_eq!(thrown(session.run(cx, "var n = int.Parse(\"x\");")), "FormatException");
        session.eval::<i32>(cx, "n").map(|n| assert_eq!(n, 1))
    });
}

#[test]
fn a_prompt_can_tell_when_more_is_to_come() {
    assert!(["if (true) {", "F(1,", "class C {\nint x;", "1 +"].into_iter().all(Session::is_incomplete));
    assert!(!["", "1 + 2", "var x = 1;", "class C { }", "int 1 = 2;"].into_iter().any(Session::is_incomplete));
}
