//! Warnings about declarations that are legal, and probably not what was meant.

use super::*;
use crate::flow::usage::FieldUsage;

impl Declarations<'_> {
    pub(super) fn advise_on_type(&self, ty: &SourceType) {
        let def = self.type_def(ty.id);
        let subject = MemberId::Type(ty.id);
        let own = Type::plain(ty.id);
        let declares = |name| !self.symbols.declared_members(ty.id, name).is_empty();
        let overrides = |name| {
            let mut namesakes = self
                .symbols
                .class_chain(&own)
                .take_while(|class| !matches!(class.id(), Some(core::OBJECT | core::VALUE_TYPE)))
                .flat_map(|class| self.symbols.declared_methods(&class, name));
            namesakes.any(|method| {
                self.method_def(method.id)
                    .overrides
                    .as_ref()
                    .is_some_and(|slot| self.method_def(slot.id).owner == core::OBJECT)
            })
        };
        let compares =
            def.kind != TypeKind::Interface && !def.flags.contains(TypeFlags::STATIC) && declares("op_Equality");
        if declares("Equals") || compares {
            let (has_equals, has_hash) = (overrides("Equals"), overrides("GetHashCode"));
            self.warn_if(has_equals && !has_hash, 659, subject, ty.span, "overrides 'Equals', but not 'GetHashCode'");
            self.warn_if(
                compares && !has_equals,
                660,
                subject,
                ty.span,
                "defines '==', but does not override 'Equals'",
            );
            self.warn_if(
                compares && !has_hash,
                661,
                subject,
                ty.span,
                "defines '==', but does not override 'GetHashCode'",
            );
        }
        let (outer, inner) = def.generics.split_at(def.generics.len() - usize::from(def.arity));
        self.advise_on_generics(subject, ty.span, outer, inner);
    }

    pub(super) fn advise_on_member(&self, member: &SourceMember) {
        let span = member.syntax.span;
        let renames = |definition: MemberSyntax| {
            definition
                .parameters
                .iter()
                .zip(member.syntax.parameters)
                .any(|(first, second)| first.name.name != second.name.name)
        };
        self.warn_if(
            member.definition.is_some_and(renames),
            8826,
            member.id,
            span,
            "has parts that name its parameters differently",
        );
        let modifiers = member.syntax.modifiers;
        let is_in_sealed_class =
            self.symbols.member_owner(member.id).map(|owner| self.type_def(owner)).is_some_and(|owner| {
                owner.kind == TypeKind::Class
                    && owner.flags & (TypeFlags::SEALED | TypeFlags::STATIC) == TypeFlags::SEALED
            });
        let is_new_protected = modifiers.contains(Modifiers::PROTECTED) && !modifiers.contains(Modifiers::OVERRIDE);
        self.warn_if(
            is_in_sealed_class && is_new_protected,
            628,
            member.id,
            span,
            "is protected, but its class is sealed",
        );
        let Some(def) = member.method().map(|id| self.method_def(id)) else { return };
        let is_like_finalizer = def.name == "Finalize"
            && def.params.is_empty()
            && def.returns == Type::VOID
            && !matches!(member.code, Some(Code::Finalizer(_)));
        self.warn_if(is_like_finalizer, 465, member.id, span, "is not a finalizer; that is written with '~'");
        self.advise_on_generics(member.id, span, &self.type_def(def.owner).generics, &def.generics);
    }

    fn advise_on_generics(&self, subject: MemberId, span: Span, outer: &[GenericParam], inner: &[GenericParam]) {
        let hides = inner.iter().any(|param| outer.iter().any(|other| other.name == param.name));
        self.warn_if(hides, 693, subject, span, "has a type parameter that hides one of the enclosing type");
    }

    /// Warns of the fields and events that no code uses, and that no other module could.
    pub fn advise_on_fields(&self, fields: &FieldUsage) {
        // Attributes may have fields set by name, or by native code.
        let is_plain =
            |id| self.type_def(id).attributes.is_empty() && !self.symbols.inherits_definition(id, core::ATTRIBUTE);
        for ty in self.types.iter().filter(|ty| is_plain(ty.id)) {
            let is_exported =
                self.symbols.with_enclosing_types(ty.id).all(|id| is_visible_outside(self.type_def(id).access));
            for member in ty.members.iter().filter(|member| self.symbols.member_attributes(member.id).is_empty()) {
                let (id, span, access) = (member.id, member.syntax.span, self.symbols.member_access(member.id));
                match id {
                    MemberId::Event(event) if !self.symbols.member_flags(id).contains(MemberFlags::VIRTUAL) => {
                        let is_idle = self.symbols.event_field(event).is_some_and(|field| !fields.contains_key(&field));
                        self.warn_if(is_idle, 67, id, span, "is never raised");
                    }
                    MemberId::Field(field)
                        if !(self.symbols.is_constant(field) || is_exported && is_visible_outside(access)) =>
                    {
                        let usage = fields.get(&field).copied().unwrap_or_default();
                        let is_unread = access == Access::Private && !usage.is_read;
                        self.warn_if(is_unread && !usage.is_written, 169, id, span, "is never used");
                        self.warn_if(
                            is_unread && usage.is_written && !usage.gets_computed_value,
                            414,
                            id,
                            span,
                            "is assigned, but never read",
                        );
                        self.warn_if(
                            !is_unread && !usage.is_written,
                            649,
                            id,
                            span,
                            "is never assigned, so it keeps its default value",
                        );
                    }
                    _ => {}
                }
            }
        }
    }

    pub(in crate::declarations) fn warn_if(
        &self,
        applies: bool,
        code: u16,
        subject: MemberId,
        span: Span,
        problem: &str,
    ) {
        self.report(
            applies.then(|| Diagnostic::warning(code, span, format!("'{}' {problem}", self.describe(subject)))),
        );
    }
}

fn is_visible_outside(access: Access) -> bool {
    matches!(access, Access::Public | Access::Protected | Access::ProtectedInternal)
}
