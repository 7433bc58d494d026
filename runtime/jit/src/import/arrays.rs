//! Arrays, strings and `stackalloc`: making them, and reaching their elements.

use std::sync::Arc;

use claret_il::{Condition, Type, core};
use smallvec::smallvec;

use super::{Importer, Operand, Result};
use crate::abi::{MAX_INLINE_ALLOCATION, descriptor, object};
use crate::ir::*;

/// A larger `stackalloc`, or one of unknown size or in a loop, gets an array instead.
const MAX_STACK_ALLOCATION: i64 = 1024;
/// The same, for all the memory of a frame.
const MAX_FRAME_MEMORY: u32 = 8 << 10;
/// A longer initialiser is copied by a call.
const MAX_INLINE_FILL: usize = 64;

impl Importer<'_, '_> {
    pub(super) fn length_of(&mut self, array: Value) -> Result<Value> {
        self.check_null(array)?;
        Ok(self.f.add(Op::Length, Ty::I32, &[array]))
    }

    /// The array is not null, and has a rank above one.
    pub(super) fn dimension_of(&mut self, array: Value, dimension: i32) -> Value {
        let length = self.f.load(Mem::I32, Place::Immutable, array, object::DIMENSIONS + 4 * dimension);
        self.f[length].non_negative = true;
        length
    }

    fn pop_indices(&mut self, rank: u8) -> Result<Vec<Value>> {
        let mut indices = (0..rank).map(|_| self.pop_scalar()).collect::<Result<Vec<_>>>()?;
        indices.reverse();
        Ok(indices)
    }

    pub(super) fn import_new_array(&mut self, element: &Type, rank: u8) -> Result<Value> {
        let (lengths, ty) = (self.pop_indices(rank)?, Type::Array(Arc::new(element.clone()), rank));
        if let [length] = lengths[..] {
            return self.new_sequence(&ty, self.shape(element)?.size(), object::array_data(1), length);
        }
        let slot = self.f.new_slot(8 * u32::from(rank), Vec::new());
        let args = [self.f.i32(self.type_id(&ty)? as i32), self.f.slot_address(slot)];
        for (offset, length) in (0..).step_by(8).zip(lengths) {
            let length = self.f.sign_extend(length);
            self.f.store(Mem::I64, Place::Frame, args[1], offset, length);
        }
        let grid = self.call_helper("NewGrid", &args)?[0];
        Ok(self.known_to_be(grid, &ty))
    }

    /// Allocates a one-dimensional array or a string: in line if it is small.
    pub(super) fn new_sequence(&mut self, ty: &Type, element_size: u32, data: i32, length: Value) -> Result<Value> {
        let type_id = self.type_id(ty)?;
        let op = Op::NewArray { type_id, element_size: element_size as u16, data: data as u8 };
        let longest = (MAX_INLINE_ALLOCATION - 32) / element_size;
        let (is_large, short) = (self.f.compare_with(Condition::GeUn, length, longest.into()), self.f.low_half(length));
        if self.f.constant_of(is_large) == Some(0) {
            let array = self.f.add(op, Ty::Ref, &[short]);
            return Ok(self.known_to_be(array, ty));
        }
        let (large, small, join) = (self.f.new_block(), self.f.new_block(), self.f.new_block());
        self.f.branch(is_large, 0.1, large, small);
        self.f.cursor = small;
        let array = self.f.add(op, Ty::Ref, &[short]);
        self.f.jump(join, &[array]);
        self.f.cursor = large;
        let args = [self.f.i32(type_id as i32), self.f.sign_extend(length)];
        let array = self.call_helper("NewArray", &args)?;
        self.f.jump(join, &array);
        self.f.cursor = join;
        let array = self.f.add_param(join, Ty::Ref);
        let array = self.f.add(Op::Sized, Ty::Ref, &[array, short]);
        Ok(self.known_to_be(array, ty))
    }

    pub(super) fn check_index(&mut self, index: Value, length: Value) -> Result {
        let length = if self.f.ty(index) == Ty::I64 { self.f.zero_extend(length) } else { length };
        let is_outside = self.f.compare(Condition::GeUn, index, length);
        self.fault_if(is_outside, "IndexOutOfRange", &[])
    }

    /// The bytes up to an element whose index is not negative.
    pub(super) fn scaled(&mut self, index: Value, size: u32) -> Value {
        let index = self.f.zero_extend(index);
        self.f.binary_with(Binary::Mul, index, size.into())
    }

    fn element_address(&mut self, array: Value, indices: &[Value], element: &Type) -> Result<Value> {
        let (length, mut position) = (self.length_of(array)?, indices[0]);
        if indices.len() == 1 {
            self.check_index(position, length)?;
        } else {
            position = self.f.i32(0);
            for (dimension, &index) in (0..).zip(indices) {
                let length = self.dimension_of(array, dimension);
                self.check_index(index, length)?;
                let (rows, index) = (self.f.binary(Binary::Mul, position, length), self.f.low_half(index));
                position = self.f.binary(Binary::Add, rows, index);
            }
        }
        let size = self.shape(element)?.size();
        let bytes = self.scaled(position, size);
        Ok(self.f.address(Place::Element(size), array, Some(bytes), object::array_data(indices.len() as u8)))
    }

    /// Whether an array that is seen as having these elements may really have a narrower type of reference.
    fn is_covariant(&self, element: &Type) -> Result<bool> {
        Ok(self.shape(element)?.is_reference() && !self.f.has_no_subtypes(element))
    }

