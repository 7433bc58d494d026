//! One attribute: its class, its constructor and its arguments. Where it may stand is for its declaration to check.

use claret_il::{Access, Attribute, AttributeValue};

use super::*;
use crate::declarations::{AttributeTargets, AttributeUsage, apply_parameter_attributes, is_kept_for_result};
use crate::symbols::{NameLookup, NamespaceOrType};

impl<'a> Binder<'a> {
    /// Binds an attribute, in whose arguments `nameof` can name any of `params`.
    pub fn bind_attribute(&mut self, syntax: &'a syntax::Attribute, params: &[Param]) -> Option<Attribute> {
        let bind = |binder: &mut Self| {
            params
                .iter()
                .for_each(|param| binder.reserve_local(&Ident { name: param.name.clone(), span: syntax.span }));
            binder.bind_attribute_in_scope(syntax)
        };
        self.in_scope(bind).0
    }

    /// Binds the attributes of the parameters of a lambda or local function.
    pub(super) fn bind_parameter_attributes(&mut self, params: &mut [Param], parameters: &'a [syntax::Parameter]) {
        for (position, parameter) in parameters.iter().enumerate() {
            for syntax in &parameter.attributes {
                let Some(attribute) = self.bind_attribute(syntax, params) else { continue };
                self.check_attribute_target(&attribute, AttributeTargets::PARAMETER, syntax.span);
                params[position].attributes.push(attribute);
                apply_parameter_attributes(self.symbols, &mut params[position]);
            }
        }
    }

