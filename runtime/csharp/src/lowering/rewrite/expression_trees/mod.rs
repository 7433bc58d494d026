//! Turns a lambda that was converted to `Expression<D>` into the calls that build its tree:
//!
//! ```csharp
//! x => x.Hp > limit       var x = Parameter(typeof(Monster), "x");
//!                         Lambda<D>(GreaterThan(Property(x, get_Hp), Field(Constant(closure), limit)), x)
//! ```
//!
//! The binder has spelled out what the source left implicit. Where .NET's trees have one node for a construct, its
//! steps are put together again here.

mod creation;
mod operators;

use claret_il::{Constant, FieldRef, Metadata, MethodRef, Op, RefKind, Type, TypeArgs};
use rustc_hash::FxHashMap;

use super::Rewriter;
use super::constants::string;
use crate::bound::*;
use crate::diagnostic::Diagnostic;
use crate::lowering::library::{Library, as_reference};
use crate::lowering::tree::{Kind, Node, Variable};
use crate::source::Span;
use crate::syntax::with_stack;

/// A node that builds part of a tree, or why a tree cannot say that.
type Built<T = Node> = Result<T, Diagnostic>;

struct TreeBuilder<'t, 'r, 'a> {
    rewriter: &'t mut Rewriter<'r, 'a>,
    library: &'a Library<'a>,
    /// The `ParameterExpression` of each parameter inside the tree.
    parameters: FxHashMap<LocalId, Variable>,
    /// The lambdas inside the tree.
    functions: Vec<FunctionId>,
}

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn expression_tree(&mut self, function: &'a Function, ty: Type) -> Node {
        let (library, parameters, functions) = (self.library, FxHashMap::default(), Vec::new());
        let built = TreeBuilder { rewriter: self, library, parameters, functions }.lambda(function, &ty.args()[0]);
        built.unwrap_or_else(|error| {
            self.unit.errors.push(error);
            Node::null(ty)
        })
    }
}

fn refuse<T>(code: u16, span: Span, what: &str) -> Built<T> {
    Err(Diagnostic::error(code, span, format!("an expression tree cannot hold {what}")))
}

impl<'a> TreeBuilder<'_, '_, 'a> {
    fn lambda(&mut self, function: &'a Function, delegate: &Type) -> Built {
        let signature = self.rewriter.unit.body.signature(function.id);
        if signature.params.iter().any(|param| param.ref_kind != RefKind::Value) {
            return refuse(1951, signature.span, "a 'ref', 'in' or 'out' parameter");
        }
        let body = match function.body.statements.iter().map(|statement| &statement.kind).collect::<Vec<_>>()[..] {
            _ if signature.return_ref != RefKind::Value => return refuse(8155, signature.span, "a 'ref' result"),
            [StmtKind::Return(Some(body)) | StmtKind::Expr(body)] => body,
            _ => return refuse(8188, signature.span, "a throw expression"),
        };
        self.functions.push(function.id);
        self.function(&function.parameters, body, delegate)
    }

    fn function(&mut self, parameters: &[LocalId], body: &'a Expr, delegate: &Type) -> Built {
        let (mut code, mut declared) = (Vec::new(), Vec::new());
        for &id in parameters {
            let local = self.rewriter.unit.body.local(id);
            let name = string(local.name.encode_utf16().collect());
            let parameter =
                self.library.call_static(&self.class("Expression"), "Parameter", [type_of(&local.ty), name]);
            let variable = self.rewriter.unit.hold(parameter, &mut code);
            declared.push(variable.load());
            self.parameters.insert(id, variable);
        }
        let operands = [self.tree(body)?, self.array("ParameterExpression", declared)];
        let method = self.library.named(&self.class("Expression"), "LambdaOf", 2);
        let method = MethodRef { method_args: TypeArgs::from_iter([delegate.clone()]), ..method };
        Ok(self.library.call(method, operands).after(code))
    }

    /// Builds the tree of an expression. The result has the static type `Expression`.
    fn tree(&mut self, expr: &'a Expr) -> Built {
        Ok(with_stack(|| self.node(expr))?.typed(self.class("Expression")))
    }

