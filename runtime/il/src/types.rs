//! Type expressions, as signatures and instructions mention them.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{ModuleId, Name, TypeId, core};

/// A type. Equality is identity: it is structural, and ignores tuple element names.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    /// A class, struct, enum, interface or delegate; primitives and `void` too. A nested type takes the arguments of
    /// the types around it first, then its own.
    Named(TypeId, TypeArgs),
    /// An array with this element type and rank.
    Array(Arc<Type>, u8),
    /// A managed pointer. Definitions give a [`RefKind`](crate::RefKind) instead; locals and stack values use this.
    ByRef(Arc<Type>),
    /// A parameter of the enclosing type, by position.
    TypeParam(u16),
    /// A parameter of the enclosing method, by position.
    MethodParam(u16),
}

impl Type {
    pub const VOID: Type = Type::plain(core::VOID);
    pub const BOOL: Type = Type::plain(core::BOOLEAN);
    pub const CHAR: Type = Type::plain(core::CHAR);
    pub const I8: Type = Type::plain(core::SBYTE);
    pub const U8: Type = Type::plain(core::BYTE);
    pub const I16: Type = Type::plain(core::INT16);
    pub const U16: Type = Type::plain(core::UINT16);
    pub const I32: Type = Type::plain(core::INT32);
    pub const U32: Type = Type::plain(core::UINT32);
    pub const I64: Type = Type::plain(core::INT64);
    pub const U64: Type = Type::plain(core::UINT64);
    pub const ISIZE: Type = Type::plain(core::INT_PTR);
    pub const USIZE: Type = Type::plain(core::UINT_PTR);
    pub const F32: Type = Type::plain(core::SINGLE);
    pub const F64: Type = Type::plain(core::DOUBLE);
    pub const DECIMAL: Type = Type::plain(core::DECIMAL);
    pub const OBJECT: Type = Type::plain(core::OBJECT);
    pub const STRING: Type = Type::plain(core::STRING);

    /// A named type that is not generic.
    pub const fn plain(id: TypeId) -> Type {
        Type::Named(id, TypeArgs::EMPTY)
    }

    /// An instantiation of a generic type.
    pub fn generic(id: TypeId, args: impl IntoIterator<Item = Type>) -> Type {
        Type::Named(id, args.into_iter().collect())
    }

    /// The one-dimensional array of this type.
    pub fn array(self) -> Type {
        Type::Array(Arc::new(self), 1)
    }

    /// A managed pointer to this type.
    pub fn by_ref(self) -> Type {
        Type::ByRef(Arc::new(self))
    }

    /// The definition of a named type.
    pub fn id(&self) -> Option<TypeId> {
        match self {
            Type::Named(id, _) => Some(*id),
            _ => None,
        }
    }

    /// Whether this is the given definition, or an instantiation of it.
    pub fn is(&self, id: TypeId) -> bool {
        self.id() == Some(id)
    }

    /// The arguments of a named type; none for other types.
    pub fn args(&self) -> &TypeArgs {
        static NONE: TypeArgs = TypeArgs::EMPTY;
        match self {
            Type::Named(_, args) => args,
            _ => &NONE,
        }
    }

    /// The `T` of `Nullable<T>`.
    pub fn nullable_value(&self) -> Option<&Type> {
        self.args().first().filter(|_| self.is(core::NULLABLE))
    }

    /// Which primitive this is. Enums are not primitives.
    pub fn primitive(&self) -> Option<Primitive> {
        let id = self.id().filter(|id| id.module == ModuleId::CORE)?;
        Primitive::ALL.get(id.index as usize).copied()
    }

    /// Whether this type, or any type inside it, passes the test.
    pub fn any(&self, test: &mut impl FnMut(&Type) -> bool) -> bool {
        test(self)
            || match self {
                Type::Named(_, args) => args.iter().any(|arg| arg.any(test)),
                Type::Array(inner, _) | Type::ByRef(inner) => inner.any(test),
                Type::TypeParam(_) | Type::MethodParam(_) => false,
            }
    }

    /// How many types this one is written with, itself included. Since parts are shared, that can be exponential in
    /// its memory; this takes no time to speak of, so it can guard the walks that would.
    pub fn parts(&self) -> u32 {
        let inner = match self {
            Type::Named(_, args) => args.0.as_ref().map_or(0, |list| list.parts),
            Type::Array(inner, _) | Type::ByRef(inner) => inner.parts(),
            Type::TypeParam(_) | Type::MethodParam(_) => 0,
        };
        inner.saturating_add(1)
    }

