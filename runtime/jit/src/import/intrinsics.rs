//! The methods of `System.Runtime.Intrinsic`, which that file documents, and the members of `Type` that fold.

use claret_il::{Access as Visibility, Condition, MethodRef, Primitive, Type, TypeKind, core};
use smallvec::smallvec;

use super::calls::{find_method, return_shape};
use super::{Importer, Operand, Result, Shape};
use crate::LoadError;
use crate::abi::object;
use crate::ir::*;

impl Importer<'_, '_> {
    pub(super) fn intrinsic(&mut self, method: &MethodRef, args: &[Operand]) -> Result<Option<Operand>> {
        let name = self.env.method_def(method.id).name.as_str();
        let ty = &method.method_args.first().cloned().unwrap_or(Type::OBJECT);
        let values: Values = args.iter().flat_map(|arg| arg.parts.iter().copied()).collect();
        let scalar = match name {
            "BitCast" => return self.bit_cast(&args[0], ty, &method.method_args[1]).map(Some),
            "New" => return self.new_default(ty).map(Some),
            "CallEquatable" => return self.call_interface("IEquatable", "Equals", ty, args),
            "CallComparable" => return self.call_interface("IComparable", "CompareTo", ty, args),
            "KeepAlive" => self.f.add(Op::KeepAlive, Ty::None, &values),
            "MemoryBarrier" => self.f.add(Op::Fence, Ty::None, &[]),
            "IsAssignable" => self.f.i32(self.env.is_assignable(ty, &method.method_args[1]).into()),
            _ if let Some(answer) = self.type_question(name, ty)? => self.f.i32(answer),
            _ if let Some(value) = self.address_intrinsic(name, ty, &values)? => value,
            _ if let Some(value) = self.atomic_intrinsic(name, ty, &values)? => value,
            _ if let Some(value) = self.number_intrinsic(name, ty, &values) => value,
            _ if let Some(value) = self.vector_intrinsic(name, ty, &values)? => value,
            _ => return Err(self.invalid(&format!("the intrinsic `{name}` does not take these types"))),
        };
        Ok(return_shape(self.env, method)?.map(|shape| Operand { shape, parts: smallvec![scalar] }))
    }

    fn integral(&self, ty: &Type) -> Option<Primitive> {
        self.underlying(ty).primitive().filter(|primitive| !primitive.is_float())
    }

    fn type_question(&self, name: &str, ty: &Type) -> Result<Option<i32>> {
        let kind = ty.id().map(|id| self.env.type_def(id).kind);
        Ok(Some(match name {
            "SizeOf" => self.shape(ty)?.size() as i32,
            "TypeId" => self.type_id(ty)? as i32,
            "IsValueType" => matches!(kind, Some(TypeKind::Struct | TypeKind::Enum(_))).into(),
            "IsEnum" => matches!(kind, Some(TypeKind::Enum(_))).into(),
            "HasReferences" => (!self.shape(ty)?.roots().is_empty()).into(),
            "IsIntegral" => self.integral(ty).is_some().into(),
            "IsSigned" => self.integral(ty).is_some_and(|primitive| !primitive.is_unsigned()).into(),
            _ => return Ok(None),
        }))
    }

    /// Answers at once what generic code asks of `typeof(T)`, so that its dead paths are never read.
    pub(super) fn fold_type_member(&mut self, name: &str, args: &[Operand]) -> Option<Value> {
        let first = *args.first()?.parts.first()?;
        match (name, args) {
            ("op_Equality", [_, other]) => Some(self.f.compare(Condition::Eq, first, other.parts[0])),
            ("op_Inequality", [_, other]) => Some(self.f.compare(Condition::Ne, first, other.parts[0])),
            ("get_IsValueType" | "get_IsEnum", [_]) => {
                let ty = self.env.type_of_type_object(self.f.constant_of(first)? as usize)?;
                self.type_question(&name["get_".len()..], &ty).ok()?.map(|answer| self.f.i32(answer))
            }
            _ => None,
        }
    }

