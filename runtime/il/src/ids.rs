//! Names for definitions, and references to their instantiations.

use serde::{Deserialize, Serialize};

use crate::{Type, TypeArgs};

/// Names a module among those of one runtime, which hands the numbers out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ModuleId(pub u32);

impl ModuleId {
    /// The core library.
    pub const CORE: ModuleId = ModuleId(0);
}

macro_rules! definition_ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name {
            pub module: ModuleId,
            pub index: u32,
        }
    )*};
}

definition_ids! {
    /// Names a [`TypeDef`](crate::TypeDef).
    TypeId,
    /// Names a [`MethodDef`](crate::MethodDef).
    MethodId,
    /// Names a [`FieldDef`](crate::FieldDef).
    FieldId,
    /// Names a [`PropertyDef`](crate::PropertyDef).
    PropertyId,
    /// Names an [`EventDef`](crate::EventDef).
    EventId
}

/// Any member of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MemberId {
    Type(TypeId),
    Method(MethodId),
    Field(FieldId),
    Property(PropertyId),
    Event(EventId),
}

/// A method, with the arguments of the type that declares it and its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MethodRef {
    pub id: MethodId,
    pub type_args: TypeArgs,
    pub method_args: TypeArgs,
}

impl MethodRef {
    /// A method that is not generic, of a type that is not generic.
    pub fn plain(id: MethodId) -> Self {
        Self { id, type_args: TypeArgs::EMPTY, method_args: TypeArgs::EMPTY }
    }

    /// Instantiates a type from this method's signature or body.
    pub fn instantiate(&self, ty: &Type) -> Type {
        ty.substitute(&self.type_args, &self.method_args)
    }

    /// Replaces the type parameters that this reference mentions.
    pub fn substitute(&self, type_args: &[Type], method_args: &[Type]) -> Self {
        Self {
            id: self.id,
            type_args: self.type_args.substitute(type_args, method_args),
            method_args: self.method_args.substitute(type_args, method_args),
        }
    }
}

/// A field, with the arguments of the type that declares it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FieldRef {
    pub id: FieldId,
    pub type_args: TypeArgs,
}

impl FieldRef {
    /// Replaces the type parameters that this reference mentions.
    pub fn substitute(&self, type_args: &[Type], method_args: &[Type]) -> Self {
        Self { id: self.id, type_args: self.type_args.substitute(type_args, method_args) }
    }
}
