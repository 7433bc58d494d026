//! Runs the stages: parsing, declarations, and then binding, flow checks and lowering, one body at a time.

mod bodies;
mod constructors;

use std::rc::Rc;
use std::sync::Arc;

use claret_il::{Module, ModuleId, Name};

use crate::budget::{Budget, Limits};
use crate::declarations::Declarations;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{FileId, SourceFile};
use crate::symbols::Symbols;
use crate::syntax;

#[derive(Clone, Debug)]
pub struct Options {
    /// [`ModuleId::CORE`] compiles the core library.
    pub module_id: ModuleId,
    pub name: Name,
    /// Whether the namespaces that a .NET console project imports are imported.
    pub implicit_usings: bool,
    /// The preprocessor's symbols.
    pub defines: Vec<Name>,
    pub entry_point: EntryPoint,
    /// Whether the IL keeps variables alive to the end of their scope.
    pub debug: bool,
    /// Whether methods get their IL. If not, the diagnostics are the same, and the module must not run.
    pub emits_code: bool,
    /// If these refuse, the compilation ends soon, with one error.
    pub limits: Option<Arc<dyn Limits>>,
}

impl Options {
    /// The options for a script.
    pub fn new(module_id: ModuleId, name: impl Into<Name>) -> Self {
        Self {
            module_id,
            name: name.into(),
            implicit_usings: true,
            defines: Vec::new(),
            entry_point: EntryPoint::Optional,
            debug: false,
            emits_code: true,
            limits: None,
        }
    }

    /// The options for the core library.
    pub fn core() -> Self {
        Self {
            implicit_usings: false,
            entry_point: EntryPoint::None,
            ..Self::new(ModuleId::CORE, "System.Private.CoreLib")
        }
    }
}

/// Whether a module has top-level statements or a `Main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryPoint {
    Required,
    Optional,
    None,
}

pub struct Compilation {
    /// It must not run if there are errors.
    pub module: Module,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Compilation {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Compiles source files into a module. `references` starts with the core library, unless that is what is compiled.
pub fn compile(sources: &[SourceFile], references: &[Arc<Module>], options: &Options) -> Compilation {
    let budget = Rc::new(Budget::new(options.limits.clone()));
    let mut compilation = syntax::with_stack(|| run_stages(sources, references, options, &budget));
    if budget.is_spent() {
        compilation.diagnostics = vec![Diagnostic::global_error(8078, "the compilation was stopped")];
    }
    let mut seen = rustc_hash::FxHashSet::default();
    compilation.diagnostics.retain(|diagnostic| seen.insert(diagnostic.clone()));
    compilation.diagnostics.sort_by_key(|diagnostic| diagnostic.span.map(|span| (span.file, span.start)));
    compilation
}

fn run_stages(
    sources: &[SourceFile],
    references: &[Arc<Module>],
    options: &Options,
    budget: &Rc<Budget>,
) -> Compilation {
    let mut module = Module::new(options.module_id, options.name.clone());
    module.references = references.iter().map(|reference| reference.id).filter(|id| *id != ModuleId::CORE).collect();
    module.files = sources.iter().map(|source| source.path().to_owned()).collect();
    let mut diagnostics = Vec::new();
    let units: Vec<_> = (0..)
        .zip(sources)
        .map(|(file, source)| syntax::parse(FileId(file), source, &options.defines, budget, &mut diagnostics))
        .collect();
    // What follows a syntax error is mostly its echo. The core library goes on, so that the rest of it can be tried.
    if diagnostics.iter().any(Diagnostic::is_error) && options.module_id != ModuleId::CORE {
        return Compilation { module, diagnostics };
    }
    let symbols = Symbols::new(module, references.to_vec(), budget.clone());
    let mut declarations = Declarations::new(symbols, sources, &units, options);
    bodies::compile_all(&declarations);
    if !budget.is_spent() {
        declarations.symbols.list_captured_parameters();
        declarations.check_layouts();
    }
    diagnostics.extend(declarations.diagnostics.take());
    diagnostics.retain(|diagnostic| match (diagnostic.code, diagnostic.span) {
        (Code::Roslyn(code), Some(span)) => {
            diagnostic.is_error() || !units[span.file.index()].warnings.is_disabled(code, span.start)
        }
        _ => true,
    });
    Compilation { module: declarations.symbols.output, diagnostics }
}
