//! Sends each IL instruction to the code that imports it.

use claret_il::{Condition, FieldRef, Op as Il};

use super::{Importer, Result};
use crate::Entry;
use crate::ir::*;

impl Importer<'_, '_> {
    pub(super) fn import_op(&mut self, op: &Il) -> Result {
        let value = match op {
            Il::LdcI4(value) => self.f.i32(*value),
            Il::LdcI8(value) => self.f.i64(*value),
            Il::LdcR4(value) => self.f.constant(Ty::F32, value.to_bits().into()),
            Il::LdcR8(value) => self.f.float(Ty::F64, *value),
            Il::LdStr(text) => self.string(text)?.parts[0],
            Il::LdNull => self.f.constant(Ty::Ref, 0),
            Il::LdType(ty) => self.type_object(&self.closed(ty))?,
            Il::LdMethod(method) => {
                let cell = self.env.entry_point(&self.closed_method(method), Entry::Direct)?.cell;
                let cell = self.f.i64(cell as i64);
                self.call_helper("MethodObject", &[cell])?[0]
            }
            Il::LdField(field) => {
                let owner = self.type_id(&self.field_owner(&self.closed_field(field)))?;
                let args = [self.f.i32(owner as i32), self.f.i32(field.id.index as i32)];
                self.call_helper("FieldObject", &args)?[0]
            }
            Il::LdData(data) => self.f.fixed_address(self.env.constant_data(data)),
            Il::SizeOf(ty) => self.f.i32(self.shape(&self.closed(ty))?.size() as i32),
            Il::LdArgA(index) => self.variable_address(*index)?,
            Il::LdLocA(index) => self.variable_address(self.local(*index))?,
            Il::Binary(op) => self.import_binary(*op)?,
            Il::Neg | Il::Not => {
                let value = self.pop_scalar()?;
                self.f.unary(if *op == Il::Neg { Unary::Neg } else { Unary::Not }, value)
            }
            Il::Compare(condition) => self.import_compare(*condition)?,
            Il::Conv { from, to, checked } => self.import_conversion(*from, *to, *checked)?,
            Il::NewDelegate(creation) => self.new_delegate(creation)?,
            Il::LdFldA(field) => self.pop_field_address(&self.closed_field(field))?,
            Il::LdSFldA(field) => self.static_address(&self.closed_field(field))?,
            Il::Unbox(ty) => self.import_unbox(&self.closed(ty))?,
            Il::IsInst(ty) => self.import_is_instance(&self.closed(ty))?,
            Il::CastClass(ty) => self.import_cast(&self.closed(ty))?,
            Il::NewArr(element, rank) => self.import_new_array(&self.closed(element), *rank)?,
            Il::LdLen => self.pop_scalar().and_then(|array| self.length_of(array))?,
            Il::LdElemA(element, rank) => self.pop_element_address(&self.closed(element), *rank, true)?,
            Il::LdElemAReadonly(element, rank) => self.pop_element_address(&self.closed(element), *rank, false)?,
            _ => return self.import_load(op),
        };
        self.push_scalar(value);
        Ok(())
    }

    fn closed_field(&self, field: &FieldRef) -> FieldRef {
        field.substitute(&self.method.type_args, &self.method.method_args)
    }

    /// The instructions that push a value of any shape.
    fn import_load(&mut self, op: &Il) -> Result {
        let operand = match op {
            Il::Dup => {
                let top = self.pop()?;
                self.stack.push(top.clone());
                if top.shape.is_large() { self.load(&top.shape, top.parts[0])? } else { top }
            }
            Il::LdDefault(ty) => self.zero(&self.shape(&self.closed(ty))?)?,
            Il::LdArg(index) => self.load_variable(*index)?,
            Il::LdLoc(index) => self.load_variable(self.local(*index))?,
            Il::NewObj(constructor) => {
                let args = self.pop_many(self.env.method_def(constructor.id).params.len())?;
                self.new_object(&self.closed_method(constructor), args)?
            }
            Il::LdFld(field) => self.load_field(&self.closed_field(field))?,
            Il::LdSFld(field) => self.load_static(&self.closed_field(field))?,
            Il::LdObj(ty) => self.pop_address().and_then(|address| self.load_typed(&self.closed(ty), address))?,
            Il::Box(ty) => self.import_box(&self.closed(ty))?,
            Il::UnboxAny(ty) => self.import_unbox_any(&self.closed(ty))?,
            Il::LdElem(element, rank) => {
                let element = self.closed(element);
                let address = self.pop_element_address(&element, *rank, false)?;
                self.load_typed(&element, address)?
            }
            Il::StackAlloc(element) => self.stack_allocate(&self.closed(element))?,
            _ => return self.import_effect(op),
        };
        self.stack.push(operand);
        Ok(())
    }

    fn import_effect(&mut self, op: &Il) -> Result {
        match op {
            Il::Nop => Ok(()),
            Il::Pop => self.pop().map(drop),
            Il::StArg(index) => self.store_variable(*index),
            Il::StLoc(index) => self.store_variable(self.local(*index)),
            Il::Br(target) => self.go_to(*target),
            Il::BrTrue(target) => self.branch_on_value(Condition::Ne, *target),
            Il::BrFalse(target) => self.branch_on_value(Condition::Eq, *target),
            Il::BrIf(condition, target) => self.import_compare(*condition).and_then(|test| self.branch(test, *target)),
            Il::Switch(targets) => self.switch(targets),
            Il::Ret => self.import_return(),
            Il::Throw => self.pop_scalar().and_then(|exception| self.throw_with("Throw", &[exception])),
            Il::Rethrow => self.rethrow(),
            Il::Leave(target) => self.leave(*target),
            Il::EndFinally => self.end_finally(),
            Il::EndFilter => {
                let verdict = self.pop_scalar()?;
                self.f.jump(self.finish, &[verdict]);
                self.flow.has_ended = true;
                Ok(())
            }
            Il::Call(method) => self.import_call(&self.closed_method(method), false),
            Il::CallVirt(method) => self.import_call(&self.closed_method(method), true),
            Il::CallConstrained(call) => {
                let args = self.pop_arguments(&call.1)?;
                let result = self.call_constrained(&self.closed(&call.0), &self.closed_method(&call.1), args)?;
                self.stack.extend(result);
                Ok(())
            }
            Il::StFld(field) => self.store_field(&self.closed_field(field), Self::pop_field_address),
            Il::StSFld(field) => self.store_field(&self.closed_field(field), Self::static_address),
            Il::StObj(ty) => {
                let (value, address) = (self.pop()?, self.pop_address()?);
                self.store(&self.shape(&self.closed(ty))?, address, &value)
            }
            Il::InitObj(ty) => {
                self.pop_address().and_then(|address| self.clear(&self.shape(&self.closed(ty))?, address))
            }
            Il::InitArray(data) => self.fill_array(data),
            Il::StElem(element, rank) => self.store_element(&self.closed(element), *rank),
            _ => Err(self.invalid("the instruction is unknown")),
        }
    }

    /// Pops an object or managed pointer that is about to be followed.
    pub(super) fn pop_address(&mut self) -> Result<Value> {
        let address = self.pop_scalar()?;
        self.check_null(address)?;
        Ok(address)
    }
}
