//! What a name means outside all types: in the namespaces around a place, and through its `using` directives.

use claret_il::*;

use super::scope::Extension;
use super::{
    Dependency, Imports, ImportsId, Lookup, LookupOptions, Member, NameLookup, NamespaceOrType, Scope, qualify,
};

impl<'s> Scope<'s> {
    /// The type or namespace of a name in a namespace.
    pub fn lookup_in_namespace(&self, namespace: &str, name: &str, arity: usize) -> NameLookup {
        match self.types_named(name, arity)(namespace) {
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

    /// Finds the type of a name in any namespace that the result is asked about. This file's own types come first.
    fn types_named<'f>(&'f self, name: &'f str, arity: usize) -> impl Fn(&str) -> Option<TypeId> + 'f {
        let arity = u16::try_from(arity).unwrap_or(u16::MAX);
        let (file_types, find) = (&self.facts.file_types, self.symbols.type_finder(name, arity));
        move |namespace| {
            let key = || (self.symbols.imports(self.imports).file, namespace.into(), name.into(), arity);
            let of_file = if file_types.is_empty() { None } else { file_types.get(&key()).copied() };
            of_file.or_else(|| find(namespace))
        }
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
        let find = self.types_named(name, options.arity);
        let (visible, hidden): (Vec<_>, Vec<_>) = namespaces
            .filter_map(|namespace| find(namespace))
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
            let named = own.chain(classes.flat_map(|(_, id)| {
                let (positions, extensions) =
                    (symbols.referenced_extensions(*id, name), &symbols.type_def(*id).extensions);
                (0..positions.len()).map(move |index| (*id, &extensions[positions[index]]))
            }));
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
