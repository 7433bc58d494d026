//! The methods of Rust's numbers and slices that emitted code can call.

use claret_il::{Metadata, Op, Primitive, Type};

use super::{AnyVar, Binary, Builder, Unary};
use crate::__support::{HasMethod, name_hash};
use crate::{Error, Plain, Result};

macro_rules! methods {
    ($($types:tt: $($name:literal)*;)*) => {$($(methods!(@each $types $name);)*)*};
    (@each [$([$($generics:tt)*] $ty:ty),*] $name:literal) => {$(
        impl<$($generics)*> HasMethod<{ name_hash($name) }> for $ty {}
    )*};
}

methods! {
    [[] f32, [] f64]: "abs" "sqrt" "floor" "ceil" "trunc" "min" "max" "clamp" "is_nan";
    [[] f32, [] f64]: "sin" "cos" "tan" "atan2" "exp" "ln" "powf";
    [[] i8, [] i16, [] i32, [] i64, [] isize]: "abs";
    [[] i8, [] i16, [] i32, [] i64, [] isize, [] u8, [] u16, [] u32, [] u64, [] usize]:
        "min" "max" "clamp" "wrapping_add" "wrapping_sub" "wrapping_mul";
    [[T: Plain] [T], [T: Plain, const N: usize] [T; N]]: "len" "is_empty";
}

impl Builder<'_, '_> {
    /// Calls a method of a number, slice or array. The receiver is the first argument.
    pub(super) fn call_builtin(&mut self, name: &str, arguments: &[AnyVar]) -> Result<AnyVar> {
        let primitive =
            arguments.first().map(|&first| self.get(first)).transpose()?.and_then(|first| first.ty.primitive());
        let is_float = primitive.is_some_and(Primitive::is_float);
        match (name, arguments, primitive) {
            ("len", &[sequence], None) => self.length_of(sequence),
            ("is_empty", &[sequence], None) => {
                let (length, zero) = (self.length_of(sequence)?, self.integer(0, Primitive::USize)?);
                self.apply(Binary::Equal, length, zero, false)
            }
            ("min", &[first, second], Some(_)) => self.extremum(Binary::Less, first, second),
            ("max", &[first, second], Some(_)) => self.extremum(Binary::Greater, first, second),
            ("wrapping_add", &[left, right], Some(_)) => self.apply(Binary::Add, left, right, false),
            ("wrapping_sub", &[left, right], Some(_)) => self.apply(Binary::Subtract, left, right, false),
            ("wrapping_mul", &[left, right], Some(_)) => self.apply(Binary::Multiply, left, right, false),
            ("is_nan", &[value], Some(_)) => self.apply(Binary::NotEqual, value, value, false),
            ("abs", &[value], Some(primitive)) if !is_float => {
                let zero = self.integer(0, primitive)?;
                let is_negative = self.apply(Binary::Less, value, zero, false)?;
                self.replaced_if(is_negative, value, |builder| builder.apply_unary(Unary::Negate, value))
            }
            ("clamp", _, Some(_)) => self.call_math("Math", "Clamp", arguments),
            (_, &[value, ..], Some(primitive)) if is_float => self.call_float(name, primitive, value, arguments),
            _ => Err(unknown(name)),
        }
    }

    fn call_float(&mut self, name: &str, primitive: Primitive, value: AnyVar, arguments: &[AnyVar]) -> Result<AnyVar> {
        const INSTRUCTIONS: &[(&str, &str)] =
            &[("abs", "Abs"), ("sqrt", "Sqrt"), ("floor", "Floor"), ("ceil", "Ceiling"), ("trunc", "Truncate")];
        const FUNCTIONS: &[(&str, &str)] = &[
            ("sin", "Sin"),
            ("cos", "Cos"),
            ("tan", "Tan"),
            ("atan2", "Atan2"),
            ("exp", "Exp"),
            ("ln", "Log"),
            ("powf", "Pow"),
        ];
        let find =
            |table: &[(&str, &'static str)]| table.iter().find(|(rust, _)| *rust == name).map(|(_, found)| *found);
        if let Some(instruction) = find(INSTRUCTIONS) {
            let (call, ty): (Op, Type) = (self.intrinsic(instruction, primitive.ty())?, self.load(value)?);
            self.code.emit(call);
            return Ok(self.result(ty));
        }
        let class = if primitive == Primitive::F32 { "MathF" } else { "Math" };
        self.call_math(class, find(FUNCTIONS).ok_or_else(|| unknown(name))?, arguments)
    }

    fn call_math(&mut self, class: &str, name: &str, arguments: &[AnyVar]) -> Result<AnyVar> {
        let owner = self.resolver.core_type("System", class)?;
        let method = self.overload(owner, name, arguments)?.filter(|&id| self.resolver.method_def(id).is_static());
        self.call_method(method.ok_or_else(|| unknown(name))?, arguments)
    }
}

fn unknown(name: &str) -> Error {
    Error::binding(format!("there is no method `{name}` that takes these arguments"))
}
