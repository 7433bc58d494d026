//! The further rules for a body that no compiler has checked.
//!
//! A reference can outlive its target only by being returned, or by being stored through a pointer to a ref struct.
//! Such a body does neither, and gives no callee a pointer through which it could.

use super::{Checked, Verifier, require};
use crate::*;

impl Verifier<'_> {
    pub(super) fn check_untrusted(&self, op: &Op) -> Checked {
        match op {
            Op::Ret => {
                let result = self.definition.return_ref.apply(self.definition.returns.clone());
                require(!self.types.is_ref_like(&result), "a reference or a ref struct is returned")
            }
            Op::StObj(ty) | Op::Box(ty) | Op::UnboxAny(ty) => self.check_boxable(ty),
            Op::StackAlloc(_) | Op::LdData(_) | Op::InitArray(_) => Err("only a compiler may use this".into()),
            Op::LdFld(field) | Op::LdFldA(field) | Op::LdSFld(field) | Op::LdSFldA(field) | Op::LdField(field) => {
                let definition = self.metadata.field_def(field.id);
                self.check_access(definition.owner, definition.access)
            }
            Op::StFld(field) | Op::StSFld(field) => {
                let definition = self.metadata.field_def(field.id);
                let stored = definition.ref_kind.apply(definition.ty.substitute(&field.type_args, &[]));
                require(!self.types.is_ref_like(&stored), "a reference or a ref struct is stored in a field")?;
                require(!definition.flags.contains(MemberFlags::READONLY), "a read-only field is set")?;
                self.check_access(definition.owner, definition.access)
            }
            Op::NewObj(method) | Op::LdMethod(method) => self.check_callee(method, None),
            Op::Call(method) => self.check_exact_target(method).and_then(|()| self.check_call(method, None)),
            Op::CallVirt(method) => self.check_call(method, None),
            Op::CallConstrained(call) => self.check_call(&call.1, Some(&call.0)),
            Op::NewDelegate(creation) if creation.binding == DelegateBinding::Direct => {
                self.check_exact_target(&creation.method).and_then(|()| self.check_call(&creation.method, None))
            }
            Op::NewDelegate(creation) => self.check_call(&creation.method, None),
            _ => Ok(()),
        }
    }

    /// Going around an override could break the invariants of its class.
    fn check_exact_target(&self, method: &MethodRef) -> Checked {
        let definition = self.metadata.method_def(method.id);
        let is_sealed = self.metadata.type_def(definition.owner).flags.contains(TypeFlags::SEALED);
        require(is_sealed || !definition.flags.contains(MemberFlags::VIRTUAL), "a virtual method is called directly")
    }

    fn check_call(&self, method: &MethodRef, constrained: Option<&Type>) -> Checked {
        let definition = self.metadata.method_def(method.id);
        require(!matches!(&*definition.name, ".ctor" | ".cctor"), "a constructor is run again")?;
        let owner = Type::Named(definition.owner, method.type_args.clone());
        self.check_callee(method, (!definition.is_static()).then(|| constrained.unwrap_or(&owner)))
    }

    fn check_callee(&self, method: &MethodRef, receiver: Option<&Type>) -> Checked {
        let definition = self.metadata.method_def(method.id);
        self.check_access(definition.owner, definition.access)?;
        let is_readonly = definition.flags.contains(MemberFlags::READONLY)
            || self.metadata.type_def(definition.owner).flags.contains(TypeFlags::READONLY);
        let takes_reference = definition.flags.contains(MemberFlags::UNSCOPED_REF)
            || definition
                .params
                .iter()
                .any(|param| self.types.is_ref_like(&param.ref_kind.apply(method.instantiate(&param.ty))));
        let mut writable =
            definition.params.iter().filter(|param| matches!(param.ref_kind, RefKind::Ref | RefKind::Out));
        let can_store = writable.any(|param| self.types.is_ref_like(&method.instantiate(&param.ty)))
            || !is_readonly && takes_reference && receiver.is_some_and(|ty| self.types.is_ref_like(ty));
        require(!can_store, "the callee could keep a reference in a ref struct")
    }

    fn check_access(&self, owner: TypeId, access: Access) -> Checked {
        let mut types = std::iter::successors(Some(owner), |&id| self.metadata.type_def(id).enclosing);
        let is_public = access == Access::Public && types.all(|id| self.metadata.type_def(id).access == Access::Public);
        require(is_public || owner.module == self.definition.owner.module, "the member is not public")
    }
}
