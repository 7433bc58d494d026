//! The settings and host types of a new runtime.

use std::num::NonZeroU32;
#[cfg(feature = "files")]
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use claret_jit::{Mode, VectorLimit};
use claret_vm::{Config, Vm};
#[cfg(feature = "files")]
use claret_vm::{Folder, FolderAccess};

use super::shared::ErrorHook;
use super::{Owner, Runtime, Shared, report};
use crate::host::{Callback, Draft, HostType};
use crate::types::{Resolver, Scope};
use crate::{CollectionEvent, Console, Context, Error, Grant, HeapConfig, Result};

const DEFAULT_MAX_HEAP: usize = 1 << 30;

type Registration = Box<dyn FnOnce(&mut Resolver<'_>) -> Result<()> + Send>;

/// A `#[managed]` type or function, or `dyn` of a `#[managed]` trait.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be registered", note = "mark it `#[managed]`")]
pub trait Register {
    #[doc(hidden)]
    fn register(resolver: &mut Resolver<'_>) -> Result<()>;
}

#[diagnostic::do_not_recommend]
impl<T: HostType + ?Sized> Register for T {
    fn register(resolver: &mut Resolver<'_>) -> Result<()> {
        resolver.host_type::<T>().map(drop)
    }
}

/// Describes a [`Runtime`]. By default scripts get the console and nothing else, 1 GiB of memory, and no time limit.
#[must_use]
pub struct RuntimeBuilder {
    config: Config,
    registrations: Vec<Registration>,
    #[cfg(feature = "files")]
    folders: Vec<(PathBuf, FolderAccess)>,
    compile_timeout: Option<Option<Duration>>,
    on_error: Option<ErrorHook>,
    spawner: Option<crate::tasks::Spawner>,
}

impl RuntimeBuilder {
    pub(super) fn new() -> Self {
        Self {
            config: Config::default(),
            registrations: Vec::new(),
            #[cfg(feature = "files")]
            folders: Vec::new(),
            compile_timeout: None,
            on_error: None,
            spawner: None,
        }
        .max_heap(DEFAULT_MAX_HEAP)
    }

    /// Shows scripts a `#[managed]` type or function, and every type that it mentions.
    pub fn register<T: Register + ?Sized + 'static>(mut self) -> Self {
        self.registrations.push(Box::new(T::register));
        self
    }

    /// Shows scripts a closure as a static method, such as `"Game.Log.Info"`. The class is made if need be.
    ///
    /// It may take a `&mut Context` first, then whatever a `#[managed]` function can. Write out the parameters' types.
    pub fn function<Kind>(mut self, path: &str, function: impl Callback<Kind>) -> Self {
        let path = path.to_owned();
        self.registrations.push(Box::new(move |resolver| resolver.declare_closure(&path, function)));
        self
    }

    /// Limits objects, scripts, compiling and reported native memory together. `None` leaves it to the machine.
    pub fn max_heap(mut self, bytes: impl Into<Option<usize>>) -> Self {
        self.config.heap.limit = bytes.into();
        self
    }

    /// Limits how long each call from the host, and each finalizer, may take.
    pub fn timeout(mut self, timeout: impl Into<Option<Duration>>) -> Self {
        self.config.time_limit = timeout.into();
        self
    }

    /// Limits how long compiling a script may take. By default it may take as long as a call, and at least a second.
    pub fn compile_timeout(mut self, timeout: impl Into<Option<Duration>>) -> Self {
        self.compile_timeout = Some(timeout.into());
        self
    }

    /// Limits how much of a thread's stack scripts may use. They never use more than the thread has.
    pub fn max_stack(mut self, bytes: usize) -> Self {
        self.config.stack_limit = bytes;
        self
    }

    /// Lets scripts use something beyond the console.
    pub fn grant(mut self, grant: Grant) -> Self {
        self.config.grants.push(grant);
        self
    }

    /// Lets scripts use the files under a folder, and no others. Neither `..` nor a link leads out of it. Relative
    /// paths start at the first folder that is granted. [`build`](Self::build) fails if the folder does not exist.
    #[cfg(feature = "files")]
    pub fn grant_folder(mut self, folder: impl AsRef<Path>, access: FolderAccess) -> Self {
        self.folders.push((folder.as_ref().to_owned(), access));
        self
    }

    /// Lets scripts call native libraries through `[DllImport]`.
    ///
    /// # Safety
    /// A script can then do whatever C can. Every script of this runtime must be trusted to load only sound libraries,
    /// and to declare and call their functions rightly.
    pub unsafe fn allow_native_libraries(mut self) -> Self {
        self.config.allows_native_libraries = true;
        self
    }

    /// Says how to run the futures that host functions return: `.spawner(move |job| drop(tokio.spawn(job)))`.
    pub fn spawner(mut self, spawn: impl Fn(crate::Job) + Send + Sync + 'static) -> Self {
        self.spawner = Some(Box::new(spawn));
        self
    }

    /// Redirects `System.Console`, which otherwise leads to the streams of the process.
    pub fn console(mut self, console: impl Console + 'static) -> Self {
        self.config.console = Arc::new(crate::console::Guarded(console));
        self
    }

    /// Sets what `Environment.GetCommandLineArgs` returns.
    pub fn command_line(mut self, arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.config.arguments = arguments.into_iter().map(Into::into).collect();
        self
    }

    /// In debug mode nothing is inlined or optimised, and a local variable keeps its object until its scope ends.
    pub fn debug(mut self, debug: bool) -> Self {
        self.config.mode = if debug { Mode::Debug } else { Mode::Quick };
        self
    }

    /// Optimises each method when it is first called, rather than once it is hot. Start-up is slower.
    pub fn optimize_eagerly(mut self) -> Self {
        self.config.mode = Mode::Optimized;
        self
    }

    /// Whether a second core, if there is one, compiles methods before they are called and optimises the hot ones. It is on
    /// by default. Without it, a script's own thread does all that, and the same run always compiles the same code.
    pub fn background_compilation(mut self, enabled: bool) -> Self {
        self.config.compiles_in_background = enabled;
        self
    }

    /// Keeps compiled code from using wider vectors than these. By default it uses the widest that the processor has.
    pub fn vectors(mut self, limit: VectorLimit) -> Self {
        self.config.vectors = limit;
        self
    }

    /// Changes the collector's settings.
    pub fn heap(mut self, change: impl FnOnce(&mut HeapConfig)) -> Self {
        change(&mut self.config.heap);
        self
    }

    /// For tests: moves every object and checks the heap at every n-th allocation. Zero switches it off.
    pub fn gc_stress(self, every: u32) -> Self {
        self.heap(|heap| (heap.stress, heap.verify) = (NonZeroU32::new(every), every > 0))
    }

    /// Names compiled code in the file that Linux's `perf` reads.
    pub fn perf_map(mut self, enabled: bool) -> Self {
        self.config.perf_map = enabled;
        self
    }

    /// Is told of an error that no call will return: one in a finalizer, a `Drop` or a script's own thread. Without a
    /// hook, such errors go to the console's error stream.
    pub fn on_error(mut self, hook: impl Fn(Error) + Send + Sync + 'static) -> Self {
        self.on_error = Some(Arc::new(hook));
        self
    }

    /// Is told of each pause of the collector. Scripts are still stopped then, so it should return quickly, and not use
    /// the runtime or its handles.
    pub fn on_collection(mut self, hook: impl Fn(&CollectionEvent) + Send + Sync + 'static) -> Self {
        // The collector cannot be unwound, and the panic hook has shown the panic.
        let guarded = move |event: &_| _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| hook(event)));
        self.config.on_collection = Some(Arc::new(guarded));
        self
    }

    /// Makes the runtime. It fails if the registered types are not valid C#, as when two members share a name.
    pub fn build(mut self) -> Result<Runtime> {
        self.config.on_background_failure = Some(Arc::new(|thread, failure| {
            // SAFETY: the machine is this runtime's, and the scope holds all the roots.
            unsafe { Context::of(thread) }.scope(|cx| report(cx.vm(), Error::from_failure(failure, cx)));
        }));
        #[cfg(feature = "files")]
        for (path, access) in &self.folders {
            self.config.folders.push(Folder::open(path, *access).map_err(Error::io(path))?);
        }
        let progress = Arc::<crate::tasks::Progress>::default();
        let listener = progress.clone();
        self.config.on_task_news = Some(Arc::new(move |stop| listener.hear(stop)));
        let core = Arc::new(claret_corelib::module());
        let runtime = Runtime(Arc::new(Owner(Vm::new(core.clone(), self.config)?)));
        let vm = runtime.vm();

        let mut draft = Draft::new(vm.new_module_id());
        let mut resolver = Resolver { vm, scope: Scope::Declaring(&mut draft) };
        self.registrations.into_iter().try_for_each(|register| register(&mut resolver))?;
        resolver.finish_declarations()?;

        draft.load(vm, |host, catalog| Shared {
            vm: Arc::downgrade(&runtime.0.0),
            host: host.id,
            catalog,
            scripts: Default::default(),
            cache: Default::default(),
            stubs: crate::call::Stubs::new(&host),
            references: vec![core, host],
            compile_timeout: self.compile_timeout,
            spawner: self.spawner,
            progress,
            on_error: self.on_error,
        })?;
        Ok(runtime)
    }
}
