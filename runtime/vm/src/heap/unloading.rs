//! Frees the code, types and statics of retired modules, once nothing refers to them.
//!
//! A unit's keeper and statics are roots, so ordinary collections keep every unit. To find out which are unused:
//!
//! 1. With the world stopped and nothing being compiled, the *candidates* are the retired units that no stack and no unit in use depends on.
//! 2. The whole heap is collected. A candidate's statics, and the keepers of the units that it depends on, count as
//!    roots only if an instance, delegate, `Type` or handle leads to its keeper.
//! 3. Still in that pause, the candidates whose keepers died are freed.

use std::cell::{Cell, RefCell};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use claret_gc::{Collection, Event, Roots, World};
use claret_il::ModuleId;
use rustc_hash::FxHashSet;

use super::world::ThreadWorld;
use crate::exceptions::frames::Frames;
use crate::units::Unit;
use crate::{Thread, Vm};

/// Unloading is due when retired units hold this much, or a quarter of what the heap does.
const LEAST_WORTH_UNLOADING: usize = 256 << 10;
/// Roughly what a module costs beside what its unit has been charged for.
const MODULE_BYTES: usize = 16 << 10;

#[derive(Default)]
pub(crate) struct Unloader {
    /// The size of the units retired since the last attempt.
    retired_bytes: AtomicUsize,
    /// How many retired units outlived the last attempt. Waiting for as many more keeps the total cost linear.
    survivors: AtomicUsize,
}

impl Vm {
    /// Lets a module be unloaded once nothing refers to it. From now on only its keeper keeps its metadata valid.
    pub fn retire(&self, module: ModuleId) {
        let unit = self.unit(module);
        if module != ModuleId::CORE && !unit.is_retired.swap(true, Relaxed) {
            self.unloader.retired_bytes.fetch_add(MODULE_BYTES + 2 * unit.state.lock().bytes, Relaxed);
        }
    }
}

impl Thread {
    /// Calls [`Thread::unload_unused`] if enough has been retired to pay for its full collection.
    pub fn unload_if_due(&mut self) {
        let retired = self.vm().unloader.retired_bytes.load(Relaxed);
        let least = LEAST_WORTH_UNLOADING.max(MODULE_BYTES * self.vm().unloader.survivors.load(Relaxed));
        if retired >= least && retired >= self.vm().heap.statistics().used_bytes / 4 {
            self.unload_unused();
        }
    }

    /// Collects the whole heap, frees the retired modules that nothing refers to, and returns their ids.
    pub fn unload_unused(&mut self) -> Vec<ModuleId> {
        let vm = self.vm();
        vm.unloader.retired_bytes.store(0, Relaxed);
        let world =
            Unloading { world: ThreadWorld::new(self), vm, pause: RefCell::default(), freed: RefCell::default() };
        vm.heap.collect(Collection::Full, &world);
        let survivors = vm.units.loaded().into_iter().filter(|unit| unit.is_retired.load(Relaxed)).count();
        vm.unloader.survivors.store(survivors, Relaxed);
        // Attachments are the host's, so they are dropped only now that the world goes on.
        world.freed.into_inner().into_iter().map(|unit| unit.module.id).collect()
    }
}

fn candidates(vm: &Vm) -> FxHashSet<ModuleId> {
    let (retired, mut in_use): (Vec<_>, Vec<_>) =
        vm.units.loaded().into_iter().partition(|unit| unit.is_retired.load(Relaxed));
    let mut candidates: FxHashSet<_> = retired.iter().map(|unit| unit.module.id).collect();
    in_use.extend(units_on_stacks(vm, &retired).into_iter().filter(|id| candidates.remove(id)).map(|id| vm.unit(id)));
    while let Some(unit) = in_use.pop() {
        in_use.extend(unit.state.lock().dependencies.iter().filter(|id| candidates.remove(id)).map(|&id| vm.unit(id)));
    }
    candidates
}

