//! Reflection reaches only what a script may, and never treats one type as another.

use claret_vm::{Grant, Origin};

use crate::harness::{Machine, load_source, run_each, show};

fn outcome_of(expressions: &[&str]) -> Vec<String> {
    let declarations = "
        const BindingFlags All = (BindingFlags)60;
        static readonly int[] fixedArray = new int[1];
        delegate Span<int> Scoped(scoped Span<int> span);
        static Span<int> Leak(Span<int> span) => span;
        static int Size<T>() where T : unmanaged => 0;
        static MethodInfo Own(string name) => typeof(Script).GetMethod(name, All);";
    let names: Vec<_> = (0..expressions.len()).map(|index| format!("Case{index}")).collect();
    let cases = names
        .iter()
        .zip(expressions)
        .map(|(name, code)| format!("static object {name}(object _) {{ {code}; return null; }}"));
    let script = cases.fold(declarations.to_owned(), |script, case| script + &case);
    run_each(&Machine::new(|_| {}), &script, &names.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn the_core_librarys_private_members_are_out_of_reach() {
    let outcomes = outcome_of(&[
        "return typeof(List<int>).GetFields(All).Length",
        "return typeof(int).GetType().GetMembers(All | BindingFlags.DeclaredOnly).Length",
        "return Type.GetType(\"System.Runtime.Intrinsic\")",
        "return typeof(object).GetMethod(\"MemberwiseClone\", All)",
        "return Activator.CreateInstance(typeof(int).GetType(), true)",
        "return RuntimeHelpers.GetUninitializedObject(typeof(Action))",
        "typeof(Type).GetField(\"EmptyTypes\").SetValue(null, null)",
    ]);
    let refusals = ["MissingMethodException", "MemberAccessException", "FieldAccessException"];
    assert_eq!(outcomes, [&["0", "0", "null", "null"][..], &refusals].concat());
}

#[test]
fn what_compiled_code_relies_on_cannot_be_undone() {
    let outcomes = outcome_of(&[
        "typeof(Script).GetField(\"fixedArray\", All).SetValue(null, new int[0])",
        "typeof(Script).GetConstructors(All)[0].Invoke(null)",
        "new WeakReference(null); System.Runtime.InteropServices.GCHandle.FromIntPtr(3).Free()",
        "Own(\"Leak\").CreateDelegate<Scoped>()",
        "Own(\"Leak\").Invoke(null, [null])",
        "Own(\"Size\").MakeGenericMethod(typeof((int, string)))",
        "Array.CreateInstance(typeof(Span<int>), 1)",
        "Activator.CreateInstance(typeof(Span<int>))",
        "Delegate.CreateDelegate(typeof(Func<object, int>), typeof(string).GetMethod(\"get_Length\"))",
    ]);
    let expected = [
        "FieldAccess",
        "MemberAccess",
        "InvalidOperation",
        "Argument",
        "NotSupported",
        "Argument",
        "NotSupported",
        "MemberAccess",
        "Argument",
    ];
    assert_eq!(outcomes, expected.map(|name| format!("{name}Exception")));
}

#[test]
fn the_hosts_private_members_need_a_grant() {
    let secret = |grants: &[Grant]| {
        let machine = Machine::new(|config| config.grants = grants.into());
        let mut thread = machine.enter().unwrap();
        let host = load_source(&thread, "public class Vault { int secret = 42; }", &[], Origin::Host);
        let read = "typeof(Vault).GetField(\"secret\", (BindingFlags)60)?.GetValue(new Vault())";
        let script = load_source(
            &thread,
            &format!("class Script {{ static object Read(object _) => {read}; }}"),
            &[host],
            Origin::Script,
        );
        show(&mut thread, script, "Read", None)
    };
    assert_eq!([secret(&[]), secret(&[Grant::PrivateAccess])], ["null", "42"]);
}
