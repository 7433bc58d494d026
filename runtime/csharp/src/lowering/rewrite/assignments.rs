//! Assignments. A target's operands are evaluated once, and before the value.

use claret_il::Type;

use super::Rewriter;
use super::places::{Access, Place};
use crate::bound::{Expr, ExprKind, LocalId};
use crate::lowering::tree::Node;

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn assign(&mut self, target: &'a Expr, value: &'a Expr, is_used: bool) -> Node {
        let mut effects = Vec::new();
        let place = self.place(target, Access::Write, &mut effects);
        let value = self.value(value).typed(target.ty.clone());
        self.store_and_yield(place, value, is_used).after(effects)
    }

    fn store_and_yield(&mut self, place: Place<'a>, value: Node, is_used: bool) -> Node {
        if !is_used {
            return self.store(place, value);
        }
        if let Some(variable) = place.variable() {
            return Node::sequence([variable.store(value), variable.load()]);
        }
        let stored = self.unit.temporary(value.ty.clone());
        let store = self.store(place, Node::sequence([stored.store(value), stored.load()]));
        Node::sequence([store, stored.load()])
    }

    /// If it is used, the result is an address.
    pub(super) fn assign_ref(&mut self, target: &'a Expr, value: &'a Expr, is_used: bool) -> Node {
        let access = if self.references().is_readonly(target) { Access::Read } else { Access::Write };
        let (store, variable) = match &target.kind {
            ExprKind::Local(id) => {
                let variable = self.variable(*id);
                (variable.store(self.address(value, access)), variable)
            }
            ExprKind::Field { receiver: Some(receiver), field } => {
                let holder = self.field_holder(receiver);
                let mut effects = Vec::new();
                let address = self.address(value, access);
                let variable = self.unit.hold(address, &mut effects);
                (holder.store_field(field, variable.load().after(effects)), variable)
            }
            _ => unreachable!("only a ref local, parameter or field is reassigned"),
        };
        if is_used { Node::sequence([store, variable.load()]) } else { store }
    }

    /// `yields_old` is `None` if the result is not used.
    pub(super) fn compound(
        &mut self,
        target: &'a Expr,
        current: LocalId,
        value: &'a Expr,
        yields_old: Option<bool>,
    ) -> Node {
        let mut code = Vec::new();
        let place = self.kept_place(target, &mut code);
        let current = self.variable(current);
        let read = current.store(self.load(place.clone(), target.ty.clone()));
        let value = Node::sequence([read, self.value(value).typed(target.ty.clone())]);
        code.push(self.store_and_yield(place, value, yields_old == Some(false)));
        if yields_old == Some(true) {
            code.push(current.load());
        }
        Node::sequence(code)
    }

    pub(super) fn assign_if_null(&mut self, target: &'a Expr, value: &'a Expr, is_used: bool) -> Node {
        let mut code = Vec::new();
        let place = self.kept_place(target, &mut code);
        let old = self.load(place.clone(), target.ty.clone());
        let old = self.unit.hold(old, &mut code);

        let mut fill = Vec::new();
        let new = self.value(value);
        let new = self.unit.hold(new, &mut fill);
        let unwraps = target.ty.nullable_value() == Some(&value.ty);
        let stored = if unwraps { self.library.wrap(new.load(), &target.ty) } else { new.load() };
        fill.push(self.store(place, stored.typed(target.ty.clone())));

        let kept = if unwraps { self.library.value_or_default(old.load()) } else { old.load() };
        let [kept, filled] = [kept, new.load()].map(|result| if is_used { result } else { Node::nothing() });
        Node::conditional(self.is_present(old.load()), kept, filled.after(fill)).after(code)
    }

    pub(super) fn assign_many(
        &mut self,
        targets: &'a [Expr],
        effects: &'a [Expr],
        values: &'a [Expr],
        result: Option<&'a Expr>,
    ) -> Node {
        let mut code = Vec::new();
        let places: Vec<(Place, &Type)> =
            targets.iter().map(|target| (self.kept_place(target, &mut code), &target.ty)).collect();
        self.effects(effects, &mut code);
        for ((place, ty), value) in places.into_iter().zip(values) {
            let value = self.value(value).typed(ty.clone());
            code.push(self.store(place, value));
        }
        code.extend(result.map(|result| self.value(result)));
        Node::sequence(code)
    }
}
