//! The lowered tree: IL instructions over their operands, with variables, labels and `try` blocks.
//!
//! Statements are nodes of type `void`. Every child of a node is in its `operands`, in order of evaluation, so a pass
//! names only the kinds that it changes. Types are always written as in the source function; emission moves them
//! into the generic class that the function ends up in.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use claret_il::{
    BinaryOp, Condition, DelegateBinding, DelegateCreation, FieldRef, MethodId, MethodRef, Op, Primitive, Type,
    TypeArgs,
};

use crate::bound::FunctionId;
use crate::source::Span;
use crate::syntax::with_stack;

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    /// Of the value that it leaves on the stack; [`Type::ByRef`] for an address.
    pub ty: Type,
    pub operands: Operands,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// An instruction that is no branch, after its operands.
    Op(Op),
    Load(Variable),
    Address(Variable),
    Store(Variable),
    /// All operands but the last are `void`.
    Sequence,
    /// A sequence in which these variables are made anew. Nothing jumps into it.
    Scope(Vec<Variable>),
    /// `[condition, when true, when false]`.
    Conditional,
    /// A `bool`, whose one operand ends by jumping to one of these labels. They are placed nowhere else.
    Decision {
        when_true: Label,
        when_false: Label,
    },
    Label(Label),
    Goto(Label),
    /// Jumps if its operand has this value.
    Branch(bool, Label),
    /// Jumps by an `int` index, or goes on if that is out of range.
    Table(Vec<Label>),
    Return,
    /// `[body, catch, ...]`.
    TryCatch,
    /// `[body]` or `[filter, body]`. The variable is set on entering each, and read before any suspension.
    Catch {
        class: Type,
        exception: Variable,
    },
    /// `[body, finally]`.
    TryFinally,
    /// The code that follows comes from here.
    Line(Span),

    /// A call of a local function. Gone after closure conversion.
    CallFunction(FunctionId, TypeArgs),
    /// A delegate of this type for a lambda or local function. Gone after closure conversion.
    FunctionDelegate(FunctionId, TypeArgs, Box<Type>),
    /// The expression tree for a variable, which a tree captures as a lambda does. Gone after closure conversion.
    Quoted(Variable),
    /// Suspends until this awaiter completes. Gone after state machine conversion.
    Await(Variable),
    /// Suspends, and hands its operand to the consumer. Gone after state machine conversion.
    Yield,
}

/// A node's children. Dropping them does not overflow the stack, however deep they are.
#[derive(Clone, Debug, Default)]
pub struct Operands(Vec<Node>);

impl Drop for Operands {
    fn drop(&mut self) {
        if !self.0.is_empty() {
            with_stack(|| self.0.clear());
        }
    }
}

impl Deref for Operands {
    type Target = Vec<Node>;

    fn deref(&self) -> &Vec<Node> {
        &self.0
    }
}

impl DerefMut for Operands {
    fn deref_mut(&mut self) -> &mut Vec<Node> {
        &mut self.0
    }
}

/// A local or an argument. Each method that mentions it has its own.
#[derive(Clone, Debug, Eq)]
pub struct Variable {
    pub id: u32,
    pub ty: Type,
}

impl PartialEq for Variable {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Hash for Variable {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl Variable {
    pub fn load(&self) -> Node {
        Node::new(Kind::Load(self.clone()), [], self.ty.clone())
    }

    pub fn address(&self) -> Node {
        Node::new(Kind::Address(self.clone()), [], self.ty.clone().by_ref())
    }

    pub fn store(&self, value: Node) -> Node {
        Node::statement(Kind::Store(self.clone()), [value])
    }

