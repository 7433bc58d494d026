//! Checks the type arguments that reflection is given, as the compiler checks those in source.

use claret_il::{Access, Constraints, GenericParam, MemberId, Metadata, MethodDef, Type, TypeFlags, core};

use crate::{Failure, Outcome, TypeHandle, Vm};

impl Vm {
    /// `type_args` and `method_args` are what the parameters' bounds are instantiated with.
    pub(crate) fn check_constraints(
        &self,
        params: &[GenericParam],
        arguments: &[TypeHandle],
        type_args: &[Type],
        method_args: &[Type],
    ) -> Outcome<()> {
        if params.len() != arguments.len() {
            let message = "The number of generic arguments provided doesn't equal the arity of the generic definition.";
            return Err(Failure::fault("Argument", message));
        }
        for (position, (param, argument)) in params.iter().zip(arguments).enumerate() {
            let mut bounds = param.bounds.iter().map(|bound| bound.substitute(type_args, method_args));
            // What mentions a parameter can be looked at, but never run.
            let mut is_met = || {
                self.meets(*argument, param.constraints)
                    && bounds.all(|bound| self.is_assignable(argument.ty(), &bound))
            };
            if argument.scope.is_none() && !is_met() {
                let name = self.names().display(argument.ty());
                let message = format!(
                    "GenericArguments[{position}], '{name}', violates the constraint of type '{}'.",
                    param.name
                );
                return Err(Failure::fault("Argument", message));
            }
        }
        Ok(())
    }

    fn meets(&self, argument: TypeHandle, constraints: Constraints) -> bool {
        let ty = argument.ty();
        let is_struct = argument.is_value_type() && !ty.is(core::NULLABLE);
        let holds = |constraint, test: bool| test || !constraints.intersects(constraint);
        argument.has_layout
            && !ty.is(core::VOID)
            && (!self.is_ref_struct(ty) || constraints.contains(Constraints::ALLOWS_REF_STRUCT))
            && holds(Constraints::CLASS, !argument.is_value_type())
            && holds(Constraints::STRUCT | Constraints::UNMANAGED, is_struct)
            && holds(Constraints::UNMANAGED, !argument.holds_references() && !self.is_ref_struct(ty))
            && holds(Constraints::NEW, argument.is_value_type() || self.has_default_constructor(ty))
    }

    pub fn is_ref_struct(&self, ty: &Type) -> bool {
        ty.id().is_some_and(|id| self.type_def(id).flags.contains(TypeFlags::REF_STRUCT))
    }

    fn has_default_constructor(&self, ty: &Type) -> bool {
        let is_default = |method: &MethodDef| method.params.is_empty() && method.access == Access::Public;
        let is_default = |member| matches!(member, MemberId::Method(id) if is_default(self.method_def(id)));
        let definition = ty.id().map(|id| self.type_def(id)).filter(|ty| !ty.flags.contains(TypeFlags::ABSTRACT));
        definition.is_some_and(|definition| definition.members_named(".ctor").any(is_default))
    }
}
