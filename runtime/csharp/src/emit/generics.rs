//! Rewrites instructions for a method whose class has taken over type parameters of the source function.

use claret_il::{DelegateBinding, FieldRef, MethodRef, Op, Type, TypeDef};

use crate::lowering::synthesis::lift_type;

pub(super) struct Lifting {
    outer: usize,
    lifted: usize,
}

impl Lifting {
    pub fn of(class: &TypeDef, lifted: usize) -> Self {
        Self { outer: class.generics.len() - lifted, lifted }
    }

    pub fn ty(&self, ty: &Type) -> Type {
        lift_type(ty, self.outer, self.lifted)
    }

    pub fn op(&self, op: &Op) -> Op {
        let mut op = op.clone();
        if self.lifted > 0 {
            self.rewrite(&mut op);
        }
        op
    }

    fn rewrite(&self, op: &mut Op) {
        use Op::*;
        match op {
            LdDefault(ty)
            | LdType(ty)
            | SizeOf(ty)
            | LdObj(ty)
            | StObj(ty)
            | InitObj(ty)
            | Box(ty)
            | Unbox(ty)
            | UnboxAny(ty)
            | IsInst(ty)
            | CastClass(ty)
            | StackAlloc(ty)
            | NewArr(ty, _)
            | LdElem(ty, _)
            | LdElemA(ty, _)
            | LdElemAReadonly(ty, _)
            | StElem(ty, _) => *ty = self.ty(ty),
            LdMethod(method) | Call(method) | CallVirt(method) | NewObj(method) => self.method(method),
            LdField(field) | LdFld(field) | LdFldA(field) | StFld(field) | LdSFld(field) | LdSFldA(field)
            | StSFld(field) => self.field(field),
            CallConstrained(call) => {
                call.0 = self.ty(&call.0);
                self.method(&mut call.1);
            }
            NewDelegate(creation) => {
                creation.delegate = self.ty(&creation.delegate);
                self.method(&mut creation.method);
                if let DelegateBinding::Constrained(ty) = &mut creation.binding {
                    *ty = self.ty(ty);
                }
            }
            _ => {}
        }
    }

    fn method(&self, method: &mut MethodRef) {
        method.type_args = method.type_args.map(|ty| self.ty(ty));
        method.method_args = method.method_args.map(|ty| self.ty(ty));
    }

    fn field(&self, field: &mut FieldRef) {
        field.type_args = field.type_args.map(|ty| self.ty(ty));
    }
}