    fn address_intrinsic(&mut self, name: &str, ty: &Type, args: &[Value]) -> Result<Option<Value>> {
        Ok(Some(match (name, args) {
            ("As" | "AsRef" | "Writable", &[same]) => same,
            ("Add", &[base, count]) => {
                let bytes = self.f.binary_with(Binary::Mul, count, self.shape(ty)?.size().into());
                self.offset_pointer(base, bytes)
            }
            ("AddBytes", &[base, bytes]) => self.offset_pointer(base, bytes),
            ("Element", &[first, index, length]) => {
                self.check_index(index, length)?;
                let bytes = self.scaled(index, self.shape(ty)?.size());
                self.f.address(Place::Any, first, Some(bytes), 0)
            }
            ("ByteOffset", &[origin, target]) => self.f.add(Op::Binary(Binary::Sub), Ty::I64, &[target, origin]),
            ("AreSame", &[left, right]) => self.f.compare(Condition::Eq, left, right),
            ("NullRef", []) => self.f.constant(Ty::Ptr, 0),
            ("IsNullRef", &[pointer]) => self.f.compare_with(Condition::Eq, pointer, 0),
            ("AddressOf", _) => self.f.add(Op::Reinterpret, Ty::I64, args),
            ("AtAddress", _) => self.f.add(Op::Reinterpret, Ty::Ptr, args),
            ("Length", &[object]) => self.length_of(object)?,
            ("Dimension", &[array, dimension]) if self.f.constant_of(dimension).is_some() => {
                self.check_null(array)?;
                self.dimension_of(array, self.f.constant_of(dimension).unwrap_or(0) as i32)
            }
            ("NewString", &[length]) => self.new_sequence(&Type::STRING, 2, object::STRING_DATA, length)?,
            ("TypeIdOf" | "TypeOf", &[object]) => {
                self.check_null(object)?;
                let id = self.f.add(Op::TypeId, Ty::I32, args);
                let type_object = Inst { non_null: true, ..self.f.inst(Op::TypeObject, Ty::Ref, &[id]) };
                if name == "TypeOf" { self.f.add_inst(type_object) } else { id }
            }
            ("ArrayData" | "StringData" | "ObjectData", &[object]) => {
                self.check_null(object)?;
                let (place, offset) = match name {
                    "ArrayData" => (Place::Element(self.shape(ty)?.size()), object::array_data(1)),
                    "StringData" => (Place::Element(2), object::STRING_DATA),
                    _ => (Place::Any, object::FIELDS),
                };
                self.f.address(place, object, None, offset)
            }
            _ => return Ok(None),
        }))
    }

    /// An empty span's first element is null, and so is that plus nothing; the library never follows such a pointer.
    fn offset_pointer(&mut self, base: Value, bytes: Value) -> Value {
        self.f.address(Place::Any, base, Some(bytes), 0)
    }

    fn atomic_intrinsic(&mut self, name: &str, ty: &Type, args: &[Value]) -> Result<Option<Value>> {
        let atomic = match name {
            "CompareExchange" => Some(Atomic::CompareExchange),
            "Exchange" => Some(Atomic::Exchange),
            "FetchAdd" => Some(Atomic::Add),
            "FetchAnd" => Some(Atomic::And),
            "FetchOr" => Some(Atomic::Or),
            "VolatileRead" | "VolatileWrite" => None,
            _ => return Ok(None),
        };
        let (Shape::Scalar(mem), address) = (self.shape(ty)?, args[0]) else { return Ok(None) };
        self.check_null(address)?;
        let Some(atomic) = atomic else {
            let access = Access { mem, place: Place::Volatile, offset: 0 };
            return Ok(Some(match args.get(1) {
                Some(&value) => self.f.add(Op::Store(access), Ty::None, &[value, address]),
                None => self.f.add(Op::Load(access), mem.ty(), &[address]),
            }));
        };
        let bits = match mem {
            Mem::F32 => Mem::I32,
            Mem::F64 => Mem::I64,
            other => other,
        };
        // The comparand comes last in C#.
        let operands = args[1..].iter().rev().map(|&value| self.f.convert(Convert::Bits, bits.ty(), value));
        let operands: Values = [address].into_iter().chain(operands).collect();
        let old = self.f.add(Op::Atomic(atomic, bits), bits.ty(), &operands);
        Ok(Some(self.f.convert(Convert::Bits, mem.ty(), old)))
    }

