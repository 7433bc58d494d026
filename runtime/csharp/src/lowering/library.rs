//! The members of the core library that lowered code uses, and the nodes that call methods.
//!
//! The library is part of the product, so a member that is missing is a fault of ours: these lookups panic, and the
//! driver reports an internal error that names the member.

use std::cell::{OnceCell, RefCell};

use claret_il::*;
use rustc_hash::FxHashMap;

use super::tree::{Node, Variable};
use crate::symbols::{CONSTRUCTOR, INDEXER, MissingMember, Scope, Symbols};

const COMPILER_SERVICES: &str = "System.Runtime.CompilerServices";

/// A type, a method's name, and the types of its parameters.
type Overload = (Type, &'static str, Vec<Type>);

pub struct Library<'a> {
    pub symbols: &'a Symbols,
    overloads: RefCell<FxHashMap<Overload, MethodRef>>,
    /// The flag and the value of `Nullable<T>`.
    nullable_fields: OnceCell<[FieldId; 2]>,
}

/// How a method is reached from its receiver.
#[derive(Clone, Debug, PartialEq)]
pub enum Dispatch {
    /// Exactly that method: on nothing, on a reference that is not null, or on the address of its own struct.
    Direct,
    /// On a reference.
    Virtual,
    /// On the address of a struct or type parameter, or on nothing.
    Constrained(Type),
}

fn found<T>(lookup: Result<T, MissingMember>) -> T {
    lookup.unwrap_or_else(|missing| panic!("{missing}"))
}

impl<'a> Library<'a> {
    pub fn new(symbols: &'a Symbols) -> Self {
        Self { symbols, overloads: RefCell::default(), nullable_fields: OnceCell::new() }
    }

    pub fn ty(&self, full_name: &str, args: &[Type]) -> Type {
        found(self.symbols.core_type(full_name, args))
    }

    pub fn compiler_service(&self, name: &str, args: &[Type]) -> Type {
        self.ty(&format!("{COMPILER_SERVICES}.{name}"), args)
    }

