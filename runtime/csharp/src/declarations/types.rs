//! Gives every namespace and type its name, before any name is looked up.

use super::generics::{name_generics, set_special_constraints};
use super::modifiers::{ACCESS, type_flags, written_access};
use super::*;
use crate::symbols::{Imports, qualify};
use crate::syntax::{MemberKind, NamespaceBody, TypeDecl, TypeDeclKind, UsingDirective, with_stack};

/// The class of top-level statements.
pub const PROGRAM: &str = "Program";

/// The names that a type can have only with `@`, and the code of each mistake.
const RESERVED_NAMES: [(&str, u16); 4] = [("required", 9029), ("file", 9056), ("scoped", 9062), ("extension", 9306)];

/// Each `using` directive, with the scope that it stands in.
pub type Usings<'a> = Vec<(ImportsId, &'a UsingDirective)>;

impl<'a> Declarations<'a> {
    pub(super) fn declare_types(&mut self) -> Usings<'a> {
        if self.symbols.is_compiling_core() {
            self.reserve_fixed_types();
        }
        let mut usings = Vec::new();
        for (file, unit) in (0..).zip(self.units) {
            let imports = self.symbols.add_imports(Imports { file, ..Imports::default() });
            self.file_imports.push(imports);
            self.declare_namespace_body(&unit.body, imports, &mut usings);
        }
        self.declare_program_class();
        for ty in &self.types {
            self.check_type_name(ty);
        }
        usings
    }

    fn reserve_fixed_types(&mut self) {
        for fixed in core::FIXED_TYPES {
            let def = TypeDef {
                namespace: fixed.namespace.into(),
                name: fixed.name.into(),
                arity: fixed.arity,
                ..TypeDef::default()
            };
            let id = self.add_type(def, ImportsId::GLOBAL, Span::default());
            self.symbols.output.export(id);
        }
    }

    fn add_type(&mut self, def: TypeDef, imports: ImportsId, span: Span) -> TypeId {
        let id = self.symbols.output.add_type(def);
        let (modifiers, parts, listed_interfaces, members, initializers) = Default::default();
        self.types.push(SourceType { id, span, imports, modifiers, parts, listed_interfaces, members, initializers });
        self.symbols.facts.pending.insert(Dependency::Bases(id));
        id
    }

    fn declare_namespace_body(&mut self, body: &'a NamespaceBody, imports: ImportsId, usings: &mut Usings<'a>) {
        usings.extend(body.usings.iter().map(|directive| (imports, directive)));
        for decl in &body.types {
            self.declare_type(TypePart { decl, imports }, None);
        }
        for namespace in &body.namespaces {
            let inner = namespace.name.iter().fold(imports, |parent, part| {
                let outer = self.symbols.imports(parent);
                let (file, namespace) = (outer.file, qualify(&outer.namespace, &part.name));
                self.symbols.output.declare_namespace(&namespace);
                self.symbols.add_imports(Imports { parent: Some(parent), file, namespace, ..Imports::default() })
            });
            with_stack(|| self.declare_namespace_body(&namespace.body, inner, usings));
        }
    }

    fn declare_type(&mut self, part: TypePart<'a>, enclosing: Option<TypeId>) {
        let TypePart { decl, imports } = part;
        let modifiers =
            self.allow_modifiers(decl.modifiers, allowed_modifiers(decl, enclosing.is_some()), decl.name.span);
        let namesake = self.find_namesake(part, enclosing);
        let id = match namesake {
            Some(reserved) if self.source(reserved).parts.is_empty() => {
                *self.type_mut(reserved) = self.type_definition(part, enclosing);
                (self.source_mut(reserved).imports, self.source_mut(reserved).span) = (imports, decl.name.span);
                reserved
            }
            Some(earlier) if self.can_join(earlier, decl, modifiers) => earlier,
            _ => {
                let id = self.add_type(self.type_definition(part, enclosing), imports, decl.name.span);
                if namesake.is_none() {
                    self.publish_type(id, part);
                }
                id
            }
        };
        self.add_part(id, part, modifiers);
        for member in &decl.members {
            if let MemberKind::Type(decl) = &member.kind {
                with_stack(|| self.declare_type(TypePart { decl, imports }, Some(id)));
            }
        }
    }

    fn find_namesake(&self, TypePart { decl, imports }: TypePart, enclosing: Option<TypeId>) -> Option<TypeId> {
        let (name, arity) = (&decl.name.name, decl.type_parameters.len());
        let Imports { file, namespace, .. } = self.symbols.imports(imports);
        match enclosing {
            Some(owner) => self.symbols.declared_members(owner, name).into_iter().find_map(|member| match member {
                MemberId::Type(id) if self.symbols.member_arity(member) == arity => Some(id),
                _ => None,
            }),
            None if decl.modifiers.contains(Modifiers::FILE) => {
                self.symbols.facts.file_types.get(&(*file, namespace.clone(), name.clone(), arity as u16)).copied()
            }
            None => self.symbols.output.find_type(namespace, name, arity as u16),
        }
    }

    fn publish_type(&mut self, id: TypeId, TypePart { decl, imports }: TypePart) {
        let TypeDef { namespace, name, arity, enclosing, .. } = self.type_def(id);
        match *enclosing {
            Some(owner) => self.symbols.add_member(owner, MemberId::Type(id)),
            None if decl.modifiers.contains(Modifiers::FILE) => {
                let key = (self.symbols.imports(imports).file, namespace.clone(), name.clone(), *arity);
                self.symbols.facts.file_types.insert(key, id);
            }
            None => self.symbols.output.export(id),
        }
    }

    fn type_definition(&self, TypePart { decl, imports }: TypePart, enclosing: Option<TypeId>) -> TypeDef {
        let (kind, mut flags) = kind_of(decl);
        flags.set(TypeFlags::RECORD, decl.is_record);
        let outer = enclosing.map_or(&[][..], |outer| &self.type_def(outer).generics);
        let allows_variance = matches!(kind, TypeKind::Interface | TypeKind::Delegate);
        let own = name_generics(&decl.type_parameters, allows_variance, &mut self.sink());
        TypeDef {
            namespace: self.symbols.imports(imports).namespace.clone(),
            name: decl.name.name.clone(),
            enclosing,
            kind,
            flags,
            arity: own.len() as u16,
            generics: outer.iter().cloned().chain(own).collect(),
            ..TypeDef::default()
        }
    }

    /// Whether a declaration is a further part of an earlier type of its name. If it is not, that is reported.
    fn can_join(&self, earlier: TypeId, decl: &TypeDecl, modifiers: Modifiers) -> bool {
        let (def, source) = (self.type_def(earlier), self.source(earlier));
        let partial_parts =
            [modifiers, source.modifiers].iter().filter(|part| part.contains(Modifiers::PARTIAL)).count();
        let (subject, span) = (MemberId::Type(earlier), decl.name.span);
        let is_same_kind = def.kind == kind_of(decl).0 && def.flags.contains(TypeFlags::RECORD) == decl.is_record;
        let fault = first_fault! {
            partial_parts == 0 => (if def.enclosing.is_some() { 102 } else { 101 }, "is already defined"),
            !is_same_kind => (261, "has parts of different kinds"),
        };
        if self.reject_member(subject, span, fault) {
            return false;
        }
        let pairs = || source.parts[0].decl.type_parameters.iter().zip(&decl.type_parameters);
        let accesses = written_access(modifiers).zip(written_access(source.modifiers));
        let lacking = if modifiers.contains(Modifiers::PARTIAL) { source.span } else { span };
        let fault = (partial_parts == 1).then_some((260, "lacks 'partial', which another part has"));
        self.reject_member(subject, lacking, fault);
        let fault = first_fault! {
            accesses.is_some_and(|(own, other)| own != other) => (262, "has parts that differ in access"),
            pairs().any(|(a, b)| a.name.name != b.name.name) => (264, "has parts whose type parameters differ in name"),
            pairs().any(|(a, b)| a.variance != b.variance)
                => (1067, "has parts whose type parameters differ in variance"),
        };
        self.reject_member(subject, source.span, fault);
        let repeats_parameters = decl.parameters.is_some() && source.primary_part().is_some();
        self.reject_member(subject, span, repeats_parameters.then_some((8863, "has a parameter list in two parts")));
        true
    }

    fn add_part(&mut self, id: TypeId, part: TypePart<'a>, modifiers: Modifiers) {
        let source = self.source_mut(id);
        source.modifiers |= if source.modifiers.intersects(ACCESS) { modifiers - ACCESS } else { modifiers };
        source.parts.push(part);
        let modifiers = source.modifiers;
        let access = match self.type_def(id).enclosing {
            Some(owner) => self.access_in(owner, modifiers),
            None if modifiers.contains(Modifiers::PUBLIC) => Access::Public,
            None => Access::Internal,
        };
        let def = self.type_mut(id);
        def.access = access;
        def.flags |= type_flags(modifiers);
        let own = def.generics.len() - usize::from(def.arity);
        set_special_constraints(&mut def.generics[own..], &part.decl.constraints);
    }

    fn declare_program_class(&mut self) {
        let Some((file, top_level)) = self.top_level_statements().next() else { return };
        match self.symbols.output.find_type("", PROGRAM, 0).map(|id| self.source(id)) {
            Some(declared) => {
                let fault = first_fault! {
                    self.type_def(declared.id).kind != TypeKind::Class
                        => (101, "is the class of the top-level statements"),
                    !declared.modifiers.contains(Modifiers::PARTIAL)
                        => (260, "also holds the top-level statements, so it must be partial"),
                };
                self.reject_member(MemberId::Type(declared.id), declared.span, fault);
            }
            None => {
                let def = TypeDef { name: PROGRAM.into(), access: Access::Internal, ..TypeDef::default() };
                let id = self.add_type(def, self.file_imports[file], top_level.body.span());
                self.symbols.output.export(id);
            }
        }
    }

    fn check_type_name(&self, ty: &SourceType) {
        let def = self.type_def(ty.id);
        let is_top_level = def.enclosing.is_none();
        let is_namespace =
            is_top_level && def.arity == 0 && self.symbols.output.has_namespace(&qualify(&def.namespace, &def.name));
        let reserved = RESERVED_NAMES
            .iter()
            .find(|(name, _)| def.name == *name && self.sources[ty.span.file.index()].slice(ty.span) == *name);
        let has = |modifiers| ty.modifiers.contains(modifiers);
        let has_any = |modifiers| ty.modifiers.intersects(modifiers);
        let fault = first_fault! {
            ty.parts.is_empty() && ty.imports == ImportsId::GLOBAL => (518, "must be defined in the core library"),
            reserved.is_some() => (reserved.map_or(0, |(_, code)| *code), "is a keyword where a type could stand"),
            matches!(def.kind, TypeKind::Enum(_)) && def.arity > 0 => (7002, "is an enum, so it cannot be generic"),
            has(Modifiers::PROTECTED)
                && def.enclosing.is_some_and(|outer| self.type_def(outer).kind == TypeKind::Struct)
                => (666, "cannot be protected, since nothing derives from a struct"),
            is_namespace => (101, "is already the name of a namespace"),
            is_top_level && has_any(Modifiers::PRIVATE | Modifiers::PROTECTED)
                => (1527, "is in a namespace, so it is public or internal"),
            has(Modifiers::FILE) && has_any(ACCESS) => (9052, "is local to its file, so it takes no access modifier"),
            has(Modifiers::FILE) && !is_top_level => (9054, "is nested, so it cannot be local to its file"),
            has(Modifiers::ABSTRACT) && has_any(Modifiers::SEALED | Modifiers::STATIC)
                => (418, "is abstract, so it cannot be sealed or static"),
            has(Modifiers::SEALED | Modifiers::STATIC) => (441, "cannot be both static and sealed"),
        };
        self.reject_member(MemberId::Type(ty.id), ty.span, fault);
    }
}