    /// Whether an array's type is not exactly the one with these elements.
    fn has_other_type(&mut self, array: Value, element: &Type, rank: u8) -> Result<Value> {
        let expected = self.type_id(&Type::Array(Arc::new(element.clone()), rank))?;
        let type_id = self.f.add(Op::TypeId, Ty::I32, &[array]);
        Ok(self.f.compare_with(Condition::Ne, type_id, expected.into()))
    }

    pub(super) fn pop_element_address(&mut self, element: &Type, rank: u8, is_written: bool) -> Result<Value> {
        let (indices, array) = (self.pop_indices(rank)?, self.pop_scalar()?);
        let address = self.element_address(array, &indices, element)?;
        if is_written && self.is_covariant(element)? {
            let differs = self.has_other_type(array, element, rank)?;
            self.fault_if(differs, "ArrayTypeMismatch", &[])?;
        }
        Ok(address)
    }

    pub(super) fn store_element(&mut self, element: &Type, rank: u8) -> Result {
        let (value, indices, array) = (self.pop()?, self.pop_indices(rank)?, self.pop_scalar()?);
        let address = self.element_address(array, &indices, element)?;
        if self.is_covariant(element)? {
            let differs = self.has_other_type(array, element, rank)?;
            if self.f.constant_of(differs) != Some(0) {
                let (join, _) = self.f.open_side_path(differs, RARE, &[]);
                self.unless_null(value.parts[0], |this| this.check_element_type(array, value.parts[0]))?;
                self.f.jump(join, &[]);
                self.f.cursor = join;
            }
        }
        self.store(&self.shape(element)?, address, &value)
    }

    fn check_element_type(&mut self, array: Value, value: Value) -> Result {
        let [array_type, value_type] = [array, value].map(|object| self.f.add(Op::TypeId, Ty::I32, &[object]));
        let descriptor = self.f.descriptor(array_type);
        let element_type = self.f.load(Mem::I32, Place::Immutable, descriptor, descriptor::ELEMENT_TYPE);
        let is_subtype = self.f.compare(Condition::Ne, value_type, element_type);
        let (join, _) = self.f.open_side_path(is_subtype, 0.5, &[]);
        let fits = self.call_helper("IsAssignable", &[value_type, element_type])?[0];
        let fails = self.f.compare_with(Condition::Eq, fits, 0);
        self.fault_if(fails, "ArrayTypeMismatch", &[])?;
        self.f.jump(join, &[]);
        self.f.cursor = join;
        Ok(())
    }

    pub(super) fn fill_array(&mut self, data: &Arc<[u8]>) -> Result {
        let array = self.pop_scalar()?;
        let Some(Type::Array(element, rank)) = self.f.class_of(array).map(|class| class.ty.clone()) else {
            return Err(self.invalid("the array to fill is of unknown type"));
        };
        let (shape, length) = (self.shape(&element)?, self.length_of(array)?);
        let (size, super::Shape::Scalar(mem)) = (shape.size(), shape) else {
            return Err(self.invalid("not primitives"));
        };
        let is_short = self.f.compare_with(Condition::LtUn, length, data.len().div_ceil(size as usize) as i64);
        self.fault_if(is_short, "IndexOutOfRange", &[])?;
        let first = self.f.address(Place::Element(size), array, None, object::array_data(rank));
        if data.len() > MAX_INLINE_FILL {
            let args = [first, self.f.fixed_address(self.env.constant_data(data)), self.f.i64(data.len() as i64)];
            return self.call_helper("MoveBytes", &args).map(drop);
        }
        for (offset, bytes) in (0..).step_by(size as usize).zip(data.chunks(size as usize)) {
            let value =
                self.f.constant(mem.ty(), bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | i64::from(byte)));
            self.f.store(mem, Place::Any, first, offset, value);
        }
        Ok(())
    }

    pub(super) fn stack_allocate(&mut self, element: &Type) -> Result<Operand> {
        let (count, shape) = (self.pop_scalar()?, self.shape(element)?);
        let bytes = self.f.constant_of(count).map(|count| count * i64::from(shape.size()));
        let repeats = self.outline.cycles.iter().any(|cycle| cycle.contains(&self.offset));
        let has_room = self.f.slots.iter().map(|slot| slot.size).sum::<u32>() < MAX_FRAME_MEMORY;
        let first = match bytes.filter(|bytes| (1..=MAX_STACK_ALLOCATION).contains(bytes) && has_room && !repeats) {
            Some(bytes) => {
                let starts = (0..bytes as u32).step_by(shape.size() as usize);
                let roots = starts.flat_map(|start| shape.roots().into_iter().map(move |(at, ty)| (start + at, ty)));
                let slot = self.f.new_slot(bytes as u32, roots.collect());
                let first = self.f.slot_address(slot);
                if bytes as usize <= MAX_INLINE_FILL / 2 {
                    for offset in (0..bytes as i32).step_by(shape.size() as usize) {
                        let address = self.f.address(Place::Frame, first, None, offset);
                        self.clear(&shape, address)?;
                    }
                } else {
                    self.f.clear_slot(slot);
                }
                first
            }
            None => {
                let array = self.new_sequence(&element.clone().array(), shape.size(), object::array_data(1), count)?;
                self.f.address(Place::Element(shape.size()), array, None, object::array_data(1))
            }
        };
        Ok(Operand {
            shape: self.shape(&Type::generic(core::SPAN, [element.clone()]))?,
            parts: smallvec![first, count],
        })
    }
}