/// The units that have a frame on a stack, or statics or data that a frame points into.
fn units_on_stacks(vm: &Vm, retired: &[&Unit]) -> FxHashSet<ModuleId> {
    let (mut units, mut pointers) = (FxHashSet::default(), FxHashSet::default());
    let contexts = vm.threads.contexts();
    for context in &contexts {
        // SAFETY: the world is stopped, and roots are words of their frames.
        unsafe {
            Frames::for_all(vm, context.exit_frame.get(), |frame| {
                units.extend(frame.code.units.iter().copied());
                let roots = frame.safepoint().into_iter().flat_map(|point| frame.code.tables.roots_at(point));
                let targets =
                    roots.filter(|root| root.interior).map(|root| (frame.slot(root.offset) as *const usize).read());
                pointers.extend(targets.filter(|&target| target != 0 && !vm.heap.contains(target)));
            });
        }
    }
    for pointer in pointers {
        units.extend(retired.iter().filter(|unit| unit.holds(pointer)).map(|unit| unit.module.id));
        units.extend(contexts.iter().filter_map(|context| context.statics.borrow().unit_holding(pointer)));
    }
    units
}

/// # Safety
/// The world is stopped, and nothing refers to the dead units.
#[expect(clippy::vec_box, reason = "units are boxed all their lives")]
unsafe fn free_units(vm: &Vm, dead: &FxHashSet<ModuleId>) -> Vec<Box<Unit>> {
    let keep = |unit: ModuleId| !dead.contains(&unit);
    let mut bytes = vm.selectors.retain(keep);
    // SAFETY: the caller's promise. Each table is swept before those that its entries point into.
    let units: Vec<_> = unsafe {
        vm.code.retain(|code| {
            let stays = code.units.iter().copied().all(keep);
            if !stays {
                code.entry.withdraw(code);
                bytes += code.cost();
            }
            stays
        });
        vm.entries.retain(&vm.code, keep);
        vm.descriptors.retain(|ty| keep(ty.unit));
        dead.iter().map(|&id| vm.units.remove(id)).collect()
    };
    vm.types.retain(|ty| {
        if !keep(ty.unit) {
            vm.initializers.forget(ty.id());
        }
        keep(ty.unit)
    });
    vm.literals.sweep();
    for context in vm.threads.contexts() {
        context.recent_statics.clear();
        context.statics.borrow_mut().retain(keep);
    }
    vm.release(bytes + units.iter().map(|unit| unit.state.lock().bytes).sum::<usize>());
    units
}

struct Unloading<'a> {
    world: ThreadWorld<'a>,
    vm: &'a Vm,
    pause: RefCell<Candidates>,
    #[expect(clippy::vec_box, reason = "units are boxed all their lives")]
    freed: RefCell<Vec<Box<Unit>>>,
}

#[derive(Default)]
struct Candidates {
    units: FxHashSet<ModuleId>,
    /// A candidate's keeper, and a slot with the keeper of a unit that it depends on.
    dependencies: Vec<(usize, Cell<usize>)>,
}

impl Candidates {
    fn find(vm: &Vm) -> Self {
        let (units, mut dependencies) = (candidates(vm), Vec::new());
        let keeper = |id| vm.unit(id).keeper.load(Relaxed);
        for &id in &units {
            dependencies.extend(
                vm.unit(id).state.lock().dependencies.iter().map(|&other| (keeper(id), Cell::new(keeper(other)))),
            );
        }
        Self { units, dependencies }
    }
}

// SAFETY: it is a `ThreadWorld`, whose conditional roots are never read again if their keepers die.
unsafe impl World for Unloading<'_> {
    fn stop(&self, pause: &mut dyn FnMut()) {
        self.world.stop_after(|| self.vm.scheduler.halt(), &mut || {
            self.pause.replace(Candidates::find(self.vm));
            pause();
            let mut dead = self.pause.take().units;
            dead.retain(|&id| self.vm.keeper(id).is_none());
            if !dead.is_empty() {
                // SAFETY: their keepers died.
                self.freed.borrow_mut().extend(unsafe { free_units(self.vm, &dead) });
            }
        });
    }

    fn scan_roots(&self, roots: &mut Roots) {
        let candidates = self.pause.borrow();
        self.world.scan(roots, &|unit| candidates.units.contains(&unit));
        for (keeper, slot) in &candidates.dependencies {
            // SAFETY: the slots last until the pause ends.
            unsafe { roots.conditional(*keeper, slot.as_ptr()) };
        }
    }

    fn wants_finalization(&self, object: usize) -> bool {
        self.world.wants_finalization(object)
    }

    fn collected(&self, event: &Event) {
        self.world.collected(event);
    }
}
