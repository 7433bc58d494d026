//! The delegate type for a signature: a `Func` or an `Action` if one fits, or else one that is declared for it.

use claret_il::*;

use super::Scope;

/// What tells synthesized delegates apart. Their types are all type arguments.
#[derive(PartialEq)]
pub struct DelegateShape {
    params: Vec<(RefKind, ParamFlags, Option<Constant>)>,
    /// Absent for `void`.
    result: Option<RefKind>,
}

impl Scope<'_> {
    pub fn delegate_for(&self, params: &[Param], returns: &Type, return_ref: RefKind) -> Type {
        let result = (*returns != Type::VOID).then_some(return_ref);
        let types: Vec<Type> =
            params.iter().map(|param| param.ty.clone()).chain(result.map(|_| returns.clone())).collect();
        let is_plain =
            |param: &Param| param.ref_kind == RefKind::Value && param.flags.is_empty() && param.default.is_none();
        if return_ref == RefKind::Value
            && params.iter().all(is_plain)
            && let Ok(standard) = self.core_type(if result.is_some() { "System.Func" } else { "System.Action" }, &types)
            && self.check_type_constraints(&standard).is_ok()
        {
            return standard;
        }
        let shape = DelegateShape {
            params: params.iter().map(|param| (param.ref_kind, param.flags, param.default.clone())).collect(),
            result,
        };
        let mut known = self.facts.synthesized_delegates.borrow_mut();
        let id = known.iter().find(|(other, _)| *other == shape).map(|(_, id)| *id).unwrap_or_else(|| {
            let id = self.declare_delegate(&shape, known.len());
            known.push((shape, id));
            id
        });
        Type::generic(id, types)
    }

    fn declare_delegate(&self, shape: &DelegateShape, number: usize) -> TypeId {
        let owner = TypeId { module: self.output.id, index: self.output.types.len() };
        let param = |(position, (ref_kind, flags, default)): (u16, &(RefKind, ParamFlags, Option<Constant>))| Param {
            ref_kind: *ref_kind,
            flags: *flags,
            default: default.clone(),
            ..Param::new(format!("arg{}", position + 1), Type::TypeParam(position))
        };
        let arity = shape.params.len() as u16 + u16::from(shape.result.is_some());
        let invoke = self.output.add_method(MethodDef {
            params: (0..).zip(&shape.params).map(param).collect(),
            returns: shape.result.map_or(Type::VOID, |_| Type::TypeParam(arity - 1)),
            return_ref: shape.result.unwrap_or_default(),
            implementation: Implementation::DelegateInvoke,
            ..MethodDef::new(owner, "Invoke", MemberFlags::SYNTHESIZED)
        });
        let generic = |position| GenericParam {
            name: format!("T{position}").into(),
            constraints: Constraints::ALLOWS_REF_STRUCT,
            ..GenericParam::default()
        };
        self.output.add_type(TypeDef {
            name: format!("<>f__AnonymousDelegate{number}").into(),
            kind: TypeKind::Delegate,
            access: Access::Internal,
            flags: TypeFlags::SEALED | TypeFlags::SYNTHESIZED,
            generics: (1..=arity).map(generic).collect(),
            arity,
            base: Some(Type::plain(core::MULTICAST_DELEGATE)),
            members: vec![("Invoke".into(), MemberId::Method(invoke))],
            ..TypeDef::default()
        })
    }
}
