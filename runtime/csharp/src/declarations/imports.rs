//! Resolves `using` directives.

use super::types::Usings;
use super::*;
use crate::symbols::{Imports, NamespaceOrType};

/// The namespaces that a .NET console project imports.
const IMPLICIT_USINGS: [&str; 7] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Net.Http",
    "System.Threading",
    "System.Threading.Tasks",
];

impl<'a> Declarations<'a> {
    /// Imports namespaces at once. A directive that names a type may need base classes, so it waits for its turn.
    /// So does one inside a namespace that may start with an alias from outside.
    pub(super) fn resolve_imports(&mut self, usings: Usings<'a>) {
        if self.options.implicit_usings {
            let present = IMPLICIT_USINGS.into_iter().filter(|namespace| self.symbols.has_namespace(namespace));
            self.symbols.imports_mut(ImportsId::GLOBAL).namespaces = present.map(Name::new).collect();
        }
        let has_aliases = usings.iter().any(|(_, directive)| directive.alias.is_some());
        for (place, directive) in usings {
            let is_nested = self.symbols.imports(place).parent.is_some();
            let target = if directive.is_global && !is_nested { ImportsId::GLOBAL } else { place };
            if directive.is_static || directive.alias.is_some() || (is_nested && has_aliases) {
                self.usings.entry(target).or_default().push((place, directive));
                self.symbols.facts.pending.insert(Dependency::Imports(target));
            } else {
                let named = self.bind_using_target(place, directive);
                let namespace = self.new_namespace(named, self.symbols.imports(target), directive);
                self.symbols.imports_mut(target).namespaces.extend(namespace);
            }
        }
    }

    /// What a plain `using` adds to `imports`, given what it names.
    fn new_namespace(
        &self,
        named: NamespaceOrType,
        imports: &Imports,
        directive: &syntax::UsingDirective,
    ) -> Option<Name> {
        let span = directive.target.span;
        match named {
            NamespaceOrType::Namespace(namespace) if !imports.namespaces.contains(&namespace) => {
                return Some(namespace);
            }
            NamespaceOrType::Namespace(_) if directive.is_global => {}
            NamespaceOrType::Namespace(namespace) => {
                self.report([Diagnostic::warning(105, span, format!("'{namespace}' is already imported here"))]);
            }
            NamespaceOrType::Type(ty) if is_error(&ty) => {}
            NamespaceOrType::Type(_) => self.error(138, span, "this is a type; import it with 'using static'"),
        }
        None
    }

    fn bind_using_target(&self, place: ImportsId, directive: &syntax::UsingDirective) -> NamespaceOrType {
        let scope = Scope { in_using_directive: true, ..self.symbols.scope(place, None) };
        scope.bind_namespace_or_type(&directive.target, &mut self.sink())
    }

    pub(super) fn check_imported_types(&self) {
        for (place, directive) in self.usings.values().flatten() {
            let scope = Scope { in_using_directive: true, ..self.symbols.scope(*place, None) };
            if let NamespaceOrType::Type(ty) = scope.bind_namespace_or_type(&directive.target, &mut Vec::new()) {
                scope.check_type(&ty, directive.target.span, &mut self.sink());
            }
        }
    }

    /// A scope's imports, with its aliases and static types.
    pub(super) fn bind_type_imports(&self, id: ImportsId) -> Imports {
        let mut imports = self.symbols.imports(id).clone();
        for (place, directive) in &self.usings[&id] {
            match (&directive.alias, self.bind_using_target(*place, directive)) {
                (Some(alias), _) if imports.aliases.contains_key(&alias.name) => {
                    self.error(1537, alias.span, format!("the alias '{}' is already defined here", alias.name));
                }
                (Some(alias), target) => imports.aliases.extend([(alias.name.clone(), target)]),
                (None, named) if !directive.is_static => {
                    let namespace = self.new_namespace(named, &imports, directive);
                    imports.namespaces.extend(namespace);
                }
                (None, NamespaceOrType::Type(ty)) => imports.static_types.push(ty),
                (None, NamespaceOrType::Namespace(_)) => {
                    self.error(7007, directive.target.span, "this is a namespace; import it without 'static'");
                }
            }
        }
        imports
    }
}
