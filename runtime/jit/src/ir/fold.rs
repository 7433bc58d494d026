//! Rewrites that need to see only an instruction and where its arguments come from. They apply as each instruction is
//! made, and again whenever the function is simplified.

use claret_il::{BinaryOp, Condition, Type, TypeFlags, TypeKind, Variance};
use smallvec::SmallVec;

use super::evaluate::{compare, evaluate, to_float, unsigned};
use super::*;
use crate::abi::object;

impl Function<'_> {
    /// Puts an instruction in its normal form, and returns a value that can stand for it, if there is one. That value
    /// may be new, at the cursor.
    pub fn fold(&mut self, inst: &mut Inst) -> Option<Value> {
        let &first = inst.args.first()?;
        if self.constant_of(first).is_some()
            && let Some(bits) = inst.args.iter().map(|&arg| self.constant_of(arg)).collect::<Option<SmallVec<[_; 3]>>>()
            && let Some(result) = evaluate(inst.op, inst.ty, self.ty(first), &bits)
        {
            return Some(self.constant(inst.ty, result));
        }
        match inst.op {
            Op::Binary(op) => self.fold_binary(op, inst),
            Op::Convert(how) => self.fold_convert(how, inst.ty, first),
            Op::Compare(_) if inst.ty == Ty::I32 => self.fold_compare(inst),
            Op::Overflows(op) => self.fold_overflow(op, inst),
            Op::Select => self.fold_select(inst),
            Op::Address(_) | Op::Load(_) | Op::Store(_) => self.fold_access(inst),
            Op::TypeId => self.exact_type_id(first).map(|id| self.i32(id as i32)),
            Op::Length => self.known_length(first),
            Op::IsInstance(target) => self.fold_is_instance(target, first),
            Op::TypeObject => {
                let ty = &self.env.type_with_id(self.constant_of(first)? as u32).ty;
                let address = self.env.type_object(ty).ok()?;
                Some(self.constant(Ty::Ref, address as i64))
            }
            Op::Splat if let Ty::Vector(lane) = inst.ty => {
                let (bits, size) = (self.constant_of(first)? as u64, lane.size() * 8);
                let lane = bits & u64::MAX >> (64 - size);
                Some(self.constant(inst.ty, (0..64).step_by(size as usize).fold(0, |all, at| all | lane << at) as i64))
            }
            Op::Sized => matches!(self[first].op, Op::NewArray { .. }).then_some(first),
            _ => None,
        }
    }

    fn fold_binary(&mut self, op: Binary, inst: &mut Inst) -> Option<Value> {
        if op.commutes() && self.constant_of(inst.args[0]).is_some() {
            inst.args.swap(0, 1);
        }
        let (left, right) = (inst.args[0], inst.args[1]);
        if matches!(inst.ty, Ty::F32 | Ty::F64) {
            // Dividing by a power of two is multiplying by its exact inverse.
            let divisor = to_float(inst.ty, self.constant_of(right).filter(|_| op == Binary::Div)?);
            let is_exact = divisor.to_bits() << 12 == 0 && (1e-30..1e30).contains(&divisor.abs());
            let inverse = is_exact.then(|| self.float(inst.ty, divisor.recip()))?;
            return Some(self.binary(Binary::Mul, left, inverse));
        }
        if !self.ty(left).is_integer() {
            return None;
        }
        if let Some(constant) = self.constant_of(right) {
            return self.fold_with_constant(op, left, constant);
        }
        match op {
            Binary::Sub | Binary::Xor if left == right => Some(self.constant(inst.ty, 0)),
            Binary::And | Binary::Or | Binary::Min | Binary::Max if left == right => Some(left),
            Binary::Or | Binary::Xor | Binary::Add => {
                self.as_rotation(op, left, right).or_else(|| self.as_rotation(op, right, left))
            }
            Binary::Sub => {
                let (a, b) = self.as_binary(left, Binary::Add)?;
                if a == right { Some(b) } else { (b == right).then_some(a) }
            }
            Binary::Shl | Binary::Shr | Binary::ShrU | Binary::RotateLeft => {
                let (count, mask) = self.with_constant(right, Binary::And)?;
                let needed = i64::from(inst.ty.bits() - 1);
                (mask & needed == needed).then(|| self.binary(op, left, count))
            }
            _ => None,
        }
    }

    /// `x << n | x >>> width - n`. If `n` could be zero the halves could overlap, and only `|` would do.
    fn as_rotation(&mut self, op: Binary, high: Value, low: Value) -> Option<Value> {
        let ((value, up), (same, down)) = (self.as_binary(high, Binary::Shl)?, self.as_binary(low, Binary::ShrU)?);
        let wraps = |bits: i64| bits % i64::from(self.ty(value).bits()) == 0;
        let is_rest = |rest: Value, part: Value| {
            self.as_binary(rest, Binary::Sub)
                .is_some_and(|(whole, less)| less == part && self.constant_of(whole).is_some_and(wraps))
        };
        let fits = match self.constant_of(up).zip(self.constant_of(down)) {
            Some((up, down)) => wraps(up + down) && !wraps(up),
            None => op == Binary::Or && (is_rest(down, up) || is_rest(up, down)),
        };
        (value == same && fits).then(|| self.binary(Binary::RotateLeft, value, up))
    }

    /// With a constant operand, overflow is a matter of the other's range, which the optimiser can reason about.
    fn fold_overflow(&mut self, op: BinaryOp, inst: &Inst) -> Option<Value> {
        let is_swapped = op != BinaryOp::SubOvf && self.constant_of(inst.args[0]).is_some();
        let (value, by) = (inst.args[usize::from(is_swapped)], self.constant_of(inst.args[usize::from(!is_swapped)])?);
        let most = i64::MAX >> (64 - self.ty(value).bits());
        let least = -most - 1;
        Some(match op {
            BinaryOp::AddOvf if by >= 0 => self.compare_with(Condition::Gt, value, most - by),
            BinaryOp::AddOvf => self.compare_with(Condition::Lt, value, least - by),
            BinaryOp::SubOvf if by >= 0 => self.compare_with(Condition::Lt, value, least + by),
            BinaryOp::SubOvf => self.compare_with(Condition::Gt, value, most + by),
            BinaryOp::MulOvf if by > 1 => {
                let raised = self.binary_with(Binary::Sub, value, least / by);
                self.compare_with(Condition::GtUn, raised, most / by - least / by)
            }
            _ => return None,
        })
    }

    fn fold_with_constant(&mut self, op: Binary, left: Value, constant: i64) -> Option<Value> {
        use Binary::*;
        let ty = self.ty(left);
        let power = unsigned(ty, constant).is_power_of_two().then(|| i64::from(constant.trailing_zeros()));
        match (op, constant, power) {
            (Add | Sub | Or | Xor | Shl | Shr | ShrU | RotateLeft, 0, _) | (Mul | Div | DivU, 1, _) | (And, -1, _) => {
                Some(left)
            }
            (Mul | And, 0, _) | (Rem | RemU, 1, _) => Some(self.constant(ty, 0)),
            // Shifting the sign in and then dropping the rest of it is how a signed division finds its bias.
            (ShrU, ..) if constant == i64::from(ty.bits() - 1) => {
                self.as_binary(left, Shr).map(|(value, _)| self.binary_with(ShrU, value, constant))
            }
            (Sub, ..) => Some(self.binary_with(Add, left, constant.wrapping_neg())),
            (Mul, _, Some(power)) => Some(self.binary_with(Shl, left, power)),
            (DivU, _, Some(power)) => Some(self.binary_with(ShrU, left, power)),
            (RemU, _, Some(_)) => Some(self.binary_with(And, left, constant.wrapping_sub(1))),
            (And, 1, _) if self.is_boolean(left) => Some(left),
            (Xor, 1, _) if self.is_boolean(left) => Some(self.compare_with(Condition::Eq, left, 0)),
            (Add | Mul | And | Or | Xor, ..) => {
                let (inner, other) = self.with_constant(left, op)?;
                let both = evaluate(Op::Binary(op), ty, ty, &[other, constant])?;
                Some(self.binary_with(op, inner, both))
            }
            _ => None,
        }
    }

    pub fn is_boolean(&self, value: Value) -> bool {
        self.ty(value) == Ty::I32 && matches!(self[value].op, Op::Compare(_) | Op::Overflows(_) | Op::IsInstance(_))
    }

    fn fold_convert(&mut self, how: Convert, ty: Ty, value: Value) -> Option<Value> {
        match (how, self[value].op) {
            (Convert::Bits, _) if self.ty(value) == ty => Some(value),
            (Convert::Bits, Op::Convert(Convert::Bits)) => Some(self.convert(how, ty, self.arg(value, 0))),
            (Convert::Low, Op::Convert(Convert::SignExtend | Convert::ZeroExtend)) => Some(self.arg(value, 0)),
            (Convert::Narrow(_), _) if self.is_boolean(value) => Some(value),
            (Convert::Narrow(to), Op::Load(Access { mem, .. }) | Op::Convert(Convert::Narrow(mem))) => {
                let (has, wants) = (mem.narrow_range()?, to.narrow_range()?);
                (has.0 >= wants.0 && has.1 <= wants.1).then_some(value)
            }
            _ => None,
        }
    }

    fn fold_compare(&mut self, inst: &mut Inst) -> Option<Value> {
        let Op::Compare(mut condition) = inst.op else { return None };
        if self.constant_of(inst.args[0]).is_some() {
            inst.args.swap(0, 1);
            condition = condition.swapped();
        }
        let (left, right) = (inst.args[0], inst.args[1]);
        let (ty, constant) = (self.ty(left), self.constant_of(right));
        if !ty.is_float() && constant == Some(0) {
            condition = match condition {
                Condition::GtUn => Condition::Ne,
                Condition::LeUn => Condition::Eq,
                Condition::LtUn | Condition::GeUn => return Some(self.i32((condition == Condition::GeUn).into())),
                other => other,
            };
        }
        inst.op = Op::Compare(condition);
        if left == right && !ty.is_float() {
            return Some(self.i32(compare(condition, ty, 0, 0).into()));
        }
        let is_equal = match condition {
            Condition::Eq => true,
            Condition::Ne => false,
            _ => return None,
        };
        let is_new = |value: Value| matches!(self[value].op, Op::New(_) | Op::NewArray { .. });
        match (self[left].op, constant) {
            (_, Some(0)) if ty.is_traced() && self[left].non_null => Some(self.i32((!is_equal).into())),
            _ if is_new(left) && (is_new(right) || constant.is_some()) => Some(self.i32((!is_equal).into())),
            (_, Some(bit @ (0 | 1))) if self.is_boolean(left) && is_equal == (bit == 1) => Some(left),
            (Op::Compare(inner), Some(0 | 1)) => {
                let (a, b) = (self.arg(left, 0), self.arg(left, 1));
                Some(self.compare(inner.negated(self.ty(a).is_float()), a, b))
            }
            (Op::Binary(Binary::Rem), Some(0)) => {
                let (value, divisor) =
                    self.with_constant(left, Binary::Rem).filter(|&(_, by)| by > 0 && by.count_ones() == 1)?;
                let low_bits = self.binary_with(Binary::And, value, divisor - 1);
                Some(self.compare(condition, low_bits, right))
            }
            (Op::TypeObject, Some(address)) => {
                let id = self.env.type_info(&self.env.type_of_type_object(address as usize)?).ok()?.id;
                Some(self.compare_with(condition, self.arg(left, 0), id.into()))
            }
            (Op::TypeObject, None) if self[right].op == Op::TypeObject => {
                Some(self.compare(condition, self.arg(left, 0), self.arg(right, 0)))
            }
            _ => None,
        }
    }

    fn fold_select(&mut self, inst: &Inst) -> Option<Value> {
        let (condition, if_true, if_false) = (inst.args[0], inst.args[1], inst.args[2]);
        if let Some(known) = self.constant_of(condition).filter(|_| self.ty(condition) == Ty::I32) {
            return Some(if known != 0 { if_true } else { if_false });
        }
        if if_true == if_false || !inst.ty.is_integer() {
            return (if_true == if_false).then_some(if_true);
        }
        if inst.ty == Ty::I32 {
            match (self.constant_of(if_true), self.constant_of(if_false)) {
                (Some(1), Some(0)) => return Some(self.compare_with(Condition::Ne, condition, 0)),
                (Some(0), Some(1)) => return Some(self.compare_with(Condition::Eq, condition, 0)),
                _ => {}
            }
        }
        let takes_less = match self[condition].op {
            Op::Compare(Condition::Lt | Condition::Le) => true,
            Op::Compare(Condition::Gt | Condition::Ge) => false,
            _ => return None,
        };
        let compared = (self.arg(condition, 0), self.arg(condition, 1));
        let in_order = compared == (if_true, if_false);
        let op = if in_order == takes_less { Binary::Min } else { Binary::Max };
        (in_order || compared == (if_false, if_true)).then(|| self.binary(op, if_true, if_false))
    }

    /// Folds the computation of an address into the access that uses it, so that no derived pointer stays live.
    fn fold_access(&mut self, inst: &mut Inst) -> Option<Value> {
        let at = usize::from(matches!(inst.op, Op::Store(_)));
        let (Op::Address(access) | Op::Load(access) | Op::Store(access)) = &mut inst.op else { return None };
        loop {
            let (base, index) = (inst.args[at], inst.args.get(at + 1).copied());
            let moved = |by: i64| i32::try_from(by).ok()?.checked_add(access.offset).filter(|sum| sum.abs() < 1 << 30);
            if let Some(offset) = index.and_then(|index| moved(self.constant_of(index)?)) {
                access.offset = offset;
                inst.args.pop();
            } else if let Some((scaled, by)) =
                index.map(|index| self.with_constant(index, Binary::Shl).unwrap_or((index, 0)))
                && let Some((rest, plus)) = self.with_constant(scaled, Binary::Add)
                && let Some(offset) = plus.checked_mul(1 << (by & 31)).filter(|_| by < 31).and_then(moved)
            {
                access.offset = offset;
                inst.args[at + 1] = self.binary_with(Binary::Shl, rest, by);
            } else if let Op::Address(inner) = self[base].op
                && (index.is_none() || self[base].args.len() == 1)
                && let Some(offset) = moved(inner.offset.into())
            {
                // An index moves by steps that the inner place may know nothing of.
                let keeps_place = index.is_none() || inner.place == Place::Frame;
                let place = if access.place == Place::Any && keeps_place { inner.place } else { access.place };
                *access = Access { mem: access.mem, place, offset };
                inst.args[at] = self.arg(base, 0);
                inst.args.extend(self[base].args.get(1).map(|&index| self.resolve(index)));
            } else {
                break;
            }
        }
        let (base, is_plain) = (inst.args[at], inst.args.len() == at + 1);
        if matches!(self[base].op, Op::SlotAddress(_)) && access.place != Place::Volatile {
            access.place = Place::Frame;
        }
        match inst.op {
            Op::Address(Access { offset: 0, place: Place::Any | Place::Frame, .. })
                if is_plain && self.ty(base) == Ty::Ptr && self[base].non_null =>
            {
                Some(base)
            }
            Op::Load(Access { offset: object::DELEGATE_ENTRY, place: Place::Immutable, .. }) if is_plain => {
                self.class_of(base)?.entry.map(|cell| self.i64(cell as i64))
            }
            _ => None,
        }
    }

    fn known_length(&mut self, array: Value) -> Option<Value> {
        match self[array].op {
            Op::NewArray { .. } => Some(self.arg(array, 0)),
            Op::Sized => Some(self.arg(array, 1)),
            _ => self.class_of(array)?.length.map(|length| self.i32(length as i32)),
        }
    }

    /// The id of an object's type, if it can have only one.
    pub fn exact_type_id(&self, object: Value) -> Option<u32> {
        if let Op::New(id) | Op::NewArray { type_id: id, .. } = self[object].op {
            return Some(id);
        }
        let class = self.class_of(object).filter(|class| class.is_exact || self.has_no_subtypes(&class.ty))?;
        self.env.type_info(&class.ty).ok().map(|info| info.id)
    }

    /// Whether only objects of exactly this type can be cast to it.
    pub fn has_no_subtypes(&self, ty: &Type) -> bool {
        match ty {
            Type::Named(id, _) => {
                let definition = self.env.type_def(*id);
                definition.flags.contains(TypeFlags::SEALED)
                    && definition.generics.iter().all(|param| param.variance == Variance::Invariant)
            }
            // Arrays of integers and enums of one size can be cast to each other.
            Type::Array(element, _) => {
                let is_enum = element.id().is_some_and(|id| matches!(self.env.type_def(id).kind, TypeKind::Enum(_)));
                !is_enum && element.primitive().is_none_or(|kind| kind.is_float()) && self.has_no_subtypes(element)
            }
            _ => false,
        }
    }

    fn fold_is_instance(&mut self, target: u32, type_id: Value) -> Option<Value> {
        let env = self.env;
        let wanted = &env.type_with_id(target).ty;
        if let Some(id) = self.constant_of(type_id) {
            return Some(self.i32(env.is_assignable(&env.type_with_id(id as u32).ty, wanted).into()));
        }
        if self.has_no_subtypes(wanted) {
            return Some(self.compare_with(Condition::Eq, type_id, target.into()));
        }
        let declared = self.class_of((self[type_id].op == Op::TypeId).then(|| self.arg(type_id, 0))?)?;
        env.is_assignable(&declared.ty, wanted).then(|| self.i32(1))
    }
}
