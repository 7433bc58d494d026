//! Whether type arguments satisfy the constraints of their parameters.

use claret_il::*;

use super::{Scope, is_error};

/// A broken constraint, ready to be reported.
#[derive(Clone, Debug)]
pub struct ConstraintViolation {
    pub code: u16,
    pub message: String,
}

impl Scope<'_> {
    /// Checks the arguments of a named type, but not the types inside them.
    pub fn check_type_constraints(&self, ty: &Type) -> Result<(), ConstraintViolation> {
        let Type::Named(id, args) = ty else { return Ok(()) };
        self.check_constraints(&self.type_def(*id).generics, args, |bound| bound.substitute(args, &[]))
    }

    /// Checks each argument against its parameter, whose bounds `instantiate` brings into this scope.
    pub fn check_constraints(
        &self,
        params: &[GenericParam],
        args: &[Type],
        instantiate: impl Fn(&Type) -> Type,
    ) -> Result<(), ConstraintViolation> {
        for (param, arg) in params.iter().zip(args).filter(|(_, arg)| !is_error(arg)) {
            let broken =
                self.broken_special_constraint(param.constraints, arg).map(|(code, need)| (code, need.to_owned()));
            let broken =
                broken.or_else(|| param.bounds.iter().find_map(|bound| self.broken_bound(&instantiate(bound), arg)));
            if let Some((code, reason)) = broken {
                let message =
                    format!("'{}' cannot be the type argument for '{}': {reason}", self.display(arg), param.name);
                return Err(ConstraintViolation { code, message });
            }
        }
        Ok(())
    }

    fn broken_special_constraint(&self, constraints: Constraints, arg: &Type) -> Option<(u16, &'static str)> {
        let needs = |constraint| constraints.contains(constraint);
        Some(if arg.is(core::VOID) {
            (306, "it has no values")
        } else if self.is_static_class(arg) {
            (718, "it is a static class")
        } else if self.is_ref_struct(arg) && !needs(Constraints::ALLOWS_REF_STRUCT) {
            (9244, "it may be a ref struct, and the parameter lacks 'allows ref struct'")
        } else if needs(Constraints::CLASS) && !self.is_reference_type(arg) {
            (452, "it must be a reference type")
        } else if needs(Constraints::UNMANAGED) && !(self.is_non_nullable_value_type(arg) && self.is_unmanaged(arg)) {
            (8377, "it must be a non-nullable value type that holds no references")
        } else if needs(Constraints::STRUCT) && !self.is_non_nullable_value_type(arg) {
            (453, "it must be a non-nullable value type")
        } else if needs(Constraints::NEW) && !self.has_default_constructor(arg) {
            (310, "it must not be abstract, and must have a public constructor without parameters")
        } else if needs(Constraints::NEW) && self.needs_initializer(arg) {
            (9040, "'new()' would leave its required members unset")
        } else {
            return None;
        })
    }

    fn broken_bound(&self, bound: &Type, arg: &Type) -> Option<(u16, String)> {
        if is_error(bound) {
            return None;
        }
        if self.is_subtype(arg, bound) {
            let is_unusable =
                self.is_interface(arg) && self.is_interface(bound) && self.has_static_abstract_members(bound);
            return is_unusable
                .then(|| (8920, "it is an interface whose static abstract members have no implementation".to_owned()));
        }
        let code = match arg {
            _ if self.is_reference_type(arg) => 311,
            Type::Named(core::NULLABLE, _) if self.is_interface(bound) => 313,
            Type::Named(core::NULLABLE, _) => 312,
            Type::TypeParam(_) | Type::MethodParam(_) => 314,
            _ => 315,
        };
        let relation = if self.is_interface(bound) { "implement" } else { "derive from" };
        Some((code, format!("it does not {relation} '{}'", self.display(bound))))
    }

    fn has_static_abstract_members(&self, interface: &Type) -> bool {
        let interfaces = self.own_interfaces(interface).chain([interface.clone()]).filter_map(|ty| ty.id());
        let mut members = interfaces.flat_map(|id| &self.type_def(id).members);
        members.any(|(_, member)| self.member_flags(*member).contains(MemberFlags::STATIC | MemberFlags::ABSTRACT))
    }

    /// Whether the type satisfies `new()`.
    pub fn has_default_constructor(&self, ty: &Type) -> bool {
        self.is_value_type(ty)
            || self.type_param(ty).is_some_and(|param| param.constraints.contains(Constraints::NEW))
            || !self.type_flags(ty).contains(TypeFlags::ABSTRACT)
                && self
                    .default_constructor(ty)
                    .is_some_and(|constructor| self.method_def(constructor).access == Access::Public)
    }

    fn default_constructor(&self, ty: &Type) -> Option<MethodId> {
        self.constructors(ty).iter().map(|constructor| constructor.id).find(|id| self.method_def(*id).params.is_empty())
    }

    fn needs_initializer(&self, ty: &Type) -> bool {
        self.class_chain(ty).any(|class| self.type_flags(&class).contains(TypeFlags::HAS_REQUIRED_MEMBERS))
            && !self.default_constructor(ty).is_some_and(|constructor| self.sets_required_members(constructor))
    }
}
