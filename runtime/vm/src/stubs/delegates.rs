//! The methods behind delegates that do not simply call one method on one target.

use claret_il::{
    BinaryOp, BodyBuilder, Condition, MemberId, Metadata, MethodRef, Op, Param, RefKind, Type, TypeArgs, core,
};
use claret_jit::LoadError;

use super::Stub;
use crate::Vm;

impl Vm {
    /// The `Invoke` of a delegate type.
    pub fn invoke_method(&self, delegate: &Type) -> Result<MethodRef, LoadError> {
        let definition =
            delegate.id().map(|id| self.type_def(id)).filter(|ty| ty.kind == claret_il::TypeKind::Delegate);
        match definition.and_then(|definition| definition.members_named("Invoke").next()) {
            Some(MemberId::Method(id)) => {
                Ok(MethodRef { id, type_args: delegate.args().clone(), method_args: TypeArgs::EMPTY })
            }
            _ => Err(LoadError { fault: "Argument", message: "Type must derive from Delegate.".into() }),
        }
    }

    /// ```text
    /// static R Stub(InvocationList list, A a) {
    ///     var items = list.Items(); int i = 0; R result;
    ///     do { result = ((D)items[i]).Invoke(a); } while (++i < items.Length);
    ///     return result;
    /// }
    /// ```
    pub(super) fn multicast_stub(&self, delegate: &Type) -> Result<Stub, LoadError> {
        let invoke = self.invoke_method(delegate)?;
        let list = Param::new("list", Type::plain(self.core_type("System", "InvocationList")?));
        let mut stub = self.with_signature_of(list, &invoke);
        let mut il = BodyBuilder::new();
        let item = Type::plain(core::DELEGATE);
        let (items, index, next) = (il.local(item.clone().array()), il.local(Type::I32), il.label());
        let result = (stub.returns != Type::VOID).then(|| il.local(stub.return_ref.apply(stub.returns.clone())));
        il.emit(Op::LdArg(0))
            .emit(Op::Call(self.core_method("System", "InvocationList", "Items")?))
            .emit(Op::StLoc(items));
        il.place(next).emit(Op::LdLoc(items)).emit(Op::LdLoc(index)).emit(Op::LdElem(item, 1));
        il.emit(Op::CastClass(delegate.clone()));
        for argument in 1..stub.params.len() as u32 {
            il.emit(Op::LdArg(argument));
        }
        il.emit(Op::CallVirt(invoke));
        if let Some(result) = result {
            il.emit(Op::StLoc(result));
        }
        il.emit(Op::LdLoc(index)).emit(Op::LdcI4(1)).emit(Op::Binary(BinaryOp::Add)).emit(Op::StLoc(index));
        il.emit(Op::LdLoc(index)).emit(Op::LdLoc(items)).emit(Op::LdLen).branch_if(Condition::Lt, next);
        if let Some(result) = result {
            il.emit(Op::LdLoc(result));
        }
        il.emit(Op::Ret);
        stub.body = il.finish();
        Ok(stub)
    }

    /// `static R Stub(T receiver, A a) => receiver.Method(a);`
    pub(super) fn open_instance_stub(&self, method: &MethodRef) -> Stub {
        let receiver = self.receiver_param(method);
        let is_class = receiver.ref_kind == RefKind::Value;
        let mut stub = self.with_signature_of(receiver, method);
        let call = if is_class { Op::CallVirt(method.clone()) } else { Op::Call(method.clone()) };
        stub.body.code = (0..stub.params.len() as u32).map(Op::LdArg).chain([call, Op::Ret]).collect();
        stub
    }

    /// The `this` of an instance method, as a parameter.
    pub(crate) fn receiver_param(&self, method: &MethodRef) -> Param {
        let owner = self.owner_of(method);
        let ref_kind = if self.is_reference_type(&owner) { RefKind::Value } else { RefKind::Ref };
        Param { ref_kind, ..Param::new("this", owner) }
    }

    /// A method's parameters, instantiated.
    pub(crate) fn params_of(&self, method: &MethodRef) -> Vec<Param> {
        let params = self.method_def(method.id).params.iter();
        params.map(|param| Param { ty: method.instantiate(&param.ty), ..param.clone() }).collect()
    }

    fn with_signature_of(&self, first: Param, method: &MethodRef) -> Stub {
        let definition = self.method_def(method.id);
        Stub {
            params: [first].into_iter().chain(self.params_of(method)).collect(),
            returns: method.instantiate(&definition.returns),
            return_ref: definition.return_ref,
            body: Default::default(),
        }
    }
}
