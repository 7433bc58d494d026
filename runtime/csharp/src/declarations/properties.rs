//! Declares properties and indexers, with their accessors and storage.

use super::members::Site;
use super::modifiers::{ACCESS, access_is_within, written_access};
use super::*;
use crate::syntax::{Accessor, AccessorKind, ExprKind, Literal, PropertyDecl};

/// The name of an accessor. That of an explicit implementation keeps the interface in front.
pub fn accessor_name(prefix: &str, member: &str) -> Name {
    match member.rsplit_once('.') {
        Some((interface, name)) => format!("{interface}.{prefix}_{name}").into(),
        None => [prefix, "_", member].into_iter().collect(),
    }
}

/// The getter or setter of a property. `stem` is the property's name in metadata.
pub fn accessor_def(property: &PropertyDef, stem: &str, kind: AccessorKind) -> MethodDef {
    let flags = (property.flags - MemberFlags::REQUIRED) | MemberFlags::SPECIAL_NAME;
    let name = accessor_name(if kind == AccessorKind::Get { "get" } else { "set" }, stem);
    let mut def = MethodDef {
        access: property.access,
        params: property.params.clone(),
        ..MethodDef::new(property.owner, name, flags)
    };
    if kind == AccessorKind::Get {
        (def.returns, def.return_ref) = (property.ty.clone(), property.ref_kind);
    } else {
        def.params.push(Param::new("value", property.ty.clone()));
    }
    if kind == AccessorKind::Init {
        def.flags = (def.flags | MemberFlags::INIT_ONLY) - MemberFlags::READONLY;
    }
    def
}

impl<'a> Declarations<'a> {
    pub(super) fn declare_property(&mut self, site: Site<'a, '_>, decl: &'a PropertyDecl) {
        let (is_indexer, is_explicit) = (decl.parameters.is_some(), decl.explicit_interface.is_some());
        let mut allowed = self.function_modifiers(site.owner, is_explicit);
        allowed.set(Modifiers::STATIC, !is_indexer);
        allowed.set(
            Modifiers::REQUIRED,
            !is_indexer && !is_explicit && self.type_def(site.owner).kind != TypeKind::Interface,
        );
        let modifiers = self.allow_modifiers(site.member.modifiers, allowed, decl.name.span);
        let simple_name = if is_indexer { Name::new(INDEXER) } else { decl.name.name.clone() };
        let (explicit, name) = self.bind_explicit(site, decl.explicit_interface.as_ref(), &simple_name);
        let mut def = self.property_header(site, decl, name, modifiers);
        let generated = site.is_generated_regex().then(|| self.generate_regex(site, &decl.name, &def.ty));
        let field = if generated.is_some() { None } else { self.declare_property_storage(site, decl, &def, modifiers) };
        let stem = def.name.replace(INDEXER, &indexer_name(&site.member.attributes));
        let mut accessors = Vec::new();
        for accessor in &decl.accessors {
            let slot = if accessor.kind == AccessorKind::Get { def.getter } else { def.setter };
            if slot.is_some() {
                self.error(1007, accessor.span, "this accessor is already defined");
                continue;
            }
            let (method, code) = self.accessor(&def, &stem, accessor, modifiers, field);
            let id = self.add_method_at(site, method);
            *if accessor.kind == AccessorKind::Get { &mut def.getter } else { &mut def.setter } = Some(id);
            accessors.push((id, accessor, code.or(generated)));
        }
        self.check_accessors(decl, &def, field.is_some());
        if let Some(init) = site.block.and(decl.accessors.iter().find(|accessor| accessor.kind == AccessorKind::Init)) {
            self.error(9304, init.span, "an extension property has no 'init' accessor");
        }
        let id = self.symbols.output.add_property(def);
        self.symbols.facts.backing_fields.extend(field.map(|field| (id, field)));
        let source = site.source_member(MemberId::Property(id), &decl.name, modifiers);
        for (method, accessor, code) in accessors {
            self.symbols.facts.accessor_owners.insert(method, id);
            self.add_accessor(site.owner, &source, method, Some(accessor), code);
        }
        if site.block.is_some() {
            self.list_extension(site, &source);
            self.source_mut(site.owner).members.push(source);
        } else {
            self.add_member(site.owner, SourceMember { explicit, ..source });
        }
    }

