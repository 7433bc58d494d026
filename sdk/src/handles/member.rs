//! Members whose types the host learns only at run time, as an inspector or a console does. Values cross as objects.

use std::fmt;

use claret_il::{self as il, Access, FieldRef, MemberFlags, MemberId, Metadata, MethodId, MethodRef, Type};
use claret_vm::{Outcome, Vm};

use super::{Attribute, Class};
use crate::call::{Operation, Shape, Signature};
use crate::{Array, Context, Error, Function, IntoManaged, Local, Object, Result, Typed};

/// A field, property, method, constructor or event, from [`Class::members`]. It can be kept and sent to other threads.
///
/// It works as `System.Reflection` does in a script: it reaches the same members and converts values in the same way,
/// and what a method throws arrives inside a `TargetInvocationException`.
///
/// ```
/// use claret::MemberKind;
///
/// let runtime = claret::Runtime::new()?;
/// let script = runtime.compile(r#"class Orc { int hp = 30; public string Name { get; set; } = "Grub"; }"#)?;
/// runtime.enter(|cx| {
///     let class = script.class(cx, "Orc")?;
///     let orc = class.constructor::<(), claret::Object>(cx)?.call(cx, ())?;
///     let mut rows = Vec::new();
///     let has_value = |kind| matches!(kind, MemberKind::Field | MemberKind::Property);
///     for member in class.members(cx)?.iter().filter(|member| has_value(member.kind())) {
///         let value = member.get(cx, orc)?.expect("neither is null");
///         rows.push(format!("{} = {}", member.name(), value.stringify(cx)?));
///     }
///     assert_eq!(rows, ["hp = 30", "Name = Grub"]);
///     Ok(())
/// })?;
/// # Ok::<(), claret::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Member {
    owner: Class,
    id: MemberId,
    name: String,
    kind: MemberKind,
    is_static: bool,
    is_public: bool,
    can_set: bool,
    value_class: Class,
    parameters: Vec<(String, Class)>,
}

/// What a [`Member`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MemberKind {
    /// A field, a constant, or a member of an enum.
    Field,
    /// A property. An indexer is one with parameters.
    Property,
    /// A method or an operator.
    Method,
    /// An instance constructor.
    Constructor,
    /// An event.
    Event,
}

/// The signature of the virtual machine's invokers.
type Invocation = (Object, Object, Array<Object>);

impl Class {
    /// The members that scripts can reach: its own as they are declared, then those of each base class but `object`.
    /// Accessors, and what the compiler made up, are left out.
    pub fn members(&self, cx: &Context<'_>) -> Result<Vec<Member>> {
        let vm = self.resolver(cx)?.vm;
        let mut members = Vec::new();
        for owner in vm.ancestry(&self.ty).filter(|owner| *owner != Type::OBJECT) {
            let declared = owner.id().into_iter().flat_map(|id| &vm.type_def(id).members);
            let described = declared.filter_map(|&(_, id)| Member::describe(vm, &owner, id));
            members.extend(described.filter(|member| owner == self.ty || member.kind != MemberKind::Constructor));
        }
        Ok(members)
    }

    /// The class that it derives from.
    pub fn base(&self, cx: &Context<'_>) -> Result<Option<Class>> {
        let vm = self.resolver(cx)?.vm;
        Ok(vm.base_type(&self.ty).map(|base| Class::new(vm, base)))
    }

    /// The type arguments of a generic type, or the element type of an array.
    pub fn type_arguments(&self, cx: &Context<'_>) -> Result<Vec<Class>> {
        let vm = self.resolver(cx)?.vm;
        let arguments =
            if let Type::Array(element, _) = &self.ty { std::slice::from_ref(&**element) } else { self.ty.args() };
        Ok(arguments.iter().map(|argument| Class::new(vm, argument.clone())).collect())
    }
}

impl Member {
    /// `None` for what is not listed. A generic method is not, since its types would be open.
    fn describe(vm: &Vm, owner: &Type, id: MemberId) -> Option<Self> {
        let (kind, name, flags, ty, can_set) = match id {
            MemberId::Field(id) => {
                let it = vm.field_def(id);
                (MemberKind::Field, &it.name, it.flags, &it.ty, vm.is_settable(id))
            }
            MemberId::Property(id) => {
                let it = vm.property_def(id);
                let can_set = it.setter.is_some_and(|setter| vm.is_reachable(MemberId::Method(setter)));
                (MemberKind::Property, &it.name, it.flags, &it.ty, can_set)
            }
            MemberId::Method(id) => {
                let it = vm.method_def(id);
                let is_plain = !it.flags.contains(MemberFlags::SPECIAL_NAME) || it.name.starts_with("op_");
                let kind = if it.is_constructor() { MemberKind::Constructor } else { MemberKind::Method };
                (it.generics.is_empty() && (is_plain || it.is_constructor())).then_some(())?;
                (kind, &it.name, it.flags, &it.returns, false)
            }
            MemberId::Event(id) => {
                let it = vm.event_def(id);
                (MemberKind::Event, &it.name, it.flags, &it.ty, false)
            }
            MemberId::Type(_) => return None,
        };
        let is_written =
            !flags.contains(MemberFlags::SYNTHESIZED) || kind != MemberKind::Field && !name.starts_with('<');
        let class = |ty: &Type| Class::new(vm, ty.substitute(owner.args(), &[]));
        (is_written && vm.is_reachable(id)).then(|| Self {
            owner: Class::new(vm, owner.clone()),
            id,
            name: name.to_string(),
            kind,
            is_static: flags.contains(MemberFlags::STATIC),
            is_public: vm.declaration_of(id).1 == Access::Public,
            can_set,
            value_class: class(if kind == MemberKind::Constructor { owner } else { ty }),
            parameters: vm.member_params(id).iter().map(|param| (param.name.to_string(), class(&param.ty))).collect(),
        })
    }

