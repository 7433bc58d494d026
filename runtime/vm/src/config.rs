//! The settings of a virtual machine.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use crate::{Console, Failure, StandardConsole, Stop, Thread};

/// Is told of a failure on a thread that no host call waits for: a script's own thread, or the finalizer thread.
pub type FailureHook = dyn Fn(&mut Thread, Failure) + Send + Sync;

/// Is told of each pause of the collector, while the world is stopped.
pub type CollectionHook = dyn Fn(&claret_gc::Event) + Send + Sync;

/// Is told that work is waiting for a pump; or of a stop, which may have cut tasks short.
pub type TaskHook = dyn Fn(Option<Stop>) + Send + Sync;

/// Is shown what the JIT makes of methods.
pub trait CompilerLog: Send + Sync {
    /// Whether to show this compilation, which is named by its method, entry and mode.
    fn wants(&self, name: &str) -> bool;

    /// The method's SSA form, after a pass that changed it.
    fn pass(&self, pass: &str, ssa: &dyn Display);

    /// The machine code, before it is linked.
    fn code(&self, code: &[u8]);
}

#[derive(Clone)]
pub struct Config {
    /// Its limit covers code and metadata too.
    pub heap: claret_gc::Config,
    /// How a method is first compiled.
    pub mode: claret_jit::Mode,
    /// Whether a thread may be started to compile beside the script.
    pub compiles_in_background: bool,
    pub vectors: claret_jit::VectorLimit,
    /// How long a call from the host, or a finalizer, may take.
    pub time_limit: Option<Duration>,
    /// How much of a thread's stack scripts may use, if the thread has that much.
    pub stack_limit: usize,
    pub grants: Vec<Grant>,
    /// It is no [`Grant`], because it gives up memory safety.
    pub allows_native_libraries: bool,
    /// Where scripts may use files without [`Grant::Files`].
    #[cfg(feature = "files")]
    pub folders: Vec<crate::Folder>,
    pub console: Arc<dyn Console>,
    /// What `Environment.GetCommandLineArgs` returns.
    pub arguments: Vec<String>,
    /// Without one, such failures are written to the console.
    pub on_background_failure: Option<Arc<FailureHook>>,
    pub on_task_news: Option<Arc<TaskHook>>,
    pub on_collection: Option<Arc<CollectionHook>>,
    /// Whether to name compiled code in the file that Linux's `perf` reads.
    pub perf_map: bool,
    pub compiler_log: Option<Arc<dyn CompilerLog>>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            heap: claret_gc::Config::default(),
            mode: claret_jit::Mode::Quick,
            compiles_in_background: true,
            vectors: claret_jit::VectorLimit::default(),
            time_limit: None,
            stack_limit: 64 << 20,
            grants: Vec::new(),
            allows_native_libraries: false,
            #[cfg(feature = "files")]
            folders: Vec::new(),
            console: Arc::new(StandardConsole),
            arguments: Vec::new(),
            on_background_failure: None,
            on_task_news: None,
            on_collection: None,
            perf_map: false,
            compiler_log: None,
        }
    }
}

/// Something beyond the console that a host can let scripts use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grant {
    /// Every file that the process can reach.
    Files,
    Environment,
    Threads,
    /// The private members of the host's types.
    PrivateAccess,
}

impl Grant {
    pub const ALL: [Grant; 4] = [Grant::Files, Grant::Environment, Grant::Threads, Grant::PrivateAccess];

    /// How messages name it.
    pub fn name(self) -> &'static str {
        match self {
            Grant::Files => "files",
            Grant::Environment => "environment",
            Grant::Threads => "threads",
            Grant::PrivateAccess => "private access",
        }
    }
}
