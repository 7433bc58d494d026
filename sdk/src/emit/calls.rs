//! Calls of the host's own methods, functions and operators.

use std::marker::PhantomData;

use claret_il::{MemberFlags, MemberId, Metadata, MethodId, MethodRef, Op, RefKind, Type, TypeId, core};

use super::{AnyVar, Builder, Var};
use crate::__support::HasMethod;
use crate::host::HostFunction;
use crate::types::Resolver;
use crate::{Error, ManagedType, Plain, Result};

/// What to [call](Builder::call).
#[derive(Clone, Copy)]
pub struct Callee<'a>(Kind<'a>);

#[derive(Clone, Copy)]
enum Kind<'a> {
    Function(fn(&mut Resolver<'_>) -> Result<MethodId>),
    OfType(fn(&mut Resolver<'_>) -> Result<Type>, &'a str),
    OfReceiver(&'a str),
}

impl<'a> Callee<'a> {
    /// A `#[managed]` free function.
    pub fn function<F: HostFunction>() -> Self {
        Self(Kind::Function(|resolver| resolver.host_function::<F>()))
    }

    /// A constructor or function of a type, by its Rust name.
    pub fn associated<T: ManagedType>(name: &'a str) -> Self {
        Self(Kind::OfType(T::resolve, name))
    }

    /// A method of the first argument, by its Rust name.
    pub fn method(name: &'a str) -> Self {
        Self(Kind::OfReceiver(name))
    }

    #[doc(hidden)]
    pub fn of_type<const NAME: u64, T: ManagedType + HasMethod<NAME>>(name: &'a str) -> Self {
        Self::associated::<T>(name)
    }

    #[doc(hidden)]
    pub fn of_receiver<const NAME: u64, T: HasMethod<NAME> + ?Sized>(_: Var<T>, name: &'a str) -> Self {
        Self::method(name)
    }
}

impl Builder<'_, '_> {
    /// Makes a call. A receiver is the first argument, and one that is taken by reference is passed as it is.
    pub fn call<T: Plain>(&mut self, callee: Callee<'_>, arguments: &[AnyVar]) -> Var<T> {
        self.attempt(|builder| {
            let (owner, name) = match callee.0 {
                Kind::Function(find) => {
                    return find(builder.resolver).and_then(|id| builder.call_method(id, arguments));
                }
                Kind::OfType(resolve, name) => (resolve(builder.resolver)?, name),
                Kind::OfReceiver(name) => (builder.get(*arguments.first().unwrap_or(&AnyVar(0)))?.ty, name),
            };
            match builder.member(&owner, name, |member| matches!(member, MemberId::Method(_))) {
                Some(MemberId::Method(id)) => builder.call_method(id, arguments),
                _ => builder.call_builtin(name, arguments),
            }
        })
    }

    #[doc(hidden)]
    pub fn call_as<T: Plain>(&mut self, callee: Callee<'_>, arguments: &[AnyVar], _: PhantomData<T>) -> Var<T> {
        self.call(callee, arguments)
    }

    pub(super) fn call_operator(&mut self, name: &str, operands: &[AnyVar]) -> Result<AnyVar> {
        for &operand in operands {
            let owner = self.get(operand)?.ty.id();
            if let Some(method) = owner.map(|owner| self.overload(owner, name, operands)).transpose()?.flatten() {
                return self.call_method(method, operands);
            }
        }
        Err(Error::binding(format!("no operand has `{name}`: put `#[managed]` on the `impl` of the operator's trait")))
    }

    /// The method whose parameters have exactly the types of these arguments.
    pub(super) fn overload(&self, owner: TypeId, name: &str, arguments: &[AnyVar]) -> Result<Option<MethodId>> {
        let types = arguments.iter().map(|&argument| Ok(self.get(argument)?.ty)).collect::<Result<Vec<_>>>()?;
        let fits = |&id: &MethodId| self.resolver.method_def(id).params.iter().map(|param| &param.ty).eq(&types);
        Ok(self.resolver.methods_named(owner, name).find(fits))
    }

    pub(super) fn call_method(&mut self, id: MethodId, arguments: &[AnyVar]) -> Result<AnyVar> {
        let method = self.resolver.method_def(id).clone();
        let owner = Type::plain(method.owner);
        let receiver =
            (!method.is_static() && !method.is_constructor()).then(|| match self.resolver.is_value_type(&owner) {
                false => (&owner, RefKind::Value),
                true => (&owner, if method.flags.contains(MemberFlags::READONLY) { RefKind::In } else { RefKind::Ref }),
            });
        let parameters: Vec<_> =
            receiver.into_iter().chain(method.params.iter().map(|it| (&it.ty, it.ref_kind))).collect();
        if parameters.len() != arguments.len() {
            return Err(Error::binding(format!("`{}` takes {} arguments", method.name, parameters.len())));
        }
        for (&argument, (ty, ref_kind)) in arguments.iter().zip(parameters) {
            self.pass(argument, ty, ref_kind)?;
        }
        let reference = MethodRef::plain(id);
        let (call, result) = match receiver {
            _ if method.is_constructor() => (Op::NewObj(reference), owner.clone()),
            // Dispatch is the only way to an interface's method, and a direct call would not check for null.
            Some((_, RefKind::Value))
                if !method.flags.contains(MemberFlags::VIRTUAL) || method.flags.contains(MemberFlags::ABSTRACT) =>
            {
                (Op::CallVirt(reference), method.returns)
            }
            _ => (Op::Call(reference), method.returns),
        };
        self.code.emit(call);
        Ok(self.result(result))
    }

    fn pass(&mut self, argument: AnyVar, ty: &Type, ref_kind: RefKind) -> Result<()> {
        let place = self.get(argument)?;
        if place.ty.is(core::SPAN) && ty.is(core::READ_ONLY_SPAN) && place.ty.args() == ty.args() {
            let is_conversion = |&id: &MethodId| self.resolver.method_def(id).returns.is(core::READ_ONLY_SPAN);
            let id = self.resolver.methods_named(core::SPAN, "op_Implicit").find(is_conversion);
            let id = id.ok_or_else(|| Error::binding("the core library cannot make a span read-only"))?;
            self.load(argument)?;
            self.code.emit(Op::Call(MethodRef { type_args: ty.args().clone(), ..MethodRef::plain(id) }));
            return Ok(());
        }
        self.expect_type(&place.ty, ty)?;
        match ref_kind {
            RefKind::Value => self.load(argument).map(drop),
            RefKind::Ref if !place.is_writable => Err(Error::binding("a read-only value cannot be passed as `&mut`")),
            _ => self.load_address(argument).map(drop),
        }
    }
}
