//! Values on the IL stack, and moving them to and from memory.
//!
//! A small struct is a list of scalars, here and in calls. A large one is the address of a copy that nothing else uses.

use std::sync::Arc;

use claret_il::{Type, TypeFlags, TypeKind};
use smallvec::{SmallVec, smallvec};

use super::{Importer, Result};
use crate::ir::*;
use crate::{Env, Storage, StructLayout};

/// The registers that can return a struct, of either kind.
const MAX_PARTS: usize = 8;
/// A struct with more scalars than this is copied by a call.
const MAX_INLINE_COPY: usize = 32;

#[derive(Clone, Debug)]
pub enum Shape {
    Scalar(Mem),
    Struct(Arc<StructLayout>),
}

#[derive(Clone, Debug)]
pub struct Operand {
    pub shape: Shape,
    pub parts: Values,
}

impl Operand {
    pub fn scalar(f: &Function, value: Value) -> Self {
        Self { shape: Shape::Scalar(f.ty(value).mem()), parts: smallvec![value] }
    }
}

impl Shape {
    /// The shape of a closed type. It does not load a class.
    pub fn of(env: &dyn Env, ty: &Type) -> Result<Self> {
        Ok(Shape::Scalar(match ty {
            _ if let Some(primitive) = ty.primitive() => primitive.into(),
            Type::ByRef(_) => Mem::Ptr,
            Type::Named(id, _) => match env.type_def(*id).kind {
                TypeKind::Enum(underlying) => underlying.into(),
                TypeKind::Struct => match &env.type_info(ty)?.storage {
                    Storage::Struct(layout) => return Ok(Shape::Struct(layout.clone())),
                    Storage::Primitive(primitive) => (*primitive).into(),
                    Storage::Reference => Mem::Ref,
                },
                _ => Mem::Ref,
            },
            _ => Mem::Ref,
        }))
    }

    pub fn is_reference(&self) -> bool {
        matches!(self, Shape::Scalar(Mem::Ref))
    }

    pub fn is_large(&self) -> bool {
        matches!(self, Shape::Struct(layout) if layout.scalars.len() > MAX_PARTS)
    }

    pub fn size(&self) -> u32 {
        match self {
            Shape::Scalar(mem) => mem.size(),
            Shape::Struct(layout) => layout.size,
        }
    }

    pub fn scalars(&self) -> SmallVec<[(u32, Mem); 4]> {
        match self {
            Shape::Scalar(mem) => smallvec![(0, *mem)],
            Shape::Struct(layout) => layout.scalars.iter().map(|&(offset, scalar)| (offset, scalar.into())).collect(),
        }
    }

    pub fn part_types(&self) -> SmallVec<[Ty; 4]> {
        if self.is_large() { smallvec![Ty::Ptr] } else { self.scalars().iter().map(|(_, mem)| mem.ty()).collect() }
    }

    pub fn roots(&self) -> Vec<(u32, Ty)> {
        self.scalars().iter().map(|&(offset, mem)| (offset, mem.ty())).filter(|(_, ty)| ty.is_traced()).collect()
    }
}

impl Importer<'_, '_> {
    pub(super) fn shape(&self, ty: &Type) -> Result<Shape> {
        Shape::of(self.env, ty)
    }

    pub(super) fn is_ref_struct(&self, ty: &Type) -> bool {
        ty.id().is_some_and(|id| self.env.type_def(id).flags.contains(TypeFlags::REF_STRUCT))
    }

    /// The address of new memory in the frame. It is not cleared.
    pub(super) fn temporary(&mut self, shape: &Shape) -> Value {
        let slot = self.f.new_slot(shape.size(), shape.roots());
        self.f.slot_address(slot)
    }

    /// The address of a copy of an operand.
    pub(super) fn spill(&mut self, operand: &Operand, shape: &Shape) -> Result<Value> {
        if shape.is_large() {
            return Ok(operand.parts[0]);
        }
        let address = self.temporary(shape);
        self.store(shape, address, operand)?;
        Ok(address)
    }

    pub(super) fn zero(&mut self, shape: &Shape) -> Result<Operand> {
        let parts = if shape.is_large() {
            let address = self.temporary(shape);
            self.clear(shape, address)?;
            smallvec![address]
        } else {
            shape.part_types().into_iter().map(|ty| self.f.constant(ty, 0)).collect()
        };
        Ok(Operand { shape: shape.clone(), parts })
    }

