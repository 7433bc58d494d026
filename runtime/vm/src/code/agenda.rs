//! What is being compiled, and what waits for the background thread.

use std::collections::VecDeque;

use claret_jit::Mode;

use super::EntryHandle;

/// A method that is less likely than this to be called is not compiled ahead.
const LEAST_CHANCE: f32 = 0.15;
const MAX_GUESSES: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Job {
    pub cell: EntryHandle,
    pub mode: Mode,
    /// How likely the code is to be wanted; 1 once it has been asked for.
    pub chance: f32,
}

#[derive(Default)]
pub(super) struct Agenda {
    in_progress: Vec<EntryHandle>,
    /// Methods that want better code, in the order that they asked.
    promotions: VecDeque<Job>,
    /// Methods that new code may call, the likeliest last; and of those equally likely, the latest found.
    guesses: Vec<Job>,
}

impl Agenda {
    pub fn is_in_progress(&self, cell: EntryHandle) -> bool {
        self.in_progress.contains(&cell)
    }

    pub fn is_idle(&self) -> bool {
        self.in_progress.is_empty()
    }

    pub fn has_jobs(&self) -> bool {
        !self.promotions.is_empty() || !self.guesses.is_empty()
    }

    pub fn guesses(&self) -> usize {
        self.guesses.len()
    }

    pub fn awaits_promotion(&self, cell: EntryHandle) -> bool {
        self.promotions.iter().any(|job| job.cell == cell)
    }

    pub fn add_promotion(&mut self, job: Job) {
        self.promotions.push_back(job);
    }

    pub fn add_guess(&mut self, job: Job) {
        if job.chance >= LEAST_CHANCE && self.guesses.iter().all(|other| other.cell != job.cell) {
            self.guesses.insert(self.guesses.partition_point(|other| other.chance <= job.chance), job);
            self.guesses.drain(..self.guesses.len().saturating_sub(MAX_GUESSES));
        }
    }

    pub fn next_job(&mut self) -> Option<Job> {
        self.promotions.pop_front().or_else(|| self.guesses.pop())
    }

    /// Drops the jobs that have not started.
    pub fn cancel(&mut self) {
        self.promotions.clear();
        self.guesses.clear();
    }

    pub fn start(&mut self, cell: EntryHandle) {
        self.promotions.retain(|job| job.cell != cell);
        self.guesses.retain(|job| job.cell != cell);
        self.in_progress.push(cell);
    }

    pub fn finish(&mut self, cell: EntryHandle) {
        self.in_progress.retain(|&other| other != cell);
    }
}