    fn node(&mut self, expr: &'a Expr) -> Built {
        use ExprKind::*;
        match &expr.kind {
            Constant(_) | Default | TypeOf(_) | This => {
                let value = self.rewriter.value(expr);
                Ok(self.constant(value, &expr.ty))
            }
            Local(id) => self.variable(*id, expr.span),
            Field { receiver, field } => {
                let operands = [self.optional(receiver.as_deref())?, self.field_info(field)];
                Ok(self.make("Field", operands))
            }
            Property(access) => self.property(access, expr.span),
            ArrayElement { array, indices } => self.element(array, indices),
            Call(call) => self.call(call, expr),
            Lambda(function) => match self.library.symbols.quoted_delegate(&expr.ty) {
                Some(delegate) => {
                    let lambda = self.lambda(function, delegate)?.typed(self.class("Expression"));
                    Ok(self.make("Quote", [lambda]))
                }
                None => self.lambda(function, &expr.ty),
            },
            Delegate { receiver, callee } => self.delegate(receiver, callee, expr),
            New { .. } | NewTypeParameter | NewArray { .. } | Initialize { .. } => self.creation(expr),
            Convert { .. }
            | Unary { .. }
            | Binary { .. }
            | Logical { .. }
            | Conditional { .. }
            | IfNotNull(_)
            | Is { .. }
            | As(_)
            | Concat(_)
            | Interpolated(_) => self.operator(expr),
            Base => refuse(831, expr.span, "'base'"),
            Assign { .. } | AssignRef { .. } | Compound { .. } | AssignIfNull { .. } | AssignMany { .. } => {
                refuse(832, expr.span, "an assignment")
            }
            Omitted(_) => refuse(765, expr.span, "a call that is left out"),
            Tuple(_) => refuse(8143, expr.span, "a tuple literal"),
            Throw(_) => refuse(8188, expr.span, "a throw expression"),
            Discard => refuse(8207, expr.span, "a discard"),
            Switch { .. } => refuse(8514, expr.span, "a switch expression"),
            Utf8(_) | StackAlloc { .. } | SpanOf(_) | InlineArraySpan(_) => refuse(8640, expr.span, "a new span"),
            _ => refuse(7053, expr.span, "an expression of this kind"),
        }
    }

    fn variable(&mut self, id: LocalId, span: Span) -> Built {
        match self.parameters.get(&id) {
            Some(parameter) => Ok(parameter.load()),
            None if self.functions.contains(&self.rewriter.unit.body.local(id).function) => {
                refuse(8198, span, "the declaration of a variable")
            }
            None => {
                self.rewriter.unit.quotes_variables = true;
                Ok(Node::new(Kind::Quoted(self.rewriter.variable(id)), [], self.class("Expression")))
            }
        }
    }

    fn property(&mut self, access: &'a PropertyAccess, span: Span) -> Built {
        let getter = access.getter.as_ref().expect("a property that is read has a getter");
        if let Some(Expr { ty: Type::Array(_, 1), .. }) = self.rewriter.measured_array(access) {
            let array = self.receiver(&access.receiver, span)?;
            return Ok(self.make("ArrayLength", [array]));
        }
        if !access.arguments.is_empty() {
            return self.method_call(&access.receiver, getter, &access.arguments, span);
        }
        let operands = [self.receiver(&access.receiver, span)?, self.callee(getter, span)?];
        Ok(self.make("Property", operands))
    }

    fn element(&mut self, array: &'a Expr, indices: &'a [Expr]) -> Built {
        let (array, mut trees) = (self.tree(array)?, Vec::new());
        for index in indices {
            let tree = self.tree(index)?;
            trees.push(if index.ty == Type::I32 { tree } else { self.unary("ConvertChecked", tree, &Type::I32, None) });
        }
        let indices = if trees.len() == 1 { trees.swap_remove(0) } else { self.array("Expression", trees) };
        Ok(self.make("ArrayIndex", [array, indices]))
    }

    fn call(&mut self, call: &'a Call, expr: &'a Expr) -> Built {
        let Callee::Method(method) = &call.callee else { return refuse(8110, expr.span, "a local function") };
        if self.conversion_step(expr).is_some() {
            return self.operator(expr);
        }
        match &call.receiver {
            Receiver::Value(callee)
                if self.library.symbols.delegate_invoke(&callee.ty).is_some_and(|it| it == *method) =>
            {
                let operands = [self.tree(callee)?, self.arguments(&call.arguments)?];
                Ok(self.make("Invoke", operands))
            }
            receiver => self.method_call(receiver, method, &call.arguments, expr.span),
        }
    }

