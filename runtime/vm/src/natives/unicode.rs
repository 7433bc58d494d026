//! The properties of characters: categories, letter case, numeric values and normal forms.

use unicode_general_category::get_general_category;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::prelude::*;

natives! {
    "System.Globalization.CharUnicodeInfo" {
        "Category" => leaf(category),
        "NumericValue" => leaf(|code: u32| char::from_u32(code).and_then(numeric_value).unwrap_or(-1.0)),
        "ToLower" => leaf(|code: u32| change_case(code, false)),
        "ToUpper" => leaf(|code: u32| change_case(code, true)),
    }
    "System.Globalization.StringInfo" {
        "FirstElementLength" => fallible(first_element_length),
    }
    "System.MemoryExtensions" {
        "ChangeCaseInPlace" => fallible(change_case_in_place),
        "CompareIgnoringCase" => fallible(compare_ignoring_case),
    }
    "System.String" {
        "NormalizeText" => fallible(normalize),
    }
}

/// In the order of `System.Globalization.UnicodeCategory`.
const CATEGORIES: [&str; 30] = [
    "Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Nd", "Nl", "No", "Zs", "Zl", "Zp", "Cc", "Cf", "Cs", "Co", "Pc",
    "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "Sm", "Sc", "Sk", "So", "Cn",
];

const ROMAN_NUMERALS: [u16; 16] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 50, 100, 500, 1000];

fn abbreviation(code: u32) -> &'static str {
    char::from_u32(code).map_or("Cs", |character| get_general_category(character).abbreviation())
}

fn category(code: u32) -> i32 {
    let abbreviation = abbreviation(code);
    CATEGORIES
        .iter()
        .position(|name| name.as_bytes()[..2] == abbreviation.as_bytes()[..2])
        .unwrap_or(CATEGORIES.len() - 1) as i32
}

/// Knows decimal digits, Roman numerals, and the numbers that are compatible with digits or with a fraction of them.
fn numeric_value(character: char) -> Option<f64> {
    let code = u32::from(character);
    match abbreviation(code) {
        // Each script's digits run from zero to nine, and some runs touch.
        "Nd" => Some(((0..code).rev().take_while(|&before| abbreviation(before) == "Nd").count() % 10) as f64),
        "Nl" if (0x2160..0x2180).contains(&code) => Some(ROMAN_NUMERALS[code as usize % 16].into()),
        "No" => {
            let text: String = std::iter::once(character).nfkd().collect();
            let (top, bottom) = text.split_once('⁄').unwrap_or((text.trim_matches(['(', ')', '.']), "1"));
            Some(top.parse::<f64>().ok()? / bottom.parse::<f64>().ok()?)
        }
        _ => None,
    }
}

/// Maps one character to one of the same length in UTF-16. Nothing outside ASCII maps into it by going to upper case.
fn change_case(code: u32, to_upper: bool) -> u32 {
    fn only(mut mapped: impl ExactSizeIterator<Item = char>) -> Option<char> {
        if mapped.len() == 1 { mapped.next() } else { None }
    }
    let Some(character) = char::from_u32(code) else { return code };
    let mapped = if to_upper {
        only(character.to_uppercase()).filter(|upper| upper.is_ascii() == character.is_ascii())
    } else {
        only(character.to_lowercase())
    };
    mapped.filter(|mapped| mapped.len_utf16() == character.len_utf16()).map_or(code, u32::from)
}

/// The unit at a position, in another case. Both halves of a pair are looked at to map either.
#[inline]
pub(super) fn unit_in_case(text: &[u16], index: usize, to_upper: bool) -> u16 {
    let unit = text[index];
    let start = match unit {
        ..0x80 => {
            return if to_upper { (unit as u8).to_ascii_uppercase() } else { (unit as u8).to_ascii_lowercase() }.into();
        }
        0xD800..0xDC00 => index,
        0xDC00..0xE000 if index > 0 => index - 1,
        _ => return change_case(unit.into(), to_upper) as u16,
    };
    let pair = char::decode_utf16(text[start..].iter().copied()).next().and_then(Result::ok);
    let mapped = pair.and_then(|character| char::from_u32(change_case(character.into(), to_upper)));
    mapped.and_then(|mapped| mapped.encode_utf16(&mut [0; 2]).get(index - start).copied()).unwrap_or(unit)
}

/// The text as comparisons that ignore case see it.
pub(super) fn folded(text: &[u16]) -> impl Iterator<Item = u16> {
    (0..text.len()).map(|index| unit_in_case(text, index, true))
}

/// Looks at every unit, since a loop with no exit becomes vector code.
pub(super) fn is_ascii(text: &[u16]) -> bool {
    text.iter().fold(0, |bits, unit| bits | unit) < 0x80
}

fn change_case_in_place(thread: &Thread, text: &mut [u16], to_upper: bool) -> Outcome<bool> {
    let mut changed = false;
    if is_ascii(text) {
        let first = u16::from(if to_upper { b'a' } else { b'A' });
        for unit in text {
            let flips = unit.wrapping_sub(first) < 26;
            *unit ^= u16::from(flips) << 5;
            changed |= flips;
        }
        return Ok(changed);
    }
    for index in paced(thread, 0..text.len()) {
        let unit = unit_in_case(text, index, to_upper);
        changed |= std::mem::replace(&mut text[index], unit) != unit;
    }
    thread.check_interrupt().map(|()| changed)
}

fn compare_ignoring_case(thread: &Thread, left: &[u16], right: &[u16]) -> Outcome<i32> {
    let mut differences = paced(thread, 0..left.len().min(right.len()))
        .filter(|&index| left[index] != right[index] || left[index] >= 0x80)
        .map(|index| i32::from(unit_in_case(left, index, true)) - i32::from(unit_in_case(right, index, true)));
    let difference = differences.find(|&difference| difference != 0);
    thread.check_interrupt().map(|()| difference.unwrap_or(left.len() as i32 - right.len() as i32))
}

/// A lone surrogate is read as the replacement character, which is as long.
fn first_element_length(thread: &Thread, text: &[u16]) -> Outcome<i32> {
    let _scratch = thread.scratch(text.len() * char::MAX.len_utf8())?;
    let text = String::from_utf16_lossy(text);
    Ok(text.graphemes(true).next().map_or(0, |element| element.encode_utf16().count() as i32))
}

/// The codes are those of `System.Text.NormalizationForm`. Text with a lone surrogate gives null.
fn normalize(thread: &Thread, text: Text, form: i32) -> Outcome<Option<String>> {
    /// Its UTF-8, and its place in the buffer in which a run of combining marks is sorted.
    const BYTES_PER_UNIT: usize = 3 + 16;
    let before = text.len() * BYTES_PER_UNIT;
    let mut scratch = thread.scratch(before)?;
    let Ok(text) = String::from_utf16(&text) else { return Ok(None) };
    let characters = paced(thread, text.chars());
    let mut normal = String::new();
    let add = |character| {
        normal.push(character);
        scratch.grow_to(before + normal.capacity())
    };
    match form {
        2 => characters.nfd().try_for_each(add),
        5 => characters.nfkc().try_for_each(add),
        6 => characters.nfkd().try_for_each(add),
        _ => characters.nfc().try_for_each(add),
    }?;
    thread.check_interrupt().map(|()| Some(normal))
}