    pub(super) fn clear(&mut self, shape: &Shape, address: Value) -> Result {
        let scalars = shape.scalars();
        if scalars.len() > MAX_INLINE_COPY {
            let size = self.f.i64(shape.size().into());
            return self.call_helper("Clear", &[address, size]).map(drop);
        }
        for (offset, mem) in scalars {
            let zero = self.f.constant(mem.ty(), 0);
            self.f.store(mem, Place::Any, address, offset as i32, zero);
        }
        Ok(())
    }

    pub(super) fn load(&mut self, shape: &Shape, address: Value) -> Result<Operand> {
        let parts = if shape.is_large() {
            let copy = self.temporary(shape);
            self.copy(shape, copy, address)?;
            smallvec![copy]
        } else {
            self.load_scalars(shape, address)
        };
        Ok(Operand { shape: shape.clone(), parts })
    }

    /// Loads a value of a closed type, and notes the class of an object.
    pub(super) fn load_typed(&mut self, ty: &Type, address: Value) -> Result<Operand> {
        let operand = self.load(&self.shape(ty)?, address)?;
        self.declare(&operand, ty);
        Ok(operand)
    }

    /// Notes the declared type of a value that was just made.
    pub(super) fn declare(&mut self, operand: &Operand, ty: &Type) {
        if operand.shape.is_reference() && *ty != Type::OBJECT && !self.f.is_floating(operand.parts[0]) {
            self.f[operand.parts[0]].class = Some(self.f.new_class(ty.clone(), false));
        }
    }

    fn load_scalars(&mut self, shape: &Shape, address: Value) -> Values {
        shape.scalars().into_iter().map(|(offset, mem)| self.f.load(mem, Place::Any, address, offset as i32)).collect()
    }

    /// Every scalar of an operand, however large it is.
    pub(super) fn scalars_of(&mut self, operand: &Operand) -> Values {
        if operand.shape.is_large() {
            self.load_scalars(&operand.shape, operand.parts[0])
        } else {
            operand.parts.clone()
        }
    }

    /// The inverse of [`Self::scalars_of`].
    pub(super) fn assemble(&mut self, shape: &Shape, scalars: Values) -> Operand {
        if !shape.is_large() {
            return Operand { shape: shape.clone(), parts: scalars };
        }
        let address = self.temporary(shape);
        self.store_scalars(shape, address, &scalars);
        Operand { shape: shape.clone(), parts: smallvec![address] }
    }

    fn store_scalars(&mut self, shape: &Shape, address: Value, scalars: &[Value]) {
        for ((offset, mem), &value) in shape.scalars().into_iter().zip(scalars) {
            self.f.store(mem, Place::Any, address, offset as i32, value);
        }
    }

    pub(super) fn store(&mut self, shape: &Shape, address: Value, operand: &Operand) -> Result {
        self.expect(shape, operand)?;
        if shape.is_large() {
            return self.copy(shape, address, operand.parts[0]);
        }
        self.store_scalars(shape, address, &operand.parts);
        Ok(())
    }

    fn copy(&mut self, shape: &Shape, to: Value, from: Value) -> Result {
        if shape.scalars().len() <= MAX_INLINE_COPY {
            let scalars = self.load_scalars(shape, from);
            self.store_scalars(shape, to, &scalars);
            return Ok(());
        }
        let size = self.f.i64(shape.size().into());
        let helper = if shape.roots().is_empty() { "MoveBytes" } else { "MoveReferences" };
        self.call_helper(helper, &[to, from, size]).map(drop)
    }

    /// Refuses an operand that has other parts than a place of this shape holds.
    fn expect(&self, shape: &Shape, operand: &Operand) -> Result {
        let fits = operand.parts.iter().map(|&part| self.f.ty(part)).eq(shape.part_types());
        if fits && (!shape.is_large() || shape.size() == operand.shape.size()) {
            return Ok(());
        }
        Err(self.invalid(&format!("{:?} is given for {shape:?}", operand.shape)))
    }

    /// An operand as a variable or parameter of a closed type holds it.
    pub(super) fn coerce(&mut self, ty: &Type, mut operand: Operand) -> Result<Operand> {
        let shape = self.shape(ty)?;
        self.expect(&shape, &operand)?;
        if let Shape::Scalar(mem) = shape
            && *ty != Type::BOOL
        {
            operand.parts[0] = self.f.narrow(mem, operand.parts[0]);
        }
        Ok(Operand { shape, parts: operand.parts })
    }
}
