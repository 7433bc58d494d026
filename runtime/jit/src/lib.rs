//! Claret's just-in-time compiler: IL to SSA, through the optimiser, to machine code.
//!
//! It knows no C# and touches no memory of the runtime's. All that it needs to know of types, layouts and profiles it
//! asks of an [`Env`].

#![forbid(unsafe_code)]

pub mod abi;
mod analysis;
mod backend;
mod env;
mod import;
mod ir;
mod opt;
mod output;
mod profile;
mod vectors;

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use claret_il::{MemberFlags, MethodRef};
pub use env::*;
pub use output::*;
pub use profile::Profile;
pub use vectors::VectorLimit;
use vectors::VectorSet;

/// How hard to work on a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Inlines nothing, keeps locals alive to the end of their scope, and is final.
    Debug,
    /// The first tier: compiles quickly, and profiles only loops, since most methods run only a few times. The JIT may
    /// choose to optimise at once instead.
    Quick,
    /// The first tier again, for a method that has been called often enough to be worth a whole profile.
    Counting,
    /// The second tier.
    Optimized,
}

impl Mode {
    fn is_first_tier(self) -> bool {
        matches!(self, Mode::Quick | Mode::Counting)
    }
}

fn is_optimized_at_once(env: &dyn Env, method: &MethodRef) -> bool {
    env.method_def(method.id).flags.contains(MemberFlags::AGGRESSIVE_OPTIMIZATION)
}

/// The machine to compile for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Host,
    X64,
    Arm64,
    Arm64Sve,
}

/// Is shown the name of each pass that changes a method, and the method's SSA form after it.
pub type Tracer = Box<dyn FnMut(&str, &dyn Display) + Send>;

/// A compiler, with scratch memory that it reuses.
pub struct Jit {
    backend: backend::Backend,
    vectors: VectorSet,
    tracer: Option<Tracer>,
}

impl Jit {
    /// Fails if this build or this processor does not support the target.
    pub fn new(target: Target, limit: VectorLimit) -> Result<Self, String> {
        let vectors = VectorSet::of(target).limited_to(limit);
        Ok(Self { backend: backend::Backend::new(target)?, vectors, tracer: None })
    }

    pub fn set_tracer(&mut self, tracer: Option<Tracer>) {
        self.tracer = tracer;
    }

    /// Compiles one entry of a method. A method that cannot be compiled becomes code that throws, so this fails only if
    /// even that cannot be made. It needs up to 1 MiB of stack.
    pub fn compile(
        &mut self,
        env: &dyn Env,
        method: &MethodRef,
        entry: Entry,
        mode: Mode,
    ) -> Result<CompiledMethod, LoadError> {
        let mode = match (mode, entry) {
            (Mode::Quick, Entry::Continuation(_)) => Mode::Optimized,
            (Mode::Quick, _) if is_optimized_at_once(env, method) => Mode::Optimized,
            // A filter has no counter of its own to make it hot.
            (Mode::Quick, Entry::Filter(_)) => Mode::Optimized,

            _ => mode,
        };
        // A fault in the compiler must not take the host down with it.
        let attempt = catch_unwind(AssertUnwindSafe(|| {
            let mut f = ir::Function::new(env, entry, mode);
            f.vectors = self.vectors;
            import::import_method(&mut f, method, entry, mode)?;
            self.finish(f, mode)
        }));
        let failed = || Err(LoadError::invalid_program("The just-in-time compiler failed on this method."));
        attempt.unwrap_or_else(|_| failed()).or_else(|error| {
            if env.is_abandoned() {
                return Err(error);
            }
            let mut f = ir::Function::new(env, entry, Mode::Debug);
            import::import_thrower(&mut f, method, &error);
            self.finish(f, Mode::Debug)
        })
    }

    fn finish(&mut self, mut f: ir::Function, mode: Mode) -> Result<CompiledMethod, LoadError> {
        let observer =
            &mut |pass: &'static str, f: &ir::Function| self.tracer.iter_mut().for_each(|show| show(pass, f));
        opt::optimize(&mut f, mode, observer);
        f.check()?;
        self.backend.compile(f, mode, observer)
    }
}

/// Whether the JIT checks its own work. That is for Claret's tests: in a user's debug build it would only be slow.
const VERIFIES: bool = cfg!(all(debug_assertions, any(test, feature = "verify")));