    fn number_intrinsic(&mut self, name: &str, ty: &Type, args: &[Value]) -> Option<Value> {
        let unary = match name {
            "Sqrt" => Unary::Sqrt,
            "Abs" => Unary::Abs,
            "Floor" => Unary::Floor,
            "Ceiling" => Unary::Ceiling,
            "Truncate" => Unary::Truncate,
            "Round" => Unary::Round,
            "PopCount" => Unary::PopCount,
            "LeadingZeroCount" => Unary::LeadingZeros,
            "TrailingZeroCount" => Unary::TrailingZeros,
            "ReverseBytes" => Unary::ReverseBytes,
            "CopySign" => return Some(self.f.binary(Binary::CopySign, args[0], args[1])),
            "Min" => return Some(self.f.binary(Binary::Min, args[0], args[1])),
            "Max" => return Some(self.f.binary(Binary::Max, args[0], args[1])),
            "RotateLeft" => return Some(self.f.binary(Binary::RotateLeft, args[0], args[1])),
            "MultiplyHigh" => return Some(self.f.binary(Binary::MulHighU, args[0], args[1])),
            "ToInt64" => return Some(self.resize_integer(self.integral(ty)?, Ty::I64, args[0])),
            "FromInt64" => {
                let mem = Mem::from(self.integral(ty)?);
                let value = self.resize_integer(Primitive::I64, mem.ty(), args[0]);
                return Some(self.f.narrow(mem, value));
            }
            _ => return None,
        };
        Some(self.f.unary(unary, args[0]))
    }

    fn bit_cast(&mut self, value: &Operand, from: &Type, to: &Type) -> Result<Operand> {
        let (from, to) = (self.shape(from)?, self.shape(to)?);
        if from.size() != to.size() || from.roots() != to.roots() {
            return Err(self.invalid("the types of a bit cast differ in size or in references"));
        }
        if let (Shape::Scalar(_), Shape::Scalar(mem)) = (&from, &to) {
            return Ok(Operand { parts: smallvec![self.f.reload(*mem, value.parts[0])], shape: to });
        }
        let address = self.spill(value, &from)?;
        self.load(&to, address)
    }

    fn new_default(&mut self, ty: &Type) -> Result<Operand> {
        let (env, shape) = (self.env, self.shape(ty)?);
        let is_default = |id| env.method_def(id).params.is_empty() && env.method_def(id).access == Visibility::Public;
        let is_concrete = |id: &_| !env.type_def(*id).flags.contains(claret_il::TypeFlags::ABSTRACT);
        match ty.id().filter(is_concrete).and_then(|id| find_method(env, id, ".ctor", is_default).ok()) {
            Some(id) => {
                self.new_object(&MethodRef { type_args: ty.args().clone(), ..MethodRef::plain(id) }, Vec::new())
            }
            None if !shape.is_reference() => self.zero(&shape),
            None => {
                let name = claret_il::Printer::new(env).ty(ty);
                let message = format!("No parameterless constructor defined for type '{name}'.");
                Err(LoadError { fault: "MissingMethod", message })
            }
        }
    }

    fn call_interface(&mut self, interface: &str, name: &str, ty: &Type, args: &[Operand]) -> Result<Option<Operand>> {
        let found = self.env.module(core::OBJECT.module).find_type("System", interface, 1);
        let id = find_method(self.env, found.ok_or_else(|| self.invalid("an interface is missing"))?, name, |_| true)?;
        let method = MethodRef { type_args: [ty.clone()].into_iter().collect(), ..MethodRef::plain(id) };
        self.call_constrained(ty, &method, args.to_vec())
    }
}
