//! A retired module goes when nothing refers to it, and not before.

use claret_vm::Origin;

use crate::harness::{Machine, call, load, load_source, show};

const USER: &str = "
    static object Use(object kept) => kept switch
    {
        Func<object> make => make(),
        Type type => Activator.CreateInstance(type),
        MethodInfo method => method.Invoke(null, null),
        System.Collections.IList list => Activator.CreateInstance(list.GetType().GenericTypeArguments[0]),
        _ => kept,
    };";

#[test]
fn any_reference_keeps_a_module_and_its_statics() {
    let machine = Machine::new(|config| config.heap.verify = true);
    let mut thread = machine.enter().unwrap();
    let user = load(&thread, USER);
    for kept in
        ["new Orc()", "new Func<object>(Make)", "typeof(Orc)", "new Func<object>(Make).Method", "new List<Orc>()"]
    {
        let members = format!(
            "static Orc first; static string cry;
            class Orc {{ public override string ToString() => cry + (first != null); }}
            static object Make() => new Orc();
            static object Keep(object _) {{ first = new Orc(); cry = new string('r', 3); return {kept}; }}"
        );
        let script = load(&thread, &members);
        let kept = call(&mut thread, script, "Keep", None).unwrap();
        let kept = thread.root(kept);
        machine.retire(script);
        assert_eq!(thread.unload_unused(), []);
        assert_eq!(show(&mut thread, user, "Use", kept.get()), "rrrTrue");
        kept.set(None);
        assert_eq!(thread.unload_unused(), [script]);
    }
}

#[test]
fn a_module_keeps_those_that_it_refers_to() {
    let machine = Machine::new(|_| {});
    let mut thread = machine.enter().unwrap();
    let library =
        load_source(&thread, "public class Library { public static string Name = new('n', 2); }", &[], Origin::Script);
    let source = "class Script {
        static object Keep(object _) => new Script();
        public override string ToString() => Library.Name;
    }";
    let script = load_source(&thread, source, &[library], Origin::Script);
    machine.retire(library);
    assert_eq!(thread.unload_unused(), []);
    let kept = call(&mut thread, script, "Keep", None).unwrap();
    let kept = thread.root(kept);
    machine.retire(script);
    assert_eq!(thread.unload_unused(), []);
    assert_eq!(thread.stringify(kept.object()).unwrap(), "nn");
    kept.set(None);
    assert_eq!(thread.unload_unused().len(), 2);
}

#[test]
fn a_module_stays_until_its_finalizers_have_run() {
    let machine = Machine::new(|_| {});
    let mut thread = machine.enter().unwrap();
    let script = load(
        &thread,
        "static int[] log; static Lamp lamp;
        class Lamp { ~Lamp() => log[0]++; }
        static object Start(object counter) { log = (int[])counter; lamp = new Lamp(); return null; }",
    );
    let counter = thread.new_array_of(&claret_il::Type::I32, &[0]).unwrap();
    let counter = thread.root(counter);
    call(&mut thread, script, "Start", counter.get()).unwrap();
    machine.retire(script);
    assert_eq!(thread.unload_unused(), []);
    thread.wait_for_finalizers().unwrap();
    // SAFETY: it is an `int[1]`.
    assert_eq!(unsafe { counter.object().elements::<i32>().read() }, 1);
    assert_eq!(thread.unload_unused(), [script]);
}

#[test]
fn code_that_inlined_an_unloaded_method_is_compiled_again() {
    let machine = Machine::new(|_| {});
    let mut thread = machine.enter().unwrap();
    let summer = load(
        &thread,
        "[MethodImpl(MethodImplOptions.NoInlining)] static int Hash(object value) => value.GetHashCode();
        static object Sum(object value)
        {
            int sum = 0;
            for (int i = 0; i < 100000; i++) sum += Hash(value);
            return sum;
        }",
    );
    let mut sizes = Vec::new();
    for version in 1..6 {
        let members = format!(
            "class Orc {{ public override int GetHashCode() => {version}; }} static object Make(object _) => new Orc();"
        );
        let script = load(&thread, &members);
        let orc = call(&mut thread, script, "Make", None).unwrap();
        assert_eq!(show(&mut thread, summer, "Sum", orc), format!("{version}00000"));
        machine.retire(script);
        assert_eq!(thread.unload_unused(), [script]);
        sizes.push(machine.heap().statistics().external_bytes);
    }
    assert_eq!(sizes[2], sizes[4]);
}

#[test]
fn reloading_leaves_memory_flat() {
    // What another thread compiles ahead comes at no set time.
    let machine = Machine::new(|config| config.compiles_in_background = false);
    let mut thread = machine.enter().unwrap();
    let mut reload = |version: u32| {
        let members = format!(
            "struct Hit {{ public string By; }} [ThreadStatic] static List<Hit> hits;
            static object Run(object _) => ((IList<Hit>)(hits = [new Hit {{ By = \"v{version}\" }}]))[0].By;"
        );
        let script = load(&thread, &members);
        assert_eq!(show(&mut thread, script, "Run", None), format!("v{version}"));
        machine.retire(script);
        assert_eq!(thread.unload_unused(), [script]);
        let totals = machine.heap().statistics();
        (totals.external_bytes, totals.used_bytes)
    };
    let sizes: Vec<_> = (10..20).map(&mut reload).collect();
    assert_eq!(sizes[2], sizes[9]);
}
