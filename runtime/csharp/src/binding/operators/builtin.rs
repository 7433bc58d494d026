//! The operators that the language itself defines.

use syntax::BinaryOp;

use super::*;
use crate::binding::conversions::is_numeric;

const INTEGERS: [Type; 4] = [Type::I32, Type::U32, Type::I64, Type::U64];
const NATIVE_INTEGERS: [Type; 2] = [Type::ISIZE, Type::USIZE];
const FRACTIONS: [Type; 3] = [Type::F32, Type::F64, Type::DECIMAL];

pub fn is_comparison(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
}

pub fn is_shift(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight | BinaryOp::UnsignedShiftRight)
}

fn is_bitwise(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
}

/// The type in which a primitive is computed: `int` for the narrow ones.
pub fn promoted(ty: Type) -> Type {
    if ty.primitive().is_some_and(|primitive| primitive != Primitive::Bool && primitive.size() < 4) {
        Type::I32
    } else {
        ty
    }
}

fn on_one_type(op: BinaryOp, ty: &Type) -> Overload {
    let right = if is_shift(op) { Type::I32 } else { ty.clone() };
    Overload::new(OperatorCode::Builtin, [ty.clone(), right], if is_comparison(op) { Type::BOOL } else { ty.clone() })
}

/// The operator for a string and a string or primitive.
fn obvious_string_overload(op: BinaryOp, left: &Type, right: &Type) -> Option<Overload> {
    let taken_as =
        |ty: &Type| if *ty == Type::STRING { Some(Type::STRING) } else { ty.primitive().map(|_| Type::OBJECT) };
    match op {
        BinaryOp::Add => Some(Overload::new(OperatorCode::Concat, [taken_as(left)?, taken_as(right)?], Type::STRING)),
        BinaryOp::Equal | BinaryOp::NotEqual if left == right => Some(on_one_type(op, left)),
        _ => None,
    }
}

/// The operator for two primitives, where no rule about signs or constants has a say.
fn obvious_primitive_overload(op: BinaryOp, left: &Type, right: &Type) -> Option<Overload> {
    use Primitive::*;
    let (left, right) = (promoted(left.clone()).primitive()?, promoted(right.clone()).primitive()?);
    let common = match (left, right) {
        (Bool, Bool) if is_bitwise(op) || matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) => Bool,
        (Bool, _) | (_, Bool) => return None,
        _ if is_shift(op) => Some(left).filter(|_| right == I32)?,
        _ if left == right || left.is_float() || right.is_float() => left.max(right),
        (I32, I64) | (I64, I32) => I64,
        _ => return None,
    };
    (!common.is_float() || !is_shift(op) && !is_bitwise(op)).then(|| on_one_type(op, &common.ty()))
}

/// The numeric types whose operators a use may mean. Those of `nint` count only where an operand is one.
fn numeric_types(operands: &[&Operand], has_fractions: bool) -> impl Iterator<Item = Type> {
    let is_native =
        operands.iter().filter_map(|operand| operand.ty()).any(|ty| NATIVE_INTEGERS.contains(strip_nullable(ty)));
    INTEGERS
        .into_iter()
        .chain(NATIVE_INTEGERS.into_iter().filter(move |_| is_native))
        .chain(FRACTIONS.into_iter().filter(move |_| has_fractions))
}

impl<'a> Binder<'a> {
    /// The operator that resolution is sure to choose for the commonest operands, found without it.
    pub(super) fn obvious_overload(&self, op: BinaryOp, left: &Operand, right: &Operand) -> Option<Overload> {
        let is_natural = |operand: &Operand| matches!(operand.constant(), Some(Constant::Integer(0..)));
        match (left.ty()?, right.ty()?) {
            (left, right) if *left == Type::STRING || *right == Type::STRING => {
                obvious_string_overload(op, left, right)
            }
            (ty, other) if (*ty == Type::U32 || *ty == Type::U64) && *other == Type::I32 && is_natural(right) => {
                Some(on_one_type(op, ty))
            }
            (left, right) if left == right && self.symbols.enum_underlying(left).is_some() => {
                (is_comparison(op) || is_bitwise(op)).then(|| on_one_type(op, left))
            }
            (left, right) => obvious_primitive_overload(op, left, right),
        }
    }

