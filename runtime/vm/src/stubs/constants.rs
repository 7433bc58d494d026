//! The bodies that turn metadata into objects: constants, and attributes with their arguments.

use claret_il::{
    Attribute, AttributeValue, Body, BodyBuilder, Constant, FieldRef, MemberId, Metadata, MethodRef, ModuleId, Op,
    Param, Type, TypeArgs, core,
};
use claret_jit::LoadError;

use crate::Vm;

/// A member, or one of its parameters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Annotated {
    pub member: MemberId,
    pub parameter: Option<usize>,
}

impl Annotated {
    pub fn module(self) -> ModuleId {
        match self.member {
            MemberId::Type(id) => id.module,
            MemberId::Method(id) => id.module,
            MemberId::Field(id) => id.module,
            MemberId::Property(id) => id.module,
            MemberId::Event(id) => id.module,
        }
    }
}

impl Vm {
    /// The parameters of a method or an indexer.
    pub fn member_params(&self, member: MemberId) -> &[Param] {
        match member {
            MemberId::Method(id) => &self.method_def(id).params,
            MemberId::Property(id) => &self.property_def(id).params,
            _ => &[],
        }
    }

    pub fn attributes_of(&self, member: MemberId) -> &[Attribute] {
        self.attributes_at(Annotated { member, parameter: None })
    }

    pub(crate) fn attributes_at(&self, place: Annotated) -> &[Attribute] {
        match (place.member, place.parameter) {
            (member, Some(position)) => self.member_params(member).get(position).map_or(&[], |param| &param.attributes),
            (MemberId::Type(id), None) => &self.type_def(id).attributes,
            (MemberId::Method(id), None) => &self.method_def(id).attributes,
            (MemberId::Field(id), None) => &self.field_def(id).attributes,
            (MemberId::Property(id), None) => &self.property_def(id).attributes,
            (MemberId::Event(id), None) => &self.event_def(id).attributes,
        }
    }

    pub(crate) fn constant_at(&self, place: Annotated) -> Option<&Constant> {
        match (place.member, place.parameter) {
            (member, Some(position)) => self.member_params(member).get(position)?.default.as_ref(),
            (MemberId::Field(id), None) => self.field_def(id).constant.as_ref(),
            _ => None,
        }
    }

    pub(super) fn constant_body(&self, place: Annotated, ty: &Type) -> Result<Body, LoadError> {
        let mut il = BodyBuilder::new();
        self.push_constant(
            &mut il,
            self.constant_at(place).unwrap_or(&Constant::Null),
            ty.nullable_value().unwrap_or(ty),
            &Type::OBJECT,
        )?;
        il.emit(Op::Ret);
        Ok(il.finish())
    }

    /// `new A(arguments) { Name = value }`
    pub(super) fn attribute_body(&self, place: Annotated, index: usize) -> Result<Body, LoadError> {
        let attribute = &self.attributes_at(place)[index];
        let constructor = member_of(&attribute.ty, attribute.constructor);
        let mut il = BodyBuilder::new();
        for (value, param) in attribute.arguments.iter().zip(self.params_of(&constructor)) {
            self.push_value(&mut il, value, &param.ty)?;
        }
        il.emit(Op::NewObj(constructor));
        for (name, value) in &attribute.named {
            let (ty, store) = self.setter(&attribute.ty, name).ok_or_else(|| LoadError {
                fault: "MissingField",
                message: format!("'{}' has no member '{name}' to set.", self.names().display(&attribute.ty)),
            })?;
            il.emit(Op::Dup);
            self.push_value(&mut il, value, &ty)?;
            il.emit(store);
        }
        il.emit(Op::Ret);
        Ok(il.finish())
    }

    /// The type of a field or property, and the instruction that sets it.
    fn setter(&self, ty: &Type, name: &str) -> Option<(Type, Op)> {
        self.ancestry(ty).find_map(|class| {
            let (ty, store) = self.type_def(class.id()?).members_named(name).find_map(|member| match member {
                MemberId::Field(id) => {
                    Some((&self.field_def(id).ty, Op::StFld(FieldRef { id, type_args: class.args().clone() })))
                }
                MemberId::Property(id) => {
                    let property = self.property_def(id);
                    Some((&property.ty, Op::CallVirt(member_of(&class, property.setter?))))
                }
                _ => None,
            })?;
            Some((ty.substitute(class.args(), &[]), store))
        })
    }

    fn push_value(&self, il: &mut BodyBuilder, value: &AttributeValue, wanted: &Type) -> Result<(), LoadError> {
        match value {
            AttributeValue::Constant(ty, constant) => self.push_constant(il, constant, ty, wanted)?,
            AttributeValue::Type(ty) => _ = il.emit(Op::LdType(ty.clone())),
            AttributeValue::Array(element, values) => {
                il.emit(Op::LdcI4(values.len() as i32)).emit(Op::NewArr(element.clone(), 1));
                for (index, value) in values.iter().enumerate() {
                    il.emit(Op::Dup).emit(Op::LdcI4(index as i32));
                    self.push_value(il, value, element)?;
                    il.emit(Op::StElem(element.clone(), 1));
                }
            }
        }
        Ok(())
    }

    /// Pushes a constant of one type as a value of another, which is the same type or a reference type.
    fn push_constant(
        &self,
        il: &mut BodyBuilder,
        constant: &Constant,
        ty: &Type,
        wanted: &Type,
    ) -> Result<(), LoadError> {
        let is_wide = self.underlying_primitive(ty).is_some_and(|primitive| primitive.size() == 8);
        match *constant {
            Constant::Null => il.emit(Op::LdDefault(wanted.clone())),
            Constant::String(ref text) => il.emit(Op::LdStr(text.clone())),
            Constant::Bool(value) => il.emit(Op::LdcI4(value.into())),
            Constant::Integer(value) if ty.is(core::DECIMAL) => {
                self.push_decimal(il, value < 0, value.unsigned_abs(), 0)?
            }
            Constant::Integer(value) if is_wide => il.emit(Op::LdcI8(value as i64)),
            Constant::Integer(value) => il.emit(Op::LdcI4(value as i32)),
            Constant::F32(value) => il.emit(Op::LdcR4(value)),
            Constant::F64(value) => il.emit(Op::LdcR8(value)),
            Constant::Decimal { negative, mantissa, scale } => self.push_decimal(il, negative, mantissa, scale)?,
        };
        if self.is_reference_type(wanted) && !matches!(constant, Constant::Null | Constant::String(_)) {
            il.emit(Op::Box(ty.clone()));
        }
        Ok(())
    }

    fn push_decimal<'a>(
        &self,
        il: &'a mut BodyBuilder,
        negative: bool,
        mantissa: u128,
        scale: u8,
    ) -> Result<&'a mut BodyBuilder, LoadError> {
        for part in [mantissa as i32, (mantissa >> 32) as i32, (mantissa >> 64) as i32, negative.into(), scale.into()] {
            il.emit(Op::LdcI4(part));
        }
        Ok(il.emit(Op::Call(self.core_method("System.Reflection", "Arguments", "Decimal")?)))
    }
}

fn member_of(owner: &Type, id: claret_il::MethodId) -> MethodRef {
    MethodRef { id, type_args: owner.args().clone(), method_args: TypeArgs::EMPTY }
}
