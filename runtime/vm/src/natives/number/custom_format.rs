//! Custom numeric formats: pictures such as `#,##0.00;(#,##0.00);nil`.

use smallvec::SmallVec;

use super::digits::Digits;
use crate::natives::output::Output;
use super::symbols::Symbols;

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Digit { required: bool },
    Point,
    Comma,
    Percent,
    PerMille,
    Exponent { letter: u16, always_signed: bool, width: usize, text: &'a [u16] },
    Literal(&'a [u16]),
    NextSection,
}

pub fn write(output: &mut Output, mut digits: Digits, format: &[u16], symbols: &Symbols) {
    let tokens = tokenize(format);
    let section = |index| tokens.split(|token| *token == Token::NextSection).nth(index).filter(|part| !part.is_empty());
    let (first, for_zero) = (section(0).unwrap_or_default(), section(2));
    let for_negative = section(1).filter(|_| digits.negative);

    let mut picture = Picture::new(for_negative.unwrap_or(first));
    let mut shows_sign = for_negative.is_none();
    digits.shift(picture.shift);
    digits.round(picture.places + if picture.is_scientific { picture.whole } else { digits.point });
    if digits.is_zero() {
        picture = Picture::new(for_zero.unwrap_or(first));
        shows_sign = for_zero.is_none();
    }

    // A sign alone is not a number, so it is left out when nothing else would be written.
    let mut measured: Output = Output::new(&mut []);
    picture.write(&mut measured, &digits, symbols);
    if digits.negative && shows_sign && measured.length() > 0 {
        output.extend(symbols.minus);
    }
    picture.write(output, &digits, symbols);
}

fn tokenize(mut format: &[u16]) -> SmallVec<[Token<'_>; 16]> {
    let mut tokens = SmallVec::new();
    while let Some((&unit, rest)) = format.split_first() {
        let (token, length) = match char::from_u32(unit.into()).unwrap_or_default() {
            '0' => (Token::Digit { required: true }, 1),
            '#' => (Token::Digit { required: false }, 1),
            '.' => (Token::Point, 1),
            ',' => (Token::Comma, 1),
            '%' => (Token::Percent, 1),
            '‰' => (Token::PerMille, 1),
            ';' => (Token::NextSection, 1),
            '\\' => (Token::Literal(rest.get(..1).unwrap_or_default()), 2),
            '\'' | '"' => {
                let length = rest.iter().position(|&other| other == unit).unwrap_or(rest.len());
                (Token::Literal(&rest[..length]), length + 2)
            }
            'e' | 'E' => exponent(format).unwrap_or((Token::Literal(&format[..1]), 1)),
            _ => (Token::Literal(&format[..1]), 1),
        };
        tokens.push(token);
        format = format.get(length..).unwrap_or_default();
    }
    tokens
}

fn exponent(format: &[u16]) -> Option<(Token<'_>, usize)> {
    let always_signed = *format.get(1)? == u16::from(b'+');
    let start = 1 + usize::from(always_signed || format[1] == u16::from(b'-'));
    let width = format[start..].iter().take_while(|&&unit| unit == u16::from(b'0')).count();
    let text = &format[..start + width];
    (width > 0).then_some((Token::Exponent { letter: format[0], always_signed, width, text }, text.len()))
}

/// One section of a format, and what its placeholders add up to.
#[derive(Default)]
struct Picture<'a> {
    tokens: &'a [Token<'a>],
    /// Placeholders before the point, and how many of them must be filled.
    whole: i64,
    required_whole: i64,
    /// The same after the point.
    places: i64,
    required_places: i64,
    /// The power of ten by which percent signs and trailing commas scale the value.
    shift: i64,
    is_grouped: bool,
    is_scientific: bool,
}

impl<'a> Picture<'a> {
    fn new(tokens: &'a [Token<'a>]) -> Self {
        let mut picture = Picture { tokens, ..Picture::default() };
        let (mut in_fraction, mut trailing_commas) = (false, 0);
        for token in tokens {
            match *token {
                Token::Digit { required } if in_fraction => {
                    picture.places += 1;
                    if required {
                        picture.required_places = picture.places;
                    }
                }
                Token::Digit { required } => {
                    picture.whole += 1;
                    picture.required_whole += i64::from(required || picture.required_whole > 0);
                    picture.is_grouped |= trailing_commas > 0;
                    trailing_commas = 0;
                }
                Token::Point => in_fraction = true,
                Token::Comma => trailing_commas += i64::from(picture.whole > 0 && !in_fraction),
                Token::Percent => picture.shift += 2,
                Token::PerMille => picture.shift += 3,
                Token::Exponent { .. } => picture.is_scientific = true,
                Token::Literal(_) | Token::NextSection => {}
            }
        }
        picture.shift -= 3 * trailing_commas;
        picture
    }

    fn write(&self, output: &mut Output, digits: &Digits, symbols: &Symbols) {
        let point = if self.is_scientific { self.whole } else { digits.point };
        let shown_whole = point.max(self.required_whole);
        let shown_places = (digits.len() - point).max(self.required_places);
        // Writes the digit that has `remaining` others between it and the point.
        let write_whole = |output: &mut Output, remaining: i64| {
            output.push(digits.at(point - 1 - remaining));
            if self.is_grouped && symbols.number.separates_at(remaining) {
                output.extend(symbols.number.separator);
            }
        };

        let (mut remaining, mut place) = (self.whole, None);
        let mut overflow = self.whole..shown_whole;
        let mut exponent = Some(if digits.is_zero() { 0 } else { digits.point - point });
        for token in self.tokens {
            if matches!(token, Token::Digit { .. } | Token::Point) {
                overflow.by_ref().rev().for_each(|remaining| write_whole(output, remaining));
            }
            match (*token, place) {
                (Token::Digit { .. }, None) => {
                    remaining -= 1;
                    if remaining < shown_whole {
                        write_whole(output, remaining);
                    }
                }
                (Token::Digit { .. }, Some(index)) => {
                    if index < shown_places {
                        output.push(digits.at(point + index));
                    }
                    place = Some(index + 1);
                }
                (Token::Point, None) => {
                    if shown_places > 0 {
                        output.extend(symbols.number.point);
                    }
                    place = Some(0);
                }
                (Token::Percent, _) => output.extend(symbols.percent_sign),
                (Token::PerMille, _) => output.extend(symbols.per_mille_sign),
                (Token::Literal(text), _) => output.extend(text),
                (Token::Exponent { letter, always_signed, width, text }, _) => match exponent.take() {
                    Some(exponent) => {
                        output.push(letter);
                        if exponent < 0 || always_signed {
                            output.extend(if exponent < 0 { symbols.minus } else { symbols.plus });
                        }
                        output.padded(itoa::Buffer::new().format(exponent.abs()).as_bytes(), width.min(10) as i64);
                    }
                    None => output.extend(text),
                },
                (Token::Point | Token::Comma | Token::NextSection, _) => {}
            }
        }
    }
}
