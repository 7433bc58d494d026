//! The methods of `System.Runtime.Intrinsic` that work on `Lanes`, which that file documents.
//!
//! A `Lanes` is always a vector of bytes. Each operation views it as lanes of its type argument, which costs nothing.

use std::sync::Arc;

use claret_il::{Condition, Primitive, Type};

use super::{Importer, Result};
use crate::LoadError;
use crate::backend::kernels::{self, SveOperation};
use crate::ir::*;
use crate::vectors::VectorSet;

/// What a vector's lanes hold.
#[derive(Clone, Copy)]
struct Element {
    mem: Mem,
    lane: Lane,
    is_unsigned: bool,
}

impl Element {
    fn of(ty: &Type) -> Result<Self> {
        let number = ty.primitive().filter(|primitive| !matches!(primitive, Primitive::Bool | Primitive::Char));
        let element = number.and_then(|number| {
            let (mem, is_unsigned) = (number.into(), !number.is_float() && number.is_unsigned());
            Some(Self { mem, lane: Lane::of(mem)?, is_unsigned })
        });
        element.ok_or_else(|| LoadError { fault: "NotSupported", message: "Specified type is not supported".into() })
    }

    fn is_float(self) -> bool {
        self.lane.scalar().is_float()
    }
}

impl Importer<'_, '_> {
    /// `None` if the name is not that of an operation on vectors.
    pub(super) fn vector_intrinsic(&mut self, name: &str, ty: &Type, args: &[Value]) -> Result<Option<Value>> {
        let result = if name == "HasSve" {
            Some(self.f.i32((self.f.vectors == VectorSet::Sve).into()))
        } else if let Some(name) = name.strip_prefix("Lanes") {
            let element = Element::of(ty)?;
            let view = |&arg: &Value| if is_vector(self.f, arg) { self.f.as_lanes(element.lane, arg) } else { arg };
            let args: Values = args.iter().map(view).collect();
            lane_by_lane(self.f, name, element, &args).or_else(|| reshape(self.f, name, element, &args))
        } else if let Some(operation) = name.strip_prefix("Sve").and_then(sve_operation) {
            Some(self.call_sve(operation, Element::of(ty)?, args)?)
        } else {
            None
        };
        Ok(result.map(|value| if is_vector(self.f, value) { self.f.as_lanes(Lane::I8, value) } else { value }))
    }

    fn call_sve(&mut self, operation: SveOperation, element: Element, args: &[Value]) -> Result<Value> {
        let code = kernels::sve_operation(operation, element.lane, element.is_unsigned);
        let Some(code) = code.filter(|_| self.f.vectors == VectorSet::Sve) else {
            let message = "Operation is not supported on this platform.".into();
            return Err(LoadError { fault: "PlatformNotSupported", message });
        };
        let result = if operation == SveOperation::CountActive { Ty::I64 } else { Ty::Vector(Lane::I8) };
        Ok(self.f.invoke(Call::new(Callee::Kernel(Arc::new(code)), [result]), args, &[])[0])
    }
}

fn is_vector(f: &Function, value: Value) -> bool {
    matches!(f.ty(value), Ty::Vector(_))
}

fn binary_named(name: &str) -> Option<Binary> {
    Some(match name {
        "Add" => Binary::Add,
        "Subtract" => Binary::Sub,
        "Multiply" => Binary::Mul,
        "Divide" => Binary::Div,
        "And" => Binary::And,
        "Or" => Binary::Or,
        "Xor" => Binary::Xor,
        "Min" => Binary::Min,
        "Max" => Binary::Max,
        "ShiftLeft" => Binary::Shl,
        "ShiftRight" => Binary::Shr,
        "ShiftRightLogical" => Binary::ShrU,
        _ => return None,
    })
}

fn unary_named(name: &str) -> Option<Unary> {
    Some(match name {
        "Negate" => Unary::Neg,
        "Not" => Unary::Not,
        "Abs" => Unary::Abs,
        "Sqrt" => Unary::Sqrt,
        "Floor" => Unary::Floor,
        "Ceiling" => Unary::Ceiling,
        "Truncate" => Unary::Truncate,
        "Round" => Unary::Round,
        _ => return None,
    })
}

fn condition_named(name: &str) -> Option<Condition> {
    Some(match name {
        "Equal" => Condition::Eq,
        "NotEqual" => Condition::Ne,
        "Greater" => Condition::Gt,
        "AtLeast" => Condition::Ge,
        _ => return None,
    })
}