    pub fn is_reference(&self) -> bool {
        matches!(self.ty, Type::ByRef(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

impl Label {
    pub fn place(self) -> Node {
        Node::statement(Kind::Label(self), [])
    }

    pub fn goto(self) -> Node {
        Node::statement(Kind::Goto(self), [])
    }

    pub fn goto_if(self, condition: Node) -> Node {
        Node::statement(Kind::Branch(true, self), [condition])
    }

    pub fn goto_unless(self, condition: Node) -> Node {
        Node::statement(Kind::Branch(false, self), [condition])
    }
}

/// What is known of a member, lambda or local function, besides its code.
#[derive(Debug)]
pub struct Function {
    pub id: FunctionId,
    pub parameters: Vec<Variable>,
    /// Whether it suspends, or has a `try` inside an expression.
    pub needs_spilling: bool,
    pub resumable: Option<Resumable>,
}

/// An iterator or async function. Its body never returns: it runs to its end, and yields the task's result there.
#[derive(Debug)]
pub struct Resumable {
    /// Of an iterator, the `bool` that says that it was resumed only to run its `finally` blocks.
    pub disposing: Option<Variable>,
}

/// A method's code.
#[derive(Debug)]
pub struct Routine {
    pub method: MethodId,
    /// With `this`.
    pub arguments: Vec<Variable>,
    pub body: Node,
    /// How many of the source function's type parameters belong to the method's class.
    pub lifted: usize,
}

impl Node {
    pub fn new(kind: Kind, operands: impl Into<Vec<Node>>, ty: Type) -> Self {
        Self { kind, ty, operands: Operands(operands.into()) }
    }

    pub fn statement(kind: Kind, operands: impl Into<Vec<Node>>) -> Self {
        Self::new(kind, operands, Type::VOID)
    }

    pub fn op(op: Op, operands: impl Into<Vec<Node>>, ty: Type) -> Self {
        Self::new(Kind::Op(op), operands, ty)
    }

    /// An instruction with no result.
    pub fn action(op: Op, operands: impl Into<Vec<Node>>) -> Self {
        Self::op(op, operands, Type::VOID)
    }

    pub fn nothing() -> Self {
        Self::statement(Kind::Sequence, [])
    }

    pub fn sequence(nodes: impl Into<Vec<Node>>) -> Self {
        let mut nodes = nodes.into();
        if nodes.len() == 1 {
            return nodes.swap_remove(0);
        }
        let ty = nodes.last().map_or(Type::VOID, |last| last.ty.clone());
        Self::new(Kind::Sequence, nodes, ty)
    }

    pub fn scope(variables: Vec<Variable>, body: Node) -> Self {
        let ty = body.ty.clone();
        if variables.is_empty() { body } else { Self::new(Kind::Scope(variables), [body], ty) }
    }

    pub fn conditional(condition: Node, when_true: Node, when_false: Node) -> Self {
        let ty = when_true.ty.clone();
        Self::new(Kind::Conditional, [condition, when_true, when_false], ty)
    }

    pub fn only_if(condition: Node, then: Node) -> Self {
        Self::conditional(condition, then, Self::nothing())
    }

    pub fn returning(value: Option<Node>) -> Self {
        Self::statement(Kind::Return, Vec::from_iter(value))
    }

    pub fn try_catch(body: Node, class: Type, exception: Variable, handler: Node) -> Self {
        Self::statement(Kind::TryCatch, [body, Self::statement(Kind::Catch { class, exception }, [handler])])
    }

    pub fn try_finally(body: Node, finally: Node) -> Self {
        Self::statement(Kind::TryFinally, [body, finally])
    }

    pub fn int(value: i32) -> Self {
        Self::op(Op::LdcI4(value), [], Type::I32)
    }

    pub fn bool(value: bool) -> Self {
        Self::op(Op::LdcI4(value.into()), [], Type::BOOL)
    }

    /// The low bits of `value`, as an integer of this type.
    pub fn integer(value: i128, primitive: Primitive) -> Self {
        let op = if primitive.size() == 8 { Op::LdcI8(value as i64) } else { Op::LdcI4(value as i32) };
        Self::op(op, [], primitive.ty())
    }

    pub fn null(ty: Type) -> Self {
        Self::op(Op::LdNull, [], ty)
    }

    pub fn default(ty: Type) -> Self {
        Self::op(Op::LdDefault(ty.clone()), [], ty)
    }

    /// This node, evaluated after some statements.
    pub fn after(self, mut effects: Vec<Node>) -> Self {
        if effects.is_empty() {
            return self;
        }
        effects.push(self);
        Self::sequence(effects)
    }

    /// An instruction applied to this node.
    pub fn then(self, op: Op, ty: Type) -> Self {
        Self::op(op, [self], ty)
    }

    pub fn typed(mut self, ty: Type) -> Self {
        self.ty = ty;
        self
    }

    pub fn dropped(self) -> Self {
        if self.ty == Type::VOID { self } else { self.then(Op::Pop, Type::VOID) }
    }

    pub fn binary(self, operator: BinaryOp, right: Node) -> Self {
        let ty = self.ty.clone();
        Self::op(Op::Binary(operator), [self, right], ty)
    }

    pub fn compare(self, condition: Condition, right: Node) -> Self {
        Self::op(Op::Compare(condition), [self, right], Type::BOOL)
    }

    pub fn negated(self) -> Self {
        self.compare(Condition::Eq, Self::bool(false))
    }

    pub fn and(self, right: Node) -> Self {
        Self::conditional(self, right, Self::bool(false))
    }

    pub fn or(self, right: Node) -> Self {
        Self::conditional(self, Self::bool(true), right)
    }

    /// Of a reference.
    pub fn not_null(self) -> Self {
        self.compare(Condition::Ne, Self::null(Type::OBJECT))
    }

    pub fn boxed(self) -> Self {
        let op = Op::Box(self.ty.clone());
        self.then(op, Type::OBJECT)
    }

    /// The value at this address.
    pub fn dereferenced(self) -> Self {
        match (&self.kind, self.ty.clone()) {
            (Kind::Address(variable), _) => variable.load(),
            (_, Type::ByRef(target)) => self.then(Op::LdObj((*target).clone()), (*target).clone()),
            _ => unreachable!("only an address can be dereferenced"),
        }
    }

    pub fn load_field(self, field: &FieldRef, ty: &Type) -> Self {
        self.then(Op::LdFld(field.clone()), ty.clone())
    }

    pub fn store_field(self, field: &FieldRef, value: Node) -> Self {
        Self::action(Op::StFld(field.clone()), [self, value])
    }

    /// A delegate with this target.
    pub fn into_delegate(self, delegate: Type, method: MethodRef, binding: DelegateBinding) -> Self {
        let ty = delegate.clone();
        self.then(Op::NewDelegate(Box::new(DelegateCreation { delegate, method, binding })), ty)
    }

    /// Moves this node out of its tree.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::nothing())
    }

    pub fn take_operands(&mut self) -> Vec<Node> {
        std::mem::take(&mut self.operands.0)
    }

    /// Whether this has no effect, and one value throughout a method.
    pub fn is_fixed(&self, this: &Variable) -> bool {
        use Op::*;
        match &self.kind {
            Kind::Op(LdcI4(_) | LdcI8(_) | LdcR4(_) | LdcR8(_) | LdStr(_) | LdNull | LdDefault(_))
            | Kind::Address(_) => true,
            Kind::Load(variable) => variable == this,
            Kind::Op(LdFldA(_)) => self.operands[0].is_fixed(this) && matches!(self.operands[0].ty, Type::ByRef(_)),
            _ => false,
        }
    }

    /// The variable that this node itself reads, writes or points to.
    pub fn variable(&self) -> Option<&Variable> {
        match &self.kind {
            Kind::Load(variable) | Kind::Address(variable) | Kind::Store(variable) => Some(variable),
            _ => None,
        }
    }

    /// The labels that this node itself can jump to.
    pub fn targets_mut(&mut self) -> &mut [Label] {
        match &mut self.kind {
            Kind::Goto(label) | Kind::Branch(_, label) => std::slice::from_mut(label),
            Kind::Table(labels) => labels,
            _ => &mut [],
        }
    }

    /// Visits each node before its operands.
    pub fn visit(&self, visitor: &mut impl FnMut(&Node)) {
        visitor(self);
        self.operands.iter().for_each(|operand| with_stack(|| operand.visit(visitor)));
    }

    /// Visits each node after its operands, so that what replaces it is not visited.
    pub fn rewrite(&mut self, rewriter: &mut impl FnMut(&mut Node)) {
        self.operands.iter_mut().for_each(|operand| with_stack(|| operand.rewrite(rewriter)));
        rewriter(self);
    }

    pub fn awaits(&self) -> bool {
        matches!(self.kind, Kind::Await(_)) || self.operands.iter().any(|operand| with_stack(|| operand.awaits()))
    }

    /// Turns this use of a variable into the same use of what `address` points to.
    pub fn move_to_address(&mut self, address: Node) {
        *self = match &self.kind {
            Kind::Load(_) => address.dereferenced(),
            Kind::Store(variable) => Self::action(Op::StObj(variable.ty.clone()), [address, self.operands[0].take()]),
            _ => address,
        };
    }

    /// Turns this use of a variable into the same use of a field of `holder`.
    pub fn move_to_field(&mut self, holder: Node, field: &FieldRef) {
        let ty = self.ty.clone();
        *self = match self.kind {
            Kind::Load(_) => holder.then(Op::LdFld(field.clone()), ty),
            Kind::Address(_) => holder.then(Op::LdFldA(field.clone()), ty),
            _ => holder.store_field(field, self.operands[0].take()),
        };
    }
}
