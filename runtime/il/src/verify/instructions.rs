//! What each instruction takes from the stack and leaves on it.

use super::values::Value;
use super::{Checked, Trust, Verifier, require};
use crate::{BinaryOp, Condition, FieldRef, MemberFlags, Op, RefKind, Type, TypeFlags, core};

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Load,
    Address,
    Store,
}

impl Verifier<'_> {
    pub(super) fn step(&mut self, op: &Op) -> Checked {
        match op {
            Op::Nop | Op::Br(_) | Op::Rethrow => {}
            Op::Dup => {
                let value = self.pop()?;
                self.stack.extend([value.clone(), value]);
            }
            Op::Pop => drop(self.pop()?),
            Op::LdcI4(_) => self.push(&Type::I32),
            Op::LdcI8(_) => self.push(&Type::I64),
            Op::LdcR4(_) => self.push(&Type::F32),
            Op::LdcR8(_) => self.push(&Type::F64),
            Op::LdStr(_) => self.push(&Type::STRING),
            Op::LdNull => self.stack.push(Value::Object(Default::default())),
            Op::LdDefault(ty) => self.convert(ty, None, ty)?,
            Op::SizeOf(ty) => self.convert(ty, None, &Type::I32)?,
            Op::LdType(ty) => self.load_type(ty)?,
            Op::LdMethod(method) => self.check_method(method).and_then(|_| self.push_reflected("MethodBase"))?,
            Op::LdField(_) => self.push_reflected("FieldInfo")?,
            Op::LdData(_) => self.push_pointer(&Type::VOID, true),

            Op::LdArg(index) => self.argument(*index, Use::Load)?,
            Op::LdArgA(index) => self.argument(*index, Use::Address)?,
            Op::StArg(index) => self.argument(*index, Use::Store)?,
            Op::LdLoc(index) => self.local(*index, Use::Load)?,
            Op::LdLocA(index) => self.local(*index, Use::Address)?,
            Op::StLoc(index) => self.local(*index, Use::Store)?,
            Op::LdFld(field) => self.field(field, false, Use::Load)?,
            Op::LdFldA(field) => self.field(field, false, Use::Address)?,
            Op::StFld(field) => self.field(field, false, Use::Store)?,
            Op::LdSFld(field) => self.field(field, true, Use::Load)?,
            Op::LdSFldA(field) => self.field(field, true, Use::Address)?,
            Op::StSFld(field) => self.field(field, true, Use::Store)?,
            Op::LdElem(element, rank) => self.element(element, *rank, Use::Load, false)?,
            Op::LdElemA(element, rank) => self.element(element, *rank, Use::Address, false)?,
            Op::LdElemAReadonly(element, rank) => self.element(element, *rank, Use::Address, true)?,
            Op::StElem(element, rank) => self.element(element, *rank, Use::Store, false)?,

            Op::Call(method) => self.call(method, false)?,
            Op::CallVirt(method) => self.call(method, true)?,
            Op::CallConstrained(call) => self.call_constrained(&call.0, &call.1)?,
            Op::NewObj(constructor) => self.new_object(constructor)?,
            Op::NewDelegate(creation) => self.new_delegate(creation)?,

            Op::Binary(_) | Op::Neg | Op::Not | Op::Compare(_) | Op::Conv { .. } => self.compute(op)?,
            _ if !op.targets().is_empty() || !op.falls_through() => self.transfer(op)?,
            _ => self.use_memory(op)?,
        }
        Ok(())
    }

    fn compute(&mut self, op: &Op) -> Checked {
        let result = match op {
            Op::Binary(operator) => self.binary(*operator)?,
            Op::Compare(condition) => self.compare(*condition).map(|()| Value::I32)?,
            Op::Conv { from, to, .. } => self.pop_as(&from.ty()).map(|()| Value::of_primitive(*to))?,
            _ => {
                let operand = self.pop()?;
                require(if *op == Op::Neg { operand.is_number() } else { operand.is_integer() }, "a wrong operand")?;
                operand
            }
        };
        self.stack.push(result);
        Ok(())
    }

    fn binary(&mut self, operator: BinaryOp) -> Checked<Value> {
        use BinaryOp::*;
        let (right, left) = (self.pop()?, self.pop()?);
        let fits = match operator {
            Shl | Shr | ShrUn => left.is_integer() && right == Value::I32,
            Add | Sub | Mul | Div | Rem => left.is_number() && left == right,
            _ => left.is_integer() && left == right,
        };
        require(fits, "the operands do not suit the operator").map(|()| left)
    }

    fn compare(&mut self, condition: Condition) -> Checked {
        let fits = match (self.pop()?, self.pop()?) {
            (Value::Object(_), Value::Object(_)) => matches!(condition, Condition::Eq | Condition::Ne),
            (right, left) => left.is_number() && left == right,
        };
        require(fits, "the operands cannot be compared")
    }

    fn transfer(&mut self, op: &Op) -> Checked {
        match op {
            Op::BrIf(condition, _) => return self.compare(*condition),
            Op::Switch(_) => return self.pop_as(&Type::I32),
            Op::Throw => return self.pop_as(&Type::plain(core::EXCEPTION)),
            Op::BrTrue(_) | Op::BrFalse(_) => {
                let value = self.pop()?;
                return require(value.is_integer() || matches!(value, Value::Object(_)), "a wrong condition");
            }
            Op::EndFilter => self.pop_as(&Type::I32)?,
            Op::Ret if self.definition.returns == Type::VOID => {}
            Op::Ret => self.pop_passed(&self.definition.returns, self.definition.return_ref)?,
            _ => self.stack.clear(),
        }
        require(self.stack.is_empty(), "values are left on the stack")
    }

    fn use_memory(&mut self, op: &Op) -> Checked {
        match op {
            Op::Switch(_) => self.pop_as(&Type::I32)?,
            Op::LdObj(ty) => self.pop_pointer(ty).and_then(|_| self.convert(ty, None, ty))?,
            Op::StObj(ty) => self.check_type(ty).and_then(|()| self.pop_as(ty)).and_then(|()| self.pop_writable(ty))?,
            Op::InitObj(ty) => self.check_type(ty).and_then(|()| self.pop_writable(ty))?,
            Op::Box(ty) => {
                // Boxing a type parameter that allows ref structs is how code tests its type; it throws for one.
                if self.types.parameter(ty).is_none() {
                    self.check_boxable(ty)?;
                }
                self.pop_as(ty)?;
                self.stack.push(Value::object(ty.nullable_value().unwrap_or(ty).clone()));
            }
            Op::Unbox(ty) => {
                require(self.types.is_struct(ty) && !ty.is(core::NULLABLE), "only a struct has a box to point into")?;
                self.check_boxable(ty)?;
                self.convert(ty, Some(&Type::OBJECT), &ty.clone().by_ref())?;
            }
            Op::UnboxAny(ty) => self.convert(ty, Some(&Type::OBJECT), ty)?,
            Op::IsInst(ty) | Op::CastClass(ty) => {
                self.check_type(ty).and_then(|()| self.pop_as(&Type::OBJECT))?;
                self.stack.push(Value::object(ty.nullable_value().unwrap_or(ty).clone()));
            }
            Op::NewArr(element, rank) => {
                let array = Type::Array(element.clone().into(), *rank);
                self.pop_indices(*rank)?;
                self.convert(&array, None, &array)?;
            }
            Op::InitArray(_) => self.pop_array(|this, element| this.types.underlying(element).is_some())?,
            Op::LdLen => self.pop_array(|_, _| true).map(|()| self.push(&Type::I32))?,
            Op::StackAlloc(element) => {
                let span = Type::generic(core::SPAN, [element.clone()]);
                self.convert(&span, Some(&Type::I32), &span)?;
            }
            _ => unreachable!("`step` handles every other instruction"),
        }
        Ok(())
    }

    /// An instruction that names a type, takes at most one operand, and gives one result.
    fn convert(&mut self, named: &Type, operand: Option<&Type>, result: &Type) -> Checked {
        self.check_type(named)?;
        operand.map_or(Ok(()), |operand| self.pop_as(operand))?;
        self.push(result);
        Ok(())
    }

    fn load_type(&mut self, ty: &Type) -> Checked {
        if ty.id().is_none() || !ty.args().is_empty() {
            self.check_variable_type(ty)?;
        }
        self.push(&Type::plain(core::TYPE));
        Ok(())
    }

    fn push_reflected(&mut self, class: &str) -> Checked {
        let found = self.metadata.module(core::OBJECT.module).find_type("System.Reflection", class, 0);
        self.push(&Type::plain(found.ok_or("the core library has no reflection")?));
        Ok(())
    }

    fn argument(&mut self, index: u32, used: Use) -> Checked {
        let Some(position) = index.checked_sub(u32::from(!self.definition.is_static())) else {
            let owner = self.metadata.type_def(self.definition.owner);
            let this = Type::Named(self.definition.owner, owner.identity_args());
            let passed = match owner.is_value_type() {
                false => RefKind::Value,
                true if self.definition.is_constructor() => RefKind::Ref,
                true if owner.flags.contains(TypeFlags::READONLY) => RefKind::In,
                true if self.definition.flags.contains(MemberFlags::READONLY) => RefKind::In,
                true => RefKind::Ref,
            };
            return self.variable(&this, passed, used, false);
        };
        let parameter = self.definition.params.get(position as usize).ok_or("there is no such argument")?;
        self.variable(&parameter.ty, parameter.ref_kind, used, false)
    }

    fn local(&mut self, index: u32, used: Use) -> Checked {
        let temporaries = self.translation.temporaries.iter().map(|(_, ty)| ty);
        let ty = self.body.locals.iter().chain(temporaries).nth(index as usize).ok_or("there is no such local")?;
        match &ty.clone() {
            Type::ByRef(target) => self.variable(target, RefKind::Ref, used, false),
            ty => self.variable(ty, RefKind::Value, used, false),
        }
    }

    fn variable(&mut self, ty: &Type, held: RefKind, used: Use, readonly: bool) -> Checked {
        match used {
            Use::Load => self.push_passed(ty, held),
            Use::Store => self.pop_passed(ty, held)?,
            Use::Address => {
                require(held == RefKind::Value, "a reference has no address")?;
                self.push_pointer(ty, readonly);
            }
        }
        Ok(())
    }

    fn field(&mut self, field: &FieldRef, is_static: bool, used: Use) -> Checked {
        let definition = self.check_field(field, is_static)?;
        let ty = definition.ty.substitute(&field.type_args, &[]);
        let owner = Type::Named(definition.owner, field.type_args.clone());
        if used == Use::Store {
            self.pop_passed(&ty, definition.ref_kind)?;
        }
        let mut readonly = matches!(self.trust, Trust::None(access) if !access.is_settable(field.id));
        let holds_struct = matches!(self.stack.last(), Some(Value::Struct(_))) && used == Use::Load;
        match used {
            _ if is_static => {}
            _ if holds_struct || !self.types.is_struct(&owner) => self.pop_as(&owner)?,
            Use::Store => self.pop_writable(&owner)?,
            _ => readonly |= self.pop_pointer(&owner)?,
        }
        if used == Use::Store { Ok(()) } else { self.variable(&ty, definition.ref_kind, used, readonly) }
    }

    fn element(&mut self, element: &Type, rank: u8, used: Use, readonly: bool) -> Checked {
        let array = Type::Array(element.clone().into(), rank);
        self.check_type(&array)?;
        if used == Use::Store {
            self.pop_as(element)?;
        }
        self.pop_indices(rank)?;
        self.pop_as(&array)?;
        if used == Use::Store { Ok(()) } else { self.variable(element, RefKind::Value, used, readonly) }
    }

    fn pop_indices(&mut self, rank: u8) -> Checked {
        (0..rank).try_for_each(|_| require(self.pop()?.is_integer(), "an index or length is not an integer"))
    }

    fn pop_array(&mut self, suits: impl Fn(&Self, &Type) -> bool) -> Checked {
        let value = self.pop()?;
        let is_array = |ty: &Type| matches!(ty, Type::Array(element, _) if suits(self, element));
        require(matches!(&value, Value::Object(types) if types.iter().all(is_array)), "expected an array")
    }
}
