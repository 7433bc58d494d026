//! Turns a Rust value into an IL constant.

use claret_il::{Constant, MemberId, Metadata, Op, Primitive, Type, TypeKind};

use crate::Plain;
use crate::types::Resolver;

/// The primitive that a primitive or enum type is held as.
pub(super) fn underlying(ty: &Type, resolver: &Resolver<'_>) -> Option<Primitive> {
    match resolver.type_def(ty.id()?).kind {
        TypeKind::Enum(primitive) => Some(primitive),
        _ => ty.primitive(),
    }
}

/// The instructions that push a value; and the value as a C# constant, unless it is a struct.
pub(crate) fn constant_op<T: Plain>(value: T, ty: &Type, resolver: &Resolver<'_>) -> (Vec<Op>, Option<Constant>) {
    let mut scalars = Vec::new();
    let mut bytes = vec![0; size_of::<T>()];
    // Only the scalars are read, as padding has no value.
    list_scalars(ty, 0, resolver, &mut scalars);
    for (offset, size) in scalars {
        // SAFETY: `Plain` promises that the layouts agree, so a field of the value is there.
        let field = unsafe { std::slice::from_raw_parts((&raw const value).cast::<u8>().add(offset), size) };
        bytes[offset..][..size].copy_from_slice(field);
    }
    let Some(primitive) = underlying(ty, resolver) else {
        let ops = if bytes.is_empty() { Vec::new() } else { vec![Op::LdData(bytes.into()), Op::LdObj(ty.clone())] };
        return (ops, None);
    };
    bytes.resize(16, if !primitive.is_unsigned() && bytes.last() >= Some(&0x80) { 0xff } else { 0 });
    let bits = i128::from_le_bytes(bytes.try_into().unwrap_or_default());
    let (op, constant) = match primitive {
        Primitive::F32 => (Op::LdcR4(f32::from_bits(bits as u32)), Constant::F32(f32::from_bits(bits as u32))),
        Primitive::F64 => (Op::LdcR8(f64::from_bits(bits as u64)), Constant::F64(f64::from_bits(bits as u64))),
        Primitive::Bool => (Op::LdcI4(bits as i32), Constant::Bool(bits != 0)),
        _ if primitive.size() == 8 => (Op::LdcI8(bits as i64), Constant::Integer(bits)),
        _ => (Op::LdcI4(bits as i32), Constant::Integer(bits)),
    };
    (vec![op], Some(constant))
}

/// Lists the offset and size of each scalar in plain data that starts at `start`, as `repr(C)` lays it out. Returns its
/// size and alignment.
fn list_scalars(ty: &Type, start: usize, resolver: &Resolver<'_>, scalars: &mut Vec<(usize, usize)>) -> (usize, usize) {
    if let Some(primitive) = underlying(ty, resolver) {
        scalars.push((start, primitive.size() as usize));
        return (primitive.size() as usize, primitive.size() as usize);
    }
    let (mut size, mut alignment) = (0_usize, 1);
    let Some(definition) = ty.id().map(|id| resolver.type_def(id)) else { return (size, alignment) };
    for (_, member) in &definition.members {
        let field = if let MemberId::Field(id) = member { resolver.field_def(*id) } else { continue };
        let (_, field_alignment) =
            if field.is_static() { continue } else { list_scalars(&field.ty, 0, resolver, &mut Vec::new()) };
        (size, alignment) = (size.next_multiple_of(field_alignment), alignment.max(field_alignment));
        for _ in 0..definition.inline_length.unwrap_or(1) {
            size += list_scalars(&field.ty, start + size, resolver, scalars).0;
        }
    }
    (size.next_multiple_of(alignment), alignment)
}
