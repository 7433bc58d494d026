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
            self.held_parameters(ty.id, &mut visited);
        }
    }

    /// `None` if the struct is one of those being visited, which closes a cycle.
    fn held_parameters(&self, id: TypeId, visited: &mut Visited) -> Option<Rc<[bool]>> {
        if let Some(known) = visited.get(&id) {
            return known.clone();
        }
        visited.insert(id, None);
        let mut held = vec![false; self.type_def(id).generics.len()];
        for field in self.symbols.instance_fields(id) {
            let def = self.field_def(field);
            if def.ref_kind == RefKind::Value && !self.hold(&def.ty, &mut held, visited) && self.symbols.is_source(id) {
                let (source, member) = (self.source(id), MemberId::Field(field));
                let span = source.members.iter().find(|own| own.id == member).map_or(source.span, |own| own.syntax.span);
                self.first_member_error(member, span, &[(true, 523, "makes its struct contain itself")]);
            }
        }
        let held: Rc<[bool]> = held.into();
        visited.insert(id, Some(held.clone()));
        Some(held)
    }

    /// Marks the type parameters that a field of a type holds by value, and tells whether it is free of cycles.
    fn hold(&self, ty: &Type, held: &mut [bool], visited: &mut Visited) -> bool {
        match ty {
            Type::TypeParam(position) => held[usize::from(*position)] = true,
            Type::Named(id, args) if self.type_def(*id).kind == TypeKind::Struct => {
                return with_stack(|| {
                    let inner = self.held_parameters(*id, visited);
                    inner.is_some_and(|inner| args.iter().zip(inner.iter()).all(|(arg, is_held)| !is_held || self.hold(arg, held, visited)))
                });
            }
            _ => {}
        }
        true
    }
}