    pub(super) fn builtin_binary(&self, op: BinaryOp, operands: [&Operand<'a>; 2]) -> Vec<Overload> {
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        let is_plain_reference = |operand: &&Operand| {
            operand.ty().map_or(operand.is_null(), |ty| *ty != Type::STRING && self.scope.is_reference_type(ty))
        };
        // Two references are never converted to something else that has an equality.
        if is_equality && operands.iter().all(is_plain_reference) {
            return self
                .are_comparable_references(operands)
                .then(|| on_one_type(op, &Type::OBJECT))
                .into_iter()
                .collect();
        }
        let mut types: Vec<Type> =
            operands.iter().filter_map(|operand| operand.ty()).map(strip_nullable).cloned().collect();
        types.dedup();
        let numbers = numeric_types(&operands, !is_shift(op) && !is_bitwise(op))
            .chain((is_equality || is_bitwise(op)).then_some(Type::BOOL));
        let mut overloads: Vec<Overload> = numbers.map(|ty| on_one_type(op, &ty)).collect();
        for (ty, underlying) in types.iter().filter_map(|ty| Some((ty, self.symbols.enum_underlying(ty)?.ty()))) {
            overloads.extend(enum_overloads(op, ty, underlying, operands[1]));
        }
        self.add_lifted(&mut overloads, &operands, is_comparison(op));
        if op == BinaryOp::Add {
            let pairs = [[Type::STRING, Type::STRING], [Type::STRING, Type::OBJECT], [Type::OBJECT, Type::STRING]];
            overloads.extend(pairs.map(|pair| Overload::new(OperatorCode::Concat, pair, Type::STRING)));
        }
        let delegates = types.iter().filter(|ty| self.symbols.is_delegate(ty));
        if matches!(op, BinaryOp::Add | BinaryOp::Subtract) {
            overloads.extend(delegates.map(|ty| Overload { code: OperatorCode::Invocations, ..on_one_type(op, ty) }));
        } else if is_equality {
            overloads.push(on_one_type(op, &Type::STRING));
            overloads.extend(self.are_comparable_references(operands).then(|| on_one_type(op, &Type::OBJECT)));
            overloads.extend(self.delegate_equality(op, operands));
        }
        overloads
    }

    /// The comparison of any two delegates, for operands that are none and may convert to one.
    fn delegate_equality(&self, op: BinaryOp, operands: [&Operand<'a>; 2]) -> Option<Overload> {
        let may_convert = |operand: &&Operand| {
            operand
                .ty()
                .is_none_or(|ty| self.may_declare_operators(strip_nullable(ty)) && !self.symbols.is_delegate(ty))
        };
        let delegate = Some(Type::plain(core::DELEGATE)).filter(|_| operands.iter().all(may_convert))?;
        let method =
            self.symbols.method_named(&delegate, &syntax::OperatorKind::Binary(op).method_name(false), 2).ok()?;
        Some(Overload { code: OperatorCode::Method(method, None), ..on_one_type(op, &delegate) })
    }

    /// Two references can be compared if they could be the same object.
    fn are_comparable_references(&self, operands: [&Operand<'a>; 2]) -> bool {
        match operands.map(|operand| (operand.ty(), matches!(operand, Operand::Null(_) | Operand::Default(_)))) {
            [(Some(left), _), (Some(right), _)] => {
                let (one, other) = (self.scope.effective_class(left), self.scope.effective_class(right));
                self.scope.is_reference_type(left)
                    && self.scope.is_reference_type(right)
                    && (self.is_reference_cast(&one, &other) || self.is_reference_cast(&other, &one))
            }
            [(Some(ty), _), (_, is_null)] | [(_, is_null), (Some(ty), _)] => {
                is_null && self.scope.is_reference_type(ty)
            }
            _ => false,
        }
    }

    pub(super) fn builtin_unary(&self, op: syntax::UnaryOp, operand: &Operand<'a>) -> Vec<Overload> {
        let own = operand.ty().map(strip_nullable);
        let types: Vec<Type> = match op {
            syntax::UnaryOp::Negate
                if let Some(ty) = own.filter(|ty| [Type::I32, Type::I64, Type::F64].contains(ty)) =>
            {
                vec![ty.clone()]
            }
            syntax::UnaryOp::Not => vec![Type::BOOL],
            syntax::UnaryOp::Plus => numeric_types(&[operand], true).collect(),
            syntax::UnaryOp::Negate if own == Some(&Type::U64) || own == Some(&Type::USIZE) => Vec::new(),
            syntax::UnaryOp::Negate => numeric_types(&[operand], true)
                .filter(|ty| !ty.primitive().is_some_and(Primitive::is_unsigned))
                .collect(),
            syntax::UnaryOp::Complement => numeric_types(&[operand], false)
                .chain(own.filter(|ty| self.symbols.enum_underlying(ty).is_some()).cloned())
                .collect(),
        };
        let mut overloads =
            types.into_iter().map(|ty| Overload::new(OperatorCode::Builtin, [ty.clone()], ty)).collect();
        self.add_lifted(&mut overloads, &[operand], false);
        overloads
    }

    /// Lifted forms cannot win where every operand is a plain number.
    pub(super) fn add_lifted(&self, overloads: &mut Vec<Overload>, operands: &[&Operand<'a>], is_comparison: bool) {
        if !operands.iter().all(|operand| operand.ty().is_some_and(|ty| is_numeric(&self.without_enum(ty)))) {
            let lifted: Vec<Overload> =
                overloads.iter().filter_map(|overload| self.lifted(overload, is_comparison)).collect();
            overloads.extend(lifted);
        }
    }
}

fn enum_overloads(op: BinaryOp, ty: &Type, underlying: Type, right: &Operand) -> Vec<Overload> {
    let overload = |left: &Type, right: &Type, result: &Type| {
        Overload::new(OperatorCode::Builtin, [left.clone(), right.clone()], result.clone())
    };
    match op {
        BinaryOp::Add => vec![overload(ty, &underlying, ty), overload(&underlying, ty, ty)],
        BinaryOp::Subtract => {
            let is_offset = right.ty().map(strip_nullable) == Some(&underlying);
            vec![
                Overload { rank: Some(1), ..overload(ty, ty, &underlying) },
                Overload { rank: Some(if is_offset { 0 } else { 2 }), ..overload(ty, &underlying, ty) },
                Overload { rank: Some(3), ..overload(&underlying, ty, ty) },
            ]
        }
        _ if is_comparison(op) || is_bitwise(op) => vec![on_one_type(op, ty)],
        _ => Vec::new(),
    }
}
