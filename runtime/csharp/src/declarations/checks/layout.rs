//! A struct must not contain itself.

use std::rc::Rc;

use super::*;
use crate::syntax::with_stack;

/// For each struct that has been visited, which of its type parameters it holds by value; `None` during its visit.
type Visited = FxHashMap<TypeId, Option<Rc<[bool]>>>;

impl Declarations<'_> {
    /// This comes last, when captured parameters have become fields.
    pub fn check_layouts(&self) {
        let mut visited = Visited::default();
        for ty in self.types.iter().filter(|ty| self.type_def(ty.id).kind == TypeKind::Struct) {
            // No other visit is under way, so no cycle is left open.
            self.held_parameters(ty.id, &mut visited).ok();
        }
    }

    /// Fails with the struct whose visit is under way, if this one leads back to it.
    fn held_parameters(&self, id: TypeId, visited: &mut Visited) -> Result<Rc<[bool]>, TypeId> {
        if let Some(known) = visited.get(&id) {
            return known.clone().ok_or(id);
        }
        visited.insert(id, None);
        let mut held = vec![false; self.type_def(id).generics.len()];
        let mut open_cycle = None;
        for field in self.symbols.instance_fields(id).filter(|field| self.field_def(*field).ref_kind == RefKind::Value)
        {
            if let Err(start) = self.hold(&self.field_def(field).ty, &mut held, visited) {
                open_cycle = open_cycle.or(Some(start).filter(|start| *start != id));
                self.report_cycle(id, MemberId::Field(field));
            }
        }
        let held: Rc<[bool]> = held.into();
        visited.insert(id, Some(held.clone()));
        open_cycle.map_or(Ok(held), Err)
    }

    /// Marks the type parameters that a field of a type holds by value.
    fn hold(&self, ty: &Type, held: &mut [bool], visited: &mut Visited) -> Result<(), TypeId> {
        match ty {
            Type::TypeParam(position) => held[usize::from(*position)] = true,
            Type::Named(id, args) if self.type_def(*id).kind == TypeKind::Struct => with_stack(|| {
                let inner = self.held_parameters(*id, visited)?;
                let mut held_args = args.iter().zip(inner.iter()).filter(|(_, is_held)| **is_held);
                held_args.try_for_each(|(arg, _)| self.hold(arg, held, visited))
            })?,
            _ => {}
        }
        Ok(())
    }

    fn report_cycle(&self, owner: TypeId, field: MemberId) {
        if self.symbols.is_source(owner) {
            let source = self.source(owner);
            let is_its_storage = |own: &&SourceMember| match own.id {
                MemberId::Property(id) => self.symbols.backing_field(id).map(MemberId::Field) == Some(field),
                other => other == field,
            };
            let (member, span) = source
                .members
                .iter()
                .find(is_its_storage)
                .map_or((field, source.span), |own| (own.id, own.syntax.span));
            self.reject_member(member, span, Some((523, "makes its struct contain itself")));
        }
    }
}
