//! Compiled scripts.

mod compiler;
mod diagnostics;
mod inspection;
mod reload;
mod session;
mod sources;
#[cfg(feature = "watch")]
mod watcher;

use std::sync::Arc;

use claret_il::{Module, Type, TypeFlags, TypeId};
use claret_vm::{Origin, Vm};
use compiler::Compiler;
pub use diagnostics::{Diagnostic, Diagnostics, Location};
pub use inspection::{MethodListing, OptimizerPass};
pub use session::Session;
pub(crate) use sources::DECLARATIONS_SUFFIX;
pub use sources::Sources;
#[cfg(feature = "watch")]
pub use watcher::Watcher;

use crate::call::Signature;
use crate::runtime::{Home, Shared};
use crate::types::find_type_in;
use crate::{Class, Context, Error, ErrorKind, FromManaged, Function, Result, Runtime, Stop};

/// C# that has been compiled and loaded into a runtime. It can be cloned and sent to other threads.
///
/// Its types have names, for `extern_class!` and [`Context::class`], while this or a function or class of it is kept.
/// Its code and statics are freed once no object of it is left either.
#[derive(Clone)]
#[must_use = "dropping a script unloads it"]
pub struct Script {
    home: Home,
    module: Arc<Module>,
    references: Arc<[Arc<Module>]>,
    warnings: Diagnostics,
}

impl Context<'_> {
    /// Compiles and loads a script, and runs its module initialisers: C# text, or any [`Sources`].
    ///
    /// Compiling is held to the memory limit, to a [time limit](crate::RuntimeBuilder::compile_timeout) and to the
    /// [`Interrupter`](crate::Interrupter).
    pub fn compile(&mut self, sources: impl Into<Sources>) -> Result<Script> {
        let (vm, sources) = (self.vm(), sources.into());
        let references = sources.modules(vm)?;
        self.thread.unload_if_due();
        let (module, warnings) = self.with_compiler(|compiler| compiler.translate(&sources, &references))?;
        if warnings.has_errors() {
            return Err(ErrorKind::Compile(warnings).into());
        }
        // SAFETY: the compiler made it, and found no error.
        unsafe { self.load(module, references, warnings) }
    }

    /// Scripts that have been dropped may hold the memory that it needs, so if that runs out they are unloaded first.
    fn with_compiler<R>(&mut self, work: impl Fn(Compiler<'_>) -> Result<R> + Sync) -> Result<R> {
        let (vm, timeout) = (self.vm(), self.thread.time_limit());
        let attempt = || work(Compiler::new(vm, timeout));
        self.blocking(attempt).or_else(|error| {
            let has_more_room = error.stop() == Some(Stop::Memory) && !self.thread.unload_unused().is_empty();
            if has_more_room { self.blocking(attempt) } else { Err(error) }
        })
    }

    /// # Safety
    /// The module's IL is sound, and mentions only `references`, which are loaded.
    unsafe fn load(&mut self, module: Module, references: Vec<Arc<Module>>, warnings: Diagnostics) -> Result<Script> {
        let module = Arc::new(module);
        // SAFETY: the caller's promise.
        let loaded = unsafe { self.thread.load_module(module.clone(), Origin::Script) };
        self.checked(loaded)?;
        let script = Script { home: Home::publish(module.id, self), module, references: references.into(), warnings };
        let allowance = self.allowance();
        let initialized = self.thread.initialize_module(script.module.id, &allowance);
        self.checked(initialized).map(|()| script)
    }
}

impl Runtime {
    /// Compiles sources only to find their errors and warnings. Nothing is loaded, and nothing runs.
    pub fn check(&self, sources: impl Into<Sources>) -> Result<Diagnostics> {
        let (vm, sources) = (self.vm(), sources.into());
        Compiler::new(vm, vm.config().time_limit).check(&sources, &sources.modules(vm)?)
    }
}

impl Sources {
    /// All that these can use, oldest first: the core library, the host's module, and scripts.
    fn modules(&self, vm: &Vm) -> Result<Vec<Arc<Module>>> {
        let mut modules = Shared::of(vm).references.clone();
        for script in &self.references {
            script.home.check_machine(vm)?;
            modules.extend(script.references.iter().chain([&script.module]).cloned());
        }
        modules.sort_by_key(|module| module.id);
        modules.dedup_by_key(|module| module.id);
        Ok(modules)
    }
}

impl Script {
    /// Finds a public or internal static method by its full name, such as `"Game.Ai.Think"`, and checks its signature.
    ///
    /// `A` is the tuple of its parameters' types, and `R` the type of its result.
    pub fn function<A: Signature, R: FromManaged>(&self, cx: &Context<'_>, path: &str) -> Result<Function<A, R>> {
        let (class, name) = split_member(path)?;
        self.class(cx, class)?.function(cx, name)
    }

    /// Finds a type that this script defines, by its full name.
    pub fn class(&self, cx: &Context<'_>, path: &str) -> Result<Class> {
        self.home.check(cx)?;
        Ok(Class::new(cx.vm(), Type::plain(self.find_type(cx, path)?)))
    }

    /// Every type that this script defines, nested ones too, but for those that are generic.
    pub fn classes(&self, cx: &Context<'_>) -> Result<Vec<Class>> {
        self.home.check(cx)?;
        Ok(self.named_types().map(|id| Class::new(cx.vm(), Type::plain(id))).collect())
    }

    /// Runs the top-level statements or `Main`, waits for the script's foreground threads, and returns its exit status.
    pub fn run(&self, cx: &mut Context<'_>, arguments: &[&str]) -> Result<i32> {
        self.home.check(cx)?;
        if self.module.entry_point.is_none() {
            return Err(Error::binding("the script has neither top-level statements nor a `Main`"));
        }
        let arguments: Vec<_> = arguments.iter().map(|&argument| argument.to_owned()).collect();
        let outcome = cx.thread.run_main(self.module.id, &arguments);
        cx.vm().console().flush();
        cx.checked(outcome)
            .or_else(|error| if let Some(Stop::Exit(status)) = error.stop() { Ok(status) } else { Err(error) })
    }

    /// What the compiler warned of.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    fn named_types(&self) -> impl Iterator<Item = TypeId> {
        let is_named = |ty: &claret_il::TypeDef| ty.generics.is_empty() && !ty.flags.contains(TypeFlags::SYNTHESIZED);
        let types = (0..self.module.types.len()).filter(move |&index| is_named(self.module.types.get(index)));
        types.map(|index| TypeId { module: self.module.id, index })
    }

    fn find_type(&self, cx: &Context<'_>, path: &str) -> Result<TypeId> {
        find_type_in(&self.module, path, 0).ok_or_else(|| {
            let name = path.rsplit('.').next().unwrap_or(path);
            let distance = |id: &TypeId| strsim::osa_distance(&self.module.types.get(id.index).name, name);
            let nearest = self.named_types().min_by_key(distance).filter(|id| distance(id) <= name.len() / 3 + 1);
            let hint =
                nearest.map(|id| format!("; did you mean `{}`?", cx.vm().names().definition(id).replace('+', ".")));
            Error::binding(format!("the script defines no type `{path}`{}", hint.unwrap_or_default()))
        })
    }
}

fn split_member(path: &str) -> Result<(&str, &str)> {
    let advice = "a function among top-level statements is local to them, so put it in a class";
    path.rsplit_once('.').ok_or_else(|| Error::binding(format!("name `{path}` as `Class.Method`; {advice}")))
}

impl std::fmt::Debug for Script {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Script").field(&self.module.files).finish()
    }
}
