//! Arrays, spans and tuples with their elements.

use claret_il::{Constant, FieldRef, Metadata, Op, Primitive, Type, core};

use super::Rewriter;
use super::places::Access;
use crate::bound::{Expr, ExprKind};
use crate::lowering::tree::Node;
use crate::symbols::CONSTRUCTOR;

/// With fewer constants, single stores are smaller, and the optimiser sees through them.
const MIN_DATA_ELEMENTS: usize = 4;

/// A longer span has its elements in an array, so that frames stay small.
const MAX_BUFFER_ELEMENTS: usize = 64;

/// How many elements a `ValueTuple` holds before its `Rest`.
const TUPLE_WIDTH: usize = 7;

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn new_array(&mut self, lengths: &'a [Expr], elements: &'a [Expr], ty: Type) -> Node {
        let Type::Array(element, rank) = &ty else { unreachable!("an array has an array type") };
        let operands: Vec<_> = lengths.iter().map(|length| self.array_index(length)).collect();
        let creation = Node::op(Op::NewArr((**element).clone(), *rank), operands, ty.clone());
        if elements.is_empty() {
            return creation;
        }
        let mut code = Vec::new();
        let array = self.unit.hold(creation, &mut code);
        if let Some(data) = self.constant_data(elements).filter(|_| elements.len() >= MIN_DATA_ELEMENTS) {
            code.push(Node::action(Op::InitArray(data), [array.load()]));
            return array.load().after(code);
        }
        for (position, value) in elements.iter().enumerate().filter(|(_, value)| !is_zero(value)) {
            let mut operands = vec![array.load()];
            operands.extend(indices_of(position, lengths));
            operands.push(self.value(value));
            code.push(Node::action(Op::StElem((**element).clone(), *rank), operands));
        }
        array.load().after(code)
    }

    /// A one-dimensional array.
    pub(super) fn array_of(&mut self, element: Type, values: Vec<Node>) -> Node {
        let mut code = Vec::new();
        let creation = Node::int(values.len() as i32).then(Op::NewArr(element.clone(), 1), element.clone().array());
        let array = self.unit.hold(creation, &mut code);
        for (value, index) in values.into_iter().zip(0..) {
            code.push(Node::action(Op::StElem(element.clone(), 1), [array.load(), Node::int(index), value]));
        }
        array.load().after(code)
    }

    pub(super) fn stack_alloc(&mut self, length: &'a Expr, elements: &'a [Expr], ty: Type) -> Node {
        let element = ty.args()[0].clone();
        let mut code = Vec::new();
        let mut values = self.values(elements);
        self.evaluate_before_suspending(&mut values, &mut code);
        let creation = self.value(length).then(Op::StackAlloc(element.clone()), ty);
        if values.is_empty() {
            return creation;
        }
        let span = self.unit.hold(creation, &mut code);
        for (value, index) in values.into_iter().zip(0..) {
            code.push(Node::action(
                Op::StObj(element.clone()),
                [self.indexed(&span, vec![Node::int(index)], true), value],
            ));
        }
        span.load().after(code)
    }

    pub(super) fn span_of(&mut self, elements: &'a [Expr], ty: Type) -> Node {
        let (element, length) = (ty.args()[0].clone(), elements.len());
        if length == 0 {
            return Node::default(ty);
        }
        if let Some(data) = self.constant_data(elements).filter(|_| ty.is(core::READ_ONLY_SPAN)) {
            return self.data_span(data, length, ty);
        }
        let mut values = self.values(elements);
        if length > MAX_BUFFER_ELEMENTS {
            let array = self.array_of(element.clone(), values);
            return self.library.span(ty, self.library.intrinsic("ArrayData", &element, [array]), length);
        }
        if length == 1 {
            let only = self.address_of_copy(values.swap_remove(0));
            return self.library.span(ty, only, length);
        }
        let mut code = Vec::new();
        self.evaluate_before_suspending(&mut values, &mut code);
        let (buffer, field) = self.unit.classes.buffer(&element, length);
        let buffer = self.unit.hold(Node::default(buffer), &mut code);
        let first = buffer.address().then(Op::LdFldA(field), element.clone().by_ref());
        for (value, index) in values.into_iter().zip(0..) {
            let slot = self.library.intrinsic("Add", &element, [first.clone(), Node::integer(index, Primitive::ISize)]);
            code.push(Node::action(Op::StObj(element.clone()), [slot, value]));
        }
        self.library.span(ty, first, length).after(code)
    }

    /// No span or pointer survives an `await`, so values that have one are computed before any such is made.
    pub(super) fn evaluate_before_suspending(&mut self, values: &mut [Node], effects: &mut Vec<Node>) {
        if self.signature.is_async && values.iter().any(Node::awaits) {
            self.unit.keep_all(values, effects);
        }
    }

    pub(super) fn inline_array_span(&mut self, array: &'a Expr, ty: Type) -> Node {
        let (first, length) = self.inline_elements(array, &ty.args()[0]);
        self.library.span(ty, first, length)
    }

    /// The address of an inline array's first element, and its length.
    pub(super) fn inline_elements(&mut self, array: &'a Expr, element: &Type) -> (Node, usize) {
        let id = array.ty.id().expect("an inline array is a struct");
        let length = self.scope.type_def(id).inline_length.expect("an inline array has a length");
        let field = self.scope.instance_fields(id).next().expect("an inline array has a field");
        let field = FieldRef { id: field, type_args: array.ty.args().clone() };
        (self.address(array, Access::Mutate).then(Op::LdFldA(field), element.clone().by_ref()), length as usize)
    }

    pub(super) fn tuple(&mut self, mut elements: Vec<Node>, ty: Type) -> Node {
        let mut levels = vec![ty];
        while let Some(rest) = levels.last().and_then(|level| level.args().get(TUPLE_WIDTH)) {
            levels.push(rest.clone());
        }
        for (depth, level) in levels.into_iter().enumerate().rev() {
            let operands = elements.split_off(depth * TUPLE_WIDTH);
            let constructor = self.library.named(&level, CONSTRUCTOR, operands.len());
            elements.push(Node::op(Op::NewObj(constructor), operands, level));
        }
        elements.swap_remove(0)
    }
}

fn is_zero(value: &Expr) -> bool {
    matches!(
        value.kind,
        ExprKind::Default | ExprKind::Constant(Constant::Null | Constant::Bool(false) | Constant::Integer(0))
    )
}

/// The indices of an element in row-major order. An array with elements has constant lengths.
fn indices_of(mut position: usize, lengths: &[Expr]) -> impl Iterator<Item = Node> {
    let mut indices = Vec::with_capacity(lengths.len());
    for length in lengths[1..].iter().rev() {
        let Some(&Constant::Integer(length)) = length.constant() else { unreachable!("the length is constant") };
        indices.push(position % length as usize);
        position /= length as usize;
    }
    indices.push(position);
    indices.into_iter().rev().map(|index| Node::int(index as i32))
}
