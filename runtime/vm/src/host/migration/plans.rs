//! Works out, once for each type, what its objects become and where each field goes.
//!
//! Of the core library's types, only those that are plain data are looked into. The others may pair an object with code
//! that expects that object's exact type.

use std::rc::Rc;

use claret_il::{Metadata, ModuleId, Name, RefKind, Type, TypeFlags, TypeId, core};
use rustc_hash::FxHashMap;

use super::Migration;
use crate::{Outcome, TypeHandle};

/// A variable: its offset or address, and its type.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub at: usize,
    pub ty: TypeHandle,
}

/// A variable of the old version, and where its value goes.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub from: Place,
    pub to: Place,
}

#[derive(Clone)]
pub(super) struct Plan {
    /// The same type, if its objects stay.
    pub ty: TypeHandle,
    pub moves: Rc<[Move]>,
}

/// What a field must have in common with the one that takes its value, beside its type.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    name: Name,
    /// Set for the fields of the host and the core library, so that no field of a script can stand for one of those.
    owner: Option<TypeId>,
    /// The element of an inline array; or which of several fields that the compiler made up.
    position: usize,
}

impl Place {
    pub fn within(self, start: usize) -> Self {
        Self { at: start + self.at, ..self }
    }
}

impl Move {
    pub fn within(self, from: usize, to: usize) -> Self {
        Self { from: self.from.within(from), to: self.to.within(to) }
    }
}

impl Migration<'_> {
    pub(super) fn plan(&mut self, old: TypeHandle) -> Outcome<Option<Plan>> {
        if let Some(plan) = self.plans.get(&old.id()) {
            return Ok(plan.clone());
        }
        let new = self.counterparts.of_type(old.ty()).filter(|new| new == old.ty() || self.can_become(old.ty(), new));
        let plan = match new {
            Some(new) => Some(self.match_fields(old, self.vm.load_type(&new)?)?),
            None => {
                self.dropped.insert(format!("objects of {}", self.vm.names().display(old.ty())));
                None
            }
        };
        Ok(self.plans.entry(old.id()).or_insert(plan).clone())
    }

    /// No constructor will run, so the part of the new object that is not a script's must all come from the old one.
    fn can_become(&self, old: &Type, new: &Type) -> bool {
        let vm = self.vm;
        let foreign_base = |ty| vm.ancestry(ty).find(|class| class.id().is_none_or(|id| !vm.is_script(id.module)));
        new.id().is_none_or(|id| !vm.type_def(id).flags.contains(TypeFlags::ABSTRACT))
            && foreign_base(old).and_then(|base| self.counterparts.of_type(&base)) == foreign_base(new)
            && vm.ancestry(old).all(|class| self.is_transparent(&class))
    }

    fn match_fields(&mut self, old: TypeHandle, new: TypeHandle) -> Outcome<Plan> {
        // A class may hide a field of its base class. The most derived of a name is last, and so is taken first.
        let mut targets = FxHashMap::<_, Vec<_>>::default();
        for (key, place) in self.variables(new)?.into_iter().rev() {
            targets.entry((key, place.ty.ty().clone())).or_default().push(place);
        }
        let mut moves = Vec::new();
        for (key, from) in self.variables(old)? {
            let ty = self.counterparts.of_type(from.ty.ty());
            match ty.and_then(|ty| targets.get_mut(&(key.clone(), ty))?.pop()) {
                Some(to) => moves.push(Move { from, to }),
                None => _ = self.dropped.insert(format!("field {}", self.member_name(old.ty(), &key.name))),
            }
        }
        Ok(Plan { ty: new, moves: moves.into() })
    }

    pub(super) fn member_name(&self, owner: &Type, member: &str) -> String {
        format!("{}.{}", self.vm.names().display(owner), written_name(member))
    }

    /// Whether the fields that a type itself declares can be looked at, and be copied with no code of its own.
    pub(super) fn is_transparent(&self, ty: &Type) -> bool {
        let Some(id) = ty.id().filter(|id| id.module == ModuleId::CORE) else { return true };
        id == core::NULLABLE
            || core::VALUE_TUPLES.contains(&id)
            || self.vm.type_def(id).namespace.starts_with("System.Collections")
            || self.vm.fields_of(ty).all(|(_, field)| field.is_static())
            || self.vm.is_assignable(ty, &Type::plain(core::EXCEPTION))
            || self.counterparts.native_object().is_ok_and(|native| native.ty() == ty)
    }

    /// The instance fields that can be looked at, most derived first.
    fn variables(&self, ty: TypeHandle) -> Outcome<Vec<(Key, Place)>> {
        let (vm, mut variables) = (self.vm, Vec::new());
        for class in vm.ancestry(ty.ty()).filter(|class| self.is_transparent(class)) {
            let (loaded, repeats) = (vm.load_type(&class)?, class.id().and_then(|id| vm.type_def(id).inline_length));
            let owner = class.id().filter(|id| !vm.is_script(id.module));
            let fields = vm.fields_of(&class).filter(|(_, it)| !it.is_static() && it.ref_kind == RefKind::Value);
            for (order, (id, field)) in fields.enumerate() {
                let ty = vm.load_type(&field.ty.substitute(class.args(), &[]))?;
                let name = super::closures::stable_name(&field.name);
                let first = if name == field.name { 0 } else { order };
                let offsets = loaded.field_offset(id).into_iter().flat_map(|at| (at..).step_by(ty.size() as usize));
                for (position, at) in (first..).zip(offsets.take(repeats.unwrap_or(1) as usize)) {
                    variables.push((Key { name: name.into(), owner, position }, Place { at: at as usize, ty }));
                }
            }
        }
        Ok(variables)
    }
}

/// The property or event that a hidden field is for, or the member that a lambda is in.
pub(super) fn written_name(member: &str) -> &str {
    let inner = member.strip_prefix('<').and_then(|rest| Some(rest.split_once('>')?.0));
    inner.filter(|name| !name.is_empty()).unwrap_or(member)
}
