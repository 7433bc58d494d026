//! Runs the JIT, one method at a time, and installs what it makes.

use std::fs::File;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use claret_il::{MethodRef, Printer};
use claret_jit::{CompiledMethod, Entry, Jit, LoadError, Mode, Target, Tracer};
use parking_lot::Mutex;

use super::env::Compilation;
use super::{Code, EntryHandle};
use crate::{Failure, Outcome, Stop, Thread};

/// Compiling never waits for a collection, so a running thread may wait for this lock.
#[derive(Default)]
pub(crate) struct Compiler(Mutex<Tools>);

#[derive(Default)]
struct Tools {
    jit: Option<Jit>,
    perf_map: Option<File>,
}

impl Thread {
    /// Compiles an entry, unless it has code that is good enough for the mode. It is not a safepoint.
    pub(crate) fn compile(&self, cell: EntryHandle, mode: Mode) -> Outcome<()> {
        let vm = self.vm();
        let mut tools = vm.compiler.0.lock();
        if cell
            .code(&vm.code)
            .is_some_and(|code| code.tables.is_final || !matches!(mode, Mode::Counting | Mode::Optimized))
        {
            return Ok(());
        }
        let mut jit = tools.jit.take().map_or_else(|| self.new_jit(Target::Host), Ok)?;
        let compilation = Compilation::new(self, cell.unit);
        let tables = self.run_jit(&mut jit, &compilation, &cell.method, cell.entry, mode)?;
        tools.jit = Some(jit);

        let (units, _literals) = (compilation.units.take(), compilation.literals.take());
        let code = Code { start: 0, size: tables.code.len(), tables, entry: cell, units, serial: 0, _literals };
        let cost = code.cost();
        vm.reserve(cost)?;
        let Some(code) = vm.code.install(code) else {
            vm.release(cost);
            return Err(Stop::Memory.into());
        };
        cell.publish(&code);
        if vm.config.perf_map {
            tools.log(format!("{:x} {:x} {}\n", code.start, code.size, self.title(&cell.method, cell.entry, mode)));
        }
        Ok(())
    }

    /// Compiles a method for any machine, to be read and not run.
    pub fn compile_for(
        &self,
        method: &MethodRef,
        target: Target,
        mode: Mode,
        tracer: Option<Tracer>,
    ) -> Outcome<CompiledMethod> {
        let compilation = Compilation::new(self, self.vm().unit_of_method(method));
        let mut jit = self.new_jit(target)?;
        jit.set_tracer(tracer);
        self.run_jit(&mut jit, &compilation, method, Entry::Direct, mode)
    }

    fn new_jit(&self, target: Target) -> Outcome<Jit> {
        Jit::new(target, self.vm().config.vectors).map_err(|message| Failure::from(LoadError::invalid_program(message)))
    }

    fn title(&self, method: &MethodRef, entry: Entry, mode: Mode) -> String {
        format!("{} [{entry:?}, {mode:?}]", Printer::new(self.vm()).method_name(method))
    }

    fn run_jit(
        &self,
        jit: &mut Jit,
        env: &Compilation,
        method: &MethodRef,
        entry: Entry,
        mode: Mode,
    ) -> Outcome<CompiledMethod> {
        let log = self.vm().config.compiler_log.clone().filter(|log| log.wants(&self.title(method, entry, mode)));
        if let Some(log) = log.clone() {
            jit.set_tracer(Some(Box::new(move |pass, ssa| log.pass(pass, ssa))));
        }
        let compile = AssertUnwindSafe(|| jit.compile(env, method, entry, mode));
        let compiled = stacker::maybe_grow(1 << 20, 2 << 20, || catch_unwind(compile)).unwrap_or_else(|_| {
            let name = self.vm().names().method(method);
            Err(LoadError::invalid_program(format!("An internal error occurred in compiling '{name}'.")))
        });
        jit.set_tracer(None);
        log.iter().zip(&compiled).for_each(|(log, compiled)| log.code(&compiled.code));
        if env.ran_out_of_memory.get() { Err(Stop::Memory.into()) } else { Ok(compiled?) }
    }
}

impl Tools {
    /// The map is only an aid, so failing to write it is ignored.
    fn log(&mut self, line: String) {
        if self.perf_map.is_none() {
            let path = format!("/tmp/perf-{}.map", std::process::id());
            self.perf_map = File::options().create(true).append(true).open(path).ok();
        }
        let _ = self.perf_map.as_mut().map(|file| file.write_all(line.as_bytes()));
    }
}
