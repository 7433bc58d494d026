//! Types that the host discovers at run time, and their members by name.

use std::fmt;

use claret_il::{self as il, Constant, Metadata, Type, TypeFlags, TypeKind};
use claret_vm::Vm;

use crate::call::{Query, Rules, Shape, Signature, SlotType};
use crate::runtime::Home;
use crate::types::{Resolver, Scope};
use crate::{ClassField, Context, Field, FromManaged, Function, ManagedType, Method, ObjectType, Result, Typed};

/// A class, struct, interface or enum. It can be kept and sent to other threads.
///
/// Lookups find public and internal members, inherited ones too. `#[unsafe_accessor]` reaches the others.
#[derive(Clone, PartialEq)]
pub struct Class {
    home: Home,
    pub(crate) ty: Type,
    name: String,
    is_concrete: bool,
}

/// An attribute on a [`Class`], as it was written. Reading it runs no script code.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attribute {
    /// The full name of its class.
    pub type_name: String,
    /// The arguments of its constructor.
    pub arguments: Vec<AttributeValue>,
    /// The fields and properties that it sets.
    pub named: Vec<(String, AttributeValue)>,
}

/// An argument of an [`Attribute`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AttributeValue {
    /// `null`.
    Null,
    /// A `bool`.
    Bool(bool),
    /// Any integer, `char` or enum value.
    Integer(i128),
    /// A `float` or `double`.
    Float(f64),
    /// A `string`.
    String(String),
    /// The full name of the type in a `typeof`.
    Type(String),
    /// An array.
    Array(Vec<AttributeValue>),
}

impl Context<'_> {
    /// Finds a type by its full name: in the core library, among the host's, or in the newest script that defines it.
    pub fn class(&self, name: &str) -> Result<Class> {
        Ok(Class::new(self.vm(), self.resolver().named_type(name, &[])?))
    }

    /// The type that a Rust type stands for.
    pub fn class_of<T: Typed + ?Sized>(&self) -> Result<Class> {
        Ok(Class::new(self.vm(), T::Managed::resolve(&mut self.resolver())?))
    }
}

impl Class {
    pub(crate) fn new(vm: &Vm, ty: Type) -> Self {
        let is_concrete = ty.id().map(|id| vm.type_def(id)).is_none_or(|definition| {
            definition.kind != TypeKind::Interface
                && !definition.flags.intersects(TypeFlags::ABSTRACT | TypeFlags::STATIC)
        });
        Self {
            home: Home::of(vm.unit_of(il::ModuleId::CORE, [&ty]), vm),
            name: vm.names().display(&ty),
            ty,
            is_concrete,
        }
    }

    /// Its full name, as `Type.ToString` gives it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it can have instances of its own: it is not abstract, static or an interface.
    pub fn is_concrete(&self) -> bool {
        self.is_concrete
    }

    /// Whether it is a `T`, derives from one or implements one: `class.is::<dyn Brain>(cx)`.
    pub fn is<T: ObjectType + ?Sized>(&self, cx: &Context<'_>) -> Result<bool> {
        Ok(cx.vm().is_assignable(&self.ty, &T::Managed::resolve(&mut self.resolver(cx)?)?))
    }

    /// Whether it is another class, derives from it or implements it.
    pub fn is_assignable_to(&self, cx: &Context<'_>, other: &Class) -> Result<bool> {
        self.home.check(cx).and(other.home.check(cx))?;
        Ok(cx.vm().is_assignable(&self.ty, &other.ty))
    }

    /// The attributes that are written on it.
    pub fn attributes(&self, cx: &Context<'_>) -> Result<Vec<Attribute>> {
        let vm = self.resolver(cx)?.vm;
        Ok(self.ty.id().iter().flat_map(|&id| &vm.type_def(id).attributes).map(|it| Attribute::read(it, vm)).collect())
    }

