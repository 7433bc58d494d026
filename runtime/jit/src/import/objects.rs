//! Making objects, boxes and delegates; and testing and casting them.

use claret_il::{
    Condition, DelegateBinding, DelegateCreation, FieldRef, MemberFlags, MemberId, MethodRef, Op as Il, Type, core,
};
use smallvec::smallvec;

use super::calls::{find_method, owner_type};
use super::{Importer, Operand, Result};
use crate::abi::{MAX_INLINE_ALLOCATION, object};
use crate::ir::*;
use crate::{Entry, EntryPoint};

/// What share of the references that are tested or cast is taken not to be null.
const USUALLY: f32 = 0.95;

impl Importer<'_, '_> {
    fn allocate(&mut self, ty: &Type) -> Result<Value> {
        let info = self.env.type_info(ty)?;
        let object = if info.has_finalizer || !(1..=MAX_INLINE_ALLOCATION).contains(&info.object_size) {
            let id = self.f.i32(info.id as i32);
            self.call_helper("NewObject", &[id])?[0]
        } else {
            self.f.add(Op::New(info.id), Ty::Ref, &[])
        };
        Ok(self.known_to_be(object, ty))
    }

    /// Notes the exact type of an object that was just made.
    pub(super) fn known_to_be(&mut self, object: Value, ty: &Type) -> Value {
        self.f[object].class = Some(self.f.new_class(ty.clone(), true));
        self.f[object].non_null = true;
        object
    }

    pub(super) fn new_object(&mut self, constructor: &MethodRef, mut args: Vec<Operand>) -> Result<Operand> {
        let (env, ty) = (self.env, owner_type(self.env, constructor));
        if ty == Type::STRING {
            let types = |method| env.method_def(method).params.iter().map(|param| &param.ty);
            let create = find_method(env, core::STRING, "Create", |found| types(found).eq(types(constructor.id)))?;
            return self.call(&MethodRef::plain(create), args)?.ok_or_else(|| self.invalid("`Create` returns nothing"));
        }
        let shape = self.shape(&ty)?;
        let this = if shape.is_reference() { self.allocate(&ty)? } else { self.temporary(&shape) };
        if !shape.is_reference() {
            self.clear(&shape, this)?;
        }
        args.insert(0, Operand::scalar(self.f, this));
        self.call(constructor, args)?;
        if shape.is_reference() || shape.is_large() {
            Ok(Operand { shape, parts: smallvec![this] })
        } else {
            self.load(&shape, this)
        }
    }

    pub(super) fn type_object(&mut self, ty: &Type) -> Result<Value> {
        Ok(self.f.constant(Ty::Ref, self.env.type_object(ty)? as i64))
    }

    /// Whether what a delegate calls depends on its target, and the entry of the method that it names.
    fn delegate_entry(&self, creation: &DelegateCreation) -> Result<(bool, EntryPoint)> {
        let mut method = self.closed_method(&creation.method);
        if let DelegateBinding::Constrained(ty) = &creation.binding {
            method = self.env.resolve_virtual(&self.closed(ty), &method)?;
        }
        let definition = self.env.method_def(method.id);
        let entry = match creation.binding {
            DelegateBinding::FirstArgument => Entry::Direct,
            _ if definition.is_static() => Entry::IgnoringTarget,
            _ if self.env.type_def(definition.owner).is_value_type() => Entry::Unboxing,
            _ => Entry::Direct,
        };
        let dispatches =
            creation.binding == DelegateBinding::Virtual && definition.flags.contains(MemberFlags::VIRTUAL);
        Ok((dispatches, self.env.entry_point(&method, entry)?))
    }

    pub(super) fn delegate_class(&mut self, creation: &DelegateCreation) -> Result<ClassId> {
        let class = self.f.new_class(self.closed(&creation.delegate), true);
        let (dispatches, entry) = self.delegate_entry(creation)?;
        self.f[class].entry = (!dispatches).then_some(entry.cell);
        Ok(class)
    }

