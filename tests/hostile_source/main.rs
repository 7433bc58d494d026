//! Whatever the source, the compiler answers: with diagnostics or with valid IL, and never with a panic or a hang.

mod extremes;
mod mutations;
mod small_stack;

use std::sync::{Arc, LazyLock, mpsc};
use std::time::Duration;

use claret_csharp::diagnostic::Code;
use claret_csharp::syntax::with_stack;
use claret_csharp::{Diagnostic, Options, SourceFile, compile};
use claret_il::{Metadata, MethodId, Module, ModuleId, Trust, verify};

/// As small a stack as a host's worker thread may have.
const STACK_BYTES: usize = 256 << 10;

/// Far more than any case needs in an unoptimised build on a busy machine, and far less than a quadratic one would.
const PATIENCE: Duration = Duration::from_secs(120);

static LIBRARY: LazyLock<Arc<Module>> = LazyLock::new(|| Arc::new(claret_corelib::module()));

/// Compiles on a small stack, and gives the errors; or says how the compiler itself failed.
fn errors_of(text: &str) -> Result<Vec<Diagnostic>, String> {
    let (sender, receiver) = mpsc::channel();
    let source = SourceFile::new("hostile.cs", text);
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES);
    worker.spawn(move || sender.send(compile_and_verify(&[source]))).expect("a thread starts");
    receiver.recv_timeout(PATIENCE).map_err(|error| format!("the compiler panicked or hangs: {error}"))?
}

fn compile_and_verify(sources: &[SourceFile]) -> Result<Vec<Diagnostic>, String> {
    let compilation = compile(sources, std::slice::from_ref(&LIBRARY), &Options::new(ModuleId(1), "Hostile"));
    let errors: Vec<Diagnostic> = compilation.diagnostics.into_iter().filter(Diagnostic::is_error).collect();
    if let Some(bug) = errors.iter().find(|error| error.code == Code::Internal) {
        return Err(bug.render_short(sources));
    }
    match errors.first() {
        Some(first) => assert!(first.render(sources, false).contains(&first.code.to_string())),
        None => with_stack(|| verify_all(&compilation.module))?,
    }
    Ok(errors)
}

fn verify_all(module: &Module) -> Result<(), String> {
    struct WithLibrary<'a>(&'a Module);

    impl Metadata for WithLibrary<'_> {
        fn module(&self, id: ModuleId) -> &Module {
            if id == self.0.id { self.0 } else { &LIBRARY }
        }
    }

    let modules = WithLibrary(module);
    let methods = (0..module.methods().len()).map(|index| MethodId { module: module.id, index });
    for (id, body) in methods.filter_map(|id| Some((id, module.body(id)?))) {
        let name = &modules.method_def(id).name;
        verify(&modules, id, body, Trust::Compiler).map_err(|error| format!("invalid IL in {name}: {error}"))?;
    }
    Ok(())
}
