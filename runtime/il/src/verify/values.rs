//! What the verifier knows of a value on the stack, and the checks made when one is popped.

use smallvec::{SmallVec, smallvec};

use super::{Checked, Trust, Verifier, require};
use crate::{Primitive, Type};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    I32,
    I64,
    F32,
    F64,
    /// Null, or an object of one of these types. A struct or a type parameter stands for its box.
    Object(SmallVec<[Type; 1]>),
    Pointer {
        target: Type,
        readonly: bool,
    },
    /// A struct, or a value of a type parameter.
    Struct(Type),
}

impl Value {
    pub fn object(ty: Type) -> Self {
        Value::Object(smallvec![ty])
    }

    pub fn of_primitive(primitive: Primitive) -> Self {
        match primitive {
            Primitive::F32 => Value::F32,
            Primitive::F64 => Value::F64,
            _ if primitive.size() == 8 => Value::I64,
            _ => Value::I32,
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Value::I32 | Value::I64)
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Value::I32 | Value::I64 | Value::F32 | Value::F64)
    }

    /// How much it takes to copy or test this value.
    pub fn weight(&self) -> usize {
        if let Value::Object(types) = self { types.len().max(1) } else { 1 }
    }

    /// Widens this value to cover another, and says whether that changed it. `None` if nothing covers both.
    pub fn join(&mut self, other: Value) -> Option<bool> {
        match (self, other) {
            (Value::Object(known), Value::Object(others)) => {
                let before = known.len();
                for other in others {
                    if !known.contains(&other) {
                        known.push(other);
                    }
                }
                Some(known.len() > before)
            }
            (Value::Pointer { target, readonly }, Value::Pointer { target: other, readonly: other_readonly }) => {
                let widened = other_readonly && !*readonly;
                *readonly |= other_readonly;
                (*target == other).then_some(widened)
            }
            (known, other) => (*known == other).then_some(false),
        }
    }
}

impl Verifier<'_> {
    pub(super) fn value_of(&self, ty: &Type) -> Value {
        match ty {
            Type::ByRef(target) => self.pointer(target, false),
            Type::TypeParam(_) | Type::MethodParam(_) => Value::Struct(ty.clone()),
            _ => match self.types.underlying(ty) {
                Some(primitive) => Value::of_primitive(primitive),
                None if self.types.is_struct(ty) => Value::Struct(ty.clone()),
                None => Value::object(ty.clone()),
            },
        }
    }

    pub(super) fn pointer(&self, target: &Type, readonly: bool) -> Value {
        Value::Pointer { target: target.clone(), readonly: readonly && matches!(self.trust, Trust::None(_)) }
    }

    pub(super) fn push(&mut self, ty: &Type) {
        self.stack.push(self.value_of(ty));
    }

    pub(super) fn push_pointer(&mut self, target: &Type, readonly: bool) {
        self.stack.push(self.pointer(target, readonly));
    }

    pub(super) fn pop(&mut self) -> Checked<Value> {
        self.stack.pop().ok_or_else(|| "the stack is empty".into())
    }

    /// Pops a value that can be stored in a place of this type.
    pub(super) fn pop_as(&mut self, ty: &Type) -> Checked {
        if let Type::ByRef(target) = ty {
            return self.pop_writable(target);
        }
        let found = self.pop()?;
        let fits = match (&found, self.value_of(ty)) {
            (Value::Object(types), Value::Object(_)) => types.iter().all(|from| self.types.is_subtype(from, ty)),
            (_, expected) => found == expected,
        };
        if fits { Ok(()) } else { Err(self.mismatch(ty, &found)) }
    }

    /// Pops a pointer, and says whether it is read-only.
    pub(super) fn pop_pointer(&mut self, ty: &Type) -> Checked<bool> {
        match self.pop()? {
            Value::Pointer { target, readonly } if self.types.has_same_storage(&target, ty) => Ok(readonly),
            found => Err(self.mismatch(&ty.clone().by_ref(), &found)),
        }
    }

    pub(super) fn pop_writable(&mut self, ty: &Type) -> Checked {
        require(!self.pop_pointer(ty)?, "a read-only reference is used for writing")
    }

    fn mismatch(&self, expected: &Type, found: &Value) -> String {
        let name = |ty: &Type| self.printer.ty(ty).to_string();
        let found = match found {
            Value::I32 => "a 32-bit integer".into(),
            Value::I64 => "a 64-bit integer".into(),
            Value::F32 => "float".into(),
            Value::F64 => "double".into(),
            Value::Object(types) if types.is_empty() => "null".into(),
            Value::Object(types) => format!("an object of {}", types.iter().map(name).collect::<Vec<_>>().join(" or ")),
            Value::Pointer { target, .. } => format!("{}&", name(target)),
            Value::Struct(ty) => name(ty),
        };
        format!("expected {}, found {found}", name(expected))
    }
}
