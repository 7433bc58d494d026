//! Declares a host type's methods, and the properties, overrides and implementations that they make up.

use claret_il::{
    Access, Implementation, InterfaceImplementation, MemberFlags, MemberId, Metadata, MethodDef, MethodId, MethodRef,
    Param, PropertyDef, RefKind, Type, TypeFlags, TypeKind, core,
};

use super::draft::{HostCode, Twin};
use super::shim::Parameters;
use super::{Class, HostResult, Item, TypeBuilder};
use crate::call::Slots;
use crate::types::Resolver;
use crate::types::raw::Raw;
use crate::{Context, IntoManaged, Local, ManagedType, Plain, Result, Value};

#[derive(Clone, Copy)]
pub struct MethodHeader {
    pub item: Item,
    pub role: Role,
    pub is_public: bool,
    /// Whether the first parameter is `this`. A constructor's is, though its Rust function has none.
    pub has_receiver: bool,
    pub parameter_names: &'static [&'static str],
}

/// What a function is to C#.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Method,
    Constructor,
    Getter,
    Setter,
    /// A getter if it returns something, else a setter.
    Indexer,
    Operator,
    Overridable,
    Abstract,
    Finalizer,
    /// Of the method with its name in `object`.
    Override,
    /// Of the method with its Rust name in the interface that was listed last.
    Implementation,
}

impl MethodHeader {
    pub const TO_STRING: Self = Self::named("ToString", Role::Override, true, &[]);

    pub(super) const fn named(
        name: &'static str,
        role: Role,
        has_receiver: bool,
        names: &'static [&'static str],
    ) -> Self {
        Self {
            item: Item { name, rust_name: name, docs: "" },
            role,
            is_public: true,
            has_receiver,
            parameter_names: names,
        }
    }
}

impl TypeBuilder<'_, '_> {
    /// Adds a method that calls Rust. `body` reaches a safepoint only in converting an `R`, unless `USES_CONTEXT`.
    pub fn method<P: Parameters, R: HostResult, const USES_CONTEXT: bool>(
        &mut self,
        header: MethodHeader,
        body: impl for<'a, 's> Fn(&'a mut Context<'s>, P::Items<'a, 's>) -> Result<Value<'s, R::Managed>>
        + Send
        + Sync
        + 'static,
    ) -> Result<()> {
        self.host_method::<P::Slots, R::Managed>(header.item.name, header, P::code::<R, USES_CONTEXT, _>(body))
            .map(drop)
    }

    pub fn jit_method<P: Parameters, R: Plain>(&mut self, header: MethodHeader, twin: Twin) -> Result<()> {
        let method = self.declare_method::<P::Slots, R>(header.item.name, header, Implementation::Body)?;
        let draft = self.resolver.draft();
        draft.module.method_mut(method).flags |= MemberFlags::AGGRESSIVE_INLINING;
        draft.twins.push_back((method, twin));
        Ok(())
    }

    pub fn abstract_method<P: Parameters, R: HostResult>(&mut self, header: MethodHeader) -> Result<()> {
        self.declare_method::<P::Slots, R::Managed>(header.item.name, header, Implementation::Abstract).map(drop)
    }

    pub fn equality<T: Plain + PartialEq>(&mut self) -> Result<()> {
        for (name, when_equal) in [("op_Equality", true), ("op_Inequality", false)] {
            let header = MethodHeader::named(name, Role::Operator, false, &["left", "right"]);
            self.method::<(T, T), bool, false>(header, move |cx, (a, b)| ((a == b) == when_equal).into_managed(cx))?;
        }
        Ok(())
    }

    pub(super) fn disposable<C: Class>(&mut self) -> Result<()> {
        self.definition().interfaces.push(Type::plain(core::IDISPOSABLE));
        let header = MethodHeader::named("Dispose", Role::Implementation, true, &[]);
        self.method::<(Local<C>,), (), true>(header, |cx, (this,)| this.dispose(cx)?.into_managed(cx))
    }

    pub(super) fn host_method<S: Slots, R: ManagedType>(
        &mut self,
        name: &str,
        header: MethodHeader,
        code: HostCode,
    ) -> Result<MethodId> {
        let all = &mut self.resolver.draft().code;
        all.push(code);
        let number = all.len() as u32 - 1;
        self.declare_method::<S, R>(name, header, Implementation::Host(number))
    }

