//! Decides which static fields are carried, and how each meets the value that its new initialiser gave it.

use claret_il::{FieldRef, MemberFlags, MemberId, Metadata, Type, TypeFlags};
use claret_jit::FieldLocation;
use rustc_hash::FxHashSet;

use super::Migration;
use super::delegates::entry_of;
use super::plans::{Move, Place, written_name};
use crate::{Allowance, Local, Object, Outcome, Thread, TypeHandle};

pub(super) struct Static {
    pub variable: Move,
    name: String,
    kind: Kind,
}

enum Kind {
    Plain,
    ReadOnly,
    /// With the subscriptions that the new initialiser made.
    Event(Local),
}

impl Migration<'_> {
    /// The statics to carry: those of the types that the old version has used and initialised.
    pub(super) fn pair_statics(&mut self, allowance: &Allowance, thread: &mut Thread) -> Outcome<Vec<Static>> {
        let (vm, mut statics) = (self.vm, Vec::new());
        let is_written =
            |id: claret_il::TypeId| vm.is_script(id.module) && !vm.type_def(id).flags.contains(TypeFlags::SYNTHESIZED);
        for old in vm.types_with_statics(self.counterparts.old) {
            if old.ty().id().is_some_and(is_written) && vm.pending_initializer(old.ty())?.is_none() {
                allowance.check()?;
                self.pair_statics_of(old, &mut statics, thread)?;
            }
        }
        // Any of the initialisers may have subscribed to any event.
        for it in &statics {
            if let Kind::Event(subscribed) = it.kind {
                // SAFETY: an event's field is of a reference type.
                subscribed.set(unsafe { Object::load(it.variable.to.at) });
            }
        }
        Ok(statics)
    }

    fn pair_statics_of(&mut self, old: TypeHandle, statics: &mut Vec<Static>, thread: &mut Thread) -> Outcome<()> {
        let (vm, new) = (self.vm, self.counterparts.of_type(old.ty()));
        for (_, field) in vm.fields_of(old.ty()).filter(|(_, it)| it.is_static() && it.constant.is_none()) {
            let (from, name) = (self.find_static(old.ty(), &field.name)?, self.member_name(old.ty(), &field.name));
            let to = new.as_ref().map(|new| self.find_static(new, &field.name)).transpose()?.flatten();
            let has_same_type = |((from, _), (to, _)): &((Place, _), (Place, _))| {
                self.counterparts.of_type(from.ty.ty()).as_ref() == Some(to.ty.ty())
            };
            let Some((((from, _), (to, flags)), new)) = from.zip(to).filter(has_same_type).zip(new.as_ref()) else {
                self.dropped.insert(format!("static field {name}"));
                continue;
            };
            thread.initialize_type(vm.load_type(new)?)?;
            let mut namesakes =
                new.id().into_iter().flat_map(|id| vm.type_def(id).members_named(written_name(&field.name)));
            let kind = if flags.contains(MemberFlags::READONLY) {
                Kind::ReadOnly
            } else if self.is_delegate(to.ty) && namesakes.any(|member| matches!(member, MemberId::Event(_))) {
                Kind::Event(thread.root(None))
            } else {
                Kind::Plain
            };
            statics.push(Static { variable: Move { from, to }, name, kind });
        }
        Ok(())
    }

    /// A static field that has one address, as a thread-static one has not.
    fn find_static(&self, owner: &Type, name: &str) -> Outcome<Option<(Place, MemberFlags)>> {
        let vm = self.vm;
        for member in owner.id().into_iter().flat_map(|id| vm.type_def(id).members_named(name)) {
            if let MemberId::Field(id) = member
                && let field = vm.field_def(id)
                && field.constant.is_none()
                && let FieldLocation::Static(at) =
                    vm.field_location(&FieldRef { id, type_args: owner.args().clone() })?
            {
                return Ok(Some((
                    Place { at, ty: vm.load_type(&field.ty.substitute(owner.args(), &[]))? },
                    field.flags,
                )));
            }
        }
        Ok(None)
    }

    pub(super) fn carry_static(&mut self, it: &Static, thread: &Thread) -> Outcome<()> {
        let Move { from, to } = it.variable;
        // SAFETY: both are variables of a reference type.
        let objects = (!to.ty.is_value_type()).then(|| unsafe { (Object::load(from.at), Object::load(to.at)) });
        let (carried, fresh) = objects.map_or((None, None), |(old, new)| (old.map(|it| self.successor(it)), new));
        let is_carried = match it.kind {
            // Compiled code relies on the value of such a field, but of an object there only on its type and length.
            Kind::ReadOnly => carried.zip(fresh).is_some_and(|(carried, fresh)| {
                let ty = self.vm.type_of(fresh);
                carried.type_id() == ty.id() && ty.info.object_size != 0 && !self.is_delegate(ty)
            }),
            Kind::Plain
                if self.is_delegate(to.ty) && self.calls_of(carried)?.into_iter().any(|it| self.is_stale(it)) =>
            {
                self.dropped.insert(format!("static field {}", it.name));
                false
            }
            Kind::Plain | Kind::Event(_) => true,
        };
        if is_carried { self.transfer(it.variable, thread) } else { Ok(()) }
    }

    /// Gives each event those of its old subscriptions that now run the new code, then the new initialiser's others.
    pub(super) fn join_events(&mut self, statics: &[Static], thread: &mut Thread) -> Outcome<()> {
        for it in statics {
            let (Kind::Event(subscribed), Place { at, ty }) = (&it.kind, it.variable.to) else { continue };
            // SAFETY: an event's field is of a reference type.
            let mut calls = self.calls_of(unsafe { Object::load(at) })?;
            calls.retain(|&call| !self.is_stale(call));
            let entries: FxHashSet<_> = calls.iter().map(|&call| entry_of(call).address()).collect();
            let fresh = self.calls_of(subscribed.get())?.into_iter();
            calls.extend(fresh.filter(|&call| !entries.contains(&entry_of(call).address())));
            // By variance, the field may hold delegates of another type than its own.
            let ty = calls.first().map_or(ty, |&first| self.vm.type_of(first));
            let calls = calls.into_iter().filter(|&call| self.vm.type_of(call) == ty);
            let calls: Vec<_> = calls.map(|call| thread.root(call)).collect();
            let joined = thread.join_delegates(ty, &calls)?;
            // SAFETY: it is of the type of a value that the field has had.
            unsafe { thread.store(at as *mut usize, joined) };
        }
        Ok(())
    }

    /// The single delegates in a delegate.
    fn calls_of(&self, delegate: Option<Object>) -> Outcome<Vec<Object>> {
        let Some(delegate) = delegate else { return Ok(Vec::new()) };
        Ok(self.vm.invocation_list(delegate)?.unwrap_or_else(|| vec![delegate]))
    }
}
