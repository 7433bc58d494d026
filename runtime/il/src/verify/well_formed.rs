//! Checks the types and members that instructions name: their arguments are complete and meet their constraints.

use super::{Checked, Verifier, require};
use crate::{Constraints, FieldDef, FieldRef, GenericParam, MethodDef, MethodRef, Type, core};

impl<'a> Verifier<'a> {
    /// The type of a local, which may be a pointer.
    pub(super) fn check_variable_type(&self, ty: &Type) -> Checked {
        self.check_type(if let Type::ByRef(target) = ty { target } else { ty })
    }

    /// The type of a value that can live on the heap.
    pub(super) fn check_boxable(&self, ty: &Type) -> Checked {
        self.check_type(ty)?;
        require(!self.types.is_ref_like(ty), "a ref struct cannot be on the heap")
    }

    pub(super) fn check_type(&self, ty: &Type) -> Checked {
        match ty {
            Type::Named(core::VOID, _) => Err("`void` has no values".into()),
            Type::Named(id, args) => self.check_arguments(&self.metadata.type_def(*id).generics, args, args, &[]),
            Type::Array(element, rank) => {
                require((1..=32).contains(rank), "an array's rank is from 1 to 32")?;
                self.check_boxable(element)
            }
            Type::ByRef(_) => Err("a pointer is not allowed here".into()),
            _ => require(self.types.parameter(ty).is_some(), "there is no such type parameter"),
        }
    }

    pub(super) fn check_method(&self, method: &MethodRef) -> Checked<&'a MethodDef> {
        let MethodRef { id, type_args, method_args } = method;
        let definition = self.metadata.method_def(*id);
        self.check_type(&Type::Named(definition.owner, type_args.clone()))?;
        self.check_arguments(&definition.generics, method_args, type_args, method_args)?;
        Ok(definition)
    }

    pub(super) fn check_field(&self, field: &FieldRef, is_static: bool) -> Checked<&'a FieldDef> {
        let definition = self.metadata.field_def(field.id);
        self.check_type(&Type::Named(definition.owner, field.type_args.clone()))?;
        require(definition.constant.is_none(), "a constant has no storage")?;
        require(definition.is_static() == is_static, "a static field is used as an instance field, or the reverse")?;
        Ok(definition)
    }

    fn check_arguments(&self, params: &[GenericParam], args: &[Type], of_type: &[Type], of_method: &[Type]) -> Checked {
        require(params.len() == args.len(), "the number of type arguments is wrong")?;
        args.iter().try_for_each(|argument| self.check_type(argument))?;
        for (parameter, argument) in params.iter().zip(args) {
            let mut bounds = parameter.bounds.iter().map(|bound| bound.substitute(of_type, of_method));
            if !self.meets(argument, parameter.constraints)
                || !bounds.all(|bound| self.types.is_subtype(argument, &bound))
            {
                return Err(format!(
                    "{} does not meet the constraints of {}",
                    self.printer.ty(argument),
                    parameter.name
                ));
            }
        }
        Ok(())
    }

    fn meets(&self, argument: &Type, constraints: Constraints) -> bool {
        let of_struct = Constraints::STRUCT | Constraints::UNMANAGED;

        (!constraints.contains(Constraints::CLASS) || self.types.is_reference(argument))
            && (!constraints.intersects(of_struct) || self.is_plain_struct(argument))
            && (!constraints.contains(Constraints::UNMANAGED) || self.is_unmanaged(argument))
            && (constraints.contains(Constraints::ALLOWS_REF_STRUCT) || !self.types.is_ref_like(argument))
    }

    /// An override's type parameter can have a struct for its bound, where its base class was given one.
    fn is_plain_struct(&self, ty: &Type) -> bool {
        let is_one = |ty: &Type| {
            self.types.is_struct(ty) && !ty.is(core::NULLABLE)
                || self.types.has_constraint(ty, Constraints::STRUCT | Constraints::UNMANAGED)
        };
        is_one(ty) || self.types.parameter(ty).is_some_and(|parameter| parameter.bounds.iter().any(is_one))
    }

    fn is_unmanaged(&self, ty: &Type) -> bool {
        let Some(definition) = self.types.definition(ty) else {
            return self.types.has_constraint(ty, Constraints::UNMANAGED);
        };
        let fields = definition.members.iter().filter_map(|(_, member)| match member {
            crate::MemberId::Field(id) => Some(self.metadata.field_def(*id)),
            _ => None,
        });
        let mut stored = fields.filter(|field| !field.is_static());
        definition.is_value_type()
            && stored.all(|field| self.is_unmanaged(&field.ref_kind.apply(field.ty.substitute(ty.args(), &[]))))
    }
}
