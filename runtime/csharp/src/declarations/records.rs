//! Declares the members that a record has without writing them.

use super::constructors::constructor_def;
use super::properties::accessor_def;
use super::signatures::RefMatch;
use super::*;
use crate::symbols::{Lookup, LookupOptions};
use crate::syntax::AccessorKind;

/// The method that `with` calls on a record class.
pub const CLONE: &str = "<Clone>$";
pub const EQUALITY_CONTRACT: &str = "EqualityContract";

/// How a record stands to other types.
struct Record {
    id: TypeId,
    ty: Type,
    /// The record that it derives from.
    base: Option<Type>,
    is_class: bool,
    flags: TypeFlags,
}

impl Record {
    /// The access and flags of a member that is there for derived records to override.
    fn overridable(&self) -> (Access, MemberFlags) {
        match (&self.base, self.flags.contains(TypeFlags::SEALED)) {
            (Some(_), _) => (Access::Protected, OVERRIDE),
            (None, true) => (Access::Private, MemberFlags::empty()),
            (None, false) => (Access::Protected, MemberFlags::VIRTUAL),
        }
    }

    fn method(&self, name: &str, flags: MemberFlags, params: &[(&str, &Type)], returns: Type) -> MethodDef {
        let params = params.iter().map(|(name, ty)| Param::new(*name, Type::clone(ty))).collect();
        MethodDef { params, returns, ..MethodDef::new(self.id, name, flags | MemberFlags::SYNTHESIZED) }
    }
}

const OVERRIDE: MemberFlags = MemberFlags::VIRTUAL.union(MemberFlags::OVERRIDE);

impl<'a> Declarations<'a> {
    pub(super) fn declare_record_members(&mut self, id: TypeId) {
        let def = self.type_def(id);
        let base = def.base.clone().filter(|base| self.symbols.type_flags(base).contains(TypeFlags::RECORD));
        let record = Record {
            id,
            ty: self.symbols.self_type(id),
            base,
            is_class: def.kind == TypeKind::Class,
            flags: def.flags,
        };
        for member in self.source(id).members.iter().filter(|member| self.symbols.member_name(member.id) == "Clone") {
            self.error(8859, member.syntax.span, "a record cannot have a member named 'Clone'");
        }
        self.declare_positional_members(&record);
        self.declare_record_equality(&record);
        self.declare_record_printing(&record);
        if record.is_class {
            self.declare_record_cloning(&record);
        }
    }

    fn declare_positional_members(&mut self, record: &Record) {
        let (Some(constructor), Some(part)) =
            (self.symbols.primary_constructor(record.id), self.source(record.id).primary_part())
        else {
            return;
        };
        let params = self.method_def(constructor).params.clone();
        let written = self.type_def(record.id).members.len();
        let mut initializers = Vec::new();
        for (position, (param, syntax)) in params.iter().zip(part.decl.parameters.iter().flatten()).enumerate() {
            if matches!(param.ref_kind, RefKind::Ref | RefKind::Out) {
                self.error(631, syntax.span, "a record's parameter cannot be 'ref' or 'out'");
            }
            if let Some(flags) = self.positional_property_flags(record, param, syntax.name.span) {
                let field = self.declare_positional_property(
                    record,
                    param,
                    flags,
                    MemberSyntax { imports: part.imports, span: syntax.name.span, ..MemberSyntax::default() },
                );
                initializers.push(Initializer {
                    field,
                    name: &syntax.name,
                    imports: part.imports,
                    value: InitialValue::Parameter(position),
                });
            }
        }
        // They are declared first, which decides the order of initializing, printing and comparing.
        self.type_mut(record.id).members.rotate_left(written);
        self.source_mut(record.id).initializers.splice(..0, initializers);
        if !params.is_empty() {
            let out = |param: Param| Param { ref_kind: RefKind::Out, ..Param::new(param.name, param.ty) };
            let def = record.method("Deconstruct", MemberFlags::empty(), &[], Type::VOID);
            self.add_unless_declared(
                MethodDef { params: params.into_iter().map(out).collect(), ..def },
                RecordMethod::Deconstruct,
            );
        }
    }