    /// Lists an accessor of a property or event.
    pub(super) fn add_accessor(
        &mut self,
        owner: TypeId,
        parent: &SourceMember<'a>,
        id: MethodId,
        accessor: Option<&'a Accessor>,
        code: Option<Code<'a>>,
    ) {
        let syntax = match accessor {
            Some(accessor) => MemberSyntax { span: accessor.span, attributes: &accessor.attributes, ..parent.syntax },
            None => MemberSyntax { attributes: &[], ..parent.syntax },
        };
        self.add_member(
            owner,
            SourceMember { code, receiver: parent.receiver, ..SourceMember::new(MemberId::Method(id), syntax) },
        );
    }

    fn property_header(&self, site: Site, decl: &PropertyDecl, name: Name, modifiers: Modifiers) -> PropertyDef {
        let scope = site.scope(&self.symbols);
        let (mut ty, ref_kind) = bind_return_type(&scope, &decl.ty, &mut self.sink());
        if ty == Type::VOID {
            self.error(
                if decl.parameters.is_some() { 620 } else { 547 },
                decl.name.span,
                "a property or indexer cannot be 'void'",
            );
            ty = ERROR_TYPE;
        }
        let params = bind_parameters(&scope, decl.parameters.as_deref().unwrap_or_default(), &mut self.sink());
        let has_code = decl.accessors.iter().any(|accessor| accessor.body.is_some());
        let (access, flags) = self.function_header(site.owner, modifiers, decl.explicit_interface.is_some(), has_code);
        PropertyDef { access, flags, ref_kind, params, ..PropertyDef::new(site.owner, name, ty) }
    }

    fn declare_property_storage(
        &mut self,
        site: Site<'a, '_>,
        decl: &'a PropertyDecl,
        def: &PropertyDef,
        modifiers: Modifiers,
    ) -> Option<FieldId> {
        let owner = self.type_def(site.owner);
        let is_static = def.flags.contains(MemberFlags::STATIC);
        let is_interface_instance = owner.kind == TypeKind::Interface && !is_static;
        let may_be_automatic = decl.parameters.is_none()
            && !def.flags.contains(MemberFlags::ABSTRACT)
            && !modifiers.contains(Modifiers::EXTERN);
        let is_automatic =
            may_be_automatic && !is_interface_instance && decl.accessors.iter().any(|accessor| accessor.body.is_none());
        let has_storage = is_automatic || decl.uses_field;
        let automatic = |kind| decl.accessors.iter().any(|accessor| accessor.kind == kind && accessor.body.is_none());
        let is_fixed = owner.flags.contains(TypeFlags::READONLY) && !is_static;
        let fault = first_fault! {
            decl.initializer.is_some() && is_interface_instance
                => (8053, "belongs to an interface, so it has no initializer"),
            decl.initializer.is_some() && !has_storage => (8050, "has no storage of its own, so it has no initializer"),
            has_storage && is_interface_instance => (525, "belongs to an interface, so it has no storage"),
            has_storage && site.block.is_some() => (9282, "is an extension, so it has no storage"),
            has_storage && def.ref_kind != RefKind::Value
                => (8145, "has storage of its own, so it cannot return by reference"),
            is_automatic && decl.accessors.iter().all(|accessor| accessor.kind != AccessorKind::Get)
                => (8051, "is automatic, so it needs a getter"),
            is_automatic && automatic(AccessorKind::Set) && is_fixed
                => (8341, "belongs to a readonly struct, so it has no automatic setter"),
            is_automatic && automatic(AccessorKind::Set) && modifiers.contains(Modifiers::READONLY)
                => (8659, "is readonly, so it has no automatic setter"),
        };
        self.reject(decl.name.span, || def.name.to_string(), fault);
        if !has_storage || is_interface_instance || site.block.is_some() {
            return None;
        }
        let is_never_set = !decl.uses_field && decl.accessors.iter().all(|accessor| accessor.kind != AccessorKind::Set);
        let mut flags = def.flags & MemberFlags::STATIC;
        flags.set(MemberFlags::READONLY, is_never_set || is_fixed || modifiers.contains(Modifiers::READONLY));
        let field = self.add_hidden_field(site.owner, &def.name, def.ty.clone(), flags);
        let of_definition = site.definition.and_then(|(_, member)| match &member.kind {
            syntax::MemberKind::Property(definition) => definition.initializer.as_ref(),
            _ => None,
        });
        self.add_initializer(site, field, &decl.name, decl.initializer.as_ref().or(of_definition));
        Some(field)
    }

