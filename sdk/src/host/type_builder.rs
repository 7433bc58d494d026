//! Declares a host type's kind, fields and constants.

use claret_il::{
    self as il, Access, Constant, FieldDef, MemberFlags, MemberId, Metadata, Primitive, Type, TypeDef, TypeFlags,
    TypeKind, core,
};

use super::draft::is_identifier;
use super::native::Measure;
use super::{Class, FieldHeader, HostType, Item, MethodHeader, Role};
use crate::emit::constant_op;
use crate::types::Resolver;
use crate::{Error, Plain, Result};

pub struct TypeBuilder<'r, 'a> {
    pub(super) resolver: &'r mut Resolver<'a>,
    pub(super) id: il::TypeId,
}

impl TypeBuilder<'_, '_> {
    pub fn class<C: Class>(&mut self, is_open: bool, is_disposable: bool) -> Result<()> {
        if C::IS_NATIVE {
            self.definition().base = Some(Type::plain(self.resolver.core_type("Claret", "NativeObject")?));
        }
        self.definition().flags = TypeFlags::SEQUENTIAL | if is_open { TypeFlags::empty() } else { TypeFlags::SEALED };
        C::visit_fields(self)?;
        if is_disposable { self.disposable::<C>() } else { Ok(()) }
    }

    pub fn value_struct(&mut self) {
        self.set_kind(TypeKind::Struct, Some(core::VALUE_TYPE), TypeFlags::SEALED | TypeFlags::SEQUENTIAL);
    }

    pub fn enumeration<Integer: Plain>(&mut self) -> Result<()> {
        let underlying = <Integer as Plain>::resolve(self.resolver)?.primitive().unwrap_or(Primitive::I32);
        self.set_kind(TypeKind::Enum(underlying), Some(core::ENUM), TypeFlags::SEALED);
        Ok(())
    }

    pub fn interface(&mut self) {
        self.set_kind(TypeKind::Interface, None, TypeFlags::ABSTRACT);
    }

    /// Lists an interface. The methods that follow implement it.
    pub fn implement<I: HostType + ?Sized>(&mut self) -> Result<()> {
        let interface = self.resolver.host_type::<I>()?;
        self.definition().interfaces.push(interface);
        Ok(())
    }

    pub fn inline_field<T: Plain>(&mut self, header: &FieldHeader) -> Result<()> {
        let ty = self.resolver.stored_type::<T>()?;
        self.field(header, ty)
    }

    pub fn native_size<C: Class>(&mut self, measure: fn(&C) -> usize) -> Result<()> {
        if !C::IS_NATIVE {
            return Err(self.mistake("has a `#[native_size]` but no native state"));
        }
        self.resolver.draft().catalog.measures.insert(std::any::TypeId::of::<C>(), Measure::new(measure));
        Ok(())
    }

    pub fn constant(&mut self, item: Item, value: impl ConstantValue) -> Result<()> {
        value.declare(item, self)
    }

    /// A field that scripts cannot see keeps its Rust name, which leaves the C# one free for a property.
    pub(super) fn field(&mut self, header: &FieldHeader, ty: Type) -> Result<()> {
        let (name, access) = if header.is_public {
            (header.item.name, Access::Public)
        } else {
            (header.item.rust_name, Access::Private)
        };
        let flags = if header.is_readonly { MemberFlags::READONLY } else { MemberFlags::empty() };
        self.add_field(FieldDef::new(self.id, name, ty, access, flags), header.item)
    }

    fn add_field(&mut self, field: FieldDef, item: Item) -> Result<()> {
        let name = field.name.clone();
        let id = self.resolver.draft().module.add_field(field);
        self.add_member(&name, MemberId::Field(id), item)
    }

    fn literal(&mut self, item: Item, ty: Type, value: Constant) -> Result<()> {
        let field = FieldDef::new(self.id, item.name, ty, Access::Public, MemberFlags::STATIC);
        self.add_field(FieldDef { constant: Some(value), ..field }, item)
    }

