//! The types of the core library that have fixed places in it, so that every layer can name them as constants.

use crate::{ModuleId, TypeId};

/// Where the core library must define a type.
#[derive(Clone, Copy, Debug)]
pub struct FixedType {
    pub id: TypeId,
    pub namespace: &'static str,
    pub name: &'static str,
    pub arity: u16,
}

macro_rules! fixed_types {
    ($($namespace:literal { $($constant:ident = $name:literal $(/ $arity:literal)?),* $(,)? })*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($($constant,)*)* }

        $($(
            #[doc = concat!("`", $namespace, ".", $name, "`.")]
            pub const $constant: TypeId = TypeId { module: ModuleId::CORE, index: Position::$constant as u32 };
        )*)*

        /// The first types of the core library, in order.
        pub const FIXED_TYPES: &[FixedType] =
            &[$($(FixedType { id: $constant, namespace: $namespace, name: $name, arity: 0 $(+ $arity)? },)*)*];
    };
}

fixed_types! {
    "System" {
        BOOLEAN = "Boolean", CHAR = "Char", SBYTE = "SByte", BYTE = "Byte", INT16 = "Int16", UINT16 = "UInt16",
        INT32 = "Int32", UINT32 = "UInt32", INT64 = "Int64", UINT64 = "UInt64", INT_PTR = "IntPtr",
        UINT_PTR = "UIntPtr", SINGLE = "Single", DOUBLE = "Double",
        VOID = "Void", OBJECT = "Object", STRING = "String", DECIMAL = "Decimal", VALUE_TYPE = "ValueType",
        ENUM = "Enum", ARRAY = "Array", DELEGATE = "Delegate", MULTICAST_DELEGATE = "MulticastDelegate",
        TYPE = "Type", EXCEPTION = "Exception", ATTRIBUTE = "Attribute", IDISPOSABLE = "IDisposable",
        INDEX = "Index", RANGE = "Range", NULLABLE = "Nullable" / 1, SPAN = "Span" / 1,
        READ_ONLY_SPAN = "ReadOnlySpan" / 1,
        VALUE_TUPLE_1 = "ValueTuple" / 1, VALUE_TUPLE_2 = "ValueTuple" / 2, VALUE_TUPLE_3 = "ValueTuple" / 3,
        VALUE_TUPLE_4 = "ValueTuple" / 4, VALUE_TUPLE_5 = "ValueTuple" / 5, VALUE_TUPLE_6 = "ValueTuple" / 6,
        VALUE_TUPLE_7 = "ValueTuple" / 7, VALUE_TUPLE_8 = "ValueTuple" / 8,
    }
    "System.Collections" { IENUMERABLE = "IEnumerable", IENUMERATOR = "IEnumerator" }
    "System.Collections.Generic" {
        IENUMERABLE_OF = "IEnumerable" / 1, IENUMERATOR_OF = "IEnumerator" / 1, ICOLLECTION_OF = "ICollection" / 1,
        ILIST_OF = "IList" / 1, IREAD_ONLY_COLLECTION_OF = "IReadOnlyCollection" / 1,
        IREAD_ONLY_LIST_OF = "IReadOnlyList" / 1, LIST = "List" / 1,
    }
    "System.Runtime" { INTRINSIC = "Intrinsic", FAULTS = "Faults", JIT_HELPERS = "JitHelpers" }
}

/// The generic interfaces that a one-dimensional array implements for its element type.
pub const ARRAY_INTERFACES: [TypeId; 5] =
    [IENUMERABLE_OF, ICOLLECTION_OF, ILIST_OF, IREAD_ONLY_COLLECTION_OF, IREAD_ONLY_LIST_OF];

/// `ValueTuple` with one to eight parameters.
pub const VALUE_TUPLES: [TypeId; 8] = [
    VALUE_TUPLE_1,
    VALUE_TUPLE_2,
    VALUE_TUPLE_3,
    VALUE_TUPLE_4,
    VALUE_TUPLE_5,
    VALUE_TUPLE_6,
    VALUE_TUPLE_7,
    VALUE_TUPLE_8,
];
