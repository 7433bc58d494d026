//! Decides whether a member can be used through boxed values, and finds the stub that does so.
//!
//! Each stub takes an ignored object, a receiver and an `object[]` of arguments, and returns an object.

use claret_il::{FieldRef, Implementation, MemberId, Metadata, MethodRef, Type, TypeFlags};

use crate::stubs::{Annotated, StubKey};
use crate::{Failure, Outcome, Vm};

impl Vm {
    /// The method's type arguments must meet its constraints.
    pub fn method_invoker(&self, method: &MethodRef) -> Outcome<MethodRef> {
        self.check_callable(method)?;
        let definition = self.method_def(method.id);
        let receiver = (!definition.is_static()).then(|| self.owner_of(method));
        let signature = definition.params.iter().map(|param| &param.ty).chain([&definition.returns]);
        self.check_boxable(signature.map(|ty| method.instantiate(ty)).chain(receiver))?;
        Ok(self.stub(StubKey::Invoke(method.clone()))?)
    }

    pub fn field_invoker(&self, field: &FieldRef, sets: bool) -> Outcome<MethodRef> {
        let definition = self.field_def(field.id);
        let owner = Type::Named(definition.owner, field.type_args.clone());
        self.check_usable(MemberId::Field(field.id), &definition.name, &owner, &[], 0)?;
        self.check_boxable((!definition.is_static()).then_some(owner))?;
        if sets && !self.is_settable(field.id) {
            let message = format!("Cannot set the constant or read-only field '{}'.", definition.name);
            return Err(Failure::fault("FieldAccess", message));
        }
        let key = match definition.constant {
            _ if sets => StubKey::SetField(field.clone()),
            None => StubKey::GetField(field.clone()),
            Some(_) => {
                let place = Annotated { member: MemberId::Field(field.id), parameter: None };
                StubKey::Constant(place, definition.ty.substitute(&field.type_args, &[]))
            }
        };
        Ok(self.stub(key)?)
    }

    pub(crate) fn check_callable(&self, method: &MethodRef) -> Outcome<()> {
        let (definition, owner) = (self.method_def(method.id), self.owner_of(method));
        let arity = definition.generics.len();
        self.check_usable(MemberId::Method(method.id), &definition.name, &owner, &method.method_args, arity)?;
        let is_abstract = match definition.is_constructor() {
            true => self.type_def(definition.owner).flags.contains(TypeFlags::ABSTRACT),
            false => definition.is_static() && definition.implementation == Implementation::Abstract,
        };
        // A type's initialiser may run only once, since compiled code relies on what it stored.
        if is_abstract || self.type_def(definition.owner).static_constructor == Some(method.id) {
            return Err(Failure::fault("MemberAccess", format!("Cannot call '{}'.", self.names().method(method))));
        }
        Ok(())
    }

    /// Refuses a member that is out of reach, or that is not fully instantiated.
    fn check_usable(
        &self,
        member: MemberId,
        name: &str,
        owner: &Type,
        arguments: &[Type],
        arity: usize,
    ) -> Outcome<()> {
        if !self.is_reachable(member) {
            let message = format!("Scripts cannot use '{name}' of '{}'.", self.names().display(owner));
            return Err(Failure::fault("MemberAccess", message));
        }
        let is_whole = |ty: &Type| Ok::<_, Failure>(!ty.is_open() && self.load_type(ty)?.has_layout);
        if !arguments
            .iter()
            .chain([owner])
            .try_fold(arguments.len() == arity, |all, ty| is_whole(ty).map(|it| all && it))?
        {
            let message = "A member cannot be used while it, or its type, has generic parameters without arguments.";
            return Err(Failure::fault("InvalidOperation", message));
        }
        Ok(())
    }

    fn check_boxable(&self, types: impl IntoIterator<Item = Type>) -> Outcome<()> {
        if types.into_iter().any(|ty| self.is_ref_struct(&ty)) {
            return Err(Failure::fault("NotSupported", "Cannot create boxed ByRef-like values."));
        }
        Ok(())
    }
}