    pub(super) fn declare_method<S: Slots, R: ManagedType>(
        &mut self,
        name: &str,
        header: MethodHeader,
        implementation: Implementation,
    ) -> Result<MethodId> {
        let (mut params, returns) = (S::declare_all(self.resolver)?, declared_type::<R>(self.resolver)?);
        let is_instance = header.has_receiver || header.role == Role::Constructor;
        if matches!(self.definition().kind, TypeKind::Enum(_)) {
            return Err(self.mistake("is an enum, which has no methods in C#"));
        }
        let flags = if is_instance { self.receiver_flags(params.remove(0), &header)? } else { MemberFlags::STATIC };
        let mut method = MethodDef { implementation, returns, ..MethodDef::new(self.id, name, flags) };
        method.access = if header.is_public { Access::Public } else { Access::Private };
        params.iter_mut().zip(header.parameter_names).for_each(|(param, name)| param.name = (*name).into());
        method.params = params;

        let implemented = self.apply_role(&mut method, &header)?;
        let name = method.name.clone();
        let id = self.resolver.draft().module.add_method(method);
        self.add_member(&name, MemberId::Method(id), header.item)?;
        if let Some(declaration) = implemented {
            let implementation = InterfaceImplementation { declaration, implementation: MethodRef::plain(id) };
            self.definition().implementations.push(implementation);
        }
        if matches!(header.role, Role::Getter | Role::Setter | Role::Indexer) {
            self.add_accessor(id, &header)?;
        }
        Ok(id)
    }

    /// A class's receiver is the object, and a struct's is a pointer.
    fn receiver_flags(&mut self, receiver: Param, header: &MethodHeader) -> Result<MemberFlags> {
        let is_pointer = receiver.ref_kind != RefKind::Value;
        if receiver.ty != Type::plain(self.id) || is_pointer != self.definition().is_value_type() {
            let name = header.item.rust_name;
            return Err(
                self.mistake(format!("is not the `this` of `{name}`: take `&self`, `&mut self` or `Local<Self>`"))
            );
        }
        Ok(if receiver.ref_kind == RefKind::In { MemberFlags::READONLY } else { MemberFlags::empty() })
    }

    /// Returns the interface method that it implements.
    fn apply_role(&mut self, method: &mut MethodDef, header: &MethodHeader) -> Result<Option<MethodRef>> {
        let special = |method: &mut MethodDef, name: String| {
            (method.name, method.flags) = (name.into(), method.flags | MemberFlags::SPECIAL_NAME);
        };
        let name = header.item.name;
        match header.role {
            Role::Method => {}
            Role::Constructor => special(method, ".ctor".into()),
            Role::Getter => special(method, format!("get_{name}")),
            Role::Setter => special(method, format!("set_{name}")),
            Role::Indexer => special(method, if method.returns == Type::VOID { "set_Item" } else { "get_Item" }.into()),
            Role::Operator => special(method, name.into()),
            Role::Abstract => method.flags |= MemberFlags::VIRTUAL | MemberFlags::ABSTRACT,
            Role::Overridable if self.definition().flags.contains(TypeFlags::SEALED) => {
                return Err(
                    self.mistake(format!("is sealed, so `{name}` cannot be overridden: add `#[managed(open)]`"))
                );
            }
            Role::Overridable => method.flags |= MemberFlags::VIRTUAL,
            Role::Override => self.override_object(method, name)?,
            Role::Finalizer if self.definition().is_value_type() => {
                return Err(self.mistake("is a struct, which has no finalizer"));
            }
            Role::Finalizer => {
                self.definition().flags |= TypeFlags::HAS_FINALIZER;
                method.access = Access::Protected;
                self.override_object(method, "Finalize")?;
            }
            Role::Implementation => return self.implemented(method, header.item.rust_name).map(Some),
        }
        Ok(None)
    }