    /// The flags of the property to make for a parameter; none if a member already stands for it.
    fn positional_property_flags(&self, record: &Record, param: &Param, span: Span) -> Option<MemberFlags> {
        let options = LookupOptions { through_self: true, ..LookupOptions::default() };
        let member = match self.type_scope(record.id).lookup_member(&record.ty, &param.name, options) {
            Lookup::Single(member) => Some(member),
            Lookup::Methods(_) => None,
            _ => return Some(MemberFlags::empty()),
        };
        let usable = member.filter(|member| {
            let is_readable = matches!(member.id, MemberId::Field(_))
                || matches!(member.id, MemberId::Property(_)) && self.symbols.property_getter(member).is_some();
            is_readable && !self.symbols.is_static(member.id) && self.symbols.member_type(member) == param.ty
        });
        let Some(member) = usable else {
            self.error(
                8866,
                span,
                format!("'{}' must be a readable instance property or field of the parameter's type", param.name),
            );
            return None;
        };
        let is_inherited = self.symbols.member_owner(member.id) != Some(record.id);
        (is_inherited && self.symbols.member_flags(member.id).contains(MemberFlags::ABSTRACT)).then_some(OVERRIDE)
    }

    fn declare_positional_property(
        &mut self,
        record: &Record,
        param: &Param,
        flags: MemberFlags,
        syntax: MemberSyntax<'a>,
    ) -> FieldId {
        let is_mutable = !record.is_class && !record.flags.contains(TypeFlags::READONLY);
        let storage = if is_mutable { MemberFlags::empty() } else { MemberFlags::READONLY };
        let field = self.add_hidden_field(record.id, &param.name, param.ty.clone(), storage);
        let setter = if is_mutable { AccessorKind::Set } else { AccessorKind::Init };
        let def = PropertyDef { flags, ..PropertyDef::new(record.id, param.name.clone(), param.ty.clone()) };
        let id = self.add_implied_property(
            def,
            syntax,
            &[(AccessorKind::Get, Synthesized::Getter(field)), (setter, Synthesized::Setter(field))],
        );
        self.symbols.facts.backing_fields.insert(id, field);
        field
    }

    fn add_implied_property(
        &mut self,
        mut def: PropertyDef,
        syntax: MemberSyntax<'a>,
        accessors: &[(AccessorKind, Synthesized)],
    ) -> PropertyId {
        let owner = def.owner;
        let mut methods = Vec::new();
        for (kind, body) in accessors {
            let mut method = accessor_def(&def, &def.name, *kind);
            method.flags.set(MemberFlags::READONLY, *kind == AccessorKind::Get && self.type_def(owner).is_value_type());
            let id = self.symbols.output.add_method(method);
            *if *kind == AccessorKind::Get { &mut def.getter } else { &mut def.setter } = Some(id);
            methods.push((id, Code::Synthesized(*body)));
        }
        let id = self.symbols.output.add_property(def);
        let source = SourceMember::new(MemberId::Property(id), syntax);
        for (method, code) in methods {
            self.add_accessor(owner, &source, method, None, Some(code));
        }
        self.add_member(owner, source);
        id
    }

    fn declare_record_equality(&mut self, record: &Record) {
        if record.is_class && self.symbols.declared_members(record.id, EQUALITY_CONTRACT).is_empty() {
            let (access, flags) = record.overridable();
            let def = PropertyDef {
                access,
                flags: flags | MemberFlags::SYNTHESIZED,
                ..PropertyDef::new(record.id, EQUALITY_CONTRACT, Type::plain(core::TYPE))
            };
            let getter = (AccessorKind::Get, Synthesized::Record(RecordMethod::EqualityContract));
            self.add_implied_property(def, self.source(record.id).implied_syntax(), &[getter]);
        }
        let own = if record.flags.contains(TypeFlags::SEALED) { MemberFlags::empty() } else { MemberFlags::VIRTUAL };
        self.add_unless_declared(
            record.method("Equals", own, &[("other", &record.ty)], Type::BOOL),
            RecordMethod::EqualsOwn,
        );
        self.add_unless_declared(record.method("GetHashCode", OVERRIDE, &[], Type::I32), RecordMethod::GetHashCode);
        self.add_record_method(
            record.method("Equals", OVERRIDE, &[("obj", &Type::OBJECT)], Type::BOOL),
            RecordMethod::EqualsObject,
        );
        if let Some(base) = &record.base {
            let def = record.method("Equals", OVERRIDE | MemberFlags::SEALED, &[("other", base)], Type::BOOL);
            self.add_record_method(def, RecordMethod::EqualsBase);
        }
        for (name, body) in [("op_Equality", RecordMethod::Equality), ("op_Inequality", RecordMethod::Inequality)] {
            let flags = MemberFlags::STATIC | MemberFlags::SPECIAL_NAME;
            self.add_record_method(
                record.method(name, flags, &[("left", &record.ty), ("right", &record.ty)], Type::BOOL),
                body,
            );
        }
    }

