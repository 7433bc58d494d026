//! Instance and static fields, and the type initialisers that static ones wait for.

use claret_il::{Condition, FieldRef, MemberFlags, Op as Il, Type, TypeFlags};

use super::{Importer, Operand, Result, Shape};
use crate::abi::{SlowRequest, context};
use crate::ir::*;
use crate::{FieldLocation, Mode, StaticValue};

impl Importer<'_, '_> {
    pub(super) fn field_owner(&self, field: &FieldRef) -> Type {
        Type::Named(self.env.field_def(field.id).owner, field.type_args.clone())
    }

    fn field_type(&self, field: &FieldRef) -> Type {
        let definition = self.env.field_def(field.id);
        definition.ref_kind.apply(definition.ty.substitute(&field.type_args, &[]))
    }

    pub(super) fn field_offset(&self, field: &FieldRef) -> Result<u32> {
        match self.env.field_location(field)? {
            FieldLocation::Offset(offset) => Ok(offset),
            _ => Err(self.invalid("the field is static")),
        }
    }

    pub(super) fn pop_field_address(&mut self, field: &FieldRef) -> Result<Value> {
        let (offset, base) = (self.field_offset(field)?, self.pop_address()?);
        let place = match self.env.field_def(field.id).owner {
            _ if self.f.ty(base) == Ty::Ptr => Place::Any,
            // The JIT itself reads these without naming a field.
            claret_il::core::DELEGATE | claret_il::core::MULTICAST_DELEGATE => Place::Immutable,
            _ => Place::Field(self.type_id(&self.field_owner(field))?),
        };
        Ok(self.f.address(place, base, None, offset as i32))
    }

    fn with_ordering(&mut self, field: &FieldRef, address: Value) -> Value {
        let is_volatile = self.env.field_def(field.id).flags.contains(MemberFlags::VOLATILE);
        if is_volatile { self.f.address(Place::Volatile, address, None, 0) } else { address }
    }

    pub(super) fn load_field(&mut self, field: &FieldRef) -> Result<Operand> {
        let ty = self.field_type(field);
        if let Some(whole) = self.stack.pop_if(|top| matches!(top.shape, Shape::Struct(_))) {
            return self.extract(&whole, self.field_offset(field)?, &ty);
        }
        let address = self.pop_field_address(field)?;
        let address = self.with_ordering(field, address);
        self.load_typed(&ty, address)
    }

    /// A field of a struct that is on the stack.
    pub(super) fn extract(&mut self, whole: &Operand, offset: u32, ty: &Type) -> Result<Operand> {
        if whole.shape.is_large() {
            let address = self.f.address(Place::Any, whole.parts[0], None, offset as i32);
            return self.load_typed(ty, address);
        }
        let shape = self.shape(ty)?;
        let first = whole.shape.scalars().partition_point(|scalar| scalar.0 < offset);
        let parts =
            whole.parts.get(first..first + shape.scalars().len()).ok_or_else(|| self.invalid("no such field"))?;
        Ok(Operand { parts: parts.into(), shape })
    }

    pub(super) fn store_field(
        &mut self,
        field: &FieldRef,
        address: fn(&mut Self, &FieldRef) -> Result<Value>,
    ) -> Result {
        let (value, address) = (self.pop()?, address(self, field)?);
        let address = self.with_ordering(field, address);
        self.store(&self.shape(&self.field_type(field))?, address, &value)
    }

    pub(super) fn static_address(&mut self, field: &FieldRef) -> Result<Value> {
        let owner = self.field_owner(field);
        if !self.has_initialized(&owner) {
            self.initialize_type(&owner)?;
        }
        match self.env.field_location(field)? {
            FieldLocation::Static(address) => {
                let base = self.f.fixed_address(address);
                Ok(self.f.address(Place::Static, base, None, 0))
            }
            FieldLocation::ThreadStatic(key) => self.thread_static_address(key),
            FieldLocation::Offset(_) => Err(self.invalid("the field is not static")),
        }
    }

