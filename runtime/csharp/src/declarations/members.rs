//! Walks the members of a type, and declares its fields and enum members.

use super::constants::{ConstantSource, ConstantValue};
use super::extensions::ExtensionBlock;
use super::modifiers::{ACCESS, member_flags};
use super::*;
use crate::symbols::qualify;
use crate::syntax::{FieldDecl, MemberKind, TypeDeclKind, TypeSyntax, Variable};

/// Where a member is declared.
#[derive(Clone, Copy)]
pub struct Site<'a, 'b> {
    pub owner: TypeId,
    pub imports: ImportsId,
    pub member: &'a syntax::Member,
    /// The defining part of a partial member, when `member` is the implementing one.
    pub definition: Option<(ImportsId, &'a syntax::Member)>,
    pub block: Option<&'b ExtensionBlock<'a>>,
}

impl<'a> Site<'a, '_> {
    /// The record of a member declared here, which has these of its modifiers left.
    pub fn source_member(&self, id: MemberId, name: &Ident, modifiers: Modifiers) -> SourceMember<'a> {
        let part = |imports, member: &'a syntax::Member| MemberSyntax {
            imports,
            span: name.span,
            modifiers,
            attributes: &member.attributes,
            parameters: parameters_of(member),
        };
        SourceMember {
            definition: self.definition.map(|(imports, member)| part(imports, member)),
            receiver: self.block.map(|block| block.syntax),
            ..SourceMember::new(id, part(self.imports, self.member))
        }
    }

    pub fn scope<'s>(&self, symbols: &'s Symbols) -> Scope<'s> {
        symbols.scope(self.imports, Some(self.owner)).with_generics(self.block.map_or(&[], |block| &block.generics))
    }
}

pub fn parameters_of(member: &syntax::Member) -> &[syntax::Parameter] {
    match &member.kind {
        MemberKind::Method(method) => &method.parameters,
        MemberKind::Operator(operator) => &operator.method.parameters,
        MemberKind::Constructor(constructor) => &constructor.parameters,
        MemberKind::Property(property) => property.parameters.as_deref().unwrap_or_default(),
        _ => &[],
    }
}

impl<'a> Declarations<'a> {
    pub(super) fn declare_members(&mut self, owner: TypeId) {
        self.declare_primary_constructor(owner);
        let parts = self.source(owner).parts.clone();
        let site = |imports, member| Site { owner, imports, member, definition: None, block: None };
        let sites = parts.iter().flat_map(|part| part.decl.members.iter().map(|member| site(part.imports, member)));
        for site in self.pair_partial_members(sites.collect()) {
            self.declare_member(site);
        }
        if let Some(part) = parts.first()
            && let TypeDeclKind::Delegate(returns) = &part.decl.kind
        {
            self.declare_invoke(owner, *part, returns);
        }
    }

    pub(super) fn declare_member(&mut self, site: Site<'a, '_>) {
        match &site.member.kind {
            MemberKind::Field(decl) => self.declare_fields(site, decl),
            MemberKind::EnumMember(variable) => self.declare_enum_member(site, variable),
            MemberKind::Method(decl) => self.declare_method(site, decl, None),
            MemberKind::Operator(decl) => self.declare_method(site, &decl.method, Some(decl)),
            MemberKind::Constructor(decl) => self.declare_constructor(site, decl),
            MemberKind::Finalizer { name, body } => self.declare_finalizer(site, name, body.as_ref()),
            MemberKind::Property(decl) => self.declare_property(site, decl),
            MemberKind::FieldEvent(decl) => self.declare_field_events(site, decl),
            MemberKind::Event(decl) => self.declare_event(site, decl),
            MemberKind::Extension(decl) => self.declare_extension_block(site, decl),
            MemberKind::Type(_) => {}
        }
    }

    /// Lists a member in its type.
    pub(super) fn add_member(&mut self, owner: TypeId, member: SourceMember<'a>) {
        if self.symbols.member_flags(member.id).contains(MemberFlags::REQUIRED) {
            self.type_mut(owner).flags |= TypeFlags::HAS_REQUIRED_MEMBERS;
        }
        self.symbols.add_member(owner, member.id);
        self.source_mut(owner).members.push(member);
    }