fn sve_operation(name: &str) -> Option<SveOperation> {
    match name {
        "Select" => Some(SveOperation::Select),
        "WhileLess" => Some(SveOperation::WhileLess),
        "CountActive" => Some(SveOperation::CountActive),
        _ if let Some(op) = name.strip_suffix("Across") => binary_named(op).map(SveOperation::Across),
        _ if let Some(op) = binary_named(name) => Some(SveOperation::Binary(op)),
        _ if let Some(op) = unary_named(name) => Some(SveOperation::Unary(op)),
        _ => condition_named(name).map(SveOperation::Compare),
    }
}

fn lane_by_lane(f: &mut Function, name: &str, element: Element, args: &[Value]) -> Option<Value> {
    if let Some(op) = binary_named(name) {
        return binary(f, op, element, args[0], args[1]);
    }
    if let Some(condition) = condition_named(name) {
        return Some(compare(f, condition, element, args[0], args[1]));
    }
    match unary_named(name)? {
        op @ (Unary::Neg | Unary::Not) => Some(f.unary(op, args[0])),
        Unary::Sqrt if !element.is_float() => None,
        op if element.is_float() || op == Unary::Abs && !element.is_unsigned => Some(f.unary(op, args[0])),
        _ => Some(args[0]),
    }
}

fn binary(f: &mut Function, op: Binary, element: Element, left: Value, right: Value) -> Option<Value> {
    Some(match op {
        Binary::Div if !element.is_float() => return None,
        // x64 cannot multiply bytes.
        Binary::Mul if element.lane == Lane::I8 => {
            let products = [false, true].map(|high| {
                let widen = |bytes: Value| f.add(Op::Widen { high, signed: false }, Ty::Vector(Lane::I16), &[bytes]);
                let [left, right] = [left, right].map(widen);
                f.binary(op, left, right)
            });
            f.add(Op::Pack, Ty::Vector(Lane::I8), &products)
        }
        Binary::Shl | Binary::Shr | Binary::ShrU => {
            let bits = f.as_lanes(element.lane.as_integer(), left);
            f.binary(if op == Binary::Shr && element.is_unsigned { Binary::ShrU } else { op }, bits, right)
        }
        Binary::Min | Binary::Max if element.is_unsigned => {
            let is_greater = compare(f, Condition::Gt, element, left, right);
            let (greater, lesser) = if op == Binary::Max { (left, right) } else { (right, left) };
            f.select(is_greater, greater, lesser)
        }
        _ => f.binary(op, left, right),
    })
}

fn compare(f: &mut Function, condition: Condition, element: Element, left: Value, right: Value) -> Value {
    let condition = match condition {
        Condition::Gt if element.is_unsigned => Condition::GtUn,
        Condition::Ge if element.is_unsigned => Condition::GeUn,
        other => other,
    };
    f.add(Op::Compare(condition), Ty::Vector(element.lane.as_integer()), &[left, right])
}

/// The operations that move values between lanes, or in and out of vectors.
fn reshape(f: &mut Function, name: &str, element: Element, args: &[Value]) -> Option<Value> {
    const RESIZED: [(Lane, Lane); 4] =
        [(Lane::I8, Lane::I16), (Lane::I16, Lane::I32), (Lane::I32, Lane::I64), (Lane::F32, Lane::F64)];
    let Element { mem, lane, is_unsigned } = element;
    Some(match name {
        "Splat" => f.add(Op::Splat, Ty::Vector(lane), args),
        "Select" => f.add(Op::Select, Ty::Vector(lane), args),
        "Shuffle" if lane == Lane::I8 => f.add(Op::Swizzle, Ty::Vector(lane), args),
        "Signs" => {
            let bits = f.as_lanes(lane.as_integer(), args[0]);
            f.add(Op::LaneSigns, Ty::I32, &[bits])
        }
        "First" | "Sum" => {
            let value = if name == "Sum" {
                f.across_lanes(Binary::Add, args[0])
            } else {
                f.add(Op::ExtractLane(0), mem.ty(), args)
            };
            f.narrow(mem, value)
        }
        "WidenLower" | "WidenUpper" => {
            let wider = RESIZED.iter().find(|pair| pair.0 == lane)?.1;
            f.add(Op::Widen { high: name == "WidenUpper", signed: !is_unsigned }, Ty::Vector(wider), args)
        }
        "Narrow" => f.add(Op::Pack, Ty::Vector(RESIZED.iter().find(|pair| pair.1 == lane)?.0), args),
        "Convert" if lane == Lane::F32 => f.convert(Convert::ToSigned, Ty::Vector(Lane::I32), args[0]),
        "Convert" if lane == Lane::I32 && !is_unsigned => {
            f.convert(Convert::FromSigned, Ty::Vector(Lane::F32), args[0])
        }
        _ => return None,
    })
}
