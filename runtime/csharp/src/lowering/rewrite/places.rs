//! Places: what can be read, written or pointed to, once its operands have been evaluated.

use claret_il::{FieldRef, Metadata, Op, Primitive, RefKind, Type};

use super::Rewriter;
use crate::bound::{Expr, ExprKind, PropertyAccess, References};
use crate::lowering::library::Dispatch;
use crate::lowering::tree::{Node, Variable};

use crate::syntax::with_stack;

/// What is done with a place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Read,
    Write,
    /// A method is called on it. That may change a struct, but never stores another object in a reference.
    Mutate,
}

impl Access {
    pub fn of(kind: RefKind) -> Self {
        if matches!(kind, RefKind::In | RefKind::RefReadonly) { Access::Read } else { Access::Write }
    }
}

#[derive(Clone)]
pub(super) struct Place<'a> {
    kind: PlaceKind<'a>,
    operands: Vec<Node>,
}

#[derive(Clone)]
enum PlaceKind<'a> {
    Variable(Variable),
    /// `[address]`.
    Indirect,
    /// `[]` for a static field, else `[holder]`.
    Field(&'a FieldRef),
    /// `[array, index, ...]`.
    Element,
    /// `[receiver, argument, ...]`, or only the arguments.
    Property(&'a PropertyAccess, Dispatch),
    Discard,
    /// `[value]`, which is no variable.
    Value,
}

impl Place<'_> {
    fn indirect(address: Node) -> Self {
        Self { kind: PlaceKind::Indirect, operands: vec![address] }
    }

    fn of(variable: Variable) -> Self {
        if variable.is_reference() {
            Self::indirect(variable.load())
        } else {
            Self { kind: PlaceKind::Variable(variable), operands: Vec::new() }
        }
    }

    pub fn variable(&self) -> Option<&Variable> {
        match &self.kind {
            PlaceKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }
}

impl<'a> Rewriter<'_, 'a> {
    /// What must run before the place's own operands is added to `effects`.
    pub(super) fn place(&mut self, expr: &'a Expr, access: Access, effects: &mut Vec<Node>) -> Place<'a> {
        with_stack(|| match &expr.kind {
            ExprKind::Local(id) => Place::of(self.variable(*id)),
            ExprKind::This if self.unit.this.is_reference() => Place::of(self.unit.this.clone()),
            ExprKind::This => Place { kind: PlaceKind::Value, operands: vec![self.unit.this.load()] },
            ExprKind::Discard => Place { kind: PlaceKind::Discard, operands: Vec::new() },
            ExprKind::Field { receiver, field } => {
                let operands = Vec::from_iter(receiver.as_ref().map(|receiver| self.field_holder(receiver)));
                if self.scope.field_def(field.id).ref_kind == RefKind::Value {
                    return Place { kind: PlaceKind::Field(field), operands };
                }
                Place::indirect(Node::op(Op::LdFld(field.clone()), operands, expr.ty.clone().by_ref()))
            }
            ExprKind::ArrayElement { array, indices } => {
                let mut operands = vec![self.value(array)];
                operands.extend(indices.iter().map(|index| self.array_index(index)));
                Place { kind: PlaceKind::Element, operands }
            }
            ExprKind::Property(property) => self.property_place(property, access, effects),
            ExprKind::Call(call) if self.is_variable(expr) => Place::indirect(self.call(call, expr.ty.clone())),
            ExprKind::Conditional { condition, when_true, when_false, is_ref: true } => {
                let condition = self.value(condition);
                Place::indirect(Node::conditional(
                    condition,
                    self.address(when_true, access),
                    self.address(when_false, access),
                ))
            }
            ExprKind::AssignRef { target, value } => Place::indirect(self.assign_ref(target, value, true)),
            ExprKind::Let { local, value, body } => {
                effects.push(self.bind_temporary(*local, value));
                self.place(body, access, effects)
            }
            ExprKind::Sequence { effects: before, value } => {
                self.effects(before, effects);
                self.place(value, access, effects)
            }
            _ => Place { kind: PlaceKind::Value, operands: vec![self.value(expr)] },
        })
    }

    /// A place that can be used more than once, or after other code: its operands are evaluated by `effects`.
    pub(super) fn kept_place(&mut self, expr: &'a Expr, effects: &mut Vec<Node>) -> Place<'a> {
        let mut place = self.place(expr, Access::Write, effects);
        self.unit.keep_all(&mut place.operands, effects);
        place
    }

    fn property_place(&mut self, property: &'a PropertyAccess, access: Access, effects: &mut Vec<Node>) -> Place<'a> {
        let by_reference = self.references().returned_by(property.getter.as_ref()) != RefKind::Value;
        let setter = property.setter.as_ref().filter(|_| access == Access::Write);
        let accessor = setter.or(property.getter.as_ref()).expect("a property has the accessor that it is used by");
        let more_follows = setter.is_some();
        let (dispatch, operands) =
            self.operands(&property.receiver, accessor, &property.arguments, more_follows, effects);
        if by_reference {
            return Place::indirect(self.library.invoke(dispatch, accessor.clone(), operands));
        }
        Place { kind: PlaceKind::Property(property, dispatch), operands }
    }

    /// An object, the address of a struct variable, or a struct.
    pub(super) fn field_holder(&mut self, receiver: &'a Expr) -> Node {
        match self.scope.is_value_type(&receiver.ty) {
            true if self.is_variable(receiver) => self.address(receiver, Access::Mutate),
            true => self.value(receiver),
            false => self.reference(receiver),
        }
    }

    /// Instructions take signed indices and lengths.
    pub(super) fn array_index(&mut self, index: &'a Expr) -> Node {
        let value = self.value(index);
        match index.ty.primitive() {
            Some(from @ (Primitive::U32 | Primitive::U64 | Primitive::USize)) => {
                value.then(Op::Conv { from, to: Primitive::I64, checked: from != Primitive::U32 }, Type::I64)
            }
            _ => value,
        }
    }

    pub(super) fn load(&mut self, Place { kind, mut operands }: Place<'a>, ty: Type) -> Node {
        match kind {
            PlaceKind::Variable(variable) => variable.load(),
            PlaceKind::Indirect => operands.swap_remove(0).dereferenced(),
            PlaceKind::Field(field) if operands.is_empty() => Node::op(Op::LdSFld(field.clone()), [], ty),
            PlaceKind::Field(field) => Node::op(Op::LdFld(field.clone()), operands, ty),
            PlaceKind::Element => Node::op(Op::LdElem(ty.clone(), operands.len() as u8 - 1), operands, ty),
            PlaceKind::Property(property, dispatch) => {
                self.library.invoke(dispatch, property.getter.clone().expect("a property that is read"), operands)
            }
            PlaceKind::Discard => self.default_value(ty),
            PlaceKind::Value => operands.swap_remove(0),
        }
    }

    /// The value has the type of the place.
    pub(super) fn store(&mut self, Place { kind, mut operands }: Place<'a>, value: Node) -> Node {
        let op = match kind {
            PlaceKind::Variable(variable) => return variable.store(value),
            PlaceKind::Discard => return value.dropped(),
            PlaceKind::Property(property, dispatch) => {
                operands.push(value);
                return self.library.invoke(
                    dispatch,
                    property.setter.clone().expect("a property that is set"),
                    operands,
                );
            }
            PlaceKind::Indirect => Op::StObj(value.ty.clone()),
            PlaceKind::Field(field) if operands.is_empty() => Op::StSFld(field.clone()),
            PlaceKind::Field(field) => Op::StFld(field.clone()),
            PlaceKind::Element => Op::StElem(value.ty.clone(), operands.len() as u8 - 1),
            PlaceKind::Value => unreachable!("the binder refuses to assign to a value"),
        };
        operands.push(value);
        Node::action(op, operands)
    }

    /// The address of a variable, or of a copy of any other value.
    pub(super) fn address(&mut self, expr: &'a Expr, access: Access) -> Node {
        if !self.is_variable(expr) {
            let value = self.value(expr);
            return self.address_of_copy(value);
        }
        let mut effects = Vec::new();
        let Place { kind, mut operands } = self.place(expr, access, &mut effects);
        let (element, rank) = (expr.ty.clone(), operands.len().saturating_sub(1) as u8);
        let op = match kind {
            PlaceKind::Variable(variable) => return variable.address().after(effects),
            PlaceKind::Indirect => return operands.swap_remove(0).after(effects),
            PlaceKind::Field(field) if operands.is_empty() => Op::LdSFldA(field.clone()),
            PlaceKind::Field(field) => Op::LdFldA(field.clone()),
            PlaceKind::Element if access == Access::Write || self.scope.is_value_type(&element) => {
                Op::LdElemA(element, rank)
            }
            PlaceKind::Element => Op::LdElemAReadonly(element, rank),
            _ => unreachable!("every variable has an address"),
        };
        Node::op(op, operands, expr.ty.clone().by_ref()).after(effects)
    }

    pub(super) fn address_of_copy(&mut self, value: Node) -> Node {
        let mut effects = Vec::new();
        self.unit.hold(value, &mut effects).address().after(effects)
    }

    pub(super) fn references(&self) -> References<'_> {
        let member = self.scope.method_def(self.unit.method);
        References { scope: &self.scope, body: self.unit.body, member, function: self.function }
    }

    pub(super) fn is_variable(&self, expr: &Expr) -> bool {
        self.references().is_variable(expr)
    }
}