    pub(super) fn new_delegate(&mut self, creation: &DelegateCreation) -> Result<Value> {
        let (target, class) = (self.pop_scalar()?, self.delegate_class(creation)?);
        let cell = match self.f[class].entry {
            Some(cell) => {
                if !self.env.method_def(creation.method.id).is_static() {
                    let is_null = self.f.compare_with(Condition::Eq, target, 0);
                    self.fault_if(is_null, "NullDelegateTarget", &[])?;
                }
                self.f.i64(cell as i64)
            }
            None => {
                self.check_null(target)?;
                let selector = self.env.call_selector(&self.closed_method(&creation.method));
                let type_id = self.f.add(Op::TypeId, Ty::I32, &[target]);
                self.f.add(Op::Lookup(selector), Ty::I64, &[type_id])
            }
        };
        let delegate = self.allocate(&self.closed(&creation.delegate))?;
        self.f[delegate].class = Some(class);
        self.f.store(Mem::Ref, Place::Immutable, delegate, object::DELEGATE_TARGET, target);
        self.f.store(Mem::I64, Place::Immutable, delegate, object::DELEGATE_ENTRY, cell);
        let keeper = self.delegate_entry(creation)?.1.keeper;
        if keeper != 0 {
            let keeper = self.f.constant(Ty::Ref, keeper as i64);
            self.f.store(Mem::Ref, Place::Immutable, delegate, object::DELEGATE_KEEPER, keeper);
        }
        Ok(delegate)
    }

    fn box_contents(&mut self, ty: &Type, boxed: Value) -> Result<Value> {
        // An enum and its underlying type unbox from each other's boxes, so they share a place.
        let place = Place::Field(self.type_id(&self.underlying(ty))?);
        Ok(self.f.address(place, boxed, None, object::FIELDS))
    }

    pub(super) fn underlying(&self, ty: &Type) -> Type {
        match ty.id().map(|id| self.env.type_def(id).kind) {
            Some(claret_il::TypeKind::Enum(primitive)) => primitive.ty(),
            _ => ty.clone(),
        }
    }

    fn nullable_offsets(&self, ty: &Type) -> Result<[u32; 2]> {
        let offset = |name: &str| match self.env.type_def(core::NULLABLE).members_named(name).next() {
            Some(MemberId::Field(id)) => self.field_offset(&FieldRef { id, type_args: ty.args().clone() }),
            _ => Err(self.invalid("`Nullable` lacks a field")),
        };
        Ok([offset("hasValue")?, offset("value")?])
    }

    pub(super) fn import_box(&mut self, ty: &Type) -> Result<Operand> {
        let (value, next) = (self.pop()?, self.offset as usize + 1);
        let is_undone = matches!(self.body.code.get(next), Some(Il::UnboxAny(to)) if self.closed(to) == *ty);
        if is_undone && self.outline.entries[next] == 0 {
            self.offset += 1;
            return Ok(value);
        }
        let boxed = self.box_value(ty, &value)?;
        Ok(Operand::scalar(self.f, boxed))
    }

    pub(super) fn box_value(&mut self, ty: &Type, value: &Operand) -> Result<Value> {
        let shape = self.shape(ty)?;
        if shape.is_reference() {
            return Ok(value.parts[0]);
        }
        let Some(inner) = ty.nullable_value() else {
            let boxed = self.allocate(ty)?;
            let contents = self.box_contents(ty, boxed)?;
            return self.store(&shape, contents, value).map(|()| boxed);
        };
        let [flag, contents] = self.nullable_offsets(ty)?;
        let (has_value, null) = (self.extract(value, flag, &Type::BOOL)?.parts[0], self.f.constant(Ty::Ref, 0));
        let (join, result) = self.f.open_side_path(has_value, 0.5, &[null]);
        let contents = self.extract(value, contents, inner)?;
        let boxed = self.box_value(inner, &contents)?;
        self.f.jump(join, &[boxed]);
        self.f.cursor = join;
        Ok(result[0])
    }

    pub(super) fn import_unbox(&mut self, ty: &Type) -> Result<Value> {
        let boxed = self.pop_scalar()?;
        let Some(inner) = ty.nullable_value() else { return self.unbox(ty, boxed) };
        let (shape, [flag, contents]) = (self.shape(ty)?, self.nullable_offsets(ty)?);
        let result = self.temporary(&shape);
        self.clear(&shape, result)?;
        self.unless_null(boxed, |this| {
            let (address, one) = (this.unbox(inner, boxed)?, this.f.i32(1));
            let (value, place) =
                (this.load_typed(inner, address)?, this.f.address(Place::Any, result, None, contents as i32));
            this.f.store(Mem::U8, Place::Any, result, flag as i32, one);
            this.store(&value.shape, place, &value)
        })?;
        Ok(result)
    }

