//! Types at run time: loading and laying them out, casting between them, and dispatching on them.

mod casting;
mod descriptors;
mod dispatch;
mod initializers;
mod layout;
mod loading;
mod names;
mod selectors;
mod statics;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32};

use claret_il::{FieldId, MemberId, ModuleId, Type};
use claret_jit::{Storage, TypeInfo};
pub(crate) use descriptors::Descriptors;
pub(crate) use initializers::Initializers;
pub(crate) use layout::{reference_offsets, size_of_storage};
pub(crate) use loading::{TypeTable, check_nesting};
pub use names::Names;
use once_cell::sync::OnceCell;
pub(crate) use selectors::Selectors;
pub(crate) use statics::{RecentStatics, ThreadStatics};

use crate::{EntryHandle, Loaded};

pub type TypeHandle = Loaded<RuntimeType>;

/// A loaded type. Reflection also loads types that have no instances and no layout: generic definitions, types that
/// mention parameters, and managed pointers.
pub struct RuntimeType {
    pub info: TypeInfo,
    pub unit: ModuleId,
    /// For an array.
    pub element: Option<TypeHandle>,
    /// The type or method whose parameters this type mentions.
    pub(crate) scope: Option<MemberId>,
    pub(crate) has_layout: bool,
    base: Option<TypeHandle>,
    layout: layout::Layout,
    statics: OnceLock<statics::Statics>,
    /// Compiled code reads this.
    is_initialized: AtomicBool,
    /// For a delegate type, the entry that calls an invocation list.
    pub(crate) multicast_entry: OnceCell<EntryHandle>,
    /// Zero until a cast needs it.
    cast_selector: AtomicU32,
}

impl RuntimeType {
    pub fn ty(&self) -> &Type {
        &self.info.ty
    }

    #[inline]
    pub fn id(&self) -> u32 {
        self.info.id
    }

    /// The size of a variable of this type.
    pub fn size(&self) -> u32 {
        size_of_storage(&self.info.storage)
    }

    pub fn is_value_type(&self) -> bool {
        !matches!(self.info.storage, Storage::Reference)
    }

    /// Whether a variable of this type is a reference or holds one.
    pub fn holds_references(&self) -> bool {
        !self.is_value_type() || !self.layout.references.is_empty()
    }

    /// The rank of an array, else zero.
    pub fn rank(&self) -> u8 {
        if let Type::Array(_, rank) = self.info.ty { rank } else { 0 }
    }

    /// Where an instance field that this type declares lies: from the start of the object, or of the unboxed struct.
    pub fn field_offset(&self, field: FieldId) -> Option<u32> {
        self.layout.offset_of(field)
    }
}