    pub fn compiler_attribute<'t>(&self, attributes: &'t [Attribute], name: &str) -> Option<&'t Attribute> {
        self.symbols.find_attribute(attributes, &format!("{COMPILER_SERVICES}.{name}Attribute"))
    }

    /// The overload with these parameters, written as in its definition.
    pub fn method(&self, ty: &Type, name: &'static str, params: &[Type]) -> MethodRef {
        let mut overloads = self.overloads.borrow_mut();
        let known = overloads.entry((ty.clone(), name, params.to_vec()));
        known.or_insert_with(|| found(self.symbols.method_taking(ty, name, params))).clone()
    }

    /// The first overload with this many parameters.
    pub fn named(&self, ty: &Type, name: &str, param_count: usize) -> MethodRef {
        found(self.symbols.method_named(ty, name, param_count))
    }

    pub fn field(&self, ty: &Type, name: &str) -> FieldRef {
        found(self.symbols.field_named(ty, name))
    }

    /// The getter of `this[int]`.
    pub fn indexer(&self, ty: &Type) -> MethodRef {
        let members = ty.id().map(|id| self.symbols.declared_members(id, INDEXER)).unwrap_or_default();
        let getter = members.into_iter().find_map(|member| match member {
            MemberId::Property(id) => self.symbols.property_def(id).getter,
            _ => None,
        });
        let id = found(getter.ok_or_else(|| MissingMember("the indexer of a string or span".into())));
        MethodRef { id, type_args: ty.args().clone(), method_args: TypeArgs::EMPTY }
    }

    pub fn invoke(&self, dispatch: Dispatch, method: MethodRef, operands: impl Into<Vec<Node>>) -> Node {
        let definition = self.symbols.method_def(method.id);
        let ty = definition.return_ref.apply(method.instantiate(&definition.returns));
        let op = match dispatch {
            Dispatch::Direct => Op::Call(method),
            Dispatch::Virtual => Op::CallVirt(method),
            Dispatch::Constrained(through) => Op::CallConstrained(Box::new((through, method))),
        };
        Node::op(op, operands, ty)
    }

    pub fn call(&self, method: MethodRef, operands: impl Into<Vec<Node>>) -> Node {
        self.invoke(Dispatch::Direct, method, operands)
    }

    /// Calls the static method that takes exactly the types of these values.
    pub fn call_static(&self, ty: &Type, name: &'static str, arguments: impl Into<Vec<Node>>) -> Node {
        let arguments = arguments.into();
        let params: Vec<_> = arguments.iter().map(|argument| argument.ty.clone()).collect();
        self.call(self.method(ty, name, &params), arguments)
    }

    /// Calls the constructor that takes exactly the types of these values.
    pub fn construct(&self, ty: Type, arguments: impl Into<Vec<Node>>) -> Node {
        let arguments = arguments.into();
        let params: Vec<_> = arguments.iter().map(|argument| argument.ty.clone()).collect();
        Node::op(Op::NewObj(self.method(&ty, CONSTRUCTOR, &params)), arguments, ty)
    }

    pub fn intrinsic(&self, name: &str, element: &Type, arguments: impl Into<Vec<Node>>) -> Node {
        let arguments = arguments.into();
        let method = self.named(&Type::plain(core::INTRINSIC), name, arguments.len());
        self.call(MethodRef { method_args: TypeArgs::from_iter([element.clone()]), ..method }, arguments)
    }

    /// A span of `length` elements that starts at an address.
    pub fn span(&self, ty: Type, first: Node, length: usize) -> Node {
        let takes_address =
            |method: &MethodDef| method.params.len() == 2 && method.params[0].ref_kind != RefKind::Value;
        let constructor = found(self.symbols.method_where(&ty, CONSTRUCTOR, takes_address));
        Node::op(Op::NewObj(constructor), [first, Node::int(length as i32)], ty)
    }

    /// Throws an exception again, with the trace that it has.
    pub fn rethrow(&self, exception: &Variable) -> Node {
        let dispatcher = self.ty("System.Runtime.ExceptionServices.ExceptionDispatchInfo", &[]);
        let exception = exception.load().typed(Type::plain(core::EXCEPTION));
        Node::sequence([self.call_static(&dispatcher, "Throw", [exception]), unreachable()])
    }

    /// `Nullable<T>` is read by its fields, which needs no address and leaves the JIT nothing to inline.
    fn nullable_field(&self, nullable: Node, index: usize, ty: Type) -> Node {
        let fields = self.nullable_fields.get_or_init(|| {
            [Type::BOOL, Type::TypeParam(0)].map(|ty| {
                let field =
                    self.symbols.instance_fields(core::NULLABLE).find(|&id| self.symbols.field_def(id).ty == ty);
                found(field.ok_or_else(|| MissingMember("the fields of Nullable<T>".into())))
            })
        });
        let field = FieldRef { id: fields[index], type_args: nullable.ty.args().clone() };
        nullable.then(Op::LdFld(field), ty)
    }

    pub fn has_value(&self, nullable: Node) -> Node {
        self.nullable_field(nullable, 0, Type::BOOL)
    }

    pub fn value_or_default(&self, nullable: Node) -> Node {
        let ty = nullable.ty.args()[0].clone();
        self.nullable_field(nullable, 1, ty)
    }

    pub fn wrap(&self, value: Node, nullable: &Type) -> Node {
        Node::op(Op::NewObj(self.method(nullable, CONSTRUCTOR, &[Type::TypeParam(0)])), [value], nullable.clone())
    }
}

/// Ends a path that C# knows is never taken, and IL does not.
pub fn unreachable() -> Node {
    Node::action(Op::Throw, [Node::null(Type::OBJECT)])
}

/// How to call an instance method on the address of a `receiver`; `None` if that must be a reference or a box.
pub fn dispatch_on_address(scope: &Scope, receiver: &Type, method: &MethodRef) -> Option<Dispatch> {
    let definition = scope.method_def(method.id);
    if scope.is_reference_type(receiver) {
        None
    } else if receiver.is(definition.owner) {
        Some(Dispatch::Direct)
    } else {
        definition.flags.contains(MemberFlags::VIRTUAL).then(|| Dispatch::Constrained(receiver.clone()))
    }
}

/// A value as an object reference. Only structs and type parameters need an instruction for that.
pub fn as_reference(scope: &Scope, value: Node) -> Node {
    if is_type_parameter(&value.ty) || scope.is_value_type(&value.ty) { value.boxed() } else { value }
}

pub fn is_type_parameter(ty: &Type) -> bool {
    matches!(ty, Type::TypeParam(_) | Type::MethodParam(_))
}

impl Library<'_> {
    /// Calls an instance method on the variable at an address, whatever its type.
    pub fn call_at(&self, scope: &Scope, address: Node, method: MethodRef, arguments: impl Into<Vec<Node>>) -> Node {
        let Type::ByRef(receiver) = &address.ty else { unreachable!("a receiver's address is a pointer") };
        let (dispatch, receiver) = match dispatch_on_address(scope, receiver, &method) {
            Some(dispatch) => (dispatch, address),
            None => (Dispatch::Virtual, as_reference(scope, address.dereferenced())),
        };
        let mut operands = arguments.into();
        operands.insert(0, receiver);
        self.invoke(dispatch, method, operands)
    }
}