    pub(super) fn unless_null(&mut self, object: Value, build: impl FnOnce(&mut Self) -> Result) -> Result {
        let is_object = self.f.compare_with(Condition::Ne, object, 0);
        match self.f.constant_of(is_object) {
            Some(0) => {}
            Some(_) => build(self)?,
            None => {
                let (join, _) = self.f.open_side_path(is_object, USUALLY, &[]);
                build(self)?;
                self.f.jump(join, &[]);
                self.f.cursor = join;
            }
        }
        Ok(())
    }

    fn unbox(&mut self, ty: &Type, boxed: Value) -> Result<Value> {
        self.check_null(boxed)?;
        let type_id = self.f.add(Op::TypeId, Ty::I32, &[boxed]);
        let differs = self.f.compare_with(Condition::Ne, type_id, self.type_id(ty)?.into());
        if self.f.constant_of(differs) != Some(0) {
            let wanted = self.type_object(ty)?;
            if self.underlying(ty).primitive().is_some_and(|primitive| !primitive.is_float()) {
                let (join, _) = self.f.open_side_path(differs, RARE, &[]);
                self.call_helper("CheckUnbox", &[boxed, wanted])?;
                self.f.jump(join, &[]);
                self.f.cursor = join;
            } else {
                self.fault_if(differs, "InvalidCast", &[boxed, wanted])?;
            }
        }
        self.box_contents(ty, boxed)
    }

    pub(super) fn import_unbox_any(&mut self, ty: &Type) -> Result<Operand> {
        if self.shape(ty)?.is_reference() {
            return self.import_cast(ty).map(|object| Operand::scalar(self.f, object));
        }
        let address = self.import_unbox(ty)?;
        self.load_typed(ty, address)
    }

    /// Whether an object that is not null has a type.
    fn has_type(&mut self, object: Value, ty: &Type) -> Result<Value> {
        let target = self.type_id(ty.nullable_value().unwrap_or(ty))?;
        let type_id = self.f.add(Op::TypeId, Ty::I32, &[object]);
        Ok(self.f.add(Op::IsInstance(target), Ty::I32, &[type_id]))
    }

    pub(super) fn import_is_instance(&mut self, ty: &Type) -> Result<Value> {
        let (object, null) = (self.pop_scalar()?, self.f.constant(Ty::Ref, 0));
        if *ty == Type::OBJECT || object == null {
            return Ok(object);
        }
        let join = self.f.new_block();
        if !self.f[object].non_null {
            let is_null = self.f.compare(Condition::Eq, object, null);
            self.f.leave_if(is_null, Edge::new(join, &[null], 1.0 - USUALLY));
        }
        let matches = self.has_type(object, ty)?;
        if let Some(known) = self.f.constant_of(matches).filter(|_| self.f[object].non_null) {
            return Ok(if known != 0 { object } else { null });
        }
        self.f.leave_if(matches, Edge::new(join, &[object], self.share_that_passes()));
        self.f.jump(join, &[null]);
        self.f.cursor = join;
        let result = self.f.add_param(join, Ty::Ref);
        self.f[result].class = Some(self.f.new_class(ty.nullable_value().unwrap_or(ty).clone(), false));
        Ok(result)
    }

    /// How often a type test passes, going by the profile of the branch on its result.
    fn share_that_passes(&self) -> f32 {
        let mut following = (self.offset + 1..).zip(&self.body.code[self.offset as usize + 1..]).take(4);
        let branch = following.find(|(_, op)| !matches!(op, Il::Dup | Il::StLoc(_) | Il::LdLoc(_)));
        let share = branch.and_then(|(offset, op)| match op {
            Il::BrTrue(_) => self.share_taken(offset),
            Il::BrFalse(_) => self.share_taken(offset).map(|share| 1.0 - share),
            _ => None,
        });
        share.unwrap_or(0.5)
    }

    pub(super) fn import_cast(&mut self, ty: &Type) -> Result<Value> {
        let object = self.pop_scalar()?;
        if *ty != Type::OBJECT {
            self.unless_null(object, |this| {
                let matches = this.has_type(object, ty)?;
                let (fails, wanted) = (this.f.compare_with(Condition::Eq, matches, 0), this.type_object(ty)?);
                this.fault_if(fails, "InvalidCast", &[object, wanted])
            })?;
        }
        Ok(object)
    }
}
