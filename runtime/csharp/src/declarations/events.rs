//! Declares events, with their accessors and storage.

use super::members::Site;
use super::properties::accessor_name;
use super::*;
use crate::syntax::{AccessorKind, FieldDecl, PropertyDecl, ReturnType, TypeSyntax, Variable};

/// An event before it has accessors.
struct EventHeader<'a> {
    ident: &'a Ident,
    name: Name,
    explicit: Option<(Type, Name)>,
    modifiers: Modifiers,
    access: Access,
    flags: MemberFlags,
    ty: Type,
}

impl<'a> Declarations<'a> {
    pub(super) fn declare_field_events(&mut self, site: Site<'a, '_>, decl: &'a FieldDecl) {
        for Variable { name, initializer } in &decl.variables {
            let header = self.event_header(site, name, &decl.ty, None, false);
            let is_abstract = header.flags.contains(MemberFlags::ABSTRACT);
            let has_storage = !is_abstract && !header.modifiers.contains(Modifiers::EXTERN);
            let (owner, is_static) = (self.type_def(site.owner), header.flags.contains(MemberFlags::STATIC));
            let fault = first_fault! {
                initializer.is_some() && owner.kind == TypeKind::Interface && !is_static
                    => (68, "belongs to an interface, so it has no initializer"),
                initializer.is_some() && !has_storage => (74, "has no storage, so it has no initializer"),
                has_storage && !is_static && owner.kind == TypeKind::Interface
                    => (65, "needs 'add' and 'remove' accessors"),
                has_storage && !is_static && owner.flags.contains(TypeFlags::READONLY)
                    => (8342, "cannot have storage in a readonly struct"),
            };
            self.reject(name.span, || name.name.to_string(), fault);
            let field = has_storage.then(|| {
                self.add_hidden_field(site.owner, &name.name, header.ty.clone(), header.flags & MemberFlags::STATIC)
            });
            let code = [Synthesized::EventAdder, Synthesized::EventRemover]
                .map(|body| (None, field.map(|field| Code::Synthesized(body(field)))));
            let id = self.add_event(site, header, code);
            if let Some(field) = field {
                self.symbols.facts.event_fields.insert(id, field);
                self.add_initializer(site, field, name, initializer.as_ref());
            }
        }
    }

    pub(super) fn declare_event(&mut self, site: Site<'a, '_>, decl: &'a PropertyDecl) {
        let header = self.event_header(site, &decl.name, &decl.ty, decl.explicit_interface.as_ref(), true);
        let find = |kind| decl.accessors.iter().find(|accessor| accessor.kind == kind);
        let (Some(add), Some(remove)) = (find(AccessorKind::Add), find(AccessorKind::Remove)) else {
            return self.error(
                65,
                decl.name.span,
                format!("'{}' needs both an 'add' and a 'remove' accessor", decl.name.name),
            );
        };
        let fault = first_fault! {
            header.modifiers.contains(Modifiers::EXTERN) => (179, "is extern, so it has no accessors"),
            decl.accessors.len() > 2 => (1007, "has an accessor twice"),
            header.flags.contains(MemberFlags::ABSTRACT) => (8712, "is abstract, so it has no accessors"),
            decl.accessors.iter().any(|accessor| !accessor.modifiers.is_empty())
                => (1609, "has accessors with modifiers"),
            decl.accessors.iter().any(|accessor| accessor.body.is_none()) => (73, "has an accessor with no body"),
        };
        self.reject(decl.name.span, || decl.name.name.to_string(), fault);
        self.add_event(
            site,
            header,
            [add, remove].map(|accessor| (Some(accessor), accessor.body.as_ref().map(Code::Body))),
        );
    }

    fn event_header(
        &self,
        site: Site,
        ident: &'a Ident,
        ty: &ReturnType,
        interface: Option<&TypeSyntax>,
        has_code: bool,
    ) -> EventHeader<'a> {
        let modifiers = self.allow_modifiers(
            site.member.modifiers,
            self.function_modifiers(site.owner, interface.is_some()),
            ident.span,
        );
        let (explicit, name) = self.bind_explicit(site, interface, &ident.name);
        let (access, flags) = self.function_header(site.owner, modifiers, interface.is_some(), has_code);
        let ty = site.scope(&self.symbols).bind_type_unchecked(&ty.ty, &mut self.sink());
        if !self.symbols.is_delegate(&ty) && !is_error(&ty) {
            self.error(66, ident.span, format!("the event '{}' must have a delegate type", ident.name));
        }
        EventHeader { ident, name, explicit, modifiers, access, flags, ty }
    }

    fn add_event(
        &mut self,
        site: Site<'a, '_>,
        header: EventHeader,
        accessors: [(Option<&'a syntax::Accessor>, Option<Code<'a>>); 2],
    ) -> EventId {
        let EventHeader { ident, name, explicit, modifiers, access, flags, ty } = header;
        let [add, remove] = ["add", "remove"].map(|prefix| {
            let def = MethodDef::new(site.owner, accessor_name(prefix, &name), flags | MemberFlags::SPECIAL_NAME);
            let mut def = MethodDef { access, params: vec![Param::new("value", ty.clone())], ..def };
            let has_code = !flags.contains(MemberFlags::ABSTRACT) && !modifiers.contains(Modifiers::EXTERN);
            self.set_implementation(&mut def, modifiers, has_code, ident.span);
            self.symbols.output.add_method(def)
        });
        let def = EventDef { owner: site.owner, name, access, flags, ty, add, remove, attributes: Vec::new() };
        let id = self.symbols.output.add_event(def);
        let source = site.source_member(MemberId::Event(id), ident, modifiers);
        for (method, (accessor, code)) in [add, remove].into_iter().zip(accessors) {
            self.add_accessor(site.owner, &source, method, accessor, code);
        }
        self.add_member(site.owner, SourceMember { explicit, ..source });
        id
    }
}
