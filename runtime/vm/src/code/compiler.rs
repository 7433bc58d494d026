//! Runs the JIT on one entry, and installs what it makes.

use std::fs::File;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use claret_il::{MethodRef, Printer};
use claret_jit::{Callee, CompiledMethod, Entry, Jit, LoadError, Mode, Target, Tracer};

use super::env::Compilation;
use super::{Code, EntryHandle};
use crate::{Failure, Outcome, Stop, Thread, Vm};

impl Thread {
    /// Compiles a method for any machine, to be read and not run.
    pub fn compile_for(
        &self,
        method: &MethodRef,
        target: Target,
        mode: Mode,
        tracer: Option<Tracer>,
    ) -> Outcome<CompiledMethod> {
        let vm = self.vm();
        let mut jit = vm.new_jit(target)?;
        jit.set_tracer(tracer);
        vm.run_jit(&mut jit, &Compilation::new(vm, vm.unit_of_method(method), Some(self)), method, Entry::Direct, mode)
    }
}

impl Vm {
    /// Returns what the new code is likely to call. The JIT is made if there is none; `caller` is the thread that waits.
    pub(super) fn compile_entry(
        &self,
        jit: &mut Option<Jit>,
        cell: EntryHandle,
        mode: Mode,
        caller: Option<&Thread>,
    ) -> Outcome<Vec<Callee>> {
        let jit = match jit {
            Some(jit) => jit,
            None => jit.insert(self.new_jit(Target::Host)?),
        };
        let compilation = Compilation::new(self, cell.unit, caller);
        let mut tables = self.run_jit(jit, &compilation, &cell.method, cell.entry, mode)?;
        let callees = std::mem::take(&mut tables.callees);

        let (units, _literals) = (compilation.units.take(), compilation.literals.take());
        let code = Code { start: 0, size: tables.code.len(), tables, entry: cell, units, serial: 0, _literals };
        let cost = code.cost();
        self.reserve(cost)?;
        let Some(code) = self.code.install(code) else {
            self.release(cost);
            return Err(Stop::Memory.into());
        };
        cell.publish(&code);
        if self.config.perf_map {
            add_to_perf_map(&code, &self.title(&cell.method, cell.entry, mode));
        }
        Ok(callees)
    }

    fn new_jit(&self, target: Target) -> Outcome<Jit> {
        Jit::new(target, self.config.vectors).map_err(|message| Failure::from(LoadError::invalid_program(message)))
    }

    fn title(&self, method: &MethodRef, entry: Entry, mode: Mode) -> String {
        format!("{} [{entry:?}, {mode:?}]", Printer::new(self).method_name(method))
    }

    fn run_jit(
        &self,
        jit: &mut Jit,
        env: &Compilation,
        method: &MethodRef,
        entry: Entry,
        mode: Mode,
    ) -> Outcome<CompiledMethod> {
        let log = self.config.compiler_log.clone().filter(|log| log.wants(&self.title(method, entry, mode)));
        if let Some(log) = log.clone() {
            jit.set_tracer(Some(Box::new(move |pass, ssa| log.pass(pass, ssa))));
        }
        let compile = AssertUnwindSafe(|| jit.compile(env, method, entry, mode));
        let compiled = stacker::maybe_grow(1 << 20, 2 << 20, || catch_unwind(compile)).unwrap_or_else(|_| {
            let name = self.names().method(method);
            Err(LoadError::invalid_program(format!("An internal error occurred in compiling '{name}'.")))
        });
        jit.set_tracer(None);
        log.iter().zip(&compiled).for_each(|(log, compiled)| log.code(&compiled.code));
        env.stop.get().map_or_else(|| Ok(compiled?), |reason| Err(reason.into()))
    }
}

/// The map is only an aid, so failing to write it is ignored.
fn add_to_perf_map(code: &Code, title: &str) {
    let file = File::options().create(true).append(true).open(format!("/tmp/perf-{}.map", std::process::id()));
    let _ = file.and_then(|mut file| file.write_all(format!("{:x} {:x} {title}\n", code.start, code.size).as_bytes()));
}
