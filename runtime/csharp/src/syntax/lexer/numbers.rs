//! Integer, floating-point and decimal literals.

use super::Lexer;
use crate::syntax::Literal;
use crate::syntax::token::TokenKind;

impl Lexer<'_> {
    pub(super) fn number(&mut self) {
        let start = self.at;
        let radix = match (self.byte(0), self.byte(1).to_ascii_lowercase()) {
            (b'0', b'x') => 16,
            (b'0', b'b') => 2,
            _ => 10,
        };
        self.at += if radix == 10 { 0 } else { 2 };
        let whole = if self.byte(0) == b'.' && radix == 10 { String::new() } else { self.digits(radix, start) };
        let has_fraction = self.byte(0) == b'.' && self.byte(1).is_ascii_digit();
        let is_real = has_fraction || matches!(self.byte(0).to_ascii_lowercase(), b'e' | b'f' | b'd' | b'm');
        let value = if radix == 10 && is_real { self.real(whole, start) } else { self.integer(&whole, radix, start) };
        self.push_value(TokenKind::Literal, start, value);
    }

    /// A run of digits, without its separators.
    fn digits(&mut self, radix: u32, start: usize) -> String {
        let run = self.take_while(|next| next.is_digit(radix) || next == '_');
        if run.is_empty() || run.ends_with('_') {
            self.error(1013, start, "this is not a valid number");
            return "0".into();
        }
        run.replace('_', "")
    }

    fn eat_letter(&mut self, letter: u8) -> bool {
        let found = self.byte(0).eq_ignore_ascii_case(&letter);
        self.at += usize::from(found);
        found
    }

    fn integer(&mut self, digits: &str, radix: u32, start: usize) -> Literal {
        let mut is_unsigned = self.eat_letter(b'u');
        let is_long = self.eat_letter(b'l');
        is_unsigned = is_unsigned || self.eat_letter(b'u');
        let value = u64::from_str_radix(digits, radix).unwrap_or_else(|_| {
            self.error(1021, start, "this integer is too large for any type");
            0
        });
        match (i32::try_from(value), u32::try_from(value), i64::try_from(value)) {
            (Ok(value), ..) if !is_unsigned && !is_long => Literal::I32(value),
            (_, Ok(value), _) if !is_long => Literal::U32(value),
            (.., Ok(value)) if !is_unsigned => Literal::I64(value),
            _ => Literal::U64(value),
        }
    }

    fn real(&mut self, mut digits: String, start: usize) -> Literal {
        let whole_length = digits.len();
        if self.eat(".") {
            digits += &self.digits(10, start);
        }
        let exponent = self.exponent(start) - (digits.len() - whole_length) as i64;
        let text = format!("{digits}e{exponent}");
        let (value, type_name) = if self.eat_letter(b'm') {
            (decimal(&digits, exponent), "decimal")
        } else if self.eat_letter(b'f') {
            (text.parse().ok().filter(|value: &f32| value.is_finite()).map(Literal::F32), "float")
        } else {
            self.eat_letter(b'd');
            (text.parse().ok().filter(|value: &f64| value.is_finite()).map(Literal::F64), "double")
        };
        value.unwrap_or_else(|| {
            self.error(594, start, format!("this number is outside the range of `{type_name}`"));
            Literal::F64(0.0)
        })
    }

    fn exponent(&mut self, start: usize) -> i64 {
        if !self.eat_letter(b'e') {
            return 0;
        }
        let is_negative = !self.eat("+") && self.eat("-");
        if !self.byte(0).is_ascii_digit() {
            self.error(595, start, "this number's exponent has no digits");
            return 0;
        }
        let magnitude = i64::from(self.digits(10, start).parse().unwrap_or(u32::MAX));
        if is_negative { -magnitude } else { magnitude }
    }
}

/// `digits * 10^exponent`, keeping its trailing zeros where they fit, and rounded half to even where digits do not.
fn decimal(digits: &str, exponent: i64) -> Option<Literal> {
    let claret_il::Decimal { magnitude, scale, .. } =
        claret_il::Decimal::from_numeral(false, digits.as_bytes(), exponent)?;
    Some(Literal::Decimal { low: magnitude as u64, high: (magnitude >> 64) as u32, scale: scale as u8 })
}
