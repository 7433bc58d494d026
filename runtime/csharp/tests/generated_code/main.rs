//! Checks the IL that the compiler writes: that it verifies, and has the shape that the optimiser counts on.

mod ref_safety;
mod shapes;

use std::sync::{Arc, LazyLock};

use claret_csharp::{Compilation, Options, SourceFile, compile};
use claret_il::{Metadata, MethodId, Module, ModuleId, Printer, Trust, verify};

static LIBRARY: LazyLock<Arc<Module>> = LazyLock::new(|| Arc::new(claret_corelib::module()));

fn compile_script(source: &SourceFile) -> Compilation {
    compile(std::slice::from_ref(source), std::slice::from_ref(&LIBRARY), &Options::new(ModuleId(1), "Script"))
}

/// A script that has no errors, and whose every body verifies.
struct Script(Module);

impl Script {
    /// Compiles members of a static class.
    fn of(members: &str) -> Self {
        let source = SourceFile::new("script.cs", format!("static class C {{ {members} }}"));
        let Compilation { module, diagnostics } = compile_script(&source);
        assert!(!diagnostics.iter().any(|diagnostic| diagnostic.is_error()), "{diagnostics:#?}");
        let script = Self(module);
        for method in script.methods() {
            if let Some(body) = script.0.body(method) {
                let listing = Printer::new(&script).listing(method);
                verify(&script, method, body, Trust::Compiler).unwrap_or_else(|error| panic!("{error}\n{listing}"));
            }
        }
        script
    }

    fn methods(&self) -> impl Iterator<Item = MethodId> {
        (0..self.0.methods().len()).map(|index| MethodId { module: self.0.id, index })
    }

    /// The listing of the first method whose name contains `name`.
    fn listing(&self, name: &str) -> String {
        let method = self.methods().find(|&method| self.method_def(method).name.contains(name)).expect("such a method");
        Printer::new(self).listing(method).to_string()
    }

    /// How many instructions of a method contain `text`.
    fn count(&self, name: &str, text: &str) -> usize {
        self.listing(name).lines().skip(1).filter(|line| line.contains(text)).count()
    }
}

impl Metadata for Script {
    fn module(&self, id: ModuleId) -> &Module {
        if id == self.0.id { &self.0 } else { &LIBRARY }
    }
}
