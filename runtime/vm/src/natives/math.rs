//! The elementary functions.

use super::prelude::*;

macro_rules! elementary {
    ($float:ident, $name:expr) => {
        Some(match $name {
            "Acos" => leaf($float::acos),
            "Acosh" => leaf(libm::Libm::<$float>::acosh),
            "Asin" => leaf($float::asin),
            "Asinh" => leaf(libm::Libm::<$float>::asinh),
            "Atan" => leaf($float::atan),
            "Atan2" => leaf($float::atan2),
            "Atanh" => leaf(libm::Libm::<$float>::atanh),
            "Cbrt" => leaf($float::cbrt),
            "Cos" => leaf($float::cos),
            "Cosh" => leaf($float::cosh),
            "Exp" => leaf($float::exp),
            "FusedMultiplyAdd" => leaf($float::mul_add),
            "Hypot" => leaf($float::hypot),
            "IEEERemainder" => leaf(libm::Libm::<$float>::remainder),
            "ILogB" => leaf(|x: $float| if x.is_nan() { i32::MAX } else { libm::Libm::<$float>::ilogb(x) }),
            "Log10" => leaf($float::log10),
            "Log2" => leaf($float::log2),
            "NaturalLog" => leaf($float::ln),
            "Pow" => leaf($float::powf),
            "ScaleB" => leaf(libm::Libm::<$float>::scalbn),
            "Sin" => leaf($float::sin),
            "Sinh" => leaf($float::sinh),
            "Tan" => leaf($float::tan),
            "Tanh" => leaf($float::tanh),
            _ => return None,
        })
    };
}

pub(super) fn find(owner: &str, name: &str) -> Option<super::Binding> {
    match owner {
        "System.Math" => elementary!(f64, name),
        "System.MathF" => elementary!(f32, name),
        _ => None,
    }
}
