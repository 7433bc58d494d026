//! Declares constructors: written, primary and implicit.

use super::members::Site;
use super::modifiers::ACCESS;
use super::*;
use crate::syntax::ConstructorDecl;

pub fn constructor_def(owner: TypeId, access: Access, params: Vec<Param>) -> MethodDef {
    MethodDef { access, params, ..MethodDef::new(owner, CONSTRUCTOR, MemberFlags::SPECIAL_NAME) }
}

fn static_constructor_def(owner: TypeId) -> MethodDef {
    let flags = MemberFlags::STATIC | MemberFlags::SPECIAL_NAME;
    MethodDef { access: Access::Private, ..MethodDef::new(owner, STATIC_CONSTRUCTOR, flags) }
}

impl<'a> Declarations<'a> {
    pub(super) fn declare_constructor(&mut self, site: Site<'a, '_>, decl: &'a ConstructorDecl) {
        let allowed = ACCESS | Modifiers::STATIC | Modifiers::EXTERN | Modifiers::PARTIAL;
        let modifiers = self.allow_modifiers(site.member.modifiers, allowed, decl.name.span);
        let (is_static, body) = (modifiers.contains(Modifiers::STATIC), decl.body.as_ref());
        self.check_constructor(site.owner, decl, modifiers);
        let (mut def, code) = if is_static {
            (static_constructor_def(site.owner), Code::StaticConstructor(body))
        } else {
            let params = bind_parameters(&site.scope(&self.symbols), &decl.parameters, &mut self.sink());
            let call = match &decl.initializer {
                Some(written) => ConstructorCall { is_base: written.is_base, args: &written.args, span: written.span },
                None => ConstructorCall { is_base: true, args: &[], span: decl.name.span },
            };
            (
                constructor_def(site.owner, self.access_in(site.owner, modifiers), params),
                Code::Constructor { call, body },
            )
        };
        self.set_implementation(&mut def, modifiers, body.is_some(), decl.name.span);
        let id = self.add_method_at(site, def);
        if is_static {
            self.type_mut(site.owner).static_constructor = Some(id);
        }
        let source = site.source_member(MemberId::Method(id), &decl.name, modifiers);
        self.add_member(site.owner, SourceMember { code: body.map(|_| code), ..source });
    }

    fn check_constructor(&self, owner: TypeId, decl: &ConstructorDecl, modifiers: Modifiers) {
        let def = self.type_def(owner);
        let (is_static, is_struct) = (modifiers.contains(Modifiers::STATIC), def.kind == TypeKind::Struct);
        let calls_base = decl.initializer.as_ref().is_some_and(|initializer| initializer.is_base);
        let is_hidden_default = decl.parameters.is_empty() && !modifiers.contains(Modifiers::PUBLIC);
        let fault = first_fault! {
            def.name != decl.name.name => (1520, "is a method, so it needs a return type"),
            is_static && modifiers.intersects(ACCESS)
                => (515, "is a static constructor, so it takes no access modifier"),
            is_static && !decl.parameters.is_empty() => (132, "is a static constructor, so it takes no parameters"),
            is_static && decl.initializer.is_some()
                => (514, "is a static constructor, so it calls no other constructor"),
            !is_static && def.kind == TypeKind::Interface
                => (526, "is an interface, so it has no instance constructor"),
            !is_static && def.flags.contains(TypeFlags::STATIC)
                => (710, "is a static class, so it has no instance constructor"),
            is_struct && calls_base => (522, "is a struct, so it cannot call a base constructor"),
            is_struct && !is_static && is_hidden_default
                => (8958, "is a struct, so its constructor without parameters must be public"),
        };
        self.reject(decl.name.span, || decl.name.name.to_string(), fault);
    }