    /// Adds the storage of a property or event. Source cannot spell its name.
    pub(super) fn add_hidden_field(&mut self, owner: TypeId, name: &str, ty: Type, flags: MemberFlags) -> FieldId {
        let def = FieldDef::new(
            owner,
            format!("<{name}>k__BackingField"),
            ty,
            Access::Private,
            flags | MemberFlags::SYNTHESIZED,
        );
        let id = self.symbols.output.add_field(def);
        self.symbols.add_member(owner, MemberId::Field(id));
        id
    }

    pub(super) fn add_initializer(
        &mut self,
        site: Site,
        field: FieldId,
        name: &'a Ident,
        value: Option<&'a syntax::Expr>,
    ) {
        let initializer =
            value.map(|value| Initializer { field, name, imports: site.imports, value: InitialValue::Expr(value) });
        self.source_mut(site.owner).initializers.extend(initializer);
    }

    /// The interface before the name of an explicit implementation, and the name to list the member by.
    pub(super) fn bind_explicit(
        &self,
        site: Site,
        interface: Option<&TypeSyntax>,
        name: &Name,
    ) -> (Option<(Type, Name)>, Name) {
        let Some(syntax) = interface else { return (None, name.clone()) };
        let scope = site.scope(&self.symbols);
        let interface = scope.bind_type_unchecked(syntax, &mut self.sink());
        let namespace = interface.id().map_or("", |id| &self.type_def(id).namespace);
        let full_name = qualify(&qualify(namespace, &scope.display(&interface)), name);
        (Some((interface, name.clone())), full_name)
    }

    fn declare_fields(&mut self, site: Site<'a, '_>, decl: &'a FieldDecl) {
        let ty = if decl.ty.ty.is_void() {
            self.error(670, decl.ty.ty.span, "a field cannot be 'void'");
            ERROR_TYPE
        } else {
            site.scope(&self.symbols).bind_type_unchecked(&decl.ty.ty, &mut self.sink())
        };
        let is_constant = site.member.modifiers.contains(Modifiers::CONST);
        let of_storage = if is_constant {
            Modifiers::CONST
        } else {
            Modifiers::READONLY | Modifiers::VOLATILE | Modifiers::REQUIRED
        };
        for Variable { name, initializer } in &decl.variables {
            let modifiers = self.allow_modifiers(
                site.member.modifiers,
                ACCESS | Modifiers::NEW | Modifiers::STATIC | of_storage,
                name.span,
            );
            let access = self.access_in(site.owner, modifiers);
            let id = self.symbols.output.add_field(FieldDef {
                ref_kind: ref_kind_of(decl.ty.modifier),
                constant: is_constant.then_some(Constant::Null),
                ..FieldDef::new(site.owner, name.name.clone(), ty.clone(), access, member_flags(modifiers))
            });
            self.add_member(site.owner, site.source_member(MemberId::Field(id), name, modifiers));
            if is_constant {
                self.add_constant(
                    id,
                    site,
                    name,
                    initializer.as_ref().map_or(ConstantValue::Missing, ConstantValue::Expr),
                );
            } else {
                self.add_initializer(site, id, name, initializer.as_ref());
            }
        }
    }

    fn declare_enum_member(&mut self, site: Site<'a, '_>, Variable { name, initializer }: &'a Variable) {
        let previous = self.source(site.owner).members.last().and_then(|member| self.self_member(member.id).as_field());
        let ty = self.symbols.self_type(site.owner);
        let def = FieldDef::new(site.owner, name.name.clone(), ty, Access::Public, MemberFlags::STATIC);
        let id = self.symbols.output.add_field(FieldDef { constant: Some(Constant::Integer(0)), ..def });
        self.add_member(site.owner, site.source_member(MemberId::Field(id), name, Modifiers::empty()));
        if let Some(value) =
            initializer.as_ref().map(ConstantValue::Expr).or(previous.map(|field| ConstantValue::After(field.id)))
        {
            self.add_constant(id, site, name, value);
        }
    }

    fn add_constant(&mut self, id: FieldId, site: Site, name: &Ident, value: ConstantValue<'a>) {
        self.constants.insert(id, ConstantSource { imports: site.imports, span: name.span, value });
        self.symbols.facts.pending.insert(Dependency::Constant(id));
    }
}
