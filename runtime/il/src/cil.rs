//! CIL as `ILGenerator` writes it, where an instruction often leaves its types to the stack.
//!
//! [`translate`](crate::translate) turns it into a [`Body`](crate::Body). Nothing here is trusted: that is verified.

use crate::{
    BinaryOp, Clause, Condition, DelegateBinding, DelegateCreation, FieldRef, MethodRef, Offset, Op, Primitive, Type,
    Utf16,
};

#[derive(Clone, Debug, Default)]
pub struct Method {
    pub locals: Vec<Type>,
    pub code: Vec<Instruction>,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug)]
pub enum Instruction {
    /// Numbers among its operands are converted to the types that it takes.
    Plain(Op),
    /// `is_unsigned` says how to read an integer operand.
    Convert {
        to: Primitive,
        checked: bool,
        is_unsigned: bool,
    },
    /// With no type, the place holds a reference. A primitive stands for any other of its size and kind.
    Load(Place, Option<Type>),
    Store(Place, Option<Type>),
    CopyObject(Type),
    TypeToken(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Pointer,
    Element,
}

#[derive(Clone, Debug)]
pub enum Operand {
    None,
    Integer(i64),
    Float(f64),
    Text(Utf16),
    Type(Type),
    Method(MethodRef),
    Field(FieldRef),
    Label(Offset),
    Labels(Box<[Offset]>),
}

/// Reads instructions by their names, in order. A prefix becomes a `nop`, and changes the instruction after it.
#[derive(Default)]
pub struct Decoder {
    constrained: Option<Type>,
    is_readonly: bool,
}

impl Decoder {
    /// `None` if there is no such instruction with such an operand, or none that can be verified.
    pub fn decode(&mut self, name: &str, operand: Operand) -> Option<Instruction> {
        let Self { constrained, is_readonly } = std::mem::take(self);
        let name = name.strip_suffix(".s").unwrap_or(name);
        Some(Instruction::Plain(match (name, operand, constrained) {
            ("call" | "callvirt", Operand::Method(method), Some(ty)) => Op::CallConstrained(Box::new((ty, method))),
            ("newdelegate", Operand::Method(method), Some(delegate)) => {
                let binding = DelegateBinding::FirstArgument;
                Op::NewDelegate(Box::new(DelegateCreation { delegate, method, binding }))
            }
            (_, _, Some(_)) => return None,
            ("constrained.", Operand::Type(ty), _) => {
                self.constrained = Some(ty);
                Op::Nop
            }
            ("readonly.", Operand::None, _) => {
                self.is_readonly = true;
                Op::Nop
            }
            ("ldelema", Operand::Type(ty), _) if is_readonly => Op::LdElemAReadonly(ty, 1),
            (_, Operand::None, _) => return without_operand(name),
            (_, Operand::Type(ty), _) => return with_type(name, ty),
            (_, Operand::Integer(number), _) => with_integer(name, number)?,
            (_, Operand::Label(target), _) => branch(name, target)?,
            (_, Operand::Field(field), _) => with_field(name, field)?,
            ("ldc.r4", Operand::Float(value), _) => Op::LdcR4(value as f32),
            ("ldc.r8", Operand::Float(value), _) => Op::LdcR8(value),
            ("ldstr", Operand::Text(text), _) => Op::LdStr(text),
            ("switch", Operand::Labels(targets), _) => Op::Switch(targets),
            ("call", Operand::Method(method), _) => Op::Call(method),
            ("callvirt", Operand::Method(method), _) => Op::CallVirt(method),
            ("newobj", Operand::Method(method), _) => Op::NewObj(method),
            _ => return None,
        }))
    }
}

fn without_operand(name: &str) -> Option<Instruction> {
    let (stem, suffix) = name.split_once('.').unwrap_or((name, ""));
    let stored = || if suffix == "ref" { Some(None) } else { primitive(suffix).map(|found| Some(found.ty())) };
    Some(Instruction::Plain(match stem {
        "conv" => return conversion(suffix),
        "ldind" => return Some(Instruction::Load(Place::Pointer, stored()?)),
        "stind" => return Some(Instruction::Store(Place::Pointer, stored()?)),
        "ldelem" => return Some(Instruction::Load(Place::Element, stored()?)),
        "stelem" => return Some(Instruction::Store(Place::Element, stored()?)),
        "ldarg" | "ldloc" | "stloc" => with_integer(stem, suffix.parse().ok()?)?,
        "ldc" if suffix == "i4.m1" => Op::LdcI4(-1),
        "ldc" => Op::LdcI4(suffix.strip_prefix("i4.")?.parse().ok()?),
        "ceq" | "cgt" | "clt" => Op::Compare(condition(&name[1..])?),
        "nop" | "break" | "tail" => Op::Nop,
        "dup" => Op::Dup,
        "pop" => Op::Pop,
        "ldnull" => Op::LdNull,
        "ldlen" => Op::LdLen,
        "neg" => Op::Neg,
        "not" => Op::Not,
        "ret" => Op::Ret,
        "throw" => Op::Throw,
        "rethrow" => Op::Rethrow,
        "endfinally" => Op::EndFinally,
        "endfilter" => Op::EndFilter,
        _ => Op::Binary(binary(name)?),
    }))
}

fn with_integer(name: &str, number: i64) -> Option<Op> {
    let variable = match name {
        "ldc.i4" => return Some(Op::LdcI4(i32::try_from(number).ok()?)),
        "ldc.i8" => return Some(Op::LdcI8(number)),
        "unaligned." => return Some(Op::Nop),
        "ldarg" => Op::LdArg,
        "ldarga" => Op::LdArgA,
        "starg" => Op::StArg,
        "ldloc" => Op::LdLoc,
        "ldloca" => Op::LdLocA,
        "stloc" => Op::StLoc,
        _ => return None,
    };
    Some(variable(u32::try_from(number).ok()?))
}

/// The `array.` instructions stand for the methods that CIL gives an array type of any rank.
fn with_type(name: &str, ty: Type) -> Option<Instruction> {
    Some(Instruction::Plain(match (name, ty) {
        ("ldobj", ty) => return Some(Instruction::Load(Place::Pointer, Some(ty))),
        ("stobj", ty) => return Some(Instruction::Store(Place::Pointer, Some(ty))),
        ("ldelem", ty) => return Some(Instruction::Load(Place::Element, Some(ty))),
        ("stelem", ty) => return Some(Instruction::Store(Place::Element, Some(ty))),
        ("cpobj", ty) => return Some(Instruction::CopyObject(ty)),
        ("ldtoken", ty) => return Some(Instruction::TypeToken(ty)),
        ("initobj", ty) => Op::InitObj(ty),
        ("sizeof", ty) => Op::SizeOf(ty),
        ("box", ty) => Op::Box(ty),
        ("unbox", ty) => Op::Unbox(ty),
        ("unbox.any", ty) => Op::UnboxAny(ty),
        ("isinst", ty) => Op::IsInst(ty),
        ("castclass", ty) => Op::CastClass(ty),
        ("newarr", ty) => Op::NewArr(ty, 1),
        ("ldelema", ty) => Op::LdElemA(ty, 1),
        ("array.new", Type::Array(element, rank)) => Op::NewArr(Type::clone(&element), rank),
        ("array.get", Type::Array(element, rank)) => Op::LdElem(Type::clone(&element), rank),
        ("array.set", Type::Array(element, rank)) => Op::StElem(Type::clone(&element), rank),
        ("array.address", Type::Array(element, rank)) => Op::LdElemA(Type::clone(&element), rank),
        _ => return None,
    }))
}

fn with_field(name: &str, field: FieldRef) -> Option<Op> {
    let access = match name {
        "ldfld" => Op::LdFld,
        "ldflda" => Op::LdFldA,
        "stfld" => Op::StFld,
        "ldsfld" => Op::LdSFld,
        "ldsflda" => Op::LdSFldA,
        "stsfld" => Op::StSFld,
        _ => return None,
    };
    Some(access(field))
}

fn branch(name: &str, target: Offset) -> Option<Op> {
    Some(match name {
        "br" => Op::Br(target),
        "brtrue" => Op::BrTrue(target),
        "brfalse" => Op::BrFalse(target),
        "leave" => Op::Leave(target),
        _ => Op::BrIf(condition(name.strip_prefix('b')?)?, target),
    })
}

fn conversion(suffix: &str) -> Option<Instruction> {
    let (target, checked) = suffix.strip_prefix("ovf.").map_or((suffix, false), |rest| (rest, true));
    let (target, says_unsigned) = target.strip_suffix(".un").map_or((target, false), |rest| (rest, true));
    let to = if target == "r" { Primitive::F64 } else { primitive(target)? };
    Some(Instruction::Convert { to, checked, is_unsigned: says_unsigned || !checked && to.is_unsigned() })
}

fn named<T: Copy>(name: &str, names: &str, values: &[T]) -> Option<T> {
    names.split(' ').position(|known| known == name).map(|index| values[index])
}

fn primitive(name: &str) -> Option<Primitive> {
    use Primitive::*;
    named(name, "i1 u1 i2 u2 i4 u4 i8 u8 i u r4 r8", &[I8, U8, I16, U16, I32, U32, I64, U64, ISize, USize, F32, F64])
}

fn condition(name: &str) -> Option<Condition> {
    use Condition::*;
    named(name, "eq ne.un lt le gt ge lt.un le.un gt.un ge.un", &[Eq, Ne, Lt, Le, Gt, Ge, LtUn, LeUn, GtUn, GeUn])
}

fn binary(name: &str) -> Option<BinaryOp> {
    use BinaryOp::*;
    let checked = [AddOvf, AddOvfUn, SubOvf, SubOvfUn, MulOvf, MulOvfUn];
    named(name, "add sub mul div div.un rem rem.un", &[Add, Sub, Mul, Div, DivUn, Rem, RemUn])
        .or_else(|| named(name, "and or xor shl shr shr.un", &[And, Or, Xor, Shl, Shr, ShrUn]))
        .or_else(|| named(name, "add.ovf add.ovf.un sub.ovf sub.ovf.un mul.ovf mul.ovf.un", &checked))
}
