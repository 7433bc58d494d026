//! Runs the C# compiler within a runtime's limits.

use std::sync::Arc;
use std::time::Duration;

use claret_csharp::interactive::{self, Piece};
use claret_csharp::{Budget, Compilation, Limits, Options};
use claret_il::Module;
use claret_vm::{Allowance, Vm};

use super::{Diagnostics, Sources};
use crate::runtime::Shared;
use crate::{Context, Result};

/// A time limit that suits a frame would refuse most scripts, so by default a compilation gets at least this.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// One use of the compiler. Its clock starts when it is made.
pub(super) struct Compiler<'vm> {
    vm: &'vm Vm,
    meter: Arc<Meter>,
}

#[derive(Debug)]
struct Meter(Allowance);

impl Limits for Meter {
    fn allow(&self, bytes: usize) -> bool {
        self.0.allow(bytes)
    }
}

fn allowance(vm: &Vm, call_timeout: Option<Duration>) -> Allowance {
    vm.allowance(Shared::of(vm).compile_timeout.unwrap_or(call_timeout.map(|time| time.max(LEAST_TIME))))
}

impl Context<'_> {
    /// Starts the clock for a series of calls whose length a script chooses, such as its initialisers. Together they
    /// get as long as a compilation.
    pub(crate) fn allowance(&self) -> Allowance {
        allowance(self.vm(), self.thread.time_limit())
    }
}

impl<'vm> Compiler<'vm> {
    /// `call_timeout` is how long a call may take on this thread.
    pub fn new(vm: &'vm Vm, call_timeout: Option<Duration>) -> Self {
        Self { vm, meter: Arc::new(Meter(allowance(vm, call_timeout))) }
    }

    /// It fails only if it is stopped.
    pub fn translate(self, sources: &Sources, references: &[Arc<Module>]) -> Result<(Module, Diagnostics)> {
        self.run(sources, references, true)
    }

    /// Gives the same diagnostics as `translate`, sooner.
    pub fn check(self, sources: &Sources, references: &[Arc<Module>]) -> Result<Diagnostics> {
        Ok(self.run(sources, references, false)?.1)
    }

    fn run(self, sources: &Sources, references: &[Arc<Module>], emits_code: bool) -> Result<(Module, Diagnostics)> {
        let options = Options {
            implicit_usings: sources.implicit_usings,
            defines: sources.defines.clone(),
            entry_point: sources.entry_point,
            debug: self.vm.config().mode == claret_jit::Mode::Debug,
            emits_code,
            limits: Some(self.meter.clone()),
            ..Options::new(self.vm.new_module_id(), "Script")
        };
        let Compilation { module, diagnostics } = claret_csharp::compile(&sources.files, references, &options);
        self.unless_stopped((module, Diagnostics::new(diagnostics, &sources.files)))
    }

    /// Cuts what is to be evaluated into pieces.
    pub fn split(self, code: &str) -> Result<Vec<Piece>> {
        self.unless_stopped(interactive::split(code, Budget::new(Some(self.meter.clone()))))
    }

    fn unless_stopped<T>(&self, result: T) -> Result<T> {
        self.meter.0.stop().map_or(Ok(result), |stop| Err(stop.into()))
    }
}
