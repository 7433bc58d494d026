//! Explains why a name means no type, and guesses what was meant.

use claret_il::*;

use super::dotnet_names::dotnet_home_of;
use super::{Dependency, LookupOptions, NameLookup, NamespaceOrType, Scope, nearest_name};
use crate::diagnostic::Diagnostic;
use crate::syntax::SimpleName;

/// The most type parameters that a namesake is tried with.
const MOST_TYPE_PARAMETERS: usize = 17;

const NOT_IN_CLARET: &str = "if .NET has this API, Claret's library does not";

impl Scope<'_> {
    /// The error for a type name that lookup did not find, alone or after a qualifier.
    pub fn missing_type_error(&self, qualifier: Option<&NamespaceOrType>, name: &SimpleName) -> Diagnostic {
        if let Some(error) = self.wrong_arity_error(qualifier, name) {
            return error;
        }
        let (text, span) = (&name.ident.name, name.ident.span);
        let (code, message, help) = match qualifier {
            None if self.names_member(text) => (118, format!("'{text}' is a member, but is used as a type"), None),
            None => (246, format!("no type or namespace is named '{text}'"), self.type_name_help(text)),
            Some(NamespaceOrType::Namespace(namespace)) => {
                let near = self.nearest_type(text, |home| home == namespace);
                let is_dotnet = matches!(namespace.split('.').next(), Some("System" | "Microsoft"));
                let help = near.or_else(|| is_dotnet.then(|| NOT_IN_CLARET.to_owned()));
                match namespace.as_str() {
                    "" => (400, format!("the global namespace has nothing named '{text}'"), help),
                    _ => (234, format!("the namespace '{namespace}' has nothing named '{text}'"), help),
                }
            }
            Some(NamespaceOrType::Type(Type::Named(id, _))) if self.facts.pending.contains(&Dependency::Bases(*id)) => {
                (146, format!("'{text}' could only come from a base class that depends on it"), None)
            }
            Some(NamespaceOrType::Type(owner)) => (
                426,
                format!("'{}' has no nested type named '{text}'", self.display(owner)),
                self.member_name_help(owner, text),
            ),
        };
        Diagnostic { help, ..Diagnostic::error(code, span, message) }
    }

    /// The error for a name that would mean a type with another number of type arguments.
    pub fn wrong_arity_error(&self, qualifier: Option<&NamespaceOrType>, name: &SimpleName) -> Option<Diagnostic> {
        let (text, span) = (&name.ident.name, name.ident.span);
        (0..=MOST_TYPE_PARAMETERS).filter(|arity| *arity != name.type_args.len()).find_map(|arity| {
            let NameLookup::Found(found) = self.lookup_type_after(qualifier, text, arity) else { return None };
            Some(match found {
                _ if arity > 0 => {
                    Diagnostic::error(305, span, format!("the generic type '{text}' takes {arity} type argument(s)"))
                }
                NamespaceOrType::Type(Type::Named(id, _))
                    if self.type_def(id).name == *text && self.type_def(id).arity == 0 =>
                {
                    Diagnostic::error(308, span, format!("the type '{text}' is not generic"))
                }
                _ => Diagnostic::error(307, span, format!("'{text}' cannot take type arguments")),
            })
        })
    }

    fn names_member(&self, name: &str) -> bool {
        self.containers()
            .any(|container| self.lookup_member(&self.self_type(container), name, LookupOptions::default()).is_viable())
            && !self.in_base_list
    }

    /// Advice for a simple name that means nothing: a namespace to import, or a type with a near name.
    pub fn type_name_help(&self, name: &str) -> Option<String> {
        let homes = self.nameable_types().filter(|def| def.name == name).map(|def| &def.namespace);
        if let Some(home) = homes.filter(|home| !home.is_empty()).min() {
            return Some(format!("add 'using {home};'"));
        }
        let visible: Vec<_> = self.visible_namespaces().collect();
        let of_dotnet = dotnet_home_of(name).filter(|home| visible.iter().any(|visible| visible == home));
        of_dotnet
            .map(|home| format!(".NET's '{home}.{name}' is not in Claret's library"))
            .or_else(|| self.nearest_type(name, |home| visible.contains(&home)))
    }

    /// Advice for a member that a type lacks.
    pub fn member_name_help(&self, owner: &Type, name: &str) -> Option<String> {
        let is_library = owner.id().is_none_or(|id| id.module == ModuleId::CORE) && self.type_param(owner).is_none();
        self.suggest_member(owner, name)
            .map(|near| format!("did you mean '{near}'?"))
            .or_else(|| is_library.then(|| NOT_IN_CLARET.to_owned()))
    }

    fn nearest_type(&self, name: &str, is_searched: impl Fn(&Name) -> bool) -> Option<String> {
        let candidates = self.nameable_types().filter(|def| is_searched(&def.namespace));
        nearest_name(name, candidates.map(|def| &def.name)).map(|near| format!("did you mean '{near}'?"))
    }

    /// Advice walks whole types and modules, so a compilation gives only so much of it.
    pub fn may_search_for_advice(&self) -> bool {
        const MOST_SEARCHES: u32 = 100;
        let searches = &self.facts.name_searches;
        searches.replace(searches.get().saturating_add(1)) < MOST_SEARCHES
    }

    fn nameable_types(&self) -> impl Iterator<Item = &TypeDef> {
        let types = self.modules().filter(|_| self.may_search_for_advice()).flat_map(|module| module.exported_types());
        types.filter(|id| self.is_accessible(MemberId::Type(*id), None)).map(|id| self.type_def(id))
    }
}
