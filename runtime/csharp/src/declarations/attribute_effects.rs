//! Checks where attributes stand, stores them, and acts on those that mean something to the compiler.

use super::attributes::{AttributeUse, Target};
use super::*;
use crate::binding::{attribute_strings, strip_nullable};
use crate::symbols::qualify;

const CONDITIONAL: &str = "System.Diagnostics.ConditionalAttribute";

/// What `[AttributeUsage]` allows.
struct Usage {
    targets: i128,
    allows_multiple: bool,
}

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
            self.act_on_attribute(*target, attribute, *span);
        }
        let mut seen = FxHashSet::default();
        for AttributeUse { target, attribute, span } in &uses {
            let usage = self.usage_of(&attribute.ty);
            let fault = first_fault! {
                usage.targets & self.target_bit(*target) == 0 => (592, "cannot be applied to this kind of declaration"),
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
        // The IL has no place for a result's attributes. This one cannot be on a method, so it is kept there.
        let names_type =
            self.symbols.is_named(&attribute.ty, "System.Runtime.CompilerServices.UnsafeAccessorTypeAttribute");
        let module = &mut self.symbols.output;
        let list = match target {
            Target::Return(id) if names_type => &mut module.method_mut(id).attributes,
            Target::Member(MemberId::Type(id)) => &mut module.types.get_mut(id.index).attributes,
            Target::Member(MemberId::Method(id)) => &mut module.method_mut(id).attributes,
            Target::Member(MemberId::Field(id)) => &mut module.fields.get_mut(id.index).attributes,
            Target::Member(MemberId::Property(id)) => &mut module.properties.get_mut(id.index).attributes,
            Target::Member(MemberId::Event(id)) => &mut module.events.get_mut(id.index).attributes,
            Target::Parameter(member, position) => {
                return self.update_param(member, position, |param| param.attributes.push(attribute.clone()));
            }
            Target::Assembly | Target::Module | Target::Return(_) | Target::TypeParameter(..) => return,
        };
        list.push(attribute.clone());
    }

    fn usage_of(&self, class: &Type) -> Usage {
        let declared = |class: Type| {
            self.symbols.find_attribute(&self.type_def(class.id()?).attributes, "System.AttributeUsageAttribute")
        };
        let usage = self.symbols.class_chain(class).find_map(declared);
        let mut named = usage.into_iter().flat_map(|usage| &usage.named);
        Usage {
            targets: usage.and_then(integer_argument).unwrap_or(-1),
            allows_multiple: named.any(|(name, value)| {
                name == "AllowMultiple" && matches!(value, AttributeValue::Constant(_, Constant::Bool(true)))
            }),
        }
    }

    /// The member of `System.AttributeTargets` for a target.
    fn target_bit(&self, target: Target) -> i128 {
        match target {
            Target::Assembly => 1,
            Target::Module => 2,
            Target::Member(MemberId::Type(id)) => match self.type_def(id).kind {
                TypeKind::Class => 4,
                TypeKind::Struct => 8,
                TypeKind::Enum(_) => 16,
                TypeKind::Interface => 1024,
                TypeKind::Delegate => 4096,
            },
            Target::Member(MemberId::Method(id)) if self.method_def(id).name.starts_with('.') => 32,
            Target::Member(MemberId::Method(_)) => 64,
            Target::Member(MemberId::Property(_)) => 128,
            Target::Member(MemberId::Field(_)) => 256,
            Target::Member(MemberId::Event(_)) => 512,
            Target::Parameter(..) => 2048,
            Target::Return(_) => 8192,
            Target::TypeParameter(..) => 16384,
        }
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
            ("Diagnostics.CodeAnalysis.UnscopedRef", Target::Parameter(member, position)) => {
                self.update_param(member, position, |param| param.flags |= ParamFlags::UNSCOPED_REF);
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
            ("Runtime.InteropServices.Optional", Target::Parameter(member, position)) => {
                self.update_param(member, position, |param| {
                    param.default = param.default.take().or(Some(Constant::Null))
                });
            }
            ("Runtime.InteropServices.DefaultParameterValue", Target::Parameter(member, position)) => {
                self.apply_default_value(member, position, attribute, span)
            }
            ("Runtime.CompilerServices.CallerLineNumber", Target::Parameter(member, position)) => {
                self.check_caller_parameter(member, position, Type::I32, [4020, 4017], span)
            }
            ("Runtime.CompilerServices.CallerFilePath", Target::Parameter(member, position)) => {
                self.check_caller_parameter(member, position, Type::STRING, [4021, 4018], span)
            }
            ("Runtime.CompilerServices.CallerMemberName", Target::Parameter(member, position)) => {
                self.check_caller_parameter(member, position, Type::STRING, [4022, 4019], span)
            }
            ("Diagnostics.Conditional", Target::Member(member)) => self.check_conditional(member, span),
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
            self.report([
                Diagnostic::unsupported(span, "'MethodImplOptions.Synchronized'").with_help("use a 'lock' statement")
            ]);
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

    fn apply_default_value(&mut self, member: MemberId, position: usize, attribute: &Attribute, span: Span) {
        let wanted = &self.symbols.member_params(member)[position].ty;
        match attribute.arguments.first() {
            Some(AttributeValue::Constant(ty, value)) if ty == wanted || *value == Constant::Null => {
                self.update_param(member, position, |param| param.default = Some(value.clone()));
            }
            _ => self.error(1908, span, "the default value must have the parameter's type"),
        }
    }

    fn check_caller_parameter(
        &self,
        member: MemberId,
        position: usize,
        given: Type,
        [required, mistyped]: [u16; 2],
        span: Span,
    ) {
        let param = &self.symbols.member_params(member)[position];
        let scope = self.symbols.scope(ImportsId::GLOBAL, self.symbols.member_owner(member));
        let holds_any_int =
            |ty: &Type| *ty == Type::DECIMAL || ty.primitive().is_some_and(|number| number >= Primitive::I32);
        let fits =
            scope.is_subtype(&given, &param.ty) || given == Type::I32 && holds_any_int(strip_nullable(&param.ty));
        let fault = first_fault! {
            !fits => (mistyped, "cannot hold what its attribute gives it"),
            param.default.is_none() => (required, "is given by the compiler, so it must be optional"),
        };
        self.reject(span, || param.name.to_string(), fault);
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
