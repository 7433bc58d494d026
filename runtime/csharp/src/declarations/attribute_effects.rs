//! Checks where attributes stand, stores them, and acts on those that mean something to the compiler.

use super::attributes::{AttributeUse, Target};
use super::*;
use crate::binding::attribute_strings;
use crate::symbols::qualify;

const CONDITIONAL: &str = "System.Diagnostics.ConditionalAttribute";

pub fn integer_argument(attribute: &Attribute) -> Option<i128> {
    match attribute.arguments.first()? {
        AttributeValue::Constant(_, Constant::Integer(value)) => Some(*value),
        _ => None,
    }
}

impl Declarations<'_> {
    pub(super) fn apply_attributes(&mut self) {
        let mut uses = std::mem::take(&mut self.attribute_uses);
        // Whether an attribute is kept depends on the conditions of its class, so those are stored first.
        uses.sort_by_key(|usage| !self.symbols.is_named(&usage.attribute.ty, CONDITIONAL));
        for AttributeUse { target, attribute, span } in &uses {
            if self.is_kept(&attribute.ty, *span) {
                self.store_attribute(*target, attribute);
            }
        }
        for AttributeUse { target, attribute, span } in &uses {
            self.act_on_attribute(*target, attribute, *span);
        }
        let mut seen = FxHashSet::default();
        for AttributeUse { target, attribute, span } in &uses {
            let usage = AttributeUsage::of(&self.symbols, &attribute.ty);
            let fault = first_fault! {
                !usage.targets.contains(AttributeTargets::of(&self.symbols, *target))
                    => (592, "cannot be applied to this kind of declaration"),
                !seen.insert((*target, attribute.ty.id())) && !usage.allows_multiple
                    => (579, "can be applied only once"),
            };
            self.reject(*span, || self.symbols.scope(ImportsId::GLOBAL, None).display(&attribute.ty), fault);
        }
    }

    /// An attribute of a conditional class is kept only where one of the class's symbols is defined.
    fn is_kept(&self, class: &Type, span: Span) -> bool {
        let attributes =
            self.symbols.class_chain(class).filter_map(|class| class.id()).flat_map(|id| &self.type_def(id).attributes);
        let conditions = attributes.filter(|attribute| self.symbols.is_named(&attribute.ty, CONDITIONAL));
        let symbols: Vec<_> = conditions.flat_map(|condition| attribute_strings(&condition.arguments)).collect();
        symbols.is_empty()
            || self.units[span.file.index()]
                .defines
                .iter()
                .any(|defined| symbols.iter().any(|symbol| symbol == defined))
    }

    fn store_attribute(&mut self, target: Target, attribute: &Attribute) {
        let names_type = is_kept_for_result(&self.symbols, attribute);
        let module = &mut self.symbols.output;
        let list = match target {
            Target::Return(id) if names_type => &mut module.method_mut(id).attributes,
            Target::Member(MemberId::Type(id)) => &mut module.types.get_mut(id.index).attributes,
            Target::Member(MemberId::Method(id)) => &mut module.method_mut(id).attributes,
            Target::Member(MemberId::Field(id)) => &mut module.fields.get_mut(id.index).attributes,
            Target::Member(MemberId::Property(id)) => &mut module.properties.get_mut(id.index).attributes,
            Target::Member(MemberId::Event(id)) => &mut module.events.get_mut(id.index).attributes,
            Target::Parameter(member, position) => {
                let mut changed = self.symbols.member_params(member)[position].clone();
                changed.attributes.push(attribute.clone());
                apply_parameter_attributes(&self.symbols, &mut changed);
                return self.update_param(member, position, |param| *param = changed.clone());
            }
            Target::Assembly | Target::Module | Target::Return(_) | Target::TypeParameter(..) => return,
        };
        list.push(attribute.clone());
    }

    fn act_on_attribute(&mut self, target: Target, attribute: &Attribute, span: Span) {
        let Some(class) = attribute.ty.id().filter(|id| id.module == ModuleId::CORE).map(|id| self.type_def(id)) else {
            return;
        };
        let name = qualify(&class.namespace, &class.name);
        let name = name.strip_prefix("System.").and_then(|name| name.strip_suffix("Attribute")).unwrap_or_default();
        let number = integer_argument(attribute).unwrap_or_default();
        match (name, target) {
            ("Runtime.CompilerServices.MethodImpl", Target::Member(member)) => {
                self.apply_method_options(member, number, span)
            }
            ("Diagnostics.CodeAnalysis.UnscopedRef", Target::Member(member)) => self.apply_unscoped_ref(member, span),
            (_, Target::Parameter(member, position)) => {
                self.check_parameter_attribute(member, position, name, attribute, span)
            }
            ("ThreadStatic", Target::Member(MemberId::Field(id))) if self.field_def(id).is_static() => {
                self.symbols.output.fields.get_mut(id.index).flags |= MemberFlags::THREAD_STATIC;
            }
            ("Runtime.CompilerServices.InlineArray", Target::Member(MemberId::Type(id))) => {
                self.apply_inline_array(id, number, span)
            }
            ("Runtime.CompilerServices.ModuleInitializer", Target::Member(MemberId::Method(id))) => {
                self.add_module_initializer(id, span)
            }
            ("Runtime.InteropServices.StructLayout", Target::Member(MemberId::Type(id))) => match number {
                0 => self.type_mut(id).flags |= TypeFlags::SEQUENTIAL,
                2 => self.report([Diagnostic::unsupported(span, "explicit struct layout")]),
                _ => {}
            },
            ("Diagnostics.Conditional", Target::Member(member)) => {
                self.check_identifier_argument(attribute, span);
                self.check_conditional(member, span)
            }
            ("Runtime.CompilerServices.IndexerName", Target::Member(member)) => {
                self.check_identifier_argument(attribute, span);
                let fault = (self.symbols.member_name(member) != INDEXER)
                    .then_some((415, "is not an indexer that can be named"));
                self.reject_member(member, span, fault);
            }
            ("Runtime.CompilerServices.OverloadResolutionPriority", Target::Member(member)) => {
                let fault = first_fault! {
                    self.symbols.member_flags(member).contains(MemberFlags::OVERRIDE)
                        => (9261, "is an override, so it has the priority of what it overrides"),
                    matches!(member, MemberId::Property(_)) && self.symbols.member_name(member) != INDEXER
                        => (9262, "has no overloads, so it has no priority"),
                };
                self.reject_member(member, span, fault);
            }
            ("Runtime.CompilerServices.Extension", _) => {
                self.error(1112, span, "write 'this' in place of this attribute")
            }
            ("AttributeUsage", Target::Member(MemberId::Type(id)))
                if !self.symbols.inherits_definition(id, core::ATTRIBUTE) =>
            {
                self.error(641, span, "'AttributeUsage' belongs on an attribute class");
            }
            _ => {}
        }
    }

    fn add_method_flags(&mut self, member: MemberId, flags: MemberFlags) {
        for method in self.symbols.member_methods(member).into_iter().flatten() {
            self.symbols.output.method_mut(method).flags |= flags;
        }
    }

    fn apply_method_options(&mut self, member: MemberId, options: i128, span: Span) {
        const SYNCHRONIZED: i128 = 32;
        if options & SYNCHRONIZED != 0 {
            let is_async = self.symbols.member_flags(member).contains(MemberFlags::ASYNC);
            self.reject_member(member, span, is_async.then_some((4015, "is async, so it cannot be synchronized")));
            self.synchronized.extend(self.symbols.member_methods(member).into_iter().flatten());
        }
        self.add_method_flags(member, method_option_flags(options));
    }

    fn apply_unscoped_ref(&mut self, member: MemberId, span: Span) {
        let kind = self.symbols.member_owner(member).map(|owner| self.type_def(owner).kind);
        let has_this = matches!(kind, Some(TypeKind::Struct | TypeKind::Interface)) && !self.symbols.is_static(member);
        if !has_this || self.symbols.member_name(member) == CONSTRUCTOR {
            return self.error(
                9101,
                span,
                "'UnscopedRef' belongs on an instance method or property of a struct or interface",
            );
        }
        self.add_method_flags(member, MemberFlags::UNSCOPED_REF);
    }

    fn apply_inline_array(&mut self, id: TypeId, length: i128, span: Span) {
        let fields: Vec<_> = self.symbols.instance_fields(id).map(|field| self.field_def(field)).collect();
        let is_special = |field: &&FieldDef| {
            field.ref_kind != RefKind::Value
                || field.flags.intersects(MemberFlags::READONLY | MemberFlags::VOLATILE | MemberFlags::REQUIRED)
        };
        let fault = first_fault! {
            self.type_def(id).flags.contains(TypeFlags::RECORD)
                => (9259, "is a record, so it cannot be an inline array"),
            length <= 0 => (9167, "is an inline array, so its length must be positive"),
            fields.len() != 1 || self.symbols.primary_constructor(id).is_some()
                => (9169, "is an inline array, so it has exactly one instance field"),
            fields.iter().any(is_special) => (9180, "is an inline array, so its field is a plain one"),
        };
        if !self.reject_member(MemberId::Type(id), span, fault) {
            self.type_mut(id).inline_length = u32::try_from(length).ok();
        }
    }

    fn add_module_initializer(&mut self, id: MethodId, span: Span) {
        let def = self.method_def(id);
        let fault = first_fault! {
            !def.is_static() || !def.params.is_empty() || def.returns != Type::VOID
                => (8815, "must be static, and take and return nothing"),
            !def.generics.is_empty() || !self.type_def(def.owner).generics.is_empty()
                => (8816, "must not be generic, nor in a generic type"),
            !self.symbols.scope(ImportsId::GLOBAL, None).is_accessible(MemberId::Method(id), None)
                => (8814, "must be internal or public"),
        };
        if !self.reject_member(MemberId::Method(id), span, fault) {
            self.symbols.output.initializers.push(id);
        }
    }

    fn check_identifier_argument(&self, attribute: &Attribute, span: Span) {
        let is_identifier = |text: &String| {
            text.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first))
                && text.chars().all(unicode_ident::is_xid_continue)
        };
        if !attribute_strings(&attribute.arguments).first().is_some_and(is_identifier) {
            self.error(633, span, "the argument of this attribute must be an identifier");
        }
    }

    fn check_conditional(&self, member: MemberId, span: Span) {
        let MemberId::Method(id) = member else {
            let is_attribute =
                matches!(member, MemberId::Type(id) if self.symbols.inherits_definition(id, core::ATTRIBUTE));
            let fault = (!is_attribute)
                .then_some((1689, "is neither a method nor an attribute class, so it cannot be conditional"));
            self.reject_member(member, span, fault);
            return;
        };
        let def = self.method_def(id);
        let owner = self.type_def(def.owner);
        let fault = first_fault! {
            owner.kind == TypeKind::Interface => (582, "belongs to an interface, so it cannot be conditional"),
            def.flags.intersects(MemberFlags::SPECIAL_NAME | MemberFlags::EXPLICIT_IMPLEMENTATION)
                => (577, "is special, so it cannot be conditional"),
            def.flags.contains(MemberFlags::OVERRIDE) => (243, "is an override, so it cannot be conditional"),
            def.returns != Type::VOID => (578, "returns a value, so it cannot be conditional"),
            def.params.iter().any(|param| param.ref_kind == RefKind::Out)
                => (685, "has an 'out' parameter, so it cannot be conditional"),
            owner.implementations.iter().any(|pair| pair.implementation.id == id)
                => (629, "implements an interface, so it cannot be conditional"),
        };
        self.reject_member(member, span, fault);
    }
}

/// What the `MethodImplOptions` of a `[MethodImpl]` ask of the JIT.
pub fn method_option_flags(options: i128) -> MemberFlags {
    const MEANINGS: [(i128, MemberFlags); 3] = [
        (8, MemberFlags::NO_INLINING),
        (256, MemberFlags::AGGRESSIVE_INLINING),
        (512, MemberFlags::AGGRESSIVE_OPTIMIZATION),
    ];
    MEANINGS.into_iter().filter(|(bit, _)| options & bit != 0).map(|(_, flag)| flag).collect()
}
