//! Decides which thread compiles what.
//!
//! A thread that calls a method with no code compiles it. A background thread meanwhile compiles what new code is likely
//! to call, and makes better code for the methods that ask. It only ever saves time: a method that asks again before the
//! background thread has started on it is compiled by the thread that asks.
//!
//! Compiling never waits for a pause to start, so a running thread may wait for another's compilation.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use claret_jit::{Callee, Jit, Mode};
use parking_lot::{Condvar, Mutex, MutexGuard};

use super::EntryHandle;
use super::agenda::{Agenda, Job};
use crate::{Loaded, Outcome, Thread, Vm};

/// A script with no more methods than this in sight is done before a thread could help it.
const METHODS_BEFORE_GUESSING: usize = 24;
/// How many guesses each method that was really called pays for.
const GUESSES_PER_CALL: usize = 6;
/// What is left of a method's chance for those that it calls, beyond what its branches take.
const DECAY: f32 = 0.9;
/// With less memory than this, a runtime spends none on code that it may not need.
const LEAST_LIMIT_FOR_GUESSING: usize = 32 << 20;
/// The background thread ends when it has had nothing to do for this long.
const PATIENCE: Duration = Duration::from_millis(200);
/// Most methods compile in about the time that it takes to put a thread to sleep and wake it.
const SPIN: Duration = Duration::from_micros(300);
/// How often a thread that waits longer looks whether it has been stopped.
const NAP: Duration = Duration::from_millis(2);
const MAX_SPARE_JITS: usize = 2;

static HAS_SPARE_CORE: LazyLock<bool> =
    LazyLock::new(|| std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1));

#[derive(Default)]
pub(crate) struct Scheduler {
    state: Mutex<State>,
    job_added: Condvar,
    job_finished: Condvar,
}

#[derive(Default)]
pub(crate) struct State {
    agenda: Agenda,
    spare_jits: Vec<Jit>,
    has_helper: bool,
    /// Set while an unloading waits for the background thread to finish its job.
    is_halted: bool,
    /// How many methods had to be compiled when they were called, and how many were guessed.
    called: usize,
    guessed: usize,
}

impl Thread {
    /// Gives an entry its first code, unless it has some. It is not a safepoint.
    pub(crate) fn compile(&self, cell: EntryHandle) -> Outcome<()> {
        let vm = self.vm();
        let mut state = self.wait_for_compilation(cell)?;
        state.called += 1;
        vm.run_job(&mut state, Job { cell, mode: vm.config.mode, chance: 1.0 }, Some(self))
    }

    /// Answers first-tier code that asks to be replaced. If that fails, the code still works, and asks again later.
    pub(crate) fn promote(&self, cell: EntryHandle, asked: Mode) {
        let vm = self.vm();
        let mode = vm.profile(&cell.method).get().map_or(asked, |profile| profile.restart(asked));
        let job = Job { cell, mode, chance: 1.0 };
        let mut state = vm.scheduler.state.lock();
        if state.agenda.is_in_progress(cell) {
            // A hot method waits for code that counts, or its callers could be optimised with no profile of it.
            if mode == Mode::Counting {
                drop(state);
                drop(self.wait_for_compilation(cell));
            }
        } else if !state.agenda.awaits_promotion(cell) && vm.wake_helper(&mut state) {
            state.agenda.add_promotion(job);
        } else {
            let _ = vm.run_job(&mut state, job, Some(self));
        }
    }

    /// Waits until no thread is compiling an entry.
    fn wait_for_compilation<'vm>(&self, cell: EntryHandle) -> Outcome<MutexGuard<'vm, State>> {
        let scheduler = &self.vm().scheduler;
        let (mut state, mut since) = (scheduler.state.lock(), None);
        while state.agenda.is_in_progress(cell) {
            self.check_interrupt()?;
            if since.get_or_insert_with(Instant::now).elapsed() < SPIN {
                MutexGuard::unlocked(&mut state, std::thread::yield_now);
            } else {
                scheduler.job_finished.wait_for(&mut state, NAP);
            }
        }
        Ok(state)
    }
}

