//! Checks calls, constructions and delegates against the signatures that they name.

use super::{Checked, Verifier, require};
use crate::*;

impl Verifier<'_> {
    pub(super) fn call(&mut self, method: &MethodRef, dispatches: bool) -> Checked {
        let definition = self.pop_arguments(method)?;
        let owner = owner_of(definition, method);
        if dispatches {
            require(!definition.is_static() && !self.types.is_struct(&owner), "`callvirt` needs an object")?;
        } else {
            require(definition.implementation != Implementation::Abstract, "an abstract method is called directly")?;
        }
        if !definition.is_static() {
            if self.types.is_struct(&owner) {
                self.pop_struct_receiver(&owner, definition)
            } else {
                self.pop_as(&owner)
            }?;
        }
        self.push_result(definition, method);
        Ok(())
    }

    pub(super) fn call_constrained(&mut self, ty: &Type, method: &MethodRef) -> Checked {
        self.check_type(ty)?;
        let definition = self.pop_arguments(method)?;
        require(self.types.is_subtype(ty, &owner_of(definition, method)), "the type does not have the method")?;
        if !definition.is_static() {
            self.pop_writable(ty)?;
        }
        self.push_result(definition, method);
        Ok(())
    }

    pub(super) fn new_object(&mut self, constructor: &MethodRef) -> Checked {
        let definition = self.pop_arguments(constructor)?;
        require(definition.is_constructor(), "`newobj` needs a constructor")?;
        let flags = self.metadata.type_def(definition.owner).flags;
        require(!flags.intersects(TypeFlags::ABSTRACT | TypeFlags::STATIC), "an abstract class has no instances")?;
        self.push(&owner_of(definition, constructor));
        Ok(())
    }

    pub(super) fn new_delegate(&mut self, creation: &DelegateCreation) -> Checked {
        let DelegateCreation { delegate, method, binding } = creation;
        self.check_boxable(delegate)?;
        let definition = self.check_method(method)?;
        let owner = owner_of(definition, method);
        let is_static = definition.is_static();
        let (target, params) = match (binding, definition.params.split_first()) {
            (DelegateBinding::Direct, _) if definition.implementation != Implementation::Abstract => {
                (if is_static { Type::OBJECT } else { owner }, &definition.params[..])
            }
            (DelegateBinding::Virtual, _) if !is_static => (owner, &definition.params[..]),
            (DelegateBinding::FirstArgument, Some((first, rest))) if is_static && first.ref_kind == RefKind::Value => {
                let first = method.instantiate(&first.ty);
                require(self.types.is_reference(&first), "a delegate's first argument must be an object")?;
                (first, rest)
            }
            (DelegateBinding::Constrained(ty), _) if is_static => {
                self.check_type(ty)?;
                require(self.types.is_subtype(ty, &owner), "the type does not have the method")?;
                (Type::OBJECT, &definition.params[..])
            }
            _ => return Err("the method cannot be bound in this way".into()),
        };
        let is_target = |ty: &Type| self.types.is_subtype(ty, &target);
        let fits = matches!(self.stack.last(), Some(super::Value::Object(types)) if types.iter().all(is_target));
        require(fits, "the delegate's target does not have the method")?;
        require(self.fits_delegate(delegate, method, params), "the method does not fit the delegate")?;
        self.pop()?;
        self.push(delegate);
        Ok(())
    }

    fn fits_delegate(&self, delegate: &Type, method: &MethodRef, params: &[Param]) -> bool {
        let definition = self.types.definition(delegate).filter(|definition| definition.kind == TypeKind::Delegate);
        let Some(MemberId::Method(invoke)) = definition.and_then(|found| found.members_named("Invoke").next()) else {
            return false;
        };
        let (invoke, target) = (self.metadata.method_def(invoke), self.metadata.method_def(method.id));
        let of_delegate = |ty: &Type, kind: RefKind| (kind.apply(ty.substitute(delegate.args(), &[])), kind);
        let of_method = |ty: &Type, kind: RefKind| (kind.apply(method.instantiate(ty)), kind);
        let flows = |(from, from_kind): (Type, RefKind), (to, to_kind): (Type, RefKind)| {
            self.types.is_assignable(&from, &to) && (!is_readonly(from_kind) || is_readonly(to_kind))
        };
        let mut pairs = invoke.params.iter().zip(params);
        invoke.params.len() == params.len()
            && pairs.all(|(given, taken)| {
                flows(of_delegate(&given.ty, given.ref_kind), of_method(&taken.ty, taken.ref_kind))
            })
            && (invoke.returns == Type::VOID) == (target.returns == Type::VOID)
            && flows(of_method(&target.returns, target.return_ref), of_delegate(&invoke.returns, invoke.return_ref))
    }

    fn pop_struct_receiver(&mut self, owner: &Type, method: &MethodDef) -> Checked {
        let leaves_alone = method.flags.contains(MemberFlags::READONLY)
            || self.metadata.type_def(method.owner).flags.contains(TypeFlags::READONLY);
        let mutates = !leaves_alone || method.is_constructor() || method.flags.contains(MemberFlags::INIT_ONLY);
        self.pop_passed(owner, if mutates { RefKind::Ref } else { RefKind::In })
    }

    fn push_result(&mut self, definition: &MethodDef, method: &MethodRef) {
        if definition.returns != Type::VOID {
            self.push_passed(&method.instantiate(&definition.returns), definition.return_ref);
        }
    }

    pub(super) fn push_passed(&mut self, ty: &Type, passed: RefKind) {
        if passed == RefKind::Value { self.push(ty) } else { self.push_pointer(ty, is_readonly(passed)) }
    }

    pub(super) fn pop_passed(&mut self, ty: &Type, passed: RefKind) -> Checked {
        match passed {
            RefKind::Value => self.pop_as(ty),
            RefKind::Ref | RefKind::Out => self.pop_writable(ty),
            RefKind::In | RefKind::RefReadonly => self.pop_pointer(ty).map(drop),
        }
    }
}

impl<'a> Verifier<'a> {
    fn pop_arguments(&mut self, method: &MethodRef) -> Checked<&'a MethodDef> {
        let definition = self.check_method(method)?;
        for parameter in definition.params.iter().rev() {
            self.pop_passed(&method.instantiate(&parameter.ty), parameter.ref_kind)?;
        }
        Ok(definition)
    }
}

fn owner_of(definition: &MethodDef, method: &MethodRef) -> Type {
    Type::Named(definition.owner, method.type_args.clone())
}

fn is_readonly(kind: RefKind) -> bool {
    matches!(kind, RefKind::In | RefKind::RefReadonly)
}