    /// The first attribute with a name. As in C#, its namespace and the suffix `Attribute` can be left out.
    pub fn attribute(&self, cx: &Context<'_>, name: &str) -> Result<Option<Attribute>> {
        let is_named =
            |full: &str| full.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with(['.', '+']));
        let matches = |full: &str| is_named(full) || full.strip_suffix("Attribute").is_some_and(is_named);
        Ok(self.attributes(cx)?.into_iter().find(|attribute| matches(&attribute.type_name)))
    }

    /// Finds a constructor. `R` is what to return the new object as, such as `Object` or `Ref<dyn Brain>`.
    pub fn constructor<A: Signature, R: FromManaged>(&self, cx: &Context<'_>) -> Result<Function<A, R>> {
        let resolver = &mut self.resolver(cx)?;
        let shape = Shape::of::<A::Slots, R::Managed>(resolver)?;
        // SAFETY: the query matched the shape.
        unsafe { Function::bind(self.query(".ctor").constructor(&shape, resolver)?, shape, cx) }
    }

    /// Finds a static method.
    pub fn function<A: Signature, R: FromManaged>(&self, cx: &Context<'_>, name: &str) -> Result<Function<A, R>> {
        let resolver = &mut self.resolver(cx)?;
        let shape = Shape::of::<A::Slots, R::Managed>(resolver)?;
        // SAFETY: the query matched the shape.
        unsafe { Function::bind(self.query(name).static_method(&shape, resolver)?, shape, cx) }
    }

    /// Finds an instance method. `A` leaves out the receiver.
    pub fn method<A: Signature, R: FromManaged>(&self, cx: &Context<'_>, name: &str) -> Result<Method<A, R>> {
        let (shape, resolver) = self.instance_shape::<A, R>(cx)?;
        // SAFETY: the query matched the shape.
        unsafe { Method::bind(self.query(name).instance_method(&shape, &resolver)?, shape, cx) }
    }

    /// Finds a way to read an instance field or property.
    pub fn getter<T: FromManaged>(&self, cx: &Context<'_>, name: &str) -> Result<Method<(), T>> {
        self.variable(cx, name)
    }

    /// Finds a way to write an instance field or property.
    pub fn setter<T: Typed>(&self, cx: &Context<'_>, name: &str) -> Result<Method<(T,), ()>> {
        self.variable(cx, name)
    }

    /// Finds an instance field of exactly this type, which Rust then reads and writes with no call.
    pub fn field<T: FromManaged + ?Sized>(&self, cx: &Context<'_>, name: &str) -> Result<ClassField<T>> {
        ClassField::find(self.ty.clone(), name, &mut self.resolver(cx)?)
    }

    /// Finds a static field of exactly this type, and runs the static constructor if it has not run.
    pub fn static_field<'s, T: FromManaged + ?Sized>(&self, cx: &mut Context<'s>, name: &str) -> Result<Field<'s, T>> {
        super::field::find_static(self.ty.clone(), name, &mut self.resolver(cx)?, cx)
    }

    fn variable<A: Signature, R: FromManaged>(&self, cx: &Context<'_>, name: &str) -> Result<Method<A, R>> {
        let (shape, resolver) = self.instance_shape::<A, R>(cx)?;
        // SAFETY: the query matched the shape.
        unsafe { Method::bind(self.query(name).variable(&shape, &resolver)?, shape, cx) }
    }

    fn instance_shape<'s, A: Signature, R: Typed>(&self, cx: &Context<'s>) -> Result<(Shape, Resolver<'s>)> {
        let mut resolver = self.resolver(cx)?;
        let mut shape = Shape::of::<A::Slots, R::Managed>(&mut resolver)?;
        shape.parameters.insert(0, SlotType::receiver(self.ty.clone(), &resolver));
        Ok((shape, resolver))
    }

    fn query<'a>(&self, name: &'a str) -> Query<'a> {
        Query { owner: self.ty.clone(), name, rules: Rules::Visible }
    }

    /// One that looks for names in this type's own script first.
    pub(super) fn resolver<'s>(&self, cx: &Context<'s>) -> Result<Resolver<'s>> {
        self.home.check(cx)?;
        let script = self.ty.id().map(|id| id.module).filter(|&module| module != il::ModuleId::CORE);
        Ok(Resolver { vm: cx.vm(), scope: Scope::Loaded(cx.shared(), script) })
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

impl Attribute {
    pub(super) fn read(attribute: &il::Attribute, vm: &Vm) -> Self {
        Self {
            type_name: vm.names().display(&attribute.ty),
            arguments: attribute.arguments.iter().map(|value| AttributeValue::read(value, vm)).collect(),
            named: attribute
                .named
                .iter()
                .map(|(name, value)| (name.to_string(), AttributeValue::read(value, vm)))
                .collect(),
        }
    }
}

impl AttributeValue {
    fn read(value: &il::AttributeValue, vm: &Vm) -> Self {
        match value {
            il::AttributeValue::Type(ty) => Self::Type(vm.names().display(ty)),
            il::AttributeValue::Array(_, items) => Self::Array(items.iter().map(|item| Self::read(item, vm)).collect()),
            il::AttributeValue::Constant(_, constant) => match constant {
                Constant::Bool(value) => Self::Bool(*value),
                Constant::Integer(value) => Self::Integer(*value),
                Constant::F32(value) => Self::Float((*value).into()),
                Constant::F64(value) => Self::Float(*value),
                Constant::String(text) => Self::String(String::from_utf16_lossy(text)),
                // C# allows no `decimal` in an attribute.
                Constant::Null | Constant::Decimal { .. } => Self::Null,
            },
        }
    }
}