    fn declare_record_printing(&mut self, record: &Record) {
        let inherited = record.base.as_ref().and_then(|base| self.symbols.method_named(base, "ToString", 0).ok());
        if !inherited.is_some_and(|method| self.method_def(method.id).flags.contains(MemberFlags::SEALED)) {
            self.add_unless_declared(record.method("ToString", OVERRIDE, &[], Type::STRING), RecordMethod::ToString);
        }
        let builder = self.symbols.core_type("System.Text.StringBuilder", &[]).unwrap_or(ERROR_TYPE);
        let (access, flags) = record.overridable();
        let def = record.method("PrintMembers", flags, &[("builder", &builder)], Type::BOOL);
        self.add_unless_declared(MethodDef { access, ..def }, RecordMethod::PrintMembers);
    }

    fn declare_record_cloning(&mut self, record: &Record) {
        let access = if record.flags.contains(TypeFlags::SEALED) { Access::Private } else { Access::Protected };
        let mut copy = constructor_def(record.id, access, vec![Param::new("original", record.ty.clone())]);
        copy.flags |= MemberFlags::SYNTHESIZED;
        self.add_unless_declared(copy, RecordMethod::CopyConstructor);
        let mut clone = record.method(CLONE, record.overridable().1, &[], record.ty.clone());
        if record.flags.contains(TypeFlags::ABSTRACT) {
            clone.flags |= MemberFlags::ABSTRACT;
            self.add_implied_method(MethodDef { implementation: Implementation::Abstract, ..clone }, None);
        } else {
            self.add_record_method(clone, RecordMethod::Clone);
        }
    }

    fn add_record_method(&mut self, def: MethodDef, body: RecordMethod) {
        self.add_implied_method(def, Some(Code::Synthesized(Synthesized::Record(body))));
    }

    /// Adds a method unless the record declares it, in which case that one must be fit to stand in.
    fn add_unless_declared(&mut self, def: MethodDef, body: RecordMethod) {
        let takes_the_same = |member: &&SourceMember| {
            let is_namesake = member.method().is_some() && *self.symbols.member_name(member.id) == def.name;
            is_namesake && self.has_parameters(&self.self_member(member.id), &def.params, RefMatch::Loose)
        };
        let Some(declared) = self.source(def.owner).members.iter().find(takes_the_same) else {
            return self.add_record_method(def, body);
        };
        let (access, flags) = (self.symbols.member_access(declared.id), self.symbols.member_flags(declared.id));
        let lacks = |flag| def.flags.contains(flag) && !flags.contains(flag);
        let is_copy = def.is_constructor();
        let fault = first_fault! {
            self.symbols.member_type(&self.self_member(declared.id)) != def.returns
                => (8874, "has the wrong return type for this member of a record"),
            flags.contains(MemberFlags::STATIC) => (8877, "cannot be static in a record"),
            def.access == Access::Public && access != Access::Public => (8873, "must be public in a record"),
            is_copy && def.access == Access::Protected && !matches!(access, Access::Public | Access::Protected)
                => (8878, "must be public or protected"),
            !is_copy && def.access == Access::Protected && access != Access::Protected
                => (8875, "must be protected in this record"),
            !is_copy && def.access == Access::Private && access != Access::Private
                => (8879, "must be private in this record"),
            def.name == "GetHashCode"
                && flags.contains(MemberFlags::SEALED)
                && !self.symbols.is_sealed(&Type::plain(def.owner))
                => (8870, "cannot be sealed, since its record is not"),
            lacks(MemberFlags::OVERRIDE) => (8869, "must override the inherited member"),
            lacks(MemberFlags::VIRTUAL) => (8872, "must allow overriding, since its record is not sealed"),
        };
        self.reject_member(declared.id, declared.syntax.span, fault);
    }
}
