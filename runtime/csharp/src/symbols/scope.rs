//! A place in the source: the types, type parameters and `using` directives around it.

use std::ops::Deref;
use std::rc::Rc;

use claret_il::*;
use rustc_hash::FxHashMap;

use super::dotnet_names::is_dotnet_namespace;
use super::{Lookup, Symbols};

/// What surrounds a piece of source, short of local variables.
#[derive(Clone)]
pub struct Scope<'s> {
    pub symbols: &'s Symbols,
    pub imports: ImportsId,
    /// The innermost type.
    pub container: Option<TypeId>,
    /// The member that this place belongs to, where that is known.
    pub member: Option<MemberId>,
    /// What [`Type::MethodParam`] refers to: the parameters of the method, then those of the local functions inside it.
    pub method_generics: Rc<[GenericParam]>,
    /// In a type's base list its type parameters are visible, and its members are not.
    pub in_base_list: bool,
    /// A `using` directive does not see those beside it.
    pub in_using_directive: bool,
}

/// Names a file or a namespace declaration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImportsId(usize);

impl ImportsId {
    /// The global and implicit `using` directives, which count as those of each file.
    pub const GLOBAL: ImportsId = ImportsId(0);
}

/// A file or a namespace declaration, with its `using` directives.
#[derive(Clone, Debug, Default)]
pub struct Imports {
    /// `None` for a file.
    pub parent: Option<ImportsId>,
    pub file: u32,
    pub namespace: Name,
    pub namespaces: Vec<Name>,
    pub static_types: Vec<Type>,
    pub aliases: FxHashMap<Name, NamespaceOrType>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NamespaceOrType {
    /// Dotted; empty for the global namespace.
    Namespace(Name),
    Type(Type),
}

/// What a name means outside all types.
#[derive(Clone, Debug)]
pub enum NameLookup {
    NotFound,
    /// A generic type has the arguments of the types around it, and lacks its own.
    Found(NamespaceOrType),
    /// Static members that `using static` brought in.
    Members(Lookup),
    /// CS0104.
    Ambiguous(TypeId, TypeId),
    /// An alias has the name of a member of its namespace: CS0576.
    ConflictsWithAlias,
    Inaccessible(TypeId),
}

/// An extension member that is in scope.
pub type Extension<'s> = &'s ExtensionMember;

/// Joins a namespace and a name in it.
pub fn qualify(namespace: &str, name: &str) -> Name {
    if namespace.is_empty() { name.into() } else { [namespace, ".", name].into_iter().collect() }
}

impl Symbols {
    pub fn scope(&self, imports: ImportsId, container: Option<TypeId>) -> Scope<'_> {
        Scope {
            symbols: self,
            imports,
            container,
            member: None,
            method_generics: Rc::default(),
            in_base_list: false,
            in_using_directive: false,
        }
    }

    /// The scope of a method's body.
    pub fn method_scope(&self, imports: ImportsId, method: MethodId) -> Scope<'_> {
        let def = self.method_def(method);
        self.scope(imports, Some(def.owner)).with_generics(&def.generics)
    }

    pub fn add_imports(&mut self, imports: Imports) -> ImportsId {
        self.imports.push(imports);
        ImportsId(self.imports.len() - 1)
    }

    pub fn imports(&self, id: ImportsId) -> &Imports {
        &self.imports[id.0]
    }

    pub fn imports_mut(&mut self, id: ImportsId) -> &mut Imports {
        &mut self.imports[id.0]
    }

    pub fn has_namespace(&self, namespace: &str) -> bool {
        self.output.has_namespace(namespace)
            || self.has_referenced_namespace(namespace)
            || is_dotnet_namespace(namespace)
    }
}

impl Deref for Scope<'_> {
    type Target = Symbols;

    fn deref(&self) -> &Symbols {
        self.symbols
    }
}

impl Metadata for Scope<'_> {
    fn module(&self, id: ModuleId) -> &Module {
        self.symbols.module(id)
    }
}

impl<'s> Scope<'s> {
    /// This scope with more method type parameters after those that it has.
    pub fn with_generics(&self, generics: &[GenericParam]) -> Self {
        if generics.is_empty() {
            return self.clone();
        }
        Self { method_generics: self.method_generics.iter().chain(generics).cloned().collect(), ..self.clone() }
    }

    /// The scope directly inside another type, with the same imports.
    pub fn at_type(&self, container: TypeId) -> Self {
        self.symbols.scope(self.imports, Some(container))
    }

    /// The types around this place, from the innermost.
    pub fn containers(&self) -> impl Iterator<Item = TypeId> + use<'s> {
        let symbols = self.symbols;
        self.container.into_iter().flat_map(|container| symbols.with_enclosing_types(container))
    }

    /// The method type parameter of a name.
    pub fn lookup_method_type_param(&self, name: &str) -> Option<Type> {
        self.method_generics
            .iter()
            .rposition(|param| param.name == name)
            .map(|position| Type::MethodParam(position as u16))
    }

    /// The type parameter of a name that one of the [`containers`](Self::containers) itself declares.
    pub fn lookup_type_param(&self, container: TypeId, name: &str) -> Option<Type> {
        let def = self.type_def(container);
        let position = def.generics.iter().rposition(|param| param.name == name)?;
        (position + usize::from(def.arity) >= def.generics.len()).then_some(Type::TypeParam(position as u16))
    }
}
