//! The bodies behind `MethodBase.Invoke` and `FieldInfo`'s `GetValue` and `SetValue`. Each checks and unboxes what it
//! is given, by generic helpers of `System.Reflection.Arguments`, and then does what compiled C# would.

use claret_il::{Body, BodyBuilder, FieldRef, Metadata, MethodRef, Op, RefKind, Type, core};
use claret_jit::LoadError;

use crate::Vm;

const TARGET: u32 = 1;
const ARGUMENTS: u32 = 2;
const NAMESPACE: &str = "System.Reflection";
const CLASS: &str = "Arguments";

impl Vm {
    /// ```text
    /// var receiver = (T)Receiver<T>(target); Count(arguments, 1); var a = Take<A>(arguments[0]);
    /// try { result = receiver.Method(ref a); } catch (Exception e) { Wrap(e); }
    /// arguments[0] = a; return result;
    /// ```
    pub(super) fn invocation_body(&self, method: &MethodRef) -> Result<Body, LoadError> {
        let (definition, params, owner) = (self.method_def(method.id), self.params_of(method), self.owner_of(method));
        let mut il = BodyBuilder::new();
        let has_receiver = !definition.is_static() && !definition.is_constructor();
        let receiver = has_receiver.then(|| self.load_receiver(&mut il, &owner, "Receiver")).transpose()?;
        il.emit(Op::LdArg(ARGUMENTS)).emit(Op::LdcI4(params.len() as i32));
        il.emit(Op::Call(self.core_method(NAMESPACE, CLASS, "Count")?));
        let locals: Vec<_> = params.iter().map(|param| il.local(param.ty.clone())).collect();
        for (index, (param, &local)) in params.iter().zip(&locals).enumerate() {
            self.load_argument(&mut il, index, &param.ty)?;
            il.emit(Op::StLoc(local));
        }

        let result = il.local(Type::OBJECT);
        il.begin_try();
        if let Some(receiver) = receiver {
            il.emit(Op::LdLoc(receiver));
        }
        for (param, &local) in params.iter().zip(&locals) {
            il.emit(if param.ref_kind == RefKind::Value { Op::LdLoc(local) } else { Op::LdLocA(local) });
        }
        self.call_and_box(&mut il, method, owner);
        il.emit(Op::StLoc(result));
        il.begin_catch(Type::plain(core::EXCEPTION));
        il.emit(Op::Call(self.core_method(NAMESPACE, CLASS, "Wrap")?));
        il.end_try();

        for (index, (param, &local)) in params.iter().zip(&locals).enumerate() {
            if param.ref_kind != RefKind::Value {
                il.emit(Op::LdArg(ARGUMENTS)).emit(Op::LdcI4(index as i32)).emit(Op::LdLoc(local));
                il.emit(Op::Box(param.ty.clone())).emit(Op::StElem(Type::OBJECT, 1));
            }
        }
        il.emit(Op::LdLoc(result)).emit(Op::Ret);
        Ok(il.finish())
    }

    fn call_and_box(&self, il: &mut BodyBuilder, method: &MethodRef, owner: Type) {
        let definition = self.method_def(method.id);
        if definition.is_constructor() {
            il.emit(Op::NewObj(method.clone())).emit(Op::Box(owner));
            return;
        }
        let dispatches = !definition.is_static() && self.is_reference_type(&owner);
        il.emit(if dispatches { Op::CallVirt(method.clone()) } else { Op::Call(method.clone()) });
        let returns = method.instantiate(&definition.returns);
        if definition.return_ref != RefKind::Value {
            il.emit(Op::LdObj(returns.clone()));
        }
        il.emit(if returns == Type::VOID { Op::LdNull } else { Op::Box(returns) });
    }

    /// `return ((T)target).field;` or `((T)target).field = Take<F>(arguments[0]); return null;`
    pub(super) fn field_body(&self, field: &FieldRef, sets: bool) -> Result<Body, LoadError> {
        let definition = self.field_def(field.id);
        let ty = definition.ty.substitute(&field.type_args, &[]);
        let mut il = BodyBuilder::new();
        if !definition.is_static() {
            let receiver =
                self.load_receiver(&mut il, &Type::Named(definition.owner, field.type_args.clone()), "Holder")?;
            il.emit(Op::LdLoc(receiver));
        }
        if sets {
            self.load_argument(&mut il, 0, &ty)?;
            il.emit(if definition.is_static() { Op::StSFld } else { Op::StFld }(field.clone())).emit(Op::LdNull);
        } else {
            il.emit(if definition.is_static() { Op::LdSFld } else { Op::LdFld }(field.clone())).emit(Op::Box(ty));
        }
        il.emit(Op::Ret);
        Ok(il.finish())
    }

    /// Returns a local that holds the target, or for a struct a pointer into its box.
    fn load_receiver(&self, il: &mut BodyBuilder, owner: &Type, check: &str) -> Result<u32, LoadError> {
        il.emit(Op::LdArg(TARGET)).emit(Op::Call(self.helper(NAMESPACE, CLASS, check, owner)?));
        let is_class = self.is_reference_type(owner);
        if is_class {
            il.emit(Op::CastClass(owner.clone()));
        } else if owner.is(core::NULLABLE) {
            let copy = il.local(owner.clone());
            il.emit(Op::UnboxAny(owner.clone())).emit(Op::StLoc(copy)).emit(Op::LdLocA(copy));
        } else {
            il.emit(Op::Unbox(owner.clone()));
        }
        let receiver = il.local(if is_class { owner.clone() } else { owner.clone().by_ref() });
        il.emit(Op::StLoc(receiver));
        Ok(receiver)
    }

    fn load_argument(&self, il: &mut BodyBuilder, index: usize, ty: &Type) -> Result<(), LoadError> {
        il.emit(Op::LdArg(ARGUMENTS)).emit(Op::LdcI4(index as i32)).emit(Op::LdElem(Type::OBJECT, 1));
        il.emit(Op::Call(self.helper(NAMESPACE, CLASS, "Take", ty)?));
        Ok(())
    }
}
