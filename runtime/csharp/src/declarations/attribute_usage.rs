//! Where an attribute may stand, and how often.

use super::*;

bitflags::bitflags! {
    /// `System.AttributeTargets`
    #[derive(Clone, Copy)]
    pub struct AttributeTargets: u16 {
        const ASSEMBLY = 1;
        const MODULE = 1 << 1;
        const CLASS = 1 << 2;
        const STRUCT = 1 << 3;
        const ENUM = 1 << 4;
        const CONSTRUCTOR = 1 << 5;
        const METHOD = 1 << 6;
        const PROPERTY = 1 << 7;
        const FIELD = 1 << 8;
        const EVENT = 1 << 9;
        const INTERFACE = 1 << 10;
        const PARAMETER = 1 << 11;
        const DELEGATE = 1 << 12;
        const RETURN = 1 << 13;
        const TYPE_PARAMETER = 1 << 14;
    }
}

/// What `[AttributeUsage]` allows.
pub struct AttributeUsage {
    pub targets: AttributeTargets,
    pub allows_multiple: bool,
}

impl AttributeUsage {
    pub fn of(symbols: &Symbols, class: &Type) -> Self {
        let declared = |class: Type| {
            symbols.find_attribute(&symbols.type_def(class.id()?).attributes, "System.AttributeUsageAttribute")
        };
        let usage = symbols.class_chain(class).find_map(declared);
        let mut named = usage.into_iter().flat_map(|usage| &usage.named);
        Self {
            targets: AttributeTargets::from_bits_truncate(usage.and_then(integer_argument).unwrap_or(-1) as u16),
            allows_multiple: named.any(|(name, value)| {
                name == "AllowMultiple" && matches!(value, AttributeValue::Constant(_, Constant::Bool(true)))
            }),
        }
    }
}

impl AttributeTargets {
    pub(super) fn of(symbols: &Symbols, target: attributes::Target) -> Self {
        use attributes::Target;
        match target {
            Target::Assembly => Self::ASSEMBLY,
            Target::Module => Self::MODULE,
            Target::Member(MemberId::Type(id)) => match symbols.type_def(id).kind {
                TypeKind::Class => Self::CLASS,
                TypeKind::Struct => Self::STRUCT,
                TypeKind::Enum(_) => Self::ENUM,
                TypeKind::Interface => Self::INTERFACE,
                TypeKind::Delegate => Self::DELEGATE,
            },
            Target::Member(MemberId::Method(id)) if symbols.method_def(id).name.starts_with('.') => Self::CONSTRUCTOR,
            Target::Member(MemberId::Method(_)) => Self::METHOD,
            Target::Member(MemberId::Property(_)) => Self::PROPERTY,
            Target::Member(MemberId::Field(_)) => Self::FIELD,
            Target::Member(MemberId::Event(_)) => Self::EVENT,
            Target::Parameter(..) => Self::PARAMETER,
            Target::Return(_) => Self::RETURN,
            Target::TypeParameter(..) => Self::TYPE_PARAMETER,
        }
    }
}

/// The IL has no place for a result's attributes. This one cannot be on a method, so it is kept there.
pub fn is_kept_for_result(symbols: &Symbols, attribute: &Attribute) -> bool {
    symbols.is_named(&attribute.ty, "System.Runtime.CompilerServices.UnsafeAccessorTypeAttribute")
}