    fn accessor(
        &self,
        property: &PropertyDef,
        stem: &str,
        accessor: &'a Accessor,
        modifiers: Modifiers,
        field: Option<FieldId>,
    ) -> (MethodDef, Option<Code<'a>>) {
        let is_of_struct =
            self.type_def(property.owner).kind == TypeKind::Struct && !property.flags.contains(MemberFlags::STATIC);
        let mut allowed =
            if property.flags.contains(MemberFlags::EXPLICIT_IMPLEMENTATION) { Modifiers::empty() } else { ACCESS };
        allowed.set(Modifiers::READONLY, is_of_struct);
        let own = self.allow_modifiers(accessor.modifiers, allowed, accessor.span);
        let mut def = accessor_def(property, stem, accessor.kind);
        let is_automatic_getter = accessor.body.is_none() && accessor.kind == AccessorKind::Get;
        if own.contains(Modifiers::READONLY) || is_of_struct && is_automatic_getter {
            def.flags |= MemberFlags::READONLY;
        }
        if let Some(access) = written_access(own) {
            def.access = access;
            let fault = first_fault! {
                access == property.access || !access_is_within(access, property.access)
                    => (273, "must be more accessible than its accessor"),
                access == Access::Private && def.flags.contains(MemberFlags::ABSTRACT)
                    => (442, "is abstract, so its accessors cannot be private"),
            };
            self.reject(accessor.span, || property.name.to_string(), fault);
            if access == Access::Private {
                def.flags -= MemberFlags::VIRTUAL;
            }
        }
        let automatic = if accessor.kind == AccessorKind::Get { Synthesized::Getter } else { Synthesized::Setter };
        let code = accessor.body.as_ref().map(Code::Body).or(field.map(|field| Code::Synthesized(automatic(field))));
        self.set_implementation(&mut def, modifiers, code.is_some(), accessor.span);
        (def, code)
    }

    fn check_accessors(&self, decl: &PropertyDecl, def: &PropertyDef, has_storage: bool) {
        let restricted = decl.accessors.iter().filter(|accessor| accessor.modifiers.intersects(ACCESS)).count();
        let is_by_reference = def.ref_kind != RefKind::Value && !has_storage;
        let is_static = def.flags.contains(MemberFlags::STATIC);
        let fault = first_fault! {
            decl.accessors.is_empty() => (548, "needs an accessor"),
            decl.parameters.as_ref().is_some_and(Vec::is_empty) => (1551, "needs a parameter"),
            def.params.iter().any(|param| matches!(param.ref_kind, RefKind::Ref | RefKind::Out))
                => (631, "cannot take 'ref' or 'out' parameters"),
            def.setter.is_some() && def.params.iter().any(|param| param.name == "value")
                => (316, "has a parameter with the name of the setter's 'value'"),
            def.flags.contains(MemberFlags::READONLY)
                && decl.accessors.iter().any(|accessor| accessor.modifiers.contains(Modifiers::READONLY))
                => (8660, "is readonly, so its accessors need not say so"),
            matches!(&decl.accessors[..], [only] if only.modifiers.contains(Modifiers::READONLY))
                => (8664, "has one accessor, so 'readonly' belongs on the whole"),
            restricted > 1 => (274, "restricts the access of both its accessors"),
            restricted == 1 && decl.accessors.len() == 1 && !def.flags.contains(MemberFlags::OVERRIDE)
                => (276, "restricts the access of its only accessor"),
            is_by_reference && def.getter.is_none() => (8146, "returns by reference, so it needs a getter"),
            is_by_reference && def.setter.is_some() => (8147, "returns by reference, so it has no setter"),
            is_static && decl.accessors.iter().any(|accessor| accessor.kind == AccessorKind::Init)
                => (8856, "is static, so it has no 'init' accessor"),
        };
        self.reject(decl.name.span, || def.name.to_string(), fault);
    }
}

/// An indexer's name in metadata. It is needed before attributes are bound, so only a literal counts.
fn indexer_name(attributes: &[syntax::Attribute]) -> String {
    let written = attributes.iter().find_map(|attribute| {
        let name = super::attributes::last_identifier(&attribute.name)?;
        let ExprKind::Literal(Literal::String(text)) = &attribute.args.first()?.value.kind else { return None };
        matches!(name.name.as_str(), "IndexerName" | "IndexerNameAttribute").then(|| String::from_utf16_lossy(text))
    });
    written.unwrap_or_else(|| "Item".to_owned())
}
