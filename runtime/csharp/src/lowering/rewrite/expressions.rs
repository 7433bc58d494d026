//! Chooses the rewrite for each kind of expression, and holds those that need only a few lines.

use claret_il::{Metadata, MethodRef, Op, Type, TypeArgs};

use super::Rewriter;
use super::places::Access;
use crate::bound::{Expr, ExprKind, LocalId, PropertyAccess, Receiver};
use crate::lowering::library::is_type_parameter;
use crate::lowering::synthesis::method_parameters;
use crate::lowering::tree::{Kind, Node};
use crate::syntax::with_stack;

impl<'a> Rewriter<'_, 'a> {
    /// Evaluates an expression onto the stack.
    pub(super) fn value(&mut self, expr: &'a Expr) -> Node {
        let node = with_stack(|| self.evaluate(expr, true));
        if expr.ty == Type::VOID { node.dropped() } else { node.typed(expr.ty.clone()) }
    }

    /// Evaluates an expression for its effects alone.
    pub(super) fn effect(&mut self, expr: &'a Expr) -> Node {
        with_stack(|| self.evaluate(expr, false)).dropped()
    }

    pub(super) fn value_if(&mut self, is_used: bool, expr: &'a Expr) -> Node {
        if is_used { self.value(expr) } else { self.effect(expr) }
    }

    pub(super) fn values(&mut self, exprs: &'a [Expr]) -> Vec<Node> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    pub(super) fn effects(&mut self, exprs: &'a [Expr], code: &mut Vec<Node>) {
        code.extend(exprs.iter().map(|expr| self.effect(expr)));
    }

    /// If the result is not used, it may be left out.
    fn evaluate(&mut self, expr: &'a Expr, is_used: bool) -> Node {
        let ty = expr.ty.clone();
        match &expr.kind {
            ExprKind::Error(_) | ExprKind::PendingReturn(_) => unreachable!("a body with errors is not lowered"),
            ExprKind::Constant(constant) => self.constant(constant, ty),
            ExprKind::Default => self.default_value(ty),
            ExprKind::Utf8(bytes) => self.utf8(bytes, ty),
            ExprKind::TypeOf(named) => Node::op(Op::LdType(named.clone()), [], ty),

            ExprKind::Omitted(_) => Node::nothing(),
            ExprKind::Base if self.unit.this.is_reference() => self.unit.this.load().dereferenced().boxed(),
            ExprKind::Base => self.unit.this.load(),
            ExprKind::AssignRef { target, value } if !is_used => self.assign_ref(target, value, false),
            ExprKind::Call(call) if !is_used || !self.is_variable(expr) => self.call(call, ty),
            ExprKind::Conditional { condition, when_true, when_false, is_ref: false } => {
                let condition = self.value(condition);
                Node::conditional(condition, self.value_if(is_used, when_true), self.value_if(is_used, when_false))
            }
            ExprKind::Property(access) if let Some(array) = self.measured_array(access) => {
                self.value(array).then(Op::LdLen, ty)
            }
            ExprKind::Local(_)
            | ExprKind::This
            | ExprKind::Discard
            | ExprKind::Field { .. }
            | ExprKind::Property(_)
            | ExprKind::ArrayElement { .. }
            | ExprKind::Call(_)
            | ExprKind::Conditional { .. }
            | ExprKind::AssignRef { .. } => {
                let mut effects = Vec::new();
                let place = self.place(expr, Access::Read, &mut effects);
                self.load(place, ty).after(effects)
            }
            ExprKind::Convert { operand, conversion } => self.convert(operand, *conversion, ty),
            ExprKind::Unary { operator, operand, how } => self.unary(*operator, operand, how, ty),
            ExprKind::Binary { operator, left, right, how } => self.binary(*operator, left, right, how, ty),
            ExprKind::Logical { is_and: true, left, right } => self.value(left).and(self.value(right)),
            ExprKind::Logical { is_and: false, left, right } => self.value(left).or(self.value(right)),
            ExprKind::IfNotNull(test) => self.if_not_null(test, ty, is_used),
            ExprKind::Is { operand, pattern } => self.is_pattern(operand, pattern),
            ExprKind::As(operand) => self.try_cast(operand, ty),
            ExprKind::Switch { operand, arms } => self.switch_expression(operand, arms, ty),
            ExprKind::Assign { target, value } => self.assign(target, value, is_used),
            ExprKind::Compound { target, current, value, yields_old } => {
                self.compound(target, *current, value, is_used.then_some(*yields_old))
            }
            ExprKind::AssignIfNull { target, value } => self.assign_if_null(target, value, is_used),
            ExprKind::AssignMany { targets, effects, values, result } => {
                self.assign_many(targets, effects, values, is_used.then_some(result))
            }
            ExprKind::Let { local, value, body } => {
                Node::sequence([self.bind_temporary(*local, value), self.value_if(is_used, body)])
            }
            ExprKind::Sequence { effects, value } => {
                let mut code = Vec::new();
                self.effects(effects, &mut code);
                self.value_if(is_used, value).after(code)
            }
            ExprKind::Await { awaiter, is_completed, get_result } => {
                self.await_result(awaiter, is_completed, get_result)
            }
            ExprKind::Throw(exception) => self.throw(exception),
            _ => self.create(expr, ty),
        }
    }

    /// The expressions that make a new object or value.
    fn create(&mut self, expr: &'a Expr, ty: Type) -> Node {
        match &expr.kind {
            ExprKind::New { constructor, arguments } => {
                let mut effects = Vec::new();
                let operands = self.arguments(None, arguments, &mut effects);
                Node::op(Op::NewObj(constructor.clone()), operands, ty).after(effects)
            }
            ExprKind::NewTypeParameter => {
                let activator = self.library.ty("System.Activator", &[]);
                let method = self.library.method(&activator, "CreateInstance", &[]);
                self.library.call(MethodRef { method_args: TypeArgs::from_iter([ty]), ..method }, [])
            }
            ExprKind::NewArray { lengths, elements } => self.new_array(lengths, elements, ty),
            ExprKind::StackAlloc { length, elements } => self.stack_alloc(length, elements, ty),
            ExprKind::SpanOf(elements) => self.span_of(elements, ty),
            ExprKind::InlineArraySpan(array) => self.inline_array_span(array, ty),
            ExprKind::Tuple(elements) => {
                let elements = self.values(elements);
                self.tuple(elements, ty)
            }
            ExprKind::Initialize { object, creation, effects } => {
                let mut code = vec![self.bind_temporary(*object, creation)];
                self.effects(effects, &mut code);
                self.variable(*object).load().after(code)
            }
            ExprKind::Spread(each) => {
                self.needs_spilling = true;
                self.for_each(each)
            }
            ExprKind::Lambda(function) if self.scope.quoted_delegate(&ty).is_some() => {
                self.expression_tree(function, ty)
            }
            ExprKind::Lambda(function) => {
                self.nested_function(function);
                let args = method_parameters(self.signature.generics.len()).collect();
                Node::new(Kind::FunctionDelegate(function.id, args, ty.clone().into()), [], ty)
            }
            ExprKind::Delegate { receiver, callee } => self.delegate(receiver, callee, ty),
            ExprKind::Interpolated(parts) => self.interpolate(parts),
            ExprKind::Concat(operands) => self.concatenate(operands),
            _ => unreachable!("`evaluate` handles every other expression"),
        }
    }

    pub(super) fn bind_temporary(&mut self, local: LocalId, value: &'a Expr) -> Node {
        let variable = self.variable(local);
        let value = if variable.is_reference() {
            self.receiver_address(value, Access::of(self.unit.body.local(local).ref_kind), true)
        } else {
            self.value(value)
        };
        variable.store(value)
    }

    /// The `array` of `array.Length`.
    pub(super) fn measured_array(&self, access: &'a PropertyAccess) -> Option<&'a Expr> {
        let Receiver::Value(array) = &access.receiver else { return None };
        let is_length = || self.scope.property_def(access.property).name == "Length";
        (matches!(array.ty, Type::Array(..)) && is_length()).then_some(array)
    }

    fn try_cast(&mut self, operand: &'a Expr, ty: Type) -> Node {
        let tested = self.reference(operand).then(Op::IsInst(ty.clone()), Type::OBJECT);
        let is_boxed = is_type_parameter(&ty) || ty.nullable_value().is_some();
        if is_boxed { tested.then(Op::UnboxAny(ty.clone()), ty) } else { tested }
    }

    /// `awaiter = ...; if (!awaiter.IsCompleted) suspend; awaiter.GetResult()`.
    fn await_result(&mut self, awaiter: &'a Expr, is_completed: &MethodRef, get_result: &MethodRef) -> Node {
        self.needs_spilling = true;
        let mut code = Vec::new();
        let awaiter = self.value(awaiter);
        let awaiter = self.unit.hold(awaiter, &mut code);
        let call = |method: &MethodRef| self.library.call_at(&self.scope, awaiter.address(), method.clone(), []);
        let suspend = Node::statement(Kind::Await(awaiter.clone()), []);
        code.push(Node::conditional(call(is_completed), Node::nothing(), suspend));
        let result = call(get_result);
        if matches!(result.ty, Type::ByRef(_)) { result.dereferenced() } else { result }.after(code)
    }
}
