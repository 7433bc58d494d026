//! Calls of every kind, and how arguments and results cross them.
//!
//! A call passes the parts of each argument, then, for a large result, the address to write it to.

use claret_il::{
    Body, Implementation, MemberFlags, MemberId, MethodId, MethodRef, Op as Il, Type, TypeId, TypeKind, core,
};
use smallvec::SmallVec;

use super::{Importer, Operand, Result, Shape};
use crate::abi::object;
use crate::ir::*;
use crate::{Entry, Env, LoadError, MethodCode, Native, NativeKind};

pub fn owner_type(env: &dyn Env, method: &MethodRef) -> Type {
    Type::Named(env.method_def(method.id).owner, method.type_args.clone())
}

/// The types of the arguments, `this` first.
pub fn argument_types(env: &dyn Env, method: &MethodRef) -> Vec<Type> {
    let definition = env.method_def(method.id);
    let this = (!definition.is_static()).then(|| owner_type(env, method));
    let this = this.map(|ty| if env.type_def(definition.owner).is_value_type() { ty.by_ref() } else { ty });
    let params = definition.params.iter().map(|param| param.ref_kind.apply(method.instantiate(&param.ty)));
    this.into_iter().chain(params).collect()
}

pub fn return_type(env: &dyn Env, method: &MethodRef) -> Option<Type> {
    let definition = env.method_def(method.id);
    (definition.returns != Type::VOID).then(|| definition.return_ref.apply(method.instantiate(&definition.returns)))
}

pub fn return_shape(env: &dyn Env, method: &MethodRef) -> Result<Option<Shape>> {
    return_type(env, method).map(|ty| Shape::of(env, &ty)).transpose()
}

/// The types of the values that an entry takes and gives, for the entries that ordinary calls use.
pub fn entry_signature(env: &dyn Env, method: &MethodRef, entry: Entry) -> Result<(Vec<Ty>, SmallVec<[Ty; 4]>)> {
    let mut params = if entry == Entry::IgnoringTarget { vec![Ty::Ref] } else { Vec::new() };
    for ty in argument_types(env, method) {
        params.extend(Shape::of(env, &ty)?.part_types());
    }
    if let (Entry::Unboxing, Some(this)) = (entry, params.first_mut()) {
        *this = Ty::Ref;
    }
    Ok(match return_shape(env, method)? {
        Some(shape) if shape.is_large() => (params.into_iter().chain([Ty::Ptr]).collect(), SmallVec::new()),
        shape => (params, shape.map(|shape| shape.part_types()).unwrap_or_default()),
    })
}

/// The first method of a type with a name that passes a test.
pub fn find_method(env: &dyn Env, owner: TypeId, name: &str, test: impl Fn(MethodId) -> bool) -> Result<MethodId> {
    let definition = env.type_def(owner);
    let found = definition.members_named(name).find_map(|member| match member {
        MemberId::Method(id) if test(id) => Some(id),
        _ => None,
    });
    found.ok_or_else(|| LoadError {
        fault: "MissingMethod",
        message: format!("The type '{}' has no suitable method '{name}'.", definition.name),
    })
}

/// Where each scalar of some values lies in an argument buffer.
pub fn buffer_layout<'s>(shapes: impl IntoIterator<Item = &'s Shape>) -> Vec<(u32, Mem)> {
    let (mut layout, mut start) = (Vec::new(), 0);
    for shape in shapes {
        layout.extend(shape.scalars().into_iter().map(|(offset, mem)| (start + offset, mem)));
        start += shape.size().next_multiple_of(8);
    }
    layout
}

/// Calls a native of `JitHelpers` that takes and gives scalars and cannot throw, after importing is over.
pub fn call_helper(f: &mut Function, name: &str, args: &[Value]) -> Result<Values> {
    let env = f.env;
    let method = MethodRef::plain(find_method(env, core::JIT_HELPERS, name, |_| true)?);
    let results = entry_signature(env, &method, Entry::Direct)?.1;
    let call = Call::new(Callee::Method(method, Entry::Direct), results);
    Ok(f.invoke(call, args, &[]))
}

fn always_throws(body: &Body) -> bool {
    matches!(body.code.last(), Some(Il::Throw)) && !body.code.contains(&Il::Ret)
}

impl Importer<'_, '_> {
    pub(super) fn pop_arguments(&mut self, method: &MethodRef) -> Result<Vec<Operand>> {
        let definition = self.env.method_def(method.id);
        self.pop_many(definition.params.len() + usize::from(!definition.is_static()))
    }

