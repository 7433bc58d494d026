//! Parameter lists and result types, for members, local functions and lambdas alike.

use super::*;
use crate::symbols::same_tuple_names;
use crate::syntax::{Parameter, RefModifier, ReturnType};

/// An optional parameter gets [`Constant::Null`] until its value is known. [`check_parameters`] must follow.
pub fn bind_parameters(scope: &Scope, parameters: &[Parameter], diagnostics: &mut Vec<Diagnostic>) -> Vec<Param> {
    let bind = |syntax: &Parameter| {
        let ty = if syntax.ty.is_void() {
            diagnostics.push(Diagnostic::error(1536, syntax.ty.span, "a parameter cannot be 'void'"));
            ERROR_TYPE
        } else {
            scope.bind_type_unchecked(&syntax.ty, diagnostics)
        };
        let mut flags = ParamFlags::empty();
        flags.set(ParamFlags::PARAMS, syntax.is_params);
        flags.set(ParamFlags::SCOPED, syntax.is_scoped || syntax.is_params && scope.is_ref_struct(&ty));
        let default = syntax.default.as_ref().map(|_| Constant::Null);
        Param { ref_kind: ref_kind_of(syntax.modifier), flags, default, ..Param::new(syntax.name.name.clone(), ty) }
    };
    parameters.iter().map(bind).collect()
}

/// Constraints are not checked.
pub fn bind_return_type(scope: &Scope, syntax: &ReturnType, diagnostics: &mut Vec<Diagnostic>) -> (Type, RefKind) {
    if syntax.ty.is_void() && syntax.modifier == RefModifier::None {
        return (Type::VOID, RefKind::Value);
    }
    (scope.bind_type_unchecked(&syntax.ty, diagnostics), ref_kind_of(syntax.modifier))
}

/// Checks the names, types and modifiers of parameters.
pub fn check_parameters(scope: &Scope, params: &[Param], syntax: &[Parameter], diagnostics: &mut Vec<Diagnostic>) {
    let mut names = FxHashSet::default();
    let mut follows_optional = false;
    for (position, (param, written)) in params.iter().zip(syntax).enumerate() {
        scope.check_type(&param.ty, written.name.span, diagnostics);
        let (is_optional, is_by_value) = (written.default.is_some(), param.ref_kind == RefKind::Value);
        let is_sound = !is_error(&param.ty);
        let fault = first_fault! {
            syntax.len() > 1 && param.name != "_" && !names.insert(&param.name) => (100, "is declared twice"),
            scope.is_static_class(&param.ty) => (721, "cannot have a static class as its type"),
            written.is_this && position > 0 => (1100, "has 'this', but is not the first"),
            written.is_this && is_optional => (1743, "has 'this', so it cannot be optional"),
            written.is_this && written.is_params => (1104, "cannot have both 'this' and 'params'"),
            written.is_this && param.ref_kind == RefKind::Out => (8328, "cannot have both 'this' and 'out'"),
            written.is_params && position + 1 < syntax.len() => (231, "has 'params', but is not the last"),
            written.is_params && !is_by_value => (1611, "has 'params', so it is passed by value"),
            written.is_params && is_optional => (1751, "has 'params', so it cannot be optional"),
            written.is_params && is_sound && !is_collection(scope, &param.ty)
                => (225, "has 'params', but is not a collection"),
            is_optional && matches!(param.ref_kind, RefKind::Ref | RefKind::Out)
                => (1741, "is 'ref' or 'out', so it cannot be optional"),
            follows_optional && !is_optional && !written.is_params
                => (1737, "is required, but follows an optional one"),
            written.is_scoped && is_by_value && is_sound && !scope.is_ref_struct(&param.ty)
                => (9048, "is 'scoped', but holds no reference"),
        };
        if let Some((code, problem)) = fault {
            diagnostics.push(Diagnostic::error(
                code,
                written.name.span,
                format!("the parameter '{}' {problem}", param.name),
            ));
        }
        follows_optional |= is_optional;
    }
}

