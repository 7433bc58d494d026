//! The further rules for a body that no compiler has checked.
//!
//! A reference can outlive its target only by being returned, or by being stored through a pointer to a ref struct.
//! Such a body never does the second, and gives no callee a pointer through which it could. It may do the first only if
//! it has no reference that must stay behind: none to a variable of its own, and none from a `scoped` parameter.

use super::{Checked, Trust, Verifier, require};
use crate::*;

// Verifying and compiling cannot be interrupted, so their work is bounded beforehand.
const MAX_INSTRUCTIONS: usize = 200_000;
const MAX_LOCALS: usize = 65_535;
const MAX_CLAUSES: usize = 2_000;
const MAX_NESTING: usize = 100;
const MAX_WORK: usize = 4_000_000;

/// Says which members a body that is not trusted may use.
pub trait AccessRule {
    fn is_reachable(&self, member: MemberId) -> bool;

    /// Whether a field that is reachable may also be written.
    fn is_settable(&self, field: FieldId) -> bool;

    /// Whether a virtual method may be called without dispatch, which could break the invariants of a subclass.
    fn may_skip_overrides(&self, method: MethodId) -> bool;
}

pub(super) fn check_size(body: &Body, trust: Trust) -> Checked {
    let size: usize = body.code.iter().map(|op| op.targets().len().max(1)).sum();
    let fits = size <= MAX_INSTRUCTIONS && body.locals.len() <= MAX_LOCALS && body.clauses.len() <= MAX_CLAUSES;
    require(fits || matches!(trust, Trust::Compiler), "the method is too large")
}

impl Verifier<'_> {
    pub(super) fn spend(&mut self, work: usize) -> Checked {
        self.work += work;
        require(self.work <= MAX_WORK || matches!(self.trust, Trust::Compiler), "the method is too complex to verify")
    }

    pub(super) fn check_untrusted_frame(&self) -> Checked {
        if matches!(self.trust, Trust::Compiler) {
            return Ok(());
        }
        require(self.regions.nest_simply(MAX_NESTING), "exception blocks nest too deeply, or inside a filter")?;
        let params = &self.definition.params;
        params.iter().try_for_each(|param| self.check_type(&param.ty))?;
        if self.definition.returns != Type::VOID || self.definition.return_ref != RefKind::Value {
            self.check_type(&self.definition.returns)?;
        }
        let is_scoped = |param: &Param| {
            param.ref_kind == RefKind::Out || param.flags.intersects(ParamFlags::SCOPED | ParamFlags::PARAMS)
        };
        let has_scoped = !self.definition.is_static() || params.iter().any(is_scoped);
        require(!(has_scoped && self.returns_reference(self.definition, None)), "a scoped reference could be returned")
    }

    pub(super) fn check_untrusted(&self, op: &Op, access: &dyn AccessRule) -> Checked {
        let reach = |member| require(access.is_reachable(member), "scripts cannot reach the member");
        match op {
            Op::LdLocA(_) | Op::LdArgA(_) => require(
                !self.returns_reference(self.definition, None),
                "a method that returns a reference or a ref struct takes the address of its own variable",
            ),
            Op::StObj(ty) | Op::Box(ty) | Op::UnboxAny(ty) => self.check_boxable(ty),
            Op::StackAlloc(_) | Op::LdData(_) | Op::InitArray(_) => Err("only a compiler may use this".into()),
            Op::LdFld(field) | Op::LdFldA(field) | Op::LdSFld(field) | Op::LdSFldA(field) | Op::LdField(field) => {
                reach(MemberId::Field(field.id))
            }
            Op::StFld(field) | Op::StSFld(field) => {
                let definition = self.metadata.field_def(field.id);
                let stored = definition.ref_kind.apply(definition.ty.substitute(&field.type_args, &[]));
                reach(MemberId::Field(field.id))?;
                require(!self.types.is_ref_like(&stored), "a reference or a ref struct is stored in a field")?;
                require(access.is_settable(field.id), "a read-only field is set")
            }
            Op::NewObj(method) | Op::LdMethod(method) => {
                reach(MemberId::Method(method.id)).and_then(|()| self.check_callee(method, None))
            }
            Op::Call(method) => self.check_call(method, true, access),
            Op::CallVirt(method) => self.check_call(method, false, access),
            // The JIT boxes a receiver that does not implement the method itself.
            Op::CallConstrained(call) => {
                self.check_boxable(&call.0).and_then(|()| self.check_call(&call.1, false, access))
            }
            Op::NewDelegate(creation) => {
                let returns =
                    self.returns_reference(self.metadata.method_def(creation.method.id), Some(&creation.method));
                require(!returns, "the delegate could return a scoped reference")?;
                self.check_call(&creation.method, creation.binding == DelegateBinding::Direct, access)
            }
            _ => Ok(()),
        }
    }

    fn returns_reference(&self, definition: &MethodDef, instance: Option<&MethodRef>) -> bool {
        let returns = instance.map_or_else(|| definition.returns.clone(), |it| it.instantiate(&definition.returns));
        self.types.is_ref_like(&definition.return_ref.apply(returns))
    }

    fn check_call(&self, method: &MethodRef, is_exact: bool, access: &dyn AccessRule) -> Checked {
        let definition = self.metadata.method_def(method.id);
        require(access.is_reachable(MemberId::Method(method.id)), "scripts cannot reach the member")?;
        require(!matches!(&*definition.name, ".ctor" | ".cctor"), "a constructor is run again")?;
        let is_overridable = definition.flags & (MemberFlags::VIRTUAL | MemberFlags::SEALED) == MemberFlags::VIRTUAL
            && !self.metadata.type_def(definition.owner).flags.contains(TypeFlags::SEALED);
        let skips_overrides = is_exact && is_overridable && !access.may_skip_overrides(method.id);
        require(!skips_overrides, "a virtual method is called directly")?;
        let owner = Type::Named(definition.owner, method.type_args.clone());
        self.check_callee(method, (!definition.is_static()).then_some(&owner))
    }

    fn check_callee(&self, method: &MethodRef, receiver: Option<&Type>) -> Checked {
        let definition = self.metadata.method_def(method.id);
        let is_readonly = definition.flags.contains(MemberFlags::READONLY)
            || self.metadata.type_def(definition.owner).flags.contains(TypeFlags::READONLY);
        let can_be_kept = |param: &Param| {
            self.types.is_ref_like(&method.instantiate(&param.ty))
                && (param.ref_kind != RefKind::Value || !param.flags.contains(ParamFlags::SCOPED))
                || param.flags.contains(ParamFlags::UNSCOPED_REF)
        };
        let takes_reference =
            definition.flags.contains(MemberFlags::UNSCOPED_REF) || definition.params.iter().any(can_be_kept);
        let mut writable =
            definition.params.iter().filter(|param| matches!(param.ref_kind, RefKind::Ref | RefKind::Out));
        let can_store = writable.any(|param| self.types.is_ref_like(&method.instantiate(&param.ty)))
            || !is_readonly && takes_reference && receiver.is_some_and(|ty| self.types.is_ref_like(ty));
        require(!can_store, "the callee could keep a reference in a ref struct")
    }
}
