//! Definitions of types and their members. They say all that a compiler needs to use them, and all that the virtual
//! machine needs to dispatch: nothing is matched by name at run time.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use crate::{MemberId, MethodId, MethodRef, Name, Primitive, Type, TypeArgs, TypeId, Utf16};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TypeDef {
    /// Dotted; empty for the global namespace. A nested type repeats that of the outermost one.
    pub namespace: Name,
    /// Without an arity suffix.
    pub name: Name,
    pub enclosing: Option<TypeId>,
    pub kind: TypeKind,
    pub access: Access,
    pub flags: TypeFlags,
    /// Those of the enclosing types, then its own.
    pub generics: Vec<GenericParam>,
    /// How many of `generics` are its own.
    pub arity: u16,
    /// `None` for `object` and interfaces.
    pub base: Option<Type>,
    /// The interfaces that it lists and all that those extend, without those that only its base has.
    pub interfaces: Vec<Type>,
    /// In order of declaration. Constructors are `.ctor` and `.cctor`, and indexers `this[]`.
    pub members: Vec<(Name, MemberId)>,
    /// For each method of `interfaces` that this type or a base class implements, which method does. The virtual
    /// machine then applies overrides, and falls back on base classes, then on the most specific default. An
    /// interface lists here the methods of other interfaces that it implements.
    pub implementations: Vec<InterfaceImplementation>,
    pub static_constructor: Option<MethodId>,
    /// For an inline array, how often its one field repeats.
    pub inline_length: Option<u32>,
    /// What a static class adds to other types.
    pub extensions: Vec<ExtensionMember>,
    pub attributes: Vec<Attribute>,
}

/// An extension method, or a member of an `extension` block. Its methods are static; those of an instance member take
/// the receiver as their first parameter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExtensionMember {
    pub name: Name,
    /// A method or a property.
    pub member: MemberId,
    /// The extended type, in terms of the method's type parameters.
    pub receiver: Type,
    /// How many of the method's type parameters, from the first, its block declares.
    pub block_arity: u16,
    /// Whether it is reached through the extended type and not through a value.
    pub is_static: bool,
}

impl TypeDef {
    pub fn is_value_type(&self) -> bool {
        matches!(self.kind, TypeKind::Struct | TypeKind::Enum(_))
    }