impl Scheduler {
    /// With the world stopped, waits until nothing is being compiled, and keeps it so. No job outlasts this, since its
    /// method may be unloaded.
    pub fn halt(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock();
        state.is_halted = true;
        self.job_finished.wait_while(&mut state, |state| !state.agenda.is_idle());
        state.is_halted = false;
        state.agenda.cancel();
        state
    }

    /// Makes the background thread notice that the machine is shutting down.
    pub fn dismiss_helper(&self) {
        let _state = self.state.lock();
        self.job_added.notify_all();
    }
}

impl Vm {
    /// Compiles on this thread, with the lock released, unless the entry has code that is good enough.
    fn run_job(&self, state: &mut MutexGuard<State>, job: Job, caller: Option<&Thread>) -> Outcome<()> {
        if !self.needs(job) {
            return Ok(());
        }
        state.agenda.start(job.cell);
        let mut jit = state.spare_jits.pop();
        let callees = MutexGuard::unlocked(state, || self.compile_entry(&mut jit, job.cell, job.mode, caller));
        if state.spare_jits.len() < MAX_SPARE_JITS && callees.is_ok() {
            state.spare_jits.extend(jit);
        }
        state.agenda.finish(job.cell);
        self.scheduler.job_finished.notify_all();
        callees.map(|callees| self.guess(state, &callees, job.chance))
    }

    fn needs(&self, Job { cell, mode, .. }: Job) -> bool {
        cell.code(&self.code)
            .is_none_or(|code| !code.tables.is_final && matches!(mode, Mode::Counting | Mode::Optimized))
    }

    fn guess(&self, state: &mut State, callees: &[Callee], chance: f32) {
        // The background thread starts from the last of them, as the caller does from the first.
        for callee in callees {
            // SAFETY: the code that calls it was just compiled, and unloading cancels every job.
            let job = Job {
                cell: unsafe { Loaded::at(callee.cell) },
                mode: Mode::Quick,
                chance: chance * callee.chance * DECAY,
            };
            if self.needs(job) {
                state.agenda.add_guess(job);
            }
        }
        let waiting = state.agenda.guesses();
        let is_due = waiting > 0 && state.called + waiting >= METHODS_BEFORE_GUESSING;
        if is_due && self.can_afford_guess(state) && !self.wake_helper(state) {
            state.agenda.cancel();
        }
    }

    /// The first look at the heap's limit reads the container's, which a one-line script should not wait for.
    fn can_afford_guess(&self, state: &State) -> bool {
        state.guessed < GUESSES_PER_CALL * (state.called + METHODS_BEFORE_GUESSING)
            && self.heap.limit() >= LEAST_LIMIT_FOR_GUESSING
    }

    /// Returns whether there is a background thread, which then looks for jobs once the lock is released.
    fn wake_helper(&self, state: &mut State) -> bool {
        if !state.has_helper && self.config.compiles_in_background && *HAS_SPARE_CORE {
            state.has_helper = self.spawn_outside("claret-compiler", Vm::help);
        }
        self.scheduler.job_added.notify_one();
        state.has_helper
    }

    fn help(&self) {
        let mut state = self.scheduler.state.lock();
        while !self.is_shut_down() {
            let Some(job) = (!state.is_halted).then(|| state.agenda.next_job()).flatten() else {
                if self.scheduler.job_added.wait_for(&mut state, PATIENCE).timed_out() && !state.agenda.has_jobs() {
                    break;
                }
                continue;
            };
            let is_guess = job.mode == Mode::Quick;
            let is_paid_for = !is_guess || self.can_afford_guess(&state);
            if is_paid_for && self.needs(job) && !state.agenda.is_in_progress(job.cell) {
                state.guessed += usize::from(is_guess);
                // Whoever needs the code meets the same failure.
                let _ = self.run_job(&mut state, job, None);
            }
        }
        state.has_helper = false;
        state.spare_jits.truncate(1);
    }
}