    /// Binds the attributes of a lambda or local function, and gives those that are on its method.
    pub(super) fn bind_function_attributes(
        &mut self,
        attributes: &'a [syntax::Attribute],
        params: &[Param],
    ) -> Vec<Attribute> {
        let bind = |syntax: &'a syntax::Attribute| {
            let attribute = self.bind_attribute(syntax, params)?;
            let is_on_result = syntax.target.as_ref().is_some_and(|target| target.name == "return");
            let target = if is_on_result { AttributeTargets::RETURN } else { AttributeTargets::METHOD };
            self.check_attribute_target(&attribute, target, syntax.span);
            (!is_on_result || is_kept_for_result(self.symbols, &attribute)).then_some(attribute)
        };
        attributes.iter().filter_map(bind).collect()
    }

    fn check_attribute_target(&mut self, attribute: &Attribute, target: AttributeTargets, span: Span) {
        if !AttributeUsage::of(self.symbols, &attribute.ty).targets.contains(target) {
            self.error(592, span, format!("'{}' cannot be applied here", self.display(&attribute.ty)));
        }
    }

    fn bind_attribute_in_scope(&mut self, syntax: &'a syntax::Attribute) -> Option<Attribute> {
        let ty = self.bind_attribute_class(&syntax.name)?;
        let args = self.bind_arguments(&syntax.args);
        let ExprKind::New { constructor, mut arguments } = self.construct(ty.clone(), args, syntax.span).kind else {
            return None;
        };
        arguments.sort_by_key(|argument| argument.parameter);
        if let Some(invalid) = arguments.iter().find(|argument| !self.is_attribute_type(&argument.value.ty)) {
            self.error(
                181,
                syntax.span,
                format!("an attribute cannot take a parameter of type '{}'", self.display(&invalid.value.ty)),
            );
            return None;
        }
        let arguments =
            arguments.iter().map(|argument| self.attribute_value(&argument.value)).collect::<Option<_>>()?;
        let mut named: Vec<(Name, AttributeValue)> = Vec::new();
        for (name, value) in &syntax.named_args {
            if named.iter().any(|(earlier, _)| *earlier == name.name) {
                self.error(643, name.span, format!("'{}' is set twice", name.name));
            }
            let member_type = self.named_argument_type(&ty, name)?;
            if let Lookup::Single(member) = self.scope.lookup_member(&ty, &name.name, LookupOptions::default()) {
                self.check_obsolete(member.id, name.span);
            }
            let value = self.bind_as(value, &member_type);
            named.push((name.name.clone(), self.attribute_value(&value)?));
        }
        Some(Attribute { ty, constructor: constructor.id, arguments, named })
    }

    /// `[A]` means `A` or `AAttribute`, whichever is an attribute class.
    fn bind_attribute_class(&mut self, syntax: &syntax::TypeSyntax) -> Option<Type> {
        let (qualifier, name) = match &syntax.kind {
            syntax::TypeKind::Name(name) => (None, name),
            syntax::TypeKind::Qualified(left, name) => {
                (Some(self.scope.bind_namespace_or_type(left, &mut self.diagnostics)), name)
            }
            syntax::TypeKind::AliasQualified(alias, name) if alias.name == "global" => {
                (Some(NamespaceOrType::Namespace(Name::default())), name)
            }
            syntax::TypeKind::AliasQualified(alias, name) => (self.scope.lookup_alias(&alias.name).cloned(), name),
            _ => return None,
        };
        let (symbols, text) = (self.symbols, &name.ident.name);
        let is_attribute = |ty: &Type| ty.id().is_some_and(|id| symbols.inherits_definition(id, core::ATTRIBUTE));
        let names_attribute =
            |found: &NameLookup| matches!(found, NameLookup::Found(NamespaceOrType::Type(ty)) if is_attribute(ty));
        let lookup = |text: &str| self.scope.lookup_type_after(qualifier.as_ref(), text, name.type_args.len());
        let is_verbatim = self.sources[name.ident.span.file.index()].slice(name.ident.span).starts_with('@');
        let (plain, suffixed) =
            (lookup(text), if is_verbatim { NameLookup::NotFound } else { lookup(&format!("{text}Attribute")) });
        let is_ambiguous = names_attribute(&plain) && names_attribute(&suffixed);
        let found = if names_attribute(&suffixed) || matches!(plain, NameLookup::NotFound) { suffixed } else { plain };
        let ty = match self.scope.accept_name(found, qualifier.as_ref(), name, &mut self.diagnostics) {
            NamespaceOrType::Type(ty) => Some(ty).filter(|ty| !is_error(ty))?,
            NamespaceOrType::Namespace(_) => Type::OBJECT,
        };
        self.scope.check_type(&ty, syntax.span, &mut self.diagnostics);
        let (code, problem) = match () {
            () if is_ambiguous => (1614, "names an attribute class both with the suffix 'Attribute' and without"),
            () if !is_attribute(&ty) => (616, "is not an attribute class"),
            () if symbols.type_flags(&ty).contains(TypeFlags::ABSTRACT) => {
                (653, "is abstract, so it cannot be applied")
            }
            () if ty.is_open() => (8968, "cannot have type parameters among its arguments"),
            () => return Some(ty),
        };
        self.error(code, syntax.span, format!("'{text}' {problem}"));
        None
    }

    fn named_argument_type(&mut self, attribute: &Type, name: &Ident) -> Option<Type> {
        let (code, problem) = match self.scope.lookup_member(attribute, &name.name, LookupOptions::default()) {
            Lookup::Single(member) if self.is_public_variable(&member) => match self.symbols.member_type(&member) {
                ty if self.is_attribute_type(&ty) => return Some(ty),
                _ => (655, "has a type that an attribute's argument cannot have"),
            },
            Lookup::NotFound => (246, "is not a member of this attribute"),
            _ => (617, "is not a public instance field or property that can be read and written"),
        };
        self.error(code, name.span, format!("'{}' {problem}", name.name));
        None
    }

    fn is_public_variable(&self, member: &Member) -> bool {
        let symbols = self.symbols;
        let is_public = |accessor: Option<MethodRef>| {
            accessor.is_some_and(|method| symbols.method_def(method.id).access == Access::Public)
        };
        !symbols.is_static(member.id)
            && match member.id {
                MemberId::Field(id) => {
                    symbols.field_def(id).access == Access::Public
                        && !symbols.field_def(id).flags.contains(MemberFlags::READONLY)
                }
                MemberId::Property(_) => {
                    is_public(symbols.property_getter(member)) && is_public(symbols.property_setter(member))
                }
                _ => false,
            }
    }

    fn is_attribute_type(&self, ty: &Type) -> bool {
        let element = if let Type::Array(element, 1) = ty { element } else { ty };
        self.without_enum(element).primitive().is_some()
            || matches!(element.id(), Some(core::OBJECT | core::STRING | core::TYPE))
            || is_error(element)
    }

    fn attribute_value(&mut self, value: &Expr) -> Option<AttributeValue> {
        match (&value.kind, &value.ty) {
            _ if value.has_error() => None,
            (ExprKind::Constant(constant), ty) if self.is_attribute_type(ty) => {
                Some(AttributeValue::Constant(ty.clone(), constant.clone()))
            }
            (ExprKind::TypeOf(ty), _) if !ty.is_open() => Some(AttributeValue::Type(ty.clone())),
            (ExprKind::Convert { operand, conversion: Conversion::Box | Conversion::Identity }, _) => {
                self.attribute_value(operand)
            }
            (ExprKind::NewArray { lengths, elements }, Type::Array(element, 1))
                if lengths[0].constant() == Some(&Constant::Integer(elements.len() as i128)) =>
            {
                let elements = elements.iter().map(|element| self.attribute_value(element)).collect::<Option<_>>()?;
                Some(AttributeValue::Array(Type::clone(element), elements))
            }
            (_, Type::Array(element, 1)) if self.is_empty_array(value) => {
                Some(AttributeValue::Array(Type::clone(element), Vec::new()))
            }
            (kind, _) => {
                let code = if matches!(kind, ExprKind::TypeOf(_)) { 416 } else { 182 };
                self.error(
                    code,
                    value.span,
                    "an attribute's argument is a constant, the 'typeof' of a closed type, or an array of those",
                );
                None
            }
        }
    }

    /// An empty `params` or collection expression is `Array.Empty<T>()`.
    fn is_empty_array(&self, value: &Expr) -> bool {
        let ExprKind::Call(call) = &value.kind else { return false };
        let Callee::Method(method) = &call.callee else { return false };
        let def = self.symbols.method_def(method.id);
        def.owner == core::ARRAY && def.name == "Empty"
    }
}
