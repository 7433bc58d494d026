//! Binds types and namespaces as they are written.

use claret_il::{MemberId, Metadata, Name, Type, TypeArgs, core};

use super::{ERROR_TYPE, Lookup, LookupOptions, NameLookup, NamespaceOrType, Scope, is_error, tuple_type};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::{Ident, SimpleName, TupleTypeElement, TypeKind, TypeSyntax, with_stack};

const FAILED: NamespaceOrType = NamespaceOrType::Type(ERROR_TYPE);

impl Scope<'_> {
    /// Binds a type other than `void`, and checks its constraints. It may be a static class.
    pub fn bind_type(&self, syntax: &TypeSyntax, diagnostics: &mut Vec<Diagnostic>) -> Type {
        let ty = self.bind_type_unchecked(syntax, diagnostics);
        self.check_type(&ty, syntax.span, diagnostics);
        ty
    }

    pub fn bind_type_or_void(&self, syntax: &TypeSyntax, diagnostics: &mut Vec<Diagnostic>) -> Type {
        if syntax.is_void() { Type::VOID } else { self.bind_type(syntax, diagnostics) }
    }

    /// The operand of `typeof` or `nameof`. A generic definition, such as `List<>`, has no arguments.
    pub fn bind_type_or_definition(&self, syntax: &TypeSyntax, diagnostics: &mut Vec<Diagnostic>) -> Type {
        let mut bare = syntax.clone();
        if !fill_omitted_arguments(&mut bare) {
            return self.bind_type_or_void(syntax, diagnostics);
        }
        let Some(id) = self.bind_type_unchecked(&bare, diagnostics).id() else { return ERROR_TYPE };
        diagnostics.extend(self.obsolete_use(MemberId::Type(id), syntax.span));
        Type::plain(id)
    }

    /// Binds a type while declarations are still being made. [`check_type`](Self::check_type) must follow.
    pub fn bind_type_unchecked(&self, syntax: &TypeSyntax, diagnostics: &mut Vec<Diagnostic>) -> Type {
        let error = match self.bind_namespace_or_type(syntax, diagnostics) {
            NamespaceOrType::Type(_) if syntax.is_void() => (1547, "'void' cannot be used here".to_owned()),
            NamespaceOrType::Type(ty) if ty.is(core::VOID) && !self.is_compiling_core() => {
                (673, "'System.Void' cannot be named; use 'typeof(void)'".to_owned())
            }
            NamespaceOrType::Type(ty) if super::is_too_large(&ty) => {
                (8078, "this type is too large to compile".to_owned())
            }
            NamespaceOrType::Type(ty) => return ty,
            NamespaceOrType::Namespace(name) => (118, format!("'{name}' is a namespace, but is used as a type")),
        };
        diagnostics.push(Diagnostic::error(error.0, syntax.span, error.1));
        ERROR_TYPE
    }

    /// Reports a type's obsolete parts, and the first that breaks a constraint or that an array cannot hold.
    pub fn check_type(&self, ty: &Type, span: Span, diagnostics: &mut Vec<Diagnostic>) {
        ty.any(&mut |part| {
            diagnostics.extend(part.id().and_then(|id| self.obsolete_use(MemberId::Type(id), span)));
            let fault = match part {
                Type::Array(element, _) if self.is_ref_struct(element) => {
                    Some((611, format!("an array cannot hold the ref struct '{}'", self.display(element))))
                }
                Type::Array(element, _) if self.is_static_class(element) => {
                    Some((719, format!("an array cannot hold the static class '{}'", self.display(element))))
                }
                _ => self.check_type_constraints(part).err().map(|violation| (violation.code, violation.message)),
            };
            fault.map(|(code, message)| diagnostics.push(Diagnostic::error(code, span, message))).is_some()
        });
    }

    /// Whether a plain identifier, such as `var`, is the name of a type here.
    pub fn names_type(&self, name: &str) -> bool {
        matches!(
            self.lookup_type_name(name, 0),
            NameLookup::Found(NamespaceOrType::Type(_)) | NameLookup::Ambiguous(..)
        )
    }

    /// Constraints are not checked.
    pub fn bind_namespace_or_type(&self, syntax: &TypeSyntax, diagnostics: &mut Vec<Diagnostic>) -> NamespaceOrType {
        with_stack(|| {
            NamespaceOrType::Type(match &syntax.kind {
                TypeKind::Predefined(id) => Type::plain(*id),
                TypeKind::Name(name) => return self.bind_simple_type_name(name, diagnostics),
                TypeKind::Qualified(left, name) => {
                    let left = self.bind_namespace_or_type(left, diagnostics);
                    return self.bind_qualified_name(&left, name, diagnostics);
                }
                TypeKind::AliasQualified(alias, name) => return self.bind_alias_qualified(alias, name, diagnostics),
                TypeKind::Array(element, rank) => {
                    Type::Array(self.bind_type_unchecked(element, diagnostics).into(), *rank)
                }
                TypeKind::Nullable(inner) => match self.bind_type_unchecked(inner, diagnostics) {
                    value if self.is_value_type(&value) => Type::generic(core::NULLABLE, [value]),
                    annotated => annotated,
                },
                TypeKind::Tuple(elements) => self.bind_tuple_type(elements, diagnostics),
                TypeKind::Omitted => {
                    diagnostics.push(Diagnostic::error(7003, syntax.span, "a type argument is needed here"));
                    ERROR_TYPE
                }
                TypeKind::Error => ERROR_TYPE,
            })
        })
    }

    /// Looks a name up among type parameters, nested types, namespaces and imports.
    pub fn lookup_type_name(&self, name: &str, arity: usize) -> NameLookup {
        let found = |ty| NameLookup::Found(NamespaceOrType::Type(ty));
        if let Some(param) = self.lookup_method_type_param(name).filter(|_| arity == 0) {
            return found(param);
        }
        let mut near_miss = NameLookup::NotFound;
        for container in self.containers() {
            if let Some(param) = self.lookup_type_param(container, name).filter(|_| arity == 0) {
                return found(param);
            }
            if !(self.in_base_list && self.container == Some(container)) {
                match self.lookup_nested_type(&self.self_type(container), name, arity) {
                    NameLookup::NotFound => {}
                    miss @ NameLookup::Inaccessible(_) => near_miss = miss,
                    nested => return nested,
                }
            }
        }
        match self.lookup_global(name, LookupOptions { arity, types_only: true, ..LookupOptions::default() }) {
            NameLookup::NotFound => near_miss,
            global => global,
        }
    }

    fn lookup_nested_type(&self, owner: &Type, name: &str, arity: usize) -> NameLookup {
        let id_of = |member: &super::Member| self.member_type(member).id().unwrap_or(core::OBJECT);
        match self.lookup_member(owner, name, LookupOptions { arity, types_only: true, ..LookupOptions::default() }) {
            Lookup::Single(member) => NameLookup::Found(NamespaceOrType::Type(self.member_type(&member))),
            Lookup::Ambiguous(first, second) => NameLookup::Ambiguous(id_of(&first), id_of(&second)),
            Lookup::Inaccessible(member) => NameLookup::Inaccessible(id_of(&member)),
            _ => NameLookup::NotFound,
        }
    }

    /// Looks a name up after `qualifier.`, or alone if there is none.
    pub fn lookup_type_after(&self, qualifier: Option<&NamespaceOrType>, name: &str, arity: usize) -> NameLookup {
        match qualifier {
            None => self.lookup_type_name(name, arity),
            Some(NamespaceOrType::Namespace(namespace)) => self.lookup_in_namespace(namespace, name, arity),
            Some(NamespaceOrType::Type(owner)) => self.lookup_nested_type(owner, name, arity),
        }
    }

    /// Binds an identifier and its type arguments as a type or namespace. Constraints are not checked.
    pub fn bind_simple_type_name(&self, name: &SimpleName, diagnostics: &mut Vec<Diagnostic>) -> NamespaceOrType {
        let found = self.lookup_type_name(&name.ident.name, name.type_args.len());
        if matches!(found, NameLookup::NotFound) && name.type_args.is_empty() {
            let span = name.ident.span;
            let error = match name.ident.name.as_str() {
                "nint" => return NamespaceOrType::Type(Type::ISIZE),
                "nuint" => return NamespaceOrType::Type(Type::USIZE),
                "dynamic" => Diagnostic::unsupported(span, "'dynamic'"),
                "var" => Diagnostic::error(825, span, "'var' can stand only for the type of a local variable"),
                _ => return self.accept_name(found, None, name, diagnostics),
            };
            diagnostics.push(error);
            return FAILED;
        }
        self.accept_name(found, None, name, diagnostics)
    }

    /// Binds `left.name` as a type or namespace. Constraints are not checked.
    pub fn bind_qualified_name(
        &self,
        left: &NamespaceOrType,
        name: &SimpleName,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> NamespaceOrType {
        match left {
            NamespaceOrType::Type(owner) if is_error(owner) => FAILED,
            NamespaceOrType::Type(owner) if self.type_param(owner).is_some() => {
                let message = format!("the type parameter '{}' has no nested types", self.display(owner));
                diagnostics.push(Diagnostic::error(704, name.ident.span, message));
                FAILED
            }
            _ => {
                let found = self.lookup_type_after(Some(left), &name.ident.name, name.type_args.len());
                self.accept_name(found, Some(left), name, diagnostics)
            }
        }
    }

    /// Binds `alias::name`. Constraints are not checked.
    pub fn bind_alias_qualified(
        &self,
        alias: &Ident,
        name: &SimpleName,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> NamespaceOrType {
        let global = NamespaceOrType::Namespace(Name::default());
        let (code, problem) = match if alias.name == "global" { Some(&global) } else { self.lookup_alias(&alias.name) }
        {
            Some(namespace @ NamespaceOrType::Namespace(_)) => {
                return self.bind_qualified_name(namespace, name, diagnostics);
            }
            Some(NamespaceOrType::Type(ty)) if is_error(ty) => return FAILED,
            Some(NamespaceOrType::Type(_)) => (431, "names a type, so '.' must follow it"),
            None => (432, "is not defined"),
        };
        diagnostics.push(Diagnostic::error(code, alias.span, format!("the alias '{}' {problem}", alias.name)));
        FAILED
    }

    /// Gives what a lookup found the type arguments written after its name, or reports why it found nothing.
    pub fn accept_name(
        &self,
        found: NameLookup,
        qualifier: Option<&NamespaceOrType>,
        name: &SimpleName,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> NamespaceOrType {
        let Ident { name: text, span } = &name.ident;
        let full_name = |id| super::qualify(&self.type_def(id).namespace, &self.display_definition(MemberId::Type(id)));
        let error = match found {
            NameLookup::Found(NamespaceOrType::Type(ty)) => {
                return NamespaceOrType::Type(self.with_type_arguments(ty, &name.type_args, diagnostics));
            }
            NameLookup::Found(namespace) => return namespace,
            _ if name.ident.is_missing() => return FAILED,
            NameLookup::Ambiguous(first, second) => Diagnostic::error(
                104,
                *span,
                format!("'{text}' may mean '{}' or '{}'", full_name(first), full_name(second)),
            ),
            NameLookup::ConflictsWithAlias => {
                Diagnostic::error(576, *span, format!("'{text}' is both an alias and a member of the namespace"))
            }
            NameLookup::Inaccessible(id) => {
                Diagnostic::error(122, *span, format!("'{}' is not accessible here", full_name(id)))
            }
            NameLookup::NotFound | NameLookup::Members(_) => self.missing_type_error(qualifier, name),
        };
        diagnostics.push(error);
        FAILED
    }

    /// Completes a type that has only the arguments of the types around it. Constraints are not checked.
    pub fn with_type_arguments(&self, ty: Type, own: &[TypeSyntax], diagnostics: &mut Vec<Diagnostic>) -> Type {
        match ty {
            Type::Named(id, outer) if !own.is_empty() => {
                let own = own.iter().map(|argument| self.bind_type_unchecked(argument, diagnostics));
                Type::Named(id, outer.iter().cloned().chain(own).collect::<TypeArgs>())
            }
            complete => complete,
        }
    }

    fn bind_tuple_type(&self, elements: &[TupleTypeElement], diagnostics: &mut Vec<Diagnostic>) -> Type {
        let types: Vec<_> = elements.iter().map(|element| self.bind_type_unchecked(&element.ty, diagnostics)).collect();
        let names: Vec<_> = elements.iter().map(|element| element.name.as_ref()).collect();
        check_tuple_names(&names, diagnostics);
        tuple_type(&types, &names.iter().map(|name| name.map(|name| name.name.clone())).collect::<Vec<_>>())
    }
}

/// Checks the names written for a tuple's elements.
pub fn check_tuple_names(names: &[Option<&Ident>], diagnostics: &mut Vec<Diagnostic>) {
    const RESERVED: [&str; 6] = ["CompareTo", "Deconstruct", "Equals", "GetHashCode", "Rest", "ToString"];
    let mut seen = rustc_hash::FxHashSet::default();
    for (position, Ident { name, span }) in
        names.iter().enumerate().filter_map(|(position, name)| Some((position, (*name)?)))
    {
        let number = name
            .strip_prefix("Item")
            .filter(|digits| !digits.starts_with('0'))
            .and_then(|digits| digits.parse::<usize>().ok());
        let (code, problem) = match number {
            Some(number) if number != position + 1 => (8125, format!("can name only element {number}")),
            _ if RESERVED.contains(&name.as_str()) => (8126, "cannot name a tuple's element".to_owned()),
            _ if !seen.insert(name) => (8127, "names two elements of this tuple".to_owned()),
            _ => continue,
        };
        diagnostics.push(Diagnostic::error(code, *span, format!("'{name}' {problem}")));
    }
}

/// Puts `object` for the arguments of a name that omits them all, and tells whether there were any.
fn fill_omitted_arguments(mut syntax: &mut TypeSyntax) -> bool {
    let mut arguments = Vec::new();
    loop {
        match &mut syntax.kind {
            TypeKind::Qualified(left, name) => {
                arguments.extend(&mut name.type_args);
                syntax = left;
            }
            TypeKind::Name(name) | TypeKind::AliasQualified(_, name) => break arguments.extend(&mut name.type_args),
            _ => break,
        }
    }
    let omits_all =
        !arguments.is_empty() && arguments.iter().all(|argument| matches!(argument.kind, TypeKind::Omitted));
    arguments.into_iter().for_each(|argument| argument.kind = TypeKind::Predefined(core::OBJECT));
    omits_all
}
