//! Binds delegates to the new versions of their methods and targets.
//!
//! A delegate never changes, so each gets a successor that is made whole. One whose method has no counterpart stays as
//! it is, and goes on running the old code.

use claret_il::{MemberFlags, Metadata, MethodRef, Type, TypeKind, core};
use claret_jit::abi::object;
use rustc_hash::FxHashMap;

use super::Migration;
use crate::{EntryHandle, Local, Object, Outcome, Thread, TypeHandle, Vm};

/// What a delegate is made of, by position among the objects that were found.
pub(super) enum Parts {
    /// With no position for a target that is null, or needs no work.
    Call {
        target: Option<usize>,
    },
    List(Vec<Option<usize>>),
}

impl Vm {
    /// The delegates that one calls in turn, if it is a list of them.
    pub(super) fn invocation_list(&self, delegate: Object) -> Outcome<Option<Vec<Object>>> {
        if self.type_of(delegate).multicast_entry.get() != Some(&entry_of(delegate)) {
            return Ok(None);
        }
        let items = self.core_field(self.core_type("System", "InvocationList")?, "items")?;
        // SAFETY: that entry's target is an `InvocationList`, whose array has no null and never changes.
        unsafe {
            let array = target_of(delegate).and_then(|list| Object::load(list.address() + items as usize));
            let words = array.map_or(&[][..], |it| std::slice::from_raw_parts(it.elements(), it.length() as usize));
            Ok(words.iter().map(|&word| Object::from_word(word)).collect())
        }
    }
}

impl Thread {
    /// Null, the only item, or a list of them. All are single delegates of the type.
    pub(super) fn join_delegates(&mut self, ty: TypeHandle, items: &[Local]) -> Outcome<Option<Object>> {
        if items.len() < 2 {
            return Ok(items.first().map(|only| only.object()));
        }
        let (vm, class) = (self.vm(), self.vm().core_type("System", "InvocationList")?);
        // SAFETY: the array holds delegates of one type, as the list's field and the entry for that type expect.
        unsafe {
            let array = self.new_array_with(&Type::plain(core::DELEGATE), items, |_, item| Ok(item.get()))?;
            let array = self.root(array);
            let list = self.new_object(vm.load_type(&Type::plain(class))?)?;
            self.store(list.field(vm.core_field(class, "items")?), array.get());
            self.new_multicast(ty, self.root(list)).map(Some)
        }
    }
}

