//! Binds attributes, and puts each on the definition that it targets.

use super::*;
use crate::syntax::TypeSyntax;

/// What an attribute is on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    Assembly,
    Module,
    Member(MemberId),
    Parameter(MemberId, usize),
    Return(MethodId),
    TypeParameter(TypeId, usize),
}

pub struct AttributeUse {
    pub target: Target,
    pub attribute: Attribute,
    pub span: Span,
}

/// The targets that a declaration's attributes may name. The first is the default.
type Targets = Vec<(&'static str, Target)>;

pub fn last_identifier(syntax: &TypeSyntax) -> Option<&Ident> {
    match &syntax.kind {
        syntax::TypeKind::Name(name)
        | syntax::TypeKind::Qualified(_, name)
        | syntax::TypeKind::AliasQualified(_, name) => Some(&name.ident),
        _ => None,
    }
}

impl Declarations<'_> {
    pub(super) fn bind_global_attributes(&mut self) {
        let mut uses = Vec::new();
        for (unit, imports) in self.units.iter().zip(&self.file_imports) {
            let targets = || vec![("assembly", Target::Assembly), ("module", Target::Module)];
            self.bind_list(&self.symbols.scope(*imports, None), &unit.attributes, targets, &mut uses);
        }
        self.attribute_uses.extend(uses);
    }

    pub(super) fn bind_attributes(&mut self, owner: TypeId) {
        let mut uses = Vec::new();
        for part in &self.source(owner).parts {
            let scope = self.symbols.scope(part.imports, Some(owner));
            self.bind_list(&scope, &part.decl.attributes, || self.targets_of(MemberId::Type(owner)), &mut uses);
            for (position, parameter) in part.decl.type_parameters.iter().enumerate() {
                self.bind_list(
                    &scope,
                    &parameter.attributes,
                    || vec![("typevar", Target::TypeParameter(owner, position))],
                    &mut uses,
                );
            }
        }
        for (member, part) in
            self.source(owner).members.iter().flat_map(|member| member.parts().map(move |part| (member, part)))
        {
            let scope = || Scope { imports: part.imports, ..self.member_scope(member) };
            if !part.attributes.is_empty() {
                self.bind_list(&scope(), part.attributes, || self.targets_of(member.id), &mut uses);
            }
            let parameters = (member.parameter_offset()..).zip(part.parameters);
            for (position, parameter) in parameters
                .filter(|(_, parameter)| !parameter.attributes.is_empty() && !self.symbols.is_accessor(member.id))
            {
                self.bind_list(
                    &scope(),
                    &parameter.attributes,
                    || self.parameter_targets(owner, member.id, position),
                    &mut uses,
                );
            }
        }
        self.attribute_uses.extend(uses);
    }

    fn targets_of(&self, member: MemberId) -> Targets {
        let own = |name| Some((name, Target::Member(member)));
        let storage = |field: Option<FieldId>| field.map(|field| ("field", Target::Member(MemberId::Field(field))));
        let method =
            |method: Option<MethodId>| method.map(|method| ("method", Target::Member(MemberId::Method(method))));
        let targets = match member {
            MemberId::Type(id) => {
                let result =
                    self.symbols.delegate_invoke(&Type::plain(id)).map(|invoke| ("return", Target::Return(invoke.id)));
                [own("type"), method(self.symbols.primary_constructor(id)), result]
            }
            MemberId::Method(id) => {
                let value =
                    self.method_def(id).params.len().checked_sub(1).filter(|_| self.symbols.is_accessor(member));
                [
                    own("method"),
                    Some(("return", Target::Return(id))),
                    value.map(|last| ("param", Target::Parameter(member, last))),
                ]
            }
            MemberId::Field(_) => [own("field"), None, None],
            MemberId::Property(id) => [own("property"), storage(self.symbols.backing_field(id)), None],
            MemberId::Event(id) => {
                [own("event"), storage(self.symbols.event_field(id)), method(Some(self.event_def(id).add))]
            }
        };
        targets.into_iter().flatten().collect()
    }

    /// A record's parameter can also target its property, and the field behind that.
    fn parameter_targets(&self, owner: TypeId, member: MemberId, position: usize) -> Targets {
        let mut targets = vec![("param", Target::Parameter(member, position))];
        if self.symbols.primary_constructor(owner).map(MemberId::Method) == Some(member) {
            let namesakes = self.symbols.declared_members(owner, &self.symbols.member_params(member)[position].name);
            targets.extend(
                namesakes
                    .into_iter()
                    .filter(|id| matches!(id, MemberId::Property(_)))
                    .flat_map(|id| self.targets_of(id)),
            );
        }
        targets
    }

    fn bind_list(
        &self,
        scope: &Scope,
        attributes: &[syntax::Attribute],
        targets: impl Fn() -> Targets,
        uses: &mut Vec<AttributeUse>,
    ) {
        for syntax in attributes {
            let chosen = targets()
                .into_iter()
                .find(|(name, _)| syntax.target.as_ref().is_none_or(|written| written.name == *name));
            match chosen {
                Some((_, target)) => {
                    uses.extend(self.bind_attribute(scope, syntax, target).map(|attribute| AttributeUse {
                        target,
                        attribute,
                        span: syntax.span,
                    }))
                }
                None => self.report([Diagnostic::warning(
                    657,
                    syntax.span,
                    "this declaration has no such target, so the attribute is ignored",
                )]),
            }
        }
    }

    fn bind_attribute(&self, scope: &Scope, syntax: &syntax::Attribute, target: Target) -> Option<Attribute> {
        let member = match target {
            Target::Member(member) | Target::Parameter(member, _) => Some(member),
            Target::Return(method) => Some(MemberId::Method(method)),
            Target::Assembly | Target::Module | Target::TypeParameter(..) => None,
        };
        let mut binder = self.binder(scope.clone(), None);
        let attribute = binder.bind_attribute(syntax, member.map_or(&[], |member| self.symbols.member_params(member)));
        self.report(binder.diagnostics);
        attribute
    }
}
