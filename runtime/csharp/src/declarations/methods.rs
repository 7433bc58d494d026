//! Declares methods, operators, finalizers and the `Invoke` of a delegate.

use super::generics::provisional_generics;
use super::members::{Site, parameters_of};
use super::modifiers::ACCESS;
use super::*;
use crate::syntax::{MethodDecl, OperatorDecl, ReturnType};

impl<'a> Declarations<'a> {
    pub(super) fn declare_method(&mut self, site: Site<'a, '_>, decl: &'a MethodDecl, operator: Option<&OperatorDecl>) {
        let is_explicit = decl.explicit_interface.is_some();
        let mut allowed = self.function_modifiers(site.owner, is_explicit);
        allowed.set(Modifiers::ASYNC, operator.is_none());
        let modifiers = self.allow_modifiers(site.member.modifiers, allowed, decl.name.span);
        let (explicit, name) = self.bind_explicit(site, decl.explicit_interface.as_ref(), &decl.name.name);
        let (access, mut flags) = self.function_header(site.owner, modifiers, is_explicit, decl.body.is_some());
        flags.set(MemberFlags::SPECIAL_NAME, operator.is_some());
        flags.set(MemberFlags::EXTENSION, decl.parameters.first().is_some_and(|first| first.is_this));
        let mut def = MethodDef { access, ..MethodDef::new(site.owner, name, flags) };
        self.bind_method_signature(site, decl, &mut def);
        self.set_implementation(&mut def, modifiers, decl.body.is_some(), decl.name.span);
        if let Some(operator) = operator {
            self.check_operator(site, operator, &def);
        }
        let generated = site.is_generated_regex().then(|| self.generate_regex(site, &decl.name, &def.returns));
        let (id, code) = (self.add_method_at(site, def), decl.body.as_ref().map(Code::Body).or(generated));
        if modifiers.contains(Modifiers::PARTIAL) && !modifiers.contains(Modifiers::EXTERN) && code.is_none() {
            self.symbols.facts.unimplemented_partials.insert(id);
            return self.symbols.add_member(site.owner, MemberId::Method(id));
        }
        let source = site.source_member(MemberId::Method(id), &decl.name, modifiers);
        let member = SourceMember { explicit, code, ..source };
        self.list_extension(site, &member);
        self.add_member(site.owner, member);
    }

    fn bind_method_signature(&self, site: Site, decl: &MethodDecl, def: &mut MethodDef) {
        let (outer, sink) = (site.scope(&self.symbols), &mut self.sink());
        def.generics = if def.flags.intersects(MemberFlags::OVERRIDE | MemberFlags::EXPLICIT_IMPLEMENTATION) {
            provisional_generics(&decl.type_parameters, &decl.constraints, sink)
        } else {
            declare_generics(&outer, &decl.type_parameters, &decl.constraints, sink)
        };
        let scope = outer.with_generics(&def.generics);
        def.params = bind_parameters(&scope, &decl.parameters, sink);
        (def.returns, def.return_ref) = bind_return_type(&scope, &decl.return_type, sink);
    }

    /// Says where a method's code comes from, and checks that it has a body exactly if it needs one.
    pub(super) fn set_implementation(&self, def: &mut MethodDef, modifiers: Modifiers, has_code: bool, span: Span) {
        let (is_abstract, is_extern) =
            (def.flags.contains(MemberFlags::ABSTRACT), modifiers.contains(Modifiers::EXTERN));
        def.implementation = match (is_abstract, is_extern) {
            (true, _) => Implementation::Abstract,
            (false, true) => Implementation::Extern,
            (false, false) => Implementation::Body,
        };
        let name = if def.name.starts_with('.') { &self.type_def(def.owner).name } else { &def.name };
        let fault = first_fault! {
            is_abstract && is_extern => (180, "cannot be both abstract and extern"),
            is_abstract && has_code => (500, "is abstract, so it cannot have a body"),
            is_extern && has_code => (179, "is extern, so it cannot have a body"),
            !has_code && modifiers.contains(Modifiers::ASYNC) => (1994, "is async, so it needs a body"),
            !has_code && !is_abstract && !is_extern && !modifiers.contains(Modifiers::PARTIAL) => (501, "needs a body"),
        };
        self.reject(span, || name.to_string(), fault);
    }

