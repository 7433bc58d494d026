//! Carries state from one version of a script to the next.
//!
//! 1. The new version's static constructors run, so that they cannot overwrite what is carried (`statics`).
//! 2. The graph is walked from the old version's statics, with no safepoint, and each object in it is rooted.
//! 3. An object is allocated for each whose type mentions the old version, and then each delegate is bound again
//!    (`delegates`). This may collect garbage.
//! 4. Fields are copied by name (`plans`), with no safepoint. Objects that stay are made to refer to the copies.
//!
//! What stands for what in the new version is decided by `counterparts` and `closures`. A wrong guess there cannot
//! confuse types, since every store and every binding is checked.

mod closures;
mod counterparts;
mod delegates;
mod plans;
mod statics;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use claret_il::ModuleId;
use claret_jit::abi::object;
use rustc_hash::{FxHashMap, FxHashSet};

use self::counterparts::Counterparts;
use self::plans::{Move, Place, Plan};
use crate::object::{FINALIZED, FINALIZER_SUPPRESSED, HASH};
use crate::{Allowance, Local, Object, Outcome, Thread, TypeHandle, Vm};

struct Migration<'vm> {
    vm: &'vm Vm,
    counterparts: Counterparts<'vm>,
    /// By type id; `None` if its objects cannot be carried.
    plans: FxHashMap<u32, Option<Plan>>,
    /// What is to be copied or looked into, and the position of each by its address at the time of the walk.
    found: Vec<Local>,
    positions: FxHashMap<usize, usize>,
    /// In step 4, what takes the place of the object at each address.
    successors: FxHashMap<usize, Object>,
    dropped: BTreeSet<String>,
}

impl Thread {
    /// Carries the statics of one loaded module to another, and makes `roots` refer to the new versions of their
    /// objects where there are any. Returns what could not be carried, in words.
    pub fn carry_state(
        &mut self,
        old: ModuleId,
        new: ModuleId,
        roots: &[Local],
        allowance: &Allowance,
    ) -> Outcome<Vec<String>> {
        let (vm, (plans, found, positions, successors, dropped)) = (self.vm(), Default::default());
        let counterparts = Counterparts::new(vm, old, new);
        let mut migration = Migration { vm, counterparts, plans, found, positions, successors, dropped };
        self.scope(|thread| {
            let statics = migration.pair_statics(allowance, thread)?;
            migration.discover(statics.iter().map(|it| it.variable.from).collect(), roots, thread)?;
            let delegates = migration.describe_delegates()?;
            let mut made = migration.allocate_all(thread)?;
            migration.rebind(delegates, &mut made, thread)?;
            migration.fill_all(&made, thread)?;
            statics.iter().try_for_each(|it| migration.carry_static(it, thread))?;
            roots.iter().for_each(|root| root.set(root.get().map(|object| migration.successor(object))));
            // Joining lists allocates, so it comes when no address is needed any more.
            migration.join_events(&statics, thread)?;
            Ok(migration.dropped.into_iter().collect())
        })
    }
}

