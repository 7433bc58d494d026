//! Places fields in objects, structs and blocks of statics.

use std::cmp::Reverse;

use claret_il::{FieldId, Primitive};
use claret_jit::{Scalar, Storage, StructLayout};

/// The most bytes that the fields of one type may take.
pub(super) const MAX_SIZE: u64 = 1 << 20;

#[derive(Clone, Default)]
pub(super) struct Layout {
    /// The index and offset of each field that the type itself declares, by index.
    offsets: Vec<(u32, u32)>,
    /// The offsets of references, inherited ones too.
    pub references: Vec<u32>,
    /// Where the last field ends.
    pub end: u32,
}

/// A field to be placed.
pub(super) struct Slot {
    pub field: FieldId,
    size: u32,
    alignment: u32,
    scalars: Vec<(u32, Scalar)>,
}

impl Slot {
    pub fn new(field: FieldId, storage: &Storage) -> Slot {
        match storage {
            Storage::Primitive(primitive) => Slot::scalar(field, Scalar::Primitive(*primitive)),
            Storage::Reference => Slot::scalar(field, Scalar::Reference),
            Storage::Struct(layout) => Slot {
                field,
                size: layout.size,
                alignment: alignment(&layout.scalars),
                scalars: layout.scalars.clone(),
            },
        }
    }

    pub fn scalar(field: FieldId, scalar: Scalar) -> Slot {
        let scalars = vec![(0, scalar)];
        Slot { field, size: scalar_size(scalar), alignment: alignment(&scalars), scalars }
    }

    /// The field of an inline array; `None` if it is too big.
    pub fn repeated(self, count: u32) -> Option<Slot> {
        let size = self.size.checked_mul(count).filter(|&size| u64::from(size) <= MAX_SIZE)?;
        let scalars = (0..count).flat_map(|index| self.scalars_at(index * self.size)).collect();
        Some(Slot { size, scalars, ..self })
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    fn scalars_at(&self, start: u32) -> impl Iterator<Item = (u32, Scalar)> {
        self.scalars.iter().map(move |&(offset, scalar)| (start + offset, scalar))
    }
}

impl Layout {
    /// A layout with nothing in it, whose first field goes at `start`.
    pub fn starting_at(start: u32) -> Layout {
        Layout { end: start, ..Layout::default() }
    }

    /// Adds fields after these, and returns their scalars too; `None` if that is too big. Fields that keep their order
    /// lie as in a `repr(C)` struct. Otherwise the widest go first, which leaves no padding between them.
    pub fn extend(&self, mut slots: Vec<Slot>, keep_order: bool) -> Option<(Layout, Vec<(u32, Scalar)>)> {
        if !keep_order {
            slots.sort_by_key(|slot| Reverse(slot.alignment));
        }
        let end = if keep_order { self.end.next_multiple_of(8) } else { self.end };
        let mut layout = Layout { offsets: Vec::new(), references: self.references.clone(), end };
        let mut scalars = Vec::new();
        for slot in slots {
            let offset = layout.end.next_multiple_of(slot.alignment);
            layout.end = Some(offset + slot.size).filter(|&end| u64::from(end) <= MAX_SIZE)?;
            layout.offsets.push((slot.field.index, offset));
            scalars.extend(slot.scalars_at(offset));
        }
        layout.references.extend(references_among(&scalars));
        layout.offsets.sort_unstable();
        Some((layout, scalars))
    }

    pub fn offset_of(&self, field: FieldId) -> Option<u32> {
        let found = self.offsets.binary_search_by_key(&field.index, |&(index, _)| index);
        found.ok().map(|position| self.offsets[position].1)
    }
}

pub(super) fn struct_layout(end: u32, scalars: Vec<(u32, Scalar)>) -> StructLayout {
    StructLayout { size: end.max(1).next_multiple_of(alignment(&scalars)), scalars }
}

pub(crate) fn size_of_storage(storage: &Storage) -> u32 {
    match storage {
        Storage::Primitive(primitive) => primitive.size(),
        Storage::Reference => 8,
        Storage::Struct(layout) => layout.size,
    }
}

/// Where a variable holds references.
pub(crate) fn reference_offsets(storage: &Storage) -> Vec<u32> {
    match storage {
        Storage::Primitive(_) => Vec::new(),
        Storage::Reference => vec![0],
        Storage::Struct(layout) => references_among(&layout.scalars).collect(),
    }
}

fn references_among(scalars: &[(u32, Scalar)]) -> impl Iterator<Item = u32> {
    scalars.iter().filter(|(_, scalar)| *scalar == Scalar::Reference).map(|&(offset, _)| offset)
}

fn alignment(scalars: &[(u32, Scalar)]) -> u32 {
    scalars.iter().map(|&(_, scalar)| scalar_size(scalar).min(8)).max().unwrap_or(1)
}

fn scalar_size(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::Primitive(primitive) => primitive.size(),
        Scalar::Reference | Scalar::ManagedPointer => Primitive::USize.size(),
        Scalar::Vector => 16,
    }
}