    /// Adds a method's definition to the module; in an extension block, as the static method that implements it.
    pub(super) fn add_method_at(&self, site: Site, mut def: MethodDef) -> MethodId {
        // Callers name a partial member's parameters as its definition does.
        let defined = site.definition.into_iter().flat_map(|(_, member)| parameters_of(member));
        def.params.iter_mut().zip(defined).for_each(|(param, defined)| param.name = defined.name.name.clone());
        if let Some(block) = site.block {
            block.make_static(&mut def);
        }
        self.symbols.output.add_method(def)
    }

    /// Adds a method that has no declaration of its own.
    pub(super) fn add_implied_method(&mut self, def: MethodDef, code: Option<Code<'a>>) -> MethodId {
        let owner = def.owner;
        let id = self.symbols.output.add_method(def);
        self.add_member(
            owner,
            SourceMember { code, ..SourceMember::new(MemberId::Method(id), self.source(owner).implied_syntax()) },
        );
        id
    }

    pub(super) fn declare_finalizer(&mut self, site: Site<'a, '_>, name: &Ident, body: Option<&'a syntax::Body>) {
        let owner = self.type_def(site.owner);
        let fault = first_fault! {
            owner.kind != TypeKind::Class => (575, "is a finalizer, which only a class can have"),
            owner.flags.contains(TypeFlags::STATIC) => (711, "is a finalizer, which a static class cannot have"),
            owner.name != name.name => (574, "must have the name of its class"),
        };
        if self.reject(name.span, || format!("~{}", name.name), fault) {
            return;
        }
        let modifiers = self.allow_modifiers(site.member.modifiers, Modifiers::EXTERN, name.span);
        let mut def =
            MethodDef { access: Access::Protected, ..MethodDef::new(site.owner, "Finalize", MemberFlags::VIRTUAL) };
        self.set_implementation(&mut def, modifiers, body.is_some(), name.span);
        if site.owner != core::OBJECT {
            def.flags |= MemberFlags::OVERRIDE;
            self.type_mut(site.owner).flags |= TypeFlags::HAS_FINALIZER;
        }
        let id = MemberId::Method(self.symbols.output.add_method(def));
        self.add_member(
            site.owner,
            SourceMember { code: body.map(Code::Finalizer), ..site.source_member(id, name, modifiers - ACCESS) },
        );
    }

    pub(super) fn declare_invoke(
        &mut self,
        owner: TypeId,
        TypePart { decl, imports }: TypePart<'a>,
        returns: &ReturnType,
    ) {
        let scope = self.symbols.scope(imports, Some(owner));
        let parameters = decl.parameters.as_deref().unwrap_or_default();
        let params = bind_parameters(&scope, parameters, &mut self.sink());
        let (returns, return_ref) = bind_return_type(&scope, returns, &mut self.sink());
        let implementation = Implementation::DelegateInvoke;
        let def = MethodDef {
            params,
            returns,
            return_ref,
            implementation,
            ..MethodDef::new(owner, "Invoke", MemberFlags::empty())
        };
        let id = MemberId::Method(self.symbols.output.add_method(def.clone()));
        self.add_member(
            owner,
            SourceMember::new(id, MemberSyntax { parameters, ..self.source(owner).implied_syntax() }),
        );
        self.declare_begin_and_end_invoke(&def);
    }

    /// As in .NET, code that mentions these compiles, and calling them throws.
    fn declare_begin_and_end_invoke(&mut self, invoke: &MethodDef) {
        let find = |name| self.symbols.core_type(name, &[]);
        let (Ok(result), Ok(callback)) = (find("System.IAsyncResult"), find("System.AsyncCallback")) else { return };
        let plain =
            |param: &Param| Param { ref_kind: param.ref_kind, ..Param::new(param.name.clone(), param.ty.clone()) };
        let inputs = invoke
            .params
            .iter()
            .map(plain)
            .chain([Param::new("callback", callback), Param::new("object", Type::OBJECT)]);
        let outputs = invoke.params.iter().filter(|param| param.ref_kind != RefKind::Value).map(plain);
        let method = |name| MethodDef::new(invoke.owner, name, MemberFlags::SYNTHESIZED);
        let begin = MethodDef { params: inputs.collect(), returns: result.clone(), ..method("BeginInvoke") };
        let end = MethodDef {
            params: outputs.chain([Param::new("result", result)]).collect(),
            returns: invoke.returns.clone(),
            return_ref: invoke.return_ref,
            ..method("EndInvoke")
        };
        for def in [begin, end] {
            self.add_implied_method(def, Some(Code::Synthesized(Synthesized::Unsupported)));
        }
    }
}