    pub(super) fn import_call(&mut self, method: &MethodRef, dispatches: bool) -> Result {
        let args = self.pop_arguments(method)?;
        let result = self.call_on(method, args, dispatches)?;
        self.stack.extend(result);
        Ok(())
    }

    /// Checks the receiver, if there is one, and calls.
    pub(super) fn call_on(
        &mut self,
        method: &MethodRef,
        args: Vec<Operand>,
        dispatches: bool,
    ) -> Result<Option<Operand>> {
        let definition = self.env.method_def(method.id);
        if definition.is_static() {
            return self.call(method, args);
        }
        let receiver = args[0].parts.first().copied().ok_or_else(|| self.invalid("the receiver is a struct"))?;
        self.check_null(receiver)?;
        let is_overridable = definition.flags & (MemberFlags::VIRTUAL | MemberFlags::SEALED) == MemberFlags::VIRTUAL;
        if !dispatches || !is_overridable || self.f.ty(receiver) != Ty::Ref || self.is_delegate_invoke(method) {
            return self.call(method, args);
        }
        let type_id = self.f.add(Op::TypeId, Ty::I32, &[receiver]);
        let receivers = self.receivers(type_id);
        self.call_managed(method, Callee::Virtual(method.clone(), receivers), args, Some(type_id))
    }

    fn is_delegate_invoke(&self, method: &MethodRef) -> bool {
        self.env.method_def(method.id).implementation == Implementation::DelegateInvoke
    }

    /// Calls exactly this method.
    pub(super) fn call(&mut self, method: &MethodRef, mut args: Vec<Operand>) -> Result<Option<Operand>> {
        let definition = self.env.method_def(method.id);
        if definition.owner == core::INTRINSIC {
            return self.intrinsic(method, &args);
        }
        if definition.owner == core::TYPE
            && let Some(known) = self.fold_type_member(&definition.name, &args)
        {
            return Ok(Some(Operand::scalar(self.f, known)));
        }
        if self.is_delegate_invoke(method) {
            let delegate = args[0].parts[0];
            let cell = self.f.load(Mem::I64, Place::Immutable, delegate, object::DELEGATE_ENTRY);
            args[0].parts[0] = self.f.load(Mem::Ref, Place::Immutable, delegate, object::DELEGATE_TARGET);
            let receivers = self.receivers(cell);
            return self.call_managed(method, Callee::Cell(receivers), args, Some(cell));
        }
        match self.env.method_code(method)? {
            MethodCode::Native(native) => self.call_native(method, native, args),
            MethodCode::Il(body) => {
                let result = self.call_managed(method, Callee::Method(method.clone(), Entry::Direct), args, None)?;
                if always_throws(&body) {
                    // What follows is read, but cannot be reached.
                    self.f.cursor = self.f.new_block();
                }
                Ok(result)
            }
        }
    }

    fn coerce_arguments(&mut self, types: &[Type], args: Vec<Operand>) -> Result<Vec<Operand>> {
        types.iter().zip(args).map(|(ty, arg)| self.coerce(ty, arg)).collect()
    }

    fn call_managed(
        &mut self,
        method: &MethodRef,
        callee: Callee,
        args: Vec<Operand>,
        dispatch: Option<Value>,
    ) -> Result<Option<Operand>> {
        let (types, returns) = (argument_types(self.env, method), return_type(self.env, method));
        let mut values: Vec<Value> =
            self.coerce_arguments(&types, args)?.into_iter().flat_map(|arg| arg.parts).collect();
        let shape = returns.as_ref().map(|ty| self.shape(ty)).transpose()?;
        let result_address = shape.as_ref().filter(|shape| shape.is_large()).map(|shape| self.temporary(shape));
        values.extend(result_address.into_iter().chain(dispatch));
        let results = shape.iter().filter(|shape| !shape.is_large()).flat_map(Shape::part_types);
        let is_holder = |ty: &Type| matches!(ty, Type::ByRef(target) if self.is_ref_struct(target));
        let may_capture = types.iter().filter(|ty| is_holder(ty)).count() > 1
            || types.iter().any(is_holder) && values.iter().filter(|&&value| self.f.ty(value) == Ty::Ptr).count() > 1
            || returns.as_ref().is_some_and(|ty| matches!(ty, Type::ByRef(_)) || self.is_ref_struct(ty));
        let mut parts = self.invoke(Call { may_capture, ..Call::new(callee, results) }, &values);
        parts.extend(result_address);
        let result = shape.map(|shape| Operand { shape, parts });
        result.iter().zip(&returns).for_each(|(result, ty)| self.declare(result, ty));
        Ok(result)
    }