impl Migration<'_> {
    /// Roots every object that is to be copied or looked into.
    fn discover(&mut self, mut variables: Vec<Place>, roots: &[Local], thread: &Thread) -> Outcome<()> {
        let mut objects: Vec<_> = roots.iter().filter_map(|root| root.get()).collect();
        let mut seen = FxHashSet::default();
        loop {
            if let Some(Place { at, ty }) = variables.pop() {
                if !ty.is_value_type() {
                    // SAFETY: it is a variable of a reference type, and no safepoint has passed.
                    objects.extend(unsafe { Object::load(at) });
                } else if ty.holds_references()
                    && let Some(plan) = self.plan(ty)?
                {
                    variables.extend(plan.moves.iter().map(|field| field.from.within(at)));
                }
            } else if let Some(object) = objects.pop() {
                if seen.insert(object.address()) && self.look_into(object, &mut variables, &mut objects)? {
                    self.positions.insert(object.address(), self.found.len());
                    self.found.push(thread.root(object));
                }
            } else {
                return Ok(());
            }
        }
    }

    /// Adds what an object leads to, and returns whether it needs any work.
    fn look_into(&mut self, object: Object, variables: &mut Vec<Place>, objects: &mut Vec<Object>) -> Outcome<bool> {
        let ty = self.vm.type_of(object);
        if self.is_delegate(ty) {
            return self.look_into_delegate(object, objects);
        }
        let Some(plan) = self.plan(ty)? else { return Ok(false) };
        let before = variables.len();
        if ty.element.is_none_or(|element| element.holds_references()) {
            variables.extend(self.parts(object, object, plan.ty)?.map(|part| part.from));
        }
        Ok(plan.ty != ty || variables.len() > before)
    }

    /// The variables in an object that need attention, paired with those in `to`, which is a `new`.
    fn parts(&mut self, from: Object, to: Object, new: TypeHandle) -> Outcome<impl Iterator<Item = Move> + use<>> {
        let old = self.vm.type_of(from);
        let first =
            |at, before, after| Rc::from([Move { from: Place { at, ty: before }, to: Place { at, ty: after } }]);
        // The fields of a class come once; the element of an array comes as often as the array is long.
        let (moves, count): (Rc<[Move]>, _) = match old.element.zip(new.element) {
            Some((before, _)) if old == new && !before.holds_references() => (Rc::default(), 0),
            // SAFETY: it is an array.
            Some((before, after)) => {
                (first(object::array_data(old.rank()) as usize, before, after), unsafe { from.length() })
            }
            None if old.is_value_type() => (first(object::FIELDS as usize, old, new), 1),
            None => (self.plan(old)?.map(|plan| plan.moves).unwrap_or_default(), 1),
        };
        let places = (0..count as usize * moves.len()).map(move |index| {
            let (part, repeat) = (moves[index % moves.len()], index / moves.len());
            let start = |object: Object, place: Place| object.address() + repeat * place.ty.size() as usize;
            part.within(start(from, part.from), start(to, part.to))
        });
        Ok(places.filter(move |part| old != new || part.from.ty.holds_references()))
    }

    /// For each object that was found, the one that takes its place: itself if it stays, or is a delegate.
    fn allocate_all(&mut self, thread: &mut Thread) -> Outcome<Vec<Local>> {
        (0..self.found.len()).map(|position| self.allocate(self.found[position], thread)).collect()
    }

    fn allocate(&mut self, original: Local, thread: &mut Thread) -> Outcome<Local> {
        let old = self.vm.type_of(original.object());
        let plan = if self.is_delegate(old) { None } else { self.plan(old)? };
        let Some(new) = plan.map(|plan| plan.ty).filter(|&new| new != old) else { return Ok(original) };
        // SAFETY: an array has a length, and one of a higher rank has its dimensions.
        let dimension = |index: u8| unsafe {
            let offset = if old.rank() == 1 { object::LENGTH } else { object::DIMENSIONS + 4 * i32::from(index) };
            i64::from(original.object().field::<u32>(offset as u32).read())
        };
        let lengths: Vec<_> = (0..old.rank()).map(dimension).collect();
        let copy = if lengths.is_empty() { thread.new_object(new)? } else { thread.new_grid(new, &lengths)? };
        // If the reload fails, the copy is dropped half made.
        thread.suppress_finalizer(copy);
        Ok(thread.root(copy))
    }

    /// The copies are filled before anything that stays leads to them, as another thread may be running.
    fn fill_all(&mut self, made: &[Local], thread: &Thread) -> Outcome<()> {
        let pairs = self.found.iter().zip(made).map(|(from, to)| (from.object(), to.object()));
        let (copied, staying): (Vec<_>, Vec<_>) = pairs.partition(|(from, to)| from != to);
        self.successors = copied.iter().map(|&(from, to)| (from.address(), to)).collect();
        for (from, to) in copied.into_iter().chain(staying) {
            let new = self.vm.type_of(to);
            if !self.is_delegate(new) {
                self.parts(from, to, new)?.try_for_each(|part| self.transfer(part, thread))?;
                if from != to {
                    self.take_over(from, to, thread)?;
                }
            }
        }
        Ok(())
    }

    /// Gives a copy the identity of its original: its hash, under which a dictionary may have filed it; the duty to be
    /// finalized; and a share in its native state.
    fn take_over(&self, original: Object, copy: Object, thread: &Thread) -> Outcome<()> {
        let state = original.state().load(Relaxed);
        let suppressed = if state & (FINALIZER_SUPPRESSED | FINALIZED) == 0 { 0 } else { FINALIZER_SUPPRESSED };
        copy.state().store(state & HASH | suppressed, Relaxed);
        thread.suppress_finalizer(original);
        if self.vm.is_instance(copy, self.counterparts.native_object()?) {
            // SAFETY: the first field of such an object is null or its attachment. It was copied from the original.
            unsafe { thread.share_attachment(copy, copy.data::<*const crate::Attachment>().read()) };
        }
        Ok(())
    }

    fn successor(&self, object: Object) -> Object {
        self.successors.get(&object.address()).copied().unwrap_or(object)
    }

    /// A value that does not fit its new variable leaves that as it is.
    fn transfer(&mut self, Move { from, to }: Move, thread: &Thread) -> Outcome<()> {
        if !from.ty.is_value_type() {
            // SAFETY: both are variables of a reference type, and the object is checked against the second.
            unsafe {
                let before = Object::load(from.at);
                let after = before.map(|object| self.successor(object));
                if (from.at != to.at || before != after) && after.is_none_or(|it| self.vm.is_instance(it, to.ty)) {
                    thread.store(to.at as *mut usize, after);
                }
            }
        } else if self.vm.underlying_primitive(from.ty.ty()).is_some()
            || (from.ty == to.ty && !(from.ty.holds_references() && self.is_transparent(from.ty.ty())))
        {
            if from.at != to.at {
                // SAFETY: the types are the same, or are enums with one underlying type.
                unsafe { thread.copy_value(from.ty, to.at as *mut u8, from.at as *const u8) };
            }
        } else if let Some(plan) = self.plan(from.ty)? {
            for field in plan.moves.iter() {
                stacker::maybe_grow(64 << 10, 1 << 20, || self.transfer(field.within(from.at, to.at), thread))?;
            }
        }
        Ok(())
    }
}