    fn method_call(
        &mut self,
        receiver: &'a Receiver,
        method: &MethodRef,
        arguments: &'a [Argument],
        span: Span,
    ) -> Built {
        let operands = [self.receiver(receiver, span)?, self.callee(method, span)?, self.arguments(arguments)?];
        Ok(self.make("Call", operands))
    }

    fn delegate(&mut self, receiver: &'a Receiver, callee: &Callee, expr: &Expr) -> Built {
        let Callee::Method(method) = callee else { return refuse(8110, expr.span, "a local function") };
        let operands = [self.method_info(Some(method)), type_of(&expr.ty), self.receiver(receiver, expr.span)?];
        Ok(self.make("DelegateOf", operands))
    }

    fn callee(&self, method: &MethodRef, span: Span) -> Built {
        match self.library.symbols.method_def(method.id).return_ref {
            RefKind::Value => Ok(self.method_info(Some(method))),
            _ => refuse(8153, span, "a member that returns by reference"),
        }
    }

    fn receiver(&mut self, receiver: &'a Receiver, span: Span) -> Built {
        match receiver {
            Receiver::None => self.optional(None),
            Receiver::Value(value) => self.tree(value),
            Receiver::Constrained(_) => refuse(8927, span, "a static virtual member"),
        }
    }

    fn optional(&mut self, expr: Option<&'a Expr>) -> Built {
        match expr {
            Some(expr) => self.tree(expr),
            None => Ok(Node::null(self.class("Expression"))),
        }
    }

    fn arguments(&mut self, arguments: &'a [Argument]) -> Built {
        if !arguments.is_sorted_by_key(|argument| argument.parameter) {
            return refuse(9307, arguments[0].value.span, "named arguments that are out of order");
        }
        self.trees(arguments.iter().map(|argument| &argument.value))
    }

    /// An `Expression[]`.
    fn trees(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Built {
        let trees = exprs.into_iter().map(|expr| self.tree(expr)).collect::<Built<_>>()?;
        Ok(self.array("Expression", trees))
    }

    fn array(&mut self, class: &str, elements: Vec<Node>) -> Node {
        self.array_of(self.class(class), elements)
    }

    fn array_of(&mut self, element: Type, elements: Vec<Node>) -> Node {
        let created = Node::int(elements.len() as i32).then(Op::NewArr(element.clone(), 1), element.clone().array());
        let mut code = Vec::new();
        let array = self.rewriter.unit.hold(created, &mut code);
        let store =
            |(index, value)| Node::action(Op::StElem(element.clone(), 1), [array.load(), Node::int(index), value]);
        code.extend((0..).zip(elements).map(store));
        array.load().after(code)
    }

    fn constant(&self, value: Node, ty: &Type) -> Node {
        self.make("Constant", [as_reference(&self.rewriter.scope, value).typed(Type::OBJECT), type_of(ty)])
    }

    /// Calls the factory that takes exactly the types of these operands.
    fn make(&self, factory: &'static str, operands: impl Into<Vec<Node>>) -> Node {
        let expression = self.class("Expression");
        self.library.call_static(&expression, factory, operands).typed(expression)
    }

    fn class(&self, name: &str) -> Type {
        self.library.ty(&format!("System.Linq.Expressions.{name}"), &[])
    }

    /// A member of `ExpressionType`.
    fn kind(&self, name: &str) -> Node {
        let ty = self.class("ExpressionType");
        let value: Option<&Constant> =
            self.library.symbols.field_def(self.library.field(&ty, name).id).constant.as_ref();
        self.rewriter.constant(value.expect("an enum's member is a constant"), ty)
    }

    fn reflection_class(&self, name: &str) -> Type {
        self.library.ty(&format!("System.Reflection.{name}"), &[])
    }

    fn field_info(&self, field: &FieldRef) -> Node {
        Node::op(Op::LdField(field.clone()), [], self.reflection_class("FieldInfo"))
    }

    fn method_info(&self, method: Option<&MethodRef>) -> Node {
        let is_constructor = method.is_some_and(|method| self.library.symbols.method_def(method.id).is_constructor());
        let class = self.reflection_class(if is_constructor { "ConstructorInfo" } else { "MethodInfo" });
        match method {
            Some(method) => {
                Node::op(Op::LdMethod(method.clone()), [], Type::OBJECT).then(Op::CastClass(class.clone()), class)
            }
            None => Node::null(class),
        }
    }
}

fn type_of(ty: &Type) -> Node {
    Node::op(Op::LdType(ty.clone()), [], Type::plain(claret_il::core::TYPE))
}