    fn call_native(&mut self, method: &MethodRef, native: Native, args: Vec<Operand>) -> Result<Option<Operand>> {
        let args = self.coerce_arguments(&argument_types(self.env, method), args)?;
        let returns = return_type(self.env, method);
        let shape = returns.as_ref().map(|ty| self.shape(ty)).transpose()?;
        let result = match native.kind {
            NativeKind::Full => {
                let layout = buffer_layout(args.iter().map(|arg| &arg.shape).chain(&shape));
                let values: Vec<Value> = args.iter().flat_map(|arg| self.scalars_of(arg)).collect();
                let results: Vec<Ty> = layout[values.len()..].iter().map(|(_, mem)| mem.ty()).collect();
                let scalars = self.invoke(Call::new(Callee::Native(native, layout), results), &values);
                shape.map(|shape| self.assemble(&shape, scalars))
            }
            _ => self.call_leaf(native, &args, shape)?,
        };
        result.iter().zip(&returns).for_each(|(result, ty)| self.declare(result, ty));
        Ok(result)
    }

    fn call_leaf(&mut self, native: Native, args: &[Operand], shape: Option<Shape>) -> Result<Option<Operand>> {
        let is_fallible = native.kind == NativeKind::FallibleLeaf;
        let mut values = Vec::new();
        if is_fallible {
            values.extend([self.f.add(Op::Context, Ty::I64, &[]), self.f.i64(native.data as i64)]);
        }
        // No collection can happen during the call, so these copies are not roots.
        let scratch = |f: &mut Function, shape: &Shape| {
            let slot = f.new_slot(shape.size(), Vec::new());
            f.slot_address(slot)
        };
        for arg in args {
            values.push(if let Shape::Scalar(_) = arg.shape { arg.parts[0] } else { scratch(self.f, &arg.shape) });
            if let Shape::Struct(_) = arg.shape {
                self.store(&arg.shape, values[values.len() - 1], arg)?;
            }
        }
        let out = shape.as_ref().filter(|shape| matches!(shape, Shape::Struct(_))).map(|shape| scratch(self.f, shape));
        values.extend(out);
        let writes_memory = is_fallible || values.iter().any(|&value| self.f.ty(value).is_traced());
        let result_types = shape.iter().filter(|_| out.is_none()).flat_map(Shape::part_types);
        let call = Call::new(Callee::Leaf { function: native.function, writes_memory }, result_types);
        let results = self.invoke(call, &values);
        if is_fallible {
            self.check_pending()?;
        }
        match (shape, out) {
            (Some(shape), Some(out)) => self.load(&shape, out).map(Some),
            (Some(Shape::Scalar(mem)), None) => {
                let result = self.f.narrow(mem, results[0]);
                Ok(Some(Operand::scalar(self.f, result)))
            }
            _ => Ok(None),
        }
    }

    pub(super) fn call_core(&mut self, owner: TypeId, name: &str, args: &[Value]) -> Result<Values> {
        let method = MethodRef::plain(find_method(self.env, owner, name, |_| true)?);
        if owner == core::FAULTS {
            // Their bodies need not be read to know that they throw.
            return Ok(self.invoke(Call::new(Callee::Method(method, Entry::Direct), []), args));
        }
        let args = args.iter().map(|&arg| Operand::scalar(self.f, arg)).collect();
        Ok(self.call(&method, args)?.map(|result| result.parts).unwrap_or_default())
    }

    pub(super) fn call_helper(&mut self, name: &str, args: &[Value]) -> Result<Values> {
        self.call_core(core::JIT_HELPERS, name, args)
    }

    pub(super) fn call_constrained(
        &mut self,
        ty: &Type,
        method: &MethodRef,
        mut args: Vec<Operand>,
    ) -> Result<Option<Operand>> {
        let definition = self.env.method_def(method.id);
        let implementation = |env: &dyn Env| match definition.flags.contains(MemberFlags::VIRTUAL) {
            true => env.resolve_virtual(ty, method),
            false => Ok(method.clone()),
        };
        if definition.is_static() {
            return self.call(&implementation(self.env)?, args);
        }
        let address = args[0].parts[0];
        self.check_null(address)?;
        if self.shape(ty)?.is_reference() {
            args[0] = self.load_typed(ty, address)?;
            return self.call_on(method, args, true);
        }
        let target = implementation(self.env)?;
        if self.env.type_def(self.env.method_def(target.id).owner).kind != TypeKind::Struct {
            let value = self.load_typed(ty, address)?;
            let boxed = self.box_value(ty, &value)?;
            args[0] = Operand::scalar(self.f, boxed);
        }
        self.call_on(&target, args, false)
    }
}
