//! What `ValueType.Equals` and `GetHashCode` do for a struct that does not override them.
//!
//! `ValueType` has two internal virtual methods. For a struct they resolve to generic methods of `StructEquality` with
//! the same names, whose bodies are made here from the struct's fields.

use claret_il::{Body, BodyBuilder, FieldRef, Metadata, MethodRef, Op, Type};
use claret_jit::LoadError;

use crate::Vm;

const NAMESPACE: &str = "System.Runtime";
const CLASS: &str = "StructEquality";

impl Vm {
    pub(crate) fn field_wise_method(&self, receiver: &Type, slot: &MethodRef) -> Result<MethodRef, LoadError> {
        self.helper(NAMESPACE, CLASS, &self.method_def(slot.id).name, receiver)
    }

    /// `None` for any other method.
    pub(crate) fn field_wise_body(&self, method: &MethodRef) -> Result<Option<Body>, LoadError> {
        let definition = self.method_def(method.id);
        let Some(ty) = method.method_args.first().filter(|_| self.type_def(definition.owner).name == CLASS) else {
            return Ok(None);
        };
        let instance_fields = self.fields_of(ty).filter(|(_, field)| !field.is_static());
        let fields: Vec<_> = instance_fields
            .map(|(id, field)| (FieldRef { id, type_args: ty.args().clone() }, field.ty.substitute(ty.args(), &[])))
            .collect();
        if definition.params.len() == 2 { self.equality_body(ty, fields) } else { self.hash_body(ty, fields) }.map(Some)
    }

    /// `Equal(((S)left).a, ((S)right).a) && ..`
    fn equality_body(&self, ty: &Type, fields: Vec<(FieldRef, Type)>) -> Result<Body, LoadError> {
        let mut il = BodyBuilder::new();
        let differ = il.label();
        for (field, field_type) in fields {
            for side in 0..2 {
                il.emit(Op::LdArg(side)).emit(Op::Unbox(ty.clone())).emit(Op::LdFld(field.clone()));
            }
            il.emit(Op::Call(self.helper(NAMESPACE, CLASS, "Equal", &field_type)?)).branch_if_false(differ);
        }
        il.emit(Op::LdcI4(1)).emit(Op::Ret);
        il.place(differ).emit(Op::LdcI4(0)).emit(Op::Ret);
        Ok(il.finish())
    }

    /// `Mix(Mix(0, ((S)value).a), ..)`
    fn hash_body(&self, ty: &Type, fields: Vec<(FieldRef, Type)>) -> Result<Body, LoadError> {
        let mut il = BodyBuilder::new();
        il.emit(Op::LdcI4(0));
        for (field, field_type) in fields {
            il.emit(Op::LdArg(0)).emit(Op::Unbox(ty.clone())).emit(Op::LdFld(field));
            il.emit(Op::Call(self.helper(NAMESPACE, CLASS, "Mix", &field_type)?));
        }
        il.emit(Op::Ret);
        Ok(il.finish())
    }
}