    fn override_object(&mut self, method: &mut MethodDef, name: &str) -> Result<()> {
        let slot = self.resolver.vm.core_method("System", "Object", name)?;
        self.check_signature(method, slot.id)?;
        (method.name, method.overrides) = (name.into(), Some(slot));
        method.flags |= MemberFlags::VIRTUAL | MemberFlags::OVERRIDE;
        Ok(())
    }

    fn implemented(&mut self, method: &mut MethodDef, rust_name: &str) -> Result<MethodRef> {
        let interface = self.definition().interfaces.last().and_then(Type::id);
        let members = interface.iter().flat_map(|&id| &self.resolver.type_def(id).members);
        let found = members.into_iter().find_map(|(name, member)| {
            let known_as = self.resolver.catalog().items.get(member).map_or(name.as_str(), |item| item.rust_name);
            if let (true, MemberId::Method(id)) = (known_as == rust_name, member) {
                Some((name.clone(), *id))
            } else {
                None
            }
        });
        let Some((name, declaration)) = found else {
            return Err(
                self.mistake(format!("replaces the provided method `{rust_name}`: move it to a trait of its own"))
            );
        };
        self.check_signature(method, declaration)?;
        method.name = name;
        Ok(MethodRef::plain(declaration))
    }

    fn check_signature(&self, method: &MethodDef, declaration: MethodId) -> Result<()> {
        let signature = |method: &MethodDef| {
            (method.params.iter().map(|it| (it.ty.clone(), it.ref_kind)).collect::<Vec<_>>(), method.returns.clone())
        };
        let declared = self.resolver.method_def(declaration);
        match signature(method) == signature(declared) && !method.is_static() {
            true => Ok(()),
            false => {
                Err(self.mistake(format!("has a `{}` that takes or returns other types than C#'s", declared.name)))
            }
        }
    }

    /// Adds a getter or setter to its property, which is made if this is its first accessor.
    fn add_accessor(&mut self, id: MethodId, header: &MethodHeader) -> Result<()> {
        let MethodDef { mut params, returns, flags, name: method_name, .. } = self.resolver.method_def(id).clone();
        let is_setter = method_name.starts_with("set_");
        let value =
            if is_setter { params.pop().filter(|_| returns == Type::VOID) } else { Some(Param::new("", returns)) };
        let Some(Param { ty, ref_kind: RefKind::Value, .. }) = value.filter(|value| value.ty != Type::VOID) else {
            let name = header.item.rust_name;
            return Err(
                self.mistake(format!("has an accessor `{name}` that neither returns a value nor only takes one"))
            );
        };
        let name = if header.role == Role::Indexer { "this[]" } else { header.item.name };
        let flags = flags & MemberFlags::STATIC;
        let existing = self.resolver.type_def(self.id).members_named(name).find_map(|member| {
            let MemberId::Property(id) = member else { return None };
            let property = self.resolver.property_def(id);
            let same_params = property.params.iter().map(|it| &it.ty).eq(params.iter().map(|it| &it.ty));
            (same_params && property.ty == ty && property.flags == flags).then_some(id)
        });
        let property = match existing {
            Some(property) => property,
            None => {
                let (owner, access, ref_kind) = (self.id, Access::Public, RefKind::Value);
                let (getter, setter, attributes) = Default::default();
                let new = PropertyDef {
                    owner,
                    name: name.into(),
                    access,
                    flags,
                    ty,
                    ref_kind,
                    params,
                    getter,
                    setter,
                    attributes,
                };
                let property = self.resolver.draft().module.add_property(new);
                self.add_member(name, MemberId::Property(property), header.item).map(|()| property)?
            }
        };
        let property = self.resolver.draft().module.properties.get_mut(property.index);
        *if is_setter { &mut property.setter } else { &mut property.getter } = Some(id);
        Ok(())
    }
}

/// The type for the host's module to say. It is made before any script, so it calls a script's class `object`.
pub(crate) fn declared_type<M: ManagedType>(resolver: &mut Resolver<'_>) -> Result<Type> {
    match M::resolve(resolver) {
        Err(_) if M::BY_NAME && M::Raw::IS_REFERENCE => Ok(Type::OBJECT),
        Ok(ty) if M::Raw::IS_REFERENCE && resolver.is_value_type(&ty) => Ok(Type::OBJECT),
        resolved => resolved,
    }
}
