//! Which modifiers and types a member may combine, and in what kind of type it may stand.

use super::*;
use crate::declarations::modifiers::{access_is_within, written_access};

impl Declarations<'_> {
    pub(super) fn check_member(&self, ty: &SourceType, member: &SourceMember, scope: &Scope) {
        let span = member.syntax.span;
        let result = scope.member_type(&Member { id: member.id, type_args: TypeArgs::EMPTY });
        scope.check_type(&result, span, &mut self.sink());
        check_parameters(
            scope,
            &scope.member_params(member.id)[member.parameter_offset()..],
            member.syntax.parameters,
            &mut self.sink(),
        );
        if let Some(receiver) = member.receiver {
            scope.check_type(
                &scope.bind_type_unchecked(&receiver.ty, &mut Vec::new()),
                receiver.span,
                &mut self.sink(),
            );
        }
        self.check_place(ty, member);
        self.check_inheritance_modifiers(ty, member);
        let storage = match member.id {
            MemberId::Field(id) => Some(id),
            MemberId::Property(id) => scope.backing_field(id),
            _ => None,
        };
        let static_type = if matches!(member.id, MemberId::Field(_)) { 723 } else { 722 };
        let is_static_class = scope.is_static_class(&result);
        let may_hold_ref_struct =
            self.type_def(ty.id).flags.contains(TypeFlags::REF_STRUCT) && !scope.is_static(member.id);
        let fault = first_fault! {
            is_static_class => (static_type, "cannot have a static class as its type"),
            storage.is_some() && scope.is_ref_struct(&result) && !may_hold_ref_struct
                => (8345, "holds a ref struct, so it must be an instance member of one"),
        };
        self.reject_member(member.id, span, fault);
        match member.id {
            MemberId::Field(id) => self.check_field(id, member, scope),
            MemberId::Method(id) => self.check_method(id, member, scope),
            _ => {}
        }
        if member.syntax.modifiers.contains(Modifiers::REQUIRED) {
            self.check_required(ty, member);
        }
    }

    fn check_place(&self, ty: &SourceType, member: &SourceMember) {
        let (owner, name) = (self.type_def(ty.id), self.symbols.member_name(member.id));
        let is_protected = member.syntax.modifiers.contains(Modifiers::PROTECTED)
            && !member.syntax.modifiers.contains(Modifiers::OVERRIDE);
        let is_in_static_class = owner.flags.contains(TypeFlags::STATIC) && member.receiver.is_none();
        let fault = first_fault! {
            is_in_static_class && name == INDEXER => (720, "is an indexer, which a static class cannot have"),
            is_in_static_class && !self.symbols.is_static(member.id) && name != CONSTRUCTOR
                => (708, "must be static, since its class is"),
            is_in_static_class && is_protected => (1057, "cannot be protected, since its class is static"),
            member.receiver.is_some() && is_protected => (9302, "is an extension, so it cannot be protected"),
            matches!(owner.kind, TypeKind::Enum(_)) && name == "value__" => (76, "has a name that is reserved"),
            owner.kind == TypeKind::Struct && is_protected
                => (666, "cannot be protected, since nothing derives from a struct"),
        };
        self.reject_member(member.id, member.syntax.span, fault);
    }

    fn check_inheritance_modifiers(&self, ty: &SourceType, member: &SourceMember) {
        let (owner, modifiers) = (self.type_def(ty.id), member.syntax.modifiers);
        let has = |wanted| modifiers.contains(wanted);
        let is_virtual = modifiers.intersects(Modifiers::VIRTUAL | Modifiers::ABSTRACT | Modifiers::OVERRIDE);
        let is_interface = owner.kind == TypeKind::Interface;
        let is_storage = matches!(member.id, MemberId::Field(_));
        let fault = first_fault! {
            is_virtual && has(Modifiers::STATIC) && !is_interface
                => (112, "is static, so it cannot be virtual, abstract or an override"),
            is_virtual && member.explicit.is_none() && self.symbols.member_access(member.id) == Access::Private
                => (621, "is private, so it cannot be virtual or abstract"),
            has(Modifiers::OVERRIDE) && modifiers.intersects(Modifiers::NEW | Modifiers::VIRTUAL)
                => (113, "is an override, so it cannot say 'new' or 'virtual'"),
            has(Modifiers::SEALED) && !has(Modifiers::OVERRIDE) && !is_interface
                => (238, "is not an override, so it cannot be sealed"),
            has(Modifiers::ABSTRACT | Modifiers::SEALED) => (502, "cannot be both abstract and sealed"),
            has(Modifiers::ABSTRACT | Modifiers::VIRTUAL) => (503, "is abstract, so it cannot say 'virtual'"),
            has(Modifiers::ABSTRACT) && !owner.flags.contains(TypeFlags::ABSTRACT)
                => (513, "is abstract, but its class is not"),
            has(Modifiers::VIRTUAL) && owner.flags.contains(TypeFlags::SEALED)
                => (549, "is virtual, but its class is sealed"),
            has(Modifiers::STATIC | Modifiers::READONLY) && !is_storage
                => (8657, "is static, so it cannot be readonly"),
        };
        self.reject_member(member.id, member.syntax.span, fault);
    }

    fn check_field(&self, id: FieldId, member: &SourceMember, scope: &Scope) {
        let (def, modifiers) = (self.field_def(id), member.syntax.modifiers);
        let owner = self.type_def(def.owner);
        let word = scope.enum_underlying(&def.ty).or(def.ty.primitive());
        let is_atomic = scope.is_reference_type(&def.ty)
            || word.is_some_and(|word| !matches!(word, Primitive::I64 | Primitive::U64 | Primitive::F64));
        let (is_ref, is_volatile) = (def.ref_kind != RefKind::Value, modifiers.contains(Modifiers::VOLATILE));
        let fault = first_fault! {
            modifiers.contains(Modifiers::STATIC | Modifiers::CONST)
                => (504, "is a constant, so it cannot say 'static'"),
            owner.kind == TypeKind::Interface && !def.is_static()
                => (525, "is an instance field, which an interface cannot have"),
            is_volatile && modifiers.contains(Modifiers::READONLY) => (678, "cannot be both volatile and readonly"),
            is_volatile && !is_atomic => (677, "has a type that cannot be volatile"),
            owner.flags.contains(TypeFlags::READONLY)
                && !def.flags.intersects(MemberFlags::STATIC | MemberFlags::READONLY)
                => (8340, "must be readonly, since its struct is"),
            is_ref && (def.is_static() || is_volatile) => (106, "is a ref field, so it cannot be static or volatile"),
            is_ref && !owner.flags.contains(TypeFlags::REF_STRUCT)
                => (9059, "is a ref field, which only a ref struct can have"),
            is_ref && scope.is_ref_struct(&def.ty) => (9050, "is a ref field, so it cannot refer to a ref struct"),
        };
        self.reject_member(member.id, member.syntax.span, fault);
    }

    fn check_method(&self, id: MethodId, member: &SourceMember, scope: &Scope) {
        let def = self.method_def(id);
        if !def.flags.intersects(MemberFlags::OVERRIDE | MemberFlags::EXPLICIT_IMPLEMENTATION) {
            (0..def.generics.len())
                .for_each(|position| self.check_bounds(scope, &Type::MethodParam(position as u16), member.syntax.span));
        }
        let is_secondary =
            matches!(member.code, Some(Code::Constructor { call: ConstructorCall { is_base: true, .. }, .. }))
                && scope.primary_constructor(def.owner).is_some_and(|primary| primary != id)
                && !self.is_copy_constructor(id);
        let is_cancellation = |param: &&Param| {
            scope
                .find_attribute(&param.attributes, "System.Runtime.CompilerServices.EnumeratorCancellationAttribute")
                .is_some()
        };
        let is_hiding_generic = |param: &Param| def.generics.iter().any(|generic| generic.name == param.name);
        let has_parameter = |name: &Name| member.syntax.parameters.iter().any(|it| it.name.name == *name);
        let fault = first_fault! {
            def.params.iter().any(is_hiding_generic) => (412, "has a parameter with the name of a type parameter"),
            def.generics.iter().any(|generic| generic.name == def.name)
                => (694, "has a type parameter of its own name"),
            member.receiver.is_some() && member.syntax.parameters.iter().any(|parameter| parameter.is_this)
                => (27, "has a receiver already, so it cannot have a 'this' parameter"),
            member.receiver.is_some_and(|receiver| has_parameter(&receiver.name.name))
                => (9290, "has a parameter with the name of its receiver"),
            def.params.iter().filter(is_cancellation).count() > 1
                => (8426, "has more than one parameter with [EnumeratorCancellation]"),
            is_secondary => (8862, "must call the primary constructor with ': this(...)'"),
            !def.flags.contains(MemberFlags::EXTENSION)
                && member.syntax.parameters.first().is_some_and(|first| first.is_this)
                => (27, "cannot have a 'this' parameter"),
        };
        self.reject_member(member.id, member.syntax.span, fault);
    }

    fn check_required(&self, ty: &SourceType, member: &SourceMember) {
        let setter = match member.id {
            MemberId::Property(_) => {
                self.symbols.property_setter(&self.self_member(member.id)).map(|setter| MemberId::Method(setter.id))
            }
            _ => Some(member.id).filter(|_| !member.syntax.modifiers.contains(Modifiers::READONLY)),
        };
        let is_as_visible = |setter| {
            let access = self.symbols.member_access(setter);
            self.symbols.with_enclosing_types(ty.id).any(|outer| access_is_within(self.type_def(outer).access, access))
                && written_access(member.syntax.modifiers).is_some()
        };
        let fault = first_fault! {
            self.symbols.is_static(member.id) => (106, "is static, so it cannot be required"),
            setter.is_none() => (9034, "is required, so it must be settable"),
            !setter.is_some_and(is_as_visible)
                => (9032, "is required, so it must be settable wherever its type is visible"),
        };
        self.reject_member(member.id, member.syntax.span, fault);
    }
}