fn kind_of(decl: &TypeDecl) -> (TypeKind, TypeFlags) {
    match decl.kind {
        TypeDeclKind::Class => (TypeKind::Class, TypeFlags::empty()),
        TypeDeclKind::Struct => (TypeKind::Struct, TypeFlags::SEALED),
        TypeDeclKind::Interface => (TypeKind::Interface, TypeFlags::ABSTRACT),
        TypeDeclKind::Enum => (TypeKind::Enum(Primitive::I32), TypeFlags::SEALED),
        TypeDeclKind::Delegate(_) => (TypeKind::Delegate, TypeFlags::SEALED),
    }
}

fn allowed_modifiers(decl: &TypeDecl, is_nested: bool) -> Modifiers {
    let (of_kind, unless_record) = match decl.kind {
        TypeDeclKind::Class => (Modifiers::PARTIAL | Modifiers::ABSTRACT | Modifiers::SEALED, Modifiers::STATIC),
        TypeDeclKind::Struct => (Modifiers::PARTIAL | Modifiers::READONLY, Modifiers::REF),
        TypeDeclKind::Interface => (Modifiers::PARTIAL, Modifiers::empty()),
        TypeDeclKind::Enum | TypeDeclKind::Delegate(_) => Default::default(),
    };
    let mut allowed = ACCESS | Modifiers::FILE | of_kind;
    allowed.set(unless_record, !decl.is_record);
    allowed.set(Modifiers::NEW, is_nested);
    allowed
}
