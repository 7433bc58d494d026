//! What is known of source declarations beyond their IL definitions, and what is not known yet.

use std::cell::{Cell, RefCell};

use claret_il::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{ImportsId, Symbols};

/// Something that declarations work out in the order in which it is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dependency {
    /// A type's base class and interfaces.
    Bases(TypeId),
    /// The `using` directives of a file or namespace that name types.
    Imports(ImportsId),
    Constant(FieldId),
}

#[derive(Default)]
pub struct SourceFacts {
    /// What has not been worked out yet. A query that needs one of these answers without it, and notes it in `missed`,
    /// so that the asker can settle it and ask again.
    pub pending: FxHashSet<Dependency>,
    pub missed: RefCell<Vec<Dependency>>,
    /// Constant fields whose value is in error.
    pub failed_constants: FxHashSet<FieldId>,
    pub member_index: FxHashMap<(TypeId, Name), SmallVec<[MemberId; 2]>>,
    /// For each name, the classes that have an extension of it, with its position among theirs.
    pub extension_index: FxHashMap<Name, Vec<(TypeId, usize)>>,
    pub backing_fields: FxHashMap<PropertyId, FieldId>,
    /// The property of each source accessor.
    pub accessor_owners: FxHashMap<MethodId, PropertyId>,
    pub event_fields: FxHashMap<EventId, FieldId>,
    pub primary_constructors: FxHashMap<TypeId, MethodId>,
    pub captured_parameters: RefCell<FxHashMap<(TypeId, usize), FieldId>>,
    pub anonymous_types: RefCell<FxHashMap<Vec<Name>, TypeId>>,
    pub synthesized_delegates: RefCell<Vec<(super::delegates::DelegateShape, TypeId)>>,
    /// Partial methods with no implementation. Calls to them are dropped.
    pub unimplemented_partials: FxHashSet<MethodId>,
    /// How often types and members have been searched for advice on a wrong name.
    pub name_searches: Cell<u32>,
    /// `file` types, by the number of their file, namespace, name and arity.
    pub file_types: FxHashMap<(u32, Name, Name, u16), TypeId>,
}

impl Symbols {
    /// Notes that a query rests on something, if that is still unknown.
    pub(super) fn depend_on(&self, dependency: Dependency) {
        if !self.facts.pending.is_empty() && self.facts.pending.contains(&dependency) {
            self.facts.missed.borrow_mut().push(dependency);
        }
    }

    pub fn is_constant(&self, field: FieldId) -> bool {
        self.field_def(field).constant.is_some()
    }

    /// The value of a constant field. A constant with none is in error or has its turn later: report nothing.
    pub fn constant_value(&self, field: FieldId) -> Option<Constant> {
        let dependency = Dependency::Constant(field);
        self.depend_on(dependency);
        let is_known = !self.facts.pending.contains(&dependency) && !self.facts.failed_constants.contains(&field);
        self.field_def(field).constant.clone().filter(|_| is_known)
    }

    /// The storage of a source property that is automatic or uses `field`.
    pub fn backing_field(&self, property: PropertyId) -> Option<FieldId> {
        self.facts.backing_fields.get(&property).copied()
    }

    /// The source property that a method is an accessor of.
    pub fn property_of_accessor(&self, accessor: MethodId) -> Option<PropertyId> {
        self.facts.accessor_owners.get(&accessor).copied()
    }

    /// The storage of a source event that has no accessors of its own.
    pub fn event_field(&self, event: EventId) -> Option<FieldId> {
        self.facts.event_fields.get(&event).copied()
    }

    pub fn primary_constructor(&self, owner: TypeId) -> Option<MethodId> {
        self.facts.primary_constructors.get(&owner).copied()
    }

    /// The field that keeps a parameter of the primary constructor, if a member has needed it.
    pub fn captured_parameter(&self, owner: TypeId, index: usize) -> Option<FieldId> {
        self.facts.captured_parameters.borrow().get(&(owner, index)).copied()
    }

    /// The field that keeps a parameter of the primary constructor for the members of its type.
    pub fn capture_parameter(&self, owner: TypeId, index: usize) -> FieldId {
        *self.facts.captured_parameters.borrow_mut().entry((owner, index)).or_insert_with(|| {
            let param = &self.method_def(self.facts.primary_constructors[&owner]).params[index];
            let mut flags = MemberFlags::SYNTHESIZED;
            flags.set(MemberFlags::READONLY, self.type_def(owner).flags.contains(TypeFlags::READONLY));
            let name = format!("<{}>P", param.name);
            self.output.add_field(FieldDef::new(owner, name, param.ty.clone(), Access::Private, flags))
        })
    }

    /// Makes the captured parameters members of their types, once all bodies are bound.
    pub fn list_captured_parameters(&mut self) {
        let mut captured: Vec<_> = self.facts.captured_parameters.take().into_iter().collect();
        captured.sort_unstable();
        for ((owner, _), field) in captured {
            self.add_member(owner, MemberId::Field(field));
        }
    }

    pub fn is_unimplemented_partial(&self, method: MethodId) -> bool {
        self.facts.unimplemented_partials.contains(&method)
    }
}