    /// Its name. That of a constructor is `.ctor`, and that of an indexer `this[]`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is.
    pub fn kind(&self) -> MemberKind {
        self.kind
    }

    /// The type that declares it.
    pub fn owner(&self) -> &Class {
        &self.owner
    }

    /// The type of its value, or of what it returns or makes.
    pub fn class(&self) -> &Class {
        &self.value_class
    }

    /// The names and types of its parameters.
    pub fn parameters(&self) -> &[(String, Class)] {
        &self.parameters
    }

    /// Whether it needs no object. Give it [`Null`](crate::Null) for one.
    pub fn is_static(&self) -> bool {
        self.is_static
    }

    /// Whether it is declared `public`.
    pub fn is_public(&self) -> bool {
        self.is_public
    }

    /// Whether it is a field or property that [`set`](Self::set) can write.
    pub fn can_set(&self) -> bool {
        self.can_set
    }

    /// The attributes that are written on it.
    pub fn attributes(&self, cx: &Context<'_>) -> Result<Vec<Attribute>> {
        let vm = self.owner.resolver(cx)?.vm;
        Ok(vm.attributes_of(self.id).iter().map(|attribute| Attribute::read(attribute, vm)).collect())
    }

    /// Reads a field or a property. A struct comes in a box of its own.
    pub fn get<'s>(&self, cx: &mut Context<'s>, object: impl IntoManaged<Object>) -> Result<Option<Local<'s, Object>>> {
        self.accessor(cx, false)?.call(cx, (crate::Null, object, Vec::<crate::Null>::new()))
    }

    /// Writes a field or a property. That of a boxed struct changes in the box.
    pub fn set(
        &self,
        cx: &mut Context<'_>,
        object: impl IntoManaged<Object>,
        value: impl IntoManaged<Object>,
    ) -> Result<()> {
        self.accessor(cx, true)?.call(cx, (crate::Null, object, vec![value])).map(drop)
    }

    /// Calls a method, a constructor or an indexer's getter. `void` gives `None`.
    pub fn invoke<'s>(
        &self,
        cx: &mut Context<'s>,
        object: impl IntoManaged<Object>,
        arguments: impl IntoManaged<Array<Object>>,
    ) -> Result<Option<Local<'s, Object>>> {
        let invoker = match self.id {
            MemberId::Method(id) => self.bind(cx, |vm| vm.method_invoker(&self.method(id))),
            _ => self.accessor(cx, false),
        };
        invoker?.call(cx, (crate::Null, object, arguments))
    }

    fn accessor(&self, cx: &mut Context<'_>, sets: bool) -> Result<Function<Invocation, Option<Object>>> {
        let vm = self.owner.resolver(cx)?.vm;
        let accessor = match self.id {
            MemberId::Field(id) => {
                return self
                    .bind(cx, |vm| vm.field_invoker(&FieldRef { id, type_args: self.owner.ty.args().clone() }, sets));
            }
            MemberId::Property(id) if sets => vm.property_def(id).setter,
            MemberId::Property(id) => vm.property_def(id).getter,
            _ => None,
        };
        let verb = if sets { "written" } else { "read" };
        let id = accessor.ok_or_else(|| Error::binding(format!("`{self:?}` cannot be {verb}")))?;
        self.bind(cx, |vm| vm.method_invoker(&self.method(id)))
    }

    fn method(&self, id: MethodId) -> MethodRef {
        MethodRef { id, type_args: self.owner.ty.args().clone(), method_args: il::TypeArgs::EMPTY }
    }

    fn bind(
        &self,
        cx: &mut Context<'_>,
        find: impl FnOnce(&Vm) -> Outcome<MethodRef>,
    ) -> Result<Function<Invocation, Option<Object>>> {
        let resolver = &mut self.owner.resolver(cx)?;
        let shape = Shape::of::<<Invocation as Signature>::Slots, <Option<Object> as Typed>::Managed>(resolver)?;
        let invoker = cx.checked(find(resolver.vm))?;
        // SAFETY: every invoker has that signature.
        unsafe { Function::bind(Operation::Call(invoker), shape, cx) }
    }
}

impl fmt::Debug for Member {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.owner.name(), self.name)
    }
}
