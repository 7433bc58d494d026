//! Operators and numeric conversions, with the checks that they need.

use claret_il::{BinaryOp, Condition, Primitive};

use super::{Importer, Result};
use crate::ir::*;

/// The least and greatest values of an integer type.
fn limits(primitive: Primitive) -> (i128, i128) {
    let bits = primitive.size() * 8;
    if primitive.is_unsigned() { (0, (1 << bits) - 1) } else { (-(1 << (bits - 1)), (1 << (bits - 1)) - 1) }
}

impl Importer<'_, '_> {
    fn pop_pair(&mut self, is_shift: bool) -> Result<(Value, Value)> {
        let (right, left) = (self.pop_scalar()?, self.pop_scalar()?);
        let right = if is_shift { self.f.low_half(right) } else { right };
        if self.f.ty(right) != if is_shift { Ty::I32 } else { self.f.ty(left) } {
            return Err(self.invalid("the operands differ in type"));
        }
        Ok((left, right))
    }

    pub(super) fn import_compare(&mut self, condition: Condition) -> Result<Value> {
        let (left, right) = self.pop_pair(false)?;
        Ok(self.f.compare(condition, left, right))
    }

    pub(super) fn import_binary(&mut self, op: BinaryOp) -> Result<Value> {
        use BinaryOp::*;
        let (left, right) = self.pop_pair(matches!(op, Shl | Shr | ShrUn))?;
        let ty = self.f.ty(left);
        let binary = match op {
            Add | AddOvf | AddOvfUn => Binary::Add,
            Sub | SubOvf | SubOvfUn => Binary::Sub,
            Mul | MulOvf | MulOvfUn => Binary::Mul,
            Div => Binary::Div,
            Rem if ty.is_float() => return self.float_remainder(left, right),
            _ if ty.is_float() => return Err(self.invalid("the operator takes integers")),
            DivUn => Binary::DivU,
            Rem => Binary::Rem,
            RemUn => Binary::RemU,
            And => Binary::And,
            Or => Binary::Or,
            Xor => Binary::Xor,
            Shl => Binary::Shl,
            Shr => Binary::Shr,
            ShrUn => Binary::ShrU,
        };
        if ty.is_integer() && binary.divides() {
            self.check_division(matches!(op, Div | Rem), left, right)?;
        } else if ty.is_integer() && matches!(op, AddOvf | AddOvfUn | SubOvf | SubOvfUn | MulOvf | MulOvfUn) {
            let overflows = self.f.add(Op::Overflows(op), Ty::I32, &[left, right]);
            self.fault_if(overflows, "Overflow", &[])?;
        } else if ty.is_traced() {
            return Err(self.invalid("the operator takes numbers"));
        }
        Ok(self.f.binary(binary, left, right))
    }

    fn check_division(&mut self, is_signed: bool, left: Value, right: Value) -> Result {
        let is_zero = self.f.compare_with(Condition::Eq, right, 0);
        self.fault_if(is_zero, "DivideByZero", &[])?;
        let is_minus_one = self.f.compare_with(Condition::Eq, right, -1);
        if is_signed && self.f.constant_of(is_minus_one) != Some(0) {
            let (join, _) = self.f.open_side_path(is_minus_one, RARE, &[]);
            let is_least = self.f.compare_with(Condition::Eq, left, -1 << (self.f.ty(left).bits() - 1));
            self.fault_if(is_least, "Overflow", &[])?;
            self.f.jump(join, &[]);
            self.f.cursor = join;
        }
        Ok(())
    }

    fn resize_float(&mut self, ty: Ty, value: Value) -> Value {
        if self.f.ty(value) == ty { value } else { self.f.convert(Convert::ResizeFloat, ty, value) }
    }

    /// A remainder is exact, so computing that of two `float`s in `double` changes nothing.
    fn float_remainder(&mut self, left: Value, right: Value) -> Result<Value> {
        let args = [left, right].map(|value| self.resize_float(Ty::F64, value));
        let remainder = self.call_helper("Remainder", &args)?[0];
        Ok(self.resize_float(self.f.ty(left), remainder))
    }

    pub(super) fn import_conversion(&mut self, from: Primitive, to: Primitive, checked: bool) -> Result<Value> {
        let (value, mem) = (self.pop_scalar()?, Mem::from(to));
        if self.f.ty(value) != Mem::from(from).ty() {
            return Err(self.invalid("the operand has another type than the conversion names"));
        }
        if checked && !to.is_float() {
            self.check_conversion(from, to, value)?;
        }
        // A narrow unsigned value is never negative, and converts faster as signed.
        let is_unsigned = |primitive: Primitive| primitive.is_unsigned() && primitive.size() >= 4;
        let converted = match (from.is_float(), to.is_float()) {
            (true, true) => self.resize_float(mem.ty(), value),
            (true, false) if is_unsigned(to) => self.f.convert(Convert::ToUnsigned, mem.ty(), value),
            (true, false) => self.f.convert(Convert::ToSigned, mem.ty(), value),
            (false, true) if is_unsigned(from) => self.f.convert(Convert::FromUnsigned, mem.ty(), value),
            (false, true) => self.f.convert(Convert::FromSigned, mem.ty(), value),
            (false, false) => self.resize_integer(from, mem.ty(), value),
        };
        Ok(self.f.narrow(mem, converted))
    }

    pub(super) fn resize_integer(&mut self, from: Primitive, to: Ty, value: Value) -> Value {
        match to {
            Ty::I32 => self.f.low_half(value),
            _ if from.is_unsigned() => self.f.zero_extend(value),
            _ => self.f.sign_extend(value),
        }
    }

    fn check_conversion(&mut self, from: Primitive, to: Primitive, value: Value) -> Result {
        let (least, most) = limits(to);
        let mut failures = Vec::new();
        if from.is_float() {
            // One below the least `long` rounds to it, and that is a value which fits.
            let below = if least == i128::from(i64::MIN) { Condition::LtUn } else { Condition::LeUn };
            let value = self.resize_float(Ty::F64, value);
            for (condition, bound) in [(below, least - 1), (Condition::Ge, most + 1)] {
                let bound = self.f.float(Ty::F64, bound as f64);
                failures.push(self.f.compare(condition, value, bound));
            }
        } else {
            if limits(from).0 < least {
                failures.push(self.f.compare_with(Condition::Lt, value, least as i64));
            }
            if limits(from).1 > most {
                let above = if from.is_unsigned() { Condition::GtUn } else { Condition::Gt };
                failures.push(self.f.compare_with(above, value, most as i64));
            }
        }
        failures.into_iter().try_for_each(|failure| self.fault_if(failure, "Overflow", &[]))
    }
}
