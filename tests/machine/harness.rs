//! Compiles scripts into a machine, and calls their static methods.

use std::ops::Deref;
use std::sync::Arc;

use claret_csharp::{Options, SourceFile, compile};
use claret_il::{MemberId, Metadata, MethodRef, ModuleId};
use claret_vm::{Config, Failure, Grant, Object, Origin, Outcome, Thread, Vm};

/// Shuts its machine down when dropped.
pub struct Machine(Arc<Vm>);

impl Machine {
    pub fn new(configure: impl FnOnce(&mut Config)) -> Machine {
        let mut config = Config { grants: vec![Grant::Threads], ..Config::default() };
        configure(&mut config);
        Machine(Vm::new(Arc::new(claret_corelib::module()), config).unwrap())
    }
}

impl Deref for Machine {
    type Target = Vm;

    fn deref(&self) -> &Vm {
        &self.0
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.0.shut_down();
    }
}

/// Loads the members of a class `Script`.
pub fn load(thread: &Thread, members: &str) -> ModuleId {
    load_source(thread, &format!("public static class Script {{ {members} }}"), &[], Origin::Script)
}

pub fn load_source(thread: &Thread, source: &str, references: &[ModuleId], origin: Origin) -> ModuleId {
    let vm = thread.vm();
    let (id, mut modules) = (vm.new_module_id(), vm.modules());
    modules.retain(|module| module.id == ModuleId::CORE || references.contains(&module.id));
    let usings =
        "using System.Reflection; using System.Runtime.CompilerServices; using System.Runtime.InteropServices;";
    let sources = [SourceFile::new("script.cs", format!("{usings} {source}"))];
    let compiled = compile(&sources, &modules, &Options::new(id, "Script"));
    let errors: Vec<_> = compiled.diagnostics.iter().map(|diagnostic| diagnostic.render_short(&sources)).collect();
    assert!(!compiled.has_errors(), "{errors:#?}");
    // SAFETY: the compiler made it.
    unsafe { thread.load_module(Arc::new(compiled.module), origin) }.unwrap();
    id
}

/// Calls a method of `Script` that takes an object and returns one.
pub fn call(thread: &mut Thread, module: ModuleId, name: &str, argument: Option<Object>) -> Outcome<Option<Object>> {
    let vm = thread.vm();
    let class = vm.module(module).find_type("", "Script", 0).unwrap();
    let Some(MemberId::Method(method)) = vm.type_def(class).members_named(name).next() else { panic!("no {name}") };
    // SAFETY: the tests declare their methods so.
    unsafe { Ok(Object::from_word(thread.call_with(&MethodRef::plain(method), &[argument])? as usize)) }
}

/// The text of a call's result, the type of its exception, or the name of its stop.
pub fn show(thread: &mut Thread, module: ModuleId, name: &str, argument: Option<Object>) -> String {
    match call(thread, module, name, argument).map_err(|failure| thread.materialize(failure)) {
        Ok(result) => result.map_or("null".into(), |result| thread.stringify(result).unwrap()),
        Err(Failure::Stop(stop)) => format!("{stop:?}"),
        Err(_) => thread.vm().names().simple(thread.vm().type_of(thread.take_exception().unwrap()).ty()),
    }
}

/// Runs the methods of one script in turn, and shows how each ends.
pub fn run_each(machine: &Machine, members: &str, names: &[&str]) -> Vec<String> {
    let mut thread = machine.enter().unwrap();
    let script = load(&thread, members);
    names.iter().map(|name| show(&mut thread, script, name, None)).collect()
}
