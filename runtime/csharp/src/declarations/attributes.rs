//! Binds attributes, and puts each on the definition that it targets.

use super::constants::contains_error;
use super::*;
use crate::bound::{Conversion, Expr, ExprKind};
use crate::symbols::{Lookup, LookupOptions, NameLookup, NamespaceOrType};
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
        syntax::TypeKind::Name(name) | syntax::TypeKind::Qualified(_, name) | syntax::TypeKind::AliasQualified(_, name) => Some(&name.ident),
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
                self.bind_list(&scope, &parameter.attributes, || vec![("typevar", Target::TypeParameter(owner, position))], &mut uses);
            }
        }
        for (member, part) in self.source(owner).members.iter().flat_map(|member| member.parts().map(move |part| (member, part))) {
            let scope = || Scope { imports: part.imports, ..self.member_scope(member) };
            if !part.attributes.is_empty() {
                self.bind_list(&scope(), part.attributes, || self.targets_of(member.id), &mut uses);
            }
            let parameters = (member.parameter_offset()..).zip(part.parameters);
            for (position, parameter) in parameters.filter(|(_, parameter)| !parameter.attributes.is_empty() && !self.symbols.is_accessor(member.id)) {
                self.bind_list(&scope(), &parameter.attributes, || self.parameter_targets(owner, member.id, position), &mut uses);
            }
        }
        self.attribute_uses.extend(uses);
    }

    fn targets_of(&self, member: MemberId) -> Targets {
        let own = |name| Some((name, Target::Member(member)));
        let storage = |field: Option<FieldId>| field.map(|field| ("field", Target::Member(MemberId::Field(field))));
        let method = |method: Option<MethodId>| method.map(|method| ("method", Target::Member(MemberId::Method(method))));
        let targets = match member {
            MemberId::Type(id) => {
                let result = self.symbols.delegate_invoke(&Type::plain(id)).map(|invoke| ("return", Target::Return(invoke.id)));
                [own("type"), method(self.symbols.primary_constructor(id)), result]
            }
            MemberId::Method(id) => {
                let value = self.method_def(id).params.len().checked_sub(1).filter(|_| self.symbols.is_accessor(member));
                [own("method"), Some(("return", Target::Return(id))), value.map(|last| ("param", Target::Parameter(member, last)))]
            }
            MemberId::Field(_) => [own("field"), None, None],
            MemberId::Property(id) => [own("property"), storage(self.symbols.backing_field(id)), None],
            MemberId::Event(id) => [own("event"), storage(self.symbols.event_field(id)), method(Some(self.event_def(id).add))],
        };
        targets.into_iter().flatten().collect()
    }

    /// A record's parameter can also target its property, and the field behind that.
    fn parameter_targets(&self, owner: TypeId, member: MemberId, position: usize) -> Targets {
        let mut targets = vec![("param", Target::Parameter(member, position))];
        if self.symbols.primary_constructor(owner).map(MemberId::Method) == Some(member) {
            let namesakes = self.symbols.declared_members(owner, &self.symbols.member_params(member)[position].name);
            targets.extend(namesakes.into_iter().filter(|id| matches!(id, MemberId::Property(_))).flat_map(|id| self.targets_of(id)));
        }
        targets
    }

    fn bind_list(&self, scope: &Scope, attributes: &[syntax::Attribute], targets: impl Fn() -> Targets, uses: &mut Vec<AttributeUse>) {
        for syntax in attributes {
            let chosen = targets().into_iter().find(|(name, _)| syntax.target.as_ref().is_none_or(|written| written.name == *name));
            match chosen {
                Some((_, target)) => uses.extend(self.bind_attribute(scope, syntax).map(|attribute| AttributeUse { target, attribute, span: syntax.span })),
                None => self.report([Diagnostic::warning(657, syntax.span, "this declaration has no such target, so the attribute is ignored")]),
            }
        }
    }

    fn bind_attribute(&self, scope: &Scope, syntax: &syntax::Attribute) -> Option<Attribute> {
        let ty = self.bind_attribute_class(scope, &syntax.name)?;
        let mut binder = self.binder(scope.clone(), None);
        let arguments = binder.bind_arguments(&syntax.args);
        let creation = binder.construct(ty.clone(), arguments, syntax.span);
        self.report(binder.diagnostics);
        let ExprKind::New { constructor, mut arguments } = creation.kind else { return None };
        arguments.sort_by_key(|argument| argument.parameter);
        if let Some(invalid) = arguments.iter().find(|argument| !self.is_attribute_type(&argument.value.ty)) {
            self.error(181, syntax.span, format!("an attribute cannot take a parameter of type '{}'", scope.display(&invalid.value.ty)));
            return None;
        }
        let arguments = arguments.iter().map(|argument| self.attribute_value(&argument.value)).collect::<Option<_>>()?;
        let mut named: Vec<(Name, AttributeValue)> = Vec::new();
        for (name, value) in &syntax.named_args {
            if named.iter().any(|(earlier, _)| *earlier == name.name) {
                self.error(643, name.span, format!("'{}' is set twice", name.name));
            }
            let member_type = self.named_argument_type(scope, &ty, name)?;
            named.push((name.name.clone(), self.attribute_value(&self.bind_value(scope.clone(), value, &member_type))?));
        }
        Some(Attribute { ty, constructor: constructor.id, arguments, named })
    }

    /// `[A]` means `A` or `AAttribute`, whichever is an attribute class.
    fn bind_attribute_class(&self, scope: &Scope, syntax: &TypeSyntax) -> Option<Type> {
        let (qualifier, name) = match &syntax.kind {
            syntax::TypeKind::Name(name) => (None, name),
            syntax::TypeKind::Qualified(left, name) => (Some(scope.bind_namespace_or_type(left, &mut self.sink())), name),
            syntax::TypeKind::AliasQualified(alias, name) if alias.name == "global" => (Some(NamespaceOrType::Namespace(Name::default())), name),
            syntax::TypeKind::AliasQualified(alias, name) => (scope.lookup_alias(&alias.name).cloned(), name),
            _ => return None,
        };
        let is_attribute = |ty: &Type| ty.id().is_some_and(|id| scope.inherits_definition(id, core::ATTRIBUTE));
        let names_attribute = |found: &NameLookup| matches!(found, NameLookup::Found(NamespaceOrType::Type(ty)) if is_attribute(ty));
        let lookup = |text: &str| scope.lookup_type_after(qualifier.as_ref(), text, name.type_args.len());
        let is_verbatim = self.sources[name.ident.span.file.index()].slice(name.ident.span).starts_with('@');
        let plain = lookup(&name.ident.name);
        let suffixed = if is_verbatim { NameLookup::NotFound } else { lookup(&format!("{}Attribute", name.ident.name)) };
        if names_attribute(&plain) && names_attribute(&suffixed) {
            self.error(1614, syntax.span, format!("'{0}' may mean '{0}' or '{0}Attribute'", name.ident.name));
            return None;
        }
        let found = if names_attribute(&suffixed) || matches!(plain, NameLookup::NotFound) { suffixed } else { plain };
        let found = scope.accept_name(found, qualifier.as_ref(), name, &mut self.sink());
        let ty = match found {
            NamespaceOrType::Type(ty) if is_error(&ty) => return None,
            NamespaceOrType::Type(ty) => ty,
            NamespaceOrType::Namespace(_) => Type::OBJECT,
        };
        scope.check_type(&ty, syntax.span, &mut self.sink());
        let is_wrong = self.first_error(syntax.span, || name.ident.name.to_string(), &[
            (!is_attribute(&ty), 616, "is not an attribute class"),
            (scope.type_flags(&ty).contains(TypeFlags::ABSTRACT), 653, "is abstract, so it cannot be applied"),
            (ty.is_open(), 8968, "cannot have type parameters among its arguments"),
        ]);
        (!is_wrong).then_some(ty)
    }

    fn named_argument_type(&self, scope: &Scope, attribute: &Type, name: &Ident) -> Option<Type> {
        let member = match scope.lookup_member(attribute, &name.name, LookupOptions::default()) {
            Lookup::Single(member) => Some(member),
            Lookup::NotFound => {
                self.error(246, name.span, format!("'{}' has no member named '{}'", scope.display(attribute), name.name));
                return None;
            }
            _ => None,
        };
        let settable = member.filter(|member| {
            let is_public = |method: &Option<MethodRef>| method.as_ref().is_some_and(|method| self.method_def(method.id).access == Access::Public);
            !scope.is_static(member.id)
                && match member.id {
                    MemberId::Field(id) => self.field_def(id).access == Access::Public && !self.field_def(id).flags.contains(MemberFlags::READONLY),
                    MemberId::Property(_) => self.effective_methods(member).iter().all(is_public),
                    _ => false,
                }
        });
        let ty = settable.map(|member| scope.member_type(&member));
        let is_wrong = self.first_error(name.span, || name.name.to_string(), &[
            (ty.is_none(), 617, "is not a public instance field or property that can be read and written"),
            (ty.as_ref().is_some_and(|ty| !self.is_attribute_type(ty)), 655, "has a type that an attribute's argument cannot have"),
        ]);
        ty.filter(|_| !is_wrong)
    }

    fn is_attribute_type(&self, ty: &Type) -> bool {
        let element = if let Type::Array(element, 1) = ty { element } else { ty };
        element.primitive().is_some()
            || matches!(element.id(), Some(core::OBJECT | core::STRING | core::TYPE))
            || self.symbols.enum_underlying(element).is_some()
            || is_error(element)
    }

    fn attribute_value(&self, value: &Expr) -> Option<AttributeValue> {
        match (&value.kind, &value.ty) {
            _ if contains_error(value) => None,
            (ExprKind::Constant(constant), ty) if self.is_attribute_type(ty) => Some(AttributeValue::Constant(ty.clone(), constant.clone())),
            (ExprKind::TypeOf(ty), _) if !ty.is_open() => Some(AttributeValue::Type(ty.clone())),
            (ExprKind::Convert { operand, conversion: Conversion::Box | Conversion::Identity }, _) => self.attribute_value(operand),
            (ExprKind::NewArray { lengths, elements }, Type::Array(element, 1)) if lengths[0].constant() == Some(&Constant::Integer(elements.len() as i128)) => {
                let elements = elements.iter().map(|element| self.attribute_value(element)).collect::<Option<_>>()?;
                Some(AttributeValue::Array(Type::clone(element), elements))
            }
            (kind, _) => {
                let code = if matches!(kind, ExprKind::TypeOf(_)) { 416 } else { 182 };
                self.error(code, value.span, "an attribute's argument is a constant, the 'typeof' of a closed type, or an array of those");
                None
            }
        }
    }
}
