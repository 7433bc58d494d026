//! Checks the protocol that stops the world under the interleavings and memory reorderings that loom explores.
//!
//! A cell stands for the heap. Running threads read it and whoever has it to itself writes it, so loom reports a race
//! if a pause, or a thread that believes itself alone, ever overlaps another thread. It reports lost wake-ups too.

#[path = "../src/threads/protocol.rs"]
mod protocol;

use std::sync::Arc;

use loom::cell::UnsafeCell;
use loom::sync;
use loom::sync::atomic::AtomicBool;
use protocol::{Member, Suspension};

struct Mutator(AtomicBool);

impl Member for Mutator {
    fn is_running(&self) -> &AtomicBool {
        &self.0
    }

    /// Every script here reaches a safepoint or leaves by itself.
    fn request_poll(&self) {}
}

#[derive(Default)]
struct Machine {
    suspension: Suspension<Mutator>,
    heap: UnsafeCell<()>,
}

impl Machine {
    fn read(&self) {
        self.heap.with(drop);
    }

    fn write(&self) {
        self.heap.with_mut(drop);
    }

    fn visit(&self, work: impl FnOnce(&Mutator)) {
        let me = Arc::new(Mutator(AtomicBool::new(false)));
        self.suspension.members().push(me.clone());
        self.suspension.join(&me);
        work(&me);
        self.suspension.leave(&me);
    }
}

fn collects(machine: &Machine) {
    machine.visit(|me| {
        machine.suspension.stop_the_world(Some(me), || machine.write());
        machine.read();
    });
}

fn collects_from_outside(machine: &Machine) {
    machine.suspension.stop_the_world(None, || machine.write());
}

fn polls_and_blocks(machine: &Machine) {
    machine.visit(|me| {
        machine.read();
        machine.suspension.safepoint(me);
        machine.suspension.become_safe(me);
        machine.suspension.become_running(me);
        machine.read();
    });
}

fn borrows_if_alone(machine: &Machine) {
    machine.visit(|me| {
        for _ in 0..2 {
            if machine.suspension.is_alone() {
                machine.write()
            } else {
                machine.read()
            }
            machine.suspension.safepoint(me);
        }
    });
}

fn check(preemptions: usize, threads: &'static [fn(&Machine)]) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(preemptions);
    model.check(move || {
        #[expect(clippy::arc_with_non_send_sync, reason = "loom's threads share one of the system's")]
        let machine = Arc::new(Machine::default());
        let spawn = |&work: &fn(&Machine)| {
            let machine = machine.clone();
            loom::thread::spawn(move || work(&machine))
        };
        let others: Vec<_> = threads[1..].iter().map(spawn).collect();
        threads[0](&machine);
        others.into_iter().for_each(|thread| thread.join().unwrap());
    });
}

#[test]
fn a_pause_excludes_a_running_thread() {
    check(3, &[collects, polls_and_blocks]);
    check(3, &[collects_from_outside, polls_and_blocks]);
}

#[test]
fn pauses_take_turns() {
    check(3, &[collects, collects]);
    check(1, &[collects, collects_from_outside, polls_and_blocks]);
}

#[test]
fn a_thread_that_is_alone_stays_so_until_its_next_safepoint() {
    check(3, &[borrows_if_alone, borrows_if_alone]);
    check(1, &[borrows_if_alone, borrows_if_alone, polls_and_blocks]);
}