    fn thread_static_address(&mut self, key: usize) -> Result<Value> {
        let (thread, entry) = (
            self.f.add(Op::Context, Ty::I64, &[]),
            context::THREAD_STATICS + 16 * context::thread_static_entry(key) as i32,
        );
        let (key, cached) = (self.f.i64(key as i64), self.f.load(Mem::I64, Place::Static, thread, entry));
        let (is_missing, known) =
            (self.f.compare(Condition::Ne, cached, key), self.f.load(Mem::Ptr, Place::Static, thread, entry + 8));
        let (join, address) = self.f.open_side_path(is_missing, RARE, &[known]);
        let found = self.call_helper("ThreadStatic", &[key])?;
        self.f.jump(join, &found);
        self.f.cursor = join;
        self.f[address[0]].non_null = true;
        Ok(address[0])
    }

    /// Whether running this method means that a type's initialiser has at least started.
    fn has_initialized(&self, ty: &Type) -> bool {
        let owner = self.env.type_def(self.env.method_def(self.method.id).owner);
        let is_eager = !owner.flags.contains(TypeFlags::BEFORE_FIELD_INIT);
        (is_eager || owner.static_constructor == Some(self.method.id))
            && *ty == super::calls::owner_type(self.env, &self.method)
    }

    pub(super) fn initialize_type(&mut self, ty: &Type) -> Result {
        let Some(flag) = self.env.pending_initializer(ty) else { return Ok(()) };
        let (flag, id) = (self.f.fixed_address(flag), self.f.i64(self.type_id(ty)?.into()));
        let state = self.f.load(Mem::U8, Place::Volatile, flag, 0);
        let is_pending = self.f.compare_with(Condition::Eq, state, 0);
        let (join, _) = self.f.open_side_path(is_pending, RARE, &[]);
        self.f.add(Op::Slow(SlowRequest::InitializeType), Ty::None, &[id]);
        self.check_pending()?;
        self.f.jump(join, &[]);
        self.f.cursor = join;
        Ok(())
    }

    pub(super) fn load_static(&mut self, field: &FieldRef) -> Result<Operand> {
        let (ty, address) = (self.field_type(field), self.static_address(field)?);
        let known = if self.mode == Mode::Debug { None } else { self.env.static_value(field) };
        let value = match (known, self.shape(&ty)?) {
            (Some(StaticValue::Bits(bits)), Shape::Scalar(mem)) => {
                let bits = self.f.constant(mem.ty(), bits as i64);
                self.f.narrow(mem, bits)
            }
            (Some(StaticValue::Null), _) => self.f.constant(Ty::Ref, 0),
            (Some(StaticValue::Object { type_id, length }), _) => {
                let object = self.f.load(Mem::Ref, Place::Immutable, address, 0);
                let class = self.f.new_class(self.env.type_with_id(type_id).ty.clone(), true);
                self.f[class].length = length;
                (self.f[object].class, self.f[object].non_null) = (Some(class), true);
                object
            }
            _ => {
                let address = self.with_ordering(field, address);
                let loaded = self.load_typed(&ty, address)?;
                if let Some(class) = self.cached_delegate(field) {
                    self.f[loaded.parts[0]].class = Some(class);
                }
                return Ok(loaded);
            }
        };
        Ok(Operand::scalar(self.f, value))
    }

    /// A compiler keeps a lambda that captures nothing in a field of its own making, which it fills in the lines after
    /// reading it. So whatever that field holds is a delegate to that lambda.
    fn cached_delegate(&mut self, field: &FieldRef) -> Option<ClassId> {
        let owner = self.env.type_def(self.env.field_def(field.id).owner);
        if self.mode != Mode::Optimized || !owner.flags.contains(TypeFlags::SYNTHESIZED) {
            return None;
        }
        let body = self.body.clone();
        body.code[self.offset as usize..].windows(3).take(10).find_map(|ops| match ops {
            [Il::NewDelegate(creation), Il::Dup, Il::StSFld(stored)]
            | [Il::NewDelegate(creation), Il::StSFld(stored), _]
                if stored.id == field.id =>
            {
                self.delegate_class(creation).ok()
            }
            _ => None,
        })
    }
}