impl Migration<'_> {
    pub(super) fn is_delegate(&self, ty: TypeHandle) -> bool {
        ty.ty().id().is_some_and(|id| self.vm.type_def(id).kind == TypeKind::Delegate)
    }

    /// Adds what a delegate leads to, and returns whether it may get a successor.
    pub(super) fn look_into_delegate(&mut self, delegate: Object, objects: &mut Vec<Object>) -> Outcome<bool> {
        if let Some(items) = self.vm.invocation_list(delegate)? {
            objects.extend(items);
        } else if self.new_call(delegate).is_some() {
            objects.extend(target_of(delegate));
        } else {
            self.report(delegate);
            return Ok(false);
        }
        Ok(true)
    }

    /// By position. No safepoint may have passed since the walk.
    pub(super) fn describe_delegates(&self) -> Outcome<FxHashMap<usize, Parts>> {
        let position = |object: Object| self.positions.get(&object.address()).copied();
        let describe = |(index, delegate): (usize, Object)| match self.vm.invocation_list(delegate)? {
            Some(items) => Ok((index, Parts::List(items.into_iter().map(position).collect()))),
            None => Ok((index, Parts::Call { target: target_of(delegate).and_then(position) })),
        };
        let found = self.found.iter().map(|local| local.object()).enumerate();
        found.filter(|&(_, object)| self.is_delegate(self.vm.type_of(object))).map(describe).collect()
    }

    /// Puts the successors of delegates among those of the other objects.
    pub(super) fn rebind(
        &mut self,
        mut pending: FxHashMap<usize, Parts>,
        made: &mut [Local],
        thread: &mut Thread,
    ) -> Outcome<()> {
        // A delegate comes after those that it is made of, which are older than it, so there is no cycle.
        let mut stack: Vec<_> = pending.keys().copied().collect();
        while let Some(&position) = stack.last() {
            let parts = match pending.get(&position) {
                Some(Parts::Call { target }) => std::slice::from_ref(target),
                Some(Parts::List(items)) => items,
                None => &[],
            };
            let depth = stack.len();
            stack.extend(parts.iter().flatten().filter(|part| pending.contains_key(part)));
            if stack.len() > depth {
                continue;
            }
            stack.pop();
            let original = self.found[position];
            made[position] = match pending.remove(&position) {
                Some(Parts::Call { target }) => self.rebind_call(original, target.map(|it| made[it]), thread)?,
                Some(Parts::List(items)) => self.rebind_list(original, &items, made, thread)?,
                None => continue,
            };
        }
        Ok(())
    }

    fn rebind_call(&mut self, original: Local, target: Option<Local>, thread: &mut Thread) -> Outcome<Local> {
        let (vm, delegate) = (self.vm, original.object());
        let target = target.unwrap_or_else(|| thread.root(target_of(delegate)));
        let Some((ty, method)) = self.new_call(delegate) else { return Ok(original) };
        let is_same_call = &ty == vm.type_of(delegate).ty() && Some(&method) == self.method_of(delegate).as_ref();
        if is_same_call && target.get() == target_of(delegate) {
            return Ok(original);
        }
        let Some(entry) = vm.bind_delegate(&ty, &method, target.get())? else {
            self.report(delegate);
            return Ok(original);
        };
        // SAFETY: the entry was chosen for that delegate type and target.
        let successor = unsafe { thread.new_delegate(vm.load_type(&ty)?, Some(target), entry)? };
        Ok(thread.root(successor))
    }

    /// An item that no longer fits the list's type is left out.
    fn rebind_list(
        &mut self,
        original: Local,
        positions: &[Option<usize>],
        made: &[Local],
        thread: &mut Thread,
    ) -> Outcome<Local> {
        let vm = self.vm;
        let Some(ty) = self.counterparts.of_type(vm.type_of(original.object()).ty()) else { return Ok(original) };
        let (ty, olds) = (vm.load_type(&ty)?, vm.invocation_list(original.object())?.unwrap_or_default());
        let successor = |(&old, position): (&Object, &Option<usize>)| position.map_or(old, |it| made[it].object());
        let items: Vec<_> = olds.iter().zip(positions).map(successor).filter(|&it| vm.type_of(it) == ty).collect();
        if items == olds {
            return Ok(original);
        }
        let items: Vec<_> = items.into_iter().map(|item| thread.root(item)).collect();
        Ok(thread.join_delegates(ty, &items)?.map_or(original, |joined| thread.root(joined)))
    }

    /// The type and the method of a single delegate's successor.
    fn new_call(&self, delegate: Object) -> Option<(Type, MethodRef)> {
        let (vm, method) = (self.vm, self.method_of(delegate)?);
        // Binding dispatches, which would turn `base.Method` into its override.
        let is_virtual = vm.method_def(method.id).flags.contains(MemberFlags::VIRTUAL);
        let is_dispatched = |target| vm.virtual_entry(vm.type_of(target), &method) == entry_of(delegate);
        (!is_virtual || target_of(delegate).is_none_or(is_dispatched)).then_some(())?;
        self.counterparts.of_type(vm.type_of(delegate).ty()).zip(self.counterparts.of_method(&method))
    }

    fn method_of(&self, delegate: Object) -> Option<MethodRef> {
        self.vm.method_behind(&entry_of(delegate).method)
    }

    /// Whether a single delegate still calls the old version.
    pub(super) fn is_stale(&self, delegate: Object) -> bool {
        entry_of(delegate).unit == self.counterparts.old
    }

    fn report(&mut self, delegate: Object) {
        let (vm, method) = (self.vm, entry_of(delegate).method.id);
        let definition = vm.method_def(method);
        let mut owners = std::iter::successors(Some(definition.owner), |&id| vm.type_def(id).enclosing);
        let is_written = |id: &_| !vm.type_def(*id).flags.contains(claret_il::TypeFlags::SYNTHESIZED);
        let owner = Type::plain(owners.find(is_written).unwrap_or(definition.owner));
        let what = if super::closures::is_nested_function(definition) { "a lambda in " } else { "" };
        self.dropped.insert(format!("delegates to {what}{}", self.member_name(&owner, &definition.name)));
    }
}

fn target_of(delegate: Object) -> Option<Object> {
    // SAFETY: this module passes only delegates, which all have that field.
    unsafe { Object::load(delegate.address() + object::DELEGATE_TARGET as usize) }
}

pub(super) fn entry_of(delegate: Object) -> EntryHandle {
    // SAFETY: likewise; and a delegate keeps its entry loaded.
    unsafe { EntryHandle::at(delegate.field::<usize>(object::DELEGATE_ENTRY as u32).read()) }
}
