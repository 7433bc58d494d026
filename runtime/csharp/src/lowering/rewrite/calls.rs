//! Calls and delegates: how a receiver is passed, when it is copied, and the order of arguments.

use claret_il::*;

use super::Rewriter;
use super::places::Access;
use crate::bound::{Argument, Call, Callee, Expr, ExprKind, Receiver};
use crate::lowering::library::{Dispatch, dispatch_on_address, is_type_parameter};
use crate::lowering::tree::{Kind, Node};

impl<'a> Rewriter<'_, 'a> {
    /// The result is an address if the callee returns by reference.
    pub(super) fn call(&mut self, call: &'a Call, ty: Type) -> Node {
        if let Some((array, dimension)) = self.known_dimension(call) {
            let array = self.value(array).typed(array.ty.clone());
            return self.dimension(array, dimension);
        }
        let mut effects = Vec::new();
        let node = match &call.callee {
            Callee::Method(method) => {
                let (dispatch, operands) = self.operands(&call.receiver, method, &call.arguments, false, &mut effects);
                self.library.invoke(dispatch, method.clone(), operands)
            }
            Callee::Local(function, args) => {
                let operands = self.arguments(None, &call.arguments, &mut effects);
                let ty = self.unit.body.signature(*function).return_ref.apply(ty);
                Node::new(Kind::CallFunction(*function, args.clone()), operands, ty)
            }
        };
        node.after(effects)
    }

    /// The parts of `array.GetLength(dimension)`, if the array's type shows that it has that dimension.
    fn known_dimension(&self, call: &'a Call) -> Option<(&'a Expr, i32)> {
        let (Receiver::Value(array), Callee::Method(method), [argument]) =
            (&call.receiver, &call.callee, &call.arguments[..])
        else {
            return None;
        };
        let (&Type::Array(_, rank), Some(&Constant::Integer(dimension))) = (&array.ty, argument.value.constant())
        else {
            return None;
        };
        let get_length = self.library.method(&Type::plain(core::ARRAY), "GetLength", &[Type::I32]);
        (method.id == get_length.id && (0..rank.into()).contains(&dimension)).then_some((array, dimension as i32))
    }

    /// Reads a length as an access to an element does, so that the optimiser can tell that the two agree.
    pub(super) fn dimension(&self, array: Node, dimension: i32) -> Node {
        match array.ty.clone() {
            Type::Array(_, 1) => array.then(Op::LdLen, Type::I32),
            ty => self.library.intrinsic("Dimension", &ty, [array, Node::int(dimension)]),
        }
    }

    /// The receiver and arguments of a call. `more_follows` says that other code runs between them and the call.
    pub(super) fn operands(
        &mut self,
        receiver: &'a Receiver,
        method: &MethodRef,
        arguments: &'a [Argument],
        more_follows: bool,
        effects: &mut Vec<Node>,
    ) -> (Dispatch, Vec<Node>) {
        let (dispatch, receiver) = match receiver {
            Receiver::None => (Dispatch::Direct, None),
            Receiver::Constrained(ty) => (Dispatch::Constrained(ty.clone()), None),
            Receiver::Value(receiver) => {
                let may_change = more_follows || arguments.iter().any(|argument| may_write(&argument.value, 0));
                let (dispatch, node) = self.receiver(receiver, method, may_change);
                (dispatch, Some(node))
            }
        };
        (dispatch, self.arguments(receiver, arguments, effects))
    }

    /// `may_change` says that the receiver's variable may be assigned before the call is made.
    pub(super) fn receiver(&mut self, receiver: &'a Expr, method: &MethodRef, may_change: bool) -> (Dispatch, Node) {
        let flags = self.scope.method_def(method.id).flags;
        let Some(dispatch) = dispatch_on_address(&self.scope, &receiver.ty, method) else {
            let is_exact = match receiver.kind {
                ExprKind::Base => true,
                ExprKind::This | ExprKind::New { .. } => !flags.contains(MemberFlags::VIRTUAL),
                _ => false,
            };
            return (if is_exact { Dispatch::Direct } else { Dispatch::Virtual }, self.reference(receiver));
        };
        if self.primitive(&receiver.ty).is_some() && !may_change {
            // A copy is as good, and leaves the variable free to live in a register.
            let value = self.value(receiver);
            return (dispatch, self.address_of_copy(value));
        }
        let access = if self.references().may_change(receiver, flags) { Access::Mutate } else { Access::Read };
        (dispatch, self.receiver_address(receiver, access, may_change))
    }

    /// A struct is called in place, unless that could change a read-only variable. A reference is read at once.
    pub(super) fn receiver_address(&mut self, receiver: &'a Expr, access: Access, may_change: bool) -> Node {
        let must_copy = access != Access::Read && self.references().is_readonly(receiver);
        if must_copy || self.scope.is_reference_type(&receiver.ty) || !self.is_variable(receiver) {
            let value = self.value(receiver);
            return self.address_of_copy(value);
        }
        let address = self.address(receiver, Access::Mutate);
        if !may_change || !is_type_parameter(&receiver.ty) || self.scope.is_value_type(&receiver.ty) {
            return address;
        }
        let mut effects = Vec::new();
        let address = self.unit.keep(address, &mut effects);
        let copy = self.address_of_copy(address.clone().dereferenced());
        Node::conditional(self.library.intrinsic("IsValueType", &receiver.ty, []), address, copy).after(effects)
    }

    /// Puts arguments in the order of their parameters. If they were written in another, `effects` evaluates them.
    pub(super) fn arguments(
        &mut self,
        receiver: Option<Node>,
        arguments: &'a [Argument],
        effects: &mut Vec<Node>,
    ) -> Vec<Node> {
        let mut operands = Vec::with_capacity(arguments.len() + 1);
        operands.extend(receiver);
        let first = operands.len();
        operands.extend(arguments.iter().map(|argument| self.passed(&argument.value, argument.ref_kind)));
        if !arguments.is_sorted_by_key(|argument| argument.parameter) {
            self.unit.keep_all(&mut operands, effects);
            let mut ordered: Vec<_> = arguments.iter().zip(operands.drain(first..)).collect();
            ordered.sort_by_key(|(argument, _)| argument.parameter);
            operands.extend(ordered.into_iter().map(|(_, operand)| operand));
        }
        operands
    }

    pub(super) fn delegate(&mut self, receiver: &'a Receiver, callee: &Callee, ty: Type) -> Node {
        let method = match callee {
            Callee::Local(function, args) => {
                return Node::new(Kind::FunctionDelegate(*function, args.clone(), ty.clone().into()), [], ty);
            }
            Callee::Method(method) => method.clone(),
        };
        let Receiver::Value(target) = receiver else {
            let binding = match receiver {
                Receiver::Constrained(through) => DelegateBinding::Constrained(through.clone()),
                _ => DelegateBinding::Direct,
            };
            let temporary = self.unit.temporary(ty.clone());
            let creation = Node::null(Type::OBJECT).into_delegate(ty, method, binding);
            return self.unit.classes.cached(&self.signature.generics, creation, temporary);
        };
        let definition = self.scope.method_def(method.id);
        let is_exact = matches!(target.kind, ExprKind::Base) || self.scope.type_def(definition.owner).is_value_type();
        let binding = match definition.flags {
            flags if flags.contains(MemberFlags::STATIC) => DelegateBinding::FirstArgument,
            flags if flags.contains(MemberFlags::VIRTUAL) && !is_exact => DelegateBinding::Virtual,
            _ => DelegateBinding::Direct,
        };
        self.reference(target).into_delegate(ty, method, binding)
    }
}

/// Whether evaluating an expression could assign a variable. Deep expressions are assumed to.
fn may_write(expr: &Expr, depth: u32) -> bool {
    const MAX_DEPTH: u32 = 4;
    let inner = |expr: &Expr| may_write(expr, depth + 1);
    match &expr.kind {
        _ if depth > MAX_DEPTH => true,
        ExprKind::Constant(_) | ExprKind::Default | ExprKind::Local(_) | ExprKind::This | ExprKind::Discard => false,
        ExprKind::Field { receiver, .. } => receiver.as_deref().is_some_and(inner),
        ExprKind::ArrayElement { array, indices } => inner(array) || indices.iter().any(inner),
        ExprKind::Convert { operand, .. } => inner(operand),
        ExprKind::Binary { left, right, how, .. } => how.method.is_some() || inner(left) || inner(right),
        _ => true,
    }
}