    /// The members that this type itself declares with a name.
    pub fn members_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = MemberId> + 'a {
        self.members.iter().filter(move |(candidate, _)| candidate == name).map(|(_, member)| *member)
    }

    /// Its own type parameters, as the arguments of the type seen from inside.
    pub fn identity_args(&self) -> TypeArgs {
        (0..self.generics.len() as u16).map(Type::TypeParam).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TypeKind {
    #[default]
    Class,
    Struct,
    Interface,
    /// Its members are constant fields. It has no instance field.
    Enum(Primitive),
    /// Its one required member is `Invoke`, with [`Implementation::DelegateInvoke`].
    Delegate,
}

/// Both references are in terms of the implementing type's parameters, and have no method arguments.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InterfaceImplementation {
    pub declaration: MethodRef,
    pub implementation: MethodRef,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Access {
    #[default]
    Private,
    PrivateProtected,
    Protected,
    Internal,
    ProtectedInternal,
    Public,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct TypeFlags: u32 {
        const ABSTRACT = 1;
        /// Structs, enums and delegates have this too.
        const SEALED = 1 << 1;
        const STATIC = 1 << 2;
        const READONLY = 1 << 3;
        const REF_STRUCT = 1 << 4;
        const RECORD = 1 << 5;
        /// The static constructor only initialises fields, so only the use of a static field has to run it.
        const BEFORE_FIELD_INIT = 1 << 6;
        /// Made by a compiler; source cannot name it.
        const SYNTHESIZED = 1 << 7;
        const ANONYMOUS = 1 << 8;
        const HAS_EXTENSIONS = 1 << 9;
        const HAS_REQUIRED_MEMBERS = 1 << 10;
        /// It declares an override of `object.Finalize`.
        const HAS_FINALIZER = 1 << 11;
        /// Fields keep their order, at natural alignment, as in Rust's `repr(C)`.
        const SEQUENTIAL = 1 << 12;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct MemberFlags: u32 {
        const STATIC = 1;
        /// Calls dispatch on the receiver. Abstract members, overrides and overridable interface members have it.
        const VIRTUAL = 1 << 1;
        const ABSTRACT = 1 << 2;
        const OVERRIDE = 1 << 3;
        const SEALED = 1 << 4;
        /// A field that only constructors set, or a struct's member that leaves `this` alone.
        const READONLY = 1 << 5;
        const VOLATILE = 1 << 6;
        const REQUIRED = 1 << 7;
        const SYNTHESIZED = 1 << 8;
        /// An accessor, operator or constructor: source does not call it by name.
        const SPECIAL_NAME = 1 << 9;
        /// A static method whose first parameter is a receiver.
        const EXTENSION = 1 << 10;
        const INIT_ONLY = 1 << 11;
        const UNSCOPED_REF = 1 << 12;
        const EXPLICIT_IMPLEMENTATION = 1 << 13;
        const NO_INLINING = 1 << 14;
        const AGGRESSIVE_INLINING = 1 << 15;
        const AGGRESSIVE_OPTIMIZATION = 1 << 16;
        const THREAD_STATIC = 1 << 17;
        const ASYNC = 1 << 18;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct ParamFlags: u8 {
        const PARAMS = 1;
        const SCOPED = 1 << 1;
        const UNSCOPED_REF = 1 << 2;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Constraints: u8 {
        const CLASS = 1;
        const STRUCT = 1 << 1;
        const NEW = 1 << 2;
        const UNMANAGED = 1 << 3;
        const ALLOWS_REF_STRUCT = 1 << 4;
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GenericParam {
    pub name: Name,
    pub variance: Variance,
    pub constraints: Constraints,
    pub bounds: Vec<Type>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variance {
    #[default]
    Invariant,
    Out,
    In,
}

/// How a parameter, result or field holds its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RefKind {
    #[default]
    Value,
    Ref,
    Out,
    In,
    RefReadonly,
}

impl RefKind {
    /// The type of the stack value that passes a `ty` this way.
    pub fn apply(self, ty: Type) -> Type {
        if self == RefKind::Value { ty } else { ty.by_ref() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MethodDef {
    pub owner: TypeId,
    pub name: Name,
    pub access: Access,
    pub flags: MemberFlags,
    pub generics: Vec<GenericParam>,
    /// Without `this`.
    pub params: Vec<Param>,
    pub returns: Type,
    pub return_ref: RefKind,
    /// For an override, the method that first declared the virtual slot, in terms of the owner's parameters.
    pub overrides: Option<MethodRef>,
    pub implementation: Implementation,
    pub attributes: Vec<Attribute>,
}

impl MethodDef {
    /// A public method in IL that takes and returns nothing.
    pub fn new(owner: TypeId, name: impl Into<Name>, flags: MemberFlags) -> Self {
        Self {
            owner,
            name: name.into(),
            access: Access::Public,
            flags,
            generics: Vec::new(),
            params: Vec::new(),
            returns: Type::VOID,
            return_ref: RefKind::Value,
            overrides: None,
            implementation: Implementation::Body,
            attributes: Vec::new(),
        }
    }

    pub fn is_static(&self) -> bool {
        self.flags.contains(MemberFlags::STATIC)
    }

    pub fn is_constructor(&self) -> bool {
        self.name == ".ctor"
    }
}

/// Where a method's code comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Implementation {
    /// Its module has a [`Body`](crate::Body) for it.
    Body,
    Abstract,
    /// Declared `extern`: an intrinsic or native of the core library, or what its attributes ask for.
    Extern,
    DelegateInvoke,
    /// The host's function with this number.
    Host(u32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Param {
    pub name: Name,
    pub ty: Type,
    pub ref_kind: RefKind,
    pub flags: ParamFlags,
    pub default: Option<Constant>,
    pub attributes: Vec<Attribute>,
}

impl Param {
    /// A required parameter, passed by value.
    pub fn new(name: impl Into<Name>, ty: Type) -> Self {
        let (ref_kind, flags) = Default::default();
        Self { name: name.into(), ty, ref_kind, flags, default: None, attributes: Vec::new() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FieldDef {
    pub owner: TypeId,
    pub name: Name,
    pub access: Access,
    pub flags: MemberFlags,
    pub ty: Type,
    pub ref_kind: RefKind,
    /// A constant is static, and has no storage.
    pub constant: Option<Constant>,
    pub attributes: Vec<Attribute>,
}

impl FieldDef {
    pub fn new(owner: TypeId, name: impl Into<Name>, ty: Type, access: Access, flags: MemberFlags) -> Self {
        let ref_kind = RefKind::Value;
        Self { owner, name: name.into(), access, flags, ty, ref_kind, constant: None, attributes: Vec::new() }
    }

    pub fn is_static(&self) -> bool {
        self.flags.contains(MemberFlags::STATIC)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PropertyDef {
    pub owner: TypeId,
    pub name: Name,
    pub access: Access,
    pub flags: MemberFlags,
    pub ty: Type,
    pub ref_kind: RefKind,
    /// Those of an indexer.
    pub params: Vec<Param>,
    pub getter: Option<MethodId>,
    pub setter: Option<MethodId>,
    pub attributes: Vec<Attribute>,
}

impl PropertyDef {
    /// A public instance property with no accessors.
    pub fn new(owner: TypeId, name: impl Into<Name>, ty: Type) -> Self {
        let (name, access) = (name.into(), Access::Public);
        let (flags, ref_kind, params, attributes) = Default::default();
        Self { owner, name, access, flags, ty, ref_kind, params, getter: None, setter: None, attributes }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EventDef {
    pub owner: TypeId,
    pub name: Name,
    pub access: Access,
    pub flags: MemberFlags,
    pub ty: Type,
    pub add: MethodId,
    pub remove: MethodId,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attribute {
    pub ty: Type,
    pub constructor: MethodId,
    /// One for each parameter of the constructor.
    pub arguments: Vec<AttributeValue>,
    /// Fields and properties to set.
    pub named: Vec<(Name, AttributeValue)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum AttributeValue {
    /// A constant and its type, which may be an enum.
    Constant(Type, Constant),
    Type(Type),
    /// An element type and the elements.
    Array(Type, Vec<AttributeValue>),
}

/// A value known when compiling. Its type is given by the place where it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Constant {
    /// `null`, or the default value of a struct or type parameter.
    Null,
    Bool(bool),
    /// Any integer, `char` or enum value.
    Integer(i128),
    F32(f32),
    F64(f64),
    /// `mantissa / 10^scale`, with 96 bits of mantissa.
    Decimal {
        negative: bool,
        mantissa: u128,
        scale: u8,
    },
    String(Utf16),
}
