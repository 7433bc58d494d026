//! Emitted IL cannot treat one type as another, keep a reference too long, or reach what reflection cannot.

use std::num::NonZeroU32;

use claret_jit::Mode;
use claret_vm::{Config, Grant, Origin};

use crate::harness::{Machine, load_source, show};

/// Runs `Script.Run`, and returns its text.
fn run(source: &str, argument: &str, configure: impl FnOnce(&mut Config)) -> String {
    let machine = Machine::new(configure);
    let mut thread = machine.enter().unwrap();
    let script = load_source(&thread, source, &[], Origin::Script);
    let argument = thread.new_string(argument).unwrap();
    show(&mut thread, script, "Run", Some(argument))
}

#[test]
fn each_unsafe_idiom_is_refused_at_its_instruction() {
    assert_eq!(run(include_str!("emitted/refusals.cs"), "", |_| {}), "all refused");
}

/// `CLARET_RANDOM_IL="first count"` tries other seeds.
#[test]
fn random_il_is_refused_or_runs_alike_in_every_tier() {
    let seeds = std::env::var("CLARET_RANDOM_IL").unwrap_or_else(|_| "0 60".into());
    let source = concat!(include_str!("emitted/random_methods.cs"), include_str!("emitted/random_world.cs"));
    let transcripts = [Mode::Debug, Mode::Quick, Mode::Optimized].map(|mode| {
        run(source, &seeds, |config| {
            (config.mode, config.heap.stress, config.heap.verify) = (mode, NonZeroU32::new(2000), true);
        })
    });
    let outcomes = transcripts.each_ref().map(|transcript| transcript.lines().collect::<Vec<_>>());
    let count = |word| outcomes[0].iter().filter(|outcome| outcome.contains(word)).count();
    assert_eq!(outcomes[0].iter().find(|outcome| outcome.contains("HARM")), None);
    assert!(
        count("refused") > outcomes[0].len() / 8 && count("returned") > outcomes[0].len() / 8,
        "{}",
        transcripts[0]
    );
    for other in &outcomes[1..] {
        assert_eq!(outcomes[0].iter().zip(other).find(|(expected, found)| expected != found), None);
        assert_eq!(outcomes[0].len(), other.len());
    }
}

#[test]
fn unused_methods_are_freed_and_the_others_go_on_working() {
    let source = "using System.Linq.Expressions;
        public static class Script {
            static Func<int> Make(int n) => Expression.Lambda<Func<int>>(Expression.Constant(n)).Compile();
            static Func<int> kept = Make(-1);
            static object Run(object _) => Enumerable.Range(0, 500).Sum(n => Make(n)() + kept());
        }";
    let machine = Machine::new(|_| {});
    let mut thread = machine.enter().unwrap();
    let script = load_source(&thread, source, &[], Origin::Script);
    for _ in 0..2 {
        assert_eq!(show(&mut thread, script, "Run", None), "124250");
        assert!(machine.modules().len() < 200, "{} are loaded", machine.modules().len());
        thread.unload_unused();
        assert_eq!(machine.modules().len(), 3);
    }
}

#[test]
fn all_five_ways_follow_one_rule() {
    let outcomes = |grants: &[Grant]| {
        let machine = Machine::new(|config| config.grants = grants.into());
        let mut thread = machine.enter().unwrap();
        let vault = "public class Vault { int secret = 42; public readonly int Fixed = 7; }";
        let host = load_source(&thread, vault, &[], Origin::Host);
        let script = load_source(&thread, include_str!("emitted/one_rule.cs"), &[host], Origin::Script);
        show(&mut thread, script, "Run", None)
    };
    let (refused, fixed) = ("no no no no", "host's read-only: no no no no");
    assert_eq!(outcomes(&[]), format!("own: 1 1 1 1\nhost's: {refused}\n{fixed}\nlibrary's: {refused}"));
    assert_eq!(
        outcomes(&[Grant::PrivateAccess]),
        format!("own: 1 1 1 1\nhost's: 42 42 42 42\n{fixed}\nlibrary's: {refused}")
    );
}
