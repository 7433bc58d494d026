//! A place in the source, and the namespaces, types and extensions that its names can mean.

use std::ops::Deref;
use std::rc::Rc;

use claret_il::*;
use rustc_hash::FxHashMap;

use super::dotnet_names::is_dotnet_namespace;
use super::{Dependency, Lookup, LookupOptions, Member, Symbols};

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
        self.modules().any(|module| module.has_namespace(namespace)) || is_dotnet_namespace(namespace)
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

    /// The type or namespace of a name in a namespace.
    pub fn lookup_in_namespace(&self, namespace: &str, name: &str, arity: usize) -> NameLookup {
        match self.type_in_namespace(namespace, name, arity) {
            Some(id) if self.is_accessible(MemberId::Type(id), None) => {
                NameLookup::Found(NamespaceOrType::Type(Type::plain(id)))
            }
            hidden => match qualify(namespace, name) {
                inner if arity == 0 && self.has_namespace(&inner) => {
                    NameLookup::Found(NamespaceOrType::Namespace(inner))
                }
                _ => hidden.map_or(NameLookup::NotFound, NameLookup::Inaccessible),
            },
        }
    }

    fn type_in_namespace(&self, namespace: &str, name: &str, arity: usize) -> Option<TypeId> {
        let arity = u16::try_from(arity).ok()?;
        let file_types = &self.facts.file_types;
        let key = || (self.symbols.imports(self.imports).file, namespace.into(), name.into(), arity);
        let of_file = if file_types.is_empty() { None } else { file_types.get(&key()).copied() };
        of_file.or_else(|| self.find_type(namespace, name, arity))
    }

    /// The namespaces around this place from the innermost, each with the directives that stand in it.
    fn levels(
        &self,
    ) -> impl Iterator<Item = (&'s Name, impl Iterator<Item = (ImportsId, &'s Imports)> + Clone + use<'s>)> + use<'s>
    {
        let (symbols, skipped) = (self.symbols, self.in_using_directive.then_some(self.imports));
        std::iter::successors(Some(self.imports), |id| symbols.imports(*id).parent).map(move |id| {
            let imports = symbols.imports(id);
            let global = (imports.parent.is_none() && id != ImportsId::GLOBAL).then_some(ImportsId::GLOBAL);
            let directives = [id].into_iter().chain(global).filter(move |_| skipped != Some(id));
            (&imports.namespace, directives.map(move |id| (id, symbols.imports(id))))
        })
    }

    /// The namespaces whose types can be named here without a qualifier.
    pub fn visible_namespaces(&self) -> impl Iterator<Item = &'s Name> + use<'s> {
        self.levels().flat_map(|(namespace, directives)| {
            [namespace].into_iter().chain(directives.flat_map(|(_, imports)| &imports.namespaces))
        })
    }

    /// What `alias::` names.
    pub fn lookup_alias(&self, name: &str) -> Option<&'s NamespaceOrType> {
        self.levels().flat_map(|(_, directives)| directives).find_map(|(id, imports)| {
            self.depend_on(Dependency::Imports(id));
            imports.aliases.get(name)
        })
    }

    /// Looks a simple name up in the namespaces around this place and in their `using` directives. That comes after
    /// locals, type parameters and the members of the [`containers`](Self::containers).
    pub fn lookup_global(&self, name: &str, options: LookupOptions) -> NameLookup {
        let mut near_miss = NameLookup::NotFound;
        for (namespace, directives) in self.levels() {
            directives.clone().for_each(|(id, _)| self.depend_on(Dependency::Imports(id)));
            let alias =
                directives.clone().find_map(|(_, imports)| imports.aliases.get(name)).filter(|_| options.arity == 0);
            match (self.lookup_in_namespace(namespace, name, options.arity), alias) {
                // A type cannot be called, so it does not hide a method that `using static` brings in.
                (found @ NameLookup::Found(_), _) if options.invoked => near_miss = found,
                (NameLookup::Found(_), Some(_)) => return NameLookup::ConflictsWithAlias,
                (found @ NameLookup::Found(_), None) => return found,
                (_, Some(target)) => return NameLookup::Found(target.clone()),
                (NameLookup::NotFound, None) => {}
                (miss, None) => near_miss = miss,
            }

            match self.lookup_imported(directives.map(|(_, imports)| imports), name, options) {
                NameLookup::NotFound => {}
                miss @ NameLookup::Inaccessible(_) => near_miss = miss,
                ty @ (NameLookup::Found(_) | NameLookup::Ambiguous(..)) if options.invoked => near_miss = ty,
                found => return found,
            }
        }
        near_miss
    }

    fn lookup_imported(
        &self,
        directives: impl Iterator<Item = &'s Imports> + Clone,
        name: &str,
        options: LookupOptions,
    ) -> NameLookup {
        let namespaces = directives.clone().flat_map(|imports| &imports.namespaces);
        let (visible, hidden): (Vec<_>, Vec<_>) = namespaces
            .filter_map(|namespace| self.type_in_namespace(namespace, name, options.arity))
            .partition(|id| self.is_accessible(MemberId::Type(*id), None));
        let types = visible.into_iter().map(|id| Member { id: MemberId::Type(id), type_args: TypeArgs::EMPTY });
        let statics = directives
            .flat_map(|imports| &imports.static_types)
            .flat_map(|ty| self.imported_members(ty, name, options));
        let mut found: Vec<Member> = Vec::new();
        for member in types.chain(statics) {
            if !found.contains(&member) {
                found.push(member);
            }
        }
        let methods: Vec<_> = found.iter().filter_map(Member::as_method).collect();
        match found.as_slice() {
            [] => hidden.first().map_or(NameLookup::NotFound, |id| NameLookup::Inaccessible(*id)),
            _ if methods.len() == found.len() || options.invoked && !methods.is_empty() => {
                NameLookup::Members(Lookup::Methods(methods))
            }
            [only @ Member { id: MemberId::Type(_), .. }] => {
                NameLookup::Found(NamespaceOrType::Type(self.member_type(only)))
            }
            [only] => NameLookup::Members(Lookup::Single(only.clone())),
            [Member { id: MemberId::Type(first), .. }, Member { id: MemberId::Type(second), .. }, ..] => {
                NameLookup::Ambiguous(*first, *second)
            }
            [first, second, ..] => NameLookup::Members(Lookup::Ambiguous(first.clone(), second.clone())),
        }
    }

    /// `using static` imports neither inherited members nor extension methods.
    fn imported_members(&self, ty: &Type, name: &str, options: LookupOptions) -> Vec<Member> {
        let mut members = match self.lookup_member(ty, name, options) {
            Lookup::Single(member) => vec![member],
            Lookup::Methods(methods) => methods.iter().map(Member::from).collect(),
            _ => Vec::new(),
        };
        members.retain(|member| {
            let flags = self.member_flags(member.id) & (MemberFlags::STATIC | MemberFlags::EXTENSION);
            flags == MemberFlags::STATIC && self.member_owner(member.id) == ty.id()
        });
        members
    }

    /// The accessible extension members of a name, in groups from the nearest: the first group with one that applies
    /// decides. No group is empty.
    pub fn lookup_extensions(&self, name: &str) -> Vec<Vec<Extension<'s>>> {
        let symbols = self.symbols;
        let visible = |id, extension: Extension| {
            self.is_accessible(MemberId::Type(id), None) && self.is_accessible(extension.member, None)
        };
        let of_source = symbols.facts.extension_index.get(name).into_iter().flatten();
        let among = |is_searched: &dyn Fn(&Name, TypeId) -> bool| {
            let own = of_source.clone().filter(|(id, _)| is_searched(&symbols.type_def(*id).namespace, *id));
            let own = own.map(|(id, index)| (*id, &symbols.type_def(*id).extensions[*index]));
            let classes = symbols
                .references
                .iter()
                .flat_map(|module| &module.extension_types)
                .filter(|(home, id)| is_searched(home, *id));
            let referenced =
                classes.flat_map(|(_, id)| symbols.type_def(*id).extensions.iter().map(|extension| (*id, extension)));
            let named = own.chain(referenced.filter(|(_, extension)| extension.name == name));
            named.filter(|(id, extension)| visible(*id, extension)).map(|(_, extension)| extension).collect::<Vec<_>>()
        };
        let groups = self.levels().flat_map(|(namespace, directives)| {
            let is_imported = |home: &Name, id| {
                directives.clone().any(|(_, imports)| {
                    imports.namespaces.contains(home) || imports.static_types.iter().any(|ty| ty.is(id))
                })
            };
            [among(&|home, _| home == namespace), among(&is_imported)]
        });
        groups.filter(|group| !group.is_empty()).collect()
    }
}