    pub(super) fn declare_primary_constructor(&mut self, owner: TypeId) {
        let source = self.source(owner);
        for part in source.parts.iter().filter(|part| part.decl.base_args.is_some() && part.decl.parameters.is_none()) {
            self.error(
                8861,
                part.decl.name.span,
                "a base class takes arguments only where the type has a parameter list",
            );
        }
        let Some(TypePart { decl, imports }) = source.primary_part() else { return };
        let def = self.type_def(owner);
        if def.kind == TypeKind::Delegate || self.reject_member(MemberId::Type(owner), decl.name.span, first_fault! {
            def.kind == TypeKind::Interface => (9122, "is an interface, so it has no parameter list"),
            def.flags.contains(TypeFlags::STATIC) => (710, "is a static class, so it has no instance constructor"),
        }) {
            return;
        }
        let parameters = decl.parameters.as_deref().unwrap_or_default();
        let params = bind_parameters(&self.symbols.scope(imports, Some(owner)), parameters, &mut self.sink());
        let id =
            self.symbols.output.add_method(constructor_def(owner, self.implicit_constructor_access(owner), params));
        let span = decl.base_args.as_ref().and(decl.bases.first()).map_or(decl.name.span, |base| base.span);
        let call = ConstructorCall { is_base: true, args: decl.base_args.as_deref().unwrap_or_default(), span };
        let syntax = MemberSyntax { imports, span: decl.name.span, parameters, ..MemberSyntax::default() };
        let code = Some(Code::Constructor { call, body: None });
        self.symbols.facts.primary_constructors.insert(owner, id);
        self.add_member(owner, SourceMember { code, ..SourceMember::new(MemberId::Method(id), syntax) });
    }

    fn implicit_constructor_access(&self, owner: TypeId) -> Access {
        if self.type_def(owner).flags.contains(TypeFlags::ABSTRACT) { Access::Protected } else { Access::Public }
    }

    /// Adds what a type has without declaring it. Its base class has had its turn.
    pub(super) fn declare_implicit_members(&mut self, owner: TypeId) {
        let (def, source) = (self.type_def(owner), self.source(owner));
        let has_initializer = |is_static| {
            source.initializers.iter().any(|initializer| self.field_def(initializer.field).is_static() == is_static)
        };
        let needs_static_constructor = def.static_constructor.is_none() && has_initializer(true);
        let is_record = def.flags.contains(TypeFlags::RECORD);
        let mut constructors = self.symbols.constructors(&Type::plain(owner)).into_iter();
        if constructors.all(|constructor| self.is_copy_constructor(constructor.id)) {
            if def.kind == TypeKind::Struct && has_initializer(false) {
                self.error(8983, source.span, "a struct with field initializers must declare a constructor");
            } else if def.kind == TypeKind::Class && !def.flags.contains(TypeFlags::STATIC) {
                let code = Code::Constructor {
                    call: ConstructorCall { is_base: true, args: &[], span: source.span },
                    body: None,
                };
                self.add_implied_method(
                    constructor_def(owner, self.implicit_constructor_access(owner), Vec::new()),
                    Some(code),
                );
            }
        }
        if needs_static_constructor {
            let id = self.add_implied_method(static_constructor_def(owner), Some(Code::StaticConstructor(None)));
            let def = self.type_mut(owner);
            def.static_constructor = Some(id);
            def.flags |= TypeFlags::BEFORE_FIELD_INIT;
        }
        if is_record {
            self.declare_record_members(owner);
        }
    }

    /// Records that one constructor starts by calling another, unless that closes a cycle.
    pub fn note_constructor_call(&self, caller: MethodId, callee: MethodId, span: Span) {
        let mut calls = self.constructor_calls.borrow_mut();
        if std::iter::successors(Some(callee), |next| calls.get(next).copied()).any(|reached| reached == caller) {
            self.error(if caller == callee { 516 } else { 768 }, span, "this constructor calls itself");
        } else if self.method_def(caller).owner == self.method_def(callee).owner {
            calls.insert(caller, callee);
        }
    }

    /// Whether this is the constructor by which a record class is cloned. It runs no field initializers.
    pub fn is_copy_constructor(&self, constructor: MethodId) -> bool {
        let MethodDef { owner, params, .. } = self.method_def(constructor);
        let def = self.type_def(*owner);
        def.kind == TypeKind::Class
            && def.flags.contains(TypeFlags::RECORD)
            && self.symbols.primary_constructor(*owner) != Some(constructor)
            && params.iter().map(|param| param.ref_kind.apply(param.ty.clone())).eq([self.symbols.self_type(*owner)])
    }
}
