//! Carries state from one version of a script to the next.
//!
//! 1. The new version's static constructors run, so that they cannot overwrite what is carried.
//! 2. The graph is walked from the old version's statics, with no safepoint, and each object in it is rooted.
//! 3. An object is allocated for each whose type mentions the old version. This may collect garbage.
//! 4. Fields are copied by name, with no safepoint. Objects that stay are made to refer to the copies.
//!
//! Only the core library's collections and tuples are looked into. Its other types may pair an object with code that
//! expects that object's exact type, as a delegate does.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use claret_il::{
    FieldRef, MemberFlags, MemberId, Metadata, ModuleId, Name, RefKind, Type, TypeFlags, TypeId, TypeKind, core,
};
use claret_jit::FieldLocation;
use claret_jit::abi::object;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::object::HASH;
use crate::{Local, Object, Outcome, Thread, TypeHandle, Vm};

/// A field: its name, its offset or address, and its type.
type Variable = (Name, usize, TypeHandle);

/// A variable of the old version, and where its value goes.
#[derive(Clone, Copy)]
struct Move {
    from: (usize, TypeHandle),
    to: (usize, TypeHandle),
}

type Plan = (TypeHandle, Rc<[Move]>);

struct Migration<'vm> {
    vm: &'vm Vm,
    old: ModuleId,
    new: ModuleId,
    /// By type id: what its objects become, which is the same type if they stay; and their fields, as offsets.
    plans: FxHashMap<u32, Option<Plan>>,
    copies: FxHashMap<usize, Object>,
    dropped: BTreeSet<String>,
}

impl Thread {
    /// Carries the statics of one loaded module to another, and makes `roots` refer to the new versions of their
    /// objects where there are any. Returns what could not be carried, in words.
    pub fn carry_state(&mut self, old: ModuleId, new: ModuleId, roots: &[Local]) -> Outcome<Vec<String>> {
        let (plans, copies, dropped) = Default::default();
        let mut migration = Migration { vm: self.vm(), old, new, plans, copies, dropped };
        self.scope(|thread| {
            let statics = migration.pair_statics(thread)?;
            let found = migration.discover(statics.iter().map(|(it, _)| *it), roots, thread)?;
            let made =
                found.iter().map(|&original| migration.allocate(original, thread)).collect::<Outcome<Vec<_>>>()?;
            let pairs = || found.iter().zip(&made).map(|(from, to)| (from.object(), to.object()));
            migration.copies = pairs().map(|(from, to)| (from.address(), to)).collect();
            pairs().try_for_each(|(from, to)| migration.fill(from, to, thread))?;
            for (variable, is_readonly) in statics {
                if !is_readonly || migration.keeps_exact_type(variable) {
                    migration.transfer(variable, thread)?;
                }
            }
            roots.iter().for_each(|root| root.set(root.get().map(|object| migration.successor(object))));
            Ok(migration.dropped.into_iter().collect())
        })
    }
}