    /// Lists a member. Only methods with different parameters, or indexers, can share a name.
    pub(super) fn add_member(&mut self, name: &str, member: MemberId, item: Item) -> Result<()> {
        if !is_identifier(name) && !matches!(name, ".ctor" | "this[]") {
            return Err(self.mistake(format!("cannot have a member named `{name}`")));
        }
        let parameters = |id| self.resolver.method_def(id).params.iter().map(|it| it.ref_kind.apply(it.ty.clone()));
        let clashes = |other| match (other, member) {
            (MemberId::Method(other), MemberId::Method(new)) => parameters(other).eq(parameters(new)),
            _ => name != "this[]",
        };
        if self.resolver.type_def(self.id).members_named(name).any(clashes) {
            return Err(
                self.mistake(format!("has two members named `{name}`: rename one with `#[managed(name = \"..\")]`"))
            );
        }
        self.definition().members.push((name.into(), member));
        self.resolver.draft().catalog.items.insert(member, item);
        Ok(())
    }

    pub(super) fn definition(&mut self) -> &mut TypeDef {
        self.resolver.draft().module.types.get_mut(self.id.index)
    }

    pub(super) fn mistake(&self, what: impl std::fmt::Display) -> Error {
        Error::binding(format!("the host type `{}` {what}", self.resolver.display(&Type::plain(self.id))))
    }

    fn set_kind(&mut self, kind: TypeKind, base: Option<il::TypeId>, flags: TypeFlags) {
        let definition = self.definition();
        (definition.kind, definition.base, definition.flags) = (kind, base.map(Type::plain), flags);
    }
}

#[diagnostic::on_unimplemented(
    message = "a constant of type `{Self}` cannot cross to C#",
    note = "use plain data or `&str`, or add `#[managed(skip)]`"
)]
pub trait ConstantValue {
    fn declare(self, item: Item, ty: &mut TypeBuilder<'_, '_>) -> Result<()>;
}

impl ConstantValue for &'static str {
    fn declare(self, item: Item, ty: &mut TypeBuilder<'_, '_>) -> Result<()> {
        ty.literal(item, Type::STRING, Constant::String(self.encode_utf16().collect()))
    }
}

/// A number, `bool` or enum is a `const`. C# has none of a struct, so that is a static property.
#[diagnostic::do_not_recommend]
impl<T: Plain> ConstantValue for T {
    fn declare(self, item: Item, builder: &mut TypeBuilder<'_, '_>) -> Result<()> {
        let ty = builder.resolver.stored_type::<T>()?;
        let (ops, literal) = constant_op(self, &ty, builder.resolver);
        if let Some(literal) = literal {
            return builder.literal(item, ty, literal);
        }
        let header =
            MethodHeader { item, role: Role::Getter, is_public: true, has_receiver: false, parameter_names: &[] };
        let getter = builder.declare_method::<(), T>(item.name, header, il::Implementation::Body)?;
        let body = il::Body { code: ops.into_iter().chain([il::Op::Ret]).collect(), ..il::Body::default() };
        builder.resolver.draft().module.set_body(getter, body);
        Ok(())
    }
}

/// A Rust array is an inline array, named for its element and length.
impl<T: Plain, const N: usize> HostType for [T; N] {
    const NAMESPACE: &'static str = "Claret";
    const ITEM: Item = Item { name: "Array", rust_name: "array", docs: "" };

    fn declare(ty: &mut TypeBuilder<'_, '_>) -> Result<()> {
        ty.value_struct();
        let element = ty.resolver.stored_type::<T>()?;
        let element_name = element.id().map(|id| ty.resolver.type_def(id).name.clone()).unwrap_or_default();
        ty.definition().name = format!("{element_name}Array{N}").into();
        let length = u32::try_from(N).ok().filter(|&length| length > 0 && size_of::<Self>() <= MAX_STRUCT_SIZE);
        ty.definition().inline_length = Some(length.ok_or_else(|| ty.mistake("is empty or over 16 KiB: use a `Vec`"))?);
        let item = Item { name: "element", rust_name: "element", docs: "" };
        ty.field(&FieldHeader { item, is_public: false, is_readonly: false }, element)
    }
}

/// Compiled code copies structs in its frames, which are small.
const MAX_STRUCT_SIZE: usize = 16 << 10;