    /// Whether a type parameter occurs in this type.
    pub fn is_open(&self) -> bool {
        match self {
            Type::Named(_, args) => args.is_open(),
            Type::Array(inner, _) | Type::ByRef(inner) => inner.is_open(),
            Type::TypeParam(_) | Type::MethodParam(_) => true,
        }
    }

    /// Replaces all type parameters at once. One with no argument at its position stays.
    pub fn substitute(&self, type_args: &[Type], method_args: &[Type]) -> Type {
        match self {
            Type::Named(id, args) => Type::Named(*id, args.substitute(type_args, method_args)),
            Type::TypeParam(position) => type_args.get(usize::from(*position)).unwrap_or(self).clone(),
            Type::MethodParam(position) => method_args.get(usize::from(*position)).unwrap_or(self).clone(),
            _ if !self.is_open() => self.clone(),
            Type::Array(element, rank) => Type::Array(Arc::new(element.substitute(type_args, method_args)), *rank),
            Type::ByRef(target) => target.substitute(type_args, method_args).by_ref(),
        }
    }
}

/// A shared list of type arguments. Those of a tuple may carry the names of its elements.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TypeArgs(Option<Arc<ArgumentList>>);

#[derive(Debug, Serialize, Deserialize)]
struct ArgumentList {
    types: Box<[Type]>,
    tuple_names: Box<[Option<Name>]>,
    is_open: bool,
    parts: u32,
}

impl TypeArgs {
    pub const EMPTY: TypeArgs = TypeArgs(None);

    fn new(types: Box<[Type]>, tuple_names: Box<[Option<Name>]>) -> Self {
        let is_open = types.iter().any(Type::is_open);
        let parts = types.iter().map(Type::parts).fold(0, u32::saturating_add);
        Self((!types.is_empty()).then(|| Arc::new(ArgumentList { types, tuple_names, is_open, parts })))
    }

    /// The same arguments, naming the elements of the whole tuple (those past the seventh too).
    pub fn with_tuple_names(&self, names: impl IntoIterator<Item = Option<Name>>) -> Self {
        Self::new(self.iter().cloned().collect(), names.into_iter().collect())
    }

    /// The names of a tuple's elements; empty if it has none.
    pub fn tuple_names(&self) -> &[Option<Name>] {
        self.0.as_ref().map_or(&[], |list| &list.tuple_names)
    }

    /// Whether a type parameter occurs in an argument.
    pub fn is_open(&self) -> bool {
        self.0.as_ref().is_some_and(|list| list.is_open)
    }

    /// Rewrites each argument, keeping tuple names.
    pub fn map(&self, rewrite: impl FnMut(&Type) -> Type) -> Self {
        Self::new(self.iter().map(rewrite).collect(), self.tuple_names().into())
    }

    /// See [`Type::substitute`].
    pub fn substitute(&self, type_args: &[Type], method_args: &[Type]) -> Self {
        if self.is_open() { self.map(|ty| ty.substitute(type_args, method_args)) } else { self.clone() }
    }
}

impl Deref for TypeArgs {
    type Target = [Type];

    fn deref(&self) -> &[Type] {
        self.0.as_ref().map_or(&[], |list| &list.types)
    }
}

impl FromIterator<Type> for TypeArgs {
    fn from_iter<I: IntoIterator<Item = Type>>(types: I) -> Self {
        Self::new(types.into_iter().collect(), Box::default())
    }
}

impl PartialEq for TypeArgs {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq::<[Type]>(&**self, &**other) || **self == **other
    }
}

impl Eq for TypeArgs {}

impl Hash for TypeArgs {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

/// A type that instructions compute with. The order is that of the first types in [`core`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Primitive {
    Bool,
    Char,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    /// `nint`. Claret runs on 64-bit machines only.
    ISize,
    USize,
    F32,
    F64,
}

impl Primitive {
    pub const ALL: [Primitive; 14] = {
        use Primitive::*;
        [Bool, Char, I8, U8, I16, U16, I32, U32, I64, U64, ISize, USize, F32, F64]
    };

    pub const fn ty(self) -> Type {
        Type::plain(TypeId { module: ModuleId::CORE, index: self as u32 })
    }

    /// The size in bytes.
    pub const fn size(self) -> u32 {
        match self {
            Self::Bool | Self::I8 | Self::U8 => 1,
            Self::Char | Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::ISize | Self::USize | Self::F64 => 8,
        }
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// Whether this is an integer with no sign; `bool` and `char` are.
    pub const fn is_unsigned(self) -> bool {
        matches!(self, Self::Bool | Self::Char | Self::U8 | Self::U16 | Self::U32 | Self::U64 | Self::USize)
    }
}