impl Migration<'_> {
    /// The statics to carry, and whether each is read-only.
    fn pair_statics(&mut self, thread: &mut Thread) -> Outcome<Vec<(Move, bool)>> {
        let (vm, module, mut pairs) = (self.vm, self.old, Vec::new());
        for id in (0..vm.module(module).types.len()).map(|index| TypeId { module, index }) {
            let (definition, old) = (vm.type_def(id), Type::plain(id));
            let is_named = definition.generics.is_empty() && !definition.flags.contains(TypeFlags::SYNTHESIZED);
            if !is_named || vm.pending_initializer(&old)?.is_some() {
                continue;
            }
            let new = self.map(&old);
            let targets = new.as_ref().map(|new| self.statics_of(new)).transpose()?.unwrap_or_default();
            for ((name, from, ty), _) in self.statics_of(&old)? {
                let target = targets
                    .iter()
                    .find(|((other, _, to), _)| *other == name && self.map(ty.ty()).as_ref() == Some(to.ty()));
                let is_code = ty.ty().id().is_some_and(|id| vm.type_def(id).kind == TypeKind::Delegate);
                match (target, &new) {
                    (Some(((_, to, to_type), is_readonly)), Some(new)) if !is_code => {
                        thread.initialize_type(vm.load_type(new)?)?;
                        pairs.push((Move { from: (from, ty), to: (*to, *to_type) }, *is_readonly));
                    }
                    _ => _ = self.dropped.insert(format!("static field {}.{name}", vm.names().display(&old))),
                }
            }
        }
        Ok(pairs)
    }

    fn statics_of(&self, owner: &Type) -> Outcome<Vec<(Variable, bool)>> {
        let mut statics = Vec::new();
        for (id, field) in self.vm.fields_of(owner).filter(|(_, field)| field.is_static() && field.constant.is_none()) {
            if let FieldLocation::Static(address) =
                self.vm.field_location(&FieldRef { id, type_args: Default::default() })?
            {
                let is_readonly = field.flags.contains(MemberFlags::READONLY);
                statics.push(((field.name.clone(), address, self.vm.load_type(&field.ty)?), is_readonly));
            }
        }
        Ok(statics)
    }

    /// Compiled code relies on the value of a read-only static, but of an object there only on its type and length.
    fn keeps_exact_type(&self, Move { from, to }: Move) -> bool {
        // SAFETY: both are variables of a reference type.
        let objects =
            (!to.1.is_value_type()).then(|| unsafe { Object::load(from.0).zip(Object::load(to.0)) }).flatten();
        objects.is_some_and(|(old, new)| {
            self.successor(old).type_id() == new.type_id() && self.vm.type_of(new).info.object_size != 0
        })
    }

    /// The type that takes the place of another.
    fn map(&self, ty: &Type) -> Option<Type> {
        match ty {
            Type::Array(element, rank) => Some(Type::Array(self.map(element)?.into(), *rank)),
            Type::Named(id, arguments) => {
                let (id, mapped) =
                    (self.map_definition(*id)?, arguments.iter().map(|it| self.map(it)).collect::<Option<Vec<_>>>()?);
                let is_valid = mapped[..] == arguments[..] && id.module != self.new
                    || self.vm.satisfies_constraints(&self.vm.type_def(id).generics, &mapped, &mapped, &[]);
                is_valid.then(|| Type::generic(id, mapped))
            }
            _ => None,
        }
    }

    fn map_definition(&self, id: TypeId) -> Option<TypeId> {
        let old = self.vm.type_def(id);
        let found = match old.enclosing {
            _ if id.module != self.old => return Some(id),
            None => self.vm.module(self.new).find_type(&old.namespace, &old.name, old.arity),
            Some(outer) => {
                self.vm.type_def(self.map_definition(outer)?).members_named(&old.name).find_map(|member| match member {
                    MemberId::Type(nested) if self.vm.type_def(nested).arity == old.arity => Some(nested),
                    _ => None,
                })
            }
        };
        // A state machine or closure of the same name need not mean the same by its fields.
        found.filter(|&new| self.vm.type_def(new).kind == old.kind && !old.flags.contains(TypeFlags::SYNTHESIZED))
    }

    fn is_transparent(&self, ty: &Type) -> bool {
        const PLAIN: [TypeId; 5] = [core::OBJECT, core::VALUE_TYPE, core::ENUM, core::ARRAY, core::NULLABLE];
        ty.id().is_none_or(|id| {
            id.module != ModuleId::CORE
                || PLAIN.contains(&id)
                || core::VALUE_TUPLES.contains(&id)
                || self.vm.type_def(id).namespace.starts_with("System.Collections")
        })
    }

    /// The instance fields that can be looked at, most derived first.
    fn variables(&self, ty: TypeHandle) -> Outcome<Vec<Variable>> {
        let mut variables = Vec::new();
        for owner in self.vm.ancestry(ty.ty()).filter(|owner| self.is_transparent(owner)) {
            let (loaded, repeats) =
                (self.vm.load_type(&owner)?, owner.id().and_then(|id| self.vm.type_def(id).inline_length));
            for (id, field) in
                self.vm.fields_of(&owner).filter(|(_, it)| !it.is_static() && it.ref_kind == RefKind::Value)
            {
                let field_type = self.vm.load_type(&field.ty.substitute(owner.args(), &[]))?;
                let offsets =
                    loaded.field_offset(id).into_iter().flat_map(|first| (first..).step_by(field_type.size() as usize));
                for (index, offset) in offsets.take(repeats.unwrap_or(1) as usize).enumerate() {
                    let name =
                        if repeats.is_some() { format!("{}[{index}]", field.name).into() } else { field.name.clone() };
                    variables.push((name, offset as usize, field_type));
                }
            }
        }
        Ok(variables)
    }

    fn plan(&mut self, old: TypeHandle) -> Outcome<Option<(TypeHandle, Rc<[Move]>)>> {
        if let Some(plan) = self.plans.get(&old.id()) {
            return Ok(plan.clone());
        }
        let (vm, name) = (self.vm, self.vm.names().display(old.ty()));
        let can_exist = |new: &Type| new.id().is_none_or(|id| !vm.type_def(id).flags.contains(TypeFlags::ABSTRACT));
        let is_whole =
            |new: &Type| vm.ancestry(old.ty()).chain(vm.ancestry(new)).all(|owner| self.is_transparent(&owner));
        let new = self.map(old.ty()).filter(|new| new == old.ty() || (can_exist(new) && is_whole(new)));
        let mut plan = None;
        if let Some(new) = new.map(|new| vm.load_type(&new)).transpose()? {
            let (mut targets, mut moves) = (self.variables(new)?, Vec::new());
            for (field, offset, ty) in self.variables(old)? {
                match targets
                    .iter()
                    .position(|(other, _, to)| *other == field && self.map(ty.ty()).as_ref() == Some(to.ty()))
                {
                    Some(position) => {
                        let (_, target, to) = targets.remove(position);
                        moves.push(Move { from: (offset, ty), to: (target, to) });
                    }
                    None => _ = self.dropped.insert(format!("field {name}.{field}")),
                }
            }
            plan = Some((new, moves.into()));
        } else {
            self.dropped.insert(format!("objects of {name}"));
        }
        Ok(self.plans.entry(old.id()).or_insert(plan).clone())
    }

    /// Roots every object that is to be copied or looked into.
    fn discover(
        &mut self,
        statics: impl Iterator<Item = Move>,
        roots: &[Local],
        thread: &Thread,
    ) -> Outcome<Vec<Local>> {
        let mut variables: Vec<_> = statics.map(|variable| variable.from).collect();
        let mut objects: Vec<_> = roots.iter().filter_map(|root| root.get()).collect();
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        loop {
            if let Some((address, ty)) = variables.pop() {
                if !ty.is_value_type() {
                    // SAFETY: it is a variable of a reference type, and no safepoint has passed.
                    objects.extend(unsafe { Object::load(address) });
                } else if ty.holds_references()
                    && let Some((_, moves)) = self.plan(ty)?
                {
                    variables.extend(moves.iter().map(|field| (address + field.from.0, field.from.1)));
                }
            } else if let Some(object) = objects.pop() {
                let ty = self.vm.type_of(object);
                if seen.insert(object.address())
                    && let Some((new, _)) = self.plan(ty)?
                {
                    let parts = self.parts(object, object, new)?;
                    if new != ty || !parts.is_empty() {
                        found.push(thread.root(object));
                    }
                    variables.extend(parts.into_iter().map(|part| part.from));
                }
            } else {
                return Ok(found);
            }
        }
    }

    /// The variables in an object that need attention, paired with those in `to`, which is a `new`.
    fn parts(&mut self, from: Object, to: Object, new: TypeHandle) -> Outcome<Vec<Move>> {
        let old = self.vm.type_of(from);
        let needed = |part: &Move| old != new || part.from.1.holds_references();
        let at = |offsets: Move| Move {
            from: (from.address() + offsets.from.0, offsets.from.1),
            to: (to.address() + offsets.to.0, offsets.to.1),
        };
        let offsets: Vec<_> = match (old.element, new.element) {
            (Some(before), Some(after)) => {
                let start = object::array_data(old.rank()) as usize;
                let element = |index, ty: TypeHandle| (start + index * ty.size() as usize, ty);
                // SAFETY: it is an array.
                let elements = (0..unsafe { from.length() } as usize)
                    .map(|index| Move { from: element(index, before), to: element(index, after) });
                elements.take_while(needed).collect()
            }
            _ if old.is_value_type() => {
                vec![Move { from: (object::FIELDS as usize, old), to: (object::FIELDS as usize, new) }]
            }
            _ => self.plan(old)?.map_or_else(Vec::new, |(_, moves)| moves.to_vec()),
        };
        Ok(offsets.into_iter().filter(needed).map(at).collect())
    }

    /// The object that takes another's place, which may be itself.
    fn allocate(&mut self, original: Local, thread: &mut Thread) -> Outcome<Local> {
        let old = self.vm.type_of(original.object());
        let Some((new, _)) = self.plan(old)?.filter(|(new, _)| *new != old) else { return Ok(original) };
        // SAFETY: an array has a length, and one of a higher rank has its dimensions.
        let dimension = |index: u8| unsafe {
            let offset = if old.rank() == 1 { object::LENGTH } else { object::DIMENSIONS + 4 * i32::from(index) };
            i64::from(original.object().field::<u32>(offset as u32).read())
        };
        let lengths: Vec<_> = (0..old.rank()).map(dimension).collect();
        let copy = if lengths.is_empty() { thread.new_object(new)? } else { thread.new_grid(new, &lengths)? };
        // A dictionary may have filed it under its identity.
        copy.state().fetch_or(original.object().state().load(Relaxed) & HASH, Relaxed);
        Ok(thread.root(copy))
    }

    fn fill(&mut self, from: Object, to: Object, thread: &Thread) -> Outcome<()> {
        if from != to {
            thread.suppress_finalizer(from);
        }
        self.parts(from, to, self.vm.type_of(to))?.into_iter().try_for_each(|part| self.transfer(part, thread))
    }

    fn successor(&self, object: Object) -> Object {
        self.copies.get(&object.address()).copied().unwrap_or(object)
    }

    /// A value that does not fit its new variable leaves that as it is.
    fn transfer(&mut self, Move { from: (from, old), to: (to, new) }: Move, thread: &Thread) -> Outcome<()> {
        if !old.is_value_type() {
            // SAFETY: both are variables of a reference type, and the object is checked against the second.
            unsafe {
                let (before, after) = (Object::load(from), Object::load(from).map(|object| self.successor(object)));
                if (from != to || before != after) && after.is_none_or(|object| self.vm.is_instance(object, new)) {
                    thread.store(to as *mut usize, after);
                }
            }
        } else if self.vm.underlying_primitive(old.ty()).is_some()
            || (old == new && !(old.holds_references() && self.is_transparent(old.ty())))
        {
            if from != to {
                // SAFETY: the types are the same, or are enums with one underlying type.
                unsafe { thread.copy_value(old, to as *mut u8, from as *const u8) };
            }
        } else if let Some((_, fields)) = self.plan(old)? {
            for field in fields.iter() {
                let field = Move { from: (from + field.from.0, field.from.1), to: (to + field.to.0, field.to.1) };
                stacker::maybe_grow(64 << 10, 1 << 20, || self.transfer(field, thread))?;
            }
        }
        Ok(())
    }
}