fn is_collection(scope: &Scope, ty: &Type) -> bool {
    match ty {
        Type::Array(_, rank) => *rank == 1,
        Type::Named(core::SPAN | core::READ_ONLY_SPAN, _) => true,
        Type::Named(id, _)
            if scope
                .find_attribute(
                    &scope.type_def(*id).attributes,
                    "System.Runtime.CompilerServices.CollectionBuilderAttribute",
                )
                .is_some() =>
        {
            true
        }
        Type::Named(id, _) if scope.is_interface(ty) => core::ARRAY_INTERFACES.contains(id),
        _ => !scope.instantiations_of(ty, core::IENUMERABLE).is_empty(),
    }
}

/// How closely two parameter lists must agree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RefMatch {
    /// `in` stands for `ref readonly`, and nothing else differs.
    Exact,
    /// All ways of passing by reference are alike, as they are when members hide or clash.
    Loose,
}

impl Declarations<'_> {
    /// Whether two methods or indexers have the same number of type parameters, and the same parameters.
    pub(super) fn same_parameters(&self, first: &Member, second: &Member, refs: RefMatch) -> bool {
        self.symbols.member_arity(first.id) == self.symbols.member_arity(second.id)
            && self.parameters_match(first, self.symbols.member_params(second.id), &second.type_args, refs)
    }

    /// Whether a method that is not generic has these parameters.
    pub(super) fn has_parameters(&self, member: &Member, params: &[Param], refs: RefMatch) -> bool {
        self.symbols.member_arity(member.id) == 0 && self.parameters_match(member, params, &[], refs)
    }

    fn parameters_match(&self, member: &Member, theirs: &[Param], their_args: &[Type], refs: RefMatch) -> bool {
        let class_of = |kind| match kind {
            RefKind::Ref | RefKind::Out if refs == RefMatch::Loose => RefKind::In,
            RefKind::RefReadonly => RefKind::In,
            other => other,
        };
        let ours = self.symbols.member_params(member.id);
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(ours, theirs)| {
                class_of(ours.ref_kind) == class_of(theirs.ref_kind)
                    && member.instantiate(&ours.ty) == theirs.ty.substitute(their_args, &[])
            })
    }

    /// Whether a member gives tuple elements other names than the member that it stands for. It may give them none.
    pub(super) fn renames_tuple_elements(&self, member: &Member, original: &Member) -> bool {
        let types = |member: &Member| {
            let params = self.symbols.member_params(member.id).iter().map(|param| member.instantiate(&param.ty));
            params.chain([self.symbols.member_type(member)]).collect::<Vec<_>>()
        };
        let ours = types(member);
        ours.iter().any(|ty| ty.any(&mut |part| !part.args().tuple_names().is_empty()))
            && ours
                .iter()
                .zip(types(original))
                .any(|(ours, theirs)| *ours == theirs && !same_tuple_names(ours, &theirs))
    }

    /// How a method, property or field gives its value.
    pub(super) fn result_ref(&self, member: MemberId) -> RefKind {
        match member {
            MemberId::Method(id) => self.method_def(id).return_ref,
            MemberId::Property(id) => self.property_def(id).ref_kind,
            MemberId::Field(id) => self.field_def(id).ref_kind,
            MemberId::Event(_) | MemberId::Type(_) => RefKind::Value,
        }
    }

    /// A member as its own type sees it.
    pub(super) fn self_member(&self, id: MemberId) -> Member {
        Member {
            id,
            type_args: self
                .symbols
                .member_owner(id)
                .map_or(TypeArgs::EMPTY, |owner| self.type_def(owner).identity_args()),
        }
    }

    /// The members of one kind and name that a type itself declares.
    pub(super) fn namesakes(&self, owner: &Type, name: &str, like: MemberId) -> Vec<Member> {
        let declared = owner.id().into_iter().flat_map(|id| self.symbols.declared_members(id, name));
        let alike = declared.filter(|id| std::mem::discriminant(id) == std::mem::discriminant(&like));
        alike.map(|id| Member { id, type_args: owner.args().clone() }).collect()
    }
}
