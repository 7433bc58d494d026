//! `+` on strings.

use super::*;

/// Constants can double one another, so their size needs a limit of its own.
const LONGEST_STRING_CONSTANT: usize = 1 << 24;

impl<'a> Binder<'a> {
    pub(super) fn concatenate(&mut self, operands: [Operand<'a>; 2], types: &[Type], span: Span) -> Expr {
        let mut parts: Vec<Expr> = Vec::new();
        for (operand, ty) in operands.into_iter().zip(types) {
            let value = if *ty == Type::OBJECT && operand.ty().is_some() {
                self.natural(operand)
            } else {
                self.convert(operand, ty)
            };
            match value.kind {
                ExprKind::Concat(inner) if parts.is_empty() => parts = inner,
                ExprKind::Concat(inner) => parts.extend(inner),
                _ => parts.push(value),
            }
        }
        let [first, second] = parts.as_slice() else { return Expr::new(ExprKind::Concat(parts), Type::STRING, span) };
        match constant_text(first).zip(constant_text(second)) {
            Some((first, second)) => self.string_constant(&[first, second], span),
            None => Expr::new(ExprKind::Concat(parts), Type::STRING, span),
        }
    }

    /// Joins constant strings.
    pub fn string_constant(&mut self, pieces: &[&[u16]], span: Span) -> Expr {
        let length: usize = pieces.iter().map(|piece| piece.len()).sum();
        if length > LONGEST_STRING_CONSTANT {
            return self.fail(8095, span, format!("this constant is longer than {LONGEST_STRING_CONSTANT} characters"));
        }
        if !self.symbols.budget.keep(length * size_of::<u16>()) {
            return error_expr(span);
        }
        Expr::new(ExprKind::Constant(Constant::String(pieces.concat().into())), Type::STRING, span)
    }
}

/// The text of a constant `string`. That of null is empty.
pub fn constant_text(value: &Expr) -> Option<&[u16]> {
    match value.constant()? {
        Constant::String(text) => Some(text),
        Constant::Null if value.ty == Type::STRING => Some(&[]),
        _ => None,
    }
}
