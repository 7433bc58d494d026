//! Declares anonymous types. Each list of names has one definition, with a type parameter for each property.

use claret_il::*;

use super::{CONSTRUCTOR, Symbols};

impl Symbols {
    /// The anonymous type with these properties. Its one constructor takes their values in order.
    pub fn anonymous_type(&self, names: &[Name], types: &[Type]) -> Type {
        let mut known = self.facts.anonymous_types.borrow_mut();
        let number = known.len();
        let id = *known.entry(names.to_vec()).or_insert_with(|| self.declare_anonymous_type(names, number));
        Type::generic(id, types.iter().cloned())
    }

    fn declare_anonymous_type(&self, names: &[Name], number: usize) -> TypeId {
        let owner = TypeId { module: self.output.id, index: self.output.types.len() };
        let params: Vec<_> =
            (0..).zip(names).map(|(position, name)| Param::new(name.clone(), Type::TypeParam(position))).collect();
        let mut members: Vec<_> =
            params.iter().flat_map(|param| self.declare_anonymous_property(owner, param)).collect();
        let constructor = MethodDef { params, ..MethodDef::new(owner, CONSTRUCTOR, MemberFlags::SPECIAL_NAME) };
        members.push(MemberId::Method(self.output.add_method(constructor)));
        for (name, param_count) in [("Equals", 1), ("GetHashCode", 0), ("ToString", 0)] {
            let Ok(slot) = self.method_named(&Type::OBJECT, name, param_count) else { continue };
            let MethodDef { params, returns, .. } = self.method_def(slot.id).clone();
            let flags = MemberFlags::VIRTUAL | MemberFlags::OVERRIDE | MemberFlags::SYNTHESIZED;
            let method = MethodDef { params, returns, overrides: Some(slot), ..MethodDef::new(owner, name, flags) };
            members.push(MemberId::Method(self.output.add_method(method)));
        }
        self.output.add_type(TypeDef {
            name: format!("<>f__AnonymousType{number}").into(),
            access: Access::Internal,
            flags: TypeFlags::SEALED | TypeFlags::SYNTHESIZED | TypeFlags::ANONYMOUS,
            generics: names.iter().map(|name| GenericParam { name: name.clone(), ..GenericParam::default() }).collect(),
            arity: names.len() as u16,
            base: Some(Type::OBJECT),
            members: members.into_iter().map(|member| (self.member_name(member).clone(), member)).collect(),
            ..TypeDef::default()
        })
    }

    /// A field, a getter and their property.
    fn declare_anonymous_property(&self, owner: TypeId, Param { name, ty, .. }: &Param) -> [MemberId; 3] {
        let flags = MemberFlags::READONLY | MemberFlags::SYNTHESIZED;
        let field = self.output.add_field(FieldDef::new(
            owner,
            format!("<{name}>i__Field"),
            ty.clone(),
            Access::Private,
            flags,
        ));
        let getter = MethodDef::new(owner, format!("get_{name}"), MemberFlags::SPECIAL_NAME | MemberFlags::SYNTHESIZED);
        let getter = self.output.add_method(MethodDef { returns: ty.clone(), ..getter });
        let property = self
            .output
            .add_property(PropertyDef { getter: Some(getter), ..PropertyDef::new(owner, name.clone(), ty.clone()) });
        [MemberId::Field(field), MemberId::Method(getter), MemberId::Property(property)]
    }
}
