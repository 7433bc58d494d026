//! What lowered code does not do: allocate, repeat a test, or search where it can index.

use claret_il::{MemberId, Metadata};

use crate::Script;

#[test]
fn a_loop_over_an_array_is_a_plain_counted_loop() {
    let script =
        Script::of("static int Sum(int[] a) { int s = 0; for (int i = 0; i < a.Length; i++) s += a[i]; return s; }");
    let listing = script.listing("Sum");
    let code: Vec<_> = listing.lines().skip(3).map(|line| line[7..].to_owned()).collect();
    assert_eq!(
        code.join("; "),
        "ldc.i4 0; stloc 0; ldc.i4 0; stloc 1; ldloc 1; ldarg 0; ldlen; br.ge 19; \
         ldloc 0; ldarg 0; ldloc 1; ldelem int[]; add; stloc 0; ldloc 1; ldc.i4 1; add; stloc 1; br 4; ldloc 0; ret"
    );
}

#[test]
fn strings_and_spans_are_walked_without_an_enumerator() {
    let script = Script::of(
        "static int Walk(string text, Span<int> span) {
             int s = 0; foreach (char c in text) s += c; foreach (int n in span) s += n; return s; }",
    );
    assert_eq!(script.count("Walk", "Enumerator"), 0);
    assert_eq!(script.count("Walk", "get_Length"), 2);
}

fn switch_over(ty: &str, cases: impl Iterator<Item = String>) -> Script {
    let arms: String = cases.enumerate().map(|(result, case)| format!("{case} => {result}, ")).collect();
    Script::of(&format!("static int Pick({ty} x) => x switch {{ {arms} _ => -1 }};"))
}

#[test]
fn dense_cases_are_one_table() {
    let script = switch_over("int", (10..2000).map(|case| case.to_string()));
    assert_eq!((script.count("Pick", "switch"), script.count("Pick", "br.")), (1, 0));
}

#[test]
fn sparse_cases_are_searched() {
    let script = switch_over("long", (0..64).map(|case| (case * 1000).to_string()));
    assert_eq!(script.count("Pick", "switch"), 0);
    assert!(script.count("Pick", "br.ge") >= 15, "{}", script.listing("Pick"));
}

#[test]
fn many_strings_are_told_apart_before_they_are_compared() {
    let script = switch_over("string", ('a'..='z').map(|letter| format!("\"key-{letter}\"")));
    assert_eq!(script.count("Pick", "switch"), 1);
}

#[test]
fn a_short_literal_is_compared_without_a_call() {
    let script = Script::of(
        r#"static bool Brief(string s) => s == "north" || s is "south";
           static bool Lengthy(string s) => s == "north by north-west";"#,
    );
    assert_eq!((script.count("Brief", "op_Equality"), script.count("Lengthy", "op_Equality")), (0, 1));
}

#[test]
fn spreads_of_known_length_are_copied_into_one_array() {
    let script = Script::of("static int[] Join(int[] a, ReadOnlySpan<int> b) => [0, ..a, ..b];");
    assert_eq!(["newarr", "CopyTo", "List"].map(|text| script.count("Join", text)), [1, 2, 0]);
}

#[test]
fn cases_share_their_type_tests_and_reads() {
    let cases = ["string { Length: 0 }", "int and > 5", "string { Length: 1 }", "int", "string"];
    let script = switch_over("object", cases.into_iter().map(String::from));
    assert_eq!(script.count("Pick", "isinst string"), 1);
    assert_eq!(script.count("Pick", "get_Length"), 1);
}

#[test]
fn cases_that_would_make_an_exponential_graph_stay_linear() {
    let pair = |case: usize| format!("{{ Length: 80 }} and [{}1, {}1, ..]", "_, ".repeat(case), "_, ".repeat(39));
    let script = switch_over("int[]", (0..40).map(pair));
    assert!(script.listing("Pick").lines().count() < 20_000);
}

#[test]
fn constant_arrays_and_spans_are_data() {
    let script = Script::of(
        "static int[] Array() => [1, 2, 3, 4, 5];
         static ReadOnlySpan<double> View() => [1.5, 2.5];",
    );
    assert_eq!((script.count("Array", "initarray"), script.count("Array", "stelem")), (1, 0));
    assert_eq!((script.count("View", "lddata"), script.count("View", "newarr")), (1, 0));
}

#[test]
fn a_params_span_is_on_the_stack() {
    let script = Script::of(
        "static int Count(params ReadOnlySpan<string> all) => all.Length;
         static int Pass(string s) => Count(s, s, s) + Count(s) + Count();",
    );
    assert_eq!(script.count("Pass", "newarr"), 0);
    assert_eq!(script.count("Pass", "newobj ReadOnlySpan<string>"), 2);
}

#[test]
fn a_local_function_that_is_only_called_allocates_nothing() {
    let script = Script::of(
        "static int Outer(int[] data) { int total = 0; void Add(int i) => total += data[i]; Add(0); return total; }",
    );
    assert_eq!(script.count("Outer", "newobj"), 0);
    assert!(script.listing("g__Add").contains("(int i, int[] data, int& total)"), "{}", script.listing("g__Add"));
}

#[test]
fn a_long_chain_of_captures_shares_one_struct() {
    let links: String = (1..300).map(|n| format!("int v{n} = {n}; int F{n}() => v{n}++ + F{}();", n - 1)).collect();
    let script = Script::of(&format!("static int Outer() {{ int F0() => 0; {links} return F299(); }}"));
    assert_eq!(script.count("Outer", "newobj"), 0);
    assert!(script.methods().all(|method| script.method_def(method).params.len() <= 1));
}

#[test]
fn a_state_machine_is_a_struct_that_holds_only_what_survives_an_await() {
    let script = Script::of(
        "static async Task<int> Work(int used, int unused) {
             int before = used * 2; int kept = before + 1; await Task.Yield();
             int after = kept + used; return after; }",
    );
    let machine = script.0.types.iter().find(|ty| ty.name.starts_with("<Work>")).expect("a state machine");
    let fields =
        machine.members.iter().filter(|(name, member)| matches!(member, MemberId::Field(_)) && !name.starts_with('<'));
    assert!(machine.is_value_type());
    assert_eq!(fields.map(|(name, _)| name.as_str()).collect::<Vec<_>>(), ["used", "kept"]);
}
